//! Simple procedural meshes. Each fits in the cube from -1 to 1.

use apsis_scene::Mesh;
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::TAU;

pub(crate) fn cube() -> Mesh {
    let mut triangles = Vec::new();
    for axis in 0..3 {
        for sign in [1.0, -1.0] {
            let normal = Vec3::AXES[axis] * sign;
            let u = Vec3::AXES[(axis + 1) % 3];
            let v = normal.cross(u);
            triangles.push([normal - u - v, normal + u - v, normal + u + v]);
            triangles.push([normal - u - v, normal + u + v, normal - u + v]);
        }
    }
    Mesh::flat_shaded(triangles)
}

/// A cylinder along Y.
pub(crate) fn cylinder() -> Mesh {
    let profile = [
        vec2(0.0, -1.0),
        vec2(1.0, -1.0),
        vec2(1.0, 1.0),
        vec2(0.0, 1.0),
    ];
    lathe(&profile, 12)
}

pub(crate) fn sphere() -> Mesh {
    let mut profile = Vec::new();
    for step in 0..=6 {
        let (sin, cos) = sin_cos_of_turn(step, 12);
        profile.push(vec2(sin, -cos));
    }
    lathe(&profile, 12)
}

/// A sphere of very few triangles, for projectiles.
pub(crate) fn low_poly_sphere() -> Mesh {
    let profile = [
        vec2(0.0, -1.0),
        vec2(0.87, -0.5),
        vec2(0.87, 0.5),
        vec2(0.0, 1.0),
    ];
    lathe(&profile, 5)
}

/// A thin torus round Y.
pub(crate) fn torus() -> Mesh {
    const MAJOR_RADIUS: f32 = 0.955;
    const MINOR_RADIUS: f32 = 0.045;
    let mut profile = Vec::new();
    for step in 0..=6 {
        let (sin, cos) = sin_cos_of_turn(step, 6);
        profile.push(vec2(MAJOR_RADIUS + MINOR_RADIUS * sin, -MINOR_RADIUS * cos));
    }
    lathe(&profile, 32)
}

/// A five-pointed star that faces Z.
pub(crate) fn star() -> Mesh {
    const CORNERS: u32 = 10;
    const INNER_RADIUS: f32 = 0.5;
    const HALF_THICKNESS: f32 = 0.33;
    let corner = |index: u32| {
        let (sin, cos) = sin_cos_of_turn(index, CORNERS);
        let radius = if index.is_multiple_of(2) {
            1.0
        } else {
            INNER_RADIUS
        };
        vec3(sin, cos, 0.0) * radius
    };
    let mut triangles = Vec::new();
    for index in 0..CORNERS {
        triangles.push([Vec3::Z * HALF_THICKNESS, corner(index + 1), corner(index)]);
        triangles.push([Vec3::Z * -HALF_THICKNESS, corner(index), corner(index + 1)]);
    }
    Mesh::flat_shaded(triangles)
}

/// A triangular flag that hangs from the Y axis and points along X.
pub(crate) fn pennant() -> Mesh {
    const HALF_THICKNESS: f32 = 0.07;
    let tip = Vec3::X;
    let mut triangles = Vec::new();
    for z in [HALF_THICKNESS, -HALF_THICKNESS] {
        let bulge = vec3(0.3, 0.0, z);
        triangles.push([Vec3::Y, Vec3::NEG_Y, bulge]);
        triangles.push([Vec3::NEG_Y, tip, bulge]);
        triangles.push([tip, Vec3::Y, bulge]);
    }
    Mesh::flat_shaded(triangles)
}

/// A surface of revolution round Y. The profile runs from the bottom up, with the radius in `x`.
pub(crate) fn lathe(profile: &[Vec2], sides: u32) -> Mesh {
    let vertex = |point: Vec2, side: u32| {
        let (sin, cos) = sin_cos_of_turn(side, sides);
        vec3(sin * point.x, point.y, cos * point.x)
    };
    let mut triangles = Vec::new();
    for &[low, high] in profile.array_windows() {
        for side in 0..sides {
            let next = side + 1;
            triangles.push([vertex(low, side), vertex(low, next), vertex(high, next)]);
            triangles.push([vertex(low, side), vertex(high, next), vertex(high, side)]);
        }
    }
    Mesh::flat_shaded(triangles)
}

/// The sine and cosine of `step` out of the `steps` in a full turn.
fn sin_cos_of_turn(step: u32, steps: u32) -> (f32, f32) {
    (step as f32 / steps as f32 * TAU).sin_cos()
}
