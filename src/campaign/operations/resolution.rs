//! Settles a contact (a meeting of hostile forces) by the rule tables, without playing a game. A
//! table by throw is applied in `opposed_throw`, and one by weight here: each unit takes a morale
//! test, and its strength counts for more or less by how it did. The sum for a group of allies is
//! its *weight*, and the ratio of the weights gives the result and the losses.

use std::cmp::Reverse;

use super::{Assessment, ForceDice, opposed_throw};
use crate::campaign::fact::{Battle, CharacterPart, Engagement, Settlement, SideResult};
use crate::campaign::roster::{CountChange, Unit};
use crate::campaign::theatre::{Contact, Position};
use crate::campaign::{Node, SideId, State};
use crate::dice::Dice;
use crate::rules::contact::{Resolution, WeightTable};
use crate::rules::experience::{BattleResult, Purpose, Strength, TestResult};

/// A limit on weights, which keeps their arithmetic within 64 bits.
const MAX_WEIGHT: u64 = 1 << 40;

/// Allied sides that fight together in a contact.
struct Coalition<'a> {
    sides: Vec<SideId>,
    is_attacking: bool,
    /// Each of their units, with its morale test. Baggage and broken units take none.
    tested: Vec<(&'a Unit, Option<TestResult>)>,
    weight: u64,
}

impl State {
    /// Whether a side is the attacker in a contact, or an ally of the attacker.
    pub fn is_attacking(&self, contact: &Contact, side: SideId) -> bool {
        !self.theatre.are_hostile(side, contact.attacker)
    }

    /// A name for the battle that settles a contact, from where it is.
    pub fn battle_name(&self, contact: &Contact) -> String {
        match contact.site {
            Position::Away => format!("The action of {}", self.date),
            Position::At(place) => self.theatre.place_name(place).to_owned(),
            Position::Road(leg) => format!("The {} road", self.theatre.place_name(leg.to)),
        }
    }

    /// The battle that the campaign's table makes of a contact.
    pub fn resolved_battle(&self, contact: &Contact, dice: &mut ForceDice) -> Battle {
        match &self.rules.operations.resolution {
            Resolution::ByThrow(table) => {
                let mut battle = self.unfought_battle(contact);
                if let Some(assessment) = Assessment::of(self, contact, table) {
                    opposed_throw::fight(self, table, &assessment, dice, &mut battle);
                }
                battle
            }
            Resolution::ByWeight(table) => self.weighed_battle(contact, table, dice),
        }
    }

    /// The battle that a table by weight makes of a contact. The heaviest coalition is compared
    /// with the next heaviest, and any others fare as that one does.
    fn weighed_battle(
        &self,
        contact: &Contact,
        table: &WeightTable,
        dice: &mut ForceDice,
    ) -> Battle {
        let mut coalitions: Vec<Coalition> = self
            .theatre
            .coalitions(contact.sides.iter().copied())
            .into_iter()
            .map(|sides| self.test_coalition(contact, sides, table, dice))
            .collect();
        let mut battle = self.unfought_battle(contact);
        battle.account = vec![self.account_of(&coalitions)];

        // Defenders hold on in a tie.
        coalitions.sort_by_key(|coalition| (Reverse(coalition.weight), coalition.is_attacking));
        let weight_at = |rank: usize| coalitions.get(rank).map_or(0, |coalition| coalition.weight);
        let row = table.row_for(weight_at(0), weight_at(1));

        let mut engagements = Vec::new();
        for (rank, coalition) in coalitions.iter().enumerate() {
            let is_heaviest = rank == 0;
            let percent_lost = if is_heaviest {
                row.stronger_loses
            } else {
                row.weaker_loses
            };
            let result = match (row.decides, is_heaviest) {
                (false, _) => BattleResult::Draw,
                (true, true) => BattleResult::Victory,
                (true, false) => BattleResult::Defeat,
            };

            for entry in &mut battle.sides {
                if coalition.sides.contains(&entry.side) {
                    entry.result = result;
                }
            }
            for &(unit, test) in &coalition.tested {
                engagements.push(Engagement {
                    in_play: test.into_iter().collect(),
                    ..self.engagement_losing(unit, result, percent_lost)
                });
            }
        }

        engagements.sort_by_key(|engagement| engagement.unit);
        battle.units = engagements.into();
        battle
    }

    /// Throws a test for each unit of these allied sides, and adds up their weight.
    fn test_coalition<'a>(
        &'a self,
        contact: &'a Contact,
        sides: Vec<SideId>,
        table: &WeightTable,
        dice: &mut ForceDice,
    ) -> Coalition<'a> {
        let is_attacking = sides.iter().all(|&side| self.is_attacking(contact, side));
        let situation = self.situation(Purpose::Battle {
            attacking: is_attacking,
        });

        let mut tested = Vec::new();
        let mut weight = 0;
        for force in self
            .forces_in(contact)
            .filter(|force| sides.contains(&force.side))
        {
            for unit in self.units_of(force) {
                let threw = dice.roll(self, force, Dice::TWO_D6);
                let test = self
                    .rules
                    .test(&unit.condition, &situation, threw)
                    .filter(|_| !unit.profile.takes_no_tests);
                let counts: u64 = unit
                    .counts
                    .iter()
                    .map(|count| u64::from(count.strength.0))
                    .sum();
                let men = u64::from(unit.strength.0) + counts * u64::from(table.count_worth);
                weight += men * test.map_or(0, |test| table.weight(test.grade())) / 100;
                tested.push((unit, test));
            }
        }

        let defended_place = match contact.site {
            Position::At(place) if !is_attacking => self.theatre.places.get(&place),
            _ => None,
        };
        let percent = defended_place.map_or(100, |place| table.defending[place.country as usize]);
        Coalition {
            sides,
            is_attacking,
            tested,
            weight: weight.min(MAX_WEIGHT) * u64::from(percent) / 100,
        }
    }

    /// The sentence for the battle's log, which gives each coalition's weight.
    fn account_of(&self, coalitions: &[Coalition]) -> String {
        let weighed = |coalition: &Coalition| {
            let names = coalition
                .sides
                .iter()
                .map(|&side| self.name(Node::Side(side)));
            format!(
                "{} weighed {}",
                crate::text::listed(names),
                coalition.weight
            )
        };

        let weights: Vec<String> = coalitions.iter().map(weighed).collect();
        format!(
            "Resolved by the table. After their tests, {}.",
            weights.join("; ")
        )
    }

    /// A unit's part in the battle, if it loses this percentage of its men and of its guns and
    /// other counts.
    fn engagement_losing(&self, unit: &Unit, result: BattleResult, percent: u8) -> Engagement {
        let lost = |strength: Strength| strength.share(percent.min(100).into(), 100);
        let counts = unit.counts.iter().map(|count| CountChange {
            name: count.name.clone(),
            number: lost(count.strength),
        });

        Engagement {
            counts: counts.filter(|change| !change.number.is_zero()).collect(),
            ..Engagement::proposed(self, unit.id, result, lost(unit.strength))
        }
    }

    /// A drawn battle of everyone in a contact, with no losses, for the result to be filled in.
    pub fn unfought_battle(&self, contact: &Contact) -> Battle {
        let result = BattleResult::Draw;
        let sides = contact.sides.iter().map(|&side| SideResult {
            side,
            result,
            attacking: self.is_attacking(contact, side),
        });

        let mut units = Vec::new();
        let mut characters = Vec::new();
        for member in self.members_in(contact) {
            match member {
                Node::Unit(unit) => {
                    units.push(Engagement::proposed(self, unit, result, Strength::ZERO))
                }
                Node::Character(character) => {
                    characters.push(CharacterPart::unhurt(self, character))
                }
                Node::Side(_) | Node::Formation(_) => {}
            }
        }

        Battle {
            sides: sides.collect(),
            units: units.into(),
            characters,
            settles: Some(Settlement::of(contact.id)),
            ..Battle::named(self, self.battle_name(contact))
        }
    }
}
