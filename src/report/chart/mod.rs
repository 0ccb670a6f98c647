//! Charts: each is one drawing for the window, PNG and SVG.

mod draw;
mod effects;
mod export;
mod odds;

use std::collections::BTreeMap;

pub use draw::{Drawing, Look, register_fonts};
pub use export::Format;

use crate::campaign::fact::Fact;
use crate::campaign::{Campaign, Date, Day, Happening, Member, story};

/// What happened to the subject on one day.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DayNotes {
    pub fought: bool,
    pub lines: Vec<String>,
}

/// One unit's or character's effective EDNA at the end of each day.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoraleChart {
    pub title: String,
    pub subtitle: String,
    pub days: Vec<Day>,
    pub notes: BTreeMap<Date, DayNotes>,
}

impl MoraleChart {
    pub fn new(campaign: &Campaign, who: Member) -> Self {
        let state = campaign.state();
        let mut notes: BTreeMap<Date, DayNotes> = BTreeMap::new();
        for moment in campaign.moments(who) {
            let day = notes.entry(moment.date).or_default();
            day.lines.push(story::moment(campaign, &moment));
            if let Happening::Entry(id) = moment.what {
                day.fought |=
                    campaign.journal().get(id).is_some_and(|version| matches!(version.entry.fact, Fact::Battle(_)));
            }
        }
        Self {
            title: state.name(who).into_owned(),
            subtitle: state.parent(who.into()).map_or_else(String::new, |parent| state.path(parent).join(" · ")),
            days: campaign.days(who, state.start),
            notes,
        }
    }

    /// `7 June 1944 to 27 July 1944`.
    pub fn period(&self) -> String {
        match &self.days[..] {
            [] => String::new(),
            [only] => only.date.to_string(),
            [first, .., last] => format!("{} to {}", first.date, last.date),
        }
    }
}
