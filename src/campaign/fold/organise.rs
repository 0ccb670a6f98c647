//! Applies the facts that change the shape of the roster: adding, mustering an army list, moving,
//! splitting, merging and disbanding. The roster is a tree of sides, formations, units and
//! characters, and a node is any of them.
//!
//! A check may fail after the state has been partly changed. The caller then throws that state
//! away.

use std::sync::Arc;

use super::{FoldResult, require_short};
use crate::army::{Line, MAX_LINES};
use crate::campaign::army::{POINTS_COLUMN, to_line_count};
use crate::campaign::fact::{Additions, Split};
use crate::campaign::fault::Fault;
use crate::campaign::muster::Muster;
use crate::campaign::roster::{Count, Unit, UnitProfile};
use crate::campaign::state::FormerService;
use crate::campaign::{MAX_DEPTH, Node, SideId, State, Tree, UnitId};
use crate::rules::experience::Strength;
use crate::text::same_name;

impl State {
    /// Checks the new things and puts them on the roster.
    pub(super) fn add(&mut self, additions: &Additions) -> FoldResult {
        for column in &additions.columns {
            self.columns.insert(column.id, column.clone())?;
        }
        for side in &additions.sides {
            self.sides
                .insert(side.id, side.clone())
                .map_err(|fault| fault.of(Node::Side(side.id)))?;
        }

        for formation in &additions.formations {
            let node = Node::Formation(formation.id);
            self.require_can_hold(formation.parent, node)?;
            self.formations
                .insert(formation.id, formation.clone())
                .map_err(|fault| fault.of(node))?;
            self.require_shallow(node)?;
        }

        for unit in &additions.units {
            self.add_unit(unit.clone())?;
        }
        for character in &additions.characters {
            let node = Node::Character(character.id);
            self.require_can_hold(character.parent, node)?;
            self.require_on_board(node, character.condition.marker)?;
            let mut character = character.clone();
            character.condition = character.condition.as_stored();
            self.characters
                .insert(character.id, character)
                .map_err(|fault| fault.of(node))?;
        }

        for node in additions.nodes() {
            match node {
                // A character's full name includes his rank, which does not count toward the limit.
                Node::Character(id) if let Some(character) = self.characters.get(id) => {
                    require_short(&character.profile.name)?
                }
                _ => require_short(&self.name(node))?,
            }
        }
        Ok(())
    }

    /// Adds those who have come over from another side. Unlike `add`, it keeps their pins and day
    /// counters, which files do not store. That is safe because this happens only in a side's view,
    /// which is never saved.
    pub(super) fn add_newcomers(&mut self, newcomers: &Additions) -> FoldResult {
        self.add(newcomers)?;
        for unit in &newcomers.units {
            self.unit_mut(unit.id)?.condition = unit.condition;
        }
        for character in &newcomers.characters {
            self.character_mut(character.id)?.condition = character.condition;
        }
        Ok(())
    }

    pub(super) fn muster(&mut self, muster: &Muster) -> FoldResult {
        if !muster.army.list.is_within_limits() {
            return Err(
                Fault::PastLimit(MAX_LINES, "lines in a list, or of 9,999 in a line").into(),
            );
        }

        self.add(&muster.added)?;
        for edit in &muster.edits {
            for change in &edit.changes {
                self.edit(edit.who, change)?;
            }
        }

        self.disband(&muster.disbanded)?;
        let formation = muster.army.formation;
        self.require(Node::Formation(formation))?;
        self.armies.remove(formation);
        Ok(self.armies.insert(formation, muster.army.clone())?)
    }

    /// If a split unit is a line of an army list, adds a line for the new unit beside it. A line
    /// that is priced as a whole shares its price between the two, in the list and on the roster.
    /// `old_establishment` is the unit's full strength before the split.
    fn split_list_line(&mut self, split: &Split, old_establishment: Strength) {
        let points_column = self
            .columns
            .iter()
            .find(|column| same_name(&column.name, POINTS_COLUMN))
            .map(|column| column.id);

        for army in self.armies.iter_mut() {
            let part = army
                .parts
                .iter()
                .find(|(_, node)| **node == Node::Unit(split.unit));
            let Some((&line_id, _)) = part else {
                continue;
            };
            let Some((line, command)) = army.list.line(line_id).zip(army.list.command(line_id))
            else {
                continue;
            };
            let mut new_line = Line {
                general: None,
                ..line.clone()
            };
            let command = command.id;
            let list = Arc::make_mut(&mut army.list);

            if let Some(cost) = list.kind().whole_unit_cost(&new_line) {
                // The new line's share is in proportion to its establishment, rounded up.
                let moved = to_line_count(split.establishment.min(old_establishment));
                let share = (cost * moved)
                    .divided_rounding_up(to_line_count(old_establishment).max(1).into());
                new_line.cost = Some(share);
                if let Some(old_line) = list.line_mut(line_id) {
                    old_line.cost = Some(cost - share);
                }

                for (id, cost) in [(split.unit, cost - share), (split.new, share)] {
                    if let Some(unit) = self.units.get_mut(id)
                        && let Some(column) = points_column
                    {
                        unit.profile_mut().values.insert(column, cost.decimal());
                    }
                }
            }

            let new_line_id = list.add_line(command, new_line);
            army.parts.insert(new_line_id, Node::Unit(split.new));
        }
    }

    fn add_unit(&mut self, unit: Unit) -> FoldResult {
        let node = Node::Unit(unit.id);
        self.require_can_hold(unit.parent, node)?;
        self.require_on_board(node, unit.condition.marker)?;
        unit.require_within_limit()?;

        // Drops what the file does not hold, so that reopening gives the same state.
        let unit = Unit {
            condition: unit.condition.as_stored(),
            ..unit
        };
        self.units
            .insert(unit.id, unit)
            .map_err(|fault| fault.of(node))
    }

    /// Checks that `parent` is on the roster, is of a kind that can hold `child`, and is not inside
    /// it.
    fn require_can_hold(&self, parent: Node, child: Node) -> FoldResult {
        self.require(parent)?;
        if parent.can_hold(child) && !self.lineage(parent).any(|above| above == child) {
            Ok(())
        } else {
            Err(Fault::Misplaced.of(child))
        }
    }

    /// Checks that a formation is not nested too deeply.
    fn require_shallow(&self, formation: Node) -> FoldResult {
        if self.lineage(formation).skip(1).count() <= MAX_DEPTH {
            Ok(())
        } else {
            Err(Fault::TooDeep.of(formation))
        }
    }

    pub(super) fn move_to(&mut self, node: Node, parent: Node) -> FoldResult {
        self.require_can_hold(parent, node)?;
        if let Some(side) = self
            .side_of(node)
            .filter(|&side| self.side_of(parent) != Some(side))
        {
            self.note_change_of_side(node, side);
        }

        self.set_parent(node, parent);
        if node.is_group() {
            for formation in self.formations.iter() {
                self.require_shallow(Node::Formation(formation.id))?;
            }
        }
        Ok(())
    }

    /// Records that a node, and all that it holds, served the side `former` until today.
    fn note_change_of_side(&mut self, node: Node, former: SideId) {
        let leaving: Vec<Node> = if node.is_group() {
            Tree::of(self).under(&[node])
        } else {
            let attached = self
                .characters
                .iter()
                .filter(|character| character.parent == node);
            attached
                .map(|character| Node::Character(character.id))
                .chain([node])
                .collect()
        };

        for node in leaving {
            let service = FormerService {
                side: former,
                until: self.date,
            };
            self.former_service.entry(node).or_default().push(service);
        }
    }

    fn set_parent(&mut self, node: Node, parent: Node) {
        let slot = match node {
            Node::Side(_) => None,
            Node::Formation(id) => self
                .formations
                .get_mut(id)
                .map(|formation| &mut formation.parent),
            Node::Unit(id) => self.units.get_mut(id).map(|unit| &mut unit.parent),
            Node::Character(id) => self
                .characters
                .get_mut(id)
                .map(|character| &mut character.parent),
        };
        if let Some(slot) = slot {
            *slot = parent;
        }
    }

    /// Disbands the nodes. Whatever they held that is not disbanded passes to the nearest formation
    /// or side above.
    pub(super) fn disband(&mut self, nodes: &[Node]) -> FoldResult {
        for &node in nodes {
            self.require(node)?;
            let disbanded = match node {
                Node::Side(id) => self.sides.get_mut(id).map(|side| &mut side.disbanded),
                Node::Formation(id) => self
                    .formations
                    .get_mut(id)
                    .map(|formation| &mut formation.disbanded),
                Node::Unit(id) => self.units.get_mut(id).map(|unit| {
                    unit.away.clear();
                    unit.stragglers = Strength::ZERO;
                    &mut unit.disbanded
                }),
                Node::Character(id) => self
                    .characters
                    .get_mut(id)
                    .map(|character| &mut character.disbanded),
            };
            if let Some(disbanded) = disbanded {
                *disbanded = true;
            }
        }

        let is_orphan = |&node: &Node| {
            self.is_on_roster(node)
                && self
                    .parent(node)
                    .is_some_and(|parent| !self.is_on_roster(parent))
        };
        for orphan in self.all_nodes().filter(is_orphan).collect::<Vec<_>>() {
            let new_parent = self
                .lineage(orphan)
                .skip(1)
                .find(|&above| self.is_on_roster(above));
            self.set_parent(orphan, new_parent.ok_or(Fault::Sideless.of(orphan))?);
        }
        Ok(())
    }

    /// Moves some of a unit's men and counts to a new unit, in the same formation and force.
    pub(super) fn split(&mut self, split: &Split) -> FoldResult {
        let unit = self.unit_mut(split.unit)?;
        let old_establishment = unit.establishment;
        unit.lose(split.men)?;
        unit.establishment = unit.establishment.saturating_sub(split.establishment);
        let profile = UnitProfile {
            name: split.name.clone(),
            commander: None,
            ..UnitProfile::clone(&unit.profile)
        };

        let mut new_unit = Unit::new(split.new, unit.parent, profile, split.men, unit.condition);
        new_unit.establishment = split.establishment;
        for change in &split.counts {
            unit.lose_count(&change.name, change.number)?;
            let kept = unit.count_mut(&change.name);
            kept.establishment = kept.establishment.saturating_sub(change.number);
            new_unit.counts.push(Count {
                name: change.name.clone(),
                strength: change.number,
                establishment: change.number,
            });
        }

        new_unit.require_within_limit()?;
        self.units
            .insert(split.new, new_unit)
            .map_err(|fault| fault.of(Node::Unit(split.new)))?;
        self.split_list_line(split, old_establishment);
        self.theatre.keep_together(split.unit, split.new);
        require_short(&split.name)
    }

    /// Moves all the men (those who are away too), guns and other counts, honours and characters of
    /// one unit into another, and disbands it.
    pub(super) fn merge(&mut self, into: UnitId, from: UnitId) -> FoldResult {
        let emptied = self.unit_mut(from)?;
        let joining = emptied.clone();
        emptied.strength = Strength::ZERO;
        emptied.disbanded = true;
        emptied.counts.clear();
        emptied.away.clear();
        emptied.stragglers = Strength::ZERO;

        let unit = self.unit_mut(into)?;
        unit.condition
            .merge(unit.strength, &joining.condition, joining.strength);
        unit.strength += joining.strength;
        unit.establishment += joining.establishment;
        unit.away.extend(joining.away);
        unit.stragglers += joining.stragglers;
        for count in joining.counts {
            let total = unit.count_mut(&count.name);
            total.strength += count.strength;
            total.establishment += count.establishment;
        }
        for honour in &joining.profile.honours {
            if !unit.profile.honours.contains(honour) {
                unit.profile_mut().honours.push(honour.clone());
            }
        }
        unit.require_within_limit()?;
        for character in self
            .characters
            .iter_mut()
            .filter(|character| character.parent == Node::Unit(from))
        {
            character.parent = Node::Unit(into);
        }
        Ok(())
    }
}
