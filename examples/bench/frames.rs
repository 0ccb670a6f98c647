//! The cost of a frame while the roster scrolls, with 50 units and with 5,000.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use adjutant::internals::{Exhibit, WINDOW_SIZE, settings, write_simulated};
use iced::advanced::renderer::{Headless, Style};
use iced::advanced::{clipboard, graphics};

use iced::futures::executor::block_on;
use iced::{Color, Event, Point, Renderer, Size, mouse, window};
use iced_test::runtime::user_interface::{Cache, UserInterface};

use crate::{median, report};

const DAYS: u16 = 100;
const FRAMES: usize = 400;
/// Ten notches of the wheel is as far as the small roster goes, so both turn back there.
const NOTCHES_EACH_WAY: usize = 10;

struct Window {
    app: Exhibit,
    renderer: Renderer,
    cache: Cache,
}

impl Window {
    fn open(folder: &Path, units: u32) -> Result<Self, Box<dyn Error>> {
        let path = folder.join(format!("{units}.campaign"));
        write_simulated(&path, units, DAYS)?;
        let app = Exhibit::open(&path)?;
        let settings = settings();
        for font in settings.fonts {
            graphics::text::font_system().write().map_err(|_| "no fonts")?.load_font(font);
        }
        let renderer =
            block_on(<Renderer as Headless>::new(settings.default_font, settings.default_text_size, Some("tiny-skia")));
        Ok(Self { app, renderer: renderer.ok_or("no renderer")?, cache: Cache::new() })
    }

    /// The time to update, view, lay out and draw; and that time with the pixels painted too.
    fn frame(&mut self, down: bool) -> (Duration, Duration) {
        let delta = mouse::ScrollDelta::Lines { x: 0.0, y: if down { -1.0 } else { 1.0 } };
        let (cursor, theme) = (mouse::Cursor::Available(Point::new(500.0, 400.0)), self.app.theme());
        let started = Instant::now();
        let events = [
            Event::Mouse(mouse::Event::WheelScrolled { delta }),
            Event::Window(window::Event::RedrawRequested(started)),
        ];
        let mut interface =
            UserInterface::build(self.app.view(), WINDOW_SIZE, std::mem::take(&mut self.cache), &mut self.renderer);
        interface.update(&events, cursor, &mut self.renderer, &mut clipboard::Null, &mut Vec::new());
        interface.draw(&mut self.renderer, &theme, &Style::default(), cursor);
        self.cache = interface.into_cache();
        let drawn = started.elapsed();
        self.renderer.screenshot(Size::new(WINDOW_SIZE.width as u32, WINDOW_SIZE.height as u32), 1.0, Color::WHITE);
        (drawn, started.elapsed())
    }
}

pub fn run() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let mut windows = [Window::open(folder.path(), 50)?, Window::open(folder.path(), 5_000)?];
    // Taken in turn, so that whatever else the machine is doing falls on both alike.
    let frames: Vec<_> = (0..FRAMES)
        .map(|frame| windows.each_mut().map(|window| window.frame((frame / NOTCHES_EACH_WAY).is_multiple_of(2))))
        .collect();
    let [drawn, painted] =
        [|(drawn, _)| drawn, |(_, painted)| painted].map(|part: fn((Duration, Duration)) -> Duration| {
            [0, 1].map(|size| median(frames.iter().map(|pair| part(pair[size])).collect()))
        });
    report("Roster frame while scrolling, 50 and 5,000 units", drawn[0], drawn[1], 1.25);
    report("The same, with every pixel painted in software", painted[0], painted[1], 1.25);
    Ok(())
}
