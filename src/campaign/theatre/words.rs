//! Names and describes things on the campaign map, for the journal and the screens. Whatever has
//! been removed keeps its name, since older entries still mention it.

use super::{Order, Position, Route, ScheduledAction, ScheduledEvent, Theatre, Whereabouts};
use crate::campaign::{ForceId, PlaceId, SessionId};
use crate::text::{counted, listed};

impl Theatre {
    pub fn place_name(&self, place: PlaceId) -> &str {
        let name = self.places.get(&place).map(|place| &place.name);
        name.or(self.removed.places.get(&place))
            .map_or("a place that is gone", String::as_str)
    }

    pub fn force_name(&self, force: ForceId) -> &str {
        self.force_or_removed(force)
            .map_or("a force that is gone", |force| &force.name)
    }

    pub fn session_name(&self, session: SessionId) -> &str {
        let name = self.sessions.get(&session).map(|session| &session.name);
        name.or(self.removed.sessions.get(&session))
            .map_or("one that is gone", String::as_str)
    }

    /// Names a route by its ends, as in `Suakin to Tofrek`.
    pub fn route_name(&self, route: &Route) -> String {
        format!(
            "{} to {}",
            self.place_name(route.ends[0]),
            self.place_name(route.ends[1])
        )
    }

    /// Says where something is: `at Tamai`, or `between Tamai and Tofrek`.
    pub fn whereabouts(&self, position: impl Into<Whereabouts>) -> String {
        match position.into() {
            Whereabouts::Away if self.places.is_empty() => "in the field".to_owned(),
            Whereabouts::Away => "off the map".to_owned(),
            Whereabouts::At(place) => format!("at {}", self.place_name(place)),
            Whereabouts::Between([one, other]) => format!(
                "between {} and {}",
                self.place_name(one),
                self.place_name(other)
            ),
            Whereabouts::Written(words) => words,
        }
    }

    /// Describes an order, as in `March to Tamai by Tofrek` or `Rest for 3 days`.
    pub fn describe_order(&self, order: &Order) -> String {
        let lasting = |verb: &str, days: &Option<u16>| {
            days.map_or(verb.to_owned(), |days| {
                format!("{verb} for {}", counted(days.into(), "day"))
            })
        };
        match order {
            Order::March(places) => match places.split_last() {
                Some((&goal, [])) => format!("March to {}", self.place_name(goal)),
                Some((&goal, through)) => {
                    format!(
                        "March to {} by {}",
                        self.place_name(goal),
                        listed(through.iter().map(|&place| self.place_name(place)))
                    )
                }
                None => "March".to_owned(),
            },
            Order::Hold(days) => lasting("Hold", days),
            Order::Rest(days) => lasting("Rest", days),
            Order::Ambush(days) => lasting("Lie in ambush", days),
            Order::Withdraw => "Withdraw to base".to_owned(),
        }
    }

    /// Describes a scheduled event, without its date. `title` names a force.
    pub fn describe_scheduled(
        &self,
        due: &ScheduledEvent,
        title: impl Fn(ForceId) -> String,
    ) -> String {
        match due.action {
            ScheduledAction::Reinforcements { force, at } => {
                format!(
                    "{} arrives {}",
                    title(force),
                    self.whereabouts(at.map_or(Position::Away, Position::At))
                )
            }
            ScheduledAction::Replacements {
                force,
                men: Some(men),
            } => {
                format!("{men} replacements for {}", title(force))
            }
            ScheduledAction::Replacements { force, men: None } => {
                format!("Replacements for {}", title(force))
            }
            ScheduledAction::Event { ref text, .. } => text.clone(),
        }
    }
}
