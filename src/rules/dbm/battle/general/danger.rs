//! The danger that an element (base of figures) of the DBM computer player would be in at a place:
//! the most that the enemy could expect to gain by attacking or shooting at it in his next bound,
//! or turn. Distances are in paces.

use super::appraisal::Fighter;
use super::planner::{Enemy, Planner};
use crate::rules::dbm::battle::matchups::Approach;
use crate::rules::dbm::{FRONTAGE, Face, Pose};

/// Shooting needs no order and happens in both sides' bounds, so it counts this many times over.
const SHOOTING_WEIGHT: f32 = 2.0;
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
    /// The danger to an element at a pose, weighted by the general's wariness. If it would be
    /// fighting a `foe` to its front there, only other enemies count, and only on its other edges.
    pub fn danger(&self, element: usize, pose: Pose, foe: Option<usize>) -> f32 {
        let fighter = self.alone(element, pose);
        let mut open_faces = [None; Face::ALL.len()];
        let mut worst: f32 = 0.0;

        for enemy in &self.enemies {
            let farthest = enemy.reach + enemy.range.max(FARTHEST_EDGE);
            let is_near = enemy.pose.front.distance_squared(pose.front) <= farthest * farthest;
            if !is_near || enemy.reach == 0.0 || Some(enemy.element) == foe {
                continue;
            }
            if foe.is_none() {
                worst = worst.max(self.danger_of_shooting(enemy, fighter));
            }

            for (face, is_open) in Face::ALL.into_iter().zip(&mut open_faces) {
                let contact = pose.facing_edge(face, self.battle.depth(element));
                let can_reach = enemy.pose.front.distance(contact.front) <= enemy.reach
                    && is_in_view(face, pose, enemy.pose)
                    && !(face == Face::Front && foe.is_some());
                if can_reach && *is_open.get_or_insert_with(|| self.is_open(element, pose, face)) {
                    let attacker = self.alone(enemy.element, contact);
                    worst = worst.max(self.danger_of_attack(attacker, fighter, face, foe));
                }
            }
        }
        worst * self.plan.wariness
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
            (_, None) => self.gain(self.flank_approach(), attacker, fighter),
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
