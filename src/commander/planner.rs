//! What the computer commander has before him as he plans a day. The other files of this folder
//! each add one part of his work to it.

use super::intelligence::Intelligence;
use crate::campaign::theatre::{Network, Skill};
use crate::campaign::{SideId, State};

pub struct Planner<'a> {
    /// The campaign as he knows it.
    pub state: &'a State,
    pub network: &'a Network,
    pub intelligence: &'a Intelligence,
    pub side: SideId,
    pub skill: Skill,
}

impl Planner<'_> {
    /// The days until the campaign's last. They are infinite if it has none.
    pub fn days_left(&self) -> f64 {
        let last_day = self.state.theatre.goal.last_day;
        last_day.map_or(f64::INFINITY, |last| {
            last.days_since(self.state.date).into()
        })
    }
}
