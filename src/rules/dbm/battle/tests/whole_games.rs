//! Tests that play whole DBM battles between the shipped armies, and check what must hold
//! throughout.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantArray;

use super::*;
use crate::dice::Roller;
use crate::import::army::shipped;
use crate::progress::Progress;
use crate::rules::dbm::battle::Opponents;
use crate::rules::dbm::playtest::{Playtest, TerrainMode};
use crate::rules::{Player, play_out};

/// A battle on an open plain between two of the shipped armies, chosen by index.
pub fn shipped_setup(armies: [usize; 2]) -> Setup {
    let lists = shipped::lists();
    Setup::new(
        armies.map(|army| lists[army].to_battle_army()),
        Rules::default(),
    )
}

pub fn shipped_battle(armies: [usize; 2]) -> Battle {
    Battle::new(shipped_setup(armies)).unwrap()
}

/// A play-test between two of the shipped armies, on generated terrain.
fn playtest(armies: [usize; 2], changes: Changes, seed: u64) -> Playtest {
    let mut setup = shipped_setup(armies);
    setup.rules.changes = changes;
    Playtest::new(setup, seed, TerrainMode::Generated).unwrap()
}

/// Checks that ending the moves now would log every move that it previews, and no other.
fn check_unordered_moves(battle: &Battle) {
    let mut logged = 0;
    battle
        .clone()
        .make_unordered_moves(&mut |event| match event {
            Event::Moved { count, .. } => logged += count,
            Event::Lost { .. } => logged += 1,
            _ => {}
        });
    assert_eq!(
        battle.preview_unordered_moves().len(),
        logged,
        "in bound {}",
        battle.bound
    );
}

/// Two elements whose bases overlap, if there are any.
pub fn overlapping(battle: &Battle) -> Option<(usize, usize)> {
    let bases: Vec<_> = Team::BOTH
        .into_iter()
        .flat_map(|team| battle.side(team))
        .map(|element| (element, battle.base(element)))
        .collect();
    bases.iter().find_map(|(element, base)| {
        bases
            .iter()
            .find(|(other, other_base)| other < element && base.overlaps(other_base))
            .map(|(other, _)| (*element, *other))
    })
}

/// Plays up to 30 bounds (turns), checking the PIPs (movement points), the overlaps and the losses.
fn play_and_check(playtest: &Playtest, player: &impl Player<Battle>) {
    let (setup, seed) = playtest.game(1);
    let mut battle = Battle::new(Setup {
        bound_limit: 30,
        ..setup
    })
    .unwrap();
    let mut roller = Roller::seeded(seed);
    let roster = battle.roster.clone();

    // These are the PIPs that each command has left.
    let mut pips = [0; 6];
    let mut lost = Vec::new();

    while !matches!(battle.phase, Phase::Ended(_)) {
        let bound = battle.bound;
        let report = &mut |event| match event {
            Event::Pips {
                command,
                pips: thrown,
                ..
            } => pips[command] = i16::from(thrown),
            Event::Moved {
                element,
                cause: Cause::Ordered { pips: spent },
                ..
            } => pips[roster.profiles[element].command] -= i16::from(spent),
            Event::ExchangedDice {
                commands,
                pips: exchanged,
                ..
            } => {
                pips[commands[0]] = exchanged[0].into();
                pips[commands[1]] = exchanged[1].into();
            }
            Event::Lost { element, .. } => lost.push(element),
            _ => {}
        };

        match battle.need() {
            Need::Throw(dice) => battle.throw(roller.roll(dice), report).unwrap(),
            _ => {
                let choice = player.choose(&battle).unwrap();
                if matches!(choice, Choice::EndMoves { .. }) {
                    check_unordered_moves(&battle);
                }
                battle.choose(choice, report).unwrap()
            }
        }

        assert!(pips.iter().all(|&left| left >= 0) && battle.bound <= 30);
        assert_eq!(
            (bound != battle.bound)
                .then(|| overlapping(&battle))
                .flatten(),
            None,
            "in bound {bound}"
        );
    }

    lost.sort_unstable();
    assert_eq!(
        lost,
        (0..battle.elements.len())
            .filter(|&element| !battle.elements[element].is_on_field())
            .collect::<Vec<_>>()
    );
    assert_eq!(
        battle
            .commands
            .iter()
            .flatten()
            .map(|command| command.lost)
            .sum::<crate::rules::dbm::Halves>(),
        lost.iter()
            .map(|&element| roster.profiles[element].loss)
            .sum()
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn elements_never_overlap_or_vanish_and_pips_are_never_overspent(
        armies in [0..7_usize, 0..7],
        switches: [bool; 10],
        seed: u64,
        is_random: bool,
    ) {
        let mut changes = Changes::NONE;
        for (&change, is_on) in Change::VARIANTS.iter().zip(switches) {
            changes = changes.with(change, is_on);
        }

        let playtest = playtest(armies, changes, seed);
        if is_random {
            play_and_check(&playtest, &Opponents(ComputerGeneral, RandomOrders));
        } else {
            play_and_check(&playtest, &ComputerGeneral);
        }
    }
}

#[test]
fn a_playtest_depends_on_its_seed_and_not_its_threads_and_its_games_play_again() {
    let playtest = playtest([3, 3], Changes::ALL, 5);
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| {
                playtest
                    .run(4, &ComputerGeneral, &Progress::default())
                    .unwrap()
            })
    };
    let report = on(1);
    let (setup, seed) = playtest.game(3);
    assert_eq!(report, on(3));

    let mut battle = Battle::new(setup).unwrap();
    let outcome = play_out(
        &mut battle,
        &mut Roller::seeded(seed),
        &ComputerGeneral,
        &mut drop,
    )
    .unwrap();
    assert_eq!(outcome.winner, report.games[3].winner);
    assert_eq!(battle.bound, report.games[3].bounds);
}

#[test]
fn the_general_beats_one_who_only_marches_ahead() {
    let report = playtest([0, 0], Changes::ALL, 1)
        .run(
            6,
            &Opponents(ComputerGeneral, MarchStraightAhead),
            &Progress::default(),
        )
        .unwrap();

    // The computer's general wins at least five of the six games.
    assert!(report.wins(Some(Team::First)) >= 5);
}
