//! Breaks typed text into words, in a form that ignores case, accents, spacing and quotes, and
//! finds the thing that some words name.

use std::fmt;
use std::ops::Range;

use crate::text::{folded, listed, shortened};

/// How many names are offered for one that is not known.
const MOST_SUGGESTIONS: usize = 3;
/// How many of the names that some words fit are listed.
const MOST_LISTED: usize = 6;
/// The most characters of typed text that a message quotes.
const MOST_QUOTED: usize = 60;

/// A word, or one of the marks `,`, `;` and `.`.
#[derive(Clone, Debug)]
pub struct Word {
    /// In lower case, with no accents.
    pub plain: String,
    /// Where it is in its text.
    pub span: Range<usize>,
}

/// Some words in a row, and the text that they are from.
#[derive(Clone, Copy)]
pub struct Phrase<'a> {
    text: &'a str,
    pub words: &'a [Word],
}

/// The words and marks of a text. An apostrophe is dropped, so that `Foy’s` is one word.
pub fn words_of(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut is_in_a_word = false;

    for (start, letter) in text.char_indices() {
        let span = start..start + letter.len_utf8();
        let plain = folded(&text[span.clone()]);
        let is_silent = plain.is_empty() || matches!(letter, '\'' | '’' | '‘' | '`');

        match words.last_mut().filter(|_| is_in_a_word) {
            _ if is_silent => continue,
            Some(word) if letter.is_alphanumeric() => {
                word.plain += &plain;
                word.span.end = span.end;
            }
            _ if letter == '&' => words.push(Word {
                plain: "and".to_owned(),
                span,
            }),
            _ if letter.is_alphanumeric() || matches!(letter, ',' | ';' | '.') => {
                words.push(Word { plain, span })
            }
            _ => {}
        }
        is_in_a_word = letter.is_alphanumeric();
    }
    words
}

impl Word {
    pub fn is_a_mark(&self) -> bool {
        matches!(self.plain.as_str(), "," | ";" | ".")
    }

    pub fn is_any_of(&self, words: &[&str]) -> bool {
        words.contains(&self.plain.as_str())
    }
}

impl<'a> Phrase<'a> {
    pub fn new(text: &'a str, words: &'a [Word]) -> Self {
        Self { text, words }
    }

    /// The same text, with these of its words.
    pub fn with(self, words: &'a [Word]) -> Self {
        Self { words, ..self }
    }

    pub fn is_empty(self) -> bool {
        self.words.iter().all(Word::is_a_mark)
    }

    /// The words as they were typed.
    pub fn typed(self) -> &'a str {
        let mut words = self.words.iter().filter(|word| !word.is_a_mark());
        let first = words.next();
        first.map_or("", |first| {
            &self.text[first.span.start..words.next_back().unwrap_or(first).span.end]
        })
    }

    /// What is left after these words, if it starts with them.
    pub fn after(self, start: &str) -> Option<Self> {
        let mut rest = self.words;
        for wanted in start.split(' ') {
            rest = rest
                .split_first()
                .filter(|(word, _)| word.plain == wanted)?
                .1;
        }
        Some(self.with(rest))
    }

    /// What is left after the first of these starts that it has, or else the whole of it.
    pub fn after_any(self, starts: &[&str]) -> Self {
        starts
            .iter()
            .find_map(|start| self.after(start))
            .unwrap_or(self)
    }

    /// The parts before and after the first of its words that is one of these.
    pub fn split_at(self, dividers: &[&str]) -> Option<(Self, Self)> {
        let index = self
            .words
            .iter()
            .position(|word| word.is_any_of(dividers))?;
        Some((
            self.with(&self.words[..index]),
            self.with(&self.words[index + 1..]),
        ))
    }

    /// The items of a list such as `A, B and C`.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let parts = self.words.split(|word| word.is_any_of(&[",", "and"]));
        parts
            .map(move |words| self.with(words))
            .filter(|item| !item.is_empty())
    }

    fn plain_words(self) -> Vec<&'a str> {
        let words = self.words.iter().filter(|word| !word.is_a_mark());
        words.map(|word| word.plain.as_str()).collect()
    }
}

/// Writes the words as they were typed, in quotation marks.
impl fmt::Display for Phrase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "“{}”", shortened(self.typed(), MOST_QUOTED))
    }
}

/// Why some words name no one thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NameError {
    Missing {
        kind: &'static str,
    },
    Unknown {
        kind: &'static str,
        typed: String,
        nearest: Vec<String>,
    },
    Ambiguous {
        typed: String,
        fits: Vec<String>,
    },
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing { kind } => write!(f, "the name of {kind} is missing"),
            Self::Unknown {
                kind,
                typed,
                nearest,
            } => {
                write!(f, "{typed} is not {kind}")?;
                match &nearest[..] {
                    [] => Ok(()),
                    [only] => write!(f, "; the nearest name is {only}"),
                    _ => write!(f, "; the nearest names are {}", listed(nearest)),
                }
            }
            Self::Ambiguous { typed, fits } => {
                write!(f, "{typed} fits more than one: {}", listed(fits))
            }
        }
    }
}

/// One way of naming something.
struct Name<T> {
    thing: T,
    /// The name by which the thing is offered in a message.
    title: String,
    words: Vec<String>,
    /// Whether this name may be shortened.
    is_its_own: bool,
}

/// The things of one kind that can be named.
pub struct Names<T> {
    /// The kind, as in `a place on the map`.
    kind: &'static str,
    names: Vec<Name<T>>,
}

impl<T: Clone + PartialEq> Names<T> {
    pub fn new(kind: &'static str) -> Self {
        Self {
            kind,
            names: Vec::new(),
        }
    }

    /// Adds a thing by its own name, and by any longer names that tell it from others.
    pub fn add(&mut self, thing: T, title: &str, name: &str, longer_names: &[String]) {
        let all = std::iter::once(name).chain(longer_names.iter().map(String::as_str));
        for (index, name) in all.enumerate() {
            let words = words_of(name).into_iter().filter(|word| !word.is_a_mark());
            self.names.push(Name {
                thing: thing.clone(),
                title: title.to_owned(),
                words: words.map(|word| word.plain).collect(),
                is_its_own: index == 0,
            });
        }
    }

    /// Whether some words are the whole of a name.
    pub fn has(&self, phrase: Phrase) -> bool {
        let typed = phrase.plain_words().concat();
        self.names.iter().any(|name| name.is(&typed))
    }

    /// Whether the whole of any name stands among some words.
    pub fn is_mentioned_in(&self, phrase: Phrase) -> bool {
        let typed = phrase.plain_words();
        let mut names = self.names.iter().filter(|name| !name.words.is_empty());
        names.any(|name| typed.windows(name.words.len()).any(|run| run == name.words))
    }

    /// The thing that some words name, in full or shortened.
    pub fn find(&self, phrase: Phrase) -> Result<T, NameError> {
        if phrase.is_empty() {
            return Err(NameError::Missing { kind: self.kind });
        }

        let bare = phrase.after_any(&["the"]).plain_words();
        let whole = [phrase.plain_words().concat(), bare.concat()];
        let mut fits = self.those(|name| whole.iter().any(|typed| name.is(typed)));
        if fits.is_empty() {
            fits = self.those(|name| name.is_shortened_as(&bare));
        }

        match fits[..] {
            [only] => Ok(only.thing.clone()),
            [] => Err(NameError::Unknown {
                kind: self.kind,
                typed: phrase.to_string(),
                nearest: self.nearest_to(&bare.join(" ")),
            }),
            _ => Err(NameError::Ambiguous {
                typed: phrase.to_string(),
                fits: fits
                    .iter()
                    .take(MOST_LISTED)
                    .map(|name| name.title.clone())
                    .collect(),
            }),
        }
    }

    /// A name for each thing that has one which fits.
    fn those(&self, fits: impl Fn(&Name<T>) -> bool) -> Vec<&Name<T>> {
        let mut names: Vec<&Name<T>> = self.names.iter().filter(|name| fits(name)).collect();
        names.dedup_by(|one, other| one.thing == other.thing);
        names
    }

    fn nearest_to(&self, typed: &str) -> Vec<String> {
        let typed = shortened(typed, MOST_QUOTED);
        let own_names = self.names.iter().filter(|name| name.is_its_own);
        let mut by_likeness: Vec<(f64, &str)> = own_names
            .map(|name| {
                (
                    strsim::jaro_winkler(&typed, &name.words.join(" ")),
                    name.title.as_str(),
                )
            })
            .collect();
        by_likeness.sort_by(|one, other| other.0.total_cmp(&one.0));

        let nearest = by_likeness.into_iter().take(MOST_SUGGESTIONS);
        nearest.map(|(_, title)| title.to_owned()).collect()
    }
}

impl<T> Name<T> {
    /// Whether its words, run together, are these letters.
    fn is(&self, letters: &str) -> bool {
        let rest = self
            .words
            .iter()
            .try_fold(letters, |rest, word| rest.strip_prefix(word.as_str()));
        rest == Some("") && !letters.is_empty()
    }

    /// Whether these words each begin one of a run of its own. A numeral cannot be shortened, or
    /// `I Corps` would be taken for `III Corps`.
    fn is_shortened_as(&self, typed: &[&str]) -> bool {
        let is_a_numeral = |word: &str| {
            word.chars()
                .all(|letter| letter.is_ascii_digit() || "ivx".contains(letter))
        };
        let begins = |(word, typed): (&String, &&str)| {
            word == typed || (word.starts_with(typed) && !is_a_numeral(typed))
        };

        self.is_its_own
            && !typed.is_empty()
            && self
                .words
                .windows(typed.len())
                .any(|run| run.iter().zip(typed).all(begins))
    }
}
