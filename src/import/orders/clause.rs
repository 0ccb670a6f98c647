//! Reads the orders on one line, such as `march to Frasnes via Gosselies, then rest 2 days`. Each
//! order is a *clause*, which starts with a verb or with `if`.

use super::verb::{Instruction, VERBS, Verb, clauses, verb_of};
use super::words::{NameError, Names, Phrase, Word};
use crate::campaign::theatre::{Detachment, Order, Reaction, StandingOrders};
use crate::campaign::{ForceId, MAX_ADVANCE, PlaceId, UnitId};
use crate::text::listed;

/// Why a clause was not understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClauseError {
    #[error("{typed} is not an order; the nearest are {}", listed(nearest))]
    UnknownOrder { typed: String, nearest: Vec<String> },
    #[error(
        "{0} is not a standing order; write “if outnumbered fall back”, “if met avoid battle”, “if met \
        fight”, “if beaten fall back to” a place, or “if victorious pursue”"
    )]
    UnknownCondition(String),
    #[error("{0} is more than that order can take")]
    Leftover(String),
    #[error("{0} is not a number of days from 1 to {MAX_ADVANCE}")]
    BadDays(String),
    #[error("{0}")]
    Name(NameError),
}

impl From<NameError> for ClauseError {
    fn from(error: NameError) -> Self {
        Self::Name(error)
    }
}

/// The ways of saying that a force has met the enemy.
const MEETINGS: [&str; 7] = [
    "if met",
    "if attacked",
    "if in contact",
    "if contact",
    "if contacted",
    "if you meet the enemy",
    "on contact",
];
const NUMBERS: [&str; 10] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];
const DAYS_IN_A_WEEK: u16 = 7;

/// The names that the orders of one force can use.
pub struct Vocabulary<'a> {
    pub places: &'a Names<PlaceId>,
    /// Lists the forces of its side, which few orders need.
    pub friends: Box<dyn Fn() -> Names<ForceId> + 'a>,
    /// Its units, each with its name.
    pub units: Names<(UnitId, String)>,
}

impl Vocabulary<'_> {
    pub fn read(&self, line: Phrase) -> Result<Vec<Instruction>, ClauseError> {
        let mut instructions = Vec::new();
        for clause in clauses(line) {
            instructions.extend(self.read_clause(clause)?);
        }
        Ok(instructions)
    }

    fn read_clause(&self, clause: Phrase) -> Result<Vec<Instruction>, ClauseError> {
        let (verb, rest) = verb_of(clause).ok_or_else(|| unknown_order(clause))?;
        let place = || self.place(rest.after_any(&["toward", "towards", "to", "at"]));

        let orders = match verb {
            Verb::March => vec![Order::March(self.way(rest)?)],
            Verb::ForcedMarch => vec![Order::ForcedMarch(self.way(rest)?)],
            Verb::Withdraw if rest.after_any(&["to base", "to the base"]).is_empty() => {
                vec![Order::Withdraw]
            }
            Verb::FallBack | Verb::Withdraw => match self.way(rest)?[..] {
                [goal] => return Ok(vec![Instruction::FallBackTo(goal)]),
                [first, ref others @ ..] => {
                    return Ok(vec![
                        Instruction::FallBackTo(first),
                        Instruction::Order(Order::March(others.to_vec())),
                    ]);
                }
                [] => Vec::new(),
            },

            Verb::Scout => vec![Order::Scout(place()?)],
            Verb::Storm => vec![Order::Storm(place()?)],
            Verb::Besiege => vec![Order::March(vec![place()?]), Order::Hold(None)],
            Verb::Follow => vec![Order::Follow((self.friends)().find(rest)?)],
            Verb::Join => vec![Order::Join(
                (self.friends)().find(rest.after_any(&["with"]))?,
            )],
            Verb::Detach => vec![Order::Detach(Box::new(self.detachment(rest)?))],
            Verb::Stay(order) => self.stay(order, rest)?,

            Verb::Avoid | Verb::If => return Ok(vec![self.standing_order(clause)?]),
            Verb::Complete(instruction) if rest.is_empty() => return Ok(vec![instruction.clone()]),
            Verb::Complete(_) => return Err(ClauseError::Leftover(rest.to_string())),
        };
        Ok(orders.into_iter().map(Instruction::Order).collect())
    }

    fn place(&self, phrase: Phrase) -> Result<PlaceId, ClauseError> {
        Ok(self.places.find(phrase)?)
    }

    /// Reads `to A via B and C`, or `via B to A`, as the places in the order in which they are
    /// reached.
    fn way(&self, phrase: Phrase) -> Result<Vec<PlaceId>, ClauseError> {
        const THROUGH: [&str; 3] = ["via", "by", "through"];

        let phrase =
            phrase.after_any(&["back to", "on to", "to", "on", "for", "toward", "towards"]);
        let (goal, through) = match phrase
            .split_at(&THROUGH)
            .filter(|_| !self.places.has(phrase))
        {
            Some((nothing, rest)) if nothing.is_empty() => match rest.split_at(&["to"]) {
                Some((through, goal)) => (goal, through),
                None => (nothing, rest),
            },
            Some(parts) => parts,
            None => return Ok(vec![self.place(phrase)?]),
        };

        let mut places = list(self.places, through.after_any(&["way of"]))?;
        places.push(self.place(goal)?);
        Ok(places)
    }

    /// Reads `2 days`, `at Ligny` or `Ligny for a week`. A place means a march there first.
    fn stay(
        &self,
        order: fn(Option<u16>) -> Order,
        phrase: Phrase,
    ) -> Result<Vec<Order>, ClauseError> {
        let phrase = phrase.after_any(&["position", "ground", "here", "there", "put", "fast"]);
        let phrase = phrase
            .split_at(&["until"])
            .filter(|(_, rest)| rest.after("further orders").is_some_and(Phrase::is_empty))
            .map_or(phrase, |(before, _)| before);
        if phrase.is_empty() {
            return Ok(vec![order(None)]);
        }
        if self.places.has(phrase.after_any(&["at", "in"])) {
            return Ok(vec![
                Order::March(vec![self.place(phrase.after_any(&["at", "in"]))?]),
                order(None),
            ]);
        }

        let is_a_count = |word: &Word| word.is_any_of(&["for", "a"]) || number(word).is_some();
        // The name of a place may itself hold a number.
        let ends_a_name = |&end: &usize| {
            let start = phrase.with(&phrase.words[..end]);
            is_a_count(&phrase.words[end]) && self.places.has(start.after_any(&["at", "in"]))
        };
        let count_starts = (1..phrase.words.len())
            .rfind(ends_a_name)
            .or_else(|| phrase.words.iter().position(is_a_count))
            .unwrap_or(phrase.words.len());
        let (place, days) = phrase.words.split_at(count_starts);
        let place = phrase.with(place).after_any(&["at", "in"]);
        let days = phrase.with(days);

        let mut orders = Vec::new();
        if !place.is_empty() {
            orders.push(Order::March(vec![self.place(place)?]));
        }
        orders.push(order(if days.is_empty() {
            None
        } else {
            Some(read_days(days)?)
        }));
        Ok(orders)
    }

    /// Reads `A and B as Name`. With no name, the detachment is called after its first unit.
    fn detachment(&self, phrase: Phrase) -> Result<Detachment, ClauseError> {
        let (units, name) = phrase
            .split_at(&["as"])
            .unwrap_or((phrase, phrase.with(&[])));
        let units = list(&self.units, units)?;
        let name = match units.first() {
            Some((_, first)) if name.is_empty() => first.clone(),
            _ => name.typed().to_owned(),
        };

        Ok(Detachment {
            name,
            units: units.into_iter().map(|(unit, _)| unit).collect(),
            orders: Vec::new(),
            standing: StandingOrders::USUAL,
        })
    }

    /// Reads a clause that starts with `if`, or with `avoid battle`.
    fn standing_order(&self, clause: Phrase) -> Result<Instruction, ClauseError> {
        let unknown = || ClauseError::UnknownCondition(clause.to_string());
        let action = |conditions: &[&str]| {
            let rest = conditions
                .iter()
                .find_map(|condition| clause.after(condition))?;
            Some(rest.after_any(&[", then", "then", ","]))
        };

        if let Some(action) = action(&["if victorious", "if you win"]) {
            let pursues = action.after("pursue").map(|rest| (true, rest));
            let stays = || {
                ["do not pursue", "dont pursue", "hold"]
                    .iter()
                    .find_map(|words| Some((false, action.after(words)?)))
            };
            return match pursues.or_else(stays) {
                Some((pursues, rest)) if rest.is_empty() => {
                    Ok(Instruction::IfVictorious { pursues })
                }
                _ => Err(unknown()),
            };
        }
        if let Some(action) = action(&["if beaten", "if defeated"]) {
            let goal = self.way_out(action).ok_or_else(unknown)??;
            return goal.map(Instruction::IfBeaten).ok_or_else(unknown);
        }

        let (reaction, action) = match action(&["if outnumbered"]) {
            Some(action) => (Reaction::FallBackIfOutnumbered, action),
            None => (Reaction::AvoidBattle, action(&MEETINGS).unwrap_or(clause)),
        };
        match verb_of(action) {
            Some((Verb::Complete(fight @ Instruction::OnContact(..)), rest)) if rest.is_empty() => {
                Ok(fight.clone())
            }
            _ => Ok(Instruction::OnContact(
                reaction,
                self.way_out(action).ok_or_else(unknown)??,
            )),
        }
    }

    /// Reads `fall back`, `avoid battle` or both, and the place to go to if one is named. `None` if
    /// the words are none of these.
    fn way_out(&self, phrase: Phrase) -> Option<Result<Option<PlaceId>, ClauseError>> {
        match verb_of(phrase)? {
            (Verb::Avoid | Verb::FallBack | Verb::Withdraw, rest) if rest.is_empty() => {
                Some(Ok(None))
            }
            (Verb::Avoid, rest) => self.way_out(rest.after_any(&[", and", "and", ","])),
            (Verb::FallBack | Verb::Withdraw, rest) => Some(
                self.place(rest.after_any(&["to", "on", "toward", "towards"]))
                    .map(Some),
            ),
            _ => None,
        }
    }
}

/// Reads a list of names. It is first tried whole, since a name may itself have `and` in it.
fn list<T: Clone + PartialEq>(names: &Names<T>, phrase: Phrase) -> Result<Vec<T>, NameError> {
    if names.has(phrase) || phrase.is_empty() {
        return Ok(vec![names.find(phrase)?]);
    }
    phrase.items().map(|item| names.find(item)).collect()
}

fn number(word: &Word) -> Option<u16> {
    let spelled = NUMBERS
        .iter()
        .zip(1..)
        .find(|(number, _)| **number == word.plain);
    spelled
        .map(|(_, number)| number)
        .or_else(|| word.plain.parse().ok())
}

/// Reads `2`, `for two days` or `a week`.
fn read_days(phrase: Phrase) -> Result<u16, ClauseError> {
    let words = phrase.after_any(&["for"]).words;
    let words = &words[..words
        .iter()
        .rposition(|word| !word.is_a_mark())
        .map_or(0, |last| last + 1)];
    let count = |word: &Word| number(word).or(word.is_any_of(&["a"]).then_some(1));

    let days = match words {
        [days] => number(days),
        [days, unit] if unit.is_any_of(&["day", "days"]) => count(days),
        [weeks, unit] if unit.is_any_of(&["week", "weeks"]) => {
            count(weeks).and_then(|weeks| weeks.checked_mul(DAYS_IN_A_WEEK))
        }
        _ => None,
    };
    days.filter(|days| (1..=MAX_ADVANCE).contains(days))
        .ok_or_else(|| ClauseError::BadDays(phrase.to_string()))
}

fn unknown_order(clause: Phrase) -> ClauseError {
    let first_word = clause.words.first().map_or("", |word| &word.plain);
    let mut verbs: Vec<&str> = VERBS.iter().map(|&(words, _)| words).collect();
    verbs.sort_by(|one, other| {
        strsim::jaro_winkler(first_word, other).total_cmp(&strsim::jaro_winkler(first_word, one))
    });

    ClauseError::UnknownOrder {
        typed: clause.to_string(),
        nearest: verbs
            .iter()
            .take(3)
            .map(|verb| format!("“{verb}”"))
            .collect(),
    }
}
