//! Pushing a capsule out of the solids that it overlaps.

use super::nearby::NearbyShapes;
use super::planes::PlaneSolver;
use crate::collide::{Contact, Depenetration};
use glam::Vec3;

/// A normal with less than this of its length horizontal is a ceiling, and cannot push sideways.
const MIN_WALL_SINE: f32 = 0.02;
/// Metres within which a face helps to hold a wedged body.
const WEDGE_GAP: f32 = 0.005;

/// Which way is up, and how steep a floor may be.
#[derive(Clone, Copy)]
pub(crate) struct SlopeLimit {
    pub up: Vec3,
    pub min_floor_cos: f32,
}

impl SlopeLimit {
    pub fn is_floor(&self, normal: Vec3) -> bool {
        normal.dot(self.up) >= self.min_floor_cos - 1e-4
    }
}

/// Which way a face that is too steep to stand on pushes a body out. A floor always pushes straight
/// up, so that nobody slides down ground that they can stand on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SteepResponse {
    /// Along its normal.
    Slide,
    /// Sideways like a wall, so that running at it gains no height.
    Wall,
}

impl NearbyShapes<'_> {
    /// The nearest place to `feet` that overlaps nothing, if there is one within `limit`. `on_wall` is
    /// called for each wall that pushed, with the horizontal direction of its push.
    ///
    /// It takes the deepest overlap, solves all the planes so far together, and looks again. The seam
    /// between two tiles is always shallower than their faces, so it never becomes a plane.
    pub fn depenetrate(
        &mut self,
        feet: Vec3,
        slope: SlopeLimit,
        response: SteepResponse,
        limit: f32,
        mut on_wall: impl FnMut(Vec3, &Contact),
    ) -> Option<Vec3> {
        let mut solver = PlaneSolver::default();
        let mut push = Vec3::ZERO;
        while let Some(contact) = self.deepest_overlap(feet + push) {
            let sideways = contact.normal.reject_from_normalized(slope.up);
            let direction = if slope.is_floor(contact.normal) {
                slope.up
            } else if response == SteepResponse::Wall && sideways.length() > MIN_WALL_SINE {
                on_wall(sideways.normalize(), &contact);
                sideways.normalize()
            } else {
                contact.normal
            };
            if let Some(trace) = &mut self.trace {
                trace.contacts.push(contact);
                trace.iterations += 1;
            }
            let depth = push.dot(direction) - contact.gap / direction.dot(contact.normal);
            push = solver.add(direction, depth)?;
            if push.length() > limit {
                return None;
            }
        }
        if let Some(trace) = &mut self.trace
            && push != Vec3::ZERO
        {
            trace.pushes.push(Depenetration {
                from: feet,
                to: feet + push,
            });
        }
        Some(feet + push)
    }

    fn deepest_overlap(&mut self, feet: Vec3) -> Option<Contact> {
        self.contacts(feet, -self.tolerance)
            .min_by(|a, b| a.gap.total_cmp(&b.gap))
    }

    /// Faces too steep to stand on can still hold a body between them, as in a gully. Returns the
    /// flattest of them if the way down that they leave is no steeper than a floor.
    pub fn wedge_contact(&mut self, feet: Vec3, slope: SlopeLimit) -> Option<Contact> {
        let touching = self.outer_contacts(feet, WEDGE_GAP);
        let mut solver = PlaneSolver::default();
        let mut slide = -slope.up;
        while let Some(contact) = touching
            .iter()
            .find(|contact| slide.dot(contact.normal) < -1e-4)
        {
            slide = solver.add(contact.normal, contact.normal.dot(slope.up))? - slope.up;
        }
        let is_held = 1.0 - slide.length_squared() >= slope.min_floor_cos * slope.min_floor_cos;
        if !is_held {
            return None;
        }
        touching
            .into_iter()
            .max_by(|a, b| a.normal.dot(slope.up).total_cmp(&b.normal.dot(slope.up)))
    }
}
