//! The DBM computer player's plan for one command: how bold to be, and whether to hold a hill. It
//! is worked out afresh from the position at each decision. A bound is one side's turn, and
//! distances are in paces.

use std::ops::Range;

use crate::rules::Team;
use crate::rules::dbm::battle::Battle;
use crate::rules::dbm::battle::half::{Half, Hill};
use crate::rules::dbm::{FRONTAGE, Halves, Kind, Post, Temper};

/// The least expected gain, in elements, at which a steady general charges at the start.
const STARTING_THRESHOLD: f32 = 0.02;
/// What a cautious general adds to that, and a rash one takes off.
const TEMPER_THRESHOLD: f32 = 0.06;
/// The threshold falls by this much in each bound, so that the armies meet in the end.
const IMPATIENCE: f32 = 0.005;

/// How much of the harm that the enemy could do next bound a steady general expects him to do.
const STEADY_WARINESS: f32 = 0.52;
/// The share by which a cautious general expects more, and a rash one less.
const TEMPER_WARINESS: f32 = 0.4;
/// The bounds after which wariness has fallen to half.
const WARINESS_HALVES_AFTER: f32 = 40.0;

/// A command is held back if it was drawn up this far behind the front of an army of light horse.
const HELD_BACK_BY: f32 = 300.0;
/// The number of bounds for which such a command is held back.
const HELD_BACK_FOR: u16 = 24;
const LOSSES_TO_JOIN_BATTLE: u16 = 3;
/// An army that moved first gives up its hill after so many bounds, since somebody must attack.
const ATTACKERS_PATIENCE: u16 = 12;
/// A hill is worth holding if at least so many elements of the line were drawn up in its files.
const FEWEST_ON_A_HILL: usize = 3;

#[derive(Clone, Copy)]
pub struct Plan {
    pub half: Half,
    /// The least expected gain at which the command charges.
    pub threshold: f32,
    /// The share of the harm that the enemy could do that counts against a move.
    pub wariness: f32,
    /// How far behind the centre line it means to stand, if it holds a hill or is held back. It
    /// gives that up once an enemy command has broken.
    line_to_hold: Option<f32>,
    /// Whether enough has been lost on both sides together for the battle to count as joined.
    is_joined: bool,
}

impl Plan {
    pub fn new(battle: &Battle, team: Team, command: usize) -> Self {
        let caution = match battle.roster.setup.armies[team].commands[command].temper(&battle.rules)
        {
            Temper::Rash => -1.0,
            Temper::Steady => 0.0,
            Temper::Cautious => 1.0,
        };
        let hill = hill_to_hold(battle, team).map(|hill| hill.forward_slope);
        let is_enemy_breaking = battle.commands[team.other()]
            .iter()
            .any(|state| state.is_demoralised);
        let losses = battle.commands.iter().flatten().map(|state| state.lost);
        let bounds = f32::from(battle.bound);
        let wariness = STEADY_WARINESS * (1.0 + TEMPER_WARINESS * caution);

        Self {
            half: Half::of(team),
            threshold: STARTING_THRESHOLD + TEMPER_THRESHOLD * caution - IMPATIENCE * bounds,
            wariness: wariness / (1.0 + bounds / WARINESS_HALVES_AFTER),
            line_to_hold: hill
                .or_else(|| refused_line(battle, team, command))
                .filter(|_| !is_enemy_breaking),
            is_joined: losses.sum::<Halves>() >= Halves::ONE * LOSSES_TO_JOIN_BATTLE,
        }
    }

    /// How far behind the centre line an element should stand, if it should hold its ground. Once
    /// the battle is joined, only those on a hill, and a wing that is held back, stay out of it.
    /// Light horse are wasted on a hill, and then leave it.
    pub fn line_to_hold(&self, battle: &Battle, element: usize) -> Option<f32> {
        let is_light_horse = battle.roster.profiles[element].troop.kind == Kind::LightHorse;
        let is_on_a_hill =
            || !is_light_horse && battle.ground.height(battle.elements[element].pose.front) > 0.0;
        // Only an army of light horse holds a wing back.
        let is_held_back = || battle.roster.is_light_horse_army(battle.team(element));
        self.line_to_hold
            .filter(|_| !self.is_joined || is_on_a_hill() || is_held_back())
    }
}

/// The hill that an army's line stands on or can advance to in its own half, if it should hold one.
fn hill_to_hold(battle: &Battle, team: Team) -> Option<Hill> {
    let half = Half::of(team);
    let hill = half
        .hills(&battle.ground)
        .filter(|hill| hill.forward_slope >= 0.0)
        .find(|hill| is_within_reach_of_line(battle, team, hill))?;

    let has_moved_first = (battle.bound % 2 == 1) == (battle.active == team);
    let is_out_of_patience = has_moved_first && battle.bound > ATTACKERS_PATIENCE;
    let holds = battle.roster.prefers_to_defend(team, has_moved_first)
        && battle.roster.setup.ambushed.is_none()
        && !is_out_of_patience;
    holds.then_some(hill)
}

/// The line on which a command was drawn up, if it is a wing that an army of light horse holds
/// back.
fn refused_line(battle: &Battle, team: Team, command: usize) -> Option<f32> {
    if battle.bound > HELD_BACK_FOR || !battle.roster.is_light_horse_army(team) {
        return None;
    }
    let front_of = |elements: &Range<usize>| {
        let poses = battle.deployed[elements.clone()].iter();
        poses
            .map(|pose| Half::of(team).paces_back(pose.front))
            .fold(f32::MAX, f32::min)
    };
    let line = front_of(&battle.roster.commands[team][command].elements);
    (line - front_of(&battle.roster.sides[team]) >= HELD_BACK_BY).then_some(line)
}

/// Whether enough of an army's line was drawn up on a hill, or straight behind it.
fn is_within_reach_of_line(battle: &Battle, team: Team, hill: &Hill) -> bool {
    let half = Half::of(team);
    let is_placed_for_it = |&element: &usize| {
        let front = battle.deployed[element].front;
        battle.roster.groups[battle.roster.profiles[element].group].post == Post::Line
            && (half.paces_right(front) - hill.right).abs() < hill.half_width
            && half.paces_back(front) > hill.forward_slope - FRONTAGE
    };
    let mut placed = battle.roster.sides[team].clone().filter(is_placed_for_it);
    placed.nth(FEWEST_ON_A_HILL - 1).is_some()
}
