//! Tests that a user's text stays text in every kind of report, and never becomes markup, a formula
//! or a line of a calendar.

use std::sync::Arc;

use super::chart::{Format, MoraleChart, Query};
use super::chronicle::{Chronicle, ChronicleFormat, Contents};
use super::pdf::Paper;
use super::{army, calendar, papers, roster};
use crate::campaign::fact::{Change, Fact, MapChange};
use crate::campaign::tests::{ABLE, BRIGADE, CAPTAIN, SIDE, battle, small};
use crate::campaign::theatre::{Place, Point, Session};
use crate::campaign::{Campaign, Node, PlaceId, SessionId, SideId};
use crate::import::army::shipped;
use crate::progress::Progress;
use crate::store::{Document, read_campaign};

const NAMES: [&str; 6] = [
    "The \"Die-hards\", 57th",
    "Two\nEND:VEVENT",
    "17e Léger, Ἑταῖροι, 赤備え",
    "</text></svg><script>alert(1)</script>",
    "=SUM(A1:A9)",
    "Rock & ) \\ Roll]]>",
];

/// A campaign in which everything that can have a name has this one, after being saved and read
/// back.
fn all_called(name: &str) -> Campaign {
    let mut campaign = small();
    let the_name = || name.to_owned();
    let today = campaign.state().date;
    let who = vec![SIDE, BRIGADE, Node::Unit(ABLE), Node::Character(CAPTAIN)];
    let Fact::Battle(mut fought) = battle(&campaign, ABLE, 9, 7) else {
        panic!()
    };
    fought.name = the_name();
    let place = Place {
        id: PlaceId(1),
        name: the_name(),
        at: Point(5_000, 5_000),
        country: Default::default(),
        owner: None,
        points: 0,
        is_base: false,
        code: String::new(),
    };

    let session = Session {
        id: SessionId(2),
        name: the_name(),
        night: today,
        span: [today; 2],
        players: vec![the_name()],
        battles: Vec::new(),
        notes: the_name(),
        is_played: true,
    };

    let facts = vec![
        Fact::RenameCampaign(the_name()),
        Fact::Edit {
            who,
            changes: vec![Change::Name {
                was: String::new(),
                now: the_name(),
            }],
        },
        Fact::Battle(fought),
        Fact::map([
            MapChange::PlaceAdded(place),
            MapChange::SessionPlanned(session),
        ]),
    ];
    for fact in facts {
        campaign.record(fact).unwrap();
    }

    let folder = tempfile::tempdir().unwrap();
    let saved =
        Document::create(&folder.path().join("names.campaign"), Arc::new(campaign)).unwrap();
    read_campaign(saved.path()).unwrap().0
}

fn chart(campaign: &Campaign, format: Format) -> Vec<u8> {
    MoraleChart::new(
        campaign,
        Query::of(campaign.state(), Node::Unit(ABLE).into()),
    )
    .export(format)
    .unwrap()
}

fn chronicle(campaign: &Campaign, medium: ChronicleFormat) -> Vec<u8> {
    Chronicle::of(campaign, None, Contents::ALL, &Progress::default())
        .unwrap()
        .write(medium, &Progress::default())
        .unwrap()
}

fn list(name: &str, format: army::Format) -> Vec<u8> {
    let mut list = shipped::lists().swap_remove(0);
    list.name = name.to_owned();
    list.commands[0].name = name.to_owned();
    army::export(&list, format, Paper::A4).unwrap()
}

#[test]
fn names_survive_saving() {
    for name in NAMES {
        assert_eq!(all_called(name).state().name(Node::Unit(ABLE)), name);
    }
}

#[test]
fn no_cell_of_a_csv_is_a_formula_and_no_name_spills_into_the_next() {
    for name in NAMES {
        let campaign = all_called(name);
        let tables = [
            roster::csv(campaign.state()).unwrap(),
            chart(&campaign, Format::Csv),
            list(name, army::Format::Csv),
        ];
        let cells = tables.map(|table| {
            let rows = csv::Reader::from_reader(&table[..])
                .into_records()
                .map(Result::unwrap);
            rows.flat_map(|row| row.iter().map(str::to_owned).collect::<Vec<_>>())
                .collect::<Vec<_>>()
        });
        assert!(cells.iter().flatten().all(|cell| !cell.starts_with('=')));
        assert!(
            cells[0]
                .iter()
                .any(|cell| cell.trim_start_matches('\'') == name),
            "{name}"
        );
    }
}

#[test]
fn no_name_becomes_markup_or_a_line_of_a_calendar() {
    for name in NAMES {
        let campaign = all_called(name);
        let svg = String::from_utf8(chart(&campaign, Format::Svg)).unwrap();
        roxmltree::Document::parse(&svg).unwrap();
        let page = String::from_utf8(chronicle(&campaign, ChronicleFormat::Html)).unwrap();
        for text in [&svg, &page] {
            assert!(!text.contains("<script") && !text.contains("& )"), "{name}");
            assert_eq!(text.contains("&lt;script&gt;"), name.contains("<script>"));
        }
        let calendar = String::from_utf8(calendar::ics(&campaign).unwrap()).unwrap();
        assert_eq!(
            calendar
                .lines()
                .filter(|line| line.starts_with("END:VEVENT"))
                .count(),
            1
        );
    }
}

#[test]
fn a_calendar_needs_a_session_and_keeps_its_ids_when_the_campaign_is_renamed() {
    let ids = |campaign: &Campaign| {
        let text = String::from_utf8(calendar::ics(campaign).unwrap()).unwrap();
        Vec::from_iter(
            text.lines()
                .filter(|line| line.starts_with("UID"))
                .map(str::to_owned),
        )
    };
    let mut campaign = all_called("Jena");
    let before = ids(&campaign);
    campaign
        .perform_as_umpire(crate::campaign::Command::RenameCampaign(
            "Auerstedt".to_owned(),
        ))
        .unwrap();

    assert_eq!((before.len(), ids(&campaign)), (1, before));
    assert_eq!(
        calendar::ics(&crate::campaign::tests::empty()),
        Err(calendar::NoSessions)
    );
}

#[test]
fn every_picture_and_sheet_is_made_whatever_the_names() {
    let name = NAMES.join(" ");
    let campaign = all_called(&name);
    let sheets = [
        chronicle(&campaign, ChronicleFormat::Pdf(Paper::A4)),
        papers::roster(campaign.state(), Paper::A4).unwrap(),
        papers::briefing(&campaign, SideId(1), Paper::A4).unwrap(),
        list(&name, army::Format::Pdf),
    ];
    assert!(
        sheets
            .iter()
            .all(|sheet| sheet.starts_with(b"%PDF") && sheet.trim_ascii_end().ends_with(b"%%EOF"))
    );
    assert!(image::load_from_memory(&chart(&campaign, Format::Png)).is_ok());
}
