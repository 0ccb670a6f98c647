//! The Campaign screen's side panel while nothing is selected. It shows the next game night, the
//! contacts that are waiting to be fought, what is due, the latest news, the sessions, and the
//! score.

use iced::widget::{Column, Row, button, column, row, text};
use iced::{Center, Element, Fill};
use strum::VariantArray;

use super::after_battle::after_the_battle;
use super::between_battles::{is_league_in_front, league, purses, throws_owed};
use super::links::operation_links;
use super::operation::Operation;
use super::{CampaignScreen, Message, Selected};
use crate::campaign::story::digest;
use crate::campaign::theatre::{Contact, Session};
use crate::campaign::{Date, Node, State};
use crate::text::{counted, listed, shortened};
use crate::ui::dialog::theatre::schedule::DueKind;
use crate::ui::screen::ScreenContext;
use crate::ui::theme;
use crate::ui::widget::{bold, link, muted, one_line, section, side_mark, small};

/// The most contacts, sessions or sides that are listed.
const MOST_ROWS: usize = 12;
const DATE_WIDTH: f32 = 44.0;

fn dated_line<'a>(date: Date, words: &str) -> Row<'a, Message> {
    row![
        small(date.short()).width(DATE_WIDTH),
        text(shortened(words, 150))
            .size(theme::DETAIL_SIZE)
            .width(Fill)
            .wrapping(text::Wrapping::WordOrGlyph)
    ]
    .spacing(4)
}

/// A row that selects something when it is clicked.
fn selectable_row<'a>(
    content: impl Into<Element<'a, Message>>,
    selected: Selected,
) -> Element<'a, Message> {
    button(content)
        .padding([4, 6])
        .width(Fill)
        .style(theme::clickable_row)
        .on_press(Message::Select(Some(selected)))
        .into()
}

impl CampaignScreen {
    pub(super) fn overview<'a>(&'a self, context: ScreenContext<'a>) -> Column<'a, Message> {
        let state = context.campaign.state();
        let is_umpire = context.viewer.is_none();
        let contacts: Vec<_> = state
            .contacts()
            .take(MOST_ROWS)
            .map(|contact| contact_row(state, contact))
            .collect();

        column![
            state.theatre.next_session().map(next_session_heading),
            (!contacts.is_empty())
                .then(|| section("Waiting to be fought", Column::with_children(contacts))),
            after_the_battle(state),
            throws_owed(context),
            league(context).filter(|_| !is_league_in_front(state)),
            purses(context),
            section("Due next", self.due_list(state, is_umpire)),
            self.news_section(state),
            (is_umpire || !state.theatre.sessions.is_empty())
                .then(|| section("Sessions", sessions(state, is_umpire))),
            // A league with no map is decided by its table.
            (!is_league_in_front(state))
                .then(|| section("Victory points", scores(state, is_umpire))),
            the_computer(state, is_umpire),
        ]
    }

    /// What is due to happen. The umpire can cancel what was scheduled, and schedule more.
    fn due_list<'a>(&self, state: &State, is_umpire: bool) -> Column<'a, Message> {
        let theatre = &state.theatre;
        let mut list = Column::new().spacing(4);

        for (date, description) in &self.due {
            let line = dated_line(*date, description);
            // The list also has things that were never scheduled, such as a force's arrival.
            let mut scheduled = theatre.scheduled.values();
            if is_umpire
                && let Some(due) = scheduled
                    .find(|due| due.on == *date && state.describe_scheduled(due) == *description)
            {
                let links = row![
                    link("Change…", Message::Do(Operation::Reschedule(due.id))).padding([0, 4]),
                    link("Cancel", Message::Do(Operation::CancelScheduled(due.id))).padding([0, 4]),
                ];
                let more = column![
                    digest::effects_of(state, due).map(|effects| small(effects).width(Fill)),
                    links
                ];
                list = list
                    .push(line)
                    .push(more.padding(iced::padding::left(DATE_WIDTH)));
            } else {
                list = list.push(line);
            }
        }
        if self.due.is_empty() {
            list = list.push(muted("Nothing yet."));
        }
        if is_umpire {
            list = list.push(operation_links(
                DueKind::VARIANTS
                    .iter()
                    .map(|&kind| (format!("{kind}…"), Operation::Schedule(kind))),
            ));
        }
        list
    }

    fn news_section<'a>(&self, state: &State) -> Option<Column<'a, Message>> {
        if self.news.is_empty() {
            return None;
        }
        let has_played = state
            .theatre
            .sessions
            .values()
            .any(|session| session.is_played);
        let heading = if has_played {
            "Last time, and since"
        } else {
            "So far"
        };
        let lines = self
            .news
            .iter()
            .map(|(date, event)| dated_line(*date, event).into());
        Some(section(heading, Column::with_children(lines).spacing(4)))
    }
}

fn next_session_heading<'a>(session: &Session) -> Column<'a, Message> {
    let mut when = format!("The game night of {}", session.night);
    let players = listed(&session.players);
    if !players.is_empty() {
        when += &format!(", with {players}");
    }
    column![
        bold(format!("Next: {}", shortened(&session.name, 60))).size(theme::NAME_SIZE),
        muted(when)
    ]
}

fn contact_row<'a>(state: &State, contact: &Contact) -> Element<'a, Message> {
    let mut parties = state.contact_parties(contact);
    if contact.is_put_off && contact.session.is_none() && state.siege_at(contact).is_some() {
        parties += ", under siege";
    } else if contact.is_put_off {
        let session = contact
            .session
            .and_then(|id| state.theatre.sessions.get(&id));
        parties += &format!(
            ", put off to {}",
            session.map_or("another night", |session| &session.name)
        );
    }
    selectable_row(
        column![bold(state.contact_title(contact)), small(parties)],
        Selected::Contact(contact.id),
    )
}

/// The sessions from the next one on, with as many earlier ones as there is room for.
fn sessions(state: &State, is_umpire: bool) -> Column<'_, Message> {
    let sessions = state.theatre.sessions_in_order();
    let first_shown = sessions
        .iter()
        .position(|session| !session.is_played)
        .unwrap_or(sessions.len())
        .min(sessions.len().saturating_sub(MOST_ROWS));
    let rows = sessions
        .iter()
        .zip(1..)
        .skip(first_shown)
        .map(|(session, number): (_, usize)| {
            let when = format!(
                "{}{}",
                if session.is_played { "played " } else { "" },
                session.night.short()
            );
            selectable_row(
                row![
                    one_line(text(format!("{number} · {}", session.name)), Fill),
                    small(when)
                ]
                .align_y(Center),
                Selected::Session(session.id),
            )
        });
    let operations = [
        is_umpire.then(|| ("Plan a session…".to_owned(), Operation::NewSession)),
        (!sessions.is_empty()).then(|| ("Export the dates…".to_owned(), Operation::ExportCalendar)),
    ];
    Column::with_children(rows).push(operation_links(operations.into_iter().flatten()))
}

/// What the computer commander can do, once there are forces on a map.
fn the_computer<'a>(state: &State, is_umpire: bool) -> Option<Column<'a, Message>> {
    let operations = [
        ("Suggest orders…", Operation::SuggestOrders, true),
        ("Who commands…", Operation::ChooseCommanders, is_umpire),
        ("Is it fair?…", Operation::IsItFair, is_umpire),
    ];
    let links = operations
        .into_iter()
        .filter(|&(.., is_offered)| is_offered)
        .map(|(label, operation, _)| (label.to_owned(), operation));

    let is_of_use = !state.theatre.forces.is_empty() && !state.theatre.routes.is_empty();
    is_of_use.then(|| section("The computer", operation_links(links)))
}

/// Each side's victory points and prisoners, how the campaign is won, and who are allies.
fn scores(state: &State, is_umpire: bool) -> Column<'_, Message> {
    let theatre = &state.theatre;
    let sides = state.current_sides().take(MOST_ROWS).map(|side| {
        let prisoners = theatre
            .prisoners
            .get(&side.id)
            .map(|men| small(counted(men.0 as usize, "prisoner")));
        let name = one_line(text(&side.name), Fill);
        row![
            side_mark(state.side_colour(side.id)),
            name,
            prisoners,
            bold(theatre.victory_points(side.id).to_string())
        ]
        .spacing(8)
        .align_y(Center)
        .into()
    });
    let allies = theatre.allies.iter().map(|&(one, other)| {
        format!(
            "{} and {} are allies.",
            state.name(Node::Side(one)),
            state.name(Node::Side(other))
        )
    });
    let conditions = digest::goals(state)
        .into_iter()
        .chain(allies)
        .collect::<Vec<_>>()
        .join(" ");
    let operations = [
        ("Who wins…", Operation::SetGoal),
        ("Award…", Operation::AwardPoints),
        ("Allies…", Operation::SetAlliance),
    ]
    .into_iter()
    .filter(|_| is_umpire);
    let operations = operations
        .chain([("Print the roster…", Operation::PrintRoster)])
        .map(|(label, operation)| (label.to_owned(), operation));
    Column::with_children(sides)
        .push((!conditions.is_empty()).then(|| small(conditions)))
        .push(operation_links(operations))
        .spacing(5)
}
