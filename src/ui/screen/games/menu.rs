//! The menu of games: a card for each rule set, under any unfinished games and any contact on the
//! map that is waiting to be fought.

use iced::widget::{Column, column, row, space};
use iced::{Center, Element, Fill};

use super::{GameContext, Games, Message, Page, RULE_SETS};
use crate::ui::theme;
use crate::ui::widget::{
    banner, bold, card, muted, one_line, screen_layout, scrolling, secondary_button, section,
    toolbar,
};

pub fn view<'a>(games: &'a Games, context: GameContext) -> Element<'a, Message> {
    let toolbar = toolbar("Play a game")
        .push(space().width(Fill))
        .push(secondary_button("Open a scenario…", Message::OpenScenario))
        .push(secondary_button(
            "Play-test DBM",
            Message::Show(Page::Playtest),
        ))
        .push(secondary_button("Odds", Message::Show(Page::Odds)))
        .push(secondary_button("Back", Message::Leave));

    let cleared = games.cleared.as_ref().map(|game| {
        let notice = muted(format!("{} was cleared away.", game.title()));
        row![
            notice,
            secondary_button("Bring it back", Message::BringBack)
        ]
        .spacing(12)
        .align_y(Center)
    });
    let rule_sets = RULE_SETS.iter().enumerate().map(|(index, rule_set)| {
        let description = column![
            bold(rule_set.name).size(theme::NAME_SIZE),
            muted(rule_set.description)
        ];
        let content = row![
            description.spacing(3).width(Fill),
            secondary_button(rule_set.set_up_label, Message::SetUp(index))
        ];
        card(content.spacing(16).padding([10, 14]).align_y(Center)).into()
    });
    let advice = match context.campaign {
        Some(_) => {
            "Those who are on the roster take the result back to it, once you have looked \
            it over."
        }
        None => {
            "These are one-off games. To keep their results, play them from a campaign’s \
            Battles screen."
        }
    };

    let page = column![
        contact_notice(games, context),
        unfinished_list(
            games.unfinished_titles(),
            Message::Resume,
            Message::ClearAwayOther
        ),
        cleared,
        Column::with_children(rule_sets).spacing(10),
        muted(advice)
    ];
    screen_layout(
        toolbar,
        scrolling(
            page.spacing(14)
                .padding(iced::padding::right(14))
                .max_width(834),
        ),
        None,
    )
}

/// Names the contact that a game is being chosen for, or else offers the first that is waiting.
fn contact_notice<'a>(games: &Games, context: GameContext) -> Option<Element<'a, Message>> {
    let state = context.state()?;
    let describe = |contact| {
        format!(
            "{}: {}.",
            state.contact_title(contact),
            state.contact_parties(contact)
        )
    };

    if let Some(chosen) = games.contact(context) {
        let advice = "Choose the rules, and the forces will be filled in.";
        return Some(bold(format!("{} {advice}", describe(chosen))).into());
    }
    let waiting = state.contacts().find(|contact| !contact.is_put_off)?;
    let button = secondary_button("Fight this", Message::Fight(waiting.id));
    Some(banner(describe(waiting), row![button], |palette| palette.warning).into())
}

/// The unfinished games, latest first, or `None` if there are none. The messages take a game's
/// index.
pub fn unfinished_list<'a, M: Clone + 'a>(
    titles: Vec<String>,
    resume: fn(usize) -> M,
    clear_away: fn(usize) -> M,
) -> Option<Element<'a, M>> {
    const MOST_HEIGHT: f32 = 190.0;

    if titles.is_empty() {
        return None;
    }
    let rows = titles.into_iter().enumerate().rev().map(|(index, title)| {
        let actions = [
            secondary_button("Clear away", clear_away(index)),
            secondary_button("Go on with it", resume(index)),
        ];
        let cells = row![one_line(bold(title), Fill)].extend(actions.map(Element::from));
        cells.spacing(8).padding([6, 12]).align_y(Center).into()
    });
    let list = card(scrolling(Column::with_children(rows))).max_height(MOST_HEIGHT);
    Some(section("Unfinished games", list).into())
}
