//! The panel beside the morale chart. It lists the units that need attention, says why the charted
//! unit's morale is what it is, and forecasts the coming days under each plan.
//!
//! EDNA is a unit's morale number: it passes a test by throwing that or less on 2D6.

use std::num::NonZeroU8;

use iced::widget::{Column, button, column, row, space, text};
use iced::{Center, Element, Fill};
use strum::VariantArray;

use super::Action;
use super::{Message, MoraleScreen};
use crate::campaign::Member;
use crate::campaign::review::{Forecast, ForecastPlan, ForecastSettings, Quantity, Subject};
use crate::campaign::roster::Headcount;
use crate::campaign::{Node, State};
use crate::report::chart::MoraleChart;
use crate::rules::experience::{Duty, Situation};
use crate::text::{counted, decimal, grouped, percent, shortened, signed};
use crate::ui::theme;
use crate::ui::widget::Segment;
use crate::ui::widget::{
    self, bold, divider, heading, link, muted, one_line, right_aligned, section, segmented_choice,
    small,
};

/// The lengths of forecast that are offered.
const FORECAST_DAYS: [u16; 3] = [7, 14, 28];
/// The rates of fighting that are offered, as one day in so many.
const FIGHTS_EVERY: [u8; 4] = [1, 3, 7, 14];
const MOST_SETBACKS: usize = 3;
/// How many units that need attention are listed at first, and after "And … more" is clicked.
const FEW_UNITS: usize = 4;
const MANY_UNITS: usize = 100;

/// Names a unit's side and the formation that holds it, since units' own names repeat.
fn side_and_formation(state: &State, unit: Node) -> String {
    let holders = state.parent(unit).map(|parent| state.path(parent));
    match holders.as_deref() {
        Some([side, .., formation]) => format!("{side} · {formation}"),
        Some([side]) => side.to_string(),
        _ => String::new(),
    }
}

/// Explains the charted unit's EDNA: its modifiers, and its latest setbacks. A formation has none.
fn explanation<'a>(chart: &'a MoraleChart, state: &State) -> Option<Column<'a, Message>> {
    let who = chart.query.subjects.first()?.member()?;
    let condition = state.condition(who)?;

    let mut sum = format!("Base {}", condition.edna);
    for factor in state.rules.factors(condition, &Situation::default()) {
        if factor.modifier != 0 {
            sum += &format!(
                ", {} {}",
                signed(factor.modifier),
                factor.cause.to_string().to_lowercase()
            );
        }
    }
    sum += &format!(
        ", after {}.",
        counted(condition.days.0.into(), "combat day")
    );

    let title = if condition.is_broken() {
        "Why it is broken".to_owned()
    } else {
        format!(
            "Why it tests at EDNA {}",
            state.rules.effective_edna(condition)
        )
    };
    Some(section(
        &title,
        column![text(sum).size(theme::DETAIL_SIZE)]
            .extend(setbacks(chart, who))
            .spacing(3),
    ))
}

/// The latest days on which a unit's EDNA or its marker fell. A click on one opens the journal.
fn setbacks(chart: &MoraleChart, who: Member) -> impl Iterator<Item = Element<'_, Message>> {
    let setbacks = chart.days.windows(2).rev().filter_map(|pair| {
        let [before, after] = pair else {
            return None;
        };
        let notes = chart.notes.get(&after.date)?;
        let has_fallen =
            after.edna < before.edna || after.condition.marker < before.condition.marker;
        // A marker that only drifts down toward its home square has had no setback.
        let has_a_cause = notes.entry.is_some() || before.stage != after.stage;
        (has_fallen && has_a_cause).then_some((after.date, notes))
    });

    setbacks.take(MOST_SETBACKS).map(move |(date, notes)| {
        let story = shortened(&notes.lines.join(". "), 130);
        let show = match notes.entry {
            Some(entry) => Action::ShowJournalEntry(entry),
            None => Action::ShowJournal(Some(who.into())),
        };
        button(row![small(date.short()).width(42), text(story).size(11.5)])
            .padding([2, 0])
            .style(theme::clickable_row)
            .on_press(Message::Act(show))
            .into()
    })
}

impl MoraleScreen {
    /// A row for each plan, with the chance of breaking under it and the likely range at the end.
    fn prospects<'a>(
        &self,
        forecast: &Forecast,
        subject: Subject,
        state: &State,
    ) -> Column<'a, Message> {
        let units = subject
            .members(state)
            .into_iter()
            .filter_map(|member| state.units.get(Node::from(member).unit()?));
        let units: Vec<_> = units.collect();
        let shortfall: Headcount = units.iter().map(|unit| unit.shortfall()).sum();
        let is_in_the_line = units.iter().any(|unit| unit.condition.duty == Duty::Line);
        let plans = ForecastPlan::VARIANTS
            .iter()
            .zip(&forecast.outcomes)
            .filter(|(plan, _)| **plan != ForecastPlan::Replacements || !shortfall.is_zero())
            .map(|(&plan, prospect)| {
                let name = match plan {
                    ForecastPlan::Line if is_in_the_line => "stays in the line".to_owned(),
                    ForecastPlan::Line => "goes into the line".to_owned(),
                    ForecastPlan::Replacements => format!("takes {shortfall} replacements"),
                    ForecastPlan::Rest => "rests".to_owned(),
                };
                let [low, _, high] = prospect
                    .centiles
                    .last()
                    .copied()
                    .unwrap_or_default()
                    .map(decimal);
                let cells = row![
                    one_line(text(name).size(theme::DETAIL_SIZE), Fill),
                    right_aligned(bold(percent(prospect.break_chance)), 42.0),
                    right_aligned(
                        text(if low == high {
                            low
                        } else {
                            format!("{low}–{high}")
                        })
                        .size(theme::DETAIL_SIZE),
                        76.0
                    )
                ];
                button(cells.align_y(Center))
                    .padding([5, 6])
                    .style(if plan == self.plan {
                        theme::chosen
                    } else {
                        theme::clickable_row
                    })
                    .on_press(Message::Plan(plan))
                    .into()
            });
        let range_heading = match self.quantity {
            Quantity::Edna => "EDNA",
            Quantity::Square => "Square",
            Quantity::Strength => "Strength",
            Quantity::CombatDays => "Days",
        };
        let method = format!(
            "{} trials{}. A broken unit counts as EDNA 0. Click a plan to chart it.",
            grouped(forecast.trials as u64),
            if subject.member().is_some() {
                ""
            } else {
                "; Breaks is the share of its units"
            }
        );
        column![
            row![
                heading("If it…").width(Fill),
                right_aligned(heading("Breaks"), 42.0),
                right_aligned(heading(range_heading), 76.0)
            ]
            .padding([0, 6])
        ]
        .extend(plans)
        .push(small(method))
        .spacing(2)
    }

    fn forecast_section<'a>(&self, subject: Subject, state: &State) -> Column<'a, Message> {
        let outlook = self.outlook(state);
        let days = segmented_choice(FORECAST_DAYS.map(|days| {
            Segment::new(
                counted(days.into(), "day"),
                days == outlook.days,
                Message::Outlook(ForecastSettings { days, ..outlook }),
            )
        }));
        let rates = FIGHTS_EVERY.into_iter().filter_map(NonZeroU8::new);
        let rates = segmented_choice(rates.map(|fights_every| {
            Segment::new(
                fights_every,
                fights_every == outlook.fights_every,
                Message::Outlook(ForecastSettings {
                    fights_every,
                    ..outlook
                }),
            )
        }));
        let content = match &self.forecast {
            Some(forecast) => column![
                self.prospects(forecast, subject, state),
                days,
                row![small("Fighting one day in"), rates]
                    .spacing(6)
                    .align_y(Center)
            ],
            None => column![muted(format!(
                "A forecast is for a serving unit, or a formation or force of up to {}.",
                Forecast::MAX_UNITS
            ))],
        };
        section(
            &format!("The next {}", counted(outlook.days.into(), "day")),
            content.spacing(5),
        )
    }

    /// The units that need attention, each with a link that applies the remedy.
    fn attention_section<'a>(&'a self, state: &'a State) -> Column<'a, Message> {
        let lines = self
            .attention
            .iter()
            .take(if self.lists_all {
                MANY_UNITS
            } else {
                FEW_UNITS
            })
            .map(|attention| {
                let unit = Node::Unit(attention.unit);
                let concern = small(attention.to_string());
                let whose = one_line(small(side_and_formation(state, unit)), Fill);
                let name = if self.subjects.first() == Some(&unit.into()) {
                    bold(state.name(unit))
                } else {
                    text(state.name(unit))
                };
                let name_and_concern = button(column![
                    one_line(name.size(theme::DETAIL_SIZE), Fill),
                    whose,
                    concern
                ])
                .padding([2, 0])
                .style(theme::clickable_row)
                .on_press(Message::Show(unit.into()));
                column![
                    divider(),
                    row![
                        name_and_concern.width(Fill),
                        attention
                            .concern
                            .remedy_label()
                            .map(|label| link(label, Message::Remedy(*attention)))
                    ]
                    .align_y(Center)
                ]
                .into()
            });
        let more = (self.attention.len() > FEW_UNITS).then(|| {
            link(
                if self.lists_all {
                    "Show fewer".to_owned()
                } else {
                    format!(
                        "And {} more",
                        grouped((self.attention.len() - FEW_UNITS) as u64)
                    )
                },
                Message::ListAll,
            )
        });
        section(
            "Needs attention, most urgent first",
            Column::with_children(lines)
                .push(self.attention.is_empty().then(|| muted("Nobody.")))
                .push(more),
        )
    }

    pub(super) fn inspector<'a>(
        &'a self,
        chart: &'a MoraleChart,
        state: &'a State,
    ) -> Element<'a, Message> {
        let forecast = self
            .subjects
            .first()
            .map(|&subject| self.forecast_section(subject, state));
        // The list comes first, so that it stays under the pointer as one unit after another is
        // clicked.
        widget::inspector(column![
            self.attention_section(state),
            explanation(chart, state),
            forecast,
            space()
        ])
    }
}
