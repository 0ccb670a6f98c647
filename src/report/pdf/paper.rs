//! The sizes of paper that a PDF can be made for.

/// The blank edge of a page, in points.
pub(super) const MARGIN: f32 = 42.0;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

impl Paper {
    /// The page's width and height.
    pub(super) fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}
