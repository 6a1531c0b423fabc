//! How each move animates a character and the camera, on top of the run cycle.
//!
//! A move's pose is a file here, with a function that adds to [`PoseOffsets`], and a line in
//! [`offsets`]. Most lay a [`key_pose::KeyPose`] over the run cycle, by the move's weight in the gait.
//! What a figure does besides moving, such as aiming or cheering, is laid over that by [`act`].
//! Nothing here has state, so every pose rewinds with the World.

mod acting;
mod aim;
mod backflip;
mod climb;
mod crouch;
mod dash;
mod dash_jump;
mod defeat;
pub(crate) mod dive;
mod glide;
mod ground_pound;
mod hurt;
mod idle;
mod jump;
mod key_pose;
mod landing;
mod ledge_grab;
mod long_jump;
mod pose_offsets;
mod pull_up;
mod second_jump;
mod skid;
mod skid_jump;
mod slide;
mod stomp;
mod swim;
mod third_jump;
mod throw;
mod turn;
mod victory;
mod wall_hold;
mod wall_jump;
mod wall_slide;
mod weights;

pub(crate) use acting::{Acting, Aiming, Finish};
pub(crate) use key_pose::Arm;
pub(crate) use pose_offsets::PoseOffsets;
pub(crate) use weights::eased;

use crate::interpolation::Pose;
use apsis_sim::Feel;

/// The combined effect of every move on a pose. Where two have key poses, the later here covers the earlier.
pub(crate) fn offsets(pose: &Pose, feel: &Feel) -> PoseOffsets {
    let mut offsets = PoseOffsets::default();
    jump::apply(&mut offsets, pose, feel);
    landing::apply(&mut offsets, pose);
    turn::apply(&mut offsets, pose);
    second_jump::apply(&mut offsets, pose);
    third_jump::apply(&mut offsets, pose);
    backflip::apply(&mut offsets, pose);
    long_jump::apply(&mut offsets, pose);
    skid_jump::apply(&mut offsets, pose);
    dash_jump::apply(&mut offsets, pose);
    wall_jump::apply(&mut offsets, pose);
    stomp::apply(&mut offsets, pose);
    throw::apply(&mut offsets, pose);
    dash::apply(&mut offsets, pose);
    crouch::apply(&mut offsets, pose);
    slide::apply(&mut offsets, pose);
    skid::apply(&mut offsets, pose);
    glide::apply(&mut offsets, pose);
    ground_pound::apply(&mut offsets, pose);
    wall_slide::apply(&mut offsets, pose, feel);
    climb::apply(&mut offsets, pose, feel);
    dive::apply(&mut offsets, pose);
    ledge_grab::apply(&mut offsets, pose, feel);
    pull_up::apply(&mut offsets, pose, feel);
    offsets
}

/// Lays over the moves' poses what a figure is doing besides. It never moves the camera.
pub(crate) fn act(offsets: &mut PoseOffsets, pose: &Pose, acting: &Acting) {
    if let Some(seconds) = acting.down_for {
        defeat::fall(offsets, seconds);
        return;
    }
    swim::apply(offsets, pose, acting);
    match acting.finish {
        Some(finish) if finish.has_won => victory::apply(offsets, pose, acting, finish),
        Some(finish) => defeat::slump(offsets, pose, finish),
        None => {}
    }
    idle::apply(offsets, pose, acting);
    aim::apply(offsets, pose, acting);
    hurt::apply(offsets, acting);
}
