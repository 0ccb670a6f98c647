//! The dialog that sets up a DBM battle: its two armies, which of John Murphy's changes to the
//! rules are in force, and for a drawn field its terrain and who the computer plays.

use crate::campaign::State;
use crate::dice::Roller;
use crate::import::army::shipped;
use crate::play::dbm::{muster, setup_warning};
use crate::play::{Controls, roster_link};
use crate::rules::Team;
use crate::rules::dbm::{BOUND_LIMITS, BattleArmy, Ground, Setup};
use crate::text::{capitalised, shortened};
use crate::ui::dialog::rules::switches::ChangeSwitches;
use crate::ui::effect::Effect;
use crate::ui::form::{FieldError, Fields, Form, Input, Width, or_none};
use crate::ui::screen::games::rule_set::{RuleSet, begin};
use crate::ui::screen::games::{Action, GameContext, inputs};

#[derive(Clone, Copy, PartialEq)]
pub enum Played {
    OnADrawnField,
    BesideARealTable,
}

/// The drop-down lists for the two armies.
#[derive(Clone)]
pub struct ArmyInputs([Input<BattleArmy>; 2]);

impl ArmyInputs {
    /// Adds the lists. They start on the armies of an earlier setup, or else on the first two.
    pub fn new(fields: &mut Fields, earlier: Option<&Setup>, context: GameContext) -> Self {
        let options = army_options(earlier, context);

        let inputs =
            [("First army", Team::First), ("Second army", Team::Second)].map(|(label, team)| {
                let as_before = earlier
                    .map(|setup| &setup.armies[team])
                    .filter(|army| !army.commands.is_empty());
                let by_default = default_army(&options, team);
                let chosen = as_before.or(by_default).cloned().unwrap_or_default();
                fields
                    .width(Width::Half)
                    .choice(label, options.clone(), &chosen)
            });
        Self(inputs)
    }

    pub fn get(&self, answers: &Fields) -> Result<[BattleArmy; 2], FieldError> {
        let [first, second] = &self.0;
        Ok([first.get(answers)?, second.get(answers)?])
    }
}

/// The army that a team is first offered: the first of the options, and for the second team the
/// next that is not the same army under another label.
fn default_army(options: &[(String, BattleArmy)], team: Team) -> Option<&BattleArmy> {
    let mut armies = options.iter().map(|(_, army)| army);
    let first = armies.next()?;
    match team {
        Team::First => Some(first),
        Team::Second => armies.find(|army| army.name != first.name),
    }
}

/// Every army that can be chosen, labelled with where it comes from: the earlier setup, the
/// campaign, the user's own lists, and last the built-in ones.
fn army_options(earlier: Option<&Setup>, context: GameContext) -> Vec<(String, BattleArmy)> {
    let option = |army: BattleArmy, source: &str| (shortened(&army.name, 24) + source, army);

    let mut known = Vec::new();
    for army in context
        .roster_on_offer()
        .as_ref()
        .map(muster::campaign_armies)
        .unwrap_or_default()
    {
        known.push(option(army, " (campaign)"));
    }
    for (_, list) in context.lists {
        if list.kind().can_play_dbm() {
            known.push(option(list.to_battle_army(), " (my list)"));
        }
    }
    for list in shipped::lists() {
        known.push(option(list.to_battle_army(), ""));
    }

    let mut options = Vec::new();
    for army in earlier.iter().flat_map(|setup| &setup.armies) {
        if known.iter().all(|(_, known)| known != army) {
            options.push(option(army.clone(), " (as set up)"));
        }
    }
    options.extend(known);
    options.retain(|(_, army)| !army.commands.is_empty());
    options
}

/// Any warning about a setup, as a sentence. With none it is a space, which keeps the form's
/// height.
pub fn warning_text(setup: &Setup) -> String {
    setup_warning(setup).map_or(" ".to_owned(), |warning| {
        format!("{}.", capitalised(warning))
    })
}

#[derive(Clone, Copy, PartialEq)]
enum TerrainChoice {
    AsBefore,
    Generated,
    OpenPlain,
}

/// The fields that only a battle on a drawn field has.
struct DrawnFieldInputs {
    terrain: Input<TerrainChoice>,
    /// Whether the computer plays each army.
    computer: Input<[bool; 2]>,
    bound_limit: Input<u16>,
    ambushed: Input<Option<Team>>,
}

impl DrawnFieldInputs {
    fn new(fields: &mut Fields, earlier: &Setup, state: Option<&State>) -> Self {
        let mut terrains = Vec::new();
        if !earlier.poses.is_empty() {
            terrains.push(("As it was set out".to_owned(), TerrainChoice::AsBefore));
        } else if !earlier.ground.0.is_empty() {
            terrains.push(("That of the place".to_owned(), TerrainChoice::AsBefore));
        }
        terrains.push(("Generated".to_owned(), TerrainChoice::Generated));
        terrains.push(("An open plain".to_owned(), TerrainChoice::OpenPlain));

        let plays_first = state
            .is_some_and(|state| muster::is_the_computers(state, &earlier.armies[Team::First]));
        let computer_options = vec![
            ("The second army".to_owned(), [false, true]),
            ("The first army".to_owned(), [true, false]),
            ("Neither".to_owned(), [false, false]),
            ("Both".to_owned(), [true, true]),
        ];
        Self {
            terrain: fields.choice("Terrain", terrains, &TerrainChoice::AsBefore),
            computer: fields.choice(
                "The computer plays",
                computer_options,
                &[plays_first, !plays_first],
            ),
            bound_limit: fields.number(
                "A draw after so many bounds",
                earlier.bound_limit,
                BOUND_LIMITS,
            ),
            ambushed: fields.choice(
                "Ambushed on the march",
                or_none("Neither", teams()),
                &earlier.ambushed,
            ),
        }
    }
}

fn teams() -> Vec<(String, Team)> {
    vec![
        ("The first army".to_owned(), Team::First),
        ("The second army".to_owned(), Team::Second),
    ]
}

/// All the fields of the dialog, with what is needed to read them.
struct SetupInputs {
    earlier: Setup,
    armies: ArmyInputs,
    name: Input<String>,
    moves_first: Input<Team>,
    drawn_field: Option<DrawnFieldInputs>,
    seed: Input<Option<u64>>,
    switches: ChangeSwitches,
    /// In a campaign: its state, and whether its experience and morale tell in the battle.
    campaign_morale: Option<(State, Input<bool>)>,
}

impl SetupInputs {
    fn new(
        fields: &mut Fields,
        earlier: Option<Setup>,
        context: GameContext,
        played: Played,
    ) -> Self {
        let armies = ArmyInputs::new(fields, earlier.as_ref(), context);
        let name = earlier.as_ref().map_or("", |setup| &setup.name);
        let name = fields.text("Name", name, "One against the other");

        let rules = roster_link::rules(context.state());
        let earlier = earlier.unwrap_or_else(|| Setup::new(Default::default(), rules.dbm.clone()));

        Self {
            armies,
            name,
            moves_first: fields.choice("Moves first", teams(), &earlier.moves_first),
            drawn_field: (played == Played::OnADrawnField)
                .then(|| DrawnFieldInputs::new(fields, &earlier, context.state())),
            seed: inputs::seed_input(fields, None),
            switches: ChangeSwitches::new(fields, earlier.rules.clone()),
            campaign_morale: context.state().map(|state| {
                let label =
                    "Campaign morale: green, seasoned, exhausted and shaken troops fight as such";
                (
                    state.clone(),
                    fields.width(Width::Whole).tick_box(label, true),
                )
            }),
            earlier,
        }
    }

    /// Reads the answers, and gives the effect that begins the battle.
    fn begin<G: RuleSet<Setup = Setup>>(
        &self,
        answers: &Fields,
    ) -> Result<Effect<Action>, FieldError> {
        let mut setup = Setup::new(self.armies.get(answers)?, self.switches.get(answers)?);
        let has_the_same_armies = setup.armies == self.earlier.armies;
        setup.moves_first = self.moves_first.get(answers)?;

        let name = shortened(&self.name.get(answers)?, 120);
        if !name.is_empty() {
            setup.name = name;
        }
        if let Some((state, is_on)) = &self.campaign_morale {
            let state = is_on.get(answers)?.then_some(state);
            for army in &mut setup.armies {
                muster::set_morale(army, state);
            }
        }

        let seed = self.seed.get(answers)?;
        let mut controls = Controls::default();
        if let Some(drawn_field) = &self.drawn_field {
            controls.computer = drawn_field.computer.get(answers)?;
            setup.bound_limit = drawn_field.bound_limit.get(answers)?;
            setup.ambushed = drawn_field.ambushed.get(answers)?;
            match drawn_field.terrain.get(answers)? {
                TerrainChoice::Generated => setup.ground = generate_ground(seed),
                TerrainChoice::AsBefore => {
                    setup.ground = self.earlier.ground.clone();
                    if has_the_same_armies && setup.ambushed == self.earlier.ambushed {
                        setup.poses = self.earlier.poses.clone();
                    }
                }
                TerrainChoice::OpenPlain => {}
            }
        }
        Ok(begin::<G>(setup, seed, controls))
    }
}

fn generate_ground(seed: Option<u64>) -> Ground {
    // The seed is inverted, so that the terrain and the battle do not get the same dice.
    let mut roller = seed.map_or_else(Roller::unpredictable, |seed| Roller::seeded(!seed));
    Ground::generated(&mut roller)
}

/// Opens the dialog, filled in from an earlier setup if there is one.
pub fn form<G: RuleSet<Setup = Setup>>(
    earlier: Option<Setup>,
    context: GameContext,
    played: Played,
) -> Effect<Action> {
    let mut fields = Fields::default();
    let inputs = SetupInputs::new(&mut fields, earlier, context, played);
    let armies = inputs.armies.clone();
    let switches = inputs.switches.clone();

    let form = Form::new(G::NAME, "Set out", fields, move |answers| {
        inputs.begin::<G>(answers)
    })
    .with_preview(move |answers| {
        Ok(warning_text(&Setup::new(
            armies.get(answers)?,
            switches.get(answers)?,
        )))
    });
    Effect::open(form)
}
