//! Traces whose place a player has taken. A newcomer is told all that the player before him knew,
//! so up to the day when he took over, his view is made as if he had been that player.

use crate::campaign::fact::Post;
use crate::campaign::theatre::Player;
use crate::campaign::{Campaign, State, Viewer};

/// A player, and those before him. It is empty for a side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Succession {
    /// Each player, with the index of the entry in which he handed over. The viewer's own is
    /// `usize::MAX`.
    players: Vec<(Player, usize)>,
    /// Whether the player is called after his side, and so changes his name when it does.
    goes_by_the_side: bool,
}

impl Succession {
    pub fn of(campaign: &Campaign, viewer: &Viewer) -> Self {
        let Viewer::Player(player) = viewer else {
            return Self::default();
        };

        let mut players = vec![(player.clone(), usize::MAX)];
        for (position, entry) in campaign.entries_in_force().enumerate().rev() {
            if let Some(Post::HandedOver { from, to }) = entry.fact.post()
                && players.iter().any(|(earlier, _)| earlier.is(to))
            {
                players.push((from.clone(), position));
            }
        }
        Self {
            players,
            goes_by_the_side: player.is(&campaign.state().player_called_after(player.side)),
        }
    }

    /// Those whose knowledge he has at the entry in this position, which has led to this state.
    pub fn players_at(&self, state: &State, position: usize) -> Vec<Player> {
        let still_playing = self.players.iter().filter(|(_, last)| position <= *last);
        let mut players: Vec<Player> = still_playing.map(|(player, _)| player.clone()).collect();
        if self.goes_by_the_side
            && let Some(player) = players.first_mut()
        {
            *player = state.player_called_after(player.side);
        }
        players
    }
}
