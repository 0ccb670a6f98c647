//! The sentences and odds that both ways of playing DBM share, on the drawn field and beside a real
//! table.
//!
//! An `element` is an index into the battle's roster of bases of figures. A bound is one side's
//! turn, and PIPs are the points that a command throws for and spends on moves.

use crate::dice::{Dice, Total};
use crate::play::{LogLine, Odds, Prompt};
use crate::rules::dbm::BattleRoster;
use crate::rules::dbm::battle::Cause;
use crate::rules::dbm::{
    Change, CombatPair, CombatResult, ElementCombat, Fate, Morale, Outcome, Rules, Setup,
};
use crate::rules::{Fixed, NoChoices, Team, exact_odds};
use crate::text::{counted, shortened, signed};

const MAX_NAME_LENGTH: usize = 30;
/// The two sides' scores for a battle add up to this.
const TOTAL_SCORE: u8 = 10;

/// What to call an element: its general's name if he rides with it, or else its troops'.
pub fn element_name(roster: &BattleRoster, element: usize) -> String {
    let who = if roster.profiles[element].is_general {
        &roster.command(element).general
    } else {
        &roster.line(element).who
    };
    shortened(&who.name, MAX_NAME_LENGTH)
}

/// The names of two opposing elements. If they are the same, each gets its side's symbol.
pub fn opponent_names(roster: &BattleRoster, elements: [usize; 2]) -> [String; 2] {
    let names = elements.map(|element| element_name(roster, element));
    if names[0] != names[1] {
        return names;
    }
    elements.map(|element| format!("{} {}", names[0], ["■", "●"][roster.profiles[element].team]))
}

pub fn bound_heading(setup: &Setup, number: u16, team: Team) -> LogLine {
    LogLine::heading(format!("Bound {number}: {}", setup.armies[team].name))
}

pub fn demoralised_heading(setup: &Setup, team: Team, command: usize) -> LogLine {
    LogLine::heading(format!(
        "{}: {} is demoralised.",
        setup.armies[team].name, setup.armies[team].commands[command].name
    ))
}

/// Describes a command's throw for PIPs.
pub fn describe_pips(setup: &Setup, team: Team, command: usize, total: Total, pips: u8) -> String {
    let command = &setup.armies[team].commands[command];
    let has_modifier =
        setup.rules.has(Change::Personalities) && command.personality.modifier() != 0;
    let modifier = if has_modifier {
        format!(" ({})", command.personality)
    } else {
        String::new()
    };
    format!(
        "{} threw {total}{modifier}: {}.",
        command.name,
        counted(pips.into(), "PIP")
    )
}

/// Describes an exchange of dice, after which the two commands have so many PIPs.
pub fn describe_exchange(setup: &Setup, team: Team, commands: [usize; 2], pips: [u8; 2]) -> String {
    let [one, other] = commands.map(|command| &setup.armies[team].commands[command].name);
    format!(
        "{one} and {other} exchange dice, for {} and {} PIPs.",
        pips[0], pips[1]
    )
}

/// The state in which troops came from a campaign, to follow their description: ` · green, shaken`.
/// It is empty for ordinary troops.
pub fn describe_morale(morale: Morale) -> String {
    let spirits: Vec<String> = morale.spirits().map(|spirit| spirit.to_string()).collect();
    if spirits.is_empty() {
        String::new()
    } else {
        format!(" · {}", spirits.join(", "))
    }
}

/// Why troops move, in words that can follow a description of the move.
pub fn describe_cause(cause: Cause) -> &'static str {
    match cause {
        Cause::Ordered { .. } => "by order",
        Cause::Momentum => "free, by momentum",
        Cause::Impetuous => "impetuous by nature, and not halted",
        Cause::Goaded => "impetuous since they were shot at",
        Cause::Tempted => "lured by enemy baggage or routers",
        Cause::Pursuit => "in pursuit",
        Cause::Rout => "their command is demoralised",
    }
}

pub fn pips_prompt(setup: &Setup, team: Team, command: usize) -> Prompt {
    let command = &setup.armies[team].commands[command];
    let pips = Dice::D6
        .distribution()
        .map(|&total| command.pips(&setup.rules, total));
    Prompt {
        heading: format!("PIPs for {}", command.name),
        detail: format!(
            "{} of {} throws. {}",
            command.general, setup.armies[team].name, command.personality
        ),
        odds: Odds::of(&pips, |&pips| counted(pips.into(), "PIP")),
    }
}

fn describe_fates(names: &[String; 2], fates: [Fate; 2]) -> String {
    let verb = |fate| match fate {
        Fate::Destroyed => "destroyed",
        Fate::Flees => "fled",
        Fate::Recoils | Fate::Stands => "recoiled",
    };
    match fates {
        [Fate::Stands, Fate::Stands] => "No result".to_owned(),
        [fate, Fate::Stands] => format!("{} {}", names[0], verb(fate)),
        [Fate::Stands, fate] => format!("{} {}", names[1], verb(fate)),
        // The only result that touches both is that both are destroyed.
        _ => "Both destroyed".to_owned(),
    }
}

/// The chances of each result of a combat, from the worst for the first side to the best.
pub fn combat_odds(combat: &ElementCombat, names: &[String; 2]) -> Odds {
    // A combat is two throws and no choices, so its odds can always be found.
    let Ok(chances) = exact_odds(combat.clone(), &NoChoices) else {
        return Odds::default();
    };

    // A distribution sorts by its values, and `Fate` is declared from the mildest to the worst.
    let advantage = |fates: [Fate; 2]| fates[1] as i8 - fates[0] as i8;
    let sorted = chances.map(|&fates| (advantage(fates), fates));
    Odds::of(&sorted, |&(_, fates)| describe_fates(names, fates))
}

/// The cost of a move in PIPs.
pub fn describe_cost(pips: u8) -> String {
    if pips == 0 {
        "free".to_owned()
    } else {
        counted(pips.into(), "PIP")
    }
}

/// The chances of each result of a combat that has not yet begun.
pub fn pair_odds(rules: &Rules, pair: CombatPair, names: &[String; 2]) -> Odds {
    combat_odds(&ElementCombat::new(Fixed::new(rules.clone()), pair), names)
}

pub fn combat_prompt(
    roster: &BattleRoster,
    elements: [usize; 2],
    combat: &ElementCombat,
) -> Prompt {
    let names = opponent_names(roster, elements);
    let heading = match combat.pair.0.map(|side| side.shoots) {
        [true, false] => format!("{} shoot at {}", names[0], names[1]),
        [false, true] => format!("{} shoot at {}", names[1], names[0]),
        _ => format!("{} against {}", names[0], names[1]),
    };
    let detail = combat
        .thrown
        .map_or(format!("The first die is for {}.", names[0]), |thrown| {
            format!("{} threw {thrown}. Now {}.", names[0], names[1])
        });

    Prompt {
        heading,
        detail,
        odds: combat_odds(combat, &names),
    }
}

/// Describes a combat, with each side's throw and every factor that went into its total.
pub fn describe_combat(
    roster: &BattleRoster,
    elements: [usize; 2],
    pair: &CombatPair,
    result: &CombatResult,
) -> String {
    let names = opponent_names(roster, elements);
    let [first, second] = [0, 1].map(|side| {
        let mut working = format!("threw {}", result.dice[side]);
        for (reason, factor) in pair.factors(&roster.setup.rules, side) {
            working += &format!(", {} {reason}", signed(factor));
        }
        for row in pair.spirit_rows(&roster.setup.rules, side) {
            if row.applies_to(result.dice[side]) {
                working += &format!(", {} {}", signed(row.modifier), row.spirit);
            }
        }
        let adjustment = result.adjustments[side];
        if adjustment != 0 {
            working += &format!(", {} grade and markers", signed(adjustment));
        }
        format!("{} {} ({working})", names[side], result.totals[side])
    });

    let prefix = if pair.is_shooting() { "Shooting: " } else { "" };
    let fates = describe_fates(&names, result.fates);
    format!("{prefix}{first} against {second}. {fates}.")
}

pub fn describe_outcome(setup: &Setup, outcome: Outcome) -> String {
    // The score is the first army's, whoever won.
    let first = outcome.score;
    let second = TOTAL_SCORE - first;
    match outcome.winner {
        Some(team) => format!(
            "Victory for {}, {}–{}",
            setup.armies[team].name,
            first.max(second),
            first.min(second)
        ),
        None => format!("A draw, {first}–{second}"),
    }
}
