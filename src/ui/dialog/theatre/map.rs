//! The dialogs for drawing the map: its places and routes, reported sightings of the enemy, and the
//! picture under it.

use std::path::Path;

use super::side_options;
use crate::campaign::Command;
use crate::campaign::State;
use crate::campaign::command::MapCommand;
use crate::campaign::theatre::{Place, Position, Route};
use crate::import::{MAX_BYTES, picture};
use crate::rules::experience::Strength;
use crate::rules::march_time::MarchTime;
use crate::store::files;
use crate::ui::browse::FileRequest;
use crate::ui::effect::Effect;
use crate::ui::form::{Fields, Form, Width, optional, or_none, text_or_empty};

/// The form filled in from a place. It changes the place of that id, or adds it if there is none.
pub fn place(state: &State, original: Place) -> Form<Command> {
    let is_new = !state.theatre.places.contains_key(&original.id);
    let mut fields = Fields::default();
    let name = fields.width(Width::Half).name("Name", &original.name);
    let owner = fields.choice(
        "Owner",
        or_none("Nobody", side_options(state)),
        &original.owner,
    );
    let country = fields.variant("Terrain", original.country);
    let points = fields.number("Victory points for holding it", original.points, 0..=999);
    let is_base = fields.width(Width::Whole).tick_box(
        "A base: its owner’s forces need an open route to one, to rest or take replacements",
        original.is_base,
    );
    Form::new(
        if is_new {
            "Add a place"
        } else {
            "Change the place"
        },
        "Done",
        fields,
        move |answers| {
            let place = Place {
                name: name.get(answers)?,
                owner: owner.get(answers)?,
                country: country.get(answers)?,
                points: points.get(answers)?,
                is_base: is_base.get(answers)?,
                ..original.clone()
            };
            Ok(if is_new {
                MapCommand::Draw {
                    places: vec![place],
                    routes: Vec::new(),
                }
            } else {
                MapCommand::ChangePlace(place)
            }
            .into())
        },
    )
}

/// Reads a route's length, which may be a time or a distance.
pub(super) fn route_length(text: &str) -> Result<MarchTime, String> {
    let length = text
        .parse::<MarchTime>()
        .map_err(|error| error.to_string())?;
    if (MarchTime::MINUTE..=Route::MAX_LENGTH).contains(&length) {
        Ok(length)
    } else {
        Err(format!(
            "a route takes from a minute to {}",
            Route::MAX_LENGTH
        ))
    }
}

/// The form filled in from a route. It changes the route of that id, or adds it if there is none.
pub fn route(state: &State, original: Route) -> Form<Command> {
    let name = state.theatre.route_name(&original);
    let mut fields = Fields::default();
    let is_new = !state.theatre.routes.contains_key(&original.id);
    let length = fields.width(Width::Third).parsed(
        "Length, on foot",
        original.length.to_string(),
        "2 days, 5 hours or 14 km",
        route_length,
    );
    let length_back = fields.parsed(
        "The other way",
        text_or_empty(original.length_back),
        "The same",
        optional(route_length),
    );
    let going = fields.variant("Going", original.going);
    let gaits = state.rules.operations.gaits.clone();
    let preview_length = length.clone();
    let preview_going = going.clone();
    Form::new(name, "Done", fields, move |answers| {
        let route = Route {
            length: length.get(answers)?,
            length_back: length_back.get(answers)?,
            going: going.get(answers)?,
            ..original
        };
        Ok(if is_new {
            MapCommand::Draw {
                places: Vec::new(),
                routes: vec![route],
            }
        } else {
            MapCommand::ChangeRoute(route)
        }
        .into())
    })
    .with_preview(move |answers| {
        let length = preview_length.get(answers)?;
        let going = preview_going.get(answers)?;
        let times = gaits.iter().map(|gait| {
            format!(
                "{} {}",
                gait.name.to_lowercase(),
                gait.percent.time(length, going)
            )
        });
        Ok(format!(
            "A day’s march is 8 hours. This takes: {}.",
            times.collect::<Vec<_>>().join(", ")
        ))
    })
}

/// The form for telling a side that an enemy is at a position. Gives `None` if there are no sides.
pub fn sighting(state: &State, position: Position) -> Option<Form<Command>> {
    let sides_offered = side_options(state);
    let mut fields = Fields::default();
    let to = fields.width(Width::Third).choice(
        "Shown to",
        sides_offered.clone(),
        &sides_offered.first()?.1,
    );
    let of = fields.choice(
        "Said to be of",
        sides_offered.clone(),
        &sides_offered.last()?.1,
    );
    let about = fields.value("About how many", Strength(500));

    let title = format!("A sighting {}", state.theatre.whereabouts(position));
    let form = Form::new(title, "Add", fields, move |answers| {
        let report = MapCommand::ReportSighting {
            to: to.get(answers)?,
            of: of.get(answers)?,
            position,
            about: about.get(answers)?,
        };
        Ok(report.into())
    });
    Some(form.with_introduction("True or false, it looks to that side like any other."))
}

/// Reads a picture on another thread, and gives the command that puts it under the map.
pub fn use_picture(path: &Path) -> Effect<Command> {
    let path = path.to_owned();
    Effect::background("Reading the picture…", move |_| {
        let bytes = files::read(&path, MAX_BYTES).map_err(|error| error.to_string())?;
        let picture =
            picture::read(&bytes).map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(|| MapCommand::SetPicture(Some(picture)).into())
    })
}

/// Asks for the picture to put under the map.
pub fn choose_picture(folder: &Path) -> Effect<Command> {
    let mut fields = Fields::default();
    let path = fields.path(
        "A PNG or JPEG",
        FileRequest::open(folder, "Pictures", &["png", "jpg", "jpeg"]),
    );
    let form = Form::new("A picture for the map", "Use it", fields, move |answers| {
        path.get(answers)
    })
    .with_introduction("It is copied into the campaign, and every side sees it.");
    Effect::ask(form, |path| use_picture(&path))
}
