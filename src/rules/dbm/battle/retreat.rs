//! Moves the losers of combats in a DBM battle. An element (one base of figures) that recoils steps
//! back and may push friends behind it. One that flees turns and runs a full move. One with no room
//! to do so is destroyed. Elements are named by their index in the roster, and distances are in
//! paces.

use super::moving::Path;
use super::space::{SLACK, is_on_the_field};
use super::{Battle, Event, Presence};
use crate::rules::Refused;
use crate::rules::dbm::{Change, FRONTAGE, Kind, Pose, Refinement};

/// The distance between the places that are tried in looking for room to stop.
const SEARCH_STEP: f32 = 5.0;
/// An element may go this much farther, to come out behind those that it passes through.
const EXTRA_TO_CLEAR: f32 = 300.0;

/// A friend that a recoil may push back.
struct Pushed {
    element: usize,
    /// How far the recoil goes before it starts to push this friend.
    after_paces: f32,
}

impl Battle {
    /// Whether an element can retreat through a friend who faces the same way. Psiloi (skirmishers
    /// on foot) go through any other troops. Under `Change::Relays`, a line of a legion goes
    /// through a later line.
    fn retires_through(&self, element: usize, other: usize) -> bool {
        let front = &self.roster.profiles[element];
        let rear = &self.roster.profiles[other];
        let is_relieved = self.rules.has(Change::Relays)
            && front
                .maniple
                .zip(rear.maniple)
                .is_some_and(|(line, rear_line)| line < rear_line);
        let slips_through = front.troop.kind == Kind::Psiloi && rear.troop.kind != Kind::Psiloi;
        let steps_apart = self.elements[element]
            .pose
            .heading
            .steps_to(self.elements[other].pose.heading);
        front.team == rear.team && (is_relieved || slips_through) && steps_apart.abs() <= 2
    }

    /// Whether both are friends that belong to lines of a Roman manipular legion.
    pub(super) fn are_both_maniples(&self, one: usize, other: usize) -> bool {
        let one = &self.roster.profiles[one];
        let other = &self.roster.profiles[other];
        one.team == other.team && one.maniple.is_some() && other.maniple.is_some()
    }

    /// The first element that this one would hit in going straight back up to `limit` paces, and
    /// how far away it is.
    fn first_behind(
        &self,
        element: usize,
        limit: f32,
        is_ignored: impl Fn(usize) -> bool,
    ) -> Option<(usize, f32)> {
        let base = self.base(element);
        let pose = self.elements[element].pose;
        let backward = -pose.heading.ahead();
        self.within_reach(pose.front, limit)
            .filter(|&other| other != element)
            .filter_map(|other| {
                Some((
                    other,
                    base.distance_to_touch(&self.base(other), backward, limit)?,
                ))
            })
            .filter(|&(other, paces)| paces < limit - 1.0 && !is_ignored(other))
            .min_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// The first free place at least `least` paces straight back that the element can reach.
    fn place_behind(
        &self,
        element: usize,
        least: f32,
        can_pass: impl Fn(usize) -> bool,
    ) -> Option<Pose> {
        let pose = self.elements[element].pose;
        let limit = least + EXTRA_TO_CLEAR;
        let farthest = self
            .first_behind(element, limit, can_pass)
            .map_or(limit, |(_, paces)| paces);
        (0..)
            .map(|step: u16| least + f32::from(step) * SEARCH_STEP)
            .take_while(|&paces| paces <= farthest + 0.5)
            .map(|paces| pose.shifted(0.0, -paces))
            .find(|&to| self.has_room(element, to, &[]))
    }

    /// Puts a retreating element in its new place, and gives it a retreat marker if it takes them.
    fn fall_back(&mut self, element: usize, to: Pose) {
        self.end_standing_orders(element);
        self.place(element, to);
        if self
            .rules
            .takes_markers(self.roster.profiles[element].troop)
        {
            let markers = &mut self.elements[element].markers;
            *markers = markers.saturating_add(1);
        }
    }

    /// Moves an element back by its depth, or its width if that is less. It passes through the
    /// friend behind it if it may, and otherwise pushes friends back as far as there is room.
    pub(super) fn recoil(&mut self, element: usize, report: &mut impl FnMut(Event)) {
        let wanted = self.depth(element).min(FRONTAGE);
        self.trample(element, wanted, report);
        if !self.elements[element].is_on_field() {
            return;
        }

        // A line that has already been relieved stands behind the others, and is passed with them.
        let can_pass =
            |other| self.retires_through(element, other) || self.are_both_maniples(element, other);
        if let Some((friend, _)) = self.first_behind(element, wanted, |_| false)
            && self.retires_through(element, friend)
            && let Some(to) = self.place_behind(element, wanted, can_pass)
        {
            self.fall_back(element, to);
            report(Event::Recoiled {
                element,
                pushed: 0,
                through: Some(friend),
            });
            return;
        }

        let (paces, mut pushed) = self.room_behind(element, wanted);
        if paces < 1.0 {
            self.destroy_trapped(element, report);
            return;
        }
        let to = self.elements[element].pose.shifted(0.0, -paces);
        if !is_on_the_field(&to.base(self.depth(element))) {
            self.remove(element, Presence::Fled, report);
            return;
        }

        pushed.retain(|friend| paces - friend.after_paces >= 1.0);
        for friend in &pushed {
            let pose = self.elements[friend.element].pose;
            self.fall_back(
                friend.element,
                pose.shifted(0.0, friend.after_paces - paces),
            );
        }
        self.fall_back(element, to);
        report(Event::Recoiled {
            element,
            pushed: pushed.len(),
            through: None,
        });
    }

    /// If the element is elephants, destroys the friends that it meets in recoiling so many paces.
    /// If it meets other elephants, both are destroyed.
    fn trample(&mut self, element: usize, paces: f32, report: &mut impl FnMut(Event)) {
        let are_elephants =
            |battle: &Self, one: usize| battle.roster.profiles[one].troop.kind == Kind::Elephants;
        if !are_elephants(self, element) || !self.rules.plays(Refinement::ElephantsTrample) {
            return;
        }

        while let Some((friend, _)) = self.first_behind(element, paces, |_| false)
            && self.team(friend) == self.team(element)
        {
            report(Event::Trampled {
                element: friend,
                by: element,
            });
            self.remove(friend, Presence::Destroyed, report);
            if are_elephants(self, friend) {
                return self.destroy_trapped(element, report);
            }
        }
    }

    /// The move by which an element breaks off from close combat: straight back, still facing the
    /// enemy, as far as it can.
    pub(super) fn breaking_off(&self, element: usize) -> Result<Path, Refused> {
        let state = &self.elements[element];
        let foe = self
            .frontal_foe(element)
            .filter(|_| state.attackers == 1 && self.rules.plays(Refinement::BreakingOff))
            .ok_or(Refused::Illegal(
                "it can break off only from an enemy at its front alone",
            ))?;

        let backward = |_, paces: f32| state.pose.shifted(0.0, -paces);
        let (full_move, going) = self.allowance(&[element], backward);
        if full_move <= self.full_move(&[foe]) {
            return Err(Refused::Illegal("it is no faster than its enemy"));
        }

        let can_pass = |other| self.can_pass_through(element, state.pose.heading, other);
        let farthest = self
            .first_behind(element, full_move, can_pass)
            .map_or(full_move, |(_, paces)| paces);
        let least = full_move.min(self.rules.tables.distances.breaking_off.into());
        let paces = (0..)
            .map(|step: u16| farthest - f32::from(step) * SEARCH_STEP)
            .take_while(|&paces| paces >= least.max(SEARCH_STEP))
            .find(|&paces| self.has_room(element, backward(0, paces), &[]))
            .ok_or(Refused::Illegal("there is no room behind it"))?;
        Ok(Path {
            poses: vec![backward(0, paces)],
            paces,
            going,
            ..Path::default()
        })
    }

    /// How far back an element can recoil, up to `wanted` paces, and the friends in its way that
    /// can be pushed.
    fn room_behind(&self, element: usize, wanted: f32) -> (f32, Vec<Pushed>) {
        let mut pushed = Vec::new();
        let mut rearmost = element;
        let mut gaps = 0.0;
        let mut room = wanted;

        while let Some((other, gap)) = self.first_behind(rearmost, room - gaps, |_| false) {
            if !self.can_push(rearmost, other, wanted) {
                return (gaps + gap, pushed);
            }

            // Anyone else in the way, to one side of the file, stops it too.
            if let Some((_, paces)) = self.first_behind(rearmost, room - gaps, |next| next == other)
            {
                room = gaps + paces;
            }
            rearmost = other;
            gaps += gap;
            pushed.push(Pushed {
                element: other,
                after_paces: gaps,
            });
        }
        (room, pushed)
    }

    /// Whether `rear` is a friend straight behind `front` that can be pushed back so many paces.
    fn can_push(&self, front: usize, rear: usize, paces: f32) -> bool {
        let front_pose = self.elements[front].pose;
        let state = &self.elements[rear];
        let is_in_file = state.pose.heading == front_pose.heading
            && front_pose.to_local(state.pose.front).x.abs() < SLACK;
        let is_immovable = matches!(
            self.roster.profiles[rear].troop.kind,
            Kind::Elephants | Kind::WarWagons | Kind::Baggage
        );

        self.team(rear) == self.team(front)
            && is_in_file
            && !state.is_engaged()
            && !is_immovable
            && is_on_the_field(&state.pose.shifted(0.0, -paces).base(self.depth(rear)))
    }

    /// Moves an element a full move straight back through any friends, and leaves it facing the
    /// rear.
    pub(super) fn flee(&mut self, element: usize, report: &mut impl FnMut(Event)) {
        let pose = self.elements[element].pose;
        let depth = self.depth(element);
        let mut paces = self.full_move(&[element]);
        if let Some((other, _)) = self.first_behind(element, paces, |_| false)
            && self.retires_through(element, other)
        {
            paces = paces.max(self.rules.tables.distances.flight_through.into());
        }
        if !is_on_the_field(&pose.shifted(0.0, -paces).base(depth)) {
            self.remove(element, Presence::Fled, report);
            return;
        }

        let is_friend = |other| self.team(other) == self.team(element);
        let place = self
            .place_behind(element, paces, is_friend)
            .or_else(|| self.place_behind(element, depth, is_friend));
        match place {
            Some(to) => self.fall_back(element, to.turned_about(depth)),
            None => self.destroy_trapped(element, report),
        }
    }
}
