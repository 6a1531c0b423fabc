//! What the controller saw and did on one tick, in figures and in words for the user.

use apsis_sim::{
    Body, CollisionTrace, Contact, GroundStatus, Intent, JumpRefusal, MoveResult, State, step_pawn,
};

/// An overlap of no more than these metres is rounding.
const MIN_DEPTH: f32 = 1e-4;
/// Two contacts are on one surface if the cosine between their normals is at least this.
const SAME_SURFACE_COSINE: f32 = 0.9995;

/// One tick of the player's move.
#[derive(Clone, Debug, PartialEq)]
pub struct ControllerSample {
    pub tick: u32,
    /// After the tick.
    pub body: Body,
    pub moved: MoveResult,
    pub trace: CollisionTrace,
    /// The feel's, on that tick.
    max_slope: f32,
    air_jumps: u32,
}

impl ControllerSample {
    /// Explains the tick that `intent` is about to run.
    pub fn capture(state: &State, intent: Intent) -> Self {
        let feel = &state.rules.feel;
        let tick = state.world.tick;
        let mut pawn = state.world.player().pawn.clone();
        let context = state.player_step_context(state.world.player(), tick);
        let mut trace = CollisionTrace::default();
        let moved = step_pawn(&context, &mut pawn, intent, Some(&mut trace)).moved;
        Self {
            tick,
            body: pawn.body,
            moved,
            trace,
            max_slope: feel.run.max_slope,
            air_jumps: feel.assist.air_jumps,
        }
    }

    /// The deepest penetration that had to be pushed out, in metres.
    pub fn penetration_depth(&self) -> f32 {
        let depths = self.trace.contacts.iter().map(|contact| -contact.gap);
        depths
            .filter(|depth| *depth > MIN_DEPTH)
            .fold(0.0, f32::max)
    }

    /// One contact for each surface that it touched. Triangles that share an edge count once.
    pub fn distinct_contacts(&self) -> impl Iterator<Item = &Contact> {
        let contacts = &self.trace.contacts;
        let is_first_on_surface = |index: &usize| {
            let normal = contacts[*index].normal;
            contacts[..*index]
                .iter()
                .all(|earlier| earlier.normal.dot(normal) < SAME_SURFACE_COSINE)
        };
        (0..contacts.len())
            .filter(is_first_on_surface)
            .map(|index| &contacts[index])
    }

    /// The number of distinct contacts.
    pub fn contact_count(&self) -> usize {
        self.distinct_contacts().count()
    }

    /// The slope of what is under foot, in degrees.
    pub fn slope(&self) -> Option<f32> {
        if let GroundStatus::TooSteep(slope) = self.moved.ground_status {
            return Some(slope);
        }
        let ground = self.body.ground?;
        Some(ground.normal.angle_between(self.body.up).to_degrees())
    }

    pub fn ground_speed(&self) -> f32 {
        (self.body.ground_velocity + self.body.inherited_velocity).length()
    }

    /// Why the body was grounded, or was not.
    pub fn describe_footing(&self) -> String {
        if self.moved.crushed {
            return "Crushed: a platform left no room for the body.".to_owned();
        }
        if self.moved.hit_ceiling {
            return "Not grounded: it hit a ceiling, which ends the pulses.".to_owned();
        }
        let slope = self.slope().unwrap_or(0.0);
        let limit = self.max_slope;
        match self.moved.ground_status {
            GroundStatus::Floor => {
                format!("Grounded: the floor slopes {slope:.0}°, within the limit of {limit:.0}°.")
            }
            GroundStatus::Step => {
                "Grounded: it is climbing a ledge no higher than the step-up.".to_owned()
            }
            GroundStatus::Wedged => format!(
                "Grounded: each face is steeper than {limit:.0}°, but together they hold it."
            ),
            GroundStatus::Rising => format!(
                "Not grounded: it is rising at {:.1} m/s.",
                self.body.vertical_speed
            ),
            GroundStatus::TooSteep(_) => format!(
                "Not grounded: what it touches slopes {slope:.0}°, past the limit of {limit:.0}°."
            ),
            GroundStatus::NothingBelow if self.contact_count() > 0 => {
                "Not grounded: it touches only a wall or a ceiling.".to_owned()
            }
            GroundStatus::NothingBelow if self.body.coyote_ticks > 0 => format!(
                "Not grounded: it ran off an edge. Coyote time allows a jump for {} more ticks.",
                self.body.coyote_ticks
            ),
            GroundStatus::NothingBelow => "Not grounded: nothing is under its feet.".to_owned(),
        }
    }

    /// Why a press of the jump button gave no jump, if one did not.
    pub fn describe_refusal(&self) -> Option<String> {
        let reason = self.why_it_could_not_jump();
        let sentence = match self.moved.jump_refusal? {
            JumpRefusal::Buffered => format!(
                "Jump held back: {reason}. The buffer keeps the press for {} ticks.",
                self.body.jump_buffer_ticks
            ),
            JumpRefusal::InAir => format!("Jump refused: {reason}, and there is no jump buffer."),
            JumpRefusal::Expired => {
                "Jump refused: the buffered press ran out before the landing.".to_owned()
            }
        };
        Some(sentence)
    }

    fn why_it_could_not_jump(&self) -> &'static str {
        if self.body.air_jumps_used < self.air_jumps {
            "it was about to land, so no air jump was spent"
        } else if self.air_jumps > 0 {
            "every air jump was used"
        } else if self.body.jump.is_some() {
            "it had already jumped, and the feel has no air jumps"
        } else {
            "it was in the air, with no coyote time left"
        }
    }
}
