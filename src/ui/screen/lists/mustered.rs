//! What the Army lists screen does only with a mustered army, which is a list on the campaign's
//! roster: replacing its losses, and picking its troops for a game and going on to that game.

use super::{Action, Request};
use crate::army::PartId;
use crate::campaign::army::MusteredArmy;
use crate::campaign::command::RosterCommand;
use crate::campaign::fact::ReplacementDraft;
use crate::campaign::muster::PickedArmy;
use crate::campaign::{Campaign, Node, State};
use crate::play::dbm::muster::of_picked;
use crate::rules::experience::Strength;
use crate::ui::dialog::list::pick::{self, NextStep, PickedGame};
use crate::ui::effect::Effect;

/// The replacements that would make good the losses of these lines. It is empty if they have none.
pub(super) fn replacements(
    state: &State,
    army: &MusteredArmy,
    lines: impl IntoIterator<Item = PartId>,
) -> Vec<ReplacementDraft> {
    lines
        .into_iter()
        .filter_map(|line| state.units.get(army.unit(line)?))
        .filter(|unit| !unit.disbanded)
        .map(ReplacementDraft::to_full_strength)
        .filter(|draft| !draft.men.is_zero())
        .collect()
}

/// The command that replaces one lost element or figure in each of these lines. `None` if they have
/// lost none.
pub(super) fn replace_one(
    state: &State,
    army: &MusteredArmy,
    lines: Vec<PartId>,
) -> Option<RosterCommand> {
    let mut drafts = replacements(state, army, lines);
    for draft in &mut drafts {
        draft.men = Strength(1);
        draft.counts.clear();
    }
    (!drafts.is_empty()).then_some(RosterCommand::SendReplacements(drafts))
}

/// Asks which of an army's troops fight in a game, and then goes on to that game.
pub(super) fn pick_for_a_game(campaign: &Campaign, army: &MusteredArmy) -> Effect<Action> {
    let state = campaign.state();
    let whole = PickedArmy::whole(state, army);
    if whole.is_empty() {
        return Effect::error("none of this army is fit to fight");
    }

    let form = pick::form(campaign, whole, enemies_of(state, army));
    let campaign = campaign.clone();
    Effect::ask(form, move |game| pick_opponent(&campaign, game))
}

/// The campaign's armies that are hostile to this one, and have troops fit to fight.
fn enemies_of(state: &State, army: &MusteredArmy) -> Vec<PickedArmy> {
    let side_of = |army: &MusteredArmy| {
        let formation = Node::Formation(army.formation);
        state
            .side_of(formation)
            .filter(|_| state.is_on_roster(formation))
    };
    let is_hostile = |other: &&MusteredArmy| match (side_of(army), side_of(other)) {
        (Some(ours), Some(theirs)) => state.theatre.are_hostile(ours, theirs),
        _ => false,
    };

    state
        .armies
        .iter()
        .filter(is_hostile)
        .map(|enemy| PickedArmy::whole(state, enemy))
        .filter(|enemy| !enemy.is_empty())
        .collect()
}

/// Asks for the opponent's troops if the user wanted to pick them, and then takes the next step.
fn pick_opponent(campaign: &Campaign, game: PickedGame) -> Effect<Action> {
    let state = campaign.state().clone();
    let is_asked = game.picks_opponent && game.next_step != NextStep::Keep;
    let Some(whole) = game.opponent.clone().filter(|_| is_asked) else {
        return take_next_step(&state, game);
    };

    let form = pick::opponent_form(campaign, whole, game.army.list.limit);
    Effect::ask(form, move |opponent| {
        let game = PickedGame {
            opponent: Some(opponent),
            ..game.clone()
        };
        take_next_step(&state, game)
    })
}

/// Takes the picked troops to a game, to the battle recorder, or to a list of their own.
fn take_next_step(state: &State, game: PickedGame) -> Effect<Action> {
    let setup = || Box::new(of_picked(state, &game.army, game.opponent.as_ref()));
    match game.next_step {
        NextStep::DrawnField => Effect::Action(Action::PlayOnADrawnField(setup())),
        NextStep::RealTable => Effect::Action(Action::PlayBesideARealTable(setup())),
        NextStep::Record => {
            let armies = std::iter::once(&game.army).chain(&game.opponent);
            let fighting = armies.flat_map(|army| army.nodes(state)).collect();
            Effect::Action(Action::RecordBattle(fighting))
        }
        NextStep::Keep => {
            let mut list = game.army.list;
            list.name = format!("{}, {}", list.name, state.date.medium());
            Request::Add(list).into()
        }
    }
}
