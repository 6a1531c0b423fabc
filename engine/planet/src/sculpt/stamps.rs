//! The shapes of stamps.
//!
//! Saved planets depend on every figure here, so none can ever change. Distances are in the stamp's
//! radii, from 0 in its middle to 1 at its foot.

use super::detail::detail_noise;
use crate::globe::{Bounds, chord, direction_of, lerp, ring, smoothstep, tangents};
use crate::samples::{Samples, Surface, to_byte};
use crate::stamp::{Stamp, StampKind};
use glam::Vec3;

/// A flat is level a little past its radius, so that the triangles across its edge are nearly level too.
pub(crate) const FLAT_EDGE: f32 = 1.05;
/// It has met the ground around it by this distance.
const FLAT_SKIRT: f32 = 1.5;
/// The least height of a flat over the sea, in metres.
const FLAT_FREEBOARD: f32 = 0.4;
// A volcano's lava ends here, and its rim lies between the other two.
const LAVA_EDGE: f32 = 0.115;
const RIM_INSIDE: f32 = 0.18;
const RIM_OUTSIDE: f32 = 0.22;
/// The share of a volcano's height at which its lava lies.
const LAVA_LEVEL: f32 = 0.8;
const CRATER_RIM: f32 = 0.68;
const LAKE_SHORE: f32 = 0.74;
/// Erosion leaves a lake's bank alone to this distance, so that it holds the water.
const LAKE_BANK: f32 = 0.88;

/// A stamp on the ground that it was put on.
#[derive(Debug, PartialEq)]
pub(crate) struct PlacedStamp {
    pub stamp: Stamp,
    pub bounds: Bounds,
    /// Its radius on the unit sphere.
    pub radius: f32,
    /// Metres from the planet's centre to where its height counts from. For a lake, to its water.
    base: f32,
    height: f32,
    sea_radius: f32,
}

/// One sample, as a stamp sees it.
#[derive(Clone, Copy)]
struct Spot {
    distance: f32,
    /// The distance, lengthened by noise so that the outline is irregular.
    ragged: f32,
    /// From 0 on a spur that runs down from the middle to 1 in a gully.
    gully: f32,
    ground: f32,
}

impl PlacedStamp {
    pub fn new(
        stamp: &Stamp,
        planet_radius: f32,
        sea_radius: f32,
        beneath: &dyn Fn(Vec<Vec3>) -> Vec<f32>,
    ) -> Self {
        let center = direction_of(stamp.at);
        let radius = chord(stamp.radius, planet_radius);
        let mut probes = vec![center];
        if stamp.kind == StampKind::Lake {
            probes.extend(ring(center, LAKE_SHORE * radius, 12));
        }
        let mut base = beneath(probes).into_iter().fold(f32::MAX, f32::min);
        let mut reach = radius;
        if stamp.kind == StampKind::Flat {
            base = base.max(sea_radius + FLAT_FREEBOARD);
            reach *= FLAT_SKIRT;
        }
        Self {
            stamp: stamp.clone(),
            bounds: Bounds {
                center,
                radius: reach,
            },
            radius,
            base,
            height: stamp.height_or_usual(),
            sea_radius,
        }
    }

    pub fn apply(&self, samples: &mut Samples) {
        samples.has_lava |= self.stamp.kind == StampKind::Volcano;
        let center = self.bounds.center;
        let inside: Vec<usize> = (0..samples.directions.len())
            .filter(|&index| samples.directions[index].distance(center) < self.bounds.radius)
            .collect();
        let (east, north) = tangents(center);
        let offsets = inside.iter().map(|&index| {
            let offset = (samples.directions[index] - center) / self.radius;
            Vec3::new(offset.dot(east), offset.dot(north), offset.length())
        });
        let shift = Vec3::new(7.3, 3.1, 5.7) * (self.stamp.seed % 1009) as f32;
        let outline = detail_noise(
            offsets
                .clone()
                .map(|offset| offset.with_z(0.4) * 1.3 + shift),
        );
        // Noise that changes quickly round the stamp, and slowly down it, makes spurs.
        let spurs = detail_noise(offsets.clone().map(|offset| {
            (offset.truncate().normalize_or_zero() * 1.7).extend(offset.z * 1.1 + 9.0) + shift
        }));
        let distances: Vec<f32> = offsets.map(|offset| offset.z).collect();
        for (at, &index) in inside.iter().enumerate() {
            let spot = Spot {
                distance: distances[at],
                ragged: distances[at] * (1.16 + 0.16 * outline[at]),
                gully: (spurs[at].abs() * 1.6).min(1.0),
                ground: samples.radii[index],
            };
            let surface = &mut samples.surfaces[index];
            samples.radii[index] = match self.stamp.kind {
                StampKind::Volcano => self.volcano(spot, surface),
                StampKind::Mountain => self.mountain(spot),
                StampKind::Crater => self.crater(spot),
                StampKind::Plateau => self.plateau(spot),
                StampKind::Island => self.island(spot),
                StampKind::Lake => self.lake(spot, surface),
                StampKind::Flat => self.flat(spot, surface),
            };
        }
    }

    fn volcano(&self, spot: Spot, surface: &mut Surface) -> f32 {
        let Spot {
            distance, gully, ..
        } = spot;
        let share = if distance < RIM_OUTSIDE {
            lerp(LAVA_LEVEL, 1.0, smoothstep(LAVA_EDGE, RIM_INSIDE, distance))
        } else {
            let climb = (1.0 - distance) / (1.0 - RIM_OUTSIDE);
            flank(climb) * (1.0 - 0.34 * gully * smoothstep(1.0, 0.55, climb))
        };
        let lava = smoothstep(LAVA_EDGE + 0.02, LAVA_EDGE, distance);
        let ash = smoothstep(0.62, 0.42, spot.ragged - 0.14 * gully);
        surface.lava = surface.lava.max(to_byte(lava));
        surface.ash = surface.ash.max(to_byte(ash));
        surface.held = surface
            .held
            .max(to_byte(smoothstep(0.36, RIM_OUTSIDE, distance)));
        // The summit is built on level ground, so that the lava lies level.
        lerp(
            spot.ground,
            self.base,
            smoothstep(0.7, RIM_OUTSIDE, distance),
        ) + self.height * share
    }

    fn mountain(&self, spot: Spot) -> f32 {
        let climb = ((1.0 - spot.distance) / 0.97).min(1.0);
        let share = flank(climb) * (1.0 - 0.55 * spot.gully * smoothstep(1.0, 0.45, climb));
        spot.ground + self.height * share
    }

    fn crater(&self, spot: Spot) -> f32 {
        let distance = lerp(spot.distance, spot.ragged, 0.3);
        let depth = (1.5 * self.height).min(0.3 * self.stamp.radius);
        if distance < CRATER_RIM {
            let wall = smoothstep(0.25, CRATER_RIM, distance);
            let floor = lerp(self.base, spot.ground, wall);
            return floor + lerp(-depth, self.height, wall);
        }
        let rim = smoothstep(1.0, CRATER_RIM, distance);
        spot.ground + self.height * rim * lerp(1.0 - 0.5 * spot.gully, 1.0, rim)
    }

    fn plateau(&self, spot: Spot) -> f32 {
        let distance = spot.ragged + 0.05 * spot.gully;
        let cliff = smoothstep(0.84, 0.72, distance);
        let scree = smoothstep(1.0, 0.76, distance);
        lerp(
            spot.ground,
            self.base + self.height,
            0.7 * cliff + 0.3 * scree,
        )
    }

    fn island(&self, spot: Spot) -> f32 {
        let hills = 1.0 - 0.45 * spot.gully * smoothstep(0.0, 0.45, spot.distance);
        out_of_the_sea(
            spot.ground,
            self.sea_radius,
            spot.ragged,
            self.height * hills,
        )
    }

    fn lake(&self, spot: Spot, surface: &mut Surface) -> f32 {
        let across = spot.ragged / LAKE_SHORE;
        let depth = self.height.abs();
        let bank = (across - 1.0) * (0.25 * self.stamp.radius);
        let bowl = if across < 1.0 {
            depth * (across * across - 1.0)
        } else {
            bank
        };
        let weight = smoothstep(1.0, LAKE_SHORE + 0.04, spot.ragged);
        let ground = lerp(spot.ground, self.base + bowl, weight);
        if across < 1.0 || (ground > self.base && spot.ragged < LAKE_BANK) {
            surface.water_radius = self.base;
        }
        surface.held = surface
            .held
            .max(to_byte(smoothstep(1.0, LAKE_BANK, spot.ragged)));
        ground
    }

    fn flat(&self, spot: Spot, surface: &mut Surface) -> f32 {
        let weight = smoothstep(FLAT_SKIRT, FLAT_EDGE, spot.distance);
        let level = self.base + self.height;
        if weight == 1.0 {
            *surface = Surface {
                site: to_byte(smoothstep(FLAT_EDGE, 0.9, spot.distance)),
                held: u8::MAX,
                ..Surface::default()
            };
            return level;
        }
        surface.held = surface.held.max(to_byte(weight));
        lerp(spot.ground, level, weight)
    }
}

/// The height of a peak's side, from 0 at its foot to 1 at its top. It steepens as it climbs.
pub(super) fn flank(climb: f32) -> f32 {
    climb * climb * (1.7 - 0.7 * climb)
}

/// Land that rises from the sea floor at a distance of 1, has a beach, and is `height` high at 0.
pub(super) fn out_of_the_sea(ground: f32, sea_radius: f32, distance: f32, height: f32) -> f32 {
    // The shallows are broad, and the drop to the sea floor is at their edge.
    let offshore = smoothstep(0.74, 1.0, distance);
    let shelf = lerp(ground, ground.max(sea_radius), 1.0 - offshore * offshore);
    let inland = (1.0 - distance / 0.9).max(0.0);
    shelf + height * lerp(inland, smoothstep(0.0, 1.0, inland), 0.6)
}
