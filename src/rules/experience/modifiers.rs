//! Works out the number that a unit tests against, and explains it. A morale test is passed by
//! throwing the unit's EDNA or less on two dice. Its base EDNA is modified by its experience, by
//! the row of the morale board that its marker is on, and by the situation.

use std::fmt;

use super::{CombatDays, Condition, Situation, Stage};
use crate::dice::Dice;
use crate::rules::edna::{Edna, Grade, Marker, Square};
use crate::rules::rulebook::Rulebook;

/// The reason for one modifier to a unit's EDNA.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModifierCause<'a> {
    /// Its stage of experience, with the combat days that put it there.
    Stage(Stage, CombatDays),
    /// The row of the morale board that it is on, by name.
    Row(&'a str),
    /// A heavy defeat, with the days until it is over it. The modifier also takes back whatever
    /// its experience and its row have added.
    Shaken(u8),
    /// Critical failures under fire since it last rested.
    Drain,
    /// It has been on alert for too long.
    Nervous,
    /// Its stage makes it slow to fire or leave cover.
    Caution,
    WarWeary,
    /// Nobody wants to attack when the war is nearly over.
    EndInSight,
    /// The result of a battle, or whatever the umpire adds.
    Situation,
}

impl fmt::Display for ModifierCause<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stage(stage, _) => return stage.fmt(f),
            Self::Row(name) => name,
            Self::Shaken(_) => "shaken by defeat",
            Self::Drain => "drained",
            Self::Nervous => "nervous",
            Self::Caution => "slow to show itself",
            Self::WarWeary => "war-weary",
            Self::EndInSight => "the end in sight",
            Self::Situation => "the situation",
        })
    }
}

/// One modifier to a unit's EDNA, with its reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EdnaModifier<'a> {
    pub cause: ModifierCause<'a>,
    pub modifier: i32,
}

/// The chance, from 0 to 1, of passing a test at this EDNA.
pub fn chance_to_pass(edna: Edna) -> f64 {
    Dice::TWO_D6
        .distribution()
        .chance_that(|&total| Grade::of(total, edna).passed())
}

impl Rulebook {
    pub fn stage(&self, condition: &Condition) -> Stage {
        self.experience.stage(condition.days)
    }

    /// The name of the marker's row, such as "Steady", or "Broken" if it is off the board.
    pub fn mood(&self, marker: Marker) -> &str {
        marker
            .square()
            .map_or("Broken", |square| &self.board.row(square).name)
    }

    /// The same for a unit, which is "Shaken" on any row until it is over a heavy defeat.
    pub fn mood_of(&self, condition: &Condition) -> &str {
        if condition.is_shaken() && !condition.is_broken() {
            "Shaken"
        } else {
            self.mood(condition.marker)
        }
    }

    pub fn is_war_weary(&self, condition: &Condition) -> bool {
        condition.lifetime >= self.experience.weary_from
    }

    /// What a heavy defeat adds to the EDNA of a unit at this stage, on a row with this modifier.
    fn shaken_modifier(&self, stage: Stage, row_modifier: i8) -> i32 {
        let for_stage = |stage| i32::from(self.experience.rule(stage).modifier);
        let learned = (for_stage(stage) - for_stage(Stage::Green)).max(0);
        i32::from(self.aftermath.heavy_defeat.modifier) - learned - i32::from(row_modifier.max(0))
    }

    /// Every modifier, including those that are 0. It is inlined so that the millions of sums in a
    /// forecast need not build the causes.
    #[inline(always)]
    fn every_factor(
        &self,
        condition: &Condition,
        situation: &Situation,
    ) -> [(ModifierCause<'_>, i32); 9] {
        let experience = &self.experience;
        let stage = self.stage(condition);
        let row = self
            .board
            .row(condition.marker.square().unwrap_or(Square(1)));
        let is_attack = situation.purpose.is_attack();
        let modifier_if = |applies: bool, modifier: i8| if applies { modifier.into() } else { 0 };
        [
            (
                ModifierCause::Stage(stage, condition.days),
                experience.rule(stage).modifier.into(),
            ),
            (
                ModifierCause::Row(self.mood(condition.marker)),
                row.modifier.into(),
            ),
            (
                ModifierCause::Shaken(condition.shaken_days),
                if condition.is_shaken() {
                    self.shaken_modifier(stage, row.modifier)
                } else {
                    0
                },
            ),
            (ModifierCause::Drain, -i32::from(condition.drain)),
            (
                ModifierCause::Nervous,
                modifier_if(condition.nervous, self.operations.readiness.nervous),
            ),
            (
                ModifierCause::Caution,
                modifier_if(situation.purpose.exposes(), experience.rule(stage).caution),
            ),
            (
                ModifierCause::WarWeary,
                modifier_if(
                    is_attack && self.is_war_weary(condition),
                    experience.weary_modifier,
                ),
            ),
            (
                ModifierCause::EndInSight,
                modifier_if(
                    is_attack && situation.end_in_sight,
                    experience.end_in_sight_modifier,
                ),
            ),
            (ModifierCause::Situation, situation.modifier.into()),
        ]
    }

    /// The modifiers to show the user: the stage and the row always, and the others unless they are
    /// 0.
    pub fn factors(
        &self,
        condition: &Condition,
        situation: &Situation,
    ) -> impl Iterator<Item = EdnaModifier<'_>> + use<'_> {
        (self.every_factor(condition, situation).into_iter())
            .filter(|(cause, modifier)| {
                *modifier != 0 || matches!(cause, ModifierCause::Stage(..) | ModifierCause::Row(_))
            })
            .map(|(cause, modifier)| EdnaModifier { cause, modifier })
    }

    /// The base EDNA plus all modifiers, before it is held between 2 and 11.
    pub fn unclamped_edna(&self, condition: &Condition, situation: &Situation) -> i32 {
        self.every_factor(condition, situation)
            .iter()
            .fold(condition.edna.get().into(), |sum, (_, modifier)| {
                sum + modifier
            })
    }

    /// The EDNA that the unit tests against in this situation.
    pub fn edna_in(&self, condition: &Condition, situation: &Situation) -> Edna {
        Edna::clamped(self.unclamped_edna(condition, situation))
    }

    /// The EDNA of a plain morale test.
    pub fn effective_edna(&self, condition: &Condition) -> Edna {
        self.edna_in(condition, &Situation::default())
    }
    /// The condition of an ordinary unit that has not yet fought.
    pub fn new_unit_condition(&self) -> Condition {
        Condition::fresh(self.experience.ordinary_edna, &self.board)
    }

    /// What the club's own rules call a unit in this condition, such as "Reluctant Veteran". One
    /// that is shaken is rated as if on a row that hinders it.
    pub fn rating(&self, condition: &Condition) -> String {
        let Some(square) = condition.marker.square() else {
            return self.mood(condition.marker).to_owned();
        };

        let mut row = self.board.row_index(square);
        if condition.is_shaken() {
            let rows_so_far = &self.board.plan().rows[..=row];
            row = rows_so_far
                .iter()
                .rposition(|row| row.modifier < 0)
                .unwrap_or(row);
        }
        self.ratings.rating(self.stage(condition), row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::experience::Purpose;

    fn unit(edna: i32, days: u16, square: u16) -> Condition {
        let mut unit = Condition::fresh(Edna::clamped(edna), &Rulebook::default().board)
            .with_days(CombatDays(days));
        unit.place_marker(square.into());
        unit
    }

    fn edna(unit: &Condition, purpose: Purpose, end_in_sight: bool) -> u8 {
        Rulebook::default()
            .edna_in(
                unit,
                &Situation {
                    purpose,
                    end_in_sight,
                    ..Situation::default()
                },
            )
            .get()
    }

    #[test]
    fn stage_and_row_add_to_the_base_within_2_and_11() {
        let units = [
            unit(8, 0, 35),
            unit(8, 33, 26),
            unit(9, 20, 65),
            unit(4, 50, 5),
        ];
        assert_eq!(
            units.map(|unit| edna(&unit, Purpose::Morale, false)),
            [7, 7, 11, 2]
        );
    }

    #[test]
    fn a_shaken_unit_tests_below_recruits_and_is_rated_as_reluctant() {
        let mut veterans = unit(8, 20, 65);
        veterans.shaken_days = 1;
        assert_eq!(edna(&veterans, Purpose::Morale, false), 6);
        assert_eq!(Rulebook::default().rating(&veterans), "Reluctant Veteran");
    }

    #[test]
    fn the_hardened_are_slow_to_fire_or_leave_cover() {
        let purposes = [Purpose::Fire, Purpose::LeaveCover, Purpose::Move];
        assert_eq!(
            purposes.map(|purpose| edna(&unit(8, 30, 35), purpose, false)),
            [7, 7, 8]
        );
    }

    #[test]
    fn weariness_and_the_end_in_sight_tell_only_on_attacks() {
        let mut weary = unit(8, 30, 35);
        weary.lifetime = CombatDays(90);
        assert_eq!(edna(&weary, Purpose::Attack, false), 7);
        assert_eq!(edna(&weary, Purpose::Battle { attacking: true }, true), 6);
        assert_eq!(edna(&weary, Purpose::Battle { attacking: false }, true), 8);
        weary.lifetime = CombatDays(89);
        assert_eq!(edna(&weary, Purpose::Attack, false), 8);
    }
}
