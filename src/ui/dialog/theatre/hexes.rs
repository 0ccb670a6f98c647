//! The dialog that lays a grid of hexes over the map, and makes a place of each.

use glam::Vec2;
use image::RgbaImage;

use super::drafting::{DraftDialog, Drafted};
use super::map::route_length;
use crate::campaign::generate::hexes::{Grain, Hex, HexGrid};
use crate::campaign::theatre::MapDraft;
use crate::campaign::{Command, State};
use crate::import::picture;
use crate::rules::march_time::{KM_IN_A_DAY, MarchTime};
use crate::text::whole_number;
use crate::ui::effect::Effect;
use crate::ui::form::{Fields, Form, Width, optional};

const MOST_HEXES_IN_A_LINE: u16 = 99;

/// The widest margin, as a percentage of the map.
const WIDEST_MARGIN: f32 = 45.0;

/// Opens the dialog, once the map's picture has been decoded on another thread.
pub fn lay(state: &State, density: f32) -> Effect<Command> {
    let state = state.clone();
    Effect::background("Reading the picture…", move |_| {
        let pixels = state
            .theatre
            .picture
            .as_ref()
            .and_then(|jpeg| picture::pixels(jpeg).ok());
        Ok(move || {
            Effect::open(DraftDialog::new(
                &state,
                form(&state, pixels),
                density,
                None,
            ))
        })
    })
}

/// Reads a margin as a share of the map. It may be negative, for a grid that runs off the edge.
fn margin(text: &str) -> Result<f32, String> {
    let percent = text
        .trim_end_matches('%')
        .trim()
        .replace(',', ".")
        .parse::<f32>()
        .ok();
    percent
        .filter(|percent| percent.abs() <= WIDEST_MARGIN)
        .map(|percent| percent / 100.0)
        .ok_or(format!(
            "a margin is from −{WIDEST_MARGIN} to {WIDEST_MARGIN} per cent"
        ))
}

fn form(state: &State, pixels: Option<RgbaImage>) -> Form<Drafted> {
    let mut fields = Fields::default();
    let columns = fields
        .width(Width::Half)
        .number("Hexes across", 12, 2..=MOST_HEXES_IN_A_LINE);
    let rows = fields.parsed(
        "Hexes down",
        "",
        "As many as fit",
        optional(|text| whole_number(text, 1..=MOST_HEXES_IN_A_LINE)),
    );
    let grain = fields
        .width(Width::Whole)
        .variant("They lie", Grain::Columns);
    let march = fields.parsed(
        "From hex to hex",
        MarchTime::DAY,
        "1 day or 15 km",
        route_length,
    );
    let skips_water = pixels
        .is_some()
        .then(|| fields.tick_box("Leave out hexes that are mostly blue", false));
    fields.heading("Margins, in per cent").width(Width::Quarter);
    let margins = ["Left", "Top", "Right", "Bottom"].map(|edge| fields.parsed(edge, 0, "", margin));

    let extent = state.theatre.extent();
    let blank = MapDraft {
        frame: state.theatre.frame,
        landscape: state.theatre.landscape.clone(),
        ..MapDraft::default()
    };
    Form::new("Lay a hex grid", "Lay it", fields, move |answers| {
        let [left, top, right, bottom] = margins.each_ref().map(|margin| margin.get(answers));
        let grid = HexGrid {
            columns: columns.get(answers)?,
            rows: rows.get(answers)?,
            grain: grain.get(answers)?,
            area: [
                Vec2::new(left?, top?) * extent,
                (1.0 - Vec2::new(right?, bottom?)) * extent,
            ],
            march: march.get(answers)?,
        };

        let mut hexes = grid.hexes().map_err(|error| columns.error(error))?;
        hexes.retain(|hex| hex.centre.min_element() >= 0.0 && hex.centre.cmple(extent).all());
        if let (Some(pixels), Some(skips_water)) = (&pixels, &skips_water)
            && skips_water.get(answers)?
        {
            hexes.retain(|hex| !is_mostly_blue(hex, pixels, extent));
        }

        let mut map = blank.clone();
        grid.draw(&hexes, extent, &mut map);
        if let (Some(hex), None) = (hexes.first(), map.frame.bounds) {
            let hex_to_hex = 2.0
                * hex
                    .centre
                    .distance(hex.corners[0].lerp(hex.corners[1], 0.5));
            let km = f64::from(extent.x / hex_to_hex) * grid.march.in_days() * KM_IN_A_DAY;
            map.frame.metres_across = Some((km * 1_000.0) as u32);
        }
        let hexes = hexes.iter().map(|hex| hex.corners).collect();
        Ok(Drafted {
            map,
            hexes,
            ..Drafted::default()
        })
    })
    .with_introduction(
        "Each hex becomes a place, with a road to each of its neighbours. To match a printed grid, \
         count its hexes and then set the margins.",
    )
}

/// Whether most of a few spots in a hex are blue in the picture, as water is on most maps.
fn is_mostly_blue(hex: &Hex, pixels: &RgbaImage, extent: Vec2) -> bool {
    const BLUER_THAN_RED: u8 = 15;
    const GREEN_ALLOWED: u8 = 10;

    let size = Vec2::new(pixels.width() as f32, pixels.height() as f32);
    let is_blue = |spot: &Vec2| {
        let at = (*spot / extent * size).as_uvec2();
        pixels
            .get_pixel_checked(at.x, at.y)
            .is_some_and(|&image::Rgba([red, green, blue, _])| {
                blue.saturating_sub(red) >= BLUER_THAN_RED
                    && green.saturating_sub(blue) <= GREEN_ALLOWED
            })
    };
    let spots = hex.corners.map(|corner| hex.centre.lerp(corner, 0.6));
    spots
        .iter()
        .chain([&hex.centre])
        .filter(|spot| is_blue(spot))
        .count()
        > spots.len() / 2
}
