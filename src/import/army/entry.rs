//! Reads one entry of a typed army list, such as `4 Reg Bd(O) Hastati [led by Cato] @ 7`.
//!
//! The parts may come in almost any order. The reader claims the tokens of the count, the troop
//! type, the general's title, the closing numbers and the options in turn, and whatever is left is
//! the name. The result is only what was written; the `lines` module fills in the rest.

use std::ops::Range;

use strum::VariantArray;

use super::spelling::{Mention, Title, has_sure_mention, mentions, title_at};
use super::token::{Class, Token, first_after_marks, is_at, is_number_at, to_name, to_text};
use crate::army::{General, Line, ListKind, MAX_COUNT, Years};
use crate::rules::dbm::{Halves, Kind, Post, Rank, Trait, Wing};
use crate::text::{items, whole_number};

/// The words that mark a number as points. AP is army points.
pub const POINTS: [&str; 10] = [
    "ap", "aps", "pts", "pt", "points", "point", "punkte", "pkt", "puntos", "punti",
];
/// The words that make a number the size of a gun, as in `88 mm`, and not a count.
pub const CALIBRES: [&str; 8] = [
    "mm", "cm", "inch", "pdr", "pdrs", "pounder", "pounders", "lb",
];
/// The words that mark a number as a size, and not a price: DBM's element equivalents, and the
/// morale equivalents of its sister game DBMM.
pub const SIZE_UNITS: [&str; 2] = ["ee", "me"];

/// The words that describe a double base (two elements fixed one behind the other), and are no part
/// of its name.
const DOUBLE_BASE_WORDS: [&str; 6] = ["half", "all", "double", "based", "doublebased", "dbl"];

/// An entry as it was written.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// The line so far, without its troop type.
    pub line: Line,
    pub troop: Option<Mention>,
    /// The troop type as it was spelt, for messages.
    pub troop_text: String,
    /// Whether a count was written. If not, the line's count is 1.
    pub has_count: bool,
    /// The top of a range such as `0-6`.
    pub most: Option<u16>,
    /// The second number of `4+4`, which counts the rear ranks of double bases.
    pub rear_count: Option<u16>,
    /// Whether the count is of both ranks together, as in `8, half Bw(X), half Bw(O)`.
    pub counts_both_ranks: bool,
    /// Whether the title was a plain `General`, which gives no rank.
    pub is_rank_missing: bool,
    /// The numbers written after the entry, which may be its cost each, its total or its size.
    pub stated_numbers: Vec<Halves>,
    /// Whether a size was written after the entry, as in `20 EE`.
    pub has_size: bool,
    /// The groups named in its options. Only a catalogue has a use for more than one.
    pub groups: Vec<String>,
    /// The years in which a catalogue offers the troops.
    pub years: Option<Years>,
    /// Whether it has any option other than a group.
    pub has_options: bool,
    /// Whether its traits are spelt out, so that none is to be inferred from its name.
    pub has_traits: bool,
}

/// Cuts a line into its entries: at commas, and before a count where a comma was forgotten.
pub fn split(tokens: &[Token]) -> Vec<&[Token]> {
    let troop_starts: Vec<usize> = mentions(tokens)
        .into_iter()
        .filter(Mention::is_sure)
        .map(|mention| mention.span.start)
        .collect();
    let is_troop_at = |at: usize| troop_starts.contains(&at);

    let mut entries = Vec::new();
    let mut start = 0;
    for (at, token) in tokens.iter().enumerate() {
        let has_troop = troop_starts.iter().any(|troop| (start..at).contains(troop));
        let has_count = tokens[start..at].iter().any(Token::is_number);

        let is_separator = token.is(&[",", ";"])
            && (has_troop || (has_count && is_number_at(tokens, at + 1)))
            && starts_entry(&tokens[at + 1..]);
        let is_next_count = has_troop
            && token.is_number()
            && (is_troop_at(at + 1) || (is_at(tokens, at + 1, &["x"]) && is_troop_at(at + 2)));
        if is_separator || is_next_count {
            entries.push(&tokens[start..at]);
            start = if is_separator { at + 1 } else { at };
        }
    }
    entries.push(&tokens[start..]);

    entries.retain(|entry| !entry.iter().all(Token::is_mark));
    entries
}

/// Whether the tokens after a comma are a new entry, and not more of the last one.
fn starts_entry(tokens: &[Token]) -> bool {
    let piece = tokens
        .split(|token| token.is(&[",", ";"]))
        .next()
        .unwrap_or(tokens);
    !is_at(piece, 0, &["half", "all"]) && (is_number_at(piece, 0) || has_sure_mention(piece))
}

/// Drops the 3 of `3) 8 Reg Ps(O)` or `3. Reg Ps(O) x8`, which only numbers the entry.
fn without_numbering(tokens: &[Token]) -> &[Token] {
    if is_number_at(tokens, 0) && is_at(tokens, 1, &[".", ")"]) && !tokens[1].follows_space {
        &tokens[2..]
    } else {
        tokens
    }
}

impl Entry {
    /// Reads an entry for a list of the given kind. The error says what is wrong, for the user.
    pub fn read(tokens: &[Token], kind: &dyn ListKind) -> Result<Self, String> {
        let tokens = without_numbering(tokens);
        let start = first_after_marks(tokens);
        let is_negative = start > 0
            && is_at(tokens, start - 1, &["-"])
            && is_number_at(tokens, start)
            && !tokens[start].follows_space;
        if is_negative {
            return Err("a count cannot be below 0".to_owned());
        }
        // The readers of spreadsheets and XML put a `?` before a row that they cannot make out.
        if is_at(tokens, 0, &["?"]) {
            return Err("its count or another of its values cannot be read".to_owned());
        }

        let mut reader = Reader {
            tokens,
            claimed: vec![false; tokens.len()],
            entry: Self::default(),
        };
        reader.entry.line.count = 1;
        reader.read_count(start)?;
        if kind.has_troop_types() {
            reader.read_troop()?;
            reader.read_count_before_troop()?;
        }
        if kind.has_ranked_generals() {
            reader.read_general();
        }
        reader.read_closing_numbers(kind)?;
        reader.read_options(kind)?;
        reader.entry.line.name = reader.name();
        Ok(reader.entry)
    }

    /// Describes each part of the entry that a catalogue could use, but a list cannot.
    pub fn unused_parts(&self) -> Vec<String> {
        let mut unused = Vec::new();
        if let Some(most) = self.most {
            let least = self.line.count;
            unused.push(format!(
                "{least} to {most} is a range, so the least is taken"
            ));
        }
        if let Some(rear_count) = self.rear_count.filter(|_| self.troop.is_none()) {
            unused.push(format!(
                "“+{rear_count}” is ignored, since this is no double base"
            ));
        }
        if let Some(years) = self.years {
            unused.push(format!("the years {years} are ignored outside a catalogue"));
        }
        if let [first, _, ..] = &self.groups[..] {
            unused.push(format!("of its groups only the first, {first}, is taken"));
        }
        unused
    }

    /// Applies one of the options in square brackets. One that is not recognised becomes a note.
    fn apply_option(&mut self, option: &str) -> Result<(), String> {
        let key = option.to_lowercase();
        let value_after = |label: &str| {
            option
                .get(label.len()..)
                .filter(|_| key.starts_with(label))
                .map(str::trim)
        };
        self.has_options |= !key.starts_with("group");

        if let Some(feature) = trait_named(&key) {
            self.line.traits.insert(feature);
            self.has_traits = true;
        } else if let Some(post) = variant_named::<Post>(&key) {
            self.line.post = Some(post);
        } else if let Some(wing) =
            variant_named::<Wing>(&key).filter(|_| self.line.general.is_some())
        {
            self.ensure_general().wing = Some(wing);
        } else if key == "plain" {
            self.has_traits = true;
        } else if key == "character" {
            self.ensure_general();
        } else if let Some(name) = value_after("led by ") {
            self.ensure_general().name = name.to_owned();
        } else if let Some(personality) = value_after("personality ") {
            self.ensure_general().personality =
                personality.parse().map_err(|error| format!("{error}"))?;
        } else if let Some(available) = value_after("available ") {
            self.line.available = Some(parse_count(available)?);
        } else if let Some(groups) = value_after("groups ").or(value_after("group ")) {
            self.groups = groups
                .split('/')
                .map(|group| group.trim().to_owned())
                .filter(|group| !group.is_empty())
                .collect();
        } else if let Some(years) = value_after("years ") {
            self.years = Some(years.parse().map_err(|error| format!("{error}"))?);
        } else if let Some(number) = POINTS.iter().find_map(|unit| key.strip_suffix(unit))
            && let Ok(points) = number.parse()
        {
            self.stated_numbers.push(points);
        } else {
            if !self.line.note.is_empty() {
                self.line.note += ", ";
            }
            self.line.note += value_after("note ").unwrap_or(option);
        }
        Ok(())
    }

    /// The line's general, who is added if there is none.
    fn ensure_general(&mut self) -> &mut General {
        self.line.general.get_or_insert(General::new(Rank::Sub))
    }
}

fn parse_count(text: &str) -> Result<u16, String> {
    whole_number(text, 0..=MAX_COUNT).map_err(|error| error.to_string())
}

/// Finds the variant that is displayed as this text.
fn variant_named<T: VariantArray + ToString + Copy>(text: &str) -> Option<T> {
    T::VARIANTS
        .iter()
        .copied()
        .find(|variant| variant.to_string() == text)
}

/// Finds a trait by its lower-case name, as it is displayed or as it is in the code.
fn trait_named(name: &str) -> Option<Trait> {
    Trait::VARIANTS.iter().copied().find(|feature| {
        feature.to_string() == name || format!("{feature:?}").to_lowercase() == name
    })
}

/// The trait that a word such as `chariots` or `mtd` gives to this kind of troops, if any.
fn trait_of_word(word: &str, kind: Kind) -> Option<Trait> {
    let feature = match word {
        // Scythed chariots are a kind of their own, and pay nothing for being chariots.
        "ch" | "chariot" | "chariots" if kind != Kind::Expendables => Trait::Chariot,
        "mtd" | "mounted" => Trait::Mounted,
        _ => return None,
    };
    feature.suits(kind).then_some(feature)
}

/// An entry that is being read.
struct Reader<'a> {
    tokens: &'a [Token],
    /// For each token, whether it has been read as something other than the name.
    claimed: Vec<bool>,
    entry: Entry,
}

impl Reader<'_> {
    fn claim(&mut self, span: Range<usize>) {
        for claimed in self.claimed.iter_mut().take(span.end).skip(span.start) {
            *claimed = true;
        }
    }

    fn unclaimed(&self) -> impl Iterator<Item = &Token> {
        self.tokens
            .iter()
            .zip(&self.claimed)
            .filter(|(_, claimed)| !**claimed)
            .map(|(token, _)| token)
    }

    /// The name: the text in quotation marks if no other word is left, or else all that is left.
    fn name(&self) -> String {
        match self
            .tokens
            .iter()
            .find(|token| token.class == Class::Quoted)
        {
            Some(quoted) if !self.unclaimed().any(Token::is_word) => quoted.text.clone(),
            _ => to_name(self.unclaimed()),
        }
    }

    /// Reads a count if there is one at `at`: `4`, `4x`, `4+4`, `0-6`, or the `6x4` of `6x4Bd`.
    fn read_count(&mut self, at: usize) -> Result<(), String> {
        let tokens = self.tokens;
        let unit_at = at + 1 + usize::from(is_at(tokens, at + 1, &["-"]));
        let is_calibre = is_at(tokens, unit_at, &CALIBRES);
        if !is_number_at(tokens, at) || is_at(tokens, at + 1, &POINTS) || is_calibre {
            return Ok(());
        }
        self.entry.line.count = parse_count(&tokens[at].text)?;
        self.entry.has_count = true;
        let mut end = at + 1;

        // In `Lancers x5 - 90` the second number is a price, and not the top of a range.
        let is_price_next =
            is_at(tokens, end + 2, &POINTS) || (at > 0 && tokens[at - 1].is(&["x"]));
        if is_at(tokens, end, &["+", "-"]) && is_number_at(tokens, end + 1) && !is_price_next {
            let second = Some(parse_count(&tokens[end + 1].text)?);
            if tokens[end].is(&["+"]) {
                self.entry.rear_count = second;
            } else {
                self.entry.most = second;
            }
            end += 2;
        }

        if is_at(tokens, end, &["x", "*"]) {
            end += 1;
            // DBA, the smaller game, puts the figures on a base before the code, as in `4Bd`.
            let is_code_next = tokens
                .get(end + 1)
                .is_some_and(|code| code.is_word() && !code.follows_space);
            if is_number_at(tokens, end) && is_code_next {
                end += 1;
            }
        }
        self.claim(at..end);
        Ok(())
    }

    /// Reads a count that stands between a name and the troop type: `Hastati: 4 x Reg Bd(O)`.
    fn read_count_before_troop(&mut self) -> Result<(), String> {
        match &self.entry.troop {
            Some(troop) if !self.entry.has_count => {
                let mut at = troop.span.start.saturating_sub(1);
                if is_at(self.tokens, at, &["x"]) {
                    at = at.saturating_sub(1);
                }
                self.read_count(at)
            }
            _ => Ok(()),
        }
    }

    /// Reads the surest troop type. A second that is as sure must be a double base's rear rank.
    fn read_troop(&mut self) -> Result<(), String> {
        let tokens = self.tokens;
        let all = mentions(tokens);
        let Some(surest) = all.iter().rev().max_by_key(|mention| mention.certainty()) else {
            return Ok(());
        };
        let mut troop = surest.clone();

        let rivals = all.iter().filter(|other| {
            other.is_sure() && other.span != surest.span && other.certainty() >= surest.certainty()
        });
        for rival in rivals {
            let is_double_based = tokens
                .iter()
                .any(|token| token.is(&["double", "doublebased", "dbl"]));
            if rival.kind != troop.kind || !is_double_based || troop.rear.is_some() {
                return Err(
                    "it names two types of troops; give each its own line and count".to_owned(),
                );
            }
            troop.rear = rival.grade;
            self.claim(rival.span.clone());
        }

        self.entry.troop_text = to_text(&tokens[troop.span.clone()]);
        self.claim(troop.span.clone());
        self.read_words_about(&troop);
        self.entry.troop = Some(troop);
        Ok(())
    }

    /// Reads the loose words that qualify a troop type, such as `chariots`, `mtd` and `elements`.
    fn read_words_about(&mut self, troop: &Mention) {
        for (token, claimed) in self.tokens.iter().zip(&mut self.claimed) {
            if let Some(feature) = trait_of_word(&token.key, troop.kind) {
                self.entry.line.traits.insert(feature);
                // A word in full stays in the name, as in `Light chariots`.
                *claimed |= token.is(&["ch", "mtd"]);
            }
            self.entry.counts_both_ranks |= token.is(&["half"]);
            *claimed |= token.is(&["element", "elements"]);
            *claimed |= troop.rear.is_some() && token.is(&DOUBLE_BASE_WORDS);
        }
    }

    fn read_general(&mut self) {
        let mut at = 0;
        while at < self.tokens.len() {
            let Some(Title { rank, end }) = self.unclaimed_title_at(at) else {
                at += 1;
                continue;
            };
            if self.entry.line.general.is_none() || rank.is_some() {
                self.entry.line.general = Some(General::new(rank.unwrap_or(Rank::Sub)));
                self.entry.is_rank_missing = rank.is_none();
            }
            self.claim(at..end);
            at = end;
        }
    }

    fn unclaimed_title_at(&self, at: usize) -> Option<Title> {
        let title = title_at(self.tokens, at)?;
        let is_claimed = self.claimed[at..title.end].contains(&true);
        // `4 Reg Bd(O) Ally legion` has no general in it.
        let is_part_of_name = self.entry.line.count != 1
            && title.end == at + 1
            && self.tokens[at].is(&["ally", "sub", "general"]);
        (!is_claimed && !is_part_of_name).then_some(title)
    }

    /// The index of the first token after the name and the troop type, where the numbers start.
    fn start_of_closing_numbers(&self) -> usize {
        let tokens = self.tokens;
        let is_in_body = |at: usize| {
            let token = &tokens[at];
            match token.class {
                Class::Word => {
                    !token.is(&POINTS) && !token.is(&SIZE_UNITS) && !token.is(&["x", "each"])
                }
                Class::Quoted => true,
                Class::Number => {
                    // The 2 of `Hastati (legion 2)` is part of the name.
                    let ends_bracketed_words =
                        at > 0 && tokens[at - 1].is_word() && is_at(tokens, at + 1, &[")"]);
                    self.claimed[at] || ends_bracketed_words
                }
                Class::Mark | Class::Bracketed => self.claimed[at],
            }
        };
        let end = (0..tokens.len())
            .rfind(|&at| is_in_body(at))
            .map_or(0, |last| last + 1);

        // A mark that closes a name is part of it.
        if is_at(tokens, end, &[")", "!", "?"]) {
            end + 1
        } else {
            end
        }
    }

    /// Reads the numbers after the last word: the count if none came first, then costs and totals.
    fn read_closing_numbers(&mut self, kind: &dyn ListKind) -> Result<(), String> {
        let tokens = self.tokens;
        let closing = self.start_of_closing_numbers()..tokens.len();
        for at in closing.clone() {
            if tokens[at].is_number() {
                self.read_closing_number(at, kind)?;
            }
        }

        // Once a number has been read, the units and marks round it are no part of the name.
        if closing.clone().any(|at| self.claimed[at]) {
            for at in closing {
                self.claimed[at] |= !tokens[at].is_number();
            }
        }
        Ok(())
    }

    fn read_closing_number(&mut self, at: usize, kind: &dyn ListKind) -> Result<(), String> {
        let tokens = self.tokens;
        if self.claimed[at] || is_at(tokens, at + 1, &SIZE_UNITS) {
            self.entry.has_size |= !self.claimed[at];
            self.claimed[at] = true;
            return Ok(());
        }

        let follows = |keys: &[&str]| at > 0 && tokens[at - 1].is(keys);
        let points = || {
            tokens[at]
                .key
                .parse::<Halves>()
                .map_err(|error| error.to_string())
        };
        let is_price = is_at(tokens, at + 1, &POINTS) || follows(&["@", "="]);
        // After a general, who has one element, any other number is a price.
        let suits_as_count = self.entry.line.general.is_none() || tokens[at].key == "1";
        let could_be_count = follows(&["x"]) || (kind.has_troop_types() && suits_as_count);

        if follows(&["@"]) || (is_price && !kind.has_cost_table()) {
            // Of `@ 12 = 120`, a list without a cost table wants the total, which comes last.
            if self.entry.line.cost.is_some() && !follows(&["="]) {
                return Err("it gives two costs".to_owned());
            }
            self.entry.line.cost = Some(points()?);
        } else if could_be_count && !is_price && !self.entry.has_count {
            self.read_count(at)?;
        } else if kind.has_cost_table() {
            self.entry.stated_numbers.push(points()?);
        } else {
            // The number is part of the name, as in `Rifle section 2`.
            return Ok(());
        }
        self.claimed[at] = true;
        Ok(())
    }

    fn read_options(&mut self, kind: &dyn ListKind) -> Result<(), String> {
        for (at, token) in self.tokens.iter().enumerate() {
            if token.class != Class::Bracketed {
                continue;
            }
            let is_count = !self.entry.has_count && token.text.parse::<u32>().is_ok();
            if is_count && !kind.has_troop_types() {
                self.claimed[at] = true;
                self.entry.line.count = parse_count(&token.text)?;
                self.entry.has_count = true;
            } else if token.text.len() > 1 {
                // A single letter in brackets is a grade, and any longer text holds options.
                self.claimed[at] = true;
                for option in items(&token.text) {
                    self.entry.apply_option(&option)?;
                }
            }
        }
        Ok(())
    }
}
