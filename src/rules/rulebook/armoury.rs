//! The tables of the colonial skirmish game: the dice that each weapon fires with, the dice that
//! each kind of troops moves and fights with, and the saving throws for cover. The defaults are in
//! `resources/rules/colonial/armoury.json`.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::deck::Order;
use crate::dice::{Dice, Total, as_notation};
use crate::resources::built_in;
use crate::rules::{CombatModifiers, Faults, Inches};
use crate::text::same_name;

/// What a unit fires.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Weapon {
    /// The regular infantry's rifle.
    Rifle,
    /// An officer's pistol.
    Pistol,
    /// A Dervish's or Zulu's gun.
    Firearm,
    /// A thrown spear.
    Spear,
    /// A machine gun, which counts as artillery and can jam.
    Gatling,
    /// A field gun.
    Breechloader,
}

impl Weapon {
    /// The kind of card on which this weapon may fire.
    pub(crate) fn order(self) -> Order {
        if self.is_artillery() {
            Order::Artillery
        } else {
            Order::Fire
        }
    }

    pub(crate) fn is_artillery(self) -> bool {
        matches!(self, Self::Gatling | Self::Breechloader)
    }
}

/// A kind of troops, which decides how a unit moves and fights hand to hand.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// Regular foot and gunners, of any nation.
    #[strum(to_string = "Regulars")]
    British,
    /// Horsemen of either side.
    Cavalry,
    /// Dervish foot.
    Dervish,
    /// Zulus, who go as fast as cavalry.
    Zulu,
}

impl Kind {
    /// The kind with this name, in any case. Regulars also answer to "British", as the article
    /// calls them.
    pub(crate) fn called(name: &str) -> Option<Self> {
        let mut kinds = Self::VARIANTS.iter().copied();
        let by_its_own_name = kinds.find(|kind| same_name(&kind.to_string(), name));
        by_its_own_name.or(same_name(name, "British").then_some(Self::British))
    }
}

/// What shelters a target.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cover {
    /// Open ground.
    #[default]
    None,
    /// Scrub.
    Soft,
    /// A barricade or boulders.
    Hard,
    /// A loopholed wall.
    Loopholed,
}

/// How one weapon fires. A throw hits if it is at least the range in inches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeaponRule {
    /// The dice thrown against the range.
    #[serde(with = "as_notation")]
    pub dice: Dice,
    /// The dice thrown for the number of hits. With `None`, the hits are the highest possible throw
    /// less the actual throw.
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        with = "as_notation::optional"
    )]
    pub casualties: Option<Dice>,
    /// A throw of this or less jams the weapon. `None` if it never jams.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub jams_up_to: Option<Total>,
    /// A throw of this or more clears a jam. `None` if a jam is never cleared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clears_from: Option<Total>,
}

impl WeaponRule {
    /// The longest range at which the weapon can do harm.
    pub fn reach(&self) -> Inches {
        let highest_throw = self.dice.range().end().0;
        match self.casualties {
            Some(_) => Inches(highest_throw),
            // The highest throw reaches, but scores no hits.
            None => Inches(highest_throw.saturating_sub(1)),
        }
    }
}

/// The dice of one kind of troops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TroopDice {
    /// Thrown for the inches that a unit may move.
    #[serde(with = "as_notation")]
    pub moves: Dice,
    /// The die that each figure throws in a melee.
    #[serde(with = "as_notation")]
    pub melee: Dice,
}

/// The rule for each `Weapon`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Weapons {
    rifle: WeaponRule,
    pistol: WeaponRule,
    firearm: WeaponRule,
    spear: WeaponRule,
    gatling: WeaponRule,
    breechloader: WeaponRule,
}

/// The dice for each `Kind` of troops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Kinds {
    british: TroopDice,
    cavalry: TroopDice,
    dervish: TroopDice,
    zulu: TroopDice,
}

/// For each kind of cover, the highest roll of a D6 that saves a man who is hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saves {
    pub soft: u8,
    pub hard: u8,
    pub loopholed: u8,
}

/// All the numbers of the colonial game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armoury {
    weapons: Weapons,
    kinds: Kinds,
    pub saves: Saves,
    /// The movement that it takes to cross a wall or barricade.
    pub wall_costs: Inches,
    /// A unit that is charged fires as if at this range, less the length of the charge.
    pub defensive_range: Inches,
    /// With morale on, the inches that experience and morale add to how far a throw reaches.
    #[serde(default)]
    pub firing: CombatModifiers,
    /// With morale on, each point by which a unit is the better wins it one tie in a round.
    #[serde(default)]
    pub melee: CombatModifiers,
}

impl Default for Armoury {
    fn default() -> Self {
        built_in(include_str!(
            "../../../resources/rules/colonial/armoury.json"
        ))
    }
}

impl Armoury {
    pub fn weapon_rule(&self, weapon: Weapon) -> WeaponRule {
        let mut copy = *self;
        *copy.weapon_rule_mut(weapon)
    }

    pub fn weapon_rule_mut(&mut self, weapon: Weapon) -> &mut WeaponRule {
        match weapon {
            Weapon::Rifle => &mut self.weapons.rifle,
            Weapon::Pistol => &mut self.weapons.pistol,
            Weapon::Firearm => &mut self.weapons.firearm,
            Weapon::Spear => &mut self.weapons.spear,
            Weapon::Gatling => &mut self.weapons.gatling,
            Weapon::Breechloader => &mut self.weapons.breechloader,
        }
    }

    pub fn troop_dice(&self, kind: Kind) -> TroopDice {
        let mut copy = *self;
        *copy.troop_dice_mut(kind)
    }

    pub fn troop_dice_mut(&mut self, kind: Kind) -> &mut TroopDice {
        match kind {
            Kind::British => &mut self.kinds.british,
            Kind::Cavalry => &mut self.kinds.cavalry,
            Kind::Dervish => &mut self.kinds.dervish,
            Kind::Zulu => &mut self.kinds.zulu,
        }
    }

    /// The highest roll of a D6 that saves a man in this cover. It is 0 in the open.
    pub fn save(&self, cover: Cover) -> u8 {
        match cover {
            Cover::None => 0,
            Cover::Soft => self.saves.soft,
            Cover::Hard => self.saves.hard,
            Cover::Loopholed => self.saves.loopholed,
        }
    }

    pub fn check(&self, faults: &mut Faults) {
        self.firing.check(faults);
        self.melee.check(faults);
        for &kind in Kind::VARIANTS {
            faults.require(
                self.troop_dice(kind).melee.count() == 1,
                format_args!("each figure of the {kind} row throws one die in melee"),
            );
        }
        faults.require(
            Cover::VARIANTS.iter().all(|&cover| self.save(cover) <= 6),
            format_args!("a save is on a D6"),
        );
    }
}
