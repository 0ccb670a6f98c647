//! The size of the window and of the text in it, which are remembered between runs.
//!
//! Larger text is made by scaling the whole window's contents, so the toolkit works in scaled
//! units: at 125%, a window that is 1,250 desktop pixels wide is 1,000 units wide.

use iced::Size;
use serde::{Deserialize, Serialize};

/// The size at which the window first opens.
pub const WINDOW_SIZE: Size = Size::new(1280.0, 800.0);
/// The least room that the screens are laid out for. In a smaller window the text is made smaller.
pub const SMALLEST_LAYOUT: Size = Size::new(1000.0, 640.0);
/// The window that holds that layout at the smallest size of text.
pub const SMALLEST_WINDOW: Size = Size::new(800.0, 512.0);
/// The height of a monitor that goes to a task bar and to the window's title bar.
const DESKTOP_BARS: f32 = 80.0;
const LARGEST_WINDOW: Size = Size::new(7680.0, 4320.0);
const SMALLEST_TEXT_PERCENT: u16 = 80;
const USUAL_TEXT_PERCENT: u16 = 100;
const LARGEST_TEXT_PERCENT: u16 = 200;
const PERCENT_PER_STEP: u16 = 10;

/// A change to the size of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextResize {
    Larger,
    Smaller,
    Usual,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Geometry {
    /// The window's width and height in the desktop's pixels, which are not scaled.
    size: [f32; 2],
    text_percent: u16,
    /// The screen's dots in one of the desktop's pixels, which is above 1 on a sharp screen.
    #[serde(skip)]
    pub desktop_density: f32,
}

impl Default for Geometry {
    fn default() -> Self {
        Self {
            size: WINDOW_SIZE.into(),
            text_percent: USUAL_TEXT_PERCENT,
            desktop_density: 1.0,
        }
    }
}

impl Geometry {
    fn size(self) -> Size {
        Size::from(self.size)
            .max(SMALLEST_WINDOW)
            .min(LARGEST_WINDOW)
    }

    /// The greatest scale at which every screen still fits in the window.
    fn largest_scale(self) -> f32 {
        let across = self.size().width / SMALLEST_LAYOUT.width;
        let down = self.size().height / SMALLEST_LAYOUT.height;
        across.min(down)
    }

    /// How much the window's contents are enlarged: as much as the user asked, if there is room.
    pub fn scale(self) -> f32 {
        let percent = self
            .text_percent
            .clamp(SMALLEST_TEXT_PERCENT, LARGEST_TEXT_PERCENT);
        (f32::from(percent) / 100.0).min(self.largest_scale())
    }

    /// The screen's dots in one scaled unit.
    pub fn density(self) -> f32 {
        self.desktop_density * self.scale()
    }

    /// The window's size in scaled units.
    pub fn scaled_size(self) -> Size {
        self.size() * (1.0 / self.scale())
    }

    /// Records the window's new size, which the toolkit reports in scaled units.
    pub fn resized(&mut self, scaled: Size) {
        self.size = [scaled.width, scaled.height].map(|side| (side * self.scale()).round());
    }

    /// The size to which the window must shrink to fit on a monitor, or `None` if it fits already.
    /// Both sizes are in scaled units.
    pub fn fitted_to(self, monitor: Size) -> Option<Size> {
        let room = Size::new(monitor.width, monitor.height - DESKTOP_BARS / self.scale());
        let wanted = self.scaled_size();
        (wanted.width > room.width || wanted.height > room.height).then(|| wanted.min(room))
    }

    /// Changes the text size by a step. Returns false if the window has no room for larger text.
    pub fn resize_text(&mut self, resize: TextResize) -> bool {
        let steps_shown = (self.scale() * 100.0 / f32::from(PERCENT_PER_STEP)).round() as u16;
        let percent_shown = steps_shown * PERCENT_PER_STEP;
        let percent = match resize {
            TextResize::Larger => percent_shown + PERCENT_PER_STEP,
            TextResize::Smaller => percent_shown.saturating_sub(PERCENT_PER_STEP),
            TextResize::Usual => USUAL_TEXT_PERCENT,
        };
        let resized = Self {
            text_percent: percent.clamp(SMALLEST_TEXT_PERCENT, LARGEST_TEXT_PERCENT),
            ..*self
        };

        let has_room = resize != TextResize::Larger || resized.scale() > self.scale();
        if has_room {
            *self = resized;
        }
        has_room
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_shrinks_to_a_small_monitor_and_then_its_text_does() {
        let mut geometry = Geometry::default();
        assert_eq!(geometry.fitted_to(Size::new(1920.0, 1080.0)), None);

        // These are a 1080p laptop at 150%, and a 768p one at 125%.
        assert_eq!(
            geometry.fitted_to(Size::new(1280.0, 720.0)),
            Some(Size::new(1280.0, 640.0))
        );
        geometry.resized(geometry.fitted_to(Size::new(1093.0, 614.0)).unwrap());
        assert_eq!(geometry.size, [1093.0, 534.0]);
        assert_eq!(geometry.scaled_size().height.round(), 640.0);
    }

    #[test]
    fn text_grows_until_the_smallest_layout_fills_the_window() {
        let mut geometry = Geometry::default();
        assert_eq!(
            [TextResize::Larger; 4].map(|resize| geometry.resize_text(resize)),
            [true, true, true, false]
        );
        assert_eq!(geometry.scaled_size(), Size::new(1024.0, 640.0));
        geometry.resized(Size::new(2048.0, 1280.0));
        assert_eq!(geometry.size, [2560.0, 1600.0]);
        assert_eq!(geometry.scale(), 1.3);
    }
}
