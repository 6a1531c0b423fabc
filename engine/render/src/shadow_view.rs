//! The orthographic views from the light that the cascaded shadow maps are drawn with.

use apsis_scene::{Quality, Scene, Sphere};
use glam::{Mat4, Quat, Vec3};

/// How far toward the light a caster can be, in radii of the shadowed sphere.
const CASTER_RANGE: f32 = 6.0;
/// The radius is rounded up to a power of this, so that shadows do not shimmer while zooming.
const RADIUS_STEP: f32 = 1.25;
/// The sine of the sun's elevation under which the maps are drawn from the night's key light.
const HANDOVER_ELEVATION: f32 = -0.02;
/// Within this of the handover, shadows fade out.
const HANDOVER_WIDTH: f32 = 0.07;
/// The far cascade is left out unless it is this many times as wide as the near one.
const MIN_FAR_RATIO: f32 = 1.3;
/// A caster that only the far cascade has is left out under this many of its texels in radius.
const MIN_FAR_CASTER_TEXELS: f32 = 4.0;

#[derive(Clone, PartialEq)]
pub(crate) struct ShadowView {
    pub near: Cascade,
    pub far: Option<Cascade>,
    /// How far the sun and the key light may use the maps, from 0 to 1. One of them is 0.
    pub sun_share: f32,
    pub key_share: f32,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Cascade {
    light_from_world: Quat,
    /// In light space, snapped to a texel so that shadows do not shimmer as the camera moves.
    center: Vec3,
    radius: f32,
    /// In metres.
    pub texel_size: f32,
}

impl ShadowView {
    pub fn new(scene: &Scene, quality: &Quality) -> Self {
        let lit_point = match scene.planets.first() {
            Some(planet) => planet.center,
            None => scene.shadow_center,
        };
        let mut toward_light = scene.toward_sun(lit_point);
        let mut daylight = 1.0;
        if let Some(key) = scene.surroundings.key_light {
            let elevation = scene.up_at(scene.camera.eye).dot(toward_light);
            daylight = ((elevation - HANDOVER_ELEVATION) / HANDOVER_WIDTH).clamp(-1.0, 1.0);
            if daylight < 0.0 {
                toward_light = key.toward_light;
            }
        }
        let cascade = |region| Cascade::new(toward_light, region, quality.shadow_size);
        let near = Sphere {
            center: scene.shadow_center,
            radius: scene.shadow_radius,
        };
        let far = far_region(scene);
        let has_far = quality.is_detailed
            && scene.look.far_shadows.on
            && far.radius > MIN_FAR_RATIO * near.radius;
        Self {
            near: cascade(near),
            far: has_far.then(|| cascade(far)),
            sun_share: daylight.max(0.0),
            key_share: (-daylight).max(0.0),
        }
    }

    /// Whether a sphere can cast a shadow into either cascade.
    pub fn includes(&self, center: Vec3, radius: f32) -> bool {
        let mut cascades = std::iter::once(&self.near).chain(&self.far);
        cascades.any(|cascade| cascade.includes(center, radius))
    }

    /// Whether a caster is in a cascade, and large enough to show there.
    pub fn shows_shadow_of(&self, caster: Sphere) -> bool {
        let shows_in = |cascade: &Cascade, texels: f32| {
            caster.radius > texels * cascade.texel_size
                && cascade.includes(caster.center, caster.radius)
        };
        shows_in(&self.near, 1.0)
            || self
                .far
                .as_ref()
                .is_some_and(|far| shows_in(far, MIN_FAR_CASTER_TEXELS))
    }
}

/// What lies ahead as far as the look asks, or the whole planet if that is smaller.
fn far_region(scene: &Scene) -> Sphere {
    // The outer fifth of a map fades out.
    const MARGIN: f32 = 1.25;
    let radius = scene.look.far_shadows.distance / 2.0;
    match scene.planet_underfoot() {
        Some(planet) if planet.mesh.max_radius < radius => Sphere {
            center: planet.center,
            radius: planet.mesh.max_radius * MARGIN,
        },
        _ => Sphere {
            center: scene.camera.eye + scene.camera.forward() * radius,
            radius: radius * MARGIN,
        },
    }
}

impl Cascade {
    fn new(toward_light: Vec3, region: Sphere, map_size: u32) -> Self {
        let light_from_world = Quat::from_rotation_arc(toward_light, Vec3::Z);
        let radius = RADIUS_STEP.powf(region.radius.max(1.0).log(RADIUS_STEP).ceil());
        let texel_size = 2.0 * radius / map_size as f32;
        Self {
            light_from_world,
            center: (light_from_world * region.center / texel_size).round() * texel_size,
            radius,
            texel_size,
        }
    }

    /// Whether a sphere can cast a shadow into it.
    pub fn includes(&self, center: Vec3, radius: f32) -> bool {
        let offset = self.light_from_world * center - self.center;
        offset.truncate().abs().max_element() < self.radius + radius
            && offset.z > -self.radius - radius
    }

    /// The matrix for points given relative to the eye. Depth runs from 0 far from the light to 1 near it.
    pub fn clip_from_relative(&self, eye: Vec3) -> Mat4 {
        let scale = Vec3::new(1.0, 1.0, 0.5 / CASTER_RANGE) / self.radius;
        let eye_in_light_space = self.light_from_world * eye - self.center;
        Mat4::from_translation(Vec3::Z * 0.5)
            * Mat4::from_scale(scale)
            * Mat4::from_rotation_translation(self.light_from_world, eye_in_light_space)
    }
}
