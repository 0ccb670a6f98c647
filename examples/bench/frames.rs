//! Measures the cost of a frame on each screen, with a small campaign and with a large one. The
//! window is drawn without a display.

use std::path::Path;
use std::time::{Duration, Instant};

use adjutant::internals::{BenchmarkWindow, WINDOW_SIZE, settings};
use iced::advanced::renderer::{Headless, Style};
use iced::advanced::{clipboard, graphics};
use iced::futures::executor::block_on;
use iced::{Color, Event, Point, Renderer, Size, mouse, window};
use iced_test::runtime::user_interface::{Cache, UserInterface};

use crate::table::{median_time, medians_in_turn, report_ratio, report_time, time_once};
use crate::{Fallible, Files, LARGE, SMALL};

const FRAMES: usize = 200;
/// The mouse wheel turns this far and then back, since that is as far as the small roster scrolls.
const NOTCHES_EACH_WAY: usize = 10;
/// The target for showing another date or another unit.
const SWITCHING: Duration = Duration::from_millis(100);

/// The program, drawn without a display.
pub struct Window {
    pub app: BenchmarkWindow,
    renderer: Renderer,
    cache: Cache,
    frames: usize,
}

impl Window {
    pub fn open(campaign: &Path) -> Fallible<Self> {
        let settings = settings();
        for font in settings.fonts {
            graphics::text::font_system()
                .write()
                .map_err(|_| "no fonts")?
                .load_font(font);
        }

        let renderer = block_on(<Renderer as Headless>::new(
            settings.default_font,
            settings.default_text_size,
            Some("tiny-skia"),
        ));
        Ok(Self {
            app: BenchmarkWindow::open(campaign)?,
            renderer: renderer.ok_or("no renderer")?,
            cache: Cache::new(),
            frames: 0,
        })
    }

    /// Makes one frame, in which the screen is scrolled by a notch of the wheel.
    fn frame(&mut self) -> Fallible {
        let is_down = (self.frames / NOTCHES_EACH_WAY).is_multiple_of(2);
        let delta = mouse::ScrollDelta::Lines {
            x: 0.0,
            y: if is_down { -1.0 } else { 1.0 },
        };
        self.frame_with(
            mouse::Event::WheelScrolled { delta },
            Point::new(500.0, 400.0),
        )
    }

    /// Makes one frame: builds the view, lays it out, gives it an event of the mouse, and draws it.
    pub fn frame_with(&mut self, event: mouse::Event, pointer: Point) -> Fallible {
        let cursor = mouse::Cursor::Available(pointer);
        let theme = self.app.theme();
        let events = [
            Event::Mouse(event),
            Event::Window(window::Event::RedrawRequested(Instant::now())),
        ];

        let mut interface = UserInterface::build(
            self.app.view(),
            WINDOW_SIZE,
            std::mem::take(&mut self.cache),
            &mut self.renderer,
        );
        interface.update(
            &events,
            cursor,
            &mut self.renderer,
            &mut clipboard::Null,
            &mut Vec::new(),
        );
        interface.draw(&mut self.renderer, &theme, &Style::default(), cursor);
        self.cache = interface.into_cache();
        self.frames += 1;
        Ok(())
    }

    /// Makes one frame, and also paints its pixels in software.
    fn paint_frame(&mut self) -> Fallible<Vec<u8>> {
        self.frame()?;
        Ok(self.pixels())
    }

    /// Paints the last frame in software.
    pub fn pixels(&mut self) -> Vec<u8> {
        self.renderer.screenshot(
            Size::new(WINDOW_SIZE.width as u32, WINDOW_SIZE.height as u32),
            1.0,
            Color::WHITE,
        )
    }

    /// The median time for a change and the frame that shows it.
    fn time_change(&mut self, change: impl Fn(&mut BenchmarkWindow, u16)) -> Fallible<Duration> {
        let mut turn = 0;
        median_time(21, || {
            turn += 1;
            change(&mut self.app, turn);
            self.frame()
        })
    }
}

pub fn run(files: &Files) -> Fallible {
    let mut windows = [
        Window::open(&files.campaign(SMALL)?)?,
        Window::open(&files.campaign(LARGE)?)?,
    ];
    for screen in BenchmarkWindow::screens() {
        for window in windows.iter_mut() {
            window.app.show(&screen);
        }
        report_ratio(
            &format!("{screen}: a frame, small and large"),
            medians_in_turn(FRAMES, |size| time_once(|| windows[size].frame()))?,
            1.25,
        );
    }
    for window in windows.iter_mut() {
        window.app.show("Roster");
    }
    report_ratio(
        "Roster: with every pixel painted in software",
        medians_in_turn(FRAMES, |size| time_once(|| windows[size].paint_frame()))?,
        1.25,
    );
    let after_an_edit = medians_in_turn(FRAMES, |size| {
        let window = &mut windows[size];
        window.app.save_an_edit(window.frames % 2 == 1)?;
        time_once(|| {
            window.app.catch_up();
            window.frame()
        })
    });
    report_ratio(
        "Roster: catching up with an edit or undo, and its frame",
        after_an_edit?,
        2.0,
    );

    let [_, large] = &mut windows;
    let looking_back = |app: &mut BenchmarkWindow, turn: u16| app.look_back(Some(turn * 47));
    report_time(
        "Large roster: another date",
        large.time_change(looking_back)?,
        SWITCHING,
    );
    large.app.show("Morale");
    report_time(
        "Large chart: another date",
        large.time_change(looking_back)?,
        SWITCHING,
    );
    large.app.look_back(None);
    report_time(
        "Large chart: another unit, with its forecast",
        large.time_change(|app, turn| app.chart_unit(turn.into()))?,
        SWITCHING,
    );
    report_time(
        "Large chart: a side of 2,500 units",
        large.time_change(|app, turn| app.chart_side((1 + turn % 2).into()))?,
        SWITCHING,
    );
    Ok(())
}
