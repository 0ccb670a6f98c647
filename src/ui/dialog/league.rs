//! The dialog that ends one round of a league or ladder, and draws the next.

use std::sync::Arc;

use super::theatre::schedule::next_session;
use crate::campaign::command::{MapCommand, Span};
use crate::campaign::theatre::Session;
use crate::campaign::{Campaign, Command, Node, SideId, State};
use crate::dice::Roller;
use crate::samples::rival::rival_of;
use crate::text::shortened;
use crate::ui::form::{Fields, Form, Width};

/// Asks for the next round's game night, and whether it is drawn among the sides or is a solo
/// player's game against a new rival.
pub fn next_round(campaign: &Arc<Campaign>) -> Form<Result<Command, String>> {
    let state = campaign.state();
    let planned = next_session(state);
    let mut options = vec![("The sides play each other".to_owned(), None)];
    for side in state
        .regular_sides()
        .filter(|&side| state.armies_of(side).next().is_some())
    {
        options.push((
            format!(
                "Solo: a new rival to match {}",
                shortened(&state.name(Node::Side(side)), 30)
            ),
            Some(side),
        ));
    }

    let mut fields = Fields::default();
    let name = fields.width(Width::Half).name(
        "Name",
        &format!("Round {}", state.league.rounds_drawn() + 1),
    );
    let night = fields.value("Game night", planned.night);
    let soloist = fields
        .width(Width::Whole)
        .choice("Fixtures", options, &usual_soloist(state));

    let campaign = campaign.clone();
    Form::new("Next round", "Draw it", fields, move |answers| {
        let session = Session {
            name: name.get(answers)?,
            night: night.get(answers)?,
            ..planned.clone()
        };
        Ok(round_command(&campaign, session, soloist.get(answers)?))
    })
    .with_introduction(
        "Any earlier round is marked as played, and if there is no map, a week passes.",
    )
}

/// The side that seems to play alone: the only one, or the one that played a rival last time.
fn usual_soloist(state: &State) -> Option<SideId> {
    let is_alone = state.current_sides().count() == 1
        || state
            .league
            .latest_round()
            .is_some_and(|round| round.is_solo);
    let last_fixture = state
        .league
        .latest_round()
        .and_then(|round| round.fixtures.first());
    let first_side = state.current_sides().next().map(|side| side.id);
    last_fixture
        .map(|&[player, _]| player)
        .or(first_side)
        .filter(|_| is_alone)
}

fn round_command(
    campaign: &Campaign,
    session: Session,
    soloist: Option<SideId>,
) -> Result<Command, String> {
    let mut commands = end_of_last_round(campaign.state(), &session);
    let Some(soloist) = soloist else {
        commands.push(Command::DrawRound {
            session,
            only: None,
        });
        return Ok(Command::Several(commands));
    };

    // The rival matches those who will be fit on the day.
    let mut on_the_day = campaign.clone();
    for command in &commands {
        on_the_day
            .perform_as_umpire(command.clone())
            .map_err(|error| error.to_string())?;
    }
    let rival =
        rival_of(on_the_day.state(), soloist, &mut Roller::unpredictable()).ok_or_else(|| {
            format!(
                "{} has no troops with a cost in points who are fit to fight",
                campaign.state().name(Node::Side(soloist))
            )
        })?;

    let only = Some([soloist, campaign.journal().ids().side()]);
    commands.extend([rival.into(), Command::DrawRound { session, only }]);
    Ok(Command::Several(commands))
}

/// The commands that mark the last round as played, and let the days pass until the next.
fn end_of_last_round(state: &State, next: &Session) -> Vec<Command> {
    let last = state
        .league
        .latest_round()
        .and_then(|round| state.theatre.sessions.get(&round.session));
    let mut commands = Vec::new();
    if let Some(last) = last.filter(|last| !last.is_played) {
        commands.push(
            MapCommand::ChangeSession(Session {
                is_played: true,
                ..last.clone()
            })
            .into(),
        );
    }
    if let Ok(days @ 1..) = u16::try_from(next.span[0].days_since(state.date))
        && state.theatre.places.is_empty()
    {
        commands.push(Command::advance(Span::Days(days)));
    }
    commands
}
