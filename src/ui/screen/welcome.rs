//! The welcome screen, which is shown while nothing is open. It offers a new campaign, the samples,
//! the army lists, a one-off game, and the campaigns that were last opened.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use iced::widget::{Column, button, center, column, row, space, text};
use iced::{Center, Element, Fill};
use strum::VariantArray;

use crate::campaign::Date;
use crate::samples::Sample;
use crate::store::{EXTENSION, files};
use crate::ui::browse::typed_path;
use crate::ui::effect::Effect;
use crate::ui::widget::KeyPress;

use crate::ui::dialog::campaign::NewCampaign;
use crate::ui::dialog::{campaign, new_campaign};
use crate::ui::theme;
use crate::ui::widget::shortcut_label;
use crate::ui::widget::{
    bold, card, error_text, muted, one_line, primary_button, scrolling, secondary_button, section,
    small, text_field, with_keys,
};

pub const PATH_FIELD: &str = "campaign-path";

#[derive(Clone, Debug)]
pub enum Message {
    New,
    Sample(Sample),
    Lists,
    Play,
    /// The new text of the path field.
    Path(String),
    OpenTyped,
    Browse,
    Open(PathBuf),
}

/// What the welcome screen asks of the app.
pub enum Action {
    OpenCampaign(PathBuf),
    CreateCampaign(NewCampaign),
    ShowArmyLists,
    PlayAGame,
}

#[derive(Default)]
pub struct Welcome {
    path: String,
    /// Why the last campaign that was asked for did not open.
    pub error: Option<String>,
}

impl Welcome {
    /// `folder` is where new campaigns go by default.
    pub fn update(&mut self, message: Message, folder: &Path) -> Effect<Action> {
        self.error = None;
        match message {
            Message::New => Effect::ask(new_campaign::form(folder), |campaign| {
                Effect::Action(Action::CreateCampaign(campaign))
            }),
            Message::Sample(sample) => create_sample(sample, folder),
            Message::Lists => Effect::Action(Action::ShowArmyLists),
            Message::Play => Effect::Action(Action::PlayAGame),
            Message::Path(path) => {
                self.path = path;
                Effect::None
            }
            Message::OpenTyped if self.path.trim().is_empty() => {
                Effect::error("type a campaign’s path, or browse for it")
            }
            Message::OpenTyped => Effect::Action(Action::OpenCampaign(typed_path(&self.path))),
            Message::Browse => Effect::Browse(campaign::file_request(folder)),
            Message::Open(path) => Effect::Action(Action::OpenCampaign(path)),
        }
    }

    pub fn view<'a>(&'a self, recent: &'a [PathBuf]) -> Element<'a, Message> {
        let start_card = |name, about, buttons: Element<'a, Message>| {
            let description = column![bold(name), small(about)].spacing(2).width(Fill);
            card(
                row![description, buttons]
                    .spacing(12)
                    .padding(14)
                    .align_y(Center),
            )
        };
        let path = text_field(
            "Type its path, or drop the file on this window",
            &self.path,
            Message::Path,
        )
        .id(PATH_FIELD)
        .on_submit(Message::OpenTyped);
        let open = column![
            row![
                path,
                secondary_button("Open", Message::OpenTyped),
                secondary_button("Browse…", Message::Browse)
            ]
            .spacing(8),
            self.error.as_deref().map(error_text)
        ];
        let recent = (!recent.is_empty()).then(|| {
            section(
                "Recent",
                Column::with_children(recent.iter().map(|path| recent_row(path))).spacing(4),
            )
        });
        let samples = Sample::VARIANTS
            .iter()
            .map(|&sample| secondary_button(sample.to_string(), Message::Sample(sample)).into());
        let page = column![
            column![
                bold("Adjutant").size(30),
                muted("Campaigns, units and their morale, for the tabletop umpire.")
            ]
            .spacing(2),
            space(),
            start_card(
                "Start from nothing",
                "Name it, give it a first day, then add or import the units.",
                primary_button("New campaign", Message::New).into()
            ),
            start_card(
                "Look round first",
                "Sample campaigns, already under way.",
                row(samples).spacing(6).into()
            ),
            start_card(
                "Write an army",
                "Type, import, check and print a list, with no campaign.",
                secondary_button("Army lists", Message::Lists).into()
            ),
            start_card(
                "Fight a one-off",
                "A DBM battle, a skirmish or a duel, and the odds of each.",
                secondary_button("Play a game", Message::Play).into()
            ),
            section("Open a campaign", open.spacing(4)),
            recent,
            small(shortcut_label(
                "^K finds any action, and F1 shows the keys."
            )),
        ];
        let on_key = |buttons: &KeyPress| match buttons.with_ctrl()? {
            'n' => Some(Message::New),
            'l' => Some(Message::Lists),
            'o' => Some(Message::Browse),
            _ => None,
        };
        with_keys(
            center(scrolling(page.spacing(14).padding(20).width(620))),
            on_key,
        )
        .with_tab_order()
        .into()
    }
}

/// Plays a sample campaign, and asks for it to be saved under a name that is free.
fn create_sample(sample: Sample, folder: &Path) -> Effect<Action> {
    let campaign = match sample.build(Date::real_today()) {
        Ok(campaign) => Arc::new(campaign),
        Err(error) => return Effect::error(error),
    };

    let file_name = files::safe_file_name(&campaign.state().name, EXTENSION);
    let path = files::unused_path(&folder.join(file_name));
    Effect::Action(Action::CreateCampaign(NewCampaign { path, campaign }))
}

fn recent_row(path: &Path) -> Element<'_, Message> {
    let name = text(path.file_stem().unwrap_or_default().to_string_lossy());
    let words = row![
        one_line(name, 220),
        one_line(small(files::folder_of(path).to_string_lossy()), Fill)
    ]
    .spacing(8)
    .align_y(Center);
    button(words)
        .padding([8, 12])
        .width(Fill)
        .style(theme::secondary)
        .on_press(Message::Open(path.to_owned()))
        .into()
}
