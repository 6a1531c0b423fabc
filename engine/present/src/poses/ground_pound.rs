//! The pose of a ground pound: a somersault through the pause, a drop seat first, and a landing on one fist.

use super::key_pose::{KeyPose, arm, leg};
use super::pose_offsets::PoseOffsets;
use crate::easing::smoothstep;
use crate::interpolation::Pose;
use apsis_sim::{FlipKind, MoveKind};
use glam::{Quat, vec3};

const BALL: KeyPose = KeyPose {
    bend: 0.8,
    head: -0.3,
    arms: [arm(1.0, 0.1, 0.0); 2],
    legs: [leg(2.0, 0.15, 2.2); 2],
    ..KeyPose::STRAIGHT
};
const SEAT_FIRST: KeyPose = KeyPose {
    pitch: -0.2,
    shift: vec3(0.0, -0.15, 0.0),
    head: -0.35,
    arms: [arm(0.0, 2.55, 0.5); 2],
    legs: [leg(1.7, 0.6, 0.0); 2],
    ..KeyPose::STRAIGHT
};
const IMPACT: KeyPose = KeyPose {
    bend: 1.0,
    head: 0.3,
    arms: [arm(-0.5, 1.2, 0.25), arm(1.2, 0.2, 0.1)],
    legs: [leg(1.5, 0.8, 1.9), leg(0.3, 0.6, 1.9)],
    planted: 1.0,
    ..KeyPose::STRAIGHT
};

// Seconds after the landing: by when its pose is struck, until when it is held, and by when it is over.
const STRUCK_TIME: f32 = 0.06;
const HELD_TIME: f32 = 0.16;
const RECOVERED_TIME: f32 = 0.38;
/// On top of the plain landing's.
const CAMERA_DIP: f32 = 0.8;

pub(super) fn apply(offsets: &mut PoseOffsets, pose: &Pose) {
    let weight = pose.weight(MoveKind::GroundPound);
    let curled = pose.in_flip(FlipKind::GroundPound);
    offsets.layer(&SEAT_FIRST.lerp(&BALL, curled), weight);
    offsets.flip *= Quat::from_rotation_x(-pose.flip_angle(FlipKind::GroundPound));
    offsets.widen_view(weight * (1.0 - curled));

    let seconds = pose.gait.since_pound_landing;
    let impact =
        smoothstep(0.0, STRUCK_TIME, seconds) - smoothstep(HELD_TIME, RECOVERED_TIME, seconds);
    offsets.layer(&IMPACT, impact * (1.0 - pose.gait.airborne));
    offsets.camera_dip += CAMERA_DIP * impact;
}
