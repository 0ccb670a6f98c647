//! The setup of the bridge game, in which runners dash under fire to light a demolition charge: who
//! runs, how far, and in what order. A runner's EDNA is both his speed in inches and the life that
//! he has left.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::dice::Total;
use crate::resources::built_in;
use crate::rules::RosterLink;
use crate::rules::edna::Edna;
use crate::rules::{CombatModifiers, Faults, Inches, SetupError, Who};

pub const MAX_RUNNERS: usize = 6;
/// The allowed distances to the charge, in inches.
pub const DISTANCES: RangeInclusive<u16> = 1..=300;
/// The most inches that a man can be required to get from the blast.
pub const WIDEST_BLAST: u16 = 12;

/// The numbers of the game, which a campaign can edit. The defaults are the published ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BridgeRules {
    /// The EDNA that a runner starts with by default.
    pub edna: Edna,
    /// The default distance from the start line to the charge.
    pub distance: Inches,
    /// How far from the charge a man must be to survive the blast.
    pub clear: Inches,
    /// The lowest throw of a D10 on which a lit charge explodes.
    pub blows_from: Total,
}

impl Default for BridgeRules {
    fn default() -> Self {
        built_in(include_str!("../../../resources/rules/bridge.json"))
    }
}

impl BridgeRules {
    pub fn check(&self, faults: &mut Faults) {
        let (least, most) = DISTANCES.into_inner();
        faults.require(
            DISTANCES.contains(&self.distance.0),
            format_args!("the distance is from {least} to {most} inches"),
        );
        faults.require(
            self.clear.0 <= WIDEST_BLAST,
            format_args!("a man is clear of the blast at up to {WIDEST_BLAST} inches"),
        );
        faults.require(
            self.blows_from <= Total(10),
            format_args!("a D10 could never blow the charge"),
        );
    }
}

/// How several runners take their turns.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    /// Each starts when the last has fallen.
    #[default]
    #[strum(to_string = "A relay: each starts when the last falls")]
    Relay,
    /// They throw in turn, and the first to blow it wins.
    #[strum(to_string = "A race: the players throw in turn")]
    Race,
}

/// A man who will try to light the charge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Runner {
    /// His name.
    pub who: Who,
    /// The EDNA that he starts with.
    pub edna: Edna,
    /// What his experience and morale in a campaign have added to make that EDNA.
    #[serde(default, skip_serializing_if = "CombatModifiers::is_none")]
    pub(crate) for_condition: CombatModifiers,
}

impl Runner {
    /// A runner of this name and EDNA.
    pub fn new(who: impl Into<Who>, edna: Edna) -> Self {
        Self {
            who: who.into(),
            edna,
            for_condition: CombatModifiers::default(),
        }
    }
}

/// Who runs, and how far. The default is the published game: one man of EDNA 8, and 60 inches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// What is to be blown up.
    pub objective: String,
    /// The distance from the start line to the charge.
    pub distance: Inches,
    /// The runners, in the order that they throw.
    pub runners: Vec<Runner>,
    /// How the runners take turns, if there are several.
    pub order: Order,
    pub(crate) numbers: BridgeRules,
}

impl Default for Setup {
    fn default() -> Self {
        Self::with_rules(BridgeRules::default())
    }
}

impl Setup {
    /// The default setup under a campaign's own numbers.
    pub(crate) fn with_rules(numbers: BridgeRules) -> Self {
        let runners = vec![Runner::new("The runner", numbers.edna)];
        Self {
            objective: "The bridge".to_owned(),
            distance: numbers.distance,
            runners,
            order: Order::Relay,
            numbers,
        }
    }

    pub(super) fn check(&self) -> Result<(), SetupError> {
        let mut faults = Faults::default();

        faults.require(
            (1..=MAX_RUNNERS).contains(&self.runners.len()),
            format_args!("it takes 1 to {MAX_RUNNERS} runners"),
        );
        // A campaign's unit can supply several runners, but a character can run only once.
        faults.require_distinct(
            self.runners
                .iter()
                .map(|runner| &runner.who)
                .filter(|who| matches!(who.link, Some(RosterLink::Character(_)))),
        );
        BridgeRules {
            distance: self.distance,
            ..self.numbers
        }
        .check(&mut faults);
        faults.finish()
    }
}
