//! The words with which an order can start, and the dividing of a line into its orders. Each order
//! is a *clause*.

use super::words::Phrase;
use crate::campaign::PlaceId;
use crate::campaign::theatre::{Order, Reaction};

/// What one clause asks of a force.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Instruction {
    Order(Order),
    /// To choose this way out if it has just left a battlefield, or else to march there.
    FallBackTo(PlaceId),
    Pursue,
    MarchToTheGuns,
    /// To drop all its orders.
    Halt,

    CarryOn,
    SetAlert(bool),
    OnContact(Reaction, Option<PlaceId>),
    IfBeaten(PlaceId),
    IfVictorious {
        pursues: bool,
    },
}

/// What the first words of a clause mean.
#[derive(Clone, Copy)]
pub enum Verb {
    March,
    ForcedMarch,
    FallBack,
    Withdraw,
    Scout,
    Storm,
    Besiege,
    Follow,
    Join,
    Detach,
    Stay(fn(Option<u16>) -> Order),
    Avoid,
    If,
    /// A clause that is whole by itself.
    Complete(&'static Instruction),
}

/// The words that start a clause. One that begins another comes after it.
pub const VERBS: [(&str, Verb); 44] = [
    (
        "march to the guns",
        Verb::Complete(&Instruction::MarchToTheGuns),
    ),
    (
        "march to the sound of the guns",
        Verb::Complete(&Instruction::MarchToTheGuns),
    ),
    ("march", Verb::March),
    ("move", Verb::March),
    ("advance", Verb::March),
    ("go on alert", Verb::Complete(&Instruction::SetAlert(true))),
    ("go", Verb::March),
    ("sail", Verb::March),
    ("forced march", Verb::ForcedMarch),
    ("force march", Verb::ForcedMarch),
    ("fall back", Verb::FallBack),
    ("retreat", Verb::FallBack),
    ("retire", Verb::FallBack),
    ("withdraw", Verb::Withdraw),
    ("scout", Verb::Scout),
    ("reconnoitre", Verb::Scout),
    ("storm", Verb::Storm),
    ("besiege", Verb::Besiege),
    ("follow", Verb::Follow),
    ("join", Verb::Join),
    ("detach", Verb::Detach),
    ("hold", Verb::Stay(Order::Hold)),
    ("stay", Verb::Stay(Order::Hold)),
    ("wait", Verb::Stay(Order::Hold)),
    ("defend", Verb::Stay(Order::Hold)),
    ("rest", Verb::Stay(Order::Rest)),
    ("ambush", Verb::Stay(Order::Ambush)),
    ("lie in ambush", Verb::Stay(Order::Ambush)),
    ("screen", Verb::Stay(Order::Screen)),
    ("pursue", Verb::Complete(&Instruction::Pursue)),
    ("halt", Verb::Complete(&Instruction::Halt)),
    ("cancel orders", Verb::Complete(&Instruction::Halt)),
    ("carry on", Verb::Complete(&Instruction::CarryOn)),
    ("continue", Verb::Complete(&Instruction::CarryOn)),
    ("as before", Verb::Complete(&Instruction::CarryOn)),
    ("no change", Verb::Complete(&Instruction::CarryOn)),
    ("on alert", Verb::Complete(&Instruction::SetAlert(true))),
    ("stand down", Verb::Complete(&Instruction::SetAlert(false))),
    (
        "fight",
        Verb::Complete(&Instruction::OnContact(Reaction::Fight, None)),
    ),
    (
        "stand and fight",
        Verb::Complete(&Instruction::OnContact(Reaction::Fight, None)),
    ),
    ("avoid battle", Verb::Avoid),
    ("avoid contact", Verb::Avoid),
    ("if", Verb::If),
    ("on contact", Verb::If),
];

/// The verb with which some words start, and the words after it.
pub fn verb_of(phrase: Phrase) -> Option<(Verb, Phrase)> {
    VERBS
        .iter()
        .find_map(|&(words, verb)| Some((verb, phrase.after(words)?)))
}

pub fn starts_with_an_order(phrase: Phrase) -> bool {
    verb_of(phrase.after_any(&["and then", "then", "and"])).is_some()
}

/// Divides a line into clauses. A semicolon or `then` always ends one. A comma, a full stop or
/// `and` does if a verb follows, unless that verb completes a standing order.
pub fn clauses(line: Phrase) -> Vec<Phrase> {
    let mut clauses = Vec::new();
    let mut start = 0;

    for (index, word) in line.words.iter().enumerate() {
        let so_far = line.with(&line.words[start..index]);
        let rest = line.with(&line.words[index + 1..]);
        let is_open = match verb_of(so_far) {
            Some((Verb::If, after_if)) => !has_a_verb(after_if) || ends_in_avoiding(so_far, rest),
            Some((Verb::Avoid, _)) => ends_in_avoiding(so_far, rest),
            _ => so_far.typed().eq_ignore_ascii_case("stand"),
        };
        let may_end_one = word.is_any_of(&[",", ".", "and"]) && starts_with_an_order(rest);

        if word.is_any_of(&[";"]) || (!is_open && (may_end_one || word.is_any_of(&["then"]))) {
            clauses.push(so_far);
            start = index + 1;
        }
    }

    clauses.push(line.with(&line.words[start..]));
    clauses.retain(|clause| !clause.after_any(&["and"]).is_empty());
    clauses
}

pub fn has_a_verb(phrase: Phrase) -> bool {
    (0..phrase.words.len()).any(|index| verb_of(phrase.with(&phrase.words[index..])).is_some())
}

/// Whether a clause has said to avoid battle, and what follows says where to.
fn ends_in_avoiding(so_far: Phrase, rest: Phrase) -> bool {
    let rest = rest.after_any(&["and"]);
    so_far.split_at(&["avoid"]).is_some()
        && matches!(verb_of(rest), Some((Verb::FallBack | Verb::Withdraw, _)))
}
