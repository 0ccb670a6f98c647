//! The messages of the army list editor, and what each does.

use super::{Action, ListLocation, ListOption, Lists, Request, mustered, save_error};
use crate::army::{ArmyList, PartId};
use crate::campaign::command::RosterCommand;
use crate::campaign::{Campaign, Command};
use crate::report::army::{self, Format};
use crate::rules::dbm::Personality;
use crate::store::files;
use crate::text::same_name;
use crate::ui::dialog::list as dialog;
use crate::ui::dialog::list::catalogue::WrittenCatalogue;
use crate::ui::dialog::list::import::ListImport;
use crate::ui::effect::{Effect, ImportSource};

#[derive(Clone, Debug)]
pub enum Message {
    Open(ListOption),
    /// Show the open list beside another, or with `None` stop comparing.
    Compare(Option<ListOption>),
    New,
    Import,
    /// Import a list from the clipboard.
    Paste,
    /// Write a catalogue, starting from the open list's.
    Catalogue,
    Leave,

    /// The new text of the entry line.
    Typed(String),
    Enter,
    /// Take the suggestion at this index.
    Complete(usize),
    /// Move by so many suggestions if there are any, and otherwise by so many rows.
    Step(isize),
    /// Select the row at this index.
    Select(usize),
    Undo,
    Redo,

    /// Add this many to a line's count, or take some away if negative. In a mustered army, the
    /// lost are replaced first, and are struck off first.
    Count(PartId, i16),
    /// Add the troops of the catalogue's option at this index.
    Take(usize),
    /// Apply the remedy for the fault at this index.
    Mend(usize),
    Personality(PartId, Personality),
    RollPersonality(PartId),
    AddCommand,
    /// Remove the selected line or command.
    Remove,

    Settings,
    AddTroops,
    /// Edit the selected line or command.
    Edit,
    EditGeneral(PartId),
    /// Move the selected line.
    Move,
    Duplicate,
    Delete,
    /// Copy the list to the clipboard as text.
    Copy,
    Export(Format),
    /// Muster a file's list into the campaign, or pick a game's army from a mustered one.
    Muster,
    /// Bring every line of a mustered army up to its establishment.
    ReplaceLosses,
}

impl Lists {
    pub fn handle_request(
        &mut self,
        request: Request,
        campaign: Option<&Campaign>,
    ) -> Effect<Action> {
        match request {
            Request::Costs(army) => {
                self.show(&ListLocation::Campaign(army), campaign);
                self.update(Message::Settings, campaign)
            }
            Request::Edit(edit) => self.apply_edit(edit.list, edit.description, campaign),
            Request::Add(list) => match self.library.add(list) {
                Ok(path) => {
                    self.status = format!("Kept in {}", path.display());
                    self.show(&ListLocation::File(path), campaign);
                    Effect::Close
                }
                Err(error) => save_error(error),
            },
            Request::Catalogue(written) => self.save_catalogue(written, campaign),
        }
    }

    fn save_catalogue(
        &mut self,
        written: WrittenCatalogue,
        campaign: Option<&Campaign>,
    ) -> Effect<Action> {
        let path = match self.library.save_catalogue(written.catalogue.clone()) {
            Ok(path) => path,
            Err(error) => return save_error(error),
        };
        self.status = format!("Kept in {}", path.display());

        let Some(open) = &self.open else {
            return Effect::Close;
        };
        let old_copy = open.list.catalogue.as_ref();
        let has_an_old_copy =
            old_copy.is_some_and(|copy| same_name(&copy.name, &written.catalogue.name));
        if !written.checks_open_list && !has_an_old_copy {
            return Effect::Close;
        }
        let list = ArmyList {
            catalogue: Some(written.catalogue),
            ..open.list.clone()
        };
        self.apply_edit(
            list,
            format!("Checked against {}", path.display()),
            campaign,
        )
    }

    pub fn update(&mut self, message: Message, campaign: Option<&Campaign>) -> Effect<Action> {
        match message {
            Message::New => {
                return dialog::settings::new(self.catalogues())
                    .map(Request::Add)
                    .into();
            }
            Message::Import => {
                let import = ListImport::new(self.catalogues(), &self.library.folder);
                return Effect::open(import)
                    .map(|list| Action::Request(Box::new(Request::Add(list))));
            }
            Message::Paste => return Effect::Import(ImportSource::Clipboard),
            Message::Catalogue => {
                let catalogue = self
                    .open
                    .as_ref()
                    .and_then(|open| open.list.catalogue.as_ref());
                let form =
                    dialog::catalogue::form(catalogue.map(army::catalogue), self.open.is_some());
                return form.map(Request::Catalogue).into();
            }
            Message::Leave => return Effect::Action(Action::Leave),

            Message::Undo if self.is_editing_a_file() => return self.undo(campaign),
            Message::Redo if self.is_editing_a_file() => return self.redo(campaign),
            Message::Undo => return Command::Undo.into(),
            Message::Redo => return Command::Redo.into(),

            Message::Enter => return self.enter(campaign),
            Message::Typed(text) => {
                self.set_entry_text(text);
                return Effect::None;
            }

            Message::Open(option) => self.show(&option.value, campaign),
            Message::Compare(option) => {
                let other = option.and_then(|option| self.fetch(&option.value, campaign));
                self.compared = other.map(|other| other.as_it_stands().clone());
            }
            Message::Complete(index) => {
                if let Some(suggestion) = self.entry.suggestions.get(index) {
                    self.set_entry_text(suggestion.completed.clone());
                }
            }
            Message::Step(by) => self.step(by),
            Message::Select(row) => self.select(row),
            Message::Count(line, 1..) if let Some(command) = self.replace_one(line, campaign) => {
                return command.into();
            }

            message => {
                if let Some(edit) = self.quick_edit(&message) {
                    return self.apply_edit(edit.list, edit.description, campaign);
                }
                return self
                    .act_on_open_list(&message, campaign)
                    .unwrap_or(Effect::None);
            }
        }

        // After a click the caret goes back to the entry line, so that typing can go on.
        Effect::Action(Action::FocusEntry)
    }

    /// The command that replaces one of a mustered line's lost. `None` if it has lost none.
    fn replace_one(&self, line: PartId, campaign: Option<&Campaign>) -> Option<RosterCommand> {
        let open = self.open.as_ref()?;
        let state = campaign?.state();
        mustered::replace_one(state, open.army(state)?, open.list.double_base_ranks(line))
    }

    fn step(&mut self, by: isize) {
        if let Some(last) = self.entry.suggestions.len().checked_sub(1) {
            self.entry.highlighted = self.entry.highlighted.saturating_add_signed(by).min(last);
            return;
        }

        let rows: Vec<PartId> = self
            .open
            .iter()
            .flat_map(|open| open.list.parts())
            .collect();
        let selected_row = rows.iter().position(|&part| Some(part) == self.selected);
        if let Some(row) = self.scroll.step(selected_row, by, rows.len()) {
            self.select(row);
        }
    }

    /// Selects a row. What is typed next goes into that row's command and group.
    fn select(&mut self, row: usize) {
        let Some(open) = &self.open else {
            return;
        };
        self.selected = open.list.parts().nth(row);

        let line = self.selected.and_then(|id| open.list.line(id));
        self.entry.group = line.map(|line| line.group.clone()).unwrap_or_default();
        self.set_entry_text(self.entry.text.clone());
    }

    /// Enter adds what is typed. If that is not understood it takes the highlighted suggestion, and
    /// if nothing is typed it edits the selected row.
    fn enter(&mut self, campaign: Option<&Campaign>) -> Effect<Action> {
        if self.entry.text.trim().is_empty() {
            return self.update(Message::Edit, campaign);
        }
        let Some(outcome) = self
            .entry
            .outcome
            .take_if(|outcome| outcome.is_understood())
        else {
            return self.update(Message::Complete(self.entry.highlighted), campaign);
        };

        let mut description = outcome.change.report();
        for guess in &outcome.notes {
            description += &format!("; {guess}");
        }
        let typed = self.entry.text.clone();
        let selected_before = std::mem::replace(&mut self.selected, outcome.selected);
        let group_before = std::mem::replace(&mut self.entry.group, outcome.group);
        self.set_entry_text(String::new());

        // If the list cannot be saved, the user gets back what they typed.
        let effect = self.apply_edit(outcome.list, description, campaign);
        if matches!(effect, Effect::Error(_)) {
            self.selected = selected_before;
            self.entry.group = group_before;
            self.set_entry_text(typed);
        }
        effect
    }

    /// Handles the messages that open a dialog about the open list, or send it somewhere. Gives
    /// `None` if there is no open list, or no selection where one is needed.
    fn act_on_open_list(
        &mut self,
        message: &Message,
        campaign: Option<&Campaign>,
    ) -> Option<Effect<Action>> {
        let open = self.open.as_ref()?;
        let list = open.list.clone();
        let as_it_stands = open.as_it_stands();

        let effect = match (message, &open.location) {
            (Message::Settings, _) => dialog::settings::edit(list, self.catalogues())
                .map(Request::Edit)
                .into(),
            (Message::AddTroops, _) => {
                let form =
                    dialog::line::add(list, self.current_command(), self.entry.group.clone());
                form.map(|edit| edit.map(Request::Edit)).into()
            }
            (Message::Edit, _) => dialog::line::edit(list, self.selected?)?
                .map(Request::Edit)
                .into(),
            (Message::EditGeneral(id), _) => {
                dialog::line::edit(list, *id)?.map(Request::Edit).into()
            }
            (Message::Move, _) => dialog::line::transfer(list, self.selected?)?
                .map(Request::Edit)
                .into(),
            (Message::Duplicate, _) => {
                let name = format!("{} (copy)", list.name);
                Request::Add(ArmyList { name, ..list }).into()
            }
            (Message::Export(format), _) => {
                let folder = files::folder_of(&self.library.folder);
                dialog::export::form(as_it_stands.clone(), *format, folder).into()
            }
            (Message::Copy, _) => {
                self.status = "Copied the list as text".to_owned();
                Effect::Copy(army::text(as_it_stands))
            }
            (Message::Muster, ListLocation::File(_)) => match campaign {
                Some(campaign) => dialog::muster::form(campaign.state(), list).into(),
                None => Effect::error(
                    "open a campaign first, and muster the list from its Army lists screen",
                ),
            },
            (Message::Muster, ListLocation::Campaign(_)) => {
                let campaign = campaign?;
                mustered::pick_for_a_game(campaign, open.army(campaign.state())?)
            }
            (Message::ReplaceLosses, ListLocation::Campaign(_)) => {
                let state = campaign?.state();
                let drafts = mustered::replacements(state, open.army(state)?, list.parts());
                RosterCommand::SendReplacements(drafts).into()
            }
            (Message::ReplaceLosses, ListLocation::File(_)) => {
                Effect::error("only a mustered army has losses to replace")
            }
            (Message::Delete, ListLocation::File(path)) => match self.library.discard(path) {
                Ok(moved_to) => {
                    self.status = format!("Moved to {}", moved_to.display());
                    self.refresh(campaign);
                    Effect::None
                }
                Err(error) => save_error(error),
            },
            _ => return None,
        };
        Some(effect)
    }
}
