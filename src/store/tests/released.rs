//! Files of each released format, which must open as they did for ever. Never rewrite them.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::*;
use crate::campaign::fact::{Change, Stroke};
use crate::rules::rulebook::{RuleChange, Rulebook};

pub const CAMPAIGN: &str = include_str!("../../../tests/formats/1/everything.campaign");
pub const ARMY: &str = include_str!("../../../tests/formats/1/romans.army");
pub const RULES: &str = include_str!("../../../tests/formats/1/standard.rules");

fn decoded() -> crate::campaign::Campaign {
    let (campaign, ending) = format::decode(CAMPAIGN.as_bytes(), &Progress::default()).unwrap();
    assert_eq!(ending, Ending::Whole);
    campaign
}

/// serde names them all when it meets one that it does not know.
fn kinds_of<T: DeserializeOwned>() -> BTreeSet<String> {
    let complaint = serde_json::from_str::<T>("\"?\"").err().unwrap().to_string();
    complaint.split('`').skip(3).step_by(2).map(str::to_owned).collect()
}

fn kinds_in<'a>(values: impl IntoIterator<Item = &'a Value>) -> BTreeSet<String> {
    let kind = |value: &Value| value.as_str().map(str::to_owned).or_else(|| value.as_object()?.keys().next().cloned());
    values.into_iter().filter_map(kind).collect()
}

#[test]
fn the_campaign_holds_every_kind_of_entry() {
    let lines: Vec<Value> = CAMPAIGN.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect();
    let facts = || lines.iter().flat_map(|line| ["enter", "follow"].map(|act| &line["act"][act]["fact"]));
    let within = |path: &'static str| facts().filter_map(move |fact| fact.pointer(path)?.as_array()).flatten();
    assert_eq!(kinds_in(lines.iter().map(|line| &line["act"])), kinds_of::<Act>());
    assert_eq!(kinds_in(facts()), kinds_of::<Fact>());
    assert_eq!(kinds_in(facts().map(|fact| &fact["rules"])), kinds_of::<RuleChange>());
    assert_eq!(kinds_in(within("/edit/changes")), kinds_of::<Change>());
    assert_eq!(kinds_in(within("/plan/strokes")), kinds_of::<Stroke>());
}

#[test]
fn the_campaign_folds_to_the_same_roster_and_is_written_back_as_it_was() {
    let roster = String::from_utf8(crate::report::roster::csv(decoded().state()).unwrap()).unwrap();
    assert_eq!(roster, include_str!("../../../tests/formats/1/everything.csv"));
    assert!(format::encode(&decoded()).unwrap() == CAMPAIGN.as_bytes());
}

#[test]
fn the_army_list_and_the_rule_set_open() {
    let list = list_file::decode(ARMY.as_bytes()).unwrap();
    assert_eq!(list_file::encode(&list).unwrap(), ARMY.as_bytes());
    assert_eq!(rules_file::decode(RULES.as_bytes()).unwrap().board, Rulebook::default().board);
}
