//! Works out the fact for each command about the roster, which holds the sides, formations, units
//! and characters.

use std::collections::HashSet;

use super::Composer;
use crate::campaign::command::RosterCommand;
use crate::campaign::fact::{Fact, ReplacementDraft, Split};
use crate::campaign::operations::Network;
use crate::campaign::{ColumnId, Node, Refusal, State, UnitId};

impl Composer<'_> {
    /// Enters the fact for a command, or nothing if it would change nothing.
    pub(super) fn compose_for_roster(&mut self, command: RosterCommand) -> Result<(), Refusal> {
        let state = &self.proposal.state;

        let fact = match command {
            RosterCommand::Add(additions) => Fact::Add(additions),
            RosterCommand::Edit { changes, .. } if changes.is_empty() => return Ok(()),
            RosterCommand::Edit { who, changes } => Fact::Edit { who, changes },
            RosterCommand::Assign { who, duty } => match state.assign_fact(&who, duty) {
                Some(fact) => fact,
                None => return Ok(()),
            },
            RosterCommand::Move { who, to } => state.move_fact(&who, to),
            RosterCommand::Duplicate(nodes) => state.duplicates(&nodes, self.ids).into(),
            RosterCommand::Disband(nodes) => state.disband_fact(&nodes),
            RosterCommand::Split {
                unit,
                name,
                men,
                counts,
            } => {
                let original = state
                    .units
                    .get(unit)
                    .ok_or(Refusal::NoLongerThere("unit"))?;
                let new = match self.corrects {
                    Some(Fact::Split(split)) => split.new,
                    _ => self.ids.unit(),
                };
                let establishment = original.establishment.share(men.0, original.strength.0);
                Fact::Split(Box::new(Split {
                    unit,
                    new,
                    name,
                    men,
                    establishment,
                    counts,
                }))
            }
            RosterCommand::Merge { into, from } => {
                let side_of = |unit| state.side_of(Node::Unit(unit));
                if from.iter().any(|&unit| side_of(unit) != side_of(into)) {
                    return Err(Refusal::Invalid(
                        "only units of one side can be merged; move the others to it first",
                    ));
                }
                Fact::Merge { into, from }
            }
            RosterCommand::SendReplacements(drafts) => replacements(state, drafts)?,
            RosterCommand::RecordTests(tests) => Fact::Tests(tests),
            RosterCommand::Muster(army) => return self.muster_army(*army),
            RosterCommand::ReviseArmy { army, list, what } => {
                return self.revise_army(army, *list, what);
            }
            RosterCommand::RenameColumn { column, name } => Fact::RenameColumn {
                column,
                was: column_name(state, column)?,
                now: name,
            },
            RosterCommand::RemoveColumn(column) => Fact::RemoveColumn {
                column,
                was: column_name(state, column)?,
            },
        };
        self.enter(fact)
    }
}

fn column_name(state: &State, column: ColumnId) -> Result<String, Refusal> {
    let column = state
        .columns
        .get(column)
        .ok_or(Refusal::NoLongerThere("column"))?;
    Ok(column.name.clone())
}

/// The fact that sends these replacements. It is refused if any is for a force that has no open
/// route to a base.
fn replacements(state: &State, mut drafts: Vec<ReplacementDraft>) -> Result<Fact, Refusal> {
    drafts.retain(|draft| !draft.is_empty());
    if drafts.is_empty() {
        return Err(Refusal::Invalid("there are no replacements to send"));
    }

    let theatre = &state.theatre;
    let network = Network::of(theatre);
    let units: HashSet<UnitId> = drafts.iter().map(|draft| draft.unit).collect();
    for force in theatre.forces.values() {
        let position = theatre.status_of(force.id).position;
        if force.units.iter().any(|unit| units.contains(unit))
            && !network.is_supplied(theatre, force.side, position)
        {
            return Err(Refusal::CutOff(state.title_of(force)));
        }
    }
    Ok(Fact::Replacements(drafts))
}
