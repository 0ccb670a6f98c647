//! One DBM combat between two elements, hand to hand or by shooting. Each side adds a D6 to its
//! combat factor and modifiers. The totals are then adjusted for grade and retreat markers, and the
//! tables say whether the loser recoils, flees or is destroyed.
//!
//! `side` is 0 or 1 throughout, and side 0 is the one whose bound (turn) it is.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Change, Fate, Going, Grade, Kind, Morale, Rules, SpiritRow, Troop, When};
use crate::dice::{Dice, Total};
use crate::rules::{Fixed, Game, Need, NoChoice, Refused};

/// Which of an element's edges the enemy is fighting.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Attacked {
    #[default]
    #[strum(to_string = "In front")]
    InFront,
    #[strum(to_string = "In front, and in flank or rear")]
    AlsoInFlank,
    #[strum(to_string = "Only in flank or rear")]
    OnlyInFlank,
}

/// One element in a combat, with everything about its position that affects the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Combatant {
    pub troop: Troop,
    /// The ground that it stands on.
    pub going: Going,
    pub attacked: Attacked,
    /// The further enemies that overlap it or touch its flanks or rear. In shooting, the further
    /// enemies that shoot at it.
    pub overlaps: u8,
    /// The ranks behind it that each give it +1.
    pub support: u8,
    /// Its retreat markers.
    pub markers: u8,
    pub is_general: bool,
    pub is_uphill: bool,
    pub is_demoralised: bool,
    /// Whether it moved into this combat in this bound.
    pub has_charged: bool,
    pub shoots: bool,
    #[serde(default, skip_serializing_if = "Morale::is_ordinary")]
    pub morale: Morale,
}

impl Combatant {
    /// An element of this type in good going, attacked in front, with no modifiers.
    pub fn of(troop: Troop) -> Self {
        Self {
            troop,
            going: Going::default(),
            attacked: Attacked::default(),
            overlaps: 0,
            support: 0,
            markers: 0,
            is_general: false,
            is_uphill: false,
            is_demoralised: false,
            has_charged: false,
            shoots: false,
            morale: Morale::default(),
        }
    }
}

/// The two elements in a combat. The first belongs to the side whose bound it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CombatPair(pub [Combatant; 2]);

/// The result of a combat. Each array is in the order of the two elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CombatResult {
    pub dice: [Total; 2],
    /// What was added for grade and retreat markers, after the first totals were compared.
    pub adjustments: [i32; 2],
    /// The final totals, including the adjustments.
    pub totals: [i32; 2],
    pub fates: [Fate; 2],
}

impl CombatResult {
    /// The side with the higher total. `None` for a tie.
    pub fn winner(&self) -> Option<usize> {
        (self.totals[0] != self.totals[1]).then(|| usize::from(self.totals[1] > self.totals[0]))
    }
}

impl CombatPair {
    pub fn is_shooting(&self) -> bool {
        self.0.iter().any(|side| side.shoots)
    }

    /// What one side adds to its die, each with its reason: its combat factor, and then every
    /// modifier that is not 0.
    pub fn factors(
        &self,
        rules: &Rules,
        side: usize,
    ) -> impl Iterator<Item = (&'static str, i32)> + use<> {
        let element = self.0[side];
        let foe = self.0[1 - side];
        let table = rules.tables.modifiers;
        let is_close = !self.is_shooting();
        let is_flanked = element.attacked == Attacked::OnlyInFlank;
        let is_defenceless = is_flanked && rules.has(Change::Flanks);
        let in_bad_going = element.going.is_bad();

        let factor = match element.troop.kind {
            _ if is_defenceless => 0,
            Kind::Artillery if !is_close => table.artillery_shooting,
            _ => rules.tables.factor(element.troop, foe.troop),
        };

        let is_disordered = if element.troop.kind.is_mounted() {
            in_bad_going || (is_close && foe.going.is_bad() && !foe.troop.kind.is_mounted())
        } else {
            is_close && in_bad_going && rules.tables.close_order.contains(element.troop)
        };
        let is_skirmishing = rules.has(Change::Skirmishers)
            && is_close
            && element.troop.kind.skirmishes()
            && !in_bad_going;
        let general_counts = element.is_general && (is_close || foe.shoots);
        let support = element.support.min(9).cast_signed();
        let overlap_reason = if is_close {
            "overlaps and flanks"
        } else {
            "extra shooters"
        };

        let when = |applies: bool, modifier: i8| if applies { i32::from(modifier) } else { 0 };
        let overlaps = when(!is_defenceless, table.overlap) * i32::from(element.overlaps);
        let modifiers = [
            ("rear support", when(!is_flanked && !in_bad_going, support)),
            ("general", when(general_counts, table.general)),
            ("uphill", when(element.is_uphill && is_close, table.uphill)),
            (overlap_reason, overlaps),
            ("bad going", when(is_disordered, table.bad_going)),
            (
                "demoralised",
                when(element.is_demoralised, table.demoralised),
            ),
            ("skirmishing", when(is_skirmishing, table.skirmishing)),
        ];
        std::iter::once(("factor", factor.into()))
            .chain(modifiers.into_iter().filter(|(_, modifier)| *modifier != 0))
    }

    /// The rows of the table of spirit that may change one side's die.
    pub fn spirit_rows<'a>(
        &self,
        rules: &'a Rules,
        side: usize,
    ) -> impl Iterator<Item = &'a SpiritRow> + use<'a> {
        let morale = self.0[side].morale;
        let rows = rules.tables.spirit.iter();
        rows.filter(move |row| morale.has(row.spirit) && row.modifier != 0)
    }

    /// What one side's experience and morale add to this throw of its die.
    fn spirit(&self, rules: &Rules, side: usize, threw: Total) -> i32 {
        self.spirit_rows(rules, side)
            .filter(|row| row.applies_to(threw))
            .map(|row| i32::from(row.modifier))
            .sum()
    }

    /// What each side adds to its die: its factor and all its modifiers.
    pub fn net_factors(&self, rules: &Rules) -> [i32; 2] {
        [0, 1].map(|side| {
            self.factors(rules, side)
                .map(|(_, modifier)| modifier)
                .sum()
        })
    }

    /// What may be added to one side's total after the totals are compared. Each item is the
    /// reason, the leads over the enemy at which it applies, and the amount.
    pub fn adjustments(
        &self,
        rules: &Rules,
        side: usize,
    ) -> impl Iterator<Item = (&'static str, RangeInclusive<i32>, i32)> + use<> {
        const LESS: RangeInclusive<i32> = i32::MIN..=-1;
        const NOT_MORE: RangeInclusive<i32> = i32::MIN..=0;
        const MORE: RangeInclusive<i32> = 1..=i32::MAX;

        let element = self.0[side];
        let foe = self.0[1 - side];
        let counts_as = rules.tables.grade(element.troop, foe.troop);
        let is = |grade| counts_as == grade;
        let foe_ignores_grade =
            foe.troop.kind == Kind::Elephants || (foe.troop.kind == Kind::Artillery && foe.shoots);
        let is_enemys_bound = side == 1;
        let markers_count =
            element.markers > 0 && rules.has(Change::Retreat) && !self.is_shooting();
        let markers = -i32::from(element.markers);

        let all = [
            (is(Grade::Superior) && !foe_ignores_grade).then_some((
                "superior, if it scores less",
                LESS,
                1,
            )),
            (is(Grade::Superior) && element.shoots).then_some((
                "superior, if it scores more",
                MORE,
                1,
            )),
            is(Grade::Inferior).then_some(("inferior, unless it scores more", NOT_MORE, -1)),
            (is(Grade::Fast) && is_enemys_bound).then_some(("fast, if it scores less", LESS, -1)),
            markers_count.then_some(("markers, unless it scores more", NOT_MORE, markers)),
        ];
        all.into_iter().flatten()
    }

    /// The sum of the adjustments that apply to a side that is ahead by `lead`.
    fn adjustment(&self, rules: &Rules, side: usize, lead: i32) -> i32 {
        self.adjustments(rules, side)
            .filter(|(_, leads, _)| leads.contains(&lead))
            .map(|(.., amount)| amount)
            .sum()
    }

    /// What happens to one side, given the final totals.
    fn fate(&self, rules: &Rules, side: usize, totals: [i32; 2]) -> Fate {
        let element = self.0[side];
        let foe = self.0[1 - side];
        let total = totals[side];
        let foe_total = totals[1 - side];
        let is_close = !self.is_shooting();

        if !is_close && !foe.shoots {
            return Fate::Stands;
        }
        if total == foe_total && is_close && element.troop.kind == Kind::Expendables {
            return Fate::Destroyed;
        }
        if total >= foe_total {
            return Fate::Stands;
        }
        if element.attacked != Attacked::InFront {
            return Fate::Destroyed;
        }

        // Under the skirmisher change, light horse no longer destroy knights whom they merely beat.
        let is_doubled = total * 2 <= foe_total;
        let is_spared = rules.has(Change::Skirmishers)
            && (element.troop.kind, foe.troop.kind) == (Kind::Knights, Kind::LightHorse)
            && element.going != Going::Difficult;
        if is_spared && !is_doubled {
            return Fate::Recoils;
        }

        let (rows, default) = if is_doubled {
            (&rules.tables.doubled, Fate::Destroyed)
        } else {
            (&rules.tables.beaten, Fate::Recoils)
        };
        let applies = |when| match when {
            When::Always => true,
            When::Contact => is_close,
            When::Shot => !is_close,
            When::Good => is_close && !element.going.is_bad(),
            When::Difficult => is_close && element.going == Going::Difficult,
            When::Charging => is_close && element.has_charged && side == 0,
        };
        rows.iter()
            .find(|row| {
                row.loser.contains(element.troop) && row.by.contains(foe.troop) && applies(row.when)
            })
            .map_or(default, |row| row.fate)
    }

    /// Settles the combat, given what each side adds to its die and what it threw.
    pub fn resolve(&self, rules: &Rules, net_factors: [i32; 2], dice: [Total; 2]) -> CombatResult {
        let scores = [0, 1].map(|side| {
            net_factors[side] + i32::from(dice[side].0) + self.spirit(rules, side, dice[side])
        });
        let adjustments =
            [0, 1].map(|side| self.adjustment(rules, side, scores[side] - scores[1 - side]));
        let totals = [0, 1].map(|side| scores[side] + adjustments[side]);
        CombatResult {
            dice,
            adjustments,
            totals,
            fates: [0, 1].map(|side| self.fate(rules, side, totals)),
        }
    }
}

/// A combat as a game of two throws. Its outcome is the fate of each side.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ElementCombat {
    rules: Fixed<Rules>,
    pub pair: CombatPair,
    /// The first side's die, once it has been thrown.
    pub thrown: Option<Total>,
    /// The result, once both dice have been thrown.
    fates: Option<[Fate; 2]>,
}

impl ElementCombat {
    pub fn new(rules: Fixed<Rules>, pair: CombatPair) -> Self {
        Self {
            rules,
            pair,
            thrown: None,
            fates: None,
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Takes the next die, and returns the result once both have been thrown.
    pub fn take_die(&mut self, total: Total) -> Result<Option<CombatResult>, Refused> {
        let mut result = None;
        self.throw(total, &mut |reported| result = Some(reported))?;
        Ok(result)
    }
}

impl Game for ElementCombat {
    type Choice = NoChoice;
    type Event = CombatResult;
    type Outcome = [Fate; 2];

    fn need(&self) -> Need<[Fate; 2]> {
        self.fates.map_or(Need::Throw(Dice::D6), Need::Ended)
    }

    fn throw(
        &mut self,
        total: Total,
        report: &mut impl FnMut(CombatResult),
    ) -> Result<(), Refused> {
        self.need().check(total)?;
        match self.thrown.take() {
            None => self.thrown = Some(total),
            Some(first) => {
                let verdict = self.pair.resolve(
                    &self.rules,
                    self.pair.net_factors(&self.rules),
                    [first, total],
                );
                self.fates = Some(verdict.fates);
                report(verdict);
            }
        }
        Ok(())
    }

    fn choose(
        &mut self,
        choice: NoChoice,
        _: &mut impl FnMut(CombatResult),
    ) -> Result<(), Refused> {
        match choice {}
    }
}
