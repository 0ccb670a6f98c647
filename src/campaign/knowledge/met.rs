//! Narrows the true roster to those whom one side has met, for the games that a solo player sets
//! up. They need the true campaign to record a result, but must not list the enemy's whole army.

use std::collections::HashSet;

use crate::campaign::{Member, Node, SideId, State};

impl State {
    /// A copy in which nobody is on the roster but a side's own, and those in contact with it.
    pub fn with_only_those_met_by(&self, side: SideId) -> Self {
        let contacts = self
            .contacts()
            .filter(|contact| contact.sides.contains(&side));
        let met: HashSet<Node> = contacts
            .flat_map(|contact| self.members_in(contact))
            .collect();
        let is_secret = |node: &Node| self.side_of(*node) != Some(side) && !met.contains(node);

        let mut narrowed = self.clone();
        for member in self.all_nodes().filter(is_secret).filter_map(Node::member) {
            let disbanded = match member {
                Member::Unit(id) => narrowed.units.get_mut(id).map(|unit| &mut unit.disbanded),
                Member::Character(id) => narrowed
                    .characters
                    .get_mut(id)
                    .map(|character| &mut character.disbanded),
            };
            if let Some(disbanded) = disbanded {
                *disbanded = true;
            }
        }
        narrowed
    }
}
