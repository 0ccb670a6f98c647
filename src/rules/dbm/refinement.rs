//! The finer rules of DBM that a set of tables may leave out. A game carries the tables that it
//! began with, so one that was saved without a refinement goes on without it.

use serde::{Deserialize, Serialize};

/// One of the finer rules. It is displayed as the sentence beside its tick box.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Refinement {
    #[strum(to_string = "The ranks behind turn with an element that faces a flank attack")]
    RanksTurn,
    #[strum(to_string = "A flank attack on a supporting rank counts against the front rank")]
    SupportFlanked,
    #[strum(to_string = "Faster troops may break off from a frontal combat")]
    BreakingOff,
    #[strum(to_string = "Enemies whose sides touch overlap each other, even while fighting")]
    SideOverlaps,
    #[strum(to_string = "Troops on an enemy’s flank recoil when the friend at his front loses")]
    FlankersRecoil,
    #[strum(to_string = "Recoiling elephants destroy the friends that they meet")]
    ElephantsTrample,
    #[strum(to_string = "Regular generals may exchange their PIP dice")]
    SharedDice,
    #[strum(to_string = "Rash and cautious generals pay differently to charge and to halt")]
    Tempers,
}
