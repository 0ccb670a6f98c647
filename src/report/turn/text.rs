//! Lays out a player's briefing as plain text, in parts that are short enough for a chat.

use super::briefing::{Briefing, Section};
use crate::campaign::operations::Network;
use crate::text::shortened;

/// The most characters in a part. Some chats count in UTF-16, so this does too.
pub const LONGEST_PART: usize = 2_000;
/// The room that is kept in each part for its heading.
const ROOM_FOR_HEADING: usize = 160;
const LONGEST_TITLE: usize = 60;

/// Says how to write orders by hand.
pub const HOW_TO_TYPE: &str = "Start with the lines below. Then write a line for each force: its \
    name, a colon, and its orders. It can march to, forced march to or scout a place; hold, rest, \
    screen or ambush; follow or join a force; or march to the guns. Add “if outnumbered fall back” \
    or “avoid battle” if you wish. A force with no line carries on. A letter starts with “To”, a \
    player’s name and a colon. If you write again under these lines, that replaces all that you \
    sent before.";

impl Briefing {
    /// The whole briefing, in numbered parts.
    pub fn text_parts(&self) -> Vec<String> {
        let network = Network::of(&self.state().theatre);
        let mut sections = self.opening_sections();
        sections.extend(
            self.forces()
                .map(|force| self.force_section(&network, force)),
        );
        sections.extend(self.closing_sections());

        let mut blocks = vec![self.introduction()];
        blocks.extend(sections.iter().map(as_text));
        blocks.push(format!(
            "YOUR ORDERS\n{HOW_TO_TYPE}\n\n{}",
            self.heading_of_orders()
        ));

        let parts = packed(&blocks, LONGEST_PART - ROOM_FOR_HEADING);
        let title = shortened(&self.title(), LONGEST_TITLE);
        let with_heading = |(part, number)| match parts.len() {
            1 => format!("{title}\n{part}"),
            count => format!("{title} (part {number} of {count})\n{part}"),
        };
        parts.iter().zip(1..).map(with_heading).collect()
    }
}

fn as_text(section: &Section) -> String {
    let lines = section.lines.iter().map(|line| format!("\n- {line}"));
    section.title.to_uppercase() + &String::from_iter(lines)
}

fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Gathers blocks of text into parts of no more than some length.
fn packed(blocks: &[String], longest: usize) -> Vec<String> {
    let mut parts = Vec::new();
    let mut part = String::new();
    for block in blocks {
        let block = format!("{block}\n\n");
        for piece in pieces(&block, longest) {
            if length(&part) + length(piece) > longest {
                parts.push(std::mem::take(&mut part));
            }
            part += piece;
        }
    }

    parts.push(part);
    let parts = parts.iter().map(|part| part.trim().to_owned());
    parts.filter(|part| !part.is_empty()).collect()
}

/// Breaks a text that is too long into its lines, or failing that its words, or else its letters.
fn pieces(text: &str, longest: usize) -> Vec<&str> {
    let breaks: [fn(char) -> bool; 3] = [|letter| letter == '\n', char::is_whitespace, |_| true];
    let mut pieces = vec![text];
    for is_a_break in breaks {
        pieces = pieces
            .into_iter()
            .flat_map(|piece| {
                let is_too_long = length(piece) > longest;
                piece.split_inclusive(move |letter| is_too_long && is_a_break(letter))
            })
            .collect();
    }
    pieces
}
