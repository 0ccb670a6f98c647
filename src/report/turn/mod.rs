//! A player's briefing for one turn of a campaign that is played by post. It goes out as a web
//! `page`, on which he can tap out his orders, and as plain `text` for a chat.
//!
//! Both are made from his own view of the campaign, so neither can give away a secret.

mod briefing;
mod order_pad;
mod page;
#[cfg(test)]
mod tests;
mod text;

use std::collections::HashSet;

use rayon::prelude::*;

pub use briefing::Briefing;

use super::ReportError;
use crate::campaign::theatre::Player;
use crate::campaign::{Campaign, Date, State};
use crate::store::files::safe_file_name;

/// A briefing for every player, with nothing yet from the umpire.
pub fn briefings(campaign: &Campaign) -> Vec<Briefing> {
    let players = campaign.state().players().into_par_iter();
    players
        .map(|player| Briefing::of(campaign, player))
        .collect()
}

/// A few words to send a player whose orders are late.
pub fn reminder(state: &State, player: &Player, deadline: Option<Date>) -> String {
    format!(
        "{}: I still need your orders for {} in {}{}. If none come, your forces carry on with \
         those that they have.",
        player.name,
        state.date,
        state.name,
        deadline.map_or(String::new(), |deadline| format!(", by {deadline}"))
    )
}

/// The name and contents of each player's page and text. Namesakes' files are numbered.
pub fn files(briefings: &[Briefing]) -> Result<Vec<(String, String)>, ReportError> {
    let pages: Vec<String> = briefings
        .par_iter()
        .map(Briefing::page)
        .collect::<Result<_, _>>()?;

    let mut names_used = HashSet::new();
    let mut files = Vec::new();
    for (briefing, page) in briefings.iter().zip(pages) {
        let mut name = briefing.player.name.clone();
        let mut number = 1;
        while !names_used.insert(safe_file_name(&name, "txt").to_lowercase()) {
            number += 1;
            name = format!("{number} {}", briefing.player.name);
        }

        let text = briefing.text_parts().join("\n\n") + "\n";
        files.push((safe_file_name(&name, "html"), page));
        files.push((safe_file_name(&name, "txt"), text));
    }
    Ok(files)
}
