//! Measures a hop's margin, by moving its target away and bisecting for where the search starts to fail.

use super::gap::Gap;
use super::problem::Hop;
use crate::jump_policy::{ExtraMoves, JumpPolicy};
use glam::Vec3;

/// Margins are searched this far each way, in metres.
pub const MAX_MARGIN: f32 = 100.0;
/// Bisection stops within these metres, or this fraction of the margin if that is more.
const ABSOLUTE_TOLERANCE: f32 = 0.02;
const RELATIVE_TOLERANCE: f32 = 0.01;
/// To bracket the margin, the target is moved these metres, and then this many times as far until the hop fails.
const FIRST_BRACKET: f32 = 1.0;
const BRACKET_GROWTH: f32 = 3.0;

impl Hop<'_> {
    /// How many metres further away the target could be and still be landed on; negative when short.
    /// `is_possible` is whether [`Self::prove`] succeeded.
    pub fn margin(&self, is_possible: bool) -> f32 {
        let gaps = self.sample_gaps(0, 0);
        let Some(gap) = gaps.iter().min_by(|a, b| a.cost().total_cmp(&b.cost())) else {
            return 0.0;
        };
        // Sliding a target along the ground does not help when it is overhead, or too high to reach from anywhere.
        let (away, gap_length) = if gap.is_vertical || (!is_possible && self.is_too_high(gap)) {
            let line = gap.landing - gap.takeoff;
            (line.normalize_or(self.level.up(gap.takeoff)), line.length())
        } else {
            gap.horizontal.normalize_and_length()
        };

        // The hop succeeds with the target moved by `near` metres, and fails at `far`.
        let mut near = 0.0;
        let mut far = 0.0;
        if is_possible {
            far = FIRST_BRACKET;
            while near < MAX_MARGIN && self.succeeds_with_target_moved(away * far) {
                near = far;
                far = (far * BRACKET_GROWTH).min(MAX_MARGIN);
            }
        } else {
            near = -gap_length.clamp(ABSOLUTE_TOLERANCE, MAX_MARGIN);
        }
        while far - near > ABSOLUTE_TOLERANCE.max(RELATIVE_TOLERANCE * near.abs())
            && !(self.is_cancelled)()
        {
            let middle = f32::midpoint(near, far);
            if self.succeeds_with_target_moved(away * middle) {
                near = middle;
            } else {
                far = middle;
            }
        }
        near
    }

    fn is_too_high(&self, gap: &Gap) -> bool {
        JumpPolicy::fully_held(ExtraMoves::all(self.feel), gap.rise)
            .open_air_landing(self.feel)
            .is_none()
    }

    fn succeeds_with_target_moved(&self, offset: Vec3) -> bool {
        let level = self.level.with_moved(&self.to.solids, offset);
        let hop = Hop {
            level: &level,
            ..*self
        };
        // The strongest moves are the likeliest to succeed, so they go first.
        ExtraMoves::allowed_by(self.feel)
            .into_iter()
            .rev()
            .any(|moves| hop.search(moves, None).is_some())
    }
}
