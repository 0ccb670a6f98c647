//! The dialog that generates a theatre from a seed and a few choices.

use super::drafting::{DraftDialog, Drafted, Shortcut};
use super::map::route_length;
use crate::campaign::generate::{SIDES, TOWNS_EACH, TheatrePlan};
use crate::campaign::roster::Side;
use crate::campaign::theatre::Position;
use crate::campaign::{Command, SideId};
use crate::text::same_name;
use crate::ui::dialog::DialogContext;
use crate::ui::effect::Effect;
use crate::ui::form::{self, Fields, Form, Width};

/// The names of the sides that are added if the campaign has too few, in the order of their usual
/// colours.
const SIDE_NAMES: [&str; 6] = ["Red", "Blue", "Green", "Purple", "Gold", "Grey"];

/// The index of the seed among the form's fields.
const SEED_FIELD: usize = 0;

fn random_seed() -> u32 {
    rand::random_range(1..100_000)
}

pub fn theatre(context: DialogContext, density: f32) -> Effect<Command> {
    let state = context.state.clone();
    let usual = TheatrePlan::new(0, Vec::new());
    let present_sides = state
        .current_sides()
        .count()
        .clamp(*SIDES.start(), *SIDES.end());

    let mut fields = Fields::default();
    let seed = fields
        .width(Width::Half)
        .number("Seed", random_seed(), 0..=u32::MAX);
    let counts = SIDES.map(|count| (count.to_string(), count)).collect();
    let sides = fields.choice("Sides", counts, &present_sides);
    let towns_each = fields.number("Towns for each side", usual.towns_each, TOWNS_EACH);
    let march = fields.parsed(
        "From town to town",
        usual.march,
        "1 day or 15 km",
        route_length,
    );
    let terrain = fields.variant("Country", usual.terrain);
    let language = fields.variant("Names", usual.language);

    let form = Form::new(
        "Generate a theatre",
        "Use this map",
        fields,
        move |answers| {
            let (sides, new_sides) = first_sides(&context, sides.get(answers)?);
            let plan = TheatrePlan {
                seed: seed.get(answers)?.into(),
                sides,
                towns_each: towns_each.get(answers)?,
                terrain: terrain.get(answers)?,
                language: language.get(answers)?,
                march: march.get(answers)?,
            };
            Ok(draft(&plan, new_sides, &context))
        },
    )
    .with_introduction(
        "Each side gets a base, and the same towns, points and marches as the others. The same \
         seed and choices always give the same map.",
    );

    let another = Shortcut {
        label: "Try another",
        change: || form::Message::Typed(SEED_FIELD, random_seed().to_string()),
    };
    Effect::open(DraftDialog::new(&state, form, density, Some(another)))
}

/// The ids of so many sides, and those among them that must be added to the campaign.
fn first_sides(context: &DialogContext, count: usize) -> (Vec<SideId>, Vec<Side>) {
    let present: Vec<&Side> = context.state.current_sides().take(count).collect();
    let is_free = |name: &&str| !present.iter().any(|side| same_name(&side.name, name));
    let names = SIDE_NAMES
        .into_iter()
        .cycle()
        .skip(present.len())
        .take(SIDE_NAMES.len());

    let mut ids = context.ids;
    let names = names.filter(is_free).take(count - present.len());
    let new_sides: Vec<Side> = names.map(|name| Side::new(ids.side(), name)).collect();
    let all = present
        .into_iter()
        .chain(&new_sides)
        .map(|side| side.id)
        .collect();
    (all, new_sides)
}

/// Generates the theatre, with the forces of the old map at their sides' bases.
fn draft(plan: &TheatrePlan, new_sides: Vec<Side>, context: &DialogContext) -> Drafted {
    let mut generated = plan.generate();
    let theatre = &context.state.theatre;
    for force in theatre.forces.values() {
        let is_on_the_map = theatre.status_of(force.id).position != Position::Away;
        let share = plan.sides.iter().position(|&side| side == force.side);
        if let Some(share) = share.filter(|_| is_on_the_map || theatre.places.is_empty()) {
            generated
                .map
                .deployments
                .push((force.id, generated.shares[share][0]));
        }
    }
    Drafted {
        map: generated.map,
        new_sides,
        removes_picture: theatre.picture.is_some(),
        hexes: Vec::new(),
    }
}
