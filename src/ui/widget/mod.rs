//! The pieces that every screen is made of.

pub mod board;
mod control;
mod focus;
mod keys;
mod layout;
mod list;
mod mark;
mod words;

pub use control::{action, cell, choice, input, link, primary, segments, tick};
pub use focus::focus;
pub use keys::{Press, keys};
pub use layout::{
    ROW_INSET, banner, card, empty, facts, inspector, list_row, modal, rule, screen, scroll, section, status_line,
    toolbar,
};
pub use list::{Click, List, Scroll};
pub use mark::{badge, sparkline, stage_badge, strength_bar};
pub use words::{clipped, complaint, figure, fitted, heading, muted, shaded, small, strong, title};
