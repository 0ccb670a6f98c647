//! The styles of text on a printed sheet, and the fonts that are embedded in its PDF to show them.

use cosmic_text::Weight;
use krilla::geom::Point;
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, Tag};
use rustc_hash::FxHashMap;

use crate::report::typeset::{Face, Glyph, Line, Typesetter};

/// A size and weight of text.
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
    /// The font size, in points.
    pub(super) fn size(self) -> f32 {
        match self {
            Self::Title => 18.0,
            Self::Chapter => 14.0,
            Self::Heading => 11.0,
            Self::Strong | Self::Body => 9.0,
            Self::Small => 7.5,
        }
    }

    /// The distance from one line to the next, in points.
    pub(super) fn leading(self) -> f32 {
        self.size() * 1.3
    }

    fn weight(self) -> Weight {
        if matches!(self, Self::Body | Self::Small) {
            Weight::NORMAL
        } else {
            Weight::BOLD
        }
    }
}

/// Lays out and prints the text of one PDF.
pub struct Fonts {
    typesetter: Typesetter,
    /// Each face that has been used. `None` if its file could not be loaded.
    embedded: FxHashMap<Face, Option<Font>>,
}

impl Fonts {
    pub fn new(typesetter: Typesetter) -> Self {
        Self {
            typesetter,
            embedded: FxHashMap::default(),
        }
    }

    /// Fonts that can print, on another thread, the lines that these lay out.
    pub fn for_another_thread(&self) -> Self {
        Self::new(self.typesetter.with_the_same_faces())
    }

    /// Lays out a line, in smaller type if that is needed to keep it within a width.
    pub fn line_within(&mut self, text: &str, style: Style, width: f32) -> Line {
        let line = self.line(text, style);
        if line.width <= width {
            return line;
        }
        self.typesetter
            .line(text, style.size() * width / line.width, style.weight())
    }

    pub fn line(&mut self, text: &str, style: Style) -> Line {
        self.typesetter.line(text, style.size(), style.weight())
    }

    /// Lays out a line that has none of the sheet's styles, such as a name on a map.
    pub fn line_of_size(&mut self, text: &str, size: f32, is_bold: bool) -> Line {
        self.typesetter.line(
            text,
            size,
            if is_bold {
                Weight::BOLD
            } else {
                Weight::NORMAL
            },
        )
    }

    pub fn wrap(&mut self, text: &str, style: Style, width: f32) -> Vec<Line> {
        self.typesetter
            .lines(text, style.size(), style.weight(), width)
    }

    /// Draws a laid-out line, in a run of glyphs for each font that it uses.
    pub fn print(&mut self, line: &Line, x: f32, baseline: f32, surface: &mut Surface) {
        let to_krilla = |glyph: &Glyph| {
            KrillaGlyph::new(
                GlyphId::new(glyph.id.into()),
                glyph.advance / line.size,
                glyph.offset.x,
                glyph.offset.y,
                0.0,
                glyph.text_range.clone(),
                None,
            )
        };

        for run in line.glyphs.chunk_by(|one, other| one.face == other.face) {
            if let Some(font) = self.font(run[0].face) {
                let start = Point::from_xy(x + run[0].x, baseline);
                let glyphs = Vec::from_iter(run.iter().map(to_krilla));
                surface.draw_glyphs(start, &glyphs, font, &line.text, line.size, false);
            }
        }
    }

    fn font(&mut self, face: Face) -> Option<Font> {
        let load = || {
            let (bytes, index) = self.typesetter.font_file(face)?;
            Font::new_variable(
                bytes.into(),
                index,
                &[(Tag::new(b"wght"), face.weight.0.into())],
            )
        };
        self.embedded.entry(face).or_insert_with(load).clone()
    }
}
