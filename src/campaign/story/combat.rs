//! Puts battles and morale tests into words. A test throws two dice against a unit's morale number,
//! its EDNA, and moves its marker along a snakes-and-ladders board.

use super::phrases::{names, strength_words};
use crate::campaign::fact::{Battle, CharacterPart, Engagement, SideResult, TestTaken, Tests};
use crate::campaign::{Member, Node, State};
use crate::rules::career::Feats;
use crate::rules::edna::Marker;
use crate::rules::experience::{BattleResult, TestResult};
use crate::rules::rulebook::Rulebook;
use crate::text::{counted, listed};

/// Describes a test, as in `threw 9 against 7, failure: square 31 → 29, a sudden panic down a snake
/// to 12, Wavering`.
pub fn describe_test(rules: &Rulebook, test: &TestResult) -> String {
    let mood = rules.mood(test.to);
    let path = match (test.via, test.to) {
        (_, Marker::Broken) => "broke".to_owned(),
        (Some(via), Marker::On(to)) => {
            let jump = if to < via {
                "a sudden panic down a snake"
            } else {
                "a sudden surge up a ladder"
            };
            let moved = if via == test.from {
                format!("from square {via},")
            } else {
                format!("square {} → {via},", test.from)
            };
            format!("{moved} {jump} to {to}, {mood}")
        }
        (None, Marker::On(to)) if to == test.from => format!("stayed on square {to}, {mood}"),
        (None, Marker::On(to)) => format!("square {} → {to}, {mood}", test.from),
    };

    let pinned = if test.pinned && test.to != Marker::Broken {
        ", pinned"
    } else {
        ""
    };
    let drained = if test.drained {
        ", drained of 1 EDNA"
    } else {
        ""
    };

    format!(
        "threw {} against {}, {}: {path}{pinned}{drained}",
        test.threw,
        test.at,
        test.grade()
    )
}

/// Describes a test, and any casualty that it caused.
pub fn describe_test_taken(state: &State, taken: &TestTaken) -> String {
    let casualty = match (taken.casualty, taken.who) {
        (false, _) => "",
        (true, Member::Unit(_)) => ", one casualty",
        (true, Member::Character(_)) => " down, a casualty",
    };
    format!("{}{casualty}", describe_test(&state.rules, &taken.test))
}

/// Sums up tests that were taken together.
pub(super) fn tests_headline(state: &State, tests: &Tests) -> String {
    let who = names(state, tests.taken.iter().map(|taken| taken.who.into()));
    let outcome = match &tests.taken[..] {
        [only] => describe_test_taken(state, only),
        all => {
            let passed = all
                .iter()
                .filter(|taken| taken.test.grade().passed())
                .count();
            format!("{passed} passed, {} failed", all.len() - passed)
        }
    };
    format!("{} for {who}: {outcome}", tests.purpose)
}

/// Says who won: `victory for British`.
pub fn outcome(state: &State, sides: &[SideResult]) -> String {
    let names = |result| {
        let sides = sides.iter().filter(|side| side.result == result);
        Some(listed(sides.map(|side| state.name(Node::Side(side.side)))))
            .filter(|names| !names.is_empty())
    };
    match (names(BattleResult::Victory), names(BattleResult::Defeat)) {
        (Some(winners), _) => format!("victory for {winners}"),
        (None, Some(losers)) => format!("defeat for {losers}"),
        (None, None) => "a draw".to_owned(),
    }
}

/// Sums up a battle: `victory for British; 6 units fought, with losses of 84`.
pub fn battle_result(state: &State, battle: &Battle) -> String {
    let outcome = outcome(state, &battle.sides);
    if battle.units.is_empty() {
        return outcome;
    }
    format!(
        "{outcome}; {} fought, with losses of {}",
        counted(battle.units.len(), "unit"),
        battle.total_lost()
    )
}

/// Describes one unit's or character's part in a battle. `None` if it had none.
pub(super) fn member_part(state: &State, battle: &Battle, who: Member) -> Option<String> {
    match who {
        Member::Unit(id) => {
            let engagement = battle.units.iter().find(|part| part.unit == id)?;
            Some(describe_engagement(state, engagement))
        }
        Member::Character(id) => {
            let part = battle.characters.iter().find(|part| part.character == id)?;
            let clauses = [
                Some(describe_character_part(part)),
                describe_feats(part.feats),
            ];
            Some(clauses.into_iter().flatten().collect::<Vec<_>>().join("; "))
        }
    }
}

fn describe_engagement(state: &State, engagement: &Engagement) -> String {
    let mut clauses = vec![describe_losses(state, engagement)];
    clauses.extend(
        engagement
            .all_tests()
            .map(|result| describe_test(&state.rules, result)),
    );

    match engagement.marker {
        Some(Marker::On(square)) => clauses.push(format!("marker put on {square} by the umpire")),
        Some(Marker::Broken) => clauses.push("ruled broken by the umpire".to_owned()),
        None => {}
    }

    if let Some(days @ 1..) = engagement.shaken_days {
        clauses.push(format!(
            "shaken by the defeat for {}",
            counted(days.into(), "day")
        ));
    }
    if engagement.honour {
        clauses.push("won a battle honour".to_owned());
    }
    clauses.extend(describe_feats(engagement.feats));
    clauses.join("; ")
}

/// Says `2 kills and 1 objective`. `None` if there were none.
fn describe_feats(feats: Feats) -> Option<String> {
    let counts = [(feats.kills, "kill"), (feats.objectives, "objective")].into_iter();
    let words = counts
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| counted(count.into(), noun));
    (!feats.are_none()).then(|| listed(words))
}

/// Says what a unit lost, as in `lost 12 men (4 dead, 8 wounded) and 1 gun`.
fn describe_losses(state: &State, engagement: &Engagement) -> String {
    let lost = engagement.lost;
    let fates = [
        (lost.dead, "dead"),
        (lost.captured, "captured"),
        (lost.wounded, "wounded"),
        (lost.fled, "fled"),
    ];
    let fates: Vec<_> = fates
        .iter()
        .filter(|(men, _)| !men.is_zero())
        .map(|(men, fate)| format!("{men} {fate}"))
        .collect();

    let mut losses = Vec::new();
    if !fates.is_empty() {
        let men = strength_words(state, Member::Unit(engagement.unit), lost.total());
        losses.push(format!("{men} ({})", fates.join(", ")));
    }
    losses.extend(engagement.counts.iter().map(ToString::to_string));
    if losses.is_empty() {
        "no losses".to_owned()
    } else {
        format!("lost {}", listed(losses))
    }
}

fn describe_character_part(part: &CharacterPart) -> String {
    let mut harms = Vec::new();
    match part.wounds {
        0 => {}
        1 => harms.push("wounded".to_owned()),
        wounds => harms.push(format!("wounded {wounds} times")),
    }
    if let Some(fate) = part.fate {
        harms.push(fate.to_string().to_lowercase());
    }
    let harm = if harms.is_empty() {
        "came through unhurt".to_owned()
    } else {
        listed(harms)
    };

    let mut clauses = vec![part.deeds.as_str(), &harm, &part.medal];
    clauses.retain(|clause| !clause.is_empty());
    clauses.join("; ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Total;
    use crate::rules::experience::Situation;

    #[test]
    fn a_snake_is_a_sudden_panic_and_a_ladder_a_sudden_surge() {
        let rules = Rulebook::default();
        let described = |square: u16, threw| {
            let mut unit = rules.new_unit_condition();
            unit.place_marker(square.into());
            let test = rules.test(&unit, &Situation::default(), Total(threw));
            describe_test(&rules, &test.unwrap())
        };
        assert!(described(31, 9).ends_with("31 → 29, a sudden panic down a snake to 12, Wavering"));
        assert!(described(39, 3).ends_with("39 → 43, a sudden surge up a ladder to 61, Heroic"));
    }
}
