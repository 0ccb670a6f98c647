//! The dialog from which the umpire runs a turn by post. It lists the players with how far each has
//! got, shows exactly what each will be told, and saves their pages.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use iced::widget::{Column, column, container, row, text, text_input};
use iced::{Center, Element, Fill};

use super::typed_orders::TypedOrders;
use crate::campaign::fact::{CoverNote, Post};
use crate::campaign::{Campaign, Command, Date, Node, TurnStatus};
use crate::report::turn::{self, Briefing};
use crate::store::files;
use crate::ui::effect::{DialogContent, DialogPage, Effect, padded};
use crate::ui::form::{Fields, Form};
use crate::ui::theme;
use crate::ui::widget::{
    bold, error_text, link, muted, one_line, scrolling, secondary_button, section, small,
};

const HEIGHT: f32 = 346.0;
const LIST_WIDTH: f32 = 330.0;

pub struct Turn {
    campaign: Arc<Campaign>,
    briefings: Vec<Briefing>,
    /// The index of the briefing that is shown, and its text.
    selected: usize,
    parts: Vec<String>,

    note_to_all: String,
    /// A note for each briefing.
    own_notes: Vec<String>,
    deadline: String,
    folder: String,
    /// What was last put on the clipboard.
    copied: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Select(usize),
    NoteToAll(String),
    OwnNote(String),
    Deadline(String),
    Folder(String),
    Copy(String),
    HandOver,
    Receive,
    Send,
}

/// Works out what each side knows, and then opens the dialog.
pub fn open(campaign: Arc<Campaign>, folder: &Path) -> Effect<Command> {
    let state = campaign.state();
    let name = format!("{} turn of {}", state.name, state.date.medium());
    let folder = folder
        .join(files::safe_file_name(&name, "txt"))
        .with_extension("");

    Effect::background("Writing the briefings…", move |_| {
        let briefings = turn::briefings(&campaign);
        if briefings.is_empty() {
            return Err("there are no players, since there are no forces".to_owned());
        }
        Ok(move || Effect::open(Turn::new(campaign, briefings, &folder)))
    })
}

impl Turn {
    fn new(campaign: Arc<Campaign>, briefings: Vec<Briefing>, folder: &Path) -> Self {
        // If the turn has been saved already, what was written for it is kept.
        let sent = briefings
            .iter()
            .map(|briefing| campaign.cover_sent_to(&briefing.player));
        let sent: Vec<CoverNote> = sent
            .map(|cover| cover.cloned().unwrap_or_default())
            .collect();
        let deadline = sent.iter().find_map(|cover| cover.deadline);

        let mut dialog = Self {
            selected: 0,
            parts: Vec::new(),
            note_to_all: String::new(),
            own_notes: sent
                .iter()
                .map(|cover| cover.note.replace('\n', " "))
                .collect(),
            copied: None,
            deadline: deadline.map_or(String::new(), |date| date.to_string()),
            folder: folder.display().to_string(),
            campaign,
            briefings,
        };
        dialog.compose();
        dialog
    }

    fn deadline(&self) -> Result<Option<Date>, String> {
        let typed = Some(self.deadline.trim()).filter(|typed| !typed.is_empty());
        let date = typed.map(str::parse::<Date>).transpose();
        date.map_err(|error| error.to_string())
    }

    /// Puts the notes and the deadline in the briefings, and writes out the one that is shown.
    fn compose(&mut self) {
        let deadline = self.deadline().unwrap_or_default();
        for (briefing, own_note) in self.briefings.iter_mut().zip(&self.own_notes) {
            let note = format!("{}\n{}", self.note_to_all.trim(), own_note.trim());
            briefing.cover = CoverNote {
                note: note.trim().to_owned(),
                deadline,
            };
        }
        self.parts = self.briefings[self.selected].text_parts();
    }

    /// Saves the files, and then records the turn as sent to those who have not yet replied.
    fn send(&self) -> Effect<Command> {
        let sent = self
            .briefings
            .iter()
            .filter(|briefing| self.campaign.turn_status(&briefing.player) != TurnStatus::Replied)
            .map(|briefing| {
                Command::Post(Post::Sent {
                    to: briefing.player.clone(),
                    cover: briefing.cover.clone(),
                })
            });
        let sent: Vec<Command> = sent.collect();
        let briefings = self.briefings.clone();
        let folder = PathBuf::from(self.folder.trim());

        Effect::background("Writing the pages…", move |_| {
            let written = turn::files(&briefings).map_err(|error| error.to_string())?;
            files::replace_in_folder(&folder, &written).map_err(|error| error.to_string())?;
            Ok(move || {
                if sent.is_empty() {
                    Effect::Status(format!("Saved the pages in {}", folder.display()))
                } else {
                    Effect::Action(Command::Several(sent))
                }
            })
        })
    }

    fn hand_over(&self) -> Form<Command> {
        let state = self.campaign.state().clone();
        let player = self.briefings[self.selected].player.clone();
        let mut fields = Fields::default();
        let successor = fields.name("To", "");

        let title = format!("Hand over the forces of {}", player.name);
        Form::new(title, "Hand them over", fields, move |answers| {
            Ok(state.hand_over(&player, &successor.get(answers)?))
        })
        .with_introduction(
            "Name a player of that side, or a newcomer. A newcomer is told the story so far.",
        )
    }

    fn copy_link(&self, label: &'static str, words: String) -> Element<'_, Message> {
        let is_copied = self.copied.as_ref() == Some(&words);
        link(
            if is_copied { "Copied" } else { label },
            Message::Copy(words),
        )
        .into()
    }

    fn player_row(&self, index: usize, briefing: &Briefing) -> Element<'_, Message> {
        let player = &briefing.player;
        let status = self.campaign.turn_status(player);
        let side = self.campaign.state().name(Node::Side(player.side));
        let words = match status {
            TurnStatus::NotSent => "Not sent".to_owned(),
            TurnStatus::Owed(None) => "Sent, and owes orders".to_owned(),
            TurnStatus::Owed(Some(deadline)) => format!("Owes orders by {}", deadline.short()),
            TurnStatus::Replied => "Replied".to_owned(),
        };

        let name: Element<Message> = if index == self.selected {
            container(one_line(bold(player.name.clone()), Fill))
                .padding([4, 6])
                .into()
        } else {
            link(player.name.clone(), Message::Select(index)).into()
        };
        let reminder = matches!(status, TurnStatus::Owed(_))
            .then(|| self.copy_link("Copy a reminder", briefing.reminder()));
        let about = container(small(format!("{side} · {words}"))).padding([0, 6]);
        row![column![name, about].width(Fill), reminder]
            .align_y(Center)
            .into()
    }

    fn preview(&self) -> Element<'_, Message> {
        let parts = self.parts.iter().map(|part| {
            let copy = self.copy_link("Copy this for a chat", part.clone());
            column![copy, text(part).size(12)].spacing(2).into()
        });
        scrolling(
            Column::with_children(parts)
                .spacing(14)
                .padding(iced::padding::right(14)),
        )
        .into()
    }
}

fn field<'a>(
    label: String,
    hint: &str,
    value: &str,
    on_input: fn(String) -> Message,
) -> Column<'a, Message> {
    let input = text_input(hint, value).on_input(on_input).padding([7, 9]);
    column![small(label), input.style(theme::input(false))].spacing(3)
}

impl DialogContent for Turn {
    type Message = Message;
    type Action = Command;

    fn update(&mut self, message: Message) -> Effect<Command> {
        match message {
            Message::Select(index) => self.selected = index,
            Message::NoteToAll(note) => self.note_to_all = note,
            Message::OwnNote(note) => self.own_notes[self.selected] = note,
            Message::Deadline(deadline) => self.deadline = deadline,
            Message::Folder(folder) => self.folder = folder,

            Message::Copy(words) => {
                self.copied = Some(words.clone());
                return Effect::Copy(words);
            }
            Message::HandOver => return self.hand_over().into(),
            Message::Receive => {
                return Effect::open(TypedOrders::new(self.campaign.state(), None, ""));
            }
            Message::Send => return self.send(),
        }
        self.compose();
        Effect::None
    }

    fn page(&self) -> DialogPage<'_, Message> {
        let name = &self.briefings[self.selected].player.name;
        let deadline = self.deadline();
        let for_all = row![
            field(
                "A note to everyone".to_owned(),
                "",
                &self.note_to_all,
                Message::NoteToAll
            ),
            field(
                "Orders are due by".to_owned(),
                "14 January 2027",
                &self.deadline,
                Message::Deadline
            )
            .push(deadline.as_ref().err().map(|error| error_text(error)))
            .width(200)
        ];

        let players = self.briefings.iter().enumerate();
        let players = players.map(|(index, briefing)| self.player_row(index, briefing));
        let list = column![
            container(section(
                "Players",
                scrolling(Column::with_children(players).spacing(6))
            ))
            .height(Fill),
            row![
                secondary_button("Paste replies…", Message::Receive),
                secondary_button("Hand over…", Message::HandOver)
            ]
            .spacing(8)
        ];
        let briefing = column![
            field(
                format!("A note to {name} alone"),
                "",
                &self.own_notes[self.selected],
                Message::OwnNote
            ),
            muted("The web page adds the map, the charts and a form for orders."),
            self.preview()
        ];

        let body = column![
            for_all.spacing(12),
            row![
                list.spacing(8).width(LIST_WIDTH),
                briefing.spacing(8).width(Fill)
            ]
            .spacing(18)
            .height(HEIGHT),
            field(
                "The folder for each player’s page and text".to_owned(),
                "",
                &self.folder,
                Message::Folder
            )
        ];
        let can_be_sent = deadline.is_ok() && !self.folder.trim().is_empty();
        let title = format!("The turn of {}", self.campaign.state().date);
        DialogPage::new(title, 940.0, padded(body.spacing(12)))
            .main_button("Save the pages", can_be_sent.then_some(Message::Send))
    }
}
