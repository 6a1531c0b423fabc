//! The pose of being hit: the chest and the head snap away from the blow, and the free arm flies out.

use super::acting::Acting;
use super::pose_offsets::PoseOffsets;

// In radians.
const BEND: f32 = 0.42;
const HEAD: f32 = 0.3;
const ROLL: f32 = 0.25;
const ARM_SPREAD: f32 = 0.9;
const KNEE: f32 = 0.35;

pub(super) fn apply(offsets: &mut PoseOffsets, acting: &Acting) {
    let jolt = acting.jolt;
    let push = acting.hit_direction * jolt;
    offsets.key.bend -= BEND * push.z;
    offsets.key.head += HEAD * push.z;
    offsets.key.roll += ROLL * push.x;
    offsets.arm_spread += ARM_SPREAD * jolt;
    for leg in &mut offsets.key.legs {
        leg.hip += KNEE * jolt / 2.0;
        leg.knee += KNEE * jolt;
    }
}
