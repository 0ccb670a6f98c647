//! Weighs up one *operation* of the computer commander's, which sends some forces to an objective.
//! Its *merit* is the victory points that it should gain, for the time and the forces that it
//! takes. A stage is the usual length of the map's routes. The figures here were found by playing
//! many campaigns.

use super::intelligence::Opposition;
use super::objectives::{Objective, Purpose};
use super::odds::{Body, Odds, Posture};
use super::planner::Planner;
use super::task::Operation;
use super::troops::{Troops, largest, together};
use crate::campaign::PlaceId;
use crate::campaign::theatre::{Position, Skill};
use crate::rules::operations::{Country, MarchTimes};

/// The days that it usually takes to storm a fortress.
const DAYS_TO_STORM: f64 = 2.5;
/// What a battle is worth beyond its victory points, for the harm that it does to the loser.
const HARM_OF_A_DEFEAT: f64 = 1.0;
/// What it costs to be turned back.
const TURNED_BACK: f64 = 0.4;
/// He waits at a place of his own only if the enemy is at least this likely to come.
const WORTH_WAITING_FOR: f64 = 0.22;
/// How likely the place on which the campaign turns is to be lost if he leaves it, though he has
/// seen no enemy near.
const LOST_IF_UNGUARDED: f64 = 0.4;
/// How likely a fortress is to be lost unseen, as a share of the chance for any other place.
const FORTRESS_LOST: f64 = 0.3;
/// He sends a force to look at a place of his own only if it is at least this likely to be lost.
const WORTH_A_VISIT: f64 = 0.2;
/// The greatest chance of meeting an enemy whom he would not fight at which he sets out, and the
/// chance at which he turns back. They are far apart, so that only news takes him from one to the
/// other.
const SAFE_TO_SET_OUT: f64 = 0.3;
const SAFE_TO_GO_ON: f64 = 0.6;
/// A party that has set out goes on at a chance of winning this much lower than it needed to start.
const ALLOWANCE_UNDER_WAY: f64 = 0.05;
/// The share of the enemies on its way that really turn a force back.
const MET_ON_THE_WAY: f64 = 0.2;
/// The share of its merit that an operation keeps if it is beyond the reach of supplies.
const BEYOND_SUPPLY: f64 = 0.5;
/// How many times better an objective seems to forces that are already making for it.
const COMMITMENT: f64 = 2.2;
/// The stages that any operation is taken to need, on top of its march.
const STAGES_TO_BEGIN: f64 = 1.5;
/// An operation's cost is multiplied by its number of forces, raised to this power.
const COST_OF_NUMBERS: f64 = 0.8;
/// With no more days than this to spare, he attacks the decisive place whatever the odds.
const LAST_CHANCE_DAYS: f64 = 3.0;
/// The same once they have set out. It is larger, so that gaining a day does not call off the
/// attack.
const LAST_CHANCE_DAYS_UNDER_WAY: f64 = 6.0;

impl Planner<'_> {
    /// The operation that sends a party to an objective, which its last force would reach in so
    /// many days. `None` if it would be too late, or would probably meet an enemy that it dare not
    /// fight.
    pub(super) fn evaluate_operation(
        &self,
        objective: Objective,
        party: &[&Troops],
        days: f64,
        odds: &Odds,
    ) -> Option<Operation> {
        let place = self.state.theatre.places.get(&objective.place)?;
        let leader = largest(party.iter().copied())?;
        if days > self.days_left() {
            return None;
        }

        let is_occupied = self.intelligence.men_at(place.id) > 0.0;
        let is_to_be_stormed = self.state.is_hostile_fortress(place.id, self.side) && !is_occupied;
        let days_needed = if is_to_be_stormed {
            days + DAYS_TO_STORM
        } else {
            days
        };
        let opposition = self.intelligence.opposition(place.id, days_needed);

        let posture = self.posture_at(objective, opposition);
        let enemy = Body {
            men: opposition.men,
            edna: self.intelligence.usual_edna,
        };
        let ground = if is_occupied || objective.is_held {
            place.country
        } else {
            Country::Open
        };
        let chance_to_win =
            odds.chance_to_win(together(party.iter().copied()), enemy, posture, ground);

        let is_under_way = leader.goal() == Some(place.id);
        let is_last_chance = self.is_last_chance(objective, days, is_under_way);
        let least_chance_to_fight = if is_under_way {
            leader.least_chance_to_fight - ALLOWANCE_UNDER_WAY
        } else {
            leader.least_chance_to_fight
        };
        let will_fight =
            chance_to_win >= least_chance_to_fight || is_last_chance || objective.must_be_held();
        if !will_fight && !self.is_safe_enough(place.id, opposition, is_under_way) {
            return None;
        }

        // He does not wait for an enemy whom he would not fight.
        let posture = if will_fight || posture == Posture::Attacking {
            posture
        } else {
            Posture::Visiting
        };
        let is_worth_a_visit =
            is_under_way || self.intelligence.chance_of_loss(place.id) >= WORTH_A_VISIT;
        if posture == Posture::Visiting && !is_worth_a_visit {
            return None;
        }

        let mut operation = Operation {
            objective,
            forces: party.iter().map(|troops| troops.force.id).collect(),
            days,
            posture,
            opposition,
            chance_to_win,
            will_fight,
            merit: 0.0,
        };
        let stages = days_needed / self.intelligence.stage + STAGES_TO_BEGIN;
        // At the last chance, nothing is saved by being early or by keeping a force back.
        let cost = if is_last_chance {
            STAGES_TO_BEGIN
        } else {
            stages * (party.len() as f64).powf(COST_OF_NUMBERS)
        };
        let gain = self.gain_from(&operation)
            * self.allowance_for_supply(objective)
            * self.chance_of_getting_through(party, place.id, odds);
        operation.merit = gain * self.preference_for(place.id, party, leader) / cost;
        Some(operation)
    }

    /// How a party would meet the enemy at an objective, if it is willing to fight him.
    fn posture_at(&self, objective: Objective, opposition: Opposition) -> Posture {
        let is_occupied = self.intelligence.men_at(objective.place) > 0.0;
        let is_worth_waiting_for =
            opposition.chance >= WORTH_WAITING_FOR || objective.purpose == Purpose::WinsTheCampaign;
        if !objective.is_held || is_occupied {
            Posture::Attacking
        } else if !is_worth_waiting_for {
            Posture::Visiting
        } else if self.skill == Skill::Expert && !self.state.is_a_fortress(objective.place) {
            Posture::InAmbush
        } else {
            Posture::Defending
        }
    }

    /// Whether an objective must be taken now or never, by forces that are so many days from it.
    fn is_last_chance(&self, objective: Objective, days: f64, is_under_way: bool) -> bool {
        let days_to_spare = if is_under_way {
            LAST_CHANCE_DAYS_UNDER_WAY
        } else {
            LAST_CHANCE_DAYS
        };
        objective.purpose == Purpose::WinsTheCampaign
            && !objective.is_held
            && self.days_left() < days + days_to_spare
    }

    /// Whether a party may go to a place though it would not fight whom it may meet there. He does
    /// not count on an enemy who is there today having left by the time that it arrives.
    fn is_safe_enough(&self, place: PlaceId, on_arrival: Opposition, is_under_way: bool) -> bool {
        let today = self.intelligence.opposition(place, 0.0);
        let limit = if is_under_way {
            SAFE_TO_GO_ON
        } else {
            SAFE_TO_SET_OUT
        };
        today.chance.max(on_arrival.chance) < limit
    }

    /// The victory points that an operation should gain or save.
    fn gain_from(&self, operation: &Operation) -> f64 {
        let Objective { place, worth, .. } = operation.objective;
        let battle = f64::from(self.state.rules.operations.victory_points) + HARM_OF_A_DEFEAT;
        let chance_to_win = operation.chance_to_win;
        let if_met = if operation.will_fight {
            chance_to_win * (worth + battle) - (1.0 - chance_to_win) * battle
        } else {
            -TURNED_BACK
        };

        let chance_met = operation.opposition.chance;
        let chance_of_gaining_or_saving_it = match operation.posture {
            Posture::Attacking => 1.0 - chance_met,
            _ if operation.objective.purpose == Purpose::WinsTheCampaign => LOST_IF_UNGUARDED,
            _ if self.skill < Skill::Expert => 0.0,
            _ if self.state.is_a_fortress(place) => {
                self.intelligence.chance_of_loss(place) * FORTRESS_LOST
            }
            _ => self.intelligence.chance_of_loss(place),
        };
        chance_met * if_met + chance_of_gaining_or_saving_it * worth
    }

    /// How much more or less an objective seems to be worth, for the forces that are making for it
    /// already and for their leader's whim.
    fn preference_for(&self, place: PlaceId, party: &[&Troops], leader: &Troops) -> f64 {
        let committed = party
            .iter()
            .filter(|troops| troops.goal() == Some(place))
            .count();
        let commitment = 1.0 + (COMMITMENT - 1.0) * committed as f64 / party.len() as f64;
        let randomness = match self.skill {
            Skill::Novice => 0.6,
            Skill::Capable => 0.35,
            Skill::Expert => 0.15,
        };
        commitment * (1.0 + leader.random_bias(place.0) * randomness)
    }

    /// The share of its merit that an operation keeps, which is less if supplies could not reach
    /// the place even by a road that he held. It keeps none if the stores would not last there and
    /// back, unless the campaign turns on the place.
    fn allowance_for_supply(&self, objective: Objective) -> f64 {
        let Some(table) = self.state.rules.operations.wear_in_force() else {
            return 1.0;
        };
        let is_a_base = |place| self.state.theatre.is_base_of(place, self.side);
        let base = self.network.nearest(
            Position::At(objective.place),
            MarchTimes::STANDARD,
            is_a_base,
        );
        let days_beyond = base.map_or(0.0, |base| {
            base.time.in_days() - table.supply_reach().in_days()
        });
        let is_too_far = 2.0 * days_beyond > f64::from(table.days_of_stores);
        if days_beyond <= 0.0 {
            1.0
        } else if is_too_far && objective.purpose != Purpose::WinsTheCampaign {
            0.0
        } else {
            BEYOND_SUPPLY
        }
    }

    /// The chance that no force of a party is turned back on its way, by an enemy whom it could not
    /// face alone.
    fn chance_of_getting_through(&self, party: &[&Troops], goal: PlaceId, odds: &Odds) -> f64 {
        let mut chance = 1.0;
        for troops in party {
            let way = troops.reach.way_to(goal).into_iter();
            for place in
                way.filter(|&place| place != goal && troops.position != Position::At(place))
            {
                let days = troops.reach.days_to(place).unwrap_or_default();
                let opposition = self.intelligence.opposition(place, days);
                let enemy = Body {
                    men: opposition.men,
                    edna: self.intelligence.usual_edna,
                };
                if opposition.chance > 0.0
                    && odds.chance_to_win(troops.body, enemy, Posture::Attacking, Country::Open)
                        < troops.least_chance_to_fight
                {
                    chance *= 1.0 - opposition.chance * MET_ON_THE_WAY;
                }
            }
        }
        chance
    }
}
