//! Finds a new commander for each force, and each command of an army list, whose own is dead,
//! captured or retired.

use super::Composer;
use crate::army::General;
use crate::campaign::fact::{Additions, ForceEvent};
use crate::campaign::roster::{Character, CharacterProfile, MAX_NAME};
use crate::campaign::theatre::Force;
use crate::campaign::{CharacterId, FormationId, Node, Refusal, State};
use crate::text::shortened;

impl Composer<'_> {
    /// Gives each force whose commander is lost to the most experienced character who is with it,
    /// and each of a list's commands whose general is lost to a new one.
    pub(super) fn appoint_successors(&mut self) -> Result<(), Refusal> {
        let state = self.state().clone();
        for force in state.active_forces() {
            if lost_character(&state, force.commander).is_some()
                && let Some(deputy) = deputy_in(self.state(), force)
            {
                self.proposal
                    .change_map([ForceEvent::CommanderSet(Some(deputy)).of(force.id)])?;
            }
        }

        for army in state.armies.iter() {
            self.replace_lost_generals(army.formation)?;
        }

        let state = self.state().clone();
        for force in state.active_forces() {
            if let Some(lost) = lost_character(&state, force.commander) {
                self.appoint_a_newcomer(force, lost)?;
            }
        }
        Ok(())
    }

    fn replace_lost_generals(&mut self, formation: FormationId) -> Result<(), Refusal> {
        let state = self.state().clone();
        let Some(army) = state
            .armies
            .get(formation)
            .filter(|army| army.list.kind().has_ranked_generals())
        else {
            return Ok(());
        };

        for (&line, &general) in &army.generals {
            let has_troops = army
                .member(line)
                .is_some_and(|member| state.is_serving(member));
            let Some(lost) = lost_character(&state, Some(general)).filter(|_| has_troops) else {
                continue;
            };
            let Some(mut list) = self.establishment_of(formation) else {
                continue;
            };

            // A general is known to be new by his new name.
            let name = name_of_successor(lost);
            let description = format!("{name} took command");
            let personalities = list
                .catalogue
                .iter()
                .flat_map(|catalogue| &catalogue.personalities);
            let plainest = personalities.min_by_key(|personality| personality.modifier().abs());
            let personality = plainest.cloned().unwrap_or_default();
            if let Some(general) = list.line_mut(line).and_then(|line| line.general.as_mut()) {
                *general = General {
                    name,
                    personality,
                    ..general.clone()
                };
                self.revise_army(formation, list, description)?;
            }
        }
        Ok(())
    }

    fn appoint_a_newcomer(&mut self, force: &Force, lost: &Character) -> Result<(), Refusal> {
        let profile = CharacterProfile {
            name: name_of_successor(lost),
            ..CharacterProfile::default()
        };
        let id = self.ids.character();
        let condition = self.state().rules.new_unit_condition();
        let characters = vec![Character::new(id, lost.parent, profile, condition)];

        self.enter(
            Additions {
                characters,
                ..Additions::default()
            }
            .into(),
        )?;
        self.proposal
            .change_map([ForceEvent::CommanderSet(Some(id)).of(force.id)])
    }
}

/// The character, if he is on the roster but is dead, captured or retired.
fn lost_character(state: &State, id: Option<CharacterId>) -> Option<&Character> {
    state
        .characters
        .get(id?)
        .filter(|character| !character.disbanded && character.fate.is_final())
}

/// The most experienced character who serves with one of a force's units, or in its formation, and
/// commands no force yet.
fn deputy_in(state: &State, force: &Force) -> Option<CharacterId> {
    let formations = state
        .units_of(force)
        .map(|unit| unit.parent)
        .filter(|parent| !matches!(parent, Node::Side(_)));
    let posts: Vec<Node> = force
        .units
        .iter()
        .copied()
        .map(Node::Unit)
        .chain(formations)
        .collect();
    let is_with_it =
        |character: &&Character| character.is_serving() && posts.contains(&character.parent);
    let has_no_command = |character: &&Character| {
        state
            .active_forces()
            .all(|other| other.commander != Some(character.id))
    };
    let deputy = state
        .characters
        .iter()
        .filter(is_with_it)
        .filter(has_no_command)
        .max_by_key(|character| character.profile.career.experience);
    deputy.map(|character| character.id)
}

/// A name to be going on with, which the user can change.
fn name_of_successor(lost: &Character) -> String {
    shortened(&format!("Successor to {}", lost.profile.name), MAX_NAME)
}
