//! “Is it fair?”, which has the computer play a campaign to its end many times. The report says who
//! wins, how long it takes, and where on the map the battles fall.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;

use iced::Fill;
use iced::widget::{column, container, row, text};

use super::draft_view::DraftView;
use crate::campaign::{Campaign, MAX_ADVANCE, Node, State};
use crate::commander::autoplay::{Autoplay, MAX_RUNS, Results};
use crate::rules::wilson_interval;
use crate::text::{counted, percent};
use crate::ui::effect::{DialogContent, DialogPage, Effect, padded};
use crate::ui::form::{Fields, Form, Width};
use crate::ui::widget::{bold, labelled_values, muted, scrolling, section, small};

const USUAL_RUNS: u32 = 200;
/// The days that are offered for a campaign that has no last day.
const USUAL_DAYS: u16 = 60;
const MOST_BATTLEFIELDS: usize = 10;
const HEIGHT: f32 = 420.0;

/// A trial that has been asked for.
pub struct Trial {
    campaign: Arc<Campaign>,
    autoplay: Autoplay,
    density: f32,
}

pub fn ask(campaign: &Arc<Campaign>, density: f32) -> Form<Trial> {
    let state = campaign.state();
    let days_left = state
        .theatre
        .goal
        .last_day
        .and_then(|last| u16::try_from(last.days_since(state.date)).ok());

    let mut fields = Fields::default();
    let runs = fields
        .width(Width::Half)
        .number("Times to play it", USUAL_RUNS, 1..=MAX_RUNS);
    let days = fields.number(
        "Most days",
        days_left.unwrap_or(USUAL_DAYS).clamp(1, MAX_ADVANCE),
        1..=MAX_ADVANCE,
    );
    let campaign = campaign.clone();
    Form::new("Is it fair?", "Play it", fields, move |answers| {
        let autoplay = Autoplay {
            days: days.get(answers)?,
            runs: runs.get(answers)?,
            seed: 1,
            methods: BTreeMap::new(),
        };
        Ok(Trial {
            campaign: campaign.clone(),
            autoplay,
            density,
        })
    })
    .with_introduction(
        "The computer plays every side from today to the end, and settles the battles by the \
         table. Nothing in the campaign changes.",
    )
}

impl<Action: 'static> From<Trial> for Effect<Action> {
    fn from(trial: Trial) -> Self {
        Self::background("Playing the campaign…", move |progress| {
            let results = trial
                .autoplay
                .run(&trial.campaign, progress)
                .map_err(|error| error.to_string())?;
            Ok(move || Self::show(Report::new(trial.campaign.state(), &results, trial.density)))
        })
    }
}

struct Report {
    title: String,
    /// Each side's name, and how often it won.
    wins: Vec<(String, String)>,
    length: String,
    battlefields: String,
    map: DraftView,
}

impl Report {
    fn new(state: &State, results: &Results, density: f32) -> Self {
        let how_often = |count| {
            let share = results.share_of_runs(count);
            let range = wilson_interval(share, results.runs);
            format!(
                "{} ({} to {})",
                percent(share),
                percent(*range.start()),
                percent(*range.end())
            )
        };
        let wins = results
            .wins
            .iter()
            .map(|(&side, &count)| (state.name(Node::Side(side)).into_owned(), how_often(count)));

        let battlefields = results.battlefields().into_iter().take(MOST_BATTLEFIELDS);
        let mut map = DraftView::new(density);
        map.show_with_labels(
            state,
            battlefields.map(|(place, count)| (place, percent(results.share_of_battles(count)))),
        );
        Self {
            title: format!(
                "The campaign, played {}",
                counted(results.runs as usize, "time")
            ),
            wins: wins
                .chain([("Drawn".to_owned(), how_often(results.drawn))])
                .collect(),
            length: results.length_in_words(),
            battlefields: results.battlefields_in_words(state),
            map,
        }
    }
}

impl DialogContent for Report {
    type Message = ();
    type Action = Infallible;

    fn update(&mut self, (): ()) -> Effect<Infallible> {
        Effect::None
    }

    fn page(&self) -> DialogPage<'_, ()> {
        let wins = labelled_values(
            self.wins
                .iter()
                .map(|(side, share)| (bold(side), text(share))),
        );
        let figures = column![
            section(
                "Who wins",
                column![
                    wins,
                    small("The true share is 95% likely to be within the brackets.")
                ]
                .spacing(4)
            ),
            section("How long it lasts", text(&self.length)),
            section("Where the battles fall", text(&self.battlefields)),
            muted("These are the computer’s results. People will play it otherwise."),
        ];
        let body = row![
            container(scrolling(figures.spacing(16))).width(270),
            container(self.map.view(&[])).width(Fill)
        ];
        DialogPage::new(&self.title, 900.0, padded(body.spacing(18).height(HEIGHT))).read_only()
    }
}
