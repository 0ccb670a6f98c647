//! An open campaign in the window. The [`Workspace`] owns the campaign's file and all of its
//! screens, and passes each message to the screen that it is for.
//!
//! The screens are shown one of three versions of the campaign: the whole of it, which only the
//! umpire sees; what one side knows of it (`viewer`); or either of those on an earlier day
//! (`past`).

mod drafts;
mod frame;
mod navigation;
mod notices;
mod past;
mod sidebar;
mod viewer;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

pub use viewer::{MOST_WORK_WITHOUT_A_JOB, ONLY_THE_UMPIRE, is_slow_to_learn};

use drafts::Drafts;

use super::action::{Action, Place, WindowCommand};
use crate::campaign::operations::Span;
use crate::campaign::{Act, Campaign, Command, Date, Knowledge, SideId, Viewer, story};
use crate::store::spare_copy::SpareCopy;
use crate::store::{Document, files};
use crate::ui::dialog::{self, backups};
use crate::ui::effect::Effect;
use crate::ui::preferences::{Preferences, UserFolders};
use crate::ui::screen::ScreenContext;
use crate::ui::screen::battles::{self, BattlesScreen};
use crate::ui::screen::campaign::{self, CampaignScreen};
use crate::ui::screen::games::{self, GameContext, Games, SavePlace};
use crate::ui::screen::journal::{self, JournalScreen};
use crate::ui::screen::lists::{self, Lists};
use crate::ui::screen::morale::{self, MoraleScreen};
use crate::ui::screen::roster::{self, RosterScreen};
use crate::ui::screen::rules::{self, RulesScreen};
use crate::ui::screen::turn::{self, TurnScreen};

/// The number of days that the Advance dialog first offers.
const USUAL_ADVANCE: u16 = 7;

/// The screens of an open campaign, in the sidebar's order. Games are played on the Battles screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Screen {
    Campaign,
    Roster,
    #[strum(to_string = "Army lists")]
    Lists,
    Battles,
    Morale,
    Journal,
    Rules,
    #[strum(to_string = "The turn")]
    Turn,
}

impl Screen {
    /// The digit that goes to this screen when it is pressed with Ctrl.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }
}

#[derive(Clone, Debug)]
pub enum Message {
    Show(Screen),
    NextDay,
    /// Ask how many days to advance the calendar.
    Advance,
    NewBattle,
    Undo,
    Redo,
    /// Try again after a failed save.
    SaveAgain,
    SaveCopy,
    /// Offer to accept a file that was changed by hand.
    AcceptEdits,
    DismissNotices,
    DismissError,
    /// Offer the campaign's backups.
    Restore,
    Window(WindowCommand),
    Close,
    /// Show the campaign as this side or player knows it, or with `None` as the umpire does.
    SeeAs(Option<Viewer>),
    /// Show the campaign as it stood on this day, or with `None` as it stands today.
    LookBack(Option<Date>),
    Campaign(campaign::Message),
    Roster(roster::Message),
    Lists(lists::Message),
    Battles(battles::Message),
    Games(games::Message),
    /// Open the menu of games, and then do this as if it had been chosen there.
    FromGamesMenu(games::Message),
    Morale(morale::Message),
    Journal(journal::Message),
    Rules(rules::Message),
    Turn(turn::Message),
}

pub struct Workspace {
    /// The whole campaign, and the file that it is saved in.
    pub document: Document,
    /// Why the last thing that the user asked for was not done.
    pub error: Option<String>,
    /// The text of the status line, which is usually the last thing done.
    status: String,
    screen: Screen,
    /// The side or player whose view is shown, or `None` for the umpire's.
    viewer: Option<Viewer>,
    /// What each viewer knows, for those whose view has been shown.
    knowledge: HashMap<Viewer, Knowledge>,
    /// The campaign on an earlier day, while the user is looking back.
    past: Option<Arc<Campaign>>,
    campaign_screen: CampaignScreen,
    roster: RosterScreen,
    pub lists: Lists,
    battles: BattlesScreen,
    games: Games,
    morale: MoraleScreen,
    journal: JournalScreen,
    rules: RulesScreen,
    turn: TurnScreen,
    /// Where half-done work is kept, unless the campaign is open for reading only.
    drafts: Option<Drafts>,
    spare_copy: SpareCopy,
}

// These two take the workspace's fields one by one, so that a screen can be changed while they
// are borrowed.
fn screen_context<'a>(
    campaign: &'a Arc<Campaign>,
    viewer: Option<SideId>,
    document: &'a Document,
    preferences: &'a Preferences,
) -> ScreenContext<'a> {
    ScreenContext {
        campaign,
        viewer,
        solo: Some(document.campaign())
            .filter(|whole| viewer.is_some_and(|side| whole.state().plays_solo(side))),
        folder: files::folder_of(document.path()),
        columns: &preferences.columns,
        density: preferences.window.density(),
    }
}

fn game_context<'a>(
    document: &'a Document,
    viewer: Option<SideId>,
    lists: &'a Lists,
) -> GameContext<'a> {
    GameContext {
        viewer,
        campaign: Some(document.campaign()),
        folder: files::folder_of(document.path()),
        lists: lists.saved(),
    }
}

/// Where a campaign's unfinished games are saved.
fn save_place_for_games(document: &Document) -> SavePlace {
    SavePlace {
        beside: document.path().to_owned(),
        campaign: Some(document.campaign().header().id),
        may_have_format_1_game: document.began_in_format_1,
    }
}

impl Workspace {
    /// Opens a campaign: as one side knows it if that side's knowledge is given, or else whole.
    pub fn new(document: Document, knowledge: Option<Knowledge>, home: &UserFolders) -> Self {
        let is_writable = document.read_only_reason().is_none();
        let save_place = is_writable.then(|| save_place_for_games(&document));
        let mut workspace = Self {
            drafts: Drafts::of(&document),
            spare_copy: SpareCopy::in_folder(home.campaigns.clone()),
            games: Games::new(save_place, Some(document.campaign().state())),
            document,
            error: None,
            status: String::new(),
            screen: Screen::Campaign,
            viewer: None,
            knowledge: HashMap::new(),
            past: None,
            campaign_screen: CampaignScreen::default(),
            roster: RosterScreen::default(),
            lists: Lists::new(home.lists()),
            battles: BattlesScreen::default(),
            morale: MoraleScreen::default(),
            journal: JournalScreen::default(),
            rules: RulesScreen::default(),
            turn: TurnScreen::default(),
        };

        let viewer = knowledge.as_ref().map(Knowledge::viewer).cloned();
        if let Some(knowledge) = knowledge {
            workspace.keep_knowledge(knowledge);
        }
        workspace.start_viewing_as(viewer);

        // A new campaign opens where units are added, and a half-played game is taken up again.
        let has_no_sides = workspace.campaign().state().sides.iter().next().is_none();
        if has_no_sides {
            workspace.show(Screen::Roster);
        } else if workspace.can_referee() && !workspace.games.unfinished_titles().is_empty() {
            workspace.pass_to_games(games::Request::Play);
        }
        workspace.restore_drafts();
        workspace
    }

    /// Puts on disk whatever is not in the campaign's own file, so that quitting cannot lose it.
    pub fn save_loose_work(&mut self) {
        self.spare_copy.keep_up_with(&self.document);
        self.save_drafts();
    }

    /// Carries on in a copy of the campaign's file, and saves the unfinished games beside that.
    pub fn switch_to_copy(&mut self, copy: Document) {
        self.games.copy_to(save_place_for_games(&copy));
        self.drafts = Drafts::of(&copy);
        self.document = copy;
        self.error = None;
    }

    /// Changes whose view is shown. The screens start afresh, so that nothing of the last view
    /// lingers in them.
    pub fn change_viewer(&mut self, viewer: Option<Viewer>, home: &UserFolders) {
        self.campaign_screen = CampaignScreen::default();
        self.roster = RosterScreen::default();
        self.lists = Lists::new(home.lists());
        self.battles = BattlesScreen::default();
        self.morale = MoraleScreen::default();
        self.journal = JournalScreen::default();

        self.start_viewing_as(viewer);
        self.restore_drafts();
    }

    fn start_viewing_as(&mut self, viewer: Option<Viewer>) {
        self.set_viewer(viewer);
        self.games.hide();
        self.status = self.describe_latest_step();

        // A side may not see the army lists or the turn.
        match self.screen {
            Screen::Lists | Screen::Turn => self.show(Screen::Campaign),
            screen => self.show(screen),
        }
    }

    /// The folder that the campaign's file is in.
    pub fn folder(&self) -> &Path {
        files::folder_of(self.document.path())
    }

    /// Whether the Battles screen is given over to the games: their menu, a game, or the odds.
    fn shows_games(&self) -> bool {
        self.screen == Screen::Battles && self.games.is_showing() && self.battles.recorder.is_none()
    }

    /// Whether a game in play is on screen. The status line and Undo are then the game's.
    fn shows_a_game(&self) -> bool {
        self.shows_games() && self.games.shows_a_game()
    }

    pub fn is_recording_a_battle(&self) -> bool {
        self.battles.recorder.is_some()
    }

    pub fn shows_lists(&self) -> bool {
        self.screen == Screen::Lists
    }

    /// Whether an army list with a file of its own is on screen. The status line and Undo are then
    /// the list's.
    fn shows_a_list_file(&self) -> bool {
        self.shows_lists() && self.lists.is_editing_a_file()
    }

    pub fn show_status(&mut self, status: String) {
        if self.shows_a_list_file() {
            self.lists.status = status;
        } else if self.shows_a_game() {
            self.games.status = status;
        } else {
            self.status = status;
        }
    }

    /// Brings the current screen up to date with the campaign. The others catch up when shown.
    pub fn refresh(&mut self) {
        let campaign = &self.campaign().clone();
        match self.screen {
            Screen::Campaign => self.campaign_screen.refresh(campaign),
            Screen::Roster => self.roster.refresh(campaign),
            Screen::Lists => self.lists.refresh(Some(campaign)),
            Screen::Battles => {
                self.battles.refresh(&self.campaign_for_battles().clone());
                self.games.refresh(Some(self.document.campaign().state()));
            }
            Screen::Morale => self.morale.refresh(campaign),
            Screen::Journal => self.journal.refresh(campaign),
            Screen::Rules => self.rules.refresh(campaign),
            Screen::Turn => self.turn.refresh(campaign),
        }
    }

    pub fn show(&mut self, screen: Screen) {
        if !screen.shows_the_past() {
            self.past = None;
        }
        self.screen = screen;
        self.refresh();
    }

    /// The last thing that was done or undone, in words for the status line.
    fn describe_latest_step(&self) -> String {
        let state = self.campaign().state();
        let journal = self.campaign().journal();
        match journal.acts().last().map(|logged| &logged.act) {
            Some(Act::Undo) => format!(
                "Undid: {}",
                story::describe_step(state, journal.undone_step())
            ),
            _ => story::describe_step(state, journal.last_step().iter()),
        }
    }

    pub fn update(&mut self, message: Message, preferences: &Preferences) -> Effect<Action> {
        // An error stays up until the user does something, and moving over a chart does not count.
        let is_pointing = matches!(
            message,
            Message::Morale(morale::Message::Plot(_) | morale::Message::Panel(_))
        );
        if !is_pointing {
            self.error = None;
        }

        let campaign = &self.campaign().clone();
        let context = screen_context(campaign, self.viewing_side(), &self.document, preferences);
        let state = campaign.state();

        match message {
            Message::Campaign(message) => self
                .campaign_screen
                .update(message, context)
                .map(Action::from),
            Message::Roster(message) => self.roster.update(message, context).map(Action::from),
            Message::Lists(message) => self.update_lists(message),
            Message::Battles(message) => self.update_battles(message),
            Message::Games(message) => self.update_games(message),
            Message::FromGamesMenu(message) => match self.pass_to_games(games::Request::Menu) {
                Effect::None => self.update_games(message),
                refusal => refusal,
            },
            Message::Morale(message) => self.morale.update(message, context).map(Action::from),
            Message::Journal(message) => self.journal.update(message, campaign).map(Action::from),
            Message::Rules(message) => self.rules.update(message, context).map(Action::from),

            Message::Turn(_) if self.viewer.is_some() => Effect::error(ONLY_THE_UMPIRE),
            Message::Turn(message) => self.turn.update(message, context).map(Action::from),
            Message::Show(screen) => self.switch_to(screen),

            Message::SeeAs(viewer) => Effect::Action(Action::SeeAs(viewer)),
            Message::LookBack(date) => {
                self.look_back(date);
                Effect::None
            }

            Message::NextDay => Command::advance(Span::Days(1)).into(),
            Message::Advance => dialog::campaign::advance(state, state.date, USUAL_ADVANCE).into(),
            Message::NewBattle => {
                Effect::Action(Action::Go(Place::NewBattle(self.roster_selection())))
            }

            Message::Undo if self.shows_lists() => self.update_lists(lists::Message::Undo),
            Message::Redo if self.shows_lists() => self.update_lists(lists::Message::Redo),
            Message::Undo if self.shows_a_game() => self.update_games(games::Message::StepBack),
            Message::Redo if self.shows_a_game() => Effect::None,
            Message::Undo | Message::Redo
                if self.screen == Screen::Rules && self.rules.is_editing_board() =>
            {
                Effect::error("apply or discard the board first")
            }
            Message::Undo => Command::Undo.into(),
            Message::Redo => Command::Redo.into(),

            // The file holds all that the umpire knows, so a side may not copy it.
            Message::SaveCopy | Message::Restore | Message::AcceptEdits
                if self.viewer.is_some() =>
            {
                Effect::error(ONLY_THE_UMPIRE)
            }
            Message::SaveCopy => self.ask_where_to_copy(),
            Message::Restore => {
                backups::restore(self.document.path(), None).map(Action::CreateCampaign)
            }
            Message::AcceptEdits => {
                backups::accept_edits(self.document.path()).map(Action::CreateCampaign)
            }
            Message::SaveAgain => {
                self.document.save();
                Effect::None
            }
            Message::DismissNotices => {
                self.document.notices.clear();
                Effect::None
            }
            Message::DismissError => Effect::None,

            Message::Window(command) => Effect::Action(Action::Window(command)),
            Message::Close => Effect::Action(Action::Leave),
        }
    }

    fn update_lists(&mut self, message: lists::Message) -> Effect<Action> {
        let campaign = self.campaign().clone();
        self.lists
            .update(message, Some(&campaign))
            .map(Action::from)
    }

    fn update_battles(&mut self, message: battles::Message) -> Effect<Action> {
        let campaign = self.campaign_for_battles().clone();
        let was_recording = self.is_recording_a_battle();
        let effect = self.battles.update(message, &campaign).map(Action::from);
        if was_recording && !self.is_recording_a_battle() {
            self.status = self.describe_latest_step();
        }

        // Once a solo player has put the recorder away, the list must be of his own view again.
        if !Arc::ptr_eq(&campaign, self.campaign_for_battles()) {
            self.refresh();
        }
        effect
    }

    fn update_games(&mut self, message: games::Message) -> Effect<Action> {
        let context = game_context(&self.document, self.viewing_side(), &self.lists);
        self.games.update(message, context).map(Action::from)
    }

    fn is_damaged(&self) -> bool {
        self.document
            .read_only_reason()
            .is_some_and(|error| error.cause.is_damage())
    }

    fn ask_where_to_copy(&self) -> Effect<Action> {
        let suffix = if self.is_damaged() {
            "repaired"
        } else {
            "copy"
        };
        let form = dialog::campaign::save_copy(self.document.path(), suffix);
        Effect::ask(form, |path| Effect::Action(Action::SaveCopy(path)))
    }

    /// What would be lost if the campaign were closed now, in words.
    pub fn unsaved(&self) -> Option<&'static str> {
        if self.document.save_failure().is_some() {
            Some("the latest changes are not saved")
        } else if self.has_an_unsaved_draft() {
            Some("a battle or a board is half done")
        } else {
            self.games.unsaved()
        }
    }
}
