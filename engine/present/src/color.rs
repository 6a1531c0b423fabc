//! The colour of lines and labels, and the colours that several things share.

use apsis_params::Color;
use glam::{Vec3, Vec4, vec3};

/// The goal, and the markers over enemies that must be beaten.
pub(crate) const GOLD: Vec3 = vec3(1.0, 0.62, 0.08);
/// A checkpoint that is not reached, or a teleporter that is locked.
pub(crate) const INACTIVE: Vec3 = vec3(1.0, 0.25, 0.2);
/// A checkpoint that is reached, or a teleporter that is open.
pub(crate) const ACTIVE: Vec3 = vec3(0.15, 1.0, 0.45);
/// A spring, with its target and its trail.
pub(crate) const SPRING: Vec3 = vec3(0.2, 0.85, 0.04);
/// The sparks from a hazard.
pub(crate) const HAZARD: Vec3 = vec3(1.0, 0.12, 0.01);
/// A gravity zone.
pub(crate) const ZONE: Vec3 = vec3(0.4, 0.1, 0.9);

/// A linear colour with opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GizmoColor(pub Vec4);

impl GizmoColor {
    pub const WHITE: Self = Self(Vec4::ONE);

    pub(crate) fn new(rgb: Vec3, opacity: f32) -> Self {
        Self(rgb.extend(opacity))
    }

    pub fn opaque(color: Color) -> Self {
        Self::new(color.linear(), 1.0)
    }

    pub(crate) fn opacity(self) -> f32 {
        self.0.w
    }

    /// The same colour with its opacity multiplied by `factor`.
    pub fn faded(self, factor: f32) -> Self {
        Self(self.0.with_w(self.opacity() * factor))
    }
}
