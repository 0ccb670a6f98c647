//! Lays out a chronicle as a PDF, keeping each title on the same page as its map or chart.

use super::document::{Block, Document};
use crate::progress::Progress;
use crate::report::ReportError;
use crate::report::pdf::{Cell, MAX_MAP_HEIGHT, Paper, Ruling, Sheet, Style};

// All lengths are in points.
const CHART_HEIGHT: f32 = 150.0;
const GAP_ABOVE_CHAPTER: f32 = 16.0;
/// The room that a chapter needs on its first page, or a unit's history with its chart.
const OPENING_ROOM: f32 = 220.0;
/// The room that a chapter needs if it opens with a map or a chart.
const ILLUSTRATED_OPENING_ROOM: f32 = MAX_MAP_HEIGHT + 70.0;

pub fn write(
    document: &Document,
    paper: Paper,
    progress: &Progress,
) -> Result<Vec<u8>, ReportError> {
    let mut sheet = Sheet::new(&document.title, paper);
    sheet.paragraph(&document.title, Style::Title);

    for (index, block) in document.blocks.iter().enumerate() {
        progress.report(index, document.blocks.len())?;
        let is_picture_ahead = |blocks_ahead: usize| {
            matches!(
                document.blocks.get(index + blocks_ahead),
                Some(Block::Chart(_) | Block::Map(..))
            )
        };
        match block {
            Block::Chapter(title) => {
                sheet.gap(GAP_ABOVE_CHAPTER);
                sheet.make_room(if is_picture_ahead(2) || is_picture_ahead(3) {
                    ILLUSTRATED_OPENING_ROOM
                } else {
                    OPENING_ROOM
                });
                sheet.paragraph(title, Style::Chapter);
            }
            Block::Heading { title, remark } => {
                if is_picture_ahead(2) {
                    sheet.make_room(OPENING_ROOM);
                }
                sheet.heading(title, remark);
            }
            Block::Paragraph(text) => sheet.paragraph(text, Style::Body),
            Block::Table(rows) => {
                for row in rows {
                    sheet.row(
                        [
                            (1.0, Cell::Left(row.label.clone(), Style::Strong)),
                            (4.0, Cell::Left(row.text.clone(), Style::Body)),
                        ],
                        Ruling::Below,
                    );
                }
            }
            Block::Map(sketch) => sheet.map(sketch),
            Block::Days(_) => {}
            Block::Chart(chart) => sheet.chart(&**chart, CHART_HEIGHT),
        }
    }
    sheet.finish()
}
