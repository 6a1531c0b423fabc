//! Landmarks, but for the wreck: a body, trim that glows, and the smoke of those that smoke.

use super::plume::Plume;
use crate::builder::{CULLING_ASPECT, SceneBuilder};
use crate::easing::{fade_out, spin_angle};
use apsis_scene::{Instance, PointLight};
use apsis_sim::{EventKind, Landmark, LandmarkKind};
use glam::{Affine3A, Vec3, vec3};

/// The radius that is tested against the frustum, in sizes. It allows for the shadow and the smoke.
const CULLING_RADIUS: f32 = 2.0;
/// A little light of its own keeps a landmark readable on a night side.
const BODY_GLOW: f32 = 0.06;
/// Trim brightens and dims by this share, at this many radians of phase a second.
const PULSE: f32 = 0.2;
const PULSE_RATE: f64 = 2.0;

/// A hive goes out over these seconds once its boss is dead. Its trim and its body are left with these tints.
const DIMMING_SECONDS: f32 = 1.9;
const DEAD_TRIM: Vec3 = vec3(0.035, 0.025, 0.07);
const DEAD_BODY: Vec3 = vec3(0.42, 0.48, 0.52);
/// The light from its mouth, whose height and range are in sizes.
const MOUTH_LIGHT: Vec3 = vec3(1.4, 0.25, 0.45);
const MOUTH_LIGHT_HEIGHT: f32 = 0.07;
const MOUTH_LIGHT_RANGE: f32 = 0.45;

/// In sizes.
const CHIMNEY_TOP: Vec3 = vec3(0.0, 0.97, 0.0);
const HIVE_TOP: Vec3 = vec3(0.0, 0.98, -0.16);
const SMOKE: Plume = Plume {
    puffs: 14,
    life: 9.0,
    length: 0.7,
    radii: [0.04, 0.13],
    colors: [vec3(1.2, 0.3, 0.05), vec3(0.1, 0.07, 0.1)],
};
const SPORES: Plume = Plume {
    colors: [vec3(0.6, 1.1, 0.15), vec3(0.3, 0.12, 0.45)],
    length: 0.5,
    radii: [0.025, 0.06],
    ..SMOKE
};

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let level = builder.level();
    for (index, landmark) in level.layout().landmarks.iter().enumerate() {
        let camera = &builder.scene.camera;
        let radius = CULLING_RADIUS * landmark.size;
        if landmark.kind == LandmarkKind::Wreck
            || builder.is_hidden(&landmark.tags)
            || !camera.sphere_in_frustum(landmark.position, radius, CULLING_ASPECT)
        {
            continue;
        }
        let placed = landmark.world_from_model(level.landmark_rotation(landmark));
        let is_hive = landmark.kind == LandmarkKind::Hive;
        let life = if is_hive { hive_life(builder) } else { 1.0 };
        let pulse = 1.0 + PULSE * (spin_angle(builder.scene.time, PULSE_RATE) + index as f32).sin();
        add_parts(builder, landmark, placed, life, pulse);
        let up = placed.transform_vector3(Vec3::Y);
        if landmark.kind == LandmarkKind::Chimney {
            SMOKE.draw(builder, placed.transform_point3(CHIMNEY_TOP), up, 1.0);
        } else if is_hive && life > 0.0 {
            SPORES.draw(builder, placed.transform_point3(HIVE_TOP), up, life);
            let mouth = vec3(0.0, MOUTH_LIGHT_HEIGHT, -Landmark::HIVE_LIP);
            builder.scene.lights.push(PointLight {
                position: placed.transform_point3(mouth),
                range: MOUTH_LIGHT_RANGE * landmark.size,
                color: MOUTH_LIGHT * life * pulse,
            });
        }
    }
}

pub(super) fn draw_at_origin(builder: &mut SceneBuilder<'_>, landmark: &Landmark) {
    let scale = Affine3A::from_scale(Vec3::splat(landmark.size));
    add_parts(builder, landmark, scale, 1.0, 1.0);
}

fn add_parts(
    builder: &mut SceneBuilder<'_>,
    landmark: &Landmark,
    placed: Affine3A,
    life: f32,
    pulse: f32,
) {
    let meshes = builder.meshes.landmark(landmark.kind);
    builder.scene.instances.push(Instance {
        tint: landmark.tint.linear() * DEAD_BODY.lerp(Vec3::ONE, life),
        glow: BODY_GLOW,
        ..Instance::new(&meshes.body, placed)
    });
    builder.scene.instances.push(Instance {
        tint: DEAD_TRIM.lerp(Vec3::splat(pulse), life),
        casts_shadow: false,
        ..Instance::new(&meshes.trim, placed)
    });
}

/// 1 until the level's boss dies, and then it falls to 0.
fn hive_life(builder: &SceneBuilder<'_>) -> f32 {
    let cast = &builder.rules().cast;
    let world = builder.world();
    if world.boss(cast).is_some() || !cast.has_boss_in(builder.level().layout()) {
        return 1.0;
    }
    let mut events = world.recent_events.iter();
    match events.rfind(|event| event.kind == EventKind::Won) {
        Some(won) => fade_out(
            builder.interpolated.seconds_since(won.tick),
            DIMMING_SECONDS,
        ),
        None => 0.0,
    }
}
