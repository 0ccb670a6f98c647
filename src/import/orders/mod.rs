//! Reads orders that a player has typed, as they come from mail or chat:
//!
//! ```text
//! Orders from Ney
//! II Corps: march to Quatre Bras; hold
//! II Corps: if outnumbered fall back to Gosselies
//! To Napoleon: I shall hold the crossroads by noon.
//! ```
//!
//! [`OrdersText::read`] gives what was understood, and any faults. The orders are given all
//! together or not at all.

mod clause;
mod directory;
mod reader;
mod sheet;
#[cfg(test)]
pub mod tests;
mod verb;
mod words;

use std::fmt;

pub use reader::{Letter, Reply};
use reader::{LineOutcome, Reader, Subject};
use sheet::OrderSheet;
use words::{Phrase, words_of};

use super::ReadError;
use super::decode::decode;
use crate::campaign::command::{Command, ForceCommand};
use crate::campaign::fact::{Player, Post};
use crate::campaign::operations::Network;
use crate::campaign::story::plan;
use crate::campaign::{ForceId, State};
use crate::text::shortened;

/// The longest text of orders, in bytes.
pub const MAX_ORDERS_BYTES: usize = 200_000;
/// The longest line, in bytes.
const MAX_LINE_BYTES: usize = 4_000;
/// Reading stops at this many faults.
const MAX_FAULTS: usize = 50;

/// Something to be said about a text, or one of its lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineNote {
    pub line: Option<usize>,
    pub message: String,
}

impl fmt::Display for LineNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// What a text asks of one force.
#[derive(Clone, Debug)]
pub struct ForceOrders {
    pub force: ForceId,
    commands: Vec<ForceCommand>,
    /// A line for each order that it will then have, with when it should end.
    pub plan: Vec<String>,
}

/// A text of orders, as it was understood.
#[derive(Clone, Debug, Default)]
pub struct OrdersText {
    pub forces: Vec<ForceOrders>,
    pub letters: Vec<Letter>,
    /// Each player's own words, which are kept in the journal.
    pub replies: Vec<Reply>,
    /// What stops the orders from being given.
    pub faults: Vec<LineNote>,
    /// The lines that were passed over, or that replace others.
    pub remarks: Vec<LineNote>,
}

/// The text of a file of orders.
pub fn text_of(bytes: &[u8]) -> Result<String, ReadError> {
    Ok(decode(bytes)?.text)
}

/// A line without the marks that a mail program or a list puts before it.
fn unquoted(line: &str) -> &str {
    line.trim_start_matches(|mark: char| mark.is_whitespace() || ">*•-–\u{feff}".contains(mark))
        .trim_end()
}

/// The text of something that was pasted or dropped, if it looks like orders: it has their heading,
/// or a line that gives one of the forces an order.
pub fn recognise(state: &State, bytes: &[u8]) -> Option<String> {
    if bytes.len() > MAX_ORDERS_BYTES || state.theatre.forces.is_empty() {
        return None;
    }
    let text = text_of(bytes).ok()?;

    let reader = Reader::new(state, None);
    let is_of_orders = text
        .lines()
        .map(unquoted)
        .any(|line| reader.is_surely_of_orders(line));
    is_of_orders.then_some(text)
}

impl OrdersText {
    /// Reads a text. If `player` is given, the orders must be his. Otherwise they are from whoever
    /// the text says, or else from the umpire.
    pub fn read(state: &State, text: &str, player: Option<&str>) -> Self {
        let mut orders = Self::default();
        if text.len() > MAX_ORDERS_BYTES {
            orders.fault(
                None,
                format!(
                    "it is longer than the limit of {} kB",
                    MAX_ORDERS_BYTES / 1_000
                ),
            );
            return orders;
        }

        let sender =
            player.map(|name| directory::authors(state).find(Phrase::new(name, &words_of(name))));
        match sender.transpose() {
            Ok(sender) => orders.read_lines(state, text, Reader::new(state, sender)),
            Err(error) => orders.fault(None, error),
        }
        orders.faults.sort_by_key(|fault| fault.line);
        orders
    }

    fn fault(&mut self, line: Option<usize>, message: impl fmt::Display) {
        self.faults.push(LineNote {
            line,
            message: message.to_string(),
        });
    }

    fn read_lines(&mut self, state: &State, text: &str, mut reader: Reader) {
        for (line, number) in text.lines().map(unquoted).zip(1..) {
            let taken = if line.len() > MAX_LINE_BYTES {
                Err(format!(
                    "it is longer than the limit of {MAX_LINE_BYTES} characters"
                ))
            } else {
                reader.read(number, line)
            };

            let remark = match taken {
                Ok(LineOutcome::Understood) => None,
                Ok(LineOutcome::PassedOver) => Some(format!(
                    "“{}” is not an order, and is passed over",
                    shortened(line, 60)
                )),
                Ok(LineOutcome::Replaces(earlier)) => Some(format!(
                    "this replaces the force’s orders on line {earlier}"
                )),
                Err(message) => {
                    self.fault(Some(number), message);
                    None
                }
            };
            self.remarks.extend(remark.map(|message| LineNote {
                line: Some(number),
                message,
            }));
            if self.faults.len() >= MAX_FAULTS {
                return;
            }
        }

        self.letters = reader.letters;
        self.replies = reader.replies;
        self.check_forces(state, reader.sheets.into_iter().collect());
        // A player may answer a turn with nothing but its heading, to let his forces carry on.
        let is_a_reply = reader.names_the_turn && !self.replies.is_empty();
        let is_blank = self.forces.is_empty() && self.letters.is_empty() && !is_a_reply;
        if self.faults.is_empty() && is_blank {
            self.fault(
                None,
                "there are no orders in it; write a force’s name, a colon, and then its orders",
            );
        }
    }

    /// Hands each detachment its orders, and tries each force's.
    fn check_forces(&mut self, state: &State, sheets: Vec<(Subject, OrderSheet)>) {
        let network = Network::of(&state.theatre);
        let (detachments, forces): (Vec<_>, Vec<_>) = sheets
            .into_iter()
            .partition(|(subject, _)| subject.detachment.is_some());

        for (Subject { force, .. }, mut sheet) in forces {
            for detachment in sheet.detachments() {
                let subject = Subject {
                    force,
                    detachment: Some(detachment.name.clone()),
                };
                if let Some((_, own)) = detachments.iter().find(|(other, _)| *other == subject) {
                    detachment.orders = own.orders();
                    detachment.standing = own.standing();
                }
            }

            let commands = state
                .force(force)
                .map_or(Vec::new(), |force| sheet.commands(state, force));
            match state.after_commands(force, commands.clone()) {
                Ok(after) => {
                    let plan = after
                        .force(force)
                        .map_or(Vec::new(), |force| plan::lines(&after, &network, force));
                    self.forces.push(ForceOrders {
                        force,
                        commands,
                        plan,
                    });
                }
                Err(refusal) => self.fault(Some(sheet.line), refusal),
            }
        }
    }

    /// The command that gives all the orders, posts the letters, and keeps the players' words.
    /// `None` if there is any fault.
    pub fn command(&self) -> Option<Command> {
        let orders = self.forces.iter().flat_map(|orders| {
            orders
                .commands
                .iter()
                .map(|command| Command::Force(orders.force, command.clone()))
        });
        let letters = self.letters.iter().flat_map(commands_to_post);
        let replies = self.replies.iter().map(|reply| {
            Command::Post(Post::Reply {
                from: reply.from.clone(),
                words: reply.words.trim().to_owned(),
            })
        });
        self.faults
            .is_empty()
            .then(|| Command::Several(orders.chain(letters).chain(replies).collect()))
    }
}

/// The commands that send a letter to each of its readers. One that is to nobody who plays is kept
/// as a note for the umpire.
fn commands_to_post(letter: &Letter) -> Vec<Command> {
    if letter.readers.is_empty() {
        return vec![Command::Note {
            text: letter.to_string(),
            about: Vec::new(),
        }];
    }

    let to_a_reader = |reader: &Player| {
        Command::Post(Post::Letter {
            from: letter.writer.clone(),
            to: reader.clone(),
            text: letter.text.clone(),
        })
    };
    letter.readers.iter().map(to_a_reader).collect()
}
