//! Compares two DBM armies by having the computer play both sides in many battles. The games come
//! in pairs on the same random terrain, and the armies change ends and first move within each pair.

use std::collections::BTreeMap;

use super::battle::{Battle, Cause, Event, Presence};
use super::{Ground, Setup, Troop};
use crate::dice::Roller;
use crate::progress::Progress;
use crate::rules::{Player, Refused, SetupError, Team, play_out, run_in_parallel};

pub const MAX_RUNS: u32 = 100_000;

/// How the terrain of each game is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerrainMode {
    /// New random terrain for each pair of games.
    Generated,
    /// Random terrain that is the same for both sides.
    Mirrored,
}

/// A series of battles, each of which can be played again from the seed.
#[derive(Clone, Debug)]
pub struct Playtest {
    /// The deployed armies, from which every game is copied.
    start: Battle,
    pub seed: u64,
    terrain: TerrainMode,
}

/// The result of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameSummary {
    pub winner: Option<Team>,
    /// How many bounds, or turns, the game lasted.
    pub bounds: u16,
}

/// What one game adds to the `Report`.
struct GameRecord {
    summary: GameSummary,
    pips: [u64; 2],
    destroyed: Vec<usize>,
}

/// The results of all the games.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub games: Vec<GameSummary>,
    /// The PIPs, or points for orders, that each army spent over all the games.
    pub pips: [u64; 2],
    /// How many elements of each type each army had destroyed, over all the games.
    pub losses: [BTreeMap<Troop, u32>; 2],
}

impl Playtest {
    pub fn new(setup: Setup, seed: u64, terrain: TerrainMode) -> Result<Self, SetupError> {
        Battle::new(setup).map(|start| Self {
            start,
            seed,
            terrain,
        })
    }

    pub fn setup(&self) -> &Setup {
        &self.start.roster.setup
    }

    /// The starting position of game number `run`.
    fn battle(&self, run: u32) -> Battle {
        // The terrain has dice of its own, which the two games of a pair share.
        let terrain_seed = Roller::seed_of_run(!self.seed, run / 2);
        let ground = Ground::generated(&mut Roller::seeded(terrain_seed));
        let is_return_game = !run.is_multiple_of(2);

        let mut battle = self.start.unshared();
        battle.ground = match self.terrain {
            TerrainMode::Mirrored => ground.mirrored(),
            TerrainMode::Generated if is_return_game => ground.turned(),
            TerrainMode::Generated => ground,
        };
        battle.active = if is_return_game {
            Team::Second
        } else {
            Team::First
        };
        // Armies that cannot be drawn up to suit this field keep the places that they have.
        battle.draw_up().ok();
        battle
    }

    /// The setup and the seed with which game number `run` can be played again.
    pub fn game(&self, run: u32) -> (Setup, u64) {
        let battle = self.battle(run);
        (
            Setup {
                moves_first: battle.active,
                ..battle.deployed_setup()
            },
            Roller::seed_of_run(self.seed, run),
        )
    }

    /// Plays `runs` games in parallel. If cancelled, it reports the games played so far.
    pub fn run(
        &self,
        runs: u32,
        player: &(impl Player<Battle> + Sync),
        progress: &Progress,
    ) -> Result<Report, Refused> {
        let games = run_in_parallel(runs, self.seed, progress, |run, roller| {
            self.play(run, player, roller)
        });

        let mut report = Report::default();
        for game in games {
            let game = game?;
            report.games.push(game.summary);
            for team in Team::BOTH {
                report.pips[team] += game.pips[team];
            }
            for element in game.destroyed {
                let profile = &self.start.roster.profiles[element];
                *report.losses[profile.team]
                    .entry(profile.troop)
                    .or_default() += 1;
            }
        }
        Ok(report)
    }

    /// Plays game number `run` to its end.
    fn play(
        &self,
        run: u32,
        player: &impl Player<Battle>,
        roller: &mut Roller,
    ) -> Result<GameRecord, Refused> {
        let profiles = &self.start.roster.profiles;
        let mut battle = self.battle(run);
        let mut pips = [0, 0];
        let mut destroyed = Vec::new();
        let outcome = play_out(&mut battle, roller, player, &mut |event| match event {
            Event::Moved {
                element,
                cause: Cause::Ordered { pips: spent },
                ..
            } => pips[profiles[element].team] += u64::from(spent),
            Event::Lost {
                element,
                how: Presence::Destroyed,
                ..
            } => destroyed.push(element),
            _ => {}
        })?;

        let summary = GameSummary {
            winner: outcome.winner,
            bounds: battle.bound,
        };
        Ok(GameRecord {
            summary,
            pips,
            destroyed,
        })
    }
}

impl Report {
    /// The number of games that this side won. With `None`, the number of draws.
    pub fn wins(&self, winner: Option<Team>) -> usize {
        self.games
            .iter()
            .filter(|game| game.winner == winner)
            .count()
    }

    /// A total over all the games, as an average for one.
    pub fn per_game(&self, total: impl Into<f64>) -> f64 {
        total.into() / self.games.len().max(1) as f64
    }

    /// The same as `wins`, as a share of the games from 0 to 1.
    pub fn share(&self, winner: Option<Team>) -> f64 {
        self.per_game(self.wins(winner) as u32)
    }

    pub fn mean_bounds(&self) -> f64 {
        self.per_game(
            self.games
                .iter()
                .map(|game| u32::from(game.bounds))
                .sum::<u32>(),
        )
    }
}
