//! A course of platforms that climb away from a small planet.

use super::course::{Challenge, Course, THICKNESS};
use crate::presets::part;
use apsis_planet::Planet;
use apsis_sim::{BlockShape, PlacedPlanet};
use glam::{Quat, Vec3, vec3};

const PLANETS: [&str; 4] = ["marble", "luna", "meadow", "dune"];

/// A platform for each challenge, each a ledge higher than the last, and the goal on the highest.
pub fn planet_course(course: &mut Course, challenges: &[Challenge]) {
    let name = PLANETS[course.random.usize(..PLANETS.len())];
    let mut planet: Planet = part(name).expect("a built-in planet");
    planet.shape.radius = course.between(12.0, 20.0);
    planet.shape.resolution = course.random.u32(9..=17);
    planet.shape.seed = course.random.u32(..1000);
    planet.shape.mountains = course.between(0.2, 0.7);
    planet.scenery.clear();
    let terrain = planet.terrain();
    let sea_radius = terrain.sea_radius();
    let surface = |up: Vec3| terrain.ground(up).radius.max(sea_radius);
    course.layout.player.start = Vec3::Y * surface(Vec3::Y);
    course.layout.planets.push(PlacedPlanet {
        planet,
        ..PlacedPlanet::default()
    });

    let mut radius: f32 = 0.0;
    let mut arc = course.between(6.0, 25.0);
    for &challenge in challenges {
        course.challenge = challenge;
        let heading = Quat::from_rotation_y(course.within(0.6));
        let onward = Quat::from_rotation_x(-arc / radius.max(surface(Vec3::Y)));
        course.frame = (course.frame * heading * onward).normalize();
        let up = course.frame * Vec3::Y;
        radius = radius.max(surface(up)) + course.ledge();
        course.cursor = up * radius;
        let size = vec3(course.width, THICKNESS, course.width);
        let is_round = course.chance(0.3);
        let platform = course.block(Vec3::NEG_Y * THICKNESS / 2.0, size);
        if is_round {
            platform.shape = BlockShape::Cylinder;
        }
        arc = course.width + course.abilities.gap.plain * course.between(0.1, 0.3);
    }
    course.goal(Vec3::Y, 0.7);
}
