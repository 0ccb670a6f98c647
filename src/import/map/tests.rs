//! Tests of importing maps. Most use four towns of an invented county at about 52 degrees north,
//! where a degree of longitude is 68 km and a degree of latitude 111.

use glam::Vec2;

use super::*;
use crate::campaign::tests::empty;
use crate::campaign::theatre::{FeatureKind, MAX_PLACES, Place, Position, Route};
use crate::campaign::{Campaign, Node};
use crate::import::{ReadError, roster, table};
use crate::rules::march_time::MarchTime;
use crate::rules::operations::{Country, Going};

pub const PLACES: &str = "Name,Longitude,Latitude,Owner,Points,Base,Ground
Ashby,1.00,52.00,King,2,yes,fortified
Brook End,1.50,52.00,King,0,,open
Côte-Rouge,1.00,52.25,Parliament,1,,woods or hills
Denby,1.50,52.25,,0,,town
";

pub const ROUTES: &str = "From,To,Km,Going
Ashby,Brook End,35,road
Ashby,cote rouge,28,track
Brook End,Denby,14,road
";

pub const ARMIES: &str = "Side,Corps,Brigade,Unit,Men,Player,Place
King,Foot,First,Guards,900,Ann,Ashby
King,Foot,Second,Pikes,700,Ann,Ashby
King,Foot,Second,Shot,400,Bob,Brook End
King,Foot,Second,Clubmen,400,Bob,Brook End
Parliament,Horse,,Ironsides,600,Cat,Denby
Parliament,Horse,,Depot,50,,
";

pub const GEOJSON: &str = r#"{"type": "FeatureCollection", "features": [
{"type": "Feature", "properties": {"name": "Ashby", "owner": "King"},
 "geometry": {"type": "Point", "coordinates": [1.0, 52.0]}},
{"type": "Feature", "properties": {"name": "Brook End"},
 "geometry": {"type": "Point", "coordinates": [1.5, 52.0]}},
{"type": "Feature", "properties": {"name": "Denby"},
 "geometry": {"type": "Point", "coordinates": [1.5, 52.25, 30]}},
{"type": "Feature", "properties": {"highway": "track"}, "geometry": {"type": "LineString",
 "coordinates": [[1.001, 52.0], [1.25, 51.9], [1.5, 52.0], [1.5, 52.25]]}},
{"type": "Feature", "properties": {"waterway": "river"}, "geometry": {"type": "LineString",
 "coordinates": [[-5, 52.1], [1.2, 52.1], [1.3, 60]]}},
{"type": "Feature", "properties": {"landuse": "forest"}, "geometry": {"type": "Polygon",
 "coordinates": [[[1.1, 52.1], [1.2, 52.1], [1.2, 52.2], [1.1, 52.1]]]}}
]}"#;

const COAST: &str = r#"{"type": "Polygon",
 "coordinates": [[[-9, 40], [1.5, 40], [1.5, 60], [-9, 60], [-9, 40]]]}"#;

fn parts(files: &[&str]) -> Vec<Part> {
    files
        .iter()
        .flat_map(|text| read(text.as_bytes(), "file").unwrap())
        .collect()
}

fn preview(campaign: &Campaign, parts: &[Part], options: Options) -> Preview {
    Preview::new(parts, options, campaign.state(), campaign.journal().ids())
}

#[track_caller]
fn import(campaign: &mut Campaign, files: &[&str]) {
    let preview = preview(campaign, &parts(files), Options::default());
    assert_eq!(preview.faults, []);
    campaign.perform_as_umpire(preview.command()).unwrap();
}

#[track_caller]
fn imported(files: &[&str]) -> Campaign {
    let mut campaign = empty();
    import(&mut campaign, files);
    campaign
}

fn faults(files: &[&str]) -> String {
    let faults = preview(&empty(), &parts(files), Options::default()).faults;
    faults.iter().map(|fault| format!("{fault}\n")).collect()
}

#[track_caller]
fn place<'a>(campaign: &'a Campaign, name: &str) -> &'a Place {
    let mut places = campaign.state().theatre.places.values();
    places.find(|place| place.name == name).unwrap()
}

fn spot(campaign: &Campaign, name: &str) -> Vec2 {
    place(campaign, name)
        .at
        .on(campaign.state().theatre.extent())
}

fn routes(campaign: &Campaign) -> Vec<Route> {
    campaign.state().theatre.routes.values().copied().collect()
}

fn minutes(campaign: &Campaign) -> Vec<u32> {
    routes(campaign)
        .iter()
        .map(|route| route.length.0)
        .collect()
}

/// The distance between two places by the map's own scale, in kilometres.
fn km_apart(campaign: &Campaign, one: &str, other: &str) -> f32 {
    let theatre = &campaign.state().theatre;
    let km_across = theatre.frame.metres_across.unwrap() as f32 / 1_000.0;
    (spot(campaign, one).distance(spot(campaign, other)) / theatre.extent().x * km_across).round()
}

fn roster_preview(campaign: &Campaign, text: &str) -> roster::Preview {
    let sheet = &table::read(text.as_bytes()).unwrap()[0];
    let layout = roster::Layout::guess(sheet, campaign.state(), &[]);
    roster::Preview::new(
        sheet,
        &layout,
        "",
        campaign.state(),
        campaign.journal().ids(),
    )
}

fn import_armies(campaign: &mut Campaign) {
    let preview = roster_preview(campaign, ARMIES);
    assert_eq!(
        preview.summary(),
        "6 units, 3,050 men, in 3 forces for 3 players"
    );
    campaign.perform_as_umpire(preview.command(None)).unwrap();
}

fn forces(campaign: &Campaign) -> Vec<String> {
    let theatre = &campaign.state().theatre;
    let lines = theatre.forces.values().map(|force| {
        let whereabouts = theatre.whereabouts(theatre.status_of(force.id).position);
        format!(
            "{} of {} under {} {whereabouts}",
            force.name,
            force.units.len(),
            force.player
        )
    });
    lines.collect()
}

#[test]
fn places_and_routes_are_drawn_to_scale_with_north_at_the_top() {
    let campaign = imported(&[ROUTES, PLACES]);
    assert_eq!(km_apart(&campaign, "Ashby", "Brook End"), 34.0);
    assert_eq!(km_apart(&campaign, "Ashby", "Côte-Rouge"), 28.0);
    assert!(spot(&campaign, "Denby").y < spot(&campaign, "Ashby").y);
    assert!(spot(&campaign, "Denby").x > spot(&campaign, "Ashby").x);
    assert_eq!(minutes(&campaign), [600, 480, 240]);
    assert_eq!(routes(&campaign)[1].going, Going::Track);

    let ashby = place(&campaign, "Ashby");
    assert_eq!(
        (ashby.points, ashby.is_base, ashby.country),
        (2, true, Country::Fortified)
    );
    assert_eq!(
        campaign.state().name(Node::Side(ashby.owner.unwrap())),
        "King"
    );
    assert_eq!(place(&campaign, "Denby").owner, None);
}

#[test]
fn the_same_files_again_change_nothing_and_an_edited_one_changes_only_that() {
    for files in [
        &[PLACES, ROUTES][..],
        &[ROUTES],
        &[GEOJSON, COAST],
        &["Place\nA\nA\nB"],
    ] {
        let campaign = imported(files);
        let again = preview(&campaign, &parts(files), Options::default());
        assert!(
            again.changes_nothing(&campaign.state().theatre),
            "{files:?}"
        );
    }

    let campaign = imported(&[PLACES, ROUTES, PLACES, ROUTES]);
    let edited = parts(&["From,To,Days,Going\nBrook End,Ashby,2,track"]);
    let preview = preview(&campaign, &edited, Options::default());
    assert_eq!(routes(&campaign).len(), 3);
    assert_eq!(
        preview.summary(&campaign.state().theatre),
        "changes to 1 route"
    );
}

#[test]
fn importing_again_undoes_no_conquest_and_knows_a_hex_without_its_zero() {
    use crate::campaign::operations::march_tests::*;
    use crate::campaign::operations::tests::RED;

    let mut campaign = valley();
    let raiders = campaign.raise("Raiders", RED, CROSS, &[(FOOT, 500)]);
    campaign.order(raiders, march(RIDGE)).pass(3);
    let table = parts(&["Place,Owner,Points\nRidge,Blue,4"]);
    campaign
        .perform_as_umpire(preview(&campaign, &table, Options::default()).command())
        .unwrap();
    let ridge = &campaign.state().theatre.places[&RIDGE];
    assert_eq!((ridge.owner, ridge.points), (Some(RED), 4));

    let hexes = imported(&["Place\n0304", "Place,Points\n304,2"]);
    let places = hexes.state().theatre.places.values();
    assert!(
        places
            .map(|place| (place.name.as_str(), place.points))
            .eq([("0304", 2)])
    );
}

#[test]
fn a_length_is_read_in_any_unit_and_days_win() {
    for (columns, cells, expected) in [
        ("Km;Days", "99;1,5", 720),
        ("Days;Km", ";14", 240),
        ("Travel time (hours)", "2.5", 150),
        ("Miles", "10", 276),
        ("Length", "1 day 2 hours", 600),
        ("Notes", "measured", 587),
    ] {
        let table = format!("From;To;{columns}\nAshby;Brook End;{cells}");
        assert_eq!(
            minutes(&imported(&[PLACES, &table])),
            [expected],
            "{columns}"
        );
    }
}

#[test]
fn one_way_links_between_ids_are_paired_whichever_table_comes_first() {
    let nodes = "id,label,x,y\n1,Port,12.25,41.75\n2,x,12.55,41.85\n3,x,12.75,42.15";
    let edges = "source,target,km,days,type\n1,2,30,2,upstream\n2,3,40,1,road\n\
                 2,1,30,0.5,fastdown\n3,2,40,1,road\n3,1,90,1,coastal";
    for order in [[nodes, edges], [edges, nodes]] {
        let mut campaign = imported(&order[..1]);
        import(&mut campaign, &order[1..]);

        let ways = routes(&campaign)
            .into_iter()
            .map(|route| (route.going, route.length, route.length_back));
        assert_eq!(
            ways.collect::<Vec<_>>(),
            [
                (Going::River, MarchTime(960), Some(MarchTime(240))),
                (Going::Road, MarchTime::DAY, None),
                (Going::Sea, MarchTime::DAY, None)
            ]
        );
        assert_eq!(routes(&campaign)[0].ends[0], place(&campaign, "Port").id);
        assert_eq!(campaign.state().theatre.places.len(), 3);
        assert!(campaign.state().theatre.frame.metres_across.is_some());
    }
}

#[test]
fn places_with_no_coordinates_are_laid_out_by_their_routes() {
    let names = "Place\nA\nD\nB\nC\nLonely";
    let chain = "From,To,Days\nA,B,1\nB,C,2\nC,D,1";
    let mut in_turn = imported(&[names]);
    import(&mut in_turn, &[chain]);

    for campaign in [in_turn, imported(&[chain, names]), imported(&[chain])] {
        let apart = |one, other| spot(&campaign, one).distance(spot(&campaign, other));
        assert!((1.6..2.4).contains(&(apart("B", "C") / apart("A", "B"))));
        assert!(apart("A", "D") > 3.0 * apart("C", "D"));
    }
}

#[test]
fn x_and_y_take_their_scale_from_the_routes_that_have_a_distance() {
    let places = "Name,X,Y\nA,0,0\nB,100,0\nC,100,200";
    let campaign = imported(&[places, "From,To,Km\nA,B,14\nB,C,"]);
    assert_eq!(minutes(&campaign), [240, 480]);
    assert!(spot(&campaign, "C").y > spot(&campaign, "B").y);
}

#[test]
fn a_later_place_beyond_the_edge_refits_the_map_and_its_landscape() {
    let mut campaign = imported(&[PLACES, COAST]);
    import(&mut campaign, &["Name,Lon,Lat\nFar,1.00,53.00"]);
    assert_eq!(km_apart(&campaign, "Ashby", "Far"), 111.0);
    assert_eq!(km_apart(&campaign, "Ashby", "Côte-Rouge"), 28.0);

    // The coast runs through Denby.
    let coast = &campaign.state().theatre.landscape[0];
    let east = coast.lines[0].iter().map(|point| point.0).max().unwrap();
    assert_eq!(coast.kind, FeatureKind::Land);
    assert!(east.abs_diff(place(&campaign, "Denby").at.0) <= 2);
}

#[test]
fn a_map_may_cross_the_date_line() {
    let campaign = imported(&["Name,Lon,Lat\nWest,179.5,0\nEast,-179.5,0"]);
    assert_eq!(km_apart(&campaign, "West", "East"), 111.0);
    assert!(spot(&campaign, "West").x < spot(&campaign, "East").x);
}

#[test]
fn swapped_coordinates_are_put_right_by_the_routes_unless_the_user_says_not() {
    let places = PLACES.replace("1.50,52.00", "52.00,1.50");
    let mut campaign = imported(&[&places]);
    let keeping = Options {
        keeps_coordinates: true,
        ..Options::default()
    };
    let kept = preview(&campaign, &parts(&[ROUTES]), keeping);
    assert_eq!(kept.map.frame, campaign.state().theatre.frame);

    import(&mut campaign, &[ROUTES]);
    assert!((km_apart(&campaign, "Ashby", "Brook End") - 34.0).abs() <= 1.0);
    assert!((km_apart(&campaign, "Denby", "Brook End") - 28.0).abs() <= 1.0);
}

#[test]
fn a_long_voyage_shows_a_swap_only_if_its_distance_is_given() {
    let places = "Name,Lon,Lat\nHome,23,37\nInland,23.5,37.5\nPort,41,16";
    let near = imported(&[places, "From,To,Km\nHome,Inland,80\nHome,Port,1000"]);
    let far = imported(&[places, "From,To,Km\nHome,Inland,80\nHome,Port,3500"]);
    assert!(spot(&near, "Port").x < spot(&near, "Home").x);
    assert!(spot(&far, "Port").x > spot(&far, "Home").x);

    let again = preview(&near, &parts(&[places]), Options::default());
    assert!(again.changes_nothing(&near.state().theatre));
}

#[test]
fn geojson_gives_places_routes_along_its_lines_and_a_clipped_landscape() {
    let campaign = imported(&[GEOJSON]);
    let theatre = &campaign.state().theatre;
    assert_eq!(theatre.places.len(), 3);

    // The track bends on its way to Brook End, and so is 41 km where the crow flies 34.
    let km = routes(&campaign)
        .into_iter()
        .map(|route| ((route.length.in_days() * 28.0).round(), route.going));
    assert_eq!(
        km.collect::<Vec<_>>(),
        [(41.0, Going::Track), (28.0, Going::Track)]
    );

    let [river, wood] = &theatre.landscape[..] else {
        panic!("{:?}", theatre.landscape);
    };
    assert_eq!(
        [river.kind, wood.kind],
        [FeatureKind::River, FeatureKind::Woods]
    );
    assert_eq!((river.lines[0][0].0, river.lines[0][2].1), (0, 0));

    let mut parts = parts(&[GEOJSON]);
    parts[1].choose("forest polygons", Meaning::Landscape(FeatureKind::Hills));
    parts[1].choose("river lines", Meaning::LeftOut);
    let landscape = preview(&empty(), &parts, Options::default()).map.landscape;
    assert_eq!(
        Vec::from_iter(landscape.iter().map(|area| area.kind)),
        [FeatureKind::Hills]
    );
}

#[test]
fn a_continent_may_cross_the_date_line_and_list_a_lake_before_its_coast() {
    let continent = r#"{"type": "Polygon", "coordinates": [
        [[50, 40], [52, 40], [52, 42], [50, 40]],
        [[-170, 60], [170, 60], [1.5, 60], [1.5, 30], [170, 30], [-170, 30], [-170, 60]]]}"#;
    let campaign = imported(&[PLACES, continent]);
    let coast = &campaign.state().theatre.landscape[0].lines[0];
    let west = coast.iter().map(|point| point.0).min().unwrap();
    assert!(west.abs_diff(place(&campaign, "Denby").at.0) <= 1);
}

#[test]
fn a_ragged_coast_is_simplified_to_the_limit() {
    let corner = |index: u32| {
        let angle = f64::from(index) / 60_000.0 * std::f64::consts::TAU;
        let radius = 1.0 + 0.002 * f64::from(index * 7 % 11) + 0.2 * (angle * 9.0).sin();
        [radius * angle.cos(), radius * angle.sin()]
    };
    let ring: Vec<_> = (0..=60_000).map(corner).collect();
    let campaign = imported(&[&format!(
        r#"{{"type": "Polygon", "coordinates": [{ring:?}]}}"#
    )]);
    let points = campaign.state().theatre.landscape[0].lines[0].len();
    assert!((100..=15_000).contains(&points), "{points}");
}

#[test]
fn each_fault_names_its_line_and_cause() {
    let too_many: String = (0..=MAX_PLACES)
        .map(|number| format!("P{number}\n"))
        .collect();
    let too_many = format!("Place\n{too_many}");
    for (files, expected) in [
        (
            &[PLACES, "From,To\nAshby,Denbigh"][..],
            "line 2: no place is called “Denbigh”; the nearest name is Denby",
        ),
        (
            &["Place\nA\nA\nB", "From,To\nA,B"],
            "line 2: 2 places are called “A”",
        ),
        (
            &["From,To,Days\nA,B,soon"],
            "line 2: Days: “soon” is not a length",
        ),
        (
            &["From,To,Days\nA,B,-1"],
            "line 2: Days: “-1” is not above zero",
        ),
        (
            &["From,To,Days\nA,B,366"],
            "line 2: the route takes more than the limit of 365 days",
        ),
        (&["From,To,Km\nA,B,1,5"], "line 2: it has more cells"),
        (
            &["From;To;Km\nA;B;1,250"],
            "could mark thousands or decimals",
        ),
        (&["From,To,Distance\nA,B,12"], "“Distance” have no unit"),
        (
            &["From,To,Going\nA,B,road\nB,C,balloon"],
            "line 3: “balloon” under “Going”",
        ),
        (&["From,To\nA,a"], "line 2: a route cannot join"),
        (
            &["Name,Lon,Lat\nA,1,95"],
            "line 2: Lat: “95” is not from −90 to 90",
        ),
        (&["Name,X,Y\nA,1,"], "line 2: it has only one"),
        (&["Id,Name\n1,A\n1,B"], "line 3: the id “1” is used twice"),
        (&[PLACES, "Name,X,Y\nA,1,2"], "one or the other"),
        (&[ROUTES, COAST], "no longitude and latitude"),
        (&[too_many.as_str()], "limit of 2000 places"),
    ] {
        let faults = faults(files);
        assert!(faults.contains(expected), "{expected}: {faults}");
    }

    let in_metres = r#"{"type": "Point", "coordinates": [150000, 170000]}"#;
    assert_eq!(
        read(in_metres.as_bytes(), "").err(),
        Some(ReadError::NotDegrees(1))
    );
    assert_eq!(read(ARMIES.as_bytes(), "").err(), Some(ReadError::NotAMap));
}

#[test]
fn only_a_map_is_recognised_as_one() {
    for text in [PLACES, ROUTES, GEOJSON, "Town,Owner\nA,Red"] {
        assert!(
            matches!(recognise(text.as_bytes(), ""), Some(Ok(_))),
            "{text}"
        );
    }
    for text in [
        ARMIES,
        "Name,Points,Base\nKnights,12,40mm",
        "Name,Side\nA,Red",
        "4 Reg Bd(O)",
    ] {
        assert!(recognise(text.as_bytes(), "").is_none(), "{text}");
    }
}

#[test]
fn a_roster_with_places_makes_the_same_forces_before_or_after_the_map() {
    let mut map_first = imported(&[PLACES, ROUTES]);
    import_armies(&mut map_first);

    let mut roster_first = empty();
    import_armies(&mut roster_first);
    let mut statuses = roster_first.state().theatre.statuses.values();
    assert!(statuses.all(|status| status.position == Position::Away));
    import(&mut roster_first, &[PLACES, ROUTES]);

    for campaign in [map_first, roster_first] {
        assert_eq!(campaign.state().current_sides().count(), 2);
        assert_eq!(
            forces(&campaign),
            [
                "Foot (Ann, Ashby) of 2 under Ann at Ashby",
                "Foot (Bob, Brook End) of 2 under Bob at Brook End",
                "Horse of 1 under Cat at Denby"
            ]
        );
    }
}

#[test]
fn a_roster_is_told_the_nearest_name_to_an_unknown_place() {
    let campaign = imported(&[PLACES]);
    let faults = roster_preview(&campaign, "Unit,Men,Place\nGuards,900,Ashbury").faults;
    assert_eq!(
        faults[0].to_string(),
        "line 2: Place: no place is called “Ashbury”; the nearest name is Ashby"
    );

    let barracks = roster_preview(
        &campaign,
        "Side,Unit,Men,Location,Player\nKing,Guards,900,Box 3,Ann",
    );
    assert!(barracks.faults.is_empty() && barracks.forces.is_empty());
    assert_eq!(barracks.additions.columns.len(), 2);
}
