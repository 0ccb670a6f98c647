//! The danger that an element (base of figures) of the DBM computer player would be in at a place:
//! the most that the enemy could expect to gain by attacking or shooting at it in his next bound,
//! or turn. Distances are in paces.

use std::cell::OnceCell;

use super::appraisal::Fighter;
use super::planner::{Enemy, Planner, Threat};
use crate::rules::dbm::battle::matchups::Approach;
use crate::rules::dbm::{FRONTAGE, Face, Pose};

/// Shooting needs no order and happens in both sides' bounds, so it counts this many times over.
const SHOOTING_WEIGHT: f32 = 1.82;
/// The share of what an enemy could gain elsewhere that is taken off the danger from him.
const OTHER_TARGETS: f32 = 0.7;
/// No edge of an element is farther than this from the middle of its front.
const FARTHEST_EDGE: f32 = FRONTAGE;

/// Whether an attacker at `from` has a straight way to this edge of an element at `pose`, without
/// crossing that element.
pub fn is_in_view(face: Face, pose: Pose, from: Pose) -> bool {
    let offset = pose.to_local(from.front);
    match face {
        Face::Front => offset.y > -FRONTAGE / 2.0,
        Face::Left => offset.x < -FRONTAGE / 2.0,
        Face::Right => offset.x > FRONTAGE / 2.0,
        Face::Rear => offset.y < -FRONTAGE / 2.0,
    }
}

impl Planner<'_> {
    /// The danger to an element that stands free at a pose.
    pub fn danger_at(&self, element: usize, pose: Pose) -> f32 {
        self.danger(element, pose, None, None)
    }

    /// The danger to an element at a pose, weighted by the general's wariness. It may be fighting a
    /// `foe` front to front there, and one enemy may be `ignored`.
    pub fn danger(
        &self,
        element: usize,
        pose: Pose,
        foe: Option<usize>,
        ignored: Option<usize>,
    ) -> f32 {
        let fighter = self.alone(element, pose);
        let blockers: [OnceCell<Option<usize>>; Face::ALL.len()] = Default::default();
        let mut worst: f32 = 0.0;

        for enemy in &self.enemies {
            let farthest = enemy.reach + enemy.range.max(FARTHEST_EDGE);
            let is_near = enemy.pose.front.distance_squared(pose.front) <= farthest * farthest;
            if !is_near || enemy.reach == 0.0 || Some(enemy.element) == ignored {
                continue;
            }
            if foe.is_none() {
                worst = worst.max(self.danger_of_shooting(enemy, fighter));
            }

            let is_open = |face: Face| {
                let blocker =
                    blockers[face as usize].get_or_init(|| self.blocker(element, pose, face));
                blocker.is_none_or(|blocker| blocker == enemy.element || Some(blocker) == ignored)
            };
            let gain = self.best_attack_on(fighter, foe, enemy, is_open);
            if gain > worst {
                // He might have found another target anyway.
                let threat = self.threat(enemy);
                let otherwise = if threat.target == Some(element) {
                    threat.next_best
                } else {
                    threat.gain
                };
                worst = worst.max(gain - OTHER_TARGETS * otherwise);
            }
        }
        worst * self.plan.wariness
    }

    /// The most that any enemy could gain by attacking one flank of an element at a pose.
    pub fn danger_to_flank(&self, element: usize, pose: Pose, flank: Face) -> f32 {
        let fighter = self.alone(element, pose);
        let is_open = |face| face == flank && self.blocker(element, pose, face).is_none();
        self.enemies
            .iter()
            .filter(|enemy| {
                enemy.pose.front.distance_squared(pose.front)
                    <= (enemy.reach + FARTHEST_EDGE).powi(2)
            })
            .map(|enemy| self.best_attack_on(fighter, None, enemy, is_open))
            .fold(0.0, f32::max)
    }

    /// The most that an enemy could gain by attacking a fighter, who may be fighting a `foe` front
    /// to front. `is_open` says whether an edge has room for him.
    fn best_attack_on(
        &self,
        fighter: Fighter,
        foe: Option<usize>,
        enemy: &Enemy,
        is_open: impl Fn(Face) -> bool,
    ) -> f32 {
        let mut best: f32 = 0.0;
        for face in Face::ALL {
            let contact = fighter
                .pose
                .facing_edge(face, self.battle.depth(fighter.element));
            let can_attack = enemy.pose.front.distance_squared(contact.front)
                <= enemy.reach * enemy.reach
                && is_in_view(face, fighter.pose, enemy.pose)
                && !(face == Face::Front && foe.is_some())
                && is_open(face);
            if can_attack {
                let attacker = self.alone(enemy.element, contact);
                best = best.max(self.danger_of_attack(attacker, fighter, face, foe));
            }
        }
        best
    }

    /// The best attacks that an enemy could make in his next bound, as things stand.
    pub fn threat(&self, enemy: &Enemy) -> Threat {
        let battle = self.battle;
        *self.threats[enemy.element].get_or_init(|| {
            let mut threat = Threat::default();
            let own_side = battle.team(enemy.element).other();
            for target in battle.side_near(own_side, enemy.pose.front, enemy.reach + FARTHEST_EDGE)
            {
                let fighter = self.alone(target, battle.elements[target].pose);
                let is_open = |face| self.is_open(target, face, enemy.element);
                let gain = self.best_attack_on(fighter, battle.frontal_foe(target), enemy, is_open);
                threat.next_best = threat.next_best.max(gain.min(threat.gain));
                if gain > threat.gain {
                    threat.gain = gain;
                    threat.target = Some(target);
                }
            }
            threat
        })
    }

    fn danger_of_attack(
        &self,
        attacker: Fighter,
        fighter: Fighter,
        face: Face,
        foe: Option<usize>,
    ) -> f32 {
        match (face, foe) {
            (Face::Front, _) => self.gain(Approach::Charge, attacker, fighter),
            (_, None) => self.gain_from_flank(attacker, fighter),
            (_, Some(foe)) => {
                let foe = self.alone(foe, fighter.pose.facing_edge(Face::Front, 0.0));
                self.gain_from_surrounding(foe, fighter)
            }
        }
    }

    /// How much more an attacker gains from a frontal combat, once a friend of his is on the
    /// defender's flank or rear.
    pub fn gain_from_surrounding(&self, attacker: Fighter, defender: Fighter) -> f32 {
        let surrounded = Fighter {
            overlaps: defender.overlaps + 1,
            ..defender
        };
        self.gain(Approach::Surrounding, attacker, surrounded)
            - self.gain(Approach::Standing, attacker, defender)
    }

    /// What an enemy who can shoot gains, if the fighter is ahead of him and within his range and
    /// his move.
    pub fn danger_of_shooting(&self, enemy: &Enemy, fighter: Fighter) -> f32 {
        if enemy.range == 0.0 {
            return 0.0;
        }
        let offset = enemy.pose.to_local(fighter.pose.front);
        let is_in_lane = offset.x.abs() < 1.5 * FRONTAGE && offset.y > 0.0;
        if !is_in_lane || offset.y > enemy.range + enemy.reach {
            return 0.0;
        }

        let bounds_of_shooting = if offset.y <= enemy.range {
            SHOOTING_WEIGHT
        } else {
            1.0
        };
        let shooter = self.alone(enemy.element, enemy.pose);
        bounds_of_shooting * self.gain(Approach::Shooting, shooter, fighter)
    }
}
