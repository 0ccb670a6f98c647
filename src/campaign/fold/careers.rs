//! Applies the rule of careers: the experience that a battle earns, the throws on the career tables
//! that are then owed, and the effects of those throws.

use super::FoldResult;
use crate::campaign::fact::{Battle, CareerThrow, SideResult};
use crate::campaign::roster::{Career, Character, Fate, OwedThrow};
use crate::campaign::{CharacterId, Date, Member, Node, State};
use crate::rules::career::{CareerEffect, CareerTables, Feats, Occasion, Thrower};
use crate::rules::edna::Edna;
use crate::rules::experience::BattleResult;
use crate::text::same_name;

/// What a battle meant for one unit or character.
struct Participant {
    who: Member,
    feats: Feats,
    has_an_honour: bool,
    is_wounded: bool,
}

impl State {
    /// Gives experience to all who fought in a battle, and notes the throws that they owe.
    pub(super) fn award_experience(&mut self, battle: &Battle) -> FoldResult {
        let rules = self.rules.clone();
        let Some(tables) = &rules.careers else {
            return Ok(());
        };

        for side in &battle.sides {
            let outcome = self.outcome_for(side, battle);
            for part in self.participants_in(battle) {
                if self.side_of(part.who.into()) == Some(side.side) {
                    self.award_experience_to(&part, outcome, tables)?;
                }
            }
            for occasion in [Some(Occasion::Battle), outcome].into_iter().flatten() {
                self.add_owed_throws(Node::Side(side.side), Thrower::Side, occasion, tables);
            }
        }
        Ok(())
    }

    /// Whether a side had a victory, a defeat or a rout. `None` for a draw.
    fn outcome_for(&self, side: &SideResult, battle: &Battle) -> Option<Occasion> {
        let is_shaken = battle.units.iter().any(|part| {
            part.shaken_days > Some(0) && self.side_of(Node::Unit(part.unit)) == Some(side.side)
        });
        match side.result {
            BattleResult::Victory => Some(Occasion::Victory),
            BattleResult::Draw => None,
            BattleResult::Defeat if is_shaken => Some(Occasion::Rout),
            BattleResult::Defeat => Some(Occasion::Defeat),
        }
    }

    /// The parts of the characters and the units. Baggage and the like have no career.
    fn participants_in(&self, battle: &Battle) -> Vec<Participant> {
        let characters = battle.characters.iter().map(|part| Participant {
            who: Member::Character(part.character),
            feats: part.feats,
            has_an_honour: !part.medal.is_empty(),
            is_wounded: part.wounds > 0 || part.fate == Some(Fate::InHospital),
        });
        let units = battle.units.iter().map(|part| Participant {
            who: Member::Unit(part.unit),
            feats: part.feats,
            has_an_honour: part.honour,
            is_wounded: !part.lost.casualties().is_zero(),
        });
        characters
            .chain(units)
            .filter(|part| !self.takes_no_tests(part.who))
            .collect()
    }

    fn award_experience_to(
        &mut self,
        part: &Participant,
        outcome: Option<Occasion>,
        tables: &CareerTables,
    ) -> FoldResult {
        let has_won = outcome == Some(Occasion::Victory);
        let earned = tables.experience_for(part.feats, has_won, part.has_an_honour);
        let career = self.career_mut(part.who)?;
        let advances_before = tables.advances_for(career.experience);
        career.add_battle(part.feats, has_won, earned);
        let new_advances = tables.advances_for(career.experience) - advances_before;

        // Wounds come first, since the dead throw no more.
        let mut occasions = Vec::from_iter(part.is_wounded.then_some(Occasion::Wounded));
        occasions.extend(outcome);
        occasions.push(Occasion::Battle);
        occasions.extend(std::iter::repeat_n(Occasion::Advance, new_advances));

        let thrower = match part.who {
            Member::Unit(_) => Thrower::Unit,
            Member::Character(_) => Thrower::Character,
        };
        for occasion in occasions {
            self.add_owed_throws(part.who.into(), thrower, occasion, tables);
        }
        Ok(())
    }

    fn add_owed_throws(
        &mut self,
        who: Node,
        thrower: Thrower,
        occasion: Occasion,
        tables: &CareerTables,
    ) {
        for table in tables.thrown_by(thrower, occasion) {
            let owed = OwedThrow {
                who,
                table: table.name.clone(),
            };
            if self.table_for(&owed).is_some() {
                self.throws_owed.push_back(owed);
            }
        }
    }

    fn career_mut(&mut self, who: Member) -> FoldResult<&mut Career> {
        Ok(match who {
            Member::Unit(id) => &mut self.unit_mut(id)?.profile_mut().career,
            Member::Character(id) => &mut self.character_mut(id)?.profile_mut().career,
        })
    }

    /// Applies the effects of a throw, which is then no longer owed.
    pub(super) fn apply_throw(&mut self, throw: &CareerThrow) -> FoldResult {
        self.require(throw.who)?;
        let is_this_one = |owed: &OwedThrow| owed.is_settled_by(throw);
        if let Some(position) = self.throws_owed.iter().position(is_this_one) {
            self.throws_owed.remove(position);
        }

        let today = self.date;
        for effect in &throw.effects {
            if let CareerEffect::Purse(points) = *effect
                && let Some(side) = self.side_of(throw.who)
            {
                self.apply_career_payment(side, points.into());
            }
            if let Some(member) = throw.who.member() {
                self.apply_to_member(member, effect)?;
            }
            if let Node::Character(id) = throw.who {
                apply_to_character(self.character_mut(id)?, effect, today);
            }
        }

        if throw.effects.iter().any(CareerEffect::ends_a_career) {
            self.throws_owed.retain(|owed| owed.who != throw.who);
        }
        // A character who was carried off, and whose throw has not kept him out, is up again.
        if let Node::Character(id) = throw.who
            && self.is_a_table_of_wounds(&throw.table)
            && self.character_mut(id)?.profile.career.back_on.is_none()
        {
            self.recover(id)?;
        }
        Ok(())
    }

    fn is_a_table_of_wounds(&self, name: &str) -> bool {
        let table = self.rules.careers.as_ref().and_then(|set| set.table(name));
        table.is_some_and(|table| table.occasion == Occasion::Wounded)
    }

    /// Applies an effect, if it is one that units and characters share.
    fn apply_to_member(&mut self, who: Member, effect: &CareerEffect) -> FoldResult {
        match effect {
            CareerEffect::Edna(by) => {
                let edna = &mut self.condition_mut(who)?.edna;
                *edna = Edna::clamped(i32::from(edna.get()) + i32::from(*by));
            }
            CareerEffect::Characteristic { name, by } => {
                let changes = &mut self.career_mut(who)?.changes;
                let known = changes.keys().find(|known| same_name(known, name));
                let change = changes.entry(known.unwrap_or(name).clone()).or_default();
                *change = change.saturating_add(*by);
                changes.retain(|_, change| *change != 0);
            }
            CareerEffect::Trait(name) | CareerEffect::Advantage(name) => {
                add_once(&mut self.career_mut(who)?.traits, name);
            }
            CareerEffect::Reputation(by) => {
                let career = self.career_mut(who)?;
                career.reputation = career.reputation.saturating_add(*by);
            }
            _ => {}
        }
        Ok(())
    }

    /// Ends a character's days out of action.
    pub(super) fn recover(&mut self, id: CharacterId) -> FoldResult {
        let character = self.character_mut(id)?;
        character.profile_mut().career.back_on = None;
        if character.fate == Fate::InHospital {
            character.fate = Fate::Serving;
        }
        Ok(())
    }
}

/// Applies an effect, if it is one that only a character can have.
fn apply_to_character(character: &mut Character, effect: &CareerEffect, today: Date) {
    match effect {
        CareerEffect::Advantage(name) => {
            add_once(&mut character.profile_mut().fighting.advantages, name)
        }
        CareerEffect::Injury(name) => character.profile_mut().wounds.push(name.clone()),
        CareerEffect::Pips(by) => character.profile_mut().personality.change_modifier(*by),
        CareerEffect::Becomes(temper) => character.profile_mut().personality.change_temper(*temper),
        CareerEffect::Out(days) if !character.fate.is_final() => {
            let back_on = &mut character.profile_mut().career.back_on;
            *back_on = Some(today.plus(*days)).max(*back_on);
            character.fate = Fate::InHospital;
        }
        CareerEffect::Captured | CareerEffect::Dies => {
            character.profile_mut().career.back_on = None;
            character.fate = match effect {
                CareerEffect::Dies => Fate::Killed,
                _ => Fate::Captured,
            };
        }
        _ => {}
    }
}

fn add_once(names: &mut Vec<String>, name: &str) {
    if !names.iter().any(|known| same_name(known, name)) {
        names.push(name.to_owned());
    }
}
