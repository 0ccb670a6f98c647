//! Whose eyes the campaign is seen through.

use std::fmt;
use std::sync::Arc;

use super::Workspace;
use crate::campaign::fact::{Fact, Stroke};
use crate::campaign::{Act, Campaign, Node, SideId};
use crate::text::shortened;

pub const ONLY_THE_UMPIRE: &str = "only the umpire can do that; change “Seen by” in the sidebar";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Viewer(pub Option<SideId>, String);

impl fmt::Display for Viewer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.1)
    }
}

impl Workspace {
    /// What every screen, search and export works on.
    pub fn campaign(&self) -> &Arc<Campaign> {
        self.past.as_ref().unwrap_or(self.present())
    }

    pub(super) fn present(&self) -> &Arc<Campaign> {
        self.seen.as_ref().map_or(self.document.campaign(), |(_, seen)| seen)
    }

    pub fn viewer(&self) -> Option<SideId> {
        self.seen.as_ref().map(|(side, _)| *side)
    }

    pub(super) fn see_as(&mut self, viewer: Option<SideId>) {
        let truth = self.document.campaign();
        self.past = None;
        self.seen = viewer
            .filter(|&side| truth.state().holds(Node::Side(side)))
            .map(|side| (side, Arc::new(truth.seen_by(side))));
    }

    pub(super) fn viewers(&self) -> Vec<Viewer> {
        let sides =
            self.campaign().state().standing_sides().map(|side| Viewer(Some(side.id), shortened(&side.name, 17)));
        std::iter::once(Viewer(None, "The umpire".to_owned())).chain(sides).collect()
    }

    /// Why these acts, or with none the passing of time, are not allowed. A side may only give its own forces their orders.
    pub fn refusal(&self, acts: &[Act]) -> Option<&'static str> {
        let is_barred = self.seen.is_some() && (acts.is_empty() || !acts.iter().all(|act| self.permits(act)));
        self.past.as_ref().map(|_| super::past::ONLY_TODAY).or(is_barred.then_some(ONLY_THE_UMPIRE))
    }

    fn permits(&self, act: &Act) -> bool {
        let is_an_order = |stroke: &Stroke| matches!(stroke, Stroke::Course(force, _) if self.campaign().state().theatre.forces.contains_key(force));
        matches!(act, Act::Enter(entry) if matches!(&entry.fact, Fact::Plan(plan) if plan.strokes.iter().all(is_an_order)))
    }
}
