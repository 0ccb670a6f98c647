//! Attacks on the flank or rear in a DBM battle: who counts as flanking whom, and how the target
//! turns to face.
//!
//! An element is one base of figures, named by its index in the roster. A file is an element and
//! the ranks straight behind it.

use super::{Battle, Event};
use crate::rules::dbm::{FRONTAGE, Face, Pose, Refinement};

impl Battle {
    /// The enemies whose front edge is against this element, each with the edge that it touches.
    pub(super) fn attackers_of(&self, element: usize) -> impl Iterator<Item = (usize, Face)> {
        // The count of attackers saves searching the whole enemy army when there are none.
        let count = self.elements[element].attackers.into();
        let attackers = self
            .side(self.team(element).other())
            .filter_map(move |enemy| {
                let (target, face) = self.elements[enemy].foe?;
                (usize::from(target) == element).then_some((enemy, face))
            });
        attackers.take(count)
    }

    /// The enemy that an element is fighting front to front.
    pub(super) fn frontal_foe(&self, element: usize) -> Option<usize> {
        match self.elements[element].foe {
            Some((foe, Face::Front)) => Some(foe.into()),
            _ => None,
        }
    }

    /// The ranks whose attackers count against this element, because they support it in a frontal
    /// combat.
    pub(super) fn shared_ranks(&self, element: usize) -> impl Iterator<Item = usize> {
        let count = match self.frontal_foe(element) {
            Some(foe) if self.rules.plays(Refinement::SupportFlanked) => {
                self.support(element, foe).ranks
            }
            _ => 0,
        };
        self.ranks_behind(element).take(count.into())
    }

    /// The element whose combat an attack on this one counts in: the front rank that it supports,
    /// or else itself.
    pub(super) fn rank_that_fights_for(&self, element: usize) -> usize {
        let ranks_ahead =
            std::iter::successors(self.in_front(element), |&rank| self.in_front(rank));
        ranks_ahead
            .last()
            .filter(|&front| self.shared_ranks(front).any(|rank| rank == element))
            .unwrap_or(element)
    }

    /// The enemies on the flanks and rear of an element, or of the ranks that support it.
    pub(super) fn flankers_of(&self, element: usize) -> impl Iterator<Item = usize> {
        std::iter::once(element)
            .chain(self.shared_ranks(element))
            .flat_map(|rank| self.attackers_of(rank))
            .filter(|&(_, face)| face != Face::Front)
            .map(|(enemy, _)| enemy)
    }

    /// Turns an element that is attacked in flank or rear toward its attacker, if there is room.
    pub(super) fn turn_to_face(
        &mut self,
        element: usize,
        attacker: usize,
        report: &mut impl FnMut(Event),
    ) {
        let to = self.elements[attacker].pose.facing_edge(Face::Front, 0.0);
        let moves = if self.has_room(element, to, &[]) {
            Some(vec![(element, to)])
        } else if self.rules.plays(Refinement::RanksTurn) {
            self.turn_of_file(element, to)
        } else {
            None
        };

        if let Some(moves) = moves {
            for (rank, pose) in moves {
                self.place(rank, pose);
            }
            report(Event::TurnedToFace { element });
        }
    }

    /// Where a whole file stands once its front rank has turned to the pose `to`. As many ranks as
    /// fit line up behind it, and the rest step back out of its way.
    fn turn_of_file(&self, element: usize, to: Pose) -> Option<Vec<(usize, Pose)>> {
        let mut file = vec![element];
        file.extend(self.ranks_behind(element));
        if !self.has_room(element, to, &file) {
            return None;
        }

        let mut moves = vec![(element, to)];
        let mut next_turned = Some(to.shifted(0.0, -self.depth(element)));
        let mut next_stepped_back = self.elements[element].pose.shifted(0.0, -FRONTAGE);
        for &rank in &file[1..] {
            next_turned = next_turned.filter(|&pose| self.has_room(rank, pose, &file));
            let next = next_turned.as_mut().unwrap_or(&mut next_stepped_back);
            if !self.has_room(rank, *next, &file) {
                return None;
            }
            moves.push((rank, *next));
            *next = next.shifted(0.0, -self.depth(rank));
        }
        Some(moves)
    }
}
