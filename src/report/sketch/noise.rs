//! Irregularity that is the same every time, so that roads wind and trees are scattered alike on
//! screen and on paper.

use glam::{IVec2, Vec2};

/// A number from 0 to 1 for a cell of a grid. Each `salt` gives an unrelated one.
pub fn chance(cell: IVec2, salt: u32) -> f32 {
    let mut bits = cell.x.cast_unsigned().wrapping_mul(0x9e37_79b1)
        ^ cell.y.cast_unsigned().wrapping_mul(0x85eb_ca77)
        ^ salt.wrapping_mul(0xc2b2_ae3d);
    bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// A number from 0 to 1 that rolls smoothly, with about one rise or fall in each unit of distance.
pub fn rolling(at: Vec2, salt: u32) -> f32 {
    let cell = at.floor().as_ivec2();
    let part = at - at.floor();
    let eased = part * part * (3.0 - 2.0 * part);
    let along = |row: i32| {
        let left = chance(IVec2::new(cell.x, row), salt);
        left + (chance(IVec2::new(cell.x + 1, row), salt) - left) * eased.x
    };
    let top = along(cell.y);
    top + (along(cell.y + 1) - top) * eased.y
}
