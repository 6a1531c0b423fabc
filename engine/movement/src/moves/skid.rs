//! Skidding to a stop when the keys point back at speed.

use super::context::MoveContext;
use super::definition::{Move, MoveStart, MoveTimers, Transition};
use crate::move_kind::MoveKind;
use crate::routine::{Routine, Step, Travel, Until};
use crate::time::TICK;
use apsis_params::Params;
use glam::Vec3;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct Skid {
    /// Pulling back at speed skids to a stop before the body turns.
    pub enabled: bool,
    /// It skids when the keys point more than this away from its run.
    #[param(default = 120.0, label = "Skid angle", unit = "°", limits = 90.0..=179.0)]
    pub angle: f32,
    /// How hard it brakes. Low slides far, and leaves longer for a skid jump.
    #[param(default = 25.0, unit = "m/s²", limits = 0.1..=1000.0, slider = 5.0..=80.0)]
    pub braking: f32,
    /// Slower than this, against the run speed, it turns with no skid.
    #[param(default = 0.4, label = "Least speed", unit = "×", limits = 0.01..=20.0, slider = 0.1..=1.0)]
    pub min_speed: f32,
}

impl Move for Skid {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        let velocity = context.body.ground_velocity;
        let limit = libm::cosf(self.angle.to_radians()) * context.wish.length() * velocity.length();
        context.body.is_grounded()
            && context.body.moves.stance.is_none()
            && context.wish.dot(velocity) < limit
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        if context.speed_share() < self.min_speed {
            return Err("it was running too slowly");
        }
        Ok(MoveTimers::default())
    }

    fn tick(&self, context: &mut MoveContext<'_, '_>, _ticks_left: u32) -> Transition {
        let braking = context.braking_on_ice(self.braking);
        let body = &mut *context.body;
        if !body.is_grounded() || context.wish.dot(body.ground_velocity) >= 0.0 {
            return Transition::End;
        }
        context.effects.steers = false;
        body.ground_velocity = body
            .ground_velocity
            .move_towards(Vec3::ZERO, braking * TICK);
        if body.ground_velocity != Vec3::ZERO {
            return Transition::Continue;
        }
        body.face(context.wish.normalize_or_zero());
        Transition::End
    }

    fn routines(&self) -> Vec<Routine> {
        let steps = [Step::BACK.until(Until::Ended(MoveKind::Skid))];
        vec![
            Routine::of(MoveKind::Skid, "Pull back at top speed.", steps)
                .after([Step::RUN_UP])
                .going(Travel::Ground)
                .solved_by(["skid.braking"]),
        ]
    }
}
