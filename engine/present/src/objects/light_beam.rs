//! The beam of light that shows from afar where an object is.

use crate::builder::SceneBuilder;
use crate::color::GizmoColor;
use glam::Vec3;

const SEGMENTS: u8 = 12;
const BOTTOM_OPACITY: f32 = 0.5;
const FADE_PER_SEGMENT: f32 = 0.04;
const BRIGHTNESS: f32 = 2.0;
/// In points.
const WIDTH: f32 = 3.0;

/// Draws a beam that rises from `bottom` and fades, in segments of `segment_length` metres.
pub(super) fn draw(
    builder: &mut SceneBuilder<'_>,
    bottom: Vec3,
    up: Vec3,
    color: Vec3,
    segment_length: f32,
) {
    for segment in 0..SEGMENTS {
        let from = bottom + up * segment_length * f32::from(segment);
        let to = bottom + up * segment_length * f32::from(segment + 1);
        let opacity = BOTTOM_OPACITY - FADE_PER_SEGMENT * f32::from(segment);
        builder.line(
            from,
            to,
            GizmoColor::new(color * BRIGHTNESS, opacity),
            WIDTH,
        );
    }
}
