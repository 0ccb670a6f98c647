//! Puts every reader of outside input behind one call, [`Reader::accepts`], for fuzzers. The tests
//! here are a small fuzzer themselves: no damaged input may make a reader panic.

use std::sync::{Arc, LazyLock};

use crate::army::Catalogue;
use crate::campaign::{Campaign, Date, Header, Node, story};
use crate::import::army::{Source, catalogue, shipped};
use crate::import::orders::{self, OrdersText};
use crate::import::roster::{Layout, Preview};
use crate::import::{map, table};
use crate::report::army::{self, Format};
use crate::report::pdf::Paper;
use crate::rules::career::CareerTables;
use crate::rules::rulebook::Rulebook;
use crate::samples::Sample;
use crate::store::{self, rules_file};

/// A kind of input.
#[derive(Clone, Copy, Debug, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Reader {
    /// An army list: typed, a spreadsheet, XML or a roster.
    List,
    /// A date.
    Date,
    /// An order of battle.
    Table,
    /// A table of places or routes, or GeoJSON.
    Map,
    /// A campaign file.
    Campaign,
    /// A rule set.
    Rules,
    /// A text of orders, for the forces of the Sudan sample.
    Orders,
    /// A set of career tables.
    Careers,
    /// A game or a scenario.
    Game,
}

impl Reader {
    /// Reads the bytes, and then uses what they hold as the program would. Returns whether they
    /// were accepted.
    pub fn accepts(self, bytes: &[u8]) -> bool {
        match self {
            Self::List => list(bytes),
            Self::Date => date(bytes),
            Self::Table => order_of_battle(bytes),
            Self::Map => map(bytes),
            Self::Campaign => campaign(bytes),
            Self::Rules => rules(bytes),
            Self::Orders => orders(bytes),
            Self::Careers => careers(bytes),
            Self::Game => game(bytes),
        }
        .is_some()
    }
}

fn date(bytes: &[u8]) -> Option<()> {
    let date: Date = String::from_utf8_lossy(bytes).parse().ok()?;
    assert_eq!(
        [
            date.to_string().parse().ok(),
            date.iso().to_string().parse().ok()
        ],
        [Some(date); 2]
    );
    Some(())
}

fn list(bytes: &[u8]) -> Option<()> {
    static CATALOGUES: LazyLock<Vec<Catalogue>> = LazyLock::new(shipped::catalogues);
    match Source::recognise(bytes, &CATALOGUES).ok()? {
        Source::Catalogue(text) => catalogue::read(&text).ok().map(drop),
        source => {
            for reading in source.into_armies(&CATALOGUES).ok()? {
                reading.list.check();
                army::export(&reading.list, Format::Text, Paper::A4).ok()?;
            }
            Some(())
        }
    }
}

fn order_of_battle(bytes: &[u8]) -> Option<()> {
    static RULES: LazyLock<Arc<Rulebook>> = LazyLock::new(Arc::default);
    let mut campaign = Campaign::new(Header::new("", Date::real_today(), RULES.clone()));
    let sheet = table::read(bytes).ok()?.into_iter().next()?;
    let preview = Preview::new(
        &sheet,
        &Layout::guess(&sheet, campaign.state(), &[]),
        "Blue",
        campaign.state(),
        campaign.journal().ids(),
    );
    if !preview.faults.is_empty() {
        return None;
    }
    campaign.perform_as_umpire(preview.command(None)).ok()
}

fn map(bytes: &[u8]) -> Option<()> {
    static RULES: LazyLock<Arc<Rulebook>> = LazyLock::new(Arc::default);
    let mut campaign = Campaign::new(Header::new("", Date::real_today(), RULES.clone()));

    let parts = map::read(bytes, "").ok()?;
    let ids = campaign.journal().ids();
    let preview = map::Preview::new(&parts, map::Options::default(), campaign.state(), ids);
    if !preview.faults.is_empty() {
        return None;
    }
    campaign.perform_as_umpire(preview.command()).ok()?;
    crate::report::sketch::MapSketch::of(campaign.state());
    Some(())
}

fn campaign(bytes: &[u8]) -> Option<()> {
    // A fuzzer cannot make checksums, and would get no further than them.
    let store::Decoded {
        campaign, ending, ..
    } = store::decode(bytes, store::Edits::AreAccepted, &Default::default()).ok()?;
    let state = campaign.state();
    for (_, version) in campaign.journal().entries() {
        story::headline(state, &version.entry);
    }
    for member in state.all_nodes().filter_map(Node::member).take(3) {
        campaign.moments(member);
    }
    for side in state.current_sides().take(1) {
        campaign.seen_by(side.id);
    }
    story::digest::due_next(state, 3);
    crate::report::sketch::MapSketch::of(state);
    (ending == store::Ending::Whole).then_some(())
}

fn orders(bytes: &[u8]) -> Option<()> {
    static SAMPLE: LazyLock<Option<Campaign>> =
        LazyLock::new(|| Sample::Waterloo.build(Date::real_today()).ok());
    let mut campaign = SAMPLE.clone()?;
    let orders = OrdersText::receive(&campaign, &orders::text_of(bytes).ok()?, None);
    campaign.perform_as_umpire(orders.command()?).ok()
}

fn careers(bytes: &[u8]) -> Option<()> {
    let tables: CareerTables = String::from_utf8_lossy(bytes).parse().ok()?;
    // A campaign stores its tables as they are written out.
    assert_eq!(tables.to_string().parse().ok(), Some(tables));
    Some(())
}

fn game(bytes: &[u8]) -> Option<()> {
    crate::ui::can_resume_game(&store::with_checksum(bytes)?).then_some(())
}

fn rules(bytes: &[u8]) -> Option<()> {
    let rules = rules_file::decode(bytes).ok()?;
    crate::play::effect::compare_rules(&Rulebook::default(), &rules);
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Roller;
    use crate::import::map::tests as fixtures;
    use crate::store::tests::{format_2, released};

    const AWKWARD_TEXT: [&str; 14] = [
        "0",
        "-1",
        "255",
        "65535",
        "4294967295",
        "\"",
        "\n",
        ",",
        "(",
        "é",
        "\u{feff}",
        "½",
        "BC",
        "<",
    ];

    /// Cuts a stretch out, copies one, or puts something odd in place of a number or anywhere.
    fn mutate(bytes: &mut Vec<u8>, roller: &mut Roller) {
        let [at, from] = [0; 2].map(|_| roller.below(bytes.len() as u32 + 1) as usize);
        let stretch = |from: usize, length: u32| from..bytes.len().min(from + length as usize);
        let odd = AWKWARD_TEXT[roller.below(AWKWARD_TEXT.len() as u32) as usize]
            .as_bytes()
            .to_vec();
        let digits = at
            + bytes[at..]
                .iter()
                .take_while(|byte| !byte.is_ascii_digit())
                .count();

        let (old, new) = match roller.below(5) {
            0 => (stretch(at, roller.below(12)), Vec::new()),
            1 => (at..at, bytes[stretch(from, roller.below(40))].to_vec()),
            2 => (at..at, odd),
            _ => (
                stretch(
                    digits,
                    bytes[digits..]
                        .iter()
                        .take_while(|byte| byte.is_ascii_digit())
                        .count() as u32,
                ),
                odd,
            ),
        };
        bytes.splice(old, new);
    }

    #[test]
    fn no_mutation_of_a_sound_input_makes_a_reader_panic() {
        let inputs = [
            (Reader::Date, "2 August 216 BC", 2_000),
            (Reader::Date, "1944-07-21", 2_000),
            (
                Reader::List,
                include_str!("../../resources/armies/romans.txt"),
                40,
            ),
            (
                Reader::List,
                include_str!("../../resources/catalogues/scots.catalogue"),
                40,
            ),
            (Reader::List, released::ARMY, 40),
            (
                Reader::Table,
                include_str!("../../tests/formats/1/everything.csv"),
                60,
            ),
            (Reader::Map, fixtures::PLACES, 300),
            (Reader::Map, fixtures::ROUTES, 200),
            (Reader::Map, fixtures::GEOJSON, 500),
            (Reader::Campaign, released::CAMPAIGN, 60),
            (Reader::Rules, released::RULES, 100),
            (
                Reader::Campaign,
                include_str!("../../tests/formats/2/league.campaign"),
                100,
            ),
            (Reader::Rules, format_2::RULES, 60),
            (Reader::List, format_2::ARMY, 40),
            (Reader::Game, format_2::DUEL, 100),
            (
                Reader::Careers,
                include_str!("../../resources/careers/warbands.txt"),
                500,
            ),
            (
                Reader::Orders,
                "Orders from Ney\nTurn: 15 June 1815\nContact at Charleroi: won\n\
                 Losses of Foy: 1,200\n\
                 > I Corps: forced march to Mons via Binche, then rest 2 days\n\
                 II Corps - if outnumbered fall back to Thuin; hold for a week\n\
                 To Grouchy: Well met.",
                600,
            ),
        ];

        let mut roller = Roller::seeded(216);
        for (reader, input, cases) in inputs {
            assert!(reader.accepts(input.as_bytes()), "{reader:?}");
            let refused = (0..cases).filter(|_| {
                let mut bytes = input.as_bytes().to_vec();
                for _ in 0..=roller.below(3) {
                    mutate(&mut bytes, &mut roller);
                }
                !reader.accepts(&bytes)
            });
            assert!(
                refused.count() < cases,
                "no mutation got far into {reader:?}"
            );
        }
    }

    #[test]
    fn no_number_in_a_campaign_makes_it_panic_at_either_extreme() {
        let text = released::CAMPAIGN;
        let mut tried = std::collections::HashSet::new();
        for (colon, _) in text
            .match_indices("\":")
            .filter(|&(at, _)| at > text.find('\n').unwrap())
        {
            let key = &text[text[..colon].rfind('"').unwrap()..colon];
            let from = colon + 2 + usize::from(text[colon + 2..].starts_with('['));
            let digits = text[from..].bytes().take_while(u8::is_ascii_digit).count();
            if digits > 0 && tried.insert(key) {
                for extreme in ["0", "65535"] {
                    Reader::Campaign.accepts(
                        [&text[..from], extreme, &text[from + digits..]]
                            .concat()
                            .as_bytes(),
                    );
                }
            }
        }
        assert!(tried.len() > 60);
    }
}
