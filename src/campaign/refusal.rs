//! The reasons for which a campaign refuses a command. Each is shown to the user as it is.

use super::fault::Fault;
use super::{Date, EntryId};
use crate::progress::Cancelled;

/// Why a force cannot be given an order, or cannot carry it out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OrderError {
    #[error("that force is no longer in the campaign")]
    NoSuchForce,
    #[error("that is not one of your forces")]
    NotYours,
    #[error("that order has already been carried out or cancelled")]
    NoSuchOrder,
    #[error("{0} has nobody left to take orders")]
    Destroyed(String),
    #[error("{0} is not on the map; put it somewhere first")]
    OffMap(String),
    #[error("that place is no longer on the map")]
    NoSuchPlace,
    #[error("{force} has no open route to {goal}")]
    NoRoute { force: String, goal: String },
    #[error("{0} has nowhere to withdraw to")]
    Cornered(String),
    #[error("{0} can only follow or join another force of its own side")]
    NotALeader(String),
    #[error("{0} must keep one unit, and can detach only its own")]
    BadDetachment(String),
    #[error("{0} is not fortified; march there instead")]
    NotAFortress(String),
    #[error("{0} cannot reach that battle today")]
    OutOfReach(String),
    #[error("{0} has not left a battlefield today; order it to march instead")]
    NotRetreating(String),
    #[error("{0} has no beaten enemy to pursue today")]
    NobodyToPursue(String),
}

/// Why a command was not carried out. The campaign is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The command would make a fact that cannot be applied.
    #[error("{who} {fault}")]
    Impossible { who: String, fault: Fault },
    /// The command would make another entry, which is already in the journal, impossible.
    #[error("entry {entry} of {on}, “{headline}”, is in the way: {who} {fault}")]
    InTheWay {
        entry: EntryId,
        on: Date,
        headline: String,
        who: String,
        fault: Fault,
    },
    #[error(
        "the date must be from {start}, when the campaign began, to {today}, the day it has reached"
    )]
    DateOutOfRange { start: Date, today: Date },
    #[error("later entries stand on these days; rewind to the day that you want instead")]
    DaysInUse,
    #[error("that advance would arrive on {0}")]
    Misdated(Date),
    #[error("the forces’ orders would not be carried out on the extra days; advance again instead")]
    OrdersToRun,
    #[error("those days would have to be played again; advance instead")]
    DaysToPlay,
    #[error("only the umpire can do that")]
    OnlyTheUmpire,
    #[error(transparent)]
    Order(#[from] OrderError),
    #[error(
        "the contact {0} is waiting: fight it, resolve it, put it off or withdraw before the \
         days go on"
    )]
    ContactWaiting(String),
    #[error("the campaign has ended; change how it is won to play on")]
    Ended,
    #[error("{0} and {1} are allies, and must have the same result")]
    AlliesDiffer(String, String),
    #[error("{0} and {1} are enemies, and cannot both have won")]
    EnemiesBothWin(String, String),
    #[error("{0} has no open route to a base. To overrule that, edit the unit’s strength")]
    CutOff(String),
    #[error("that {0} is no longer there")]
    NoLongerThere(&'static str),
    /// The command makes no sense, for the reason given.
    #[error("{0}")]
    Invalid(&'static str),
    #[error("that would change nothing")]
    NoChange,
    #[error("entry {0} is already struck out")]
    AlreadyStruck(EntryId),
    #[error("entry {0} is not struck out")]
    NotStruck(EntryId),
    #[error("that followed from entry {0}, and goes with it")]
    Consequence(EntryId),
    #[error("the calendar ends before that")]
    CalendarEnds,
    #[error("the journal has no entry {0}")]
    NoSuchEntry(EntryId),
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}
