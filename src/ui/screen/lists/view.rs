//! Draws the Army lists screen (its toolbar, the entry line with its hint, and the list) and gives
//! its keys.

use iced::keyboard::key::Named;
use iced::widget::{Row, button, column, container, responsive, row, space, text};
use iced::{Center, Element, Fill};

use super::entry::Outcome;
use super::{ENTRY_FIELD, ListLocation, Lists, Message, OpenList, comparison, rows};
use crate::army::{ArmyList, PartId};
use crate::campaign::Campaign;
use crate::report::army::Format;
use crate::rules::dbm::Halves;
use crate::ui::theme;
use crate::ui::widget::{
    KeyPress, List, banner, card, drop_down, empty_state, error_text, link, primary_button,
    screen_layout, secondary_button, small, text_field, toolbar, with_keys,
};

/// A list that is wider than this, in pixels, has room for the price of each element.
const WIDE_ENOUGH_FOR_PRICES: f32 = 600.0;

impl Lists {
    pub fn view<'a>(&'a self, campaign: Option<&'a Campaign>) -> Element<'a, Message> {
        let toolbar = self.toolbar(campaign);
        let unreadable = self.library.unreadable.first().map(|error| {
            banner(
                format!("This could not be read. {error}"),
                row![],
                |palette| palette.warning,
            )
        });

        let view = match &self.open {
            Some(open) => {
                let work_area = match &self.compared {
                    Some(other) => comparison::view(open.as_it_stands(), other),
                    None => self.editor(open),
                };
                screen_layout(
                    toolbar,
                    column![unreadable, work_area].spacing(8),
                    Some(self.inspector(open, campaign)),
                )
            }
            None => {
                let advice = "Type one from nothing, start from a ready army, or paste \
                a list from a forum.";
                let buttons = row![
                    primary_button("New list", Message::New),
                    secondary_button("Import a list", Message::Import)
                ];
                screen_layout(
                    toolbar,
                    column![
                        unreadable,
                        empty_state("No army lists yet", advice, buttons)
                    ],
                    None,
                )
            }
        };
        with_keys(view, |press| self.on_key(press)).into()
    }

    fn toolbar(&self, campaign: Option<&Campaign>) -> Row<'_, Message> {
        let options = self.list_options(campaign);
        let location = self.open.as_ref().map(|open| &open.location);
        let chosen = options
            .iter()
            .find(|option| Some(&option.value) == location)
            .cloned();

        let toolbar = toolbar("Army lists")
            .push((!options.is_empty()).then(|| drop_down(options, chosen, Message::Open)))
            .push(secondary_button("New…", Message::New))
            .push(secondary_button("Import…", Message::Import))
            .push(space().width(Fill))
            .push(
                campaign
                    .is_none()
                    .then(|| secondary_button("Back", Message::Leave)),
            );

        let print = Message::Export(Format::Pdf);
        let muster_label = match location {
            None => return toolbar,
            Some(_) if campaign.is_none() => return toolbar.push(primary_button("Print…", print)),
            Some(ListLocation::File(_)) => "Muster…",
            Some(ListLocation::Campaign(_)) => "Pick for a game…",
        };
        toolbar
            .push(secondary_button("Print…", print))
            .push(primary_button(muster_label, Message::Muster))
    }

    /// The caret is nearly always in the entry line, so keys that edit text act on the list only
    /// while that line is blank.
    fn on_key(&self, press: &KeyPress) -> Option<Message> {
        let is_blank = self.entry.text.is_empty();
        let is_completing = !self.entry.suggestions.is_empty();
        let count = |by| self.selected.map(|id| Message::Count(id, by));
        Some(match (press.with_ctrl(), press.named()) {
            (Some('n'), _) => Message::New,
            (Some('i'), _) => Message::Import,
            (Some('e'), _) => Message::Settings,
            (Some('p'), _) => Message::Export(Format::Pdf),
            (Some('m'), _) => Message::Muster,
            (_, Some(Named::Escape)) if self.compared.is_some() => Message::Compare(None),
            // The lines are out of sight behind a comparison.
            _ if self.compared.is_some() => return None,
            (Some('d'), _) => Message::Duplicate,
            (Some('t'), _) => Message::Move,
            (Some('r'), _) => Message::Mend(
                self.open
                    .as_ref()?
                    .findings
                    .iter()
                    .position(|finding| finding.mended.is_some())?,
            ),
            (Some('v'), _) if is_blank => Message::Paste,
            (Some('z'), _) if is_blank => {
                if press.modifiers.shift() {
                    Message::Redo
                } else {
                    Message::Undo
                }
            }
            (Some('y'), _) if is_blank => Message::Redo,
            (_, Some(Named::Tab)) if is_completing => Message::Complete(self.entry.highlighted),
            (_, Some(Named::Enter)) => Message::Enter,
            (_, Some(Named::Escape)) if !is_blank => Message::Typed(String::new()),
            _ if press.is_delete() && is_blank => Message::Remove,
            (_, Some(Named::ArrowRight)) if is_blank => count(1)?,
            (_, Some(Named::ArrowLeft)) if is_blank => count(-1)?,
            _ => Message::Step(press.row_step()?),
        })
    }

    fn editor<'a>(&'a self, open: &'a OpenList) -> Element<'a, Message> {
        let list = &open.list;
        let wording = list.kind().wording();
        let entry = text_field(
            &format!(
                "Type “{}” and press Enter, or paste a whole list",
                wording.example_line
            ),
            &self.entry.text,
            Message::Typed,
        )
        .id(ENTRY_FIELD);
        let parts: Vec<PartId> = list.parts().collect();
        let rows: Element<_> = if parts.is_empty() {
            empty_state("An empty list", wording.first_steps, row![])
        } else {
            let rows = responsive(move |room| {
                let parts = parts.clone();
                let is_wide = room.width > WIDE_ENOUGH_FOR_PRICES;
                let rows = List::new(&self.scroll, parts.len(), move |index| {
                    let id = parts[index];
                    rows::view(open, id, is_wide)
                        .selected(self.selected == Some(id))
                        .into()
                });
                rows.on_click(|click| {
                    if click.is_double {
                        Message::Edit
                    } else {
                        Message::Select(click.row)
                    }
                })
                .into()
            });
            rows.into()
        };
        let if_selected = |message| self.selected.map(|_| message);
        let is_line = self.selected.is_some_and(|id| list.line(id).is_some());
        let links = row![
            link("Add troops…", Message::AddTroops),
            link("Add command", Message::AddCommand),
            space().width(Fill),
            link("Edit…", if_selected(Message::Edit)),
            link("Move…", is_line.then_some(Message::Move)),
            link("Remove", if_selected(Message::Remove)),
        ];
        column![
            entry,
            container(self.hint(open)).center_y(28).clip(true),
            card(rows).height(Fill),
            links
        ]
        .spacing(4)
        .into()
    }

    /// The line under the entry line: completions, or what Enter would do, or where typing goes.
    fn hint(&self, open: &OpenList) -> Element<'_, Message> {
        let list = &open.list;
        if !self.entry.suggestions.is_empty() {
            return self.suggestion_buttons();
        }

        let hint = match &self.entry.outcome {
            Some(outcome) if outcome.is_understood() => small(describe_outcome(list, outcome)),
            Some(outcome) => {
                let notes: Vec<String> = outcome.notes.iter().map(ToString::to_string).collect();
                error_text(&notes.join("; "))
            }
            None => small(self.describe_destination(open).unwrap_or_default()),
        };
        hint.line_height(1.15).into()
    }

    fn suggestion_buttons(&self) -> Element<'_, Message> {
        let buttons = self
            .entry
            .suggestions
            .iter()
            .enumerate()
            .map(|(index, suggestion)| {
                let label = text(&suggestion.label)
                    .size(theme::DETAIL_SIZE)
                    .wrapping(text::Wrapping::None);
                let style = if index == self.entry.highlighted {
                    theme::chosen
                } else {
                    theme::secondary
                };
                button(label)
                    .padding([3, 8])
                    .style(style)
                    .on_press(Message::Complete(index))
                    .into()
            });
        row![small("Tab")]
            .extend(buttons)
            .spacing(6)
            .align_y(Center)
            .into()
    }

    /// Says which command and group typed troops would go to, if there is a command yet.
    fn describe_destination(&self, open: &OpenList) -> Option<String> {
        let mut destination = open.list.command(self.current_command()?)?.name.clone();
        if !self.entry.group.is_empty() {
            destination += &format!(", {}", self.entry.group);
        }

        let advice = if open.today.is_some() {
            "On a line with losses, + replaces one of the lost and − strikes one off."
        } else {
            "“Name:” starts a command, “Group: name” a group. ↑ ↓ choose a line, ← → change its \
             count."
        };
        Some(format!("Adding to {destination}. {advice}"))
    }
}

/// Says what Enter would do, with any guesses and what it would cost.
fn describe_outcome(list: &ArmyList, outcome: &Outcome) -> String {
    let mut description = format!("Enter: {}", outcome.change.preview());
    for guess in &outcome.notes {
        description += &format!(" · {guess}");
    }

    let points_of = |list: &ArmyList| list.totals().points.unwrap_or_default();
    let cost = points_of(&outcome.list) - points_of(list);
    if cost != Halves::ZERO {
        description += &format!(" · {cost} points");
    }
    description
}
