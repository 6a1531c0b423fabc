//! Adds the sun, the sky and the endless water, from a level's look.

use super::level_scene::LevelScene;
use super::scene::{NodeType, Properties, Scene};
use super::text;
use apsis_params::Color;
use apsis_scene::Look;
use glam::{Affine3A, Quat, Vec3};

/// A look gives its fog as the share that has faded at these metres.
const FOG_DISTANCE: f32 = 100.0;
const SHADOW_DISTANCE: f32 = 90.0;
const WATER_WIDTH: f32 = 20_000.0;
const NIGHT_COLOR: Color = Color::hex(0xaac4ff);
/// The share of the ambient light that comes from the ground and not from the sky.
const BOUNCE_SHARE: f32 = 0.3;
// Godot's numbers.
const BACKGROUND_SKY: u32 = 2;
const AMBIENT_FROM_COLOR: u32 = 2;
const LIGHT_ONLY: u32 = 1;
const GLOW_ADDITIVE: u32 = 0;

pub(super) fn add_all(level: &mut LevelScene<'_>) {
    let look = &level.source.look;
    let (scene, root) = (&mut level.scene, &level.root);
    let light = NodeType::Plain("DirectionalLight3D");
    let toward_sun = look.light.toward_sun();
    let sun = vec![
        ("light_color", text::color(look.light.color)),
        ("light_energy", text::number(look.light.strength)),
        ("shadow_enabled", look.shadow.on.to_string()),
        ("shadow_opacity", text::number(look.shadow.strength)),
        (
            "directional_shadow_max_distance",
            text::number(SHADOW_DISTANCE),
        ),
    ];
    scene.add(root, "Sun", light, shining_from(toward_sun), &sun);
    if !level.layout.planets.is_empty() {
        let night = vec![
            ("light_color", text::color(NIGHT_COLOR)),
            ("light_energy", text::number(look.light.night)),
            ("sky_mode", LIGHT_ONLY.to_string()),
        ];
        scene.add(root, "NightLight", light, shining_from(-toward_sun), &night);
    }

    let values = environment(scene, look);
    let environment = vec![("environment", scene.resource("Environment", &values))];
    let node_type = NodeType::Plain("WorldEnvironment");
    scene.add(root, "Sky", node_type, Affine3A::IDENTITY, &environment);

    if let Some(water) = &level.layout.water {
        let mesh = water_mesh(scene, look);
        let pose = Affine3A::from_translation(Vec3::Y * water.height);
        scene.add_shadowless_mesh(root, "Water", pose, mesh);
    }
}

/// A light shines along its -Z.
fn shining_from(direction: Vec3) -> Affine3A {
    Affine3A::from_quat(Quat::from_rotation_arc(Vec3::Z, direction))
}

fn environment(scene: &mut Scene, look: &Look) -> Properties {
    let material = sky_material(scene, look);
    let sky = vec![("sky_material", scene.resource("ShaderMaterial", &material))];
    let ambient = look
        .light
        .sky_color
        .mix(look.light.bounce_color, BOUNCE_SHARE);
    let fog_density = -(1.0 - look.sky.fog).ln() / FOG_DISTANCE;
    vec![
        ("background_mode", BACKGROUND_SKY.to_string()),
        ("sky", scene.resource("Sky", &sky)),
        ("ambient_light_source", AMBIENT_FROM_COLOR.to_string()),
        ("ambient_light_color", text::color(ambient)),
        ("ambient_light_energy", text::number(look.light.ambient)),
        ("tonemap_exposure", text::number(look.tone.exposure.exp2())),
        ("glow_enabled", look.bloom.on.to_string()),
        ("glow_intensity", text::number(look.bloom.strength)),
        ("glow_blend_mode", GLOW_ADDITIVE.to_string()),
        ("glow_hdr_threshold", text::number(look.bloom.threshold)),
        ("fog_enabled", (look.sky.fog > 0.0).to_string()),
        ("fog_light_color", text::color(look.sky.horizon)),
        ("fog_density", text::number(fog_density)),
        ("fog_aerial_perspective", text::number(1.0)),
        ("fog_sky_affect", text::number(0.0)),
    ]
}

fn sky_material(scene: &mut Scene, look: &Look) -> Properties {
    let (sky, sun) = (&look.sky, &look.sun);
    let sun_size = if sun.on { sun.size } else { 0.0 };
    vec![
        ("shader", scene.external("Shader", "shaders/sky.gdshader")),
        ("shader_parameter/zenith", text::color(sky.zenith)),
        ("shader_parameter/horizon", text::color(sky.horizon)),
        ("shader_parameter/nadir", text::color(sky.nadir)),
        ("shader_parameter/stars", text::number(sky.stars)),
        ("shader_parameter/nebula", text::number(sky.nebula)),
        ("shader_parameter/nebula_veil", text::color(sky.nebula_veil)),
        ("shader_parameter/nebula_core", text::color(sky.nebula_core)),
        ("shader_parameter/clouds", text::number(sky.clouds)),
        ("shader_parameter/cloud_color", text::color(sky.cloud_color)),
        ("shader_parameter/sun_size", text::number(sun_size)),
        ("shader_parameter/sun_core", text::color(sun.core)),
        ("shader_parameter/sun_edge", text::color(sun.edge)),
    ]
}

fn water_mesh(scene: &mut Scene, look: &Look) -> String {
    let material = vec![
        ("shader", scene.external("Shader", "shaders/water.gdshader")),
        ("shader_parameter/color", text::color(look.sky.nadir)),
        ("shader_parameter/ripples", text::number(look.sky.ripples)),
    ];
    scene.square_mesh(WATER_WIDTH, &material)
}
