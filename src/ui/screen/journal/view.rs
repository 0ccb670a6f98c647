//! Draws the Journal screen: its filters, its rows, and the inspector for the selected entry.
//!
//! A row is an entry, or a *moment*: something that the passing of days did to a unit, such as a
//! rally. Clicks and keys send their messages whoever is looking. `update` and the campaign refuse
//! a change that is not allowed.

use iced::keyboard::key::Named;
use iced::widget::{Column, Row, column, container, row, space, text};
use iced::{Center, Element, Fill};

use super::filter::{self, RowContent, read_date_limit};
use super::{JournalScreen, Message, SEARCH_FIELD, details};
use crate::campaign::fact::Fact;
use crate::campaign::{Campaign, Date, EntryId, EntryStatus, EntryVersion, State, story};
use crate::text::shortened;
use crate::ui::dialog::journal_entry::can_correct;
use crate::ui::screen::side_options;
use crate::ui::theme;
use crate::ui::widget::{
    KeyPress, List, badge, bold, button_row, card, drop_down, empty_state, error_text, inspector,
    list_row, muted, one_line, primary_button, screen_layout, secondary_button, small, text_field,
    toolbar, with_keys,
};

/// How far a consequence is indented from its cause, in pixels.
const INDENT: f32 = 16.0;

impl JournalScreen {
    pub fn view<'a>(&'a self, campaign: &'a Campaign, is_umpire: bool) -> Element<'a, Message> {
        let state = campaign.state();
        let work_area = column![
            self.date_filters(state),
            card(self.list(campaign)).height(Fill)
        ];
        let inspector = inspector(self.inspector(campaign, is_umpire));
        with_keys(
            screen_layout(self.toolbar(state), work_area.spacing(10), Some(inspector)),
            on_key,
        )
        .into()
    }

    fn toolbar(&self, state: &State) -> Row<'_, Message> {
        let (sides, side) = side_options(state, "All sides", self.filter.side);
        let followed = match self.filter.about {
            Some(node) => format!("{}…", shortened(&state.name(node), 22)),
            None => "All units…".to_owned(),
        };

        toolbar("Journal")
            .push(
                text_field("Search", &self.filter.search, Message::Search)
                    .id(SEARCH_FIELD)
                    .width(190),
            )
            .push(drop_down(sides, side, Message::Side))
            .push(secondary_button(followed, Message::ChooseUnit))
            .push(space().width(Fill))
            .push(primary_button("Add note", Message::Note))
    }

    fn date_filters(&self, state: &State) -> Element<'_, Message> {
        let filter = &self.filter;
        let date_field = |placeholder: Date, typed: &str, on_input: fn(String) -> Message| {
            text_field(&placeholder.to_string(), typed, on_input)
                .width(150)
                .style(theme::input(read_date_limit(typed).is_err()))
        };
        let has_typing = [&filter.search, &filter.from, &filter.until]
            .iter()
            .any(|typed| !typed.is_empty());
        let is_filtered = has_typing || filter.about.is_some() || filter.side.is_some();

        let fields = row![
            small("From"),
            date_field(state.start, &filter.from, Message::From),
            small("to"),
            date_field(state.date, &filter.until, Message::Until),
            is_filtered.then(|| secondary_button("Show all", Message::ShowEverything)),
        ];
        let error = read_date_limit(&filter.from)
            .and(read_date_limit(&filter.until))
            .err();
        column![
            fields.spacing(8).align_y(Center),
            error.as_deref().map(error_text)
        ]
        .spacing(4)
        .into()
    }

    fn list<'a>(&'a self, campaign: &'a Campaign) -> Element<'a, Message> {
        if campaign.journal().entries().next().is_none() {
            let advice =
                "All that you do is written here, and can be corrected or struck out later.";
            return empty_state("Nothing has happened yet", advice, row![]);
        }
        if self.rows.is_empty() {
            return empty_state(
                "Nothing matches",
                "No entry matches the search and the filters.",
                row![],
            );
        }

        List::new(&self.scroll, self.rows.len(), move |index| {
            self.row(campaign, index)
        })
        .on_click(|click| {
            if click.is_double {
                Message::Correct
            } else {
                Message::Select(click.row)
            }
        })
        .into()
    }

    fn row<'a>(&self, campaign: &'a Campaign, index: usize) -> Element<'a, Message> {
        let filter::Row {
            date,
            line: content,
            depth,
        } = self.rows[index];
        let version = match content {
            RowContent::Entry(id) => campaign.journal().get(id),
            RowContent::Moment(_) => None,
        };

        let story = shortened(&self.filter.row_text(campaign, content), 200);
        let (story, mark) = match version.map(|version| (version.status, &version.entry.fact)) {
            // An entry lapses when its cause is struck out or corrected.
            Some((EntryStatus::StruckOut | EntryStatus::Lapsed, _)) => (
                muted(story),
                Some(badge("Struck out", |palette| palette.danger)),
            ),
            Some((EntryStatus::Corrected, _)) => (
                text(story),
                Some(badge("Corrected", |palette| palette.warning)),
            ),
            Some((_, fact)) if !fact.passes_days() => (text(story), None),
            // Moments, and entries that only pass days, are in grey.
            _ => (muted(story), None),
        };

        let is_a_new_day = index == 0 || self.rows[index - 1].date != date;
        let date = if is_a_new_day {
            bold(date.medium())
        } else {
            muted(date.medium())
        };
        let indent = (depth > 0).then(|| container(muted("›")).align_right(INDENT * depth as f32));

        let cells = row![
            one_line(date.size(theme::DETAIL_SIZE), 98),
            indent,
            one_line(story, Fill),
            container(mark)
        ];
        list_row(cells)
            .selected(self.selected == Some(index))
            .into()
    }

    fn inspector<'a>(&'a self, campaign: &'a Campaign, is_umpire: bool) -> Column<'a, Message> {
        if let Some(id) = self.selected_entry()
            && let Some(version) = campaign.journal().get(id)
        {
            return column![
                heading(campaign.state(), id, version),
                describe_cause(campaign, version).map(muted),
                is_umpire.then(|| buttons(campaign.state(), version)),
                details::view(&self.details)
            ];
        }

        let advice = match self.selected {
            Some(_) => "This followed from the rules, and changes with the entries before it.",
            None if is_umpire => {
                "Select an entry to read it in full, correct it, change its date or strike it out. \
                 Strengths, points, prisoners and places follow. Later marches and dice stand."
            }
            None => "Select an entry to read it in full.",
        };
        column![muted(advice)]
    }
}

/// An entry's number and date, over its text in full.
fn heading<'a>(state: &State, id: EntryId, version: &EntryVersion) -> Column<'a, Message> {
    let entry = &version.entry;
    let story = match &entry.fact {
        Fact::Note { text, about } if about.is_empty() => text.clone(),
        Fact::Post(post) => story::post::in_full(state, post),
        _ => story::headline(state, entry),
    };
    column![
        small(format!("Entry {id} · {}", entry.on)),
        bold(story).wrapping(text::Wrapping::WordOrGlyph)
    ]
    .spacing(3)
}

/// Names the entry that this one is a consequence of, if there is one.
fn describe_cause(campaign: &Campaign, version: &EntryVersion) -> Option<String> {
    let id = version.entry.cause?;
    let cause = story::headline(campaign.state(), &campaign.journal().get(id)?.entry);
    Some(format!("It follows from entry {id}, “{cause}”."))
}

/// The buttons for the changes that can be made to an entry.
fn buttons<'a>(state: &State, version: &EntryVersion) -> Element<'a, Message> {
    let entry = &version.entry;
    let is_in_force = version.in_force().is_some();
    let is_correctable = is_in_force && can_correct(&entry.fact);
    let has_its_own_date = is_in_force && entry.cause.is_none() && !entry.fact.passes_days();
    let is_struck_out = version.status == EntryStatus::StruckOut;

    button_row([
        ("Correct…", is_correctable.then_some(Message::Correct)),
        ("Change date…", has_its_own_date.then_some(Message::Redate)),
        ("Strike out", is_in_force.then_some(Message::Strike)),
        ("Restore", is_struck_out.then_some(Message::Restore)),
        (
            "Rewind to this day…",
            (entry.on < state.date).then_some(Message::Rewind),
        ),
    ])
}

fn on_key(press: &KeyPress) -> Option<Message> {
    match (press.with_ctrl(), press.named()) {
        (Some('f'), _) => Some(Message::FocusSearch),
        (Some('n'), _) => Some(Message::Note),
        (_, Some(Named::Enter)) if !press.is_in_a_field => Some(Message::Correct),
        _ if press.is_delete() && !press.is_in_a_field => Some(Message::Strike),
        _ => press.row_step().map(Message::Step),
    }
}
