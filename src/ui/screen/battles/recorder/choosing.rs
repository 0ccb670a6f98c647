//! Keeps the battle recorder's lines in step with which units and characters are ticked as having
//! fought.

use std::collections::{HashMap, HashSet};

use super::{Recorder, can_fight};
use crate::campaign::fact::{CharacterPart, SideResult};
use crate::campaign::{CharacterId, Member, Node, SideId, Tree, UnitId};
use crate::rules::experience::BattleResult;
use crate::ui::screen::battles::line::UnitLine;

/// What was typed for those who are not ticked just now, kept in case they are ticked again.
#[derive(Default)]
pub struct SetAside {
    lines: HashMap<UnitId, UnitLine>,
    sides: HashMap<SideId, SideResult>,
    characters: HashMap<CharacterId, CharacterPart>,
}

impl Recorder {
    /// Ticks or unticks every unit and character in or under these parts of the roster.
    pub(super) fn set_ticked(&mut self, nodes: &[Node], is_ticked: bool) {
        for member in self.state.members_under(nodes) {
            let node = Node::from(member);
            if !self.picker.offers(&self.state, node) {
                continue;
            }
            if is_ticked {
                self.ticked.insert(node);
            } else {
                self.ticked.remove(&node);
            }
        }
        self.rebuild_lines();
    }

    /// Makes a line for each who is ticked, in the roster's order, and keeps all that has been
    /// typed.
    pub(super) fn rebuild_lines(&mut self) {
        let roster = Tree::of(&self.state).in_order();
        let ticked = roster.iter().filter(|node| self.ticked.contains(node));
        let members: Vec<Member> = ticked.filter_map(|node| node.member()).collect();

        self.tick_whole_formations(&roster, &members);
        self.set_everything_aside();
        for member in members {
            self.add_line_for(member);
        }
    }

    /// Shows a side or formation as ticked only if every unit in it that can fight is ticked.
    fn tick_whole_formations(&mut self, roster: &[Node], members: &[Member]) {
        let state = &self.state;
        self.ticked.retain(|node| !node.is_group());

        let units_left_out = roster.iter().filter(|&&node| {
            node.unit().is_some() && can_fight(state, node) && !self.ticked.contains(&node)
        });
        let incomplete: HashSet<Node> = units_left_out
            .flat_map(|&unit| state.lineage(unit))
            .collect();

        for &member in members {
            let groups = state.lineage(member.into()).filter(|node| node.is_group());
            self.ticked
                .extend(groups.filter(|group| !incomplete.contains(group)));
        }
    }

    fn set_everything_aside(&mut self) {
        for line in self.lines.drain(..) {
            self.set_aside.lines.insert(line.unit.id, line);
        }
        for side in self.sides.drain(..) {
            self.set_aside.sides.insert(side.side, side);
        }
        for part in self.characters.drain(..) {
            self.set_aside.characters.insert(part.character, part);
        }
    }

    /// Adds a unit or character to the battle, and its side if that is not in it yet.
    fn add_line_for(&mut self, member: Member) {
        let state = &self.state;
        let Some(side_id) = state.side_of(member.into()) else {
            return;
        };
        let new_side = SideResult {
            side: side_id,
            result: BattleResult::Draw,
            attacking: false,
        };
        let side = self
            .set_aside
            .sides
            .get(&side_id)
            .copied()
            .unwrap_or(new_side);
        if !self.sides.contains(&side) {
            self.sides.push(side);
        }

        match member {
            Member::Unit(id) => {
                let Some(unit) = state.units.get(id) else {
                    return;
                };
                let earlier = self.set_aside.lines.remove(&id);
                let mut line = earlier.unwrap_or_else(|| UnitLine::new(state, unit.clone(), side));
                line.set_unit(unit);
                line.side = side;
                line.recalculate(state);
                self.lines.push(line);
            }
            Member::Character(id) => {
                let earlier = self.set_aside.characters.remove(&id);
                self.characters
                    .push(earlier.unwrap_or_else(|| CharacterPart::unhurt(state, id)));
            }
        }
    }
}
