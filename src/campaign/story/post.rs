//! Puts into words what has passed between the umpire and the players.

use crate::campaign::fact::{Answer, ContactReply, Post};
use crate::campaign::theatre::Player;
use crate::campaign::{Node, State};
use crate::rules::experience::BattleResult;
use crate::text::{listed, shortened};

/// The most characters of a letter that its headline quotes.
const MOST_QUOTED: usize = 120;

/// The name of a letter's writer.
pub fn writer(from: Option<&Player>) -> &str {
    from.map_or("the umpire", |player| &player.name)
}

/// Says what a player has answered, as in `Ney won, and lost 400 from Foy’s Division`.
pub fn answer(state: &State, from: &Player, reply: &ContactReply) -> String {
    let deed = match reply.answer {
        Answer::Fight => "will fight",
        Answer::Withdraw => "wishes to withdraw",
        Answer::Fought(BattleResult::Victory) => "reports a victory",
        Answer::Fought(BattleResult::Draw) => "reports a draw",
        Answer::Fought(BattleResult::Defeat) => "reports a defeat",
    };
    let losses = reply
        .losses
        .iter()
        .map(|&(unit, men)| format!("{men} from {}", state.name(Node::Unit(unit))));
    if reply.losses.is_empty() {
        format!("{} {deed}", from.name)
    } else {
        format!("{} {deed}, with the loss of {}", from.name, listed(losses))
    }
}

pub fn headline(state: &State, post: &Post) -> String {
    match post {
        Post::Sent { to, .. } => format!("Sent the turn to {}", to.name),
        Post::Reply { from, .. } => format!("Orders came from {}", from.name),
        Post::Letter { from, to, text } => format!(
            "Letter from {} to {}: {}",
            writer(from.as_ref()),
            to.name,
            shortened(text, MOST_QUOTED)
        ),
        Post::Answer { from, reply } => answer(state, from, reply),
        Post::HandedOver { from, to } => format!("{} took over from {}", to.name, from.name),
        Post::Arrived { heading, text, .. } => {
            format!("{heading}: {}", shortened(text, MOST_QUOTED))
        }
    }
}

/// The headline, with all that was written under it.
pub fn in_full(state: &State, post: &Post) -> String {
    let headline = headline(state, post);
    let words = match post {
        Post::Sent { cover, .. } => format!("{headline}\n\n{}\n{}", cover.note, cover.private_note),
        Post::Reply { words, .. } => format!("{headline}\n\n{words}"),
        Post::Letter { from, to, text } => format!(
            "Letter from {} to {}\n\n{text}",
            writer(from.as_ref()),
            to.name
        ),
        Post::Arrived { heading, text, .. } => format!("{heading}\n\n{text}"),
        Post::Answer { .. } | Post::HandedOver { .. } => headline,
    };
    words.trim_end().to_owned()
}
