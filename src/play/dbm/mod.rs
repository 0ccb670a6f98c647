//! Makes DBM (De Bellis Multitudinis, the ancient and medieval rules) playable: here on a field
//! drawn in the window, and in `tabletop` beside a real table.
//!
//! An army is divided into commands, and its smallest piece is an element, one base of figures. A
//! bound is one side's turn, in which each command throws for PIPs to spend on moves. "Murphy's
//! changes" are a numbered set of optional house rules.

pub mod muster;
pub mod playtest;
mod tabletop;
pub mod words;

use super::{GameResult, LogLine, Odds, Participant, Playable, Prompt};
use crate::campaign::State;
use crate::campaign::roster::Fate;
use crate::rules::dbm::battle::{
    Battle, Cause, Choice, ComputerGeneral, Event, Order, Phase, Presence,
};
use crate::rules::dbm::{BattleRoster, Change, ListLine, Outcome, Setup};
use crate::rules::{Game, Need, Player, SetupError, Team};
use crate::text::counted;

/// A warning about a setup that is playable, but goes against the advice in the rules.
pub fn setup_warning(setup: &Setup) -> Option<&'static str> {
    let is_compulsory = setup.armies.iter().any(|army| army.commands.len() > 1);
    (is_compulsory && !setup.rules.has(Change::Personalities)).then_some(
        "Murphy makes change 10, personalities, compulsory when a player has several commands",
    )
}

/// The result of a battle, with a participant for each line of the two army lists and for each
/// general. `presence` says whether an element is still on the field.
fn battle_result(
    roster: &BattleRoster,
    need: Need<Outcome>,
    presence: impl Fn(usize) -> Presence,
) -> GameResult {
    let mut parts = Vec::new();
    for elements in roster.lines() {
        let first = elements.start;
        let team = roster.profiles[first].team;
        let command = roster.command(first);
        if *roster.line(first) == ListLine::baggage() {
            // This baggage came with the battle, and is no unit of any campaign.
            continue;
        }

        let count = |wanted| {
            elements
                .clone()
                .filter(|&element| presence(element) == wanted)
                .count() as u32
        };
        parts.push(Participant {
            command: Some(command.name.clone()),
            figures: Some(elements.len() as u32),
            counts_elements: true,
            lost: count(Presence::Destroyed),
            fled: count(Presence::Fled),
            ..Participant::new(&roster.line(first).who, team)
        });

        for general in elements.filter(|&element| roster.profiles[element].is_general) {
            let fate = (presence(general) == Presence::Destroyed).then_some(Fate::Killed);
            parts.push(Participant {
                fate,
                deeds: format!("commanded {}", command.name),
                ..Participant::new(&command.general, team)
            });
        }
    }

    let winner = match need {
        Need::Ended(outcome) => outcome.winner,
        _ => None,
    };
    GameResult {
        attacker: Some(roster.setup.moves_first),
        winner,
        is_battle: true,
        owes_tests: true,
        destroyed: None,
        participants: parts,
    }
}

/// Describes a move, where `met` is any enemy element that it contacted. A move that nobody ordered
/// says why it was made.
fn describe_move(
    roster: &BattleRoster,
    who: String,
    order: Order,
    cause: Cause,
    paces: u16,
    met: Option<usize>,
) -> String {
    let reason = match cause {
        Cause::Ordered { pips } => words::describe_cost(pips),
        Cause::Momentum if order == Order::Stop => "free".to_owned(),
        _ => words::describe_cause(cause).to_owned(),
    };
    let movement = match (order, met) {
        (_, Some(enemy)) => format!("into contact with {}", words::element_name(roster, enemy)),
        (Order::To(_), _) if cause == Cause::Rout => format!("run {paces} paces"),
        (Order::Advance { wheel: 0, .. }, _) => format!("forward {paces} paces"),
        (Order::Advance { wheel, .. }, _) => {
            format!(
                "wheel {}, {paces} paces in all",
                if wheel > 0 { "right" } else { "left" }
            )
        }
        (Order::To(_) | Order::Engage { .. }, _) => format!("{paces} paces"),
        (Order::About, _) => "turn about".to_owned(),
        (Order::Reform { files }, _) => format!("form {}", counted(files.into(), "file")),
        (Order::Halt, _) => "halt".to_owned(),
        (Order::Stop, _) => "stop".to_owned(),
        (Order::Rally, _) => "rally".to_owned(),
        (Order::BreakOff, _) => format!("break off, back {paces} paces"),
        (Order::Dismount, _) => "dismount".to_owned(),
    };
    format!("{who}: {movement} ({reason}).")
}

impl Playable for Battle {
    type Setup = Setup;
    const KEY: &str = "dbm";

    fn start(setup: Setup) -> Result<Self, SetupError> {
        Self::new(setup)
    }

    fn setup(&self) -> &Setup {
        &self.roster.setup
    }

    fn scenario(&self) -> Setup {
        self.deployed_setup()
    }

    fn link_to_campaign(setup: &mut Setup, state: Option<&State>) {
        muster::relink(setup, state);
    }

    fn title(&self) -> String {
        self.roster.setup.name.clone()
    }

    fn side_names(&self) -> Vec<String> {
        self.roster
            .setup
            .armies
            .iter()
            .map(|army| army.name.clone())
            .collect()
    }

    fn side_to_act(&self) -> Option<Team> {
        self.side_to_act()
    }

    fn pauses_to_show_odds(&self) -> bool {
        matches!(&self.phase, Phase::Fighting { clash, .. } if clash.thrown.is_none())
    }

    fn computer_choice(&self) -> Option<Choice> {
        ComputerGeneral.choose(self)
    }

    fn prompt(&self) -> Prompt {
        let roster = &*self.roster;
        let without_odds = |heading: String, detail: &str| Prompt {
            heading,
            detail: detail.to_owned(),
            odds: Odds::default(),
        };

        match &self.phase {
            Phase::Deploying => without_odds(
                "Set out the field".to_owned(),
                "Both armies are drawn up. Change what you like, and then begin.",
            ),
            Phase::Pips(command) => words::pips_prompt(&roster.setup, self.active, *command),
            Phase::Ordering => without_odds(
                format!(
                    "Bound {}: {}",
                    self.bound, roster.setup.armies[self.active].name
                ),
                "",
            ),
            Phase::AnsweringFire { targets, by } => without_odds(
                format!(
                    "{} under fire",
                    targets
                        .first()
                        .map(|&target| words::element_name(roster, target))
                        .unwrap_or_default()
                ),
                &format!(
                    "{} shot at {}. They recoil, or else turn impetuous until they fight or are \
                     halted.",
                    words::element_name(roster, *by),
                    counted(targets.len(), "element")
                ),
            ),
            Phase::Fighting { elements, clash } => words::combat_prompt(roster, *elements, clash),
            Phase::Pursuing { element, paces } => without_odds(
                format!("{} break through", words::element_name(roster, *element)),
                &format!("The element has {paces} paces more, for no PIP. Irregulars must move."),
            ),
            Phase::Ended(_) => Prompt::default(),
        }
    }

    fn describe_event(&self, event: &Event) -> Option<LogLine> {
        let roster = &*self.roster;
        let name = |element| words::element_name(&self.roster, element);
        // The subject of a plural verb.
        let troops = |element: usize| {
            if roster.profiles[element].is_general {
                format!("{}’s men", name(element))
            } else {
                name(element)
            }
        };
        let group_name = |element: usize, count| {
            if count > 1 {
                format!(
                    "{} ({count})",
                    roster.groups[roster.profiles[element].group].name
                )
            } else {
                name(element)
            }
        };

        let text = match *event {
            Event::Bound { number, team } => {
                return Some(words::bound_heading(&roster.setup, number, team));
            }
            Event::Demoralised { team, command } => {
                return Some(words::demoralised_heading(&roster.setup, team, command));
            }
            Event::Pips {
                team,
                command,
                total,
                pips,
            } => words::describe_pips(&roster.setup, team, command, total, pips),
            Event::Moved {
                element,
                count,
                order,
                cause,
                paces,
                met,
            } => describe_move(roster, group_name(element, count), order, cause, paces, met),
            Event::ExchangedDice {
                team,
                commands,
                pips,
            } => words::describe_exchange(&roster.setup, team, commands, pips),
            Event::FollowedUp { element } => {
                format!("{}: follow up, as victors must.", name(element))
            }
            Event::FlankerRecoiled { element } => {
                format!("{}: give way too, on the enemy’s flank.", name(element))
            }
            Event::Trampled { element, by } => {
                format!("{}: trampled by {}.", name(element), name(by))
            }
            Event::Harassed { team, targets } => {
                format!(
                    "{}: harassing fire by {}.",
                    roster.setup.armies[team].name,
                    counted(targets, "element")
                )
            }
            Event::Goaded { element, count } => {
                format!("{}: stung into impetuosity.", group_name(element, count))
            }
            Event::TurnedToFace { element } => format!("{} turn to face.", troops(element)),
            Event::Fought {
                elements,
                pair,
                verdict,
            } => words::describe_combat(roster, elements, &pair, &verdict),
            Event::Recoiled {
                element,
                through: Some(line),
                ..
            } => {
                format!("{} fall back through {}.", troops(element), name(line))
            }
            Event::Recoiled {
                element,
                pushed: pushed @ 1..,
                ..
            } => {
                format!(
                    "{} push back {}.",
                    troops(element),
                    counted(pushed, "element")
                )
            }
            Event::Lost {
                element,
                is_trapped: true,
                ..
            } => {
                format!(
                    "{} have no room to retreat, and are destroyed.",
                    troops(element)
                )
            }
            Event::Lost {
                element,
                how: Presence::Fled,
                ..
            } => format!("{} leave the field.", troops(element)),
            Event::Lost { element, .. } if roster.profiles[element].is_general => {
                return Some(LogLine::heading(format!(
                    "{} has fallen.",
                    roster.command(element).general
                )));
            }
            Event::Steadied { element } => format!("{} lose a retreat marker.", troops(element)),
            Event::Recoiled { .. } | Event::Lost { .. } => return None,
        };
        Some(text.into())
    }

    fn outcome_name(&self, outcome: &Outcome) -> String {
        words::describe_outcome(&self.roster.setup, *outcome)
    }

    fn game_result(&self, _: &[Event]) -> GameResult {
        battle_result(&self.roster, self.need(), |element| {
            self.elements[element].presence
        })
    }
}
