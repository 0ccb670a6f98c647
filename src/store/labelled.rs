//! JSON files that say what they hold, and in which format.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::error::Cause;
use super::format::without_mark;

/// The part of a file that every format keeps.
#[derive(Deserialize)]
pub struct Label {
    pub adjutant: String,
    pub format: u32,
}

pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Cause> {
    serde_json::from_slice(without_mark(bytes)).map_err(|why| Cause::Damaged { line: why.line(), why: why.to_string() })
}

/// `stranger` is the error for a file of any other kind.
pub fn read<T: DeserializeOwned>(bytes: &[u8], kind: &str, format: u32, stranger: Cause) -> Result<T, Cause> {
    match parse::<Label>(bytes) {
        Ok(label) if label.adjutant != kind => Err(stranger),
        Ok(label) if label.format > format => Err(Cause::Newer(label.format)),
        Ok(_) => parse(bytes),
        Err(damage) if String::from_utf8_lossy(&bytes[..bytes.len().min(60)]).contains(&format!("\"{kind}\"")) => {
            Err(damage)
        }
        Err(_) => Err(stranger),
    }
}
