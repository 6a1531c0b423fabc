//! The rules of paint.

use apsis_level::PaintTraction;
use apsis_movement::Traction;
use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Ink {
    /// Top speed while diving in own paint.
    #[param(default = 2.0, unit = "×", limits = 0.0..=20.0, slider = 1.0..=4.0)]
    pub dive_speed: f32,
    /// Diving against a wall in own paint swims up it this fast, and leaps over the top. At 0 only a feel's own wall swim does.
    #[param(sparse, label = "Wall swim", unit = "m/s", limits = 0.0..=100.0, slider = 0.0..=15.0)]
    pub wall_speed: f32,
    /// Top speed on enemy paint.
    #[param(default = 0.67, unit = "×", limits = 0.0..=20.0, slider = 0.0..=1.0)]
    pub enemy_speed: f32,
    /// Acceleration and friction on own paint. Low is slick.
    #[param(default = 0.4, unit = "×", limits = 0.01..=20.0, slider = 0.01..=2.0)]
    pub own_grip: f32,
    /// Acceleration and friction on enemy paint.
    #[param(default = 2.0, unit = "×", limits = 0.01..=20.0, slider = 0.01..=4.0)]
    pub enemy_grip: f32,
    /// The time to fill an empty tank by diving.
    #[param(default = 1.5, unit = "s", limits = 0.01..=600.0, slider = 0.01..=6.0)]
    pub dive_refill: f32,
    /// The time to fill it by not firing.
    #[param(default = 12.0, unit = "s", limits = 0.01..=600.0, slider = 0.01..=40.0)]
    pub rest_refill: f32,
    /// The share of a splat's radius that is at full strength.
    #[param(default = 0.335, label = "Splat core")]
    pub core: f32,
    /// The radius of the splat that a character bursts into.
    #[param(default = 4.0, label = "Burst splat", unit = "m", limits = 0.0..=12.0, slider = 0.0..=8.0)]
    pub burst: f32,
}

impl Ink {
    pub(crate) fn paint_traction(&self) -> PaintTraction {
        PaintTraction {
            own: Traction {
                speed: 1.0,
                grip: self.own_grip,
            },
            enemy: Traction {
                speed: self.enemy_speed,
                grip: self.enemy_grip,
            },
        }
    }

    pub(crate) fn wall_swim_speed(&self) -> Option<f32> {
        (self.wall_speed > 0.0).then_some(self.wall_speed)
    }

    pub(crate) fn dive_traction(&self) -> Traction {
        Traction {
            speed: self.dive_speed,
            grip: self.own_grip,
        }
    }
}
