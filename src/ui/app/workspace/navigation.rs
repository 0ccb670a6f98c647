//! Moves between the screens of an open campaign: when the user asks, when one screen links to
//! another, and when a command has made something that the user will want to see.

use super::viewer::ONLY_THE_UMPIRE;
use super::{Screen, Workspace, game_context};
use crate::campaign::fact::Fact;
use crate::campaign::{Act, Node};
use crate::ui::app::action::{Action, Place};
use crate::ui::effect::Effect;
use crate::ui::screen::battles::Recorder;
use crate::ui::screen::games;
use crate::ui::screen::lists::ListLocation;

const ONE_BATTLE_AT_A_TIME: &str = "record or discard this battle before starting on another";

impl Workspace {
    /// What is selected in the roster, if the roster is on screen.
    pub(super) fn roster_selection(&self) -> Vec<Node> {
        match self.screen {
            Screen::Roster => self.roster.selected(),
            _ => Vec::new(),
        }
    }

    /// Goes to a screen that the user chose in the sidebar.
    pub(super) fn switch_to(&mut self, screen: Screen) -> Effect<Action> {
        if screen == Screen::Lists {
            return self.go_to(Place::Lists);
        }

        if screen == Screen::Turn && self.viewer.is_some() {
            return Effect::error(ONLY_THE_UMPIRE);
        }

        // The morale chart opens on whatever is selected in the roster.
        if let Some(&selected) = self.roster_selection().first() {
            self.morale.set_main_subject(selected.into());
        }
        self.show(screen);
        Effect::None
    }

    /// Shows the games on the Battles screen, and hands them a request.
    pub fn pass_to_games(&mut self, request: games::Request) -> Effect<Action> {
        if !self.can_referee() {
            return Effect::error(ONLY_THE_UMPIRE);
        }
        self.show(Screen::Battles);

        // The review of a game's result can be dropped, since the game still has that result.
        self.battles
            .recorder
            .take_if(|recorder| recorder.is_from_a_game());
        if self.battles.recorder.is_some() {
            return Effect::error(ONE_BATTLE_AT_A_TIME);
        }

        let context = game_context(&self.document, self.viewing_side(), &self.lists);
        self.games
            .handle_request(request, context)
            .map(Action::from)
    }

    /// Catches up with a command that has just been carried out, and shows what it made.
    pub fn show_latest_step(&mut self) {
        self.set_viewer(self.viewer.clone());
        self.status = self.describe_latest_step();

        let campaign = self.campaign_for_battles().clone();
        let journal = campaign.journal();
        let step = journal.last_step();
        let latest_act = journal.acts().last().map(|logged| &logged.act);
        let is_new = latest_act.is_some_and(|act| !matches!(act, Act::Undo | Act::Redo));

        // A step's first entry is what was asked for, and any others are its consequences.
        let Some(first) = step.first().filter(|_| is_new) else {
            return self.refresh();
        };
        let Some(entry) = first.inserts() else {
            return self.refresh();
        };

        match (self.screen, &entry.fact) {
            // A raid by nobody on the roster has cut its route, and that is its whole result.
            (Screen::Battles, Fact::Map(_)) if self.games.shows_a_game() => {
                self.games.clear_recorded_game();
                self.show(Screen::Campaign);
            }
            (Screen::Battles, Fact::Battle(_)) => {
                if self
                    .battles
                    .recorder
                    .as_ref()
                    .is_some_and(Recorder::is_from_a_game)
                {
                    self.games.clear_recorded_game();
                }
                self.games.hide();
                self.battles.show_recorded(&campaign, first.id);

                let has_changed_the_map = step.len() > 1;
                let owes_throws = !campaign.state().throws_owed.is_empty();
                if has_changed_the_map || owes_throws || self.is_solo() {
                    self.show(Screen::Campaign);
                }
            }
            // A first muster has no description, unlike a later revision of the army.
            (Screen::Lists, Fact::Muster(muster)) if muster.description.is_empty() => {
                self.lists.show(
                    &ListLocation::Campaign(muster.army.formation),
                    Some(&campaign),
                );
            }
            (Screen::Roster, fact) if let Some(node) = added_by_hand(fact) => {
                self.roster.reveal(&campaign, node)
            }
            _ => self.refresh(),
        }
    }

    pub fn go_to(&mut self, place: Place) -> Effect<Action> {
        let is_for_the_umpire = matches!(
            place,
            Place::Lists | Place::NewBattle(_) | Place::CorrectBattle(_)
        );
        if is_for_the_umpire && self.viewer.is_some() {
            return Effect::error(ONLY_THE_UMPIRE);
        }

        let shows_the_past = matches!(
            place,
            Place::Roster(_) | Place::Morale(_) | Place::CompareMorale(_)
        );
        if !shows_the_past {
            self.past = None;
        }

        let campaign = self.campaign().clone();
        match place {
            Place::Roster(node) => {
                self.screen = Screen::Roster;
                self.roster.reveal(&campaign, node);
            }
            Place::Lists => {
                self.show(Screen::Lists);
                return Effect::Action(Action::FocusListEntry);
            }
            Place::Morale(node) => {
                self.morale.set_main_subject(node.into());
                self.show(Screen::Morale);
            }
            Place::CompareMorale(node) => {
                self.morale.compare(node.into());
                self.show(Screen::Morale);
            }
            Place::JournalEntry(id) => {
                self.journal.follow(None);
                self.show(Screen::Journal);
                self.journal.reveal(&campaign, id);
            }
            Place::Journal(about) => {
                self.journal.follow(about);
                self.show(Screen::Journal);
            }
            Place::NewBattle(_) | Place::CorrectBattle(_) | Place::ReviewBattle(_)
                if self.battles.recorder.is_some() =>
            {
                self.show(Screen::Battles);
                return Effect::error(ONE_BATTLE_AT_A_TIME);
            }
            Place::NewBattle(ticked) => {
                return self.open_recorder(Some(Recorder::new(&campaign, &ticked)));
            }
            Place::ReviewBattle(_) if !self.can_referee() => return Effect::error(ONLY_THE_UMPIRE),
            Place::ReviewBattle(draft) => {
                let mut recorder = Recorder::reviewing(self.document.campaign(), draft);
                if self.is_solo() {
                    recorder.offer_only_those_ticked();
                }
                return self.open_recorder(Some(recorder));
            }
            Place::CorrectBattle(entry) => {
                return self.open_recorder(Recorder::correcting(&campaign, entry));
            }
        }
        Effect::None
    }

    fn open_recorder(&mut self, recorder: Option<Recorder>) -> Effect<Action> {
        let first_field = recorder.as_ref().and_then(Recorder::first_field);
        self.battles.recorder = recorder;
        self.show(Screen::Battles);
        first_field.map_or(Effect::None, Effect::Focus)
    }
}

/// The side, formation, unit or character that a fact added to the roster, unless it was an import.
fn added_by_hand(fact: &Fact) -> Option<Node> {
    match fact {
        Fact::Add(additions) if additions.source.is_some() => None,
        // The very first unit comes with its side, which is listed before it.
        Fact::Add(additions) if additions.nodes().count() == 2 => additions.nodes().last(),
        Fact::Add(additions) => additions.nodes().next(),
        Fact::Split(split) => Some(Node::Unit(split.new)),
        _ => None,
    }
}
