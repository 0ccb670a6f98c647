//! Turns the bytes of an imported text file into a string, in whatever encoding it was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::ReadError;

const ESCAPE: char = '\u{1b}';

pub struct Text {
    /// The text, with every line ending made `\n`.
    pub text: String,
    /// The name of the encoding, if it had to be guessed.
    pub guessed_encoding: Option<&'static str>,
}

pub fn decode(bytes: &[u8]) -> Result<Text, ReadError> {
    let certain = match Encoding::for_bom(bytes) {
        Some((encoding, _)) => Some(encoding),
        None => str::from_utf8(bytes).is_ok().then_some(UTF_8),
    };
    let encoding = certain.unwrap_or_else(|| guess_encoding(bytes));
    let (text, _, is_malformed) = encoding.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");

    let line_at = |offset: usize| text[..offset].matches('\n').count() + 1;
    if looks_binary(&text) {
        return Err(ReadError::NotText);
    }
    // A terminal's colour codes start with an escape, and their digits would be read as counts.
    // Zero bytes are a sign of UTF-16 that has lost its byte order mark.
    if let Some(offset) = memchr::memchr2(ESCAPE as u8, 0, text.as_bytes()) {
        return Err(ReadError::ControlCodes(line_at(offset)));
    }
    if is_malformed && encoding == UTF_8 {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(ReadError::BadText(line_at(offset)));
    }

    let guessed_encoding = certain.is_none().then(|| encoding.name());
    Ok(Text {
        text,
        guessed_encoding,
    })
}

/// Strips a forum's code fence from round a text, and a `//` comment from its first line.
pub fn without_code_fence(text: &str) -> &str {
    let mut text = text.trim_start();
    if text.starts_with("```")
        && let Some((_, rest)) = text.split_once('\n')
    {
        text = rest.trim_end().trim_end_matches('`');
    }
    if text.starts_with("//")
        && let Some((_, rest)) = text.split_once('\n')
    {
        text = rest.trim_start();
    }
    text
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// Whether the start of the text has more control characters than any real text would.
fn looks_binary(text: &str) -> bool {
    const SAMPLE_LENGTH: usize = 1000;
    const MAX_CONTROLS: usize = 20;

    let controls = text
        .chars()
        .take(SAMPLE_LENGTH)
        .filter(|&c| c.is_control() && !c.is_whitespace() && c != ESCAPE);
    controls.count() > MAX_CONTROLS
}
