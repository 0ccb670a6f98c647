//! What a fight is worth to the DBM computer player. The gain from a fight is the harm that the
//! attacker can expect to do, less the harm that he can expect to take, counted in ordinary
//! elements (bases of figures).

use super::planner::Planner;
use crate::rules::dbm::battle::matchups::{Approach, BadThrows, Fight};
use crate::rules::dbm::tables::Support;
use crate::rules::dbm::{Change, Halves, Pose, Troop};

/// What a general is worth beyond his element, since his loss can break the command.
const GENERALS_WORTH: f32 = 2.19;
/// An element is worth this much for itself. The rest of its worth is for bringing its command
/// nearer to breaking, which is `BREAKING_WORTH` for each element of the command's break point,
/// divided by the square of the losses still needed. `LAST_STRAW` is added to those losses, and the
/// smaller it is, the more the last of them count.
const OWN_WORTH: f32 = 0.26;
const BREAKING_WORTH: f32 = 6.27;
const LAST_STRAW: f32 = 1.59;
/// The share that is added to a flank attack by shock troops, who can go on along the line.
const ROLLING_UP: f32 = 0.74;
/// The worth of an element that counts for nothing toward breaking, or whose command has broken.
const LEAST_WORTH: f32 = 0.05;

/// The harm of giving ground: with a retreat marker, and without one.
const MARKED_RETREAT: f32 = 0.17;
const UNMARKED_RETREAT: f32 = 0.03;
/// The further harm of running away.
const FLIGHT: f32 = 0.03;

/// One side of a fight that might happen.
#[derive(Clone, Copy)]
pub struct Fighter {
    pub element: usize,
    pub troop: Troop,
    pub pose: Pose,
    pub support: Support,
    /// The enemies that would overlap it or be on its flanks.
    pub overlaps: usize,
}

impl Planner<'_> {
    /// An element by itself at a pose.
    pub fn alone(&self, element: usize, pose: Pose) -> Fighter {
        Fighter {
            element,
            troop: self.battle.roster.profiles[element].troop,
            pose,
            support: Support::default(),
            overlaps: 0,
        }
    }

    /// An element where it stands, with any support that it would have against this enemy.
    pub fn supported(&self, element: usize, foe: usize) -> Fighter {
        Fighter {
            support: self.battle.support(element, foe),
            ..self.alone(element, self.battle.elements[element].pose)
        }
    }

    /// An element in a frontal combat, as it stands.
    pub fn in_combat(&self, element: usize, foe: usize) -> Fighter {
        let battle = self.battle;
        let overlappers = battle.overlappers(element, battle.elements[element].pose);
        Fighter {
            overlaps: overlappers.iter().flatten().count() + battle.flankers_of(element).count(),
            ..self.supported(element, foe)
        }
    }

    /// The attacker's gain from an attack on the flank or rear of a defender who is not fighting.
    pub fn gain_from_flank(&self, attacker: Fighter, defender: Fighter) -> f32 {
        let rules = &self.battle.rules;
        // Without Murphy's change, the target turns to face.
        if !rules.has(Change::Flanks) {
            return self.gain(Approach::Charge, attacker, defender);
        }
        let pursues = rules.has(Change::FollowUp) && !attacker.troop.kind.is_light();
        let bonus = if pursues { ROLLING_UP } else { 0.0 };
        self.gain(Approach::Flank, attacker, defender) * (1.0 + bonus)
    }

    /// What losing an element costs its side.
    pub fn worth(&self, element: usize) -> f32 {
        let battle = self.battle;
        let profile = &battle.roster.profiles[element];
        let state = battle.command_state(element);
        if state.is_demoralised {
            return LEAST_WORTH;
        }

        let break_point = battle.roster.commands[profile.team][profile.command].break_point;
        let number = |halves: Halves| halves.as_f64() as f32;
        let still_needed = number(break_point - state.lost);
        let for_breaking =
            BREAKING_WORTH * number(break_point) / (still_needed + LAST_STRAW).powi(2);

        let general = if profile.is_general {
            GENERALS_WORTH
        } else {
            0.0
        };
        let size = number(profile.loss).max(LEAST_WORTH) + general;
        size * (OWN_WORTH + for_breaking)
    }

    /// The harm that these throws do to a fighter, on average.
    fn harm(&self, fighter: &Fighter, throws: BadThrows) -> f32 {
        let elements_lost = if fighter.support.second_rank_dies {
            2.0
        } else {
            1.0
        };
        let retreat = if self.battle.rules.takes_markers(fighter.troop) {
            MARKED_RETREAT
        } else {
            UNMARKED_RETREAT
        };

        let total = f32::from(throws.destroyed) * self.worth(fighter.element) * elements_lost
            + f32::from(throws.recoils) * retreat
            + f32::from(throws.flees) * (retreat + FLIGHT);
        total / BadThrows::OUT_OF
    }

    /// The attacker's gain from one round of a fight.
    pub fn gain(&self, approach: Approach, attacker: Fighter, defender: Fighter) -> f32 {
        let battle = self.battle;
        let table = battle.rules.tables.modifiers;
        let bases = [attacker, defender].map(|side| side.pose.base(battle.depth(side.element)));
        let is_close = approach != Approach::Shooting;
        let is_in_bad_going = is_close && battle.ground.going(&bases[1]).is_bad();
        let uphill = battle.ground.uphill_of(bases.map(|base| base.centre));

        let modifier = |side: usize, fighter: &Fighter| {
            let when = |applies: bool, modifier: i8| if applies { i32::from(modifier) } else { 0 };
            when(
                battle.roster.profiles[fighter.element].is_general,
                table.general,
            ) + when(is_close && uphill == Some(side), table.uphill)
                + when(battle.is_demoralised(fighter.element), table.demoralised)
                + when(!is_in_bad_going, fighter.support.ranks.cast_signed())
                + i32::from(table.overlap) * fighter.overlaps as i32
        };
        let fight = Fight {
            troops: [attacker.troop, defender.troop],
            approach,
            is_in_bad_going,
            modifiers: [modifier(0, &attacker), modifier(1, &defender)],
            markers: [attacker, defender].map(|side| battle.elements[side.element].markers),
        };

        let [taken, done] = battle.matchups.bad_throws(&battle.rules, fight);
        self.harm(&defender, done) - self.harm(&attacker, taken)
    }
}
