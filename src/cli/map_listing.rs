//! The part of the `show` command's output that covers the sides, the map and the forces on it. The
//! structs are serialised for `--json`, so their field names are part of the program's interface,
//! and `Display` gives the plain text.

use std::fmt;

use serde::Serialize;

use crate::campaign::roster::Headcount;
use crate::campaign::theatre::{Contact, Force, Position};
use crate::campaign::{Date, ForceTitles, Node, SideId, State};
use crate::rules::march_time::MarchTime;
use crate::rules::operations::Going;

#[derive(Serialize)]
pub struct MapListing {
    sides: Vec<SideLine>,
    places: Vec<PlaceLine>,
    routes: Vec<RouteLine>,
    forces: Vec<ForceLine>,
    contacts: Vec<ContactLine>,
    sightings: Vec<SightingLine>,
}

#[derive(Serialize)]
struct SideLine {
    name: String,
    /// The side's victory points.
    points: i32,
    /// The prisoners that the side holds. `None` in another side's view, which cannot know.
    prisoners: Option<Headcount>,
}

#[derive(Serialize)]
struct PlaceLine {
    name: String,
    owner: Option<String>,
}

#[derive(Serialize)]
struct RouteLine {
    from: String,
    to: String,
    days: serde_json::Number,
    /// The days from `to` to `from`.
    days_back: serde_json::Number,
    going: Going,
    cut: bool,
}

#[derive(Serialize)]
struct ForceLine {
    name: String,
    /// The name, with the side if another side has a force of that name.
    #[serde(skip)]
    title: String,
    side: String,
    player: Option<String>,
    place: Option<String>,
    whereabouts: String,
    strength: Headcount,
    stragglers: Headcount,
    orders: Vec<String>,
}

#[derive(Serialize)]
struct ContactLine {
    place: Option<String>,
    forces: Vec<String>,
    date: Date,
    /// The hour at which it began, such as `11:20`. `None` if the umpire made it.
    time: Option<String>,
    /// The forces that came up later, or still could.
    arrivals: Vec<ArrivalLine>,
    text: String,
}

#[derive(Serialize)]
struct ArrivalLine {
    force: String,
    side: String,
    time: String,
    /// The place from which its road comes.
    from: Option<String>,
    has_joined: bool,
    #[serde(skip)]
    text: String,
}

#[derive(Serialize)]
struct SightingLine {
    by: String,
    date: Date,
    text: String,
}

fn place_at(state: &State, position: Position) -> Option<String> {
    match position {
        Position::At(place) => Some(state.theatre.place_name(place).to_owned()),
        Position::Away | Position::Road(_) => None,
    }
}

/// A length in days, to three decimal places. A whole number is written without any.
fn as_days(length: MarchTime) -> serde_json::Number {
    let days = (length.in_days() * 1_000.0).round() / 1_000.0;
    let with_decimals = serde_json::Number::from_f64(days).filter(|_| days.fract() != 0.0);
    with_decimals.unwrap_or_else(|| (days as u32).into())
}

fn side_name(state: &State, side: SideId) -> String {
    state.name(Node::Side(side)).into_owned()
}

impl ForceLine {
    fn new(state: &State, titles: &ForceTitles, force: &Force) -> Self {
        let theatre = &state.theatre;
        let status = theatre.status_of(force.id);
        Self {
            name: force.name.clone(),
            title: titles.title(force),
            side: side_name(state, force.side),
            player: Some(force.player.clone()).filter(|player| !player.is_empty()),
            place: place_at(state, status.position),
            whereabouts: theatre.whereabouts(status.position),
            strength: state.strength_of(force),
            stragglers: state.units_of(force).map(|unit| unit.stragglers).sum(),
            orders: theatre.orders_in_words(force.id),
        }
    }
}

fn arrivals(state: &State, contact: &Contact) -> Vec<ArrivalLine> {
    let joined = state
        .forces_in(contact)
        .filter_map(|force| Some((force, contact.approach_of(force.id)?)));
    let lines = joined
        .chain(state.within_reach_of(contact))
        .map(|(force, approach)| {
            let has_joined = contact.forces.contains(&force.id);
            let could = if has_joined {
                ""
            } else {
                " could march to the guns"
            };
            ArrivalLine {
                force: force.name.clone(),
                side: side_name(state, force.side),
                time: approach.when.time.to_string(),
                from: approach
                    .by
                    .map(|place| state.theatre.place_name(place).to_owned()),
                has_joined,
                text: format!(
                    "{}{could}. {}",
                    state.title_of(force),
                    state.entry_to(contact, force)
                ),
            }
        });
    lines.collect()
}

impl MapListing {
    /// Lists the map. If the state is one side's view and not the umpire's, `viewer` is that side.
    pub fn of(state: &State, viewer: Option<SideId>) -> Self {
        let theatre = &state.theatre;
        let titles = ForceTitles::of(state);
        let sides = state.current_sides().map(|side| {
            let prisoners = theatre.prisoners.get(&side.id).copied().unwrap_or_default();
            SideLine {
                name: side.name.clone(),
                points: theatre.victory_points(side.id),
                prisoners: viewer
                    .is_none_or(|viewer| viewer == side.id)
                    .then_some(prisoners),
            }
        });
        let places = theatre.places.values().map(|place| PlaceLine {
            name: place.name.clone(),
            owner: place.owner.map(|side| side_name(state, side)),
        });
        let routes = theatre.routes.values().map(|route| RouteLine {
            from: theatre.place_name(route.ends[0]).to_owned(),
            to: theatre.place_name(route.ends[1]).to_owned(),
            days: as_days(route.length),
            days_back: as_days(route.length_from(route.ends[1])),
            going: route.going,
            cut: route.is_cut,
        });
        let contacts = state.contacts().map(|contact| ContactLine {
            place: place_at(state, contact.site),
            date: contact.on,
            time: contact.at.map(|time| time.to_string()),
            arrivals: arrivals(state, contact),
            forces: state
                .forces_in(contact)
                .map(|force| force.name.clone())
                .collect(),
            text: format!(
                "{}: {}",
                state.contact_title(contact),
                state.contact_parties(contact)
            ),
        });
        let sightings = theatre.sightings.values().map(|sighting| SightingLine {
            by: side_name(state, sighting.by),
            date: sighting.last_seen(state.date),
            text: sighting.words(state),
        });

        Self {
            sides: sides.collect(),
            places: places.collect(),
            routes: routes.collect(),
            forces: theatre
                .forces
                .values()
                .map(|force| ForceLine::new(state, &titles, force))
                .collect(),
            contacts: contacts.collect(),
            sightings: sightings.collect(),
        }
    }
}

/// Writes nothing for a campaign that is only a roster.
impl fmt::Display for MapListing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.places.is_empty() && self.forces.is_empty() {
            return Ok(());
        }

        for side in &self.sides {
            write!(f, "\n{}: victory points {}", side.name, side.points)?;
            if let Some(prisoners) = side.prisoners {
                write!(f, ", prisoners held {prisoners}")?;
            }
            writeln!(f)?;

            let held = self
                .places
                .iter()
                .filter(|place| place.owner.as_ref() == Some(&side.name));
            let held = crate::text::listed(held.map(|place| &place.name));
            if !held.is_empty() {
                writeln!(f, "  Holds {held}")?;
            }
            for force in self.forces.iter().filter(|force| force.side == side.name) {
                let orders = if force.orders.is_empty() {
                    "No orders".to_owned()
                } else {
                    force.orders.join("; ")
                };
                writeln!(
                    f,
                    "  {}, {} strong, {}. {orders}",
                    force.title, force.strength, force.whereabouts
                )?;
            }
            for sighting in self
                .sightings
                .iter()
                .filter(|sighting| sighting.by == side.name)
            {
                writeln!(f, "  Seen on {}: {}", sighting.date, sighting.text)?;
            }
        }

        for contact in &self.contacts {
            writeln!(f, "\n{}", contact.text)?;
            if let Some(time) = &contact.time {
                writeln!(f, "  It began at {time} on {}", contact.date)?;
            }
            for arrival in &contact.arrivals {
                writeln!(f, "  {}", arrival.text)?;
            }
        }
        Ok(())
    }
}
