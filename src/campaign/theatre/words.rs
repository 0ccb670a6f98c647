//! Names and describes things on the campaign map, for the journal and the screens. Whatever has
//! been removed keeps its name, since older entries still mention it.

use super::{
    Order, OrderChange, Position, Reaction, Route, ScheduledAction, ScheduledEvent, StandingOrders,
    Theatre, Whereabouts,
};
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
        let march = |verb: &str, places: &[PlaceId]| match places {
            [] => verb.to_owned(),
            [goal] => format!("{verb} to {}", self.place_name(*goal)),
            [through @ .., goal] => {
                let through = listed(through.iter().map(|&place| self.place_name(place)));
                format!("{verb} to {} by {through}", self.place_name(*goal))
            }
        };

        match order {
            Order::March(places) => march("March", places),
            Order::ForcedMarch(places) => march("Forced march", places),
            // A retreat lists every place on its way, and only the first is worth telling.
            Order::FallBack(places) => match places[..] {
                [first, .., goal] => march("Fall back", &[first, goal]),
                _ => march("Fall back", places),
            },
            Order::Withdraw => "Withdraw to base".to_owned(),
            Order::Scout(place) => format!("Scout {}", self.place_name(*place)),
            Order::Storm(place) => format!("Storm {}", self.place_name(*place)),

            Order::Follow(leader) => format!("Follow {}", self.force_name(*leader)),
            Order::Join(leader) => format!("Join {}", self.force_name(*leader)),
            Order::Detach(detachment) => {
                let mut words = format!("Detach {}", detachment.name);
                let orders = self.describe_orders(&detachment.orders, detachment.standing);
                if !orders.is_empty() {
                    words += &format!(" ({})", orders.join("; "));
                }
                words
            }

            Order::Hold(days) => lasting("Hold", days),
            Order::Rest(days) => lasting("Rest", days),
            Order::Ambush(days) => lasting("Lie in ambush", days),
            Order::Screen(days) => lasting("Screen", days),
        }
    }

    /// A line for each standing order that is not the usual one.
    pub fn describe_standing(&self, standing: StandingOrders) -> Vec<String> {
        let goal = standing.fall_back_to.map(|place| self.place_name(place));
        let on_contact = match (standing.on_contact, goal) {
            (Reaction::Fight, None) => None,
            (Reaction::Fight, Some(goal)) => Some(format!("If beaten, fall back to {goal}")),
            (Reaction::FallBackIfOutnumbered, None) => Some("If outnumbered, fall back".to_owned()),
            (Reaction::FallBackIfOutnumbered, Some(goal)) => {
                Some(format!("If outnumbered, fall back to {goal}"))
            }
            (Reaction::AvoidBattle, None) => Some("Avoid battle".to_owned()),
            (Reaction::AvoidBattle, Some(goal)) => {
                Some(format!("Avoid battle, and fall back to {goal}"))
            }
        };

        let lines = [
            on_contact,
            standing
                .marches_to_the_guns
                .then(|| "March to the guns".to_owned()),
            standing.pursues.then(|| "If victorious, pursue".to_owned()),
        ];
        lines.into_iter().flatten().collect()
    }

    fn describe_orders<'a>(
        &self,
        orders: impl IntoIterator<Item = &'a Order>,
        standing: StandingOrders,
    ) -> Vec<String> {
        let queue = orders.into_iter().map(|order| self.describe_order(order));
        queue.chain(self.describe_standing(standing)).collect()
    }

    /// Describes what a rider is to tell a force, as in `March to Tamai; Hold`.
    pub fn describe_order_changes(&self, force: ForceId, changes: &[OrderChange]) -> String {
        let describe = |change: &OrderChange| match change {
            OrderChange::Add(order) => vec![self.describe_order(order)],
            OrderChange::Replace(orders) if orders.is_empty() => vec!["Halt".to_owned()],
            OrderChange::Replace(orders) => self.describe_orders(orders, StandingOrders::USUAL),
            OrderChange::Cancel(id) => {
                let mut orders = self.status_of(force).orders.iter();
                vec![match orders.find(|queued| queued.id == *id) {
                    Some(queued) => format!("Cancel “{}”", self.describe_order(&queued.order)),
                    None => "Cancel an order".to_owned(),
                }]
            }
            OrderChange::Standing(StandingOrders::USUAL) => vec!["If met, fight".to_owned()],
            OrderChange::Standing(standing) => self.describe_standing(*standing),
            OrderChange::Alert(true) => vec!["Go on alert".to_owned()],
            OrderChange::Alert(false) => vec!["Stand down".to_owned()],
        };
        let lines: Vec<String> = changes.iter().flat_map(describe).collect();
        lines.join("; ")
    }

    /// A line for each of a force's orders, with its standing orders last.
    pub fn orders_in_words(&self, force: ForceId) -> Vec<String> {
        let status = self.status_of(force);
        self.describe_orders(
            status.orders.iter().map(|queued| &queued.order),
            status.standing,
        )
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
