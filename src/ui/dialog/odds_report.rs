//! A read-only dialog that lists possible outcomes with the chance of each. It shows the result of
//! "Try the plan".

use std::convert::Infallible;

use iced::widget::{Column, column, row, text};
use iced::{Element, Fill};

use crate::campaign::operations::OrdersForecast;
use crate::campaign::{Date, State};
use crate::text::{counted, grouped, percent};
use crate::ui::effect::{DialogContent, DialogPage, Effect, padded};
use crate::ui::widget::{bold, divider, muted, right_aligned, scrolling, section};

const MOST_OUTCOMES_SHOWN: usize = 60;

pub struct OddsReport {
    title: String,
    introduction: String,
    sections: Vec<Section>,
}

struct Section {
    heading: &'static str,
    outcomes: Vec<Outcome>,
}

struct Outcome {
    name: String,
    detail: String,
    /// From 0 to 1.
    chance: f64,
}

/// The earliest and latest dates on which something happened, in words.
fn describe_dates([first, last]: [Date; 2]) -> String {
    if first == last {
        format!("on {}", first.short())
    } else {
        format!("from {} to {}", first.short(), last.short())
    }
}

impl OddsReport {
    /// Reports on a trial, in which the forces' present orders were played out many times.
    pub fn of_trial(state: &State, trial: OrdersForecast) -> Self {
        let introduction = format!(
            "The present orders, run {} times for {}. Contacts are left unfought, and nothing in \
             the campaign has changed.",
            trial.runs,
            counted(trial.days.into(), "day")
        );

        let contacts = trial.contacts.into_iter().map(|contact| Outcome {
            name: contact.title,
            detail: format!("{}, {}", contact.parties, describe_dates(contact.dates)),
            chance: contact.chance,
        });
        let arrivals = trial.arrivals.into_iter().map(|arrival| {
            let mut detail = format!(
                "Arrives {}, {} strong, at EDNA {:.1}",
                describe_dates(arrival.dates),
                grouped(arrival.strength.round() as u64),
                arrival.edna
            );
            // Less than this would be printed as 0.0.
            if arrival.broken >= 0.05 {
                detail += &format!(", with {:.1} units broken", arrival.broken);
            }
            let force = state.force_title(arrival.force);
            Outcome {
                name: format!("{force}, {}", arrival.whereabouts),
                detail,
                chance: arrival.chance,
            }
        });

        Self {
            title: "If the orders stand".to_owned(),
            introduction,
            sections: vec![
                Section {
                    heading: "Likely contacts",
                    outcomes: contacts.collect(),
                },
                Section {
                    heading: "How each force arrives",
                    outcomes: arrivals.collect(),
                },
            ],
        }
    }
}

impl Section {
    fn view(&self) -> Element<'_, ()> {
        let rows = self
            .outcomes
            .iter()
            .take(MOST_OUTCOMES_SHOWN)
            .map(|outcome| {
                let description = column![bold(&outcome.name), muted(&outcome.detail)];
                let line = row![
                    description.width(Fill),
                    right_aligned(text(percent(outcome.chance)), 48.0)
                ];
                column![divider(), line.padding([6, 0])].into()
            });

        let mut list = Column::with_children(rows);
        if self.outcomes.is_empty() {
            list = list.push(muted("None."));
        } else if self.outcomes.len() > MOST_OUTCOMES_SHOWN {
            list = list.push(muted(format!(
                "And {} more.",
                self.outcomes.len() - MOST_OUTCOMES_SHOWN
            )));
        }
        section(self.heading, list).into()
    }
}

impl DialogContent for OddsReport {
    type Message = ();
    type Action = Infallible;

    fn update(&mut self, (): ()) -> Effect<Infallible> {
        Effect::None
    }

    fn page(&self) -> DialogPage<'_, ()> {
        let sections = self.sections.iter().map(Section::view);
        let body = column![muted(&self.introduction)]
            .extend(sections)
            .spacing(14);
        DialogPage::new(&self.title, 620.0, scrolling(padded(body))).read_only()
    }
}
