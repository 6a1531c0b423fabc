//! Random stamps, paths and erosion, which give a surprise planet a form of its own.

use crate::globe::{direction_of, place_of, tangents};
use crate::ground_path::{GroundPath, PathKind};
use crate::planet::Planet;
use crate::stamp::{Stamp, StampKind};
use apsis_params::{Place, Places};
use fastrand::Rng;
use glam::{Quat, Vec3};
use std::f32::consts::TAU;

/// A kind of landscape. Sizes are shares of the planet's radius.
#[derive(Clone, Copy)]
enum Motif {
    /// So many stamps, with radii in a range, anywhere.
    Scattered(StampKind, u32, [f32; 2]),
    /// The same along a winding line.
    Chain(StampKind, u32, [f32; 2]),
    /// So many winding paths, with widths in a range.
    Winding(PathKind, u32, [f32; 2]),
}

const DRY_MOTIFS: [Motif; 8] = [
    Motif::Scattered(StampKind::Volcano, 5, [0.25, 0.48]),
    Motif::Scattered(StampKind::Crater, 7, [0.25, 0.7]),
    Motif::Scattered(StampKind::Plateau, 11, [0.18, 0.4]),
    Motif::Scattered(StampKind::Mountain, 9, [0.25, 0.45]),
    Motif::Chain(StampKind::Volcano, 7, [0.18, 0.3]),
    Motif::Winding(PathKind::Ridge, 4, [0.35, 0.55]),
    Motif::Winding(PathKind::Canyon, 4, [0.22, 0.36]),
    Motif::Scattered(StampKind::Lake, 8, [0.15, 0.3]),
];
/// Only where there is a sea.
const SEA_MOTIFS: [Motif; 2] = [
    Motif::Winding(PathKind::Land, 3, [0.7, 1.1]),
    Motif::Chain(StampKind::Island, 14, [0.16, 0.34]),
];
/// The chance that the sea rises over most of the layers' land, which a sea motif then replaces.
const OCEAN_CHANCE: f32 = 0.35;
const OCEAN_LEVEL: f32 = 0.9;
const EROSION_CHANCE: f32 = 0.6;
/// In radians: between the points of a winding line, and the most that it turns at each.
const STRIDE: f32 = 0.42;
const MAX_TURN: f32 = 0.8;

impl Planet {
    /// Turns the hand work that it has to somewhere else, and adds one or two motifs.
    pub(crate) fn add_random_landforms(&mut self, rng: &mut Rng) {
        let has_sea = self.sea.level > 0.0;
        let had_hand_work = self.shape.has_hand_work();
        self.turn_hand_work(
            Quat::from_rotation_y(rng.f32() * TAU) * Quat::from_rotation_x(rng.f32() - 0.5),
        );
        if has_sea && (self.sea.level >= OCEAN_LEVEL || rng.f32() < OCEAN_CHANCE) {
            self.sea.level = self.sea.level.max(OCEAN_LEVEL);
            self.add_motif(SEA_MOTIFS[rng.usize(..SEA_MOTIFS.len())], rng);
        }
        // Lakes, which come last, suit only a planet with water.
        let choices = DRY_MOTIFS.len() - usize::from(!has_sea);
        for _ in 0..if had_hand_work { 1 } else { rng.u32(1..=2) } {
            self.add_motif(DRY_MOTIFS[rng.usize(..choices)], rng);
        }
        if self.shape.erosion.steps == 0
            && self.atmosphere.density > 0.0
            && rng.f32() < EROSION_CHANCE
        {
            self.shape.erosion.steps = rng.u32(12..=36);
            self.shape.erosion.rivers = if has_sea {
                rng.u32(3..=7) as f32 / 10.0
            } else {
                0.0
            };
        }
        if self.colors.height == 0.0 {
            let tallest = self
                .shape
                .stamps
                .iter()
                .map(Stamp::height_or_usual)
                .fold(0.0, f32::max);
            let terrain = self.terrain();
            let span = self.color_radii(&terrain);
            self.colors.height = (span.highest - span.lowest)
                .max(tallest)
                .max(0.1 * self.shape.radius)
                .round();
        }
    }

    fn turn_hand_work(&mut self, rotation: Quat) {
        let radius = self.shape.radius;
        let stamps = self.shape.stamps.iter_mut().map(|stamp| &mut stamp.at);
        let paths = self
            .shape
            .paths
            .iter_mut()
            .flat_map(|path| path.points.as_mut_slice());
        let strokes = self
            .shape
            .strokes
            .iter_mut()
            .flat_map(|stroke| stroke.points.as_mut_slice());
        for place in stamps.chain(paths).chain(strokes) {
            *place = place_of(rotation * direction_of(*place), radius);
        }
    }

    fn add_motif(&mut self, motif: Motif, rng: &mut Rng) {
        let radius = self.shape.radius;
        let size = |[least, most]: [f32; 2], rng: &mut Rng| {
            (radius * (least + (most - least) * rng.f32()))
                .round()
                .max(1.0)
        };
        let (kind, places, radii): (StampKind, Places, _) = match motif {
            Motif::Scattered(kind, count, radii) => {
                (kind, (0..count).map(|_| random_place(rng)).collect(), radii)
            }
            Motif::Chain(kind, count, radii) => (kind, winding_line(count, radius, rng), radii),
            Motif::Winding(kind, count, widths) => {
                for _ in 0..count {
                    let points = winding_line(rng.u32(5..=8), radius, rng);
                    self.shape.add_path(GroundPath {
                        kind,
                        width: size(widths, rng),
                        points,
                        ..GroundPath::default()
                    });
                }
                return;
            }
        };
        for &at in places.iter() {
            self.shape.add_stamp(Stamp {
                kind,
                at,
                radius: size(radii, rng),
                seed: rng.u32(..100),
                ..Stamp::default()
            });
        }
    }
}

/// Anywhere but near the poles.
fn random_place(rng: &mut Rng) -> Place {
    let latitude = libm::asinf(0.9 * (2.0 * rng.f32() - 1.0)).to_degrees();
    Place::new(latitude.round(), rng.i32(-179..=180) as f32)
}

fn winding_line(count: u32, planet_radius: f32, rng: &mut Rng) -> Places {
    let mut up = direction_of(random_place(rng));
    let mut heading: Vec3 = Quat::from_axis_angle(up, rng.f32() * TAU) * tangents(up).0;
    let mut places = Vec::new();
    for _ in 0..count {
        places.push(place_of(up, planet_radius));
        let stride = Quat::from_axis_angle(up.cross(heading).normalize(), STRIDE);
        up = (stride * up).normalize();
        heading =
            Quat::from_axis_angle(up, MAX_TURN * (2.0 * rng.f32() - 1.0)) * (stride * heading);
    }
    places.into_iter().collect()
}
