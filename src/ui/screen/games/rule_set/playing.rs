//! Plays a game at a [`GameInPlay`]: takes the player's dice and choices, keeps the log up to date,
//! and hands the result to the battle recorder. It is the same for every rule set.

use iced::Element;

use super::{GameInPlay, PlayMessage, RuleSet, Surround};
use crate::campaign::command::MapCommand;
use crate::campaign::{CampaignId, RouteId};
use crate::play::{Controls, GameResult, GameSession, Prompt, roster_link};
use crate::rules::{Need, Refused};
use crate::store::FileFault;
use crate::store::game_file::{self, Contents, Heading};
use crate::ui::any_message::AnyMessage;
use crate::ui::effect::Effect;
use crate::ui::screen::battle_draft::{BattleDraft, Origin};
use crate::ui::screen::games::Action;
use crate::ui::screen::games::open_game::OpenGame;
use crate::ui::screen::games::{GameContext, Message, Request, scenario_file};

/// How many lines of the log are kept on screen.
const LOG_LINES: usize = 150;
/// The most characters that can be typed for one throw.
const LONGEST_TYPED: usize = 240;
/// The journal keeps no more than this many lines of a game's log.
const MOST_LINES_IN_JOURNAL: usize = 3_000;

/// Starts a new game, or says error it cannot be played. With no seed, one is picked at random.
pub fn begin<G: RuleSet>(setup: G::Setup, seed: Option<u64>, controls: Controls) -> Effect<Action> {
    begin_raid::<G>(setup, seed, controls, None)
}

/// Does the same for a game that may cut a route on the campaign's map.
pub fn begin_raid<G: RuleSet>(
    setup: G::Setup,
    seed: Option<u64>,
    controls: Controls,
    route: Option<RouteId>,
) -> Effect<Action> {
    let seed = seed.unwrap_or_else(|| rand::random_range(1..1_000_000));
    match GameSession::<G>::new(setup, seed, controls) {
        Ok(mut session) => {
            session.set_raid(route);
            Request::Start(Box::new(GameInPlay::new(session))).into()
        }
        Err(error) => Effect::error(error),
    }
}

impl<G: RuleSet> GameInPlay<G> {
    pub fn new(session: GameSession<G>) -> Self {
        let mut table = Self {
            session,
            selection: G::Selection::default(),
            typed: String::new(),
            error: None,
            prompt: Prompt::default(),
            outlook: None,
            result: None,
            log: Vec::new(),
            surround: Surround::default(),
        };
        table.refresh();
        table
    }

    pub fn game(&self) -> &G {
        self.session.game()
    }

    /// Works out again all that is shown of the game, after it has changed.
    fn refresh(&mut self) {
        let game = self.session.game();
        if self.session.outcome().is_some() {
            self.prompt = Prompt::default();
            self.outlook = None;
            self.surround.hides_panel = false;
            self.result = Some(game.game_result(self.session.events()));
        } else {
            self.prompt = game.prompt();
            self.outlook = game.final_odds();
            self.result = None;
        }

        self.log = self.session.log().rev().take(LOG_LINES).collect();
        self.log.reverse();
        self.typed.clear();
        G::on_game_changed(self);
    }

    /// Takes a step in the game, or shows why it is refused.
    fn play(&mut self, step: impl FnOnce(&mut GameSession<G>) -> Result<(), Refused>) {
        match step(&mut self.session) {
            Ok(()) => self.refresh(),
            Err(error) => {
                self.error = Some(error.to_string());
                self.typed.clear();
            }
        }
    }

    /// The label and the message of the main button.
    pub(super) fn main_button(&self, context: GameContext) -> Option<(String, PlayMessage<G>)> {
        let is_of_campaign = |result: &GameResult| {
            result
                .participants
                .iter()
                .any(|part| roster_link::linked_member(&part.who).is_some())
        };
        let (label, message) = match self.game().need() {
            Need::Ended(_)
                if context.campaign.is_some()
                    && self.result.as_ref().is_some_and(is_of_campaign) =>
            {
                ("Review and record", PlayMessage::Review)
            }
            Need::Ended(_) if self.route_cut(context).is_some() => {
                ("Cut the route", PlayMessage::Review)
            }
            Need::Ended(_) => ("Finish", PlayMessage::ForScreen(Message::ClearAway)),
            Need::Throw(dice) if dice.is_a_card() => ("Turn a card", PlayMessage::GoOn),
            Need::Throw(_) if self.typed.is_empty() => ("Roll", PlayMessage::GoOn),
            Need::Throw(_) => ("Take my dice", PlayMessage::Enter),
            Need::Choice if self.session.is_computers_turn() => {
                ("Computer’s turn", PlayMessage::GoOn)
            }
            Need::Choice => return G::main_button(self),
        };
        Some((label.to_owned(), message))
    }

    /// The route that the game has cut, if it was a raid that succeeded.
    fn route_cut(&self, context: GameContext) -> Option<RouteId> {
        let route = context
            .state()?
            .theatre
            .routes
            .get(&self.session.record().raid?)?;
        let has_succeeded = self.result.as_ref()?.destroyed.is_some();
        (has_succeeded && !route.is_cut).then_some(route.id)
    }

    fn log_for_journal(&self) -> Vec<String> {
        self.session
            .log()
            .take(MOST_LINES_IN_JOURNAL)
            .map(|line| line.text)
            .collect()
    }

    fn handle(&mut self, message: PlayMessage<G>, context: GameContext) -> Effect<Action> {
        self.error = None;
        match message {
            PlayMessage::Key(key) => {
                if self.typed.len() < LONGEST_TYPED {
                    self.typed.push(key);
                }
                G::on_typing(self);
            }
            PlayMessage::Backspace => {
                self.typed.pop();
                G::on_typing(self);
            }
            PlayMessage::Enter => return self.enter(context),
            PlayMessage::GoOn => self.play(GameSession::answer_automatically),
            PlayMessage::RollUntilChoice => self.play(GameSession::roll_until_choice),
            PlayMessage::PlayOut => self.play(GameSession::play_out),
            PlayMessage::Choose(choice) => self.play(|session| session.choose(choice)),
            PlayMessage::Input(input) => match G::handle_input(self, input) {
                Ok(Some(choice)) => self.play(|session| session.choose(choice)),
                Ok(None) => {}
                Err(error) => self.error = Some(error),
            },
            PlayMessage::Controls(controls) => {
                self.session.set_controls(controls);
                self.refresh();
            }
            PlayMessage::Review => return self.review_result(context).unwrap_or(Effect::None),
            PlayMessage::SetUpAgain => return G::set_up_again(&self.session, context),
            PlayMessage::SaveScenario => {
                let game = self.game();
                return scenario_file::save_scenario::<G>(
                    &game.scenario(),
                    &game.title(),
                    context.folder,
                )
                .into();
            }
            PlayMessage::CopyLog => {
                return Effect::Copy(self.session.log().map(|line| line.text + "\n").collect());
            }
            PlayMessage::Surround(surround) => self.surround = surround,
            // The view has already sent this to the games screen.
            PlayMessage::ForScreen(_) => {}
        }
        Effect::None
    }

    /// Uses the typed dice if there are any, and otherwise does what the main button does.
    fn enter(&mut self, context: GameContext) -> Effect<Action> {
        let wants_dice = matches!(self.game().need(), Need::Throw(dice) if !dice.is_a_card());
        if wants_dice && !self.typed.trim().is_empty() {
            let typed = self.typed.clone();
            self.play(|session| session.enter_throw(&typed));
            return Effect::None;
        }

        match self.main_button(context) {
            // A run of Enters through the last throws must not sweep the result away unseen.
            None | Some((_, PlayMessage::ForScreen(_) | PlayMessage::Review)) => Effect::None,
            // Only spaces were typed, so the dice are rolled.
            Some((_, PlayMessage::Enter)) => self.handle(PlayMessage::GoOn, context),
            Some((_, message)) => self.handle(message, context),
        }
    }

    /// Opens the battle recorder on the finished game's result. If nobody in the game is on the
    /// roster, there is nothing to record but any route that it cut.
    fn review_result(&self, context: GameContext) -> Option<Effect<Action>> {
        let result = self.result.as_ref()?;
        let mut battle = result.to_battle(
            context.state()?,
            self.game().title(),
            self.log_for_journal(),
        );
        battle.cuts = self.route_cut(context);

        if battle.nodes().next().is_none() {
            return Some(
                MapCommand::CutRoute {
                    route: battle.cuts?,
                    is_cut: true,
                }
                .into(),
            );
        }
        let draft = BattleDraft {
            battle: Box::new(battle),
            owes_tests: result.owes_tests,
            origin: Origin::Game,
        };
        Some(Effect::Action(Action::ReviewBattle(draft)))
    }
}

impl<G: RuleSet> OpenGame for GameInPlay<G> {
    fn title(&self) -> String {
        self.game().title()
    }

    fn update(&mut self, message: &AnyMessage, context: GameContext) -> Effect<Action> {
        message
            .downcast()
            .map_or(Effect::None, |message| self.handle(message, context))
    }

    fn view<'a>(&'a self, context: GameContext<'a>) -> Element<'a, Message> {
        self.page(context).map(|message| {
            if let PlayMessage::ForScreen(message) = message {
                message
            } else {
                Message::ForGame(AnyMessage::new(message))
            }
        })
    }

    fn folds_the_sidebar(&self) -> bool {
        G::FILLS_THE_WINDOW && !self.surround.shows_sidebar
    }

    fn can_step_back(&self) -> bool {
        self.session.can_step_back()
    }

    fn step_back(&mut self) {
        self.session.step_back();
        self.error = None;
        self.refresh();
    }

    fn to_bytes(&self, campaign: Option<CampaignId>) -> Result<Vec<u8>, FileFault> {
        let heading = Heading {
            contents: Contents::Game,
            rules: G::KEY.to_owned(),
            campaign,
        };
        game_file::encode(heading, &self.session.saved())
    }
}
