//! Plays the umpire's part in a sample campaign. It gives commands as a user would, and throws dice
//! for the results and losses that a game on the table would have given.

use crate::campaign::command::{RosterCommand, Span};
use crate::campaign::fact::{Battle, CharacterPart, Engagement, ReplacementDraft, SideResult};
use crate::campaign::roster::{CountChange, Unit};
use crate::campaign::{Campaign, Command, Node, Refusal, SideId, State, UnitId};
use crate::dice::{Dice, Roller};
use crate::rules::experience::{BattleResult, Duty, Strength};

/// A sample campaign that is being played, and the dice that play it.
pub(super) struct AutoUmpire {
    pub campaign: Campaign,
    pub roller: Roller,
}

impl AutoUmpire {
    /// The units on the roster that pass a test.
    pub fn units(&self, wanted: impl Fn(&Unit) -> bool) -> Vec<UnitId> {
        self.campaign
            .state()
            .current_units()
            .filter(|unit| wanted(unit))
            .map(|unit| unit.id)
            .collect()
    }

    pub fn give(&mut self, command: impl Into<Command>) -> Result<(), Refusal> {
        self.campaign.perform_as_umpire(command)
    }

    pub fn pass_a_day(&mut self) -> Result<(), Refusal> {
        self.give(Command::advance(Span::Days(1)))
    }

    /// Puts units on a duty. It is no error if they are all on it already.
    pub fn assign(&mut self, units: &[UnitId], duty: Duty) -> Result<(), Refusal> {
        let who = units.iter().copied().map(Node::Unit).collect();
        match self.give(RosterCommand::Assign { who, duty }) {
            Err(Refusal::NoChange) => Ok(()),
            outcome => outcome,
        }
    }

    /// Brings the units that pass a test up to full strength.
    pub fn reinforce(&mut self, wanted: impl Fn(&Unit) -> bool) -> Result<(), Refusal> {
        let drafts = self
            .campaign
            .state()
            .current_units()
            .filter(|unit| wanted(unit))
            .map(ReplacementDraft::to_full_strength);
        let drafts: Vec<ReplacementDraft> = drafts.filter(|draft| !draft.is_empty()).collect();

        if drafts.is_empty() {
            Ok(())
        } else {
            self.give(RosterCommand::SendReplacements(drafts))
        }
    }

    /// Records a battle of these units, with a random result. Each character with them is wounded
    /// on a 2 or 3 with two dice.
    pub fn fight(
        &mut self,
        name: String,
        attacker: SideId,
        defender: SideId,
        units: &[UnitId],
    ) -> Result<(), Refusal> {
        let result = BattleResult::roll(&mut self.roller);
        let sides = [
            SideResult {
                side: attacker,
                result,
                attacking: true,
            },
            SideResult {
                side: defender,
                result: result.opposite(),
                attacking: false,
            },
        ];

        let state = self.campaign.state();
        let engaged = units
            .iter()
            .filter_map(|&id| state.units.get(id))
            .map(|unit| {
                let [attackers, defenders] = sides;
                let is_attacking = state.side_of(unit.parent) == Some(attacker);
                let side = if is_attacking { attackers } else { defenders };
                roll_engagement(state, unit, side, &mut self.roller)
            });
        let engaged = engaged.collect();
        let present = state.characters.iter().filter(|character| {
            character.is_serving()
                && character
                    .parent
                    .unit()
                    .is_some_and(|unit| units.contains(&unit))
        });

        let characters = present.map(|character| CharacterPart {
            // A character takes one wound on a throw of 2 or 3.
            wounds: (self.roller.roll(Dice::TWO_D6).0 <= 3).into(),
            ..CharacterPart::unhurt(state, character.id)
        });
        let battle = Battle {
            sides: sides.into(),
            units: engaged,
            characters: characters.collect(),
            ..Battle::named(state, name)
        };
        self.give(battle)
    }
}

/// Throws for a unit's part in a battle. Each kind of gun or vehicle that it has several of loses
/// one if a die shows 1 to 3, and a winner who throws 2 or 3 in a morale test earns an honour.
fn roll_engagement(
    state: &State,
    unit: &Unit,
    side: SideResult,
    roller: &mut Roller,
) -> Engagement {
    let casualties = side.result.roll_losses(unit.strength, roller);
    let mut engagement = Engagement::thrown(state, unit.id, side.result, casualties, roller);
    let knocked_out = unit
        .counts
        .iter()
        .filter(|count| count.strength.0 > 1 && roller.roll(Dice::D6).0 <= 3);
    engagement.counts = knocked_out
        .map(|count| CountChange {
            name: count.name.clone(),
            number: Strength(1),
        })
        .collect();
    engagement.roll_tests(state, unit, side.attacking, roller);
    engagement.honour = side.result == BattleResult::Victory
        && engagement.tests.iter().any(|test| test.threw.0 <= 3);
    engagement
}
