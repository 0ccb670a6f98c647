//! Paints the places, their names and the flags, where the layout has found room for them.

use glam::Vec2;
use indexmap::IndexMap;

use super::painter::{Highlight, Painter, line_colour};
use super::symbols;
use crate::report::palette::Rgb;
use crate::report::sketch::flags::{Flag, FlagStyle};
use crate::report::sketch::layout::{NameKind, PlacedFlag, SPOT_RADIUS};
use crate::report::sketch::shape::{Figure, Pen, Shape};

/// A place with a smaller radius than this is only a dot, with no outline.
const LEAST_OUTLINED_RADIUS: f32 = 2.6;

impl Painter<'_> {
    fn is_selected(&self, flag: &Flag) -> bool {
        self.highlight == Some(Highlight::Flag(flag.subject))
    }

    fn colour_of(&self, style: FlagStyle) -> Rgb {
        match style {
            FlagStyle::Force(side) | FlagStyle::Sighting(side) | FlagStyle::Rider(side) => {
                line_colour(side, self.palette)
            }
            FlagStyle::Contact => self.palette.bad,
            FlagStyle::Mixed => self.palette.muted,
        }
    }

    /// What ties names and flags to the map. It is painted before the places, so as to hide none.
    pub(super) fn leaders_and_spots(&self) -> Vec<Shape> {
        let name_leaders = self.layout.names.iter().filter_map(|name| {
            name.leader
                .map(|point| vec![point, name.area.nearest_to(point)])
        });
        let mut shapes =
            vec![Figure::Lines(name_leaders.collect()).stroked(Pen::new(self.palette.ink, 0.7))];

        for flag in &self.layout.flags {
            let Some(point) = flag.leader else { continue };
            let end = flag.area.expanded(-2.0).nearest_to(point);
            if self.reach().expanded(point.distance(end)).contains(point) {
                let leader = Figure::Lines(vec![vec![point, end]]);
                shapes.push(leader.stroked(Pen::new(self.palette.map.halo, 2.8).faded(0.7)));
                shapes.push(leader.stroked(Pen::new(self.colour_of(flag.style), 1.2)));
            }
        }

        // Contacts come first among the flags, and are to be painted on top.
        let mut in_reach: Vec<&Flag> = self
            .sketch
            .flags
            .iter()
            .rev()
            .filter(|flag| self.reach().contains(flag.at * self.scale()))
            .collect();
        in_reach.dedup_by_key(|flag| (flag.at, flag.style, self.is_selected(flag)));
        in_reach.sort_by_key(|flag| !self.is_selected(flag));
        for flag in in_reach {
            shapes.extend(self.spot(flag));
        }
        shapes
    }

    /// Marks where a flag stands: with a spot between places, and with a disc behind a place.
    fn spot(&self, flag: &Flag) -> Vec<Shape> {
        let at = flag.at * self.scale();
        let radius = match flag.place {
            Some(place) => self.sketch.places[place].ring_radius(self.scale()),
            None => SPOT_RADIUS.min(2.0 + self.sketch.spacing * self.scale() * 0.1),
        };
        let spot = Figure::circle(at, radius);
        let colour = self.colour_of(flag.style);

        let mut shapes = Vec::new();
        if self.is_selected(flag) {
            shapes.push(Figure::circle(at, radius + 3.5).filled(self.palette.map.selection));
        }
        if flag.place.is_some() || matches!(flag.style, FlagStyle::Sighting(_)) {
            shapes.extend([
                spot.filled(self.palette.map.halo),
                spot.stroked(Pen::new(colour, (radius * 0.25).min(1.5))),
            ]);
        } else {
            shapes.extend([
                spot.filled(colour),
                spot.stroked(Pen::new(self.palette.map.halo, 1.0)),
            ]);
        }
        shapes
    }

    pub(super) fn places(&self) -> Vec<Shape> {
        let palette = self.palette;
        let mut in_reach: Vec<_> = self
            .sketch
            .places
            .iter()
            .filter(|place| self.reach().contains(place.at * self.scale()))
            .collect();
        in_reach.sort_by_key(|place| place.importance);

        let mut glow = Vec::new();
        let mut dots: IndexMap<Rgb, Vec<(Vec2, f32)>> = IndexMap::new();
        let mut signs = Vec::new();
        for place in in_reach {
            let at = place.at * self.scale();
            let radius = place.radius(self.scale());
            if self.highlight == Some(Highlight::Place(place.id)) {
                glow.push(Figure::circle(at, radius + 5.0).filled(palette.map.selection));
            }

            if radius < LEAST_OUTLINED_RADIUS {
                let colour = place
                    .owner
                    .map_or(palette.map.dot, |owner| line_colour(owner, palette));
                dots.entry(colour).or_default().push((at, radius));
                continue;
            }
            let fill = place
                .owner
                .map_or(palette.card, |owner| palette.side_tint(owner).background);
            if place.is_base {
                signs.extend(symbols::pennant(at - Vec2::Y * radius, fill, palette.ink));
            }
            signs.extend(symbols::place(place.country, at, radius, fill, palette.ink));
        }

        let dots = dots
            .into_iter()
            .map(|(colour, circles)| Figure::Circles(circles).filled(colour));
        glow.into_iter().chain(dots).chain(signs).collect()
    }

    pub(super) fn names(&self) -> Vec<Shape> {
        let palette = self.palette;
        let mut shapes = Vec::new();
        for name in self
            .layout
            .names
            .iter()
            .filter(|name| name.area.overlaps(self.reach()))
        {
            let centre = name.area.centre();
            match name.kind {
                NameKind::Place => {
                    shapes.push(name.words.at(centre, palette.ink, Some(palette.map.halo)))
                }
                NameKind::Cut => {
                    shapes.push(name.words.at(centre, palette.bad, Some(palette.map.halo)))
                }
                NameKind::RouteLength => {
                    shapes.push(Figure::rounded(name.area, 4.0).tinted(palette.map.halo, 0.9));
                    shapes.push(name.words.at(centre, palette.map.dot, None));
                }
            }
        }
        shapes
    }

    pub(super) fn flags(&self) -> Vec<Shape> {
        let holds_selected = |flag: &PlacedFlag| {
            flag.members
                .iter()
                .any(|&index| self.is_selected(&self.sketch.flags[index]))
        };
        let in_reach = || {
            self.layout
                .flags
                .iter()
                .filter(|flag| flag.area.overlaps(self.reach()))
        };

        let mut shapes = Vec::new();
        for flag in in_reach() {
            shapes.extend(symbols::flag(
                flag.style,
                flag.area,
                &flag.words,
                self.palette,
            ));
        }
        for flag in in_reach().filter(|flag| holds_selected(flag)) {
            let edge = Figure::rounded(flag.area, 3.0);
            shapes.push(edge.stroked(Pen::new(self.palette.ink, 3.6)));
            shapes.push(edge.stroked(Pen::new(self.palette.map.selection, 2.0)));
        }
        shapes
    }
}
