//! Everything that opens over the window.

pub mod backups;
pub mod campaign;
pub mod character;
pub mod chronicle;
pub mod columns;
pub mod entry;
pub mod export;
pub mod findings;
pub mod import;
pub mod list;
pub mod member;
pub mod organise;
pub mod palette;
mod pick;
pub mod rules;
mod shortcuts;
pub mod testing;
pub mod theatre;
pub mod together;
pub mod unit;

use std::path::PathBuf;

use iced::keyboard::key::Named;
use iced::widget::{Id, bottom, column, container, row, stack};
use iced::{Center, Element, Fill, padding};

pub use pick::Pick;

use super::action::Action;
use super::form::{self, Form};
use super::picker;
use super::widget::{Press, action, clipped, complaint, keys, modal, primary, rule, scroll, title};
use crate::campaign::{Campaign, EntryId, Ids, State};

const FOOT_HEIGHT: f32 = 56.0;
const ERROR_HEIGHT: f32 = 20.0;

/// The moment that a dialog works on: today, or just before the entry that it corrects.
#[derive(Clone)]
pub struct Context {
    pub state: State,
    pub ids: Ids,
    /// The name to offer where the roster has no side yet.
    pub first_side: String,
}

impl Context {
    pub fn today(campaign: &Campaign) -> Self {
        Self { state: campaign.state().clone(), ids: campaign.journal().ids(), first_side: String::new() }
    }
}

#[derive(Clone, Debug)]
pub enum Message {
    Form(form::Message),
    Tests(testing::Message),
    Import(import::Message),
    ListImport(list::import::Message),
    Pick(picker::Message),
    Picked,
    Palette(palette::Message),
    Cancel,
}

#[expect(clippy::large_enum_variant, reason = "there is one at a time, and its dialog boxes it")]
pub enum Body {
    Form(Form),
    Tests(testing::Testing),
    Import(import::Import),
    ListImport(list::import::ListImport),
    Pick(Pick),
    Findings(findings::Findings),
    Palette(palette::Palette),
    Keys,
}

pub struct Dialog {
    pub body: Box<Body>,
    /// The entry whose place the dialog's fact takes.
    pub corrects: Option<EntryId>,
    /// Why what it asked for was not done.
    pub error: Option<String>,
}

impl From<Body> for Action {
    fn from(body: Body) -> Self {
        Self::Open(Dialog { body: Box::new(body), corrects: None, error: None })
    }
}

impl From<Form> for Action {
    fn from(form: Form) -> Self {
        Body::Form(form).into()
    }
}

impl Dialog {
    pub fn first_field(&self) -> Option<Id> {
        match &*self.body {
            Body::Form(form) => form.first_field(),
            Body::Tests(_) => Some(testing::dice_field(0)),
            Body::Import(import) => Some(import.first_field().into()),
            Body::ListImport(_) => Some(list::import::TEXT.into()),
            Body::Findings(_) | Body::Keys => None,
            Body::Palette(_) => Some(palette::SEARCH.into()),
            Body::Pick(_) => Some(picker::SEARCH.into()),
        }
    }

    pub fn update(&mut self, message: Message) -> Action {
        self.error = None;
        match (message, &mut *self.body) {
            (Message::Cancel, _) => Action::Dismiss,
            (Message::Form(message), Body::Form(form)) => form.update(message),
            (Message::Tests(message), Body::Tests(tests)) => tests.update(message),
            (Message::Import(message), Body::Import(import)) => import.update(message),
            (Message::ListImport(message), Body::ListImport(import)) => import.update(message),
            (Message::Pick(message), Body::Pick(pick)) => pick.update(message),
            (Message::Palette(message), Body::Palette(palette)) => palette.update(message),
            (Message::Picked, Body::Pick(pick)) => pick.confirm(),
            _ => Action::None,
        }
    }

    pub fn browsed(&mut self, path: PathBuf) -> Action {
        match &mut *self.body {
            Body::Form(form) => form.browsed(path),
            Body::Import(_) | Body::ListImport(_) => return Action::ReadFile(path),
            Body::Tests(_) | Body::Pick(_) | Body::Findings(_) | Body::Palette(_) | Body::Keys => {}
        }
        Action::None
    }

    pub fn view(&self) -> Element<'_, Message> {
        let padded = |content| container(content).padding([14, 20]);
        let (name, width, content, confirm): (_, _, Element<_>, _) = match &*self.body {
            Body::Form(form) => (
                form.title.clone(),
                form.width(),
                form.page().map(Message::Form),
                Some((form.verb, Some(Message::Form(form::Message::Submit)))),
            ),
            Body::Tests(tests) => (
                tests.title(),
                760.0,
                tests.view().map(Message::Tests),
                Some(("Record", Some(Message::Tests(testing::Message::Record)))),
            ),
            Body::Import(import) => {
                let confirm = ("Import", import.is_ready().then_some(Message::Import(import::Message::Confirm)));
                (
                    "Import an order of battle".to_owned(),
                    import.width(),
                    padded(import.view().map(Message::Import)).into(),
                    Some(confirm),
                )
            }
            Body::ListImport(import) => {
                let confirm = (
                    import.verb().unwrap_or("Import"),
                    import.verb().map(|_| Message::ListImport(list::import::Message::Confirm)),
                );
                (
                    "Import an army list".to_owned(),
                    1100.0,
                    padded(import.view().map(Message::ListImport)).into(),
                    Some(confirm),
                )
            }
            Body::Findings(findings) => (findings.title.clone(), 620.0, scroll(padded(findings.view())).into(), None),
            Body::Keys => ("Keys".to_owned(), 920.0, scroll(padded(shortcuts::view())).into(), None),
            Body::Palette(palette) => (
                "Find an action or a unit".to_owned(),
                620.0,
                padded(palette.view().map(Message::Palette)).height(444).into(),
                None,
            ),
            Body::Pick(pick) => {
                let content = padded(pick.view().map(Message::Pick));
                (
                    pick.title.clone(),
                    480.0,
                    content.height(460).into(),
                    pick.is_of_several().then_some(("Done", Some(Message::Picked))),
                )
            }
        };
        let confirm = confirm.map(|(verb, press)| (if self.corrects.is_some() { "Correct" } else { verb }, press));
        let shortcut = confirm.clone().and_then(|(_, press)| press);
        let error = container(self.error.as_deref().map(complaint)).width(Fill);
        let buttons = row![
            error,
            action(
                if matches!(*self.body, Body::Findings(_) | Body::Keys) { "Close" } else { "Cancel" },
                Message::Cancel
            ),
            confirm.map(|(verb, press)| primary(verb, press))
        ];
        let head = container(clipped(title(name), Fill).max_height(24)).padding(padding::all(20).bottom(0));
        let foot = column![rule(), buttons.spacing(8).padding([12, 20]).align_y(Center)];
        // The buttons lie over a gap kept for them, so that a long form scrolls and leaves them in sight.
        let above = column![head, content]
            .padding(padding::bottom(FOOT_HEIGHT + if self.error.is_some() { ERROR_HEIGHT } else { 0.0 }));
        let framed = modal(stack![above, bottom(foot)], width);
        let on_key = move |press: &Press| match press.named()? {
            Named::Escape => Some(Message::Cancel),
            Named::Enter if press.confirms() || !press.typing => shortcut.clone(),
            _ => None,
        };
        keys(framed, on_key).tabs().exclusive().into()
    }
}
