//! Works out the facts for the commands that come between battles: throws on the career tables,
//! with the successors that they call for, purchases out of a purse, and the rounds of a league.

use super::Composer;
use crate::army::{ArmyList, General};
use crate::campaign::command::{MapCommand, RosterCommand};
use crate::campaign::fact::{Additions, Fact, ForceEvent, Payment, ReplacementDraft, Round};
use crate::campaign::purse::{Goods, add_recruits};
use crate::campaign::roster::OwedThrow;
use crate::campaign::roster::{Character, CharacterProfile, MAX_NAME};
use crate::campaign::theatre::{Force, Session};
use crate::campaign::{CharacterId, FormationId, Node, Refusal, SideId, State};
use crate::dice::{Roller, Total};
use crate::rules::dbm::Halves;
use crate::rules::experience::Strength;
use crate::text::{listed, shortened};

impl Composer<'_> {
    /// Throws whatever is still owed, as is done before any day passes.
    pub(super) fn throw_all_owed(&mut self, seed: u64) -> Result<(), Refusal> {
        // A correction replaces one entry, and must not add others before it.
        if self.state().rules.careers.is_none() || self.corrects.is_some() {
            return Ok(());
        }
        let day = self
            .state()
            .date
            .days_since(self.state().start)
            .unsigned_abs();
        let mut roller = Roller::seeded(Roller::seed_of_run(seed.reverse_bits(), day));
        self.take_throws(self.state().roll_all_owed(&mut roller))
    }

    /// Enters each side's throws as one entry. Those of anyone whom an earlier throw has killed are
    /// passed over.
    pub(super) fn take_throws(&mut self, throws: Vec<(OwedThrow, Total)>) -> Result<(), Refusal> {
        let mut trial = self.state().clone();
        let mut results = Vec::new();
        for (owed, threw) in throws {
            if trial.table_for(&owed).is_none() {
                continue;
            }
            if !trial.throws_owed.contains(&owed) {
                return Err(Refusal::NoLongerThere("throw"));
            }
            let result = trial.result_of(&owed, threw);
            let result = result.ok_or(Refusal::Invalid("those dice cannot show that throw"))?;
            trial = trial
                .with_fact(&Fact::Throws(vec![result.clone()]))
                .unwrap_or(trial);
            results.push(result);
        }

        results.sort_by_key(|result| trial.side_of(result.who));
        for results in
            results.chunk_by(|one, next| trial.side_of(one.who) == trial.side_of(next.who))
        {
            self.enter(Fact::Throws(results.to_vec()))?;
        }
        self.appoint_successors()
    }

    /// Gives each force whose commander is lost to the most experienced character who is with it,
    /// and each of a list's commands whose general is lost to a new one.
    fn appoint_successors(&mut self) -> Result<(), Refusal> {
        let state = self.state().clone();
        for force in state.active_forces() {
            if lost_character(&state, force.commander).is_some()
                && let Some(deputy) = deputy_in(&state, force)
            {
                self.proposal
                    .change_map([ForceEvent::CommanderSet(Some(deputy)).of(force.id)])?;
            }
        }

        for army in state.armies.iter() {
            self.replace_lost_generals(army.formation)?;
        }

        let state = self.state().clone();
        for force in state.active_forces() {
            if let Some(lost) = lost_character(&state, force.commander) {
                self.appoint_a_newcomer(force, lost)?;
            }
        }
        Ok(())
    }

    fn replace_lost_generals(&mut self, formation: FormationId) -> Result<(), Refusal> {
        let state = self.state().clone();
        let Some(army) = state
            .armies
            .get(formation)
            .filter(|army| army.list.kind().has_ranked_generals())
        else {
            return Ok(());
        };

        for (&line, &general) in &army.generals {
            let has_troops = army
                .member(line)
                .is_some_and(|member| state.is_serving(member));
            let Some(lost) = lost_character(&state, Some(general)).filter(|_| has_troops) else {
                continue;
            };
            let Some(mut list) = self.establishment_of(formation) else {
                continue;
            };

            // A general is known to be new by his new name.
            let name = name_of_successor(lost);
            let description = format!("{name} took command");
            let personalities = list
                .catalogue
                .iter()
                .flat_map(|catalogue| &catalogue.personalities);
            let plainest = personalities.min_by_key(|personality| personality.modifier().abs());
            let personality = plainest.cloned().unwrap_or_default();
            if let Some(general) = list.line_mut(line).and_then(|line| line.general.as_mut()) {
                *general = General {
                    name,
                    personality,
                    ..general.clone()
                };
                self.revise_army(formation, list, description)?;
            }
        }
        Ok(())
    }

    fn establishment_of(&self, army: FormationId) -> Option<ArmyList> {
        Some(self.state().armies.get(army)?.establishment(self.state()))
    }

    fn appoint_a_newcomer(&mut self, force: &Force, lost: &Character) -> Result<(), Refusal> {
        let profile = CharacterProfile {
            name: name_of_successor(lost),
            ..CharacterProfile::default()
        };
        let id = self.ids.character();
        let condition = self.state().rules.new_unit_condition();
        let characters = vec![Character::new(id, lost.parent, profile, condition)];

        self.enter(
            Additions {
                characters,
                ..Additions::default()
            }
            .into(),
        )?;
        self.proposal
            .change_map([ForceEvent::CommanderSet(Some(id)).of(force.id)])
    }

    /// Enters some purchases, and then the payment for them. Each is checked against what is
    /// on offer after those before it, since several may draw on one option of the catalogue.
    pub(super) fn buy(
        &mut self,
        army: FormationId,
        purchases: Vec<(Goods, u16)>,
    ) -> Result<(), Refusal> {
        let side = self
            .state()
            .side_of(Node::Formation(army))
            .ok_or(Refusal::NoLongerThere("army"))?;
        let mut cost = Halves::ZERO;
        let mut bought = Vec::new();

        for (goods, count) in purchases.into_iter().filter(|&(_, count)| count > 0) {
            let state = self.state();
            let mustered = state
                .armies
                .get(army)
                .ok_or(Refusal::NoLongerThere("army"))?;
            let offer = state
                .offers_for(mustered)
                .into_iter()
                .find(|offer| offer.goods == goods);
            let offer = offer.filter(|offer| count <= offer.most);
            let offer = offer.ok_or(Refusal::Invalid(
                "that is more than the catalogue or the gaps in the ranks allow",
            ))?;

            cost = cost + offer.price * count;
            if cost > state.purse_of(side) {
                return Err(Refusal::Invalid(
                    "there is not enough in the purse for all that",
                ));
            }
            let words = format!("{count} × {}", offer.name);
            self.deliver(army, goods, count, &words)?;
            bought.push(words);
        }

        if bought.is_empty() {
            return Ok(());
        }
        self.enter(Fact::Payments(vec![Payment {
            side,
            points: Halves::ZERO - cost,
            purpose: listed(bought),
        }]))
    }

    fn deliver(
        &mut self,
        army: FormationId,
        goods: Goods,
        count: u16,
        words: &str,
    ) -> Result<(), Refusal> {
        if let Goods::Replacements(unit) = goods {
            let draft = ReplacementDraft {
                unit,
                men: Strength(count.into()),
                counts: Vec::new(),
            };
            return self.compose_for_roster(RosterCommand::SendReplacements(vec![draft]));
        }

        let mut list = self
            .establishment_of(army)
            .ok_or(Refusal::NoLongerThere("army"))?;
        add_recruits(&mut list, goods, count).ok_or(Refusal::NoLongerThere("line"))?;
        if !list.is_within_limits() {
            return Err(Refusal::Invalid("the list cannot hold any more"));
        }
        // Troops that have been paid for are no breach of the list's limit.
        list.limit = list
            .limit
            .map(|limit| limit.max(list.totals().points.unwrap_or_default()));
        self.revise_army(army, list, format!("recruited {words}"))
    }

    /// Changes a session. If that marks it as played every side is paid for it, and if it takes the
    /// mark away they pay that back.
    pub(super) fn change_session(&mut self, edited: Session) -> Result<(), Refusal> {
        let state = self.state().clone();
        let was_played = state
            .theatre
            .sessions
            .get(&edited.id)
            .is_some_and(|session| session.is_played);
        let fee = Halves::ONE * state.rules.purse.map_or(0, |rule| rule.for_a_session);
        let points = match (was_played, edited.is_played) {
            (false, true) => fee,
            (true, false) => Halves::ZERO - fee,
            _ => Halves::ZERO,
        };
        let payments = state.current_sides().map(|side| Payment {
            side: side.id,
            points,
            purpose: edited.name.clone(),
        });
        let payments: Vec<Payment> = payments.collect();

        self.compose_for_map(MapCommand::ChangeSession(edited))?;
        if points != Halves::ZERO && !payments.is_empty() && self.corrects.is_none() {
            self.enter(Fact::Payments(payments))?;
        }
        Ok(())
    }

    /// Plans a session, and enters its fixtures. They are drawn, unless the `only` one is given.
    pub(super) fn draw_round(
        &mut self,
        session: Session,
        only: Option<[SideId; 2]>,
    ) -> Result<(), Refusal> {
        let rule = self
            .state()
            .rules
            .league
            .ok_or(Refusal::Invalid("this campaign has no league"))?;
        if self.state().current_sides().count() < 2 {
            return Err(Refusal::Invalid(
                "a round needs two sides; muster an army list for each player",
            ));
        }

        self.compose_for_map(MapCommand::PlanSession(session))?;
        let newest = self.state().theatre.sessions.keys().max().copied();
        let session = newest.ok_or(Refusal::NoLongerThere("session"))?;
        let round = match only {
            Some(sides) => Round {
                session,
                fixtures: vec![sides],
                byes: Vec::new(),
                is_solo: true,
            },
            None => self.state().draw_round(rule, session),
        };
        self.enter(Fact::Round(Box::new(round)))
    }
}

/// The character, if he is on the roster but is dead, captured or retired.
fn lost_character(state: &State, id: Option<CharacterId>) -> Option<&Character> {
    state
        .characters
        .get(id?)
        .filter(|character| !character.disbanded && character.fate.is_final())
}

/// The most experienced character who serves with one of a force's units, or in its formation.
fn deputy_in(state: &State, force: &Force) -> Option<CharacterId> {
    let formations = state
        .units_of(force)
        .map(|unit| unit.parent)
        .filter(|parent| !matches!(parent, Node::Side(_)));
    let posts: Vec<Node> = force
        .units
        .iter()
        .copied()
        .map(Node::Unit)
        .chain(formations)
        .collect();
    let is_with_it =
        |character: &&Character| character.is_serving() && posts.contains(&character.parent);
    let deputy = state
        .characters
        .iter()
        .filter(is_with_it)
        .max_by_key(|character| character.profile.career.experience);
    deputy.map(|character| character.id)
}

/// A name to be going on with, which the user can change.
fn name_of_successor(lost: &Character) -> String {
    shortened(&format!("Successor to {}", lost.profile.name), MAX_NAME)
}
