//! The skirmish editor's dialogs for a scenario's settings, its units (called troops in the rules),
//! and their officers.

use glam::Vec2;
use strum::VariantArray;

use super::editor_message::EditorMessage;
use crate::campaign::{Member, Node, State};
use crate::play::colonial::muster;
use crate::play::roster_link;
use crate::rules::colonial::{
    Kind, MAX_FIGURES, Scenario, Spot, TABLE_SIDES, UnitSetup, Victory, Weapon,
};
use crate::rules::{Inches, Team};
use crate::ui::dialog::PickDialog;
use crate::ui::effect::Effect;
use crate::ui::form::or_none;
use crate::ui::form::{Fields, Form, Width};
use crate::ui::screen::games::Action;
use crate::ui::screen::games::GameContext;
use crate::ui::screen::games::inputs;
use crate::ui::screen::games::personal::FighterInputs;

/// The edit that replaces the scenario with this one.
pub fn changed(scenario: Scenario) -> EditorMessage {
    EditorMessage::SetScenario(Box::new(scenario))
}

/// The two sides, by their names, as the options of a drop-down list.
pub fn teams(scenario: &Scenario) -> Vec<(String, Team)> {
    Team::BOTH
        .map(|team| (scenario.sides[team].clone(), team))
        .into()
}

pub fn settings(scenario: &Scenario, seed: Option<u64>) -> Form<EditorMessage> {
    let original = scenario.clone();
    let mut fields = Fields::default();
    let name = fields.width(Width::Half).name("Name", &original.name);
    let play = fields.variant("Played", original.play);
    let sides =
        [("First side", Team::First), ("Second side", Team::Second)].map(|(label, team)| {
            (
                fields.name(label, &original.sides[team]),
                fields.variant("Is beaten on losing", original.victory.beaten_at[team]),
            )
        });
    let attacker =
        fields
            .width(Width::Third)
            .choice("The attacker", teams(&original), &original.attacker);
    let limit = fields.number(
        "Cards until nightfall",
        original.victory.card_limit,
        1..=Victory::MAX_CARDS,
    );
    let winners = teams(&original)
        .into_iter()
        .map(|(name, team)| (format!("{name} win"), team));
    let holds_out = fields.choice(
        "At nightfall",
        or_none("It is a draw", winners),
        &original.victory.holds_out,
    );
    let width = fields.number("Table width, inches", original.ground.width.0, TABLE_SIDES);
    let depth = fields.number("Depth", original.ground.depth.0, TABLE_SIDES);
    let seed = inputs::seed_input(&mut fields, seed);
    let morale = fields.width(Width::Whole).tick_box(
        "Campaign morale: experience tells, and a unit that is hit tests its EDNA, and can be \
         pinned or break",
        original.morale,
    );
    let spears = fields.tick_box(
        "Dice decide when a spear is thrown in personal combat",
        original.spears,
    );
    let correspondent = fields.tick_box("A war correspondent is watching", original.correspondent);
    Form::new("Scenario settings", "Done", fields, move |answers| {
        let mut edited = Scenario {
            name: name.get(answers)?,
            play: play.get(answers)?,
            attacker: attacker.get(answers)?,
            morale: morale.get(answers)?,
            spears: spears.get(answers)?,
            correspondent: correspondent.get(answers)?,
            ..original.clone()
        };
        for (team, (name, beaten_at)) in Team::BOTH.into_iter().zip(&sides) {
            edited.sides[team] = name.get(answers)?;
            edited.victory.beaten_at[team] = beaten_at.get(answers)?;
        }
        edited.victory.card_limit = limit.get(answers)?;
        edited.victory.holds_out = holds_out.get(answers)?;
        resize_table(
            &mut edited,
            Inches(width.get(answers)?),
            Inches(depth.get(answers)?),
        );

        Ok(EditorMessage::SetScenarioAndSeed(
            Box::new(edited),
            seed.get(answers)?,
        ))
    })
}

/// Changes the table's size, and moves everything on it so that it keeps its place in proportion.
fn resize_table(scenario: &mut Scenario, width: Inches, depth: Inches) {
    let old_size = scenario.ground.size();
    scenario.ground.width = width;
    scenario.ground.depth = depth;
    let stretch: Vec2 = scenario.ground.size() / old_size;

    for troop in &mut scenario.troops {
        troop.at = scenario.ground.confine(troop.at.inches() * stretch);
    }
    for feature in &mut scenario.ground.features {
        feature.from = Spot::at(feature.from.inches() * stretch);
        feature.to = Spot::at(feature.to.inches() * stretch);
    }
}

/// Asks which of the campaign's units to put on the table.
pub fn add_from_roster(scenario: &Scenario, context: GameContext) -> Effect<Action> {
    let (Some(campaign), Some(roster)) = (context.campaign, context.roster_on_offer()) else {
        return Effect::None;
    };
    let original = scenario.clone();
    let present: Vec<_> = scenario
        .troops
        .iter()
        .filter_map(|troop| roster_link::linked_member(&troop.who))
        .collect();
    let can_take_the_field = move |state: &State, node: Node| {
        node.unit()
            .map(Member::Unit)
            .is_some_and(|unit| state.is_fit_to_fight(unit) && !present.contains(&unit))
    };
    let add_units = move |state: &State, nodes: &[Node]| {
        let mut edited = original.clone();
        muster::add_units(&mut edited, state, nodes)
            .map_or_else(Effect::error, |()| changed(edited).into())
    };
    Effect::open(
        PickDialog::several(
            "Who takes the field?".to_owned(),
            &roster,
            can_take_the_field,
            [],
            add_units,
        )
        .with_morale(campaign),
    )
}

/// The form for a new unit. It starts like its side's last, or else as regulars or Dervishes.
pub fn new_troop(scenario: &Scenario, team: Team, state: Option<&State>) -> Form<EditorMessage> {
    let mut scenario = scenario.clone();
    let last = scenario.troops.iter().rfind(|troop| troop.team == team);
    let (kind, weapon, figures) = match (last, team) {
        (Some(last), _) => (last.kind, last.weapon, last.figures),
        (None, Team::First) => (Kind::British, Some(Weapon::Rifle), 10),
        (None, Team::Second) => (Kind::Dervish, Some(Weapon::Spear), 20),
    };
    let troop = UnitSetup {
        who: Default::default(),
        team,
        kind,
        weapon,
        figures,
        at: scenario.free_spot(team),
        condition: None,
        officers: Vec::new(),
    };
    scenario.troops.push(troop.clone());
    troop_form(
        "Add a unit",
        scenario.troops.len() - 1,
        troop,
        scenario,
        state,
    )
}

/// The form for changing the unit at this index.
pub fn troop(
    scenario: &Scenario,
    index: usize,
    state: Option<&State>,
) -> Option<Form<EditorMessage>> {
    Some(troop_form(
        "Change the unit",
        index,
        scenario.troops.get(index)?.clone(),
        scenario.clone(),
        state,
    ))
}

/// The form filled in from `original`, which replaces the scenario's unit at `index`.
fn troop_form(
    title: &str,
    index: usize,
    original: UnitSetup,
    scenario: Scenario,
    state: Option<&State>,
) -> Form<EditorMessage> {
    let state = state.cloned();
    let mut fields = Fields::default();
    let name = fields.width(Width::Half).name("Name", &original.who.name);
    let figures = fields
        .width(Width::Quarter)
        .number("Figures", original.figures, 1..=MAX_FIGURES);
    // A unit from the roster has its own morale.
    let edna = original
        .who
        .link
        .is_none()
        .then(|| fields.value("Base EDNA", scenario.condition(&original).edna));
    let kind = fields
        .width(Width::Third)
        .variant("Moves and fights as", original.kind);
    let weapons = Weapon::VARIANTS
        .iter()
        .map(|&weapon| (weapon.to_string(), Some(weapon)))
        .chain([("Nothing".to_owned(), None)]);
    let weapon = fields.choice("Fires", weapons.collect(), &original.weapon);
    let team = fields.choice("Side", teams(&scenario), &original.team);
    let names: Vec<String> = original
        .officers
        .iter()
        .map(|officer| officer.who.name.clone())
        .collect();
    let officers = fields.width(Width::Whole).list(
        "Officers, who will fight in person if it comes to a melee",
        &names,
        "Captain Fanshawe; Lieutenant Pryce",
    );
    Form::new(title, "Done", fields, move |answers| {
        let mut edited = UnitSetup {
            kind: kind.get(answers)?,
            weapon: weapon.get(answers)?,
            figures: figures.get(answers)?,
            ..original.clone()
        };
        edited.who.name = name.get(answers)?;
        edited.team = team.get(answers)?;
        if let Some(edna) = &edna {
            edited.condition.insert(scenario.condition(&original)).edna = edna.get(answers)?;
        }
        if edited.team != original.team {
            edited.at = scenario.free_spot(edited.team);
        }
        let officer = |name: &String| {
            let known = original
                .officers
                .iter()
                .find(|officer| officer.who.name == *name)
                .cloned();
            known.unwrap_or_else(|| {
                roster_link::fighter_of(
                    state.as_ref(),
                    roster_link::find_by_name(state.as_ref(), name),
                )
            })
        };
        edited.officers = officers.get(answers)?.iter().map(officer).collect();
        let mut scenario = scenario.clone();
        scenario.troops[index] = edited;
        Ok(changed(scenario))
    })
}

/// The form for changing one of a unit's officers.
pub fn officer(
    scenario: &Scenario,
    troop: usize,
    officer_index: usize,
    state: Option<&State>,
) -> Option<Form<EditorMessage>> {
    let original = scenario.clone();
    let mut fields = Fields::default();
    let fighter = FighterInputs::new(
        &mut fields,
        original.troops.get(troop)?.officers.get(officer_index)?,
        state,
    );
    Some(Form::new(
        "Change the officer",
        "Done",
        fields,
        move |answers| {
            let mut edited = original.clone();
            edited.troops[troop].officers[officer_index] = fighter.get(answers)?;
            Ok(changed(edited))
        },
    ))
}
