//! Which way is up for a body. Gravity gives the direction only; the feel gives the strength.

use glam::Vec3;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Gravity {
    /// The world's number for the field that it comes from, or `None` outside every field.
    pub field: Option<usize>,
    pub direction: GravityDirection,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum GravityDirection {
    /// The same everywhere.
    Uniform { up: Vec3 },
    /// Toward a point.
    Radial { center: Vec3 },
    /// Toward the line through a point. `axis` is a unit vector.
    Axial { center: Vec3, axis: Vec3 },
}

impl Default for Gravity {
    fn default() -> Self {
        Self::DOWN
    }
}

impl Gravity {
    /// Along -Y, which holds outside every field.
    pub const DOWN: Self = Self {
        field: None,
        direction: GravityDirection::Uniform { up: Vec3::Y },
    };

    /// Whether up turns from place to place.
    pub fn is_curved(self) -> bool {
        !matches!(self.direction, GravityDirection::Uniform { .. })
    }

    /// To a point from the centre or the axis that pulls it. `None` under uniform gravity.
    #[inline]
    pub fn radial(self, point: Vec3) -> Option<Vec3> {
        match self.direction {
            GravityDirection::Uniform { .. } => None,
            GravityDirection::Radial { center } => Some(point - center),
            GravityDirection::Axial { center, axis } => {
                Some((point - center).reject_from_normalized(axis))
            }
        }
    }

    #[inline]
    pub fn up_at(self, point: Vec3) -> Vec3 {
        match self.direction {
            GravityDirection::Uniform { up } => up,
            GravityDirection::Radial { center } => (point - center).normalize_or(Vec3::Y),
            GravityDirection::Axial { center, axis } => (point - center)
                .reject_from_normalized(axis)
                .normalize_or(axis.any_orthonormal_vector()),
        }
    }

    /// How much higher `point` is than `base`.
    #[inline]
    pub fn height_above(self, point: Vec3, base: Vec3) -> f32 {
        match self.direction {
            GravityDirection::Uniform { up } => (point - base).dot(up),
            GravityDirection::Radial { center } => point.distance(center) - base.distance(center),
            GravityDirection::Axial { center, axis } => {
                (point - center).cross(axis).length() - (base - center).cross(axis).length()
            }
        }
    }

    /// Where a horizontal step ends, neither rising nor sinking.
    #[inline]
    pub fn step_horizontally(self, from: Vec3, step: Vec3) -> Vec3 {
        let Some(radial) = self.radial(from) else {
            return from + step;
        };
        let round = match self.direction {
            GravityDirection::Axial { axis, .. } => step.reject_from_normalized(axis),
            _ => step,
        };
        // How far the straight step has risen off the ground, in a form that keeps its digits.
        let risen =
            round.length_squared() / (radial.length() + (radial + round).length()).max(1e-6);
        from + (step - (radial + round).normalize_or_zero() * risen)
    }

    /// The horizontal direction from one point to another, as long as their distance over the ground.
    pub fn horizontal_offset(self, from: Vec3, to: Vec3) -> Vec3 {
        let flat = (to - from).reject_from_normalized(self.up_at(from));
        if !self.is_curved() {
            return flat;
        }
        let rise = self.height_above(to, from);
        flat.normalize_or_zero() * (from.distance_squared(to) - rise * rise).max(0.0).sqrt()
    }

    /// The same gravity, for points that are measured from `origin`.
    pub(crate) fn relative_to(mut self, origin: Vec3) -> Self {
        if let GravityDirection::Radial { center } | GravityDirection::Axial { center, .. } =
            &mut self.direction
        {
            *center -= origin;
        }
        self
    }
}
