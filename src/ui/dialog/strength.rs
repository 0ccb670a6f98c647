//! The forms that change units' strengths: splitting a unit, merging several, and sending
//! replacements.

use crate::campaign::Command;
use crate::campaign::command::RosterCommand;
use crate::campaign::fact::ReplacementDraft;
use crate::campaign::roster::{CountChange, Headcount, Unit};
use crate::campaign::{Node, State, UnitId, story};
use crate::rules::experience::Strength;
use crate::rules::rulebook::Rulebook;
use crate::text::{capitalised, counted};
use crate::ui::form::{FieldError, Fields, Form, Input, Width};

/// When more units than this take replacements, all are filled up without a field for each.
const MOST_UNITS_WITH_FIELDS: usize = 30;

/// A field for each of a unit's other counts, such as its guns or tanks, by the count's name.
struct CountInputs(Vec<(String, Input<Strength>)>);

impl CountInputs {
    /// Each label begins with `prefix`, and each field with its number in `start_from`.
    fn new(fields: &mut Fields, unit: &Unit, prefix: &str, start_from: &[CountChange]) -> Self {
        let mut inputs = Vec::new();
        for count in &unit.counts {
            let change = start_from.iter().find(|change| change.name == count.name);
            let number = change.map_or(Strength::ZERO, |change| change.number);
            let label = format!(
                "{prefix}{} (has {} of {})",
                count.name, count.strength, count.establishment
            );
            inputs.push((
                count.name.clone(),
                fields.value(&capitalised(&label), number),
            ));
        }
        Self(inputs)
    }

    /// The counts for which a number above zero was given.
    fn get(&self, answers: &Fields) -> Result<Vec<CountChange>, FieldError> {
        let mut tallies = Vec::new();
        for (name, input) in &self.0 {
            let number = input.get(answers)?;
            if !number.is_zero() {
                tallies.push(CountChange {
                    name: name.clone(),
                    number,
                });
            }
        }
        Ok(tallies)
    }
}

/// Offers to split a unit into halves.
pub fn split_in_half(unit: &Unit) -> Form<Command> {
    let name = format!("{} (detachment)", unit.profile.name);
    split(unit, &name, Strength(unit.strength.0 / 2), &[])
}

/// The form for splitting a unit, filled in with the name, men and counts of the new part.
pub fn split(unit: &Unit, name: &str, men: Strength, counts: &[CountChange]) -> Form<Command> {
    let mut fields = Fields::default();
    let name = fields.width(Width::Half).name("Name of the new unit", name);
    let label = capitalised(&format!("{} (has {})", unit.profile.measure, unit.strength));
    let men = fields.number(&label, men.0, 0..=unit.strength.0);
    let counts = CountInputs::new(&mut fields, unit, "", counts);

    let id = unit.id;
    Form::new(
        format!("Split {}", unit.profile.name),
        "Split",
        fields,
        move |answers| {
            let split = RosterCommand::Split {
                unit: id,
                name: name.get(answers)?,
                men: Strength(men.get(answers)?),
                counts: counts.get(answers)?,
            };
            Ok(split.into())
        },
    )
    .with_introduction(
        "Say what goes to the new unit. It keeps the same experience and morale, and takes its \
         share of the establishment.",
    )
}

/// Asks which of some units carries on when they merge. The first is offered.
pub fn merge(state: &State, units: Vec<UnitId>) -> Form<Command> {
    let mut fields = Fields::default();
    let options = units
        .iter()
        .take(100)
        .map(|&id| (state.name(Node::Unit(id)).into_owned(), id))
        .collect();
    let into = fields.choice(
        "The unit that carries on",
        options,
        &units.first().copied().unwrap_or(UnitId(0)),
    );
    Form::new(
        format!("Merge {}", counted(units.len(), "unit")),
        "Merge",
        fields,
        move |answers| {
            let into = into.get(answers)?;
            Ok(RosterCommand::Merge {
                into,
                from: units.iter().copied().filter(|&unit| unit != into).collect(),
            }
            .into())
        },
    )
    .with_introduction(
        "The unit that you keep gains the others’ men, characters and honours. Its combat days and \
         morale become the mean over all the men.",
    )
}

const REPLACEMENTS_ADVICE: &str = "Replacements are green: they bring down a unit’s combat days, \
    and move its marker toward home.";

/// The fields for the replacements that one unit is to get.
struct DraftInputs {
    unit: Unit,
    men: Input<Strength>,
    counts: CountInputs,
}

impl DraftInputs {
    fn new(fields: &mut Fields, unit: &Unit, start_from: &ReplacementDraft) -> Self {
        let name = &unit.profile.name;
        let away = unit.men_away();
        let returning = if away.is_zero() {
            String::new()
        } else {
            format!(", {away} to return")
        };
        let label = format!(
            "{name} (has {} of {}{returning})",
            unit.strength, unit.establishment
        );

        Self {
            unit: unit.clone(),
            men: fields.value(&label, start_from.men),
            counts: CountInputs::new(fields, unit, &format!("{name}: "), &start_from.counts),
        }
    }

    fn get(&self, answers: &Fields) -> Result<ReplacementDraft, FieldError> {
        Ok(ReplacementDraft {
            unit: self.unit.id,
            men: self.men.get(answers)?,
            counts: self.counts.get(answers)?,
        })
    }
}

/// The form for sending replacements. A draft is what one unit gets, and the form starts with
/// these.
pub fn replacements(state: &State, drafts: Vec<ReplacementDraft>) -> Form<Command> {
    let units = drafts.iter().map(|draft| Node::Unit(draft.unit));
    let title = format!("Replacements for {}", story::names(state, units));
    let send = |drafts| Command::from(RosterCommand::SendReplacements(drafts));
    let mut fields = Fields::default();

    if drafts.len() > MOST_UNITS_WITH_FIELDS {
        let total: Headcount = drafts.iter().map(|draft| draft.men).sum();
        return Form::new(title, "Send", fields, move |_| Ok(send(drafts.clone())))
            .with_introduction(format!("Send {total} in all. {REPLACEMENTS_ADVICE}"));
    }

    fields.width(Width::Half);
    let mut inputs = Vec::new();
    for draft in &drafts {
        if let Some(unit) = state.units.get(draft.unit) {
            inputs.push(DraftInputs::new(&mut fields, unit, draft));
        }
    }
    let only_unit = match &inputs[..] {
        [only] => Some((only.unit.clone(), only.men.clone())),
        _ => None,
    };

    let form = Form::new(title, "Send", fields, move |answers| {
        let drafts = inputs.iter().map(|draft| draft.get(answers));
        Ok(send(drafts.collect::<Result<_, _>>()?))
    })
    .with_introduction(REPLACEMENTS_ADVICE);

    let Some((unit, men)) = only_unit else {
        return form;
    };
    let rules = state.rules.clone();
    form.with_preview(move |answers| Ok(describe_effect(&unit, men.get(answers)?, &rules)))
}

/// Says how replacements would change a unit's experience and morale.
fn describe_effect(unit: &Unit, men: Strength, rules: &Rulebook) -> String {
    let before = unit.condition;
    let mut after = unit.condition;
    after.take_replacements(unit.strength, men, rules);

    format!(
        "Combat days {} → {} ({}). Effective EDNA {} → {}.",
        before.days,
        after.days,
        rules.stage(&after).to_string().to_lowercase(),
        rules.effective_edna(&before),
        rules.effective_edna(&after)
    )
}
