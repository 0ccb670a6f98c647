//! The setup of a colonial skirmish: the two forces, the table, the deck of cards and the victory
//! conditions. The scenario editor and scenario files produce one, and `Skirmish::new` checks it
//! and starts the game.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Armoury, Deck, Ground, Kind, Spot, UNIT_RADIUS, Weapon};
use crate::resources::built_in;
use crate::rules::experience::{Condition, RulesSnapshot};
use crate::rules::personal::Fighter;
use crate::rules::{Faults, SetupError, Team, Who};

/// The most units in a skirmish, counting both sides.
pub const MAX_UNITS: usize = 60;
/// The most figures in one unit.
pub const MAX_FIGURES: u8 = 120;

/// One unit as it starts the skirmish.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitSetup {
    pub who: Who,
    pub team: Team,
    pub kind: Kind,
    pub weapon: Option<Weapon>,
    pub figures: u8,
    /// Where the unit starts.
    pub at: Spot,
    /// The unit's experience and morale. With `None` it is an ordinary new unit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub condition: Option<Condition>,
    /// The unit's officers, who are not counted among its figures.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub officers: Vec<Fighter>,
}

impl UnitSetup {
    pub const MAX_OFFICERS: usize = 6;
}

/// Where the skirmish is played.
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
pub enum PlayMode {
    /// On the table that the program draws and measures.
    #[default]
    #[strum(to_string = "On the drawn table")]
    Drawn,
    /// On a real table, where the players measure. The program's positions are only a rough guess.
    #[strum(to_string = "Beside real miniatures")]
    Companion,
}

/// A share of a side's figures. The discriminant is the share in twelfths.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Share {
    #[strum(to_string = "a quarter")]
    Quarter = 3,
    #[strum(to_string = "a third")]
    Third = 4,
    #[strum(to_string = "half")]
    Half = 6,
    #[strum(to_string = "two thirds")]
    TwoThirds = 8,
    #[strum(to_string = "three quarters")]
    ThreeQuarters = 9,
    #[strum(to_string = "all")]
    All = 12,
}

/// How the skirmish is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Victory {
    /// The share of its figures at whose loss each side is beaten.
    pub beaten_at: [Share; 2],
    /// The game ends after this many cards.
    pub card_limit: u16,
    /// The side that wins if the card limit is reached. With `None`, that is a draw.
    pub holds_out: Option<Team>,
}

impl Victory {
    pub const MAX_CARDS: u16 = 1_000;
}

/// The forces, the table and the deck. It can be read from and written to JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    pub(crate) name: String,
    /// The names of the two sides.
    pub(crate) sides: [String; 2],
    pub(crate) attacker: Team,
    pub(crate) play: PlayMode,
    pub(crate) victory: Victory,
    /// Whether experience and morale tell in firing and fighting, and a unit that has been hit must
    /// pass a morale test before it acts.
    pub(crate) morale: bool,
    /// Whether a war correspondent watches the officers' personal combats, which helps toward
    /// medals.
    pub(crate) correspondent: bool,
    /// Whether spears are thrown at officers in personal combat.
    pub(crate) spears: bool,
    pub(crate) deck: Deck,
    pub(crate) ground: Ground,
    pub(crate) troops: Vec<UnitSetup>,
    #[serde(rename = "backdrop")]
    pub(crate) snapshot: RulesSnapshot,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            name: "A skirmish".to_owned(),
            sides: ["British", "Dervishes"].map(String::from),
            attacker: Team::Second,
            play: PlayMode::Drawn,
            victory: Victory {
                beaten_at: [Share::TwoThirds; 2],
                card_limit: 120,
                holds_out: None,
            },
            morale: false,
            correspondent: false,
            spears: false,
            deck: Deck::default(),
            ground: Ground::default(),
            troops: Vec::new(),
            snapshot: RulesSnapshot::default(),
        }
    }
}

impl Scenario {
    /// A ready-made scenario, in which a small column holds the wells against a Dervish rush.
    pub fn sudan() -> Self {
        built_in(include_str!("../../../resources/scenarios/sudan.json"))
    }

    /// A ready-made scenario, in which a walled post faces a Zulu regiment.
    pub fn zulu() -> Self {
        Self {
            deck: Deck::standard().swap_remove(1),
            ..built_in(include_str!("../../../resources/scenarios/zulu.json"))
        }
    }

    pub(crate) fn armoury(&self) -> &Armoury {
        &self.snapshot.rules.colonial
    }

    /// A unit's experience and morale at the start.
    pub(crate) fn condition(&self, troop: &UnitSetup) -> Condition {
        troop
            .condition
            .unwrap_or_else(|| self.snapshot.rules.new_unit_condition())
    }

    /// The number of figures that a side starts with.
    pub(crate) fn figures(&self, team: Team) -> u32 {
        self.troops
            .iter()
            .filter(|troop| troop.team == team)
            .map(|troop| u32::from(troop.figures))
            .sum()
    }

    /// The first unit of this side that can never fire, because the deck has no card for its
    /// weapon.
    pub(crate) fn unit_without_fire_card(&self, team: Team) -> Option<&Who> {
        let has_no_card = |troop: &&UnitSetup| {
            troop
                .weapon
                .is_some_and(|weapon| self.deck.count(team, weapon.order()) == 0)
        };
        self.troops
            .iter()
            .filter(|troop| troop.team == team)
            .find(has_no_card)
            .map(|troop| &troop.who)
    }

    /// The number of figures at whose loss a side is beaten.
    pub(crate) fn breaking_point(&self, team: Team) -> u32 {
        (self.figures(team) * self.victory.beaten_at[team] as u32).div_ceil(Share::All as u32)
    }

    /// An empty place for a new unit, near the middle of its side's table edge.
    pub(crate) fn free_spot(&self, team: Team) -> Spot {
        /// The inches between units that stand side by side.
        const SPACING: f32 = 7.0;
        /// Ranks are closer together than files by this factor.
        const RANK_CLOSENESS: f32 = 1.5;
        /// The inches from the table edge to the first rank.
        const MARGIN: f32 = 4.0;

        let size = self.ground.size();
        let files = (size.x / SPACING) as u16;
        let ranks = (size.y / SPACING * RANK_CLOSENESS) as u16;
        for rank in 0..ranks {
            let from_edge = MARGIN + f32::from(rank) * SPACING / RANK_CLOSENESS;
            let y = [size.y - from_edge, from_edge][team];
            for file in 0..files {
                // The files go outward from the middle, to the left and the right in turn.
                let step = if file.is_multiple_of(2) {
                    SPACING
                } else {
                    -SPACING
                };
                let x = size.x / 2.0 + f32::from(file.div_ceil(2)) * step;
                let spot = self.ground.confine(Vec2::new(x, y));
                if self.troops.iter().all(|troop| troop.at.gap(spot) > 1.0) {
                    return spot;
                }
            }
        }
        Spot::at(size / 2.0)
    }

    /// The faults that an unfinished scenario can have: all but an empty side and misplaced units.
    pub(crate) fn faults_as_draft(&self) -> Faults {
        let mut faults = Faults::default();
        faults.require(
            self.troops.len() <= MAX_UNITS,
            format_args!("a skirmish has up to {MAX_UNITS} units"),
        );
        let troops = &self.troops[..self.troops.len().min(MAX_UNITS)];

        for UnitSetup {
            who,
            figures,
            officers,
            ..
        } in troops
        {
            faults.require(
                (1..=MAX_FIGURES).contains(figures),
                format_args!("{who} needs 1 to {MAX_FIGURES} figures"),
            );
            faults.require(
                officers.len() <= UnitSetup::MAX_OFFICERS,
                format_args!("{who} can have up to {} officers", UnitSetup::MAX_OFFICERS),
            );
            for officer in officers {
                officer.check(&mut faults);
            }
        }

        let officers = troops
            .iter()
            .flat_map(|troop| troop.officers.iter().take(UnitSetup::MAX_OFFICERS))
            .map(|officer| &officer.who);
        faults.require_distinct(troops.iter().map(|troop| &troop.who).chain(officers));
        faults.require(
            (1..=Victory::MAX_CARDS).contains(&self.victory.card_limit),
            format_args!("the game lasts 1 to {} cards", Victory::MAX_CARDS),
        );

        self.deck.check(&mut faults);
        self.ground.check(&mut faults);
        self.armoury().check(&mut faults);
        self.snapshot.rules.personal.check(&mut faults);
        faults
    }

    /// Checks that the scenario is ready to play.
    pub(crate) fn check(&self) -> Result<(), SetupError> {
        let mut faults = self.faults_as_draft();
        for team in Team::BOTH {
            faults.require(
                self.figures(team) > 0,
                format_args!("there are no units on the side of {}", self.sides[team]),
            );
        }
        if self.play == PlayMode::Drawn {
            self.check_positions(&mut faults);
        }
        faults.finish()
    }

    /// Checks that every unit is on the table, and that none overlaps another.
    fn check_positions(&self, faults: &mut Faults) {
        for (index, troop) in self.troops.iter().enumerate().take(MAX_UNITS) {
            let UnitSetup { who, at, .. } = troop;
            faults.require(
                self.ground.confine(at.inches()) == *at,
                format_args!("{who} is off the table"),
            );

            let overlaps = |other: &&UnitSetup| other.at.gap(*at) < -UNIT_RADIUS / 10.0;
            if let Some(other) = self.troops[..index].iter().find(overlaps) {
                faults.require(false, format_args!("{who} stands on {}", other.who));
            }
        }
    }
}
