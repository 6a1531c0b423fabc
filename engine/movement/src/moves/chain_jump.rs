//! Chained jumps: a second and a third, each pressed as the one before lands.

use super::context::MoveContext;
use super::definition::{Move, MoveStart, MoveTimers};
use super::jump_arc::{JumpArc, solver_keys};
use crate::move_kind::MoveKind;
use crate::routine::{Routine, Step};
use crate::time::ticks;
use apsis_params::Params;

/// A press this many ticks after its window was still meant for the chain, and is told why it missed.
const NEAR_MISS_TICKS: u32 = 20;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct SecondJump {
    /// Jumping again on landing goes higher.
    pub enabled: bool,
    /// Jump must be pressed within this long of the landing.
    #[param(default = 0.2, unit = "s", limits = 0.0..=2.0, slider = 0.05..=0.5)]
    pub window: f32,
    #[param(flatten, default = JumpArc::new(1.2, 1.0))]
    pub arc: JumpArc,
}

impl Move for SecondJump {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        follows(context, &[None, Some(MoveKind::RunningJump)], self.window)
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        check_window(context, self.window)?;
        self.arc.carry_run(context);
        Ok(MoveTimers::default())
    }

    fn arc(&self) -> Option<&JumpArc> {
        Some(&self.arc)
    }

    fn routines(&self) -> Vec<Routine> {
        vec![
            Routine::of(
                MoveKind::SecondJump,
                "Jump again as a jump lands.",
                [Step::FORWARD.jump()],
            )
            .after([Step::RUN_UP, Step::FORWARD.jump()])
            .solved_by(solver_keys("second_jump")),
        ]
    }
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct ThirdJump {
    /// Jumping again as the second jump lands, at speed, goes higher still. It needs `second_jump`.
    pub enabled: bool,
    /// Jump must be pressed within this long of the landing.
    #[param(default = 0.2, unit = "s", limits = 0.0..=2.0, slider = 0.05..=0.5)]
    pub window: f32,
    /// The speed that it takes, against the run speed.
    #[param(default = 0.6, label = "Least speed", unit = "×", limits = 0.0..=20.0, slider = 0.0..=1.0)]
    pub min_speed: f32,
    #[param(flatten, default = JumpArc { full_height: true, ..JumpArc::new(1.4, 1.0) })]
    pub arc: JumpArc,
}

impl Move for ThirdJump {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn requires(&self) -> Option<MoveKind> {
        Some(MoveKind::SecondJump)
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        follows(context, &[Some(MoveKind::SecondJump)], self.window)
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        check_window(context, self.window)?;
        if context.speed_share() < self.min_speed {
            return Err("it was running too slowly");
        }
        self.arc.carry_run(context);
        Ok(MoveTimers::default())
    }

    fn arc(&self) -> Option<&JumpArc> {
        Some(&self.arc)
    }

    fn routines(&self) -> Vec<Routine> {
        vec![
            Routine::of(
                MoveKind::ThirdJump,
                "Jump again as the second jump lands, at speed.",
                [Step::FORWARD.jump()],
            )
            .after([Step::RUN_UP, Step::FORWARD.jump(), Step::FORWARD.jump()])
            .solved_by(solver_keys("third_jump")),
        ]
    }
}

/// Whether the body has lately landed from one of these jumps, and can jump again.
fn follows(context: &MoveContext<'_, '_>, jumps: &[Option<MoveKind>], window: f32) -> bool {
    let Some(landing) = context.body.moves.last_landing else {
        return false;
    };
    context.body.can_jump_from_ground()
        && jumps.contains(&landing.jump)
        && landing.ticks_ago <= ticks(window) + NEAR_MISS_TICKS
}

fn check_window(context: &MoveContext<'_, '_>, window: f32) -> Result<(), &'static str> {
    match context.body.moves.last_landing {
        Some(landing) if landing.ticks_ago <= ticks(window).max(1) => Ok(()),
        _ => Err("Jump was pressed too long after the landing"),
    }
}
