//! Writes a chronicle as one web page that needs nothing else: no script, and no file beside it.
//! Maps and charts are inline SVG. The `maud` templates escape all of the user's text.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::days::day_by_day;
use super::document::{Block, Document};
use crate::progress::Progress;
use crate::report::ReportError;
use crate::report::chart::svg;
use crate::report::svg_map::Atlas;

const DAYS_TITLE: &str = "Day by day";
/// The width of charts, in pixels.
const WIDTH: u32 = 800;
const CHART_HEIGHT: u32 = 230;

pub fn write(document: &Document, progress: &Progress) -> Result<String, ReportError> {
    let mut atlas = Atlas::default();
    let mut blocks = Vec::new();
    for (index, block) in document.blocks.iter().enumerate() {
        progress.report(index, document.blocks.len())?;
        blocks.push(block_markup(block, index, &mut atlas)?);
    }

    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                title { (document.title) }
                style {
                    (PreEscaped(include_str!("page.css")))
                    (PreEscaped(Atlas::STYLE))
                }
            }
            body {
                h1 { (document.title) }
                (table_of_contents(document))
                @for block in blocks { (block) "\n" }
                (atlas.definitions())
            }
        }
    };
    Ok(page.into_string())
}

fn table_of_contents(document: &Document) -> Markup {
    html! {
        ul {
            @for (index, block) in document.blocks.iter().enumerate() {
                @if let Block::Chapter(title) = block {
                    li { a href={ "#c" (index) } { (title) } }
                } @else if let Block::Days(_) = block {
                    li { a href={ "#c" (index) } { (DAYS_TITLE) } }
                }
            }
        }
    }
}

/// Renders a block. `index` is its place in the document, which gives a chapter its anchor.
fn block_markup(block: &Block, index: usize, atlas: &mut Atlas) -> Result<Markup, ReportError> {
    Ok(match block {
        Block::Chapter(title) => html! { h2 id={ "c" (index) } { (title) } },
        Block::Heading { title, remark } => html! { h3 { (title) " " small { (remark) } } },
        Block::Paragraph(text) => html! { p { (text) } },
        Block::Table(rows) => html! {
            table {
                @for row in rows {
                    tr { th { (row.label) } td { (row.text) } }
                }
            }
        },
        // The SVG writer escapes the text inside a chart.
        Block::Chart(chart) => {
            let drawing = PreEscaped(svg(&**chart, (WIDTH, CHART_HEIGHT))?);
            html! { figure aria-label=(chart.subtitle) { (drawing) } }
        }
        Block::Map(sketch) => html! { figure { (atlas.add(sketch, "The map")) } },
        Block::Days(campaign) => {
            html! { h2 id={ "c" (index) } { (DAYS_TITLE) } (day_by_day(campaign, atlas)) }
        }
    })
}
