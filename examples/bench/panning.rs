//! Measures panning the campaign map, with every pixel painted in software. A large map, and a map
//! with a picture, are each compared with the Sudan sample's.

use std::time::Duration;

use adjutant::internals::BenchmarkMap;
use iced::{Point, mouse};

use crate::frames::Window;
use crate::table::{median_time, medians_in_turn, report_ratio, report_time, time_once};
use crate::{Fallible, Files};

const MAPS: [BenchmarkMap; 4] = [
    BenchmarkMap::Sudan,
    BenchmarkMap::Crowded,
    BenchmarkMap::SudanOverAPicture,
    BenchmarkMap::FullOfForces,
];
const DRAGS: usize = 7;
const ZOOMING: Duration = Duration::from_millis(100);
const FRAMES_IN_A_DRAG: u16 = 30;
/// A point over the map, and how far the pointer moves in a frame, in pixels.
const START: Point = Point::new(500.0, 300.0);
const STEP: iced::Vector = iced::Vector::new(-10.0, -4.0);

fn zoom(window: &mut Window, notches: f32) -> Fallible {
    let delta = mouse::ScrollDelta::Lines { x: 0.0, y: notches };
    window.frame_with(mouse::Event::WheelScrolled { delta }, START)
}

/// The mean time of a frame in a drag. The map has just been zoomed, so all that comes into sight
/// has yet to be painted.
fn time_a_drag(window: &mut Window, notches: f32) -> Fallible<Duration> {
    window.app.fit_the_map();
    zoom(window, notches + 1.0)?;
    zoom(window, -1.0)?;
    window.frame_with(mouse::Event::ButtonPressed(mouse::Button::Middle), START)?;

    let time = time_once(|| {
        for frame in 1..=FRAMES_IN_A_DRAG {
            let position = START + STEP * f32::from(frame);
            window.frame_with(mouse::Event::CursorMoved { position }, position)?;
            window.pixels();
        }
        Ok(())
    })?;
    window.frame_with(mouse::Event::ButtonReleased(mouse::Button::Middle), START)?;
    Ok(time / FRAMES_IN_A_DRAG.into())
}

pub fn run(files: &Files) -> Fallible {
    let mut windows = Vec::new();
    for map in MAPS {
        let path = files.folder().join(format!("{map:?}.campaign"));
        map.write(&path)?;
        let mut window = Window::open(&path)?;
        window.app.show("Campaign");
        windows.push(window);
    }

    for (view, notches) in [("whole", 0.0), ("zoomed in", 6.0)] {
        let [sudan, crowded, pictured, full] =
            medians_in_turn(DRAGS, |map| time_a_drag(&mut windows[map], notches))?;
        report_ratio(
            &format!("Panning, {view}: the Sudan, and 677 places"),
            [sudan, crowded],
            2.0,
        );
        report_ratio(
            &format!("Panning, {view}: the Sudan, and over a picture"),
            [sudan, pictured],
            2.0,
        );
        report_ratio(
            &format!("Panning, {view}: the Sudan, and 1,000 forces"),
            [sudan, full],
            2.0,
        );
    }

    for (map, window) in ["the Sudan", "677 places", "a picture", "1,000 forces"]
        .iter()
        .zip(&mut windows)
    {
        let mut notches = 1.0;
        let time = median_time(DRAGS, || {
            notches = -notches;
            zoom(window, notches)?;
            Ok(window.pixels())
        })?;
        report_time(
            &format!("A notch of zoom, which paints all again: {map}"),
            time,
            ZOOMING,
        );
    }
    Ok(())
}
