//! Carries out the effects that screens and dialogs return.

use iced::Task;
use iced::advanced::widget::{operate, operation::focusable};

use super::action::{Action, Place};
use super::job::JobOutput;
use super::standalone::Standalone;
use super::workspace::{ONLY_THE_UMPIRE, Screen};
use super::{App, Message};
use crate::campaign::Campaign;
use crate::ui::effect::{Dialog, Effect, ImportSource};
use crate::ui::screen::games;
use crate::ui::screen::lists::{self, Lists};
use crate::ui::widget::focus;

impl App {
    pub(super) fn perform(&mut self, effect: Effect<Action>) -> Task<Message> {
        match effect {
            Effect::None => Task::none(),
            Effect::Action(action) => self.perform_action(action),
            Effect::Open(dialog) => self.open_dialog(dialog),
            Effect::Close => self.close_dialog(),
            Effect::Error(error) => {
                self.show_error(error);
                Task::none()
            }
            Effect::Status(status) => {
                self.show_status(status);
                self.close_dialog()
            }
            Effect::Focus(field) => focus(field),
            Effect::Browse(request) => {
                let is_for_dialog = self.dialog.is_some();
                request.show_chooser().map(move |path| Message::FileChosen {
                    is_for_dialog,
                    path,
                })
            }
            Effect::Copy(text) => iced::clipboard::write(text),
            Effect::Import(ImportSource::Clipboard) => iced::clipboard::read().map(Message::Pasted),
            Effect::Import(ImportSource::File(path)) => self.import_file(path),
            Effect::Export(export) => self.export(export),
            Effect::Background { label, work } => self.start_job(label, move |progress| {
                work(progress).map(JobOutput::Continue)
            }),
        }
    }

    fn perform_action(&mut self, action: Action) -> Task<Message> {
        match action {
            Action::Command(command) => self.give_command(*command),
            Action::Adopt(campaign) => self.adopt(campaign),
            Action::SeeAs(viewer) => self.see_as(viewer),

            // The army lists hold every side's armies, so a side may not see them.
            Action::Go(Place::Lists) | Action::Lists(_) if self.is_a_sides_view() => {
                self.perform(Effect::error(ONLY_THE_UMPIRE))
            }
            Action::Go(Place::Lists) => {
                self.show_lists();
                self.close_dialog()
            }
            Action::Go(place) => self.go_to(place),
            Action::Lists(request) => self.pass_to_lists(*request),
            Action::FocusListEntry => focus_list_entry(),
            Action::Games(request) => self.pass_to_games(request),

            Action::ShowColumns(columns) => {
                self.dialog = None;
                self.preferences.columns.extend(columns);
                self.preferences.save(&self.home);
                Task::none()
            }
            Action::Window(command) => self.run_window_command(command),
            Action::RunFromPalette(index) => self.run_from_palette(index),

            Action::OpenCampaign(path) => self.open_campaign(path),
            Action::CreateCampaign(campaign) => self.create_campaign(campaign),
            Action::SaveCopy(path) => self.save_copy(path),
            Action::Leave => {
                self.leave();
                Task::none()
            }
        }
    }

    fn open_dialog(&mut self, dialog: Dialog<Action>) -> Task<Message> {
        let first_field = dialog.first_field();
        self.dialog = Some(dialog);

        match first_field {
            Some(field) => focus(field),
            None => operate(focusable::unfocus()),
        }
    }

    /// Closes any dialog. In the army list editor the caret goes back to the entry line, so that
    /// typing can go on.
    pub(super) fn close_dialog(&mut self) -> Task<Message> {
        self.dialog = None;

        let shows_lists = match (&self.workspace, &self.standalone) {
            (Some(workspace), _) => workspace.shows_lists(),
            (None, Some(standalone)) => !standalone.games.is_showing(),
            (None, None) => false,
        };
        if shows_lists {
            focus_list_entry()
        } else {
            Task::none()
        }
    }

    /// Shows an error beside whatever the user is looking at.
    pub(super) fn show_error(&mut self, error: String) {
        if let Some(dialog) = &mut self.dialog {
            dialog.error = Some(error);
        } else if let Some(workspace) = &mut self.workspace {
            workspace.error = Some(error);
        } else if let Some(standalone) = &mut self.standalone {
            standalone.error = Some(error);
        } else {
            self.welcome.error = Some(error);
        }
    }

    fn show_status(&mut self, status: String) {
        if let Some(workspace) = &mut self.workspace {
            workspace.show_status(status);
        } else if let Some(standalone) = &mut self.standalone {
            standalone.show_status(status);
        }
    }

    /// Whether a campaign is being shown as one side knows it, and not as the umpire does.
    fn is_a_sides_view(&self) -> bool {
        self.workspace
            .as_ref()
            .is_some_and(|workspace| workspace.viewing_side().is_some())
    }

    fn go_to(&mut self, place: Place) -> Task<Message> {
        self.dialog = None;
        let Some(workspace) = &mut self.workspace else {
            return Task::none();
        };
        let effect = workspace.go_to(place);
        self.perform(effect)
    }

    /// The Army lists screen, with the open campaign if there is one. A side's view has neither.
    pub(super) fn lists(&mut self) -> Option<(&mut Lists, Option<&Campaign>)> {
        match &mut self.workspace {
            Some(workspace) if workspace.viewing_side().is_some() => None,
            Some(workspace) => Some((&mut workspace.lists, Some(workspace.document.campaign()))),
            None => Some((&mut self.standalone.as_mut()?.lists, None)),
        }
    }

    fn show_lists(&mut self) {
        match &mut self.workspace {
            Some(workspace) => workspace.show(Screen::Lists),
            None => self.open_standalone().show_lists(),
        }
    }

    fn pass_to_lists(&mut self, request: lists::Request) -> Task<Message> {
        self.show_lists();
        let Some((lists, campaign)) = self.lists() else {
            return Task::none();
        };
        let effect = lists.handle_request(request, campaign);
        self.perform(effect.map(Action::from))
    }

    /// Hands a request to the games. A dialog that made it stays open only if it is refused.
    fn pass_to_games(&mut self, request: games::Request) -> Task<Message> {
        let effect = match &mut self.workspace {
            Some(workspace) => workspace.pass_to_games(request),
            None => self.open_standalone().pass_to_games(request),
        };
        match effect {
            Effect::None => self.close_dialog(),
            effect => self.perform(effect),
        }
    }

    fn open_standalone(&mut self) -> &mut Standalone {
        self.standalone
            .get_or_insert_with(|| Standalone::new(&self.home))
    }
}

/// Puts the caret at the end of the army list editor's entry line, without selecting its text.
fn focus_list_entry() -> Task<Message> {
    iced::widget::operation::focus(lists::ENTRY_FIELD)
}
