//! The moves in a DBM battle that nobody orders, which are made once the active side has finished
//! giving orders. Troops with momentum carry on straight ahead, impetuous troops advance on the
//! enemy, and demoralised troops run for their own table edge.
//!
//! An element is one base of figures, named by its index in the roster.

use super::moving::Path;
use super::{Battle, Cause, Event, Order, PlannedOrder, Presence};
use crate::rules::dbm::{BattleRoster, FRONTAGE, Face, Heading, Kind, Pose};

/// Impetuous troops keep straight on while the nearest enemy is within this many 5° steps of dead
/// ahead.
const STRAIGHT_ON_WITHIN: i16 = 9;

/// A move that an element will make without orders, if its side ends its moves now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnorderedMove {
    pub element: usize,
    pub cause: Cause,
    /// Where it will stand. `None` if it will leave the field.
    pub to: Option<Pose>,
}

/// Adds an event to a list. Moves that one group makes for one cause become one event, unless they
/// meet the enemy.
fn add_merging(events: &mut Vec<Event>, event: Event, roster: &BattleRoster) {
    let kind_of_move = |event: &Event| match *event {
        Event::Moved {
            element,
            cause,
            met: None,
            ..
        } => Some((roster.profiles[element].group, cause)),
        _ => None,
    };
    let earlier = events
        .iter_mut()
        .find(|earlier| kind_of_move(earlier) == kind_of_move(&event));

    match (earlier, event) {
        (
            Some(Event::Moved { count, paces, .. }),
            Event::Moved {
                count: more,
                paces: their_paces,
                met: None,
                ..
            },
        ) => {
            *count += more;
            *paces = their_paces.max(*paces);
        }
        _ => events.push(event),
    }
}

/// An element that is due to move without orders.
struct Mover {
    element: usize,
    /// The friend that an impetuous element stood behind before anyone moved.
    leader: Option<usize>,
}

impl Battle {
    /// Whether an element advances without orders unless it is halted.
    pub fn is_impetuous(&self, element: usize) -> bool {
        self.roster.profiles[element].is_impetuous
            || self.elements[element].is_goaded
            || self.elements[element].is_tempted
    }

    /// Makes the active side's troops impetuous if they are near enemy baggage or demoralised
    /// troops. A new temptation ends a halt.
    pub(super) fn tempt(&mut self) {
        let is_tempting = |&enemy: &usize| {
            self.roster.profiles[enemy].troop.kind == Kind::Baggage || self.is_demoralised(enemy)
        };
        let lures: Vec<_> = self
            .side(self.active.other())
            .filter(is_tempting)
            .map(|enemy| self.base(enemy).centre)
            .collect();
        let reach = f32::from(self.rules.tables.distances.temptation);

        for element in self.roster.sides[self.active].clone() {
            let before = self.elements[element];
            let profile = self.roster.profiles[element];
            let is_immune = profile.is_general
                || matches!(
                    profile.troop.kind,
                    Kind::Artillery | Kind::WarWagons | Kind::Baggage
                );
            let is_tempted = before.is_on_field()
                && !is_immune
                && lures
                    .iter()
                    .any(|lure| lure.distance_squared(before.pose.front) <= reach * reach);

            self.elements[element].is_tempted = is_tempted;
            if is_tempted && !before.is_tempted {
                self.end_standing_orders(element);
            }
        }
    }

    /// Why an element would move if it were given no order.
    fn unordered_cause(&self, element: usize) -> Cause {
        if self.is_demoralised(element) {
            Cause::Rout
        } else if self.roster.profiles[element].is_impetuous {
            Cause::Impetuous
        } else if self.elements[element].is_goaded {
            Cause::Goaded
        } else if self.elements[element].is_tempted {
            Cause::Tempted
        } else {
            Cause::Momentum
        }
    }

    /// The moves that would be made without orders, if the active side ended its moves now.
    pub fn preview_unordered_moves(&self) -> Vec<UnorderedMove> {
        let mut after = self.clone();
        after.move_without_orders(&mut drop);

        let mut moves = Vec::new();
        for element in self.side(self.active) {
            let state = &after.elements[element];
            let to = state.is_on_field().then_some(state.pose);
            if to != Some(self.elements[element].pose) {
                let cause = self.unordered_cause(element);
                moves.push(UnorderedMove { element, cause, to });
            }
        }
        moves
    }

    /// Makes all the active side's unordered moves, and reports them a group at a time.
    pub(super) fn make_unordered_moves(&mut self, report: &mut impl FnMut(Event)) {
        let roster = self.roster.clone();
        let mut events = Vec::new();
        self.move_without_orders(&mut |event| add_merging(&mut events, event, &roster));
        for event in events {
            report(event);
        }
    }

    /// Makes the advances first, and then the flights.
    fn move_without_orders(&mut self, report: &mut impl FnMut(Event)) {
        let movers = self.unordered_movers();
        for &Mover { element, .. } in &movers {
            if self.is_impetuous(element) || self.is_demoralised(element) {
                self.end_standing_orders(element);
            }
        }

        for &Mover { element, leader } in &movers {
            if !self.is_idle(element) || self.is_demoralised(element) {
                continue;
            }

            let planned = if self.is_impetuous(element) {
                self.plan_impetuous_move(element, leader)
            } else {
                self.plan_momentum_move(element)
            };
            match planned {
                Some(planned) => self.carry_out(&planned, report),
                None => self.end_standing_orders(element),
            }
        }

        // Those at the back run first.
        for &Mover { element, .. } in movers.iter().rev() {
            if self.is_demoralised(element)
                && self.roster.profiles[element].troop.kind != Kind::Baggage
            {
                self.rout(element, report);
            }
        }
    }

    /// Whether an element has not moved in this bound, and is neither fighting nor halted.
    fn is_idle(&self, element: usize) -> bool {
        let state = &self.elements[element];
        !state.this_bound.moved && !state.is_engaged() && state.halt.is_none()
    }

    /// The elements that move without orders. Those in front come first, to make room for the rest.
    fn unordered_movers(&self) -> Vec<Mover> {
        let mut movers = Vec::new();
        for element in self
            .side(self.active)
            .filter(|&element| self.is_idle(element))
        {
            if self.is_impetuous(element) {
                movers.push(Mover {
                    element,
                    leader: self.in_front(element),
                });
            } else if self.elements[element].momentum.is_some() || self.is_demoralised(element) {
                movers.push(Mover {
                    element,
                    leader: None,
                });
            }
        }

        let forwardness = |mover: &Mover| self.elements[mover.element].pose.forwardness();
        movers.sort_by(|one, other| forwardness(other).total_cmp(&forwardness(one)));
        movers
    }

    /// A full move straight ahead for all who share this element's momentum. `None` if they cannot
    /// make it.
    fn plan_momentum_move(&self, element: usize) -> Option<PlannedOrder> {
        let momentum = self.elements[element].momentum?;
        let members: Vec<usize> = self
            .side(self.active)
            .filter(|&other| self.elements[other].momentum == Some(momentum) && self.is_free(other))
            .collect();
        let heading = self.elements[element].pose.heading;
        if members
            .iter()
            .any(|&member| self.elements[member].pose.heading != heading)
        {
            return None;
        }

        let path = self.advance(&members, 0, f32::MAX, f32::MAX).ok()?;
        Some(PlannedOrder::free(
            members,
            Order::AHEAD,
            Cause::Momentum,
            path,
        ))
    }

    /// An impetuous element's advance. A rear rank follows its `leader`, and any other makes for
    /// the nearest enemy. If it cannot, it goes straight ahead.
    fn plan_impetuous_move(&self, element: usize, leader: Option<usize>) -> Option<PlannedOrder> {
        let (enemy, _) = self.nearest_enemy(element, |_| true)?;
        let path = match leader.filter(|&leader| self.elements[leader].is_on_field()) {
            Some(leader) if self.in_front(element) == Some(leader) => None,
            Some(leader) => {
                let behind = self.elements[leader]
                    .pose
                    .facing_edge(Face::Rear, self.depth(leader));
                self.move_single(element, behind, f32::MAX).ok()
            }
            None => self.path_toward(element, enemy),
        };

        let path = path.or_else(|| self.advance(&[element], 0, f32::MAX, f32::MAX).ok())?;
        Some(PlannedOrder::free(
            vec![element],
            Order::AHEAD,
            self.unordered_cause(element),
            path,
        ))
    }

    /// A move into contact with an enemy, or else a turn toward him if he is well off to one side.
    fn path_toward(&self, element: usize, enemy: usize) -> Option<Path> {
        let pose = self.elements[element].pose;
        let enemy_pose = self.elements[enemy].pose;
        let offset = self.base(enemy).centre - pose.front;
        let heading = Heading::of(offset);

        let contact =
            enemy_pose.facing_edge(Face::met(heading, enemy_pose.heading), self.depth(enemy));
        if let Ok(path) = self.move_single(element, contact, f32::MAX) {
            return Some(path);
        }
        if pose.heading.steps_to(heading).abs() <= STRAIGHT_ON_WITHIN {
            return None;
        }

        let paces = self.full_move(&[element]).min(offset.length() / 2.0);
        let to = Pose {
            front: pose.front + heading.ahead() * paces,
            heading,
        };
        self.move_single(element, to, f32::MAX).ok()
    }

    /// Moves a demoralised element toward its own edge. It is removed once it gets there, or if its
    /// way is barred.
    fn rout(&mut self, element: usize, report: &mut impl FnMut(Event)) {
        let heading = Heading::from([Heading::HALF_TURN, 0][self.team(element)]);
        let paces = self.full_move(&[element]).max(FRONTAGE);
        let to = Pose {
            front: self.base(element).centre + heading.ahead() * paces,
            heading,
        };

        if self.has_room(element, to, &[]) {
            self.place(element, to);
            report(Event::Moved {
                element,
                count: 1,
                order: Order::To(to),
                cause: Cause::Rout,
                paces: paces as u16,
                met: None,
            });
        } else {
            self.remove(element, Presence::Fled, report);
        }
    }
}
