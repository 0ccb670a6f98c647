//! The sheet of keys that F1 opens. It lists every named action that has a shortcut, and the other
//! keys of each screen.

use std::convert::Infallible;

use iced::widget::{Column, Row, row, text};
use iced::{Element, Fill};

use super::palette::ActionLabel;
use crate::ui::effect::{DialogContent, DialogPage, Effect, padded};
use crate::ui::theme;
use crate::ui::widget::{bold, one_line, section};
use crate::ui::widget::{scrolling, shortcut_label};

/// Keys that are not the shortcut of a named action: the place where each works (empty for
/// anywhere), the key (with `^` for Ctrl), and what it does.
const OTHER_KEYS: [(&str, &str, &str); 22] = [
    ("", "Tab", "Next field"),
    ("", "↑ ↓", "Move through a list"),
    ("Roster", "^F", "Search"),
    ("Roster", "^A, Esc", "Select all, or none"),
    ("Roster", "← →", "Fold, unfold"),
    ("Army lists", "← →", "Change a line’s count"),
    ("Army lists", "Enter, Delete", "Edit or remove the line"),
    ("Army lists", "^T", "Move the line"),
    ("Army lists", "^R", "Take the first remedy"),
    ("Journal", "Enter, Delete", "Correct, strike out"),
    ("Dialogs", "^Enter", "Confirm, or next page"),
    ("Dialogs", "^R", "Roll the dice not yet typed"),
    ("Dialogs", "F5, F6, F7", "Battle: victory, draw, defeat"),
    ("Dialogs", "Esc", "Cancel"),
    ("Games", "Enter", "Throw, or go on"),
    ("Games", "0–9", "Type your dice, or choose"),
    ("Games", "^Z", "Step back"),
    ("Games", "N, Esc", "DBM: next group, let go"),
    ("Games", "↑ ← → ↓", "DBM: advance, wheel, turn"),
    ("Games", "H, S, R", "DBM: halt, stop, rally"),
    ("Games", "F", "DBM: fight every combat"),
    ("Games", "Z", "DBM: fit the view to the armies"),
];
/// The places whose keys stand in each of the sheet's three columns.
const COLUMNS: [&[&str]; 3] = [
    &["", "Welcome"],
    &["Campaign", "Roster", "Morale"],
    &["Army lists", "Journal", "Games", "Dialogs"],
];

pub struct ShortcutSheet {
    shortcuts: Vec<ActionLabel>,
}

impl ShortcutSheet {
    /// Lists those of the actions that have a shortcut, followed by the other keys.
    pub fn new(mut actions: Vec<ActionLabel>) -> Self {
        actions.retain(|action| !action.shortcut.is_empty());
        for (place, keys, name) in OTHER_KEYS {
            actions.push(ActionLabel {
                name: name.to_owned(),
                place: place.to_owned(),
                shortcut: shortcut_label(keys),
                synonyms: "",
            });
        }
        Self { shortcuts: actions }
    }

    /// The keys of one place, under its heading.
    fn group(&self, place: &str) -> Element<'_, ()> {
        let shortcuts = self.shortcuts.iter().filter(|action| action.place == place);
        let lines = shortcuts.map(|action| {
            let keys = one_line(bold(&action.shortcut).size(theme::DETAIL_SIZE), 92);
            row![keys, text(&action.name).size(theme::DETAIL_SIZE)].into()
        });

        let heading = if place.is_empty() { "Anywhere" } else { place };
        section(heading, Column::with_children(lines).spacing(3)).into()
    }
}

impl DialogContent for ShortcutSheet {
    type Message = ();
    type Action = Infallible;

    fn update(&mut self, (): ()) -> Effect<Infallible> {
        Effect::None
    }

    fn page(&self) -> DialogPage<'_, ()> {
        let columns = COLUMNS.map(|places| {
            let groups = places.iter().map(|place| self.group(place));
            Column::with_children(groups).spacing(14).width(Fill).into()
        });
        let body = scrolling(padded(Row::with_children(columns).spacing(16)));
        DialogPage::new("Keys", 920.0, body).read_only()
    }
}
