//! The widgets that every screen and dialog is built from. They know how things look, and nothing
//! of commands, dialogs or screens.

pub mod board;
mod chart;
mod clipped;
mod control;
mod elided;
mod focus;
mod glossary;
mod key_press;
mod keys;
mod layout;
mod list;
pub mod map_drawing;
mod mark;
pub mod morale;
mod painting;
mod repaint;
pub mod scene;
mod text_style;
mod tooltip;

pub use chart::chart;

pub use control::{
    MenuOption, Segment, button_row, drop_down, link, number_field, primary_button,
    primary_button_of_width, secondary_button, segmented_choice, text_field, tick_box,
    wheel_notches,
};
pub use focus::focus;
pub use key_press::{COMMAND_KEY, KeyPress, shortcut_label};
pub use keys::with_keys;
pub use layout::{
    ListRow, banner, card, divider, edge_to_edge_layout, empty_state, error_banner, inspector,
    labelled_values, list_row, modal, screen_layout, scrolling, section, status_line, toolbar,
};
pub use list::{Click, List, Scroll};
pub use mark::{
    STRENGTH_BAR_WIDTH, badge, colour_patch, draw_counter, side_mark, stage_badge, strength_bar,
    team_mark,
};
pub use painting::painting;
pub use repaint::whole_repaint;
pub use text_style::{
    bold, coloured, error_text, heading, muted, name_over_detail, one_line, right_aligned,
    shortened_to_fit, small, title,
};
pub use tooltip::with_tooltips;
