//! Puts into words the throws on the career tables, the payments of the purse, and the rounds of a
//! league.

use super::phrases::names;
use crate::campaign::fact::{CareerThrow, Payment, Round};
use crate::campaign::{Node, SideId, State};
use crate::rules::career::CareerEffect;
use crate::rules::dbm::Halves;
use crate::text::{listed, signed};

/// A throw and what came of it, as in `Injuries, 5: Lamed (Move −1, out 14 days)`.
pub fn describe_throw(throw: &CareerThrow) -> String {
    let effects: Vec<String> = throw.effects.iter().map(describe_effect).collect();
    let result = format!("{}, {}: {}", throw.table, throw.threw, throw.words);
    if effects.is_empty() {
        result
    } else {
        format!("{result} ({})", effects.join(", "))
    }
}

fn describe_effect(effect: &CareerEffect) -> String {
    match effect {
        CareerEffect::Characteristic { name, by } => format!("{name} {}", signed(*by)),
        CareerEffect::Trait(name) | CareerEffect::Advantage(name) | CareerEffect::Injury(name) => {
            name.clone()
        }
        _ => effect.to_string(),
    }
}

/// Names the throwers, and says who was lost.
pub(super) fn throws_headline(state: &State, throws: &[CareerThrow], throwers: &str) -> String {
    if let [only] = throws {
        return format!("{throwers}. {}", describe_throw(only));
    }

    let mut headline = format!("After the battle: throws for {throwers}");
    for (effect, fate) in [
        (CareerEffect::Dies, "Dead"),
        (CareerEffect::Captured, "Captured"),
    ] {
        let mut lost = throws
            .iter()
            .filter(|throw| throw.effects.contains(&effect))
            .peekable();
        if lost.peek().is_some() {
            headline += &format!(". {fate}: {}", names(state, lost.map(|throw| throw.who)));
        }
    }
    for throw in throws
        .iter()
        .filter(|throw| throw.who.is_group() && !throw.effects.is_empty())
    {
        headline += &format!(". {}", describe_throw(throw));
    }
    headline
}

pub(super) fn throws_of(throws: &[CareerThrow], who: Node) -> String {
    let own: Vec<String> = throws
        .iter()
        .filter(|throw| throw.who == who)
        .map(describe_throw)
        .collect();
    own.join(". ")
}

pub(super) fn payments_headline(state: &State, payments: &[Payment]) -> String {
    let sums = payments.iter().map(|payment| {
        let side = state.name(Node::Side(payment.side));
        if payment.points < Halves::ZERO {
            format!("{side} paid {}", Halves::ZERO - payment.points)
        } else {
            format!("{side} received {}", payment.points)
        }
    });
    let purpose = payments.first().map_or("", |payment| &payment.purpose);
    format!("{} for {purpose}", listed(sums))
}

pub fn describe_fixture(state: &State, sides: [SideId; 2]) -> String {
    let [one, other] = sides.map(|side| state.name(Node::Side(side)));
    format!("{one} v {other}")
}

pub(super) fn round_headline(state: &State, round: &Round) -> String {
    let fixtures = round
        .fixtures
        .iter()
        .map(|&sides| describe_fixture(state, sides));
    let byes = round
        .byes
        .iter()
        .map(|&side| format!("a bye for {}", state.name(Node::Side(side))));
    format!("The draw: {}", listed(fixtures.chain(byes)))
}
