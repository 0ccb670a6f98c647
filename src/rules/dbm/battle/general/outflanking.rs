//! How the DBM computer player handles a group of light horse with a clear way ahead. It rides
//! round the enemy's flank, and then either makes for his baggage or wheels in behind him, so that
//! its elements (bases of figures) can fall on his rear one by one. Distances are in paces, and
//! turns in steps of 5°.

use glam::Vec2;

use super::front::Group;
use super::planner::{Enemy, Planner};
use crate::rules::dbm::{Heading, Kind};
use crate::rules::segment::nearest_on;

/// The group makes for a point this far behind the enemy.
const BEHIND_THE_ENEMY: f32 = 110.0;
/// How near to the rear of the enemy an outflanking group stops, and leaves the attack to its
/// single elements.
const STRIKING_DISTANCE: f32 = 140.0;
/// The score of stopping there.
const ARRIVAL_SCORE: f32 = 0.2;

/// The way to the baggage is clear if no enemy is within this distance of it.
const RAID_BERTH: f32 = 140.0;
/// The score of a move toward the baggage, before the group's weight.
const RAID_SCORE: f32 = 0.07;
/// The group goes straight on if the baggage is within this many steps of dead ahead.
const STRAIGHT_ON_WITHIN: i16 = 2;

impl Planner<'_> {
    /// Suggests that a group raid the baggage, or ride past the `nearest` enemy and wheel in behind
    /// him.
    pub fn consider_outflanking(&mut self, group: &Group, nearest: Enemy) {
        let is_poised_to_strike = |&member: &usize| {
            let front = self.battle.elements[member].pose.front;
            front.distance(nearest.pose.front) < STRIKING_DISTANCE
                && nearest.pose.to_local(front).y < 0.0
        };

        if let Some(baggage) = self.baggage_to_raid(group) {
            let turn = group
                .centre
                .heading
                .steps_to(Heading::of(baggage - group.centre.front));
            if turn.abs() <= STRAIGHT_ON_WITHIN {
                self.consider_advancing(group, RAID_SCORE * group.weight);
            } else {
                self.suggest_wheel(group, turn, RAID_SCORE);
            }
        } else if group.members.iter().any(is_poised_to_strike) {
            self.consider_holding(group, ARRIVAL_SCORE);
        } else {
            self.consider_seeking(group, nearest.pose.point(0.0, -BEHIND_THE_ENEMY));
        }
    }

    /// The nearest of the enemy's baggage, if the group has a clear way to it.
    fn baggage_to_raid(&self, group: &Group) -> Option<Vec2> {
        let start = group.centre.front;
        let is_baggage = |enemy: &&Enemy| self.kind(enemy.element) == Kind::Baggage;
        let places = self
            .enemies
            .iter()
            .filter(is_baggage)
            .map(|enemy| enemy.pose.front);
        let baggage =
            places.min_by(|one, other| one.distance(start).total_cmp(&other.distance(start)))?;

        let is_in_the_way = |enemy: &Enemy| {
            let front = enemy.pose.front;
            nearest_on(start, baggage, front).distance(front) < group.width / 2.0 + RAID_BERTH
        };
        let mut troops = self.enemies.iter().filter(|enemy| !is_baggage(enemy));
        (!troops.any(is_in_the_way)).then_some(baggage)
    }
}
