//! Tests that generated theatres are fair and whole, and that grids of hexes are regular.

use std::collections::{BTreeSet, HashMap, HashSet};

use strum::VariantArray;

use super::hexes::{Grain, HexGrid};
use super::*;
use crate::campaign::operations::tests::{BLUE, COLUMN, RED, front};
use crate::campaign::theatre::{FeatureKind, Position};

fn theatres() -> impl Iterator<Item = (TheatrePlan, Generated)> {
    (0..60_u64).map(|seed| {
        let plan = TheatrePlan {
            towns_each: [3, 8, 12, 30][seed as usize % 4],
            terrain: Terrain::VARIANTS[seed as usize / 4 % 4],
            language: Language::VARIANTS[seed as usize / 12],
            ..TheatrePlan::new(seed, (1..=2 + seed as u32 % 5).map(SideId).collect())
        };
        let theatre = plan.generate();
        (plan, theatre)
    })
}

#[test]
fn each_side_has_the_same_ground_points_and_routes_as_the_next() {
    for (
        plan,
        Generated {
            map,
            shares,
            centre,
        },
    ) in theatres()
    {
        let next = |sector: usize| (sector + 1) % shares.len();
        let mut twins = HashMap::from([(centre, centre)]);
        for (sector, share) in shares.iter().enumerate() {
            twins.extend(
                share
                    .iter()
                    .copied()
                    .zip(shares[next(sector)].iter().copied()),
            );
            let base = &map.places[&share[0]];
            assert!(base.is_base && base.owner == Some(plan.sides[sector]));
        }
        assert_eq!(twins.len(), map.places.len());

        for place in map.places.values() {
            let twin = &map.places[&twins[&place.id]];
            let next_side = place
                .owner
                .map(|side| plan.sides[next(side.0 as usize - 1)]);
            assert_eq!(
                (twin.country, twin.points, twin.is_base, twin.owner),
                (place.country, place.points, place.is_base, next_side)
            );
        }

        let routes: HashMap<_, _> = map
            .routes
            .values()
            .map(|route| (BTreeSet::from(route.ends), (route.length, route.going)))
            .collect();
        assert_eq!(
            routes.len(),
            map.routes.len(),
            "a route is doubled: {plan:?}"
        );
        for (ends, way) in &routes {
            let twin: BTreeSet<_> = ends.iter().map(|end| twins[end]).collect();
            assert_eq!(routes.get(&twin), Some(way), "{plan:?}");
        }
    }
}

#[test]
fn every_town_can_be_reached_and_has_a_name_of_its_own() {
    for (plan, Generated { map, centre, .. }) in theatres() {
        let mut reached = HashSet::from([centre]);
        while let Some(route) = map
            .routes
            .values()
            .find(|route| reached.contains(&route.ends[0]) != reached.contains(&route.ends[1]))
        {
            reached.extend(route.ends);
        }
        let names: HashSet<_> = map.places.values().map(|place| &place.name).collect();
        assert_eq!(
            [reached.len(), names.len()],
            [map.places.len(); 2],
            "{plan:?}"
        );

        for kind in [FeatureKind::Hills, FeatureKind::Woods, FeatureKind::River] {
            assert!(map.landscape.iter().any(|feature| feature.kind == kind));
        }
    }
}

#[test]
fn the_seed_decides_the_theatre() {
    let [one, same, other] =
        [7, 7, 8].map(|seed| TheatrePlan::new(seed, vec![RED, BLUE]).generate());
    assert_eq!(one, same);
    assert_ne!(one.map.places, other.map.places);
}

#[test]
fn a_new_theatre_takes_the_place_of_the_old_map_in_one_step() {
    let mut campaign = front();
    let before = campaign.state().clone();
    let Generated {
        mut map, shares, ..
    } = TheatrePlan::new(1, vec![RED, BLUE]).generate();
    let base = map.places[&shares[0][0]].name.clone();
    map.deployments.push((COLUMN, shares[0][0]));
    campaign.perform_as_umpire(map).unwrap();

    let theatre = &campaign.state().theatre;
    assert_eq!(theatre.places.len(), 25);
    let Position::At(place) = theatre.status_of(COLUMN).position else {
        panic!("the force is not at a place");
    };
    assert_eq!(theatre.place_name(place), base);

    campaign
        .perform_as_umpire(crate::campaign::Command::Undo)
        .unwrap();
    assert_eq!(campaign.state(), &before);
}

#[test]
fn each_hex_is_joined_to_those_that_touch_it_and_no_others() {
    let extent = Vec2::new(1_000.0, 700.0);
    for &grain in Grain::VARIANTS {
        let grid = HexGrid {
            columns: 9,
            rows: None,
            grain,
            area: [Vec2::ZERO, extent],
            march: MarchTime::HOUR,
        };
        let hexes = grid.hexes().unwrap();
        let mut map = MapDraft::default();
        grid.draw(&hexes, extent, &mut map);

        let step = hexes[0].centre.distance(hexes[1].centre);
        let touch = |one: Vec2, other: Vec2| (one.distance(other) - step).abs() < 1.0;
        let pairs = hexes
            .iter()
            .flat_map(|one| hexes.iter().map(|other| (one.centre, other.centre)));
        assert_eq!(
            pairs.filter(|&(one, other)| touch(one, other)).count(),
            2 * map.routes.len()
        );
        for route in map.routes.values() {
            let [from, to] = route.ends.map(|end| map.places[&end].at.on(extent));
            assert!(touch(from, to), "{grain}");
        }

        let mut corners = hexes.iter().flat_map(|hex| hex.corners);
        assert!(
            corners.all(|corner| corner.min_element() > -0.1 && corner.cmplt(extent + 2.0).all())
        );
        assert!(
            HexGrid {
                columns: 99,
                ..grid
            }
            .hexes()
            .is_err()
        );
    }
}
