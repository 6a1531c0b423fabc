//! The long jump: low and far, from a crouch at speed.

use super::context::MoveContext;
use super::crouch::Crouch;
use super::definition::{Move, MoveStart, MoveTimers};
use super::jump_arc::{JumpArc, solver_keys};
use crate::intent::Button;
use crate::move_kind::MoveKind;
use crate::move_state::CrouchStart;
use crate::routine::{Routine, Step, Until};
use crate::time::ticks;
use apsis_params::Params;
use glam::Vec3;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct LongJump {
    /// Jumping from a crouch, running, goes low and far. It needs `crouch`.
    pub enabled: bool,
    /// The speed that it takes, against the run speed.
    #[param(default = 0.5, label = "Least speed", unit = "×", limits = 0.01..=20.0, slider = 0.1..=1.0)]
    pub min_speed: f32,
    /// A crouch slows the body at once, so the speed that it began at still counts for this long.
    #[param(default = 0.3, unit = "s", limits = 0.0..=2.0, slider = 0.05..=0.6)]
    pub window: f32,
    #[param(flatten, default = JumpArc { gravity: 0.6, steer_delay: 0.2, full_height: true, ..JumpArc::new(0.65, 1.7) })]
    pub arc: JumpArc,
}

impl Move for LongJump {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn requires(&self) -> Option<MoveKind> {
        Some(MoveKind::Crouch)
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        Crouch::is_jumped_from(context) && context.speed_share() > 0.0
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        let is_in_time = |start: &CrouchStart| {
            start.ticks_ago <= ticks(self.window) && context.wish != Vec3::ZERO
        };
        let crouched_at = context
            .body
            .moves
            .crouch_start
            .filter(is_in_time)
            .map_or(0.0, |start| start.speed_share);
        if context.speed_share().max(crouched_at) < self.min_speed {
            return Err("it was running too slowly, or had been crouched too long");
        }
        let direction = context.body.ground_velocity.normalize_or_zero();
        // A slide downhill may be faster still.
        let run = context.body.ground_velocity.length();
        self.arc.set_off(context, direction);
        if context.body.ground_velocity.length() < run {
            context.body.ground_velocity = direction * run;
        }
        Ok(MoveTimers::default())
    }

    fn arc(&self) -> Option<&JumpArc> {
        Some(&self.arc)
    }

    fn routines(&self) -> Vec<Routine> {
        vec![
            Routine::of(
                MoveKind::LongJump,
                "Hold Dive at top speed, and jump.",
                [Step::FORWARD.holding(Button::Dive).jump()],
            )
            .after([
                Step::RUN_UP,
                Step::FORWARD.pressing(Button::Dive).until(Until::Ticks(2)),
            ])
            .solved_by(solver_keys("long_jump")),
        ]
    }
}
