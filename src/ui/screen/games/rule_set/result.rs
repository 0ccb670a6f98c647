//! Shows the result of a finished game: first what it cost each side, and then those to whom
//! something happened.

use iced::widget::{Column, column, container, row, text};
use iced::{Center, Element, Fill};

use crate::play::{GameResult, Participant};
use crate::rules::Team;
use crate::text::{capitalised, counted};
use crate::ui::theme;
use crate::ui::widget::{bold, muted, one_line, section, small, team_mark};

/// The most participants who are listed one by one.
const MOST_LISTED: usize = 60;
/// A game with no more participants than this needs no summary beyond its heading.
const FEW: usize = 2;

/// The result. `side_names` is empty for a game whose sides have no names.
pub fn view<'a, Message: 'a>(result: &GameResult, side_names: &[String]) -> Column<'a, Message> {
    if result.participants.len() <= FEW && !result.is_battle {
        return Column::with_children(result.participants.iter().map(participant)).spacing(6);
    }

    let took_part = |team: &Team| result.participants.iter().any(|part| part.team == *team);
    let sides = Team::BOTH
        .into_iter()
        .filter(took_part)
        .map(|team| side_summary(result, team, side_names.get(team as usize)));

    let news: Vec<&Participant> = result
        .participants
        .iter()
        .filter(|part| result.has_news_of(part))
        .collect();
    let not_listed = news.len().saturating_sub(MOST_LISTED);
    let unhurt = result.participants.len() - news.len();
    let details = Column::with_children(news.iter().copied().take(MOST_LISTED).map(participant))
        .push((not_listed > 0).then(|| small(format!("And {not_listed} more."))))
        .push(
            (unhurt > 0)
                .then(|| small(format!("{} came through unhurt.", counted(unhurt, "other")))),
        );

    column![
        Column::with_children(sides).spacing(6),
        (!news.is_empty()).then(|| section("In detail", details.spacing(6)))
    ]
    .spacing(14)
}

fn side_summary<'a, Message: 'a>(
    result: &GameResult,
    team: Team,
    name: Option<&String>,
) -> Element<'a, Message> {
    let heading = name.map(|name| {
        let won = (result.winner == Some(team)).then(|| small("Winner"));
        row![team_mark(team), one_line(bold(name.clone()), Fill), won]
            .spacing(6)
            .align_y(Center)
    });
    container(column![heading, text(result.summary_for(team))].spacing(2))
        .padding([6, 10])
        .width(Fill)
        .style(theme::card)
        .into()
}

fn participant<'a, Message: 'a>(part: &Participant) -> Element<'a, Message> {
    let name = row![
        team_mark(part.team),
        bold(capitalised(&part.who.name)).size(theme::DETAIL_SIZE),
        part.command
            .clone()
            .map(|command| one_line(small(command), Fill))
    ];
    column![
        name.spacing(6).align_y(Center),
        muted(capitalised(&part.summary())).size(theme::DETAIL_SIZE)
    ]
    .into()
}
