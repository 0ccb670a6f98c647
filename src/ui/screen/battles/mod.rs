//! The Battles screen. It lists the battles fought so far and any unfinished games, and gives way
//! to the battle recorder while a battle is being recorded or corrected.

mod line;
mod pages;
mod recorder;

use iced::widget::{column, row, space, text};
use iced::{Element, Fill};

pub use recorder::{Recorder, SavedRecorder};

use super::games::unfinished_list;
use super::journal::details;
use crate::campaign::Command;
use crate::campaign::Date;
use crate::campaign::fact::{Battle, Fact};
use crate::campaign::{Campaign, EntryId, story};
use crate::text::{capitalised, counted};
use crate::ui::effect::Effect;
use crate::ui::theme;
use crate::ui::widget::{
    KeyPress, List, Scroll, bold, card, empty_state, inspector, list_row, muted, name_over_detail,
    one_line, primary_button, screen_layout, secondary_button, toolbar, with_keys,
};

#[derive(Clone, Debug)]
pub enum Message {
    /// Record a new battle.
    New,
    Select(usize),
    /// Move the selection down by so many rows, or up if negative.
    Step(isize),
    Correct,
    Play,
    /// Go on with the unfinished game at this index.
    Resume(usize),
    ClearAway(usize),
    Odds,
    /// Put this text, a game's log, on the clipboard.
    Copy(String),
    Recorder(recorder::Message),
}

/// What the Battles screen asks of the app.
pub enum Action {
    Command(Box<Command>),
    RecordNewBattle,
    CorrectBattle(EntryId),
    ShowGamesMenu,
    ShowOdds,
    /// Go on with an unfinished game, given by its index.
    ResumeGame(usize),
    ClearAwayGame(usize),
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(Box::new(command))
    }
}

#[derive(Default)]
pub struct BattlesScreen {
    /// The journal entries that are battles, latest first.
    fought: Vec<EntryId>,
    /// The index of the selected battle.
    selected: usize,
    scroll: Scroll,
    /// What the selected battle did to each unit and character.
    details: Vec<details::Detail>,
    pub recorder: Option<Recorder>,
}

/// A battle's log is shown if it has no more lines than this, as that of a resolved contact has.
const SHORT_LOG: usize = 3;

impl BattlesScreen {
    pub fn refresh(&mut self, campaign: &Campaign) {
        let entries = campaign
            .journal()
            .entries()
            .filter_map(|(id, version)| Some((id, version.in_force()?)));
        let mut fought: Vec<_> = entries
            .filter(|(_, entry)| matches!(entry.fact, Fact::Battle(_)))
            .map(|(id, entry)| (entry.on, id))
            .collect();
        fought.sort_unstable_by(|one, other| other.cmp(one));
        self.fought = fought.into_iter().map(|(_, id)| id).collect();
        self.select(campaign, self.selected);
        if let Some(recorder) = &mut self.recorder {
            recorder.refresh(campaign);
        }
    }

    /// Shows a battle that has just been recorded or corrected, in place of the recorder.
    pub fn show_recorded(&mut self, campaign: &Campaign, id: EntryId) {
        self.recorder = None;
        self.refresh(campaign);
        self.select(
            campaign,
            self.fought
                .iter()
                .position(|&battle| battle == id)
                .unwrap_or(0),
        );
        self.scroll.reveal(self.selected);
    }

    fn select(&mut self, campaign: &Campaign, index: usize) {
        self.selected = index.min(self.fought.len().saturating_sub(1));
        self.details = self
            .fought
            .get(self.selected)
            .map(|&id| details::of_entry(campaign, id))
            .unwrap_or_default();
    }

    pub fn update(&mut self, message: Message, campaign: &Campaign) -> Effect<Action> {
        match message {
            Message::New => return Effect::Action(Action::RecordNewBattle),
            Message::Play => return Effect::Action(Action::ShowGamesMenu),
            Message::Resume(index) => return Effect::Action(Action::ResumeGame(index)),
            Message::ClearAway(index) => return Effect::Action(Action::ClearAwayGame(index)),
            Message::Odds => return Effect::Action(Action::ShowOdds),
            Message::Copy(text) => return Effect::Copy(text),
            Message::Select(index) => self.select(campaign, index),
            Message::Step(rows) => self.select(
                campaign,
                self.scroll
                    .step(Some(self.selected), rows, self.fought.len())
                    .unwrap_or(0),
            ),
            Message::Correct => {
                return self.fought.get(self.selected).map_or(Effect::None, |&id| {
                    Effect::Action(Action::CorrectBattle(id))
                });
            }
            Message::Recorder(recorder::Message::Discard) => self.recorder = None,
            Message::Recorder(message) => {
                return self
                    .recorder
                    .as_mut()
                    .map_or(Effect::None, |recorder| recorder.update(message, campaign));
            }
        }
        Effect::None
    }

    /// `unfinished_games` has the title of each game that was put aside.
    pub fn view<'a>(
        &'a self,
        campaign: &'a Campaign,
        unfinished_games: Vec<String>,
    ) -> Element<'a, Message> {
        if let Some(recorder) = &self.recorder {
            return recorder.view(campaign).map(Message::Recorder);
        }

        let unfinished = unfinished_list(unfinished_games, Message::Resume, Message::ClearAway);
        let toolbar = toolbar("Battles")
            .push(space().width(Fill))
            .push(secondary_button("Odds", Message::Odds))
            .push(secondary_button("Play a game", Message::Play))
            .push(primary_button("Record a battle", Message::New));

        let Some((date, battle)) = self.battle(campaign, self.selected) else {
            let advice = "Play the game under any rules you like, then record who fought and what \
            they lost. Adjutant does the morale. Or play a game here.";
            let nothing_yet = empty_state(
                "No battles yet",
                advice,
                row![secondary_button("Record the first", Message::New)],
            );
            return screen_layout(toolbar, column![unfinished, nothing_yet].spacing(12), None);
        };

        let list = List::new(&self.scroll, self.fought.len(), move |index| {
            self.row(campaign, index)
        })
        .on_click(|click| {
            if click.is_double {
                Message::Correct
            } else {
                Message::Select(click.row)
            }
        });
        let view = screen_layout(
            toolbar,
            column![unfinished, card(list)].spacing(12),
            Some(self.inspector(campaign, date, battle)),
        );
        with_keys(view, |press: &KeyPress| press.row_step().map(Message::Step)).into()
    }

    /// The battle at an index in the list, with its date.
    fn battle<'a>(&self, campaign: &'a Campaign, index: usize) -> Option<(Date, &'a Battle)> {
        let entry = &campaign.journal().get(*self.fought.get(index)?)?.entry;
        match &entry.fact {
            Fact::Battle(battle) => Some((entry.on, battle)),
            _ => None,
        }
    }

    fn row<'a>(&self, campaign: &Campaign, index: usize) -> Element<'a, Message> {
        let Some((date, battle)) = self.battle(campaign, index) else {
            return space().into();
        };
        let result = capitalised(&story::battle_result(campaign.state(), battle));
        let cells = row![
            one_line(muted(date.medium()), 104),
            name_over_detail(battle.name.clone(), result)
        ];
        list_row(cells).selected(index == self.selected).into()
    }

    fn inspector<'a>(
        &'a self,
        campaign: &Campaign,
        date: Date,
        battle: &'a Battle,
    ) -> Element<'a, Message> {
        // Only a battle that was played on screen, or settled by the table, has a log.
        let log = battle.account.join("\n");
        let short_log = (1..=SHORT_LOG)
            .contains(&battle.account.len())
            .then(|| muted(log.clone()));
        let copy_label = format!("Copy the log, {}", counted(battle.account.len(), "line"));
        let copy_log = (!log.is_empty()).then(|| secondary_button(copy_label, Message::Copy(log)));

        inspector(column![
            column![
                bold(&battle.name).size(theme::NAME_SIZE),
                muted(date.to_string()),
                text(capitalised(&story::battle_result(campaign.state(), battle)))
            ]
            .spacing(2),
            secondary_button("Correct…", Message::Correct),
            short_log,
            details::view(&self.details),
            copy_log
        ])
    }
}
