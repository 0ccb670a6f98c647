//! The players of a campaign, and how far each has got with the turn. A *turn* is the campaign's
//! present date: each player is sent a briefing on it, and replies with his orders.
//!
//! A player is whoever a force names. The forces that name nobody have a player who is called after
//! their side.

use std::collections::HashSet;

use super::command::{Command, ForceCommand, ForceDetails};
use super::fact::{ContactReply, CoverNote, Entry, Fact, Post};
use super::theatre::{Contact, Force, Player, Skill};
use super::{Campaign, Date, EntryId, Node, SideId, State, Viewer};
use crate::text::same_name;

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

    pub fn is_played_by(&self, force: &Force, player: &Player) -> bool {
        force.side == player.side && self.player_of(force).is(player)
    }

    /// A player's name, with his side if somebody of that name plays for another.
    pub fn title_of_player(&self, player: &Player) -> String {
        let mut others = self
            .active_forces()
            .filter(|force| force.side != player.side);
        if others.any(|force| same_name(&force.player, &player.name)) {
            format!("{} ({})", player.name, self.name(Node::Side(player.side)))
        } else {
            player.name.clone()
        }
    }

    /// Whether a force is one of a side's, or of a player's.
    pub fn is_under(&self, force: &Force, viewer: &Viewer) -> bool {
        match viewer {
            Viewer::Side(side) => force.side == *side,
            Viewer::Player(player) => self.is_played_by(force, player),
        }
    }

    /// Everyone who has a force with any men, in the order of their sides.
    pub fn players(&self) -> Vec<Player> {
        self.players_of(self.active_forces())
    }

    /// The players of some forces, each once, in the order of their sides.
    pub fn players_of<'a>(&self, forces: impl Iterator<Item = &'a Force>) -> Vec<Player> {
        let mut listed = HashSet::new();
        let mut players: Vec<Player> = forces
            .map(|force| self.player_of(force))
            .filter(|player| listed.insert(player.key()))
            .collect();
        players.sort_by_key(|player| player.side);
        players
    }

    pub fn forces_played_by<'a>(&'a self, player: &'a Player) -> impl Iterator<Item = &'a Force> {
        let forces = self.theatre.forces.values();
        forces.filter(|force| self.is_played_by(force, player) && self.has_serving_units(force))
    }

    /// How well the computer plays a player's part, if it commands all his forces.
    pub fn computer_of(&self, player: &Player) -> Option<Skill> {
        let skills = self
            .forces_played_by(player)
            .map(|force| self.theatre.status_of(force.id).computer);
        skills.min().flatten()
    }

    pub fn is_the_computers(&self, force: &Force) -> bool {
        self.theatre.status_of(force.id).computer.is_some()
    }

    /// Whether a side plays alone: it has one player, the computer has some other side's forces,
    /// and nobody else has any.
    pub fn plays_solo(&self, side: SideId) -> bool {
        let others = || {
            self.theatre
                .forces
                .values()
                .filter(|force| force.side != side)
        };
        let own = self
            .active_forces()
            .filter(|force| force.side == side && !self.is_the_computers(force));
        self.players_of(own).len() <= 1
            && others().any(|force| self.is_the_computers(force))
            && others().all(|force| self.is_the_computers(force) || !self.has_serving_units(force))
    }

    /// The command that gives all of a player's forces to another, who may be new.
    pub fn hand_over(&self, from: &Player, to: &str) -> Command {
        let forces = self.forces_played_by(from);
        let commands = forces.map(|force| {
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
    /// What a player has sent and been sent in this turn, latest first. A battle that he has fought
    /// today starts his turn again, since he has to be told of it.
    fn post_of_this_turn<'a>(
        &'a self,
        player: &'a Player,
    ) -> impl Iterator<Item = (EntryId, &'a Post)> {
        let state = self.state();
        let is_his = |unit| {
            state
                .theatre
                .force_of(unit)
                .is_some_and(|force| state.is_played_by(force, player))
        };
        let is_his_battle = move |fact: &Fact| match fact {
            Fact::Battle(battle) => battle.units.iter().any(|part| is_his(part.unit)),
            _ => false,
        };

        let latest_first = self.timeline.steps().iter().rev();
        latest_first
            .take_while(move |step| step.entry.on >= state.date && !is_his_battle(&step.entry.fact))
            .filter_map(|step| Some((step.id, step.entry.fact.post()?)))
            .filter(|(_, post)| post.marks_a_turn_of(player))
    }

    pub fn turn_status(&self, player: &Player) -> TurnStatus {
        match (self.replies_of(player).next(), self.cover_sent_to(player)) {
            (Some(_), _) => TurnStatus::Replied,
            (None, Some(cover)) => TurnStatus::Owed(cover.deadline),
            (None, None) => TurnStatus::NotSent,
        }
    }

    /// The entries that hold what a player has written in this turn, latest first.
    pub fn replies_of<'a>(&'a self, player: &'a Player) -> impl Iterator<Item = EntryId> {
        let post = self.post_of_this_turn(player);
        post.filter_map(|(id, post)| matches!(post, Post::Reply { .. }).then_some(id))
    }

    /// What the umpire added to a player's briefing, if he has sent him this turn.
    pub fn cover_sent_to<'a>(&'a self, player: &'a Player) -> Option<&'a CoverNote> {
        self.post_of_this_turn(player)
            .find_map(|(_, post)| match post {
                Post::Sent { cover, .. } => Some(cover),
                _ => None,
            })
    }

    /// The length of the last turn that was sent, or else one day.
    pub fn days_in_a_turn(&self) -> i32 {
        let length = self
            .entries_in_force()
            .rev()
            .find_map(|entry| match entry.fact.post()? {
                Post::Sent { cover, .. } => Some(cover.runs_to?.days_since(entry.on)),
                _ => None,
            });
        length.unwrap_or(1)
    }

    /// The latest answer for a contact from a player, or from one whose place he has taken. It has
    /// the latest losses that have been given for each unit.
    pub fn answer_of(&self, player: &Player, contact: &Contact) -> Option<ContactReply> {
        let mut writers = vec![player];
        let mut latest: Option<ContactReply> = None;

        let since_it_began = self
            .entries_in_force()
            .rev()
            .take_while(|entry| entry.on >= contact.on);
        for post in since_it_began.filter_map(|entry| entry.fact.post()) {
            let is_a_writer = |player| writers.iter().any(|writer| writer.is(player));
            match post {
                Post::HandedOver { from, to } if is_a_writer(to) => writers.push(from),
                Post::Answer { from, reply }
                    if is_a_writer(from) && reply.contact == contact.id =>
                {
                    latest
                        .get_or_insert_with(|| reply.clone())
                        .add_earlier_losses(reply);
                }
                _ => {}
            }
        }
        latest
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
        // What a rider had brought that day was in that turn's briefing.
        let first_post = entries.iter().rposition(|entry| {
            entry.fact.post().is_some_and(|post| {
                !matches!(
                    post,
                    Post::Arrived {
                        came_by_day: true,
                        ..
                    }
                )
            })
        });
        entries.truncate(first_post.map_or(0, |index| index + 1));

        // If he was briefed again after a battle that day, he has heard of the battle.
        let latest_briefing = entries.iter().position(|entry| {
            marks_his_turn(entry) && matches!(entry.fact.post(), Some(Post::Sent { .. }))
        });
        let is_a_battle = |entry: &&Entry| matches!(entry.fact, Fact::Battle(_));
        if let Some(index) = latest_briefing
            && entries[index..].iter().any(is_a_battle)
        {
            entries.truncate(index + 1);
        }
        entries
    }
}
