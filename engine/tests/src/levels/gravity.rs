//! Sections that cross a chasm under the gravity of a zone.

use super::course::{Course, THICKNESS};
use apsis_sim::{BlockShape, ZoneKind};
use glam::{Quat, Vec3, vec3};
use std::f32::consts::{FRAC_PI_2, PI};

/// Metres by which a zone reaches over the platforms at its ends.
const OVERLAP: f32 = 1.5;

/// Along a ceiling, upside down.
pub fn ceiling_walk(course: &mut Course) {
    let length = course.chasm();
    let height = course.body_height() + course.between(2.5, 5.0);
    let size = vec3(course.width + 2.0, height + 1.0, length + 2.0 * OVERLAP);
    let center = vec3(0.0, height / 2.0, length / 2.0);
    course.zone(ZoneKind::Direction, center, size, Quat::from_rotation_z(PI));
    course.block(
        center.with_y(height + THICKNESS / 2.0),
        size.with_y(THICKNESS),
    );
    long_landing(course, Vec3::Z * length);
}

/// Along a wall at one side.
pub fn wall_walk(course: &mut Course) {
    let length = course.chasm();
    let side = course.side();
    let height = 6.0;
    let center = vec3(0.0, height / 2.0 - 1.0, length / 2.0);
    let size = vec3(height, course.width + 1.0, length + 2.0 * OVERLAP);
    let turn = Quat::from_rotation_z(side * FRAC_PI_2);
    course.zone(ZoneKind::Direction, center, size, turn);
    let wall = center.with_x(side * (course.width + THICKNESS) / 2.0);
    course.turned_block(wall, size.with_y(THICKNESS), turn);
    long_landing(course, Vec3::Z * length);
}

/// A ball with gravity of its own, a jump from either side.
pub fn planetoid(course: &mut Course) {
    let radius = course.between(2.0, 3.2);
    let gap = course.abilities.gap.plain * course.between(0.4, 0.7);
    let center = vec3(0.0, -radius / 2.0, gap + radius);
    course.block(center, Vec3::splat(2.0 * radius)).shape = BlockShape::Sphere;
    let air = course.abilities.height.plain * course.between(0.5, 0.9);
    let size = Vec3::splat(2.0 * (radius + air + course.body_height() / 2.0));
    course.zone(ZoneKind::Point, center, size, Quat::IDENTITY);
    long_landing(course, vec3(0.0, -radius / 2.0, 2.0 * (gap + radius)));
}

/// A log with gravity of its own. A fin stands on top of it, so the way lies round its underside.
pub fn log_walk(course: &mut Course) {
    let length = course.chasm();
    let radius = course.between(1.5, 2.5);
    let center = vec3(0.0, -radius, length / 2.0);
    let lying = Quat::from_rotation_x(FRAC_PI_2);
    let size = vec3(2.0 * radius, length, 2.0 * radius);
    course.turned_block(center, size, lying).shape = BlockShape::Cylinder;
    let air = 2.0 * (course.body_height() + 2.0);
    let field = size + vec3(air, 0.0, air);
    course.zone(ZoneKind::Cylinder, center, field, lying);
    let fin = vec3(2.0 * radius + air, course.cliff(), THICKNESS);
    course.block(center + Vec3::Y * fin.y / 2.0, fin);
    course.landing(Vec3::Z * length);
}

/// With room to come down on while turning upright.
fn long_landing(course: &mut Course, edge: Vec3) {
    let length = 5.0 + course.abilities.feel.run.speed;
    course.platform(edge, vec3(course.width + 2.0, THICKNESS, length));
}
