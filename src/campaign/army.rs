//! An army list that has been mustered: each line is a unit, and each general a character.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fact::{Additions, Change};
use super::roster::{
    Character, CharacterProfile, Column, Commander, Formation, Measure, Side, Unit, UnitProfile, Values,
};
use super::{CharacterId, FormationId, Ids, Member, Node, State};
use crate::army::{ArmyList, Line, MAX_COUNT, PartId};
use crate::rules::experience::{Condition, Strength};
use crate::text::same_name;

const POINTS_COLUMN: &str = "Points";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Army {
    /// The formation that holds it, and by which it is known.
    pub formation: FormationId,
    pub list: Arc<ArmyList>,
    /// Each command's formation and each line's unit; or its character, if it is no more than that.
    pub parts: BTreeMap<PartId, Node>,
    pub generals: BTreeMap<PartId, CharacterId>,
}

/// A list, and what it takes to bring the roster into step with it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Muster {
    pub army: Army,
    /// What was done to the list; empty when it is first mustered.
    pub what: String,
    pub added: Additions,
    pub edits: Vec<(Node, Vec<Change>)>,
    pub disbanded: Vec<Node>,
}

fn count(strength: Strength) -> u16 {
    strength.0.min(MAX_COUNT.into()) as u16
}

impl Army {
    pub fn member(&self, line: PartId) -> Option<Member> {
        self.parts.get(&line)?.member()
    }

    /// At full strength, as the roster has it now: renamed, merged or disbanded there, so here.
    pub fn establishment(&self, state: &State) -> ArmyList {
        let mut list = ArmyList::clone(&self.list);
        list.name = state.name(Node::Formation(self.formation)).into_owned();
        let node = |id| self.parts.get(&id).copied().filter(|&node| state.holds(node));
        for command in &mut list.commands {
            command.name = node(command.id).map_or(command.name.clone(), |node| state.name(node).into_owned());
            command.lines.retain(|line| node(line.id).is_some());
            for line in &mut command.lines {
                if let Some(unit) = node(line.id).and_then(Node::unit).and_then(|id| state.units.get(id)) {
                    line.count = count(unit.establishment);
                    line.name =
                        if unit.profile.name == line.label() { line.name.clone() } else { unit.profile.name.clone() };
                }
                let (leader, character) =
                    (line.leader(), self.generals.get(&line.id).and_then(|&id| state.characters.get(id)));
                if let Some((general, character)) = line.general.as_mut().zip(character) {
                    general.personality.clone_from(&character.profile.personality);
                    if leader.as_ref() != Some(&character.profile.name) {
                        general.name.clone_from(&character.profile.name);
                    }
                }
            }
        }
        list
    }

    /// What could take the field today, with each line's experience and morale noted.
    pub fn today(&self, state: &State) -> ArmyList {
        let mut list = self.establishment(state);
        let is_dbm = list.is_dbm();
        for line in list.commands.iter_mut().flat_map(|command| &mut command.lines) {
            let Some((member, condition)) =
                self.member(line.id).and_then(|member| Some((member, state.condition(member)?)))
            else {
                continue;
            };
            let unit = Node::from(member).unit().and_then(|id| state.units.get(id));
            let left = unit.map_or(state.is_serving(member).into(), |unit| count(unit.strength));
            if !is_dbm {
                // A unit of plain points is worth its share of them.
                let share = |cost: crate::rules::dbm::Halves| (cost * left).divided_up(line.count.max(1).into());
                line.cost = line.cost.map(share);
            }
            (line.count, line.available) = (left, Some(left));
            let morale = if condition.is_broken() {
                "broken".to_owned()
            } else {
                format!("EDNA {}", state.rules.effective_edna(condition))
            };
            if line.is_troops() {
                line.note = format!("{}, {morale}", state.rules.stage(condition));
            }
            if self.generals.get(&line.id).is_some_and(|&id| !state.is_serving(Member::Character(id))) {
                line.general = line.general.take().map(|general| crate::army::General::new(general.rank));
            }
        }
        list
    }
}

struct Clerk<'a> {
    state: &'a State,
    ids: Ids,
    was: ArmyList,
    muster: Muster,
}

impl Muster {
    /// Musters a list for the first time, under the side of that name, which is added if it is new.
    pub fn first(state: &State, mut ids: Ids, list: ArmyList, side: &str) -> Self {
        let mut added = Additions::default();
        let side =
            state.standing_sides().find(|own| same_name(&own.name, side)).map(|side| side.id).unwrap_or_else(|| {
                let new = Side::new(ids.side(), side);
                added.sides.push(new.clone());
                new.id
            });
        let formation = ids.formation();
        added.formations.push(Formation::new(formation, list.name.clone(), Node::Side(side)));
        let army = Army { formation, list: Arc::new(list), parts: BTreeMap::new(), generals: BTreeMap::new() };
        Clerk {
            state,
            ids,
            was: ArmyList::default(),
            muster: Self { army, what: String::new(), added, edits: Vec::new(), disbanded: Vec::new() },
        }
        .run()
    }

    /// `list` is the army's establishment, edited. A line that is still there keeps its unit.
    pub fn again(state: &State, ids: Ids, army: &Army, list: ArmyList, what: String) -> Self {
        let was = army.establishment(state);
        let edits = Vec::from_iter(
            Change::renaming(&was.name, &list.name).map(|renamed| (Node::Formation(army.formation), vec![renamed])),
        );
        let mut army = Army { list: Arc::new(list), ..army.clone() };
        army.parts.retain(|_, node| state.holds(*node));
        army.generals.retain(|line, id| state.holds(Node::Character(*id)) && army.parts.contains_key(line));
        Clerk {
            state,
            ids,
            was,
            muster: Self { army, what, added: Additions::default(), edits, disbanded: Vec::new() },
        }
        .run()
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        self.added.nodes().chain(self.edits.iter().map(|(node, _)| *node)).chain(self.disbanded.iter().copied())
    }
}

impl Clerk<'_> {
    fn run(mut self) -> Muster {
        let list = self.muster.army.list.clone();
        let Army { parts, generals, .. } = &mut self.muster.army;
        let gone = parts.extract_if(.., |id, _| !list.parts().any(|kept| kept == *id)).map(|(_, node)| node);
        let deposed = generals
            .extract_if(.., |id, _| list.line(*id).is_none_or(|line| line.general.is_none()))
            .map(|(_, id)| Node::Character(id));
        self.muster.disbanded = gone.chain(deposed).collect::<std::collections::BTreeSet<_>>().into_iter().collect();
        parts.retain(|_, node| !self.muster.disbanded.contains(node));
        for command in &list.commands {
            let formation = self.formation(command.id, &command.name);
            command.lines.iter().for_each(|line| self.line(&list, line, formation));
        }
        self.muster
    }

    fn edit(&mut self, node: Node, changes: impl IntoIterator<Item = Option<Change>>) {
        let changes: Vec<Change> = changes.into_iter().flatten().collect();
        self.muster.edits.extend((!changes.is_empty()).then_some((node, changes)));
    }

    fn formation(&mut self, command: PartId, name: &str) -> Node {
        if let Some(&node) = self.muster.army.parts.get(&command) {
            self.edit(node, [Change::renaming(&self.state.name(node), name)]);
            return node;
        }
        let formation = Formation::new(self.ids.formation(), name, Node::Formation(self.muster.army.formation));
        let node = *self.muster.army.parts.entry(command).or_insert(Node::Formation(formation.id));
        self.muster.added.formations.push(formation);
        node
    }

    fn line(&mut self, list: &ArmyList, line: &Line, formation: Node) {
        let known = self.muster.army.parts.get(&line.id).copied();
        let has_moved =
            self.was.command(line.id).is_some_and(|was| list.command(line.id).is_some_and(|now| now.id != was.id));
        let is_only_a_character =
            known.map_or(!list.is_dbm() && line.general.is_some() && line.count == 1, |node| node.unit().is_none());
        let unit = (!is_only_a_character).then(|| known.and_then(Node::unit).unwrap_or_else(|| self.ids.unit()));
        let values = if known.is_none() { self.points(list, line) } else { Values::new() };
        let general = self.general(
            list,
            line,
            unit.map_or(formation, Node::Unit),
            if unit.is_none() { values.clone() } else { Values::new() },
        );
        self.muster
            .army
            .parts
            .extend(unit.map(Node::Unit).or(general.map(Node::Character)).map(|node| (line.id, node)));
        let (name, kind, full) = (line.label(), line.description(), Strength(line.count.into()));
        match (unit, known) {
            (Some(id), None) => {
                let measure = if list.is_dbm() { Measure::Elements } else { Measure::Figures };
                let profile = UnitProfile {
                    name,
                    kind,
                    measure,
                    commander: general.map(Commander::Character),
                    values,
                    ..UnitProfile::default()
                };
                self.muster.added.units.push(Unit::new(id, formation, profile, full, self.recruit(list, line)));
            }
            (_, Some(node)) => {
                let changes = unit.and_then(|id| self.state.units.get(id)).map(|unit| {
                    let is_resized = count(unit.establishment) != line.count;
                    [
                        Change::renaming(&unit.profile.name, &name),
                        self.was.line(line.id).filter(|was| was.description() != kind).map(|_| Change::Kind(kind)),
                        is_resized.then_some(Change::Establishment(full)),
                        is_resized.then(|| Change::Strength((unit.strength + full).saturating_sub(unit.establishment))),
                    ]
                });
                self.edit(node, changes.into_iter().flatten().chain([has_moved.then_some(Change::Parent(formation))]));
            }
            (None, None) => {}
        }
    }

    /// Elements moved out of another line keep its experience.
    fn recruit(&self, list: &ArmyList, line: &Line) -> Condition {
        let has_shrunk = |was: &&Line| {
            (&was.name, was.troop) == (&line.name, line.troop)
                && list.line(was.id).is_some_and(|now| now.count < was.count)
        };
        let source = self.was.lines().find(has_shrunk).and_then(|was| self.muster.army.member(was.id));
        source.and_then(|member| self.state.condition(member).copied()).unwrap_or_else(|| self.state.rules.recruit())
    }

    fn general(&mut self, list: &ArmyList, line: &Line, parent: Node, values: Values) -> Option<CharacterId> {
        let (general, name) = (line.general.as_ref()?, line.leader()?);
        let rank =
            if list.is_dbm() && name != general.rank.to_string() { general.rank.to_string() } else { String::new() };
        if let Some(character) = self.muster.army.generals.get(&line.id).and_then(|&id| self.state.characters.get(id)) {
            let (profile, personality) = (&character.profile, general.personality.clone());
            let is_promoted = self.was.line(line.id).is_some_and(|was| {
                (was.general.as_ref().map(|was| was.rank), was.leader()) != (Some(general.rank), line.leader())
            });
            let changes = [
                Change::renaming(&profile.name, &name),
                is_promoted.then_some(Change::Rank(rank)),
                (profile.personality != personality).then_some(Change::Personality(personality)),
            ];
            self.edit(Node::Character(character.id), changes);
            return Some(character.id);
        }
        let profile = CharacterProfile {
            name,
            rank,
            personality: general.personality.clone(),
            values,
            ..CharacterProfile::default()
        };
        let id = self.ids.character();
        self.muster.added.characters.push(Character::new(id, parent, profile, self.state.rules.recruit()));
        self.muster.army.generals.insert(line.id, id);
        Some(id)
    }

    /// Plain points are shown on the roster, in a column of their own.
    fn points(&mut self, list: &ArmyList, line: &Line) -> Values {
        let Some(points) = line.cost.filter(|_| !list.is_dbm()) else { return Values::new() };
        let known = self
            .state
            .columns
            .iter()
            .chain(&self.muster.added.columns)
            .find(|column| same_name(&column.name, POINTS_COLUMN))
            .map(|column| column.id);
        let column = known.unwrap_or_else(|| {
            let id = self.ids.column();
            self.muster.added.columns.push(Column { id, name: POINTS_COLUMN.to_owned() });
            id
        });
        Values::from([(column, points.decimal())])
    }
}
