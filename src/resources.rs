//! Data that is compiled into the program.

use serde::de::DeserializeOwned;

pub const FONT_NAME: &str = "Inter";
pub const FONT_REGULAR: &[u8] = include_bytes!("../resources/fonts/Inter-Regular.otf");
pub const FONT_BOLD: &[u8] = include_bytes!("../resources/fonts/Inter-Bold.otf");

/// Reads one of the JSON files in `resources/`.
#[expect(clippy::expect_used, reason = "the text is fixed at build time, and the tests read every such file")]
pub fn built_in<T: DeserializeOwned>(json: &'static str) -> T {
    serde_json::from_str(json).expect("a file in resources/ does not match its type")
}
