//! Sliding: a crouch at speed, which keeps that speed and gains more downhill.

use super::context::MoveContext;
use super::crouch::Crouch;
use super::definition::{Move, MoveStart, MoveTimers, Transition};
use crate::intent::Button;
use crate::move_kind::MoveKind;
use crate::routine::{Routine, Step, Travel, Until};
use crate::tangent::turn_between;
use crate::time::{TICK, ticks};
use apsis_params::Params;
use glam::Vec3;

/// A slide ends under this share of the speed that starts one.
const END_SPEED_SHARE: f32 = 0.5;
/// In m/s. No hill speeds a slide up past this.
const MAX_SPEED: f32 = 200.0;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct Slide {
    /// Crouching at speed slides. It needs `crouch`.
    pub enabled: bool,
    /// Slower than this, against the run speed, it only crouches.
    #[param(default = 0.7, label = "Least speed", unit = "×", limits = 0.05..=20.0, slider = 0.2..=1.2)]
    pub min_speed: f32,
    /// A slide starts at no less than this, against the run speed.
    #[param(default = 1.4, label = "Slide speed", unit = "×", limits = 0.0..=20.0, slider = 1.0..=2.5)]
    pub boost: f32,
    /// A slide that starts within this long of the last one only keeps its speed, so that tapping Dive gains nothing.
    #[param(default = 1.5, unit = "s", limits = 0.0..=60.0, slider = 0.0..=3.0)]
    pub boost_wait: f32,
    /// How fast it slows. A slope that pulls harder than this speeds it up.
    #[param(default = 6.0, label = "Slide friction", unit = "m/s²", limits = 0.0..=1000.0, slider = 0.5..=30.0)]
    pub friction: f32,
    /// How hard a slope pulls it, against gravity.
    #[param(default = 1.0, unit = "×", limits = 0.0..=20.0, slider = 0.0..=3.0)]
    pub slope_pull: f32,
    /// How fast the keys turn it.
    #[param(default = 100.0, label = "Slide turn rate", unit = "°/s", limits = 0.0..=20000.0, slider = 0.0..=360.0)]
    pub turn_rate: f32,
}

impl Move for Slide {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn requires(&self) -> Option<MoveKind> {
        Some(MoveKind::Crouch)
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        // Only from standing, or each slide would end in a crouch that starts the next.
        Crouch::is_held(context) && !context.body.is_crouched && context.speed_share() > 0.0
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        if context.speed_share() < self.min_speed {
            return Err("it was running too slowly");
        }
        let body = &mut *context.body;
        if body.moves.slide_boost_ticks == 0 {
            body.ground_velocity = body
                .ground_velocity
                .clamp_length_min(self.boost * context.top_speed);
        }
        body.moves.slide_boost_ticks = ticks(self.boost_wait);
        Ok(MoveTimers::default())
    }

    fn tick(&self, context: &mut MoveContext<'_, '_>, _ticks_left: u32) -> Transition {
        context.effects.crouches = Crouch::is_held(context);
        let is_fast_enough = context.speed_share() >= END_SPEED_SHARE * self.min_speed;
        let friction = context.braking_on_ice(self.friction);
        let body = &mut *context.body;
        if !context.effects.crouches || !is_fast_enough {
            return Transition::End;
        }
        context.effects.steers = false;
        // A dash keeps its own line and speed.
        if body.moves.action.is_some() {
            return Transition::Continue;
        }
        let normal = context.hill_normal;
        let downhill = normal.reject_from_normalized(body.up) * normal.dot(body.up);
        let turn = turn_between(
            body.ground_velocity,
            context.wish,
            body.up,
            self.turn_rate.to_radians() * context.wish.length() * TICK,
        );
        let pulled =
            turn * body.ground_velocity + downhill * context.gravity * self.slope_pull * TICK;
        let limit = MAX_SPEED.max(body.ground_velocity.length());
        body.ground_velocity = pulled
            .move_towards(Vec3::ZERO, friction * TICK)
            .clamp_length_max(limit);
        body.face(body.ground_velocity.normalize_or(body.facing()));
        Transition::Continue
    }

    fn routines(&self) -> Vec<Routine> {
        let steps = [Step::FORWARD
            .pressing(Button::Dive)
            .until(Until::Ended(MoveKind::Slide))];
        vec![
            Routine::of(MoveKind::Slide, "Hold Dive at top speed.", steps)
                .after([Step::RUN_UP])
                .going(Travel::Ground)
                .solved_by(["slide.friction", "slide.boost"]),
        ]
    }
}
