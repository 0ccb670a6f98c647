//! Applies battles, attrition, morale tests and replacements to a campaign's units and characters.
//! The dice were thrown when the fact was made, so this only carries out what it records.

use super::FoldResult;
use crate::campaign::fact::{
    Attrition, AttritionCause, Battle, CharacterPart, Engagement, ReplacementDraft, TestTaken,
};
use crate::campaign::roster::{Absence, Count, Fate, Unit};
use crate::campaign::{Date, Member, State};
use crate::rules::experience::{Pace, Strength};
use crate::rules::rulebook::Rulebook;

impl State {
    pub(super) fn apply_battle(&mut self, battle: &Battle) -> FoldResult {
        for engagement in &battle.units {
            self.apply_engagement(battle, engagement)?;
        }
        for part in &battle.characters {
            self.apply_character_part(battle, part)?;
        }
        Ok(())
    }

    /// Gives a character his combat days, wounds, medal and fate from a battle.
    fn apply_character_part(&mut self, battle: &Battle, part: &CharacterPart) -> FoldResult {
        let pace = self.rules.pace;
        let character = self.character_mut(part.character)?;
        character.condition.add_battle(part.days, &pace);
        if let Some(fate) = part.fate {
            character.fate = fate;
        }

        if part.wounds > 0 {
            let wound = match part.wounds {
                1 => format!("Wounded at {}", battle.name),
                wounds => format!("Wounded {wounds} times at {}", battle.name),
            };
            character.profile_mut().wounds.push(wound);
        }
        if !part.medal.is_empty() {
            let medal = format!("{} ({})", part.medal, battle.name);
            character.profile_mut().medals.push(medal);
        }
        Ok(())
    }

    fn apply_engagement(&mut self, battle: &Battle, engagement: &Engagement) -> FoldResult {
        let markers = engagement.all_tests().map(|test| test.to);
        for marker in markers.chain(engagement.marker) {
            self.require_on_board(Member::Unit(engagement.unit), marker)?;
        }

        let today = self.date;
        let pace = self.rules.pace;
        let unit = self.unit_mut(engagement.unit)?;
        unit.apply_engagement(engagement, battle.fled_back_in, today, &pace)?;
        if engagement.honour && !unit.profile.honours.contains(&battle.name) {
            unit.profile_mut().honours.push(battle.name.clone());
        }
        Ok(())
    }

    /// Takes men from the ranks, or brings stragglers back. Attrition never takes a unit's last
    /// man, so it cannot stand in the way of correcting an earlier battle.
    pub(super) fn apply_attrition(&mut self, attrition: &Attrition) -> FoldResult {
        for part in &attrition.units {
            let unit = self.unit_mut(part.unit)?;
            if attrition.cause == AttritionCause::Rest {
                let back = part.men.min(unit.stragglers);
                unit.stragglers = unit.stragglers.saturating_sub(back);
                unit.strength += back;
            } else {
                let lost = part.men.min(unit.men_to_spare());
                unit.lose(lost)?;
                unit.stragglers += part.stragglers.min(lost);
            }
        }
        Ok(())
    }

    pub(super) fn apply_test(&mut self, taken: &TestTaken) -> FoldResult {
        self.require_on_board(taken.who, taken.test.to)?;
        self.condition_mut(taken.who)?.apply_test(&taken.test);
        match taken.who {
            Member::Unit(id) if taken.casualty => self.unit_mut(id)?.lose(Strength(1))?,
            Member::Character(id) if taken.casualty => {
                self.character_mut(id)?.fate = Fate::BrokenDown
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn apply_replacements(&mut self, draft: &ReplacementDraft) -> FoldResult {
        let rules = self.rules.clone();
        let unit = self.unit_mut(draft.unit)?;
        unit.take_replacements(draft.men, &rules);
        for change in &draft.counts {
            unit.count_mut(&change.name).strength += change.number;
        }
        unit.require_within_limit()
    }
}

impl Unit {
    /// Applies the unit's losses, morale tests and combat days from a battle that is fought
    /// `today`.
    pub(in crate::campaign) fn apply_engagement(
        &mut self,
        engagement: &Engagement,
        fled_back_in: u16,
        today: Date,
        pace: &Pace,
    ) -> FoldResult {
        self.lose(engagement.lost.total())?;
        self.expect_back(engagement.lost.wounded, engagement.back_in, today);
        self.expect_back(engagement.lost.fled, fled_back_in, today);
        for change in &engagement.counts {
            self.lose_count(&change.name, change.number)?;
        }

        for test in engagement.all_tests() {
            self.condition.apply_test(test);
        }
        if let Some(marker) = engagement.marker {
            self.condition.place_marker(marker);
        }
        if let Some(days) = engagement.shaken_days {
            self.condition.shaken_days = self.condition.shaken_days.max(days);
        }
        self.condition.add_battle(engagement.days, pace);
        // Being pinned in a game ends with that game.
        if !engagement.in_play.is_empty() {
            self.condition.pinned = false;
        }
        Ok(())
    }

    /// Notes that some of the unit's lost men will return after so many days, or at once for 0.
    fn expect_back(&mut self, men: Strength, days: u16, today: Date) {
        if days == 0 {
            self.strength += men;
        } else if !men.is_zero() {
            self.away.push(Absence {
                back: today.plus(days),
                men,
            });
        }
    }

    /// Adds green men, who dilute the unit's experience.
    pub(in crate::campaign) fn take_replacements(&mut self, men: Strength, rules: &Rulebook) {
        self.condition.take_replacements(self.strength, men, rules);
        self.strength += men;
    }

    /// The unit's count of this name, such as "guns". It is added at zero if the unit has none.
    pub(super) fn count_mut(&mut self, name: &str) -> &mut Count {
        let index = self
            .counts
            .iter()
            .position(|count| count.name == name)
            .unwrap_or_else(|| {
                self.counts.push(Count {
                    name: name.to_owned(),
                    strength: Strength::ZERO,
                    establishment: Strength::ZERO,
                });
                self.counts.len() - 1
            });
        &mut self.counts[index]
    }
}
