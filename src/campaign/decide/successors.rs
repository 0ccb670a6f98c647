//! Finds a new commander for each force, and each command of an army list, whose own is dead,
//! captured or retired.

use super::Composer;
use crate::army::{General, PartId};
use crate::campaign::fact::{Additions, Fact, ForceEvent};
use crate::campaign::roster::{Character, CharacterProfile, MAX_NAME};
use crate::campaign::theatre::Force;
use crate::campaign::{CharacterId, FormationId, Node, Refusal, State};
use crate::text::shortened;

impl Composer<'_> {
    /// Fills the posts of each commander who is lost, as the consequences of one entry about him.
    pub(super) fn appoint_successors(&mut self) -> Result<(), Refusal> {
        let state = self.state().clone();
        let has_a_post = |character: CharacterId| {
            state.commands_a_force(character) || !commands_led_by(&state, character).is_empty()
        };

        for lost in state.characters.iter() {
            if state.is_lost_for_good(lost.id) && has_a_post(lost.id) {
                let succession = self.proposal.enter(Fact::Succession(lost.id))?;
                self.because_of(succession, |composer| composer.fill_the_posts_of(lost))?;
            }
        }
        Ok(())
    }

    /// Gives each of his forces to the most experienced character who is with it, and his command
    /// in a list to a new general. A force that is still without a leader gets a newcomer.
    fn fill_the_posts_of(&mut self, lost: &Character) -> Result<(), Refusal> {
        let state = self.state().clone();
        for force in state.forces_led_by(lost.id) {
            if let Some(deputy) = deputy_in(self.state(), force) {
                self.proposal
                    .change_map([ForceEvent::CommanderSet(Some(deputy)).of(force.id)])?;
            }
        }

        for (army, line) in commands_led_by(&state, lost.id) {
            self.replace_general(army, line, lost)?;
        }

        let state = self.state().clone();
        for force in state.forces_led_by(lost.id) {
            self.appoint_a_newcomer(force, lost)?;
        }
        Ok(())
    }

    fn replace_general(
        &mut self,
        formation: FormationId,
        line: PartId,
        lost: &Character,
    ) -> Result<(), Refusal> {
        let Some(mut list) = self.establishment_of(formation) else {
            return Ok(());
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

/// The army and the line of each list in which a character is a ranked general, and still has
/// troops.
fn commands_led_by(state: &State, character: CharacterId) -> Vec<(FormationId, PartId)> {
    let mut commands = Vec::new();
    for army in state.armies.iter() {
        for (&line, &general) in &army.generals {
            let has_troops = || {
                army.member(line)
                    .is_some_and(|member| state.is_serving(member))
            };
            if general == character && army.list.kind().has_ranked_generals() && has_troops() {
                commands.push((army.formation, line));
            }
        }
    }
    commands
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
    let deputy = state
        .characters
        .iter()
        .filter(is_with_it)
        .filter(|character| !state.commands_a_force(character.id))
        .max_by_key(|character| character.profile.career.experience);
    deputy.map(|character| character.id)
}

/// A name to be going on with, which the user can change.
fn name_of_successor(lost: &Character) -> String {
    shortened(&format!("Successor to {}", lost.profile.name), MAX_NAME)
}
