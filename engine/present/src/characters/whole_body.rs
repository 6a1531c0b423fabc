//! What a move does to a body as one piece: its lean, flip and squash, and its fit to a crouch.
//! The astronaut and an imported model share it.

use crate::interpolation::Pose;
use crate::poses::{PoseOffsets, eased};
use apsis_sim::Feel;
use glam::{Affine3A, FloatExt, Quat, Vec3, vec3};
use std::f32::consts::TAU;
use std::ops::Range;

/// The speed at which the lean and the bounce of a run have a weight of 1, in metres a second.
const FULL_LEAN_SPEED: f32 = 6.0;
/// That weight goes on rising with speed, up to this.
const MAX_LEAN_WEIGHT: f32 = 1.2;
/// In radians.
const RUN_LEAN: f32 = 0.2;
/// In metres.
const RUN_BOUNCE_HEIGHT: f32 = 0.05;
/// What it turns about, as a share of its height.
const CENTER_HEIGHT: f32 = 0.55;
/// However several moves add up, it is squashed to no less than this share of its height.
const MIN_SQUASH: f32 = 0.1;

/// From a body that stands straight to the same body posed, both in the upright figure's axes.
pub(super) fn upright_from_body(pose: &Pose, feel: &Feel, offsets: &PoseOffsets) -> Affine3A {
    let gait = &pose.gait;
    let key = &offsets.key;
    let uncovered = 1.0 - offsets.coverage;
    let running = (gait.pace / FULL_LEAN_SPEED).min(MAX_LEAN_WEIGHT);
    let lean = (RUN_LEAN * running * (1.0 - 0.5 * gait.airborne) + offsets.lean) * uncovered;
    let bounce = RUN_BOUNCE_HEIGHT
        * running
        * (1.0 - gait.airborne)
        * uncovered
        * (gait.stride * TAU).sin().abs();
    let about_feet = Quat::from_rotation_z(-offsets.bank) * Quat::from_rotation_x(-lean);
    let about_center = offsets.flip
        * Quat::from_rotation_y(-key.yaw)
        * Quat::from_rotation_x(-key.pitch)
        * Quat::from_rotation_z(-key.roll);
    // Squash and stretch keep the volume.
    let stretch = (1.0 + feel.juice.squash * offsets.stretch).max(MIN_SQUASH);
    let width = stretch.sqrt().recip();
    let height = feel.body.full_height();
    Affine3A::from_rotation_translation(about_feet, Vec3::Y * bounce + key.shift * height)
        * rotate_about(Vec3::Y * CENTER_HEIGHT * height, about_center)
        * Affine3A::from_scale(vec3(width, stretch, width))
}

/// Places a posed figure in the world: on the ground if its pose is planted, and squashed into the
/// crouched capsule. `span` gives the metres from the feet to its lowest and highest points.
pub(super) fn world_from_posed(
    pose: &Pose,
    feel: &Feel,
    offsets: &PoseOffsets,
    span: impl FnOnce() -> Range<f32>,
) -> Affine3A {
    let world_from_upright = pose.world_from_upright();
    if offsets.key.planted == 0.0 && pose.gait.crouched == 0.0 {
        return world_from_upright;
    }
    let span = span();
    if span.is_empty() {
        return world_from_upright;
    }
    let lift = -span.start * offsets.key.planted;
    let room = feel.crouch.capsule(feel.body).full_height();
    let squash = 1.0.lerp(
        room / (span.end + lift).max(room),
        eased(pose.gait.crouched),
    );
    world_from_upright
        * Affine3A::from_rotation_x(-offsets.incline)
        * Affine3A::from_scale(vec3(1.0, squash, 1.0))
        * Affine3A::from_translation(Vec3::Y * lift)
}

/// The transform of a body with no joints, which is taken to fill the feel's capsule.
pub(super) fn world_from_rigid_body(pose: &Pose, feel: &Feel, offsets: &PoseOffsets) -> Affine3A {
    let upright_from_body = upright_from_body(pose, feel, offsets);
    let span = || {
        let ends = feel.body.segment(Vec3::ZERO, Vec3::Y);
        let [first, second] = ends.map(|end| upright_from_body.transform_point3(end).y);
        let half_depth = feel.body.radius * upright_from_body.matrix3.row(1).length();
        first.min(second) - half_depth..first.max(second) + half_depth
    };
    world_from_posed(pose, feel, offsets, span) * upright_from_body
}

pub(super) fn rotate_about(joint: Vec3, rotation: Quat) -> Affine3A {
    Affine3A::from_rotation_translation(rotation, joint - rotation * joint)
}
