//! The straight line between two points.

use glam::Vec2;

/// How far along it is nearest to the point, from 0 to 1.
pub fn share_along(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    ((point - from).dot(to - from) / from.distance_squared(to).max(1e-6)).clamp(0.0, 1.0)
}

pub fn nearest_on(from: Vec2, to: Vec2, point: Vec2) -> Vec2 {
    from.lerp(to, share_along(from, to, point))
}
