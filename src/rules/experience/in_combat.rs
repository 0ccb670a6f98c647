//! Turns a unit's or character's experience and morale into the modifiers that it fights with.

use super::{Condition, Stage};
use crate::rules::CombatModifiers;
use crate::rules::rulebook::Rulebook;

/// The modifier for one stage of experience.
fn for_stage(modifiers: &mut CombatModifiers, stage: Stage) -> &mut i8 {
    match stage {
        Stage::Green => &mut modifiers.green,
        Stage::Experienced => &mut modifiers.experienced,
        Stage::Seasoned => &mut modifiers.seasoned,
        Stage::Hardened => &mut modifiers.hardened,
        Stage::Exhausted => &mut modifiers.exhausted,
    }
}

impl Rulebook {
    /// Whether troops fight as shaken: they are broken, or on a row of the morale board that
    /// hinders their tests, or not yet over a heavy defeat.
    pub fn fights_shaken(&self, condition: &Condition) -> bool {
        let square = condition.marker.square();
        condition.is_shaken() || square.is_none_or(|square| self.board.row(square).modifier < 0)
    }

    /// The part of a game's `table` that applies to troops in this condition. Experience is no help
    /// to those who are not yet over a heavy defeat.
    pub fn combat_modifiers(
        &self,
        mut table: CombatModifiers,
        condition: &Condition,
    ) -> CombatModifiers {
        let stage = self.stage(condition);
        let most = if condition.is_shaken() { 0 } else { i8::MAX };

        let mut modifiers = CombatModifiers::default();
        *for_stage(&mut modifiers, stage) = most.min(*for_stage(&mut table, stage));
        if self.fights_shaken(condition) {
            modifiers.morale = table.morale;
        }
        modifiers
    }

    /// What experience and morale add to the base EDNA, for a game that is fought with the
    /// effective EDNA itself.
    pub fn edna_modifiers(&self, condition: &Condition) -> CombatModifiers {
        let stage = self.stage(condition);
        let learned = self.experience.rule(stage).modifier;
        let in_all =
            self.unclamped_edna(condition, &Default::default()) - i32::from(condition.edna.get());

        let mut modifiers = CombatModifiers::default();
        *for_stage(&mut modifiers, stage) = learned;
        modifiers.morale =
            (in_all - i32::from(learned)).clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        modifiers
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::experience::CombatDays;

    #[test]
    fn green_seasoned_exhausted_and_shaken_troops_each_fight_differently() {
        let rules = Rulebook::default();
        let described = |days, square: u16, shaken_days| {
            let mut unit = rules.new_unit_condition().with_days(CombatDays(days));
            unit.place_marker(square.into());
            unit.shaken_days = shaken_days;
            [
                rules.combat_modifiers(rules.personal.for_condition, &unit),
                rules.edna_modifiers(&unit),
            ]
            .map(|modifiers| modifiers.to_string())
        };

        assert_eq!(described(0, 25, 0), ["−1 green, −1 shaken"; 2]);
        assert_eq!(described(7, 35, 0), ["", "+1 experienced"]);
        assert_eq!(
            described(14, 45, 0),
            ["+1 seasoned", "+2 seasoned, +1 in good heart"]
        );
        assert_eq!(
            described(14, 45, 9),
            ["−1 shaken", "+2 seasoned, −4 shaken"]
        );
        assert_eq!(described(42, 35, 0), ["−1 exhausted", "−2 exhausted"]);
    }
}
