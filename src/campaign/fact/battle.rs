//! A battle as the journal records it: who fought, how it went, and what each unit lost. It may
//! have been played on a table or on screen, or settled by the rule tables. The functions here fill
//! in a first version from the campaign's rules, which the umpire can then edit.
//!
//! A contact is a meeting of hostile forces on the map. A unit's marker is its place on the morale
//! board.

use std::ops::Not;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use thin_vec::ThinVec;

use crate::campaign::roster::{CountChange, Fate, Headcount, Unit};
use crate::campaign::{CharacterId, ContactId, Member, Node, RouteId, SideId, State, UnitId};
use crate::dice::{Dice, Roller, Total};
use crate::rules::career::Feats;
use crate::rules::edna::Marker;
use crate::rules::experience::{
    BattleResult, CombatDays, Losses, Purpose, Rounding, Situation, Strength, TestResult,
};

/// The record of one battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub name: String,
    pub sides: Vec<SideResult>,
    /// The days until the men who fled return to their units.
    pub fled_back_in: u16,
    pub units: Box<[Engagement]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub characters: Vec<CharacterPart>,
    /// The log of a game played on screen, or of a contact that was resolved automatically.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub account: Vec<String>,
    /// The contact on the map that the battle ends. Retreats, prisoners and points follow from it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settles: Option<Settlement>,
    /// The route that a raid has cut.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cuts: Option<RouteId>,
}

/// The contact that a battle ends, and the umpire's rulings on what the victors get.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settlement {
    pub contact: ContactId,
    /// How allied victors divide points and prisoners. With no shares, they do so by strength.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shares: Vec<Share>,
    /// The victor who takes the place. With `None`, it is the one with the largest share.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub holder: Option<SideId>,
}

impl Settlement {
    /// A settlement that leaves the points, prisoners and place to the rules.
    pub fn of(contact: ContactId) -> Self {
        Self {
            contact,
            shares: Vec::new(),
            holder: None,
        }
    }
}

/// A side's claim on the spoils, weighed against the other claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Share {
    pub side: SideId,
    pub weight: u64,
}

/// How a battle went for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SideResult {
    pub side: SideId,
    pub result: BattleResult,
    pub attacking: bool,
}

/// One unit's part in a battle. A large campaign holds a million of these, so the collections are
/// chosen to need no allocation in the usual case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Engagement {
    pub unit: UnitId,
    pub lost: Losses,
    /// The days until its wounded return.
    pub back_in: u16,
    /// The guns, tanks or the like that it lost.
    #[serde(default, skip_serializing_if = "ThinVec::is_empty")]
    pub counts: ThinVec<CountChange>,
    /// The experience that it gains.
    pub days: CombatDays,
    /// The morale tests that it took during the fighting, which come before `tests`.
    #[serde(default, skip_serializing_if = "ThinVec::is_empty")]
    pub in_play: ThinVec<TestResult>,
    /// What the result, or the umpire, added to its tests.
    pub modifier: i8,
    /// The morale tests that it took after the battle.
    pub tests: SmallVec<[TestResult; 1]>,
    /// Where the umpire put the marker after the tests.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marker: Option<Marker>,
    /// The days for which a heavy defeat leaves it shaken. If this is `None` when the battle is
    /// recorded, the rules decide.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shaken_days: Option<u8>,
    /// Whether the battle's name is added to the unit's honours.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub honour: bool,
    #[serde(default, skip_serializing_if = "Feats::are_none")]
    pub feats: Feats,
}

/// One character's part in a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CharacterPart {
    pub character: CharacterId,
    pub days: CombatDays,
    pub wounds: u8,
    /// What became of him. `None` if that did not change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fate: Option<Fate>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub medal: String,
    /// What he did, in words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub deeds: String,
    #[serde(default, skip_serializing_if = "Feats::are_none")]
    pub feats: Feats,
}

impl CharacterPart {
    pub fn unhurt(state: &State, character: CharacterId) -> Self {
        let days = state.rules.pace.battle_days;
        Self {
            character,
            days,
            wounds: 0,
            fate: None,
            medal: String::new(),
            deeds: String::new(),
            feats: Feats::default(),
        }
    }
}

impl Battle {
    /// A battle that nobody has been put in yet.
    pub fn named(state: &State, name: String) -> Self {
        Self {
            name,
            sides: Vec::new(),
            fled_back_in: state.rules.aftermath.fled_return_in,
            units: Box::default(),
            characters: Vec::new(),
            account: Vec::new(),
            settles: None,
            cuts: None,
        }
    }

    /// The units and characters that took part.
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        let units = self
            .units
            .iter()
            .map(|engagement| Node::Unit(engagement.unit));
        let characters = self
            .characters
            .iter()
            .map(|part| Node::Character(part.character));
        units.chain(characters)
    }

    /// What each unit and character did.
    pub fn feats(&self) -> impl Iterator<Item = (Member, Feats)> {
        let units = self
            .units
            .iter()
            .map(|part| (Member::Unit(part.unit), part.feats));
        let characters = self
            .characters
            .iter()
            .map(|part| (Member::Character(part.character), part.feats));
        units.chain(characters)
    }

    pub fn total_lost(&self) -> Headcount {
        self.units
            .iter()
            .map(|engagement| engagement.lost.total())
            .sum()
    }
}

impl State {
    /// The dice that settle the fractions in a unit's losses today, when the user reports a battle.
    /// They fall the same way each time that the report is opened.
    pub fn dice_for_losses(&self, unit: UnitId) -> Roller {
        let day = self.date.days_since(self.start).unsigned_abs();
        Roller::seeded(Roller::seed_of_run(day.into(), unit.0))
    }
}

impl Engagement {
    /// A unit's part as the campaign's tables would have it, given its casualties. No tests have
    /// been taken.
    pub fn proposed(
        state: &State,
        unit: UnitId,
        result: BattleResult,
        casualties: Strength,
    ) -> Self {
        let aftermath = &state.rules.aftermath;
        Self {
            unit,
            lost: aftermath.split(casualties, result, Rounding::NEAREST),
            back_in: aftermath.wounded_return_in,
            counts: ThinVec::new(),
            days: state.rules.pace.battle_days,
            modifier: aftermath.rule(result).modifier,
            in_play: ThinVec::new(),
            tests: SmallVec::new(),
            marker: None,
            shaken_days: None,
            honour: false,
            feats: Feats::default(),
        }
    }

    /// The same, with a throw for the fractions when the casualties are divided. Without it, a lone
    /// casualty would always be wounded and never dead.
    pub fn thrown(
        state: &State,
        unit: UnitId,
        result: BattleResult,
        casualties: Strength,
        roller: &mut Roller,
    ) -> Self {
        let rounding = Rounding::thrown(roller);
        Self {
            lost: state.rules.aftermath.split(casualties, result, rounding),
            ..Self::proposed(state, unit, result, casualties)
        }
    }

    pub fn all_tests(&self) -> impl Iterator<Item = &TestResult> {
        self.in_play.iter().chain(&self.tests)
    }

    /// How many morale tests the unit takes after the battle. It is 0 if it never takes any, if it
    /// is already broken, or if all its men became casualties. Men who fled are not casualties, but
    /// count toward the share lost.
    ///
    /// Here and in the methods below, `unit` has its strength from before the battle, and its
    /// morale from after any tests `in_play`.
    pub fn tests_owed(&self, state: &State, unit: &Unit) -> u8 {
        let wiped_out = !unit.strength.is_zero() && self.lost.casualties() >= unit.strength;
        if unit.profile.takes_no_tests || unit.condition.is_broken() || wiped_out {
            return 0;
        }

        // A battery listed with guns and no men is measured by its guns.
        let (before, lost) = if unit.strength.is_zero() {
            (
                unit.counts.iter().map(|count| count.strength).sum(),
                self.counts.iter().map(|change| change.number).sum(),
            )
        } else {
            (unit.strength, self.lost.total())
        };
        state.rules.aftermath.tests_owed(before, lost)
    }

    /// The circumstances of the unit's tests after the battle.
    pub fn situation(&self, state: &State, attacking: bool) -> Situation {
        Situation {
            modifier: self.modifier,
            ..state.situation(Purpose::Battle { attacking })
        }
    }

    /// Throws for the tests that are owed, and takes them.
    pub fn roll_tests(&mut self, state: &State, unit: &Unit, attacking: bool, roller: &mut Roller) {
        let throws = (0..self.tests_owed(state, unit)).map(|_| roller.roll(Dice::TWO_D6));
        self.take_tests(state, unit, attacking, throws);
    }

    /// Sets the tests after the battle, one for each throw. Each starts where the last left the
    /// marker. A broken unit can take no test, so any throws after it breaks are not used.
    pub fn take_tests(
        &mut self,
        state: &State,
        unit: &Unit,
        attacking: bool,
        throws: impl IntoIterator<Item = Total>,
    ) {
        let situation = self.situation(state, attacking);
        let mut condition = unit.condition;
        let tests = throws.into_iter().map_while(|total| {
            let test = state.rules.test(&condition, &situation, total)?;
            condition.apply_test(&test);
            Some(test)
        });
        self.tests = tests.collect();
    }
}
