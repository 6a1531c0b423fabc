//! Where the shadow map looks.

use crate::Scene;
use glam::{Mat4, Quat, Vec3};

/// How far toward the sun a thing can be and still cast its shadow, in radii of the shadowed ball.
const SHADOW_DEPTH: f32 = 6.0;

/// The sun's view of the shadowed ball.
pub(crate) struct SunView {
    light_from_world: Quat,
    /// In the light's axes, on a whole texel so that shadows do not crawl.
    center: Vec3,
    radius: f32,
    pub texel: f32,
}

impl SunView {
    pub fn new(scene: &Scene, map_size: u32) -> Self {
        let light_from_world = Quat::from_rotation_arc(
            scene.toward_sun(
                scene
                    .globes
                    .first()
                    .map_or(scene.shadow_center, |globe| globe.center),
            ),
            Vec3::Z,
        );
        // In steps, so that zooming does not make them shimmer either.
        let radius = 1.25_f32.powf(scene.shadow_radius.max(1.0).log(1.25).ceil());
        let texel = 2.0 * radius / map_size as f32;
        let center = (light_from_world * scene.shadow_center / texel).round() * texel;
        Self {
            light_from_world,
            center,
            radius,
            texel,
        }
    }

    pub fn sees(&self, center: Vec3, radius: f32) -> bool {
        let offset = self.light_from_world * center - self.center;
        offset.truncate().abs().max_element() < self.radius + radius
            && offset.z > -self.radius - radius
    }

    /// Depth runs from 0 far from the sun to 1 near it.
    pub fn clip_from_relative(&self, eye: Vec3) -> Mat4 {
        let scale = Vec3::new(1.0, 1.0, 0.5 / SHADOW_DEPTH) / self.radius;
        Mat4::from_translation(Vec3::Z * 0.5)
            * Mat4::from_scale(scale)
            * Mat4::from_rotation_translation(
                self.light_from_world,
                self.light_from_world * eye - self.center,
            )
    }
}
