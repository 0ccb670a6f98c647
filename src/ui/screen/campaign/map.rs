//! The campaign map as a scene: what is under the pointer, and what a click or a drag does there.
//! `widget::map_drawing` paints it.
//!
//! A flag is the coloured label of a force, a sighting or a contact. Where there is no room, one
//! flag stands for several, and each click on it selects the next of them.

use glam::{IVec2, Vec2};
use iced::advanced::image::Handle;

use super::operation::{ForceOperation, Operation};
use super::{CampaignScreen, Message, Selected, Tool};
use crate::campaign::theatre::{Leg, Order, Point, Position};
use crate::campaign::{ForceId, Node, State};
use crate::report::sketch::{
    FIT_MARGIN, Flag, FlagSubject, Highlight, MapSketch, PlaceMark, RouteLine,
};
use crate::text::{counted, listed, shortened};
use crate::ui::widget::scene::{Focus, Outlook, Pen, Pointer, Roaming, Scene, TileLayer};

/// A click within this many pixels of a place is on that place.
const PLACE_REACH: f32 = 12.0;
/// And within this many of a route, or of the spot where a force stands between places.
const ROUTE_REACH: f32 = 7.0;
/// The most flags that the caption of a gathered flag names.
const MOST_IN_A_CAPTION: usize = 3;

pub struct Map<'a> {
    pub screen: &'a CampaignScreen,
    pub state: &'a State,
    pub is_umpire: bool,
    /// The screen's dots in one pixel.
    pub density: f32,
}

impl From<FlagSubject> for Selected {
    fn from(flagged: FlagSubject) -> Self {
        match flagged {
            FlagSubject::Force(id) => Self::Force(id),
            FlagSubject::Sighting(side, subject) => Self::Sighting(side, subject),
            FlagSubject::Contact(id) => Self::Contact(id),
            FlagSubject::Rider(id) => Self::Rider(id),
            FlagSubject::Label(id) => Self::Place(id),
        }
    }
}

impl CampaignScreen {
    /// What stands out on the map: the start of a route that is being added, or else the selection.
    pub(super) fn highlight(&self) -> Option<Highlight> {
        if let Tool::Route(Some(start)) = self.tool {
            return Some(Highlight::Place(start));
        }
        Some(match self.selected? {
            Selected::Place(id) => Highlight::Place(id),
            Selected::Route(id) => Highlight::Route(id),
            Selected::Force(id) => Highlight::Flag(FlagSubject::Force(id)),
            Selected::Contact(id) => Highlight::Flag(FlagSubject::Contact(id)),
            Selected::Sighting(side, subject) => {
                Highlight::Flag(FlagSubject::Sighting(side, subject))
            }
            Selected::Rider(id) => Highlight::Flag(FlagSubject::Rider(id)),
            Selected::Session(_) => return None,
        })
    }
}

// In these methods `pixel` is the size of one pixel in the map's units, which depends on the zoom.
impl Map<'_> {
    fn sketch(&self) -> &MapSketch {
        &self.screen.drawing.sketch
    }

    fn is_selected(&self, flag: &Flag) -> bool {
        self.screen.selected == Some(flag.subject.into())
    }

    /// All that the flag at a point stands for, or all that stand on the spot there.
    fn flags_at(&self, at: Vec2, pixel: f32) -> Vec<&Flag> {
        let flags = &self.sketch().flags;
        if let Some(layout) = self.screen.drawing.layout()
            && let Some(placed) = layout
                .flags
                .iter()
                .find(|flag| flag.area.contains(at * layout.scale))
        {
            return placed.members.iter().map(|&index| &flags[index]).collect();
        }

        let to_a_place = self
            .place_at(at, pixel)
            .map_or(f32::MAX, |place| place.at.distance(at));
        let reach = to_a_place.min(ROUTE_REACH * pixel);
        flags
            .iter()
            .filter(|flag| flag.place.is_none() && flag.at.distance(at) < reach)
            .collect()
    }

    /// The force that a drag from a point marches. Of several, it is the selected one or the first.
    fn force_at(&self, at: Vec2, pixel: f32) -> Option<ForceId> {
        let mut flags = self.flags_at(at, pixel);
        flags.sort_by_key(|flag| !self.is_selected(flag));
        flags.iter().find_map(|flag| match flag.subject {
            FlagSubject::Force(force) => Some(force),
            _ => None,
        })
    }

    fn place_at(&self, at: Vec2, pixel: f32) -> Option<&PlaceMark> {
        let places = self.sketch().places.iter();
        places
            .filter(|place| place.at.distance(at) <= PLACE_REACH * pixel)
            .min_by(|one, other| one.at.distance(at).total_cmp(&other.at.distance(at)))
    }

    /// The nearest route to a point, and how far along it the point is, from 0 to 1.
    fn route_at(&self, at: Vec2, pixel: f32) -> Option<(&RouteLine, f32)> {
        let miss = |&(line, share): &(&RouteLine, f32)| line.point(share).distance(at);
        let routes = self.sketch().routes.iter();
        routes
            .map(|line| (line, line.share_at(at).clamp(0.01, 0.99)))
            .filter(|nearest| miss(nearest) <= ROUTE_REACH * pixel)
            .min_by(|one, other| miss(one).total_cmp(&miss(other)))
    }

    /// The position that a point stands for: at a place, or part of the way along a route.
    fn position_at(&self, at: Vec2, pixel: f32) -> Option<Position> {
        if let Some(place) = self.place_at(at, pixel) {
            return Some(Position::At(place.id));
        }
        let (line, share) = self.route_at(at, pixel)?;
        let [from, to] = line.route.ends;
        Some(Position::Road(Leg {
            route: line.route.id,
            from,
            to,
            done: (share * Leg::WHOLE as f32) as u32,
            marching: None,
        }))
    }

    /// What a click with the Select tool selects. A flag is over a place, and a place over a route.
    fn selection_at(&self, at: Vec2, pixel: f32) -> Option<Selected> {
        let flags = self.flags_at(at, pixel);
        let mut after_the_selected = flags
            .iter()
            .skip_while(|flag| !self.is_selected(flag))
            .skip(1);
        if let Some(flag) = after_the_selected.next().or(flags.first()) {
            return Some(flag.subject.into());
        }
        if let Some(place) = self.place_at(at, pixel) {
            return Some(Selected::Place(place.id));
        }
        let (line, _) = self.route_at(at, pixel)?;
        Some(Selected::Route(line.route.id))
    }

    fn clicked(&self, at: Vec2, pixel: f32) -> Option<Message> {
        let place = self.place_at(at, pixel).map(|place| place.id);
        let operation = match (self.screen.tool, place) {
            (Tool::Select, _) => return Some(Message::Select(self.selection_at(at, pixel))),
            (Tool::Place, Some(place)) => Operation::Edit(Selected::Place(place)),
            (Tool::Place, None) => Operation::NewPlace(Point::of(at, self.extent())),
            (Tool::Route(Some(from)), Some(to)) if from != to => Operation::NewRoute([from, to]),
            (Tool::Route(_), _) => return Some(Message::Tool(Tool::Route(place))),
            (Tool::Sighting, _) => Operation::NewSighting(self.position_at(at, pixel)?),
            (Tool::Put(force), _) => {
                Operation::Force(force, ForceOperation::Put(self.position_at(at, pixel)?))
            }
        };
        Some(Message::Do(operation))
    }

    /// A drag draws a route if that tool is in use. Otherwise it marches a force or moves a place.
    fn dragged(&self, from: Vec2, to: Vec2, pixel: f32) -> Option<Operation> {
        let place_id_at = |at| self.place_at(at, pixel).map(|place| place.id);

        if matches!(self.screen.tool, Tool::Route(_)) {
            let ends = [place_id_at(from)?, place_id_at(to)?];
            return (ends[0] != ends[1]).then_some(Operation::NewRoute(ends));
        }

        if let Some(force) = self.force_at(from, pixel) {
            let goal = self.goal_at(to, pixel, force)?.id;
            return Some(Operation::Force(
                force,
                ForceOperation::GiveOrder(Order::March(vec![goal])),
            ));
        }

        Some(Operation::MovePlace(
            place_id_at(from)?,
            Point::of(to, self.extent()),
        ))
    }

    /// Where a force that is dropped on a point marches to. On another's flag, it is the place
    /// where that flag stands.
    fn goal_at(&self, at: Vec2, pixel: f32, force: ForceId) -> Option<&PlaceMark> {
        let flags = self.flags_at(at, pixel);
        if flags
            .iter()
            .any(|flag| flag.subject == FlagSubject::Force(force))
        {
            return None;
        }
        let flagged = flags.first().and_then(|flag| self.place_at(flag.at, pixel));
        flagged.or_else(|| self.place_at(at, pixel))
    }

    /// While something is dragged or a route is being added, shows where it would go.
    fn draw_arrow_to_pointer(&self, pen: &mut Pen, pointer: Pointer) {
        let pixel = pointer.pixel_size;
        let from = match self.screen.tool {
            Tool::Route(Some(start)) => {
                let mut places = self.sketch().places.iter();
                places.find(|place| place.id == start).map(|place| place.at)
            }
            _ => pointer.dragged_from,
        };
        let Some(from) = from else { return };

        let marching = self
            .force_at(from, pixel)
            .filter(|_| !matches!(self.screen.tool, Tool::Route(_)));
        let goal = match marching {
            Some(force) => self.goal_at(pointer.at, pixel, force),
            None => self.place_at(pointer.at, pixel),
        };
        pen.dashed_arrow(
            from,
            goal.map_or(pointer.at, |place| place.at),
            pen.palette.ink,
        );

        if let (Some(force), Some(goal)) = (marching, goal) {
            let words = format!(
                "{} to {}",
                self.state.force_title(force),
                self.state.theatre.place_name(goal.id)
            );
            pen.tag(
                shortened(&words, 60),
                pointer.at + Vec2::Y * pen.pixels(28.0),
                pen.palette.sidebar_chosen,
            );
        }
    }

    /// Says what a place is, which matters most where there is no room for its name.
    fn describe_place(&self, mark: &PlaceMark) -> Option<String> {
        let place = self.state.theatre.places.get(&mark.id)?;
        let mut parts = vec![shortened(&place.name, 40), place.country.to_string()];
        parts.extend(
            place
                .owner
                .map(|side| shortened(&self.state.name(Node::Side(side)), 20)),
        );
        parts.extend((place.points > 0).then(|| counted(place.points.into(), "point")));
        Some(parts.join(" · "))
    }
}

impl Scene for Map<'_> {
    type Message = Message;

    fn extent(&self) -> Vec2 {
        self.state.theatre.extent()
    }

    fn focus(&self) -> Option<Focus> {
        Some(self.screen.drawing.focus)
    }

    fn roaming(&self) -> Option<Roaming> {
        let margin = if self.sketch().picture.is_some() {
            Vec2::ZERO
        } else {
            FIT_MARGIN
        };
        Some(Roaming { margin })
    }

    fn point_of_interest(&self) -> Option<Vec2> {
        let selected = self
            .sketch()
            .flags
            .iter()
            .find(|flag| self.is_selected(flag));
        selected.map(|flag| flag.at)
    }

    fn tile_layer(&self) -> Option<(&TileLayer, f32)> {
        Some((&self.screen.drawing.tiles, self.density))
    }

    fn paint_tiles(&self, corners: &[IVec2], outlook: Outlook) -> Vec<Option<Handle>> {
        self.screen.drawing.paint_tiles(corners, outlook)
    }

    fn paint(&self, pen: &mut Pen, pointer: Option<Pointer>) {
        // The country may be drawn beyond the edge, but no place can be put there.
        if self.screen.tool == Tool::Place {
            pen.dash(
                &pen.rectangle(Vec2::ZERO, self.extent(), 0.0),
                pen.palette.muted,
                1.0,
            );
        }
        if let Some(pointer) = pointer {
            self.draw_arrow_to_pointer(pen, pointer);
        }
    }

    fn caption(&self, at: Vec2) -> Option<String> {
        let pixel = 1.0 / self.screen.drawing.tiles.outlook()?.scale;
        let flags = self.flags_at(at, pixel);
        if flags.is_empty() {
            return self.describe_place(self.place_at(at, pixel)?);
        }
        let layout = self.screen.drawing.layout()?;
        let placed = layout
            .flags
            .iter()
            .find(|flag| flag.area.contains(at * layout.scale));
        if placed.is_some_and(|placed| placed.words == flags[0].label) {
            return None;
        }

        let named = flags
            .iter()
            .take(MOST_IN_A_CAPTION)
            .map(|flag| flag.label.text.clone());
        let others = flags
            .len()
            .checked_sub(MOST_IN_A_CAPTION)
            .filter(|&others| others > 0);
        Some(listed(
            named.chain(others.map(|others| format!("{others} more"))),
        ))
    }

    fn is_draggable(&self, pointer: Pointer) -> bool {
        let Pointer {
            at,
            pixel_size: pixel,
            ..
        } = pointer;
        if self.force_at(at, pixel).is_some() {
            return true;
        }

        // A crowded map is all within reach of some place, and must still be easy to pan.
        let is_adding_routes = matches!(self.screen.tool, Tool::Route(_));
        let is_held = |place: &PlaceMark| {
            is_adding_routes
                || self.screen.selected == Some(Selected::Place(place.id))
                || !self.sketch().is_crowded(1.0 / pixel)
        };
        self.is_umpire && self.place_at(at, pixel).is_some_and(is_held)
    }

    fn released(&self, pointer: Pointer) -> Option<Message> {
        match pointer.dragged_from {
            Some(from) => self
                .dragged(from, pointer.at, pointer.pixel_size)
                .map(Message::Do),
            None => self.clicked(pointer.at, pointer.pixel_size),
        }
    }
}
