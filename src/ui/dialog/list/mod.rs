//! The dialogs of the army list editor.

pub mod catalogue;
pub mod export;
pub mod import;
pub mod line;
pub mod muster;
pub mod settings;
