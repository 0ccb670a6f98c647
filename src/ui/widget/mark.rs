//! Small pictures that go in a row or beside a name: badges, a side's colour, a unit's strength as
//! a bar, and its morale as a tiny chart.

use iced::advanced::widget::Tree;
use iced::advanced::{Layout, Renderer as _, Widget, layout, renderer};
use iced::widget::text::IntoFragment;
use iced::widget::{container, progress_bar, space};
use iced::{Element, Length, Rectangle, Renderer, Size, Theme, mouse};

use glam::Vec2;

use super::bold;
use super::scene::Pen;
use crate::campaign::DaySummary;
use crate::campaign::roster::{Headcount, SideColour};
use crate::report::palette::{Palette, Tint};
use crate::rules::Team;
use crate::rules::edna::Edna;
use crate::rules::experience::Stage;
use crate::ui::theme;

/// A unit's bar turns red when it has less than this share of its full strength.
const WEAK_SHARE: f32 = 0.6;
const SPARKLINE_SIZE: Size = Size::new(78.0, 22.0);

/// A word or two on a coloured, rounded background.
pub fn badge<'a, Message: 'a>(
    label: impl IntoFragment<'a>,
    tint: impl Fn(&Palette) -> Tint + 'a,
) -> Element<'a, Message> {
    container(
        bold(label)
            .size(11)
            .wrapping(iced::widget::text::Wrapping::None),
    )
    .padding([2, 8])
    .style(theme::tinted(10.0, tint))
    .into()
}

/// A badge for a stage of experience, such as Green or Seasoned.
pub fn stage_badge<'a, Message: 'a>(stage: Stage) -> Element<'a, Message> {
    badge(stage.to_string(), move |palette| palette.stage(stage))
}

/// The colour of one of a game's two teams. The first's mark is square and the second's is round,
/// so that colour is not all that tells them apart.
pub fn team_mark<'a, Message: 'a>(team: Team) -> Element<'a, Message> {
    let rounding = match team {
        Team::First => 3.0,
        Team::Second => 7.0,
    };
    colour_patch(SideColour::Usual(team as usize), 14.0, rounding)
}

/// The colour of a campaign's side, to stand beside its name.
pub fn side_mark<'a, Message: 'a>(colour: SideColour) -> Element<'a, Message> {
    colour_patch(colour, 10.0, 2.0)
}

/// A patch of a colour. It has an outline if it would otherwise be lost against the page.
pub fn colour_patch<'a, Message: 'a>(
    colour: SideColour,
    size: f32,
    rounding: f32,
) -> Element<'a, Message> {
    let style = move |theme: &Theme| {
        let palette = theme::palette(theme);
        let tint = palette.side_tint(colour);
        let mut style = theme::tinted(rounding, |_| tint)(theme);
        if tint.background.contrast_with(palette.card) < 2.0 {
            style.border = style.border.color(theme::colour(palette.muted)).width(1);
        }
        style
    };
    container(space())
        .width(size)
        .height(size)
        .style(style)
        .into()
}

/// Draws a playing piece in a scene, in its team's shape and colour, with a number on it.
pub fn draw_counter(pen: &mut Pen, team: Team, at: Vec2, radius: f32, number: &str) {
    let shape = match team {
        Team::First => pen.rectangle(at - radius * 0.88, at + radius * 0.88, radius * 0.3),
        Team::Second => pen.circle(at, radius),
    };
    let text_size = (radius * 0.8 / pen.pixels(1.0)).clamp(9.0, 26.0);

    pen.fill(&shape, pen.palette.side(team as usize));
    pen.bold_label(number, at, text_size, pen.palette.on_side);
}

pub const STRENGTH_BAR_WIDTH: f32 = 40.0;

/// A bar that shows a strength as a share of the establishment, which is the full strength.
pub fn strength_bar<'a, Message: 'a>(
    strength: Headcount,
    establishment: Headcount,
) -> Element<'a, Message> {
    let share = strength.0 as f32 / establishment.max(strength).0.max(1) as f32;
    progress_bar(0.0..=1.0, share)
        .length(STRENGTH_BAR_WIDTH)
        .girth(6)
        .style(theme::bar(share < WEAK_SHARE))
        .into()
}

/// A tiny chart of a unit's EDNA (its morale number) day by day, as a stepped line. On days when it
/// was broken, the line is red and at the very bottom.
pub fn sparkline<'a, Message: 'a>(days: &[DaySummary]) -> Element<'a, Message> {
    let edna = |day: &DaySummary| (!day.condition.is_broken()).then_some(day.edna);
    Element::new(Sparkline(days.iter().map(edna).collect()))
}

/// The line is drawn as thin boxes, which cost far less than a canvas in every row of the roster.
struct Sparkline(Vec<Option<Edna>>);

impl<Message> Widget<Message, Theme, Renderer> for Sparkline {
    fn size(&self) -> Size<Length> {
        Size::new(SPARKLINE_SIZE.width.into(), SPARKLINE_SIZE.height.into())
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, _: &layout::Limits) -> layout::Node {
        layout::Node::new(SPARKLINE_SIZE)
    }

    fn draw(
        &self,
        _: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        _: &Rectangle,
    ) {
        let frame = layout.bounds();
        let palette = theme::palette(theme);
        let mut fill_box = |x: f32, y: f32, width: f32, height: f32, ink| {
            let bounds = Rectangle {
                x: (frame.x + x).round(),
                y: (frame.y + y).round(),
                width,
                height,
            };
            renderer.fill_quad(
                renderer::Quad {
                    bounds,
                    ..renderer::Quad::default()
                },
                ink,
            );
        };
        let x_of = |day: usize| (day as f32 * (frame.width - 1.0) / self.0.len() as f32).round();
        let y_of =
            |edna: Option<Edna>| f32::from(Edna::MAX.get() - edna.map_or(1, Edna::get)) * 2.0 + 1.0;

        let mut day = 0;
        let mut previous_y = None;
        for level_run in self.0.chunk_by(PartialEq::eq) {
            let left = x_of(day);
            let y = y_of(level_run[0]);
            let ink = theme::colour(level_run[0].map_or(palette.bad, |_| palette.accent));
            day += level_run.len();

            if let Some(previous_y) = previous_y {
                fill_box(left, y.min(previous_y), 1.0, f32::abs(y - previous_y), ink);
            }
            fill_box(left, y, x_of(day) - left + 1.0, 1.0, ink);
            previous_y = Some(y);
        }
    }
}
