//! The chart in the window, with a layer over it for the day under the pointer.

use iced::widget::canvas::Cache;
use iced::widget::{Column, column, container, mouse_area, pin, responsive, space, stack, text};
use iced::{Element, Fill};

use super::Message;
use crate::campaign::{Day, State};
use crate::report::chart::MoraleChart;
use crate::report::palette::Palette;
use crate::text::{counted, shortened};
use crate::ui::theme;
use crate::ui::widget::{self, strong};

const TIP_WIDTH: f32 = 270.0;
const TIP_GAP: f32 = 12.0;
const TIP_LINES: usize = 5;

pub fn view<'a>(
    chart: &'a MoraleChart,
    cache: &'a Cache,
    hovered: Option<usize>,
    state: &'a State,
    palette: &'static Palette,
) -> Element<'a, Message> {
    responsive(move |size| {
        let plot = chart.plot(size.width);
        let drawing = mouse_area(widget::chart(chart, cache, palette));
        let drawing = drawing.on_move(move |at| Message::Hover(plot.day_at(at.x))).on_exit(Message::Hover(None));
        let mut layers = stack![drawing];
        if let Some((x, day)) = hovered.and_then(|index| Some((plot.middle_of(index), chart.days.get(index)?))) {
            let line = container(space())
                .width(1)
                .height(size.height - plot.axis_height())
                .style(theme::filled(|palette| palette.muted));
            let left =
                if x + TIP_GAP + TIP_WIDTH <= size.width { x + TIP_GAP } else { (x - TIP_GAP - TIP_WIDTH).max(0.0) };
            // On the other half from the line, so as not to hide it.
            let top = if day.edna.get() > 6 { size.height * 0.55 } else { 28.0 };
            layers = layers.push(pin(line).x(x.round())).push(pin(tip(chart, day, state)).x(left).y(top));
        }
        layers.width(Fill).height(Fill).into()
    })
    .into()
}

fn tip<'a>(chart: &'a MoraleChart, day: &Day, state: &State) -> Element<'a, Message> {
    let condition = &day.condition;
    let standing = format!(
        "{}, {} · {} · {}",
        day.stage,
        counted(condition.days.0.into(), "day"),
        state.rules.mood(condition.marker),
        condition.duty.to_string().to_lowercase()
    );
    let notes = chart.notes.get(&day.date).into_iter().flat_map(|notes| &notes.lines).take(TIP_LINES);
    let notes = Column::with_children(notes.map(|line| text(shortened(line, 240)).size(12).into())).spacing(4);
    let words = column![strong(format!("{} · EDNA {}", day.date, day.edna)).size(12), text(standing).size(12), notes]
        .spacing(4);
    container(words)
        .padding([8, 10])
        .width(TIP_WIDTH)
        .style(theme::tinted(6.0, |palette| palette.sidebar_chosen))
        .into()
}
