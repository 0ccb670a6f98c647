//! Dismounting in a DBM battle. The tables say which mounted troops may fight on foot, and as what.
//! They stay on foot for the rest of the battle.
//!
//! An element is one base of figures, named by its index in the roster.

use super::Battle;
use super::moving::Path;
use crate::rules::dbm::Pose;
use crate::rules::{Fixed, Refused};

/// Troops who dismount in either side's first bound count as having deployed on foot.
const LAST_OPENING_BOUND: u16 = 2;

impl Battle {
    /// Whether dismounting now costs nothing, and leaves the troops free to move.
    pub(super) fn is_dismounting_free(&self) -> bool {
        self.bound <= LAST_OPENING_BOUND
    }

    /// Where the members stand once those who can have dismounted. Each rank closes up on the one
    /// in front, since foot have shallower bases.
    pub(super) fn dismounted_path(&self, members: &[usize]) -> Result<Path, Refused> {
        if members
            .iter()
            .all(|&member| self.roster.on_foot(member).is_none())
        {
            return Err(Refused::Illegal("these troops cannot dismount"));
        }

        let depth_given_up = |element: usize| {
            let row = self
                .roster
                .on_foot(element)
                .and_then(|troop| self.rules.tables.row(troop));
            row.map_or(0.0, |row| self.depth(element) - f32::from(row.depth))
        };
        if members.iter().any(|&member| depth_given_up(member) < 0.0) {
            return Err(Refused::Illegal("they would need more room on foot"));
        }

        let closed_up = |&member: &usize| -> Pose {
            let ranks_ahead =
                std::iter::successors(self.in_front(member), |&rank| self.in_front(rank));
            let paces = ranks_ahead
                .take_while(|rank| members.contains(rank))
                .map(depth_given_up)
                .sum();
            self.elements[member].pose.shifted(0.0, paces)
        };
        Ok(Path {
            poses: members.iter().map(closed_up).collect(),
            ..Path::default()
        })
    }

    /// Turns those of the members who can dismount into foot.
    pub(super) fn dismount(&mut self, members: &[usize]) {
        let mut roster = (*self.roster).clone();
        for &member in members {
            if let Some(troop) = self.roster.on_foot(member) {
                roster.change_type(member, troop);
            }
        }
        self.roster = Fixed::new(roster);
    }
}
