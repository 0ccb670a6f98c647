//! Describes the colonial skirmish in words: what the game is waiting for, what has happened, and
//! what each card of the deck allows. A `unit` is an index into the game's units. In a melee,
//! figures are paired off, and each pairing throws one die against another.

use strum::VariantArray;

use crate::play::morale_tracker::PendingTest;
use crate::play::{LogLine, Odds, Playable, Prompt, personal};
use crate::rules::colonial::{
    Card, Cover, Event, Firing, Kind, Melee, Order, Phase, Scenario, Shot, Skirmish, Terrain,
    UnitSetup, Volley, Weapon, WeaponRule,
};
use crate::rules::experience::{GameMorale, TestRequest};
use crate::rules::{Game, Need};
use crate::text::{counted, listed};

/// The most outcomes that a prompt's chart of odds shows. The rest are added together.
const MAX_OUTCOMES: usize = 9;

/// A shot's range and cover: `12″, in soft cover`.
pub fn describe_shot(shot: Shot) -> String {
    let range = shot.range;
    match shot.cover {
        Cover::None => format!("{range}, in the open"),
        cover => format!("{range}, in {} cover", cover.to_string().to_lowercase()),
    }
}

fn pending_test(
    game: &Skirmish,
    unit: usize,
    morale: GameMorale,
    call: TestRequest,
) -> PendingTest<'_> {
    let scenario = game.scenario();
    let troop = game.unit_setup(unit);
    PendingTest {
        snapshot: &scenario.snapshot,
        who: &troop.who,
        condition: scenario.condition(troop),
        morale,
        call,
    }
}

/// Explains how a weapon's throw, if it reaches the target, becomes hits.
fn describe_hits(weapon: Weapon, rule: WeaponRule) -> String {
    let highest = *rule.dice.range().end();
    let mut text = match rule.casualties {
        Some(dice) => format!("If it reaches, {dice} are hit."),
        None if weapon.is_artillery() => format!("Hits are {highest} less the throw."),
        None => format!("Hits are {highest} less the throw, up to the number firing."),
    };
    if let Some(jam) = rule.jams_up_to {
        text += &format!(" It jams on {jam} or less.");
    }
    text
}

/// The chances of each number of casualties that a volley causes `among` so many figures.
pub fn volley_odds(volley: Volley, among: u8) -> Odds {
    let mut odds = Odds::volley(volley, among).unwrap_or_default();
    if odds.outcomes.len() > MAX_OUTCOMES {
        let rest = odds
            .outcomes
            .drain(MAX_OUTCOMES - 1..)
            .map(|(_, chance)| chance)
            .sum();
        odds.outcomes
            .push((format!("{} or more", MAX_OUTCOMES - 1), rest));
    }
    for (lost, _) in &mut odds.outcomes {
        lost.push_str(" lost");
    }
    odds
}

/// The odds of the first pairing of a melee, if these two units met now.
pub fn charge_odds(game: &Skirmish, units: [usize; 2]) -> Odds {
    let figures = units.map(|unit| game.units[unit].figures);
    melee_prompt(game, units, game.melee(units, figures)).odds
}

/// Explains what a kind of terrain does to shooting and movement.
pub fn describe_terrain(scenario: &Scenario, terrain: Terrain) -> String {
    let armoury = scenario.armoury();
    let mut sentences = Vec::new();
    if terrain.cover() != Cover::None {
        let sheltered = if terrain.is_line() {
            "Those just behind it"
        } else {
            "Those in it"
        };
        let save = armoury.save(terrain.cover());
        sentences.push(format!("{sheltered} are saved on a D6 of {save} or less."));
    }
    if terrain.is_rough() {
        sentences.push("It is crossed at half speed.".to_owned());
    }
    if terrain.is_line() {
        sentences.push(format!("Crossing it takes {}.", armoury.wall_costs));
    }
    sentences.join(" ")
}

/// Says which side wins the next ties of a melee, and why. It is empty if neither does.
fn describe_ties(game: &Skirmish, units: [usize; 2], melee: Melee) -> String {
    let Some(better) = melee.ties_to_win.iter().position(|&ties| ties > 0) else {
        return String::new();
    };
    let [winners, losers] = [units[better], units[1 - better]].map(|unit| {
        let modifiers = game.melee_modifiers(unit).in_brackets();
        format!("{}{modifiers}", game.unit_setup(unit).who)
    });
    let ties = match melee.ties_to_win[better] {
        1 => "tie".to_owned(),
        ties => format!("{ties} ties"),
    };
    format!(" {winners} win the next {ties} against {losers}.")
}

fn melee_prompt(game: &Skirmish, units: [usize; 2], melee: Melee) -> Prompt {
    let dice = melee.dice();
    let names = units.map(|unit| &game.unit_setup(unit).who);
    let attackers = melee.thrown.map_or_else(
        || dice[0].distribution(),
        crate::dice::Distribution::certain,
    );
    let defenders = dice[1].distribution();
    let on_a_tie = melee.ties_to_win[0].cmp(&melee.ties_to_win[1]);
    let comparisons = attackers.iter().flat_map(|(total, first)| {
        defenders
            .iter()
            .map(move |(other, second)| (total.cmp(other).then(on_a_tie), first * second))
    });

    let odds = Odds::of(&comparisons.collect(), |order| match order {
        std::cmp::Ordering::Less => format!("{} lose one", names[0]),
        std::cmp::Ordering::Equal => "A tie".to_owned(),
        std::cmp::Ordering::Greater => format!("{} lose one", names[1]),
    });
    let side = usize::from(melee.thrown.is_some());
    let against = melee
        .thrown
        .map_or(dice[1].to_string(), |total| total.to_string());

    Prompt {
        heading: format!("Melee: {} throw", names[side]),
        detail: format!(
            "Pairing {} of {}: {} against {against}. The lower total loses a figure.{}",
            melee.fought + 1,
            melee.pairings(),
            dice[side],
            describe_ties(game, units, melee)
        ),
        odds,
    }
}

/// Describes the throw or choice that the game is waiting for.
pub fn prompt(game: &Skirmish) -> Prompt {
    match game.phase {
        Phase::TurningCard | Phase::Ended(_) => card_prompt(game),
        Phase::Ordering => Prompt {
            heading: game
                .card()
                .map(|card| card.name.clone())
                .unwrap_or_default(),
            ..Prompt::default()
        },
        Phase::Testing { unit, call, .. } => {
            pending_test(game, unit, game.units[unit].morale, call).prompt()
        }
        Phase::ThrowingForMove(unit) => move_throw_prompt(game, unit),
        Phase::Moving { unit, inches } => Prompt {
            heading: format!("{} may move {inches}", game.unit_setup(unit).who),
            detail: format!(
                "Rough going counts double, and a wall or door takes {}.",
                game.scenario().armoury().wall_costs
            ),
            odds: Odds::default(),
        },
        Phase::Clearing(unit) => jam_prompt(game, unit),
        Phase::Firing {
            unit,
            target,
            volley,
        } => firing_prompt(game, unit, target, volley),
        Phase::Personal { ref combat, .. } => combat.prompt(),
        Phase::Fighting { units, melee } => melee_prompt(game, units, melee),
    }
}

fn card_prompt(game: &Skirmish) -> Prompt {
    let odds = Odds::of_throw(game, |event| match event {
        Event::CardTurned { card, .. } => Some(game.scenario().deck.cards[*card].name.clone()),
        _ => None,
    });
    let left = counted(game.pile.iter().copied().map(usize::from).sum(), "card");
    Prompt {
        heading: "The next card".to_owned(),
        detail: format!("The pack has {left} left."),
        odds: odds.likeliest(MAX_OUTCOMES),
    }
}

fn move_throw_prompt(game: &Skirmish, unit: usize) -> Prompt {
    /// Enough to show every total of 2D6.
    const MAX_TOTALS: usize = 11;

    let troop = game.unit_setup(unit);
    let dice = game.scenario().armoury().troop_dice(troop.kind).moves;
    let odds = Odds {
        mean: Some(dice.mean()),
        ..Odds::of(&dice.distribution(), |total| format!("{total}″"))
    };
    Prompt {
        heading: format!("{}: the move", troop.who),
        detail: "It may move as many inches as it throws.".to_owned(),
        odds: odds.likeliest(MAX_TOTALS),
    }
}

fn jam_prompt(game: &Skirmish, unit: usize) -> Prompt {
    let odds = Odds::of_throw(game, |event| match event {
        Event::Clearing { cleared: true, .. } => Some("Cleared".to_owned()),
        Event::Clearing { .. } => Some("Still jammed".to_owned()),
        _ => None,
    });
    let needed = game.weapon_rule(unit).and_then(|rule| rule.clears_from);
    Prompt {
        heading: format!("{}: clearing the jam", game.unit_setup(unit).who),
        detail: needed.map_or(String::new(), |needed| {
            format!("It needs {needed} or more.")
        }),
        odds,
    }
}

fn firing_prompt(game: &Skirmish, unit: usize, target: usize, volley: Volley) -> Prompt {
    let Volley { range, cover, .. } = volley;
    let detail = match volley.need() {
        Need::Throw(dice) if volley.is_saving() => {
            let save = game.scenario().armoury().save(cover);
            let mut text = format!("Each man hit is saved on {save} or less on a D6.");
            if dice.count() > 1 {
                text += " Type every die, or how many saved.";
            }
            text
        }
        _ if volley.is_aiming() => {
            let aim = describe_shot(Shot { range, cover });
            let hits = match (game.unit_setup(unit).weapon, game.weapon_rule(unit)) {
                (Some(weapon), Some(rule)) => describe_hits(weapon, rule),
                _ => String::new(),
            };
            let modifiers = game.firing_modifiers(unit).in_brackets();
            format!(
                "At {aim}{modifiers}: it needs {} or more. {hits}",
                volley.throw_needed()
            )
        }
        _ => "The throw is the number hit.".to_owned(),
    };

    Prompt {
        heading: format!(
            "{} fire on {}",
            game.unit_setup(unit).who,
            game.unit_setup(target).who
        ),
        detail,
        odds: volley_odds(volley, game.units[target].figures),
    }
}

/// Writes an event as a line of the log.
pub fn describe_event(game: &Skirmish, event: &Event) -> LogLine {
    let scenario = game.scenario();
    let who = |unit: usize| &game.unit_setup(unit).who;
    let text = match *event {
        Event::CardTurned {
            card,
            number,
            anyone,
        } => {
            let card = &scenario.deck.cards[card];
            let unusable = if anyone || card.order == Order::Shuffle {
                ""
            } else {
                ", and nobody can use it"
            };
            return LogLine::heading(format!("Card {number}: {}{unusable}", card.name));
        }
        Event::Tested {
            unit,
            call,
            was,
            test,
        } => return pending_test(game, unit, was, call).describe_result(&test),
        Event::Personal {
            ref setup,
            ref event,
            ..
        } => return personal::describe_event(setup, event),
        Event::Fled { unit, figures } => {
            format!("{} break, and {figures} flee the field.", who(unit))
        }
        Event::ThrewForMove { unit, total } => format!("{} threw {total} to move.", who(unit)),
        Event::Moved { unit, from, to } => format!(
            "{} moved {:.1}″.",
            who(unit),
            from.inches().distance(to.inches())
        ),
        Event::Charged {
            unit,
            target,
            inches,
            ..
        } => format!("{} charged {inches} into {}.", who(unit), who(target)),
        Event::Aimed {
            unit,
            target,
            shot: aim,
            defensive: false,
            modifiers,
        } => {
            format!(
                "{}{} fire on {} at {}.",
                who(unit),
                modifiers.in_brackets(),
                who(target),
                describe_shot(aim)
            )
        }
        Event::Aimed {
            unit,
            target,
            shot: aim,
            defensive: true,
            modifiers,
        } => {
            format!(
                "{}{} fire into the charge of {}, as if at {}.",
                who(unit),
                modifiers.in_brackets(),
                who(target),
                aim.range
            )
        }
        Event::Firing { firing, .. } => describe_firing(firing),
        Event::Clearing {
            unit,
            total,
            cleared,
        } => {
            format!(
                "{} threw {total}: {}.",
                who(unit),
                if cleared {
                    "the jam is cleared"
                } else {
                    "still jammed"
                }
            )
        }
        Event::Lost {
            unit,
            lost,
            left: 0,
        } => format!("{} lose {lost}, and none are left.", who(unit)),
        Event::Lost { unit, lost, left } => format!("{} lose {lost}, leaving {left}.", who(unit)),
        Event::Engaged {
            units,
            figures,
            modifiers,
        } => {
            return LogLine::heading(format!(
                "Melee: {} of {}{} against {} of {}{}",
                figures[0],
                who(units[0]),
                modifiers[0].in_brackets(),
                figures[1],
                who(units[1]),
                modifiers[1].in_brackets()
            ));
        }
        Event::Paired { units, pairing } => {
            let loser = pairing.losses().iter().position(|&lost| lost > 0);
            let result = loser.map_or("a tie".to_owned(), |side| {
                format!("one of {} falls", who(units[side]))
            });
            let [one, other] = pairing.totals;
            let [first, second] = pairing.dice;
            let why = if one == other && loser.is_some() {
                "the better troops win the tie, and "
            } else {
                ""
            };
            format!("{one} on {first} against {other} on {second}: {why}{result}.")
        }
    };
    text.into()
}

/// Describes one throw of a volley.
fn describe_firing(firing: Firing) -> String {
    match firing {
        Firing::Short(total) => format!("Threw {total}: it falls short."),
        Firing::Jammed(total) => format!("Threw {total}: the gun jams."),
        Firing::Reached(total) => format!("Threw {total}: on target."),
        Firing::Hit {
            total,
            hits,
            capped: true,
        } => format!("Threw {total}: {hits} hit, one for each man firing."),
        Firing::Hit { total, hits: 0, .. } => {
            format!("Threw {total}: it goes over their heads.")
        }
        Firing::Hit { total, hits, .. } => format!("Threw {total}: {hits} hit."),
        Firing::Saved { saved, of } => format!("Cover saves {saved} of the {of}."),
    }
}

/// The rules to print on a card, a paragraph at a time. They name only the troops and weapons that
/// the card's side has, or all of them if it has none.
pub fn card_rules(scenario: &Scenario, card: &Card) -> Vec<String> {
    let own_troops: Vec<&UnitSetup> = scenario
        .troops
        .iter()
        .filter(|troop| troop.team == card.team)
        .collect();
    match card.order {
        Order::Shuffle => {
            vec!["Gather all the cards, this one too, and shuffle them into a new pack.".to_owned()]
        }
        Order::Move => movement_rules(scenario, &own_troops),
        Order::Fire | Order::Artillery => firing_rules(scenario, &own_troops, card.order),
    }
}

fn movement_rules(scenario: &Scenario, own_troops: &[&UnitSetup]) -> Vec<String> {
    let armoury = scenario.armoury();
    let mut move_dice = Vec::new();
    let mut melee_dice = Vec::new();
    for &kind in Kind::VARIANTS {
        let dice = armoury.troop_dice(kind);
        if own_troops.is_empty() || own_troops.iter().any(|troop| troop.kind == kind) {
            move_dice.push(format!("{kind} {}", dice.moves));
        }
        if own_troops.is_empty() || scenario.troops.iter().any(|troop| troop.kind == kind) {
            melee_dice.push(format!("{kind} {}", dice.melee));
        }
    }

    let mut paragraphs = vec![
        format!("Each unit throws its inches: {}.", listed(move_dice)),
        format!(
            "Rough going counts double. A wall or door takes {}.",
            armoury.wall_costs
        ),
        format!(
            "A unit that is charged fires first, at {} less the length of the charge.",
            armoury.defensive_range
        ),
        format!(
            "Then pair off evenly in every melee, a die for each figure: {}. The lower total \
             loses one.",
            listed(melee_dice)
        ),
    ];
    if scenario.morale && !armoury.melee.is_none() {
        paragraphs.push(format!(
            "The better unit wins a tie for each point: {}.",
            armoury.melee
        ));
    }
    paragraphs
}

/// The rules of the weapons that fire on a card with this order.
fn firing_rules(scenario: &Scenario, own_troops: &[&UnitSetup], order: Order) -> Vec<String> {
    let armoury = scenario.armoury();
    let mut weapons: Vec<Weapon> = Weapon::VARIANTS
        .iter()
        .copied()
        .filter(|weapon| weapon.order() == order)
        .collect();
    let is_carried = |&weapon: &Weapon| own_troops.iter().any(|troop| troop.weapon == Some(weapon));
    if weapons.iter().any(is_carried) {
        weapons.retain(is_carried);
    }

    let mut paragraphs = vec!["Each unit’s throw must be at least the range in inches.".to_owned()];
    for weapon in weapons {
        let rule = armoury.weapon_rule(weapon);
        let mut text = format!("{weapon}: {}. {}", rule.dice, describe_hits(weapon, rule));
        if let Some(needed) = rule.clears_from {
            text += &format!(" On a later card, {needed} or more clears it.");
        }
        paragraphs.push(text);
    }

    if scenario.morale && !armoury.firing.is_none() {
        paragraphs.push(format!("Inches of reach: {}.", armoury.firing));
    }

    let [soft, hard, wall] =
        [Cover::Soft, Cover::Hard, Cover::Loopholed].map(|cover| armoury.save(cover));
    paragraphs.push(format!(
        "Each man hit is saved by a D6 up to {soft} in soft cover, {hard} in hard, or {wall} \
         behind loopholes."
    ));
    paragraphs
}
