//! Battles that the players have fought without the umpire, and report to him. A contact is a
//! meeting of hostile forces that has yet to be settled.

use crate::campaign::fact::{Answer, Battle, Engagement};
use crate::campaign::roster::Unit;
use crate::campaign::theatre::{Contact, Player};
use crate::campaign::{Campaign, ContactId, Node, SideId, State};
use crate::rules::experience::{BattleResult, Strength};
use crate::text::same_name;

/// A unit for which a player may report losses.
pub struct UnitInContact<'a> {
    pub unit: &'a Unit,
    pub contact: ContactId,
    /// Its name, with a number if he has an earlier one of that name in contact.
    pub label: String,
}

impl State {
    /// The contacts that a player's forces are in.
    pub fn contacts_of<'a>(&'a self, player: &'a Player) -> impl Iterator<Item = &'a Contact> {
        self.contacts().filter(|contact| {
            self.forces_in(contact)
                .any(|force| self.is_played_by(force, player))
        })
    }

    pub fn units_in_contact<'a>(&'a self, player: &'a Player) -> Vec<UnitInContact<'a>> {
        let mut listed: Vec<UnitInContact> = Vec::new();
        for force in self.forces_played_by(player) {
            let Some(contact) = self.contact_of(force.id) else {
                continue;
            };
            for unit in self.units_of(force) {
                let name = &unit.profile.name;
                let label = match listed
                    .iter()
                    .filter(|other| same_name(&other.unit.profile.name, name))
                    .count()
                {
                    0 => name.clone(),
                    namesakes => format!("{name} (no. {})", namesakes + 1),
                };
                listed.push(UnitInContact {
                    unit,
                    contact: contact.id,
                    label,
                });
            }
        }
        listed
    }
}

impl Campaign {
    /// The battle as the players in a contact have reported it, for the umpire to confirm. A side
    /// that has said nothing has the result that follows from the first report, and no losses.
    /// `None` if nobody has reported one.
    pub fn reported_battle(&self, contact: &Contact) -> Option<Battle> {
        let state = self.state();
        let mut results: Vec<(SideId, BattleResult)> = Vec::new();
        let mut losses = Vec::new();
        for player in state.players_of(state.forces_in(contact)) {
            if let Some(reply) = self.answer_of(&player, contact)
                && let Answer::Fought(result) = reply.answer
            {
                results.push((player.side, result));
                losses.extend_from_slice(&reply.losses);
            }
        }

        let &(_, first_result) = results.first()?;
        let result_of = |side| {
            let friends = results
                .iter()
                .find(|(other, _)| !state.theatre.are_hostile(side, *other));
            friends.map_or(opposite(first_result), |&(_, result)| result)
        };

        let mut battle = state.unfought_battle(contact);
        for entry in &mut battle.sides {
            entry.result = result_of(entry.side);
        }
        for part in &mut battle.units {
            let unit = state.units.get(part.unit)?;
            let reported = losses.iter().find(|(id, _)| *id == unit.id);
            let casualties = reported.map_or(Strength::ZERO, |&(_, men)| men.min(unit.strength));
            let result = result_of(state.side_of(Node::Unit(unit.id))?);
            *part = Engagement::thrown(
                state,
                unit.id,
                result,
                casualties,
                &mut state.dice_for_losses(unit.id),
            );
        }
        Some(battle)
    }
}

fn opposite(result: BattleResult) -> BattleResult {
    match result {
        BattleResult::Victory => BattleResult::Defeat,
        BattleResult::Draw => BattleResult::Draw,
        BattleResult::Defeat => BattleResult::Victory,
    }
}
