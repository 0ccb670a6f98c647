//! Works out the facts for commands about forces: forming them, changing them and giving them
//! orders. A force is a body of units that moves on the map as one, and a contact is a meeting of
//! hostile forces that has yet to be settled.

use super::Composer;
use crate::campaign::command::{ForceCommand, ForceDetails, NewForce, Start};
use crate::campaign::fact::{ContactEvent, Fact, ForceEvent, MapChange, Post};
use crate::campaign::proposal::Proposal;
use crate::campaign::theatre::{Force, OrderChange};
use crate::campaign::{ContactId, ForceId, IdAllocator, Node, Refusal, SideId, State, UnitId};
use crate::progress::Progress;

impl Composer<'_> {
    /// Enters the changes that a command makes to one force.
    pub(super) fn compose_for_force(
        &mut self,
        id: ForceId,
        command: ForceCommand,
    ) -> Result<(), Refusal> {
        let state = &self.state().clone();
        let force = state.force(id)?;

        let changes: Vec<MapChange> = match command {
            ForceCommand::GiveOrder(order) => {
                return self.change_orders(force, OrderChange::Add(order));
            }
            ForceCommand::CancelOrder(order) => {
                return self.change_orders(force, OrderChange::Cancel(order));
            }
            ForceCommand::ReplaceOrders(orders) => {
                return self.change_orders(force, OrderChange::Replace(orders));
            }
            ForceCommand::SetStandingOrders(standing) => {
                return self.change_orders(force, OrderChange::Standing(standing));
            }
            ForceCommand::SetAlert(is_alert) => {
                return self.change_orders(force, OrderChange::Alert(is_alert));
            }
            // These three are for the commander on the spot to decide, so they need no rider.
            ForceCommand::MarchToTheGuns => return self.proposal.march_to_the_guns(force),
            ForceCommand::ChooseRetreat(place) => {
                return self.proposal.choose_retreat(force, place);
            }
            ForceCommand::Pursue => return self.proposal.pursue(force),
            ForceCommand::SetComputer(skill) if skill == state.theatre.status_of(id).computer => {
                Vec::new()
            }
            ForceCommand::SetComputer(skill) => vec![ForceEvent::ComputerSet(skill).of(id)],
            ForceCommand::MakeHeadquarters => make_headquarters(state, force),
            ForceCommand::SetDetails(details) => return self.set_details(force, details),
            ForceCommand::SetUnits(units) => {
                if !units.is_empty() && side_of_all(state, &units)? != force.side {
                    return Err(ONE_SIDE);
                }
                force.changes_to(&Force {
                    units: units.into(),
                    ..force.clone()
                })
            }
            ForceCommand::Absorb(other) => absorb(force, state.force(other)?)?,
            ForceCommand::BreakUp => vec![ForceEvent::BrokenUp { into: None }.of(id)],
            ForceCommand::Place(position) => vec![
                ForceEvent::Placed {
                    position,
                    came_from: None,
                }
                .of(id),
            ],
            ForceCommand::Attack(defender) => attack(state, force, state.force(defender)?)?,
        };
        self.proposal.change_map(changes)
    }

    /// The changes that create a force and put it on the map. One that is detached from another
    /// starts where that one is, and as alert. One whose player is the computer is given to it.
    pub(super) fn form_force(&self, new: NewForce) -> Result<Vec<MapChange>, Refusal> {
        let state = self.state();
        let id = ForceId(state.theatre.next_id());
        let blank = Force {
            id,
            name: String::new(),
            side: side_of_all(state, &new.units)?,
            player: String::new(),
            commander: None,
            units: new.units.into(),
        };

        let mut events = Vec::new();
        match new.start {
            Start::At(position) => events.push(ForceEvent::Placed {
                position,
                came_from: None,
            }),
            Start::DetachedFrom(parent) => {
                events = state.start_of_detachment(state.force(parent)?.id)
            }
        }

        let force = with_details(blank, new.details);
        if let Start::At(_) = new.start
            && let Some(skill) = state.computer_of(&state.player_of(&force))
        {
            events.push(ForceEvent::ComputerSet(Some(skill)));
        }

        let formed = MapChange::ForceFormed(force);
        let placed = events.into_iter().map(|event| event.of(id));
        Ok([formed].into_iter().chain(placed).collect())
    }

    /// Enters the computer's reason for some orders, and the orders as its consequences.
    pub(super) fn give_reasoned_orders(
        &mut self,
        force: ForceId,
        text: String,
        commands: Vec<ForceCommand>,
    ) -> Result<(), Refusal> {
        let reason = self.proposal.enter(Fact::Reason { force, text })?;
        self.because_of(reason, |composer| {
            for command in commands {
                composer.compose_for_force(force, command)?;
            }
            Ok(())
        })
    }

    /// Changes a force's name, player or commander. Whoever gets the last of a player's forces
    /// takes his place, unless it is the first day and nobody had been named.
    fn set_details(&mut self, force: &Force, details: ForceDetails) -> Result<(), Refusal> {
        let state = self.state();
        let changed = with_details(force.clone(), details);
        let [from, to] = [force, &changed].map(|force| state.player_of(force));
        let mut changes = force.changes_to(&changed);
        if from.is(&to) {
            return self.proposal.change_map(changes);
        }

        let is_headquarters = |force: &Force| state.theatre.status_of(force.id).is_headquarters;
        if is_headquarters(force) && state.forces_played_by(&to).any(is_headquarters) {
            changes.push(ForceEvent::HeadquartersSet(false).of(force.id));
        }
        let is_his_last =
            state.has_serving_units(force) && state.forces_played_by(&from).count() == 1;
        let has_played = !force.player.is_empty() || state.date > state.start;

        let cause = self.proposal.enter(Fact::map(changes))?;
        if is_his_last && has_played {
            let succession = Fact::Post(Box::new(Post::HandedOver { from, to }));
            self.proposal
                .because_of(cause, |proposal| proposal.enter(succession))?;
        }
        Ok(())
    }

    /// Changes a force's orders, or sends a rider to do so if its player is elsewhere.
    fn change_orders(&mut self, force: &Force, change: OrderChange) -> Result<(), Refusal> {
        // A corrected order keeps its id, which later entries use.
        let corrected = self
            .corrects
            .and_then(Fact::order_given)
            .map(|(_, queued)| queued.id);
        let events = self.proposal.events_for(force, &change, corrected)?;

        if self.is_for_a_player && self.state().needs_a_rider(force) {
            return self.proposal.send_orders(force, change);
        }
        self.proposal
            .change_map(events.into_iter().map(|event| event.of(force.id)))?;

        if matches!(change, OrderChange::Standing(standing) if standing.marches_to_the_guns)
            && self.state().battle_within_reach(force.id).is_some()
        {
            self.proposal.march_to_the_guns(force)?;
        }
        Ok(())
    }
}

impl State {
    /// The state as it would be if a force were given these commands, for showing what they would
    /// lead to before they are given.
    pub fn after_commands(
        &self,
        force: ForceId,
        commands: Vec<ForceCommand>,
    ) -> Result<Self, Refusal> {
        let mut composer = Composer {
            proposal: Proposal::scratch(self),
            ids: IdAllocator::default(),
            corrects: None,
            is_for_a_player: false,
            progress: &Progress::default(),
        };
        for command in commands {
            composer.compose_for_force(force, command)?;
        }
        Ok(composer.proposal.state)
    }
}

const ONE_SIDE: Refusal = Refusal::Invalid("a force is of one side; untick the others");

/// The side that all these units belong to, or a refusal if there is not just one.
fn side_of_all(state: &State, units: &[UnitId]) -> Result<SideId, Refusal> {
    let mut sides = units.iter().map(|&unit| state.side_of(Node::Unit(unit)));
    let first = sides
        .next()
        .flatten()
        .ok_or(Refusal::Invalid("a force needs a unit"))?;
    if sides.all(|side| side == Some(first)) {
        Ok(first)
    } else {
        Err(ONE_SIDE)
    }
}

fn with_details(force: Force, details: ForceDetails) -> Force {
    Force {
        name: details.name,
        player: details.player,
        commander: details.commander,
        ..force
    }
}

/// The changes that place a force's player with it, and with no other.
fn make_headquarters(state: &State, force: &Force) -> Vec<MapChange> {
    let player = state.player_of(force);
    let changed = state.forces_played_by(&player).filter(|other| {
        state.theatre.status_of(other.id).is_headquarters != (other.id == force.id)
    });
    changed
        .map(|other| ForceEvent::HeadquartersSet(other.id == force.id).of(other.id))
        .collect()
}

/// The changes by which `force` takes in all the units of `other`.
fn absorb(force: &Force, other: &Force) -> Result<Vec<MapChange>, Refusal> {
    if force.side != other.side || force.id == other.id {
        return Err(Refusal::Invalid(
            "a force can only take in another of its own side",
        ));
    }
    Ok(vec![
        ForceEvent::BrokenUp {
            into: Some(force.id),
        }
        .of(other.id),
        ForceEvent::UnitsJoined(other.units.to_vec()).of(force.id),
    ])
}

/// The changes that put the attacker where the defender is, and bring them into contact. If the
/// defender is in a contact already, the attacker joins it.
fn attack(state: &State, attacker: &Force, defender: &Force) -> Result<Vec<MapChange>, Refusal> {
    let theatre = &state.theatre;
    if !theatre.are_hostile(attacker.side, defender.side) {
        return Err(Refusal::Invalid("a force can only attack an enemy"));
    }
    let existing = state.contact_of(defender.id);
    if existing.is_some_and(|contact| contact.forces.contains(&attacker.id)) {
        return Err(Refusal::Invalid("those forces are already in contact"));
    }

    let site = theatre.status_of(defender.id).position.halted(state.date);
    let contact = existing.map_or(ContactId(theatre.next_id()), |contact| contact.id);
    let in_contact = |event| MapChange::Contact {
        contact,
        site,
        event,
    };
    let brought = ForceEvent::Placed {
        position: site,
        came_from: theatre.status_of(attacker.id).came_from,
    };

    let mut changes = vec![
        brought.of(attacker.id),
        ForceEvent::Halted(site).of(defender.id),
    ];
    if existing.is_none() {
        changes.push(in_contact(ContactEvent::Began {
            on: state.date,
            at: None,
            attacker: attacker.side,
            is_ambush: false,
        }));
    }
    changes.push(in_contact(ContactEvent::joined_by(attacker)));
    if existing.is_none() {
        changes.push(in_contact(ContactEvent::joined_by(defender)));
    }
    Ok(changes)
}
