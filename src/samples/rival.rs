//! Makes a solo player's next opponent on a ladder: a new side, whose army is worth as many points
//! as his can put in the field.

use crate::army::{ArmyList, Line};
use crate::campaign::muster::NewArmy;
use crate::campaign::{SideId, State};
use crate::dice::Roller;
use crate::import::army::shipped;
use crate::rules::dbm::Halves;
use crate::text::{numbered_name, same_name};

const NAMES: [&str; 12] = [
    "The Crows",
    "The Toll Keepers",
    "The Red Hoods",
    "The Marsh Men",
    "The Deserters",
    "The Grey Company",
    "The Wreckers",
    "The Hill Foxes",
    "The Iron Hands",
    "The Night Carters",
    "The Outcasts",
    "The Long Knives",
];

/// A rival for a side's first army. `None` if it has none, or that is worth no points.
pub fn rival_of(state: &State, side: SideId, roller: &mut Roller) -> Option<NewArmy> {
    let mut own = state.armies_of(side).next()?.present_list(state);
    for command in &mut own.commands {
        command.lines.retain(|line| line.count > 0);
    }
    let points = own
        .totals()
        .points
        .filter(|&points| points > Halves::ZERO)?;

    let mut list = if own.kind().has_cost_table() {
        shipped_army(&own, points, roller)?
    } else {
        band_like(&own, points, name_of_a_band(state, roller), roller)
    };
    list.name = unused_name(state, &list.name);
    Some(NewArmy::new(list.clone(), list.name))
}

fn draw<'a, T>(things: &'a [T], roller: &mut Roller) -> Option<&'a T> {
    things.get(roller.below(things.len() as u32) as usize)
}

/// One of the DBM armies that come with the program, cut down to so many points.
fn shipped_army(own: &ArmyList, points: Halves, roller: &mut Roller) -> Option<ArmyList> {
    let mut lists = shipped::lists();
    lists.retain(|list| list.name != own.name);

    // A small army cannot keep to its catalogue's least numbers.
    let mut list = ArmyList {
        limit: Some(points),
        catalogue: None,
        ..draw(&lists, roller)?.clone()
    };
    list.fit_to_limit();
    for command in &mut list.commands {
        command.lines.retain(|line| line.count > 0);
    }
    Some(list)
}

/// A band for any other game. Only the player's own list has that game's prices, so its leader's
/// line is copied, and its other lines are drawn at random for as long as the points last.
fn band_like(own: &ArmyList, points: Halves, name: String, roller: &mut Roller) -> ArmyList {
    const MOST_LINES: usize = 60;

    let mut band = ArmyList {
        name,
        limit: Some(points),
        edition: own.edition,
        ..ArmyList::default()
    };
    let command = band.add_command("");
    let cost_of = |line: &Line| own.points(line).unwrap_or_default();

    let mut left = points;
    let mut next = own.leaders_line().or(own.lines().next());
    while let Some(line) = next.filter(|_| band.lines().count() < MOST_LINES) {
        left = left - cost_of(line);
        band.add_line(command, as_a_stranger(&band, line));

        let is_affordable = |line: &&Line| cost_of(line) > Halves::ZERO && cost_of(line) <= left;
        next = draw(
            &own.lines().filter(is_affordable).collect::<Vec<_>>(),
            roller,
        )
        .copied();
    }
    band
}

/// A copy of one of the player's lines, which has none of his names but says what it is like.
fn as_a_stranger(band: &ArmyList, line: &Line) -> Line {
    let number = band.lines().count() + 1;
    let mut copy = Line {
        name: format!("Rival {number}, like {}", line.label()),
        available: None,
        note: String::new(),
        ..line.clone()
    };
    if let Some(general) = &mut copy.general {
        general.name.clear();
    }
    copy
}

/// A name that no side has yet, for as long as there is one.
fn name_of_a_band(state: &State, roller: &mut Roller) -> String {
    let unused: Vec<&str> = NAMES
        .into_iter()
        .filter(|name| unused_name(state, name) == *name)
        .collect();
    draw(&unused, roller)
        .copied()
        .unwrap_or(NAMES[0])
        .to_owned()
}

fn unused_name(state: &State, wanted: &str) -> String {
    let is_free = |name: &str| {
        state
            .current_sides()
            .all(|side| !same_name(&side.name, name))
    };
    if is_free(wanted) {
        wanted.to_owned()
    } else {
        numbered_name(wanted, is_free)
    }
}
