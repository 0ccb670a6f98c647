//! The window. Nothing outside this folder knows iced or rfd.

mod action;
mod app;
mod desk;
mod dialog;
mod exhibit;
mod form;
mod outline;
mod picker;
mod preferences;
mod screen;
#[cfg(test)]
mod tests;
mod theme;
mod widget;
mod workspace;

use std::panic;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use iced::{Element, Settings, Size, window};

use crate::resources::{FONT_BOLD, FONT_REGULAR};
use app::App;
pub use exhibit::Exhibit;
use preferences::Home;

/// The size at which the window opens.
pub const WINDOW_SIZE: Size = Size::new(1280.0, 800.0);
const SMALLEST_WINDOW: Size = Size::new(1000.0, 640.0);

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("there is no display to open a window on; `adjutant --help` lists the commands that need none")]
    NoDisplay,
    #[error(
        "the window could not start: {0}\non X11 it needs a display that answers, and the libraries libX11, libX11-xcb, \
         libXcursor, libXi, libxkbcommon and libxkbcommon-x11"
    )]
    Toolkit(String),
}

/// The fonts and the size of text.
pub fn settings() -> Settings {
    Settings {
        id: Some("adjutant".to_owned()),
        fonts: vec![FONT_REGULAR.into(), FONT_BOLD.into()],
        default_font: theme::REGULAR,
        default_text_size: theme::TEXT_SIZE.into(),
        ..Settings::default()
    }
}

pub fn run(campaign: Option<PathBuf>) -> Result<(), WindowError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(WindowError::NoDisplay);
    }
    // The toolkit panics on a missing library. Until the first frame, that is told as an error.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if SHOWN.load(Ordering::Relaxed) {
            report(panic);
        }
    }));
    match panic::catch_unwind(|| open(campaign)) {
        Ok(result) => result.map_err(|why| WindowError::Toolkit(why.to_string())),
        Err(payload) if SHOWN.load(Ordering::Relaxed) => panic::resume_unwind(payload),
        Err(payload) => Err(WindowError::Toolkit(payload.downcast::<String>().map(|why| *why).unwrap_or_default())),
    }
}

static SHOWN: AtomicBool = AtomicBool::new(false);

fn open(campaign: Option<PathBuf>) -> iced::Result {
    fn view(app: &App) -> Element<'_, app::Message> {
        SHOWN.store(true, Ordering::Relaxed);
        app.view()
    }
    let window = window::Settings {
        size: WINDOW_SIZE,
        min_size: Some(SMALLEST_WINDOW),
        exit_on_close_request: false,
        ..window::Settings::default()
    };
    iced::application(move || App::new(Home::find(), campaign.clone()), App::update, view)
        .settings(settings())
        .window(window)
        .title(App::title)
        .theme(App::theme)
        .subscription(App::subscription)
        .run()
}
