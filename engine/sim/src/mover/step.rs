//! Stepping up: onto a kerb, and up stairs.

use super::Mover;
use super::ground::CLING;
use crate::Contact;
use crate::collide::Upright;
use crate::level::LocalLevel;
use glam::Vec3;

/// How far behind an edge its tread is looked for.
const TREAD_PROBE: f32 = 0.005;
/// A move that meets several stairs is made in parts no longer than this, and in no more than so many.
const SHORTEST_TREAD: f32 = 0.03;
const MOST_PARTS: f32 = 16.0;
/// The share of a move that a step has to gain. Short of it, the body is running along a kerb and not at it.
const LEAST_GAIN: f32 = 0.01;

/// Tells the edge of a stair from a steep slope.
pub(super) struct Treads<'a> {
    level: LocalLevel<'a>,
    upright: Upright,
    time: f64,
    tolerance: f32,
}

impl Treads<'_> {
    /// Whether there is floor just behind a contact. A box or a model is asked with a ray from above,
    /// which sees only its outside, whichever piece the contact came from.
    pub fn has_one_behind(&self, contact: &Contact) -> bool {
        if contact.solid.is_terrain() {
            return self.upright.is_floor(contact.face);
        }
        if self.upright.is_floor(contact.normal) {
            return true;
        }
        let up = self.upright.up;
        let (outward, sine) = contact
            .normal
            .reject_from_normalized(up)
            .normalize_and_length();
        let behind = (TREAD_PROBE * contact.normal.dot(up)).max(4.0 * self.tolerance);
        // Over the slope, should that go on.
        let height = TREAD_PROBE + behind * sine / contact.normal.dot(up).max(0.01);
        let from = contact.point - outward * behind + up * height;
        let hit = self
            .level
            .probe(from, -up, height + 6.0 * behind, self.time);
        hit.is_some_and(|hit| hit.distance > 0.0 && self.upright.is_floor(hit.normal))
    }
}

/// A move made from a step higher, and set down again.
struct Attempt {
    feet: Vec3,
    /// What it came down on.
    contact: Contact,
    /// That is a tread, and no higher than the step-up.
    is_step: bool,
    /// It met a wall up there too.
    is_blocked: bool,
}

impl<'a> Mover<'a> {
    pub(super) fn treads(&self) -> Treads<'a> {
        Treads {
            level: self.level,
            upright: self.upright(),
            time: self.around.time(),
            tolerance: self.around.tolerance,
        }
    }

    /// Tries the move again from a step higher. Returns where it ends, if that beats `blocked`.
    pub(super) fn step_up(&mut self, across: Vec3, blocked: Vec3) -> Option<Vec3> {
        let ground = self.body.ground.filter(|_| self.feel.run.step_up > 0.0)?;
        let attempt = self.attempt_step(self.body.feet, ground, across, blocked)?;
        let stepped = attempt.is_step.then_some(attempt.feet);
        if attempt.contact.solid.is_terrain() || attempt.is_step && !attempt.is_blocked {
            return stepped;
        }
        // The move may span several stairs that are each low enough.
        let to_beat = stepped.unwrap_or(blocked);
        let climbed = self
            .climb_in_parts(ground, across)
            .filter(|feet| gains(*feet, to_beat, across));
        climbed.or(stepped)
    }

    /// `None` if it gets no further than `blocked`, or comes down on nothing.
    fn attempt_step(
        &mut self,
        feet: Vec3,
        ground: Contact,
        across: Vec3,
        blocked: Vec3,
    ) -> Option<Attempt> {
        let up = self.body.up;
        let highest = self.feel.run.step_up;
        let lift = self
            .nearest(feet, up, highest)
            .map_or(highest, |(room, _)| room);
        let mut is_blocked = false;
        let over = self.slide(feet + up * lift, across, |_| is_blocked = true)?;
        // A stair that is met at the very end of a move holds it back by next to nothing, but squarely.
        let held_back = (over - blocked).reject_from_normalized(up);
        let is_met_squarely = held_back.length() > self.around.tolerance / 2.0
            && held_back.normalize().dot(across.normalize()) > LEAST_GAIN.sqrt();
        let gains_enough = gains(over, blocked, across);
        if !gains_enough && (is_blocked || !is_met_squarely) {
            return None;
        }
        let (drop, contact) = self.nearest(over, -up, lift + CLING)?;
        if !gains_enough && contact.solid.is_terrain() {
            return None;
        }
        let low_enough = (contact.point - ground.point).dot(up) <= highest + 1e-3;
        let is_step = low_enough && self.treads().has_one_behind(&contact);
        Some(Attempt {
            feet: over - up * drop,
            contact,
            is_step,
            is_blocked,
        })
    }

    /// Where the move ends when each stair is measured from the one before. `None` if it climbs none.
    fn climb_in_parts(&mut self, mut ground: Contact, across: Vec3) -> Option<Vec3> {
        let parts = (across.length() / SHORTEST_TREAD).ceil().min(MOST_PARTS);
        let part = across / parts;
        let mut feet = self.body.feet;
        let mut climbed = false;
        for _ in 0..parts as u32 {
            let mut is_blocked = false;
            let slid = self.slide(feet, part, |_| is_blocked = true)?;
            let attempt = if is_blocked {
                self.attempt_step(feet, ground, part, slid)
            } else {
                None
            };
            if let Some(attempt) = attempt.filter(|attempt| attempt.is_step) {
                feet = attempt.feet;
                ground = attempt.contact;
                climbed = true;
            } else {
                feet = slid;
                let under = self
                    .nearest(feet, -self.body.up, CLING)
                    .map(|(_, contact)| contact);
                ground = under
                    .filter(|contact| self.upright().is_floor(contact.normal))
                    .unwrap_or(ground);
            }
        }
        climbed.then_some(feet)
    }
}

/// Whether one end of a move is further along it than another.
fn gains(feet: Vec3, other: Vec3, across: Vec3) -> bool {
    (feet - other).dot(across) > LEAST_GAIN * across.length_squared()
}
