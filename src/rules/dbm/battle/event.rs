//! The choices that players make in a DBM battle, and the events that it reports. An element is one
//! base of figures, named by its index in the roster. A bound is one side's turn, and PIPs are the
//! points that a command spends on orders.

use serde::{Deserialize, Serialize};

use super::{Body, Presence};
use crate::dice::Total;
use crate::rules::Team;
use crate::rules::dbm::{CombatPair, CombatResult, Face, Feature, Pose};

/// An order to an element or a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Wheels by so many steps of 5°, to the right if positive, and then goes straight on for up to
    /// so many paces.
    Advance { wheel: i16, paces: u16 },
    /// A single element goes anywhere within its move.
    To(Pose),
    /// A single element goes into contact.
    Engage { target: usize, face: Face },
    /// Turns to face the rear.
    About,
    /// Changes to a front of this many elements. A front of one is a column.
    Reform { files: u16 },
    /// Stands still, which keeps impetuous troops from advancing.
    Halt,
    /// Ends the momentum that keeps troops moving. It costs no PIPs.
    Stop,
    /// Spends a further PIP on halted troops, to remove a retreat marker.
    Rally,
    /// A single element leaves its close combat, straight back.
    BreakOff,
    /// Mounted troops get down to fight on foot.
    Dismount,
}

impl Order {
    /// A full move straight ahead.
    pub const AHEAD: Self = Self::Advance {
        wheel: 0,
        paces: u16::MAX,
    };
}

/// What a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// Adds a piece of terrain, during deployment.
    Lay(Feature),
    /// Removes the piece of terrain with this index, during deployment.
    Lift(usize),
    /// Puts the body's anchor element here during deployment, and the rest in their places beside
    /// it.
    Deploy(Body, Pose),
    /// Gives the body a front of this many elements, during deployment.
    Form(Body, u16),
    /// Draws both armies up afresh, to suit the terrain as it now lies.
    DrawUp,
    /// Ends deployment.
    Begin,
    /// Exchanges the PIP dice of two commands of the active side.
    ExchangeDice([usize; 2]),
    Order(Body, Order),
    /// Gives no more orders in this bound. `harass` is whether the side's skirmishers use harassing
    /// fire.
    EndMoves {
        harass: bool,
    },
    /// Says whether troops who have been shot at become impetuous (`charges`), or else recoil.
    Answer {
        charges: bool,
    },
    /// Declines the further move after destroying or routing an enemy.
    Stay,
}

/// Why troops moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Ordered {
        pips: u8,
    },
    Momentum,
    /// Their type advances unless it is halted.
    Impetuous,
    /// They chose to become impetuous when they were shot at.
    Goaded,
    /// Enemy baggage or demoralised troops are near.
    Tempted,
    Pursuit,
    /// Their command is demoralised, and they run for their own edge.
    Rout,
}

/// Something that happened in the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// A new bound began.
    Bound {
        number: u16,
        team: Team,
    },
    /// A command threw for its PIPs.
    Pips {
        team: Team,
        command: usize,
        total: Total,
        pips: u8,
    },
    /// Two commands exchanged their dice, and now have so many PIPs.
    ExchangedDice {
        team: Team,
        commands: [usize; 2],
        pips: [u8; 2],
    },
    /// A body of `count` elements, of which `element` is one, took an order. `met` is the enemy
    /// that it moved into contact with.
    Moved {
        element: usize,
        count: usize,
        order: Order,
        cause: Cause,
        paces: u16,
        met: Option<usize>,
    },
    /// A side's skirmishers made this many harassing shots.
    Harassed {
        team: Team,
        targets: usize,
    },
    /// `count` elements, of which `element` is one, became impetuous after being shot at.
    Goaded {
        element: usize,
        count: usize,
    },
    TurnedToFace {
        element: usize,
    },
    Fought {
        elements: [usize; 2],
        pair: CombatPair,
        verdict: CombatResult,
    },
    /// An element fell back, pushing so many friends or passing `through` one.
    Recoiled {
        element: usize,
        pushed: usize,
        through: Option<usize>,
    },
    FollowedUp {
        element: usize,
    },
    /// An element on an enemy's flank or rear gave way, because the friend at his front did.
    FlankerRecoiled {
        element: usize,
    },
    /// An element was destroyed `by` friendly elephants that recoiled into it.
    Trampled {
        element: usize,
        by: usize,
    },
    /// An element was destroyed or fled. It `is_trapped` if it died for lack of room to retreat.
    Lost {
        element: usize,
        how: Presence,
        is_trapped: bool,
    },
    /// An element rallied, and lost a retreat marker.
    Steadied {
        element: usize,
    },
    Demoralised {
        team: Team,
        command: usize,
    },
}
