//! Links the people in a game to a campaign's units and characters.
//!
//! The rules know a participant only as a [`Who`]: a name, with an optional link to a `Member` of
//! the roster. These functions convert between the two, and fetch a member's morale or fighting
//! skill for a game's setup. Where `state` is `None`, the game belongs to no campaign.

use std::sync::Arc;

use crate::campaign::roster::Character;
use crate::campaign::theatre::Contact;
use crate::campaign::{CharacterId, Member, Node, State, UnitId};
use crate::rules::edna::Edna;
use crate::rules::experience::{Condition, RulesSnapshot};
use crate::rules::personal::Fighter;
use crate::rules::rulebook::Rulebook;
use crate::rules::{CombatModifiers, RosterLink, Who};
use crate::text::same_name;

/// A unit or character as a participant in a game, linked to the roster.
pub fn to_who(state: &State, member: Member) -> Who {
    let link = match member {
        Member::Unit(id) => RosterLink::Unit(id.0),
        Member::Character(id) => RosterLink::Character(id.0),
    };
    Who {
        name: state.name(member).into_owned(),
        link: Some(link),
    }
}

/// The unit or character that a participant is linked to.
pub fn linked_member(who: &Who) -> Option<Member> {
    Some(match who.link? {
        RosterLink::Unit(id) => Member::Unit(UnitId(id)),
        RosterLink::Character(id) => Member::Character(CharacterId(id)),
    })
}

/// A participant of this name, linked to the roster if exactly one serving unit or character has
/// the name.
pub fn find_by_name(state: Option<&State>, name: &str) -> Who {
    let Some(state) = state else {
        return name.into();
    };
    let has_name = |member: Member| match member {
        Member::Character(id) => state
            .characters
            .get(id)
            .is_some_and(|character| character.is_called(name)),
        Member::Unit(_) => same_name(&state.name(member), name),
    };
    let mut matches = state
        .all_nodes()
        .filter_map(Node::member)
        .filter(|&member| state.is_serving(member) && has_name(member));

    match (matches.next(), matches.next()) {
        (Some(only), None) => to_who(state, only),
        _ => name.into(),
    }
}

/// Checks a participant's link against this campaign. An id from another campaign means nothing
/// here, so the link is kept only if the name agrees, and is otherwise found afresh by name.
pub fn relink(participant: &mut Who, state: Option<&State>) {
    if let Some(state) = state
        && let Some(member) = linked_member(participant)
        && state.is_serving(member)
        && state.name(member) == participant.name
    {
        return;
    }
    *participant = find_by_name(state, &participant.name);
}

/// The campaign's rules, or the standard ones.
pub fn rules(state: Option<&State>) -> Arc<Rulebook> {
    state.map(|state| state.rules.clone()).unwrap_or_default()
}

/// The rules as they stand today, for a game to keep.
pub fn rules_snapshot(state: Option<&State>) -> RulesSnapshot {
    RulesSnapshot {
        rules: rules(state),
        end_in_sight: state.is_some_and(|state| state.end_in_sight),
    }
}

/// A linked participant's experience and morale.
pub fn condition(state: Option<&State>, who: &Who) -> Option<Condition> {
    state?
        .condition(linked_member(who)?)
        .map(|condition| condition.as_stored())
}

/// A linked participant's morale rating, with its modifiers.
pub fn effective_edna(state: Option<&State>, who: &Who) -> Option<Edna> {
    Some(state?.rules.effective_edna(&condition(state, who)?))
}

/// What a linked participant's experience and morale have added to make this EDNA. They have added
/// nothing to one that the umpire typed in place of his own.
pub fn edna_modifiers(state: Option<&State>, who: &Who, edna: Edna) -> CombatModifiers {
    let own = state.zip(condition(state, who));
    own.filter(|(state, condition)| state.rules.effective_edna(condition) == edna)
        .map(|(state, condition)| state.rules.edna_modifiers(&condition))
        .unwrap_or_default()
}

/// A sentence, with a space before it, that explains the EDNA with which a man began a game. It is
/// empty if his experience and morale added nothing.
pub fn describe_start(edna: Edna, modifiers: CombatModifiers) -> String {
    if modifiers.is_none() {
        return String::new();
    }
    format!(" He began at EDNA {edna}, counting {modifiers}.")
}

/// What a linked participant's experience and morale add to his die in personal combat.
pub fn personal_modifiers(state: Option<&State>, who: &Who) -> CombatModifiers {
    let Some((state, condition)) = state.zip(condition(state, who)) else {
        return CombatModifiers::default();
    };
    state
        .rules
        .combat_modifiers(state.rules.personal.for_condition, &condition)
}

/// A character as a fighter in personal combat, with the weapons and skills on his record.
pub fn fighter(state: &State, character: &Character) -> Fighter {
    let fighting = &character.profile.fighting;
    let who = to_who(state, Member::Character(character.id));
    Fighter {
        for_condition: personal_modifiers(Some(state), &who),
        who,
        firearm: fighting.firearm,
        aim: fighting.aim.modifier(),
        characteristics: fighting.advantages.clone(),
        mounted: fighting.is_mounted,
        ..Fighter::default()
    }
}

/// A participant as a fighter: as his record has him if he is a character, or else an ordinary
/// officer.
pub fn fighter_of(state: Option<&State>, who: Who) -> Fighter {
    if let Some(state) = state
        && let Some(Member::Character(id)) = linked_member(&who)
        && let Some(character) = state.characters.get(id)
    {
        return fighter(state, character);
    }
    Fighter {
        who,
        ..Fighter::default()
    }
}

/// Picks someone to stand for the attackers of a contact, or for its defenders: a force's commander
/// if possible, or else another character, or else a unit. Only those for whom `wanted` is true are
/// considered.
pub fn champion_of(
    state: &State,
    contact: &Contact,
    attacking: bool,
    wanted: fn(Member) -> bool,
) -> Option<Who> {
    let commanders = state
        .forces_in(contact)
        .filter_map(|force| force.commander)
        .map(Member::Character);
    let mut others: Vec<Member> = state
        .members_in(contact)
        .into_iter()
        .filter_map(Node::member)
        .collect();
    others.sort_by_key(|member| matches!(member, Member::Unit(_)));

    let is_on_the_side = |member: Member| {
        state
            .side_of(member.into())
            .is_some_and(|side| state.is_attacking(contact, side) == attacking)
    };
    commanders
        .chain(others)
        .find(|&member| wanted(member) && state.is_serving(member) && is_on_the_side(member))
        .map(|member| to_who(state, member))
}
