//! Applies the umpire's edits to a side, formation, unit or character. Each `Change` sets one
//! detail.

use super::{FoldResult, require_short};
use crate::campaign::fact::Change;
use crate::campaign::fault::Fault;
use crate::campaign::roster::Fate;
use crate::campaign::roster::{Character, Commander, Unit, Values};
use crate::campaign::{ColumnId, Node, State};
use crate::rules::experience::{Condition, Strength};

impl State {
    /// Checks a change and applies it to one node of the roster.
    pub(super) fn edit(&mut self, node: Node, change: &Change) -> FoldResult {
        self.require(node)?;
        match change {
            Change::Parent(parent) => return self.move_to(node, *parent),
            Change::Name { now, .. } => require_short(now)?,
            Change::Marker(marker) => self.require_on_board(node, *marker)?,
            Change::Commander(Some(Commander::Character(id))) => {
                self.require(Node::Character(*id))?
            }
            _ => {}
        }

        let changed = match (node, change) {
            (Node::Side(id), Change::Name { now, .. }) => {
                self.rename_the_player_of(id, now);
                self.sides.get_mut(id).map(|side| side.name.clone_from(now))
            }
            (Node::Side(id), Change::Colour(colour)) => {
                self.sides.get_mut(id).map(|side| side.colour = *colour)
            }
            (Node::Formation(id), Change::Name { now, .. }) => self
                .formations
                .get_mut(id)
                .map(|formation| formation.name.clone_from(now)),
            (Node::Side(_) | Node::Formation(_), _) => None,
            (Node::Unit(id), _) => {
                let unit = self.unit_mut(id)?;
                let changed = edit_unit(unit, change.clone());
                unit.require_within_limit()?;
                changed
            }
            (Node::Character(id), _) => edit_character(self.character_mut(id)?, change.clone()),
        };
        changed.ok_or(Fault::NoSuchDetail.of(node))
    }
}

/// Sets one detail of a unit. `None` if a unit has no such detail.
fn edit_unit(unit: &mut Unit, change: Change) -> Option<()> {
    match change {
        Change::Name { now, .. } => unit.profile_mut().name = now,
        Change::Notes(notes) => unit.profile_mut().notes = notes,
        Change::Value { column, text } => set_value(&mut unit.profile_mut().values, column, text),
        Change::Kind(kind) => unit.profile_mut().kind = kind,
        Change::Pace(pace) => unit.profile_mut().pace = pace,
        Change::SkirmishType(skirmish) => unit.profile_mut().skirmish = skirmish,
        Change::Away(away) => unit.away = away,
        Change::Stragglers(men) => unit.stragglers = men,
        Change::Measure(measure) => unit.profile_mut().measure = measure,
        Change::TakesNoTests(takes_none) => unit.profile_mut().takes_no_tests = takes_none,
        Change::Strength(strength) => unit.strength = strength,
        Change::Establishment(establishment) => unit.establishment = establishment,
        Change::Counts(counts) => unit.counts = counts,
        Change::Commander(commander) => unit.profile_mut().commander = commander,
        Change::Honours(honours) => unit.profile_mut().honours = honours,
        Change::Surrendered => {
            unit.strength = Strength::ZERO;
            unit.away.clear();
            unit.stragglers = Strength::ZERO;
            for count in &mut unit.counts {
                count.strength = Strength::ZERO;
            }
        }
        change => return edit_condition(&mut unit.condition, &change),
    }
    Some(())
}

/// Sets one detail of a character. `None` if a character has no such detail.
fn edit_character(character: &mut Character, change: Change) -> Option<()> {
    match change {
        Change::Name { now, .. } => character.profile_mut().name = now,
        Change::Notes(notes) => character.profile_mut().notes = notes,
        Change::Value { column, text } => {
            set_value(&mut character.profile_mut().values, column, text)
        }
        Change::Rank(rank) => character.profile_mut().rank = rank,
        Change::Characteristics(characteristics) => {
            character.profile_mut().characteristics = characteristics
        }
        Change::Personality(personality) => character.profile_mut().personality = personality,
        Change::Weapons(weapons) => character.profile_mut().weapons = weapons,
        Change::Fighting(fighting) => character.profile_mut().fighting = fighting,
        Change::Wounds(wounds) => character.profile_mut().wounds = wounds,
        Change::Medals(medals) => character.profile_mut().medals = medals,
        Change::Fate(fate) => {
            character.fate = fate;
            if fate != Fate::InHospital && character.profile.career.back_on.is_some() {
                character.profile_mut().career.back_on = None;
            }
        }
        change => return edit_condition(&mut character.condition, &change),
    }
    Some(())
}

/// Sets one detail of experience or morale. `None` if the change is to something else.
fn edit_condition(condition: &mut Condition, change: &Change) -> Option<()> {
    match *change {
        Change::Duty(duty) => condition.duty = duty,
        Change::Edna(edna) => condition.edna = edna,
        Change::Days(days) => *condition = condition.with_days(days),
        Change::Lifetime(days) => condition.lifetime = days,
        Change::Marker(marker) => condition.place_marker(marker),
        Change::Nervous(nervous) => condition.nervous = nervous,
        Change::Drain(drain) => condition.drain = drain,
        Change::ShakenDays(days) => condition.shaken_days = days,
        _ => return None,
    }
    Some(())
}

/// Sets the text in one of the user's columns. Empty text removes the value.
fn set_value(values: &mut Values, column: ColumnId, text: String) {
    if text.is_empty() {
        values.remove(&column);
    } else {
        values.insert(column, text);
    }
}
