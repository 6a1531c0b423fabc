//! The backflip: a high jump backward, from a crouch.

use super::context::MoveContext;
use super::crouch::Crouch;
use super::definition::{Move, MoveStart, MoveTimers};
use super::jump_arc::{JumpArc, solver_keys};
use crate::body::Body;
use crate::intent::Button;
use crate::move_kind::MoveKind;
use crate::routine::{Routine, Step, Until};
use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct Backflip {
    /// Jumping from a crouch, standing, flips up and back. It needs `crouch`.
    pub enabled: bool,
    /// Faster than this, against the run speed, it does not flip.
    #[param(default = 0.2, label = "Most speed", unit = "×", limits = 0.0..=20.0, slider = 0.0..=1.0)]
    pub max_speed: f32,
    #[param(flatten, default = JumpArc { steer_delay: 0.5, full_height: true, ..JumpArc::new(1.35, 0.4) })]
    pub arc: JumpArc,
}

impl Move for Backflip {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn requires(&self) -> Option<MoveKind> {
        Some(MoveKind::Crouch)
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        Crouch::is_jumped_from(context)
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        if context.speed_share() > self.max_speed {
            return Err("it was moving too fast");
        }
        let facing = context.body.facing();
        self.arc.set_off(context, -facing);
        context.body.face(facing);
        Ok(MoveTimers::default())
    }

    fn arc(&self) -> Option<&JumpArc> {
        Some(&self.arc)
    }

    /// It sticks the landing. Its backward speed would otherwise start a slide or a long jump that way.
    fn land(&self, body: &mut Body) {
        let facing = body.facing();
        body.ground_velocity -= facing * body.ground_velocity.dot(facing).min(0.0);
    }

    fn routines(&self) -> Vec<Routine> {
        vec![
            Routine::of(
                MoveKind::Backflip,
                "Hold Dive, standing, and jump.",
                [Step::STILL.holding(Button::Dive).jump()],
            )
            .after([Step::STILL.pressing(Button::Dive).until(Until::Ticks(12))])
            .solved_by(solver_keys("backflip")),
        ]
    }
}
