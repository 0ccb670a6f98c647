//! Turns a command into journal acts. This is the only way in which a campaign is changed, so it is
//! also where a command is checked: who may give it, and whether it makes sense.
//!
//! Deciding changes nothing. The [`Decision`] is committed afterwards, so that a slow one can be
//! made off the window's thread, and the user can see its effects before confirming it. To
//! *compose* a command is to work out the facts that it leads to.

mod amend;
mod army;
mod consequences;
mod force;
mod map;
mod post;
mod purchases;
mod redraw;
mod retreats;
mod roster;
mod sessions;
mod successors;
mod throws;

use std::sync::Arc;

use super::command::{Actor, Command, MapCommand};
use super::fact::{Change, Entry, Fact};
use super::operations::OrderError;
use super::proposal::Proposal;
use super::roster::MarchPace;
use super::theatre::{Force, Player};
use super::{Act, Campaign, Date, EntryId, IdAllocator, Node, Refusal, State};
use crate::progress::Progress;
use crate::rules::operations::MapRules;
use crate::rules::rulebook::RuleChange;

/// The journal acts that carry out one command. Only [`Campaign::decide`] makes one.
#[derive(Clone, Debug)]
pub struct Decision(Vec<Act>);

impl Decision {
    pub(super) fn acts(&self) -> &[Act] {
        &self.0
    }

    pub(super) fn into_acts(self) -> Vec<Act> {
        self.0
    }
}

impl Campaign {
    /// Works out the acts that carry out a command, or why it cannot be carried out.
    pub fn decide(
        &self,
        actor: Actor,
        command: Command,
        progress: &Progress,
    ) -> Result<Decision, Refusal> {
        let present = self.timeline.present();
        if actor != Actor::Umpire {
            check_permission(&actor, &command, present)?;
            let entries = self.compose_as(&actor, present.clone(), None, command, progress)?;
            return Ok(Decision(enter_acts(entries)));
        }
        if let Some((without, mut acts)) = self.without_replies_of(&senders_of(&command))? {
            acts.extend(without.decide(actor, command, progress)?.0);
            return Ok(Decision(acts));
        }

        let acts = match command {
            Command::Undo => vec![Act::Undo; self.journal.last_step().len().max(1)],
            Command::Redo => vec![Act::Redo; self.journal.undone_step().count().max(1)],
            Command::Amend(amendment) => self.decide_amendment(amendment, progress)?,
            Command::Rewind { to, amendment } => self.decide_rewind(to, amendment, progress)?,
            Command::BackDated(date, command) if date != present.date => {
                self.decide_back_dated(date, *command, progress)?
            }
            Command::BackDated(_, command) => return self.decide(actor, *command, progress),
            // The ruling goes before today's sightings, so that they are worked out again.
            Command::Map(MapCommand::RuleOnSighting { .. }) if present.date > present.start => {
                self.decide_back_dated(present.date.plus(-1), command, progress)?
            }
            command => enter_acts(self.compose(present.clone(), None, command, progress)?),
        };
        Ok(Decision(acts))
    }

    /// All that has been done in a copy of this campaign since it was made, as one decision. The
    /// copy must not have undone anything.
    pub fn decision_leading_to(&self, copy: &Self) -> Decision {
        let new_acts = copy.journal.acts().iter().skip(self.journal.acts().len());
        Decision(new_acts.map(|logged| logged.act.clone()).collect())
    }

    /// The entries that the umpire's command makes in some state. If it is a correction, `corrects`
    /// is the fact that it replaces.
    fn compose(
        &self,
        state: State,
        corrects: Option<&Fact>,
        command: Command,
        progress: &Progress,
    ) -> Result<Vec<Entry>, Refusal> {
        self.compose_as(&Actor::Umpire, state, corrects, command, progress)
    }

    fn compose_as(
        &self,
        actor: &Actor,
        mut state: State,
        corrects: Option<&Fact>,
        command: Command,
        progress: &Progress,
    ) -> Result<Vec<Entry>, Refusal> {
        state.theatre.ids.reserve(self.journal.last_map_id());
        let mut composer = Composer {
            proposal: Proposal::numbered_from(self.journal.id_after(0), state),
            ids: self.journal.ids(),
            is_for_a_player: *actor != Actor::Umpire,
            corrects,
            progress,
        };

        composer.compose(command)?;
        if composer.proposal.entries.is_empty() {
            return Err(Refusal::NoChange);
        }
        Ok(composer.proposal.entries)
    }

    /// Decides a command as of an earlier day, and works out again whatever has followed since.
    fn decide_back_dated(
        &self,
        date: Date,
        command: Command,
        progress: &Progress,
    ) -> Result<Vec<Act>, Refusal> {
        let entries = self.compose(self.state_on(date)?, None, command, progress)?;
        let needs_today = |entry: &Entry| entry.fact.passes_days() || entry.fact.has_an_aftermath();
        if entries.iter().any(needs_today) {
            return Err(Refusal::Invalid(
                "whatever settles a contact, cuts a route or lets days pass is entered on \
                 today’s date",
            ));
        }

        self.with_consequences(enter_acts(entries), None, progress)
    }
}

/// The acts that add these entries to the journal.
fn enter_acts(entries: Vec<Entry>) -> Vec<Act> {
    entries.into_iter().map(Arc::new).map(Act::Enter).collect()
}

/// Checks that a side or a player may give a command, which he may only if that is an order to one
/// of his own forces. Another's force gets the same error as one that does not exist, so that the
/// error gives nothing away.
fn check_permission(actor: &Actor, command: &Command, state: &State) -> Result<(), Refusal> {
    let is_his = |force: &Force| match actor {
        Actor::Umpire => true,
        Actor::Side(side) => force.side == *side,
        Actor::Player(player) => state.is_played_by(force, player),
    };
    match command {
        Command::Force(id, command) if command.is_an_order() => match state.force(*id) {
            Ok(force) if is_his(force) => Ok(()),
            _ => Err(OrderError::NotYours.into()),
        },
        Command::Reasoned {
            force, commands, ..
        } => commands.iter().try_for_each(|command| {
            check_permission(actor, &Command::Force(*force, command.clone()), state)
        }),
        Command::Several(commands) => commands
            .iter()
            .try_for_each(|command| check_permission(actor, command, state)),
        _ => Err(Refusal::OnlyTheUmpire),
    }
}

/// The players whose whole replies a command holds.
fn senders_of(command: &Command) -> Vec<Player> {
    match command {
        Command::Reply {
            from,
            is_whole: true,
            ..
        } => vec![from.clone()],
        Command::Several(commands) => commands.iter().flat_map(senders_of).collect(),
        _ => Vec::new(),
    }
}

/// Turns commands into the entries of a proposal.
struct Composer<'a> {
    proposal: Proposal,
    ids: IdAllocator,
    /// The fact that is being corrected, if any. Whatever it created keeps its id, since later
    /// entries use that.
    corrects: Option<&'a Fact>,
    /// Whether the orders are a player's, and so may have to go by rider. The umpire's never do.
    is_for_a_player: bool,
    progress: &'a Progress,
}

impl Composer<'_> {
    fn state(&self) -> &State {
        &self.proposal.state
    }

    fn enter(&mut self, fact: Fact) -> Result<(), Refusal> {
        fact.reserve_ids(&mut self.ids);
        self.proposal.enter_with_consequences(fact)
    }

    /// Runs `consequences`, and marks every entry that it makes as caused by `cause`.
    fn because_of<T>(&mut self, cause: EntryId, consequences: impl FnOnce(&mut Self) -> T) -> T {
        let outer_cause = self.proposal.replace_cause(Some(cause));
        let outcome = consequences(self);
        self.proposal.replace_cause(outer_cause);
        outcome
    }

    /// Enters the facts of a command that adds to the journal. Commands that alter it are refused
    /// here.
    fn compose(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Roster(command) => self.compose_for_roster(command),
            Command::Map(
                command @ (MapCommand::PlanSession(_)
                | MapCommand::ChangeSession(_)
                | MapCommand::RemoveSession(_)),
            ) => self.compose_for_session(command),
            Command::Map(command) => self.compose_for_map(command),
            Command::Force(force, command) => self.compose_for_force(force, command),
            Command::RecordBattle(battle) => {
                let contacts = &self.state().theatre.contacts;
                let settled = battle.settles.as_ref().map(|settlement| settlement.contact);
                if settled.is_some_and(|contact| !contacts.contains_key(&contact)) {
                    return Err(Refusal::NoLongerThere("contact"));
                }
                self.enter(Fact::Battle(battle))
            }
            Command::Throw(throws) => self.take_throws(throws),
            Command::Buy { army, purchases } => self.buy(army, purchases),
            Command::Pay(payment) => self.enter(Fact::Payments(vec![payment])),
            Command::DrawRound { session, only } => self.draw_round(session, only),
            Command::Advance(advance) => {
                self.throw_all_owed(advance.seed)?;
                self.proposal.advance(advance, self.progress)
            }
            Command::ChangeRules(changes) => {
                for change in changes {
                    self.change_rules(change)?;
                }
                Ok(())
            }
            Command::DeclareEndInSight(is_declared) => self.enter(Fact::EndInSight(is_declared)),
            Command::Note { text, about } => self.enter(Fact::Note { text, about }),
            Command::Post(post) => self.post(post),
            Command::Reply {
                from,
                words,
                commands,
                ..
            } => self.take_reply(from, words, commands),
            Command::Reasoned {
                force,
                reason,
                commands,
            } => self.give_reasoned_orders(force, reason, commands),
            Command::Rider(rider, command) => self.rule_on_rider(rider, command),
            Command::RenameCampaign(name) => self.enter(Fact::RenameCampaign(name)),
            Command::Several(commands) => {
                for command in commands {
                    self.compose(command)?;
                }
                Ok(())
            }
            Command::BackDated(..)
            | Command::Amend(_)
            | Command::Rewind { .. }
            | Command::Undo
            | Command::Redo => Err(Refusal::Invalid(
                "a change to the journal is a step by itself",
            )),
        }
    }

    /// Enters a change to the rules. Units whose row of the marching table it renames or removes
    /// are given another pace.
    fn change_rules(&mut self, change: RuleChange) -> Result<(), Refusal> {
        let old_rules = self.state().rules.clone();
        let cause = self.proposal.enter(Fact::Rules(change))?;

        let state = self.state().clone();
        let new_paces: Vec<MarchPace> = MarchPace::all(&state.rules.operations).collect();
        for (row, old_pace) in MarchPace::all(&old_rules.operations).enumerate() {
            if new_paces.contains(&old_pace) {
                continue;
            }

            let who: Vec<Node> = state
                .current_units()
                .filter(|unit| unit.profile.pace == old_pace)
                .map(|unit| Node::Unit(unit.id))
                .collect();
            if !who.is_empty() {
                let pace = replacement_pace(row, &old_rules.operations, &state.rules.operations);
                let edit = Fact::Edit {
                    who,
                    changes: vec![Change::Pace(pace)],
                };
                self.proposal
                    .because_of(cause, |proposal| proposal.enter(edit))?;
            }
        }
        Ok(())
    }
}

/// The pace that takes over from a row of the old marching table: that row under its new name, or
/// else the pace of a unit of no particular kind.
fn replacement_pace(row: usize, old: &MapRules, new: &MapRules) -> MarchPace {
    let is_new = |pace: &MarchPace| MarchPace::all(old).all(|known| known != *pace);
    let renamed = MarchPace::all(new).nth(row).filter(is_new);
    renamed.unwrap_or_else(|| MarchPace::guess("", "", new))
}
