//! The order of an expedition's planets, their seeded shapes, and their places round the system.

use super::seed::GeneratorStream;
use apsis_level::{Layout, ObjectList, PlacedPlanet};
use apsis_planet::{KeptParts, Planet};
use fastrand::Rng;
use glam::{Quat, Vec3, vec3};
use std::f32::consts::TAU;
use std::ops::RangeInclusive;

/// The system's sun, in metres.
pub const SUN_CENTER: Vec3 = vec3(1250.0, 620.0, 800.0);
pub const SUN_RADIUS: f32 = 190.0;

/// How far a seed takes a planet from its recipe.
const VARIATION: f32 = 0.3;
/// Metres.
const PLANET_RADII: RangeInclusive<u8> = 60..=100;

/// The terrain's resolution for each metre of a planet's radius.
const RESOLUTION_PER_METRE: f32 = 1.2;
/// Half the distance between neighbours in the ring, in radii of the largest planet.
const HALF_SPACING_RADII: f32 = 1.85;
/// The range of the planets' heights above and below the ring, as a fraction of its radius.
const RING_THICKNESS: f32 = 0.5;

/// Indices into the recipe's planets, in the order of the stages. Those of a final theme come last.
pub fn planet_order(recipe: &Layout) -> Vec<usize> {
    let mut order: Vec<_> = (0..recipe.planets.len()).collect();
    GeneratorStream::PlanetOrder
        .rng(recipe, 0)
        .shuffle(&mut order);
    order.sort_by_key(|planet| recipe.planets[*planet].theme.is_final());
    order
}

/// The planets as this seed makes them, in the recipe's order. They stand in a ring, so that each sees the others.
pub fn generate_planets(recipe: &Layout) -> ObjectList<PlacedPlanet> {
    let mut planets = recipe.planets.clone();
    for (index, placed) in planets.iter_mut().enumerate() {
        if !placed.keep {
            randomize(placed, GeneratorStream::PlanetShape.rng(recipe, index));
        }
    }
    arrange_in_ring(recipe, &mut planets);
    planets
}

fn randomize(placed: &mut PlacedPlanet, mut random: Rng) {
    placed.planet = placed
        .planet
        .variation(random.u32(..), KeptParts::default(), VARIATION);
    let radius = match placed.theme.planet_radius() {
        Some(radius) => radius,
        None => random.u8(PLANET_RADII).into(),
    };
    let Planet { shape, colors, .. } = &mut placed.planet;
    colors.height *= radius / shape.radius;
    shape.resize(radius);
    shape.resolution = (shape.radius * RESOLUTION_PER_METRE) as u32;
}

fn arrange_in_ring(recipe: &Layout, planets: &mut ObjectList<PlacedPlanet>) {
    let mut largest_radius = 0.0_f32;
    for placed in planets.iter() {
        let peak_radius = placed.planet.terrain().height_range().highest;
        largest_radius = largest_radius.max(peak_radius);
    }
    let angle_step = TAU / planets.len().max(2) as f32;
    let ring_radius = if planets.len() > 1 {
        HALF_SPACING_RADII * largest_radius / libm::sinf(angle_step / 2.0)
    } else {
        0.0
    };
    for (stage, index) in planet_order(recipe).into_iter().enumerate() {
        let mut random = GeneratorStream::PlanetHeight.rng(recipe, index);
        let height = (random.f32() - 0.5) * RING_THICKNESS * ring_radius;
        let on_ring = Quat::from_rotation_y(angle_step * stage as f32) * Vec3::X * ring_radius;
        planets[index].center = (on_ring + Vec3::Y * height).round();
    }
}
