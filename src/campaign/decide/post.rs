//! Works out the facts for what passes between players and umpire: replies, letters, and the
//! umpire's rulings on the riders who carry them under the rule of couriers.

use std::collections::HashSet;

use super::Composer;
use crate::campaign::command::RiderCommand;
use crate::campaign::fact::{Fact, Post, RiderEvent};
use crate::campaign::theatre::{Dispatch, Player};
use crate::campaign::{Act, Campaign, Command, Refusal, RiderId};
use crate::progress::Progress;

impl Campaign {
    /// The campaign as it would be if these players had not yet replied this turn, with the acts
    /// that make it so. `None` if none of them has.
    pub fn without_replies_of(
        &self,
        players: &[Player],
    ) -> Result<Option<(Self, Vec<Act>)>, Refusal> {
        let replies: Vec<_> = players
            .iter()
            .flat_map(|player| self.replies_of(player))
            .collect();
        if replies.is_empty() {
            return Ok(None);
        }

        let mut acts: Vec<Act> = replies
            .iter()
            .map(|&target| Act::Strike { target })
            .collect();
        acts.extend(self.lapse_acts(&HashSet::from_iter(replies)));

        let mut without = self.clone();
        without.take_step(acts.clone(), &Progress::default())?;
        Ok(Some((without, acts)))
    }
}

impl Composer<'_> {
    pub(super) fn post(&mut self, post: Post) -> Result<(), Refusal> {
        match post {
            Post::Letter {
                from: Some(from),
                to,
                text,
            } if self.state().has_couriers() => self
                .proposal
                .send_rider(from, Dispatch::Letter { to, text }),
            post => self.enter(Fact::Post(Box::new(post))),
        }
    }

    /// Enters a player's words, and what he asks for as their consequences.
    pub(super) fn take_reply(
        &mut self,
        from: Player,
        words: String,
        commands: Vec<Command>,
    ) -> Result<(), Refusal> {
        let reply = self
            .proposal
            .enter(Fact::Post(Box::new(Post::Reply { from, words })))?;

        self.is_for_a_player = true;
        let composed = self.because_of(reply, |composer| {
            composer.compose(Command::Several(commands))
        });
        self.is_for_a_player = false;
        composed
    }

    pub(super) fn rule_on_rider(
        &mut self,
        id: RiderId,
        command: RiderCommand,
    ) -> Result<(), Refusal> {
        let state = self.state();
        let rider = state
            .theatre
            .couriers
            .riders
            .get(&id)
            .ok_or(Refusal::NoLongerThere("rider"))?;

        let event = match command {
            RiderCommand::Hasten => {
                return self.proposal.change_map(self.proposal.delivery_by(rider));
            }
            RiderCommand::Hold(days) => RiderEvent::Held {
                until: rider.waits_until.max(state.date).plus(days),
            },
            RiderCommand::Alter(dispatch) if dispatch == rider.dispatch => return Ok(()),
            RiderCommand::Alter(dispatch) => RiderEvent::Altered(dispatch),
            RiderCommand::Lose => RiderEvent::Lost,
            RiderCommand::Capture(by) if !state.theatre.are_hostile(by.side, rider.from.side) => {
                return Err(Refusal::Invalid("only an enemy can capture a rider"));
            }
            RiderCommand::Capture(by) => RiderEvent::Captured { by },
        };
        self.proposal.change_map([event.of(id)])
    }
}
