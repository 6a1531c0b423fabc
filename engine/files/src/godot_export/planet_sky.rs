//! Adds a planet's air and its rings.

use super::scene::{Node, Scene};
use super::text;
use apsis_planet::Planet;
use glam::{Affine3A, Vec3};

/// `ground` is the radius of its ground or its sea.
pub(super) fn add_all(
    scene: &mut Scene,
    node: &Node,
    planet: &Planet,
    ground: f32,
    toward_sun: Vec3,
) {
    let shared = [
        ("shader_parameter/ground_radius", text::number(ground)),
        ("shader_parameter/toward_sun", text::vector(toward_sun)),
    ];
    let (air, rings) = (&planet.atmosphere, &planet.rings);
    if air.density > 0.0 {
        let top = ground * (1.0 + air.height);
        let mut material = vec![
            ("shader", scene.external("Shader", "shaders/air.gdshader")),
            ("shader_parameter/color", text::color(air.color)),
            ("shader_parameter/density", text::number(air.density)),
            ("shader_parameter/top_radius", text::number(top)),
        ];
        material.extend(shared.clone());
        let sphere = vec![
            ("material", scene.resource("ShaderMaterial", &material)),
            ("radius", text::number(top)),
            ("height", text::number(2.0 * top)),
        ];
        let mesh = scene.resource("SphereMesh", &sphere);
        scene.add_shadowless_mesh(node, "Air", Affine3A::IDENTITY, mesh);
    }
    if rings.opacity > 0.0 {
        let (inner, outer) = (ground * rings.inner, ground * (rings.inner + rings.width));
        let mut material = vec![
            ("shader", scene.external("Shader", "shaders/rings.gdshader")),
            ("shader_parameter/color", text::color(rings.color)),
            ("shader_parameter/opacity", text::number(rings.opacity)),
            ("shader_parameter/inner_radius", text::number(inner)),
            ("shader_parameter/outer_radius", text::number(outer)),
        ];
        material.extend(shared);
        let mesh = scene.square_mesh(2.0 * outer, &material);
        scene.add_shadowless_mesh(node, "Rings", Affine3A::from_quat(rings.rotation()), mesh);
    }
}
