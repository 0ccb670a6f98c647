//! The orders that the DBM computer player considers for a single element (base of figures): to
//! attack a flank or a weak enemy, to overlap or support a friend's fight, to rally, or to get
//! nearer. Each is suggested with a score, roughly in elements that it expects to gain. The scores
//! are rules of thumb. Distances are in paces, and turns in steps of 5°. An element's *markers*
//! count the times that it has been pushed back, and it sheds them by halting to rally.

use super::Planner;
use crate::rules::dbm::battle::{Body, Order};
use crate::rules::dbm::{Change, FRONTAGE, Face, Heading, Kind, Pose};

/// An element farther than this from the enemy does nothing but get nearer.
const FIGHTING_DISTANCE: f32 = 450.0;
/// An approaching element keeps its heading if the enemy is within this many steps of dead ahead.
const KEEP_HEADING_WITHIN: i16 = 7;
/// The directions that an approach tries, in steps from the direct line, each with the share of the
/// score that it gets.
const APPROACHES: [(i16, f32); 3] = [(0, 1.0), (10, 0.9), (-10, 0.8)];

const OVERLAP_SCORE: f32 = 0.17;
const REAR_SUPPORT_SCORE: f32 = 0.14;
/// The score of attacking the flank or rear of an enemy who is already fighting.
const FLANKING_SCORE: f32 = 0.45;
/// Taken off the score of a frontal attack that takes an element out of its group.
const LEAVING_GROUP_PENALTY: f32 = 0.3;

/// The score of halting to rally, for each marker.
const RALLY_SCORE: f32 = 0.04;
/// The score of getting nearer, and what is added to the merit of any attack.
const ACTION_SCORE: f32 = 0.08;
/// Added to the gain of a flank attack, under the optional rule that makes those deadlier.
const SURPRISE_SCORE: f32 = 0.3;
/// Under that rule the target loses its combat factor, which is taken to be worth so many overlaps.
const SURPRISE_AS_OVERLAPS: i32 = 3;
/// An approach is not worth a PIP if it goes fewer paces than this.
const SHORTEST_APPROACH: f32 = 20.0;
/// An enemy within this many paces ahead is as good as touching.
const TOUCHING: f32 = 4.0;
const NO_SUPPORT: u8 = 0;
const NO_OVERLAPS: i32 = 0;

impl Planner<'_> {
    /// Suggests orders for one element. One that is in a group leaves it only to attack.
    pub(super) fn consider_single(&mut self, element: usize, is_in_group: bool) {
        let battle = self.battle;
        let state = battle.elements[element];
        let profile = battle.roster.profiles[element];
        let full_move = f32::from(profile.good_going_move());
        let Some((target, distance)) = self.nearest_target(element) else {
            return;
        };

        // An element that gives rear support to the friend in front stays where it is.
        let is_near = distance < FIGHTING_DISTANCE;
        let leader = if is_near {
            battle.in_front(element)
        } else {
            None
        };
        let is_supporting = leader.is_some_and(|leader| {
            battle.roster.profiles[leader].troop.kind == profile.troop.kind
                && battle.support(leader, target).ranks > 0
        });
        if is_supporting {
            return;
        }

        if distance < full_move + 1.5 * FRONTAGE {
            self.consider_attacks(element, full_move, is_in_group);
        }
        let advances_unordered = battle.is_impetuous(element) && state.halt.is_none();
        if is_in_group || advances_unordered {
            return;
        }

        if is_near {
            let places = self.helping_places(element, full_move);
            let is_helping = places.iter().any(|(place, _)| place.is_at(state.pose));
            if is_helping {
                return;
            }
            self.consider_helping(element, full_move, places);
        }
        if state.markers > 1 && distance > full_move {
            self.suggest_halt(
                Body::Element(element),
                RALLY_SCORE * f32::from(state.markers),
            );
        }
        if leader.is_none_or(|leader| !battle.elements[leader].is_engaged()) {
            self.consider_approaching(element, target, distance);
        }
    }

    /// Suggests moves toward a `target` that is `distance` away. Generals and weaker troops stop
    /// farther off.
    fn consider_approaching(&mut self, element: usize, target: usize, distance: f32) {
        let battle = self.battle;
        let pose = battle.elements[element].pose;
        let profile = battle.roster.profiles[element];
        let gain = self.gain_with_lead(element, target, NO_OVERLAPS);
        let stand_off = if profile.is_general {
            FIGHTING_DISTANCE
        } else if gain < self.threshold - 0.1 {
            2.0 * FRONTAGE
        } else {
            FRONTAGE / 2.0
        };
        if distance <= stand_off + FRONTAGE / 2.0 {
            return;
        }

        let score = (ACTION_SCORE + gain.clamp(-0.2, 0.2) / 4.0) * FIGHTING_DISTANCE
            / (FIGHTING_DISTANCE + distance);
        let paces = f32::from(profile.good_going_move()).min(distance - stand_off);
        let direction = Heading::of(battle.elements[target].pose.front - pose.front);
        let heading = if pose.heading.steps_to(direction).abs() <= KEEP_HEADING_WITHIN {
            pose.heading
        } else {
            direction
        };

        for (steps, share) in APPROACHES {
            let front = pose.front + direction.turned(steps).ahead() * paces;
            let order = Order::To(Pose { front, heading });
            self.suggest_move(
                Body::Element(element),
                order,
                score * share,
                SHORTEST_APPROACH,
            );
        }
    }

    /// Suggests each promising attack on an enemy edge within so many `paces`.
    pub(super) fn consider_attacks(&mut self, element: usize, paces: f32, is_in_group: bool) {
        let battle = self.battle;
        let front = battle.elements[element].pose.front;
        let profile = battle.roster.profiles[element];
        let is_heavy_foot = profile.troop.kind.is_foot() && !profile.troop.kind.is_light();

        for target in battle.side_near(profile.team.other(), front, paces + FRONTAGE) {
            // Foot who leave their line to chase skirmishers do not get back to it.
            if is_in_group
                && is_heavy_foot
                && battle.roster.profiles[target].troop.kind.skirmishes()
            {
                continue;
            }

            let enemy = battle.elements[target];
            for face in Face::ALL {
                let to = enemy.pose.facing_edge(face, battle.depth(target));
                let is_taken = face == Face::Front && enemy.foe.is_some();
                if to.front.distance(front) > paces + 1.0
                    || is_taken
                    || !battle.has_room(element, to, &[])
                {
                    continue;
                }

                let merit = if face == Face::Front {
                    self.frontal_merit(element, target, to, is_in_group)
                } else {
                    self.flank_merit(element, target)
                };
                if merit > 0.0 {
                    let score = (merit + ACTION_SCORE) * self.value_of(target);
                    self.suggest(
                        Body::Element(element),
                        Order::Engage { target, face },
                        score,
                    );
                }
            }
        }
    }

    /// How promising an attack on a target's front is, from the pose `to`. It is worth making if
    /// this is positive.
    fn frontal_merit(&self, element: usize, target: usize, to: Pose, is_in_group: bool) -> f32 {
        let battle = self.battle;
        let enemy = battle.elements[target];
        let count = |overlappers: [Option<usize>; 2]| {
            overlappers
                .into_iter()
                .flatten()
                .filter(|&other| other != element)
                .count() as i32
        };
        let overlaps = count(battle.overlappers(target, enemy.pose))
            - count(battle.overlappers(element, to))
            + i32::from(enemy.is_engaged());

        let penalty = if is_in_group {
            LEAVING_GROUP_PENALTY
        } else {
            0.0
        };
        self.expected_gain(element, target, NO_SUPPORT, overlaps) - self.threshold - penalty
    }

    /// The same for an attack on a target's flank or rear.
    fn flank_merit(&self, element: usize, target: usize) -> f32 {
        let battle = self.battle;
        if battle.elements[target].foe.is_some() {
            return FLANKING_SCORE - self.caution(element);
        }

        // The target's rear support will not count, so it is cancelled by giving the attacker as
        // much.
        let support = battle.support(target, element).ranks;
        if battle.rules.has(Change::Flanks) {
            SURPRISE_SCORE + self.expected_gain(element, target, support, SURPRISE_AS_OVERLAPS)
        } else {
            self.expected_gain(element, target, support, NO_OVERLAPS) - self.threshold
        }
    }

    /// How much destroying a target is worth, compared with an ordinary element.
    fn value_of(&self, target: usize) -> f32 {
        let profile = &self.battle.roster.profiles[target];
        if self.battle.is_demoralised(target) {
            0.05
        } else if profile.is_general {
            2.0
        } else if profile.troop.kind == Kind::Psiloi {
            0.6
        } else {
            1.0
        }
    }

    /// The places beside and behind nearby friends from which an element would help their fights,
    /// each with its score.
    fn helping_places(&self, element: usize, paces: f32) -> Vec<(Pose, f32)> {
        let battle = self.battle;
        let profiles = &battle.roster.profiles;
        let profile = profiles[element];
        let front = battle.elements[element].pose.front;

        let mut places = Vec::new();
        for friend in battle.side_near(profile.team, front, paces + 1.5 * FRONTAGE) {
            let Some((foe, Face::Front)) = battle.elements[friend].foe else {
                continue;
            };
            let pose = battle.elements[friend].pose;
            for sideways in [-FRONTAGE, FRONTAGE] {
                places.push((pose.shifted(sideways, 0.0), OVERLAP_SCORE));
            }

            let as_second_rank = std::iter::once(profile.as_rear_rank());
            let support = battle.rules.tables.support(
                profiles[friend].troop,
                profiles[usize::from(foe)].troop,
                as_second_rank,
            );
            if support.ranks > 0 {
                places.push((
                    pose.facing_edge(Face::Rear, battle.depth(friend)),
                    REAR_SUPPORT_SCORE,
                ));
            }
        }
        places
    }

    /// Suggests a move to each of the helping `places` that is within so many `paces`.
    fn consider_helping(&mut self, element: usize, paces: f32, places: Vec<(Pose, f32)>) {
        if self.battle.roster.profiles[element].is_general {
            return;
        }

        let front = self.battle.elements[element].pose.front;
        for (place, score) in places {
            // An enemy straight ahead of the place would make it a fight, and not an overlap.
            if place.front.distance(front) <= paces
                && self.enemy_ahead(element, place, TOUCHING).is_none()
            {
                self.suggest(Body::Element(element), Order::To(place), score);
            }
        }
    }
}
