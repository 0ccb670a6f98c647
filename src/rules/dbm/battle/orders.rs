//! Orders in a DBM battle: whether one is allowed and can be paid for in PIPs (the points that a
//! command throws for in each bound, or turn), and carrying it out. `plan` works an order out
//! without changing anything, so that the screen and the computer general can try orders freely.
//!
//! An element is one base of figures, named by its index in the roster. `members` are the elements
//! that take an order, with the anchor first. Troops with momentum keep moving at no cost.

use super::moving::Path;
use super::pip_costs::CHIEF_LEADS;
use super::{Battle, Body, Cause, Element, Event, Order, Phase};
use crate::rules::Refused;
use crate::rules::dbm::{Base, Change, Drill, Heading};

/// Troops may march again only if they have more than this many paces of room to do so.
const SHORTEST_MARCH: f32 = Base::REACH / 8.0;

/// An order that is allowed, and what would come of it.
#[derive(Clone, Debug)]
pub struct PlannedOrder {
    pub members: Vec<usize>,
    pub order: Order,
    pub cause: Cause,
    /// Each part of the cost in PIPs, with its reason.
    pub costs: Vec<(&'static str, i8)>,
    pub path: Path,
}

impl PlannedOrder {
    /// A move that costs no PIPs.
    pub(super) fn free(members: Vec<usize>, order: Order, cause: Cause, path: Path) -> Self {
        Self {
            members,
            order,
            cause,
            costs: Vec::new(),
            path,
        }
    }

    /// The total cost.
    pub fn pips(&self) -> u8 {
        total_cost(&self.costs)
    }
}

fn total_cost(costs: &[(&str, i8)]) -> u8 {
    let total: i8 = costs.iter().map(|(_, pips)| pips).sum();
    total.max(0).cast_unsigned()
}

fn is_a_move(order: Order) -> bool {
    !matches!(order, Order::Halt | Order::Stop | Order::Rally)
}

impl Battle {
    /// Works out an order without giving it.
    pub fn plan(&self, body: Body, order: Order) -> Result<PlannedOrder, Refused> {
        let members = self.members(body)?;
        match self.phase {
            Phase::Ordering => self.plan_order(members, order),
            Phase::Pursuing { .. } if order == Order::Dismount => {
                Err(Refused::Illegal("it cannot dismount in a pursuit"))
            }
            Phase::Pursuing { element, paces } if members == [element] => {
                let path = self.path(&members, order, paces.into())?;
                Ok(PlannedOrder::free(members, order, Cause::Pursuit, path))
            }
            _ => Err(Refused::OutOfTurn),
        }
    }

    /// Works out an order that is given in a side's own moves, and checks that it can be paid for.
    fn plan_order(&self, members: Vec<usize>, order: Order) -> Result<PlannedOrder, Refused> {
        self.check_order(&members, order)?;

        let has_moved = members
            .iter()
            .any(|&member| self.elements[member].this_bound.moved);
        let limit = if has_moved {
            self.room_to_march(&members)
        } else {
            f32::MAX
        };
        let path = if is_a_move(order) {
            self.path(&members, order, limit)?
        } else {
            Path::default()
        };
        let keeps_momentum = order == Order::AHEAD && !has_moved && self.share_momentum(&members);
        if keeps_momentum || order == Order::Stop {
            return Ok(PlannedOrder::free(members, order, Cause::Momentum, path));
        }

        let costs = self.costs(&members, order, &path);
        let pips = total_cost(&costs);
        if pips > self.command_state(members[0]).pips {
            return Err(Refused::Illegal("its command has too few PIPs left"));
        }
        Ok(PlannedOrder {
            members,
            order,
            cause: Cause::Ordered { pips },
            costs,
            path,
        })
    }

    /// Checks that the members may take this order, leaving aside its path and its cost.
    fn check_order(&self, members: &[usize], order: Order) -> Result<(), Refused> {
        let anchor = members[0];
        let all =
            |test: fn(&Element) -> bool| members.iter().all(|&member| test(&self.elements[member]));
        let is_move = is_a_move(order);
        let is_one_move_too_many =
            members.len() > 1 || self.has_moved_demoralised[self.roster.profiles[anchor].command];

        let reason = match order {
            _ if self.team(anchor) != self.active => "it is not its side’s bound",
            Order::BreakOff | Order::Dismount if !all(|state| !state.this_bound.moved) => {
                "it has moved already"
            }
            _ if self.elements[anchor].is_engaged() && order != Order::BreakOff => {
                "it is in close combat"
            }
            _ if !self.is_free(anchor) && order != Order::BreakOff => "it has moved already",
            _ if !is_move && !all(|state| !state.this_bound.moved) => "it has moved already",

            Order::Stop if all(|state| state.momentum.is_none()) => "it has no momentum to stop",
            Order::Halt if all(|state| state.halt.is_some()) => "it is halted already",
            Order::Rally if !all(|state| state.halt.is_some()) => "it must be halted first",
            Order::Rally if all(|state| state.markers == 0 || state.this_bound.rallying) => {
                "it has no retreat marker left to lose this bound"
            }

            _ if is_move
                && !all(|state| !state.this_bound.halted && !state.this_bound.rallying) =>
            {
                "it has been halted this bound"
            }
            _ if is_move && self.is_demoralised(anchor) && is_one_move_too_many => {
                "a demoralised command moves only one element a bound"
            }
            _ => return Ok(()),
        };
        Err(Refused::Illegal(reason))
    }

    /// Whether the members are exactly the elements that have momentum from one earlier order. The
    /// impetuous cannot use momentum.
    fn share_momentum(&self, members: &[usize]) -> bool {
        let momentum = self.elements[members[0]].momentum;
        let shares_it = |element: &usize| self.elements[*element].momentum == momentum;
        momentum.is_some()
            && !self.is_impetuous(members[0])
            && members.iter().all(shares_it)
            && self
                .side(self.active)
                .filter(shares_it)
                .all(|element| members.contains(&element))
    }

    /// Where an order takes the members, in a move of no more than `limit` paces.
    fn path(&self, members: &[usize], order: Order, limit: f32) -> Result<Path, Refused> {
        match (order, members) {
            (Order::Advance { wheel, paces }, _) => {
                let wheel = wheel.clamp(-Heading::HALF_TURN, Heading::HALF_TURN);
                self.advance(members, wheel, paces.into(), limit)
            }
            (Order::To(pose), &[element]) => self.move_single(element, pose, limit),
            (Order::Engage { target, face }, &[element]) => {
                let is_enemy = self.elements.get(target).is_some_and(Element::is_on_field)
                    && self.team(target) != self.team(element);
                if !is_enemy {
                    return Err(Refused::Illegal("it can attack only the enemy"));
                }

                let to = self.elements[target]
                    .pose
                    .facing_edge(face, self.depth(target));
                self.move_single(element, to, limit)
            }
            (Order::To(_) | Order::Engage { .. }, _) => {
                Err(Refused::Illegal("a group moves straight ahead or wheels"))
            }
            (Order::BreakOff, &[element]) => self.breaking_off(element),
            (Order::Dismount, _) => self.dismounted_path(members),
            (Order::About, _) => {
                let turned =
                    |&member: &usize| self.elements[member].pose.turned_about(self.depth(member));
                self.reshape(members, members.iter().map(turned).collect())
            }
            (Order::Reform { files }, [_, _, ..]) if files != self.files(members) => {
                self.reshape(members, self.reformed(members, files))
            }
            _ => Err(Refused::Illegal("that is no move")),
        }
    }

    /// How far the members can go, in any direction, and still be far enough from the enemy to
    /// march.
    fn room_to_march(&self, members: &[usize]) -> f32 {
        let nearest = members
            .iter()
            .filter_map(|&member| self.nearest_enemy(member, |_| true))
            .map(|(_, paces)| paces)
            .fold(f32::MAX, f32::min);
        nearest - f32::from(self.rules.tables.distances.march)
    }

    /// Pays for an order and carries it out.
    pub(super) fn carry_out(&mut self, planned: &PlannedOrder, report: &mut impl FnMut(Event)) {
        let PlannedOrder {
            members,
            order,
            cause,
            path,
            ..
        } = planned;
        let profile = self.roster.profiles[members[0]];
        let command = &mut self.commands[profile.team][profile.command];
        command.pips -= planned.pips();
        command.orders.any = true;
        command.orders.halt |= *order == Order::Halt;
        command.orders.charge |= path.met.is_some() && matches!(cause, Cause::Ordered { .. });
        self.chief_has_led |= planned.costs.contains(&CHIEF_LEADS);
        self.last_order_id = self.last_order_id.wrapping_add(1);

        let is_free_dismount = *order == Order::Dismount && self.is_dismounting_free();

        for &member in members {
            let state = &mut self.elements[member];
            match order {
                Order::Halt => {
                    state.halt = Some(self.last_order_id);
                    state.momentum = None;
                    state.is_goaded = false;
                    state.this_bound.halted = true;
                }
                Order::Stop => state.momentum = None,
                Order::Rally => state.this_bound.rallying = true,
                _ if is_free_dismount => {}
                _ => {
                    state.halt = None;
                    state.this_bound.moved = true;
                }
            }
        }
        if *order == Order::Dismount {
            self.dismount(members);
        }
        if is_free_dismount {
            self.follow_path(members, path);
        } else if !path.poses.is_empty() {
            self.make_move(members, *cause, path);
        }

        report(Event::Moved {
            element: members[0],
            count: members.len(),
            order: *order,
            cause: *cause,
            paces: path.paces.round() as u16,
            met: path.met,
        });
    }

    /// Moves the members, and notes whether they have momentum, may march again, or have charged.
    fn make_move(&mut self, members: &[usize], cause: Cause, path: &Path) {
        let is_ordered = matches!(cause, Cause::Ordered { .. });
        let began_as_march =
            is_ordered && !self.rules.has(Change::OneMove) && self.room_to_march(members) > 0.0;
        self.follow_path(members, path);

        let may_march_again = began_as_march && self.room_to_march(members) > SHORTEST_MARCH;
        let has_momentum = self.rules.has(Change::Momentum)
            && (is_ordered || cause == Cause::Momentum)
            && path.is_full
            && !path.going.is_bad()
            && path.met.is_none();
        for &member in members {
            let state = &mut self.elements[member];
            state.momentum = has_momentum.then_some(self.last_order_id);
            state.this_bound.marching = may_march_again;
            state.has_charged = state.foe.is_some();
        }

        if is_ordered && self.is_demoralised(members[0]) {
            self.has_moved_demoralised[self.roster.profiles[members[0]].command] = true;
        }
    }

    /// Puts the members at the end of their path, and turns any enemy that conforms to them.
    pub(super) fn follow_path(&mut self, members: &[usize], path: &Path) {
        for (&member, &pose) in members.iter().zip(&path.poses) {
            self.place(member, pose);
        }
        if let Some((enemy, pose)) = path.turned {
            self.place(enemy, pose);
        }
    }

    /// Checks that an element may decline its further move after destroying or routing an enemy.
    /// Irregulars must take it if there is room.
    pub fn may_stay(&self, element: usize) -> Result<(), Refused> {
        let must_go = self.roster.profiles[element].troop.drill == Drill::Irregular
            && self.plan(Body::Element(element), Order::AHEAD).is_ok();
        if must_go {
            Err(Refused::Illegal(
                "irregulars must go on after a kill or a flight",
            ))
        } else {
            Ok(())
        }
    }
}
