//! The setup and the rule table of personal combat, in which a character fights a handful of
//! enemies one at a time. The table's defaults are in `resources/rules/personal.json`.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::resources::built_in;
use crate::rules::{CombatModifiers, Faults, Who};

pub const MAX_ENEMIES: u8 = 12;
pub const MAX_SHOTS: u8 = 12;
/// The allowed values of a fighter's `aim` and `bonus`.
pub const BONUS_RANGE: RangeInclusive<i8> = -6..=6;
const MAX_WOUND_PENALTY: u8 = 20;
const MAX_FIGHTERS: usize = 8;

/// What a fighter carries beside his sword.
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
pub enum Firearm {
    /// Six shots of one die.
    #[default]
    Revolver,
    /// Two barrels of four dice, which fill both his hands.
    Shotgun,
    /// Nothing.
    #[strum(to_string = "Sword only")]
    None,
}

/// A character, or someone who may come to his help.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Fighter {
    /// His name.
    pub who: Who,
    /// What he shoots with.
    pub firearm: Firearm,
    /// The shots that he has left. `None` if his firearm is fully loaded.
    pub shots: Option<u8>,
    /// Added to each shooting die.
    pub aim: i8,
    /// Qualities that help in a fight, such as "Agile". The first two give +1 each.
    pub characteristics: Vec<String>,
    /// Whether he is on horseback, which gives +1.
    pub mounted: bool,
    /// Whether he charges in, which gives +1 in his first round.
    pub charging: bool,
    /// Whatever else the umpire adds to his rounds.
    pub bonus: i8,
    /// What earlier wounds take off his die in each round, up to 20.
    pub hurt: u8,
    /// What his experience and morale in a campaign add to his rounds.
    #[serde(skip_serializing_if = "CombatModifiers::is_none")]
    pub(crate) for_condition: CombatModifiers,
}

impl Fighter {
    /// A nameless soldier with only a sword, who is at hand to rescue an officer.
    pub(crate) fn orderly() -> Self {
        Self {
            who: "an orderly".into(),
            firearm: Firearm::None,
            ..Self::default()
        }
    }

    pub(crate) fn check(&self, faults: &mut Faults) {
        let who = &self.who;
        self.for_condition.check(faults);
        faults.require(
            self.hurt <= MAX_WOUND_PENALTY,
            format_args!("the wounds of {who} can take off up to {MAX_WOUND_PENALTY}"),
        );
        faults.require(
            self.shots.unwrap_or(0) <= MAX_SHOTS,
            format_args!("{who} can have up to {MAX_SHOTS} shots"),
        );

        faults.require(
            BONUS_RANGE.contains(&self.aim) && BONUS_RANGE.contains(&self.bonus),
            format_args!(
                "the modifiers of {who} are past the limit of {}",
                BONUS_RANGE.end()
            ),
        );
    }
}

/// How many `shots` a loaded firearm holds, and how many `dice` each shot throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Load {
    pub shots: u8,
    pub dice: u8,
}

/// A medal or a mention in despatches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Award {
    pub name: String,
    /// The least merit that earns it.
    pub from: u8,
}

/// The points of merit that each deed is worth toward a medal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Merit {
    /// For each enemy shot.
    pub shot: u8,
    /// For each enemy felled hand to hand.
    pub cut_down: u8,
    /// For each wound taken.
    pub wound: u8,
    pub rescue: u8,
    /// Added once if a war correspondent saw any of it.
    pub correspondent: u8,
}

/// The numbers of personal combat, which a campaign can edit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PersonalRules {
    pub revolver: Load,
    pub shotgun: Load,
    /// The lowest score of a shooting die that wounds.
    pub shot_wounds_from: u8,
    /// The lowest score of a shooting die that kills.
    pub shot_kills_from: u8,
    /// Added to a round that is fought with the butt of a shotgun.
    pub club: i8,
    /// Added to the round in which he puts down a shotgun and draws his sword.
    pub drawing: i8,
    /// Added to the round after he is disarmed or unhorsed.
    pub disarmed: i8,
    /// Where spears are in use, one is thrown before a round if a D6 shows this or less.
    pub spear_comes_up_to: u8,
    /// The lowest roll of a D6 on which a spear hits.
    pub spear_hits_from: u8,
    /// Whether only his worst wound counts against him. Otherwise wounds add up.
    pub worst_wound_only: bool,
    /// What a campaign character's experience and morale add to his rounds.
    #[serde(default)]
    pub for_condition: CombatModifiers,
    /// Whether a die is thrown for the one to three men who help a rescuer to carry off his
    /// comrade.
    #[serde(default)]
    pub rescuer_has_helpers: bool,
    pub merit: Merit,
    pub awards: Vec<Award>,
}

impl Default for PersonalRules {
    fn default() -> Self {
        built_in(include_str!("../../../resources/rules/personal.json"))
    }
}

impl PersonalRules {
    pub fn load(&self, firearm: Firearm) -> Load {
        match firearm {
            Firearm::Revolver => self.revolver,
            Firearm::Shotgun => self.shotgun,
            Firearm::None => Load { shots: 0, dice: 0 },
        }
    }

    pub fn check(&self, faults: &mut Faults) {
        self.for_condition.check(faults);
        let is_valid = |load: Load| load.shots <= MAX_SHOTS && (1..=6).contains(&load.dice);
        faults.require(
            is_valid(self.revolver) && is_valid(self.shotgun),
            format_args!("a firearm has up to {MAX_SHOTS} shots of 1 to 6 dice"),
        );
    }
}

/// Who fights whom. The default is an officer with a revolver, and an orderly, against a D6 of
/// enemies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// The character, and then the comrades at hand.
    pub fighters: Vec<Fighter>,
    /// Who the enemies are.
    pub foe: Who,
    /// How many enemies there are. With `None`, a D6 decides.
    pub enemies: Option<u8>,
    /// Whether a die decides, before each round, if a spear is thrown.
    pub spears: bool,
    /// Whether a war correspondent is watching.
    pub(crate) correspondent: bool,
    /// The limit on the number of enemies that a D6 can bring.
    pub(crate) most_enemies: u8,
    pub(crate) table: PersonalRules,
}

impl Default for Setup {
    fn default() -> Self {
        Self::with_rules(PersonalRules::default())
    }
}

impl Setup {
    /// The default setup under a campaign's own numbers.
    pub(crate) fn with_rules(table: PersonalRules) -> Self {
        Self {
            fighters: vec![
                Fighter {
                    who: "The officer".into(),
                    ..Fighter::default()
                },
                Fighter::orderly(),
            ],
            foe: "Mahdists".into(),
            enemies: None,
            spears: false,
            correspondent: false,
            most_enemies: MAX_ENEMIES,
            table,
        }
    }

    /// Everything that is wrong with the setup.
    pub(super) fn faults(&self) -> Faults {
        let mut faults = Faults::default();
        let is_in_range = |enemies: u8| (1..=MAX_ENEMIES).contains(&enemies);
        faults.require(
            self.enemies.is_none_or(is_in_range) && is_in_range(self.most_enemies),
            format_args!("there are 1 to {MAX_ENEMIES} enemies"),
        );
        faults.require(
            (1..=MAX_FIGHTERS).contains(&self.fighters.len()),
            format_args!("it takes 1 to {MAX_FIGHTERS} fighters"),
        );

        faults.require_distinct(
            self.fighters
                .iter()
                .map(|fighter| &fighter.who)
                .chain([&self.foe]),
        );
        for fighter in &self.fighters {
            fighter.check(&mut faults);
        }
        self.table.check(&mut faults);
        faults
    }
}
