//! Air strafing: in the air the keys add speed along their own direction only, and nothing slows the body.

use crate::intent::Button;
use crate::routine::{Routine, Step, Until};
use crate::time::TICK;
use apsis_params::Params;
use glam::{Vec2, Vec3};

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct AirStrafe {
    /// Takes the place of air control and air friction. Turning while strafing builds speed.
    pub enabled: bool,
    /// What the keys add in the air.
    #[param(default = 10.0, label = "Strafe acceleration", unit = "m/s²", limits = 0.0..=10000.0, slider = 1.0..=200.0, log)]
    pub acceleration: f32,
    /// They add no more once the speed along their direction is this, against the run speed. Low, with a high acceleration, carves sharp turns.
    #[param(default = 1.0, label = "Strafe cap", unit = "×", limits = 0.0..=20.0, slider = 0.05..=1.5)]
    pub cap: f32,
}

impl AirStrafe {
    /// The velocity after one tick.
    pub(crate) fn accelerate(&self, velocity: Vec3, wish: Vec3, top_speed: f32) -> Vec3 {
        let (direction, strength) = wish.normalize_and_length();
        let room = self.cap * top_speed * strength - velocity.dot(direction);
        velocity + direction * room.clamp(0.0, self.acceleration * strength * TICK)
    }

    pub(crate) fn routine() -> Routine {
        let steps = [
            Step::FORWARD.pressing(Button::Jump),
            Step::moving(Vec2::ONE)
                .holding(Button::Jump)
                .until(Until::Landed),
        ];
        Routine::new(
            "air_strafe",
            "Jump at top speed, and add right to forward in the air.",
            steps,
        )
        .after([Step::RUN_UP])
        .solved_by(["air_strafe.acceleration", "air_strafe.cap"])
    }
}
