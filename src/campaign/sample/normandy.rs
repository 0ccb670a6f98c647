//! Fifty days of an invented fight in the bocage.

use std::sync::Arc;

use serde::Deserialize;
use strum::VariantArray;

use super::Umpire;
use crate::campaign::fact::{Additions, Fact, Tests};
use crate::campaign::roster::{Character, CharacterProfile, Commander, Count, Formation, Side, Unit, UnitProfile};
use crate::campaign::{Campaign, Date, Header, Ids, Member, Node, Refusal, SideId, UnitId};
use crate::dice::{Dice, Roller};
use crate::resources::built_in;
use crate::rules::edna::Edna;
use crate::rules::experience::{Condition, Duty, Purpose, Shock, Situation, Strength};
use crate::rules::rulebook::Rulebook;

const UNITS_A_SIDE_IN_BATTLE: usize = 5;

#[derive(Deserialize)]
struct Script {
    name: String,
    start: Date,
    days: u16,
    seed: u64,
    sides: [Group<Group<UnitScript>>; 2],
    battles: Vec<BattleScript>,
}

#[derive(Deserialize)]
struct Group<T> {
    name: String,
    holds: Vec<T>,
}

#[derive(Deserialize)]
struct UnitScript {
    name: String,
    kind: String,
    men: Strength,
    edna: Edna,
    /// The day on which it first goes into the line.
    arrives: u16,
    #[serde(default)]
    counts: Vec<Count>,
    commander: Option<CharacterProfile>,
}

#[derive(Deserialize)]
struct BattleScript {
    day: u16,
    name: String,
    first_side_attacks: bool,
}

pub fn normandy() -> Result<Campaign, Refusal> {
    let script: Script = built_in(include_str!("../../../resources/samples/normandy.json"));
    let rules = Arc::new(Rulebook::default());
    let header = Header { name: script.name, start: script.start, rules: rules.clone() };
    let mut umpire = Umpire { campaign: Campaign::new(header), roller: Roller::seeded(script.seed) };
    let (armies, arrivals) = muster(script.sides, &rules);
    let sides = [armies.sides[0].id, armies.sides[1].id];
    umpire.campaign.record(armies.into())?;

    let mood = |unit: &Unit| unit.condition.marker.square().map(|square| rules.board.row(square).modifier);
    for day in 0..=script.days {
        if day > 0 {
            umpire.campaign.record(Fact::Advance { days: 1 })?;
        }
        let recovered = |unit: &Unit| unit.condition.duty == Duty::Rest && mood(unit) >= Some(0);
        umpire.assign(&umpire.units(|unit| recovered(unit) || arrivals.contains(&(unit.id, day))), Duty::Line)?;
        umpire.assign(&umpire.units(|unit| mood(unit) < Some(-1)), Duty::Rest)?;
        if day % 10 == 5 {
            umpire.reinforce(|unit| unit.shortfall() > unit.establishment.share(1, 3))?;
        }
        if let Some(battle) = script.battles.iter().find(|battle| battle.day == day) {
            let [attacker, defender] = if battle.first_side_attacks { sides } else { [sides[1], sides[0]] };
            let units = sides.map(|side| umpire.pick_from_line(side, UNITS_A_SIDE_IN_BATTLE)).concat();
            umpire.fight(battle.name.clone(), attacker, defender, &units)?;
        } else if day % 2 == 0 {
            umpire.shock(sides[usize::from(day / 2 % 2)])?;
        }
    }
    Ok(umpire.campaign)
}

/// The two armies, and the day on which each unit arrives.
fn muster(sides: [Group<Group<UnitScript>>; 2], rules: &Rulebook) -> (Additions, Vec<(UnitId, u16)>) {
    let (mut ids, mut armies, mut arrivals) = (Ids::default(), Additions::default(), Vec::new());
    for side in sides {
        let side_id = ids.side();
        armies.sides.push(Side::new(side_id, side.name));
        for formation in side.holds {
            let parent = ids.formation();
            armies.formations.push(Formation::new(parent, formation.name, Node::Side(side_id)));
            for UnitScript { name, kind, men, edna, arrives, counts, commander } in formation.holds {
                let (id, condition) = (ids.unit(), Condition::fresh(edna, &rules.board));
                let officer =
                    commander.map(|profile| Character::new(ids.character(), Node::Unit(id), profile, condition));
                let commander = officer.as_ref().map(|officer| Commander::Character(officer.id));
                let profile = UnitProfile { name, kind, commander, ..UnitProfile::default() };
                armies.units.push(Unit { counts, ..Unit::new(id, Node::Formation(parent), profile, men, condition) });
                armies.characters.extend(officer);
                arrivals.push((id, arrives));
            }
        }
    }
    (armies, arrivals)
}

impl Umpire {
    fn pick_from_line(&mut self, side: SideId, most: usize) -> Vec<UnitId> {
        let state = self.campaign.state();
        let mut units = self.units(|unit| {
            unit.condition.duty == Duty::Line
                && state.can_test(Member::Unit(unit.id))
                && state.side_of(unit.parent) == Some(side)
        });
        while units.len() > most {
            units.remove(self.roller.below(units.len() as u32) as usize);
        }
        units
    }

    fn shock(&mut self, side: SideId) -> Result<(), Refusal> {
        let shock = Shock::VARIANTS[self.roller.below(Shock::VARIANTS.len() as u32) as usize];
        let (purpose, under_fire) = (Purpose::Shock(shock), shock == Shock::Bombardment);
        let victims = self.pick_from_line(side, 1);
        let state = self.campaign.state();
        let situation = Situation { under_fire, ..state.situation(purpose) };
        let taken = victims
            .iter()
            .filter_map(|&unit| state.testing(Member::Unit(unit), &situation, self.roller.roll(Dice::TWO_D6)));
        let tests = Tests { purpose, under_fire, modifier: 0, taken: taken.collect() };
        if tests.taken.is_empty() { Ok(()) } else { self.campaign.record(Fact::Tests(tests)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::experience::Stage;

    #[test]
    fn the_sample_is_fifty_days_in_with_every_stage_present() {
        let campaign = normandy().unwrap();
        let state = campaign.state();
        assert_eq!(state.date.days_since(state.start), 50);
        assert_eq!(state.standing_sides().count(), 2);
        assert!(state.standing_units().count() >= 24);
        for &stage in Stage::VARIANTS {
            assert!(state.standing_units().any(|unit| state.rules.stage(&unit.condition) == stage), "{stage}");
        }
    }
}
