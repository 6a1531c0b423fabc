//! What the shaders are told. The WGSL structs of the same names say what each part means.

use crate::{GRADIENT_STEPS, Globe, Scene};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Quat, UVec2, Vec3, Vec4, vec4};

/// The most planets whose glow is drawn.
const GLOWS: usize = 8;
/// How far toward the sun a thing can be and still cast its shadow, in radii of the shadowed ball.
const SHADOW_DEPTH: f32 = 6.0;

/// A struct's name and size, and each field's name and offset.
pub type UniformLayout = (&'static str, usize, &'static [(&'static str, usize)]);

macro_rules! uniforms {
    ($(struct $name:ident { $($field:ident: $type:ty,)* })*) => {
        $(#[repr(C)]
        #[derive(Clone, Copy, Pod, Zeroable)]
        pub(crate) struct $name { $(pub $field: $type,)* })*

        /// For holding the Rust structs against the WGSL ones.
        pub const UNIFORM_LAYOUTS: &[UniformLayout] = &[$(
            (stringify!($name), size_of::<$name>(), &[$((stringify!($field), std::mem::offset_of!($name, $field))),*])
        ),*];
    };
}

uniforms! {
    struct Frame {
        clip_from_world: Mat4,
        shadow_from_world: Mat4,
        view_right: Vec3, width: f32,
        view_up: Vec3, height: f32,
        view_forward: Vec3, pixels_per_point: f32,
        toward_sun: Vec3, time: f32,
        sun_light: Vec3, highlight: f32,
        sky_light: Vec3, shininess: f32,
        bounce_light: Vec3, rim: f32,
        down_toward: Vec3, on_planet: f32,
        blob_center: Vec3, blob_radius: f32,
        zenith: Vec3, stars: f32,
        horizon: Vec3, fog_density: f32,
        nadir: Vec3, night_light: f32,
        nebula_veil: Vec3, shadow_strength: f32,
        nebula_core: Vec3, shadow_spread: f32,
        cloud_color: Vec3, clouds: f32,
        glow_color: Vec3, glow_count: u32,
        shadow_texel: f32, shadow_taps: u32, blob_darkness: f32, smooth_edges: u32,
        bloom: f32, bloom_threshold: f32, exposure: f32, saturation: f32,
        vignette: f32, spare_a: f32, spare_b: f32, spare_c: f32,
        glows: [Vec4; GLOWS],
    }
    struct Ground {
        center: Vec3, lowest: f32,
        cliff: Vec3, highest: f32,
        cliff_cos: f32, spare_a: f32, spare_b: f32, spare_c: f32,
        gradient: [Vec4; GRADIENT_STEPS],
    }
}

/// The sun's view of the shadowed ball.
pub(crate) struct SunView {
    light_from_world: Quat,
    /// In the light's axes, on a whole texel so that shadows do not crawl.
    center: Vec3,
    radius: f32,
    texel: f32,
}

impl SunView {
    pub fn new(scene: &Scene, map_size: u32) -> Self {
        let light_from_world = Quat::from_rotation_arc(scene.look.light.toward_sun(), Vec3::Z);
        // In steps, so that zooming does not make them shimmer either.
        let radius = 1.25_f32.powf(scene.shadow_radius.max(1.0).log(1.25).ceil());
        let texel = 2.0 * radius / map_size as f32;
        let center = (light_from_world * scene.shadow_center / texel).round() * texel;
        Self { light_from_world, center, radius, texel }
    }

    pub fn sees(&self, center: Vec3, radius: f32) -> bool {
        let offset = self.light_from_world * center - self.center;
        offset.truncate().abs().max_element() < self.radius + radius && offset.z > -self.radius - radius
    }

    /// Depth runs from 0 far from the sun to 1 near it.
    fn clip_from_relative(&self, eye: Vec3) -> Mat4 {
        let scale = Vec3::new(1.0, 1.0, 0.5 / SHADOW_DEPTH) / self.radius;
        Mat4::from_translation(Vec3::Z * 0.5)
            * Mat4::from_scale(scale)
            * Mat4::from_rotation_translation(self.light_from_world, self.light_from_world * eye - self.center)
    }
}

impl Frame {
    pub fn new(scene: &Scene, sun: &SunView, size: UVec2, pixels_per_point: f32, quality: &crate::Quality) -> Self {
        let (camera, look, aspect) = (&scene.camera, &scene.look, size.x as f32 / size.y as f32);
        let (light, sky, half_view) = (&look.light, &look.sky, camera.half_view(aspect));
        let mut glows = [Vec4::ZERO; GLOWS];
        for (glow, globe) in glows.iter_mut().zip(&scene.globes) {
            let (low, high) = globe.mesh.gradient_span;
            *glow = (globe.center - camera.eye).extend(low + 0.2 * (high - low));
        }
        Self {
            clip_from_world: camera.clip_from_relative(aspect),
            shadow_from_world: sun.clip_from_relative(camera.eye),
            view_right: camera.rotation * Vec3::X * half_view.x,
            view_up: camera.rotation * Vec3::Y * half_view.y,
            view_forward: camera.forward(),
            width: size.x as f32,
            height: size.y as f32,
            pixels_per_point,
            // Wrapped, to keep its precision through a week of play.
            time: scene.time.rem_euclid(3600.0) as f32,
            toward_sun: light.toward_sun(),
            sun_light: light.color.linear() * light.strength,
            sky_light: light.sky_color.linear() * light.ambient,
            bounce_light: light.bounce_color.linear() * light.ambient,
            night_light: light.night,
            highlight: light.highlight,
            shininess: light.shininess,
            rim: light.rim,
            down_toward: scene.down_toward.unwrap_or_default() - camera.eye,
            on_planet: f32::from(scene.down_toward.is_some()),
            blob_center: scene.blob.map_or(Vec3::ZERO, |blob| blob.center - camera.eye),
            blob_radius: scene.blob.map_or(1.0, |blob| blob.radius),
            blob_darkness: scene.blob.map_or(0.0, |_| look.shadow.landing),
            zenith: sky.zenith.linear(),
            horizon: sky.horizon.linear(),
            nadir: sky.nadir.linear(),
            stars: sky.stars,
            fog_density: -(1.0 - sky.fog).ln() / 100.0,
            nebula_veil: sky.nebula_veil.linear() * sky.nebula,
            nebula_core: sky.nebula_core.linear() * sky.nebula,
            cloud_color: sky.cloud_color.linear(),
            clouds: sky.clouds,
            glow_color: sky.glow_color.linear() * sky.glow,
            glow_count: if sky.glow > 0.0 { scene.globes.len().min(GLOWS) as u32 } else { 0 },
            glows,
            shadow_strength: look.shadow.strength,
            shadow_spread: look.shadow.softness / quality.shadow_size as f32,
            shadow_texel: sun.texel * (1.0 + look.shadow.softness),
            shadow_taps: quality.shadow_taps,
            smooth_edges: u32::from(quality.samples == 1),
            bloom: look.bloom.strength,
            bloom_threshold: look.bloom.threshold,
            exposure: look.tone.exposure.exp2(),
            saturation: look.tone.saturation,
            vignette: look.tone.vignette,
            ..Self::zeroed()
        }
    }
}

impl Ground {
    pub fn new(globe: &Globe, eye: Vec3) -> Self {
        Self {
            center: globe.center - eye,
            lowest: globe.mesh.gradient_span.0,
            highest: globe.mesh.gradient_span.1,
            cliff: globe.cliff,
            cliff_cos: globe.cliff_slope.cos(),
            gradient: globe.gradient.map(|color| vec4(color.x, color.y, color.z, 0.0)),
            ..Self::zeroed()
        }
    }
}
