//! Which part of a scene is in sight, and how its units convert to pixels.

use std::ops::RangeInclusive;

use glam::Vec2;
use iced::{Point, Rectangle, Size};

/// How much one notch of the mouse wheel magnifies. Zoom is counted in notches throughout.
const ZOOM_PER_NOTCH: f32 = 1.2;
const TABLE_ZOOMS: RangeInclusive<f32> = 0.0..=12.0;
const ROAMING_ZOOMS: RangeInclusive<f32> = -4.0..=22.0;

/// The part of a scene that the view is fitted to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Focus {
    pub top_left: Vec2,
    pub bottom_right: Vec2,
    /// A count of the times that the user has asked for a fit. When it changes, any zooming and
    /// panning of his own is forgotten.
    pub request: u32,
}

/// How a scene such as a map is viewed. It zooms farther than a games table does, and pans until
/// its edge is in the middle of the view.
#[derive(Clone, Copy)]
pub struct Roaming {
    /// The pixels that are left on each side of the focus, and above and below it.
    pub margin: Vec2,
}

/// A scene's size, and the size of the widget that shows it.
#[derive(Clone, Copy)]
pub struct Framing {
    /// The scene's width and height, in its own units.
    pub extent: Vec2,
    /// What is shown until the user zooms or pans. With `None`, it is the whole scene.
    pub focus: Option<Focus>,
    pub roaming: Option<Roaming>,
    /// The widget's size in pixels.
    pub size: Size,
}

impl Framing {
    fn pixels(self) -> Vec2 {
        Vec2::new(self.size.width, self.size.height).max(Vec2::ONE)
    }

    /// The pixels to a unit at which something of this size just fits.
    fn scale_to_fit(self, size: Vec2) -> f32 {
        (self.pixels() / size.max(Vec2::ONE)).min_element()
    }

    fn allowed_zoom(self, zoom: f32) -> f32 {
        let zooms = if self.roaming.is_some() {
            ROAMING_ZOOMS
        } else {
            TABLE_ZOOMS
        };
        zoom.clamp(*zooms.start(), *zooms.end())
    }

    /// The view that just holds the focus.
    fn fitted_view(self) -> View {
        let Some(focus) = self.focus else {
            return View::default();
        };
        let margin = self.roaming.map_or(Vec2::ZERO, |roaming| roaming.margin);
        let room = (self.pixels() - 2.0 * margin).max(Vec2::ONE);
        let scale = (room / (focus.bottom_right - focus.top_left).max(Vec2::ONE)).min_element();
        let magnification = scale / self.scale_to_fit(self.extent);
        View {
            zoom: self.allowed_zoom(magnification.log(ZOOM_PER_NOTCH)),
            pan: (focus.top_left + focus.bottom_right - self.extent) / 2.0,
            request: focus.request,
        }
    }
}

/// How far a scene is zoomed and panned.
#[derive(Clone, Copy, Default)]
struct View {
    /// At 0 the whole scene just fits.
    zoom: f32,
    /// From the middle of the scene to the middle of the view, in the scene's units.
    pan: Vec2,
    /// The [`Focus::request`] that the view started from.
    request: u32,
}

/// Converts between a scene's units and the widget's pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct Transform {
    /// The pixels in one unit.
    pub scale: f32,
    /// The pixel at which the scene's top left corner lies.
    origin: Vec2,
}

impl Transform {
    /// For drawing in pixels.
    pub const IDENTITY: Self = Self {
        scale: 1.0,
        origin: Vec2::ZERO,
    };

    pub fn to_pixel(self, at: Vec2) -> Point {
        (self.origin + at * self.scale).to_array().into()
    }

    pub fn to_scene(self, pixel: Point) -> Vec2 {
        (Vec2::new(pixel.x, pixel.y) - self.origin) / self.scale
    }
}

/// A mouse button that is being held down over the scene.
#[derive(Clone, Copy)]
pub struct HeldButton {
    pub pressed_at: Point,
    pub last_at: Point,
    /// Whether the pointer has moved too far for this to be a click.
    pub is_drag: bool,
    /// Whether dragging moves the view, and not something in the scene.
    pub pans: bool,
}

/// How the user has zoomed and panned a scene. The widget keeps this between frames.
#[derive(Default)]
pub struct Camera {
    /// `None` until the user zooms or pans.
    chosen: Option<View>,
    pub held_button: Option<HeldButton>,
    /// Whether the pointer was over the scene at the last event.
    pub is_pointed_at: bool,
    /// The point that the scene last asked to have in sight.
    point_of_interest: Option<Vec2>,
}

impl Camera {
    fn view(&self, framing: Framing) -> View {
        let fitted = framing.fitted_view();
        self.chosen
            .filter(|chosen| chosen.request == fitted.request)
            .unwrap_or(fitted)
    }

    pub fn transform(&self, framing: Framing) -> Transform {
        let view = self.view(framing);
        let size = framing.pixels();
        let scale = framing.scale_to_fit(framing.extent) * ZOOM_PER_NOTCH.powf(view.zoom);

        let most_pan = match framing.roaming {
            Some(_) => framing.extent / 2.0,
            None => ((framing.extent - size / scale) / 2.0).max(Vec2::ZERO),
        };
        let centre = framing.extent / 2.0 + view.pan.clamp(-most_pan, most_pan);
        Transform {
            scale,
            origin: size / 2.0 - centre * scale,
        }
    }

    /// Pans to put a point in the middle, if it is newly of interest and out of sight.
    pub fn reveal(&mut self, point: Option<Vec2>, framing: Framing) {
        let is_new = std::mem::replace(&mut self.point_of_interest, point) != point;
        let view = Rectangle::with_size(framing.size);
        if let Some(point) = point
            && is_new
            && !view.contains(self.transform(framing).to_pixel(point))
        {
            self.pan_to(point, view.center(), framing);
        }
    }

    /// Zooms in by some notches, or out if negative, and keeps what is under `pixel` in place.
    pub fn zoom_at(&mut self, pixel: Point, notches: f32, framing: Framing) {
        let under_pointer = self.transform(framing).to_scene(pixel);
        let view = self.view(framing);
        let zoom = framing.allowed_zoom(view.zoom + notches);
        self.chosen = Some(View { zoom, ..view });
        self.pan_to(under_pointer, pixel, framing);
    }

    /// Pans so that a point of the scene lies under a pixel, as nearly as the scene's edges allow.
    pub fn pan_to(&mut self, at: Vec2, pixel: Point, framing: Framing) {
        let transform = self.transform(framing);
        let middle = Point::new(framing.size.width / 2.0, framing.size.height / 2.0);
        let present_pan = transform.to_scene(middle) - framing.extent / 2.0;
        let pan = present_pan + at - transform.to_scene(pixel);
        self.chosen = Some(View {
            pan,
            ..self.view(framing)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_focus_fills_the_view_until_the_user_zooms_and_again_when_he_asks() {
        let framing = |request| Framing {
            extent: Vec2::new(400.0, 200.0),
            focus: Some(Focus {
                top_left: Vec2::new(200.0, 50.0),
                bottom_right: Vec2::new(300.0, 100.0),
                request,
            }),
            roaming: None,
            size: Size::new(800.0, 400.0),
        };
        let is_fitted = |camera: &Camera, request| {
            let corner = camera.transform(framing(request)).to_scene(Point::ORIGIN);
            corner.distance(Vec2::new(200.0, 50.0)) < 0.1
        };

        let mut camera = Camera::default();
        assert!(is_fitted(&camera, 0));
        camera.zoom_at(Point::new(400.0, 200.0), -2.0, framing(0));
        assert!(!is_fitted(&camera, 0));
        assert!(is_fitted(&camera, 1));
    }
}
