//! Lays out a player's briefing as one web page that needs nothing else, and asks the network for
//! nothing. It reads in full with scripts off. With them on, `orders.js` shows the form for orders.
//! The `maud` templates escape all of the users' text.

use glam::Vec2;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::briefing::{Briefing, Section};
use super::order_pad::{OrderPad, places_near};
use super::text::HOW_TO_TYPE;
use crate::campaign::operations::Network;
use crate::campaign::theatre::Force;
use crate::campaign::{Member, PlaceId};
use crate::report::ReportError;
use crate::report::chart::{MoraleChart, Query, svg};
use crate::report::sketch::{Bounds, MapSketch, Plate};
use crate::report::svg_map::Atlas;

/// The width of the map with its key, and its greatest height, in pixels. On a phone it scrolls.
const MAP_ROOM: Vec2 = Vec2::new(760.0, 620.0);
/// A map of more places than this is shown only round the player's forces.
const MOST_PLACES_SHOWN: usize = 40;
const SMALLEST_PART_SHOWN: Vec2 = Vec2::splat(120.0);

const CHART_SIZE: (u32, u32) = (400, 220);
/// The size in bytes that a page is kept within, unless its map has a picture.
const LARGEST_PAGE: usize = 490_000;

/// How many of a player's forces are shown on the map, with how many places round each, and how
/// many have a chart.
#[derive(Clone, Copy)]
struct Detail {
    mapped: usize,
    places: usize,
    charted: usize,
}

/// A page has the first of these that keeps it small enough.
const DETAILS: [Detail; 4] = [
    Detail {
        mapped: usize::MAX,
        places: MOST_PLACES_SHOWN,
        charted: 6,
    },
    Detail {
        mapped: 2,
        places: MOST_PLACES_SHOWN,
        charted: 6,
    },
    Detail {
        mapped: 1,
        places: 10,
        charted: 2,
    },
    Detail {
        mapped: 1,
        places: 1,
        charted: 0,
    },
];

/// Lets the page use what is inside it, and nothing else.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

impl Briefing {
    pub fn page(&self) -> Result<String, ReportError> {
        let mut page = String::new();
        for detail in DETAILS {
            page = self.page_with(detail)?;
            if page.len() <= LARGEST_PAGE || self.state().theatre.picture.is_some() {
                break;
            }
        }
        Ok(page)
    }

    fn page_with(&self, detail: Detail) -> Result<String, ReportError> {
        let state = self.state();
        let network = Network::of(&state.theatre);
        let sketch = MapSketch::of(state);
        let plate = Plate::showing(
            &sketch,
            self.part_to_show(&network, &sketch, detail),
            MAP_ROOM,
        );
        let pad = OrderPad::new(self, &network, &sketch, &plate);
        let pad = serde_json::to_string(&pad).map_err(ReportError::new)?;

        let mut atlas = Atlas::default();
        let has_a_map = !sketch.places.is_empty();
        let map = has_a_map.then(|| atlas.add_plate(&plate, &sketch, "The map"));
        let charts = self
            .forces()
            .take(detail.charted)
            .map(|force| self.chart_of(force));
        let charts: Vec<Markup> = charts.collect::<Result<_, _>>()?;

        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title()) }
                    style { (PreEscaped(include_str!("page.css"))) (PreEscaped(Atlas::STYLE)) }
                }
                body {
                    h1 { (self.title()) }
                    p { (self.introduction()) }
                    @for section in self.opening_sections() { (section_markup(&section)) }

                    @for (index, force) in self.forces().enumerate() {
                        (section_markup(&self.force_section(&network, force)))
                        @if let Some(chart) = charts.get(index) { (chart) }
                    }
                    @for section in self.closing_sections() { (section_markup(&section)) }

                    h2 { "Your orders" }
                    (order_form(&pad, map))
                    details #by-hand open {
                        summary { "Typing orders by hand" }
                        p { (HOW_TO_TYPE) }
                        pre { (self.heading_of_orders()) }
                    }
                    (atlas.definitions())
                    script { (PreEscaped(include_str!("orders.js"))) }
                }
            }
        };
        Ok(page.into_string())
    }

    /// The whole of a small map, or the part of a large one that lies round the player's forces.
    fn part_to_show(&self, network: &Network, sketch: &MapSketch, detail: Detail) -> Bounds {
        let near: Vec<PlaceId> = self
            .forces()
            .take(detail.mapped)
            .flat_map(|force| places_near(self.state(), network, force, detail.places))
            .collect();
        let places = sketch
            .places
            .iter()
            .filter(|place| near.contains(&place.id));

        match Bounds::around(places.map(|place| place.at)) {
            Some(part) if sketch.places.len() > MOST_PLACES_SHOWN => {
                Bounds::centred(part.centre(), part.size().max(SMALLEST_PART_SHOWN))
            }
            _ => sketch.focus(),
        }
    }

    /// A chart of the morale of a force's first few units.
    fn chart_of(&self, force: &Force) -> Result<Markup, ReportError> {
        let state = self.state();
        let units = state.units_of(force).take(Query::MAX_SUBJECTS);
        let subjects: Vec<_> = units.map(|unit| Member::Unit(unit.id).into()).collect();
        let Some(&first) = subjects.first().filter(|_| state.date > state.start) else {
            return Ok(html! {});
        };

        let query = Query {
            subjects,
            ..Query::of(state, first)
        };
        let chart = MoraleChart::new(&self.view, query);
        // The SVG writer escapes the text inside a chart.
        let drawing = PreEscaped(svg(&chart, CHART_SIZE)?);
        Ok(html! { figure.chart aria-label=(chart.subtitle) { (drawing) } })
    }
}

fn section_markup(section: &Section) -> Markup {
    html! {
        h2 { (section.title) }
        ul { @for line in &section.lines { li { (line) } } }
    }
}

/// The map, and round it the controls, which stay hidden unless the script runs.
fn order_form(pad: &str, map: Option<Markup>) -> Markup {
    // With no `<` in the JSON, no name in it can end its element.
    let pad = pad.replace('<', "\\u003c");

    html! {
        form #pad {
            script #data type="application/json" { (PreEscaped(pad)) }
            div #contacts {}
            div #forces .scripted hidden role="group" aria-label="Your forces" {}
            @if let Some(map) = map { div #map { (map) } }
            div.scripted hidden {
                p #plan aria-live="polite" {}
                div.choices {
                    label { "It is to" select #action {
                        option value="" { "carry on" }
                        option value="march to" data-needs-place { "march to" }
                        option value="forced march to" data-needs-place { "force march to" }
                        option value="scout" data-needs-place { "scout" }
                        @for action in ["hold", "rest", "screen", "ambush", "withdraw"] {
                            option { (action) }
                        }
                    } }
                    label { "Place" select #place {} }
                    label { "On meeting the enemy" select #reaction {
                        option value="" { "as before" }
                        option value="if met fight" { "fight" }
                        option value="if outnumbered fall back" { "fall back if outnumbered" }
                        option { "avoid battle" }
                    } }
                    label.tick { input #guns type="checkbox"; "March to the guns" }
                }

                div #letters {}
                label { "Your orders, as the umpire will read them" textarea #text readonly {} }
                button #copy type="button" { "Copy my orders" }
                p #copied aria-live="polite" {}
            }
        }
    }
}
