//! The dialogs for how the war is won: the victory conditions, awards of victory points, and
//! alliances.

use super::{Options, place_options, side_options};
use crate::campaign::Command;
use crate::campaign::command::MapCommand;
use crate::campaign::theatre::{Capture, Goal};
use crate::campaign::{Date, SideId, State};
use crate::text::whole_number;
use crate::ui::form::{Fields, Form, Width, optional};
use crate::ui::form::{or_none, text_or_empty};

/// The form for the conditions that end the campaign.
pub fn goal(state: &State) -> Form<Command> {
    let present = state.theatre.goal;
    let mut fields = Fields::default();
    let points = fields.width(Width::Half).parsed(
        "The first side to this many points",
        text_or_empty(present.points),
        "No target",
        optional(|text| whole_number(text, 1..=9_999)),
    );
    let last_day = fields.parsed(
        "The side with most points on this day",
        text_or_empty(present.last_day),
        "No last day",
        optional(str::parse::<Date>),
    );
    let side = fields.choice(
        "This side",
        or_none("No side", side_options(state)),
        &present.capture.map(|capture| capture.side),
    );
    let place = fields.choice(
        "By taking this place",
        or_none("No place", place_options(state)),
        &present.capture.map(|capture| capture.place),
    );
    let last_standing = fields.width(Width::Whole).tick_box(
        "A side that has no enemy left in the field",
        present.last_standing,
    );
    Form::new("Who wins?", "Done", fields, move |answers| {
        let capture = match (side.get(answers)?, place.get(answers)?) {
            (Some(_), None) => return Err(place.error("choose the place that it must take")),
            (None, Some(_)) => return Err(side.error("choose the side that must take it")),
            (side, place) => side.zip(place).map(|(side, place)| Capture { side, place }),
        };
        let goal = Goal {
            points: points.get(answers)?,
            last_day: last_day.get(answers)?,
            capture,
            last_standing: last_standing.get(answers)?,
        };
        Ok(MapCommand::SetGoal(goal).into())
    })
    .with_introduction(
        "Whichever comes first ends the campaign. It is judged at the end of each day, and after \
         each contact.",
    )
}

/// The form for awarding victory points, filled in with `points` for `side` or else the first side.
/// Gives `None` if there are no sides.
pub fn award(state: &State, side: Option<SideId>, points: i16) -> Option<Form<Command>> {
    let options = side_options(state);
    let mut fields = Fields::default();
    let points = fields.width(Width::Half).number(
        "Points, or a minus to take some away",
        points,
        -999..=999,
    );
    let side = fields.choice("To", options.clone(), &side.unwrap_or(options.first()?.1));

    Some(Form::new(
        "Award victory points",
        "Award",
        fields,
        move |answers| {
            Ok(MapCommand::AwardPoints {
                side: side.get(answers)?,
                points: points.get(answers)?,
            }
            .into())
        },
    ))
}

/// The form for making or ending an alliance. Gives `None` if there are fewer than two sides.
pub fn alliance(state: &State) -> Option<Form<Command>> {
    const MOST_SIDES_IN_PAIRS: usize = 6;

    let options = side_options(state);
    let form = match options.len() {
        0 | 1 => return None,
        2..=MOST_SIDES_IN_PAIRS => alliance_of_every_pair(state, &options),
        _ => alliance_of_one_pair(state, options)?,
    };
    Some(form.with_introduction(
        "Sides are enemies unless you say otherwise. Allies pass each other, share bases and see \
         each other’s forces.",
    ))
}

/// A form with a tick box for each pair of sides.
fn alliance_of_every_pair(state: &State, options: &Options<SideId>) -> Form<Command> {
    let mut fields = Fields::default();
    let mut pairs = Vec::new();
    for (index, (first, one)) in options.iter().enumerate() {
        for (second, other) in &options[index + 1..] {
            let were_allied = !state.theatre.are_hostile(*one, *other);
            let tick = fields.tick_box(&format!("{first} and {second} are allies"), were_allied);
            pairs.push(([*one, *other], were_allied, tick));
        }
    }

    Form::new("Allies and enemies", "Done", fields, move |answers| {
        let mut changes = Vec::new();
        for &(sides, were_allied, ref tick) in &pairs {
            let are_allied = tick.get(answers)?;
            if are_allied != were_allied {
                changes.push(MapCommand::SetAlliance { sides, are_allied }.into());
            }
        }
        Ok(Command::Several(changes))
    })
}

/// A form that chooses two sides, for a campaign with too many to list every pair.
fn alliance_of_one_pair(state: &State, options: Options<SideId>) -> Option<Form<Command>> {
    let mut fields = Fields::default();
    let pair = [options.first()?.1, options.get(1)?.1];
    let one = fields
        .width(Width::Third)
        .choice("This side", options.clone(), &pair[0]);
    let other = fields.choice("And this", options.clone(), &pair[1]);
    let are_allied = fields.choice(
        "Are now",
        vec![("Allies".to_owned(), true), ("Enemies".to_owned(), false)],
        &state.theatre.are_hostile(pair[0], pair[1]),
    );
    let form = Form::new("Allies and enemies", "Done", fields, move |answers| {
        let sides = [one.get(answers)?, other.get(answers)?];
        let are_allied = are_allied.get(answers)?;
        Ok(MapCommand::SetAlliance { sides, are_allied }.into())
    });
    Some(form)
}
