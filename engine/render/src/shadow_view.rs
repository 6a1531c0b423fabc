//! The orthographic view from the sun that the shadow map is drawn with.

use apsis_scene::{Scene, Sphere};
use glam::{Mat4, Quat, Vec3};

/// How far toward the sun a caster can be, in radii of the shadowed sphere.
const CASTER_RANGE: f32 = 6.0;
/// The radius is rounded up to a power of this, so that shadows do not shimmer while zooming.
const RADIUS_STEP: f32 = 1.25;

#[derive(Clone, PartialEq)]
pub(crate) struct ShadowView {
    light_from_world: Quat,
    /// In light space, snapped to a texel so that shadows do not shimmer as the camera moves.
    center: Vec3,
    radius: f32,
    /// In metres.
    pub texel_size: f32,
}

impl ShadowView {
    pub fn new(scene: &Scene, map_size: u32) -> Self {
        let lit_point = match scene.planets.first() {
            Some(planet) => planet.center,
            None => scene.shadow_center,
        };
        let light_from_world = Quat::from_rotation_arc(scene.toward_sun(lit_point), Vec3::Z);
        let radius = RADIUS_STEP.powf(scene.shadow_radius.max(1.0).log(RADIUS_STEP).ceil());
        let texel_size = 2.0 * radius / map_size as f32;
        Self {
            light_from_world,
            center: (light_from_world * scene.shadow_center / texel_size).round() * texel_size,
            radius,
            texel_size,
        }
    }

    /// Whether a sphere can cast a shadow into the shadowed region.
    pub fn includes(&self, center: Vec3, radius: f32) -> bool {
        let offset = self.light_from_world * center - self.center;
        offset.truncate().abs().max_element() < self.radius + radius
            && offset.z > -self.radius - radius
    }

    /// Whether a caster is in the region, and large enough to darken a texel.
    pub fn shows_shadow_of(&self, caster: Sphere) -> bool {
        caster.radius > self.texel_size && self.includes(caster.center, caster.radius)
    }

    /// The matrix for points given relative to the eye. Depth runs from 0 far from the sun to 1 near it.
    pub fn clip_from_relative(&self, eye: Vec3) -> Mat4 {
        let scale = Vec3::new(1.0, 1.0, 0.5 / CASTER_RANGE) / self.radius;
        let eye_in_light_space = self.light_from_world * eye - self.center;
        Mat4::from_translation(Vec3::Z * 0.5)
            * Mat4::from_scale(scale)
            * Mat4::from_rotation_translation(self.light_from_world, eye_in_light_space)
    }
}
