//! Adds a level's sun and its endless water to a document.

use crate::glb::{Document, ModelWriter};
use apsis_params::Color;
use apsis_scene::{Aabb, Instance, Light, Mesh};
use apsis_sim::Level;
use glam::{Affine3A, Quat, Vec3, vec3};
use image::ImageResult;
use serde_json::json;
use std::f32::consts::PI;
use std::sync::Arc;

pub(super) const SUN: &str = "Sun";
pub(super) const WATER: &str = "Water";

/// Metres by which the water reaches past the level's boxes and models.
const WATER_MARGIN: f32 = 100.0;
const WATER_COLOR: Color = Color::hex(0x2a7fc0);

/// Returns its node.
pub(super) fn add_sun(document: &mut Document, light: &Light) -> usize {
    let extensions = document.add_light(json!({
        "name": SUN,
        "type": "directional",
        "color": light.color.linear().to_array(),
        // In lux. Under π of them, a white surface has a luminance of 1.
        "intensity": light.strength * PI,
    }));
    // A light shines along its own -Z.
    let rotation = Quat::from_rotation_arc(Vec3::Z, light.toward_sun()).normalize();
    document.add_node(json!({
        "name": SUN,
        "rotation": rotation.to_array(),
        "extensions": extensions,
    }))
}

/// Returns its node, if the level has water.
pub(super) fn add_water(
    document: &mut Document,
    models: &mut ModelWriter,
    level: &Level,
) -> ImageResult<Option<usize>> {
    let Some(water) = &level.layout().water else {
        return Ok(None);
    };
    let mut points = vec![level.layout().player.start];
    for (_, cuboid) in level.cuboids(0.0) {
        let reach = cuboid.aabb_half_extents();
        points.extend([cuboid.center - reach, cuboid.center + reach]);
    }
    let Aabb { min, max } = Aabb::from_points(points);
    let half = (max - min) / 2.0 + WATER_MARGIN;
    let corner = |x: f32, z: f32| vec3(x, 0.0, z) * half;
    let square = Arc::new(Mesh::flat_shaded([
        [corner(-1.0, -1.0), corner(-1.0, 1.0), corner(1.0, 1.0)],
        [corner(-1.0, -1.0), corner(1.0, 1.0), corner(1.0, -1.0)],
    ]));
    let surface = Instance {
        tint: WATER_COLOR.linear(),
        ..Instance::new(&square, Affine3A::IDENTITY)
    };
    let mesh = models.add(document, WATER, &surface)?;
    Ok(Some(document.add_node(json!({
        "name": WATER,
        "mesh": mesh,
        "translation": min.midpoint(max).with_y(water.height).to_array(),
        "extras": { "type": "water", "height": water.height },
    }))))
}
