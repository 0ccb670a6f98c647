//! Shows a map that is about to be imported or generated, just as the Campaign screen would draw
//! it. The user can zoom and pan it.

use std::convert::Infallible;

use glam::{IVec2, Vec2};
use iced::advanced::image::Handle;
use iced::{Element, Fill};

use crate::campaign::fact::Additions;
use crate::campaign::roster::Side;
use crate::campaign::theatre::{MapDraft, Picture, Theatre};
use crate::campaign::{PlaceId, State};
use crate::report::sketch::FIT_MARGIN;
use crate::ui::widget::card;
use crate::ui::widget::map_drawing::MapDrawing;
use crate::ui::widget::scene::{Focus, Outlook, Pen, Pointer, Roaming, Scene, TileLayer, scene};

pub struct DraftView {
    drawing: MapDrawing,
    /// The screen's dots in one pixel.
    density: f32,
}

impl DraftView {
    pub fn new(density: f32) -> Self {
        Self {
            drawing: MapDrawing::default(),
            density,
        }
    }

    /// Shows a draft of a campaign's map, with no forces on it. The view keeps still over a
    /// picture, so that the user can line the draft up with a part of it.
    pub fn show(
        &mut self,
        state: &State,
        map: &MapDraft,
        new_sides: &[Side],
        picture: Option<Picture>,
    ) {
        let sides = Additions {
            sides: new_sides.to_vec(),
            ..Additions::default()
        };
        let mut after = state
            .with_fact(&sides.into())
            .unwrap_or_else(|| state.clone());
        after.theatre = Theatre::showing(map, picture);

        self.drawing.refresh(&after, std::iter::empty());
        if after.theatre.picture.is_none() {
            self.drawing.fit();
        }
    }

    /// Shows a campaign's map with no forces on it, and a flag with some words at each of some
    /// places.
    pub fn show_with_labels(
        &mut self,
        state: &State,
        labels: impl Iterator<Item = (PlaceId, String)>,
    ) {
        self.show(
            state,
            &MapDraft::of(&state.theatre),
            &[],
            state.theatre.picture.clone(),
        );
        for (place, words) in labels {
            self.drawing.sketch.add_label(place, words);
        }
    }

    /// The drawing, with the outlines of any hexes over it.
    pub fn view<'a, Message: 'a>(&'a self, hexes: &'a [[Vec2; 6]]) -> Element<'a, Message> {
        let drawing = scene(DraftScene { view: self, hexes }).map(|never| match never {});
        card(drawing).width(Fill).height(Fill).into()
    }
}

struct DraftScene<'a> {
    view: &'a DraftView,
    hexes: &'a [[Vec2; 6]],
}

impl Scene for DraftScene<'_> {
    type Message = Infallible;

    fn extent(&self) -> Vec2 {
        self.view.drawing.sketch.extent
    }

    fn focus(&self) -> Option<Focus> {
        Some(self.view.drawing.focus)
    }

    fn roaming(&self) -> Option<Roaming> {
        let has_a_picture = self.view.drawing.sketch.picture.is_some();
        Some(Roaming {
            margin: if has_a_picture {
                Vec2::ZERO
            } else {
                FIT_MARGIN
            },
        })
    }

    fn tile_layer(&self) -> Option<(&TileLayer, f32)> {
        Some((&self.view.drawing.tiles, self.view.density))
    }

    fn paint_tiles(&self, corners: &[IVec2], outlook: Outlook) -> Vec<Option<Handle>> {
        self.view.drawing.paint_tiles(corners, outlook)
    }

    fn paint(&self, pen: &mut Pen, _: Option<Pointer>) {
        if !self.hexes.is_empty() {
            pen.stroke(
                &pen.polygons(self.hexes.iter().copied()),
                pen.palette.bad,
                1.2,
            );
        }
    }
}
