//! A particle or a shot, as it is drawn.

use glam::{Vec3, Vec4};

/// A billboard that looks like a ball or a spark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    pub position: Vec3,
    pub radius: f32,
    /// From its head to the end of its streak.
    pub tail: Vec3,
    /// With opacity.
    pub color: Vec4,
    /// A spark is emissive; a ball is lit.
    pub is_spark: bool,
}

impl Particle {
    pub fn ball(position: Vec3, radius: f32, tail: Vec3, color: Vec4) -> Self {
        Self {
            position,
            radius,
            tail,
            color,
            is_spark: false,
        }
    }

    pub fn spark(position: Vec3, radius: f32, tail: Vec3, color: Vec4) -> Self {
        Self {
            is_spark: true,
            ..Self::ball(position, radius, tail, color)
        }
    }
}
