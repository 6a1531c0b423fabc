//! Flies one maneuver at a target, tick by tick, deciding each intent from where the body has got to.

mod plan;
mod stretch;
mod windup;

pub(crate) use plan::{AfterKick, AirSteering, FULL_HOLD, FlightPlan, Stretch, Via};

pub(crate) use windup::{along, wind_up};

use crate::anchored_point::AnchoredPoint;
use crate::input_sequence::{InputSequence, Runner};
use crate::maneuver::PressTime;
use crate::move_set::MoveSet;
use crate::steering::push_stick;
use apsis_movement::{Button, Buttons, Intent, MoveKind, TICK, seconds};
use glam::Vec3;

/// A minute.
const MAX_FLIGHT_TICKS: u32 = 3600;
/// A flight that has yet to leave the ground, or that hangs still, ends after these ticks.
const MAX_IDLE_TICKS: u32 = 45;
/// Even steering spreads the distance left over at least these seconds, so that it stays steady.
const MIN_STEERING_SECONDS: f32 = 5.0 * TICK;
/// A flight is short of time when it needs more than this fraction of its speed.
const URGENT_SPEED_FRACTION: f32 = 0.9;
/// It kicks off a wall after falling against it for these ticks, by when it would have caught a ledge.
const KICK_DELAY_TICKS: u32 = 2;
/// Between two walls, it turns to its target from these metres under that.
const SHAFT_EXIT_DEPTH: f32 = 0.3;

pub(crate) struct Flight<'a> {
    runner: &'a Runner<'a>,
    plan: FlightPlan<'a>,
    pub inputs: InputSequence,
    /// What is left of it.
    pub stretch: Option<Stretch>,
    /// Steps it while it is stretched, in a level where the target is out of the way.
    pub stretch_runner: Option<&'a Runner<'a>>,
    /// Heights are measured from here.
    origin: Vec3,
    elapsed: u32,
    has_left_ground: bool,
    idle_ticks: u32,
    jump_presses_made: u32,
    /// The height at the last press of Jump, and the greatest since.
    press_height: f32,
    apex_height: f32,
    presses_other: bool,
    /// Its last press was the stall.
    has_stalled: bool,

    ticks_against_wall: u32,
    /// Away from the wall that it last kicked off.
    kick_direction: Option<Vec3>,
}

impl<'a> Flight<'a> {
    /// `before` ends wound up, or in the air.
    pub fn new(runner: &'a Runner<'a>, plan: FlightPlan<'a>, before: InputSequence) -> Self {
        Self {
            runner,
            plan,
            origin: before.body().feet,
            inputs: before,
            stretch: None,
            stretch_runner: None,
            elapsed: 0,
            has_left_ground: false,
            idle_ticks: 0,
            jump_presses_made: 0,
            press_height: 0.0,
            apex_height: 0.0,
            presses_other: false,
            has_stalled: false,
            ticks_against_wall: 0,
            kick_direction: None,
        }
    }

    /// Flies until `is_there`, and returns whether that came first. `direction` is that of the windup.
    pub fn fly(
        &mut self,
        direction: Vec3,
        mut is_there: impl FnMut(&InputSequence) -> bool,
    ) -> bool {
        if !self.inputs.body().is_grounded() && !self.apply_stretch() {
            return false;
        }
        while self.elapsed < MAX_FLIGHT_TICKS && self.idle_ticks < MAX_IDLE_TICKS {
            let feet = self.inputs.body().feet;
            let intent = if self.elapsed == 0 && self.plan.hold_ticks > 0 {
                along(
                    &self.inputs,
                    self.plan.maneuver.takeoff.step.intent,
                    direction,
                )
            } else {
                self.next_intent()
            };
            let runner = self.stretch.and(self.stretch_runner).unwrap_or(self.runner);
            let goes_on = runner.step(&mut self.inputs, intent).is_some();
            self.elapsed += 1;
            if !self.plan.allowed.contains(self.inputs.moves) {
                return false;
            }
            if self.stretch.is_none() && is_there(&self.inputs) {
                return true;
            }
            let body = self.inputs.body();
            let is_idle = body.is_grounded() || body.feet.distance_squared(feet) < 1e-6;
            self.idle_ticks = if is_idle { self.idle_ticks + 1 } else { 0 };
            // A stretch of gap that is not there has nothing to catch hold of, and one of wall has no ledge.
            let is_cheating = self.stretch.is_some_and(|stretch| {
                let is_upward = stretch.direction.dot(body.up).abs() > 0.5;
                body.moves.is_gripping
                    && (!is_upward
                        || body.is_performing(MoveKind::LedgeGrab)
                        || body.is_performing(MoveKind::PullUp))
            });
            if !goes_on
                || is_cheating
                || (self.has_left_ground && body.is_grounded())
                || self.has_fallen_short()
            {
                return false;
            }
            self.has_left_ground |= !body.is_grounded();
            if !self.apply_stretch() {
                return false;
            }
        }
        false
    }

    fn height_of(&self, point: Vec3) -> f32 {
        self.inputs.body().gravity.height_above(point, self.origin)
    }

    fn position_of(&self, point: AnchoredPoint) -> Vec3 {
        point.position_at(self.runner.level, self.inputs.end.tick)
    }

    /// Metres by which the feet are over a point.
    fn height_over(&self, point: AnchoredPoint) -> f32 {
        let body = self.inputs.body();
        body.gravity
            .height_above(body.feet, self.position_of(point))
    }

    fn has_fallen_short(&self) -> bool {
        let body = self.inputs.body();
        body.vertical_speed < 0.0
            && self.jump_presses_made >= self.plan.maneuver.jump_presses
            && self.ticks_against_wall == 0
            && self.height_over(self.plan.aim) < -self.plan.give_up_depth
    }

    fn next_intent(&mut self) -> Intent {
        let body = *self.inputs.body();
        let height = self.height_of(body.feet);
        self.apex_height = self.apex_height.max(height);
        let wall = body.moves.touched_wall().filter(|_| !body.is_grounded());
        self.ticks_against_wall = if wall.is_some() && body.vertical_speed < 0.0 {
            self.ticks_against_wall + 1
        } else {
            0
        };
        self.pass_via(wall.is_some());

        // Hanging or climbing, it keeps the keys that took hold, unless it has climbed past its target.
        let is_holding_on = body.moves.is_gripping && body.vertical_speed >= 0.0;
        let is_past_aim =
            self.height_over(self.plan.aim) > self.runner.feel.body.full_height() / 2.0;
        if is_holding_on
            && !is_past_aim
            && let Some(last) = self.inputs.intents.last()
        {
            return Intent {
                held: Buttons::default(),
                ..last.sustained()
            };
        }
        let mut intent = self.steer();
        let is_due_to_kick = self.ticks_against_wall >= KICK_DELAY_TICKS || is_holding_on;
        if let (Some((press, _)), Some(wall), true) = (self.plan.kick, wall, is_due_to_kick) {
            self.kick_direction = Some(wall.normal);
            self.jump_presses_made = 0;
            self.ticks_against_wall = 0;
            self.start_rising(height);
            return with_press(intent, press);
        }
        if self.is_jump_press_due(height) {
            self.jump_presses_made += 1;
            self.start_rising(height);
            intent = intent.holding(Button::Jump, true);
        } else if body.moves.has_spare_press
            || body
                .jump
                .is_some_and(|jump| jump.age < self.plan.hold_ticks || self.plan.hold_ticks == 0)
        {
            intent = intent.holding(Button::Jump, false);
        }
        match self.other_press(height) {
            Some(press) => with_press(intent, press),
            None => intent,
        }
    }

    fn start_rising(&mut self, height: f32) {
        self.press_height = height;
        self.apex_height = height;
    }

    fn is_jump_press_due(&self, height: f32) -> bool {
        let body = self.inputs.body();
        let maneuver = self.plan.maneuver;
        let press_height =
            self.apex_height - maneuver.press_delay * (self.apex_height - self.press_height);
        self.jump_presses_made < maneuver.jump_presses
            && !body.is_grounded()
            && body.vertical_speed <= 0.0
            && height <= press_height
    }

    fn other_press(&mut self, height: f32) -> Option<Buttons> {
        let (press, time) = self.plan.maneuver.other_press?;
        let body = self.inputs.body();
        let is_falling = body.vertical_speed <= 0.0;
        let is_last = self.jump_presses_made >= self.plan.maneuver.jump_presses
            && height
                <= self
                    .press_height
                    .max(self.height_of(self.position_of(self.plan.aim)) + 0.5);
        self.presses_other |= !body.is_grounded()
            && match time {
                PressTime::AtOnce => true,
                PressTime::After(ticks) => self.elapsed >= ticks,
                PressTime::AtApex => is_falling,
                PressTime::Last => is_falling && is_last,
            };
        let dash = &self.runner.feel.dash;
        let distance = self.offset_to_landing().length();
        let is_needed = match self.plan.steering {
            AirSteering::Full => true,
            AirSteering::Rush => distance > dash.speed * dash.time,
            AirSteering::Even => {
                distance / self.seconds_left()
                    > URGENT_SPEED_FRACTION
                        * self
                            .runner
                            .feel
                            .run
                            .speed
                            .max(body.ground_velocity.length())
            }
        };
        let is_too_soon = matches!(self.plan.via, Some(Via::Over(_) | Via::Under(_)));
        if !self.presses_other || !is_needed || is_too_soon {
            return None;
        }
        // A stall hangs while the dash cools down, and must not outlast that.
        let is_ready = body.moves.action.is_none()
            && seconds(body.moves.cooldown(MoveKind::Dash)) < self.runner.feel.ground_pound.pause;
        let stall = self
            .plan
            .maneuver
            .stall
            .filter(|_| is_falling && is_ready && !self.has_stalled);
        self.has_stalled = stall.is_some();
        stall.or(Some(press))
    }

    fn pass_via(&mut self, touches_wall: bool) {
        let is_passed = match self.plan.via {
            Some(Via::Over(point)) => {
                let is_spent = self.inputs.body().vertical_speed < 0.0
                    && self.jump_presses_made >= self.plan.maneuver.jump_presses;
                self.height_over(point) >= 0.0 || is_spent
            }
            Some(Via::Under(point)) => self.height_over(point) <= 0.0,
            Some(Via::Wall(_)) => touches_wall,
            Some(Via::Round(point)) => {
                let offset = self.inputs.offset_to(self.position_of(point));
                let onward = self.position_of(self.plan.aim) - self.origin;
                offset.length() < self.runner.feel.body.radius / 4.0 || offset.dot(onward) < 0.0
            }
            None => false,
        };
        if is_passed {
            self.plan.via = None;
        }
    }

    fn seconds_left(&self) -> f32 {
        seconds(self.plan.air_ticks.saturating_sub(self.elapsed)).max(MIN_STEERING_SECONDS)
    }

    /// To where the aim will be at the landing.
    fn offset_to_landing(&self) -> Vec3 {
        let tick = self.inputs.end.tick + self.plan.air_ticks.saturating_sub(self.elapsed);
        self.inputs
            .offset_to(self.plan.aim.position_at(self.runner.level, tick))
    }

    /// The stick and the turn.
    fn steer(&mut self) -> Intent {
        let runner = self.runner;
        let body = *self.inputs.body();
        let offset = self.offset_to_landing();
        if let (Some((_, AfterKick::Cross)), Some(away)) = (self.plan.kick, self.kick_direction)
            && self.height_over(self.plan.aim) < -SHAFT_EXIT_DEPTH
        {
            let drift = offset.reject_from_normalized(away).clamp_length_max(1.0) / 4.0;
            return push_stick(&body, (away + drift).normalize(), Vec3::ZERO);
        }
        let velocity = match (self.plan.via, self.plan.steering) {
            (Some(Via::Wall(point) | Via::Round(point)), _) => {
                return push_stick(
                    &body,
                    self.inputs
                        .offset_to(self.position_of(point))
                        .normalize_or_zero(),
                    offset,
                );
            }
            (Some(Via::Over(point) | Via::Under(point)), _) => runner.arrival_velocity(
                &self.inputs,
                self.inputs.offset_to(self.position_of(point)),
                0.0,
            ),
            (None, AirSteering::Full) => return self.full_stick(offset),
            (None, AirSteering::Even) => offset / self.seconds_left(),
            (None, AirSteering::Rush) => runner.arrival_velocity(&self.inputs, offset, 0.0),
        };
        let is_short_of_speed =
            velocity.length() > body.ground_velocity.length().max(runner.feel.run.speed);
        // A wall is taken hold of only by a firm push.
        if self.plan.via.is_none()
            && (is_short_of_speed || body.wall.is_some() || body.moves.touched_wall().is_some())
        {
            return self.full_stick(offset);
        }
        runner.steer(&self.inputs, velocity, offset)
    }

    fn full_stick(&mut self, offset: Vec3) -> Intent {
        let body = self.inputs.body();
        let forward = offset.normalize_or(body.heading);
        let right = forward.cross(body.up);
        let drift = (body.ground_velocity + body.inherited_velocity).dot(right);
        let stick = match self.plan.maneuver.weave {
            Some(keys) if !body.is_grounded() => {
                self.inputs.moves = self.inputs.moves.with(MoveSet::AIR_STRAFE);
                forward * keys.y - right * keys.x.abs() * drift.signum()
            }
            _ => (forward
                - right * (drift / self.runner.feel.run.speed.max(1e-3)).clamp(-1.0, 1.0) / 2.0)
                .normalize_or_zero(),
        };
        push_stick(self.inputs.body(), stick, offset)
    }
}

fn with_press(intent: Intent, press: Buttons) -> Intent {
    Intent {
        held: Buttons(intent.held.0 | press.0),
        pressed: Buttons(intent.pressed.0 | press.0),
        ..intent
    }
}
