//! How forces are named to the user. Armies number their corps alike, so a force that shares its
//! name with another side's is given its side too, as in `I Corps (French)`.

use std::collections::HashMap;

use super::theatre::{Force, ScheduledEvent};
use super::{ForceId, Node, SideId, State};
use crate::text::shortened;

/// The most characters of a side's name that a short title has.
const SHORT_SIDE_NAME: usize = 14;

impl State {
    /// A force's name, followed by its side if another side has a force of that name. It looks at
    /// every force, so to name many use [`ForceTitles`].
    pub fn force_title(&self, id: ForceId) -> String {
        match self.theatre.force_or_removed(id) {
            Some(force) => self.title_of(force),
            None => self.theatre.force_name(id).to_owned(),
        }
    }

    /// The title of a force that need not be in this state.
    pub fn title_of(&self, force: &Force) -> String {
        let is_namesake = |other: &Force| {
            other.side != force.side && other.name.eq_ignore_ascii_case(&force.name)
        };

        if self.forces_ever_formed().any(is_namesake) {
            format!("{} ({})", force.name, self.name(Node::Side(force.side)))
        } else {
            force.name.clone()
        }
    }

    /// Describes a scheduled event, without its date.
    pub fn describe_scheduled(&self, due: &ScheduledEvent) -> String {
        self.theatre
            .describe_scheduled(due, |force| self.force_title(force))
    }

    /// Those that have been broken up count too, since the journal still tells of them.
    fn forces_ever_formed(&self) -> impl Iterator<Item = &Force> {
        self.theatre
            .forces
            .values()
            .chain(self.theatre.removed.forces.values())
    }
}

/// Gives the same titles as [`State::force_title`], but looks at the forces only once.
pub struct ForceTitles<'a> {
    state: &'a State,
    /// The only side that uses each name, in lower case. `None` if several do.
    users: HashMap<String, Option<SideId>>,
}

impl<'a> ForceTitles<'a> {
    pub fn of(state: &'a State) -> Self {
        let mut users = HashMap::new();
        for force in state.forces_ever_formed() {
            let user = users
                .entry(force.name.to_ascii_lowercase())
                .or_insert(Some(force.side));
            user.take_if(|side| *side != force.side);
        }
        Self { state, users }
    }

    pub fn title(&self, force: &Force) -> String {
        match self.side_to_name(force) {
            Some(side) => format!("{} ({})", force.name, self.state.name(side)),
            None => force.name.clone(),
        }
    }

    /// A title whose name has at most `limit` characters. The side is never cut off with the rest.
    pub fn short_title(&self, force: &Force, limit: usize) -> String {
        let name = shortened(&force.name, limit);
        match self.side_to_name(force) {
            Some(side) => format!(
                "{name} ({})",
                shortened(&self.state.name(side), SHORT_SIDE_NAME)
            ),
            None => name,
        }
    }

    fn side_to_name(&self, force: &Force) -> Option<Node> {
        let is_shared = self.users.get(&force.name.to_ascii_lowercase()) == Some(&None);
        is_shared.then_some(Node::Side(force.side))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::command::{ForceCommand, ForceDetails};
    use crate::campaign::operations::tests::{COLUMN, HOST, RED, front};
    use crate::campaign::{Campaign, Command};

    fn with_namesakes() -> Campaign {
        let mut campaign = front();
        let details = ForceDetails {
            name: "column".to_owned(),
            ..ForceDetails::default()
        };
        let rename = Command::Force(HOST, ForceCommand::SetDetails(details));
        campaign.perform_as_umpire(rename).unwrap();
        campaign
    }

    #[test]
    fn the_side_is_said_only_where_a_name_is_shared() {
        assert_eq!(front().state().force_title(COLUMN), "Column");

        let campaign = with_namesakes();
        let state = campaign.state();
        let titles = ForceTitles::of(state);
        for (id, title) in [(COLUMN, "Column (Red)"), (HOST, "column (Blue)")] {
            assert_eq!(state.force_title(id), title);
            assert_eq!(titles.title(&state.theatre.forces[&id]), title);
        }
        assert!(
            titles
                .short_title(&state.theatre.forces[&HOST], 3)
                .ends_with("… (Blue)")
        );
    }

    #[test]
    fn a_title_tells_a_side_nothing_of_the_enemys_names() {
        assert_eq!(
            with_namesakes().seen_by(RED).state().force_title(COLUMN),
            "Column"
        );
    }
}
