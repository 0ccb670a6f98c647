//! The dialog that imports an army list from a file, or from pasted or typed text.
//!
//! The text is on the left, where the user can mend it, and what is read from it is on the right.

use std::path::{Path, PathBuf};

use iced::widget::Id;
use iced::widget::{Column, column, container, row, text, text_editor};
use iced::{Center, Element, Fill};

use crate::army::ArmyList;
use crate::army::Catalogue;
use crate::army::Line;
use crate::import::army::{ImportedList, Severity, read_typed};
use crate::text::{capitalised, counted};
use crate::ui::browse::{FileRequest, typed_path};
use crate::ui::effect::Effect;
use crate::ui::effect::ImportSource;
use crate::ui::effect::{DialogContent, DialogPage, padded};
use crate::ui::form::text_or_empty;
use crate::ui::theme;
use crate::ui::widget::{
    MenuOption, bold, card, coloured, drop_down, error_text, heading, muted, one_line,
    right_aligned, scrolling, secondary_button, text_field,
};

pub const TEXT_FIELD: &str = "list-text";
const MOST_NOTES_SHOWN: usize = 100;

#[derive(Clone, Debug)]
pub enum Message {
    Path(String),
    /// Read the file whose path has been typed.
    Read,
    Browse,
    Edit(text_editor::Action),
    /// Import the army at this index, of several in one file.
    Choose(usize),
    Confirm,
}

pub struct ListImport {
    catalogues: Vec<Catalogue>,
    /// Where the file chooser starts.
    folder: PathBuf,
    path: String,
    /// The list as text, or `None` if the file is of a kind that cannot be mended by typing.
    text: Option<text_editor::Content>,
    /// Each army that was read, with notes on what was guessed or not understood.
    readings: Vec<ImportedList>,
    /// The index of the army that is shown.
    chosen: usize,
}

impl ListImport {
    pub fn new(catalogues: &[Catalogue], folder: &Path) -> Self {
        Self {
            catalogues: catalogues.to_vec(),
            folder: folder.to_owned(),
            path: String::new(),
            text: Some(text_editor::Content::new()),
            readings: Vec::new(),
            chosen: 0,
        }
    }

    /// Shows what has been read. `path` is `None` for pasted text.
    pub fn load(&mut self, path: Option<&Path>, text: Option<&str>, readings: Vec<ImportedList>) {
        self.path = path
            .map(|path| path.display().to_string())
            .unwrap_or_default();
        self.text = text.map(text_editor::Content::with_text);
        self.readings = readings;
    }

    fn reading(&self) -> Option<&ImportedList> {
        self.readings.get(self.chosen).or(self.readings.first())
    }

    /// The label of the Import button, or `None` if there is nothing to import.
    fn import_label(&self) -> Option<&'static str> {
        let reading = self.reading()?;
        reading.list.lines().next()?;

        let has_unread_lines = reading
            .notes
            .iter()
            .any(|note| note.severity == Severity::Unread);
        Some(if has_unread_lines {
            "Import without those lines"
        } else {
            "Import"
        })
    }
}

impl DialogContent for ListImport {
    type Message = Message;
    type Action = ArmyList;

    fn page(&self) -> DialogPage<'_, Message> {
        let label = self.import_label();
        DialogPage::new("Import an army list", 1100.0, padded(self.view()))
            .main_button(label.unwrap_or("Import"), label.map(|_| Message::Confirm))
    }

    fn first_field(&self) -> Option<Id> {
        Some(TEXT_FIELD.into())
    }

    fn file_chosen(&mut self, path: PathBuf) -> Effect<ArmyList> {
        Effect::Import(ImportSource::File(path))
    }

    fn accepts_dropped_files(&self) -> bool {
        true
    }

    fn update(&mut self, message: Message) -> Effect<ArmyList> {
        match (message, &mut self.text) {
            (Message::Path(path), _) => self.path = path,
            (Message::Read, _) if !self.path.trim().is_empty() => {
                return Effect::Import(ImportSource::File(typed_path(&self.path)));
            }
            (Message::Browse, _) => {
                let extensions = &[
                    "army",
                    "txt",
                    "csv",
                    "tsv",
                    "xlsx",
                    "xls",
                    "ods",
                    "xml",
                    "ros",
                    "rosz",
                    "json",
                    "catalogue",
                ];
                return Effect::Browse(FileRequest::open(&self.folder, "Army lists", extensions));
            }
            (Message::Edit(edit), Some(content)) => {
                let changes_text = edit.is_edit();
                content.perform(edit);
                if changes_text {
                    self.readings = read_typed(&content.text(), &self.catalogues);
                }
            }
            (Message::Choose(army), _) => self.chosen = army,
            (Message::Confirm, _) => {
                let Some(mut list) = self.reading().map(|reading| reading.list.clone()) else {
                    return Effect::None;
                };
                if list.name.is_empty() {
                    list.name = Path::new(&self.path)
                        .file_stem()
                        .map_or("Pasted list".to_owned(), |stem| {
                            stem.to_string_lossy().into_owned()
                        });
                }
                return Effect::Action(list);
            }
            _ => {}
        }
        Effect::None
    }
}

impl ListImport {
    fn view(&self) -> Element<'_, Message> {
        let path = text_field(
            "Type a file’s path and press Enter, or drop it on this window",
            &self.path,
            Message::Path,
        )
        .on_submit(Message::Read);
        let source = row![
            path,
            secondary_button("Read", Message::Read),
            secondary_button("Browse…", Message::Browse)
        ]
        .spacing(8);
        let text = self.text.as_ref().map(|content| {
            let editor = text_editor(content)
                .id(TEXT_FIELD)
                .placeholder("Paste or type a list here")
                .on_action(Message::Edit)
                .height(Fill)
                .padding(9)
                .style(theme::editor);
            column![heading("AS WRITTEN: MEND IT HERE"), editor]
                .spacing(6)
                .width(Fill)
        });
        let armies = (self.readings.len() > 1).then(|| {
            let armies = self.readings.iter().zip(1..).map(|(reading, number)| {
                MenuOption::new(
                    number - 1,
                    format!(
                        "Army {number} of {}  {}",
                        self.readings.len(),
                        reading.list.name
                    ),
                )
            });
            let armies: Vec<_> = armies.collect();
            let chosen = armies.get(self.chosen).or(armies.first()).cloned();
            drop_down(armies, chosen, |army| Message::Choose(army.value)).width(Fill)
        });
        let advice = "Typed lists, spreadsheets, DBM Army List Editor files, BattleScribe and New \
            Recruit rosters, and catalogues.";
        let read = self
            .reading()
            .map_or_else(|| column![muted(advice)], preview);
        let read = column![
            heading("AS READ"),
            armies,
            card(scrolling(
                container(read.spacing(4)).padding(12).width(Fill)
            ))
            .height(Fill)
        ]
        .spacing(6)
        .width(Fill);
        column![source, row![text, read].spacing(14).height(Fill)]
            .spacing(12)
            .height(Fill)
            .into()
    }
}

/// The list as it was read: its totals, the reader's notes, and each command with its lines.
fn preview(ImportedList { list, notes }: &ImportedList) -> Column<'_, Message> {
    let totals = list.totals();
    let points = match totals.points {
        Some(points) => format!("{points} points"),
        None => "No points".to_owned(),
    };
    let mut page = column![
        (!list.name.is_empty()).then(|| bold(&list.name).size(theme::NAME_SIZE)),
        bold(format!("{points} · {}", list.summary(totals)))
    ];

    for note in notes.iter().take(MOST_NOTES_SHOWN) {
        page = page.push(match note.severity {
            Severity::Unread => error_text(&note.to_string()),
            Severity::Warning | Severity::Guess => {
                let warning =
                    text(format!("⚠ {}", capitalised(&note.to_string()))).size(theme::DETAIL_SIZE);
                coloured(warning, |palette| palette.warning.ink)
            }
        });
    }
    if notes.len() > MOST_NOTES_SHOWN {
        let more = counted(notes.len() - MOST_NOTES_SHOWN, "more note");
        page = page.push(error_text(&format!("and {more}")));
    }

    for command in &list.commands {
        let heading = row![
            one_line(bold(&command.name), Fill),
            muted(list.summary(list.command_totals(command)))
        ];
        page = page.push(container(heading).padding(iced::padding::top(8)));
        page = page.extend(command.lines.iter().map(|line| preview_line(list, line)));
    }
    page
}

fn preview_line<'a>(list: &ArmyList, line: &Line) -> Element<'a, Message> {
    let star = if line.general.is_some() { "★ " } else { "" };
    let cells = row![
        right_aligned(text(line.count.to_string()), 28.0),
        one_line(text(format!("{star}{}", line.label())), Fill),
        one_line(muted(list.describe(line)), 150),
        right_aligned(text(text_or_empty(list.points(line))), 44.0)
    ];
    cells.spacing(8).align_y(Center).into()
}
