//! Tests of where a map's names and flags are put, and of what is painted under them.

use glam::{IVec2, UVec2, Vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::layout::NameKind;
use super::*;
use crate::campaign::command::{Advance, ForceCommand, MapCommand, OnContact};
use crate::campaign::operations::Span;
use crate::campaign::operations::tests::{CAMP, COLUMN, FORD, RED, front};
use crate::campaign::sample::crowded;
use crate::campaign::theatre::{Feature, FeatureKind, Order, Place, Point, Position};
use crate::campaign::{Campaign, Command, ForceId};
use crate::report::palette::{LIGHT, Rgb};
use crate::report::raster::Rasteriser;

const VIEW: Vec2 = Vec2::new(630.0, 410.0);

fn campaign(places: u32, forces: u32, seed: u64) -> Campaign {
    crowded(places, forces, seed, "1 May 1815".parse().unwrap()).unwrap()
}

/// The layout of a map that is magnified from the size at which it fits the view.
fn laid_out(sketch: &MapSketch, zoom: f32, selected: Option<FlagSubject>) -> (Layout, Bounds) {
    let focus = sketch.focus();
    let scale = ((VIEW - 2.0 * FIT_MARGIN) / focus.size()).min_element() * zoom;
    let limits = Bounds::centred(focus.centre() * scale, VIEW * zoom.max(1.0));
    (Layout::of(sketch, scale, limits, selected), limits)
}

/// Checks that nothing is hidden, and that each flag can be found.
fn check(sketch: &MapSketch, zoom: f32, selected: Option<FlagSubject>) {
    let (layout, limits) = laid_out(sketch, zoom, selected);
    let names = layout.names.iter().map(|name| (&name.words, name.area));
    let flags = layout.flags.iter().map(|flag| (&flag.words, flag.area));
    let labels: Vec<_> = names.chain(flags).collect();
    let symbols: Vec<Bounds> = sketch
        .places
        .iter()
        .map(|place| place.symbol_bounds(layout.scale))
        .collect();

    for (index, (words, area)) in labels.iter().enumerate() {
        let text = &words.text;
        assert!(limits.holds(area.expanded(-0.01)), "{text} is out of sight");
        assert!(words.width <= area.size().x, "{text} runs over");
        assert!(
            symbols.iter().all(|symbol| !symbol.overlaps(*area)),
            "{text} hides a place"
        );
        for (other, other_area) in &labels[..index] {
            assert!(!other_area.overlaps(*area), "{text} hides {}", other.text);
        }
    }

    let mut shown: Vec<usize> = layout
        .flags
        .iter()
        .flat_map(|flag| flag.members.clone())
        .collect();
    shown.sort_unstable();
    shown.dedup();
    assert!(shown.into_iter().eq(0..sketch.flags.len()));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1815),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_label_hides_a_place_or_another_label(
        places in prop_oneof![2..30_u32, 30..300_u32],
        forces in prop_oneof![1..25_u32, 25..150_u32],
        seed: u64,
        zooms in prop::array::uniform3(-1.0..5.0_f32),
    ) {
        let mut campaign = campaign(places, forces, seed);
        // A day's marching puts some forces on the road, and others in contact.
        let advance = Advance { span: Span::Days(1), on_contact: OnContact::Stop, seed };
        campaign.perform_as_umpire(Command::Advance(advance)).ok();
        let sketch = MapSketch::of(campaign.state());
        for zoom in zooms {
            check(&sketch, zoom.exp2(), sketch.flags.last().map(|flag| flag.subject));
        }
    }
}

#[test]
fn a_thousand_forces_are_gathered_and_come_apart_as_the_map_is_zoomed() {
    let sketch = MapSketch::of(campaign(677, 1_000, 1).state());
    let counts = [1.0, 30.0].map(|zoom| {
        check(&sketch, zoom, None);
        let (layout, _) = laid_out(&sketch, zoom, None);
        let places_named = layout
            .names
            .iter()
            .filter(|name| name.kind == NameKind::Place);
        (layout.flags.len(), places_named.count())
    });
    let [(far_flags, far_names), (near_flags, near_names)] = counts;
    assert!(far_flags < 100 && near_flags > 500, "{counts:?}");
    assert!(far_names < 150 && near_names > 600, "{counts:?}");
}

#[test]
fn five_forces_at_one_place_each_have_a_flag_and_twelve_are_gathered() {
    for (forces, most_in_a_flag) in [(5, 1), (12, 6)] {
        let mut campaign = campaign(17, forces, 3);
        let theatre = campaign.state().theatre.clone();
        let place = Position::At(*theatre.places.keys().next().unwrap());
        let ids: Vec<ForceId> = theatre.forces.keys().copied().collect();
        for &force in &ids {
            campaign
                .perform_as_umpire(Command::Force(force, ForceCommand::Place(place)))
                .unwrap();
        }

        let sketch = MapSketch::of(campaign.state());
        let selected = FlagSubject::Force(ids[0]);
        let (layout, _) = laid_out(&sketch, 1.0, Some(selected));
        assert_eq!(
            layout.flags.iter().map(|flag| flag.members.len()).max(),
            Some(most_in_a_flag)
        );
        assert!(layout.flags.iter().any(
            |flag| matches!(flag.members[..], [only] if sketch.flags[only].subject == selected)
        ));
    }
}

#[test]
fn a_place_that_is_worth_points_keeps_its_name_in_a_crowd_and_a_junction_is_small() {
    let mut campaign = crate::campaign::tests::small();
    let place = |index: u16| Place {
        id: crate::campaign::PlaceId(index.into()),
        points: u16::from(index == 210),
        ..Place::new(
            if index < 5 {
                "x".to_owned()
            } else {
                format!("Place {index}")
            },
            Point(index % 20 * 500, index / 20 * 500),
        )
    };
    campaign
        .perform_as_umpire(MapCommand::Draw {
            places: (0..400).map(place).collect(),
            routes: Vec::new(),
        })
        .unwrap();

    let sketch = MapSketch::of(campaign.state());
    let (layout, _) = laid_out(&sketch, 2.0, None);
    let names: Vec<&str> = layout
        .names
        .iter()
        .map(|name| &name.words.text[..])
        .collect();
    assert_eq!(names[0], "Place 210 ★1");
    assert!(names.len() < 395 && !names.contains(&"x"));
    assert!(sketch.places[0].radius(layout.scale) < sketch.places[5].radius(layout.scale));
}

#[test]
fn a_march_is_an_arrow_from_where_the_force_stands_on_the_road() {
    let mut campaign = front();
    campaign
        .order(COLUMN, Order::March(vec![CAMP]))
        .run(Span::Days(1));
    let sketch = MapSketch::of(campaign.state());
    let [march] = &sketch.marches[..] else {
        panic!("{:?}", sketch.marches)
    };

    let first = march.stages.first().unwrap();
    let last = march.stages.last().unwrap();
    let flag = sketch
        .flags
        .iter()
        .find(|flag| flag.subject == FlagSubject::Force(COLUMN))
        .unwrap();
    let camp = sketch.places.iter().find(|place| place.id == CAMP).unwrap();
    assert!(flag.place.is_none() && first.line.point(first.shares[0]).distance(flag.at) < 0.1);
    assert!(last.line.point(last.shares[1]).distance(camp.at) < 0.1);
    assert_eq!(march.stages.len(), 3);
}

/// The colour that is painted at a point of the map, at one pixel to a unit.
fn colour_at(sketch: &MapSketch, at: Vec2) -> [u8; 3] {
    let layout = Layout {
        scale: 1.0,
        ..Layout::default()
    };
    let painter = Painter {
        sketch,
        layout: &layout,
        window: Bounds::new(at, Vec2::splat(8.0)),
        palette: &LIGHT,
        highlight: None,
    };
    let corner: IVec2 = at.as_ivec2();
    let dots = Rasteriser::default()
        .paint(
            painter.layers().iter().flatten(),
            corner,
            UVec2::splat(8),
            1.0,
        )
        .unwrap();
    [dots[0], dots[1], dots[2]]
}

#[test]
fn the_sea_lies_outside_the_land_and_in_its_holes_whichever_way_the_outlines_run() {
    let square = |from: u16, to: u16| {
        vec![
            Point(from, from),
            Point(to, from),
            Point(to, to),
            Point(from, to),
        ]
    };
    let backwards = |ring: Vec<Point>| ring.into_iter().rev().collect();
    let land = |lines| Feature {
        kind: FeatureKind::Land,
        lines,
    };
    let features = [
        land(vec![square(1_000, 6_000), square(2_000, 3_000)]),
        land(vec![backwards(square(5_000, 8_000))]),
    ];

    let mut campaign = crate::campaign::tests::small();
    campaign
        .perform_as_umpire(MapCommand::SetLandscape(features.into()))
        .unwrap();
    let sketch = MapSketch::of(campaign.state());
    let is_sea =
        |share: f32| colour_at(&sketch, sketch.extent * share) == Rgb::channels(LIGHT.map.sea);
    assert_eq!(
        [0.05, 0.15, 0.25, 0.55, 0.7, 0.9].map(is_sea),
        [true, false, true, false, false, true]
    );
}

#[test]
fn the_ground_round_a_place_takes_its_owners_tint() {
    let mut campaign = front();
    let redness = |campaign: &Campaign| {
        let sketch = MapSketch::of(campaign.state());
        let ford = sketch.places.iter().find(|place| place.id == FORD).unwrap();
        let [red, green, _] = colour_at(&sketch, ford.at + Vec2::new(0.0, 25.0));
        i16::from(red) - i16::from(green)
    };

    let ford = campaign.state().theatre.places[&FORD].clone();
    let [owned, unowned] = [Some(RED), None].map(|owner| {
        campaign
            .perform_as_umpire(MapCommand::ChangePlace(Place {
                owner,
                ..ford.clone()
            }))
            .unwrap();
        redness(&campaign)
    });
    assert!(owned > unowned + 5, "{unowned} and {owned}");
}
