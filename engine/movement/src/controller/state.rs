//! What the steps of one move share.

use crate::body::Body;
use crate::feel::Feel;
use crate::gravity::Gravity;
use crate::move_result::MoveResult;
use crate::moves::MoveEffects;
use crate::solver::{NearbyShapes, SlopeLimit, SteepResponse};
use crate::world::{CollisionWorld, Footing};
use glam::Vec3;

/// Nearer to the world's origin than this, an `f32` counts in steps of 0.06 mm, and the origin stays
/// put. At 90 km the steps would be 8 mm, a large part of one tick's move.
const FLOATING_ORIGIN_DISTANCE: f32 = 1024.0;
/// How far below a standing body the floor is always looked for, in metres.
pub(super) const GROUND_SNAP: f32 = 0.02;
/// The floor is usually within these metres, and a short look meets few solids.
pub(super) const SHORT_GROUND_PROBE: f32 = 0.05;
/// The furthest that one substep may be pushed out of solids, in substeps.
const MAX_PUSH: f32 = 1.5;

/// Until it is finished, the body's position is relative to `origin`.
pub(super) struct Controller<'a> {
    pub world: &'a dyn CollisionWorld,
    /// The floating origin.
    pub origin: Vec3,
    pub feel: &'a Feel,
    pub body: &'a mut Body,
    pub shapes: NearbyShapes<'a>,
    pub min_floor_cos: f32,
    /// The velocity of the platform that carried the body in this tick.
    pub platform_velocity: Vec3,
    /// Of what it stands on, once platforms have moved.
    pub footing: Footing,
    pub effects: MoveEffects,
    pub result: MoveResult,
}

impl<'a> Controller<'a> {
    pub fn new(
        world: &'a dyn CollisionWorld,
        feel: &'a Feel,
        body: &'a mut Body,
        tick: u32,
    ) -> Self {
        let is_near_origin = body.feet.abs().max_element() < FLOATING_ORIGIN_DISTANCE;
        let origin = if is_near_origin {
            Vec3::ZERO
        } else {
            body.feet
        };
        body.enter_local_space(origin);
        let mut shapes = NearbyShapes::new(
            world,
            origin,
            feel.body,
            body.feet,
            body.axis,
            f64::from(tick),
        );
        shapes.set_capsule(feel.capsule(body));
        Self {
            world,
            origin,
            feel,
            shapes,
            body,
            min_floor_cos: libm::cosf(feel.run.slope_limit()),
            platform_velocity: Vec3::ZERO,
            footing: Footing::FIRM,
            effects: MoveEffects::NONE,
            result: MoveResult::default(),
        }
    }

    pub fn finish(self) -> MoveResult {
        self.body.leave_local_space(self.origin);
        self.result
    }

    /// A point of the move, in the world's own coordinates.
    pub fn to_world(&self, point: Vec3) -> Vec3 {
        point + self.origin
    }

    /// The body's gravity, about the floating origin.
    pub fn gravity(&self) -> Gravity {
        self.body.gravity.relative_to(self.origin)
    }

    pub fn slope_limit(&self) -> SlopeLimit {
        SlopeLimit {
            up: self.body.up,
            min_floor_cos: self.min_floor_cos,
        }
    }

    /// The longest move between collision tests. Nothing is thin enough to be tunnelled through by it.
    pub fn substep(&self) -> f32 {
        self.feel.body.radius / 2.0
    }

    pub fn max_push(&self) -> f32 {
        self.substep() * MAX_PUSH
    }

    /// The nearest place to `feet` that overlaps nothing, if there is one within `limit`.
    pub fn depenetrate(&mut self, feet: Vec3, response: SteepResponse, limit: f32) -> Option<Vec3> {
        self.shapes
            .depenetrate(feet, self.slope_limit(), response, limit, |_, _| {})
    }

    pub fn move_to(&mut self, feet: Vec3) {
        self.body.feet = feet;
        if let Some(trace) = &mut self.shapes.trace {
            trace.path.push(feet);
        }
    }
}
