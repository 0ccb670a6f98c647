//! Paints the campaign map, from the bottom up: the routes, each force's planned march, the places,
//! and then the flags that label the forces, sightings and contacts.

use glam::Vec2;

use super::map::{DOT_RADIUS, FLAG_TEXT_SIZE, Map, PLACE_RADIUS, dot_centre, half_patch_size};
use super::{ForcePlan, Selected, Tool};
use crate::report::sketch::{Flag, FlagSubject, PlaceMark, RouteLine};
use crate::rules::operations::Going;
use crate::ui::widget::scene::{Pen, Pointer, Scene};

impl Map<'_> {
    pub(super) fn draw(&self, pen: &mut Pen) {
        let sketch = &self.screen.sketch;
        let pixel = pen.pixels(1.0);
        let shows_names = self.has_room_for_names(pixel);

        if self.picture.is_none() {
            pen.fill_background(self.extent());
        }
        for line in &sketch.routes {
            self.draw_route(pen, line);
        }
        for plan in &self.screen.plans {
            self.draw_planned_march(pen, plan);
        }
        if shows_names {
            for line in &sketch.routes {
                let middle = line.ends[0].lerp(line.ends[1], 0.5);
                self.draw_patch_for(pen, &line.label, middle, 10.0);
                pen.label(&line.label, middle, 10.0, pen.palette.muted);
            }
        }
        for place in &sketch.places {
            self.draw_place(pen, place, shows_names);
        }
        for flag in &sketch.flags {
            if self.shows_whole_flag(flag, pixel) {
                self.draw_flag(pen, flag);
            } else {
                let dot = pen.circle(dot_centre(flag, pixel), pen.pixels(DOT_RADIUS));
                pen.fill(&dot, pen.palette.side(flag.side));
            }
        }
    }

    /// While something is dragged or a route is being added, shows where it would go.
    pub(super) fn draw_arrow_to_pointer(&self, pen: &mut Pen, pointer: Pointer) {
        let from = match self.screen.tool {
            Tool::Route(Some(start)) => {
                let mut places = self.screen.sketch.places.iter();
                places.find(|place| place.id == start).map(|place| place.at)
            }
            _ => pointer.dragged_from,
        };
        if let Some(from) = from {
            let to = self
                .place_at(pointer.at, pointer.pixel_size)
                .map_or(pointer.at, |place| place.at);
            pen.dashed_arrow(from, to, pen.palette.ink);
        }
    }

    /// Paints a plain patch to go under some text, so that it can be read over a picture or a
    /// route.
    fn draw_patch_for(&self, pen: &mut Pen, text: &str, at: Vec2, text_size: f32) {
        let half_size = (half_patch_size(text, text_size) - Vec2::new(3.0, 1.5)) * pen.pixels(1.0);
        let colour = if self.picture.is_some() {
            pen.palette.card
        } else {
            pen.palette.field.open
        };
        pen.fill(
            &pen.rectangle(at - half_size, at + half_size, pen.pixels(3.0)),
            colour,
        );
    }

    fn draw_route(&self, pen: &mut Pen, line: &RouteLine) {
        let palette = pen.palette;
        let path = pen.lines([line.ends]);
        if self.screen.selected == Some(Selected::Route(line.route.id)) {
            pen.stroke(&path, palette.accent, 5.0);
        }
        match line.route.going {
            _ if line.route.is_cut => pen.dash(&path, palette.bad, 1.5),
            Going::Road => pen.stroke(&path, palette.field.timber, 2.6),
            Going::Track => pen.stroke(&path, palette.field.timber, 1.3),
            Going::Rough | Going::River | Going::Sea => pen.dash(&path, palette.field.timber, 1.3),
        }
    }

    /// A dashed line in the side's colour, from a force through every place in its orders.
    fn draw_planned_march(&self, pen: &mut Pen, plan: &ForcePlan) {
        let theatre = &self.state.theatre;
        let Some(force) = theatre.forces.get(&plan.force) else {
            return;
        };
        let Some(start) = theatre.point(theatre.status_of(force.id).position, self.state.date)
        else {
            return;
        };

        let place_ids = plan.steps.iter().flat_map(|step| &step.through);
        let places = place_ids
            .filter_map(|id| theatre.places.get(id))
            .map(|place| place.at);
        let points = std::iter::once(start)
            .chain(places)
            .map(|point| point.on(self.extent()));

        let is_selected = self.screen.selected == Some(Selected::Force(force.id));
        let width = if is_selected { 5.0 } else { 3.0 };
        pen.dash(
            &pen.lines([points]),
            pen.palette.side(self.state.side_index(force.side)),
            width,
        );
    }

    /// A base is a square and any other place a circle, in its owner's colour.
    fn draw_place(&self, pen: &mut Pen, place: &PlaceMark, shows_names: bool) {
        let palette = pen.palette;
        let is_selected = self.screen.selected == Some(Selected::Place(place.id))
            || self.screen.tool == Tool::Route(Some(place.id));

        let radius = pen.pixels(PLACE_RADIUS);
        let shape = if place.is_base {
            pen.rectangle(place.at - radius, place.at + radius, 0.0)
        } else {
            pen.circle(place.at, radius)
        };
        pen.fill(
            &shape,
            place.side.map_or(palette.card, |side| palette.side(side)),
        );
        pen.stroke(&shape, palette.ink, if is_selected { 3.5 } else { 1.5 });

        if shows_names || is_selected {
            let below = place.at + Vec2::Y * pen.pixels(17.0);
            self.draw_patch_for(pen, &place.label, below, 11.0);
            pen.bold_label(&place.label, below, 11.0, palette.ink);
        }
    }

    /// A force's flag is solid, a sighting's is hollow and dashed, and a contact's is black.
    fn draw_flag(&self, pen: &mut Pen, flag: &Flag) {
        let palette = pen.palette;
        let side_colour = palette.side(flag.side);
        let (background, text_colour) = match flag.subject {
            FlagSubject::Force(_) => (side_colour, palette.on_side),
            FlagSubject::Sighting(..) => (palette.card, side_colour),
            FlagSubject::Contact(_) => (palette.ink, palette.card),
        };

        let is_between_places = self
            .screen
            .sketch
            .places
            .iter()
            .all(|place| place.at != flag.at);
        if is_between_places {
            pen.spot(flag.at, DOT_RADIUS, side_colour);
        }

        let (top_left, bottom_right) = self.flag_corners(flag, pen.pixels(1.0));
        let shape = pen.rectangle(top_left, bottom_right, pen.pixels(4.0));
        pen.fill(&shape, background);
        if self.screen.selected == Some(flag.subject.into()) {
            pen.stroke(&shape, palette.ink, 2.5);
        } else if matches!(flag.subject, FlagSubject::Sighting(..)) {
            pen.dash(&shape, side_colour, 1.2);
        }
        pen.bold_label(
            &flag.label,
            top_left.lerp(bottom_right, 0.5),
            FLAG_TEXT_SIZE,
            text_colour,
        );
    }
}
