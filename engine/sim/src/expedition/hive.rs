//! Raises a hive, and levels an arena before its mouth.
//!
//! Its place follows from the solar system alone, so every stage has it and sees it in the sky.

use super::arrival::morning;
use super::builder::StageBuilder;
use super::solar_system::SUN_CENTER;
use apsis_level::{Landmark, LandmarkKind, Layout, PlacedPlanet, PlannedLandmark, facing_of};
use apsis_planet::{Brush, Stroke, place_of};
use glam::{Quat, Vec3};
use std::f32::consts::{PI, TAU};

/// Radians round the planet from the morning, where the player arrives, to the hive.
const ANGLE_FROM_ARRIVAL: f32 = 2.0;
/// This many places at that angle are compared.
const PLACES: u8 = 48;
/// Seen from the planet before, the hive stands out against the sky if the cosine between its up and
/// the way to that planet is about this.
const SKYLINE_COSINE: f32 = 0.42;
/// How much that counts, against being in the sun.
const SKYLINE_WEIGHT: f32 = 3.0;

/// In radii of its planet. A larger hive would cover its own arena.
const MAX_SIZE: f32 = 0.85;
// In sizes of the hive.
const ARENA_RADIUS: f32 = 0.34;
/// The brushes' radii. Levelling has its full strength to half of its own.
const LEVELLING_RADIUS: f32 = 0.75;
const CLEARING_RADIUS: f32 = 0.52;
/// The least metres from the sea up to the arena's floor.
const FREEBOARD: f32 = 1.2;
/// The share of the planet's surface that is lower than that floor.
const FLOOR_SHARE: f32 = 0.5;
/// The middle of the arena can be walked to if there is a spawn point within these metres.
const REACHED_WITHIN: f32 = 5.0;

#[derive(Clone, Copy)]
pub(super) struct Arena {
    pub center: Vec3,
    /// Away from the hive, in degrees.
    pub facing: f32,
}

/// Gives a hive to each planet that lists one. `order` has the planets in the order of the stages.
pub(super) fn raise_hives(layout: &mut Layout, order: &[usize]) {
    let mut seen_from = SUN_CENTER;
    for &index in order {
        let mut planned = layout.planets[index].landmarks.iter();
        if let Some(mut planned) = planned.find(|it| it.kind == LandmarkKind::Hive).cloned() {
            let radius = layout.planets[index].planet.shape.radius;
            planned.size = planned.size.min(MAX_SIZE * radius);
            let hive = raise_hive(&mut layout.planets[index], &planned, seen_from);
            layout.landmarks.push(hive);
        }
        seen_from = layout.planets[index].center;
    }
}

/// Its mouth looks toward the arrival.
fn raise_hive(placed: &mut PlacedPlanet, planned: &PlannedLandmark, seen_from: Vec3) -> Landmark {
    let up = choose_site(placed.center, seen_from);
    let ahead = morning(placed.center)
        .reject_from_normalized(up)
        .normalize();
    let terrain = placed.planet.terrain();
    let floor = terrain
        .radius_covering(FLOOR_SHARE)
        .max(terrain.sea_radius() + FREEBOARD);
    let shape = &mut placed.planet.shape;
    let angle = (Landmark::HIVE_ARENA * planned.size / floor).min(PI / 2.0);
    let arena = up * libm::cosf(angle) + ahead * libm::sinf(angle);
    let points = [up, arena].map(|direction| place_of(direction, shape.radius));
    for (brush, radius) in [
        (Brush::Flatten, LEVELLING_RADIUS),
        (Brush::Erase, CLEARING_RADIUS),
    ] {
        let stroke = Stroke {
            brush,
            radius: radius * planned.size,
            level: floor - shape.radius,
            fresh: shape.is_weathered(),
            points: points.into_iter().collect(),
            ..Stroke::default()
        };
        shape.strokes.push(stroke);
    }
    planned.at(placed.center + up * floor, facing_of(up, ahead))
}

/// A direction from a planet's centre.
fn choose_site(center: Vec3, seen_from: Vec3) -> Vec3 {
    let arrival = morning(center);
    let toward_sun = (SUN_CENTER - center).normalize();
    let toward_viewer = (seen_from - center).normalize_or(toward_sun);
    let score = |up: &Vec3| {
        up.dot(toward_sun) - SKYLINE_WEIGHT * (up.dot(toward_viewer) - SKYLINE_COSINE).abs()
    };
    let first =
        Quat::from_axis_angle(arrival.any_orthonormal_vector(), ANGLE_FROM_ARRIVAL) * arrival;
    let turn =
        |index: u8| Quat::from_axis_angle(arrival, TAU * f32::from(index) / f32::from(PLACES));
    let places = (0..PLACES).map(|index| turn(index) * first);
    places
        .max_by(|a, b| score(a).total_cmp(&score(b)))
        .unwrap_or(first)
}

/// Makes the arena of the stage's own hive an objective, and keeps everything else out of both.
pub(super) fn take_arena(builder: &mut StageBuilder<'_>) -> Option<Arena> {
    let level = builder.level;
    let mut hives = level.layout().landmarks.iter();
    let hive =
        hives.find(|hive| level.nearest_planet(hive.position, None) == Some(builder.planet))?;
    let middle = level.ground_ahead_of(hive, Landmark::HIVE_ARENA);
    let nearest = builder.take_best_point(|point| -point.distance(middle))?;
    let center = if nearest.distance(middle) < REACHED_WITHIN {
        middle
    } else {
        nearest
    };
    builder.objectives.push(center);
    builder.reserve(center, ARENA_RADIUS * hive.size);
    builder.reserve(hive.position, hive.footprint());
    Some(Arena {
        center,
        facing: facing_of(level.up(center), center - hive.position),
    })
}
