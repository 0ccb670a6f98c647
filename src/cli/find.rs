//! Finds the side, unit or character that a name on the command line means. A name that fits
//! several is refused. Each error is a message for the user.

use crate::campaign::roster::Unit;
use crate::campaign::theatre::Player;
use crate::campaign::{Knowledge, Member, Node, SideId, State, UnitId, Viewer};
use crate::text::{listed, same_name};

pub fn side(state: &State, name: &str) -> Result<SideId, String> {
    match state
        .current_sides()
        .filter(|side| same_name(&side.name, name))
        .collect::<Vec<_>>()[..]
    {
        [only] => Ok(only.id),
        [] => Err(format!(
            "there is no side called “{name}”; the sides are {}",
            listed(state.current_sides().map(|side| &side.name))
        )),
        _ => Err(format!("several sides are called “{name}”; rename one")),
    }
}

/// Finds a player by his name.
pub fn player(state: &State, name: &str) -> Result<Player, String> {
    let players = state.players();
    let mut namesakes = players
        .iter()
        .filter(|player| same_name(&player.name, name));
    match (namesakes.next(), namesakes.next()) {
        (Some(only), None) => Ok(only.clone()),
        (None, _) => Err(format!(
            "there is no player called “{name}”; the players are {}",
            listed(players.iter().map(|player| &player.name))
        )),
        _ => Err(format!(
            "“{name}” plays for several sides; name one with --side"
        )),
    }
}

/// Finds the side or the player that is named. `None` if neither is, which means the umpire.
pub fn viewer(
    state: &State,
    side_name: Option<&str>,
    player_name: Option<&str>,
) -> Result<Option<Viewer>, String> {
    Ok(match (side_name, player_name) {
        (Some(name), _) => Some(side(state, name)?.into()),
        (_, Some(name)) => Some(player(state, name)?.into()),
        (None, None) => None,
    })
}

/// Finds a unit by its id or its name. An id is tried first, so that every unit can be reached even
/// if another's name is a number. Disbanded units match by name only if no other does.
pub fn unit(state: &State, wanted: &str) -> Result<UnitId, String> {
    if let Some(unit) = wanted
        .parse()
        .ok()
        .and_then(|id| state.units.get(UnitId(id)))
    {
        return Ok(unit.id);
    }

    let mut matches: Vec<&Unit> = state
        .units
        .iter()
        .filter(|unit| same_name(&unit.profile.name, wanted))
        .collect();
    if matches.iter().any(|unit| !unit.disbanded) {
        matches.retain(|unit| !unit.disbanded);
    }

    match matches[..] {
        [] => Err(format!("no unit has the name or id “{wanted}”")),
        [only] => Ok(only.id),
        _ => {
            let ids = matches
                .iter()
                .map(|unit| format!("{} ({})", unit.id, state.path(unit.parent).join(" · ")));
            Err(format!(
                "{} units are called “{wanted}”; give one of their ids: {}",
                matches.len(),
                listed(ids)
            ))
        }
    }
}

/// Finds a unit, or else a character, whether or not he still serves.
fn member(state: &State, wanted: &str) -> Result<Member, String> {
    let characters = Vec::from_iter(
        state
            .characters
            .iter()
            .filter(|character| character.is_called(wanted)),
    );

    unit(state, wanted)
        .map(Member::Unit)
        .or_else(|no_unit| match characters[..] {
            [] => Err(no_unit),
            [only] => Ok(Member::Character(only.id)),
            _ => Err(format!(
                "“{wanted}” could be {}",
                listed(characters.iter().map(|character| character.title()))
            )),
        })
}

/// Finds a unit or character in one side's view of the campaign, or in the true state if no
/// `knowledge` is given. An id is always the umpire's, as `show` prints it with no side.
pub fn member_known_to(
    truth: &State,
    knowledge: Option<&Knowledge>,
    wanted: &str,
) -> Result<Member, String> {
    let Some(knowledge) = knowledge else {
        return member(truth, wanted);
    };
    let view = knowledge.view().state();
    let Ok(id) = wanted.parse() else {
        return member(view, wanted).map_err(|error| member(truth, wanted).err().unwrap_or(error));
    };

    let by_id = knowledge
        .known_as(Node::Unit(UnitId(id)))
        .and_then(Node::member);
    let by_name = || {
        view.units
            .iter()
            .find(|unit| same_name(&unit.profile.name, wanted))
            .map(|unit| Member::Unit(unit.id))
    };
    by_id
        .or_else(by_name)
        .ok_or_else(|| format!("no unit has the name or id “{wanted}”"))
}
