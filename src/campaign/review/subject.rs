//! What a morale chart or a forecast is about: one unit or character, or all the units of a side, a
//! formation or a force.

use crate::campaign::{ForceId, Member, Node, State};

/// Something on the roster, or a force on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Node(Node),
    Force(ForceId),
}

impl<T: Into<Node>> From<T> for Subject {
    fn from(node: T) -> Self {
        Self::Node(node.into())
    }
}

impl Subject {
    /// The unit or character, if the subject is just one.
    pub fn member(self) -> Option<Member> {
        if let Self::Node(node) = self {
            node.member()
        } else {
            None
        }
    }

    /// Whether there is anything to show. A disbanded unit or character still has its past.
    pub fn exists(self, state: &State) -> bool {
        match self {
            Self::Node(node) => node.member().map_or(state.is_on_roster(node), |member| {
                state.condition(member).is_some()
            }),
            Self::Force(force) => state.force(force).is_ok(),
        }
    }

    pub fn name(self, state: &State) -> String {
        match self {
            Self::Node(node) => state.name(node).into_owned(),
            Self::Force(force) => state.force_title(force),
        }
    }

    /// The subject itself if it is a unit or character, and otherwise the units that it holds
    /// today.
    pub fn members(self, state: &State) -> Vec<Member> {
        let units = match self {
            Self::Node(node) if let Some(member) = node.member() => return vec![member],
            Self::Node(node) => state.units_under(&[node]),
            Self::Force(force) => state
                .force(force)
                .map(|force| state.units_of(force).collect())
                .unwrap_or_default(),
        };
        units
            .into_iter()
            .map(|unit| Member::Unit(unit.id))
            .collect()
    }
}
