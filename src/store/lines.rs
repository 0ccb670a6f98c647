//! Splits a file into lines of JSON, and writes and checks the checksum that ends each one.
//!
//! A line with a checksum is called sealed. It ends in `,"sum":"1a2b3c4d"}`, where the sum is the
//! CRC-32 of the line up to that comma.

use serde::Serialize;

use super::error::FileFault;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
const SEAL_LENGTH: usize = r#","sum":"1a2b3c4d"}"#.len();

/// A line that is not blank.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The line's number, from 1, as an editor counts it.
    pub number: usize,
    /// The offset in the file of the line's first byte.
    pub offset: usize,
    /// The line's bytes, without the white space round them.
    pub text: &'a [u8],
}

/// Strips the mark that some editors put at the start of a UTF-8 file.
pub fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
}

/// The lines of a file that are not blank.
pub fn lines(bytes: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let ends = memchr::memchr_iter(b'\n', bytes)
        .map(|newline| newline + 1)
        .chain([bytes.len()]);
    let mut next_start = bytes.len() - without_byte_order_mark(bytes).len();
    let lines = ends.zip(1..).map(move |(end, number)| {
        let from = std::mem::replace(&mut next_start, end);
        Line {
            number,
            offset: from,
            text: bytes[from..end].trim_ascii(),
        }
    });
    lines.filter(|line| !line.text.is_empty())
}

fn seal_for(content: &[u8]) -> String {
    format!(r#","sum":"{:08x}"}}"#, crc32fast::hash(content))
}

/// Adds a sealed line. The value must be written as a JSON object.
pub fn push_sealed(bytes: &mut Vec<u8>, value: &impl Serialize) -> Result<(), FileFault> {
    let start = bytes.len();
    serde_json::to_writer(&mut *bytes, value)
        .map_err(|error| FileFault::System(error.to_string()))?;
    // The seal takes the place of the object's closing brace.
    bytes.pop();

    let seal = seal_for(&bytes[start..]);
    bytes.extend(seal.as_bytes());
    bytes.push(b'\n');
    Ok(())
}

/// Whether a line ends in the right checksum.
pub fn is_sealed(text: &[u8]) -> bool {
    let (content, seal) = text.split_at(text.len().saturating_sub(SEAL_LENGTH));
    seal == seal_for(content).as_bytes()
}

/// One checksum for the text of all the lines, whatever line ends and blank lines lie between them.
pub fn sum_of_all(bytes: &[u8]) -> String {
    let mut hasher = crc32fast::Hasher::new();
    for line in lines(bytes) {
        hasher.update(line.text);
    }
    format!("{:08x}", hasher.finalize())
}

/// A file of one JSON object, with the checksum that it should have. A fuzzer cannot make
/// checksums, and would get no further than them.
pub fn with_checksum(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut object: serde_json::Map<String, serde_json::Value> =
        serde_json::from_slice(bytes).ok()?;
    object.remove("sum");
    let mut sealed = Vec::new();
    push_sealed(&mut sealed, &object).ok()?;
    Some(sealed)
}
