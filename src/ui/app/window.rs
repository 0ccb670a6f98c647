//! Opens the real window and runs the app in it, or says why no window can be opened.

use std::panic;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use iced::{Element, Size, Task, window};

use super::{App, Launch, Message};
use crate::resources::ICON;
use crate::ui::geometry::{Geometry, SMALLEST_WINDOW};
use crate::ui::preferences::{Preferences, UserFolders};
use crate::ui::{renderer, theme};

const WHAT_IT_NEEDS: &str = if cfg!(target_os = "linux") {
    "\non X11 it needs a display that answers, and the libraries libX11, libX11-xcb, libXcursor, \
     libXi, libxkbcommon and libxkbcommon-x11"
} else {
    ""
};

/// Why the window could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// The computer has no desktop, as over a plain SSH connection.
    #[error(
        "there is no display to open a window on; `adjutant --help` lists the commands that need \
         none"
    )]
    NoDisplay,
    /// The toolkit failed before the first frame. This holds its own account of why.
    #[error("the window could not start: {0}{WHAT_IT_NEEDS}")]
    Toolkit(String),
}

/// Whether the toolkit has got as far as asking for the first frame.
static HAS_STARTED: AtomicBool = AtomicBool::new(false);

/// Runs the window until the user closes it. `file` is a campaign, or any other file, to open.
pub fn run(file: Option<PathBuf>) -> Result<(), WindowError> {
    if !has_a_display() {
        return Err(WindowError::NoDisplay);
    }

    // The toolkit panics, and returns no error, if the display does not answer or a library is
    // missing. Until the first frame, a panic is therefore caught and reported as an error.
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if HAS_STARTED.load(Ordering::Relaxed) {
            print_panic(panic);
        }
    }));

    match panic::catch_unwind(|| open(UserFolders::find(), file, view)) {
        Ok(result) => result.map_err(|error| WindowError::Toolkit(error.to_string())),
        Err(panic) if HAS_STARTED.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(panic) => {
            let message = panic.downcast_ref::<String>().cloned();
            Err(WindowError::Toolkit(message.unwrap_or_default()))
        }
    }
}

/// Whether there is a desktop to open a window on. Windows and macOS always have one.
fn has_a_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let variables = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"];

    cfg!(any(not(unix), target_os = "macos")) || variables.into_iter().any(is_set)
}

fn view(app: &App) -> Element<'_, Message> {
    HAS_STARTED.store(true, Ordering::Relaxed);
    app.view()
}

fn icon() -> Option<window::Icon> {
    let pixels = image::load_from_memory(ICON).ok()?.into_rgba8();
    window::icon::from_rgba(pixels.to_vec(), pixels.width(), pixels.height()).ok()
}

/// Finds out how sharp and how large the window's monitor is.
pub(super) fn ask_about_the_monitor(id: window::Id) -> Task<Message> {
    Task::batch([
        window::scale_factor(id).map(Message::Rescaled),
        window::monitor_size(id).and_then(move |size| Task::done(Message::OnMonitor(id, size))),
    ])
}

/// Shrinks a window that is too large for its monitor. It is also maximised, since only the desktop
/// knows just how much room there is, and where.
pub(super) fn fit_to_monitor(id: window::Id, geometry: Geometry, monitor: Size) -> Task<Message> {
    match geometry.fitted_to(monitor) {
        Some(size) => window::resize(id, size).chain(window::maximize(id, true)),
        None => Task::none(),
    }
}

/// Opens the window at the size that it last had, and draws the app in it with `view`.
pub(super) fn open(
    home: UserFolders,
    file: Option<PathBuf>,
    view: fn(&App) -> Element<'_, Message>,
) -> iced::Result {
    renderer::avoid_emulated_gpu();

    let window = window::Settings {
        size: Preferences::load(&home).window.scaled_size(),
        min_size: Some(SMALLEST_WINDOW),
        icon: icon(),
        exit_on_close_request: false,
        // The desktop finds the icon and the launcher by this id.
        #[cfg(target_os = "linux")]
        platform_specific: window::settings::PlatformSpecific {
            application_id: "adjutant".to_owned(),
            ..Default::default()
        },
        ..window::Settings::default()
    };

    let new_app = move || App::new(home.clone(), Launch::begin(file.clone()));
    iced::application(new_app, App::update, view)
        .settings(theme::settings())
        .window(window)
        .title(App::title)
        .theme(App::theme)
        .scale_factor(|app| app.geometry().scale())
        .subscription(App::subscription)
        .run()
}
