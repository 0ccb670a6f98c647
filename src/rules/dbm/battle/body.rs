//! Works out which elements (bases of figures) take an order in a DBM battle. An order goes to a
//! `Body`: one element, its group, or its whole line. Elements are named by their index in the
//! roster.

use serde::{Deserialize, Serialize};

use super::Battle;
use crate::rules::Refused;
use crate::rules::dbm::Change;

/// The troops that an order is for. Each variant holds one of their elements, the anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Body {
    /// The anchor alone.
    Element(usize),
    /// The anchor's group in the army list. Unless groups are fixed, it is as much of that group as
    /// is still in touch with the anchor.
    Group(usize),
    /// All of the anchor's command that is in touch with it. It is not allowed if groups are fixed.
    Line(usize),
}

impl Body {
    pub fn anchor(self) -> usize {
        let (Self::Element(anchor) | Self::Group(anchor) | Self::Line(anchor)) = self;
        anchor
    }
}

impl Battle {
    /// The elements of this element's group that are still on the field.
    pub fn group_of(&self, element: usize) -> impl Iterator<Item = usize> + Clone {
        let group = &self.roster.groups[self.roster.profiles[element].group];
        group
            .members
            .clone()
            .filter(|&member| self.elements[member].is_on_field())
    }

    /// Whether an element can take an order: it is not fighting, and has not used up its move.
    pub fn is_free(&self, element: usize) -> bool {
        let state = &self.elements[element];
        state.is_on_field()
            && !state.is_engaged()
            && (!state.this_bound.moved || state.this_bound.marching)
    }

    /// The anchor, followed by the free `candidates` that touch it directly or through one another.
    fn connected_to(&self, anchor: usize, candidates: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut unreached: Vec<usize> = candidates
            .filter(|&other| other != anchor && self.is_free(other))
            .collect();
        self.take_those_in_touch(anchor, &mut unreached)
    }

    /// The anchor, followed by those of the `unreached` that touch it directly or through one
    /// another. They are taken out of that list.
    pub(super) fn take_those_in_touch(
        &self,
        anchor: usize,
        unreached: &mut Vec<usize>,
    ) -> Vec<usize> {
        let mut members = vec![anchor];
        let mut next = 0;
        while next < members.len() && !unreached.is_empty() {
            let member = members[next];
            members.extend(unreached.extract_if(.., |&mut other| self.are_in_touch(member, other)));
            next += 1;
        }
        members
    }

    /// The elements of a body, with its anchor first.
    pub fn members(&self, body: Body) -> Result<Vec<usize>, Refused> {
        let anchor = body.anchor();
        if !self
            .elements
            .get(anchor)
            .is_some_and(|state| state.is_on_field())
        {
            return Err(Refused::OutOfTurn);
        }

        let are_groups_fixed = self.rules.has(Change::FixedGroups) && self.bound > 0;
        match body {
            Body::Element(_) => Ok(vec![anchor]),
            Body::Line(_) if are_groups_fixed => Err(Refused::Illegal(
                "groups are fixed, and two cannot move as one",
            )),
            Body::Line(_) => {
                let command = self.roster.profiles[anchor].command;
                let in_command = self
                    .side(self.team(anchor))
                    .filter(|&other| self.roster.profiles[other].command == command);
                Ok(self.connected_to(anchor, in_command))
            }
            Body::Group(_) if are_groups_fixed => self.whole_group(anchor).ok_or(Refused::Illegal(
                "its group moves only when all of it is together, and none has moved or is \
                 fighting",
            )),
            Body::Group(_) => Ok(self.connected_to(anchor, self.group_of(anchor))),
        }
    }

    /// The anchor's group, if all of it is together and free to move.
    fn whole_group(&self, anchor: usize) -> Option<Vec<usize>> {
        let group = self.group_of(anchor);
        if !group
            .clone()
            .all(|member| self.is_free(member) || member == anchor)
        {
            return None;
        }

        let members = self.connected_to(anchor, group.clone());
        (members.len() == group.count()).then_some(members)
    }
}
