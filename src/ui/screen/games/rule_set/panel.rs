//! The page round a game in play: its toolbar, its log, and the side panel that says what the game
//! is waiting for. It is the same for every rule set.

use iced::keyboard::key::Named;
use iced::widget::{Column, Row, column, container, progress_bar, responsive, row, text};
use iced::{Center, Element, Fill, padding};
use strum::VariantArray;

use super::{GameInPlay, PlayMessage, RuleSet, Surround, result};
use crate::play::{Controls, DiceMode, Odds};
use crate::rules::Need;
use crate::text::{capitalised, fine_percent, shortened};
use crate::ui::screen::games::{GameContext, Message};
use crate::ui::theme;
use crate::ui::widget::{
    KeyPress, bold, card, drop_down, error_text, inspector, link, muted, one_line,
    primary_button_of_width, right_aligned, screen_layout, scrolling, secondary_button, section,
    shortened_to_fit, small, tick_box, title, with_keys,
};
use crate::ui::widget::{Segment, divider, edge_to_edge_layout, segmented_choice};

/// A title's letters are larger, so only this share of a line of ordinary text fits in one.
const TITLE_TO_TEXT: f32 = 0.72;
/// How much text two lines hold, allowing for bold letters and for breaks between words.
const TWO_LINES_TO_ONE: f32 = 1.5;
const MAIN_BUTTON_WIDTH: f32 = 168.0;

/// The least height of the log in a side panel. It also takes whatever room the rest leaves.
const LEAST_LOG_HEIGHT: f32 = 190.0;

/// A bar and a percentage for each outcome. Odds that come from simulation also show their margin
/// of error.
pub fn odds_bars<'a, Message: 'a>(odds: &Odds) -> Column<'a, Message> {
    let bars = odds.outcomes.iter().map(|(name, chance)| {
        let bar = progress_bar(0.0..=1.0, *chance as f32)
            .length(64)
            .girth(6)
            .style(theme::bar(false));
        let margin = odds
            .interval(*chance)
            .map(|interval| format!(" ±{:.1}", (interval.end() - interval.start()) / 2.0 * 100.0));
        let width = if margin.is_some() { 76.0 } else { 44.0 };
        let words =
            text(fine_percent(*chance) + &margin.unwrap_or_default()).size(theme::DETAIL_SIZE);
        row![
            one_line(text(name.clone()).size(theme::DETAIL_SIZE), Fill),
            bar,
            right_aligned(words, width)
        ]
        .spacing(6)
        .align_y(Center)
        .into()
    });
    let mean = odds.mean.map(|mean| small(format!("{mean:.2} on average")));
    Column::with_children(bars)
        .push(mean)
        .push(odds.runs.map(|_| small(odds.method())))
        .spacing(3)
}

/// A box that shows what has been typed. It only looks like a field: the page takes digits wherever
/// the pointer is, so that a click on the table never loses the caret.
pub fn typed_text_box<'a, Message: 'a>(
    typed: &'a str,
    placeholder: String,
) -> Element<'a, Message> {
    let words = if typed.is_empty() {
        muted(placeholder)
    } else {
        bold(typed)
    };
    container(words)
        .padding([7, 9])
        .width(Fill)
        .style(theme::focused_box)
        .into()
}

impl<G: RuleSet> GameInPlay<G> {
    pub(super) fn page<'a>(&'a self, context: GameContext<'a>) -> Element<'a, PlayMessage<G>> {
        let picture = container(G::picture(self)).height(Fill);
        let page = if G::FILLS_THE_WINDOW {
            let hides_panel = self.surround.hides_panel;
            let work_area = column![picture, hides_panel.then(|| self.prompt_line())];
            let panel = (!hides_panel).then(|| self.panel_with_log());
            edge_to_edge_layout(self.toolbar(context), work_area, panel)
        } else {
            let log = card(self.log_view()).padding([5, 1]).height(G::LOG_HEIGHT);
            let panel = self
                .prompt_view()
                .push(section("This game", self.settings()));
            screen_layout(
                self.toolbar(context),
                column![picture, log].spacing(10),
                Some(inspector(panel)),
            )
        };
        with_keys(page, |press| self.on_key(press)).into()
    }

    /// The side panel of a picture that fills the window: what the game is waiting for, and under
    /// that the log or the settings.
    fn panel_with_log(&self) -> Element<'_, PlayMessage<G>> {
        responsive(move |room| {
            let surround = self.surround;
            let tabs = [("The log", false), ("This game", true)].map(|(label, shows_settings)| {
                let show = PlayMessage::Surround(Surround {
                    shows_settings,
                    ..surround
                });
                Segment::new(label, shows_settings == surround.shows_settings, show)
            });
            let foot = if surround.shows_settings {
                container(self.settings()).padding([4, 16]).into()
            } else {
                self.log_view()
            };

            column![
                container(inspector(self.prompt_view())).max_height(room.height - LEAST_LOG_HEIGHT),
                divider(),
                container(segmented_choice(tabs)).padding([8, 16]),
                container(foot).padding(padding::bottom(8)).height(Fill),
            ]
            .into()
        })
        .into()
    }

    /// What the game is waiting for, or why a step was refused, in one line. It stands in for the
    /// side panel while that is hidden.
    fn prompt_line(&self) -> Element<'_, PlayMessage<G>> {
        let last_line = self.log.last().map_or("", |line| &line.text);
        let news = self
            .error
            .as_deref()
            .map_or_else(|| muted(last_line), error_text);
        row![
            bold(self.heading()),
            text(&self.typed),
            one_line(news, Fill)
        ]
        .spacing(12)
        .padding(padding::horizontal(12).bottom(6))
        .into()
    }

    /// The buttons that fold and unfold the sidebar and the side panel.
    fn surround_buttons(&self, context: GameContext) -> Row<'_, PlayMessage<G>> {
        let surround = self.surround;
        let switch = |what: &str, is_shown: bool, changed| {
            let verb = if is_shown { "Hide" } else { "Show" };
            link(format!("{verb} {what}"), PlayMessage::Surround(changed))
        };
        let Surround {
            shows_sidebar,
            hides_panel,
            ..
        } = surround;
        let sidebar = switch(
            "sidebar",
            shows_sidebar,
            Surround {
                shows_sidebar: !shows_sidebar,
                ..surround
            },
        );
        let panel = switch(
            "panel",
            !hides_panel,
            Surround {
                hides_panel: !hides_panel,
                ..surround
            },
        );
        row![context.campaign.map(|_| sidebar), panel]
    }

    /// What the game is waiting for, or how it ended.
    fn heading(&self) -> String {
        capitalised(&match self.session.outcome() {
            Some(outcome) => self.game().outcome_name(&outcome),
            None => self.prompt.heading.clone(),
        })
    }

    fn toolbar(&self, context: GameContext) -> Row<'_, PlayMessage<G>> {
        // A name that is too long for a title is written smaller, on two lines.
        let name = responsive(|room| {
            let name = self.game().title();
            let is_short = shortened_to_fit(&name, room.width * TITLE_TO_TEXT) == name;
            let name = if is_short {
                title(name)
            } else {
                bold(shortened_to_fit(&name, room.width * TWO_LINES_TO_ONE))
            };
            container(name).center_y(Fill).clip(true).into()
        });
        let controls = self.session.record().controls;
        let who_throws = drop_down(DiceMode::VARIANTS, Some(controls.typing), move |typing| {
            PlayMessage::Controls(Controls { typing, ..controls })
        });

        let step_back = self
            .session
            .can_step_back()
            .then_some(PlayMessage::ForScreen(Message::StepBack));
        let can_play_itself = !self.game().side_names().is_empty() || G::HAS_NO_CHOICES;
        let play_out = self.result.is_none().then_some(PlayMessage::PlayOut);
        let main_button = self
            .main_button(context)
            .map(|(label, message)| primary_button_of_width(label, Fill, message));

        row![
            name.height(36),
            G::FILLS_THE_WINDOW.then(|| self.surround_buttons(context)),
            who_throws,
            secondary_button("Step back", step_back),
            can_play_itself.then(|| secondary_button("Play it out", play_out)),
            secondary_button("Put aside", PlayMessage::ForScreen(Message::Leave)),
            // The main button keeps one width, so that the others stay put when its label changes.
            container(main_button).width(MAIN_BUTTON_WIDTH),
        ]
    }

    fn log_view(&self) -> Element<'_, PlayMessage<G>> {
        let lines = self.log.iter().map(|line| {
            let line = if line.is_heading {
                bold(&line.text)
            } else {
                text(&line.text)
            };
            line.size(theme::DETAIL_SIZE).into()
        });
        let placeholder = self
            .log
            .is_empty()
            .then(|| muted("The dice and what they did will be told here."));
        let log = column![placeholder]
            .extend(lines)
            .spacing(3)
            .padding([3, 16])
            .width(Fill);

        scrolling(log).anchor_bottom().height(Fill).into()
    }

    fn on_key(&self, press: &KeyPress) -> Option<PlayMessage<G>> {
        G::on_key(self, press).or(match (press.named(), press.letter()) {
            _ if press.is_ctrl_enter() && self.result.is_some() => Some(PlayMessage::Review),
            (Some(Named::Enter), _) => Some(PlayMessage::Enter),
            (Some(Named::Backspace), _) => Some(PlayMessage::Backspace),
            (_, Some(key @ ('0'..='9' | ' ' | ',' | '+'))) => Some(PlayMessage::Key(key)),
            _ => None,
        })
    }

    /// What the game is waiting for, with its controls and its odds, or else its result.
    fn prompt_view(&self) -> Column<'_, PlayMessage<G>> {
        let prompt = &self.prompt;
        let heading = self.heading();
        let header = column![
            (!heading.is_empty()).then(|| bold(heading).size(theme::NAME_SIZE)),
            (!prompt.detail.is_empty()).then(|| muted(&prompt.detail))
        ];
        let wanted = match self.game().need() {
            Need::Throw(dice) if dice.is_a_card() => None,
            Need::Throw(dice) => Some(typed_text_box(
                &self.typed,
                format!("Type {dice}, or Enter to roll"),
            )),
            Need::Choice => G::controls(self),
            Need::Ended(_) => self
                .result
                .as_ref()
                .map(|result| result::view(result, &self.game().side_names()).into()),
        };
        column![
            header.spacing(4),
            self.error.as_deref().map(error_text),
            wanted,
            G::throw_details(self),
            (!prompt.odds.outcomes.is_empty())
                .then(|| section("The odds", odds_bars(&prompt.odds))),
            self.outlook
                .as_ref()
                .map(|odds| section("How it will end", odds_bars(odds))),
        ]
    }

    /// The tick boxes for which sides the computer plays, and the links for the game as a whole.
    fn settings(&self) -> Column<'_, PlayMessage<G>> {
        let record = self.session.record();
        let seats = self
            .game()
            .side_names()
            .into_iter()
            .enumerate()
            .map(|(seat, name)| {
                let set = move |is_on| {
                    let mut controls = record.controls;
                    controls.computer[seat] = is_on;
                    PlayMessage::Controls(controls)
                };
                tick_box(
                    format!("Computer plays {}", shortened(&name, 24)),
                    record.controls.computer[seat],
                    set,
                )
                .into()
            });
        let links = [
            ("Save the scenario…", PlayMessage::SaveScenario),
            ("Set up again…", PlayMessage::SetUpAgain),
            ("Copy the log", PlayMessage::CopyLog),
            ("Clear away", PlayMessage::ForScreen(Message::ClearAway)),
        ];
        let links =
            Row::with_children(links.map(|(label, press)| link(label, press).into())).wrap();
        Column::with_children(seats)
            .push(links)
            .push(small(format!("{} · seed {}", G::NAME, record.seed)))
            .spacing(6)
    }
}
