//! Two deliberately poor computer players for DBM battles. Tests and benchmarks play the real one
//! against them, to show that it has some skill.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::pursuit::least_pursuit;
use crate::dice::Roller;
use crate::rules::dbm::battle::{Battle, Body, Choice, Order, Phase};
use crate::rules::{Player, Team};

/// How many random orders are tried before the player ends its moves.
const TRIES: usize = 12;

/// A player that gives legal orders at random.
#[derive(Clone, Copy, Debug)]
pub struct RandomOrders;

/// A player that marches everything straight ahead: groups before single elements, and the foremost
/// first.
#[derive(Clone, Copy, Debug)]
pub struct MarchStraightAhead;

/// Makes the simplest choice in every phase, and asks `order` when an order is wanted.
fn choose(battle: &Battle, order: impl FnOnce() -> Option<(Body, Order)>) -> Option<Choice> {
    Some(match battle.phase {
        Phase::Deploying => Choice::Begin,
        Phase::Ordering => order().map_or(Choice::EndMoves { harass: true }, |(body, order)| {
            Choice::Order(body, order)
        }),
        Phase::AnsweringFire { .. } => Choice::Answer { charges: true },
        Phase::Pursuing { element, .. } => least_pursuit(battle, element),
        _ => return None,
    })
}

/// The active side's elements that are free to move, and whose command has points left for orders.
fn can_be_ordered(battle: &Battle) -> Vec<usize> {
    battle
        .side(battle.active)
        .filter(|&element| battle.is_free(element) && battle.command_state(element).pips > 0)
        .collect()
}

impl Player<Battle> for RandomOrders {
    fn choose(&self, battle: &Battle) -> Option<Choice> {
        choose(battle, || {
            // A player sees only the game, so its random numbers are seeded from that.
            let mut hasher = DefaultHasher::new();
            battle.hash(&mut hasher);
            let mut roller = Roller::seeded(hasher.finish());
            let free = can_be_ordered(battle);
            let orders = std::iter::repeat_with(|| {
                let element = *free.get(roller.below(free.len() as u32) as usize)?;
                let body = if roller.below(3) == 0 {
                    Body::Element(element)
                } else {
                    Body::Group(element)
                };
                let order = match roller.below(10) {
                    0 => Order::About,
                    1 => Order::Halt,
                    2 => Order::Reform {
                        files: 1 + roller.below(6) as u16,
                    },
                    3..=5 => Order::Advance {
                        wheel: roller.below(13) as i16 - 6,
                        paces: roller.below(250) as u16,
                    },
                    _ => Order::AHEAD,
                };
                Some((body, order))
            });
            orders
                .take(TRIES)
                .flatten()
                .find(|&(body, order)| battle.plan(body, order).is_ok())
        })
    }
}

impl Player<Battle> for MarchStraightAhead {
    fn choose(&self, battle: &Battle) -> Option<Choice> {
        choose(battle, || {
            let mut free = can_be_ordered(battle);
            let forwardness = |element: usize| battle.elements[element].pose.forwardness();
            free.sort_by(|&one, &other| forwardness(other).total_cmp(&forwardness(one)));
            let group_leaders = free.iter().copied().filter(|&element| {
                battle
                    .group_of(element)
                    .find(|&first| battle.is_free(first))
                    == Some(element)
            });

            let mut bodies = group_leaders
                .map(Body::Group)
                .chain(free.iter().copied().map(Body::Element));
            bodies
                .find(|&body| battle.plan(body, Order::AHEAD).is_ok())
                .map(|body| (body, Order::AHEAD))
        })
    }
}

/// Lets one player choose for the first side, and another for the second.
pub struct Opponents<First, Second>(pub First, pub Second);

impl<First: Player<Battle>, Second: Player<Battle>> Player<Battle> for Opponents<First, Second> {
    fn choose(&self, battle: &Battle) -> Option<Choice> {
        if battle.side_to_act() == Some(Team::Second) {
            self.1.choose(battle)
        } else {
            self.0.choose(battle)
        }
    }
}
