use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::FontStyle;
use plotters::style::text_anchor::HPos;
use strum::VariantArray;

use super::draw::{Drawn, colour};
use super::{Look, MoraleChart, register_fonts};
use crate::report::palette::LIGHT;
use crate::report::{ReportError, csv_text};
use crate::resources::FONT_NAME;
use crate::text::shortened;

const WIDTH: u32 = 960;
const HEIGHT: u32 = 520;
/// plotters' own backends size a font by its line, not its em.
const FONT_SCALE: f64 = 1.22;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Format {
    Png,
    Svg,
    Csv,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the file’s name must end in .png, .svg or .csv")]
pub struct UnknownFormat;

impl Format {
    pub fn of(path: &Path) -> Result<Self, UnknownFormat> {
        let extension = path.extension().ok_or(UnknownFormat)?;
        Self::VARIANTS
            .iter()
            .copied()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
            .ok_or(UnknownFormat)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Csv => "csv",
        }
    }
}

impl MoraleChart {
    pub fn export(&self, format: Format) -> Result<Vec<u8>, ReportError> {
        match format {
            Format::Png => self.png(),
            Format::Svg => self.svg(),
            Format::Csv => self.csv(),
        }
    }

    fn png(&self) -> Result<Vec<u8>, ReportError> {
        let (width, height) = (WIDTH * 2, HEIGHT * 2);
        let mut pixels = vec![0; (width * height * 3) as usize];
        self.draw_page(&BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area(), 2.0)
            .map_err(ReportError::new)?;
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).map_err(ReportError::new)?;
        Ok(bytes)
    }

    fn svg(&self) -> Result<Vec<u8>, ReportError> {
        let mut svg = String::new();
        self.draw_page(&SVGBackend::with_string(&mut svg, (WIDTH, HEIGHT)).into_drawing_area(), 1.0)
            .map_err(ReportError::new)?;
        // The font is not embedded, so name a fallback. Quotes in the user's text are escaped, and cannot match.
        Ok(svg
            .replace(&format!("font-family=\"{FONT_NAME}\""), &format!("font-family=\"{FONT_NAME}, sans-serif\""))
            .into_bytes())
    }

    fn csv(&self) -> Result<Vec<u8>, ReportError> {
        let headings =
            ["date", "effective_edna", "stage", "combat_days", "square", "strength", "duty", "battle", "events"];
        let rows = self.days.iter().map(|day| {
            let notes = self.notes.get(&day.date).cloned().unwrap_or_default();
            // A spreadsheet would take an ISO date before AD 1 for a sum.
            let date = Some(day.date.iso()).filter(|iso| !iso.starts_with('-')).unwrap_or_else(|| day.date.to_string());
            vec![
                date,
                day.edna.to_string(),
                day.stage.to_string().to_lowercase(),
                day.condition.days.to_string(),
                day.condition.marker.square().map_or_else(|| "broken".to_owned(), |square| square.to_string()),
                day.strength.0.to_string(),
                day.condition.duty.to_string().to_lowercase(),
                if notes.fought { "yes" } else { "no" }.to_owned(),
                notes.lines.join(". "),
            ]
        });
        csv_text::write(std::iter::once(headings.map(str::to_owned).into()).chain(rows))
    }

    /// The chart with the title and key that the window sets round it.
    fn draw_page<DB: DrawingBackend>(&self, page: &DrawingArea<DB, Shift>, scale: f64) -> Drawn<DB> {
        register_fonts();
        let look = Look { palette: &LIGHT, scale, font_scale: FONT_SCALE };
        let at = |x, y| (look.px(x), look.px(y));
        let small = look.text(12.0, FontStyle::Normal, LIGHT.muted, HPos::Left);
        page.fill(&colour(LIGHT.card))?;
        page.draw_text(
            &shortened(&self.title, 70),
            &look.text(17.0, FontStyle::Bold, LIGHT.ink, HPos::Left),
            at(20.0, 26.0),
        )?;
        let subtitle = format!("Effective EDNA, {} · {}", self.period(), shortened(&self.subtitle, 55));
        page.draw_text(&subtitle, &small, at(20.0, 48.0))?;

        let key = f64::from(WIDTH) - 160.0;
        look.ring(at(key, 48.0)).iter().try_for_each(|disc| page.draw(disc))?;
        page.draw_text("Battle", &small, at(key + 11.0, 48.0))?;
        page.draw(&Cross::new(
            at(key + 72.0, 48.0),
            look.px(3.0),
            colour(LIGHT.bad).stroke_width(look.px(2.0) as u32),
        ))?;
        page.draw_text("Broken", &small, at(key + 82.0, 48.0))?;

        self.draw(&page.margin(look.px(68.0), look.px(12.0), look.px(14.0), 0), look)?;
        page.present()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::Member;
    use crate::campaign::fact::Fact;
    use crate::campaign::tests::{ABLE, BRIGADE, battle, small};
    use crate::rules::experience::Duty;

    fn chart() -> MoraleChart {
        let mut campaign = small();
        campaign.record(campaign.state().assigning(&[BRIGADE], Duty::Line).unwrap()).unwrap();
        campaign.record(battle(&campaign, ABLE, 10, 7)).unwrap();
        campaign.record(Fact::Advance { days: 30 }).unwrap();
        MoraleChart::new(&campaign, Member::Unit(ABLE))
    }

    #[test]
    fn the_csv_has_a_row_for_each_day_from_green_to_hardened() {
        let csv = String::from_utf8(chart().export(Format::Csv).unwrap()).unwrap();
        let lines: Vec<&str> = csv.lines().collect();
        assert_eq!(lines.len(), 32);
        assert!(lines[1].starts_with("1944-06-01,7,green,1,35,110,in the line,yes,"), "{}", lines[1]);
        assert_eq!(
            lines[15],
            "1944-06-15,10,seasoned,14,35,115,in the line,no,Became seasoned. 5 men came back to the ranks"
        );
        assert_eq!(lines[31], "1944-07-01,8,hardened,30,35,115,in the line,no,");
    }

    #[test]
    fn the_svg_names_the_stages_and_keeps_a_name_as_text() {
        let chart = MoraleChart { title: "<script>&\u{1}".to_owned(), ..chart() };
        let svg = String::from_utf8(chart.export(Format::Svg).unwrap()).unwrap();
        assert!(
            ["Green", "Experienced", "Seasoned", "Hardened", "&lt;script&gt;&amp;"]
                .iter()
                .all(|text| svg.contains(text))
        );
        assert!(!svg.contains("<script") && !svg.contains('\u{1}'));
    }

    #[test]
    fn a_png_is_drawn_for_many_days_one_day_or_none() {
        let pictures = [31, 1, 0].map(|days| {
            let mut chart = chart();
            chart.days.truncate(days);
            chart.export(Format::Png).unwrap()
        });
        assert!(pictures.iter().all(|picture| picture.starts_with(b"\x89PNG")));
        assert!(pictures[0] != pictures[1] && pictures[1] != pictures[2]);
    }
}
