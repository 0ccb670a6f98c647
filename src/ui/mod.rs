//! The window. Nothing outside this folder uses the GUI toolkit (iced) or the file chooser (rfd).
//!
//! The folder is built in layers, and each imports only those before it:
//!
//! 1. `theme`, and small helpers such as `browse`, `search` and `preferences`;
//! 2. `widget`: buttons, lists and drawn scenes, which know nothing of commands or screens;
//! 3. `form`: labelled fields that give back a typed value;
//! 4. `effect`: what a screen or a dialog can ask the app to do;
//! 5. `dialog`: each particular form and dialog;
//! 6. `screen`: the roster, the map, the journal and the rest;
//! 7. `app`: the root, which alone knows every screen, and carries out their effects.

mod any_message;
mod app;
mod browse;

mod dialog;
mod effect;
mod form;
mod geometry;

mod outline;
mod picker;
mod preferences;
mod renderer;
mod screen;
mod search;
#[cfg(test)]
mod tests;
mod theme;
mod widget;

pub use app::BenchmarkWindow;
pub use app::{WindowError, run};
pub use geometry::WINDOW_SIZE;
pub use screen::games::can_resume_game;
pub use theme::settings;
