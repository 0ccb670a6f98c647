//! The main morale chart under the mouse. The wheel zooms, a drag pans, a click opens that day's
//! journal entry, and a tooltip tells of the day under the pointer.

use iced::widget::{Column, column, container, mouse_area, pin, responsive, space, stack, text};
use iced::{Element, Fill};

use super::Action;
use super::{Message, MoraleScreen};
use crate::campaign::{Date, State};
use crate::report::chart::MoraleChart;
use crate::report::palette::Palette;
use crate::text::{counted, decimal, shortened};
use crate::ui::theme;
use crate::ui::widget::wheel_notches;
use crate::ui::widget::{self, bold};

const TIP_WIDTH: f32 = 270.0;
/// The gap between the pointer's line and the tooltip, in pixels.
const TIP_GAP: f32 = 12.0;
const MOST_NOTES_IN_TIP: usize = 4;
/// One notch of the wheel shows this share of the days that were shown before.
const ZOOM_PER_NOTCH: f64 = 0.75;
const FEWEST_DAYS_SHOWN: f64 = 6.0;

/// The room above and below the plotted area, and above the tooltip, in pixels.
const PLOT_TOP: f32 = 22.0;
const PLOT_BOTTOM: f32 = 24.0;
const TIP_TOP: f32 = 44.0;

/// What the mouse did over the chart.
#[derive(Clone, Copy, Debug)]
pub enum Gesture {
    /// It moved to so many days from the chart's left edge, or with `None` left the chart.
    Point(Option<f64>),
    Press,
    Release,
    /// The wheel turned by so many notches.
    Wheel(f32),
}

/// Where the mouse is over the chart.
#[derive(Default)]
pub struct Pointer {
    /// How many days from the chart's left edge it is. On a chart by combat days these are combat
    /// days. Such a chart cannot be moved or zoomed, and can only be pointed at and clicked.
    at: Option<f64>,
    grip: Option<Grip>,
}

/// The mouse button while it is held down.
struct Grip {
    /// The date that was under the pointer, and that stays under it as the chart is dragged.
    date: Date,
    has_dragged: bool,
}

impl Pointer {
    /// Follows a gesture, and gives the message that it comes to. `campaign_days` are the first day
    /// and today, between which the chart can move.
    pub fn follow(
        &mut self,
        gesture: Gesture,
        chart: &MoraleChart,
        campaign_days: [Date; 2],
    ) -> Option<Message> {
        let [from, until] = chart.query.span;
        let days_shown = until.days_since(from);

        match gesture {
            Gesture::Point(None) => {
                *self = Self::default();
                None
            }
            Gesture::Point(Some(at)) => {
                self.at = Some(at);
                let grip = self.grip.as_mut()?;
                let pan = show_days(
                    chart,
                    grip.date.plus(-(at as i32)),
                    days_shown,
                    campaign_days,
                );
                grip.has_dragged |= pan.is_some();
                pan
            }
            Gesture::Press => {
                self.grip = Some(Grip {
                    date: from.plus(self.at? as i32),
                    has_dragged: false,
                });
                None
            }
            Gesture::Release => {
                if self.grip.take()?.has_dragged {
                    return None;
                }
                let date = chart.series.first()?.at(self.at?)?.date;
                let entry = chart.notes.get(&date)?.entry?;
                Some(Message::Act(Action::ShowJournalEntry(entry)))
            }
            Gesture::Wheel(_) if chart.query.by_combat_days => None,
            Gesture::Wheel(notches) => {
                let days = f64::from(days_shown).max(1.0);
                let zoom = ZOOM_PER_NOTCH.powf(notches.clamp(-4.0, 4.0).into());
                let new_days = (days * zoom).max(FEWEST_DAYS_SHOWN);

                // The day under the pointer stays under it.
                let at = self.at?.min(days);
                let new_at = at * new_days / days;
                self.at = Some(new_at);
                let first_day = from.plus((at - new_at).round() as i32);
                show_days(chart, first_day, new_days.round() as i32, campaign_days)
            }
        }
    }
}

/// The message that charts so many days from `first_day`, shifted to lie within the campaign. There
/// is none if nothing would change, or if the chart is by combat days and so has no dates.
fn show_days(
    chart: &MoraleChart,
    first_day: Date,
    days: i32,
    [start, today]: [Date; 2],
) -> Option<Message> {
    let first_day = first_day.min(today.plus(-days)).max(start);
    let span = [first_day, first_day.plus(days).min(today)];
    if span == chart.query.span || chart.query.by_combat_days {
        return None;
    }
    let is_whole_campaign = span == [start, today];
    Some(Message::Span((!is_whole_campaign).then_some(span)))
}

/// Draws the chart, with an upright line and a tooltip at the pointer.
pub fn view<'a>(
    morale: &'a MoraleScreen,
    chart: &'a MoraleChart,
    state: &'a State,
    palette: &'static Palette,
) -> Element<'a, Message> {
    responsive(move |size| {
        let axis = chart.x_axis(size.width.into());
        let drawing = mouse_area(widget::chart(chart, &morale.chart_cache, palette))
            .on_move(move |at| Gesture::Point(Some(axis.value(at.x.into()).max(0.0))))
            .on_exit(Gesture::Point(None))
            .on_press(Gesture::Press)
            .on_release(Gesture::Release)
            .on_scroll(|delta| Gesture::Wheel(wheel_notches(delta)));
        let mut layers = stack![Element::from(drawing).map(Message::Plot)];
        if let Some((at, tip)) = morale
            .pointer
            .at
            .and_then(|at| Some((at, tip(chart, at, state)?)))
        {
            let x = axis.pixel(at.floor() + 0.5) as f32;
            let line = container(space())
                .width(1)
                .height(size.height - PLOT_TOP - PLOT_BOTTOM)
                .style(theme::filled(|palette| palette.muted));
            let left = if x + TIP_GAP + TIP_WIDTH <= size.width {
                x + TIP_GAP
            } else {
                (x - TIP_GAP - TIP_WIDTH).max(0.0)
            };
            layers = layers
                .push(pin(line).x(x.round()).y(PLOT_TOP))
                .push(pin(tip).x(left).y(TIP_TOP));
        }
        layers.width(Fill).height(Fill).into()
    })
    .into()
}

/// The tooltip for the day that is `at` days from the chart's left edge.
fn tip<'a>(chart: &MoraleChart, at: f64, state: &State) -> Option<Element<'a, Message>> {
    let description =
        describe_past_day(chart, at, state).or_else(|| describe_forecast_day(chart, at))?;
    let lines = description
        .lines
        .into_iter()
        .map(|line| text(line).size(theme::DETAIL_SIZE).into());
    let content = column![
        bold(description.heading).size(theme::DETAIL_SIZE),
        Column::with_children(lines).spacing(3)
    ];

    Some(
        container(content.spacing(3))
            .padding([8, 10])
            .width(TIP_WIDTH)
            .style(theme::tooltip)
            .into(),
    )
}

struct DayDescription {
    heading: String,
    lines: Vec<String>,
}

/// Each subject's value on a day, and what happened to the main subject then.
fn describe_past_day(chart: &MoraleChart, at: f64, state: &State) -> Option<DayDescription> {
    let date = chart.series.iter().find_map(|series| series.at(at))?.date;

    let mut lines = Vec::new();
    for series in &chart.series {
        if let Some(reading) = series.at(at) {
            lines.push(format!(
                "{}: {}",
                shortened(&series.name, 32),
                decimal(reading.value)
            ));
        }
    }

    let has_main_subject = chart.series.first()?.at(at).is_some();
    if has_main_subject && let Some(day) = chart.day(date) {
        lines.push(format!(
            "{}, {} · {} · {}",
            day.stage,
            counted(day.condition.days.0.into(), "day"),
            state.rules.mood(day.condition.marker),
            day.condition.duty.to_string().to_lowercase()
        ));
    }
    if has_main_subject && let Some(notes) = chart.notes.get(&date) {
        lines.extend(
            notes
                .lines
                .iter()
                .take(MOST_NOTES_IN_TIP)
                .map(|line| shortened(line, 240)),
        );
        if notes.entry.is_some() {
            lines.push("Click to open it.".to_owned());
        }
    }
    Some(DayDescription {
        heading: format!("{date} · {}", chart.query.quantity),
        lines,
    })
}

fn describe_forecast_day(chart: &MoraleChart, at: f64) -> Option<DayDescription> {
    let [first_day, today] = chart.query.span;
    let date = first_day.plus(at as i32);
    // The forecast starts tomorrow.
    let index = usize::try_from(date.days_since(today) - 1).ok()?;
    let [low, median, high] = chart.forecast.get(index)?.map(decimal);

    Some(DayDescription {
        heading: format!("{date} · forecast"),
        lines: vec![if low == high {
            format!("Most likely {median}.")
        } else {
            format!("About {median}. Four times in five it is from {low} to {high}.")
        }],
    })
}
