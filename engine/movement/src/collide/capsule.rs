//! The shape of a body.

use apsis_params::Params;
use glam::Vec3;

/// The share of its height that is under water when a body floats.
const SUBMERGED_SHARE: f32 = 0.58;

#[derive(Clone, Copy, Debug, PartialEq, Params)]
pub struct Capsule {
    /// Half the body's width. Wide bodies catch ledges from further out, and fit through less.
    #[param(default = 0.4, unit = "m", limits = 0.1..=10.0, slider = 0.1..=1.5)]
    pub radius: f32,
    /// From the feet to the top of the head. At twice the radius or less the body is a sphere.
    #[param(default = 1.7, unit = "m", limits = 0.2..=40.0, slider = 0.2..=4.0)]
    pub height: f32,
}

impl Capsule {
    #[inline]
    pub fn full_height(&self) -> f32 {
        self.height.max(2.0 * self.radius)
    }

    /// How deep its feet hang when it floats.
    pub fn float_depth(&self) -> f32 {
        SUBMERGED_SHARE * self.full_height()
    }

    /// The centres of its lower and upper ends.
    #[inline]
    pub fn segment(&self, feet: Vec3, axis: Vec3) -> [Vec3; 2] {
        [
            feet + axis * self.radius,
            feet + axis * (self.full_height() - self.radius),
        ]
    }

    #[inline]
    pub fn touches_sphere(&self, feet: Vec3, axis: Vec3, center: Vec3, radius: f32) -> bool {
        let highest = (self.full_height() - self.radius).max(self.radius);
        let along = (center - feet).dot(axis).clamp(self.radius, highest);
        center.distance(feet + axis * along) <= radius + self.radius
    }
}
