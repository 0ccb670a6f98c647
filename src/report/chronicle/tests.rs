//! Tests of what a chronicle tells, and of what a side's chronicle keeps secret.

use super::*;
use crate::campaign::SideId;
use crate::campaign::sample::sudan;

fn html(campaign: &Campaign) -> String {
    String::from_utf8(
        Chronicle::of(campaign, None, Contents::ALL, &Progress::default())
            .unwrap()
            .write(ChronicleFormat::Html, &Progress::default())
            .unwrap(),
    )
    .unwrap()
}

#[test]
fn a_chronicle_has_sessions_maps_battles_and_histories_and_needs_no_other_file() {
    let page = html(&sudan("3 May 2030".parse().unwrap()).unwrap());
    let places = [
        "Day by day</h2>",
        "The landing, played on 19 April 2030</h2>",
        "<figure><svg class=\"map",
        "<h3>Hashin",
        "The zariba</h2>",
        "fallen</h2>",
        "<h3>Wessex Regiment",
        "<h3>Hadendoa",
    ]
    .map(|text| page.find(text).unwrap_or_else(|| panic!("{text}")));
    assert!(places.is_sorted() && !page.contains("The road to Tamai"));
    assert!(!page.contains("src=") && !page.contains("href=\"http"));
}

#[test]
fn a_sides_chronicle_names_no_enemy_unit() {
    let page = html(
        &sudan("3 May 2030".parse().unwrap())
            .unwrap()
            .seen_by(SideId(1)),
    );
    assert!(
        page.contains("Wessex Regiment")
            && !["Hadendoa", "Amarar", "Tahir", "The Emir’s host"]
                .iter()
                .any(|name| page.contains(name))
    );
}

#[test]
fn a_campaign_with_nothing_in_it_has_a_chronicle() {
    let chronicle = Chronicle::of(
        &crate::campaign::tests::empty(),
        None,
        Contents::ALL,
        &Progress::default(),
    )
    .unwrap();
    assert!(
        chronicle
            .write(ChronicleFormat::Pdf(Paper::A4), &Progress::default())
            .unwrap()
            .starts_with(b"%PDF")
    );
}

/// The part of a page that each day's button shows.
fn days(page: &str) -> Vec<&str> {
    let sections = page.split("<section>").skip(1);
    sections
        .filter_map(|rest| rest.split("</section>").next())
        .collect()
}

#[test]
fn the_web_page_has_a_map_for_each_day_and_writes_what_they_share_only_once() {
    let campaign = sudan("3 May 2030".parse().unwrap()).unwrap();
    let state = campaign.state();
    let page = html(&campaign);
    let days = days(&page);

    assert_eq!(days.len() as i32, state.date.days_since(state.start) + 1);
    assert!(days[0].contains(&state.start.to_string()) && days[0].contains("for=\"d1\""));
    assert_eq!(
        days.iter()
            .filter(|day| day.contains("Hashin: victory"))
            .count(),
        1
    );

    assert!(page.matches(">Base</text>").count() < days.len() / 2);
    assert!(!page.contains("<script"));
}

#[test]
fn a_long_campaign_goes_several_days_at_a_step_and_ends_on_its_last_day() {
    let mut campaign = crate::campaign::operations::tests::front();
    campaign.run(crate::campaign::operations::Span::Days(1_000));
    let page = html(&campaign);
    let days = days(&page);

    assert!((300..=400).contains(&days.len()), "{}", days.len());
    assert!(days[days.len() - 1].contains(&format!("to {}", campaign.state().date)));
    assert!(page.len() < 2_000_000, "{}", page.len());
}

#[test]
fn every_battle_and_history_is_told_unless_its_part_is_left_out() {
    let size = crate::campaign::sample::Size {
        units: 220,
        days: 40,
    };
    let start = "1 May 1940".parse().unwrap();
    let campaign = crate::campaign::sample::simulated(size, 1, start, Default::default()).unwrap();
    let battles = campaign
        .entries_in_force()
        .filter(|entry| matches!(entry.fact, Fact::Battle(_)))
        .count();
    let counts = |contents| {
        let chronicle = Chronicle::of(&campaign, None, contents, &Progress::default()).unwrap();
        let count =
            |is_counted: fn(&&Block) -> bool| chronicle.0.blocks.iter().filter(is_counted).count();
        [
            count(|block| matches!(block, Block::Heading { .. })),
            count(|block| matches!(block, Block::Chart(_))),
            count(|block| matches!(block, Block::Table(_))),
        ]
    };

    let [headings, charts, tables] = counts(Contents::ALL);
    assert_eq!([headings, charts], [battles + 220, 220]);
    let shortest = Contents {
        has_battle_details: false,
        has_unit_histories: false,
    };
    assert_eq!(counts(shortest), [battles, 0, tables - battles - 220]);
}
