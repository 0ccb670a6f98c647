//! The choices that are open to a force on the day of a battle, beside fighting it: to march to
//! the guns, to choose its way out if it is beaten, and to pursue if it has won. A force is a body
//! of units that moves as one, and a contact is the meeting that the battle settles.

use crate::campaign::fact::{
    Attrition, AttritionCause, ContactEvent, Fact, ForceEvent, MapChange, UnitAttrition,
};
use crate::campaign::proposal::Proposal;
use crate::campaign::refusal::OrderError;
use crate::campaign::roster::Headcount;
use crate::campaign::theatre::{
    Approach, Contact, Force, LastAction, Order, Outcome, Position, QueuedOrder, Whereabouts,
};
use crate::campaign::{ForceId, PlaceId, Refusal, State};
use crate::rules::experience::Strength;

impl State {
    /// The forces that are not in a contact but could still reach it today, soonest first.
    pub fn within_reach_of<'a>(
        &'a self,
        contact: &'a Contact,
    ) -> impl Iterator<Item = (&'a Force, Approach)> {
        contact.approaches.iter().filter_map(|&approach| {
            let force = self.theatre.forces.get(&approach.force)?;
            let is_free = self.contact_of(force.id).is_none()
                && self
                    .theatre
                    .status_of(force.id)
                    .action_on(self.date)
                    .is_none();
            (approach.when.day == self.date && is_free && self.has_serving_units(force))
                .then_some((force, approach))
        })
    }

    /// The contact that a force could reach soonest today, if any.
    pub fn battle_within_reach(&self, force: ForceId) -> Option<(&Contact, Approach)> {
        let approaches = self.contacts().filter_map(|contact| {
            let (_, approach) = self
                .within_reach_of(contact)
                .find(|(other, _)| other.id == force)?;
            Some((contact, approach))
        });
        approaches.min_by_key(|(_, approach)| approach.when)
    }

    /// The field that a force has left today, if it may still choose its way out.
    pub fn field_left_today(&self, force: &Force) -> Option<Position> {
        let action = self.theatre.status_of(force.id).action_on(self.date)?;
        let has_left = action.outcome != Outcome::Won
            && action.site != Position::Away
            && self.has_serving_units(force)
            && self.contact_of(force.id).is_none();
        has_left.then_some(action.site)
    }

    /// A force's victory, if it won today and has not yet pursued.
    pub fn victory_to_follow_up(&self, force: &Force) -> Option<LastAction> {
        let status = self.theatre.status_of(force.id);
        let action = status.action_on(self.date)?;
        let can_pursue = action.outcome == Outcome::Won
            && !status.has_been_in_pursuit
            && self.has_serving_units(force)
            && self.contact_of(force.id).is_none();
        can_pursue.then_some(action)
    }

    /// The forces that were beaten today at a site by this one, and got away.
    fn beaten_by(&self, victor: &Force, site: Position) -> Vec<&Force> {
        let was_beaten = |force: &&Force| {
            self.theatre
                .status_of(force.id)
                .action_on(self.date)
                .is_some_and(|action| {
                    action.outcome == Outcome::Beaten
                        && Whereabouts::from(action.site) == Whereabouts::from(site)
                })
        };
        let forces = self.theatre.forces.values().filter(was_beaten);
        forces
            .filter(|force| {
                self.theatre.are_hostile(force.side, victor.side) && self.has_serving_units(force)
            })
            .collect()
    }

    /// The force that a victor follows if it pursues, which is the largest that it has beaten.
    fn quarry_of(&self, victor: &Force, site: Position) -> Option<&Force> {
        self.beaten_by(victor, site)
            .into_iter()
            .max_by_key(|beaten| self.strength_of(beaten))
    }

    /// The prisoners that a pursuer takes from one beaten force. Of `all_pursued`, it never takes
    /// more than half its own number.
    fn losses_in_pursuit(
        &self,
        pursuer: &Force,
        beaten: &Force,
        all_pursued: Headcount,
    ) -> Attrition {
        let percent = self.rules.operations.pursuit.map_or(0, |table| {
            if self.mounted_strength_of(pursuer) > self.mounted_strength_of(beaten) {
                table.with_more_horse_percent
            } else {
                table.otherwise_percent
            }
        });
        const MOST_PRISONERS_PER_THOUSAND_PURSUERS: u64 = 500;
        let most_per_thousand = self.strength_of(pursuer).0 * MOST_PRISONERS_PER_THOUSAND_PURSUERS
            / all_pursued.0.max(1);
        let per_thousand = most_per_thousand.min(u64::from(percent) * 10) as u32;

        let units = self.units_of(beaten).map(|unit| UnitAttrition {
            unit: unit.id,
            men: unit
                .strength
                .share(per_thousand, 1_000)
                .min(unit.men_to_spare()),
            stragglers: Strength::ZERO,
        });
        Attrition {
            force: Some(beaten.id),
            cause: AttritionCause::Pursuit,
            units: units.filter(|part| !part.men.is_zero()).collect(),
        }
    }
}

impl Proposal {
    /// Brings a force into the contact that it could reach soonest, as if it had turned toward it
    /// when it began.
    pub fn march_to_the_guns(&mut self, force: &Force) -> Result<(), Refusal> {
        let (contact, approach) = self
            .state
            .battle_within_reach(force.id)
            .ok_or_else(|| OrderError::OutOfReach(self.state.title_of(force)))?;

        let arrival = match (contact.site, approach.by) {
            (Position::At(place), Some(from)) => ForceEvent::Arrived { place, from },
            (Position::Road(leg), Some(from)) => {
                ForceEvent::Halted(Position::Road(leg.facing_from(from)))
            }
            (site, _) => ForceEvent::Halted(site),
        };
        let changes = [
            ForceEvent::MarchesToTheGuns(contact.site).of(force.id),
            arrival.of(force.id),
            contact.change(ContactEvent::joined_by(force)),
        ];
        self.enter(Fact::map_at(approach.when.time, changes))
            .map(drop)
    }

    /// Sends a force that has left a field today toward this place instead.
    pub fn choose_retreat(&mut self, force: &Force, goal: PlaceId) -> Result<(), Refusal> {
        let network = self.network();
        let state = self.state.clone();
        let site = state
            .field_left_today(force)
            .ok_or_else(|| OrderError::NotRetreating(self.state.title_of(force)))?;
        let retreat = state.retreat_after_action(&network, force, site);
        let escape = retreat.escape_to(goal).ok_or_else(|| OrderError::NoRoute {
            force: self.state.title_of(force),
            goal: format!(
                "{} that is clear of the enemy",
                state.theatre.place_name(goal)
            ),
        })?;

        let cause = self.enter(Fact::map([retreat.night_march(escape).of(force.id)]))?;
        let is_on_the_field = |other: &&Force| {
            Whereabouts::from(state.theatre.status_of(other.id).position) == Whereabouts::from(site)
        };
        let mut parties: Vec<ForceId> = state
            .active_forces()
            .filter(is_on_the_field)
            .map(|other| other.id)
            .collect();
        parties.push(force.id);
        self.because_of(cause, |proposal| {
            proposal.redirect_pursuers_of(force, site, &state)?;
            proposal.observe_each_other(&parties)
        })
    }

    /// Sends those who are pursuing a force after it by its new way out. `before` is the state
    /// before it chose that.
    fn redirect_pursuers_of(
        &mut self,
        beaten: &Force,
        site: Position,
        before: &State,
    ) -> Result<(), Refusal> {
        let heading_in = |state: &State| state.theatre.status_of(beaten.id).position.heading();
        let (Some(old), Some(new)) = (heading_in(before), heading_in(&self.state)) else {
            return Ok(());
        };

        let is_pursuing = |victor: &&Force| {
            let status = before.theatre.status_of(victor.id);
            let orders = status.orders.iter().map(|queued| &queued.order);
            status.has_been_in_pursuit
                && orders.eq([&Order::March(vec![old])])
                && before
                    .quarry_of(victor, site)
                    .is_some_and(|quarry| quarry.id == beaten.id)
        };
        let pursuers = before
            .active_forces()
            .filter(is_pursuing)
            .filter(|_| old != new);
        self.change_map(pursuers.map(|pursuer| {
            let order = QueuedOrder::of_its_own(pursuer.id, Order::March(vec![new]));
            ForceEvent::Pursues(Some(order)).of(pursuer.id)
        }))
    }

    /// Has a victor take prisoners from the forces that it has beaten today, and march after the
    /// largest. Each of them is pursued only once.
    pub fn pursue(&mut self, force: &Force) -> Result<(), Refusal> {
        let state = self.state.clone();
        let victory = state.victory_to_follow_up(force);
        let beaten = victory.map_or(Vec::new(), |victory| state.beaten_by(force, victory.site));
        let largest = victory.and_then(|victory| state.quarry_of(force, victory.site));
        let largest =
            largest.ok_or_else(|| OrderError::NobodyToPursue(self.state.title_of(force)))?;

        let heading = state.theatre.status_of(largest.id).position.heading();
        let order =
            heading.map(|place| QueuedOrder::of_its_own(force.id, Order::March(vec![place])));
        let cause = self.enter(Fact::map([ForceEvent::Pursues(order).of(force.id)]))?;

        // A pursuit by standing orders follows from the battle, and so does all that comes of it.
        let cause = self.cause().unwrap_or(cause);
        self.because_of(cause, |proposal| {
            proposal.take_prisoners(&state, force, beaten)
        })
    }

    /// Has a pursuer take prisoners from each beaten force that has not yet been pursued.
    fn take_prisoners(
        &mut self,
        state: &State,
        force: &Force,
        mut beaten: Vec<&Force>,
    ) -> Result<(), Refusal> {
        beaten.retain(|beaten| !state.theatre.status_of(beaten.id).has_been_in_pursuit);
        let all_pursued = beaten.iter().map(|beaten| state.strength_of(beaten)).sum();

        let mut men = Headcount::default();
        for beaten in beaten {
            self.change_map([ForceEvent::WasPursued.of(beaten.id)])?;
            let losses = state.losses_in_pursuit(force, beaten, all_pursued);
            men += Headcount(losses.men());
            if !losses.units.is_empty() {
                self.enter(Fact::Attrition(Box::new(losses)))?;
            }
        }
        self.change_map((!men.is_zero()).then_some(MapChange::PrisonersTaken {
            side: force.side,
            men,
        }))
    }

    /// Has each of these victors pursue, if those are its standing orders and it has anyone to.
    pub(super) fn pursue_as_ordered<'a>(
        &mut self,
        forces: impl Iterator<Item = &'a Force>,
    ) -> Result<(), Refusal> {
        for force in forces {
            let state = &self.state;
            if state.theatre.status_of(force.id).standing.pursues
                && let Some(victory) = state.victory_to_follow_up(force)
                && !state.beaten_by(force, victory.site).is_empty()
            {
                self.pursue(force)?;
            }
        }
        Ok(())
    }
}
