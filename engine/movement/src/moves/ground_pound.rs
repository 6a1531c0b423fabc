//! The ground pound: a pause in mid-air, and a drop straight down.

use super::context::{Jumping, MoveContext};
use super::definition::{Move, MoveStart, MoveTimers, Transition};
use crate::intent::Button;
use crate::move_kind::MoveKind;
use crate::routine::{Routine, Step, Travel, Until};
use crate::time::ticks;
use apsis_params::Params;
use glam::Vec3;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct GroundPound {
    /// Pressing Dive in the air stops the body, and drops it.
    pub enabled: bool,
    /// How long it hangs before the drop.
    #[param(default = 0.2, unit = "s", limits = 0.0..=5.0, slider = 0.0..=0.8)]
    pub pause: f32,
    /// How fast it drops.
    #[param(default = 26.0, label = "Drop speed", unit = "m/s", limits = 0.1..=1000.0, slider = 5.0..=50.0)]
    pub speed: f32,
    /// Nearer the ground than this, the press is left for a slide or a dive on landing.
    #[param(default = 1.0, label = "Least height", unit = "m", limits = 0.0..=10.0, slider = 0.0..=3.0)]
    pub min_height: f32,
}

impl Move for GroundPound {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        let body = &*context.body;
        // On a ledge or a climb, the same press lets go.
        let is_holding_on = body.moves.is_gripping && !body.is_performing(MoveKind::WallSlide);
        let is_at_own_paint =
            body.moves.touched_wall().is_some() && body.modifiers.on_diveable_wall;
        context.intent.pressed.has(Button::Dive)
            && !body.is_grounded()
            && !is_holding_on
            && !is_at_own_paint
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        if context.has_floor_within(self.min_height) {
            return Err("it was too near the ground");
        }
        let body = &mut *context.body;
        // Over a moving platform it keeps pace, and so comes down on it. A throw it leaves.
        if body.launch.is_some() {
            body.inherited_velocity = Vec3::ZERO;
        }
        body.jump = None;
        body.coyote_ticks = 0;
        Ok(MoveTimers {
            duration: ticks(self.pause),
            cooldown: 0,
        })
    }

    fn tick(&self, context: &mut MoveContext<'_, '_>, ticks_left: u32) -> Transition {
        let body = &mut *context.body;
        if body.is_grounded() || body.reorient_ticks > 0 {
            return Transition::End;
        }
        context.effects.steers = false;
        context.effects.falls = false;
        context.effects.jumping = Jumping::Blocked;
        body.ground_velocity = Vec3::ZERO;
        body.vertical_speed = if ticks_left > 0 { 0.0 } else { -self.speed };
        Transition::Continue
    }

    fn routines(&self) -> Vec<Routine> {
        let steps = [
            Step::FORWARD.jump_to_apex(),
            Step::STILL.pressing(Button::Dive).until(Until::Landed),
        ];
        vec![
            Routine::of(
                MoveKind::GroundPound,
                "Jump, and press Dive at the top.",
                steps,
            )
            .after([Step::RUN_UP])
            .going(Travel::Vertical)
            .solved_by(["ground_pound.pause", "ground_pound.speed"]),
        ]
    }
}
