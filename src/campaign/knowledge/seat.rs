//! Traces whose place a player has taken. A newcomer is told all that the player before him knew,
//! so up to the day when he took over, his view is made as if he had been that player.

use crate::campaign::fact::Post;
use crate::campaign::theatre::Player;
use crate::campaign::{Campaign, Node, State, Viewer};

/// A player, and those before him. It is empty for a side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seat {
    /// Each player, with the position among the entries in force of the last that he is read for.
    holders: Vec<(Player, usize)>,
    /// Whether the player is called after his side, and so changes his name when it does.
    goes_by_the_side: bool,
}

impl Seat {
    pub fn of(campaign: &Campaign, viewer: &Viewer) -> Self {
        let Viewer::Player(player) = viewer else {
            return Self::default();
        };

        let mut holders = vec![(player.clone(), usize::MAX)];
        for (position, entry) in campaign.entries_in_force().enumerate().rev() {
            if let Some(Post::HandedOver { from, to }) = entry.fact.post()
                && holders.iter().any(|(holder, _)| holder.is(to))
            {
                holders.push((from.clone(), position));
            }
        }
        Self {
            holders,
            goes_by_the_side: player.is(&called_after_his_side(campaign.state(), player)),
        }
    }

    /// Those who hold the seat at the entry in this position, which has led to this state.
    pub fn players_at(&self, state: &State, position: usize) -> Vec<Player> {
        let holders = self.holders.iter().filter(|(_, last)| position <= *last);
        let mut players: Vec<Player> = holders.map(|(player, _)| player.clone()).collect();
        if self.goes_by_the_side
            && let Some(player) = players.first_mut()
        {
            *player = called_after_his_side(state, player);
        }
        players
    }
}

fn called_after_his_side(state: &State, player: &Player) -> Player {
    Player {
        name: state.name(Node::Side(player.side)).into_owned(),
        side: player.side,
    }
}
