//! The wreck of the scout's ship, which smoulders under a column of smoke.

use crate::builder::SceneBuilder;
use crate::easing::spin_angle;
use crate::pyrotechnics::{FIRE_LIGHT, Stream};
use apsis_scene::{Instance, Mesh};
use apsis_sim::{Landmark, LandmarkKind};
use glam::{Affine3A, Vec3, vec3};
use std::sync::Arc;

/// The size of a landmark at which the models are drawn as they are made.
const MODEL_SIZE: f32 = 4.0;
/// Against the landmark's size.
const MAX_SMOKE_DISTANCE: f32 = 80.0;
const HULL_GLOW: f32 = 0.14;
const HULL_GLOSS: f32 = 0.7;

// These are in the model's metres.
/// The holes that burn. The first one smokes.
const FIRES: [Vec3; 3] = [
    vec3(0.55, 2.9, 2.0),
    vec3(-1.6, 1.3, 1.1),
    vec3(0.0, 2.4, 4.7),
];
const FLAME_RADIUS: f32 = 0.5;
const FLAME_RISE: f32 = 1.1;
const FLAME_SPREAD: f32 = 0.35;
const SMOKE_RADIUS: f32 = 1.35;
const SMOKE_HEIGHT: f32 = 17.0;
/// How far the top of the column has been blown, and has spread.
const SMOKE_DRIFT: Vec3 = vec3(1.5, 0.0, 5.0);
const SMOKE_SPREAD: f32 = 1.7;
const LIGHT_RANGE: f32 = 8.0;
/// Along the hull, the middles of the circles in which no grass grows.
const SCORCHED: [f32; 3] = [-3.0, 0.0, 3.0];
const SCORCHED_RADIUS: f32 = 2.6;

const SMOKE: Stream = Stream::new(9.0, 6.0);
const FLAMES: Stream = Stream::new(7.0, 0.7);
/// In radians of phase a second.
const FLICKER_RATE: f64 = 13.0;

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let level = builder.level();
    let staged = builder.interpolated.staged;
    let age = staged.map_or(f32::INFINITY, |staged| staged.wreck_age);
    for landmark in &level.layout().landmarks {
        if landmark.kind != LandmarkKind::Wreck || age < 0.0 || builder.is_hidden(&landmark.tags) {
            continue;
        }
        let scale = scale_of(landmark);
        let world_from_model = Affine3A::from_scale_rotation_translation(
            Vec3::splat(scale),
            level.orientation_at(landmark.position, landmark.facing),
            landmark.position,
        );
        add_ship(builder, &builder.meshes.ships.wreck, world_from_model);
        for back in SCORCHED {
            let center = world_from_model.transform_point3(Vec3::Z * back);
            builder.clear_grass(center, SCORCHED_RADIUS * scale);
        }
        let distance = landmark.position.distance(builder.scene.camera.eye);
        if builder.scene.look.particles.on && distance < MAX_SMOKE_DISTANCE * landmark.size {
            smoulder(builder, world_from_model, scale, age);
        }
    }
}

pub(super) fn draw_at_origin(builder: &mut SceneBuilder<'_>, landmark: &Landmark) {
    let scale = Affine3A::from_scale(Vec3::splat(scale_of(landmark)));
    add_ship(builder, &builder.meshes.ships.wreck, scale);
}

/// The factor on the models of the scout's ship.
pub(crate) fn scale_of(wreck: &Landmark) -> f32 {
    wreck.size / MODEL_SIZE
}

/// The scout's ship or a settlers' ship, in the player's colour.
pub(crate) fn add_ship<'a>(
    builder: &'a mut SceneBuilder<'_>,
    mesh: &Arc<Mesh>,
    world_from_model: Affine3A,
) -> &'a mut Instance {
    let accent = builder.team_color(builder.level().layout().player.team);
    builder.scene.instances.push_mut(Instance {
        accent,
        glow: HULL_GLOW,
        gloss: HULL_GLOSS,
        ..Instance::new(mesh, world_from_model)
    })
}

/// It has burned for `age` seconds.
fn smoulder(builder: &mut SceneBuilder<'_>, world_from_model: Affine3A, scale: f32, age: f32) {
    let time = builder.scene.time;
    let place = |point: Vec3| world_from_model.transform_point3(point);
    for puff in SMOKE.at(time).filter(|puff| puff.age < age) {
        let drift = SMOKE_DRIFT * puff.progress + puff.scatter * SMOKE_SPREAD;
        let offset = (Vec3::Y * SMOKE_HEIGHT + drift) * puff.progress;
        builder.add_smoke(place(FIRES[0] + offset), SMOKE_RADIUS * scale, &puff);
    }
    let tail = world_from_model.transform_vector3(Vec3::Y * FLAME_RADIUS);
    for fire in FIRES {
        // Each fire has a clock of its own.
        for flame in FLAMES.at(time + f64::from(fire.z)) {
            let offset = flame.scatter * FLAME_SPREAD + Vec3::Y * FLAME_RISE * flame.progress;
            builder.add_flame(place(fire + offset), FLAME_RADIUS * scale, tail, &flame);
        }
    }
    let flicker = 0.3 + 0.05 * spin_angle(time, FLICKER_RATE).sin();
    builder.add_light(
        place(FIRES[0] + Vec3::Y),
        LIGHT_RANGE * scale,
        FIRE_LIGHT * flicker,
    );
}
