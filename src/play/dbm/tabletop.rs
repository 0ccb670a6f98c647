//! Makes DBM playable beside a real table. The players move their own figures, and the program
//! throws for PIPs (movement points), works out combats, and keeps count of each command's losses.

use super::{battle_result, muster, words};
use crate::campaign::State;
use crate::play::{GameResult, LogLine, Playable, Prompt};
use crate::rules::dbm::battle::Presence;
use crate::rules::dbm::tabletop::{Choice, Event, Phase, TabletopBattle};
use crate::rules::dbm::{Outcome, Setup};
use crate::rules::{Game, SetupError, Team};

impl Playable for TabletopBattle {
    type Setup = Setup;
    const KEY: &str = "dbm_table";

    fn start(setup: Setup) -> Result<Self, SetupError> {
        Self::new(setup)
    }

    fn setup(&self) -> &Setup {
        &self.roster.setup
    }

    fn link_to_campaign(setup: &mut Setup, state: Option<&State>) {
        muster::relink(setup, state);
    }

    fn title(&self) -> String {
        self.roster.setup.name.clone()
    }

    fn side_names(&self) -> Vec<String> {
        Vec::new()
    }

    fn side_to_act(&self) -> Option<Team> {
        Some(self.active)
    }

    fn computer_choice(&self) -> Option<Choice> {
        Some(Choice::End)
    }

    fn prompt(&self) -> Prompt {
        let setup = self.setup();
        match &self.phase {
            Phase::Pips(command) => words::pips_prompt(setup, self.active, *command),
            Phase::Fighting { elements, clash } => {
                words::combat_prompt(&self.roster, *elements, clash)
            }
            Phase::Playing | Phase::Ended(_) => {
                let broken = Team::BOTH
                    .into_iter()
                    .filter(|&team| setup.armies[team].is_broken(&self.commands[team]));
                let detail = broken
                    .map(|team| {
                        format!(
                            "{} is broken: the battle ends with this bound. ",
                            setup.armies[team].name
                        )
                    })
                    .collect();
                Prompt {
                    heading: format!("Bound {}: {}", self.bound, setup.armies[self.active].name),
                    detail,
                    ..Prompt::default()
                }
            }
        }
    }

    fn describe_event(&self, event: &Event) -> Option<LogLine> {
        Some(match *event {
            Event::Bound { number, team } => words::bound_heading(self.setup(), number, team),
            Event::Pips {
                team,
                command,
                total,
                pips,
            } => words::describe_pips(self.setup(), team, command, total, pips).into(),
            Event::Fought {
                elements,
                pair,
                verdict,
            } => words::describe_combat(&self.roster, elements, &pair, &verdict).into(),
            Event::ExchangedDice {
                team,
                commands,
                pips,
            } => words::describe_exchange(self.setup(), team, commands, pips).into(),
            Event::Lost { element, is_lost } => format!(
                "{}: one element {}.",
                words::element_name(&self.roster, element),
                if is_lost { "lost" } else { "restored" }
            )
            .into(),
            Event::Demoralised { team, command } => {
                words::demoralised_heading(self.setup(), team, command)
            }
        })
    }

    fn outcome_name(&self, outcome: &Outcome) -> String {
        words::describe_outcome(self.setup(), *outcome)
    }

    fn game_result(&self, _: &[Event]) -> GameResult {
        battle_result(&self.roster, self.need(), |element| {
            if self.lost[element] {
                Presence::Destroyed
            } else {
                Presence::Here
            }
        })
    }
}
