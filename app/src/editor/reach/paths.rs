//! Turns the feet's positions, tick by tick, into lines that can be drawn.

use apsis_present::{GizmoColor, SceneBuilder};
use apsis_scene::Sphere;
use apsis_sim::nav::Aabb;
use glam::Vec3;

/// A tick that covers more metres than this is a teleport.
const MAX_STEP: f32 = 3.0;
/// The points in a dash, and in a dash with the gap after it.
const DASH_POINTS: usize = 4;
const DASH_PERIOD: usize = 6;

/// The parts of a path between its teleports.
pub fn strokes(path: &[Vec3]) -> impl Iterator<Item = &[Vec3]> {
    path.chunk_by(|from, to| from.distance_squared(*to) < MAX_STEP * MAX_STEP)
}

/// A teleport is a gap, with a dot at either end.
pub fn draw(builder: &mut SceneBuilder<'_>, path: &[Vec3], color: GizmoColor, width: f32) {
    let mut vanished_at = None;
    for stroke in strokes(path) {
        builder.trail(stroke, color, width);
        if let Some(entry) = vanished_at {
            builder.dot(entry, color, 3.0 * width);
            builder.dot(stroke[0], color, 3.0 * width);
        }
        vanished_at = stroke.last().copied();
    }
}

pub fn draw_dashed(builder: &mut SceneBuilder<'_>, path: &[Vec3], color: GizmoColor, width: f32) {
    for period in strokes(path).flat_map(|stroke| stroke.chunks(DASH_PERIOD)) {
        builder.trail(&period[..period.len().min(DASH_POINTS)], color, width);
    }
}

/// There is at least one point.
pub fn sphere_round(points: impl IntoIterator<Item = Vec3>) -> Sphere {
    let bounds = Aabb::from_points(points);
    Sphere {
        center: bounds.center(),
        radius: bounds.half_extents().length(),
    }
}
