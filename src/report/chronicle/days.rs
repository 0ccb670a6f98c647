//! The part of the chronicle's web page that steps through the campaign, with each day's map and
//! what happened on it.
//!
//! It needs no script. Each day has a radio button, and the style sheet shows only the day whose
//! button is chosen. The buttons are drawn as a strip, and the arrow keys step along it.

use maud::{Markup, html};

use crate::campaign::fact::{Entry, Fact, ForceEvent, MapChange};
use crate::campaign::story::{self, digest};
use crate::campaign::{Campaign, Date, State};
use crate::report::sketch::MapSketch;
use crate::report::svg_map::Atlas;
use crate::text::grouped;

/// A campaign of more days than this goes several days at a step.
const MOST_STEPS: usize = 400;
const FEWEST_STEPS: usize = 12;
/// A large campaign has fewer steps, so that no more forces than this are drawn in all. Ten places
/// count as one force.
const MOST_FORCES_DRAWN: usize = 20_000;
/// The steps grow longer if their maps would otherwise take more of the page than this.
const MOST_BYTES: usize = 5_000_000;
/// The most events that are listed for one step. The rest are only counted.
const MOST_EVENTS: usize = 15;

struct Step {
    title: String,
    map: Markup,
    events: Vec<String>,
    events_left_out: usize,
    has_a_battle: bool,
}

pub fn day_by_day(campaign: &Campaign, atlas: &mut Atlas) -> Markup {
    let steps = steps(campaign, atlas);
    let button = |index: Option<usize>, words: &str| {
        html! {
            @match index.filter(|&index| index < steps.len()) {
                Some(index) => { label for={ "d" (index) } { (words) } }
                None => { span { (words) } }
            }
        }
    };

    html! {
        div.days {
            @for (index, step) in steps.iter().enumerate() {
                input.battle[step.has_a_battle] type="radio" name="day" id={ "d" (index) }
                    title=(step.title) aria-label=(step.title) checked[index == 0];
                section {
                    nav {
                        (button(index.checked_sub(1), "← Earlier"))
                        b { (step.title) }
                        (button(Some(index + 1), "Later →"))
                    }
                    (step.map)
                    ul {
                        @for event in &step.events { li { (event) } }
                        @if step.events_left_out > 0 {
                            li { "And " (grouped(step.events_left_out as u64)) " more." }
                        }
                        @if step.events.is_empty() { li { "Nothing to report." } }
                    }
                }
                "\n"
            }
        }
    }
}

fn steps(campaign: &Campaign, atlas: &mut Atlas) -> Vec<Step> {
    let present = campaign.state();
    let size = present.theatre.forces.len() + present.theatre.places.len() / 10;
    let most_steps = (MOST_FORCES_DRAWN / size.max(1)).clamp(FEWEST_STEPS, MOST_STEPS);
    let entries: Vec<&Entry> = campaign.entries_in_force().collect();

    let mut steps = Vec::new();
    let mut remaining = &entries[..];
    let mut sketch = MapSketch::default();
    let mut days = [present.start; 2];
    let mut bytes_after_the_first = None;
    while let Ok(state) = campaign.state_on(days[1]) {
        let [first_day, last_day] = days;
        let (happened, later) =
            remaining.split_at(remaining.partition_point(|entry| entry.on <= last_day));
        remaining = later;
        if !state.theatre.places.is_empty() {
            sketch = sketch.next(&state);
            let title = if first_day == last_day {
                last_day.to_string()
            } else {
                format!("{} to {last_day}", first_day.medium())
            };
            let map = atlas.add(&sketch, &format!("The map on {last_day}"));
            steps.push(Step::new(title, map, &state, happened));
        }
        if last_day >= present.date {
            break;
        }

        let bytes = atlas.bytes() - *bytes_after_the_first.get_or_insert(atlas.bytes());
        let bytes_for_each = (bytes / steps.len().max(1)).max(1);
        let affordable = MOST_BYTES.saturating_sub(bytes) / bytes_for_each;
        let steps_left = most_steps.saturating_sub(steps.len()).min(affordable);
        days = [
            last_day.plus(1),
            next_stop(last_day, present.date, steps_left),
        ];
    }
    steps
}

/// The day on which the next step ends, if the rest of the campaign is to take so many.
fn next_stop(day: Date, today: Date, steps_left: usize) -> Date {
    let days_left = today.days_since(day).max(1) as usize;
    day.plus(days_left.div_ceil(steps_left.max(1)) as i32)
}

impl Step {
    fn new(title: String, map: Markup, state: &State, entries: &[&Entry]) -> Self {
        let mut told: Vec<&Entry> = entries
            .iter()
            .copied()
            .filter(|entry| digest::is_news(&entry.fact) || is_a_movement(&entry.fact))
            .collect();
        let events_left_out = told.len().saturating_sub(MOST_EVENTS);
        if events_left_out > 0 {
            told.sort_by_key(|entry| !digest::is_news(&entry.fact));
        }

        Self {
            title,
            map,
            events: told
                .iter()
                .take(MOST_EVENTS)
                .map(|entry| story::headline(state, entry))
                .collect(),
            events_left_out,
            has_a_battle: entries
                .iter()
                .any(|entry| matches!(entry.fact, Fact::Battle(_))),
        }
    }
}

/// Whether an entry tells of a force being ordered somewhere, or getting there.
fn is_a_movement(fact: &Fact) -> bool {
    fact.map_changes().iter().any(|change| {
        matches!(
            change,
            MapChange::Force {
                event: ForceEvent::OrderGiven(_) | ForceEvent::Arrived { .. },
                ..
            }
        )
    })
}
