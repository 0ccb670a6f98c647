//! Positions and contacts in a DBM battle: which elements are near a point, which stand beside or
//! behind one another, and which are in close combat. Every move goes through `place`, which keeps
//! the record of contacts up to date.
//!
//! An element is one base of figures, named by its index in the roster. Distances are in paces.

use glam::Vec2;

use super::{Battle, Event, Presence};
use crate::rules::Team;
use crate::rules::dbm::{
    Base, Change, FIELD_SIZE, FRONTAGE, Face, Going, Heading, Kind, Pose, Refinement,
};

/// Paces by which two edges may miss each other and still be in line.
pub const SLACK: f32 = 3.0;

/// Whether the whole of a base is on the field, give or take a pace.
pub fn is_on_the_field(base: &Base) -> bool {
    base.corners()
        .iter()
        .all(|corner| corner.cmpge(Vec2::splat(-1.0)).all() && corner.cmple(FIELD_SIZE + 1.0).all())
}

impl Battle {
    /// The depth of an element's base.
    pub fn depth(&self, element: usize) -> f32 {
        self.roster.profiles[element].depth()
    }

    /// The rectangle that an element covers.
    pub fn base(&self, element: usize) -> Base {
        self.elements[element].pose.base(self.depth(element))
    }

    pub fn team(&self, element: usize) -> Team {
        self.roster.profiles[element].team
    }

    /// How hard the ground under an element is to cross.
    pub fn going(&self, element: usize) -> Going {
        self.ground.going(&self.base(element))
    }

    /// The elements of one side that are still on the field.
    pub fn side(&self, team: Team) -> impl Iterator<Item = usize> + Clone {
        self.roster.sides[team]
            .clone()
            .filter(|&element| self.elements[element].is_on_field())
    }

    /// The elements of one side whose fronts are within so many paces of a point.
    pub(super) fn side_near(
        &self,
        team: Team,
        point: Vec2,
        paces: f32,
    ) -> impl Iterator<Item = usize> + Clone {
        let range = self.roster.sides[team].clone();
        let near = self.elements[range.clone()].iter().zip(range);
        near.filter(move |(element, _)| {
            element.pose.front.distance_squared(point) <= paces * paces && element.is_on_field()
        })
        .map(|(_, element)| element)
    }

    /// The elements of both sides that a base could touch, if its front is within so many paces of
    /// a point.
    pub(super) fn within_reach(&self, point: Vec2, paces: f32) -> impl Iterator<Item = usize> {
        Team::BOTH
            .into_iter()
            .flat_map(move |team| self.side_near(team, point, paces + 2.0 * Base::REACH))
    }

    /// The nearest enemy that passes a test, and its distance, front to front.
    pub(super) fn nearest_enemy(
        &self,
        element: usize,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<(usize, f32)> {
        let front = self.elements[element].pose.front;
        let mut nearest: Option<(usize, f32)> = None;
        for enemy in self.side(self.team(element).other()) {
            let squared = self.elements[enemy].pose.front.distance_squared(front);
            if nearest.is_none_or(|(_, least)| squared < least) && is_wanted(enemy) {
                nearest = Some((enemy, squared));
            }
        }
        nearest.map(|(enemy, squared)| (enemy, squared.sqrt()))
    }

    /// Whether an element fits at a pose, ignoring the elements that are `leaving` their places.
    pub(super) fn has_room(&self, element: usize, pose: Pose, leaving: &[usize]) -> bool {
        let base = pose.base(self.depth(element));
        is_on_the_field(&base)
            && !self.within_reach(pose.front, 0.0).any(|other| {
                other != element && base.overlaps(&self.base(other)) && !leaving.contains(&other)
            })
    }

    /// The friend who stands straight behind an element, touching it.
    pub(super) fn behind(&self, element: usize) -> Option<usize> {
        let place = self.elements[element]
            .pose
            .facing_edge(Face::Rear, self.depth(element));
        self.side_near(self.team(element), place.front, SLACK)
            .find(|&friend| self.elements[friend].pose.heading == place.heading)
    }

    /// The unbroken file of friends behind an element, nearest first.
    pub(super) fn ranks_behind(&self, element: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(self.behind(element), |&rank| self.behind(rank))
    }

    /// The friend that an element stands straight behind, touching it.
    pub(super) fn in_front(&self, element: usize) -> Option<usize> {
        let pose = self.elements[element].pose;
        self.side_near(self.team(element), pose.front, Base::REACH)
            .find(|&friend| {
                pose.is_at(
                    self.elements[friend]
                        .pose
                        .facing_edge(Face::Rear, self.depth(friend)),
                )
            })
    }

    /// Whether two elements face the same way and are side by side or one straight behind the
    /// other.
    pub(super) fn are_in_touch(&self, one: usize, other: usize) -> bool {
        let pose = self.elements[one].pose;
        let other_pose = self.elements[other].pose;
        if pose.heading != other_pose.heading {
            return false;
        }

        let offset = pose.to_local(other_pose.front);
        let is_near = |value: f32, wanted: f32| (value - wanted).abs() < SLACK;
        let is_beside = is_near(offset.x.abs(), FRONTAGE) && is_near(offset.y, 0.0);
        let is_in_file = is_near(offset.x, 0.0)
            && (is_near(offset.y, -self.depth(one)) || is_near(offset.y, self.depth(other)));
        is_beside || is_in_file
    }

    /// The enemies that would overlap an element at this pose, on its left and on its right. An
    /// enemy overlaps by standing beside it, facing the other way, while not in a combat of its
    /// own. If their side edges touch, he overlaps even then.
    pub(super) fn overlappers(&self, element: usize, pose: Pose) -> [Option<usize>; 2] {
        let mut found = [None; 2];
        for enemy in self.side_near(self.team(element).other(), pose.front, 2.0 * FRONTAGE) {
            let state = &self.elements[enemy];
            let offset = pose.to_local(self.elements[enemy].pose.front);
            let is_beside = (offset.x.abs() - FRONTAGE).abs() < SLACK
                && pose.heading.steps_to(state.pose.heading) == Heading::HALF_TURN;
            let is_level =
                offset.y < SLACK && offset.y > SLACK - self.depth(element) - self.depth(enemy);

            let do_sides_touch = || offset.y < -SLACK && self.rules.plays(Refinement::SideOverlaps);
            if is_beside
                && is_level
                && (!state.is_engaged() || do_sides_touch())
                && self.roster.profiles[enemy].troop.kind != Kind::Baggage
            {
                found[usize::from(offset.x > 0.0)] = Some(enemy);
            }
        }
        found
    }

    /// Whether a mover on this heading can pass through another element. They must be friends that
    /// face the same way or opposite ways, and be light troops or different lines of a legion.
    pub(super) fn can_pass_through(&self, mover: usize, heading: Heading, other: usize) -> bool {
        let moving = &self.roster.profiles[mover];
        let standing = &self.roster.profiles[other];
        let kinds = [moving.troop.kind, standing.troop.kind];
        let are_light = kinds.contains(&Kind::Psiloi)
            || (kinds.contains(&Kind::LightHorse) && kinds.iter().all(|kind| kind.is_mounted()));
        let are_different_lines = self.rules.has(Change::Relays)
            && self.are_both_maniples(mover, other)
            && moving.maniple != standing.maniple;
        let are_parallel =
            heading.steps_to(self.elements[other].pose.heading) % Heading::HALF_TURN == 0;

        moving.team == standing.team
            && (are_light || are_different_lines)
            && are_parallel
            && !self.elements[other].is_engaged()
            && standing.troop.kind != Kind::Baggage
    }

    /// Ends every contact that an element is in.
    fn break_contacts(&mut self, element: usize) {
        if let Some((foe, _)) = self.elements[element].foe.take() {
            self.elements[usize::from(foe)].attackers -= 1;
        }
        if std::mem::take(&mut self.elements[element].attackers) > 0 {
            let enemies = self.roster.sides[self.team(element).other()].clone();
            for enemy in self.elements[enemies].iter_mut() {
                enemy.foe = enemy.foe.filter(|(foe, _)| usize::from(*foe) != element);
            }
        }
    }

    /// Moves an element to a pose, and works out which enemies it is now in contact with.
    pub(super) fn place(&mut self, element: usize, pose: Pose) {
        self.break_contacts(element);
        self.elements[element].pose = pose;
        for enemy in self.roster.sides[self.team(element).other()].clone() {
            let state = &self.elements[enemy];
            let is_near =
                state.pose.front.distance_squared(pose.front) <= Base::REACH * Base::REACH;
            if is_near && state.is_on_field() {
                self.note_contact(element, enemy);
                self.note_contact(enemy, element);
            }
        }
    }

    /// Records the contact if the attacker has no enemy yet, and its front edge is lined up against
    /// the defender.
    fn note_contact(&mut self, attacker: usize, defender: usize) {
        let pose = self.elements[attacker].pose;
        let defender_pose = self.elements[defender].pose;
        let face = Face::met(pose.heading, defender_pose.heading);
        let is_lined_up = pose.is_at(defender_pose.facing_edge(face, self.depth(defender)));
        if is_lined_up && self.elements[attacker].foe.is_none() {
            self.elements[attacker].foe = Some((defender as u16, face));
            self.elements[defender].attackers += 1;
        }
    }

    /// Takes an element off the field, as destroyed or as fled.
    pub(super) fn remove(&mut self, element: usize, how: Presence, report: &mut impl FnMut(Event)) {
        let is_trapped = false;
        self.lose(element, how, is_trapped, report);
    }

    /// Destroys an element that has no room to retreat.
    pub(super) fn destroy_trapped(&mut self, element: usize, report: &mut impl FnMut(Event)) {
        let is_trapped = true;
        self.lose(element, Presence::Destroyed, is_trapped, report);
    }

    /// Takes an element off the field, and demoralises its command if that reaches its break point.
    fn lose(
        &mut self,
        element: usize,
        how: Presence,
        is_trapped: bool,
        report: &mut impl FnMut(Event),
    ) {
        self.break_contacts(element);
        self.elements[element].presence = how;
        self.elements[element].this_bound.has_combat_due = false;
        report(Event::Lost {
            element,
            how,
            is_trapped,
        });

        let profile = self.roster.profiles[element];
        let break_point = self.roster.commands[profile.team][profile.command].break_point;
        let command = &mut self.commands[profile.team][profile.command];
        command.lost = command.lost + profile.loss;
        command.is_shaken |= profile.is_general;
        command.is_leaderless |= profile.is_general;
        if command.lost >= break_point && !command.is_demoralised {
            command.is_demoralised = true;
            report(Event::Demoralised {
                team: profile.team,
                command: profile.command,
            });
        }
    }

    /// Notes that an element has shot, been shot at or fought, which ends its standing orders.
    pub(super) fn disturb(&mut self, element: usize) {
        self.elements[element].this_bound.involved = true;
        self.end_standing_orders(element);
    }

    /// Ends an element's momentum or halt, for it and for all who took that order with it.
    pub(super) fn end_standing_orders(&mut self, element: usize) {
        let super::Element { momentum, halt, .. } = self.elements[element];
        if momentum.is_none() && halt.is_none() {
            return;
        }

        let friends = self.roster.sides[self.team(element)].clone();
        for friend in &mut self.elements[friends] {
            if friend.momentum == momentum {
                friend.momentum = None;
            }
            if friend.halt == halt {
                friend.halt = None;
            }
        }
    }
}
