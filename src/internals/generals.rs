//! Lets the benchmark measure how well the computer plays DBM: against himself, against weaker
//! players, with each shipped army against each other, and with seasoned troops against green.

use std::error::Error;

use crate::import::army::shipped;
use crate::progress::Progress;
use crate::rules::dbm::battle::{
    Battle, ComputerGeneral, MarchStraightAhead, Opponents, RandomOrders, ReleasedGeneral,
};
use crate::rules::dbm::playtest::{Playtest, TerrainMode};
use crate::rules::dbm::{BattleArmy, Morale, Rules, Setup, Spirit};
use crate::rules::{Player, Team};

/// The battles that the first army won, lost and drew.
type Tally = Result<[usize; 3], Box<dyn Error + Send + Sync>>;

/// The player who commands the second army.
#[derive(Clone, Copy, Debug)]
pub enum Rival {
    /// The program's own general.
    SameGeneral,
    /// The general of version 0.1.
    ReleasedGeneral,
    /// A player who gives random orders.
    RandomOrders,
    /// A player who only marches straight ahead.
    MarchStraightAhead,
}

/// The names of the shipped armies.
pub fn armies() -> Vec<String> {
    shipped::lists().into_iter().map(|list| list.name).collect()
}

fn shipped_army(index: usize) -> Result<BattleArmy, &'static str> {
    let list = shipped::lists().into_iter().nth(index);
    Ok(list.ok_or("there is no such army")?.to_battle_army())
}

/// Plays `runs` battles, with the program's general commanding the first army.
fn play(
    armies: [BattleArmy; 2],
    terrain: TerrainMode,
    rival: impl Player<Battle> + Sync,
    runs: u32,
) -> Tally {
    let playtest = Playtest::new(Setup::new(armies, Rules::default()), 1, terrain)?;
    let report = playtest.run(
        runs,
        &Opponents(ComputerGeneral, rival),
        &Progress::default(),
    )?;
    Ok([Some(Team::First), Some(Team::Second), None].map(|winner| report.wins(winner)))
}

/// Plays two copies of a shipped army against each other on symmetrical ground.
pub fn mirror_match(army: usize, rival: Rival, runs: u32) -> Tally {
    let twins = [shipped_army(army)?, shipped_army(army)?];
    let ground = TerrainMode::Mirrored;
    match rival {
        Rival::SameGeneral => play(twins, ground, ComputerGeneral, runs),
        Rival::ReleasedGeneral => play(twins, ground, ReleasedGeneral, runs),
        Rival::RandomOrders => play(twins, ground, RandomOrders, runs),
        Rival::MarchStraightAhead => play(twins, ground, MarchStraightAhead, runs),
    }
}

/// Plays one shipped army against another on generated ground.
pub fn army_match(armies: [usize; 2], runs: u32) -> Tally {
    let armies = [shipped_army(armies[0])?, shipped_army(armies[1])?];
    play(armies, TerrainMode::Generated, ComputerGeneral, runs)
}

/// Plays a seasoned copy of a shipped army against a green one on symmetrical ground.
pub fn seasoned_against_green(army: usize, runs: u32) -> Tally {
    let mut twins = [shipped_army(army)?, shipped_army(army)?];
    for (army, experience) in twins.iter_mut().zip([Spirit::Seasoned, Spirit::Green]) {
        for line in army
            .commands
            .iter_mut()
            .flat_map(|command| &mut command.lines)
        {
            line.morale = Morale {
                experience: Some(experience),
                is_shaken: false,
            };
        }
    }
    play(twins, TerrainMode::Mirrored, ComputerGeneral, runs)
}
