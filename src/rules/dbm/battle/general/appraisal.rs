//! What a fight is worth to the DBM computer player. The gain from a fight is the harm that the
//! attacker can expect to do, less the harm that he can expect to take, counted in ordinary
//! elements (bases of figures).

use super::planner::Planner;
use crate::rules::dbm::battle::matchups::{Approach, BadThrows, Fight};
use crate::rules::dbm::tables::Support;
use crate::rules::dbm::{Change, Halves, Pose, Troop};

/// What a general is worth beyond his element, since his loss can break the command.
const GENERALS_WORTH: f32 = 2.5;
/// The share by which an element is worth more when its command is about to break.
const LAST_STRAW: f32 = 0.8;
/// The worth of an element that counts for nothing toward breaking, or whose command has broken.
const LEAST_WORTH: f32 = 0.05;

/// The harm of giving ground: with a retreat marker, and without one.
const MARKED_RETREAT: f32 = 0.14;
const UNMARKED_RETREAT: f32 = 0.04;
/// The further harm of running away.
const FLIGHT: f32 = 0.1;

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

    /// How an attack on a flank or the rear is fought. Without Murphy's change, the target turns.
    pub fn flank_approach(&self) -> Approach {
        if self.battle.rules.has(Change::Flanks) {
            Approach::Flank
        } else {
            Approach::Charge
        }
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
        let share = |part: Halves, whole: Halves| (part.as_f64() / whole.as_f64()) as f32;
        let general = if profile.is_general {
            GENERALS_WORTH
        } else {
            0.0
        };
        let plain_worth = share(profile.loss, Halves::ONE).max(LEAST_WORTH) + general;
        plain_worth * (1.0 + LAST_STRAW * share(state.lost, break_point))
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
