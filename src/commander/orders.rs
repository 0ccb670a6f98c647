//! Turns the task that the computer commander has chosen for a force into commands, and says why.

use super::objectives::Purpose;
use super::odds::Posture;
use super::task::{Operation, Task};
use super::troops::Troops;
use crate::campaign::command::ForceCommand;
use crate::campaign::roster::Headcount;
use crate::campaign::theatre::{
    Network, Order, Position, Reaction, Sighting, Skill, StandingOrders,
};
use crate::campaign::{Command, ForceId, PlaceId, State};
use crate::text::{counted, grouped, listed, percent};

/// A force that waits for its friends is told to attack after so many days. That keeps its goal
/// before it, and it has other orders long before then.
const DAYS_TO_WAIT_FOR_FRIENDS: u16 = 30;

/// What the computer would have one force do.
#[derive(Clone, Debug)]
pub struct Advice {
    pub force: ForceId,
    /// There are none if the force is doing that already.
    pub commands: Vec<ForceCommand>,
    pub reason: String,
}

impl Advice {
    pub(super) fn new(
        state: &State,
        network: &Network,
        troops: &Troops,
        task: &Task,
        on_contact: Reaction,
        skill: Skill,
    ) -> Self {
        let writer = OrderWriter {
            state,
            network,
            troops,
        };
        let (orders, reason) = writer.write(task);

        let is_willing_to_fight = on_contact != Reaction::AvoidBattle;
        let standing = StandingOrders {
            on_contact,
            fall_back_to: None,
            marches_to_the_guns: is_willing_to_fight && skill == Skill::Expert,
            pursues: is_willing_to_fight,
        };

        let mut commands = Vec::new();
        if !is_under_way(&orders, troops) {
            commands.push(ForceCommand::ReplaceOrders(orders));
        }
        if standing != troops.standing {
            commands.push(ForceCommand::SetStandingOrders(standing));
        }
        Self {
            force: troops.force.id,
            commands,
            reason: format!("{} {reason}.", troops.force.name),
        }
    }

    /// The command that gives the orders and keeps the reason. `None` if nothing is to change.
    pub fn command(&self) -> Option<Command> {
        (!self.commands.is_empty()).then(|| Command::Reasoned {
            force: self.force,
            reason: self.reason.clone(),
            commands: self.commands.clone(),
        })
    }
}

/// Whether a force has these orders already. Its march may name more of the places on the way, so
/// long as that is still the way to go.
fn is_under_way(orders: &[Order], troops: &Troops) -> bool {
    let is_the_same = |(new, old): (&Order, &Order)| match (new, old) {
        (Order::March(new), Order::March(old)) if new != old => {
            let way = new
                .last()
                .map(|&goal| troops.reach.way_to(goal))
                .unwrap_or_default();
            old.ends_with(new) && old.iter().all(|place| way.contains(place))
        }
        _ => new == old,
    };
    orders.len() == troops.orders.len() && orders.iter().zip(&troops.orders).all(is_the_same)
}

struct OrderWriter<'a> {
    state: &'a State,
    network: &'a Network,
    troops: &'a Troops<'a>,
}

impl OrderWriter<'_> {
    /// A task's orders, and the words that follow the force's name in the reason for them.
    fn write(&self, task: &Task) -> (Vec<Order>, String) {
        let name = |place| self.state.theatre.place_name(place);
        match *task {
            Task::Operation(ref operation) => self.take_part_in(operation),
            Task::Rest { at, at_risk } => (
                self.march_then(at, Some(Order::Rest(None))),
                format!(
                    "is to rest at {}, since about {} of its men would break in a few more fights",
                    name(at),
                    percent(at_risk)
                ),
            ),
            Task::Resupply(place) => (
                self.march_then(place, None),
                format!(
                    "turns back to {}, since it is out of supply and its stores are running out",
                    name(place)
                ),
            ),
            Task::Scout(place) => (
                vec![Order::Scout(place)],
                format!("scouts toward {}, to find where the enemy is", name(place)),
            ),
            Task::Support { friend, at } => (
                self.march_then(at, None),
                format!(
                    "supports {} at {}, having nothing to gain alone",
                    self.state.theatre.force_name(friend),
                    name(at)
                ),
            ),
            Task::Wait => (
                vec![Order::Hold(None)],
                "holds, since nothing within reach is worth the risk".to_owned(),
            ),
        }
    }

    fn take_part_in(&self, operation: &Operation) -> (Vec<Order>, String) {
        let objective = operation.objective;
        let place = objective.place;
        let name = self.state.theatre.place_name(place);
        let others = operation
            .forces
            .iter()
            .filter(|&&force| force != self.troops.force.id);
        let others = listed(others.map(|&force| self.state.theatre.force_name(force)));

        // It stops a day short of the enemy, until the others are as near.
        let own_days = self.troops.reach.days_to(place).unwrap_or_default();
        let is_early = own_days > 0.0 && own_days <= 1.0 && operation.days > 1.0;
        if is_early && operation.posture == Posture::Attacking && operation.opposition.is_likely() {
            return (
                vec![
                    Order::Hold(Some(DAYS_TO_WAIT_FOR_FRIENDS)),
                    Order::March(vec![place]),
                ],
                format!("waits for {others}, so as not to attack {name} alone"),
            );
        }

        let (verb, on_arrival) = match operation.posture {
            Posture::InAmbush => ("lays an ambush at", Some(Order::Ambush(None))),
            Posture::Visiting => ("makes sure of", None),
            Posture::Defending => ("guards", Some(Order::Hold(None))),
            Posture::Attacking
                if self
                    .state
                    .is_hostile_fortress(place, self.troops.force.side) =>
            {
                ("is to storm", Some(Order::Storm(place)))
            }
            Posture::Attacking => ("marches on", None),
        };
        let with_others = if others.is_empty() {
            String::new()
        } else {
            format!(" with {others}")
        };
        let words = format!(
            "{verb} {name}{with_others}, {}. {}",
            purpose_in_words(objective.purpose),
            prospects_in_words(operation)
        );
        (self.march_then(place, on_arrival), words)
    }

    /// A march to a place unless it is there, and then another order. The march names the places on
    /// its way only if it has to go round the enemy.
    fn march_then(&self, goal: PlaceId, on_arrival: Option<Order>) -> Vec<Order> {
        let position = self.troops.position;
        let mut way = self.troops.reach.way_to(goal);
        way.retain(|&place| position != Position::At(place));

        let quickest = self.network.quickest_march(
            position,
            Position::At(goal),
            self.state.march_times_of(self.troops.force),
        );
        if !way.is_empty()
            && quickest.is_some_and(|march| march.ways.iter().map(|leg| &leg.to).eq(&way))
        {
            way = vec![goal];
        }
        let march = (!way.is_empty()).then_some(Order::March(way));
        march.into_iter().chain(on_arrival).collect()
    }
}

fn purpose_in_words(purpose: Purpose) -> String {
    match purpose {
        Purpose::Battle => "to bring the enemy to battle".to_owned(),
        Purpose::CutsTheirSupply => "which lies on the enemy’s line of supply".to_owned(),
        Purpose::Base => "which is a base".to_owned(),
        Purpose::Points(points) => format!("which is worth {}", counted(points.into(), "point")),
        Purpose::OpensOurSupply => "to open the line of supply".to_owned(),
        Purpose::WinsTheCampaign => "on which the campaign turns".to_owned(),
    }
}

fn prospects_in_words(operation: &Operation) -> String {
    let opposition = operation.opposition;
    if opposition.chance == 0.0 {
        return "No enemy is known to be near".to_owned();
    }

    let men = grouped(Sighting::rough(Headcount(opposition.men.round() as u64)).0);
    let verb = if opposition.is_likely() {
        "expects"
    } else {
        "may meet"
    };
    if operation.will_fight {
        format!(
            "It {verb} about {men} men, and puts its chance at {}",
            percent(operation.chance_to_win)
        )
    } else {
        format!("It {verb} about {men} men, and will avoid them")
    }
}
