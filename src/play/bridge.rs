//! Makes the game "blow the bridge" playable. A runner dashes to a demolition charge under fire,
//! lights his cigar and then the fuse, and tries to get clear. His EDNA (morale rating) is also his
//! speed, and he dies when it falls to 0. Several runners may try in a relay.

use super::{GameResult, LogLine, Odds, Participant, Playable, Prompt, roster_link};
use crate::campaign::State;
use crate::campaign::roster::Fate;
use crate::rules::bridge::{Bridge, Ending, Event, Run, Setup, Step};
use crate::rules::{Game, Need, NoChoice, SetupError, Team};

/// The highest throw that can light the fuse, since a 10 is always a wound.
const HIGHEST_SUCCESS: u8 = 9;

/// What a throw did, in a few words, given the runner's state before and after it.
fn describe_throw(before: Run, after: Run, is_wounded: bool) -> String {
    let deed = match (before.step, after.step) {
        (Some(Step::Blast), _) => return "The fuse goes out".to_owned(),
        _ if after.edna == 0 => return "Killed".to_owned(),
        (Some(Step::Dash), Some(Step::Cigar)) => "Reaches the charge".to_owned(),
        (Some(Step::Dash | Step::Escape), _) => format!("Runs {}″", after.edna),
        (_, Some(Step::Cigar)) => "No light yet".to_owned(),
        (Some(Step::Cigar), _) => "The cigar is alight".to_owned(),
        (_, Some(Step::Escape)) => "The fuse is lit".to_owned(),
        _ => "It will not catch".to_owned(),
    };
    if is_wounded {
        format!("{deed}, wounded")
    } else {
        deed
    }
}

/// What happened to the runner with this index.
fn runner_result(game: &Bridge, index: usize, events: &[Event]) -> Participant {
    let mut wounds = 0_u8;
    let mut deeds = String::new();
    for event in events {
        match *event {
            Event::Threw {
                runner,
                wounded: true,
                ..
            } if runner == index => wounds = wounds.saturating_add(1),
            Event::Blew { runner, .. } if runner == index => deeds = "blew the charge".to_owned(),
            _ => {}
        }
    }

    let who = &game.setup().runners[index].who;
    let fate = (game.runs()[index].edna == 0).then_some(Fate::Killed);
    Participant {
        deeds,
        ..Participant::one_man(who, Team::First, wounds, fate)
    }
}

impl Playable for Bridge {
    type Setup = Setup;
    const KEY: &str = "bridge";
    const HAS_NO_CHOICES: bool = true;

    fn start(setup: Setup) -> Result<Self, SetupError> {
        Self::new(setup)
    }

    fn setup(&self) -> &Setup {
        self.setup()
    }

    fn link_to_campaign(setup: &mut Setup, state: Option<&State>) {
        for runner in &mut setup.runners {
            roster_link::relink(&mut runner.who, state);
        }
    }

    fn title(&self) -> String {
        self.setup().objective.clone()
    }

    fn side_names(&self) -> Vec<String> {
        match &self.setup().runners[..] {
            [first, second] => vec![first.who.to_string(), second.who.to_string()],
            [first, _, ..] => vec![first.who.to_string(), "The others".to_owned()],
            _ => Vec::new(),
        }
    }

    fn side_to_act(&self) -> Option<Team> {
        Some(if self.turn() == 0 {
            Team::First
        } else {
            Team::Second
        })
    }

    fn computer_choice(&self) -> Option<NoChoice> {
        None
    }

    fn prompt(&self) -> Prompt {
        let setup = self.setup();
        let run = self.runs()[self.turn()];
        let who = &setup.runners[self.turn()].who;
        let edna = run.edna;
        let how_he_runs = format!(
            "Over {edna}, he loses the difference; then he moves his EDNA. A 10 is a wound."
        );

        let (heading, detail) = match run.step {
            Some(Step::Dash) => (
                format!("{who} runs, with {}″ to go", setup.distance.0 - run.at.0),
                how_he_runs,
            ),
            Some(Step::Cigar) => (
                format!("{who} looks for a light"),
                "He needs an odd number. A 10 wounds him.".to_owned(),
            ),
            Some(Step::Fuse) => (
                format!("{who} tries the fuse"),
                format!(
                    "He needs {} or less. A 10 wounds him.",
                    edna.min(HIGHEST_SUCCESS)
                ),
            ),
            Some(Step::Escape) => (
                format!("{who} must get {} clear", setup.numbers.clear),
                how_he_runs,
            ),
            Some(Step::Blast) | None => (
                "The fuse burns".to_owned(),
                format!("It blows on {} or more.", setup.numbers.blows_from),
            ),
        };

        let odds = Odds::of_throw(self, |event| match *event {
            Event::Threw {
                was, now, wounded, ..
            } => Some(describe_throw(was, now, wounded)),
            Event::Blew { .. } => Some("It blows".to_owned()),
            Event::Fell { .. } => None,
        });
        let runner = &setup.runners[self.turn()];
        Prompt {
            heading,
            detail: detail + &roster_link::describe_start(runner.edna, runner.for_condition),
            odds,
        }
    }

    fn describe_event(&self, event: &Event) -> Option<LogLine> {
        let who = |runner: usize| &self.setup().runners[runner].who;
        Some(match *event {
            Event::Threw {
                runner,
                total,
                was,
                now,
                wounded,
            } => {
                let effect = describe_throw(was, now, wounded).to_lowercase();
                let mut text = format!("{} threw {total}: {effect}", who(runner));
                if now.edna < was.edna {
                    text += &format!("; EDNA {} → {}", was.edna, now.edna);
                }
                if now.step == Some(Step::Dash) {
                    text += &format!("; {} gone", now.at);
                }
                LogLine::from(text + ".")
            }
            Event::Fell { runner, at } => {
                LogLine::heading(format!("{} is dead, {at} from the line.", who(runner)))
            }
            Event::Blew { runner, total } => LogLine::heading(format!(
                "{} threw {total}: the charge goes up.",
                who(runner)
            )),
        })
    }

    fn outcome_name(&self, ending: &Ending) -> String {
        ending.to_string()
    }

    fn final_odds(&self) -> Option<Odds> {
        Odds::quick(self)
    }

    fn game_result(&self, events: &[Event]) -> GameResult {
        let has_failed = self.need() == Need::Ended(Ending::Failed);
        let runners = 0..self.setup().runners.len();
        GameResult {
            winner: Some(if has_failed {
                Team::Second
            } else {
                Team::First
            }),
            destroyed: (!has_failed).then(|| self.title()),
            participants: runners
                .map(|index| runner_result(self, index, events))
                .collect(),
            ..GameResult::default()
        }
    }
}
