//! Makes an orthographic view read as a drawing: a plain backdrop, clear air and an even light.

use crate::builder::CULLING_ASPECT;
use apsis_params::Color;
use apsis_scene::Scene;
use glam::{Vec3, Vec4, vec3};

const BACKDROP: Color = Color::hex(0x14171f);
/// Toward the light, in the camera's frame: from over the viewer's left shoulder.
const TOWARD_LIGHT: Vec3 = vec3(-0.25, 0.35, 1.0);
const LIGHT_STRENGTH: f32 = 0.6;
const AMBIENT_STRENGTH: f32 = 0.3;
/// Enough to lift a platform off the floor, and too little to be taken for one.
const SHADOW_STRENGTH: f32 = 0.45;

/// It leaves a perspective scene as it is.
pub(crate) fn apply(scene: &mut Scene) {
    let camera = scene.camera;
    let Some(view) = camera.orthographic else {
        return;
    };
    // Sky, sun and endless water are at infinity, which such a view cannot show.
    let look = &mut scene.look;
    look.sky.on = true;
    look.sky.zenith = BACKDROP;
    look.sky.horizon = BACKDROP;
    look.sky.nadir = BACKDROP;
    look.sky.stars = 0.0;
    look.sky.nebula = 0.0;
    look.sky.clouds = 0.0;
    look.sky.fog = 0.0;
    look.sun.on = false;
    look.clouds.on = false;
    look.tone.on = false;
    look.bloom.on = false;
    look.frost.on = false;
    look.drunk.on = false;
    look.grass.on = false;
    look.motes.on = false;
    look.grading.on = false;
    look.far_shadows.on = false;
    scene.surroundings.key_light = None;
    scene.water = None;
    scene.screen_tint = Vec4::ZERO;
    for planet in &mut scene.planets {
        planet.atmosphere.density = 0.0;
        planet.atmosphere.haze = 0.0;
        planet.atmosphere.sunset = 0.0;
        planet.rings.opacity = 0.0;
        planet.glint = 0.0;
    }

    let white = Color::hex(0xffffff);
    scene.sun = None;
    look.light.aim(camera.rotation * TOWARD_LIGHT.normalize());
    look.light.color = white;
    look.light.sky_color = white;
    look.light.bounce_color = white;
    look.light.strength = LIGHT_STRENGTH;
    look.light.ambient = AMBIENT_STRENGTH;
    look.light.highlight = 0.0;
    look.light.rim = 0.0;
    look.shadow.strength = SHADOW_STRENGTH;
    let to_middle = view.half_height / camera.half_view(1.0).y;
    scene.shadow_center = camera.eye + camera.forward() * to_middle;
    scene.shadow_radius = view.half_size(CULLING_ASPECT).length();
}
