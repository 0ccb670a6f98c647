//! The dialog that shows the umpire exactly what a player will be told this turn: the text, to read
//! or to copy into a chat, and the web page, which it opens in his browser.

use std::convert::Infallible;
use std::path::PathBuf;

use iced::Fill;
use iced::widget::{Column, column, container, text};

use crate::report::turn::Briefing;
use crate::store::files;
use crate::ui::effect::{DialogContent, DialogPage, Effect, padded};
use crate::ui::widget::{link, muted, scrolling};

const HEIGHT: f32 = 420.0;
const PAGE_FILE: &str = "The umpire’s preview.html";

pub struct BriefingPreview {
    briefing: Briefing,
    /// Where the page is put for the browser to open.
    folder: PathBuf,
    parts: Vec<String>,
    /// The index of the part that was last put on the clipboard.
    copied: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub enum Message {
    Copy(usize),
    OpenThePage,
}

impl BriefingPreview {
    pub fn new(briefing: Briefing, folder: PathBuf) -> Self {
        Self {
            parts: briefing.text_parts(),
            briefing,
            folder,
            copied: None,
        }
    }

    fn open_the_page(&self) -> Result<(), String> {
        let page = self.briefing.page().map_err(|error| error.to_string())?;
        let path = self.folder.join(PAGE_FILE);
        files::replace_in_folder(&self.folder, &[(PAGE_FILE.to_owned(), page)])
            .map_err(|error| error.to_string())?;
        open::that_detached(&path)
            .map_err(|error| format!("no browser would open {}: {error}", path.display()))
    }
}

impl DialogContent for BriefingPreview {
    type Message = Message;
    type Action = Infallible;

    fn update(&mut self, message: Message) -> Effect<Infallible> {
        match message {
            Message::Copy(index) => {
                self.copied = Some(index);
                self.parts
                    .get(index)
                    .cloned()
                    .map_or(Effect::None, Effect::Copy)
            }
            Message::OpenThePage => self
                .open_the_page()
                .err()
                .map_or(Effect::None, Effect::Error),
        }
    }

    fn page(&self) -> DialogPage<'_, Message> {
        let parts = self.parts.iter().enumerate().map(|(index, part)| {
            let label = if self.copied == Some(index) {
                "Copied"
            } else {
                "Copy this for a chat"
            };
            column![
                link(label, Message::Copy(index)),
                text(part).size(13).width(Fill)
            ]
            .spacing(2)
            .into()
        });
        let parts = Column::with_children(parts)
            .spacing(14)
            .padding(iced::padding::right(14));

        let body = column![
            muted("This is his text. His web page adds the map, the charts and a form for orders."),
            container(scrolling(parts)).height(HEIGHT)
        ];
        let title = format!("What {} is told", self.briefing.player.name);
        DialogPage::new(title, 720.0, padded(body.spacing(8)))
            .main_button("Open his page", Some(Message::OpenThePage))
            .read_only()
    }
}
