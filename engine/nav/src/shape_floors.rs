//! Where there is room to stand on a wedge, stairs, a cylinder or a sphere.

use super::platform::{FloorSample, SamplePlace};
use apsis_level::{Level, face_axes};
use apsis_movement::Solid;
use glam::{Vec2, Vec3};

/// Cosines of the steepest floor. The second is for a shape that has no gentler place, which some
/// feels can still walk up.
const MIN_FLOOR_COSINES: [f32; 2] = [0.7, 0.3];
/// A platform's samples are these metres apart, or as near to it as these counts along a side allow.
const SAMPLE_SPACING: f32 = 0.75;
const MIN_SAMPLES_PER_SIDE: u32 = 3;
const MAX_SAMPLES_PER_SIDE: u32 = 23;
/// How many times the way from a sample to a floor's edge is halved.
const EDGE_BISECTIONS: u32 = 8;

/// The floors that one face of a shape charts.
struct FloorChart<'a> {
    level: &'a Level,
    solid: Solid,
    face: usize,
    min_cosine: f32,
}

impl FloorChart<'_> {
    fn floor_at(&self, uv: Vec2) -> Option<Vec3> {
        self.level
            .floor_at(self.solid, self.face, uv, self.min_cosine)
    }

    /// The last of the floor on the way from a place that has one to a place that has none.
    fn edge_between(&self, mut on: Vec2, mut off: Vec2) -> Option<Vec3> {
        for _ in 0..EDGE_BISECTIONS {
            let middle = on.midpoint(off);
            if self.floor_at(middle).is_some() {
                on = middle;
            } else {
                off = middle;
            }
        }
        self.floor_at(on)
    }

    fn sample(&self, counts: [u32; 2], samples: &mut Vec<FloorSample>) {
        let [columns, rows] = counts;
        let cell_size = 2.0 / Vec2::new(columns as f32, rows as f32);
        for row in 0..rows {
            for column in 0..columns {
                let uv = (Vec2::new(column as f32, row as f32) + 0.5) * cell_size - 1.0;
                let Some(local) = self.floor_at(uv) else {
                    continue;
                };
                let mut place = SamplePlace::Inner;
                for direction in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                    let neighbor = uv + direction * cell_size;
                    if self.floor_at(neighbor).is_none() {
                        place = SamplePlace::NearEdge;
                        samples.extend(self.edge_between(uv, neighbor).map(|local| FloorSample {
                            local,
                            place: SamplePlace::Edge,
                        }));
                    }
                }
                samples.push(FloorSample { local, place });
            }
        }
    }
}

/// A grid of points over a shape's floors, and points along their edges. `cells_along` gives the
/// number of samples for a side of some metres.
pub(crate) fn sample_shape_floors(
    level: &Level,
    solid: Solid,
    cells_along: impl Fn(f32) -> u32,
) -> Vec<FloorSample> {
    let Some(cuboid) = level.cuboid(solid, 0.0) else {
        return Vec::new();
    };
    let mut samples = Vec::new();
    for min_cosine in MIN_FLOOR_COSINES {
        for face in 0..6 {
            let chart = FloorChart {
                level,
                solid,
                face,
                min_cosine,
            };
            let counts = face_axes(face).map(|axis| cells_along(2.0 * cuboid.half_extents[axis]));
            chart.sample(counts, &mut samples);
        }
        if !samples.is_empty() {
            break;
        }
    }
    samples
}

/// For a platform. It is odd, so that one sample is in the middle.
pub(crate) fn samples_along(side: f32) -> u32 {
    ((side / SAMPLE_SPACING) as u32 | 1).clamp(MIN_SAMPLES_PER_SIDE, MAX_SAMPLES_PER_SIDE)
}
