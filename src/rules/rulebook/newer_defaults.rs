//! Finds the tables of an older campaign whose defaults have since been improved, so that the Rules
//! screen can offer them. A campaign never takes them unasked.
//!
//! Each table is merged figure by figure from three versions: the defaults of format 1, the
//! campaign's own, and today's defaults. A figure that the campaign still has at its old default
//! takes the new one, and a figure that the umpire has changed stays. The merge works on the tables
//! as JSON, so it covers any entry that is added to any of them. A part that has been redesigned
//! has no place for the old figures, so it is replaced whole, and any changes lost with it are
//! counted.

use serde::Deserialize;
use serde_json::Value;

use super::{Pace, PaceChoice, RuleChange, Rulebook};
use crate::resources::built_in;
use crate::rules::edna::BoardChoice;

/// The default tables of the first release.
#[derive(Deserialize)]
struct Format1 {
    /// The tables at the daily pace, with the standard board.
    rules: Rulebook,
    pace_by_battle: Pace,
}

/// One of a campaign's tables, brought up to date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewerTable {
    pub change: RuleChange,
    /// How many of the umpire's own figures and switches it keeps.
    pub own_figures: usize,
    /// How many of them it drops, since they belong to a part that has been redesigned.
    pub lost_figures: usize,
}

/// Counts what one table's merge finds.
#[derive(Default)]
struct Merge {
    /// The figures that were at an old default, and have been given the new one.
    updated: usize,
    /// The figures whose default has changed, and which already had the new one.
    up_to_date: usize,
    /// The figures that are at neither default.
    own: usize,
    /// The figures that the umpire had changed in a part that has been redesigned.
    lost: usize,
}

/// Whether most of the entries of a part of a table have gone from its new version.
fn is_redesigned(old: &Value, new: &Value) -> bool {
    let (Value::Object(old), Value::Object(new)) = (old, new) else {
        return false;
    };
    let gone = old.keys().filter(|key| !new.contains_key(*key)).count();
    gone * 2 > old.len()
}

impl Merge {
    /// Brings `ours` up to date. Lists are merged item by item only if all have the same length.
    fn update(&mut self, ours: &mut Value, old: &Value, new: &Value) {
        if is_redesigned(old, new) && is_redesigned(ours, new) {
            let mut against_the_old = Self::default();
            against_the_old.update(ours, old, old);
            self.lost += against_the_old.own;
            self.updated += 1;
            return ours.clone_from(new);
        }

        match (ours, old, new) {
            (Value::Object(ours), Value::Object(old), Value::Object(new)) => {
                for key in new.keys() {
                    ours.entry(key).or_insert(Value::Null);
                }
                for (key, figure) in ours.iter_mut() {
                    let [old, new] = [old, new].map(|table| table.get(key).unwrap_or(&Value::Null));
                    self.update(figure, old, new);
                }
                // An entry that is left out when it is empty must be left out again.
                ours.retain(|_, figure| !figure.is_null());
            }
            (Value::Array(ours), Value::Array(old), Value::Array(new))
                if ours.len() == old.len() && old.len() == new.len() =>
            {
                for (figure, (old, new)) in ours.iter_mut().zip(old.iter().zip(new)) {
                    self.update(figure, old, new);
                }
            }
            (ours, old, new) => match (*ours == *old, *ours == *new) {
                (true, true) => {}
                (true, false) => {
                    ours.clone_from(new);
                    self.updated += 1;
                }
                (false, true) => self.up_to_date += 1,
                (false, false) => self.own += 1,
            },
        }
    }
}

impl Rulebook {
    /// The default tables of the first release, at this pace.
    pub fn of_format_1(pace: PaceChoice) -> Self {
        let Format1 {
            mut rules,
            pace_by_battle,
        } = built_in(include_str!("../../../resources/rules/format-1.json"));
        if pace == PaceChoice::Battles {
            rules.pace = pace_by_battle;
        }
        rules
    }

    /// Each table that has newer defaults, with those defaults and the umpire's own changes.
    pub fn newer_tables(&self) -> Vec<NewerTable> {
        let pace = self.pace.nearest_choice();
        let versions = [
            self.clone(),
            Self::of_format_1(pace),
            Self::new(pace, BoardChoice::Standard),
        ];
        let [Ok(ours), Ok(old), Ok(new)] = versions.map(serde_json::to_value) else {
            return Vec::new();
        };

        let names = new.as_object().into_iter().flat_map(|tables| tables.keys());
        let newer_table = |name: &String| {
            let mut merge = Merge::default();
            let mut merged = ours.clone();
            merge.update(merged.get_mut(name)?, &old[name], &new[name]);

            // A table that is mostly up to date has had a figure put back on purpose.
            if merge.updated <= merge.up_to_date {
                return None;
            }
            let merged: Self = serde_json::from_value(merged).ok()?;
            merged.check().ok()?;
            Some(NewerTable {
                change: self.changes_to(&merged).pop()?,
                own_figures: merge.own,
                lost_figures: merge.lost,
            })
        };
        names.filter_map(newer_table).collect()
    }

    /// A copy that has taken these tables.
    pub fn with_tables(&self, tables: &[NewerTable]) -> Self {
        let mut rules = self.clone();
        for table in tables {
            rules.apply(table.change.clone());
        }
        rules
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::rules::dbm::Change;

    #[test]
    fn untouched_old_tables_become_todays_defaults_and_those_are_offered_nothing() {
        for &pace in PaceChoice::VARIANTS {
            let old = Rulebook::of_format_1(pace);
            let offered = old.newer_tables();
            assert!(
                offered
                    .iter()
                    .all(|table| table.own_figures + table.lost_figures == 0)
            );
            assert_eq!(
                old.with_tables(&offered),
                Rulebook::new(pace, BoardChoice::Standard)
            );
            for &board in BoardChoice::VARIANTS {
                assert_eq!(Rulebook::new(pace, board).newer_tables(), []);
            }
        }
    }

    #[test]
    fn the_umpires_own_figures_switches_and_board_are_kept() {
        let edit = |rules: &mut Rulebook| {
            rules.aftermath.victory.dead_percent = 20;
            rules.pace.battle_days.0 = 4;
            rules.pace.rest_per_day_off = 9.try_into().unwrap();
            rules.operations.victory_points = 7;
            rules.dbm.changes = rules.dbm.changes.with(Change::VARIANTS[0], false);
            rules.board = BoardChoice::Plain.board();
        };
        let mut old = Rulebook::of_format_1(PaceChoice::Battles);
        let mut expected = Rulebook::new(PaceChoice::Battles, BoardChoice::Standard);
        edit(&mut old);
        edit(&mut expected);

        let offered = old.newer_tables();

        assert_eq!(old.with_tables(&offered), expected);
        let is_the_pace = |table: &&NewerTable| matches!(table.change, RuleChange::Pace(_));
        assert_eq!(offered.iter().find(is_the_pace).unwrap().own_figures, 2);
    }

    #[test]
    fn a_change_that_a_redesigned_table_has_no_place_for_is_counted_as_lost() {
        let mut old = serde_json::to_value(Rulebook::of_format_1(PaceChoice::Daily)).unwrap();
        old["operations"]["resolution"]["bands"][1]["weaker_loses"] = 33.into();
        old["operations"]["victory_points"] = 7.into();
        let old: Rulebook = serde_json::from_value(old).unwrap();

        let offered = old.newer_tables();

        let is_the_map = |table: &&NewerTable| matches!(table.change, RuleChange::Operations(_));
        let map = offered.iter().find(is_the_map).unwrap();
        assert_eq!([map.own_figures, map.lost_figures], [1, 1]);
        let mut expected = Rulebook::default();
        expected.operations.victory_points = 7;
        assert_eq!(old.with_tables(&offered), expected);
    }

    #[test]
    fn a_new_rule_that_is_turned_off_is_not_offered_again() {
        let mut rules = Rulebook::new(PaceChoice::Battles, BoardChoice::Standard);
        rules.pace.small_draft_percent = 0;
        rules.aftermath.heavy_defeat.days = 0;
        assert_eq!(rules.newer_tables(), []);
    }
}
