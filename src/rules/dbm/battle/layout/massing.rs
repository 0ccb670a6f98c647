//! Draws up a DBM army of light horse. It cannot win a fight all along the line, so it masses
//! against one end of the enemy, where the orders of all its generals tell against one of his.
//!
//! Regulars can afford to manoeuvre apart, and so spread their farthest command thinly beyond his
//! other end, well back. A file is one element (base of figures) wide.

use super::blocks::{FILES, Stack, narrow_to, side_by_side, width_of};
use super::frontage::{DEEPEST_COLUMN, Frontage};

/// The width that each command in the mass is given.
const FILES_FOR_EACH_COMMAND: usize = 5;
/// An army needs this many commands to keep one out of the mass.
const COMMANDS_TO_REFUSE_ONE: usize = 3;
/// The files that are left free at the edge of the field, so that a column has room to wheel.
const FROM_THE_EDGE: usize = 1;

/// How far behind the mass the far wing is held back, in paces.
const HELD_BACK: f32 = 400.0;

/// Deepens the line and packs it against whichever edge has the better going. Returns the first
/// file that each stack should have.
pub fn mass(line: &mut [Stack], frontage: &Frontage, is_regular: bool) -> Vec<usize> {
    let third = FILES / 3;
    if frontage.bad_files(0..third) <= frontage.bad_files(FILES - third..FILES) {
        return mass_on_the_left(line, is_regular);
    }

    line.reverse();
    let from_the_right = mass_on_the_left(line, is_regular);
    line.reverse();
    let stacks = line.iter().zip(from_the_right.into_iter().rev());
    stacks
        .map(|(stack, file)| FILES.saturating_sub(file + stack.files))
        .collect()
}

fn mass_on_the_left(line: &mut [Stack], is_regular: bool) -> Vec<usize> {
    let commands = line
        .chunk_by(|one, other| one.command == other.command)
        .count();
    let refuses_a_wing = is_regular && commands >= COMMANDS_TO_REFUSE_ONE;
    let refused = line
        .last()
        .map(|stack| stack.command)
        .filter(|_| refuses_a_wing);

    let in_mass = line
        .iter()
        .take_while(|stack| Some(stack.command) != refused)
        .count();
    let (mass, far_wing) = line.split_at_mut(in_mass);
    let commands_in_mass = commands - usize::from(refuses_a_wing);
    narrow_to(
        mass,
        commands_in_mass * FILES_FOR_EACH_COMMAND,
        DEEPEST_COLUMN,
    );
    for stack in &mut *far_wing {
        stack.held_back = HELD_BACK;
    }

    let far_start = FILES.saturating_sub(FROM_THE_EDGE + width_of(far_wing));
    [
        side_by_side(mass, FROM_THE_EDGE),
        side_by_side(far_wing, far_start),
    ]
    .concat()
}
