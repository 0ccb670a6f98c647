//! The fonts of a printed sheet, and how wide their text runs.

use krilla::text::Font;

use crate::report::ReportError;
use crate::resources::{FONT_BOLD, FONT_REGULAR, letter_width};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Title,
    Chapter,
    Heading,
    Strong,
    Body,
    Small,
}

impl Style {
    pub(super) fn size(self) -> f32 {
        match self {
            Self::Title => 18.0,
            Self::Chapter => 14.0,
            Self::Heading => 11.0,
            Self::Strong | Self::Body => 9.0,
            Self::Small => 7.5,
        }
    }

    pub(super) fn leading(self) -> f32 {
        self.size() * 1.3
    }

    fn weight(self) -> usize {
        usize::from(matches!(self, Self::Title | Self::Chapter | Self::Heading | Self::Strong))
    }
}

pub struct TypeCase([Font; 2]);

impl TypeCase {
    pub fn new() -> Result<Self, ReportError> {
        let load = |bytes: &'static [u8]| Font::new(bytes.into(), 0).ok_or(ReportError::new("the font is damaged"));
        Ok(Self([load(FONT_REGULAR)?, load(FONT_BOLD)?]))
    }

    pub fn font(&self, style: Style) -> Font {
        self.0[style.weight()].clone()
    }

    pub fn width(&self, text: &str, style: Style) -> f32 {
        text.chars().map(|letter| letter_width(letter, style.weight() > 0)).sum::<f32>() * style.size()
    }

    /// Breaks between words, and inside one only if it is wider than the line.
    pub fn wrap(&self, text: &str, style: Style, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut line = String::new();
            for c in paragraph.chars().filter(|c| !c.is_control()) {
                line.push(c);
                if c != ' ' && self.width(&line, style) > width && line.chars().nth(1).is_some() {
                    let rest = line.split_off(line.rfind(' ').map_or(line.len() - c.len_utf8(), |space| space + 1));
                    lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
                }
            }
            lines.push(line);
        }
        lines
    }
}
