//! The Campaign screen's inspector for a selected place, route, sighting, rider or session. Forces
//! and contacts have inspectors of their own, and with nothing selected the panel shows `overview`.
//!
//! Only the umpire is given the buttons that change anything here.

use iced::widget::{Column, column, row, text};
use iced::{Element, Fill};

use super::operation::Operation;
use super::{CampaignScreen, Message, Selected};
use crate::campaign::story::courier;
use crate::campaign::theatre::{Place, Position, Route, Session};
use crate::campaign::{Node, State};
use crate::text::{capitalised, listed, shortened};
use crate::ui::dialog::theatre::rider::RiderOperation;
use crate::ui::screen::ScreenContext;
use crate::ui::theme;
use crate::ui::widget::{bold, button_row, labelled_values, link, muted};

/// Starts an inspector with a name, a line about it, and a link back to the overview.
pub(super) fn header<'a>(name: &str, subtitle: String) -> Column<'a, Message> {
    let name = bold(shortened(name, 80))
        .size(theme::NAME_SIZE)
        .width(Fill)
        .wrapping(text::Wrapping::WordOrGlyph);
    let top = row![name, link("Overview", Message::Select(None))];
    column![column![top, muted(subtitle)].spacing(2)]
}

pub(super) fn operation_buttons<'a>(
    operations: impl IntoIterator<Item = (impl Into<String>, Operation)>,
) -> Element<'a, Message> {
    button_row(
        operations
            .into_iter()
            .map(|(label, operation)| (Into::<String>::into(label), Some(Message::Do(operation)))),
    )
}

/// A table of labels and values, without the values that are empty.
pub(super) fn details<'a>(
    rows: impl IntoIterator<Item = (&'a str, String)>,
) -> Column<'a, Message> {
    let rows = rows.into_iter().filter(|(_, value)| !value.is_empty());
    labelled_values(rows.map(|(label, value)| (muted(label), text(value))))
}

impl CampaignScreen {
    /// The inspector for what is selected, or `None` if that no longer exists.
    pub(super) fn inspect<'a>(
        &'a self,
        selected: Selected,
        context: ScreenContext<'a>,
    ) -> Option<Column<'a, Message>> {
        let state = context.campaign.state();
        let is_umpire = context.viewer.is_none();
        let theatre = &state.theatre;
        let mut operations = vec![("Change…", Operation::Edit(selected))];

        let page = match selected {
            Selected::Force(id) => {
                return self.inspect_force(state, theatre.forces.get(&id)?, is_umpire);
            }
            Selected::Contact(id) => {
                return Some(self.inspect_contact(state, theatre.contacts.get(&id)?, context));
            }
            Selected::Rider(id) => {
                let rider = theatre.couriers.riders.get(&id)?;
                let operations = RiderOperation::for_rider(rider)
                    .map(|operation| (operation.to_string(), Operation::Rider(id, operation)));
                let page = header(
                    &capitalised(&courier::title(state, rider)),
                    courier::progress(state, rider),
                );
                return Some(
                    page.push(text(courier::contents(state, rider)))
                        .push(operation_buttons(operations)),
                );
            }
            Selected::Place(id) => place_page(state, theatre.places.get(&id)?),
            Selected::Route(id) => {
                let route = theatre.routes.get(&id)?;
                if route.is_cut {
                    operations.push(("Mend it", Operation::Mend(id)));
                } else {
                    operations.push(("Cut it", Operation::Cut(id)));
                    operations.push(("Play a raid…", Operation::Raid(id)));
                }
                route_page(state, route)
            }
            Selected::Sighting(side, subject) => {
                // A sighting can be removed, but not changed.
                operations.clear();
                let sighting = theatre.sightings.get(&(side, subject))?;
                let seen = format!(
                    "Seen by {} on {}",
                    state.name(Node::Side(side)),
                    sighting.last_seen(state.date)
                );
                header(&sighting.words(state), seen)
            }
            Selected::Session(id) => {
                let session = theatre.sessions.get(&id)?;
                let label = if session.is_played {
                    "Not played yet"
                } else {
                    "Mark as played"
                };
                operations.push((label, Operation::MarkPlayed(id, !session.is_played)));
                operations.push(("Earlier", Operation::MoveSession(id, -1)));
                operations.push(("Later", Operation::MoveSession(id, 1)));
                session_page(state, session)
            }
        };
        operations.push(("Remove", Operation::Remove(selected)));

        Some(page.push(is_umpire.then(|| operation_buttons(operations))))
    }
}

fn place_page<'a>(state: &State, place: &Place) -> Column<'a, Message> {
    let theatre = &state.theatre;
    let owner = match place.owner {
        Some(side) => state.name(Node::Side(side)).into_owned(),
        None => "Nobody".to_owned(),
    };
    let forces_here = theatre
        .forces
        .values()
        .filter(|force| theatre.status_of(force.id).position == Position::At(place.id));
    let base = if place.is_base { ", and a base" } else { "" };

    header(&place.name, format!("{}{base}", place.country)).push(details([
        ("Owner", owner),
        ("Victory points", place.points.to_string()),
        ("Siege", state.describe_siege(place.id).unwrap_or_default()),
        (
            "Forces",
            listed(forces_here.map(|force| state.title_of(force))),
        ),
    ]))
}

/// A route's going, and how long it takes to march at each pace.
fn route_page<'a>(state: &'a State, route: &Route) -> Column<'a, Message> {
    let times = state.rules.operations.gaits.iter().map(|gait| {
        let [there, back] = route.ends.map(|end| route.time_from(end, gait.percent));
        let time = if there == back {
            there.to_string()
        } else {
            format!("{there}, and {back} back")
        };
        (gait.name.as_str(), time)
    });
    let cut = if route.is_cut { ", cut" } else { "" };

    header(
        &state.theatre.route_name(route),
        format!("{}{cut}", route.going),
    )
    .push(details(times))
}

fn session_page<'a>(state: &'a State, session: &'a Session) -> Column<'a, Message> {
    let mut battles: Vec<String> = session
        .battles
        .iter()
        .map(|battle| capitalised(battle))
        .collect();
    for contact in state.contacts() {
        if contact.session == Some(session.id) {
            battles.push(capitalised(&state.contact_title(contact)));
        }
    }
    let [first_day, last_day] = session.span;
    let status = if session.is_played {
        "played"
    } else {
        "planned"
    };

    header(&session.name, format!("{}, {status}", session.night))
        .push(details([
            (
                "Campaign days",
                format!("{} to {}", first_day.short(), last_day.medium()),
            ),
            ("Players", listed(&session.players)),
            ("Battles", battles.join("; ")),
        ]))
        .push((!session.notes.is_empty()).then(|| text(&session.notes)))
}
