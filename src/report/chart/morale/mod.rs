//! The morale chart: one quantity, such as morale or strength, plotted over time for a few
//! subjects. A subject is a unit, a character, or a group such as a formation.
//!
//! A [`Query`] says what to plot, and [`MoraleChart::new`] gathers the numbers from the campaign's
//! history. The Morale screen, the chronicle and the command line all use it.

mod csv;
mod draw;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::{Format, picture};
use crate::campaign::fact::{Fact, Tests};
use crate::campaign::review::{Quantity, Subject};
use crate::campaign::{
    Campaign, Date, DaySummary, EntryId, Member, MomentKind, Node, State, story,
};
use crate::report::ReportError;
use crate::rules::experience::Purpose;
use crate::rules::wear::Hardship;
use crate::text::{listed, shortened};

/// What a morale chart plots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    /// The subjects, one to a line. The first also has its stages of experience and battles marked.
    pub subjects: Vec<Subject>,
    pub quantity: Quantity,
    /// Whether the x axis counts each subject's days in combat, and not the calendar's days.
    pub by_combat_days: bool,
    /// The first and last dates.
    pub span: [Date; 2],
}

impl Query {
    pub const MAX_SUBJECTS: usize = 5;

    /// The usual query: one subject's EDNA (morale rating) over the whole campaign.
    pub fn of(state: &State, subject: Subject) -> Self {
        Self {
            subjects: vec![subject],
            quantity: Quantity::Edna,
            by_combat_days: false,
            span: [state.start, state.date],
        }
    }
}

/// What happened to the first subject on one day.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DayNotes {
    pub fought: bool,
    /// The hardship for which it tested its morale, if any.
    pub hardship: Option<Hardship>,
    /// A sentence for each event.
    pub lines: Vec<String>,
    /// The journal entry to open for the day: its battle, or else its last entry.
    pub entry: Option<EntryId>,
}

/// One point on a subject's line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DataPoint {
    /// The point's place along the chart, in days.
    pub x: f64,
    pub value: f64,
    pub date: Date,
}

/// One subject's line.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: String,
    pub readings: Vec<DataPoint>,
}

impl Series {
    fn of(campaign: &Campaign, subject: Subject, query: &Query) -> Self {
        const MAX_NAME_LENGTH: usize = 120;

        let mut readings = Vec::<DataPoint>::new();
        let mut days_fought = 0.0;
        let mut previous_lifetime = 0.0;
        for (date, [value, lifetime]) in campaign.readings(subject, query.quantity, query.span) {
            // Replacements dilute a unit's lifetime days in combat, but the line never goes back.
            days_fought += f64::max(lifetime - previous_lifetime, 0.0);
            previous_lifetime = lifetime;

            let x = if query.by_combat_days {
                days_fought.round()
            } else {
                date.days_since(query.span[0]).into()
            };
            readings.pop_if(|earlier| earlier.x == x);
            readings.push(DataPoint { x, value, date });
        }
        Self {
            name: shortened(&subject.name(campaign.state()), MAX_NAME_LENGTH),
            readings,
        }
    }

    /// The reading that holds at a point along the chart.
    pub fn at(&self, x: f64) -> Option<DataPoint> {
        if x >= self.readings.last()?.x + 1.0 {
            return None;
        }
        let reached = self.readings.partition_point(|reading| reading.x <= x);
        self.readings[..reached].last().copied()
    }
}

/// The numbers of a morale chart, ready to be drawn or exported.
#[derive(Clone, Debug, PartialEq)]
pub struct MoraleChart {
    pub query: Query,
    pub title: String,
    pub subtitle: String,
    pub series: Vec<Series>,
    /// The first subject's state on each day. Empty unless it is one unit or character.
    pub days: Vec<DaySummary>,
    pub notes: BTreeMap<Date, DayNotes>,
    /// The low, median and high of each day after the last.
    pub forecast: Vec<[f64; 3]>,
    /// The highest square of the morale board, which sets the scale when squares are plotted.
    last_square: u16,
}

impl MoraleChart {
    pub fn new(campaign: &Campaign, query: Query) -> Self {
        let state = campaign.state();
        let series: Vec<Series> = query
            .subjects
            .iter()
            .map(|&subject| Series::of(campaign, subject, &query))
            .collect();

        let [from, until] = query.span;
        let first_member = query.subjects.first().and_then(|subject| subject.member());
        let mut days = Vec::new();
        let mut notes = BTreeMap::new();
        if let Some(member) = first_member {
            days = campaign.daily_history(member, from);
            days.retain(|day| day.date <= until);
            notes = notes_by_day(campaign, member, query.span);
        }

        Self {
            title: listed(series.iter().map(|series| &series.name)),
            subtitle: subtitle(state, &query, first_member),
            last_square: state.rules.board.last().0,
            forecast: Vec::new(),
            query,
            series,
            days,
            notes,
        }
    }

    /// The first subject's state on a date.
    pub fn day(&self, date: Date) -> Option<&DaySummary> {
        let index = date.days_since(self.days.first()?.date);
        self.days.get(usize::try_from(index).ok()?)
    }

    pub fn export(&self, format: Format) -> Result<Vec<u8>, ReportError> {
        if format == Format::Csv {
            self.csv()
        } else {
            picture(self, [&self.title, &self.subtitle], format)
        }
    }
}

fn notes_by_day(campaign: &Campaign, member: Member, span: [Date; 2]) -> BTreeMap<Date, DayNotes> {
    let mut notes: BTreeMap<Date, DayNotes> = BTreeMap::new();
    for moment in campaign.moments_between(member, span[0], span[1]) {
        let day = notes.entry(moment.date).or_default();
        day.lines.push(story::describe_moment(campaign, &moment));
        if let MomentKind::Entry(id) = moment.kind
            && let Some(version) = campaign.journal().get(id)
            && let Fact::Tests(Tests {
                purpose: Purpose::Hardship(hardship),
                ..
            }) = version.entry.fact
        {
            day.hardship = Some(hardship);
        }
        if !day.fought
            && let MomentKind::Entry(id) = moment.kind
        {
            day.entry = Some(id);
            day.fought = campaign
                .journal()
                .get(id)
                .is_some_and(|version| matches!(version.entry.fact, Fact::Battle(_)));
        }
    }
    notes
}

/// Names the quantity and the period, and then the first subject's formation or how it is averaged.
fn subtitle(state: &State, query: &Query, first_member: Option<Member>) -> String {
    let mut text = query.quantity.to_string();
    if query.by_combat_days {
        text += " by days in combat";
    }

    let [from, until] = query.span;
    text += &format!(", {from}");
    if until != from {
        text += &format!(" to {until}");
    }

    if let Some(parent) = first_member.and_then(|member| state.parent(Node::from(member))) {
        text += &format!(" · {}", state.path(parent).join(" · "));
    } else if query.quantity != Quantity::Strength {
        text += " · a mean by strength";
    }
    text
}
