//! The result of a finished game: who won, and what happened to each participant. Every game
//! reports its result in this one form, and [`GameResult::to_battle`] turns it into a battle for
//! the campaign's journal, scaling figures lost on the table to men lost on the roster.

use super::roster_link;
use crate::campaign::fact::{Battle, CharacterPart, Engagement, SideResult};
use crate::campaign::roster::{CountChange, Fate, Measure, Unit};
use crate::campaign::{CharacterId, Member, State};
use crate::rules::experience::{BattleResult, CombatDays, Losses, Rounding, Strength, TestResult};
use crate::rules::{Team, Who};
use crate::text::counted;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameResult {
    pub attacker: Option<Team>,
    pub winner: Option<Team>,
    /// Whether whole units fought, and so gain days of combat experience. A duel is no battle.
    pub is_battle: bool,
    /// Whether the units must still take their morale tests, because the game had none of its own.
    pub owes_tests: bool,
    /// The name of the bridge or other objective that was blown up.
    pub destroyed: Option<String>,
    pub participants: Vec<Participant>,
}

/// What happened to one unit or one man in a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Participant {
    pub who: Who,
    pub team: Team,
    /// The command that a unit fought in, which tells it from others of the same name.
    pub command: Option<String>,
    /// The number of figures that stood for the whole unit. With `None`, losses are single men.
    pub figures: Option<u32>,
    /// Whether those figures are elements. A unit that is counted in elements then loses them one
    /// for one, since only a part of it may have been on the table.
    pub counts_elements: bool,
    pub lost: u32,
    pub fled: u32,
    /// The morale tests taken during the game.
    pub tests: Vec<TestResult>,
    pub wounds: u8,
    pub fate: Option<Fate>,
    pub medal: Option<String>,
    /// What a man did, as a phrase such as `blew the charge`.
    pub deeds: String,
}

impl Participant {
    /// A participant to whom nothing has happened.
    pub fn new(who: &Who, team: Team) -> Self {
        Self {
            who: who.clone(),
            team,
            ..Self::default()
        }
    }

    /// A single man. If he is only one of a unit's men, any fate makes him a loss to the unit.
    pub fn one_man(who: &Who, team: Team, wounds: u8, fate: Option<Fate>) -> Self {
        Self {
            wounds,
            fate,
            lost: fate.is_some().into(),
            ..Self::new(who, team)
        }
    }

    /// What happened, in a line: `lost 4 of 20; 2 fled; took 3 tests`.
    pub fn summary(&self) -> String {
        let mut clauses = Vec::new();
        match self.figures {
            _ if self.lost == 0 => {}
            Some(figures) => clauses.push(format!("lost {} of {figures}", self.lost)),
            None if self.fate.is_none() => clauses.push(format!("lost {}", self.lost)),
            None => {}
        }
        if self.fled > 0 {
            clauses.push(format!("{} fled", self.fled));
        }
        if !self.tests.is_empty() {
            clauses.push(format!("took {}", counted(self.tests.len(), "test")));
        }
        if !self.deeds.is_empty() {
            clauses.push(self.deeds.clone());
        }
        if self.wounds > 0 {
            clauses.push(counted(self.wounds.into(), "wound"));
        }
        if let Some(fate) = self.fate {
            clauses.push(fate.to_string().to_lowercase());
        }
        if clauses.is_empty() {
            clauses.push("unhurt".to_owned());
        }

        let summary = clauses.join("; ");
        match &self.medal {
            Some(medal) => format!("{summary}. {medal}"),
            None => summary,
        }
    }

    /// The unit's share of a battle, with its lost figures scaled to men.
    fn engagement(&self, state: &State, unit: &Unit, result: BattleResult) -> Engagement {
        let is_one_for_one = self.counts_elements && unit.profile.measure == Measure::Elements;
        let mut roller = state.dice_for_losses(unit.id);
        let rounding = Rounding::thrown(&mut roller);
        let to_men = |lost| {
            let men = match self.figures.filter(|_| !is_one_for_one) {
                Some(figures) => unit.strength.rounded_share(lost, figures, rounding),
                None => Strength(lost),
            };
            men.min(unit.strength)
        };
        let casualties = to_men(self.lost);

        let mut engagement = Engagement::thrown(state, unit.id, result, casualties, &mut roller);
        if self.fate == Some(Fate::Killed) {
            engagement.lost = Losses {
                dead: casualties,
                ..Losses::default()
            };
        }
        engagement.lost.fled = to_men(self.lost + self.fled).saturating_sub(casualties);
        engagement.in_play = self.tests.clone().into();

        // A unit with no figures left on the table has abandoned its guns and vehicles.
        if self.figures == Some(self.lost + self.fled) {
            let abandoned = unit.counts.iter().filter(|count| !count.strength.is_zero());
            engagement.counts = abandoned
                .map(|count| CountChange {
                    name: count.name.clone(),
                    number: count.strength,
                })
                .collect();
        }
        engagement
    }

    fn character_part(&self, state: &State, character: CharacterId) -> CharacterPart {
        CharacterPart {
            wounds: self.wounds,
            fate: self.fate,
            medal: self.medal.clone().unwrap_or_default(),
            deeds: self.deeds.clone(),
            ..CharacterPart::unhurt(state, character)
        }
    }
}

impl GameResult {
    fn result_for(&self, team: Team) -> BattleResult {
        match self.winner {
            None => BattleResult::Draw,
            Some(winner) if winner == team => BattleResult::Victory,
            Some(_) => BattleResult::Defeat,
        }
    }

    /// The battle to record in a campaign. It has every participant who is on the roster, and, if
    /// whole units fought, the characters who serve with them. `account` is the game's log.
    pub fn to_battle(&self, state: &State, name: String, account: Vec<String>) -> Battle {
        let mut sides = Vec::<SideResult>::new();
        let mut units = Vec::<Engagement>::new();
        let mut characters = Vec::new();

        for part in &self.participants {
            let Some(member) = roster_link::linked_member(&part.who)
                .filter(|&member| state.is_on_roster(member.into()))
            else {
                continue;
            };
            let result = self.result_for(part.team);
            if let Some(side) = state.side_of(member.into())
                && sides.iter().all(|known| known.side != side)
            {
                sides.push(SideResult {
                    side,
                    result,
                    attacking: self.attacker == Some(part.team),
                });
            }

            match member {
                Member::Unit(id) => {
                    let Some(unit) = state.units.get(id) else {
                        continue;
                    };
                    let mut engagement = part.engagement(state, unit, result);
                    if !self.is_battle {
                        engagement.days = CombatDays(0);
                    }
                    add_or_merge(&mut units, engagement, unit);
                }
                Member::Character(id) => characters.push(part.character_part(state, id)),
            }
        }

        if self.is_battle {
            for character in units
                .iter()
                .flat_map(|engagement| state.serving_with(engagement.unit))
            {
                if characters.iter().all(|part| part.character != character.id) {
                    characters.push(CharacterPart::unhurt(state, character.id));
                }
            }
        }
        Battle {
            sides,
            units: units.into(),
            characters,
            account,
            ..Battle::named(state, name)
        }
    }
}

/// Adds a unit's engagement, or only its losses if it has one already. That happens when several
/// of its men take part singly, as in a relay of runners.
fn add_or_merge(engagements: &mut Vec<Engagement>, new: Engagement, unit: &Unit) {
    match engagements.iter_mut().find(|known| known.unit == unit.id) {
        Some(known) => {
            known.lost.dead = (known.lost.dead + new.lost.casualties()).min(unit.strength);
        }
        None => engagements.push(new),
    }
}
