//! A scrolling list of any length, which builds widgets only for the rows that are in sight.
//!
//! All rows are equally high, so the list can tell which are in sight from how far it is
//! scrolled. It draws its own scroll bar, whose draggable part is called the thumb.

use std::cell::Cell;

use iced::advanced::mouse::click;
use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, Widget, layout, renderer};
use iced::keyboard::{self, Modifiers};
use iced::{Element, Event, Fill, Length, Point, Rectangle, Renderer, Size, Theme, border, mouse};

use crate::ui::theme::{self, ROW_HEIGHT};

const SCROLL_BAR_WIDTH: f32 = 12.0;
const SHORTEST_THUMB: f32 = 30.0;
/// How far one notch of the mouse wheel scrolls.
const ROWS_PER_NOTCH: f32 = 3.0;

/// How far a list is scrolled. The screen keeps this, so that it lasts while another screen is
/// shown.
#[derive(Debug, Default)]
pub struct Scroll {
    /// How many pixels of the list are above the top edge.
    offset: Cell<f32>,
    row_to_reveal: Cell<Option<usize>>,
}

impl Scroll {
    /// Brings a row into sight at the next layout.
    pub fn reveal(&self, row: usize) {
        self.row_to_reveal.set(Some(row));
    }

    /// Moves `by` rows on from a row, in a list of `count`, and reveals the row that it comes to.
    /// With no row to start from it comes to the first, or to the last for the End key.
    pub fn step(&self, from: Option<usize>, by: isize, count: usize) -> Option<usize> {
        let last = count.checked_sub(1)?;
        let row = match from {
            Some(from) => from.saturating_add_signed(by).min(last),
            None if by == isize::MAX => last,
            None => 0,
        };
        self.reveal(row);
        Some(row)
    }
}

/// A click on a row, with the keys that were held.
#[derive(Clone, Copy, Debug)]
pub struct Click {
    pub row: usize,
    pub modifiers: Modifiers,
    pub is_double: bool,
}

pub struct List<'a, Message> {
    scroll: &'a Scroll,
    row_count: usize,
    row_height: f32,
    /// Builds the row that has a given index.
    build_row: Box<dyn Fn(usize) -> Element<'a, Message> + 'a>,
    on_click: Option<Box<dyn Fn(Click) -> Message + 'a>>,
    /// The rows in sight, which are built during layout.
    visible_rows: Vec<Element<'a, Message>>,
}

/// What the list remembers about the mouse between events.
#[derive(Default)]
struct PointerState {
    modifiers: Modifiers,
    last_click: Option<click::Click>,
    hovered_row: Option<usize>,
    /// While the thumb is dragged, how far below its top it is held.
    thumb_grip: Option<f32>,
}

impl<'a, Message> List<'a, Message> {
    pub fn new(
        scroll: &'a Scroll,
        row_count: usize,
        build_row: impl Fn(usize) -> Element<'a, Message> + 'a,
    ) -> Self {
        Self {
            scroll,
            row_count,
            row_height: ROW_HEIGHT,
            build_row: Box::new(build_row),
            on_click: None,
            visible_rows: Vec::new(),
        }
    }

    /// Gives the rows another height than the usual.
    pub fn row_height(self, row_height: f32) -> Self {
        Self { row_height, ..self }
    }

    pub fn on_click(self, on_click: impl Fn(Click) -> Message + 'a) -> Self {
        Self {
            on_click: Some(Box::new(on_click)),
            ..self
        }
    }

    /// How many pixels of the rows do not fit in a list of this height.
    fn hidden_height(&self, height: f32) -> f32 {
        (self.row_count as f32 * self.row_height - height).max(0.0)
    }

    /// The thumb's bounds, or `None` if every row fits. It stands at the right of what can be seen,
    /// since a wide list may be scrolled sideways.
    fn thumb(&self, bounds: Rectangle, viewport: &Rectangle) -> Option<Rectangle> {
        let visible = bounds.intersection(viewport)?;
        let hidden = self.hidden_height(bounds.height);
        if hidden <= 0.0 {
            return None;
        }

        let share_in_sight = bounds.height / (bounds.height + hidden);
        let height = (bounds.height * share_in_sight).max(SHORTEST_THUMB);
        let share_scrolled = self.scroll.offset.get() / hidden;
        Some(Rectangle {
            x: visible.x + visible.width - SCROLL_BAR_WIDTH,
            y: bounds.y + (bounds.height - height) * share_scrolled,
            width: SCROLL_BAR_WIDTH,
            height,
        })
    }

    fn row_at(&self, bounds: Rectangle, cursor: mouse::Cursor) -> Option<usize> {
        let y = cursor.position_in(bounds)?.y + self.scroll.offset.get();
        let row = (y / self.row_height) as usize;
        (row < self.row_count).then_some(row)
    }

    /// The offset that a mouse event scrolls to, by the wheel or the thumb, if it scrolls at all.
    fn offset_after(
        &self,
        pointer: &mut PointerState,
        event: &mouse::Event,
        bounds: Rectangle,
        cursor: mouse::Cursor,
        thumb: Rectangle,
    ) -> Option<f32> {
        match event {
            // With Shift the wheel scrolls sideways, which is for whatever holds the list.
            mouse::Event::WheelScrolled { delta }
                if cursor.is_over(bounds) && !pointer.modifiers.shift() =>
            {
                let upward = match *delta {
                    mouse::ScrollDelta::Lines { y, .. } => y * ROWS_PER_NOTCH * self.row_height,
                    mouse::ScrollDelta::Pixels { x, y } if y.abs() >= x.abs() => y,
                    mouse::ScrollDelta::Pixels { .. } => 0.0,
                };
                return (upward != 0.0).then(|| self.scroll.offset.get() - upward);
            }
            mouse::Event::ButtonPressed(mouse::Button::Left) => {
                let scroll_bar = Rectangle {
                    y: bounds.y,
                    height: bounds.height,
                    ..thumb
                };
                let at = cursor.position_over(scroll_bar)?;
                // A press beside the thumb brings the thumb's middle to the pointer.
                let grip = if thumb.contains(at) {
                    at.y - thumb.y
                } else {
                    thumb.height / 2.0
                };
                pointer.thumb_grip = Some(grip);
            }
            mouse::Event::ButtonReleased(mouse::Button::Left) => pointer.thumb_grip = None,
            _ => {}
        }

        let thumb_top = cursor.land().position()?.y - pointer.thumb_grip? - bounds.y;
        let thumb_travel = (bounds.height - thumb.height).max(1.0);
        Some(thumb_top / thumb_travel * self.hidden_height(bounds.height))
    }
}

impl<Message> Widget<Message, Theme, Renderer> for List<'_, Message> {
    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<PointerState>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(PointerState::default())
    }

    /// Does nothing, since which rows are in sight is not known until layout.
    fn diff(&self, _: &mut Tree) {}

    fn size(&self) -> Size<Length> {
        Size::new(Fill, Fill)
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        let size = limits.max();
        let mut offset = self.scroll.offset.get();
        if let Some(row) = self.scroll.row_to_reveal.take() {
            let row_top = row as f32 * self.row_height;
            offset = offset
                .max(row_top + self.row_height - size.height)
                .min(row_top);
        }
        offset = offset.clamp(0.0, self.hidden_height(size.height)).round();
        self.scroll.offset.set(offset);

        // There is a slot for each row that fits, and for the part rows at the top and the bottom.
        let whole_rows = (size.height / self.row_height) as usize;
        let slots = self.row_count.min(whole_rows.saturating_add(2));
        let first = ((offset / self.row_height) as usize).min(self.row_count - slots);

        // Row n always takes slot n modulo the number of slots. It so keeps its slot as the list
        // scrolls, and its text need not be shaped again.
        let row_in = |slot: usize| first + (slot + slots - first % slots) % slots;
        self.visible_rows = (0..slots)
            .map(|slot| (self.build_row)(row_in(slot)))
            .collect();
        tree.diff_children(&self.visible_rows);
        let row_limits = layout::Limits::new(Size::ZERO, Size::new(size.width, self.row_height));
        let nodes = self
            .visible_rows
            .iter_mut()
            .zip(&mut tree.children)
            .enumerate()
            .map(|(slot, (row, tree))| {
                row.as_widget_mut()
                    .layout(tree, renderer, &row_limits)
                    .move_to(Point::new(
                        0.0,
                        row_in(slot) as f32 * self.row_height - offset,
                    ))
            });
        layout::Node::with_children(size, nodes.collect())
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        operation.traverse(&mut |operation| {
            for ((row, tree), layout) in self
                .visible_rows
                .iter_mut()
                .zip(&mut tree.children)
                .zip(layout.children())
            {
                row.as_widget_mut()
                    .operate(tree, layout, renderer, operation);
            }
        });
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        viewport: &Rectangle,
    ) {
        let bounds = layout.bounds();
        let pointer = tree.state.downcast_mut::<PointerState>();
        if let Event::Keyboard(keyboard::Event::ModifiersChanged(modifiers)) = event {
            pointer.modifiers = *modifiers;
        }
        if let (Event::Mouse(event), Some(thumb)) = (event, self.thumb(bounds, viewport))
            && let Some(offset) = self.offset_after(pointer, event, bounds, cursor, thumb)
        {
            self.scroll.offset.set(offset);
            shell.invalidate_layout();
            shell.request_redraw();
            return shell.capture_event();
        }
        let cursor_over_list = if cursor.is_over(bounds) {
            cursor
        } else {
            mouse::Cursor::Unavailable
        };
        for ((row, tree), layout) in self
            .visible_rows
            .iter_mut()
            .zip(&mut tree.children)
            .zip(layout.children())
        {
            row.as_widget_mut().update(
                tree,
                event,
                layout,
                cursor_over_list,
                renderer,
                clipboard,
                shell,
                viewport,
            );
        }
        let Some(on_click) = &self.on_click else {
            return;
        };
        let hovered = self.row_at(bounds, cursor);
        if pointer.hovered_row != hovered {
            pointer.hovered_row = hovered;
            shell.request_redraw();
        }

        if let Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left)) = event
            && let Some(row) = hovered
            && let Some(at) = cursor.position()
            && !shell.is_event_captured()
        {
            let click = click::Click::new(at, mouse::Button::Left, pointer.last_click);
            pointer.last_click = Some(click);
            shell.publish(on_click(Click {
                row,
                modifiers: pointer.modifiers,
                is_double: click.kind() == click::Kind::Double,
            }));
            shell.capture_event();
        }
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        let rows = self
            .visible_rows
            .iter()
            .zip(&tree.children)
            .zip(layout.children())
            .filter(|_| cursor.is_over(layout.bounds()));
        rows.map(|((row, tree), layout)| {
            row.as_widget()
                .mouse_interaction(tree, layout, cursor, viewport, renderer)
        })
        .max()
        .unwrap_or_default()
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        style: &renderer::Style,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let bounds = layout.bounds();
        let palette = theme::palette(theme);
        let Some(visible) = bounds.intersection(viewport) else {
            return;
        };
        renderer.with_layer(visible, |renderer| {
            for ((row, tree), layout) in self
                .visible_rows
                .iter()
                .zip(&tree.children)
                .zip(layout.children())
            {
                if self.on_click.is_some()
                    && cursor.is_over(visible)
                    && cursor.is_over(layout.bounds())
                {
                    renderer.fill_quad(
                        renderer::Quad {
                            bounds: layout.bounds(),
                            ..renderer::Quad::default()
                        },
                        theme::colour(palette.paper),
                    );
                }
                row.as_widget()
                    .draw(tree, renderer, theme, style, layout, cursor, &visible);
            }
            if let Some(thumb) = self.thumb(bounds, viewport) {
                let quad = renderer::Quad {
                    bounds: thumb.shrink(3.0),
                    border: border::rounded(3),
                    ..renderer::Quad::default()
                };
                renderer.fill_quad(quad, theme::scroll_thumb(palette));
            }
        });
    }
}

impl<'a, Message: 'a> From<List<'a, Message>> for Element<'a, Message> {
    fn from(list: List<'a, Message>) -> Self {
        Self::new(list)
    }
}
