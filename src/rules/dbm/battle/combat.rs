//! Close combat in a DBM battle: who fights whom, with what help, and what follows from the result.
//! The dice themselves are settled in `dbm::combat`.
//!
//! An element is one base of figures, named by its index in the roster. An overlap is an enemy who
//! stands beside its opponent, corner to corner. To follow up is to advance one base depth after
//! a beaten enemy. `side` is 0 for the element whose bound (turn) it is, and 1 for the other.

use smallvec::SmallVec;

use super::{Battle, Event, Phase, Presence};
use crate::rules::dbm::tables::Support;
use crate::rules::dbm::{
    Attacked, Change, CombatPair, CombatResult, Combatant, ElementCombat, Face, Fate, Kind,
    Refinement,
};

const MAX_SUPPORTING_RANKS: usize = 3;
const MAX_OVERLAPS: usize = 3;

/// Who advances after a win, under `Change::FollowUp`.
struct FollowUp {
    /// Whether the winner must advance.
    is_due: bool,
    /// The overlapping friends who advance with it.
    helpers: Vec<usize>,
}

impl Battle {
    /// What affects an element in any combat, whoever the enemy is.
    pub(super) fn combatant(&self, element: usize) -> Combatant {
        let state = &self.elements[element];
        let profile = &self.roster.profiles[element];
        Combatant {
            going: self.going(element),
            markers: state.markers,
            morale: profile.morale,
            is_general: profile.is_general,
            is_demoralised: self.is_demoralised(element),
            has_charged: state.has_charged && state.this_bound.moved,
            ..Combatant::of(profile.troop)
        }
    }

    /// The support that the ranks behind an element give it against this enemy.
    pub(super) fn support(&self, element: usize, foe: usize) -> Support {
        let profiles = &self.roster.profiles;
        let tables = &self.rules.tables;
        let troop = profiles[element].troop;
        // Finding the ranks is slow, and most troops can have no support.
        if !tables.support.iter().any(|row| row.front.contains(troop)) {
            return Support::default();
        }

        let is_unhindered = |&rank: &usize| {
            let state = &self.elements[rank];
            !state.is_engaged()
                || (state.foe.is_none() && self.rules.plays(Refinement::SupportFlanked))
        };
        let ranks: SmallVec<[_; MAX_SUPPORTING_RANKS]> = self
            .ranks_behind(element)
            .take(MAX_SUPPORTING_RANKS)
            .take_while(is_unhindered)
            .map(|rank| profiles[rank].as_rear_rank())
            .collect();
        tables.support(troop, profiles[foe].troop, ranks.iter().copied())
    }

    pub(super) fn is_uphill(&self, element: usize, foe: usize) -> bool {
        let centres = [element, foe].map(|side| self.base(side).centre);
        self.ground.uphill_of(centres) == Some(0)
    }

    /// What affects an element in close combat with this enemy.
    fn in_close_combat(&self, element: usize, foe: usize) -> Combatant {
        let state = &self.elements[element];
        let is_facing_foe = state
            .foe
            .is_some_and(|(enemy, _)| usize::from(enemy) == foe);
        let flankers = self
            .flankers_of(element)
            .filter(|&enemy| enemy != foe)
            .count();
        let overlappers = if is_facing_foe {
            self.overlappers(element, state.pose)
                .iter()
                .flatten()
                .count()
        } else {
            0
        };
        let attacked = if !is_facing_foe {
            Attacked::OnlyInFlank
        } else if flankers > 0 {
            Attacked::AlsoInFlank
        } else {
            Attacked::InFront
        };

        Combatant {
            attacked,
            overlaps: (flankers + overlappers).min(MAX_OVERLAPS) as u8,
            support: self.support(element, foe).ranks,
            is_uphill: self.is_uphill(element, foe),
            ..self.combatant(element)
        }
    }

    /// The close combat that an element is in, with its two elements, the active side's first.
    pub fn combat_of(&self, element: usize) -> Option<([usize; 2], ElementCombat)> {
        let element = self.rank_that_fights_for(element);
        let foe = match self.elements[element].foe {
            Some((foe, _)) => self.rank_that_fights_for(foe.into()),
            None => self.attackers_of(element).next()?.0,
        };
        let elements = if self.team(element) == self.active {
            [element, foe]
        } else {
            [foe, element]
        };

        let combatants =
            [0, 1].map(|side| self.in_close_combat(elements[side], elements[1 - side]));
        Some((
            elements,
            ElementCombat::new(self.rules.clone(), CombatPair(combatants)),
        ))
    }

    /// Starts the next close combat of this bound. `None` once all have been fought.
    pub(super) fn next_combat(&mut self, report: &mut impl FnMut(Event)) -> Option<Phase> {
        if !self.is_combat_begun {
            self.is_combat_begun = true;
            self.mark_combats_due();
        }

        let everyone = [self.active, self.active.other()]
            .into_iter()
            .flat_map(|team| self.roster.sides[team].clone());
        let is_due = |element: usize| self.elements[element].this_bound.has_combat_due;
        let contacts = everyone.filter_map(|element| {
            let (foe, face) = self.elements[element].foe?;
            let foe = usize::from(foe);
            (is_due(element) && is_due(foe)).then_some((element, foe, face))
        });
        // Frontal combats come first, so that an element on a flank adds to one of those instead of
        // fighting its own.
        let (element, foe, face) = contacts.min_by_key(|&(.., face)| face != Face::Front)?;

        if face != Face::Front && !self.rules.has(Change::Flanks) {
            self.turn_to_face(foe, element, report);
        }
        for fighter in [element, foe] {
            self.elements[fighter].this_bound.has_combat_due = false;
            self.elements[fighter].is_goaded = false;
            for rank in self.shared_ranks(fighter).collect::<Vec<_>>() {
                self.elements[rank].this_bound.has_combat_due = false;
            }
        }
        self.combat_of(element)
            .map(|(elements, clash)| Phase::Fighting { elements, clash })
    }

    fn mark_combats_due(&mut self) {
        for element in 0..self.elements.len() {
            let state = &mut self.elements[element];
            if state.is_on_field() && state.is_engaged() {
                state.this_bound.has_combat_due = true;
                self.disturb(element);
            }
        }
    }

    /// Applies the result of a close combat or of shooting. If the winner earns a further move, it
    /// returns the phase for that.
    pub(super) fn apply_result(
        &mut self,
        elements: [usize; 2],
        pair: &CombatPair,
        result: &CombatResult,
        report: &mut impl FnMut(Event),
    ) -> Option<Phase> {
        let Some(side) = result.winner().filter(|_| !pair.is_shooting()) else {
            self.apply_fates(elements, pair, result, report);
            return None;
        };

        // Who helped must be found before the loser moves.
        let follow_up = self.reward_winners(elements, pair, side);
        let flankers: Vec<usize> = self.flankers_of(elements[side]).collect();
        self.apply_fates(elements, pair, result, report);

        let loser = elements[1 - side];
        let is_loser_gone = match result.fates[1 - side] {
            Fate::Stands => return None,
            Fate::Recoils => !self.elements[loser].is_on_field(),
            Fate::Flees | Fate::Destroyed => true,
        };
        if pair.0[side].attacked == Attacked::AlsoInFlank {
            self.recoil_flankers(&flankers, report);
        }
        self.advance_winner(elements[side], follow_up, is_loser_gone, report)
    }

    /// Recoils those on an enemy's flanks and rear, after he has beaten their friend at his front.
    fn recoil_flankers(&mut self, flankers: &[usize], report: &mut impl FnMut(Event)) {
        if !self.rules.plays(Refinement::FlankersRecoil) {
            return;
        }
        for &element in flankers {
            let is_fixed_in_place = matches!(
                self.roster.profiles[element].troop.kind,
                Kind::WarWagons | Kind::Baggage
            );
            if self.elements[element].is_on_field() && !is_fixed_in_place {
                report(Event::FlankerRecoiled { element });
                self.recoil(element, report);
            }
        }
    }

    /// Takes a retreat marker off the winner and all who helped it, and works out who follows up.
    fn reward_winners(&mut self, elements: [usize; 2], pair: &CombatPair, side: usize) -> FollowUp {
        let winner = elements[side];
        let loser = elements[1 - side];
        let mut helpers = Vec::new();
        if pair.0[1 - side].attacked != Attacked::OnlyInFlank {
            helpers.extend(
                self.overlappers(loser, self.elements[loser].pose)
                    .into_iter()
                    .flatten(),
            );
        }

        let ranks: Vec<usize> = self
            .ranks_behind(winner)
            .take(pair.0[side].support.into())
            .collect();
        for &element in ranks.iter().chain([&winner]).chain(&helpers) {
            let markers = &mut self.elements[element].markers;
            *markers = markers.saturating_sub(1);
        }

        // Foot do not follow mounted troops who charged them.
        let is_mounted = |element: usize| self.roster.profiles[element].troop.kind.is_mounted();
        let may_follow =
            self.elements[winner].has_charged || is_mounted(winner) || !is_mounted(loser);
        helpers.retain(|&helper| self.is_shock(helper, loser));
        FollowUp {
            is_due: self.rules.has(Change::FollowUp) && may_follow && self.is_shock(winner, loser),
            helpers,
        }
    }

    /// Makes each of the two elements turn, recoil, flee or die, as the result says.
    fn apply_fates(
        &mut self,
        elements: [usize; 2],
        pair: &CombatPair,
        result: &CombatResult,
        report: &mut impl FnMut(Event),
    ) {
        let is_flanked = |side: usize| pair.0[side].attacked == Attacked::OnlyInFlank;
        for side in [0, 1] {
            if is_flanked(side) && result.fates[side] == Fate::Stands {
                self.turn_to_face(elements[side], elements[1 - side], report);
            }
        }

        for side in [0, 1] {
            let element = elements[side];
            let foe = elements[1 - side];
            match result.fates[side] {
                _ if !self.elements[element].is_on_field() => continue,
                Fate::Stands => continue,
                Fate::Recoils => self.recoil(element, report),
                Fate::Flees => self.flee(element, report),
                Fate::Destroyed => {
                    let loses_second_rank = !pair.is_shooting()
                        && !is_flanked(side)
                        && self.support(element, foe).second_rank_dies;
                    let second_rank = self.behind(element);
                    self.remove(element, Presence::Destroyed, report);
                    if loses_second_rank && let Some(rank) = second_rank {
                        self.remove(rank, Presence::Destroyed, report);
                    }
                }
            }

            // An element that has already given way need not answer the same shooting again.
            self.awaiting_answer
                .retain(|&(target, _)| target != element);
        }
    }

    /// Follows up with the winner and its helpers. If the loser is gone, the winner may then use
    /// the rest of its move, and the phase for that is returned.
    fn advance_winner(
        &mut self,
        winner: usize,
        follow_up: FollowUp,
        is_loser_gone: bool,
        report: &mut impl FnMut(Event),
    ) -> Option<Phase> {
        if !self.elements[winner].is_on_field() || self.elements[winner].is_engaged() {
            return None;
        }
        if follow_up.is_due || self.roster.profiles[winner].is_impetuous {
            self.follow_up(winner, report);
        }
        if !follow_up.is_due {
            return None;
        }

        for helper in follow_up.helpers {
            if self.elements[helper].is_on_field() {
                self.follow_up(helper, report);
            }
        }

        let paces = (self.full_move(&[winner]) - self.depth(winner)).max(0.0) as u16;
        let may_pursue = is_loser_gone && paces > 0 && !self.elements[winner].is_engaged();
        may_pursue.then_some(Phase::Pursuing {
            element: winner,
            paces,
        })
    }

    /// Whether an element counts as shock troops against this enemy, and so follows up a win.
    fn is_shock(&self, element: usize, foe: usize) -> bool {
        let kind = self.roster.profiles[element].troop.kind;
        !kind.is_light()
            && !matches!(
                kind,
                Kind::Bowmen | Kind::Artillery | Kind::WarWagons | Kind::Baggage
            )
            && !self.going(element).is_bad()
            && !self.is_uphill(element, foe)
    }

    /// Advances an element by its own depth, with the ranks of its own kind or legion behind it.
    fn follow_up(&mut self, element: usize, report: &mut impl FnMut(Event)) {
        let profiles = &self.roster.profiles;
        let comes_along = |&rank: &usize| {
            let is_same_kind = profiles[rank].troop.kind == profiles[element].troop.kind;
            (is_same_kind || self.are_both_maniples(element, rank))
                && !self.elements[rank].is_engaged()
        };
        let mut file = vec![element];
        file.extend(self.ranks_behind(element).take_while(comes_along));

        let path = self.slide(&file, self.poses(&file), self.depth(element));
        if path.paces < 1.0 || self.elements[element].is_engaged() {
            return;
        }

        self.follow_path(&file, &path);
        for &member in &file {
            self.end_standing_orders(member);
        }
        self.elements[element].has_charged = true;
        report(Event::FollowedUp { element });
    }
}
