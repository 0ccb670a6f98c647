//! The campaign map's picture, which the screen keeps between frames: the sketch of the campaign,
//! where its names and flags go at the present zoom, and the tiles and key that are painted from
//! it.

use std::cell::RefCell;
use std::iter;
use std::rc::Rc;
use std::sync::Mutex;

use glam::{IVec2, UVec2, Vec2};
use iced::Size;
use iced::advanced::image::Handle;
use rayon::prelude::*;

use crate::campaign::operations::ItineraryStep;
use crate::campaign::{ForceId, State};
use crate::report::palette::Palette;
use crate::report::raster::Rasteriser;
use crate::report::sketch::{Bounds, Highlight, Layout, MapSketch, Painter, key};
use crate::ui::widget::scene::{Focus, Outlook, TILE_SIZE, TileLayer};

/// On a map that is too large to see whole, flags may stand this many pixels beyond its places.
const ROOM_BEYOND_THE_PLACES: f32 = 160.0;

#[derive(Default)]
pub struct MapDrawing {
    pub sketch: MapSketch,
    pub tiles: TileLayer,
    /// The part of the map that fills the view until the user zooms or pans.
    pub focus: Focus,
    highlight: Option<Highlight>,
    /// The layout, and the size of the view that it was made for.
    layout: RefCell<Option<(Size, Rc<Layout>)>>,
    /// The key, with how the map was shown and the key's own size when it was painted.
    key: RefCell<Option<(Outlook, Size, Handle)>>,
    rasterisers: RefCell<[Rasteriser; 2]>,
}

impl MapDrawing {
    /// Follows a change to the campaign. The view is fitted again only if the map is a new one, so
    /// that it keeps still while the user adds places one at a time.
    pub fn refresh<'a>(
        &mut self,
        state: &State,
        itineraries: impl Iterator<Item = (ForceId, &'a [ItineraryStep])>,
    ) {
        let sketch = self.sketch.next_with(state, itineraries);
        let is_a_new_map = sketch.extent != self.sketch.extent
            || sketch.picture.is_some() != self.sketch.picture.is_some()
            || sketch.places.len().abs_diff(self.sketch.places.len()) > 1;

        let [first, second] = self.rasterisers.get_mut();
        first.use_picture(sketch.picture.as_ref());
        second.share_picture_of(first);
        self.sketch = sketch;
        if is_a_new_map {
            self.fit();
        }
        self.repaint();
    }

    /// Shows all the places, however the user has zoomed and panned.
    pub fn fit(&mut self) {
        let Bounds { min, max } = self.sketch.focus();
        self.focus = Focus {
            top_left: min,
            bottom_right: max,
            request: self.focus.request.wrapping_add(1),
        };
        self.repaint();
    }

    pub fn set_highlight(&mut self, highlight: Option<Highlight>) {
        if self.highlight != highlight {
            self.highlight = highlight;
            self.repaint();
        }
    }

    fn repaint(&mut self) {
        self.tiles.clear();
        self.layout.take();
        self.key.take();
    }

    /// Where the names and flags are, as the map was last shown. `None` until it has been.
    pub fn layout(&self) -> Option<Rc<Layout>> {
        let Outlook { scale, size, .. } = self.tiles.outlook()?;
        let mut kept = self.layout.borrow_mut();
        kept.take_if(|(kept_size, layout)| *kept_size != size || layout.scale != scale);

        let (_, layout) = kept.get_or_insert_with(|| {
            let selected = match self.highlight {
                Some(Highlight::Flag(subject)) => Some(subject),
                _ => None,
            };
            (
                size,
                Rc::new(Layout::of(
                    &self.sketch,
                    scale,
                    self.limits(scale, size),
                    selected,
                )),
            )
        });
        Some(layout.clone())
    }

    /// The pixels that names and flags must keep inside. If all the places are in sight when the
    /// view is centred, so are they.
    fn limits(&self, scale: f32, size: Size) -> Bounds {
        let middle = (self.focus.top_left + self.focus.bottom_right) / 2.0 * scale;
        let view = Bounds::centred(middle, Vec2::new(size.width, size.height)).expanded(-2.0);
        match Bounds::around(self.sketch.places.iter().map(|place| place.at * scale)) {
            Some(places) if !view.holds(places) => places.expanded(ROOM_BEYOND_THE_PLACES),
            _ => view,
        }
    }

    /// Paints the tiles that start at these dots from the map's top left corner, on two cores.
    pub fn paint_tiles(&self, corners: &[IVec2], outlook: Outlook) -> Vec<Option<Handle>> {
        let Some(layout) = self.layout() else {
            return Vec::new();
        };
        let layout = &*layout;
        let sketch = &self.sketch;
        let highlight = self.highlight;
        let paint = |rasteriser: &mut Rasteriser, corner: IVec2| {
            let size = UVec2::splat(TILE_SIZE);
            let painter = Painter {
                sketch,
                layout,
                window: Bounds::new(corner.as_vec2(), size.as_vec2()).scaled(1.0 / outlook.density),
                palette: outlook.palette,
                highlight,
            };
            let dots = rasteriser.paint(
                painter.layers().iter().flatten(),
                corner,
                size,
                outlook.density,
            )?;
            Some(Handle::from_rgba(size.x, size.y, dots))
        };

        // Land takes longer than sea, so each core takes the next tile when it is free.
        let unpainted = Mutex::new(corners.iter().enumerate());
        let take_next = || unpainted.lock().ok()?.next();
        let mut rasterisers = self.rasterisers.borrow_mut();
        let mut tiles: Vec<(usize, Option<Handle>)> = rasterisers
            .par_iter_mut()
            .flat_map_iter(|rasteriser| {
                let share = iter::from_fn(take_next);
                share.map(|(index, &corner)| (index, paint(rasteriser, corner)))
            })
            .collect();

        tiles.sort_by_key(|&(index, _)| index);
        tiles.into_iter().map(|(_, tile)| tile).collect()
    }

    /// The key, with a scale for the map as it was last shown.
    pub fn key(&self, size: Size, palette: &'static Palette) -> Option<Handle> {
        let outlook = self.tiles.outlook()?;
        let mut kept = self.key.borrow_mut();
        kept.take_if(|(kept_outlook, kept_size, _)| *kept_outlook != outlook || *kept_size != size);

        if kept.is_none() {
            let shapes = key(&self.sketch, outlook.scale, size.height, palette);
            let dot_size = (Vec2::new(size.width, size.height) * outlook.density).as_uvec2();
            let dots = self.rasterisers.borrow_mut()[0].paint(
                &shapes,
                IVec2::ZERO,
                dot_size,
                outlook.density,
            )?;
            *kept = Some((
                outlook,
                size,
                Handle::from_rgba(dot_size.x, dot_size.y, dots),
            ));
        }
        kept.as_ref().map(|(_, _, picture)| picture.clone())
    }
}
