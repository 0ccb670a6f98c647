//! The parts of the Campaign screen's side panel for the time between battles: the throws that are
//! owed on the career tables, the league, and the purses. Each is shown only under its rule.

use iced::widget::{Column, column, row, text};
use iced::{Center, Element, Fill};

use super::Message;
use super::links::operation_links;
use super::operation::Operation;
use crate::campaign::story::between_battles::describe_fixture;
use crate::campaign::{Node, SideId, State};
use crate::text::{counted, listed, shortened};
use crate::ui::screen::ScreenContext;
use crate::ui::widget::{bold, link, one_line, primary_button, section, side_mark, small};

/// The most sides or fixtures that are listed.
const MOST_ROWS: usize = 32;

pub fn throws_owed(context: ScreenContext<'_>) -> Option<Column<'_, Message>> {
    let count = context
        .campaign
        .state()
        .throws_to_make_by(context.viewer)
        .count();
    (count > 0 && context.can_referee()).then(|| {
        let button = primary_button(
            format!("Make {}…", counted(count, "throw")),
            Message::Do(Operation::Throw),
        );
        let advice = small("The computer makes any that are left when days pass.");
        section("Careers", column![button, advice].spacing(4))
    })
}

pub fn league(context: ScreenContext<'_>) -> Option<Column<'_, Message>> {
    let state = context.campaign.state();
    let rule = state.rules.league?;
    let is_umpire = context.viewer.is_none();

    let standings = state
        .standings(rule)
        .into_iter()
        .take(MOST_ROWS)
        .map(|(side, record)| {
            let results = format!("W{} D{} L{}", record.won, record.drawn, record.lost);
            side_row(state, side, Some(results), record.points(rule).to_string())
        });
    let fixtures = state.fixtures_to_play().take(MOST_ROWS).map(|sides| {
        let record =
            is_umpire.then(|| link("Record…", Message::Do(Operation::RecordFixture(sides))));
        row![text(describe_fixture(state, sides)).width(Fill), record]
            .align_y(Center)
            .into()
    });
    let byes = state
        .league
        .latest_round()
        .into_iter()
        .flat_map(|round| &round.byes);
    let byes = listed(byes.map(|&side| state.name(Node::Side(side))));

    let content = Column::with_children(standings)
        .extend(fixtures)
        .push((!byes.is_empty()).then(|| small(format!("A bye for {byes}."))))
        .push(
            (is_umpire && !is_league_in_front(state))
                .then(|| link("Next round…", Message::Do(Operation::NextRound))),
        );
    Some(section(&rule.pairing.to_string(), content.spacing(5)))
}

/// Whether the league takes the place of the map, as it does when there is none.
pub fn is_league_in_front(state: &State) -> bool {
    state.rules.league.is_some()
        && state.theatre.places.is_empty()
        && state.theatre.picture.is_none()
}

/// Each side's purse. A side is shown only its own.
pub fn purses(context: ScreenContext<'_>) -> Option<Column<'_, Message>> {
    context.campaign.state().rules.purse?;
    // A side's view does not hold its army lists.
    let state = context.solo.unwrap_or(context.campaign).state();
    let sides = state
        .regular_sides()
        .filter(|&side| context.viewer.is_none_or(|viewer| viewer == side));

    let mut list = Column::new().spacing(2);
    for side in sides.take(MOST_ROWS) {
        let has_several_armies = state.armies_of(side).count() > 1;
        let recruiting = state
            .armies_of(side)
            .filter(|_| context.can_referee())
            .map(|army| {
                let label = if has_several_armies {
                    format!("Recruit for {}…", shortened(&army.list.name, 20))
                } else {
                    "Recruit…".to_owned()
                };
                (label, Operation::Recruit(army.formation))
            });
        let paying = context
            .viewer
            .is_none()
            .then(|| ("Pay…".to_owned(), Operation::Pay(side)));

        list = list
            .push(side_row(
                state,
                side,
                None,
                state.purse_of(side).to_string(),
            ))
            .push(operation_links(recruiting.chain(paying)));
    }
    Some(section("Purse", list))
}

fn side_row<'a>(
    state: &'a State,
    side: SideId,
    detail: Option<String>,
    figure: String,
) -> Element<'a, Message> {
    let name = one_line(text(state.name(Node::Side(side))), Fill);
    row![
        side_mark(state.side_colour(side)),
        name,
        detail.map(small),
        bold(figure)
    ]
    .spacing(8)
    .align_y(Center)
    .into()
}
