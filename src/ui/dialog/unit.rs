//! The form for adding or editing a unit.

use std::sync::Arc;

use super::DialogContext;
use super::member::{ConditionInputs, OwnColumnInputs, ParentInput};
use super::organise::edit_command;
use crate::campaign::fact::{Additions, Change};
use crate::campaign::roster::{Commander, Count, MarchPace, SkirmishType, Unit, UnitProfile};
use crate::campaign::{Command, Node, SideId, State};
use crate::rules::colonial::{Kind, Weapon};
use crate::rules::experience::Strength;
use crate::ui::form::{
    FieldError, Fields, Form, Input, Width, optional, or_none, text_or_empty, variants,
};

/// The form for a new unit, which is offered a place at or above the part of the roster `near`.
pub fn add(mut context: DialogContext, near: Option<Node>) -> Form<Command> {
    // No side has this id, so the form offers the first place that there is.
    let nowhere = Node::Side(SideId(0));
    let unit = Unit::new(
        context.ids.unit(),
        near.unwrap_or(nowhere),
        UnitProfile::default(),
        Strength::ZERO,
        context.state.rules.new_unit_condition(),
    );
    form(context, unit)
}

/// The form filled in from `unit`. It edits the unit of that id if there is one, and otherwise
/// adds it.
pub fn form(context: DialogContext, unit: Unit) -> Form<Command> {
    let state = &context.state;
    let profile = &unit.profile;
    let original = state.units.get(unit.id).cloned();
    let is_filled_in = !profile.name.is_empty();
    let strength_text = |strength: Strength| text_or_empty(is_filled_in.then_some(strength));
    let commander_name = state.commander_name(profile.commander.as_ref());

    let mut fields = Fields::default();
    let name = fields.width(Width::Half).name("Name", &profile.name);
    let parent = ParentInput::new(
        &mut fields,
        "Part of",
        &context,
        Node::Unit(unit.id),
        unit.parent,
    );

    fields.width(Width::Quarter);
    let strength = fields.parsed(
        "Strength",
        strength_text(unit.strength),
        "",
        str::parse::<Strength>,
    );
    let establishment = fields.parsed(
        "Establishment",
        strength_text(unit.establishment),
        "The same",
        optional(str::parse),
    );
    let measure = fields.variant("Counted in", profile.measure);
    let kind = fields.text("Kind", &profile.kind, "Infantry");
    // With no map, a new unit is not asked these. They are guessed, and its own form shows them.
    let is_worth_asking = is_filled_in || !state.theatre.places.is_empty();
    let troop_type = is_worth_asking
        .then(|| TroopTypeInputs::new(&mut fields, state, is_filled_in.then_some(profile)));

    fields.width(Width::Half);
    let counts = fields.parsed(
        "Other counts",
        Count::write_all(&unit.counts),
        "4 guns; 3 of 5 tanks",
        Count::read_all,
    );
    let commander = fields.text("Commander", &commander_name, "A character, or just a name");

    let stragglers = (!unit.stragglers.is_zero())
        .then(|| fields.value("Stragglers, who come back at rest", unit.stragglers));

    fields.width(Width::Whole);
    let honours = fields.list("Battle honours", &profile.honours, "Minden; Albuhera");
    let notes = fields.notes("Notes", &profile.notes);
    let takes_no_tests = fields.tick_box(
        "It takes no morale tests, like baggage",
        profile.takes_no_tests,
    );
    let values = OwnColumnInputs::new(&mut fields, &context, &profile.values);
    let condition = ConditionInputs::new(&mut fields, state, unit.condition);

    let title = match &original {
        Some(original) => format!("Edit {}", original.profile.name),
        None => "Add a unit".to_owned(),
    };
    let submit_label = if original.is_some() { "Save" } else { "Add" };

    Form::new(title, submit_label, fields, move |answers| {
        let state = &context.state;
        let (parent, additions) = parent.get(answers, context.ids)?;
        let mut profile = UnitProfile {
            name: name.get(answers)?,
            kind: kind.get(answers)?,
            measure: measure.get(answers)?,
            takes_no_tests: takes_no_tests.get(answers)?,
            commander: find_commander(state, &unit, &commander.get(answers)?, parent),
            notes: notes.get(answers)?,
            honours: honours.get(answers)?,
            values: values.get(answers)?,
            ..UnitProfile::default()
        };
        profile.pace = MarchPace::guess(&profile.kind, &profile.name, &state.rules.operations);
        profile.skirmish = SkirmishType::guess(&profile, &state.path(parent).join("; "));
        if let Some(troop_type) = &troop_type {
            troop_type.overrule_guesses(&mut profile, answers)?;
        }

        let strength = strength.get(answers)?;
        let edited = Unit {
            parent,
            profile: Arc::new(profile),
            strength,
            establishment: establishment.get(answers)?.unwrap_or(strength),
            counts: counts.get(answers)?,
            stragglers: stragglers
                .as_ref()
                .map_or(Ok(Strength::ZERO), |men| men.get(answers))?,
            condition: condition.get(answers)?,
            ..unit.clone()
        };
        Ok(match &original {
            Some(original) => edit_command(
                vec![Node::Unit(edited.id)],
                Change::between_units(original, &edited),
            ),
            None => Command::from(Additions {
                units: vec![edited],
                ..additions
            }),
        })
    })
}

/// The commander that a typed name means. A name that was not edited keeps the character that it
/// stood for, even if another has the same name.
fn find_commander(state: &State, unit: &Unit, typed: &str, parent: Node) -> Option<Commander> {
    let commander = unit.profile.commander.as_ref();
    if matches!(commander, Some(Commander::Character(_)))
        && typed == state.commander_name(commander)
    {
        return commander.cloned();
    }
    state.commander_named(typed, state.side_of(parent))
}

/// The fields that tell the rules what sort of troops a unit is. For a new unit each starts as
/// `None`, and is then guessed from the unit's kind and name.
struct TroopTypeInputs {
    pace: Input<Option<MarchPace>>,
    skirmish_kind: Input<Option<Kind>>,
    weapon: Input<Option<Weapon>>,
}

impl TroopTypeInputs {
    fn new(fields: &mut Fields, state: &State, start_from: Option<&UnitProfile>) -> Self {
        const GUESSED: &str = "From its kind";
        let paces = MarchPace::all(&state.rules.operations).map(|pace| (pace.to_string(), pace));
        let pace = start_from.map(|profile| profile.pace.clone());
        let kind = start_from.map(|profile| profile.skirmish.kind);
        let weapon = start_from.map(|profile| profile.skirmish.weapon);

        fields.width(Width::Third);
        Self {
            pace: fields.choice("Pace on the map", or_none(GUESSED, paces), &pace),
            skirmish_kind: fields.choice(
                "In a colonial skirmish",
                or_none(GUESSED, variants()),
                &kind,
            ),
            weapon: fields.choice("Armed there with", or_none(GUESSED, variants()), &weapon),
        }
    }

    fn overrule_guesses(
        &self,
        profile: &mut UnitProfile,
        answers: &Fields,
    ) -> Result<(), FieldError> {
        if let Some(pace) = self.pace.get(answers)? {
            profile.pace = pace;
        }
        if let Some(kind) = self.skirmish_kind.get(answers)? {
            profile.skirmish.kind = kind;
        }
        if let Some(weapon) = self.weapon.get(answers)? {
            profile.skirmish.weapon = weapon;
        }
        Ok(())
    }
}
