//! Single combat between two fighters. Each has an EDNA, a number that rates his fighting spirit.
//! In each round both throw 2D6 against their own. An even throw at or under it is a critical
//! success, which takes one EDNA from the other man, and a double 1 kills him. If a morale board is
//! used, each throw also moves the thrower's marker on it, and he flees when that falls off the
//! bottom.

use serde::{Deserialize, Serialize};

use super::edna::{self, Board, Edna, Grade, Marker, Test};
use super::{
    CombatModifiers, Faults, Fixed, Game, Need, NoChoice, Refused, SetupError, Soundness, Team, Who,
};
use crate::dice::{Dice, Total};

const DOUBLE_ONE: Total = Total(2);

/// One of the two fighters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Champion {
    /// His name.
    pub who: Who,
    /// The EDNA that he starts with.
    pub edna: Edna,
    /// What his experience and morale in a campaign have added to make that EDNA.
    #[serde(default, skip_serializing_if = "CombatModifiers::is_none")]
    pub(crate) for_condition: CombatModifiers,
}

impl Champion {
    /// A fighter of this name and EDNA.
    pub fn new(who: impl Into<Who>, edna: Edna) -> Self {
        Self {
            who: who.into(),
            edna,
            for_condition: CombatModifiers::default(),
        }
    }
}

/// Who fights, and on what board. The default is the published example: a huscarl and a bondi, on
/// the standard board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The fighters.
    pub champions: [Champion; 2],
    /// The morale board. With `None` there are no markers, and nobody flees.
    pub board: Option<Board>,
}

impl Default for Setup {
    fn default() -> Self {
        let champion = |name: &str, edna| Champion::new(name, Edna::clamped(edna));
        Self {
            champions: [champion("Huscarl", 10), champion("Bondi", 8)],
            board: Some(Board::standard()),
        }
    }
}

/// The state of one fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// The EDNA that his wounds have left him. At 0 he is down.
    pub edna: u8,
    /// His marker, if there is a board.
    pub marker: Option<Marker>,
    /// Whether he was killed outright.
    pub slain: bool,
}

impl Standing {
    /// Whether he is dead, down or fled.
    pub fn is_out(self) -> bool {
        self.slain || self.edna == 0 || self.marker == Some(Marker::Broken)
    }
}

/// What a throw does to the other man.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Blow {
    /// A double 1 kills him.
    Kill,
    /// Any other critical success takes one from his EDNA.
    Wound,
    /// Any other throw does him no harm.
    Miss,
}

/// Something that happened in the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants say what their fields are")]
pub enum Event {
    /// The fighter `by` threw `total` against the modified EDNA `at`. `was` is his state before the
    /// throw, `to` is where his marker ended, and `jump` is the first snake or ladder that it took.
    #[non_exhaustive]
    Threw {
        by: Team,
        total: Total,
        at: Edna,
        was: Standing,
        to: Option<Marker>,
        jump: Option<edna::Jump>,
        blow: Blow,
    },
    /// This fighter is dead, down or fled at the end of a round.
    Out(Team, Standing),
}

/// Who was left standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// This fighter is the only one left.
    Won(Team),
    /// Both went out in the same round.
    BothFall,
}

/// A fight in progress.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Duel {
    setup: Fixed<Setup>,
    standing: [Standing; 2],
    /// The first fighter's blow in this round, which lands together with the second's. `None` until
    /// he has thrown.
    struck: Option<Blow>,
}

impl Duel {
    /// Starts the fight, with both markers on the board's home square.
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        let mut faults = Faults::default();
        faults.require_distinct(setup.champions.iter().map(|champion| &champion.who));
        faults.finish()?;
        let marker = setup.board.as_ref().map(|board| Marker::On(board.home()));
        let standing = setup.champions.each_ref().map(|champion| Standing {
            edna: champion.edna.get(),
            marker,
            slain: false,
        });

        Ok(Self {
            setup: Fixed::new(setup),
            standing,
            struck: None,
        })
    }

    /// The setup that the fight began with.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// A fighter's present state.
    pub fn standing(&self, team: Team) -> Standing {
        self.standing[team]
    }

    /// Whose throw it is.
    pub fn turn(&self) -> Team {
        if self.struck.is_some() {
            Team::Second
        } else {
            Team::First
        }
    }

    /// What the row that a fighter's marker is on adds to his EDNA.
    pub(crate) fn modifier(&self, standing: Standing) -> i8 {
        match (&self.setup.board, standing.marker) {
            (Some(board), Some(Marker::On(square))) => board.row(square).modifier,
            _ => 0,
        }
    }

    /// The number that a fighter's next throw must not exceed: his EDNA plus his row's modifier.
    pub fn effective_edna(&self, team: Team) -> Edna {
        Edna::clamped(
            i32::from(self.standing[team].edna) + i32::from(self.modifier(self.standing[team])),
        )
    }

    /// Ends a round by applying each fighter's blow to the other.
    fn land_blows(&mut self, blows: [Blow; 2], report: &mut impl FnMut(Event)) {
        for team in Team::BOTH {
            let blow_taken = blows[team.other()];
            let standing = &mut self.standing[team];
            standing.slain = blow_taken == Blow::Kill;
            if blow_taken == Blow::Wound {
                standing.edna = standing.edna.saturating_sub(1);
            }
            if standing.is_out() {
                report(Event::Out(team, *standing));
            }
        }
    }

    /// Moves a fighter's marker for his throw, if there is a board. Returns the first snake or
    /// ladder that it took.
    fn move_marker(
        &mut self,
        team: Team,
        edna: Edna,
        total: Total,
    ) -> Result<Option<edna::Jump>, Refused> {
        let marker = &mut self.standing[team].marker;
        let (Some(board), Some(Marker::On(square))) = (&self.setup.board, *marker) else {
            return Ok(None);
        };

        let mut first_jump = None;
        Test::new(board.clone(), edna, square).throw(total, &mut |event| match event {
            edna::Event::Moved(to) => *marker = Some(to),
            edna::Event::Jumped(jump) => {
                first_jump.get_or_insert(jump);
                *marker = Some(Marker::On(jump.to));
            }
            edna::Event::Threw(..) => {}
        })?;
        Ok(first_jump)
    }
}

impl Game for Duel {
    type Choice = NoChoice;
    type Event = Event;
    type Outcome = Outcome;

    fn need(&self) -> Need<Outcome> {
        // Nobody is out until both have thrown in the round.
        match self
            .standing
            .map(|standing| standing.is_out() && self.struck.is_none())
        {
            [false, false] => Need::Throw(Dice::TWO_D6),
            [false, true] => Need::Ended(Outcome::Won(Team::First)),
            [true, false] => Need::Ended(Outcome::Won(Team::Second)),
            [true, true] => Need::Ended(Outcome::BothFall),
        }
    }

    fn throw(&mut self, total: Total, report: &mut impl FnMut(Event)) -> Result<(), Refused> {
        self.need().check(total)?;
        let fighter = self.turn();
        let before = self.standing[fighter];
        let edna = self.effective_edna(fighter);
        let jump = self.move_marker(fighter, edna, total)?;

        let blow = match Grade::of(total, edna) {
            Grade::CriticalSuccess if total == DOUBLE_ONE => Blow::Kill,
            Grade::CriticalSuccess => Blow::Wound,
            _ => Blow::Miss,
        };
        report(Event::Threw {
            by: fighter,
            total,
            at: edna,
            was: before,
            to: self.standing[fighter].marker,
            jump,
            blow,
        });
        match self.struck.take() {
            None => self.struck = Some(blow),
            Some(first) => self.land_blows([first, blow], report),
        }
        Ok(())
    }

    fn choose(&mut self, choice: NoChoice, _: &mut impl FnMut(Event)) -> Result<(), Refused> {
        match choice {}
    }
}

impl Soundness for Duel {
    fn is_sound(&self) -> bool {
        let mut fighters = self.standing.iter().zip(&self.setup.champions);

        Self::new(self.setup().clone()).is_ok()
            && fighters.all(|(standing, champion)| standing.edna <= champion.edna.get())
    }

    fn could_report(&self, _: &Event) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::edna::{Jump, Square};
    use crate::rules::testing::{after_throws, assert_agrees, assert_close};
    use crate::rules::{NoChoices, exact_odds};

    fn boardless() -> Duel {
        Duel::new(Setup {
            board: None,
            ..Setup::default()
        })
        .unwrap()
    }

    #[test]
    fn the_odds_are_the_reference_figures_and_play_agrees() {
        let odds = exact_odds(boardless(), &NoChoices).unwrap();
        assert_close(odds.chance(&Outcome::Won(Team::First)), 0.616875);
        assert_close(odds.chance(&Outcome::Won(Team::Second)), 0.365006);
        assert_close(odds.chance(&Outcome::BothFall), 0.018118);
        assert_agrees(&boardless(), &NoChoices);
    }

    #[test]
    fn a_slain_man_still_strikes_his_blow() {
        assert_eq!(
            after_throws(boardless(), &[2, 2]).0.need(),
            Need::Ended(Outcome::BothFall)
        );
        assert_eq!(
            after_throws(boardless(), &[2, 8])
                .0
                .standing(Team::First)
                .edna,
            9
        );
    }

    #[test]
    fn both_markers_move_and_the_row_changes_the_next_throw() {
        let (duel, _) = after_throws(Duel::new(Setup::default()).unwrap(), &[9, 10]);
        assert_eq!(
            Team::BOTH.map(|team| duel.standing(team).marker),
            [36, 24].map(|at| Some(Marker::On(Square(at))))
        );
        assert_eq!(duel.effective_edna(Team::Second).get(), 7);
    }

    #[test]
    fn a_fighter_whose_marker_breaks_flees() {
        let (duel, events) = after_throws(
            Duel::new(Setup::default()).unwrap(),
            &[9, 10, 9, 12, 9, 11, 9, 12],
        );
        assert_eq!(duel.need(), Need::Ended(Outcome::Won(Team::First)));
        assert!(matches!(
            events.last(),
            Some(Event::Out(
                Team::Second,
                Standing {
                    marker: Some(Marker::Broken),
                    ..
                }
            ))
        ));
    }

    #[test]
    fn of_a_chain_of_jumps_the_first_is_told() {
        let mut plan = Board::standard().plan().clone();
        plan.jumps.push(Jump {
            from: Square(24),
            to: Square(2),
        });
        plan.jumps.push(Jump {
            from: Square(36),
            to: Square(45),
        });

        let duel = Duel::new(Setup {
            board: Some(plan.try_into().unwrap()),
            ..Setup::default()
        })
        .unwrap();
        let Event::Threw { jump, to, .. } = after_throws(duel, &[9]).1[0] else {
            panic!()
        };

        assert_eq!(jump.map(|jump| jump.from), Some(Square(36)));
        assert_eq!(to, Some(Marker::On(Square(2))));
    }
}
