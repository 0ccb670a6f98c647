//! The names that a text of orders can use, by who has written it.

use super::clause::Vocabulary;
use super::words::Names;
use crate::campaign::theatre::{Force, Player};
use crate::campaign::{ForceId, Node, PlaceId, SideId, State, Viewer};
use crate::text::same_name;

/// Whose orders they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Author {
    /// The umpire, or whoever's view of the campaign is being read.
    Anyone,
    Player(Player),
    Side(SideId),
}

impl Author {
    fn commands(&self, state: &State, force: &Force) -> bool {
        match self {
            Self::Anyone => true,
            Self::Player(player) => state.is_played_by(force, player),
            Self::Side(side) => {
                force.side == *side && (!state.has_couriers() || self.writer(state).is_some())
            }
        }
    }

    /// The players who go by this name. For a side, that is the one who is called after it, or else
    /// all its players.
    pub fn players(&self, state: &State) -> Vec<Player> {
        let side = match self {
            Self::Anyone => return Vec::new(),
            Self::Player(player) => return vec![player.clone()],
            Self::Side(side) => *side,
        };

        let mut players = state.players();
        players.retain(|player| player.side == side);
        let name = self.name(state);
        let namesake = players
            .iter()
            .find(|player| same_name(&player.name, &name))
            .cloned();
        namesake.map_or(players, |namesake| vec![namesake])
    }

    /// The player who has written under this name, if only one goes by it.
    pub fn writer(&self, state: &State) -> Option<Player> {
        let [only] = <[Player; 1]>::try_from(self.players(state)).ok()?;
        Some(only)
    }

    pub fn name(&self, state: &State) -> String {
        match self {
            Self::Anyone => "the umpire".to_owned(),
            Self::Player(player) => player.name.clone(),
            Self::Side(side) => state.name(Node::Side(*side)).into_owned(),
        }
    }
}

/// Every player and every side. A player who is called after his side writes for all of it, unless
/// news goes by courier.
pub fn authors(state: &State) -> Names<Author> {
    let side_of = |player: &Player| state.name(Node::Side(player.side));
    let mut players = state.players();
    players.retain(|player| state.has_couriers() || !same_name(&player.name, &side_of(player)));

    let mut names = Names::new("a player or a side");
    for player in &players {
        let with_his_side = format!("{} ({})", player.name, side_of(player));
        names.add(
            Author::Player(player.clone()),
            &state.title_of_player(player),
            &player.name,
            &[with_his_side],
        );
    }
    for side in state.current_sides() {
        if !players
            .iter()
            .any(|player| same_name(&player.name, &side.name))
        {
            names.add(Author::Side(side.id), &side.name, &side.name, &[]);
        }
    }
    names
}

pub fn places(state: &State) -> Names<PlaceId> {
    let mut names = Names::new("a place on the map");
    for place in state.theatre.places.values() {
        names.add(place.id, &place.name, &place.name, &[]);
    }
    names
}

/// The forces to which an author can give orders. Another's force is as unknown as one that does
/// not exist.
pub fn forces_of(state: &State, author: &Author) -> Names<ForceId> {
    let kind = if *author == Author::Anyone {
        "a force"
    } else {
        "one of your forces"
    };
    forces(
        state,
        kind,
        state
            .active_forces()
            .filter(|force| author.commands(state, force))
            .collect(),
    )
}

/// Names some forces. One that shares its name can be told by its side, player or place as well.
fn forces(state: &State, kind: &'static str, forces: Vec<&Force>) -> Names<ForceId> {
    let mut names = Names::new(kind);
    for force in &forces {
        let name = &force.name;
        let side = state.name(Node::Side(force.side));
        let place = state
            .theatre
            .whereabouts(state.theatre.status_of(force.id).position);
        let player = &force.player;

        let mut namesakes = forces
            .iter()
            .filter(|other| other.id != force.id && other.name == *name)
            .peekable();
        let title = match namesakes.peek() {
            None => name.clone(),
            Some(_) => {
                if namesakes.all(|other| other.side != force.side) {
                    format!("{side} {name}")
                } else {
                    format!("{name} {place}")
                }
            }
        };
        let longer_names = [
            format!("{side} {name}"),
            format!("{name} ({side})"),
            format!("{name} {place}"),
            format!("{player}’s {name}"),
        ];
        names.add(force.id, &title, name, &longer_names);
    }
    names
}

/// The names that the orders of one force can use.
pub fn vocabulary<'a>(
    state: &'a State,
    places: &'a Names<PlaceId>,
    force: &'a Force,
) -> Vocabulary<'a> {
    let mut units = Names::new("one of its units");
    for unit in state.units_of(force) {
        let name = &unit.profile.name;
        units.add((unit.id, name.clone()), name, name, &[]);
    }

    // Under the rule of couriers, a player does not know just where another's forces are.
    let friends = || {
        let (kind, commander) = if state.has_couriers() {
            ("one of your forces", state.player_of(force).into())
        } else {
            ("a force of its side", Viewer::Side(force.side))
        };
        forces(
            state,
            kind,
            state
                .active_forces()
                .filter(|other| state.is_under(other, &commander))
                .collect(),
        )
    };
    Vocabulary {
        places,
        friends: Box::new(friends),
        units,
    }
}
