//! Where a hop's gap is stretched, to measure its margin.

use super::crossing::Crossing;
use super::gap::OVERLAP_DISTANCE;
use super::search::HopSearch;
use crate::flight::Stretch;
use crate::navigator::Place;
use apsis_movement::TICK;
use glam::Vec3;

/// A body is held these metres clear of the target, or over the floor.
const PLANE_CLEARANCE: f32 = 0.05;
/// A body lands with its middle this share of its radius short of a rim.
const OVERHANG_SHARE: f32 = 0.7;

/// Where a gap is stretched, and how a margin turns into metres of stretch.
#[derive(Clone, Copy)]
pub(super) struct Seam {
    point: Vec3,
    /// The way that the target goes for a smaller margin.
    pub direction: Vec3,
    pub is_vertical: bool,
    /// The metres that the body has already flown past the target's rim when it gets to the plane.
    credit: f32,
    /// A body at the plane would touch the target.
    is_over_target: bool,
    /// Between two planets gravity changes hands half way, so a body covers half of any more distance itself.
    share: f32,
    /// The target cannot come nearer than this.
    pub length: f32,
}

impl Seam {
    pub fn stretch(self, margin: f32) -> Stretch {
        Stretch {
            point: self.point,
            direction: self.direction,
            metres: margin * self.share - self.credit,
            is_over_target: self.is_over_target,
        }
    }
}

impl HopSearch<'_> {
    /// Sliding a target along the ground does not help when it is overhead, or too high to reach from anywhere.
    pub(super) fn seam(&self, crossing: &Crossing, is_possible: bool) -> Seam {
        let navigator = self.pilot.navigator;
        let feel = &navigator.feel;
        let gap = crossing.gap;
        let up = navigator.level.up(navigator.body_center_at(gap.near));
        let tolerance = navigator.tolerance_of(self.to);
        let (direction, across) = gap.across.normalize_and_length();
        let is_too_high = !is_possible
            && gap.rise
                > navigator
                    .repertoire
                    .longest(gap.rise, self.allowed)
                    .arc
                    .height()
                    + tolerance.below / 2.0;
        let is_overhead = across < OVERLAP_DISTANCE
            && (gap.rise > PLANE_CLEARANCE || gap.rise < -feel.run.step_up);
        let is_curved_at = |point: Vec3| {
            navigator
                .level
                .planet_index(navigator.level.gravity_at(point))
                .is_some()
        };
        let is_between_planets =
            crossing.changes_gravity && is_curved_at(gap.near) && is_curved_at(gap.far);
        let is_mostly_up = crossing.changes_gravity && gap.rise > across;
        if is_too_high || is_overhead || is_between_planets || is_mostly_up {
            let height = if crossing.changes_gravity {
                0.0
            } else {
                (gap.rise - tolerance.below - feel.body.full_height()).max(0.0)
            };
            return Seam {
                point: gap.near
                    + up * (height.min(feel.body.full_height()) + 2.0 * PLANE_CLEARANCE),
                direction: if is_between_planets {
                    up
                } else {
                    up * gap.rise.signum()
                },
                is_vertical: true,
                credit: 0.0,
                is_over_target: false,
                share: if is_between_planets { 0.5 } else { 1.0 },
                length: gap.rise.abs(),
            };
        }
        let direction = if across < OVERLAP_DISTANCE {
            crossing.direction
        } else {
            direction
        };
        // A body is held once it has passed the plane, which must leave it a tick's move short of the target.
        let fastest = navigator.repertoire.top_speed()
            + navigator.floor_speed(Place::Region(self.from))
            + navigator.floor_speed(self.to);
        let before_rim = across - tolerance.across - PLANE_CLEARANCE - 2.0 * fastest * TICK;
        // Over a narrow gap it is held past its own floor, or it would land on that again.
        let past_edge = feel.body.radius + PLANE_CLEARANCE;
        let distance = if crossing.changes_gravity {
            past_edge
        } else if gap.rise > feel.run.step_up {
            before_rim.min(across / 2.0)
        } else {
            before_rim.min(across / 2.0).max(past_edge)
        };
        let gravity = navigator
            .level
            .gravity_at(navigator.body_center_at(gap.near));
        let point = gravity.step_horizontally(gap.near, direction * distance);
        Seam {
            point,
            direction: direction
                .reject_from_normalized(gravity.up_at(point))
                .normalize_or(direction),
            is_vertical: false,
            credit: (distance - across + OVERHANG_SHARE * tolerance.across).max(0.0),
            is_over_target: gap.rise <= feel.run.step_up && distance > across - tolerance.across,
            share: 1.0,
            length: across,
        }
    }
}
