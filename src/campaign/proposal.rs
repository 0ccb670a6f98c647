//! A draft of the journal entries that one command will make. Each fact is applied to the
//! proposal's own copy of the state as it is entered, so that later ones can depend on it. The
//! campaign itself is not changed. Deciding a command and forecasting the forces' orders both write
//! into one.

use std::rc::Rc;

use super::fact::{Entry, Fact, MapChange};
use super::fault::ImpossibleFact;
use super::theatre::Network;
use super::{Date, EntryId, Refusal, State};

/// Draft entries, and the state as it would be after them.
pub(super) struct Proposal {
    pub state: State,
    pub entries: Vec<Entry>,
    /// The id that the first entry will have.
    first_id: EntryId,
    /// The cause that is given to each new entry.
    cause: Option<EntryId>,
    /// The routes as they last were asked for, with all that has been found out about them.
    network: Option<Rc<Network>>,
}

impl Proposal {
    /// A proposal for a step whose first entry will have this id.
    pub fn numbered_from(first_id: EntryId, state: State) -> Self {
        Self {
            state,
            entries: Vec::new(),
            first_id,
            cause: None,
            network: None,
        }
    }

    /// A proposal that will be thrown away, so that its ids do not matter.
    pub fn scratch(state: &State) -> Self {
        Self::numbered_from(EntryId(1), state.clone())
    }

    /// The map's routes as they now stand.
    pub fn network(&mut self) -> Rc<Network> {
        let theatre = &self.state.theatre;
        self.network.take_if(|network| !network.is_of(theatre));
        self.network
            .get_or_insert_with(|| Rc::new(Network::of(theatre)))
            .clone()
    }

    /// Applies a fact on the day that the proposal has reached, and returns the id of its entry.
    pub fn enter(&mut self, fact: Fact) -> Result<EntryId, Refusal> {
        if let Err(impossible) = self.state.apply(&fact) {
            return Err(self.refusal(impossible));
        }

        let id = EntryId(self.first_id.0 + self.entries.len() as u32);
        self.entries.push(Entry {
            cause: self.cause,
            ..Entry::new(self.state.date, fact)
        });
        Ok(id)
    }

    /// Enters changes to the map as one entry, unless there are none.
    pub fn change_map(
        &mut self,
        changes: impl IntoIterator<Item = MapChange>,
    ) -> Result<(), Refusal> {
        let fact = Fact::map(changes);
        if !fact.map_changes().is_empty() {
            self.enter(fact)?;
        }
        Ok(())
    }

    /// Runs `consequences`, and marks every entry that it makes as caused by `cause`.
    pub fn because_of<T>(
        &mut self,
        cause: EntryId,
        consequences: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer_cause = self.cause.replace(cause);
        let outcome = consequences(self);
        self.cause = outer_cause;
        outcome
    }

    /// The cause that new entries are given, if any.
    pub fn cause(&self) -> Option<EntryId> {
        self.cause
    }

    /// Sets the cause that new entries are given, and returns the one that they were given before.
    pub fn replace_cause(&mut self, cause: Option<EntryId>) -> Option<EntryId> {
        std::mem::replace(&mut self.cause, cause)
    }

    pub fn entry_mut(&mut self, id: EntryId) -> Option<&mut Entry> {
        let position = id.0.checked_sub(self.first_id.0)?;
        self.entries.get_mut(position as usize)
    }

    /// Lets the days pass up to a date, without making an entry.
    pub fn pass_to(&mut self, date: Date) -> Result<(), Refusal> {
        let passed = self.state.pass_days(date, |_, _| {});
        passed.map_err(|impossible| self.refusal(impossible))
    }

    pub fn into_facts(self) -> Vec<Fact> {
        self.entries.into_iter().map(|entry| entry.fact).collect()
    }

    fn refusal(&self, impossible: ImpossibleFact) -> Refusal {
        Refusal::Impossible {
            who: self.state.subject_of(&impossible),
            fault: impossible.fault,
        }
    }
}
