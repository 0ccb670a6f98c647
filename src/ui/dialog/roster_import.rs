//! The dialog that imports an order of battle: a table of units, from a spreadsheet or the
//! clipboard.
//!
//! It guesses what each column holds, and previews the units that would be added. The user can
//! change any guess, and nothing is added until they confirm.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use iced::widget::{Column, Id, center, column, container, row, text};
use iced::{Center, Element, Fill};
use strum::VariantArray;

use super::DialogContext;
use super::table_preview::{
    Headings, PATH_FIELD, SourceMessage, choice_row, examples, headings_choice, headline, notes,
    source_row,
};
use crate::campaign::command::Start;
use crate::campaign::roster::Count;
use crate::campaign::{Command, State, UnitId};
use crate::import::roster::{
    Fault, Judgement, Layout, Preview, Role, RowKind, default_side, likeliest_sheet, stack_armies,
};
use crate::import::table::Sheet;
use crate::text::capitalised;
use crate::ui::browse::{FileRequest, typed_path};
use crate::ui::effect::{DialogContent, DialogPage, Effect, ImportSource, padded};
use crate::ui::theme::ROW_HEIGHT;
use crate::ui::widget::{
    List, Scroll, Segment, card, drop_down, error_text, heading, list_row, muted, one_line,
    right_aligned, scrolling, segmented_choice, small, stage_badge, text_field, tick_box,
};

const SIDE_FIELD: &str = "import-side";

#[derive(Clone, Debug)]
pub enum Message {
    Source(SourceMessage),
    /// Use the workbook's sheet of this name.
    Sheet(String),
    Headings(Headings),
    Side(String),
    /// The column at this index holds this.
    Role(usize, Role),
    /// The row at this index in the sheet is this.
    RowKind(usize, RowKind),
    /// Whether a blank side or formation stands for the one above it.
    FillBlanks(bool),
    AddRepeats(bool),
    Confirm,
}

pub struct RosterImport {
    context: DialogContext,
    /// Where the file chooser starts.
    folder: PathBuf,
    /// The path as it is typed.
    path: String,
    /// The side for units whose row names none, as it is typed.
    side: String,
    /// What has been read, once something has.
    table: Option<LoadedTable>,
}

/// A file or pasted cells, with the user's choices about how to read them.
struct LoadedTable {
    /// The file's name, or "pasted cells", for the journal.
    source: String,
    sheets: Vec<Sheet>,
    sheet_index: usize,
    /// Where the headings are, and what each column holds.
    layout: Layout,
    preview: Preview,
    /// The campaign as it would be after the import, or `None` if it could not hold so much.
    state_after: Option<State>,
    /// The player and place of each unit that is in a force, in words.
    postings: HashMap<UnitId, String>,
    scroll: Scroll,
    judgements_scroll: Scroll,
}

impl RosterImport {
    pub fn new(context: DialogContext, folder: &Path) -> Self {
        Self {
            side: String::new(),
            context,
            folder: folder.to_owned(),
            path: String::new(),
            table: None,
        }
    }

    /// Takes the sheets that have been read, and guesses how to import them. `path` is `None` for
    /// pasted cells.
    pub fn load(&mut self, path: Option<&Path>, sheets: Vec<Sheet>) {
        self.path = path
            .map(|path| path.display().to_string())
            .unwrap_or_default();
        let source = path
            .and_then(Path::file_name)
            .map_or("pasted cells".into(), |name| {
                name.to_string_lossy().into_owned()
            });
        let sheets: Vec<Sheet> = sheets.into_iter().map(stack_armies).collect();
        let sheet = likeliest_sheet(&sheets, &[]);
        let layout = sheets
            .get(sheet)
            .map(|sheet| Layout::guess(sheet, &self.context.state, &[]));
        self.table = layout.map(|layout| LoadedTable {
            source,
            sheets,
            sheet_index: sheet,
            layout,
            preview: Preview::default(),
            state_after: None,
            postings: HashMap::new(),
            scroll: Scroll::default(),
            judgements_scroll: Scroll::default(),
        });
        self.refresh();
    }

    /// Works out the preview again.
    fn refresh(&mut self) {
        let Some(table) = &mut self.table else {
            return;
        };
        let DialogContext { state, ids, .. } = &self.context;
        let side = match self.side.trim() {
            "" => default_side(state),
            typed => typed.to_owned(),
        };
        table.preview = Preview::new(
            &table.sheets[table.sheet_index],
            &table.layout,
            &side,
            state,
            *ids,
        );
        table.state_after = state.with_fact(&table.preview.additions.clone().into());

        table.postings.clear();
        for force in &table.preview.forces {
            let Start::At(position) = force.start else {
                continue;
            };
            let place = position.places().next();
            let place = place.map_or("Off the map", |place| state.theatre.place_name(place));
            let words = match force.details.player.as_str() {
                "" => place.to_owned(),
                player => format!("{place} · {player}"),
            };
            table
                .postings
                .extend(force.units.iter().map(|&unit| (unit, words.clone())));
        }
    }
}

impl DialogContent for RosterImport {
    type Message = Message;
    type Action = Command;

    fn page(&self) -> DialogPage<'_, Message> {
        let width = if self.table.is_some() { 1160.0 } else { 680.0 };
        let is_ready = self
            .table
            .as_ref()
            .is_some_and(|table| table.preview.faults.is_empty());
        DialogPage::new("Import an order of battle", width, padded(self.view()))
            .main_button("Import", is_ready.then_some(Message::Confirm))
    }

    fn first_field(&self) -> Option<Id> {
        let field = if self.table.is_some() {
            SIDE_FIELD
        } else {
            PATH_FIELD
        };
        Some(field.into())
    }

    fn file_chosen(&mut self, path: PathBuf) -> Effect<Command> {
        Effect::Import(ImportSource::File(path))
    }

    fn accepts_dropped_files(&self) -> bool {
        true
    }

    fn update(&mut self, message: Message) -> Effect<Command> {
        match (message, &mut self.table) {
            (Message::Source(SourceMessage::Path(path)), _) => {
                self.path = path;
                return Effect::None;
            }
            (Message::Source(SourceMessage::Read), _) if !self.path.trim().is_empty() => {
                return Effect::Import(ImportSource::File(typed_path(&self.path)));
            }
            (Message::Source(SourceMessage::Paste), _) => {
                return Effect::Import(ImportSource::Clipboard);
            }
            (Message::Source(SourceMessage::Browse), _) => {
                let extensions = &["csv", "tsv", "txt", "xlsx", "xls", "ods"];
                return Effect::Browse(FileRequest::open(&self.folder, "Tables", extensions));
            }
            (Message::Confirm, Some(table)) if table.preview.faults.is_empty() => {
                return table.preview.command(Some(table.source.clone())).into();
            }
            (Message::Side(side), _) => self.side = side,
            (Message::Role(column, role), Some(table)) => table.layout.assign(column, role),
            (Message::RowKind(index, kind), Some(table)) => {
                table.layout.chosen_kinds.insert(index, kind);
            }
            (Message::FillBlanks(fills), Some(table)) => table.layout.fills_blanks = fills,
            (Message::AddRepeats(adds), Some(table)) => table.layout.adds_repeats = adds,
            (Message::Sheet(name), Some(table)) => {
                table.sheet_index = table
                    .sheets
                    .iter()
                    .position(|sheet| sheet.name == name)
                    .unwrap_or(table.sheet_index);
                table.layout =
                    Layout::guess(&table.sheets[table.sheet_index], &self.context.state, &[]);
            }
            (Message::Headings(headings), Some(table)) => {
                table.layout = Layout::with_heading_row(
                    &table.sheets[table.sheet_index],
                    headings.index(),
                    &self.context.state,
                );
            }
            _ => {}
        }
        self.refresh();
        Effect::None
    }
}

impl RosterImport {
    fn view(&self) -> Element<'_, Message> {
        let source =
            source_row("Type the file’s path and press Enter", &self.path).map(Message::Source);

        let Some(table) = &self.table else {
            let advice = "A spreadsheet with a unit in each row, or an indented list. You can also \
                drop the file on this window, or copy cells in a spreadsheet and paste them. You \
                will see what is read before anything is added.";
            return column![source, muted(advice)].spacing(12).into();
        };
        column![
            source,
            self.settings(table),
            row![table.columns(), table.preview()]
                .spacing(14)
                .height(Fill)
        ]
        .spacing(12)
        .height(Fill)
        .into()
    }

    /// The row of choices: the side, where the headings are, and which sheet to read.
    fn settings<'a>(&'a self, table: &'a LoadedTable) -> Element<'a, Message> {
        let sheet = &table.sheets[table.sheet_index];
        let sheet_names: Vec<String> = table
            .sheets
            .iter()
            .map(|sheet| sheet.name.clone())
            .collect();
        let sheets = (sheet_names.len() > 1)
            .then(|| drop_down(sheet_names, Some(sheet.name.clone()), Message::Sheet));

        let side = text_field(
            &default_side(&self.context.state),
            &self.side,
            Message::Side,
        )
        .id(SIDE_FIELD)
        .on_submit(Message::Confirm)
        .width(200);
        let label = if table.layout.has(Role::Side) {
            "Side, where a row names none"
        } else {
            "Side"
        };
        let headings = (!sheet.is_an_indented_list)
            .then(|| headings_choice(sheet, table.layout.first_row, Message::Headings));
        let fill_blanks = table.preview.has_blanks_to_fill.then(|| {
            tick_box(
                "A blank side or formation is the one above",
                table.layout.fills_blanks,
                Message::FillBlanks,
            )
        });
        let add_repeats = table.preview.is_mostly_repeats.then(|| {
            tick_box(
                "Add them again",
                table.layout.adds_repeats,
                Message::AddRepeats,
            )
        });
        row![
            small(label),
            side,
            headings,
            sheets,
            fill_blanks,
            add_repeats
        ]
        .spacing(8)
        .align_y(Center)
        .into()
    }
}

impl LoadedTable {
    /// The left half: each column of the sheet, with a few of its cells and a choice of what it
    /// holds.
    fn columns(&self) -> Element<'_, Message> {
        let unit_rows = self.sheets[self.sheet_index]
            .rows
            .get(self.layout.first_row..)
            .unwrap_or_default();
        let rows = self
            .layout
            .columns
            .iter()
            .enumerate()
            .map(|(index, column)| {
                let role = drop_down(Role::VARIANTS, Some(column.role), move |role| {
                    Message::Role(index, role)
                });
                choice_row(
                    column.heading.clone(),
                    examples(unit_rows, index),
                    column.role == Role::Ignored,
                    role.width(Fill),
                )
            });

        column![
            heading("WHAT EACH COLUMN HOLDS"),
            card(scrolling(Column::with_children(rows))).height(Fill)
        ]
        .spacing(6)
        .width(370)
        .into()
    }

    /// The right half: any faults and remarks, and the units that would be added.
    fn preview(&self) -> Element<'_, Message> {
        let Preview {
            faults, remarks, ..
        } = &self.preview;
        let headline = headline(self.preview.summary(), faults.len());

        let faults = faults.iter().map(|fault| match fault {
            Fault::Unmapped(_) => error_text(&format!("{fault}: choose it on the left")),
            _ => error_text(&fault.to_string()),
        });
        let remarks = remarks
            .iter()
            .map(|remark| small(capitalised(&remark.to_string())));
        let notes = notes(faults.chain(remarks));

        let has_forces = !self.preview.forces.is_empty();
        let headings = row![
            heading("Unit").width(Fill),
            heading("Part of").width(Fill),
            has_forces.then(|| heading("Place and player").width(Fill)),
            right_aligned(heading("Strength"), self.strength_width()),
            heading("Pace").width(64),
            heading("Experience").width(96)
        ];
        let units: Element<_> = match &self.state_after {
            Some(after) => List::new(
                &self.scroll,
                self.preview.additions.units.len(),
                move |index| self.unit_row(after, index),
            )
            .into(),
            None => center(muted("This is more than one campaign can hold")).into(),
        };
        column![
            headline,
            notes,
            self.judgements(),
            card(column![list_row(headings), units]).height(Fill)
        ]
        .spacing(6)
        .width(Fill)
        .into()
    }

    /// The rows that could be read in several ways, each with a choice of what it is.
    fn judgements(&self) -> Option<Element<'_, Message>> {
        const MOST_IN_SIGHT: usize = 4;
        let judgements = &self.preview.judgements;
        if judgements.is_empty() {
            return None;
        }

        let list = List::new(&self.judgements_scroll, judgements.len(), |index| {
            judgement_row(&judgements[index])
        });
        let height = judgements.len().min(MOST_IN_SIGHT) as f32 * ROW_HEIGHT + 2.0;
        let title = format!(
            "CHECK HOW {} READ",
            if judgements.len() == 1 {
                "THIS ROW IS"
            } else {
                "THESE ROWS ARE"
            }
        );
        Some(
            column![heading(title), card(list).height(height)]
                .spacing(6)
                .into(),
        )
    }

    /// The column of strengths is narrower when it must leave room for the forces.
    fn strength_width(&self) -> f32 {
        if self.preview.forces.is_empty() {
            100.0
        } else {
            60.0
        }
    }

    fn unit_row<'a>(&'a self, after: &'a State, index: usize) -> Element<'a, Message> {
        let unit = &self.preview.additions.units[index];
        let strength = if unit.strength.is_zero() && !unit.counts.is_empty() {
            Count::write_all(&unit.counts)
        } else {
            unit.strength.to_string()
        };
        // The smallest formation comes first, since a long path is cut off at its end.
        let mut formations = after.path(unit.parent);
        formations.reverse();

        let posting = self.postings.get(&unit.id).map_or("", String::as_str);
        let posting = (!self.preview.forces.is_empty()).then_some(posting);

        let cells = row![
            one_line(text(&unit.profile.name), Fill),
            one_line(muted(formations.join(" · ")), Fill),
            posting.map(|posting| one_line(text(posting), Fill)),
            right_aligned(text(strength), self.strength_width()),
            one_line(text(capitalised(unit.profile.pace.key())), 64),
            container(stage_badge(after.rules.stage(&unit.condition))).width(96),
        ];
        list_row(cells).into()
    }
}

fn judgement_row(judgement: &Judgement) -> Element<'_, Message> {
    let kinds = segmented_choice(RowKind::VARIANTS.iter().map(|&kind| {
        Segment::new(
            kind,
            kind == judgement.kind,
            Message::RowKind(judgement.index, kind),
        )
    }));
    list_row(row![
        one_line(text(capitalised(&judgement.to_string())), Fill),
        kinds.width(280)
    ])
    .into()
}
