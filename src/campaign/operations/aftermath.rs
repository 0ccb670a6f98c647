//! Works out the aftermath of a battle or a withdrawal: who retreats and where, who takes
//! prisoners, who holds the place, and who gains victory points. None of it takes dice, so it can
//! be worked out again whenever its cause is corrected.
//!
//! A force is a body of units that moves as one, and a contact is the meeting of hostile forces
//! that the battle settles.

use std::collections::{BTreeMap, HashSet};

use super::{OrderError, spoils};
use crate::campaign::fact::{Battle, Change, ContactEvent, Fact, ForceEvent, MapChange};
use crate::campaign::proposal::Proposal;
use crate::campaign::roster::Headcount;
use crate::campaign::theatre::{Contact, Force, LastAction, Outcome, Position};
use crate::campaign::{Node, Refusal, SideId, State};
use crate::rules::experience::BattleResult;

/// A battle that settles a contact, with the campaign as it stood before the fighting.
struct Fight<'a> {
    before: &'a State,
    contact: &'a Contact,
    battle: &'a Battle,
}

impl Fight<'_> {
    /// A side's result. One that was in the contact but did not fight has its ally's.
    fn result_of(&self, side: SideId) -> BattleResult {
        let results = || self.battle.sides.iter();
        let theatre = &self.before.theatre;
        results()
            .find(|entry| entry.side == side)
            .or_else(|| results().find(|entry| !theatre.are_hostile(entry.side, side)))
            .map_or(BattleResult::Draw, |entry| entry.result)
    }

    fn victors(&self) -> Vec<SideId> {
        let sides = self.contact.sides.iter().copied();
        sides
            .filter(|&side| self.result_of(side) == BattleResult::Victory)
            .collect()
    }

    /// The changes that note each winning force's victory, so that it may pursue.
    fn victories(&self) -> impl Iterator<Item = MapChange> {
        let action = LastAction {
            on: self.before.date,
            site: self.contact.site,
            outcome: Outcome::Won,
        };
        let forces = self.before.forces_in(self.contact);
        forces
            .filter(|_| self.before.retreats_take_time())
            .filter(|force| self.result_of(force.side) == BattleResult::Victory)
            .map(move |force| ForceEvent::CameOutOfAction(action).of(force.id))
    }

    /// Whether a side must retreat. The beaten must, and so must attackers who only draw.
    fn must_retreat(&self, side: SideId) -> bool {
        match self.result_of(side) {
            BattleResult::Victory => false,
            BattleResult::Draw => self.before.is_attacking(self.contact, side),
            BattleResult::Defeat => true,
        }
    }

    /// The sides that take a side's prisoners: its enemies among the victors, or else all its
    /// enemies.
    fn captors_of(&self, side: SideId) -> Vec<SideId> {
        let mut captors = self.victors();
        let is_an_enemy = |other: &SideId| self.before.theatre.are_hostile(*other, side);
        if !captors.iter().any(is_an_enemy) {
            captors.clone_from(&self.contact.sides);
        }
        captors.retain(is_an_enemy);
        captors
    }

    /// The men of a side whom the battle records as captured.
    fn captured_from(&self, side: SideId) -> Headcount {
        let parts = self.battle.units.iter();
        parts
            .filter(|part| self.before.side_of(Node::Unit(part.unit)) == Some(side))
            .map(|part| part.lost.captured)
            .sum()
    }

    /// Checks that allies have the same result, and that no two enemies have both won.
    fn check_results(&self) -> Result<(), Refusal> {
        let theatre = &self.before.theatre;
        let name = |side| self.before.name(Node::Side(side)).into_owned();

        for coalition in theatre.coalitions(self.battle.sides.iter().map(|entry| entry.side)) {
            let differ = |pair: &&[SideId]| self.result_of(pair[0]) != self.result_of(pair[1]);
            if let Some(&[one, other]) = coalition.windows(2).find(differ) {
                return Err(Refusal::AlliesDiffer(name(one), name(other)));
            }
        }

        let results = self.battle.sides.iter();
        let winners: Vec<SideId> = results
            .filter(|entry| entry.result == BattleResult::Victory)
            .map(|entry| entry.side)
            .collect();
        for &one in &winners {
            if let Some(&other) = winners
                .iter()
                .find(|&&other| theatre.are_hostile(one, other))
            {
                return Err(Refusal::EnemiesBothWin(name(one), name(other)));
            }
        }
        Ok(())
    }
}

impl State {
    /// The contact that a battle between these units and characters would settle: one that holds
    /// some of them from each of two hostile sides.
    pub fn contact_fought_by(&self, members: &HashSet<Node>) -> Option<&Contact> {
        self.contacts().find(|contact| {
            let fought = self
                .members_in(contact)
                .into_iter()
                .filter(|member| members.contains(member));
            let sides: HashSet<SideId> = fought.filter_map(|member| self.side_of(member)).collect();
            self.theatre.any_are_hostile(&Vec::from_iter(sides))
        })
    }

    /// The facts that would follow if this battle were recorded now.
    pub fn aftermath_of(&self, battle: &Battle) -> Result<Vec<Fact>, Refusal> {
        let mut proposal = Proposal::scratch(self);
        proposal.record_battle(battle.clone())?;
        // The first fact is the battle itself.
        Ok(proposal.into_facts().split_off(1))
    }
}

impl Proposal {
    /// Enters a battle, and its consequences.
    pub fn record_battle(&mut self, battle: Battle) -> Result<(), Refusal> {
        self.enter_with_consequences(Fact::Battle(Box::new(battle)))
    }

    /// Enters a fact, and then its aftermath if it has one.
    pub fn enter_with_consequences(&mut self, mut fact: Fact) -> Result<(), Refusal> {
        if let Fact::Battle(battle) = &mut fact {
            self.state.mark_the_shaken(battle);
        }
        if !fact.has_an_aftermath() {
            return self.enter(fact).map(drop);
        }

        let before = self.state.clone();
        let cause = self.enter(fact.clone())?;
        self.because_of(cause, |proposal| proposal.enter_aftermath(&before, &fact))
    }

    /// Enters the aftermath of a battle or a withdrawal that has just been applied. `before` is the
    /// state before it.
    pub fn enter_aftermath(&mut self, before: &State, fact: &Fact) -> Result<(), Refusal> {
        if let Fact::Battle(battle) = fact {
            if let Some(route) = battle
                .cuts
                .filter(|route| before.theatre.routes.contains_key(route))
            {
                self.change_map([MapChange::RouteCut {
                    route,
                    is_cut: true,
                }])?;
            }

            let settled = battle.settles.as_ref().map(|settlement| settlement.contact);
            if let Some(contact) = settled.and_then(|id| before.theatre.contacts.get(&id)) {
                self.settle(&Fight {
                    before,
                    contact,
                    battle,
                })?;
            }
        }

        if let Some((contact, side)) = fact.withdrawal()
            && let Some(contact) = before.theatre.contacts.get(&contact)
        {
            for force in before.forces_in(contact).filter(|force| force.side == side) {
                if !self.fall_back(force, Outcome::Withdrew)? {
                    return Err(OrderError::Cornered(self.state.title_of(force)).into());
                }
            }
            self.occupy(|place| contact.site == Position::At(place), &contact.sides)?;
            self.observe_each_other(&contact.forces)?;
        }
        Ok(())
    }

    /// Ends a contact after its battle, and enters the retreats, prisoners, points and new
    /// sightings.
    fn settle(&mut self, fight: &Fight) -> Result<(), Refusal> {
        fight.check_results()?;
        self.change_map(
            [fight.contact.change(ContactEvent::Ended)]
                .into_iter()
                .chain(fight.victories()),
        )?;

        let mut prisoners_by_captor: BTreeMap<SideId, Headcount> = BTreeMap::new();
        for &side in &fight.contact.sides {
            let mut prisoners = fight.captured_from(side);
            if fight.must_retreat(side) {
                prisoners += self.retreat(fight, side)?;
            }

            let shares = spoils::shares(fight.before, fight.battle, &fight.captors_of(side));
            for (captor, men) in spoils::divide(prisoners.0, &shares) {
                *prisoners_by_captor.entry(captor).or_default() += Headcount(men);
            }
        }
        for (side, men) in prisoners_by_captor {
            self.change_map([MapChange::PrisonersTaken { side, men }])?;
        }

        self.reward_victors(fight)?;
        self.pursue_as_ordered(fight.before.forces_in(fight.contact))?;
        self.observe_each_other(&fight.contact.forces)
    }

    /// Makes a side's forces fall back. A beaten force that cannot do so surrenders, and the number
    /// of its men is returned.
    fn retreat(&mut self, fight: &Fight, side: SideId) -> Result<Headcount, Refusal> {
        let outcome = match fight.result_of(side) {
            BattleResult::Defeat => Outcome::Beaten,
            _ => Outcome::Withdrew,
        };

        let mut surrendered = Headcount::default();
        for force in fight.before.forces_in(fight.contact) {
            if force.side == side && self.state.has_serving_units(force) {
                let got_away = self.fall_back(force, outcome)?;
                if !got_away && outcome == Outcome::Beaten {
                    surrendered += self.surrender(force)?;
                }
            }
        }
        Ok(surrendered)
    }

    /// Makes a force drop its orders and begin to retreat, and returns whether it got away. One
    /// that is off the map, or at a place with no routes, always gets away, and is then off the
    /// map.
    fn fall_back(&mut self, force: &Force, outcome: Outcome) -> Result<bool, Refusal> {
        let network = self.network();
        let state = &self.state;
        let status = state.theatre.status_of(force.id);
        let site = status.position.halted(state.date);

        let retreat = state.retreat_after_action(&network, force, site);
        let has_routes = || {
            let mut routes = state.theatre.routes.values();
            routes.any(|route| site.places().any(|place| route.ends.contains(&place)))
        };

        let event = match retreat.escape(status.standing.fall_back_to, status.came_from) {
            Some(escape) => retreat.night_march(escape),
            None if has_routes() => ForceEvent::GaveUpOrders(site),
            None => ForceEvent::GaveUpOrders(Position::Away),
        };
        let got_away = site == Position::Away || event != ForceEvent::GaveUpOrders(site);
        let action = LastAction {
            on: state.date,
            site,
            outcome,
        };
        let action =
            (got_away && state.retreats_take_time()).then_some(ForceEvent::CameOutOfAction(action));

        self.change_map(
            [event]
                .into_iter()
                .chain(action)
                .map(|event| event.of(force.id)),
        )?;
        Ok(got_away)
    }

    /// Takes away all of a force's men, and returns how many they were. A headquarters unit, which
    /// has no men to lose, is disbanded.
    pub(super) fn surrender(&mut self, force: &Force) -> Result<Headcount, Refusal> {
        let units = || self.state.roster_units_of(force);
        let men = units().map(|unit| unit.strength + unit.men_away()).sum();
        let who = units().map(|unit| Node::Unit(unit.id)).collect();

        self.change_map([ForceEvent::Surrendered.of(force.id)])?;
        let changes = vec![Change::Surrendered];
        self.enter(Fact::Edit { who, changes })?;

        let headquarters: Vec<Node> = self
            .state
            .units_of(force)
            .map(|unit| Node::Unit(unit.id))
            .collect();
        if !headquarters.is_empty() {
            self.enter(Fact::Disband(headquarters))?;
        }
        Ok(men)
    }

    /// Shares out the victory points, and gives the place of the battle to one of the victors.
    fn reward_victors(&mut self, fight: &Fight) -> Result<(), Refusal> {
        let victors = fight.victors();
        let shares = spoils::shares(fight.before, fight.battle, &victors);

        let points = self.state.rules.operations.victory_points;
        for (side, points) in spoils::divide(points.into(), &shares) {
            let points = points as i16;
            self.change_map([MapChange::PointsWon { side, points }])?;
        }

        let ruled_holder = fight
            .battle
            .settles
            .as_ref()
            .and_then(|settlement| settlement.holder);
        let holder = ruled_holder
            .filter(|side| victors.contains(side))
            .or(spoils::largest(&shares));
        // Besiegers who beat off a relief have still to take the place.
        if let Position::At(place) = fight.contact.site
            && let Some(side) = holder.filter(|&side| self.state.can_take(side, place))
            && (self.state.can_occupy(side, place)
                || fight.before.is_attacking(fight.contact, side))
        {
            self.change_map([self.state.capture(place, side, &fight.contact.sides)])?;
        }
        Ok(())
    }
}
