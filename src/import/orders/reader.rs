//! Goes through a text of orders a line at a time, and tells what each line is: a heading, a
//! force's orders, a letter, or chat. A line that might be meant as an order is never passed over
//! as chat.

use std::fmt;

use indexmap::IndexMap;

use super::answers::{AnswerLine, AnswerSheet};
use super::directory::{self, Author};
use super::sheet::OrderSheet;
use super::verb::{has_a_verb, starts_with_an_order};
use super::words::{NameError, Names, Phrase, Word, words_of};
use crate::campaign::theatre::{Force, Player};
use crate::campaign::{Date, ForceId, PlaceId, State};
use crate::text::{folded, has_any_phrase, listed, same_name, shortened};

/// What may stand between a force's name and its orders.
const DIVIDERS: [&str; 5] = [":", " - ", "–", "—", "\t"];

/// Whom a line gives orders to: a force, or the detachment of this name that it is to make.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Subject {
    pub force: ForceId,
    pub detachment: Option<String>,
}

/// Words from one player to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Letter {
    pub line: usize,
    pub from: String,
    pub to: String,
    pub text: String,
    /// The player who wrote it, if one did, and the players who are to get it.
    pub writer: Option<Player>,
    pub readers: Vec<Player>,
}

/// All that one player has written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    pub from: Player,
    pub words: String,
    /// Whether it names the turn, and so is all that he has to say in it. If not, it is a
    /// postscript.
    pub is_whole: bool,
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reader = if self.readers.is_empty() {
            ", who is not a player"
        } else {
            ""
        };
        write!(
            f,
            "Letter from {} to {}{reader}: {}",
            self.from, self.to, self.text
        )
    }
}

/// A line that starts like an order and names nothing is taken for chat if it is longer than this.
const MOST_WORDS_IN_A_STRAY_ORDER: usize = 5;

/// Whether a line that follows a letter starts like a remark to somebody else, as `Umpire:` and
/// `PS` do. It must not be sent on as part of the letter without a question.
fn seems_to_be_an_aside(line: &str) -> bool {
    const MOST_WORDS_IN_A_LABEL: usize = 4;

    let is_a_label = |(label, _): (&str, &str)| {
        let ends_in_an_hour = label.ends_with(|letter: char| letter.is_ascii_digit());
        label.split_whitespace().count() <= MOST_WORDS_IN_A_LABEL && !ends_in_an_hour
    };
    line.split_once(':').is_some_and(is_a_label)
        || has_any_phrase(
            &line.replace('.', ""),
            &["ps", "pps", "umpire", "referee", "gm"],
        )
}

/// What the line before was, since a line may carry it on.
#[derive(Clone)]
enum Previous {
    Nothing,
    Orders(Subject),
    Letter,
}

/// What came of a line that is not at fault.
pub enum LineOutcome {
    Understood,
    PassedOver,
}

pub struct Reader<'a> {
    state: &'a State,
    places: Names<PlaceId>,
    authors: Names<Author>,
    /// Who the orders were said to be from before they were read, if anyone.
    sender: Option<Author>,
    author: Author,
    forces: Names<ForceId>,
    detachments: Names<Subject>,
    previous: Previous,

    pub sheets: IndexMap<Subject, OrderSheet>,
    pub letters: Vec<Letter>,
    pub replies: Vec<Reply>,
    pub answers: Vec<AnswerSheet>,
    /// Whether the line that is being read says which turn the orders are for.
    names_the_turn: bool,
    /// The player whose lines are being read. With `None`, they count as the umpire's.
    writer: Option<Player>,
}

impl<'a> Reader<'a> {
    pub fn new(state: &'a State, sender: Option<Author>) -> Self {
        let author = sender.clone().unwrap_or(Author::Anyone);
        Self {
            state,
            places: directory::places(state),
            authors: directory::authors(state),
            forces: directory::forces_of(state, &author),
            detachments: Names::new("a detachment"),
            writer: author.writer(state),
            sender,
            author,
            previous: Previous::Nothing,
            sheets: IndexMap::new(),
            letters: Vec::new(),
            replies: Vec::new(),
            answers: Vec::new(),
            names_the_turn: false,
        }
    }

    /// Reads one line, from which any marks of quotation have been taken.
    pub fn read(&mut self, number: usize, line: &str) -> Result<LineOutcome, String> {
        let outcome = self.understand(number, line);
        self.keep_the_words(line);
        outcome
    }

    fn keep_the_words(&mut self, line: &str) {
        let is_whole = std::mem::take(&mut self.names_the_turn);
        let Some(writer) = &self.writer else {
            return;
        };
        match self.replies.iter_mut().find(|reply| reply.from == *writer) {
            Some(reply) => {
                reply.words += &format!("\n{line}");
                reply.is_whole |= is_whole;
            }
            None => self.replies.push(Reply {
                from: writer.clone(),
                words: line.to_owned(),
                is_whole,
            }),
        }
    }

    /// Checks a line that says which campaign or turn the orders are for. `None` for any other.
    fn check_label(&mut self, line: &str) -> Option<Result<LineOutcome, String>> {
        let state = self.state;
        let (label, value) = line.split_once(':')?;
        let value = value.trim();

        let fault = match folded(label).as_str() {
            "campaign" => (!same_name(value, &state.name)).then(|| {
                format!(
                    "these orders are for “{}”, not “{}”",
                    shortened(value, 60),
                    state.name
                )
            }),
            "turn" => {
                let date: Date = value.parse().ok()?;
                if let Some(earlier) = self
                    .replies
                    .iter()
                    .find(|reply| reply.is_whole && Some(&reply.from) == self.writer.as_ref())
                {
                    return Some(Err(format!(
                        "this is a second reply from {}; delete the one that is not to count",
                        earlier.from.name
                    )));
                }
                self.names_the_turn = true;
                (date != state.date).then(|| {
                    format!(
                        "these orders are for the turn of {date}, not {}",
                        state.date
                    )
                })
            }
            _ => return None,
        };
        Some(fault.map_or(Ok(LineOutcome::Understood), |fault| {
            Err(fault + "; to give them anyway, delete this line")
        }))
    }

    fn understand(&mut self, number: usize, line: &str) -> Result<LineOutcome, String> {
        let words = words_of(line);
        let phrase = Phrase::new(line, &words);
        let previous = std::mem::replace(&mut self.previous, Previous::Nothing);
        if phrase.is_empty() {
            return Ok(LineOutcome::Understood);
        }
        if let Some(name) = ["orders from", "orders of"]
            .iter()
            .find_map(|words| phrase.after(words))
        {
            return self.read_heading(name);
        }

        if let Some(outcome) = self.read_answer(number, line) {
            return outcome;
        }

        let divided = self.divide(line, phrase);
        if let Some((head, rest, _)) = divided
            && (self.is_a_subject(head)
                || (head.after("to").is_none() && starts_with_an_order(rest)))
        {
            let subject = self.subject(head)?;
            return self.read_orders(number, subject, rest, false);
        }
        if let Some(outcome) = self.check_label(line) {
            return outcome;
        }
        if let Some((head, _, text)) = divided
            && let Some(to) = head.after("to")
        {
            return self.read_letter(number, to, text);
        }

        match previous {
            Previous::Orders(subject) if starts_with_an_order(phrase) => {
                self.read_orders(number, subject, phrase, true)
            }
            _ if let Some((head, rest)) = self.divide_at_the_verb(phrase) => {
                let subject = self.subject(head)?;
                self.read_orders(number, subject, rest, false)
            }
            Previous::Letter
                if divided.is_none_or(|(head, ..)| self.subject(head).is_err())
                    && let Some(letter) = self.letters.last_mut() =>
            {
                if seems_to_be_an_aside(line) {
                    return Err(format!(
                        "this may not be meant for {}; leave a blank line before it, or put it \
                         on the letter’s own line",
                        letter.to
                    ));
                }
                letter.text = format!("{} {line}", letter.text).trim().to_owned();
                self.previous = Previous::Letter;
                Ok(LineOutcome::Understood)
            }
            previous => self.pass_over(
                number,
                phrase,
                divided,
                matches!(previous, Previous::Orders(_)),
            ),
        }
    }

    /// Reads a line that answers for a contact, or gives a unit's losses in one. `None` for any
    /// other.
    fn read_answer(&mut self, number: usize, line: &str) -> Option<Result<LineOutcome, String>> {
        let (head, value) = line.rsplit_once(':')?;
        let words = words_of(head);
        let head = Phrase::new(head, &words);
        if !AnswerLine::starts(head) || self.is_a_subject(head) {
            return None;
        }

        let Some(writer) = &self.writer else {
            return Some(Err(
                "only a player can answer for a contact; start with “Orders from” and his name"
                    .to_owned(),
            ));
        };
        let added = AnswerLine {
            number,
            head,
            value,
        }
        .add_to(&mut self.answers, self.state, writer);
        Some(added.map(|()| LineOutcome::Understood))
    }

    /// Whether a line is a heading, or a name and a colon or a dash before an order. A row of a
    /// table, which a tab divides, is neither.
    pub fn is_surely_of_orders(&self, line: &str) -> bool {
        let words = words_of(line);
        let phrase = Phrase::new(line, &words);
        let gives_an_order = || {
            self.divide(line, phrase).is_some_and(|(head, rest, _)| {
                starts_with_an_order(rest)
                    && !matches!(
                        self.forces.find(head),
                        Err(NameError::Unknown { .. } | NameError::Missing { .. })
                    )
            })
        };
        !line.contains('\t') && (phrase.after("orders from").is_some() || gives_an_order())
    }

    /// Passes over a line as chat, unless it might be meant as an order.
    fn pass_over(
        &mut self,
        number: usize,
        phrase: Phrase,
        divided: Option<(Phrase, Phrase, &str)>,
        follows_orders: bool,
    ) -> Result<LineOutcome, String> {
        if let Some((head, rest, _)) = divided
            && let Ok(subject) = self.subject(head)
        {
            return self.read_orders(number, subject, rest, false);
        }

        let names_a_place = self.places.is_mentioned_in(phrase);
        let is_a_stray_order = !self.sheets.is_empty()
            && starts_with_an_order(phrase)
            && phrase.words.len() <= MOST_WORDS_IN_A_STRAY_ORDER;
        let might_be_an_order = is_a_stray_order
            || self.forces.is_mentioned_in(phrase)
            || (names_a_place && has_a_verb(phrase))
            || (names_a_place && follows_orders)
            || (follows_orders
                && phrase
                    .after_any(&["for"])
                    .words
                    .first()
                    .is_some_and(is_a_count));
        if !might_be_an_order {
            return Ok(LineOutcome::PassedOver);
        }

        match divided.map(|(head, ..)| self.subject(head)) {
            Some(Err(error)) => Err(error),
            _ => Err(format!(
                "{phrase} is not understood; write a force’s name, a colon, and then its orders"
            )),
        }
    }

    fn read_heading(&mut self, name: Phrase) -> Result<LineOutcome, String> {
        let name = name
            .split_at(&[",", "for"])
            .filter(|_| !self.authors.has(name))
            .map_or(name, |(name, _)| name);
        let author = match self.authors.find(name) {
            _ if name.after_any(&["the"]).after("umpire").is_some() => Author::Anyone,
            author => author.map_err(|error| error.to_string())?,
        };

        if let Some(sender) = self.sender.as_ref().filter(|&sender| *sender != author) {
            let [author, sender] = [&author, sender].map(|author| author.name(self.state));
            return Err(format!(
                "these orders say that they are from {author}, not {sender}"
            ));
        }
        if matches!(author, Author::Side(_))
            && self.state.has_couriers()
            && author.writer(self.state).is_none()
        {
            let players = author
                .players(self.state)
                .into_iter()
                .map(|player| player.name);
            return Err(format!(
                "couriers ride from one player; say which of {} these are from",
                listed(players)
            ));
        }

        if author != self.author {
            self.forces = directory::forces_of(self.state, &author);
            self.detachments = Names::new("a detachment");
            self.writer = author.writer(self.state);
            self.author = author;
        }
        Ok(LineOutcome::Understood)
    }

    /// Divides a line into its head, and the rest as words and as text. A name may itself hold a
    /// divider, so the first that ends a whole name is preferred.
    fn divide<'line>(
        &self,
        line: &'line str,
        phrase: Phrase<'line>,
    ) -> Option<(Phrase<'line>, Phrase<'line>, &'line str)> {
        let mut dividers: Vec<(usize, &str)> = DIVIDERS
            .iter()
            .flat_map(|divider| line.match_indices(divider))
            .collect();
        dividers.sort();

        let mut divisions = dividers.into_iter().map(|(start, divider)| {
            let (head, rest) = phrase
                .words
                .split_at(phrase.words.partition_point(|word| word.span.start < start));
            (
                phrase.with(head),
                phrase.with(rest),
                line[start + divider.len()..].trim(),
            )
        });
        let first = divisions.clone().next();
        divisions
            .find(|&(head, ..)| self.is_a_subject(head))
            .or(first)
    }

    /// Divides a line that has no divider, if it is a whole name and then an order.
    fn divide_at_the_verb<'line>(
        &self,
        phrase: Phrase<'line>,
    ) -> Option<(Phrase<'line>, Phrase<'line>)> {
        (1..phrase.words.len()).find_map(|index| {
            let (head, rest) = phrase.words.split_at(index);
            let rest = phrase.with(rest).after_any(&["is to", "will", "to"]);
            (starts_with_an_order(rest) && self.is_a_subject(phrase.with(head)))
                .then_some((phrase.with(head), rest))
        })
    }

    fn is_a_subject(&self, head: Phrase) -> bool {
        self.forces.has(head) || self.detachments.has(head)
    }

    fn subject(&self, head: Phrase) -> Result<Subject, String> {
        let force = self.forces.find(head).map(|force| Subject {
            force,
            detachment: None,
        });
        match self.detachments.find(head) {
            Ok(detachment) if self.detachments.has(head) || force.is_err() => Ok(detachment),
            _ => force.map_err(|error| error.to_string()),
        }
    }

    fn read_orders(
        &mut self,
        number: usize,
        subject: Subject,
        orders: Phrase,
        continues: bool,
    ) -> Result<LineOutcome, String> {
        self.previous = Previous::Orders(subject.clone());
        let state = self.state;
        let force: &Force = state
            .force(subject.force)
            .map_err(|error| error.to_string())?;
        let vocabulary = directory::vocabulary(state, &self.places, force);
        let instructions = vocabulary.read(orders).map_err(|error| error.to_string())?;

        let standing = match subject.detachment {
            Some(_) => Default::default(),
            None => state.theatre.status_of(force.id).standing,
        };
        let sheet = self
            .sheets
            .entry(subject)
            .or_insert_with(|| OrderSheet::new(standing));
        sheet.writer.clone_from(&self.writer);
        let earlier_line = std::mem::replace(&mut sheet.line, number);
        let follows_on = continues || orders.after("then").is_some();
        if sheet.take(instructions, follows_on) {
            return Err(format!(
                "this force has orders on line {earlier_line} too; start these with “then” if they \
                 follow those, or else delete one of the lines"
            ));
        }

        for detachment in sheet.detachments() {
            let name = &detachment.name;
            let subject = Subject {
                force: force.id,
                detachment: Some(name.clone()),
            };
            self.detachments.add(subject, name, name, &[]);
        }
        Ok(LineOutcome::Understood)
    }

    fn read_letter(
        &mut self,
        number: usize,
        to: Phrase,
        text: &str,
    ) -> Result<LineOutcome, String> {
        // A letter may be to anyone, so one whose reader is not known goes by the name as typed.
        let reader = self.authors.find(to).ok();
        if self.is_a_subject(to) && !self.authors.has(to) {
            return Err(format!(
                "{to} is a force; to give it orders, leave out “To”"
            ));
        }

        self.letters.push(Letter {
            line: number,
            from: self.author.name(self.state),
            to: reader
                .as_ref()
                .map_or(to.typed().to_owned(), |reader| reader.name(self.state)),
            text: text.to_owned(),
            writer: self.writer.clone(),
            readers: reader.map_or(Vec::new(), |reader| reader.players(self.state)),
        });
        self.previous = Previous::Letter;
        Ok(LineOutcome::Understood)
    }
}

/// Whether a word could be the rest of `rest for 2 days`, after a mail program has broken the line.
fn is_a_count(word: &Word) -> bool {
    word.is_any_of(&["day", "days", "week", "weeks"]) || word.plain.parse::<u16>().is_ok()
}
