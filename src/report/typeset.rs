//! Lays out text as glyphs for PDFs and PNG charts, with cosmic-text, as the window does. Text is
//! set in the built-in font, and any letter that the font lacks is taken from the system's fonts.

use std::ops::Range;
use std::sync::Arc;

use cosmic_text::fontdb::{ID, Source};
use cosmic_text::{
    Align, Attrs, AttrsList, CacheKey, CacheKeyFlags, Color, Family, FontSystem, LayoutLine,
    ShapeLine, Shaping, SwashCache, Weight, Wrap,
};
use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::resources::{FONT_BOLD, FONT_NAME, FONT_REGULAR};

/// One weight of one font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    id: ID,
    pub weight: Weight,
}

/// One positioned glyph in a line.
#[derive(Clone, Debug)]
pub struct Glyph {
    pub face: Face,
    /// The glyph's number in its font. It is 0 if no font has the letter.
    pub id: u16,
    /// The distance from the line's left end.
    pub x: f32,
    /// The distance from this glyph to the next.
    pub advance: f32,
    /// A further shift, rightwards and upwards, as a share of the font's size.
    pub offset: Vec2,
    /// The bytes of the line's text that the glyph shows.
    pub text_range: Range<usize>,
}

/// One line of laid-out text. Its glyphs run from left to right, whichever way the text is read.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub text: String,
    pub size: f32,
    pub width: f32,
    pub glyphs: Vec<Glyph>,
}

impl Line {
    fn with_room_for(text: &str, size: f32) -> Self {
        /// Few lines have more letters than this.
        const LONG_LINE: usize = 128;

        let length = text.len().min(LONG_LINE);
        Self {
            text: String::with_capacity(length),
            size,
            width: 0.0,
            glyphs: Vec::with_capacity(length),
        }
    }

    /// Adds a word that was shaped at size 1 to the line's right end.
    fn append(&mut self, word: &Self) {
        let start = self.text.len();
        self.glyphs.extend(word.glyphs.iter().map(|glyph| Glyph {
            x: self.width + glyph.x * self.size,
            advance: glyph.advance * self.size,
            text_range: start + glyph.text_range.start..start + glyph.text_range.end,
            ..*glyph
        }));
        self.text += &word.text;
        self.width += word.width * self.size;
    }

    fn new(paragraph: &str, size: f32, layout: LayoutLine) -> Self {
        let mut glyphs = layout.glyphs;
        glyphs.sort_by(|one, other| one.x.total_cmp(&other.x));
        let left = glyphs.first().map_or(0.0, |glyph| glyph.x);
        let start = glyphs.iter().map(|glyph| glyph.start).min().unwrap_or(0);
        let end = glyphs.iter().map(|glyph| glyph.end).max().unwrap_or(0);
        let glyphs = glyphs.iter().map(|glyph| Glyph {
            face: Face {
                id: glyph.font_id,
                weight: glyph.font_weight,
            },
            id: glyph.glyph_id,
            x: glyph.x - left,
            advance: glyph.w,
            offset: Vec2::new(glyph.x_offset, glyph.y_offset),
            text_range: glyph.start - start..glyph.end - start,
        });

        let text = paragraph.get(start..end).unwrap_or_default().to_owned();
        Self {
            text,
            size,
            width: layout.w,
            glyphs: glyphs.collect(),
        }
    }
}

/// Shapes and paints text. Making one scans the system's fonts, so one serves a whole document.
pub struct Typesetter {
    fonts: FontSystem,
    glyph_images: SwashCache,
    /// Each word that has been shaped at size 1, in each weight. A long report has few different
    /// ones.
    words: FxHashMap<Weight, FxHashMap<String, Line>>,
}

fn source(bytes: &'static [u8]) -> Source {
    Source::Binary(Arc::new(bytes))
}

impl Typesetter {
    pub fn new() -> Self {
        Self::with(FontSystem::new_with_fonts(
            [FONT_REGULAR, FONT_BOLD].map(source),
        ))
    }

    fn with(fonts: FontSystem) -> Self {
        Self {
            fonts,
            glyph_images: SwashCache::new(),
            words: FxHashMap::default(),
        }
    }

    /// Another typesetter with the same faces, for another thread.
    pub fn with_the_same_faces(&self) -> Self {
        Self::with(FontSystem::new_with_locale_and_db(
            self.fonts.locale().to_owned(),
            self.fonts.db().clone(),
        ))
    }

    /// A typesetter that is quick to make, and has only the built-in font.
    pub fn without_system_fonts() -> Self {
        Self::with_only([FONT_REGULAR, FONT_BOLD])
    }

    /// A typesetter for tests, whose only system font has one letter, 赤, drawn as a solid block.
    #[cfg(test)]
    pub fn with_one_fallback() -> Self {
        Self::with_only([
            FONT_REGULAR,
            FONT_BOLD,
            include_bytes!("../../tests/fonts/one-letter.ttf"),
        ])
    }

    fn with_only(files: impl IntoIterator<Item = &'static [u8]>) -> Self {
        let mut fonts = cosmic_text::fontdb::Database::new();
        for bytes in files {
            fonts.load_font_source(source(bytes));
        }
        Self::with(FontSystem::new_with_locale_and_db("en".to_owned(), fonts))
    }

    /// Wraps text to a width. It breaks between words, and inside one only if it is wider than the
    /// line.
    pub fn lines(&mut self, text: &str, size: f32, weight: Weight, width: f32) -> Vec<Line> {
        text.lines()
            .flat_map(|paragraph| {
                self.lay_out_by_words(paragraph, size, weight, width)
                    .unwrap_or_else(|| {
                        lay_out(&mut self.fonts, paragraph, size, weight, Some(width))
                    })
            })
            .collect()
    }

    /// Wraps a paragraph at its spaces, shaping only the words that are new. Shaping every word
    /// took half the time of a long chronicle. `None` if the text needs more than this: it may not
    /// all run from left to right, or one of its words has to be broken.
    fn lay_out_by_words(
        &mut self,
        paragraph: &str,
        size: f32,
        weight: Weight,
        width: f32,
    ) -> Option<Vec<Line>> {
        if !paragraph.chars().all(is_simply_set) {
            return None;
        }
        let known = self.words.entry(weight).or_default();
        for word in paragraph.split(' ').chain([" "]) {
            if !known.contains_key(word) {
                let shaped = lay_out(&mut self.fonts, word, 1.0, weight, None).pop();
                known.insert(word.to_owned(), shaped.unwrap_or_default());
            }
        }

        let space = known.get(" ")?;
        let mut lines = Vec::new();
        let mut line = Line::with_room_for(paragraph, size);
        for (index, word) in paragraph.split(' ').enumerate() {
            let word = known.get(word).filter(|word| word.width * size <= width)?;
            if line.width + (space.width + word.width) * size > width && !line.text.is_empty() {
                lines.push(std::mem::replace(
                    &mut line,
                    Line::with_room_for(paragraph, size),
                ));
            } else if index > 0 {
                line.append(space);
            }
            line.append(word);
        }
        lines.push(line);
        Some(lines)
    }

    /// Lays out text on one line, however long.
    pub fn line(&mut self, text: &str, size: f32, weight: Weight) -> Line {
        lay_out(&mut self.fonts, text, size, weight, None)
            .pop()
            .unwrap_or_default()
    }

    /// The bytes of a face's font file, and the face's index in that file, for embedding in a PDF.
    pub fn font_file(&self, face: Face) -> Option<(Vec<u8>, u32)> {
        self.fonts
            .db()
            .with_face_data(face.id, |bytes, index| (bytes.to_vec(), index))
    }

    /// Calls `pixel` for each pixel of a line whose baseline starts at `origin`.
    pub fn paint(
        &mut self,
        line: &Line,
        origin: Vec2,
        ink: Color,
        mut pixel: impl FnMut(IVec2, Color),
    ) {
        for Glyph {
            face,
            id,
            x: pen,
            offset,
            ..
        } in &line.glyphs
        {
            let at = (
                origin.x + pen + offset.x * line.size,
                (origin.y - offset.y * line.size).round(),
            );
            let (key, x, y) = CacheKey::new(
                face.id,
                *id,
                line.size,
                at,
                face.weight,
                CacheKeyFlags::empty(),
            );
            let shifted = |right, down, colour| pixel(IVec2::new(x + right, y + down), colour);
            self.glyph_images
                .with_pixels(&mut self.fonts, key, ink, shifted);
        }
    }
}

/// Whether a letter is Latin, Greek or Cyrillic, or a common sign. Those all run from left to
/// right.
fn is_simply_set(letter: char) -> bool {
    matches!(letter, ' '..='~' | '\u{a0}'..='\u{52f}' | '‐'..='…' | '←'..='➿')
}

/// Shapes a paragraph in any script, and wraps it if a width is given.
fn lay_out(
    fonts: &mut FontSystem,
    text: &str,
    size: f32,
    weight: Weight,
    width: Option<f32>,
) -> Vec<Line> {
    // The shaper takes one paragraph, and panics on two that run opposite ways.
    let paragraph = text.replace(
        |letter: char| letter.is_control() || letter == '\u{2029}',
        " ",
    );
    let style = AttrsList::new(&Attrs::new().family(Family::Name(FONT_NAME)).weight(weight));
    let shaped = ShapeLine::new(fonts, &paragraph, &style, Shaping::Advanced, 1);
    let lines = shaped.layout(size, width, Wrap::WordOrGlyph, Some(Align::Left), None);
    lines
        .into_iter()
        .map(|layout| Line::new(&paragraph, size, layout))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_that_the_built_in_font_lacks_comes_from_another_in_either_weight() {
        for weight in [Weight::NORMAL, Weight::BOLD] {
            let line = Typesetter::with_one_fallback().line("A赤Ж", 10.0, weight);
            let [latin, red, cyrillic] = &line.glyphs[..] else {
                panic!("{line:?}")
            };
            assert!(line.glyphs.iter().all(|glyph| glyph.id != 0));
            assert!(latin.face == cyrillic.face && latin.face != red.face);
            assert_eq!(red.advance, 10.0);
            assert_eq!(&line.text[red.text_range.clone()], "赤");
        }
    }

    #[test]
    fn hebrew_runs_from_right_to_left_whatever_stands_beside_it() {
        let mut typesetter = Typesetter::with_one_fallback();
        for text in ["אב", "7 אב", "A\u{2029}אב\u{85}B\nאב"] {
            let line = typesetter.line(text, 10.0, Weight::NORMAL);
            let shown: String = line
                .glyphs
                .iter()
                .map(|glyph| &line.text[glyph.text_range.clone()])
                .collect();
            assert!(shown.contains("בא") && !shown.contains("אב"), "{shown}");
        }
    }

    #[test]
    fn a_paragraph_is_set_alike_by_words_and_whole() {
        let text = "Lost 54 men (19 dead, 35 wounded);  threw 4 against 9: square 35 → 51, Гвардия";
        let mut typesetter = Typesetter::with_one_fallback();
        let by_words = typesetter
            .lay_out_by_words(text, 9.0, Weight::BOLD, 170.0)
            .unwrap();
        let whole = lay_out(&mut typesetter.fonts, text, 9.0, Weight::BOLD, Some(170.0));

        assert_eq!([by_words.len(), whole.len()], [3, 3]);
        for (one, other) in by_words.iter().zip(&whole) {
            assert_eq!(one.text.trim_end(), other.text.trim_end());
            for (one, other) in one.glyphs.iter().zip(&other.glyphs) {
                assert_eq!((one.id, &one.text_range), (other.id, &other.text_range));
                assert!((one.x - other.x).abs() < 0.01);
            }
        }
    }

    #[test]
    fn lines_break_between_words_and_lose_none() {
        let lines = Typesetter::with_one_fallback().lines(
            "Royal Welch Fusiliers\n\n赤赤赤赤赤赤赤",
            10.0,
            Weight::NORMAL,
            62.0,
        );
        let texts: Vec<_> = lines.iter().map(|line| line.text.trim_end()).collect();
        assert_eq!(
            texts,
            ["Royal Welch", "Fusiliers", "", "赤赤赤赤赤赤", "赤"]
        );
    }
}
