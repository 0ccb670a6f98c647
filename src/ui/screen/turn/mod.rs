//! The screen from which the umpire runs a turn by post. A turn is the campaign's present date. He
//! saves each player's briefing, takes in the replies, settles any contacts, and lets the days
//! pass.

mod view;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ScreenContext;
use super::battle_draft::{BattleDraft, Origin};
use crate::campaign::command::{ForceCommand, MapCommand, Span};
use crate::campaign::fact::{CoverNote, Post};
use crate::campaign::theatre::{Player, PlayerKey};
use crate::campaign::{
    Campaign, Command, ContactId, Date, ForceId, MAX_ADVANCE, RiderId, SideId, State,
};
use crate::report::turn::{self, Briefing};
use crate::store::files;
use crate::text::whole_number;
use crate::ui::browse::FileRequest;
use crate::ui::dialog::theatre::preview::BriefingPreview;
use crate::ui::dialog::theatre::rider::RiderOperation;
use crate::ui::dialog::theatre::typed_orders::{TypedOrders, Writer};
use crate::ui::dialog::theatre::{computer, players};
use crate::ui::effect::Effect;
use crate::ui::form::{Fields, Form};

#[derive(Clone, Debug)]
pub enum Message {
    Select(Player),
    Deadline(String),
    Days(String),
    NoteToAll(String),
    NoteTo(Player, String),
    AssignPlayers,
    HandOver(Player),
    StandIn(Player),
    GiveToComputer(Player),
    MakeHeadquarters(ForceId),
    Preview(Player),
    SeeAs(Player),
    SavePages,
    CopyReminder(Player),
    /// Take in a reply from this player, or with `None` from any number of them.
    Receive(Option<Player>),
    Withdraw(ContactId, SideId),
    ConfirmResult(ContactId),
    Rider(RiderId, RiderOperation),
    Advance,
}

/// What the screen asks of the app.
pub enum Action {
    Command(Box<Command>),
    SeeAs(Player),
    ReviewBattle(BattleDraft),
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(Box::new(command))
    }
}

#[derive(Default)]
pub struct TurnScreen {
    /// The date of the turn that the fields are for.
    turn: Option<Date>,
    players: Vec<Player>,
    selected: Option<Player>,
    /// The real date by which orders are due, and the days that the turn lasts, as they are typed.
    deadline: String,
    days: String,
    note_to_all: String,
    private_notes: HashMap<PlayerKey, String>,
    /// The player whose reminder was last put on the clipboard.
    reminded: Option<Player>,
}

impl TurnScreen {
    pub fn refresh(&mut self, campaign: &Campaign) {
        let state = campaign.state();
        self.players = state.players();
        let selected = self
            .selected
            .take()
            .filter(|selected| self.players.contains(selected));
        self.selected = selected.or(self.players.first().cloned());

        if self.turn != Some(state.date) {
            self.start_turn(campaign);
        }
    }

    /// Fills the fields with what has been sent for this turn, or else empties them. A new turn is
    /// as long as the last.
    fn start_turn(&mut self, campaign: &Campaign) {
        let today = campaign.state().date;
        let covers = self
            .players
            .iter()
            .filter_map(|player| Some((player, campaign.cover_sent_to(player)?)));
        let sent = covers
            .clone()
            .next()
            .map(|(_, cover)| cover.clone())
            .unwrap_or_default();

        self.private_notes = covers
            .map(|(player, cover)| (player.key(), cover.private_note.clone()))
            .collect();
        self.deadline = sent.deadline.map_or(String::new(), |date| date.to_string());
        self.days = campaign.days_in_a_turn().to_string();
        self.note_to_all = sent.note;
        self.reminded = None;
        self.turn = Some(today);
    }

    fn deadline(&self) -> Result<Option<Date>, String> {
        let typed = Some(self.deadline.trim()).filter(|typed| !typed.is_empty());
        typed
            .map(str::parse::<Date>)
            .transpose()
            .map_err(|error| error.to_string())
    }

    fn days(&self) -> Result<u16, String> {
        whole_number(&self.days, 1..=MAX_ADVANCE).map_err(|error| error.to_string())
    }

    fn private_note(&self, player: &Player) -> &str {
        self.private_notes
            .get(&player.key())
            .map_or("", String::as_str)
    }

    fn cover_for(&self, state: &State, player: &Player) -> Result<CoverNote, String> {
        Ok(CoverNote {
            note: self.note_to_all.trim().to_owned(),
            private_note: self.private_note(player).trim().to_owned(),
            deadline: self.deadline()?,
            runs_to: Some(state.date.plus(self.days()?)),
        })
    }

    pub fn update(&mut self, message: Message, context: ScreenContext) -> Effect<Action> {
        self.try_to_update(message, context)
            .unwrap_or_else(Effect::Error)
    }

    fn try_to_update(
        &mut self,
        message: Message,
        context: ScreenContext,
    ) -> Result<Effect<Action>, String> {
        let campaign = context.campaign;
        let state = campaign.state();
        let mut effect = Effect::None;
        match message {
            Message::Select(player) => self.selected = Some(player),
            Message::Deadline(deadline) => self.deadline = deadline,
            Message::Days(days) => self.days = days,
            Message::NoteToAll(note) => self.note_to_all = note,
            Message::NoteTo(player, note) => {
                self.private_notes.insert(player.key(), note);
            }
            Message::AssignPlayers => effect = players::assign(state).into(),
            Message::HandOver(player) => effect = players::hand_over(state, &player).into(),
            Message::StandIn(player) => {
                effect = computer::stand_in(campaign, player).map(Action::from)
            }
            Message::GiveToComputer(player) => effect = computer::give_player(state, player).into(),
            Message::MakeHeadquarters(force) => {
                effect = Command::Force(force, ForceCommand::MakeHeadquarters).into()
            }
            Message::Preview(player) => effect = self.preview(context, player)?,
            Message::SeeAs(player) => effect = Effect::Action(Action::SeeAs(player)),
            Message::SavePages => effect = self.ask_where_to_save(context)?,
            Message::CopyReminder(player) => {
                effect = Effect::Copy(turn::reminder(state, &player, self.deadline()?));
                self.reminded = Some(player);
            }
            Message::Receive(player) => {
                let writer = player.map_or(Writer::Players, |player| {
                    Writer::Player(state.title_of_player(&player))
                });
                effect = Effect::open(TypedOrders::new(Arc::clone(campaign), writer, ""))
                    .map(Action::from);
            }
            Message::Withdraw(contact, side) => {
                effect = MapCommand::Withdraw { contact, side }.into()
            }
            Message::ConfirmResult(contact) => {
                effect = review_result(campaign, contact).unwrap_or(Effect::None)
            }
            Message::Rider(rider, operation) => {
                effect = operation
                    .perform(state, rider)
                    .unwrap_or(Effect::None)
                    .map(Action::from)
            }
            Message::Advance => effect = Command::advance(Span::Days(self.days()?)).into(),
        }
        Ok(effect)
    }

    fn preview(&self, context: ScreenContext, player: Player) -> Result<Effect<Action>, String> {
        let campaign = Arc::clone(context.campaign);
        let cover = self.cover_for(campaign.state(), &player)?;
        let folder = folder_for_the_turn(campaign.state(), context.folder);
        Ok(Effect::background("Writing the briefing…", move |_| {
            let mut briefing = Briefing::of(&campaign, player);
            briefing.cover = cover;
            let preview = BriefingPreview::new(briefing, folder);
            Ok(|| Effect::show(preview))
        }))
    }

    fn ask_where_to_save(&self, context: ScreenContext) -> Result<Effect<Action>, String> {
        let state = context.campaign.state();
        let covers = self
            .players
            .iter()
            .map(|player| self.cover_for(state, player));
        let covers: Vec<CoverNote> = covers.collect::<Result<_, _>>()?;

        let mut fields = Fields::default();
        let folder = fields.path(
            "Folder",
            FileRequest::for_folder(&folder_for_the_turn(state, context.folder)),
        );
        let campaign = Arc::clone(context.campaign);
        let form = Form::new("Save the pages", "Save", fields, move |answers| {
            Ok(Mailing {
                campaign: Arc::clone(&campaign),
                covers: covers.clone(),
                folder: folder.get(answers)?,
            })
        });
        Ok(form
            .with_introduction(
                "A web page and a text for each player. Send each only his own, by mail or chat.",
            )
            .into())
    }
}

/// The folder that is offered for a turn's files, inside the campaign's own.
fn folder_for_the_turn(state: &State, campaigns_folder: &Path) -> PathBuf {
    let name = format!("{} turn of {}", state.name, state.date.medium());
    campaigns_folder
        .join(files::safe_file_name(&name, "txt"))
        .with_extension("")
}

/// Takes the battle that the players have reported to the recorder.
fn review_result(campaign: &Campaign, contact: ContactId) -> Option<Effect<Action>> {
    let battle = campaign.reported_battle(campaign.state().theatre.contacts.get(&contact)?)?;
    Some(Effect::Action(Action::ReviewBattle(BattleDraft {
        battle: Box::new(battle),
        owes_tests: true,
        origin: Origin::Reported,
    })))
}

/// A turn's briefings that are to be saved.
struct Mailing {
    campaign: Arc<Campaign>,
    /// What the umpire adds for each player, in the order of the players.
    covers: Vec<CoverNote>,
    folder: PathBuf,
}

/// Saves the files, and then records the turn as sent.
impl From<Mailing> for Effect<Action> {
    fn from(mailing: Mailing) -> Self {
        Self::background("Writing the pages…", move |_| {
            let mut briefings = turn::briefings(&mailing.campaign);
            for (briefing, cover) in briefings.iter_mut().zip(mailing.covers) {
                briefing.cover = cover;
            }
            let written = turn::files(&briefings).map_err(|error| error.to_string())?;
            files::replace_in_folder(&mailing.folder, &written)
                .map_err(|error| error.to_string())?;

            let sent = briefings.into_iter().map(|briefing| {
                Command::Post(Post::Sent {
                    to: briefing.player,
                    cover: briefing.cover,
                })
            });
            let command = Command::Several(sent.collect());
            Ok(|| command.into())
        })
    }
}
