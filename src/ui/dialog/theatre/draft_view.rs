//! A plain drawing of a map that is about to be imported or generated, for its dialog. The user
//! can zoom and pan it.

use glam::Vec2;
use iced::advanced::image;
use iced::widget::{container, space, stack};
use iced::{Element, Fill};

use crate::campaign::roster::Side;
use crate::campaign::theatre::{FeatureKind, MapDraft, Place};
use crate::campaign::{SideId, State};
use crate::resources::{Weight, letter_width};
use crate::rules::operations::Going;
use crate::text::shortened;
use crate::ui::widget::scene::{Pen, Pointer, Scene, StillLayer, scene};

const NAME_SIZE: f32 = 11.0;

/// The most names that are written at once.
const MOST_NAMES: usize = 150;

/// What is needed to draw drafts of one campaign's map.
#[derive(Default)]
pub struct DraftView {
    /// The picture under the map, and its size in the map's units.
    picture: Option<(image::Handle, Vec2)>,
    /// The campaign's sides and then any new ones, in the order of their colours.
    sides: Vec<SideId>,
    layer: StillLayer,
}

impl DraftView {
    /// A view with the pixels of the campaign's picture beneath it, if it has one.
    pub fn over(pixels: Option<::image::RgbaImage>, state: &State) -> Self {
        let handle = pixels.map(|pixels| {
            image::Handle::from_rgba(pixels.width(), pixels.height(), pixels.into_raw())
        });
        Self {
            picture: handle.map(|handle| (handle, state.theatre.extent())),
            ..Self::default()
        }
    }

    /// Has the drawing made again, for a draft that has changed.
    pub fn refresh(&mut self, state: &State, new_sides: &[Side]) {
        self.sides = state
            .sides
            .iter()
            .chain(new_sides)
            .map(|side| side.id)
            .collect();
        self.layer.clear();
    }

    /// The drawing of a map, and of any hexes over it.
    pub fn view<'a, Message: 'a>(
        &'a self,
        map: &'a MapDraft,
        hexes: &'a [[Vec2; 6]],
    ) -> Element<'a, Message> {
        let drawing = scene(Drawing {
            view: self,
            map,
            hexes,
        })
        .map(|never| match never {});
        container(stack![space().width(Fill).height(Fill), drawing].clip(true)).into()
    }
}

struct Drawing<'a> {
    view: &'a DraftView,
    map: &'a MapDraft,
    hexes: &'a [[Vec2; 6]],
}

impl Scene for Drawing<'_> {
    type Message = std::convert::Infallible;

    fn extent(&self) -> Vec2 {
        self.view
            .picture
            .as_ref()
            .map_or(self.map.extent(), |&(_, extent)| extent)
    }

    fn picture(&self) -> Option<image::Handle> {
        self.view.picture.as_ref().map(|(handle, _)| handle.clone())
    }

    fn still_layer(&self) -> Option<&StillLayer> {
        Some(&self.view.layer)
    }

    fn paint(&self, _: &mut Pen, _: Option<Pointer>) {}

    fn paint_still(&self, pen: &mut Pen) {
        if self.view.picture.is_none() {
            self.draw_landscape(pen);
        }
        if self.hexes.is_empty() {
            self.draw_routes(pen);
        } else {
            pen.stroke(
                &pen.polygons(self.hexes.iter().copied()),
                pen.palette.bad,
                1.0,
            );
        }
        self.draw_places(pen);
    }
}

impl Drawing<'_> {
    fn draw_landscape(&self, pen: &mut Pen) {
        let extent = self.extent();
        let colours = pen.palette.field;
        let mut features: Vec<_> = self.map.landscape.iter().collect();
        features.sort_by_key(|feature| feature.kind);

        let has_a_coast = features
            .first()
            .is_some_and(|first| first.kind == FeatureKind::Land);
        pen.fill_scene(
            extent,
            if has_a_coast {
                colours.water
            } else {
                colours.open
            },
        );
        for feature in features {
            let lines = feature
                .lines
                .iter()
                .map(|line| line.iter().map(|point| point.on(extent)));
            let colour = match feature.kind {
                FeatureKind::Land => colours.open,
                FeatureKind::Hills => colours.rough,
                FeatureKind::Woods => colours.scrub,
                FeatureKind::Water => colours.water,
                FeatureKind::River => {
                    let blue = colours.water.mixed_with(pen.palette.side(1), 0.3);
                    pen.stroke(&pen.lines(lines), blue, 1.8);
                    continue;
                }
            };
            pen.fill(&pen.polygons(lines), colour);
        }
    }

    fn draw_routes(&self, pen: &mut Pen) {
        let spot = |place| Some(self.map.places.get(&place)?.at.on(self.extent()));
        let weight = if self.map.routes.len() > 300 {
            0.6
        } else {
            1.0
        };
        let timber = pen.palette.field.timber;
        let blue = pen.palette.side(1).mixed_with(pen.palette.field.water, 0.4);

        let styles = [
            (Going::Sea, blue, 1.0),
            (Going::River, blue, 2.0),
            (Going::Rough, timber, 1.0),
            (Going::Track, timber, 1.0),
            (Going::Road, timber, 2.0),
        ];
        for (going, colour, width) in styles {
            let routes = self
                .map
                .routes
                .values()
                .filter(|route| route.going == going);
            let path = pen.lines(
                routes.filter_map(|route| Some([spot(route.ends[0])?, spot(route.ends[1])?])),
            );
            match going {
                Going::Rough => pen.dash(&path, colour, width * weight),
                _ => pen.stroke(&path, colour, width * weight),
            }
        }
    }

    fn draw_places(&self, pen: &mut Pen) {
        let radius = pen.pixels(if self.map.places.len() > 150 {
            1.8
        } else {
            4.0
        });
        for place in self.map.places.values() {
            let at = place.at.on(self.extent());
            let side = self
                .view
                .sides
                .iter()
                .position(|&side| Some(side) == place.owner);
            let shape = if place.is_base {
                pen.rectangle(at - radius * 1.3, at + radius * 1.3, 0.0)
            } else {
                pen.circle(at, radius)
            };
            pen.fill(
                &shape,
                side.map_or(pen.palette.muted, |index| pen.palette.side(index)),
            );
        }
        if self.hexes.is_empty() {
            self.write_names(pen);
        }
    }

    /// Writes each name under or over its place, if it covers no other name or place there.
    fn write_names(&self, pen: &mut Pen) {
        let extent = self.extent();
        let mut places: Vec<&Place> = self.map.places.values().collect();
        places.sort_by_key(|place| std::cmp::Reverse(place.points));

        let dot = Vec2::splat(pen.pixels(2.0));
        let mut taken: Vec<(Vec2, Vec2)> = places
            .iter()
            .map(|place| (place.at.on(extent), dot))
            .collect();
        for place in places.into_iter().take(MOST_NAMES) {
            let name = shortened(&place.name, 20);
            let width: f32 = name
                .chars()
                .map(|letter| letter_width(letter, Weight::Regular))
                .sum();
            let half = Vec2::new(width * NAME_SIZE / 2.0 + 2.0, NAME_SIZE / 2.0) * pen.pixels(1.0);
            let is_clear = |centre: &Vec2| {
                taken
                    .iter()
                    .all(|&(other, size)| (other - *centre).abs().cmpge(half + size).any())
            };

            let beside = half.x + pen.pixels(5.0);
            let offsets = [
                Vec2::Y * pen.pixels(12.0),
                Vec2::Y * pen.pixels(-12.0),
                Vec2::X * beside,
                Vec2::X * -beside,
            ];
            let mut spots = offsets
                .into_iter()
                .map(|offset| place.at.on(extent) + offset);
            if let Some(centre) = spots.find(is_clear) {
                taken.push((centre, half));
                pen.label(name, centre, NAME_SIZE, pen.palette.ink);
            }
        }
    }
}
