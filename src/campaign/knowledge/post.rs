//! Decides which briefings, letters and riders are in a side's or a player's view of the campaign.
//!
//! Of his own riders he knows only those with orders, and of them only that they have left or
//! arrived. He is not told that one has been lost.

use super::Knowledge;
use crate::campaign::Viewer;
use crate::campaign::fact::{CourierChange, Fact, MapChange, MapUpdate, Post, RiderEvent};
use crate::campaign::story::{courier, post};
use crate::campaign::theatre::{Dispatch, OrderChange, Player, Position, Rider};

impl Knowledge {
    /// Whether a player is the viewer, or one of the side that is.
    fn is_the_viewer(&self, player: &Player) -> bool {
        match self.viewer {
            Viewer::Side(side) => player.side == side,
            Viewer::Player(_) => self.players.iter().any(|own| own.is(player)),
        }
    }

    /// The player whom the view shows as getting what came to one of its own.
    fn reader_for(&self, player: &Player) -> Player {
        match &self.viewer {
            Viewer::Side(_) => player.clone(),
            Viewer::Player(viewer) => viewer.clone(),
        }
    }

    pub(super) fn post_report(&self, post: &Post) -> Option<Fact> {
        let report = match post {
            // The words of the reply say the same, and this has the true ids of units.
            Post::Answer { .. } => return None,
            Post::Letter { from, to, text }
                if self.is_the_viewer(to) && !self.reader_for(to).is(to) =>
            {
                Post::Arrived {
                    to: self.reader_for(to),
                    heading: format!(
                        "From {} to {}, {}",
                        post::writer(from.as_ref()),
                        to.name,
                        self.truth.date.short()
                    ),
                    came_by_day: false,
                    text: text.clone(),
                }
            }
            _ if post.parties().any(|player| self.is_the_viewer(player)) => post.clone(),
            _ => return None,
        };
        Some(Fact::Post(Box::new(report)))
    }

    /// The letters that the viewer sends by rider in an update, and whatever riders bring him.
    pub(super) fn letters_by_rider(&self, update: &MapUpdate) -> Vec<Fact> {
        let changes = update.changes.iter().filter_map(MapChange::of_couriers);
        let letters = changes.filter_map(|change| self.letter_in(change, update.at.is_some()));
        letters.map(|letter| Fact::Post(Box::new(letter))).collect()
    }

    fn letter_in(&self, change: &CourierChange, came_by_day: bool) -> Option<Post> {
        let (rider, event) = match change {
            CourierChange::Sent(Rider {
                from,
                dispatch: Dispatch::Letter { to, text },
                ..
            }) if self.is_the_viewer(from) => {
                return Some(Post::Letter {
                    from: Some(from.clone()),
                    to: to.clone(),
                    text: text.clone(),
                });
            }
            CourierChange::Rider { rider, event } => {
                (self.truth.theatre.removed.riders.get(rider)?, event)
            }
            _ => return None,
        };

        let written = rider.sent.short();
        let (reader, heading) = match (event, &rider.dispatch) {
            (RiderEvent::Delivered, Dispatch::Letter { to, .. }) => {
                (to, format!("From {}, written {written}", rider.from.name))
            }
            (RiderEvent::Captured { by }, _) => (
                by,
                format!(
                    "Captured: {}, written {written}",
                    courier::title(&self.truth, rider)
                ),
            ),
            _ => return None,
        };
        self.is_the_viewer(reader).then(|| Post::Arrived {
            to: self.reader_for(reader),
            heading,
            text: courier::contents(&self.truth, rider),
            came_by_day,
        })
    }

    /// What the viewer is told of a rider who carries orders to one of his forces.
    pub(super) fn orders_by_rider(&self, change: &CourierChange) -> Option<MapChange> {
        match change {
            CourierChange::Sent(rider)
                if let Dispatch::Orders { force, changes } = &rider.dispatch =>
            {
                let changes = changes
                    .iter()
                    .map(|change| self.order_change_report(change));
                let report = Rider {
                    dispatch: Dispatch::Orders {
                        force: *force,
                        changes: changes.collect(),
                    },
                    position: Position::Away,
                    ..rider.clone()
                };
                self.is_own_force(*force)
                    .then(|| CourierChange::Sent(report).into())
            }
            CourierChange::Rider { rider, event }
                if self
                    .view
                    .state()
                    .theatre
                    .couriers
                    .riders
                    .contains_key(rider) =>
            {
                match event {
                    RiderEvent::Added(change) => {
                        Some(RiderEvent::Added(self.order_change_report(change)).of(*rider))
                    }
                    RiderEvent::Delivered | RiderEvent::CameTooLate => {
                        Some(event.clone().of(*rider))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn order_change_report(&self, change: &OrderChange) -> OrderChange {
        match change {
            OrderChange::Add(order) => OrderChange::Add(self.order_as_known(order)),
            OrderChange::Replace(orders) => OrderChange::Replace(
                orders
                    .iter()
                    .map(|order| self.order_as_known(order))
                    .collect(),
            ),
            _ => change.clone(),
        }
    }
}
