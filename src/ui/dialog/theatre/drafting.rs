//! A dialog that makes a whole map from the answers in a form, and draws it as they are typed.
//! Generating a theatre and laying a hex grid both use it.

use glam::Vec2;
use iced::Fill;
use iced::widget::{Id, column, container, row};

use super::draft_view::DraftView;
use crate::campaign::command::MapCommand;
use crate::campaign::fact::Additions;
use crate::campaign::roster::Side;
use crate::campaign::theatre::{MapDraft, Position};
use crate::campaign::{Command, State};
use crate::text::counted;
use crate::ui::effect::{DialogContent, DialogPage, Effect, padded};
use crate::ui::form::{self, Form, Outcome};
use crate::ui::widget::{bold, error_text, scrolling, secondary_button, small};

/// What the answers make.
#[derive(Default)]
pub struct Drafted {
    pub map: MapDraft,
    pub new_sides: Vec<Side>,
    /// Whether the picture under the old map is to go, since it shows other country.
    pub removes_picture: bool,
    /// The corners of each hex, if the map is a grid of them.
    pub hexes: Vec<[Vec2; 6]>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Form(form::Message),
    Confirm,
}

/// A button under the fields, which changes an answer.
pub struct Shortcut {
    pub label: &'static str,
    pub change: fn() -> form::Message,
}

pub struct DraftDialog {
    state: State,
    form: Form<Drafted>,
    shortcut: Option<Shortcut>,
    /// What the answers made when they were last sound.
    drafted: Drafted,
    error: Option<String>,
    view: DraftView,
}

impl DraftDialog {
    pub fn new(
        state: &State,
        form: Form<Drafted>,
        density: f32,
        shortcut: Option<Shortcut>,
    ) -> Self {
        let mut dialog = Self {
            state: state.clone(),
            form,
            shortcut,
            drafted: Drafted::default(),
            error: None,
            view: DraftView::new(density),
        };
        dialog.refresh();
        dialog
    }

    fn refresh(&mut self) {
        self.error = self
            .form
            .value()
            .map(|drafted| self.drafted = drafted)
            .err();
        let Drafted {
            map,
            new_sides,
            removes_picture,
            hexes,
        } = &self.drafted;
        let picture = self
            .state
            .theatre
            .picture
            .clone()
            .filter(|_| !removes_picture);

        // The hexes stand for their places and routes, which would hide the picture.
        let mut shown = map.clone();
        if !hexes.is_empty() {
            shown.places.clear();
            shown.routes.clear();
        }
        self.view.show(&self.state, &shown, new_sides, picture);
    }

    fn command(&self) -> Command {
        let drafted = &self.drafted;
        let sides = Additions {
            sides: drafted.new_sides.clone(),
            ..Additions::default()
        };
        let commands = [
            (!sides.sides.is_empty()).then(|| sides.into()),
            drafted
                .removes_picture
                .then(|| MapCommand::SetPicture(None).into()),
            Some(drafted.map.clone().into()),
        ];
        Command::Several(commands.into_iter().flatten().collect())
    }

    /// Says what becomes of the campaign's present map and forces, if it has any.
    fn consequences(&self) -> Option<String> {
        let theatre = &self.state.theatre;
        if theatre.places.is_empty() {
            return self
                .drafted
                .removes_picture
                .then(|| "This replaces the map’s picture.".to_owned());
        }

        let statuses = theatre.statuses.values();
        let on_the_map = statuses
            .filter(|status| status.position != Position::Away)
            .count();
        let forces = match (on_the_map, self.drafted.map.deployments.len()) {
            (0, _) => "",
            (_, 0) => " Its forces lose their orders, and wait off the map.",
            _ => " Its forces lose their orders, and start again at their bases.",
        };
        let places = counted(theatre.places.len(), "place");
        Some(format!(
            "This replaces the present map of {places}.{forces} Undo brings it all back."
        ))
    }
}

impl DialogContent for DraftDialog {
    type Message = Message;
    type Action = Command;

    fn update(&mut self, message: Message) -> Effect<Command> {
        let is_confirmed = match message {
            Message::Confirm => true,
            Message::Form(message) => matches!(self.form.update(message), Outcome::Submitted(_)),
        };
        self.refresh();
        if is_confirmed && self.error.is_none() {
            self.command().into()
        } else {
            Effect::None
        }
    }

    fn page(&self) -> DialogPage<'_, Message> {
        let Drafted { map, hexes, .. } = &self.drafted;
        let shortcut = self
            .shortcut
            .as_ref()
            .map(|shortcut| secondary_button(shortcut.label, Message::Form((shortcut.change)())));
        let fields = column![
            self.form.view().map(Message::Form),
            shortcut,
            self.consequences().map(small)
        ];

        let headline = match &self.error {
            Some(error) => error_text(error),
            None => bold(format!(
                "{} and {}",
                counted(map.places.len(), "place"),
                counted(map.routes.len(), "route")
            )),
        };
        let body = row![
            container(scrolling(fields.spacing(12))).width(320),
            column![headline, self.view.view(hexes)]
                .spacing(8)
                .width(Fill)
        ];
        DialogPage::new(
            &self.form.title,
            1160.0,
            padded(body.spacing(20).height(Fill)),
        )
        .main_button(
            self.form.submit_label,
            self.error.is_none().then_some(Message::Confirm),
        )
    }

    fn first_field(&self) -> Option<Id> {
        self.form.first_text_field()
    }
}
