//! Lays out PDF documents. A report makes a [`Sheet`], adds paragraphs, table rows, maps and charts
//! from top to bottom, and calls [`Sheet::finish`] for the bytes. The sheet starts new pages as it
//! needs them. All lengths are in points.

mod chart;
mod fonts;
mod map;
mod map_shapes;
mod page;
mod paper;
mod printer;

use super::ReportError;
use super::typeset::Typesetter;
use fonts::Fonts;
pub use fonts::Style;
pub use map::MAX_MAP_HEIGHT;
use page::{Area, Mark};
use paper::MARGIN;
pub use paper::Paper;
use printer::BackgroundPrinting;

const CELL_GAP: f32 = 6.0;
const ROW_PADDING: f32 = 3.0;
const BLANK_HEIGHT: f32 = 16.0;
const BOX_SIZE: f32 = 8.0;
/// The distance from one tick box to the next.
const BOX_PITCH: f32 = 10.5;
/// The most tick boxes in a cell. More could not be ticked off anyway.
const MAX_BOXES: usize = 120;
/// A heading moves to the next page unless this much can follow it.
const KEPT_WITH_HEADING: f32 = 50.0;

/// The room kept at the foot of each page for its number.
const FOOTER_HEIGHT: f32 = 12.0;
/// A document of more pages than this is printed as it is laid out, so as not to hold them all.
const MOST_PAGES_HELD: usize = 100;
const RULE_THICKNESS: f32 = 0.4;
const RULE_GREY: u8 = 190;
const HEADING_GREY: u8 = 234;
/// A page of cards has this many each way.
const CARDS_ACROSS: u8 = 3;
const CARD_PADDING: f32 = 9.0;
const CARD_PARAGRAPH_GAP: f32 = 4.0;

/// What one cell of a row holds. Text is aligned to the left or the right.
pub enum Cell {
    Left(String, Style),
    Right(String, Style),
    /// A number or a strength, which stands to the right and is never broken across lines.
    Figure(String, Style),
    /// Empty boxes to tick.
    Boxes(usize),
    /// A space to write in.
    Blank,
}

/// How a row is set off from its neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    None,
    /// A thin line under the row.
    Below,
    /// Shaded, and never the last thing on a page.
    Heading,
}

/// A PDF that is being laid out.
pub struct Sheet {
    title: String,
    paper: Paper,
    fonts: Fonts,
    /// The marks on each of the full pages that are not yet printed.
    finished: Vec<Vec<Mark>>,
    printing: Option<BackgroundPrinting>,
    /// The marks on the current page.
    page: Vec<Mark>,
    /// How far down the current page is filled.
    y: f32,
}

impl Sheet {
    pub fn new(title: &str, paper: Paper) -> Self {
        Self {
            title: title.to_owned(),
            paper,
            fonts: Fonts::new(Typesetter::new()),
            finished: Vec::new(),
            printing: None,
            page: Vec::new(),
            y: MARGIN,
        }
    }

    /// The width between the margins.
    fn width(&self) -> f32 {
        self.paper.size().0 - 2.0 * MARGIN
    }

    /// Starts a new page, unless the current one is empty.
    fn turn_page(&mut self) {
        if !self.page.is_empty() {
            self.finished.push(std::mem::take(&mut self.page));
            self.y = MARGIN;
        }
        if self.printing.is_none() && self.finished.len() > MOST_PAGES_HELD {
            let fonts = self.fonts.for_another_thread();
            self.printing = Some(BackgroundPrinting::start(
                self.title.clone(),
                self.paper,
                fonts,
            ));
        }
        if let Some(printing) = &self.printing {
            printing.send(std::mem::take(&mut self.finished));
        }
    }

    pub fn gap(&mut self, points: f32) {
        self.y += points;
    }

    /// Starts a new page unless so many points are left on this one.
    pub fn make_room(&mut self, points: f32) {
        if self.y + points > self.paper.size().1 - MARGIN - FOOTER_HEIGHT {
            self.turn_page();
        }
    }

    /// Adds a shaded heading, with a remark at its right.
    pub fn heading(&mut self, left: impl Into<String>, right: impl Into<String>) {
        self.gap(8.0);
        self.row(
            [
                (1.0, Cell::Left(left.into(), Style::Heading)),
                (1.3, Cell::Right(right.into(), Style::Strong)),
            ],
            Ruling::Heading,
        );
    }

    pub fn paragraph(&mut self, text: impl Into<String>, style: Style) {
        self.row([(1.0, Cell::Left(text.into(), style))], Ruling::None);
    }

    /// Adds a row of cells, each with its width relative to the others. Text wraps within its cell.
    pub fn row(&mut self, cells: impl IntoIterator<Item = (f32, Cell)>, ruling: Ruling) {
        let cells: Vec<(f32, Cell)> = cells.into_iter().collect();
        let total_shares: f32 = cells.iter().map(|(share, _)| share).sum();
        let per_share = (self.width() - CELL_GAP) / total_shares;

        let mut marks = Vec::new();
        let mut x = MARGIN + CELL_GAP;
        let mut tallest = 0.0_f32;
        for (share, cell) in cells {
            let width = share * per_share;
            tallest = tallest.max(self.lay_out_cell(&cell, x, width - CELL_GAP, &mut marks));
            x += width;
        }
        let height = tallest + 2.0 * ROW_PADDING;

        let room_after = if ruling == Ruling::Heading {
            KEPT_WITH_HEADING
        } else {
            0.0
        };
        self.make_room(height + room_after);
        let area = Area {
            x: MARGIN,
            y: self.y,
            width: self.width(),
            height,
        };
        match ruling {
            Ruling::None => {}
            Ruling::Below => {
                let rule = Area {
                    y: area.y + height,
                    height: RULE_THICKNESS,
                    ..area
                };
                self.page.push(Mark::Shade(rule, RULE_GREY));
            }
            Ruling::Heading => self.page.push(Mark::Shade(area, HEADING_GREY)),
        }
        self.page.extend(
            marks
                .into_iter()
                .map(|mark| mark.moved_down(area.y + ROW_PADDING)),
        );
        self.y += height;
    }

    /// Adds cards to cut out, nine to a page. Each face is a few paragraphs with their styles.
    pub fn cards(&mut self, faces: impl IntoIterator<Item = Vec<(String, Style)>>) {
        let (_, page_height) = self.paper.size();
        let width = self.width() / f32::from(CARDS_ACROSS);
        let height = (page_height - 2.0 * MARGIN - FOOTER_HEIGHT) / f32::from(CARDS_ACROSS);

        let slots = (0..CARDS_ACROSS * CARDS_ACROSS).cycle();
        for (face, slot) in faces.into_iter().zip(slots) {
            if slot == 0 {
                self.turn_page();
            }
            let x = MARGIN + f32::from(slot % CARDS_ACROSS) * width;
            let y = MARGIN + f32::from(slot / CARDS_ACROSS) * height;
            self.card(
                face,
                Area {
                    x,
                    y,
                    width,
                    height,
                },
            );
        }
        self.y = page_height;
    }

    /// Adds one card. Its body is in small print if the ordinary size would run off the card.
    fn card(&mut self, face: Vec<(String, Style)>, area: Area) {
        self.page.push(Mark::Frame(area));
        let text_width = area.width - 2.0 * CARD_PADDING;

        let mut full_height = 0.0;
        for (text, style) in &face {
            let lines = self.fonts.wrap(text, *style, text_width).len();
            full_height += lines as f32 * style.leading() + CARD_PARAGRAPH_GAP;
        }
        let is_crowded = full_height > area.height - 2.0 * CARD_PADDING;

        let mut y = area.y + CARD_PADDING;
        for (text, style) in face {
            let style = if is_crowded && style == Style::Body {
                Style::Small
            } else {
                style
            };
            let cell = Cell::Left(text, style);
            let mut marks = Vec::new();
            let height = self.lay_out_cell(&cell, area.x + CARD_PADDING, text_width, &mut marks);
            self.page
                .extend(marks.into_iter().map(|mark| mark.moved_down(y)));
            y += height + CARD_PARAGRAPH_GAP;
        }
    }

    /// Adds a cell's marks to `marks`, with its top at a height of 0, and returns the cell's
    /// height.
    fn lay_out_cell(&mut self, cell: &Cell, x: f32, width: f32, marks: &mut Vec<Mark>) -> f32 {
        match cell {
            Cell::Left(text, style) | Cell::Right(text, style) | Cell::Figure(text, style) => {
                let lines = match cell {
                    Cell::Figure(..) => vec![self.fonts.line_within(text, *style, width)],
                    _ => self.fonts.wrap(text, *style, width),
                };
                let height = lines.len() as f32 * style.leading();
                marks.extend(lines.into_iter().enumerate().map(|(index, line)| {
                    let indent = if matches!(cell, Cell::Right(..) | Cell::Figure(..)) {
                        width - line.width
                    } else {
                        0.0
                    };
                    Mark::Text {
                        x: x + indent,
                        baseline: index as f32 * style.leading() + style.size(),
                        line,
                        style: *style,
                    }
                }));
                height
            }
            Cell::Blank => {
                marks.push(Mark::Frame(Area {
                    x,
                    y: 0.0,
                    width,
                    height: BLANK_HEIGHT,
                }));
                BLANK_HEIGHT
            }
            Cell::Boxes(count) => {
                let count = MAX_BOXES.min(*count);
                let across = ((width / BOX_PITCH) as usize).max(1);
                marks.extend((0..count).map(|index| {
                    Mark::Frame(Area {
                        x: x + (index % across) as f32 * BOX_PITCH,
                        y: (index / across) as f32 * BOX_PITCH + 1.5,
                        width: BOX_SIZE,
                        height: BOX_SIZE,
                    })
                }));
                count.div_ceil(across) as f32 * BOX_PITCH
            }
        }
    }

    /// Writes the PDF.
    pub fn finish(mut self) -> Result<Vec<u8>, ReportError> {
        self.finished.push(self.page);
        match self.printing {
            Some(printing) => {
                printing.send(self.finished);
                printing.finish()
            }
            None => {
                let count = self.finished.len();
                printer::print(
                    &self.title,
                    self.paper,
                    self.fonts,
                    self.finished,
                    Some(count),
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_flow_on_to_new_pages_and_stay_inside_the_margins() {
        let mut sheet = Sheet::new("Trial", Paper::Letter);
        for _ in 0..60 {
            sheet.row(
                [
                    (1.0, Cell::Left("Unbrokenword".repeat(9), Style::Body)),
                    (1.0, Cell::Boxes(40)),
                ],
                Ruling::Below,
            );
        }
        assert!(sheet.finished.len() >= 2);

        for mark in sheet.finished.iter().flatten() {
            if let Mark::Text {
                x, baseline, line, ..
            } = mark
            {
                assert!(x + line.width <= 612.0 / 2.0 + CELL_GAP && *baseline <= 792.0 - MARGIN);
            }
        }
        assert!(sheet.finish().unwrap().starts_with(b"%PDF"));
    }

    #[test]
    fn a_figure_stays_on_one_line_inside_its_cell() {
        let mut sheet = Sheet::new("Trial", Paper::A4);
        let figure = Cell::Figure("10,000,000 / 10,000,000".to_owned(), Style::Body);
        let mut marks = Vec::new();
        sheet.lay_out_cell(&figure, 0.0, 60.0, &mut marks);
        assert!(matches!(&marks[..], [Mark::Text { line, .. }] if line.width < 60.01));
    }

    #[test]
    fn a_long_document_has_all_its_pages_though_few_are_held_at_once() {
        let mut sheet = Sheet::new("Trial", Paper::A4);
        for _ in 0..250 {
            sheet.turn_page();
            sheet.paragraph("All quiet", Style::Body);
        }
        assert!(sheet.finished.is_empty());
        assert!(String::from_utf8_lossy(&sheet.finish().unwrap()).contains("/Count 250"));
    }

    #[test]
    fn another_font_is_embedded_only_when_a_name_needs_it() {
        for (name, is_needed) in [("Ii’s 赤", true), ("Ἑταῖροι", false)] {
            let fonts = Fonts::new(Typesetter::with_one_fallback());
            let mut sheet = Sheet {
                fonts,
                ..Sheet::new("Trial", Paper::A4)
            };
            sheet.paragraph(name, Style::Strong);
            assert_eq!(
                String::from_utf8_lossy(&sheet.finish().unwrap()).contains("OneLetter"),
                is_needed
            );
        }
    }
}
