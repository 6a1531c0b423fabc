//! What every special jump is made of: the pulse formula, with its own strength, forward speed and gravity.

use super::context::MoveContext;

use apsis_params::Params;
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq, Params)]
pub struct JumpArc {
    /// Strength of its pulses, against those of the plain jump.
    #[param(default = 1.0, unit = "×", limits = 0.0..=20.0, slider = 0.3..=2.5)]
    pub strength: f32,
    /// The speed that it sets off at, against the run speed.
    #[param(default = 1.0, unit = "×", limits = 0.0..=20.0, slider = 0.0..=3.0)]
    pub forward_speed: f32,
    /// Gravity until it lands, against the feel's. Below 1 it sails.
    #[param(default = 1.0, label = "Gravity scale", unit = "×", limits = 0.01..=20.0, slider = 0.3..=2.0)]
    pub gravity: f32,
    /// The keys do not steer it for this long. Long feels committed; at 0 it can be undone at once.
    #[param(unit = "s", limits = 0.0..=5.0, slider = 0.0..=1.0)]
    pub steer_delay: f32,
    /// Letting go of Jump does not cut it short.
    pub full_height: bool,
}

impl JumpArc {
    pub(super) fn new(strength: f32, forward_speed: f32) -> Self {
        Self {
            strength,
            forward_speed,
            ..Self::default()
        }
    }

    /// Sets off along a direction, whatever the body's speed was.
    pub(super) fn set_off(&self, context: &mut MoveContext<'_, '_>, direction: Vec3) {
        context.body.ground_velocity = direction * self.forward_speed * context.top_speed;
        context.body.face(direction);
    }

    /// Scales the body's own run. Speed over the top speed is kept, and is not scaled up again.
    pub(super) fn carry_run(&self, context: &mut MoveContext<'_, '_>) {
        let (direction, speed) = context.body.ground_velocity.normalize_and_length();
        let scaled = self.forward_speed * speed.min(context.top_speed);
        let is_boost = self.forward_speed >= 1.0;
        let speed = if is_boost { scaled.max(speed) } else { scaled };
        context.body.ground_velocity = direction * speed;
    }
}

/// The keys that the solver may change to meet a target for the jump in this table.
pub(super) fn solver_keys(table: &str) -> Vec<String> {
    ["strength", "forward_speed", "gravity"]
        .map(|key| format!("{table}.{key}"))
        .into()
}
