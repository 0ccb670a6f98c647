//! The players of a campaign, and how far each has got with the turn. A *turn* is the campaign's
//! present date: each player is sent a briefing on it, and replies with his orders.
//!
//! A player is whoever a force names. The forces that name nobody have a player who is called after
//! their side.

use super::command::{Command, ForceCommand, ForceDetails};
use super::fact::{CoverNote, Entry, Player, Post};
use super::theatre::Force;
use super::{Campaign, Date, Node, State};

/// How far a player has got with the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnStatus {
    NotSent,
    /// He has had his briefing, and owes his orders by the deadline, if there is one.
    Owed(Option<Date>),
    Replied,
}

impl State {
    pub fn player_of(&self, force: &Force) -> Player {
        let name = if force.player.is_empty() {
            self.name(Node::Side(force.side)).into_owned()
        } else {
            force.player.clone()
        };
        Player {
            name,
            side: force.side,
        }
    }

    /// Everyone who has a force with any men, in the order of their sides.
    pub fn players(&self) -> Vec<Player> {
        let mut players: Vec<Player> = Vec::new();
        for force in self.active_forces() {
            let player = self.player_of(force);
            if !players.iter().any(|known| known.is(&player)) {
                players.push(player);
            }
        }
        players.sort_by_key(|player| player.side);
        players
    }

    pub fn forces_played_by<'a>(&'a self, player: &'a Player) -> impl Iterator<Item = &'a Force> {
        self.active_forces()
            .filter(|force| self.player_of(force).is(player))
    }

    /// The command that gives all of a player's forces to another, who may be new.
    pub fn hand_over(&self, from: &Player, to: &str) -> Command {
        let commands = self.forces_played_by(from).map(|force| {
            let details = ForceDetails {
                player: to.to_owned(),
                ..ForceDetails::of(force)
            };
            Command::Force(force.id, ForceCommand::SetDetails(details))
        });
        Command::Several(commands.collect())
    }
}

impl Campaign {
    /// What has been sent and received on the present date, latest first.
    fn post_of_this_turn(&self) -> impl Iterator<Item = &Post> {
        let today = self.state().date;
        let latest_first = self.entries_in_force().rev();
        latest_first
            .take_while(move |entry| entry.on >= today)
            .filter_map(|entry| entry.fact.post())
    }

    pub fn turn_status(&self, player: &Player) -> TurnStatus {
        match self
            .post_of_this_turn()
            .find(|post| post.marks_a_turn_of(player))
        {
            Some(Post::Sent { cover, .. }) => TurnStatus::Owed(cover.deadline),
            Some(_) => TurnStatus::Replied,
            None => TurnStatus::NotSent,
        }
    }

    /// What the umpire added to a player's briefing, if he has sent him this turn.
    pub fn cover_sent_to(&self, player: &Player) -> Option<&CoverNote> {
        self.post_of_this_turn().find_map(|post| match post {
            Post::Sent { to, cover } if to.is(player) => Some(cover),
            _ => None,
        })
    }

    /// The entries from the first post of a player's last turn on, latest first. For a newcomer,
    /// that is all of them.
    pub fn entries_new_to(&self, player: &Player) -> Vec<&Entry> {
        let today = self.state().date;
        let marks_his_turn = |entry: &&Entry| {
            entry.on < today
                && entry
                    .fact
                    .post()
                    .is_some_and(|post| post.marks_a_turn_of(player))
        };
        let latest_first = || self.entries_in_force().rev();
        let Some(last_turn) = latest_first().find(marks_his_turn) else {
            return latest_first().collect();
        };

        let mut entries: Vec<&Entry> = latest_first()
            .take_while(|entry| entry.on >= last_turn.on)
            .collect();
        let first_post = entries
            .iter()
            .rposition(|entry| entry.fact.post().is_some());
        entries.truncate(first_post.map_or(0, |index| index + 1));
        entries
    }
}
