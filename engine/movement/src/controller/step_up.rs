//! Stepping up: onto a kerb, and up stairs.

use super::state::{Controller, GROUND_SNAP};
use crate::collide::Contact;
use crate::solver::SlopeLimit;
use crate::world::CollisionWorld;
use glam::Vec3;

/// How far behind an edge its tread is looked for, in metres.
const TREAD_PROBE: f32 = 0.005;
/// A move that meets several stairs is made in substeps no longer than this, in metres.
const SHORTEST_TREAD: f32 = 0.03;
const MAX_SUBSTEPS: f32 = 16.0;
/// The share of a move that a step has to gain. Short of it, the body is running along a kerb and not at it.
const MIN_GAIN: f32 = 0.01;

/// Tells the edge of a stair from a steep slope.
pub(super) struct TreadProbe<'a> {
    world: &'a dyn CollisionWorld,
    origin: Vec3,
    slope: SlopeLimit,
    time: f64,
    tolerance: f32,
}

impl TreadProbe<'_> {
    /// Whether there is floor just behind a contact. A box or a model is asked with a ray from above,
    /// which sees only its outside, whichever triangle the contact came from.
    pub fn has_tread_behind(&self, contact: &Contact) -> bool {
        if contact.solid.is_terrain() {
            return self.slope.is_floor(contact.face_normal);
        }
        if self.slope.is_floor(contact.normal) {
            return true;
        }
        let up = self.slope.up;
        let cosine = contact.normal.dot(up);
        let (outward, sine) = contact
            .normal
            .reject_from_normalized(up)
            .normalize_and_length();
        let behind = (TREAD_PROBE * cosine).max(4.0 * self.tolerance);
        // The ray starts above the slope, should that go on.
        let height = TREAD_PROBE + behind * sine / cosine.max(0.01);
        let from = contact.point - outward * behind + up * height;
        let hit = self
            .world
            .probe(self.origin, from, -up, height + 6.0 * behind, self.time);
        hit.is_some_and(|hit| hit.distance > 0.0 && self.slope.is_floor(hit.normal))
    }
}

/// A move made from a step higher, and set down again.
struct StepAttempt {
    feet: Vec3,
    /// What it came down on.
    contact: Contact,
    /// That is a tread, and no higher than the step-up.
    is_step: bool,
    /// It met a wall up there too.
    is_blocked: bool,
}

impl<'a> Controller<'a> {
    pub(super) fn tread_probe(&self) -> TreadProbe<'a> {
        TreadProbe {
            world: self.world,
            origin: self.origin,
            slope: self.slope_limit(),
            time: self.shapes.time(),
            tolerance: self.shapes.tolerance,
        }
    }

    /// Tries a move again from a step higher. Returns where it ends, if that is further than `blocked_at`.
    pub(super) fn step_up(&mut self, displacement: Vec3, blocked_at: Vec3) -> Option<Vec3> {
        if self.feel.run.step_up <= 0.0 {
            return None;
        }
        let ground = self.body.ground?;
        let attempt = self.attempt_step(self.body.feet, ground, displacement, blocked_at)?;
        let stepped = attempt.is_step.then_some(attempt.feet);
        if attempt.contact.solid.is_terrain() || (attempt.is_step && !attempt.is_blocked) {
            return stepped;
        }
        // The move may span several stairs that are each low enough.
        match self.climb_in_substeps(ground, displacement) {
            Some(feet) if is_further(feet, stepped.unwrap_or(blocked_at), displacement) => {
                Some(feet)
            }
            _ => stepped,
        }
    }

    /// `None` if it gets no further than `blocked_at`, or comes down on nothing.
    fn attempt_step(
        &mut self,
        feet: Vec3,
        ground: Contact,
        displacement: Vec3,
        blocked_at: Vec3,
    ) -> Option<StepAttempt> {
        let up = self.body.up;
        let step_height = self.feel.run.step_up;
        let headroom = self
            .shapes
            .first_hit(feet, up, step_height)
            .map_or(step_height, |hit| hit.distance);
        let mut is_blocked = false;
        let raised = self.slide(feet + up * headroom, displacement, |_, _| is_blocked = true)?;
        // A stair that is met at the very end of a move holds it back by next to nothing, but squarely.
        let held_back = (raised - blocked_at).reject_from_normalized(up);
        let is_met_squarely = held_back.length() > self.shapes.tolerance / 2.0
            && held_back.normalize().dot(displacement.normalize()) > MIN_GAIN.sqrt();
        let gains_enough = is_further(raised, blocked_at, displacement);
        if !gains_enough && (is_blocked || !is_met_squarely) {
            return None;
        }
        let hit = self.shapes.first_hit(raised, -up, headroom + GROUND_SNAP)?;
        if !gains_enough && hit.contact.solid.is_terrain() {
            return None;
        }
        let is_low_enough = (hit.contact.point - ground.point).dot(up) <= step_height + 1e-3;
        Some(StepAttempt {
            feet: raised - up * hit.distance,
            contact: hit.contact,
            is_step: is_low_enough && self.tread_probe().has_tread_behind(&hit.contact),
            is_blocked,
        })
    }

    /// Where the move ends when each stair is measured from the one before. `None` if it climbs none.
    fn climb_in_substeps(&mut self, mut ground: Contact, displacement: Vec3) -> Option<Vec3> {
        let substeps = (displacement.length() / SHORTEST_TREAD)
            .ceil()
            .min(MAX_SUBSTEPS);
        let substep = displacement / substeps;
        let mut feet = self.body.feet;
        let mut has_climbed = false;
        for _ in 0..substeps as u32 {
            let mut is_blocked = false;
            let slid = self.slide(feet, substep, |_, _| is_blocked = true)?;
            if is_blocked
                && let Some(attempt) = self.attempt_step(feet, ground, substep, slid)
                && attempt.is_step
            {
                feet = attempt.feet;
                ground = attempt.contact;
                has_climbed = true;
                continue;
            }
            feet = slid;
            if let Some(hit) = self.shapes.first_hit(feet, -self.body.up, GROUND_SNAP)
                && self.slope_limit().is_floor(hit.contact.normal)
            {
                ground = hit.contact;
            }
        }
        has_climbed.then_some(feet)
    }
}

/// Whether one end of a move is further along it than another.
fn is_further(feet: Vec3, other: Vec3, displacement: Vec3) -> bool {
    (feet - other).dot(displacement) > MIN_GAIN * displacement.length_squared()
}
