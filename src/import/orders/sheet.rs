//! Gathers all that a text asks of one force, and turns it into commands.

use super::verb::Instruction;
use crate::campaign::command::ForceCommand;
use crate::campaign::theatre::{Detachment, Force, Order, Player, Position, StandingOrders};
use crate::campaign::{ForceId, State};

/// The orders of one force, or of a detachment that it is to make.
#[derive(Clone)]
pub struct OrderSheet {
    /// The number of the line that last added to it.
    pub line: usize,
    /// The player who wrote that line, if one did.
    pub writer: Option<Player>,
    /// What replaces its queue of orders. `None` if the text leaves that alone.
    queue: Option<Vec<Instruction>>,
    /// Whether that queue is to follow the orders that it has, and not replace them.
    keeps_its_orders: bool,
    standing: StandingOrders,
    is_alert: Option<bool>,
    /// Whether the text gives any standing order, even one that the force has already.
    has_a_standing_order: bool,
}

impl OrderSheet {
    pub fn new(standing: StandingOrders) -> Self {
        Self {
            line: 0,
            writer: None,
            queue: None,
            keeps_its_orders: false,
            standing,
            is_alert: None,
            has_a_standing_order: false,
        }
    }

    /// Takes a line's instructions, and returns whether they clash with those of an earlier line.
    /// A line that `continues` an earlier one adds to them. So does one that says to carry on, or
    /// only to march to the guns.
    pub fn take(&mut self, instructions: Vec<Instruction>, continues: bool) -> bool {
        let mut carries_on = false;
        let mut queue = Vec::new();
        for instruction in instructions {
            self.has_a_standing_order |= matches!(
                instruction,
                Instruction::IfBeaten(_)
                    | Instruction::IfVictorious { .. }
                    | Instruction::OnContact(..)
            );
            match instruction {
                Instruction::CarryOn => carries_on = true,
                Instruction::SetAlert(is_alert) => self.is_alert = Some(is_alert),
                Instruction::IfBeaten(goal) => self.standing.fall_back_to = Some(goal),
                Instruction::IfVictorious { pursues } => self.standing.pursues = pursues,
                Instruction::OnContact(reaction, goal) => {
                    self.standing.on_contact = reaction;
                    self.standing.fall_back_to = goal.or(self.standing.fall_back_to);
                }
                _ => queue.push(instruction),
            }
        }

        carries_on |= queue == [Instruction::MarchToTheGuns];
        self.keeps_its_orders |= carries_on && self.queue.is_none();
        if queue.is_empty() {
            return false;
        }
        if continues || carries_on {
            self.queue.get_or_insert_default().extend(queue);
            return false;
        }

        self.keeps_its_orders = false;
        self.queue.replace(queue).is_some()
    }

    /// The detachments that its orders make.
    pub fn detachments(&mut self) -> impl Iterator<Item = &mut Detachment> {
        self.queue
            .iter_mut()
            .flatten()
            .filter_map(|instruction| match instruction {
                Instruction::Order(Order::Detach(detachment)) => Some(&mut **detachment),
                _ => None,
            })
    }

    /// Its standing orders. New orders end a march to the guns, unless they repeat it.
    pub fn standing(&self) -> StandingOrders {
        let queue = self.queue.as_deref().unwrap_or_default();
        let has_new_orders = !queue.is_empty() && !self.keeps_its_orders;
        StandingOrders {
            marches_to_the_guns: queue.contains(&Instruction::MarchToTheGuns)
                || (self.standing.marches_to_the_guns && !has_new_orders),
            ..self.standing
        }
    }

    /// Its queue, for a force that has fought no battle today.
    pub fn orders(&self) -> Vec<Order> {
        as_orders(self.queue.as_deref().unwrap_or_default())
    }

    pub fn commands(&self, state: &State, force: &Force) -> Vec<ForceCommand> {
        let mut commands = Vec::new();
        let mut standing = self.standing();
        // What a force is doing tonight is no guide to what it will be doing when a rider comes.
        let goes_by_rider = self.writer.is_some() && state.needs_a_rider(force);
        let is_said_anyway =
            goes_by_rider || state.theatre.couriers.riders_to(force.id).next().is_some();

        if let Some(queue) = &self.queue {
            // A way out or a pursuit replaces the force's orders by itself, and the rest follow.
            let at_once = match queue.first() {
                Some(&Instruction::FallBackTo(goal)) if state.field_left_today(force).is_some() => {
                    Some(ForceCommand::ChooseRetreat(goal))
                }
                Some(Instruction::Pursue) => Some(ForceCommand::Pursue),
                _ => None,
            };
            let rest = &queue[usize::from(at_once.is_some())..];
            standing.pursues |= rest.contains(&Instruction::Pursue);

            if at_once.is_some() || self.keeps_its_orders {
                commands.extend(at_once);
                commands.extend(as_orders(rest).into_iter().map(ForceCommand::GiveOrder));
            } else if goes_by_rider {
                commands.push(ForceCommand::ReplaceOrders(as_orders(rest)));
            } else {
                commands.push(ForceCommand::ReplaceOrders(without_needless_march(
                    state,
                    force.id,
                    as_orders(rest),
                )));
            }
        }

        let status = state.theatre.status_of(force.id);
        if standing != status.standing
            || (is_said_anyway && self.has_a_standing_order)
            || (standing.marches_to_the_guns && self.queue.is_some())
        {
            commands.push(ForceCommand::SetStandingOrders(standing));
        }
        commands.extend(
            self.is_alert
                .filter(|&is_alert| is_said_anyway || is_alert != status.is_alert)
                .map(ForceCommand::SetAlert),
        );
        commands
    }
}

fn as_orders(instructions: &[Instruction]) -> Vec<Order> {
    let orders = instructions
        .iter()
        .filter_map(|instruction| match instruction {
            Instruction::Order(order) => Some(order.clone()),
            Instruction::FallBackTo(goal) => Some(Order::March(vec![*goal])),
            _ => None,
        });
    let mut orders: Vec<Order> = orders.collect();

    // `March to Ligny, then hold Ligny` has one march in it, not two.
    orders.dedup_by(|next, last| {
        let (Order::March(places) | Order::ForcedMarch(places)) = last else {
            return false;
        };
        places
            .last()
            .is_some_and(|&there| *next == Order::March(vec![there]))
    });
    orders
}

/// Drops a first march to the place where the force already is, as in `hold Ligny`. A slow
/// commander would otherwise throw to delay it.
fn without_needless_march(state: &State, force: ForceId, mut orders: Vec<Order>) -> Vec<Order> {
    if let Position::At(place) = state.theatre.status_of(force).position
        && orders.first() == Some(&Order::March(vec![place]))
    {
        orders.remove(0);
    }
    orders
}
