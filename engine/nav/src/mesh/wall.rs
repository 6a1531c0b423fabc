//! A line up a wall, and the edges of a mesh that go by one.

use super::node::NavEdge;
use apsis_level::Level;
use apsis_movement::Solid;
use glam::Vec3;

/// A wall is sampled every this many metres of its height, and may be this far off the plumb line.
const SAMPLE_SPACING: f32 = 0.5;
const FLUSH_TOLERANCE: f32 = 0.1;
/// Metres out from the wall at which a sample's ray starts.
const SAMPLE_OUTSET: f32 = 0.8;

/// A plumb line on a wall, from a floor to the rim above it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    pub foot: Vec3,
    pub rim: Vec3,
    /// Horizontal, and away from the wall.
    pub normal: Vec3,
}

/// An edge up or down a wall.
#[derive(Clone, Copy)]
pub(super) struct WallLink {
    pub edge: NavEdge,
    /// In metres of walking.
    pub cost: f32,
    /// The wall that it swims up.
    pub swim: Option<Wall>,
}

impl Wall {
    /// Points up the line, from the lowest, each with the solid that it is on. `None` where there is no wall.
    pub fn samples(self, level: &Level, time: f64) -> impl Iterator<Item = Option<(Solid, Vec3)>> {
        let count = (self.foot.distance(self.rim) / SAMPLE_SPACING).ceil() as u32;
        (0..count).map(move |index| {
            let point = self
                .foot
                .lerp(self.rim, (index as f32 + 0.5) / count as f32);
            let origin = point + self.normal * SAMPLE_OUTSET;
            let limit = SAMPLE_OUTSET + FLUSH_TOLERANCE;
            let hit = level.cast_ray_at_objects(origin, -self.normal, limit, time)?;
            (hit.point.distance(point) <= FLUSH_TOLERANCE).then_some((hit.solid, hit.point))
        })
    }

    pub(super) fn can_be_swum(self, level: &Level) -> bool {
        self.samples(level, 0.0).all(|sample| {
            sample.is_some_and(|(solid, _)| {
                !level.is_moving(solid) && level.paint_surfaces().index_of(solid).is_some()
            })
        })
    }
}
