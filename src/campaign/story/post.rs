//! Puts into words what has passed between the umpire and the players.

use crate::campaign::fact::{Player, Post};
use crate::text::shortened;

/// The most characters of a letter that its headline quotes.
const MOST_QUOTED: usize = 120;

/// The name of a letter's writer.
pub fn writer(from: Option<&Player>) -> &str {
    from.map_or("the umpire", |player| &player.name)
}

pub fn headline(post: &Post) -> String {
    match post {
        Post::Sent { to, .. } => format!("Sent the turn to {}", to.name),
        Post::Reply { from, .. } => format!("Orders came from {}", from.name),
        Post::Letter { from, to, text } => format!(
            "Letter from {} to {}: {}",
            writer(from.as_ref()),
            to.name,
            shortened(text, MOST_QUOTED)
        ),
    }
}

/// The headline, with all that was written under it.
pub fn in_full(post: &Post) -> String {
    let words = match post {
        Post::Sent { cover, .. } => format!("{}\n\n{}", headline(post), cover.note),
        Post::Reply { words, .. } => format!("{}\n\n{words}", headline(post)),
        Post::Letter { from, to, text } => {
            format!(
                "Letter from {} to {}\n\n{text}",
                writer(from.as_ref()),
                to.name
            )
        }
    };
    words.trim_end().to_owned()
}
