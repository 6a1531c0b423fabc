//! How each move animates a character and the camera, on top of the run cycle.
//!
//! A move's pose is a file here, with a function that adds to [`PoseOffsets`], and a line in
//! [`offsets`]. The dive replaces the pose instead of adding to it, so it is applied separately.

mod dash;
pub(crate) mod dive;
mod jump;
mod landing;
mod pose_offsets;

pub(crate) use pose_offsets::PoseOffsets;

use crate::interpolation::Pose;
use apsis_sim::Feel;

/// The combined effect of every move on a pose.
pub(crate) fn offsets(pose: &Pose, feel: &Feel) -> PoseOffsets {
    let mut offsets = PoseOffsets::default();
    jump::apply(&mut offsets, pose, feel);
    landing::apply(&mut offsets, pose);
    dash::apply(&mut offsets, pose);
    offsets
}
