//! What an order costs in a DBM battle. The cost is in PIPs, the points that a command throws for
//! in each bound (turn), and each part of it comes with a reason to show to the player.
//!
//! An element is one base of figures, named by its index in the roster. `members` are the elements
//! that take the order.

use super::moving::Path;
use super::{Battle, Order};
use crate::rules::dbm::{Change, Drill, Going, Grade, Kind, Rank, Temper, Troop};

/// One part of an order's cost: its reason, and its PIPs.
pub type Cost = (&'static str, i8);

/// The discount that the commander-in-chief gets once a bound for moving with his troops.
pub const CHIEF_LEADS: Cost = ("the C-in-C is with it", -1);

impl Battle {
    /// Each part of an order's cost.
    pub(super) fn costs(&self, members: &[usize], order: Order, path: &Path) -> Vec<Cost> {
        let mut costs = match order {
            Order::Rally => return vec![("to rally", 1)],
            Order::Dismount if self.is_dismounting_free() => return Vec::new(),
            Order::Dismount => vec![("to move", 1), ("dismounting", 1)],
            Order::Halt => vec![("to halt", 1)],
            _ => vec![("to move", 1)],
        };

        let is_halt = order == Order::Halt;
        if self.pays_as_irregulars(members, is_halt, path) {
            costs.push(("irregulars", 1));
        }
        costs.extend(self.cost_of_absent_general(members));
        if !is_halt && self.mixes_horse_and_foot(members) {
            costs.push(("mounted with foot", 1));
        }
        if !is_halt && self.troops(members).any(is_slow_artillery) {
            costs.push(("artillery", 1));
        }
        if self.is_led_by_chief(members) {
            costs.push(CHIEF_LEADS);
        }
        costs.extend(self.cost_of_temper(members[0], is_halt, path.met.is_some()));
        costs
    }

    fn troops(&self, members: &[usize]) -> impl Iterator<Item = Troop> {
        members
            .iter()
            .map(|&member| self.roster.profiles[member].troop)
    }

    fn pays_as_irregulars(&self, members: &[usize], is_halt: bool, path: &Path) -> bool {
        let is_simple_move = path.is_full || path.met.is_some() || path.going == Going::Road;
        self.troops(members).any(|troop| {
            let is_nimble = troop.kind.is_light() || troop.kind == Kind::Cavalry;
            troop.drill == Drill::Irregular
                && (is_halt || self.rules.has(Change::Momentum) || !(is_simple_move || is_nimble))
        })
    }

    /// Whether the members include both horse and foot. A general does not make a group mixed.
    fn mixes_horse_and_foot(&self, members: &[usize]) -> bool {
        let mut kinds = members
            .iter()
            .map(|&member| &self.roster.profiles[member])
            .filter(|profile| !profile.is_general)
            .map(|profile| profile.troop.kind);
        let has_horse = kinds
            .clone()
            .any(|kind| matches!(kind, Kind::Knights | Kind::Cavalry | Kind::LightHorse));
        has_horse && kinds.any(|kind| kind.is_foot() && kind != Kind::Psiloi)
    }

    /// The element of the general who commands this one, unless he is lost.
    pub(super) fn living_general(&self, element: usize) -> Option<usize> {
        self.roster
            .general_of(element)
            .filter(|&general| self.elements[general].is_on_field())
    }

    /// The extra PIP for an order that the members' general is in no position to give.
    pub(super) fn cost_of_absent_general(&self, members: &[usize]) -> Option<Cost> {
        let Some(general) = self.living_general(members[0]) else {
            return Some(("its general is lost", 1));
        };
        if self.elements[general].is_engaged() {
            return Some(("its general is fighting", 1));
        }

        let from = self.elements[general].pose.front;
        let nearest = members
            .iter()
            .map(|&member| self.elements[member].pose.front)
            .min_by(|one, other| {
                from.distance_squared(*one)
                    .total_cmp(&from.distance_squared(*other))
            })?;
        let paces = from.distance(nearest);
        let distances = self.rules.tables.distances;
        if paces > distances.command.into() {
            return Some(("its general is far off", 1));
        }

        let must_see = distances.command_unseen > 0 && paces > distances.command_unseen.into();
        (must_see && self.ground.blocks_sight(from, nearest))
            .then_some(("its general is out of sight", 1))
    }

    fn is_led_by_chief(&self, members: &[usize]) -> bool {
        !self.chief_has_led
            && self.roster.command(members[0]).rank == Rank::Chief
            && self
                .living_general(members[0])
                .is_some_and(|general| members.contains(&general))
    }

    /// What a general's temper does to the cost of his first charge, and of his first halt, in
    /// each bound.
    fn cost_of_temper(&self, element: usize, is_halt: bool, is_charge: bool) -> Option<Cost> {
        let state = self.command_state(element);
        let is_first_charge = is_charge && !state.orders.charge;
        let is_first_halt = is_halt && !state.orders.halt;
        if state.is_leaderless || !(is_first_charge || is_first_halt) {
            return None;
        }

        match (self.roster.command(element).temper(&self.rules), is_halt) {
            (Temper::Steady, _) => None,
            (Temper::Rash, false) => Some(("a rash general’s first charge", -1)),
            (Temper::Rash, true) => Some(("a rash general’s first halt", 1)),
            (Temper::Cautious, false) => Some(("a cautious general’s first charge", 1)),
            (Temper::Cautious, true) => Some(("a cautious general’s first halt", -1)),
        }
    }
}

fn is_slow_artillery(troop: Troop) -> bool {
    troop.kind == Kind::Artillery && !matches!(troop.grade, Grade::Fast | Grade::Exception)
}
