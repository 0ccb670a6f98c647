//! The odds calculator. The user chooses a topic and fills in a small form, and a chart of the odds
//! follows the typing. It answers the same questions as the command line's `odds` commands.

use std::sync::Arc;

use iced::widget::canvas::Cache;
use iced::widget::{column, container, row, space};
use iced::{Element, Fill};
use strum::VariantArray;

use super::odds_topics::Topic;
use crate::campaign::State;
use crate::play::question::Question;
use crate::play::{Odds, roster_link};
use crate::report::palette::Palette;
use crate::rules::contact::MedianLosses;
use crate::rules::rulebook::Rulebook;
use crate::text::percent;
use crate::ui::form::{self, Fields, Form, Width};
use crate::ui::theme;
use crate::ui::widget::Segment;
use crate::ui::widget::{
    bold, card, chart, error_text, muted, screen_layout, secondary_button, segmented_choice,
    toolbar,
};

const MOST_BARS: usize = 24;
/// How many games are simulated for a question whose odds cannot be worked out exactly.
const RUNS: u32 = 20_000;

#[derive(Clone, Debug)]
pub enum Message {
    Topic(Topic),
    Form(form::Message),
}

pub struct OddsCalculator {
    rules: Arc<Rulebook>,
    topic: Topic,
    form: Form<Question>,
    /// The answer, or what is wrong with the form.
    odds: Result<Odds, String>,
    /// What a battle is likely to cost, if the question is about one.
    median_losses: Option<MedianLosses>,
    cache: Cache,
}

impl OddsCalculator {
    pub fn new(state: Option<&State>) -> Self {
        Self::for_topic(Topic::Test, roster_link::rules(state))
    }

    fn for_topic(topic: Topic, rules: Arc<Rulebook>) -> Self {
        let mut fields = Fields::default();
        let read = topic.add_fields(fields.width(Width::Half), &rules);
        let form = Form::inline(fields, read);
        let mut calculator = Self {
            rules,
            topic,
            form,
            odds: Ok(Odds::default()),
            median_losses: None,
            cache: Cache::new(),
        };
        calculator.work_out();
        calculator
    }

    fn work_out(&mut self) {
        let question = self.form.value();
        self.median_losses = question
            .as_ref()
            .ok()
            .and_then(|question| question.median_losses(&self.rules));
        self.odds = question
            .and_then(|question| {
                question
                    .odds(&self.rules, RUNS)
                    .map_err(|error| error.to_string())
            })
            .map(|odds| odds.likeliest(MOST_BARS));
        if let (Topic::Melee, Ok(odds)) = (self.topic, &mut self.odds) {
            // A melee's outcome is two losses, such as "3-1", which would read as a range.
            for (name, _) in &mut odds.outcomes {
                *name = name.replace('-', " and ");
            }
        }
        self.cache.clear();
    }

    /// Starts the topic again if the campaign's rules have changed.
    pub fn refresh(&mut self, state: Option<&State>) {
        if let Some(state) = state.filter(|state| state.rules != self.rules) {
            *self = Self::for_topic(self.topic, state.rules.clone());
        }
        self.cache.clear();
    }

    pub fn update(&mut self, message: Message) {
        match message {
            Message::Topic(topic) => *self = Self::for_topic(topic, self.rules.clone()),
            Message::Form(message) => {
                self.form.update(message);
                self.work_out();
            }
        }
    }

    pub fn view(&self, palette: &'static Palette) -> Element<'_, super::Message> {
        let toolbar = toolbar("Odds")
            .push(space().width(Fill))
            .push(secondary_button(
                "Play a game",
                super::Message::Show(super::Page::Menu),
            ));
        let topics = segmented_choice(
            Topic::VARIANTS
                .iter()
                .map(|&topic| Segment::new(topic, topic == self.topic, Message::Topic(topic))),
        );
        let answer: Element<_> = match &self.odds {
            Ok(odds) => {
                let mean = odds
                    .mean
                    .map(|mean| format!(". {mean:.2} on average"))
                    .unwrap_or_default();
                let losses = self.median_losses.map_or(String::new(), |losses| {
                    format!(
                        ". The median loss is {} for the winner, and {} for the loser",
                        percent(losses.winner),
                        percent(losses.loser)
                    )
                });
                let head = column![
                    bold(self.topic.caption()).size(theme::NAME_SIZE),
                    muted(odds.method() + &mean + &losses)
                ];
                column![head, chart(odds, &self.cache, palette)]
                    .spacing(12)
                    .into()
            }
            Err(error) => error_text(error).into(),
        };
        let form = container(self.form.view().map(Message::Form)).width(260);
        let page = column![
            topics,
            row![
                form,
                card(container(answer).padding(16)).width(Fill).height(Fill)
            ]
            .spacing(20)
        ];
        screen_layout(
            toolbar.push(secondary_button("Back", super::Message::Leave)),
            Element::from(page.spacing(14)).map(super::Message::Odds),
            None,
        )
    }
}
