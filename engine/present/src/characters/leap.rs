//! What a leap shows in first person: the player's boots, and the air streaking past.

use super::astronaut::{self, SIDES};
use super::{landing_mark, view_model};
use crate::builder::SceneBuilder;
use crate::easing::smoothstep;
use crate::interpolation::Pose;
use crate::poses::eased;
use apsis_scene::{Particle, ParticleShape, ParticleStyle};
use apsis_sim::Body;
use glam::{Affine3A, FloatExt, Quat, Vec3, vec3};

// A drop without a jump counts as a leap from the one speed to the other, in metres a second.
const STEP_DOWN_SPEED: f32 = 3.0;
const FALLING_SPEED: f32 = 8.0;

// Where the figure of the boots stands in the miniature, in its metres: out of view, and in a leap.
const STOWED_LEGS: Vec3 = vec3(0.0, -1.9, -0.45);
const SHOWN_LEGS: Vec3 = vec3(0.0, -1.24, -0.72);
/// Metres that the legs rise in the view for each radian that it looks down.
const RISE_PER_PITCH: f32 = 0.08;
/// Those places are for a view of this slope from its middle to its top. In a wider one the legs
/// sink by these metres for each unit of slope, to keep their ends out of it.
const USUAL_VIEW_SLOPE: f32 = 0.7;
const SINK_PER_SLOPE: f32 = 0.85;
// In radians, for the left leg and the right: the hips at the fastest rise and the fastest fall.
const RISING_HIPS: [f32; 2] = [1.85, 1.45];
const FALLING_HIPS: [f32; 2] = [1.5, 1.65];
const KNEE_BEND: f32 = 0.5;
const LEG_SPREAD: f32 = 0.22;
/// The speed at which those are reached, in metres a second.
const FULL_KICK_SPEED: f32 = 9.0;

/// The streaks stand still in the world, and repeat in a cube of this many metres round the eye.
const WIND_CELL: f32 = 7.0;
const WIND_STREAKS: u64 = 90;
// They show from the one speed to the other, in metres a second.
const BREEZE_SPEED: f32 = 5.0;
const GALE_SPEED: f32 = 13.0;
/// A streak is as long as the way that the player goes in this many seconds, up to these metres.
const STREAK_TIME: f32 = 0.14;
const MAX_STREAK_LENGTH: f32 = 1.6;
/// Its half width, as a share of its distance.
const STREAK_WIDTH: f32 = 0.009;
// They keep out of the middle of the view: none within the first cosine of it, and all beyond the second.
const CLEAR_COSINE: f32 = 0.93;
const WINDY_COSINE: f32 = 0.8;

pub(super) fn draw(builder: &mut SceneBuilder<'_>, pose: &Pose) {
    let leaps = builder.scene.look.leaps.clone();
    let body = &builder.world().player().pawn.body;
    let weight = leap_weight(body, pose);
    if !leaps.on || weight == 0.0 {
        return;
    }
    if leaps.boots {
        draw_boots(builder, pose, weight);
    }
    draw_wind(builder, body.velocity(), leaps.wind * weight);
    if leaps.mark && !body.is_grounded() {
        landing_mark::draw(builder, leaps.mark_color.linear(), weight);
    }
}

/// 1 in a jump, a throw or a fall, and 0 on the ground, on a wall or skipping down a step.
fn leap_weight(body: &Body, pose: &Pose) -> f32 {
    let gait = &pose.gait;
    let leaping = if body.is_grounded() {
        smoothstep(STEP_DOWN_SPEED, FALLING_SPEED, gait.landing_speed)
    } else if gait.since_jump < gait.since_landing || body.launch.is_some() {
        1.0
    } else {
        smoothstep(STEP_DOWN_SPEED, FALLING_SPEED, gait.fall_speed.abs())
    };
    leaping * eased(gait.airborne) * (1.0 - pose.holding_wall())
}

fn draw_boots(builder: &mut SceneBuilder<'_>, pose: &Pose, weight: f32) {
    let looking_down = (-builder.scene.camera.forward().dot(pose.axis))
        .clamp(-1.0, 1.0)
        .asin();
    let widening = builder.scene.camera.half_view(1.0).y - USUAL_VIEW_SLOPE;
    let lift = Vec3::Y * (RISE_PER_PITCH * looking_down - SINK_PER_SLOPE * widening);
    let world_from_legs = view_model::world_from_miniature(builder)
        * Affine3A::from_translation(STOWED_LEGS.lerp(SHOWN_LEGS, weight) + lift);
    let falling = smoothstep(-FULL_KICK_SPEED, FULL_KICK_SPEED, pose.gait.fall_speed);
    let meshes = &builder.meshes.astronaut;
    for (index, limbs) in [&meshes.left, &meshes.right].into_iter().enumerate() {
        let hip = Quat::from_rotation_x(RISING_HIPS[index].lerp(FALLING_HIPS[index], falling))
            * Quat::from_rotation_z(SIDES[index] * LEG_SPREAD);
        let [thigh, shin] = astronaut::leg_joints(index, hip, KNEE_BEND);
        view_model::add_part(builder, &limbs.thigh, world_from_legs * thigh);
        view_model::add_part(builder, &limbs.shin, world_from_legs * shin);
    }
}

fn draw_wind(builder: &mut SceneBuilder<'_>, velocity: Vec3, strength: f32) {
    let strength = strength * smoothstep(BREEZE_SPEED, GALE_SPEED, velocity.length());
    let camera = builder.scene.camera;
    let tail = (velocity * STREAK_TIME).clamp_length_max(MAX_STREAK_LENGTH);
    let mut rng = fastrand::Rng::with_seed(WIND_STREAKS);
    for _ in 0..WIND_STREAKS {
        let in_cell = vec3(rng.f32(), rng.f32(), rng.f32());
        let offset = ((in_cell - camera.eye / WIND_CELL).fract_gl() - 0.5) * WIND_CELL;
        let (direction, distance) = offset.normalize_and_length();
        let ahead = direction.dot(camera.forward());
        // It has faded out by the side of the cube, where it wraps round.
        let opacity = strength
            * smoothstep(CLEAR_COSINE, WINDY_COSINE, ahead)
            * smoothstep(WIND_CELL / 2.0, WIND_CELL / 2.5, distance);
        if ahead > 0.0 && opacity > 0.0 {
            builder.scene.particles.push(Particle {
                position: camera.eye + offset,
                radius: STREAK_WIDTH * distance,
                tail: tail.clamp_length_max(distance / 2.0),
                color: Vec3::ONE.extend(opacity),
                style: ParticleStyle::plain(ParticleShape::Streak),
            });
        }
    }
}
