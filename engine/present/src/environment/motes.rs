//! What drifts in the air, from what the ground round the eye is made of.

use crate::builder::SceneBuilder;
use crate::easing::smoothstep;
use apsis_scene::MoteMix;
use glam::Vec3;

/// The ground is sampled under the eye, and this many metres to each side.
const SAMPLE_SPACING: f32 = 9.0;
const SAMPLE_OFFSETS: [Vec3; 7] = [
    Vec3::ZERO,
    Vec3::X,
    Vec3::NEG_X,
    Vec3::Y,
    Vec3::NEG_Y,
    Vec3::Z,
    Vec3::NEG_Z,
];
/// The metres over the ground between which they thin out to none.
const FADE_HEIGHTS: [f32; 2] = [15.0, 30.0];
/// The pollen over a flat level, and the dust over bare rock, against that over grass or sand.
const OPEN_AIR_POLLEN: f32 = 0.25;
const ROCK_DUST: f32 = 0.4;
/// A sea that glows this much fills the air with embers.
const FULL_EMBER_GLOW: f32 = 0.8;

pub(super) fn around_eye(builder: &SceneBuilder<'_>) -> MoteMix {
    let scene = &builder.scene;
    let eye = scene.camera.eye;
    let level = builder.level();
    let mut mix = MoteMix::default();
    if !scene.look.motes.on {
        return mix;
    }
    let Some(drawn) = scene.planet_underfoot() else {
        mix.pollen = OPEN_AIR_POLLEN * f32::from(scene.planets.is_empty());
        return mix;
    };
    let Some(index) = level.nearest_planet(eye, None) else {
        return mix;
    };
    let Some(Some(render_data)) = builder.meshes.planets.get(index) else {
        return mix;
    };
    let planet = &level.layout().planets[index].planet;
    let terrain = &render_data.terrain;
    let from_center = eye - drawn.center;
    let height = from_center.length() - terrain.ground(scene.up_at(eye)).radius;
    let thickness = 1.0 - smoothstep(FADE_HEIGHTS[0], FADE_HEIGHTS[1], height);
    if planet.atmosphere.density == 0.0 || thickness == 0.0 {
        return mix;
    }

    let share = thickness / SAMPLE_OFFSETS.len() as f32;
    for offset in SAMPLE_OFFSETS {
        let material = planet.ground_material(terrain, from_center + offset * SAMPLE_SPACING);
        mix.pollen += share * material.grass;
        mix.dust += share * (material.sand + ROCK_DUST * material.rock());
        mix.snow += share * material.snow;
    }
    // Only a fiery glow makes embers; any other gives off spores.
    let glow = (drawn.sea_glow.max_element() / FULL_EMBER_GLOW).min(1.0) * thickness;
    if drawn.sea_glow.max_position() == 0 {
        mix.embers = glow;
    } else {
        mix.pollen = mix.pollen.max(glow);
    }
    mix
}
