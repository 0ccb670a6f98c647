//! One of the computer's forces as he sizes it up: its strength, its commander's temperament, where
//! it can march, and what it has already been told.

use super::intelligence::Intelligence;
use super::odds::Body;
use super::reach::Reach;

use crate::campaign::theatre::{
    Dispatch, Force, Network, Order, OrderChange, Position, StandingOrders,
};
use crate::campaign::{Member, PlaceId, State};
use crate::dice::Roller;
use crate::rules::dbm::Temper;

/// The chance of winning that a steady commander asks for, before he seeks battle.
const USUAL_LEAST_CHANCE: f64 = 0.56;
/// What a rash commander takes from that, and a cautious one adds.
const SHIFT_FOR_TEMPER: f64 = 0.12;
/// The most that chance adds to it or takes from it, for the whole of one campaign.
const MOST_SHIFT_FOR_MOOD: f64 = 0.04;

pub struct Troops<'a> {
    pub force: &'a Force,
    pub position: Position,
    /// Those of its men who are fit to fight.
    pub body: Body,
    /// Its ways, which go round any enemy that it knows of.
    pub reach: Reach,
    /// The least chance of winning at which its commander gives battle.
    pub least_chance_to_fight: f64,
    /// The orders that it has, or will have when its riders have come in.
    pub orders: Vec<Order>,
    pub standing: StandingOrders,
    seed: u64,
}

impl<'a> Troops<'a> {
    pub fn of(
        state: &'a State,
        network: &Network,
        intelligence: &Intelligence,
        force: &'a Force,
        seed: u64,
    ) -> Self {
        let position = state.position_of(force);
        let barred: Vec<PlaceId> = intelligence
            .enemies
            .iter()
            .filter(|enemy| enemy.is_likely_there())
            .map(|enemy| enemy.place)
            .collect();
        let status = state.theatre.status_of(force.id);
        let mut troops = Self {
            force,
            position,
            body: body_of(state, force),
            reach: Reach::from(network, position, state.march_times_of(force), |place| {
                barred.contains(&place)
            }),
            least_chance_to_fight: USUAL_LEAST_CHANCE,
            orders: status
                .orders
                .iter()
                .map(|queued| queued.order.clone())
                .collect(),
            standing: status.standing,
            seed: force
                .name
                .bytes()
                .fold(seed, |seed, letter| seed.rotate_left(7) ^ u64::from(letter)),
        };

        let commander = state.serving_commander_of(force);
        troops.least_chance_to_fight += troops.random_bias(0) * MOST_SHIFT_FOR_MOOD
            + match commander.map(|commander| commander.profile.personality.temper) {
                Some(Temper::Rash) => -SHIFT_FOR_TEMPER,
                Some(Temper::Cautious) => SHIFT_FOR_TEMPER,
                Some(Temper::Steady) | None => 0.0,
            };
        troops.take_orders_on_the_road(state);
        troops
    }

    /// Counts on the orders that were sent in the last few days. Older ones must have been lost.
    fn take_orders_on_the_road(&mut self, state: &State) {
        const DAYS_TO_WAIT: i32 = 3;
        let riders = state.theatre.couriers.riders_to(self.force.id);
        for rider in riders.filter(|rider| state.date.days_since(rider.sent) < DAYS_TO_WAIT) {
            let Dispatch::Orders { changes, .. } = &rider.dispatch else {
                continue;
            };
            for change in changes {
                match change {
                    OrderChange::Replace(orders) => self.orders.clone_from(orders),
                    OrderChange::Standing(standing) => self.standing = *standing,
                    _ => {}
                }
            }
        }
    }

    /// Its commander's liking for something, from -1 to 1. It is the same all through a campaign.
    /// `about` is any number that stands for the thing, such as a place's id.
    pub fn random_bias(&self, about: u32) -> f64 {
        Roller::seed_of_run(self.seed, about) as f64 / u64::MAX as f64 * 2.0 - 1.0
    }

    /// Whether it has any men who fight, as a baggage train has not.
    pub fn can_fight(&self) -> bool {
        self.body.men > 0.0
    }

    /// The place that it has been told to scout toward, unless it is there.
    pub fn scouting_toward(&self) -> Option<PlaceId> {
        match self.orders.last() {
            Some(&Order::Scout(place)) if self.position != Position::At(place) => Some(place),
            _ => None,
        }
    }

    /// The place that its orders take it to, or keep it at.
    pub fn goal(&self) -> Option<PlaceId> {
        let last_place = self
            .orders
            .iter()
            .rev()
            .find_map(|order| order.places().last());
        last_place
            .copied()
            .or(self.position.place().filter(|_| !self.orders.is_empty()))
    }
}

fn body_of(state: &State, force: &Force) -> Body {
    let fit = state
        .units_of(force)
        .filter(|unit| state.can_test(Member::Unit(unit.id)));
    combined(fit.map(|unit| Body {
        men: unit.strength.0.into(),
        edna: state.rules.effective_edna(&unit.condition).get().into(),
    }))
}

/// Several forces as one body.
pub fn together<'a>(troops: impl Iterator<Item = &'a Troops<'a>>) -> Body {
    combined(troops.map(|troops| troops.body))
}

/// All the men of some bodies, with their mean EDNA.
fn combined(bodies: impl Iterator<Item = Body>) -> Body {
    let mut men = 0.0;
    let mut weighted_edna = 0.0;
    for body in bodies {
        men += body.men;
        weighted_edna += body.men * body.edna;
    }
    Body {
        men,
        edna: weighted_edna / f64::max(men, 1.0),
    }
}

/// The force with most men, whose commander decides for them all.
pub fn largest<'a>(troops: impl IntoIterator<Item = &'a Troops<'a>>) -> Option<&'a Troops<'a>> {
    let troops = troops.into_iter();
    troops.max_by(|one, other| one.body.men.total_cmp(&other.body.men))
}
