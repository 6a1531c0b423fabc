//! The view model: the player's gun and arms, and its hands on a wall, as they are seen in first person.

use super::astronaut::{self, LEFT, RIGHT, SIDES, SUIT_GLOSS};
use super::figure::{Figure, equipped_weapon};
use super::situation::seconds_since_last;
use crate::builder::SceneBuilder;
use crate::easing::{fade_out, impulse};
use crate::interpolation::Pose;
use crate::poses::{self, PoseOffsets, eased};
use apsis_scene::{Instance, Mesh};
use apsis_sim::{Event, EventKind};
use glam::{Affine3A, Quat, Vec3, vec3};
use std::f32::consts::TAU;
use std::sync::Arc;

/// It is a miniature, close to the eye, so that it does not poke through walls.
const SCALE: f32 = 0.23;
/// Keeps it readable in the shadow of the player's own body.
const GLOW: f32 = 0.15;

// In the camera's axes, and in the metres of the full-sized figure.
const BARE_GUN_POSITION: Vec3 = vec3(0.652, -0.652, -1.13);
const HELD_GUN_POSITION: Vec3 = vec3(0.48, -0.39, -0.98);
const WALK_SWAY: f32 = 0.026;
const WALK_BOB: f32 = 0.022;
const RECOIL_DISTANCE: f32 = 0.13;
const HOLSTER_DROP: f32 = 0.87;
const LANDING_DROP: f32 = 0.08;
const BREATH_HEIGHT: f32 = 0.006;
/// It trails a rise or a fall by this many seconds, up to these metres.
const INERTIA_TIME: f32 = 0.005;
const MAX_INERTIA: f32 = 0.06;
// In radians.
const REST_PITCH: f32 = 0.04;
const REST_YAW: f32 = 0.08;
const RECOIL_PITCH: f32 = 0.12;
const KICK_PITCH: f32 = 0.2;
const KICK_ROLL: f32 = -0.1;
/// The speed at which the sway reaches its full weight, in metres a second.
const FULL_SWAY_SPEED: f32 = 6.0;
/// In radians of phase a second.
const BREATH_RATE: f64 = 2.2;
/// Seconds that a gun takes to come up after a swap.
const DRAW_TIME: f32 = 0.25;

/// Seconds after a shot at which the kick is greatest.
const KICK_PEAK_TIME: f32 = 0.035;
/// A gun that fires every this many seconds kicks fully. A faster one kicks less, down to the next share.
const FULL_KICK_INTERVAL: f32 = 0.5;
const MIN_KICK: f32 = 0.3;

/// An arm that holds the gun. Its points are in the gun's axes.
struct Grip {
    side: usize,
    hand: Vec3,
    shoulder: Vec3,
}

const TRIGGER_GRIP: Grip = Grip {
    side: RIGHT,
    hand: vec3(0.0, -0.045, 0.03),
    shoulder: vec3(0.13, -0.22, 0.42),
};
const FORE_GRIP: Grip = Grip {
    side: LEFT,
    hand: vec3(-0.04, -0.03, -0.25),
    shoulder: vec3(-0.26, -0.4, 0.06),
};
const GRIP_GIRTH: f32 = 0.95;
/// A gun that reaches further ahead than this many metres takes both hands.
const TWO_HANDED_LENGTH: f32 = 0.45;

/// The hands are nearer together than the figure's by this factor, to be in view.
const HAND_SPREAD: f32 = 0.5;
// In heights of the body: the arms' scale, and the way from the right hand back to its shoulder.
const ARM_GIRTH: f32 = 0.3;
const TO_SHOULDER: Vec3 = vec3(0.04, -0.1, 0.12);
/// A hand that lets go sinks this far, out of view.
const LET_GO_DROP: Vec3 = vec3(0.0, -0.3, 0.1);

pub(super) fn draw(builder: &mut SceneBuilder<'_>, figure: &Figure<'_>) {
    let offsets = poses::offsets(&figure.pose, builder.interpolated.feel());
    if let Some(mesh) = figure.gun
        && holstered(&figure.pose, &offsets) < 1.0
    {
        let world_from_gun = world_from_gun(builder, figure);
        add_part(builder, mesh, world_from_gun);
        if builder.scene.look.guns.on {
            draw_grip(builder, &TRIGGER_GRIP, world_from_gun);
            if mesh.aabb().min.z < -TWO_HANDED_LENGTH {
                draw_grip(builder, &FORE_GRIP, world_from_gun);
            }
        }
    }
    draw_hands(builder, &figure.pose, &offsets);
}

/// From the axes of the miniature, which are the camera's.
pub(super) fn world_from_miniature(builder: &SceneBuilder<'_>) -> Affine3A {
    let camera = builder.scene.camera;
    Affine3A::from_scale_rotation_translation(Vec3::splat(SCALE), camera.rotation, camera.eye)
}

/// Adds a part of the player's suit or gun.
pub(super) fn add_part(
    builder: &mut SceneBuilder<'_>,
    mesh: &Arc<Mesh>,
    world_from_model: Affine3A,
) {
    let accent = builder.team_color(builder.world().player().team);
    builder.scene.instances.push(Instance {
        accent,
        gloss: SUIT_GLOSS,
        glow: GLOW,
        ..Instance::new(mesh, world_from_model)
    });
}

/// It comes out again to be fired.
fn holstered(pose: &Pose, offsets: &PoseOffsets) -> f32 {
    offsets.holstered * (1.0 - eased(pose.gait.aiming))
}

pub(super) fn world_from_gun(builder: &SceneBuilder<'_>, figure: &Figure<'_>) -> Affine3A {
    let gait = &figure.pose.gait;
    let offsets = poses::offsets(&figure.pose, builder.interpolated.feel());
    let (sway, bob) = (gait.stride * TAU).sin_cos();
    let walking = (gait.pace / FULL_SWAY_SPEED).min(1.0) * (1.0 - gait.airborne);
    let mut position = vec3(WALK_SWAY * sway, WALK_BOB * bob.abs(), 0.0) * walking;
    position.y -= HOLSTER_DROP * holstered(&figure.pose, &offsets);
    let mut pitch = REST_PITCH;
    let mut roll = 0.0;
    if builder.scene.look.guns.on {
        let kick = kick(builder);
        let player = builder.world().player;
        let is_swap =
            |event: &Event| event.actor == player && event.kind == EventKind::WeaponSwapped;
        let lowered = fade_out(seconds_since_last(builder, is_swap), DRAW_TIME).powi(2);
        position += HELD_GUN_POSITION + Vec3::Z * RECOIL_DISTANCE * kick;
        position.y += (gait.fall_speed * INERTIA_TIME).clamp(-MAX_INERTIA, MAX_INERTIA)
            + BREATH_HEIGHT * (builder.interpolated.seconds() * BREATH_RATE).sin() as f32
            - LANDING_DROP * offsets.camera_dip
            - HOLSTER_DROP * lowered;
        pitch += KICK_PITCH * kick;
        roll += KICK_ROLL * kick;
    } else {
        position += BARE_GUN_POSITION + Vec3::Z * RECOIL_DISTANCE * figure.combat.recoil;
        pitch += RECOIL_PITCH * figure.combat.recoil;
    }
    let rotation = Quat::from_rotation_x(pitch)
        * Quat::from_rotation_y(REST_YAW)
        * Quat::from_rotation_z(roll);
    world_from_miniature(builder) * Affine3A::from_rotation_translation(rotation, position)
}

/// From 0 at a shot sharply up to the gun's strength, and back.
fn kick(builder: &SceneBuilder<'_>) -> f32 {
    let player = builder.world().player();
    let fired_at = player
        .fighter
        .as_ref()
        .and_then(|fighter| fighter.loadout.fired_at);
    let (Some(tick), Some(weapon)) = (fired_at, equipped_weapon(builder, player)) else {
        return 0.0;
    };
    let interval = weapon.interval / weapon.burst as f32;
    let strength = (interval / FULL_KICK_INTERVAL).clamp(MIN_KICK, 1.0);
    let seconds = builder.interpolated.seconds_since(tick).max(0.0);
    builder.scene.look.guns.recoil * strength * impulse(seconds, KICK_PEAK_TIME)
}

fn draw_grip(builder: &mut SceneBuilder<'_>, grip: &Grip, world_from_gun: Affine3A) {
    let meshes = &builder.meshes.astronaut;
    let mesh = &[&meshes.left, &meshes.right][grip.side].arm;
    let arm = astronaut::lone_arm(grip.side, grip.shoulder, grip.hand, GRIP_GIRTH);
    add_part(builder, mesh, world_from_gun * arm);
}

fn draw_hands(builder: &mut SceneBuilder<'_>, pose: &Pose, offsets: &PoseOffsets) {
    let height = builder.interpolated.feel().body.full_height();
    let meshes = &builder.meshes.astronaut;
    for (index, limbs) in [&meshes.left, &meshes.right].into_iter().enumerate() {
        let hold = offsets.handholds[index];
        if hold.weight == 0.0 {
            continue;
        }
        let hand = hold.position * vec3(HAND_SPREAD, 1.0, 1.0)
            + LET_GO_DROP * height * (1.0 - hold.weight);
        let shoulder = hand + TO_SHOULDER * vec3(SIDES[index], 1.0, 1.0) * height;
        let arm = astronaut::lone_arm(index, shoulder, hand, ARM_GIRTH * height);
        add_part(builder, &limbs.arm, pose.world_from_upright() * arm);
    }
}
