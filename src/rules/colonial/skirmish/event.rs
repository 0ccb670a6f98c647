//! The choices that players make in a colonial skirmish, and the events that it reports. Units are
//! named by their index in `Scenario::troops`.

use serde::{Deserialize, Serialize};

use crate::dice::Total;
use crate::rules::colonial::{Cover, Firing, Pairing, Spot};
use crate::rules::experience::{GameMorale, TestRequest, TestResult};
use crate::rules::{CombatModifiers, Fixed, Inches, personal};

/// The range to a target, and the cover that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    pub range: Inches,
    pub cover: Cover,
}

/// What a player does. `measured` is a measurement from a real table, and is `None` on the drawn
/// one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    Fire {
        unit: usize,
        target: usize,
        measured: Option<Shot>,
    },
    /// Tries to clear this unit's jammed gun.
    Clear(usize),
    /// Tests for this pinned unit to recover.
    Recover(usize),
    /// Throws for this unit's move. `MoveTo`, `Charge` or `Halt` must follow.
    Advance(usize),
    MoveTo(Spot),
    Charge {
        target: usize,
        measured: Option<Inches>,
    },
    /// The moving unit stays where it is or, on a real table, has been moved by hand.
    Halt,
    /// The side does nothing more on this card.
    EndCard,
    /// A choice in an officer's personal combat.
    Personal(personal::Choice),
}

/// Something that happened in the skirmish.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// A card was turned. `card` is its index in `Deck::cards`, `number` counts the cards so far,
    /// and `anyone` is whether any unit can act on it.
    #[serde(rename = "Turned")]
    CardTurned {
        card: usize,
        number: u16,
        anyone: bool,
    },
    /// A unit took a morale test. `was` is its morale beforehand.
    Tested {
        unit: usize,
        call: TestRequest,
        was: GameMorale,
        test: TestResult,
    },
    /// A unit broke, and its remaining figures left the table.
    Fled {
        unit: usize,
        figures: u8,
    },
    /// A unit threw for the length of its move.
    #[serde(rename = "Paced")]
    ThrewForMove {
        unit: usize,
        total: Total,
    },
    Moved {
        unit: usize,
        from: Spot,
        to: Spot,
    },
    Charged {
        unit: usize,
        target: usize,
        from: Spot,
        inches: Inches,
    },
    /// A unit opened fire. It is `defensive` if the target is charging it.
    Aimed {
        unit: usize,
        target: usize,
        shot: Shot,
        defensive: bool,
        #[serde(default, skip_serializing_if = "CombatModifiers::is_none")]
        modifiers: CombatModifiers,
    },
    /// A throw in the unit's volley.
    Firing {
        unit: usize,
        firing: Firing,
    },
    /// A unit threw to clear its jammed gun.
    Clearing {
        unit: usize,
        total: Total,
        cleared: bool,
    },
    /// A unit `lost` figures, and has so many `left`.
    Lost {
        unit: usize,
        lost: u8,
        left: u8,
    },
    /// A round of melee began, with so many figures of the attacker and of the defender.
    Engaged {
        units: [usize; 2],
        figures: [u8; 2],
        #[serde(default, skip_serializing_if = "crate::rules::is_default")]
        modifiers: [CombatModifiers; 2],
    },
    /// One pairing of figures in a melee was settled.
    Paired {
        units: [usize; 2],
        pairing: Pairing,
    },
    /// Something happened in a personal combat. `officers` gives each fighter's index in
    /// `Skirmish::officers`, except for the orderly who comes last.
    Personal {
        setup: Fixed<personal::Setup>,
        officers: Vec<usize>,
        event: personal::Event,
    },
}
