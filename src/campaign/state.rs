//! The campaign as it stands at one moment, and queries about its roster. A state is never stored.
//! It results from applying the journal's entries in order, which `fold` does.
//!
//! The roster is a tree of sides, formations, units and characters. A *node* is any of these, and a
//! *member* is a unit or a character. A member is *serving* unless it is disbanded, destroyed or
//! out of action.

use std::borrow::Cow;
use std::sync::Arc;

use imbl::{OrdMap, Vector};

use super::SessionId;
use super::army::MusteredArmy;
use super::fault::ImpossibleFact;
use super::league::League;
use super::register::Register;
use super::roster::OwedThrow;
use super::roster::{Character, Column, Commander, Formation, Side, SideColour, Unit, Values};
use super::theatre::Theatre;
use super::{CharacterId, ColumnId, Date, FormationId, Header, Member, Node, SideId, UnitId};
use crate::rules::dbm::Halves;
use crate::rules::experience::{Condition, Purpose, Situation};
use crate::rules::rulebook::Rulebook;

/// Everything about a campaign at one moment. Cloning it is cheap. Whatever is disbanded stays in
/// its register, so that the journal can still name it.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub name: String,
    pub start: Date,
    /// The day that the campaign has reached.
    pub date: Date,
    pub rules: Arc<Rulebook>,
    /// Whether the umpire has declared the war nearly over, which discourages attacks.
    pub end_in_sight: bool,
    /// The roster columns that the user has added.
    pub columns: Register<ColumnId, Column>,
    pub sides: Register<SideId, Side>,
    pub formations: Register<FormationId, Formation>,
    pub units: Register<UnitId, Unit>,
    pub characters: Register<CharacterId, Character>,
    /// The army lists on the roster, each under the formation that holds it.
    pub armies: Register<FormationId, MusteredArmy>,
    /// The map, the forces on it, and the sessions of play.
    pub theatre: Theatre,
    /// The throws on the career tables that have yet to be made, oldest first.
    pub throws_owed: Vector<OwedThrow>,
    /// The points in each side's purse.
    pub(super) purses: OrdMap<SideId, Halves>,
    /// What each side has been paid for each session.
    pub(super) session_pay: OrdMap<(SessionId, SideId), Halves>,
    pub league: League,
    /// The earlier sides of whatever has changed sides, oldest first.
    pub(super) former_service: OrdMap<Node, Vec<FormerService>>,
}

/// A side that something served before it went over to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FormerService {
    pub side: SideId,
    pub until: Date,
}

impl State {
    pub(super) fn new(header: &Header) -> Self {
        Self {
            name: header.name.clone(),
            start: header.start,
            date: header.start,
            rules: header.rules.clone(),
            end_in_sight: false,
            columns: Register::default(),
            sides: Register::default(),
            formations: Register::default(),
            units: Register::default(),
            characters: Register::default(),
            armies: Register::default(),
            theatre: Theatre::default(),
            throws_owed: Vector::new(),
            purses: OrdMap::new(),
            session_pay: OrdMap::new(),
            league: League::default(),
            former_service: OrdMap::new(),
        }
    }

    /// A node's name, or a stand-in if the entry that added it has been struck out.
    pub fn name(&self, node: impl Into<Node>) -> Cow<'_, str> {
        let node = node.into();
        let name = match node {
            Node::Side(id) => self.sides.get(id).map(|side| side.name.as_str().into()),
            Node::Formation(id) => self
                .formations
                .get(id)
                .map(|formation| formation.name.as_str().into()),
            Node::Unit(id) => self
                .units
                .get(id)
                .map(|unit| unit.profile.name.as_str().into()),
            Node::Character(id) => self
                .characters
                .get(id)
                .map(|character| character.title().into()),
        };
        name.unwrap_or_else(|| format!("A struck-out {}", node.noun()).into())
    }

    /// Names what a fault is about, for the start of a sentence.
    pub(super) fn subject_of(&self, impossible: &ImpossibleFact) -> String {
        match impossible.node {
            None => "the campaign".to_owned(),
            Some(node) if self.all_nodes().any(|known| known == node) => {
                self.name(node).into_owned()
            }
            Some(node) => format!("the {}", node.noun()),
        }
    }

    pub fn parent(&self, node: Node) -> Option<Node> {
        match node {
            Node::Side(_) => None,
            Node::Formation(id) => self.formations.get(id).map(|formation| formation.parent),
            Node::Unit(id) => self.units.get(id).map(|unit| unit.parent),
            Node::Character(id) => self.characters.get(id).map(|character| character.parent),
        }
    }

    /// The node, then whatever holds it, and so on up to its side.
    pub fn lineage(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    /// The names from the side down to the node.
    pub fn path(&self, node: Node) -> Vec<Cow<'_, str>> {
        let mut names: Vec<_> = self.lineage(node).map(|node| self.name(node)).collect();
        names.reverse();
        names
    }

    pub fn side_of(&self, node: Node) -> Option<SideId> {
        self.lineage(node).find_map(|node| {
            if let Node::Side(id) = node {
                Some(id)
            } else {
                None
            }
        })
    }

    /// A side's position among all the sides, counting from 0.
    pub fn side_index(&self, side: SideId) -> usize {
        self.sides
            .iter()
            .position(|other| other.id == side)
            .unwrap_or(0)
    }

    /// The colour that the user has picked for a side, or else the usual one for its position.
    pub fn side_colour(&self, side: SideId) -> SideColour {
        let picked = self.sides.get(side).and_then(|side| side.colour);
        picked.map_or_else(
            || SideColour::Usual(self.side_index(side)),
            SideColour::Picked,
        )
    }

    /// The side that the node served at the start of an earlier day.
    pub fn side_on(&self, node: Node, date: Date) -> Option<SideId> {
        let mut earlier = self.former_service.get(&node).into_iter().flatten();
        match earlier.find(|service| date <= service.until) {
            Some(service) => Some(service.side),
            None => self.side_of(node),
        }
    }

    /// Whether the node is on the roster: added, and not disbanded.
    pub fn is_on_roster(&self, node: Node) -> bool {
        let disbanded = match node {
            Node::Side(id) => self.sides.get(id).map(|side| side.disbanded),
            Node::Formation(id) => self.formations.get(id).map(|formation| formation.disbanded),
            Node::Unit(id) => self.units.get(id).map(|unit| unit.disbanded),
            Node::Character(id) => self.characters.get(id).map(|character| character.disbanded),
        };
        disbanded == Some(false)
    }

    /// Everything that was ever added: the sides, then the characters, units and formations.
    pub fn all_nodes(&self) -> impl Iterator<Item = Node> {
        let sides = self.sides.iter().map(|side| Node::Side(side.id));
        let characters = self
            .characters
            .iter()
            .map(|character| Node::Character(character.id));
        let units = self.units.iter().map(|unit| Node::Unit(unit.id));
        let formations = self
            .formations
            .iter()
            .map(|formation| Node::Formation(formation.id));
        sides.chain(characters).chain(units).chain(formations)
    }

    /// The sides that have not been disbanded.
    pub fn current_sides(&self) -> impl Iterator<Item = &Side> {
        self.sides.iter().filter(|side| !side.disbanded)
    }

    /// The units that have not been disbanded, including any that have no men left.
    pub fn current_units(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| !unit.disbanded)
    }

    pub fn condition(&self, member: Member) -> Option<&Condition> {
        match member {
            Member::Unit(id) => self.units.get(id).map(|unit| &unit.condition),
            Member::Character(id) => self
                .characters
                .get(id)
                .map(|character| &character.condition),
        }
    }

    /// What a member has in the user's own columns.
    pub fn values(&self, member: Member) -> Option<&Values> {
        match member {
            Member::Unit(id) => self.units.get(id).map(|unit| &unit.profile.values),
            Member::Character(id) => self
                .characters
                .get(id)
                .map(|character| &character.profile.values),
        }
    }

    pub fn is_serving(&self, member: Member) -> bool {
        match member {
            Member::Unit(id) => self.units.get(id).is_some_and(Unit::is_serving),
            Member::Character(id) => self.characters.get(id).is_some_and(Character::is_serving),
        }
    }

    /// The characters who are serving with a unit.
    pub fn serving_with(&self, unit: UnitId) -> impl Iterator<Item = &Character> {
        self.characters
            .iter()
            .filter(move |character| character.is_serving() && character.parent == Node::Unit(unit))
    }

    /// Whether a member can take a morale test: it is fit to fight, and has morale to test.
    pub fn can_test(&self, member: Member) -> bool {
        self.is_fit_to_fight(member) && !self.takes_no_tests(member)
    }

    /// Whether a member is serving, and not broken.
    pub fn is_fit_to_fight(&self, member: Member) -> bool {
        self.is_serving(member)
            && self
                .condition(member)
                .is_some_and(|condition| !condition.is_broken())
    }

    /// Whether a member is a unit with no morale to test, such as baggage.
    pub fn takes_no_tests(&self, member: Member) -> bool {
        let unit = Node::from(member).unit().and_then(|id| self.units.get(id));
        unit.is_some_and(|unit| unit.profile.takes_no_tests)
    }

    pub fn commander_name<'a>(&'a self, commander: Option<&'a Commander>) -> Cow<'a, str> {
        match commander {
            Some(Commander::Character(id)) => self.name(Node::Character(*id)),
            Some(Commander::Named(name)) => name.into(),
            None => "".into(),
        }
    }

    /// The commander that a typed name means: the side's one character of that name, or else just
    /// the name. `None` if the name is empty.
    pub fn commander_named(&self, name: &str, side: Option<SideId>) -> Option<Commander> {
        let mut matching = self.characters.iter().filter(|character| {
            !character.disbanded
                && character.is_called(name)
                && self.side_of(character.parent) == side
        });
        match (matching.next(), matching.next()) {
            _ if name.is_empty() => None,
            (Some(character), None) => Some(Commander::Character(character.id)),
            _ => Some(Commander::Named(name.to_owned())),
        }
    }

    /// The circumstances of an unmodified morale test for this purpose.
    pub fn situation(&self, purpose: Purpose) -> Situation {
        Situation {
            purpose,
            end_in_sight: self.end_in_sight,
            ..Situation::default()
        }
    }
}
