//! Tests that the files in `tests/formats/2` still open as they did. They must never be rewritten.

use super::released::{map_in_words, rows};
use super::*;
use crate::ui::can_resume_game;

pub const CAMPAIGN: &str = include_str!("../../../tests/formats/2/everything.campaign");
pub const ARMY: &str = include_str!("../../../tests/formats/2/normans.army");
pub const RULES: &str = include_str!("../../../tests/formats/2/solo.rules");
pub const DUEL: &str = include_str!("../../../tests/formats/2/duel.game");

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/formats/2")
        .join(name)
}

#[test]
fn each_campaign_folds_to_the_same_roster_and_map_and_is_written_again_as_it_was() {
    for name in ["everything", "upgraded"] {
        let read = |ending| fs::read(file(&format!("{name}{ending}"))).unwrap();
        let (campaign, ending) = decode(&read(".campaign")).unwrap();
        assert_eq!(ending, Ending::Whole);

        let roster = crate::report::roster::csv(campaign.state()).unwrap();
        assert_eq!(rows(&roster), rows(&read(".csv")));
        assert_eq!(map_in_words(&campaign).into_bytes(), read("-map.txt"));
        assert_eq!(written_and_read(&campaign).state(), campaign.state());
    }

    let (campaign, _) = decode(CAMPAIGN.as_bytes()).unwrap();
    assert!(format::encode(&campaign).unwrap() == CAMPAIGN.as_bytes());
}

#[test]
fn the_army_list_and_the_rule_set_are_written_again_as_they_were() {
    let list = list_file::decode(ARMY.as_bytes()).unwrap();
    assert!(list_file::encode(&list).unwrap() == ARMY.as_bytes());

    let rules = rules_file::decode(RULES.as_bytes()).unwrap();
    assert!(rules_file::encode(rules).unwrap() == RULES.as_bytes());
}

#[test]
fn a_game_of_each_rule_set_and_a_scenario_can_be_taken_up() {
    for name in [
        "bridge.game",
        "colonial.game",
        "dbm.game",
        "dbm_table.game",
        "duel.game",
        "personal.game",
        "table.game",
        "draft.game",
        "sudan.scenario",
    ] {
        assert!(can_resume_game(&fs::read(file(name)).unwrap()), "{name}");
    }
}
