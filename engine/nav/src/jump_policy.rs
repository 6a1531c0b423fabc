//! What to press during one jump, and the arc that this gives in open air.

use super::input_sequence::InputSequence;
use apsis_level::{Layout, Level, step_alone};
use apsis_movement::{Body, Button, Feel, Gravity, Intent, MoveKind, TICK, ticks};
use glam::{Vec2, Vec3};
use std::sync::LazyLock;

/// Thirty seconds.
pub(crate) const MAX_FLIGHT_TICKS: u32 = 1800;
/// A hold of the jump button that never ends.
const FULL_HOLD: u32 = u32::MAX;
/// The holds that are tried where a jump's height is variable, in ticks.
const HOLD_TICKS: [u32; 4] = [FULL_HOLD, 14, 8, 1];
/// Air steering spreads the distance left over at least these seconds, so that it stays steady.
const MIN_STEERING_SECONDS: f32 = 5.0 * TICK;
/// A jump is short of time when it needs more than this fraction of top speed.
const URGENT_SPEED_FRACTION: f32 = 0.85;
/// Metres a second away from the target. Asking for this brakes the body, where asking for nothing would let it coast.
const HOLD_BACK_SPEED: f32 = 0.01;

static EMPTY_LEVEL: LazyLock<Level> = LazyLock::new(|| Level::of(Layout::default()));

/// What a hop uses beyond a run and a jump.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ExtraMoves {
    pub air_jumps: u32,
    pub dash: bool,
}

impl ExtraMoves {
    /// Every combination that a feel allows, the simplest first.
    pub fn allowed_by(feel: &Feel) -> Vec<Self> {
        let mut combinations = Vec::new();
        for air_jumps in 0..=feel.assist.air_jumps {
            combinations.push(Self {
                air_jumps,
                dash: false,
            });
        }
        if feel.dash.speed > feel.run.speed && ticks(feel.dash.time) > 0 {
            for air_jumps in 0..=feel.assist.air_jumps {
                combinations.push(Self {
                    air_jumps,
                    dash: true,
                });
            }
        }
        combinations
    }

    /// Every move that a feel allows, together.
    pub fn all(feel: &Feel) -> Self {
        Self::allowed_by(feel).pop().unwrap_or_default()
    }

    /// The jump with these moves that goes furthest in open air, toward a landing `rise` metres up.
    /// It gives the metres ahead and up at each tick, until it is `depth` metres below that landing.
    pub fn open_air_arc(self, feel: &Feel, rise: f32, depth: f32) -> Vec<Vec2> {
        let arc = JumpPolicy::fully_held(self, rise).simulate_arc(feel, depth);
        let points = arc.points.iter();
        points
            .map(|point| Vec2::new(point.distance, point.height))
            .collect()
    }
}

/// How the horizontal distance is spread over the time in the air.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AirSteering {
    /// Arrives just as it lands.
    Even,
    /// Gets over the target as soon as it can.
    Rush,
    /// Keeps back until it is high enough, so as not to come up underneath.
    ClimbFirst,
}

/// Where a body in the air is aiming to land.
pub(crate) struct LandingTarget {
    /// From the body, along the ground.
    pub offset: Vec3,
    pub seconds_left: f32,
    pub is_below_body: bool,
}

/// Decides each tick's buttons for one jump.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct JumpPolicy {
    pub moves: ExtraMoves,
    /// The ticks for which each jump is held. With 0 it only drops off the edge.
    pub hold_ticks: u32,
    /// Metres above the take-off at which it means to land.
    pub rise: f32,
}

impl JumpPolicy {
    /// The policy that goes furthest with these moves.
    pub fn fully_held(moves: ExtraMoves, rise: f32) -> Self {
        Self {
            moves,
            hold_ticks: FULL_HOLD,
            rise,
        }
    }

    /// The holds that give different jumps under a feel, the longest first.
    pub fn distinct_holds(feel: &Feel) -> &'static [u32] {
        if feel.assist.release_cut > 0.0 || feel.assist.hang_speed > 0.0 {
            &HOLD_TICKS
        } else {
            &[FULL_HOLD]
        }
    }

    pub fn only_drops(&self) -> bool {
        self.hold_ticks == 0
    }

    /// Adds the jump button, for a body `elapsed` ticks after its take-off and `height` metres above it.
    pub fn with_jump(&self, intent: Intent, body: &Body, elapsed: u32, height: f32) -> Intent {
        let presses = !self.only_drops() && (elapsed == 0 || self.is_air_jump_due(body, height));
        let holds = body.jump.is_some_and(|jump| jump.age < self.hold_ticks);
        if presses || holds {
            intent.holding(Button::Jump, presses)
        } else {
            intent
        }
    }

    fn is_air_jump_due(&self, body: &Body, height: f32) -> bool {
        // The time in the air is longest when every jump gains the same height.
        let next_jump = body.air_jumps_used + 1;
        let jump_height = self.rise * next_jump as f32 / (self.moves.air_jumps + 1) as f32;
        next_jump <= self.moves.air_jumps && body.vertical_speed <= 0.0 && height <= jump_height
    }

    /// Whether a body is falling below where it means to land, with no jump left.
    pub fn has_fallen_short(&self, body: &Body, height: f32) -> bool {
        body.vertical_speed < 0.0
            && height < self.rise
            && body.air_jumps_used >= self.moves.air_jumps
    }

    /// The stick, the turn and the dash button for a body in the air.
    pub fn steer(
        &self,
        inputs: &InputSequence,
        feel: &Feel,
        steering: AirSteering,
        target: &LandingTarget,
    ) -> Intent {
        let offset = target.offset;
        let even_velocity = offset / target.seconds_left.max(MIN_STEERING_SECONDS);
        let is_urgent = even_velocity.length() > URGENT_SPEED_FRACTION * feel.run.speed;
        let velocity = match steering {
            AirSteering::Even => even_velocity,
            AirSteering::ClimbFirst if !target.is_below_body && !is_urgent => {
                -offset.normalize_or_zero() * HOLD_BACK_SPEED
            }
            AirSteering::Rush | AirSteering::ClimbFirst => {
                offset / (MIN_STEERING_SECONDS + feel.run.start_time / 2.0)
            }
        };
        let intent = inputs.steer(feel, velocity - inputs.body.inherited_velocity, offset);
        let dash_fits = offset.length() > feel.dash.speed * feel.dash.time;
        let wants_dash = is_urgent || (steering == AirSteering::Rush && dash_fits);
        if wants_dash && self.moves.dash && inputs.body.moves.is_ready(MoveKind::Dash) {
            intent.holding(Button::Dash, true)
        } else {
            intent
        }
    }

    /// Runs the jump at top speed in an empty level, until it is `depth` metres below where it means to land.
    pub fn simulate_arc(&self, feel: &Feel, depth: f32) -> BallisticArc {
        // A tick of coyote time lets it jump with no floor.
        let mut body = Body {
            coyote_ticks: 1,
            ground_velocity: Vec3::NEG_Z * feel.run.speed,
            ..Body::new(Vec3::ZERO, Vec3::NEG_Z, Gravity::DOWN)
        };
        let mut points = vec![ArcPoint {
            distance: 0.0,
            height: 0.0,
        }];
        for elapsed in 0..MAX_FLIGHT_TICKS {
            let mut running = Intent::moving(Vec2::Y);
            // A dash at the take-off would turn the jump into a dash jump, which is lower.
            if self.moves.dash && (elapsed > 0 || !feel.has(MoveKind::DashJump)) {
                running = running.holding(Button::Dash, true);
            }
            let intent = self.with_jump(running, &body, elapsed, body.feet.y);
            step_alone(&EMPTY_LEVEL, feel, &mut body, intent, elapsed);
            points.push(ArcPoint {
                distance: -body.feet.z,
                height: body.feet.y,
            });
            if self.has_fallen_short(&body, body.feet.y + depth) {
                break;
            }
        }
        BallisticArc { points }
    }

    /// Where the jump lands in open air. `None` if it never gets as high as it means to.
    pub fn open_air_landing(&self, feel: &Feel) -> Option<ArcLanding> {
        self.simulate_arc(feel, 0.0).landing(|_| self.rise)
    }
}

/// A jump at top speed with nothing in the way. No real one goes further.
pub(crate) struct BallisticArc {
    /// At the take-off, and after each tick.
    points: Vec<ArcPoint>,
}

/// Metres from the take-off.
struct ArcPoint {
    distance: f32,
    height: f32,
}

pub(crate) struct ArcLanding {
    /// The last tick, from the take-off, at which the arc is high enough.
    pub air_ticks: u32,
    /// Metres that it has gone one tick later.
    pub distance: f32,
}

impl BallisticArc {
    /// Where it comes down on a floor whose height is a function of the ticks since the take-off.
    pub fn landing(&self, floor_height: impl Fn(u32) -> f32) -> Option<ArcLanding> {
        let last = (0..self.points.len())
            .rfind(|tick| self.points[*tick].height >= floor_height(*tick as u32))?;
        let touchdown = self.points.get(last + 1).unwrap_or(&self.points[last]);
        Some(ArcLanding {
            air_ticks: last as u32,
            distance: touchdown.distance,
        })
    }

    pub fn ticks_to_apex(&self) -> u32 {
        let points = self.points.iter().enumerate();
        let apex = points.max_by(|(_, a), (_, b)| a.height.total_cmp(&b.height));
        apex.map_or(0, |(tick, _)| tick as u32)
    }
}
