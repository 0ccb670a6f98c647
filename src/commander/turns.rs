//! Has the computer commander play his part while the days of a campaign pass. Each evening he is
//! shown what each of his sides or players knows, and his orders are given as theirs would be.

use super::spending::spend_the_purse;
use super::{Advice, advise, contact};
use crate::campaign::command::{Advance, MapCommand, OnContact, Span};
use crate::campaign::fact::{CourierChange, ForceEvent, MapChange, RiderEvent, SiegeEvent};
use crate::campaign::operations::{ForceDice, is_a_day_to_stop};
use crate::campaign::story::digest;
use crate::campaign::theatre::{Contact, Force, ScheduledAction, Skill};
use crate::campaign::{Act, Actor, Campaign, Command, Decision, Knowledge, Refusal, State, Viewer};
use crate::progress::Progress;

/// What each side or player knows, for those whose orders have been asked for.
#[derive(Clone, Default)]
pub(super) struct Views(Vec<Knowledge>);

impl Views {
    /// The campaign as a viewer knows it now.
    pub fn of(&mut self, campaign: &Campaign, viewer: &Viewer) -> &Campaign {
        let index = self
            .0
            .iter()
            .position(|knowledge| knowledge.viewer() == viewer);
        let index = index.unwrap_or_else(|| {
            self.0.push(Knowledge::new(campaign, viewer.clone()));
            self.0.len() - 1
        });

        // Nothing else holds this progress, so nothing can cancel it.
        self.0[index].catch_up(campaign, &Progress::default()).ok();
        self.0[index].view()
    }
}

/// Those who command these forces: their sides or, under the rule of couriers, their players.
pub(super) fn commanders_of<'a>(
    state: &State,
    forces: impl Iterator<Item = &'a Force>,
) -> Vec<Viewer> {
    let players = state.players_of(forces).into_iter();
    let mut viewers: Vec<Viewer> = players
        .map(|player| {
            if state.has_couriers() {
                player.into()
            } else {
                player.side.into()
            }
        })
        .collect();
    viewers.dedup();
    viewers
}

/// Gives orders as a side or a player. One that the campaign refuses is passed over, as a player's
/// would be, since a view may be out of date.
pub(super) fn give_orders_as(campaign: &mut Campaign, viewer: &Viewer, commands: Vec<Command>) {
    for command in commands {
        campaign.perform(Some(viewer.clone()).into(), command).ok();
    }
}

/// The computer's plan, at his best, for a side's or a player's forces.
pub fn suggest(campaign: &Campaign, viewer: &Viewer) -> Vec<Advice> {
    let view = campaign.seen_by(viewer.clone());
    let state = view.state();
    let forces: Vec<&Force> = state
        .active_forces()
        .filter(|force| state.is_under(force, viewer))
        .collect();
    advise(&view, &forces, Skill::Expert, view.header().id.0)
}

/// Decides a command, as [`Campaign::decide`] does. If it lets days pass, the computer gives his
/// forces their orders each evening, and battles between his forces alone are settled by the table.
pub fn decide(
    campaign: &Campaign,
    actor: Actor,
    command: Command,
    progress: &Progress,
) -> Result<Decision, Refusal> {
    let state = campaign.state();
    let has_forces = state
        .active_forces()
        .any(|force| state.is_the_computers(force));
    // The throws that a battle calls for are made before the next day passes.
    let may_owe_throws = state.rules.careers.is_some()
        && matches!(&command, Command::Advance(advance) if advance.on_contact == OnContact::Resolve);
    if actor != Actor::Umpire || !(has_forces || may_owe_throws) || !lets_days_pass(&command) {
        return campaign.decide(actor, command, progress);
    }

    let mut copy = campaign.clone();
    perform_with_computer_turns(&mut copy, command, progress)?;
    Ok(campaign.decision_leading_to(&copy))
}

fn lets_days_pass(command: &Command) -> bool {
    match command {
        Command::Advance(_) => true,
        Command::Several(commands) => commands.iter().any(lets_days_pass),
        _ => false,
    }
}

fn perform_with_computer_turns(
    campaign: &mut Campaign,
    command: Command,
    progress: &Progress,
) -> Result<(), Refusal> {
    match command {
        Command::Advance(advance) => run_days(campaign, advance, progress),
        Command::Several(commands) => commands
            .into_iter()
            .try_for_each(|command| perform_with_computer_turns(campaign, command, progress)),
        command => match campaign.perform_as_umpire(command) {
            Err(Refusal::NoChange) => Ok(()),
            outcome => outcome,
        },
    }
}

fn run_days(campaign: &mut Campaign, advance: Advance, progress: &Progress) -> Result<(), Refusal> {
    let days = advance.span.most_days();
    let mut views = Views::default();

    let had_ended = campaign.state().theatre.verdict.is_some();
    settle_waiting_contacts(campaign, advance)?;
    if !had_ended && campaign.state().theatre.verdict.is_some() {
        return Ok(());
    }

    for day in 0..days {
        progress.report(day.into(), days.into())?;
        give_the_evenings_orders(campaign, &mut views);

        let acts_before = campaign.journal().acts().len();
        campaign.perform_as_umpire(Command::Advance(Advance {
            span: Span::Days(1),
            on_contact: OnContact::Stop,
            ..advance
        }))?;
        let seed = campaign.header().id.0;
        decline_bad_battles(campaign, &mut views, seed, |state, force| {
            state.theatre.status_of(force.id).computer
        });
        settle_waiting_contacts(campaign, advance)?;

        let state = campaign.state();
        let must_stop =
            state.theatre.verdict.is_some() || state.contacts().any(|contact| !contact.is_put_off);
        if must_stop
            || (advance.span == Span::ToNextEvent && has_news_for_people(campaign, acts_before))
        {
            break;
        }
    }
    Ok(())
}

fn give_the_evenings_orders(campaign: &mut Campaign, views: &mut Views) {
    let state = campaign.state().clone();
    let seed = campaign.header().id.0;
    for viewer in commanders_of(
        &state,
        state
            .active_forces()
            .filter(|force| state.is_the_computers(force)),
    ) {
        let mut forces_of_side = state
            .active_forces()
            .filter(|force| force.side == viewer.side());
        if forces_of_side.all(|force| state.is_the_computers(force)) {
            spend_the_purse(campaign, viewer.side());
        }

        // Forces that he commands at different strengths work together, at the best of them.
        let view = views.of(campaign, &viewer);
        let skill_of = |force: &Force| view.state().theatre.status_of(force.id).computer;
        let forces: Vec<&Force> = view
            .state()
            .active_forces()
            .filter(|force| skill_of(force).is_some())
            .collect();
        let skill = forces
            .iter()
            .filter_map(|force| skill_of(force))
            .max()
            .unwrap_or_default();
        let commands = advise(view, &forces, skill, seed)
            .iter()
            .filter_map(Advice::command)
            .collect();
        give_orders_as(campaign, &viewer, commands);
    }
}

/// Withdraws each side from any contact that the computer would rather not fight, if all that
/// side's forces there are his. `skill_of` says how well he commands a force, if he does.
pub(super) fn decline_bad_battles(
    campaign: &mut Campaign,
    views: &mut Views,
    seed: u64,
    skill_of: impl Fn(&State, &Force) -> Option<Skill>,
) {
    let state = campaign.state().clone();
    for contact in state
        .contacts()
        .filter(|contact| !contact.is_put_off && state.theatre.verdict.is_none())
    {
        for &side in &contact.sides {
            let forces = || state.forces_in(contact).filter(|force| force.side == side);
            let skills: Option<Vec<Skill>> =
                forces().map(|force| skill_of(&state, force)).collect();
            let skill = skills.and_then(|skills| skills.into_iter().max());
            let commander = commanders_of(&state, forces()).into_iter().next();
            let (Some(skill), Some(commander), Some(force)) = (skill, commander, forces().next())
            else {
                continue;
            };

            let view = views.of(campaign, &commander);
            let known = view.state().theatre.contacts.get(&contact.id);
            if let Some(reason) =
                known.and_then(|known| contact::reason_to_withdraw(view, known, side, skill, seed))
            {
                // This is refused if there is no way out, and he must then fight.
                campaign
                    .perform_as_umpire(Command::Several(vec![
                        Command::Reasoned {
                            force: force.id,
                            reason,
                            commands: Vec::new(),
                        },
                        MapCommand::Withdraw {
                            contact: contact.id,
                            side,
                        }
                        .into(),
                    ]))
                    .ok();
            }
        }
    }
}

/// Settles the contacts that no person is in or, if the advance is not to stop for any, all that
/// have not been put off.
fn settle_waiting_contacts(campaign: &mut Campaign, advance: Advance) -> Result<(), Refusal> {
    settle_contacts(campaign, advance.seed, |state, contact| {
        let is_his_alone = state
            .forces_in(contact)
            .all(|force| state.is_the_computers(force));
        !contact.is_put_off && (is_his_alone || advance.on_contact == OnContact::Resolve)
    })
}

/// Settles by the table each contact that is wanted.
pub(super) fn settle_contacts(
    campaign: &mut Campaign,
    seed: u64,
    is_wanted: impl Fn(&State, &Contact) -> bool,
) -> Result<(), Refusal> {
    // The seed is changed, so that a battle does not repeat the dice of the day's march.
    let mut dice = ForceDice::seeded(!seed);
    loop {
        let state = campaign.state();
        let Some(contact) = state.contacts().find(|contact| is_wanted(state, contact)) else {
            return Ok(());
        };
        let battle = state.resolved_battle(contact, &mut dice);
        campaign.perform_as_umpire(battle)?;
    }
}

/// Whether the latest acts hold anything that a person would stop for. What only the computer's
/// forces have done does not count, since to stop for it would give it away.
fn has_news_for_people(campaign: &Campaign, acts_before: usize) -> bool {
    let state = campaign.state();
    let forces_of_people: Vec<&Force> = state
        .active_forces()
        .filter(|force| !state.is_the_computers(force))
        .collect();
    let is_news = |change: &MapChange| is_news_for(state, &forces_of_people, change);

    let new_acts = campaign.journal().acts().iter().skip(acts_before);
    let mut entries = new_acts.filter_map(|logged| match &logged.act {
        Act::Enter(entry) => Some(entry),
        _ => None,
    });
    is_a_day_to_stop(state)
        || entries.any(|entry| {
            entry.fact.map_changes().iter().any(is_news)
                || (forces_of_people.is_empty() && digest::is_news(&entry.fact))
        })
}

/// Whether a change to the map is something that the commanders of these forces would stop for.
fn is_news_for(state: &State, forces_of_people: &[&Force], change: &MapChange) -> bool {
    match change {
        MapChange::Force { force, event } => {
            let has_stopped = matches!(
                event,
                ForceEvent::OrderEnded(_)
                    | ForceEvent::OrderAbandoned(_)
                    | ForceEvent::AvoidedBattle(_)
                    | ForceEvent::FoundTheEnemy(_)
            );
            let stores = state
                .rules
                .operations
                .wear_in_force()
                .map(|table| table.days_of_stores);
            let is_out_of_stores =
                matches!(event, ForceEvent::StoresEaten(eaten) if Some(*eaten) == stores);
            (has_stopped || is_out_of_stores)
                && forces_of_people.iter().any(|other| other.id == *force)
        }
        MapChange::Sighted(sighting) => {
            state.theatre.are_hostile(sighting.by, sighting.owner)
                && forces_of_people
                    .iter()
                    .any(|force| force.side == sighting.by)
        }
        MapChange::Siege { siege, event } => {
            let is_concerned =
                |side| side == siege.by || state.theatre.is_base_of(siege.place, side);
            *event != SiegeEvent::Lifted
                && forces_of_people
                    .iter()
                    .any(|force| is_concerned(force.side))
        }
        MapChange::Courier(change) => match **change {
            CourierChange::Rider {
                rider,
                event: RiderEvent::Delivered,
            } => {
                let rider = state.theatre.rider_or_removed(rider);
                rider.is_some_and(|rider| {
                    !rider.dispatch.is_a_report()
                        && forces_of_people
                            .iter()
                            .any(|force| force.side == rider.from.side)
                })
            }
            _ => false,
        },
        MapChange::Due { due, .. } => match &due.action {
            ScheduledAction::Event { told, .. } => forces_of_people
                .iter()
                .any(|force| told.includes(force.side)),
            action => forces_of_people
                .iter()
                .any(|force| Some(force.id) == action.force()),
        },
        _ => false,
    }
}
