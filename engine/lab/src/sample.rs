//! What the controller saw and did on one tick, in figures and in words for the user.

use apsis_sim::{
    Body, Capsule, CollisionTrace, Contact, GroundStatus, Intent, JumpRefusal, Layout, MoveKind,
    MoveLayer, MoveRefusal, MoveResult, State, TriedStep,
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
    /// The body's shape, crouched or standing.
    pub capsule: Capsule,
    /// It came down on an enemy.
    pub has_stomped: bool,
    /// Those that are worth telling the user of.
    move_refusals: Vec<MoveRefusal>,
    jump_refusal: Option<JumpRefusal>,
    /// The feel's, on that tick.
    max_slope: f32,
    air_jumps: u32,
}

impl ControllerSample {
    /// Explains the tick that `intent` is about to run.
    pub fn capture(state: &State, intent: Intent) -> Self {
        let feel = &state.rules.feel;
        let mut trace = CollisionTrace::default();
        let (pawn, result) = state.try_player_step(intent, Some(&mut trace));
        let step = TriedStep {
            feel,
            intent,
            before: &state.world.player().pawn.body,
            after: &pawn.body,
            moved: &result.moved,
        };
        Self {
            tick: state.world.tick,
            body: pawn.body,
            moved: result.moved,
            trace,
            capsule: feel.capsule(&pawn.body),
            has_stomped: result.stomped.is_some(),
            move_refusals: move_refusals(&step, state.level.layout()),
            jump_refusal: step.jump_refusal().filter(|_| !step.asks_for_glide()),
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

    /// Its stance, its action or its special jump.
    pub fn move_in(&self, layer: MoveLayer) -> Option<MoveKind> {
        let mut moves = self.body.active_moves();
        moves.find(|kind| kind.layer() == layer)
    }

    /// Why the body was grounded, or was not.
    pub fn describe_footing(&self) -> String {
        if self.moved.crushed {
            return "Crushed: a platform left no room for the body.".to_owned();
        }
        if self.moved.hit_ceiling {
            return "Not grounded: it hit a ceiling, which ends the pulses.".to_owned();
        }
        if self.has_stomped {
            return "It came down on an enemy, and bounces on the next tick.".to_owned();
        }
        if let Some(action) = self.describe_action_in_air() {
            return format!("Not grounded: {action}.");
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

    /// The action that holds the body off the ground, or takes it down in gravity's place.
    fn describe_action_in_air(&self) -> Option<String> {
        if self.body.is_grounded() {
            return None;
        }
        let speed = self.body.vertical_speed.abs();
        Some(match self.move_in(MoveLayer::Action)? {
            MoveKind::LedgeGrab => "it hangs from a ledge".to_owned(),
            MoveKind::PullUp => "it is pulling up onto a ledge".to_owned(),
            MoveKind::Climb => "it holds on to a climbable wall".to_owned(),
            MoveKind::WallSwim => "it swims in its own paint on a wall".to_owned(),
            MoveKind::WallSlide => format!("it slides down a wall at {speed:.1} m/s"),
            MoveKind::Glide => format!("it glides, sinking at {speed:.1} m/s"),
            MoveKind::GroundPound if speed == 0.0 => "it pauses before a ground pound".to_owned(),
            MoveKind::GroundPound => format!("it drops in a ground pound at {speed:.1} m/s"),
            _ => return None,
        })
    }

    /// A sentence for all that was refused: the jump first, and then the moves.
    pub fn describe_all_refusals(&self) -> impl Iterator<Item = String> {
        self.describe_refusal()
            .into_iter()
            .chain(self.describe_move_refusals())
    }

    /// A sentence for each move that was asked for and did not start.
    pub fn describe_move_refusals(&self) -> Vec<String> {
        let describe = |MoveRefusal { kind, reason }: &MoveRefusal| {
            format!("{} did not start: {reason}.", kind.label())
        };
        self.move_refusals.iter().map(describe).collect()
    }

    /// Why a press of the jump button gave no jump, if one did not.
    pub fn describe_refusal(&self) -> Option<String> {
        let reason = self.why_it_could_not_jump();
        let sentence = match self.jump_refusal? {
            JumpRefusal::Buffered => format!(
                "Jump held back: {reason}. The buffer keeps the press for {} ticks.",
                self.body.jump_buffer_ticks
            ),
            JumpRefusal::InAir => format!("Jump refused: {reason}, and there is no jump buffer."),
            JumpRefusal::Expired if self.why_jumps_are_blocked().is_some() => {
                format!("Jump refused: {reason} until the buffered press ran out.")
            }
            JumpRefusal::Expired => {
                "Jump refused: the buffered press ran out before the landing.".to_owned()
            }
        };
        Some(sentence)
    }

    fn why_jumps_are_blocked(&self) -> Option<&'static str> {
        match self.move_in(MoveLayer::Action)? {
            MoveKind::GroundPound => Some("it was in a ground pound"),
            MoveKind::PullUp => Some("it was pulling up onto a ledge"),
            _ => None,
        }
    }

    fn why_it_could_not_jump(&self) -> &'static str {
        if let Some(reason) = self.why_jumps_are_blocked() {
            reason
        } else if self.body.air_jumps_used < self.air_jumps {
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

/// The controller's own, less those that would only nag, and any press that the feel has no use for.
fn move_refusals(step: &TriedStep<'_>, layout: &Layout) -> Vec<MoveRefusal> {
    let mut refusals = Vec::new();
    for refusal in step.moved.refusals.into_iter().flatten() {
        let is_useful = match refusal.kind {
            // Any push into any wall asks for a climb.
            MoveKind::Climb => layout.has_climbable_solid(),
            // A held crouch or slide asks for a dive on every tick.
            MoveKind::Dive => step.before.moves.stance.is_none(),
            _ => true,
        };
        if is_useful {
            refusals.push(refusal);
        }
    }
    if let Some(refusal) = step.refused_press()
        && !refusals.contains(&refusal)
    {
        refusals.push(refusal);
    }
    refusals
}
