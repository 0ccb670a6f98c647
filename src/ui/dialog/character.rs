//! The form for adding or editing a character: a named person, such as an officer, who serves with
//! a unit or formation.

use std::sync::Arc;

use super::DialogContext;
use super::member::{ConditionInputs, OwnColumnInputs, ParentInput};
use super::organise::edit_command;
use crate::campaign::Command;
use crate::campaign::fact::{Additions, Change};
use crate::campaign::roster::{Aim, Fighting};
use crate::campaign::roster::{Character, CharacterProfile, Commander, Unit};
use crate::campaign::{Node, SideId};
use crate::rules::personal::Firearm;
use crate::ui::form::{FieldError, Fields, Form, Input, Width, or_none, variants};

/// The form for a new character, who starts with the part of the roster `near`. Someone added to a
/// unit takes its duty and combat days, and its commander's name if the commander is only a name so
/// far.
pub fn add(mut context: DialogContext, near: Option<Node>) -> Form<Command> {
    let unit = near
        .and_then(Node::unit)
        .and_then(|id| context.state.units.get(id));
    let mut condition = context.state.rules.new_unit_condition();
    let mut profile = CharacterProfile::default();
    if let Some(unit) = unit {
        condition = condition.with_days(unit.condition.days);
        condition.duty = unit.condition.duty;
        profile.name = named_commander(unit).unwrap_or_default().to_owned();
    }
    let blank = Character::new(
        context.ids.character(),
        near.unwrap_or(Node::Side(SideId(0))),
        profile,
        condition,
    );
    form(context, blank)
}

/// The name of a unit's commander, if he is only a name and not a character on the roster.
fn named_commander(unit: &Unit) -> Option<&str> {
    if let Some(Commander::Named(name)) = &unit.profile.commander {
        Some(name)
    } else {
        None
    }
}

/// The form filled in from `character`. It edits the character of that id if there is one, and
/// otherwise adds him.
pub fn form(context: DialogContext, character: Character) -> Form<Command> {
    let state = &context.state;
    let profile = &character.profile;
    let mut fields = Fields::default();
    let original = state.characters.get(character.id).cloned();

    let name = fields.width(Width::Half).name("Name", &profile.name);
    let rank = fields.text("Rank", &profile.rank, "Captain");
    let parent = ParentInput::new(
        &mut fields,
        "Serves with",
        &context,
        Node::Character(character.id),
        character.parent,
    );
    let personality = fields.width(Width::Quarter).parsed(
        "Personality",
        &profile.personality,
        "Rash, PIP -1",
        str::parse,
    );
    let fate = fields.variant("Fate", character.fate);
    let characteristics = fields.width(Width::Half).list(
        "Characteristics",
        &profile.characteristics,
        "Good shot; Agile",
    );
    let weapons = fields.list("Weapons", &profile.weapons, "Revolver; Sword");
    let wounds = fields.list("Wounds", &profile.wounds, "");
    let medals = fields.list("Medals", &profile.medals, "");
    let fighting = FightingInputs::new(
        &mut fields,
        (!profile.name.is_empty()).then_some(&profile.fighting),
    );
    let notes = fields.width(Width::Whole).notes("Notes", &profile.notes);
    let values = OwnColumnInputs::new(&mut fields, &context, &profile.values);
    let condition = ConditionInputs::new(&mut fields, state, character.condition);

    let title = match &original {
        Some(original) => format!("Edit {}", original.title()),
        None => "Add a character".to_owned(),
    };
    let submit_label = if original.is_some() { "Save" } else { "Add" };

    Form::new(title, submit_label, fields, move |answers| {
        let (parent, additions) = parent.get(answers, context.ids)?;
        let mut profile = CharacterProfile {
            name: name.get(answers)?,
            rank: rank.get(answers)?,
            characteristics: characteristics.get(answers)?,
            personality: personality.get(answers)?,
            weapons: weapons.get(answers)?,
            wounds: wounds.get(answers)?,
            medals: medals.get(answers)?,
            notes: notes.get(answers)?,
            values: values.get(answers)?,
            ..CharacterProfile::default()
        };
        profile.fighting = fighting.get(answers, Fighting::guess(&profile))?;

        let edited = Character {
            parent,
            profile: Arc::new(profile),
            fate: fate.get(answers)?,
            condition: condition.get(answers)?,
            ..character.clone()
        };
        Ok(match &original {
            Some(original) => edit_command(
                vec![Node::Character(edited.id)],
                Change::between_characters(original, &edited),
            ),
            None => Command::from(Additions {
                characters: vec![edited],
                ..additions
            }),
        })
    })
}

/// The fields for how a character fights in personal combat. For a new character they start as
/// "From the above", and are then guessed from his weapons and characteristics.
struct FightingInputs {
    firearm: Input<Option<Firearm>>,
    aim: Input<Option<Aim>>,
    is_mounted: Input<Option<bool>>,
    advantages: Input<Vec<String>>,
    is_new: bool,
}

impl FightingInputs {
    fn new(fields: &mut Fields, original: Option<&Fighting>) -> Self {
        const GUESSED: &str = "From the above";
        let mounts = [("On foot".to_owned(), false), ("Mounted".to_owned(), true)];
        let advantages = original.map_or(&[][..], |original| &original.advantages);

        Self {
            firearm: fields.width(Width::Quarter).choice(
                "Firearm in a fight",
                or_none(GUESSED, variants()),
                &original.map(|original| original.firearm),
            ),
            aim: fields.choice(
                "Aim",
                or_none(GUESSED, variants()),
                &original.map(|original| original.aim),
            ),
            is_mounted: fields.choice(
                "Fights",
                or_none(GUESSED, mounts),
                &original.map(|original| original.is_mounted),
            ),
            advantages: fields.list(
                "What helps him",
                advantages,
                if original.is_some() { "" } else { GUESSED },
            ),
            is_new: original.is_none(),
        }
    }

    /// Reads the fields, taking from `guessed` whatever the user left to be guessed.
    fn get(&self, answers: &Fields, guessed: Fighting) -> Result<Fighting, FieldError> {
        let advantages = self.advantages.get(answers)?;
        Ok(Fighting {
            firearm: self.firearm.get(answers)?.unwrap_or(guessed.firearm),
            aim: self.aim.get(answers)?.unwrap_or(guessed.aim),
            is_mounted: self.is_mounted.get(answers)?.unwrap_or(guessed.is_mounted),
            advantages: if self.is_new && advantages.is_empty() {
                guessed.advantages
            } else {
                advantages
            },
        })
    }
}
