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

mod answers;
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
use crate::campaign::fact::{ContactReply, Post};
use crate::campaign::operations::Network;
use crate::campaign::story::{courier, plan, post};
use crate::campaign::theatre::{Force, OrderChange, Player};
use crate::campaign::{Campaign, ForceId, State, TurnStatus};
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
    /// The player who gives them. With none, they are the umpire's.
    pub writer: Option<Player>,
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
    /// What players say of the contacts that they are in.
    pub answers: Vec<(Player, ContactReply)>,
    /// The players whose earlier replies it takes the place of.
    pub replaced: Vec<Player>,
    /// What stops the orders from being given.
    pub faults: Vec<LineNote>,
    /// The lines that were passed over, or that replace others.
    pub remarks: Vec<LineNote>,
}

/// The text of a file of orders.
pub fn text_of(bytes: &[u8]) -> Result<String, ReadError> {
    Ok(decode(bytes)?.text)
}

/// One text of orders with another under it. The other must have a heading of its own, or it would
/// be taken for more of the first.
pub fn joined(first: &str, other: &str) -> Result<String, String> {
    if other.len() > MAX_ORDERS_BYTES {
        return Err(too_long());
    }
    if first.trim().is_empty() {
        return Ok(other.to_owned());
    }

    let is_a_heading = |line: &str| {
        Phrase::new(line, &words_of(line))
            .after("orders from")
            .is_some()
    };
    if !other.lines().any(is_a_heading) {
        return Err("it does not say whose it is; paste it as that player’s reply".to_owned());
    }
    Ok(format!("{}\n\n{other}", first.trim_end()))
}

fn too_long() -> String {
    format!(
        "it is longer than the limit of {} kB",
        MAX_ORDERS_BYTES / 1_000
    )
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
    /// Reads a text as [`Self::read`] does. A reply that names the turn takes the place of any that
    /// its player has sent in that turn, and so is read as if he had sent none.
    pub fn receive(campaign: &Campaign, text: &str, player: Option<&str>) -> Self {
        let mut orders = Self::read(campaign.state(), text, player);
        let mut senders: Vec<Player> = orders
            .replies
            .iter()
            .filter(|reply| reply.is_whole)
            .map(|reply| reply.from.clone())
            .collect();
        senders.retain(|sender| campaign.turn_status(sender) == TurnStatus::Replied);

        match campaign.without_replies_of(&senders) {
            Ok(None) => {}
            Ok(Some((without, _))) => {
                orders = Self::read(without.state(), text, player);
                orders.replaced = senders;
            }
            Err(refusal) => orders.fault(None, refusal),
        }
        orders
    }

    /// Reads a text. If `player` is given, the orders must be his. Otherwise they are from whoever
    /// the text says, or else from the umpire.
    pub fn read(state: &State, text: &str, player: Option<&str>) -> Self {
        let mut orders = Self::default();
        if text.len() > MAX_ORDERS_BYTES {
            orders.fault(None, too_long());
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
        for sheet in reader.answers {
            match sheet.reply() {
                Ok(reply) => self.answers.push((sheet.from, reply)),
                Err(message) => self.fault(Some(sheet.line), message),
            }
        }
        self.check_forces(state, reader.sheets.into_iter().collect());
        // A player may answer a turn with nothing but its heading, to let his forces carry on.
        let is_a_reply = self.replies.iter().any(|reply| reply.is_whole);
        let is_blank = self.forces.is_empty()
            && self.letters.is_empty()
            && self.answers.is_empty()
            && !is_a_reply;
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
                    let is_from_its_player = sheet.writer.is_some() && !commands.is_empty();
                    let plan = plan_after(after, &network, force, is_from_its_player);
                    self.forces.push(ForceOrders {
                        force,
                        writer: sheet.writer,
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
        let has_replied = |player: &Player| self.replies.iter().any(|reply| reply.from.is(player));
        let mut commands = self.commands_of(|writer| !writer.is_some_and(has_replied));
        commands.extend(self.replies.iter().map(|reply| Command::Reply {
            from: reply.from.clone(),
            words: reply.words.trim().to_owned(),
            is_whole: reply.is_whole,
            commands:
                self.commands_of(|writer| writer.is_some_and(|writer| writer.is(&reply.from))),
        }));
        self.faults.is_empty().then_some(Command::Several(commands))
    }

    /// The commands for all that some writers ask. The umpire is `None`.
    fn commands_of(&self, is_wanted: impl Fn(Option<&Player>) -> bool) -> Vec<Command> {
        let mut commands = Vec::new();
        for orders in self
            .forces
            .iter()
            .filter(|orders| is_wanted(orders.writer.as_ref()))
        {
            commands.extend(
                orders
                    .commands
                    .iter()
                    .map(|command| Command::Force(orders.force, command.clone())),
            );
        }
        for letter in self
            .letters
            .iter()
            .filter(|letter| is_wanted(letter.writer.as_ref()))
        {
            commands.extend(commands_to_post(letter));
        }
        for (from, reply) in self
            .answers
            .iter()
            .filter(|(from, _)| is_wanted(Some(from)))
        {
            commands.push(Command::Post(Post::Answer {
                from: from.clone(),
                reply: reply.clone(),
            }));
        }
        commands
    }

    /// Makes it a fault if any of the orders or letters do not say which player they are from.
    pub fn only_from_players(mut self) -> Self {
        if !self.commands_of(|writer| writer.is_none()).is_empty() {
            self.fault(
                None,
                "some of this does not say whose it is; put “Orders from” and a player’s \
                 name above it",
            );
        }
        self
    }

    /// Keeps only the orders to forces, which are all that a side or a player can give in person.
    pub fn only_for_forces(mut self) -> Self {
        self.replies.clear();
        if !self.letters.is_empty() || !self.answers.is_empty() {
            self.fault(
                None,
                "a letter or an answer for a contact goes through the umpire",
            );
        }
        self
    }

    /// A line for each earlier reply that is replaced, each answer and each letter.
    pub fn post_in_words(&self, state: &State) -> Vec<String> {
        let rulings = if state.has_couriers() {
            ", and of any ruling on those riders"
        } else {
            ""
        };
        let replaced = self.replaced.iter().map(|player| {
            format!(
                "This takes the place of all that {} sent before in this turn{rulings}.",
                player.name
            )
        });
        let answers = self
            .answers
            .iter()
            .map(|(from, reply)| post::answer(state, from, reply) + ".");
        replaced
            .chain(answers)
            .chain(self.letters.iter().map(ToString::to_string))
            .collect()
    }
}

/// The lines of a force's plan, in the state in which it has just been given its orders. If they
/// are from its player, the plan allows for the time that any rider should take.
fn plan_after(
    mut state: State,
    network: &Network,
    id: ForceId,
    is_from_its_player: bool,
) -> Vec<String> {
    let Ok(force) = state.force(id).cloned() else {
        return Vec::new();
    };
    if !is_from_its_player {
        return plan::lines(&state, network, &force);
    }

    if let Some(days @ 1..) = state.days_for_orders_to_reach(network, &force) {
        state.theatre.statuses.entry(id).or_default().begins = Some(state.date.plus(days));
    }
    let mut lines = plan::lines(&state, network, &force);
    lines.extend(courier::delay_of_orders(&state, network, &force));
    lines
}

/// Reads one force's orders, with no name before them, as something for a rider to carry.
pub fn for_a_rider(state: &State, force: &Force, text: &str) -> Result<Vec<OrderChange>, String> {
    let text = shortened(text, MAX_LINE_BYTES);
    let words = words_of(&text);
    let places = directory::places(state);
    let instructions =
        directory::vocabulary(state, &places, force).read(Phrase::new(&text, &words));

    let mut sheet = OrderSheet::new(state.theatre.status_of(force.id).standing);
    sheet.writer = Some(state.player_of(force));
    sheet.take(instructions.map_err(|error| error.to_string())?, false);
    let commands = sheet.commands(state, force).into_iter();
    let changes: Option<Vec<OrderChange>> = commands.map(ForceCommand::into_order_change).collect();
    changes
        .filter(|changes| !changes.is_empty())
        .ok_or_else(|| "write an order that a rider could bring, such as “hold”".to_owned())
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
