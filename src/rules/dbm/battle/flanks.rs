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
    /// combat. There is no support in bad going.
    pub(super) fn shared_ranks(&self, element: usize) -> impl Iterator<Item = usize> {
        let count = match self.frontal_foe(element) {
            Some(foe)
                if self.rules.plays(Refinement::SupportFlanked)
                    && !self.going(element).is_bad() =>
            {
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
        let ranks_turn = self.rules.plays(Refinement::RanksTurn);
        let as_a_file = ranks_turn.then(|| self.turn_of_file(element, to)).flatten();
        let alone = || self.has_room(element, to, &[]).then(|| vec![(element, to)]);

        if let Some(moves) = as_a_file.or_else(alone) {
            for (rank, pose) in moves {
                self.place(rank, pose);
            }
            report(Event::TurnedToFace { element });
        }
    }

    /// Where a whole file stands once its front rank has turned to the pose `to`. As many ranks as
    /// fit line up behind it, and the rest step back out of its way. A rank that is in a combat of
    /// its own stays in it.
    fn turn_of_file(&self, element: usize, to: Pose) -> Option<Vec<(usize, Pose)>> {
        let is_free = |&rank: &usize| !self.elements[rank].is_engaged();
        let mut file = vec![element];
        file.extend(self.ranks_behind(element).take_while(is_free));
        if !self.has_room(element, to, &file) {
            return None;
        }

        let mut moves = vec![(element, to)];
        let mut ranks = file[1..].iter().copied().peekable();

        let mut lined_up = to.shifted(0.0, -self.depth(element));
        while let Some(rank) = ranks.next_if(|&rank| self.has_room(rank, lined_up, &file)) {
            moves.push((rank, lined_up));
            lined_up = lined_up.shifted(0.0, -self.depth(rank));
        }

        let mut stepped_back = self.elements[element].pose.shifted(0.0, -FRONTAGE);
        for rank in ranks {
            if !self.has_room(rank, stepped_back, &file) {
                return None;
            }
            moves.push((rank, stepped_back));
            stepped_back = stepped_back.shifted(0.0, -self.depth(rank));
        }
        Some(moves)
    }
}
