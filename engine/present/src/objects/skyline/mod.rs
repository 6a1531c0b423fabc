//! The far backdrop of a level with no planets: landmarks, and layers of smaller pieces that fade
//! into the sky. It is a function of the look, the level's bounds and the time.

mod haze;
mod placement;

use crate::builder::{CULLING_ASPECT, SceneBuilder};
use crate::easing::spin_angle;
use crate::skyline_kit::styles;
use apsis_scene::{Instance, Sphere};
use glam::{Affine3A, Quat};
use haze::Haze;
use placement::{Placed, Site};

/// Of sails and wheels, in radians a second.
const ROTOR_RATE: f64 = 0.15;
/// Keeps the colour in a piece that has the sun behind it.
const FILL_LIGHT: f32 = 0.1;

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let level = builder.level();
    let scene = &mut builder.scene;
    let skyline = &scene.look.skyline;
    // In the Level workspace it would be taken for part of the level.
    let is_being_built = builder.interpolated.hides_objects || scene.camera.orthographic.is_some();
    if !skyline.on || is_being_built || !level.layout().planets.is_empty() {
        return;
    }
    let meshes = &builder.meshes.skyline;
    let site = Site::new(meshes.bounds_of(level), scene.water, skyline, scene.time);
    let style = styles::choose(&scene.look, scene.water);
    let haze = Haze::new(&scene.look.sky, scene.camera.eye);
    let frustum = scene.camera.frustum(CULLING_ASPECT);
    let spin = Quat::from_rotation_z(spin_angle(scene.time, ROTOR_RATE));

    for Placed {
        model,
        world_from_model,
        scale,
        accent,
        fade,
    } in site.compose(style, meshes)
    {
        let local = model.bounds.bounding_sphere();
        let bounds = Sphere {
            center: world_from_model.transform_point3(local.center),
            radius: local.radius * scale,
        };
        if !frustum.meets(bounds) {
            continue;
        }
        let instance = Instance {
            accent,
            glow: FILL_LIGHT,
            gloss: 0.0,
            overlay: haze.overlay(bounds, (1.0 - fade).powf(skyline.haze)),
            casts_shadow: false,
            ..Instance::new(&model.mesh, world_from_model)
        };
        if let Some((mesh, hub)) = &model.rotor {
            let spun = Affine3A::from_rotation_translation(spin, *hub - spin * *hub);
            scene.instances.push(Instance {
                mesh: mesh.clone(),
                world_from_model: world_from_model * spun,
                ..instance.clone()
            });
        }
        scene.instances.push(instance);
    }
}
