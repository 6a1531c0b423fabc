//! The convex parts that each built-in kind of scenery collides as. They are fitted to the meshes in
//! `assets/models/scenery.obj`, which are one metre tall and stand on the origin.

use apsis_movement::{Convex, ConvexKind, Cuboid, PreciseCuboid};
use apsis_planet::SceneryKind;
use glam::{Quat, Vec3, vec3};

/// A cylinder or an ellipsoid round a line.
pub(super) struct Part {
    kind: ConvexKind,
    ends: [Vec3; 2],
    radius: f32,
}

const fn cylinder(from: Vec3, to: Vec3, radius: f32) -> Part {
    Part {
        kind: ConvexKind::Cylinder,
        ends: [from, to],
        radius,
    }
}

const fn ellipsoid(from: Vec3, to: Vec3, radius: f32) -> Part {
    Part {
        kind: ConvexKind::Ellipsoid,
        ends: [from, to],
        radius,
    }
}

const fn height(y: f32) -> Vec3 {
    vec3(0.0, y, 0.0)
}

/// How far the parts reach under the origin, so that they stand in sloping ground.
pub(super) const ROOT_DEPTH: f32 = 0.55;

const ROCK: [Part; 2] = [
    ellipsoid(height(-ROOT_DEPTH), height(0.95), 0.63),
    ellipsoid(vec3(0.75, -0.4, 0.25), vec3(0.75, 0.4, 0.25), 0.33),
];
// A trunk goes on up inside the leaves, so that there is no stump to stand on among them.
const TREE: [Part; 1] = [cylinder(height(-0.12), height(0.9), 0.048)];
const PINE: [Part; 1] = [cylinder(height(-0.12), height(0.85), 0.036)];
const PALM: [Part; 2] = [
    cylinder(height(-0.1), vec3(0.05, 0.48, 0.0), 0.028),
    cylinder(vec3(0.048, 0.46, 0.0), vec3(0.168, 0.9, 0.0), 0.022),
];
const CACTUS: [Part; 5] = [
    cylinder(height(-0.1), height(0.95), 0.105),
    cylinder(height(0.36), vec3(0.27, 0.41, 0.0), 0.046),
    cylinder(vec3(0.27, 0.35, 0.0), vec3(0.27, 0.71, 0.0), 0.055),
    cylinder(height(0.5), vec3(-0.26, 0.55, 0.0), 0.046),
    cylinder(vec3(-0.26, 0.49, 0.0), vec3(-0.26, 0.77, 0.0), 0.055),
];
const MUSHROOM: [Part; 3] = [
    cylinder(height(-0.1), height(0.7), 0.085),
    cylinder(height(0.66), height(0.72), 0.42),
    ellipsoid(height(0.64), height(0.99), 0.36),
];
const CRYSTAL: [Part; 3] = [
    cylinder(vec3(0.0, -0.15, -0.02), vec3(0.0, 0.87, 0.09), 0.1),
    cylinder(vec3(-0.085, -0.12, 0.015), vec3(0.29, 0.44, -0.05), 0.075),
    cylinder(vec3(0.08, -0.115, 0.055), vec3(-0.21, 0.32, -0.15), 0.07),
];

/// A model has none.
pub(super) fn parts_of(kind: SceneryKind) -> &'static [Part] {
    match kind {
        SceneryKind::Rock => &ROCK,
        SceneryKind::Tree => &TREE,
        SceneryKind::Pine => &PINE,
        SceneryKind::Palm => &PALM,
        SceneryKind::Cactus => &CACTUS,
        SceneryKind::Mushroom => &MUSHROOM,
        SceneryKind::Crystal => &CRYSTAL,
        SceneryKind::Model => &[],
    }
}

impl Part {
    /// No point of it is further from the Y axis.
    pub fn reach(&self) -> f32 {
        let [from, to] = self.ends.map(|end| end.with_y(0.0).length());
        from.max(to) + self.radius
    }

    /// As part of a piece that is `size` metres tall.
    pub fn placed(&self, foot: Vec3, rotation: Quat, size: f32) -> Convex {
        let [from, to] = self.ends;
        let (axis, length) = (to - from).normalize_and_length();
        let bounds = Cuboid {
            center: foot + rotation * (from.midpoint(to) * size),
            rotation: rotation * Quat::from_rotation_arc(Vec3::Y, axis),
            half_extents: vec3(self.radius, length / 2.0, self.radius) * size,
        };
        Convex {
            kind: self.kind,
            bounds: PreciseCuboid::new(&bounds, Vec3::ZERO),
        }
    }
}
