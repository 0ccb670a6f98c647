//! Works out how a mustered army list reads now. After a list has been put on the roster, its units
//! may be renamed, merged, disbanded or worn down, and these functions copy that back into the list
//! for printing, editing and fighting battles.

use crate::army::{ArmyList, General, Line, PartId};
use crate::campaign::army::{MusteredArmy, to_line_count};
use crate::campaign::roster::{Character, Fate, Unit};
use crate::campaign::{Node, State};

impl MusteredArmy {
    /// The list at full strength, with the names and sizes that the roster now has.
    pub fn establishment(&self, state: &State) -> ArmyList {
        let mut list = ArmyList::clone(&self.list);
        list.name = state.name(Node::Formation(self.formation)).into_owned();

        let node_of = |part| {
            self.parts
                .get(&part)
                .copied()
                .filter(|&node| state.is_on_roster(node))
        };
        for command in &mut list.commands {
            if let Some(formation) = node_of(command.id) {
                command.name = state.name(formation).into_owned();
            }
            command.lines.retain(|line| node_of(line.id).is_some());
            for line in &mut command.lines {
                self.update_line(state, line);
            }
        }
        list
    }

    /// Copies into a line the name and size of its unit, and the name and personality of its
    /// general.
    fn update_line(&self, state: &State, line: &mut Line) {
        // The label is the line's own name, or else its general's rank or its kind of troops.
        let label = line.label();
        self.update_general(state, line);

        let unit = self.parts.get(&line.id).and_then(|node| node.unit());
        let Some(unit) = unit.and_then(|id| state.units.get(id)) else {
            return;
        };
        line.count = to_line_count(unit.establishment);

        // The line takes the unit's name only if the user has renamed the unit. The first release
        // named a general's unit with the line's label, so that is not a renaming either.
        let name = &unit.profile.name;
        if *name != line.unit_name() && *name != label {
            line.name.clone_from(name);
            // A general who went by the line's old name must now be named himself.
            self.update_general(state, line);
        }
    }

    /// Copies into a line the name and personality of its general's character.
    fn update_general(&self, state: &State, line: &mut Line) {
        let name_in_list = line.general_name();
        if let Some(general) = &mut line.general
            && let Some(character) = self.general_of(state, line.id)
        {
            let profile = &character.profile;
            general.personality.clone_from(&profile.personality);
            if name_in_list.as_ref() != Some(&profile.name) {
                general.name.clone_from(&profile.name);
            }
        }
    }

    /// The character of the general who rides with a line, whether or not he is still serving.
    fn general_of<'a>(&self, state: &'a State, line: PartId) -> Option<&'a Character> {
        state.characters.get(*self.generals.get(&line)?)
    }

    /// The list as it could take the field today, with each line's experience and morale in its
    /// note.
    pub fn present_list(&self, state: &State) -> ArmyList {
        let mut list = self.establishment(state);
        let kind = list.kind();
        for line in list
            .commands
            .iter_mut()
            .flat_map(|command| &mut command.lines)
        {
            let Some(member) = self.member(line.id) else {
                continue;
            };
            let Some(condition) = state.condition(member) else {
                continue;
            };

            let unit = Node::from(member).unit().and_then(|id| state.units.get(id));
            let survivors = match unit {
                Some(unit) => to_line_count(unit.strength),
                None => state.is_serving(member).into(),
            };
            if let Some(cost) = kind.whole_unit_cost(line) {
                // A unit with one price is worth the share of it that its survivors make up.
                line.cost = Some((cost * survivors).divided_rounding_up(line.count.max(1).into()));
            }
            line.count = survivors;
            line.available = Some(survivors);

            if line.is_troops() {
                let morale = if condition.is_broken() {
                    "broken".to_owned()
                } else {
                    format!("EDNA {}", state.rules.effective_edna(condition))
                };
                line.note = format!("{}, {morale}", state.rules.stage(condition));
                if let Some(away) = unit.map(Unit::men_away).filter(|away| !away.is_zero()) {
                    line.note += &format!(", {away} to return");
                }
            }

            let general = self.general_of(state, line.id);
            if let Some(lost) = general.filter(|general| !general.is_serving()) {
                stand_in_for(lost, line);
            }
        }
        list
    }
}

/// Gives a line a nameless general of the same rank, in place of one who is out of action.
fn stand_in_for(lost: &Character, line: &mut Line) {
    let Some(general) = &mut line.general else {
        return;
    };
    *general = General {
        wing: general.wing,
        ..General::new(general.rank)
    };
    if !line.name.is_empty() {
        // A general with no name would go by the line's, which may be the lost man's.
        general.name = general.rank.to_string();
    }

    if lost.fate != Fate::Serving {
        let fate = lost.fate.to_string().to_lowercase();
        line.note = format!("{} {fate} · {}", lost.profile.name, line.note);
    }
}
