//! Makes single combat playable. Two champions take turns to throw 2D6 against their EDNA (morale
//! rating). A good throw wounds or kills the other, and each wound lowers his EDNA by one. With a
//! morale board, each also moves a marker, and flees if it falls off.

use super::roster_link::describe_start;
use super::{GameResult, LogLine, Odds, Participant, Playable, Prompt, roster_link};
use crate::campaign::State;
use crate::campaign::roster::Fate;
use crate::rules::duel::{Blow, Duel, Event, Outcome, Setup, Standing};
use crate::rules::edna::{Grade, Marker};
use crate::rules::{Game, Need, NoChoice, SetupError, Team, Who};
use crate::text::signed;

fn who(duel: &Duel, team: Team) -> &Who {
    &duel.setup().champions[team].who
}

/// Explains a champion's EDNA, as ` (9, and −1 for his row)`. Empty if his row of the board adds
/// nothing.
fn describe_modifier(duel: &Duel, standing: Standing) -> String {
    match duel.modifier(standing) {
        0 => String::new(),
        modifier => format!(" ({}, and {} for his row)", standing.edna, signed(modifier)),
    }
}

impl Playable for Duel {
    type Setup = Setup;

    const KEY: &str = "duel";
    const HAS_NO_CHOICES: bool = true;

    fn start(setup: Setup) -> Result<Self, SetupError> {
        Self::new(setup)
    }

    fn setup(&self) -> &Setup {
        self.setup()
    }

    fn link_to_campaign(setup: &mut Setup, state: Option<&State>) {
        for champion in &mut setup.champions {
            roster_link::relink(&mut champion.who, state);
        }
    }

    fn title(&self) -> String {
        format!(
            "{} against {}",
            who(self, Team::First),
            who(self, Team::Second)
        )
    }

    fn side_names(&self) -> Vec<String> {
        Team::BOTH.map(|team| who(self, team).to_string()).into()
    }

    fn side_to_act(&self) -> Option<Team> {
        Some(self.turn())
    }

    fn computer_choice(&self) -> Option<NoChoice> {
        None
    }

    fn prompt(&self) -> Prompt {
        let team = self.turn();
        let champion = &self.setup().champions[team];
        let odds = Odds::of_throw(self, |event| match *event {
            Event::Threw {
                blow: Blow::Kill, ..
            } => Some("Kills".to_owned()),
            Event::Threw {
                blow: Blow::Wound, ..
            } => Some("Wounds".to_owned()),
            Event::Threw { total, at, .. } => Some(
                if Grade::of(total, at).passed() {
                    "Holds his own"
                } else {
                    "Falters"
                }
                .to_owned(),
            ),
            Event::Out(..) => None,
        });

        let detail = format!(
            "He throws against {}{}. An even success wounds, and a double 1 kills. Both blows of \
             a round land together.{}",
            self.effective_edna(team),
            describe_modifier(self, self.standing(team)),
            describe_start(champion.edna, champion.for_condition)
        );

        Prompt {
            heading: format!("{} strikes", who(self, team)),
            detail,
            odds,
        }
    }

    fn describe_event(&self, event: &Event) -> Option<LogLine> {
        Some(match *event {
            Event::Threw {
                by,
                total,
                at,
                was,
                to,
                jump,
                blow,
            } => {
                let blow = match blow {
                    Blow::Kill => format!(", killing {}", who(self, by.other())),
                    Blow::Wound => format!(", wounding {}", who(self, by.other())),
                    Blow::Miss => String::new(),
                };
                let route = jump.map_or("", |jump| {
                    if jump.is_snake() {
                        ", down a snake in a sudden panic"
                    } else {
                        ", up a ladder in a sudden surge"
                    }
                });
                let marker_move = match (was.marker.and_then(Marker::square), to) {
                    (Some(from), Some(Marker::On(to))) => {
                        format!(" His marker goes {from} → {to}{route}.")
                    }
                    (_, Some(Marker::Broken)) => " His marker leaves the board.".to_owned(),
                    _ => String::new(),
                };
                let who = who(self, by);
                let grade = Grade::of(total, at);
                format!(
                    "{who} threw {total} against {at}{}: {grade}{blow}.{marker_move}",
                    describe_modifier(self, was)
                )
                .into()
            }
            Event::Out(team, Standing { slain: true, .. }) => {
                LogLine::heading(format!("{} is dead.", who(self, team)))
            }
            Event::Out(team, Standing { edna: 0, .. }) => {
                LogLine::heading(format!("{} is down.", who(self, team)))
            }
            Event::Out(team, _) => LogLine::heading(format!("{} flees.", who(self, team))),
        })
    }

    fn outcome_name(&self, outcome: &Outcome) -> String {
        match *outcome {
            Outcome::Won(team) => format!("{} wins", who(self, team)),
            Outcome::BothFall => "Both fall".to_owned(),
        }
    }

    fn final_odds(&self) -> Option<Odds> {
        Odds::quick(self)
    }

    fn game_result(&self, _: &[Event]) -> GameResult {
        let winner = if let Need::Ended(Outcome::Won(team)) = self.need() {
            Some(team)
        } else {
            None
        };
        let parts = Team::BOTH.map(|team| {
            let champion = &self.setup().champions[team];
            let standing = self.standing(team);
            let fate = if standing.slain {
                Some(Fate::Killed)
            } else if standing.edna == 0 {
                Some(Fate::InHospital)
            } else {
                None
            };
            let wounds = champion.edna.get() - standing.edna;
            let deeds = match (winner == Some(team), fate) {
                (true, _) => format!("beat {} in single combat", who(self, team.other())),
                (false, None) => format!("fled from {}", who(self, team.other())),
                (false, Some(_)) => String::new(),
            };
            Participant {
                deeds,
                ..Participant::one_man(&champion.who, team, wounds, fate)
            }
        });

        GameResult {
            winner,
            participants: parts.into(),
            ..GameResult::default()
        }
    }
}
