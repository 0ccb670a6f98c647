//! The ids that one side's view of a campaign uses. True ids are handed out in order to all sides,
//! so the gaps in a side's own would tell it how much the enemy has. A view therefore numbers
//! things afresh. A node is a side, formation, unit or character.

use std::collections::HashMap;

use crate::campaign::theatre::Subject;
use crate::campaign::{CharacterId, ColumnId, IdAllocator, Member, Node, UnitId};

/// Maps true ids to a view's, in the order in which the side came to know each thing.
#[derive(Clone, Debug, Default)]
pub struct Numbering {
    nodes: HashMap<Node, Node>,
    columns: HashMap<ColumnId, ColumnId>,
    subjects: HashMap<Subject, Subject>,
    ids: IdAllocator,
}

impl Numbering {
    /// The view's id for a node. `None` if the side does not know of it. Every side is known to
    /// all, by its true id.
    pub fn node(&self, node: Node) -> Option<Node> {
        match node {
            Node::Side(_) => Some(node),
            _ => self.nodes.get(&node).copied(),
        }
    }

    pub fn nodes(&self, nodes: &[Node]) -> Vec<Node> {
        nodes.iter().filter_map(|&node| self.node(node)).collect()
    }

    pub fn member(&self, member: Member) -> Option<Member> {
        self.node(member.into())?.member()
    }

    pub fn unit(&self, unit: UnitId) -> Option<UnitId> {
        self.node(Node::Unit(unit))?.unit()
    }

    /// The true id of a unit, given its id in the view.
    pub fn true_unit(&self, known_as: UnitId) -> Option<UnitId> {
        let (node, _) = self
            .nodes
            .iter()
            .find(|(_, node)| **node == Node::Unit(known_as))?;
        node.unit()
    }

    pub fn units(&self, units: &[UnitId]) -> Vec<UnitId> {
        units.iter().filter_map(|&unit| self.unit(unit)).collect()
    }

    pub fn character(&self, character: CharacterId) -> Option<CharacterId> {
        match self.node(Node::Character(character))? {
            Node::Character(id) => Some(id),
            _ => None,
        }
    }

    /// Gives a node an id in the view. One that has left the side and come back gets a new one.
    pub fn add(&mut self, node: Node) {
        let known_as = match node {
            Node::Side(_) => return,
            Node::Formation(_) => Node::Formation(self.ids.formation()),
            Node::Unit(_) => Node::Unit(self.ids.unit()),
            Node::Character(_) => Node::Character(self.ids.character()),
        };
        self.nodes.insert(node, known_as);
    }

    /// Forgets the nodes for which `has_left` is true, and returns the ids that they had in the
    /// view, in order.
    pub fn remove_where(&mut self, has_left: impl Fn(Node) -> bool) -> Vec<Node> {
        let left = self.nodes.extract_if(|&node, _| has_left(node));
        let mut known_as: Vec<Node> = left.map(|(_, known_as)| known_as).collect();
        known_as.sort();
        known_as
    }

    pub fn column(&self, column: ColumnId) -> Option<ColumnId> {
        self.columns.get(&column).copied()
    }

    /// The view's id for a column, which is given one if it has none.
    pub fn add_column(&mut self, column: ColumnId) -> ColumnId {
        *self
            .columns
            .entry(column)
            .or_insert_with(|| self.ids.column())
    }

    /// The view's id for what a sighting is of. Real forces and made-up reports get the same kind
    /// of id, so that the side cannot tell them apart.
    pub fn subject(&mut self, subject: Subject) -> Subject {
        let next = Subject::Report(self.subjects.len() as u32 + 1);
        *self.subjects.entry(subject).or_insert(next)
    }
}
