//! The editor in which a colonial skirmish is set out before it begins: its units, terrain, deck
//! and settings. This module holds its state and handles its messages, and `editor_view` draws it.

use iced::Element;

use super::super::{GameContext, Message};
use super::editor_message::{EditorMessage, Tool};
use super::{deck, forms};
use crate::campaign::CampaignId;
use crate::campaign::State;
use crate::play::colonial::muster;
use crate::play::{Controls, Odds, Playable, roster_link};
use crate::rules::Who;
use crate::rules::colonial::{Scenario, Skirmish};
use crate::store::FileFault;
use crate::store::game_file::{self, Contents, Heading};
use crate::ui::any_message::AnyMessage;
use crate::ui::effect::Effect;
use crate::ui::screen::games::Action;
use crate::ui::screen::games::open_game::OpenGame;
use crate::ui::screen::games::rule_set::begin;
use crate::ui::screen::games::scenario_file;

/// How many times the computer plays a scenario to see whether it is fair.
const TRIALS: u32 = 10_000;

pub struct Editor {
    pub(super) scenario: Scenario,
    /// The scenario as it was before each change, for Undo.
    earlier: Vec<Scenario>,
    pub(super) tool: Tool,
    /// Which sides the computer is to play.
    pub(super) controls: Controls,
    /// The seed for the dice, if the user has set one.
    seed: Option<u64>,
    /// How often each side won, if the scenario has been tested since it last changed.
    pub(super) fairness: Option<Odds>,
}

impl Editor {
    pub fn new(scenario: Scenario) -> Self {
        let controls = Controls {
            computer: [false, true],
            ..Controls::default()
        };
        Self {
            scenario,
            earlier: Vec::new(),
            tool: Tool::Move,
            controls,
            seed: None,
            fairness: None,
        }
    }

    /// Replaces the scenario, unless the new one breaks a limit.
    fn change(&mut self, scenario: Scenario) -> Effect<Action> {
        if let Err(error) = Skirmish::check_draft(&scenario) {
            return Effect::error(error);
        }
        self.earlier
            .push(std::mem::replace(&mut self.scenario, scenario));
        self.fairness = None;
        Effect::Close
    }

    /// The scenario, with its units as they now stand on the campaign's roster.
    fn up_to_date_scenario(&self, state: Option<&State>) -> Scenario {
        let mut scenario = self.scenario.clone();
        muster::bring_up_to_date(&mut scenario, state);
        scenario
    }

    fn edit(&mut self, edit: EditorMessage, context: GameContext) -> Effect<Action> {
        let scenario = &self.scenario;
        let state = context.state();
        match edit {
            EditorMessage::SetScenario(scenario) => return self.change(*scenario),
            EditorMessage::SetScenarioAndSeed(scenario, seed) => {
                self.seed = seed;
                return self.change(*scenario);
            }
            EditorMessage::StartFrom(ready) => {
                return self.change(Scenario {
                    snapshot: scenario.snapshot.clone(),
                    ..ready()
                });
            }
            EditorMessage::Tool(tool) => self.tool = tool,
            EditorMessage::Computer(team, plays) => self.controls.computer[team] = plays,
            EditorMessage::Settings => return forms::settings(scenario, self.seed).into(),
            EditorMessage::Deck => return deck::form(scenario).into(),
            EditorMessage::PrintCards => return deck::print(scenario, context.folder).into(),
            EditorMessage::AddFromRoster => {
                return forms::add_from_roster(scenario, context);
            }
            EditorMessage::AddTroop(team) => return forms::new_troop(scenario, team, state).into(),
            EditorMessage::Troop(troop) => {
                return forms::troop(scenario, troop, state).map_or(Effect::None, Effect::from);
            }
            EditorMessage::Officer(troop, officer) => {
                return forms::officer(scenario, troop, officer, state)
                    .map_or(Effect::None, Effect::from);
            }
            EditorMessage::Save => {
                return scenario_file::save_scenario::<Skirmish>(
                    scenario,
                    &scenario.name,
                    context.folder,
                )
                .into();
            }
            EditorMessage::TestFairness => return self.test_fairness(state),
            EditorMessage::FairnessTested(odds) => self.fairness = Some(odds),
            EditorMessage::Begin => return self.begin(state),
            // The view has already sent this to the games screen.
            EditorMessage::ForScreen(_) => {}
        }
        Effect::None
    }

    fn test_fairness(&self, state: Option<&State>) -> Effect<Action> {
        let game = match Skirmish::new(self.up_to_date_scenario(state)) {
            Ok(game) => game,
            Err(error) => return Effect::error(error),
        };
        Effect::background("Playing the skirmish over and over…", move |progress| {
            let odds =
                Odds::simulated(&game, TRIALS, progress).map_err(|error| error.to_string())?;
            Ok(|| EditorMessage::FairnessTested(odds).into())
        })
    }

    fn begin(&self, state: Option<&State>) -> Effect<Action> {
        if let Some(state) = state
            && let Some(who) = self.first_not_serving(state)
        {
            return Effect::Error(format!(
                "{who} is no longer serving, and must be taken off the table"
            ));
        }
        begin::<Skirmish>(self.up_to_date_scenario(state), self.seed, self.controls)
    }

    /// A unit or officer that has left the campaign since being put on the table, if there is one.
    fn first_not_serving(&self, state: &State) -> Option<&Who> {
        let mut everyone = self.scenario.troops.iter().flat_map(|troop| {
            let officers = troop.officers.iter().map(|officer| &officer.who);
            officers.chain([&troop.who])
        });
        everyone.find(|who| {
            roster_link::linked_member(who).is_some_and(|member| !state.is_serving(member))
        })
    }
}

impl OpenGame for Editor {
    fn title(&self) -> String {
        self.scenario.name.clone()
    }

    fn update(&mut self, message: &AnyMessage, context: GameContext) -> Effect<Action> {
        message
            .downcast()
            .map_or(Effect::None, |edit| self.edit(edit, context))
    }

    fn view<'a>(&'a self, context: GameContext<'a>) -> Element<'a, Message> {
        self.page(context).map(|edit| {
            if let EditorMessage::ForScreen(message) = edit {
                message
            } else {
                Message::ForGame(AnyMessage::new(edit))
            }
        })
    }

    fn can_step_back(&self) -> bool {
        !self.earlier.is_empty()
    }

    fn step_back(&mut self) {
        if let Some(earlier) = self.earlier.pop() {
            self.scenario = earlier;
            self.fairness = None;
        }
    }

    fn is_a_draft(&self) -> bool {
        true
    }

    fn to_bytes(&self, campaign: Option<CampaignId>) -> Result<Vec<u8>, FileFault> {
        let heading = Heading {
            contents: Contents::Draft,
            rules: Skirmish::KEY.to_owned(),
            campaign,
        };
        game_file::encode(heading, &self.scenario)
    }
}
