//! Draws the dialog that imports a map. The choices for one part are on the left, and the map as
//! it would be is on the right.

use std::fmt::Display;

use iced::widget::{Column, Row, column, row, space};
use iced::{Center, Element, Fill};
use strum::VariantArray;

use super::{MapImport, MapImportDialog, Message};
use crate::import::map::{Fault, Meaning, Note, Options, Part, Remark, Role, Table, TableKind};
use crate::import::place_finder::PlaceError;
use crate::text::{capitalised, counted, shortened};
use crate::ui::dialog::table_preview::{
    SourceMessage, choice_row, examples, headings_choice, headline, notes, source_row,
};
use crate::ui::widget::{
    KeyPress, MenuOption, card, drop_down, error_text, heading, link, muted, scrolling, small,
    tick_box, with_keys,
};

/// The most words whose meanings can be chosen at one time. Any that are not understood come first.
const MOST_WORDS_SHOWN: usize = 40;

const ADVICE: &str = "A table of places, with a Name column and perhaps Longitude and Latitude. A \
    table of routes, with From, To and perhaps Days or Km. Or GeoJSON, for coasts and rivers too. \
    You can also drop files on this window. You will see the map before anything is added.";

impl MapImportDialog {
    pub(super) fn body(&self) -> Element<'_, Message> {
        let import = &self.import;
        let Some(part) = import.parts.get(import.shown) else {
            let source = source_row("Type the file’s path and press Enter", &self.path);
            return column![source.map(Message::Source), muted(ADVICE)]
                .spacing(12)
                .into();
        };

        let source = source_row(
            "To add another file, type its path and press Enter",
            &self.path,
        );
        let preview = &import.preview;
        let outcome = column![
            headline(
                preview.headline(&import.context.state.theatre),
                preview.faults.len()
            ),
            import.notes(),
            import.option_boxes(),
            self.view.view(&[])
        ];
        let body = column![
            source.map(Message::Source),
            import.settings(part),
            row![import.meanings(part), outcome.spacing(6).width(Fill)]
                .spacing(14)
                .height(Fill)
        ];

        let on_key = |press: &KeyPress| {
            let pastes = press.with_ctrl() == Some('v') && !press.is_in_a_field;
            pastes.then_some(Message::Source(SourceMessage::Paste))
        };
        with_keys(body.spacing(12).height(Fill), on_key).into()
    }
}

/// Names a part by its file and what it holds.
fn label(part: &Part) -> String {
    let holds = match part.table().map(|table| table.layout.kind) {
        Some(TableKind::Places) => "places",
        Some(TableKind::Routes) => "routes",
        Some(TableKind::LeftOut) => "left out",
        None => "lines and polygons",
    };
    format!("{} ({holds})", shortened(&part.name(), 40))
}

impl MapImport {
    /// The row of choices: which part is shown, what its rows are, and where its headings are.
    fn settings<'a>(&'a self, part: &'a Part) -> Element<'a, Message> {
        let mut choices = Row::new().spacing(8).align_y(Center);
        if self.parts.len() > 1 {
            let labels = self.parts.iter().map(label).enumerate();
            let options: Vec<_> = labels
                .map(|(index, label)| MenuOption::new(index, label))
                .collect();
            let shown = options.get(self.shown).cloned();
            choices = choices.push(drop_down(options, shown, |option| {
                Message::Show(option.value)
            }));
        } else {
            choices = choices.push(small(shortened(&part.name(), 60)));
        }

        if let Some(table) = part.table().filter(|table| !table.is_of_points) {
            choices = choices
                .push(drop_down(
                    TableKind::VARIANTS,
                    Some(table.layout.kind),
                    Message::Kind,
                ))
                .push(headings_choice(
                    &table.sheet,
                    table.layout.first_row,
                    Message::Headings,
                ));
        }
        choices
            .push(link("Take it out", Message::Remove))
            .push(space().width(Fill))
            .into()
    }

    /// The left half: what each column of a part holds, and what each of its words means.
    fn meanings<'a>(&'a self, part: &'a Part) -> Element<'a, Message> {
        let table = part
            .table()
            .filter(|table| table.layout.kind != TableKind::LeftOut);
        let columns = table.map(|table| {
            column![
                heading("WHAT EACH COLUMN HOLDS"),
                card(scrolling(column_choices(table))).height(Fill)
            ]
            .spacing(6)
            .height(iced::FillPortion(3))
        });

        let noun = if table.is_some() { "row" } else { "shape" };
        let mut words: Vec<_> = self.words.iter().collect();
        words.sort_by_key(|reading| reading.meaning.is_some());
        let rows = words.into_iter().take(MOST_WORDS_SHOWN).map(|reading| {
            let choose = |meaning| Message::Meaning(reading.word.clone(), meaning);
            let choice = drop_down(reading.options.as_slice(), reading.meaning, choose);
            choice_row(
                shortened(&reading.word, 60),
                counted(reading.count, noun),
                reading.meaning == Some(Meaning::LeftOut),
                choice.placeholder("Choose").width(Fill),
            )
        });
        let words = (!self.words.is_empty()).then(|| {
            column![
                heading(if table.is_some() {
                    "WHAT EACH WORD MEANS"
                } else {
                    "WHAT THE SHAPES ARE"
                }),
                card(scrolling(Column::with_children(rows))).height(Fill)
            ]
            .spacing(6)
            .height(iced::FillPortion(2))
        });
        column![columns, words].spacing(10).width(370).into()
    }

    /// A note, with the name of its part if there are several.
    fn describe(&self, note: &Note<impl Display>) -> String {
        let part = note.origin.part.and_then(|index| self.parts.get(index));
        match part.filter(|_| self.parts.len() > 1) {
            Some(part) => format!("{}: {note}", label(part)),
            None => capitalised(&note.to_string()),
        }
    }

    fn notes(&self) -> Element<'_, Message> {
        let faults = self.preview.faults.iter().map(|fault| {
            let advice = match fault.what {
                Fault::Unmapped(_) | Fault::NoUnit(_) | Fault::UnknownWord { .. } => {
                    ": choose on the left"
                }
                _ => "",
            };
            error_text(&(self.describe(fault) + advice))
        });

        // What the shapes are read as is shown on the left.
        let remarks = self
            .preview
            .remarks
            .iter()
            .filter(|remark| !matches!(remark.what, Remark::Shapes(_)));
        notes(faults.chain(remarks.map(|remark| small(self.describe(remark)))))
    }

    /// A tick box for each option that would make a difference.
    fn option_boxes(&self) -> Column<'_, Message> {
        let options = self.options;
        let mut faults = self.preview.faults.iter();
        let mut remarks = self.preview.remarks.iter();
        let has_unknown_places =
            faults.any(|fault| matches!(fault.what, Fault::Place(PlaceError::Unknown { .. })));
        let has_swapped_places =
            remarks.any(|remark| matches!(remark.what, Remark::Swapped { .. }));
        let has_two_landscapes = !self.context.state.theatre.landscape.is_empty()
            && self.parts.iter().any(|part| part.table().is_none());

        column![
            (has_unknown_places || options.adds_unknown_places).then(|| {
                tick_box(
                    "Make a place of each unknown name",
                    options.adds_unknown_places,
                    move |adds| {
                        Message::Options(Options {
                            adds_unknown_places: adds,
                            ..options
                        })
                    },
                )
            }),
            has_swapped_places.then(|| {
                tick_box(
                    "Put right coordinates that look swapped",
                    !options.keeps_coordinates,
                    move |mends| {
                        Message::Options(Options {
                            keeps_coordinates: !mends,
                            ..options
                        })
                    },
                )
            }),
            has_two_landscapes.then(|| {
                tick_box(
                    "Replace the map’s landscape",
                    options.replaces_landscape,
                    move |replaces| {
                        Message::Options(Options {
                            replaces_landscape: replaces,
                            ..options
                        })
                    },
                )
            }),
        ]
        .spacing(4)
    }
}

/// Each column of a table, with a few of its cells and a choice of what it holds.
fn column_choices(table: &Table) -> Column<'_, Message> {
    let layout = &table.layout;
    let rows = layout.columns.iter().enumerate().map(|(index, column)| {
        let role = drop_down(layout.kind.roles(), Some(column.role), move |role| {
            Message::Role(index, role)
        });
        choice_row(
            column.heading.clone(),
            examples(layout.body(&table.sheet), index),
            column.role == Role::Ignored,
            role.width(Fill),
        )
    });
    Column::with_children(rows)
}
