//! What the computer commander makes of the enemy, from nothing but the sightings in his view. An
//! old sighting counts for less than a new one, and could be anywhere that it might have marched
//! to.
//!
//! Time is reckoned in *stages*. A stage is the usual length of the map's routes, and at least a
//! day, so that the same reasoning suits a county and a continent.

use rustc_hash::FxHashMap;

use super::reach::Reach;

use crate::campaign::fact::{Entry, ForceEvent, MapChange};
use crate::campaign::theatre::{Leg, Network, Point, Position, Sighting, Skill, Whereabouts};
use crate::campaign::{Campaign, PlaceId, SideId, State};
use crate::rules::edna::Marker;
use crate::rules::experience::Condition;
use crate::rules::march_time::MarchTime;
use crate::rules::operations::MarchTimes;

/// An enemy who is more stages than this from a place is no threat to it yet.
const FARTHEST_THREAT: u32 = 4;
/// A sighting is forgotten after so many stages. A novice forgets sooner.
const STAGES_REMEMBERED: f64 = 20.0;
const STAGES_A_NOVICE_REMEMBERS: f64 = 1.0;

/// The chance that an enemy who has been on the move stays where he is for a stage.
const STAYS_IF_MOVING: f64 = 0.6;
/// The same chance for one who has halted.
const STAYS_IF_HALTED: f64 = 0.9;
/// The same chance for one who is out of sight.
const STAYS_IF_UNSEEN: f64 = 0.7;
/// The same chance for one who was seen in a fortress, in the place on which the campaign turns, or
/// at one place on two days.
const STAYS_IN_GARRISON: f64 = 0.95;
/// How far back he looks for an earlier sighting at the same place.
const STAGES_TO_NOTICE_A_CAMP: f64 = 10.0;
/// The chance that a moving enemy goes to some one place beside him. It falls with distance and
/// age.
const COMES_THIS_WAY: f64 = 0.35;
/// The chance that a place is lost in each stage for which nobody looks at it.
const LOST_UNSEEN: f64 = 0.07;

/// A body of the enemy.
pub struct Enemy {
    pub side: SideId,
    /// The place at or near which it was seen.
    pub place: PlaceId,
    pub men: f64,
    /// The stages since it was seen.
    pub age: f64,
    /// The chance that it stays where it is for another stage.
    chance_of_staying: f64,
    /// The chance that it is still there.
    pub chance_still_there: f64,
    pub reach: Reach,
}

/// What a force may meet at a place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Opposition {
    /// The chance of meeting anyone.
    pub chance: f64,
    /// How many there would then be.
    pub men: f64,
}

pub struct Intelligence {
    pub enemies: Vec<Enemy>,
    /// The mean EDNA of his own side when it is in good heart, which he supposes that the enemy
    /// has.
    pub usual_edna: f64,
    /// The days in a stage.
    pub stage: f64,
    /// For each place that his forces have been at lately, the days since they were.
    days_since_visit: FxHashMap<PlaceId, i32>,
    /// The days for which any other place has been left to itself.
    days_untended: i32,
}

impl Intelligence {
    pub fn of(campaign: &Campaign, network: &Network, side: SideId, skill: Skill) -> Self {
        let state = campaign.state();
        let stage = stage_of(state);
        let memory = if skill == Skill::Novice {
            STAGES_A_NOVICE_REMEMBERS
        } else {
            STAGES_REMEMBERED
        };
        let sightings = state
            .theatre
            .sightings
            .values()
            .filter(|sighting| state.theatre.are_hostile(side, sighting.owner));
        let lately = sightings_lately(
            campaign,
            (memory.min(STAGES_TO_NOTICE_A_CAMP) * stage.in_days()) as i32,
        );
        let enemies = sightings.filter_map(|sighting| {
            let is_encamped = is_encamped(state, sighting, &lately);
            Enemy::from(state, network, sighting, stage, is_encamped)
        });

        let days_remembered = (memory * stage.in_days()) as i32;
        let ednas: Vec<f64> = state
            .current_units()
            .filter(|unit| unit.is_serving())
            .map(|unit| edna_in_good_heart(state, unit.condition))
            .collect();
        Self {
            enemies: enemies.filter(|enemy| enemy.age <= memory).collect(),
            stage: stage.in_days(),
            days_since_visit: days_since_visits(campaign, network, days_remembered),
            days_untended: state.date.days_since(state.start).min(days_remembered),
            usual_edna: ednas.iter().sum::<f64>() / ednas.len().max(1) as f64,
        }
    }

    /// The chance that the enemy has taken a place unseen, since it was last looked at.
    pub fn chance_of_loss(&self, place: PlaceId) -> f64 {
        let days = self
            .days_since_visit
            .get(&place)
            .copied()
            .unwrap_or(self.days_untended);
        1.0 - (1.0 - LOST_UNSEEN).powf(f64::from(days) / self.stage)
    }

    /// The men who are thought to be at a place now.
    pub fn men_at(&self, place: PlaceId) -> f64 {
        let there = self
            .enemies
            .iter()
            .filter(|enemy| enemy.place == place && enemy.is_likely_there());
        there.map(|enemy| enemy.men).sum()
    }

    /// What a force may meet if it is at a place in so many days.
    pub fn opposition(&self, place: PlaceId, days_ahead: f64) -> Opposition {
        // Forces that were seen together are taken to keep together.
        let mut bodies: Vec<(PlaceId, Opposition)> = Vec::new();
        for enemy in &self.enemies {
            let chance = enemy.chance_of_being_at(place, days_ahead.ceil(), self.stage);
            if chance == 0.0 {
                continue;
            }
            match bodies.iter_mut().find(|(from, _)| *from == enemy.place) {
                Some((_, body)) => body.add(enemy.men, chance),
                None => bodies.push((
                    enemy.place,
                    Opposition {
                        chance,
                        men: enemy.men,
                    },
                )),
            }
        }

        let chance = 1.0
            - bodies
                .iter()
                .map(|(_, body)| 1.0 - body.chance)
                .product::<f64>();
        let expected_men: f64 = bodies.iter().map(|(_, body)| body.chance * body.men).sum();
        Opposition {
            chance,
            men: if chance > 0.0 {
                expected_men / chance
            } else {
                0.0
            },
        }
    }
}

impl Opposition {
    /// An enemy who is at least this likely to be met is waited for, planned for and spoken of.
    const LIKELY: f64 = 0.4;

    pub fn is_likely(self) -> bool {
        self.chance >= Self::LIKELY
    }

    fn add(&mut self, men: f64, chance: f64) {
        let expected_men = self.men * self.chance + men * chance;
        self.chance = self.chance.max(chance);
        self.men = expected_men / self.chance;
    }
}

impl Enemy {
    fn from(
        state: &State,
        network: &Network,
        sighting: &Sighting,
        stage: MarchTime,
        is_encamped: bool,
    ) -> Option<Self> {
        let place = place_of(state, sighting)?;
        let age =
            f64::from(state.date.days_since(sighting.last_seen(state.date))) / stage.in_days();
        let is_decisive = state.theatre.goal.decisive_place() == Some(place);
        let is_in_garrison = is_encamped || is_decisive || state.is_a_fortress(place);
        let has_stood_still = sighting.is_in_sight && sighting.on < state.date;
        let chance_of_staying = if has_stood_still || is_in_garrison {
            STAYS_IF_HALTED
        } else {
            STAYS_IF_MOVING
        };
        let stays_unseen = if is_in_garrison {
            STAYS_IN_GARRISON
        } else {
            STAYS_IF_UNSEEN
        };
        let mut forces = state.active_forces();
        let has_been_looked_for = !sighting.is_in_sight
            && forces.any(|force| state.position_of(force) == Position::At(place));
        Some(Self {
            side: sighting.owner,
            place,
            men: sighting.rough_strength.0 as f64,
            age,
            chance_still_there: if has_been_looked_for {
                0.0
            } else {
                stays_unseen.powf(age)
            },
            chance_of_staying,
            reach: Reach::around(network, place, stage.share(FARTHEST_THREAT, 1)),
        })
    }

    /// Whether it is as likely to be there as one on the march that was seen two stages ago.
    pub fn is_likely_there(&self) -> bool {
        self.chance_still_there >= STAYS_IF_UNSEEN * STAYS_IF_UNSEEN
    }

    fn chance_of_being_at(&self, place: PlaceId, days_ahead: f64, days_in_a_stage: f64) -> f64 {
        let Some(days_away) = self.reach.days_to(place) else {
            return 0.0;
        };
        let [distance, time] = [days_away, days_ahead].map(|days| days / days_in_a_stage);
        if place == self.place {
            return self.chance_still_there
                * self
                    .chance_of_staying
                    .powf(time.min(FARTHEST_THREAT.into()));
        }
        if distance > self.age + time + 1.0 {
            return 0.0;
        }
        let restlessness = (1.0 - self.chance_of_staying) / (1.0 - STAYS_IF_MOVING);
        COMES_THIS_WAY * restlessness / (1.0 + distance) / (1.0 + self.age)
    }
}

/// The reports of the last so many days.
fn sightings_lately(view: &Campaign, days: i32) -> Vec<&Sighting> {
    let entries = view
        .entries_in_force()
        .rev()
        .take_while(|entry| view.state().date.days_since(entry.on) <= days);
    let changes = entries.flat_map(|entry| entry.fact.map_changes());
    changes
        .filter_map(|change| match change {
            MapChange::Sighted(sighting) => Some::<&Sighting>(sighting),
            _ => None,
        })
        .collect()
}

/// Whether an enemy has been seen at the same place on an earlier day.
fn is_encamped(state: &State, sighting: &Sighting, lately: &[&Sighting]) -> bool {
    let is_an_earlier_sight = |earlier: &&Sighting| {
        earlier.owner == sighting.owner
            && earlier.whereabouts == sighting.whereabouts
            && earlier.on < sighting.last_seen(state.date)
    };
    matches!(sighting.whereabouts, Whereabouts::At(_)) && lately.iter().any(is_an_earlier_sight)
}

fn edna_in_good_heart(state: &State, mut condition: Condition) -> f64 {
    condition.marker = Marker::On(state.rules.board.home());
    condition.shaken_days = 0;
    condition.drain = 0;
    state.rules.effective_edna(&condition).get().into()
}

/// The median length of the routes, or a day if that is longer.
fn stage_of(state: &State) -> MarchTime {
    let mut lengths: Vec<MarchTime> = state
        .theatre
        .routes
        .values()
        .map(|route| route.length)
        .collect();
    lengths.sort();
    lengths
        .get(lengths.len() / 2)
        .copied()
        .unwrap_or_default()
        .max(MarchTime::DAY)
}

/// The days since his forces were at each place, as far back as he remembers. A place that is in
/// sight counts as visited, unless a force is on its way there and is to finish its march.
fn days_since_visits(
    view: &Campaign,
    network: &Network,
    days_remembered: i32,
) -> FxHashMap<PlaceId, i32> {
    let state = view.state();
    let mut days_since = FxHashMap::default();
    for force in state.active_forces() {
        let range = state
            .rules
            .operations
            .sight
            .map_or(MarchTime::DAY, |table| state.range_of_sight(force, &table));
        let in_sight = network
            .toward(state.position_of(force), MarchTimes::STANDARD)
            .take_while(|reached| reached.time <= range);
        days_since.extend(in_sight.map(|reached| (reached.place, 0)));
    }

    for force in state.active_forces() {
        let orders = state.theatre.status_of(force.id).orders.iter();
        let goal = orders.rev().find_map(|queued| queued.order.places().last());
        if let Some(&goal) = goal.filter(|&&goal| state.position_of(force) != Position::At(goal)) {
            days_since.remove(&goal);
        }
    }

    let age = |entry: &Entry| state.date.days_since(entry.on);
    for entry in view
        .entries_in_force()
        .rev()
        .take_while(|entry| age(entry) <= days_remembered)
    {
        for (_, event) in entry.fact.force_events() {
            if let ForceEvent::Arrived { place, .. }
            | ForceEvent::SetOut(Leg {
                from: place,
                done: 0,
                ..
            }) = event
            {
                days_since.entry(*place).or_insert(age(entry));
            }
        }
    }
    days_since
}

/// The place at which something was seen, or the nearest to it.
fn place_of(state: &State, sighting: &Sighting) -> Option<PlaceId> {
    let theatre = &state.theatre;
    let candidates = match sighting.whereabouts {
        Whereabouts::At(place) => vec![place],
        Whereabouts::Between(ends) => ends.to_vec(),
        Whereabouts::Away | Whereabouts::Written(_) => theatre.places.keys().copied().collect(),
    };
    let distance = |Point(x, y): Point| {
        u32::from(x.abs_diff(sighting.at.0)) + u32::from(y.abs_diff(sighting.at.1))
    };
    let places = candidates.iter().filter_map(|id| theatre.places.get(id));
    places
        .min_by_key(|place| distance(place.at))
        .map(|place| place.id)
}
