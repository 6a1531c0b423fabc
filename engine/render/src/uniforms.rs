//! What the shaders are told. The WGSL structs of the same names say what each part means.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};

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
    struct Air {
        center: Vec3,
        ground: f32,
        scattering: Vec3,
        top: f32,
        toward_sun: Vec3,
        haze: f32,
        sunset: f32,
        is_planet: f32,
        spare_a: f32,
        spare_b: f32,
    }

    struct Sun {
        center: Vec3,
        radius: f32,
        core: Vec3,
        spots: f32,
        edge: Vec3,
        arcs: f32,
        cycle: u32,
        phase: f32,
        particles: u32,
        particle_light: f32,
        corona: f32,
    boiling: f32,
    spare_a: f32,
    spare_b: f32,
    }

    struct Sky {
        zenith: Vec3,
        stars: f32,
        horizon: Vec3,
        fog_density: f32,
        nadir: Vec3,
        clouds: f32,
        nebula_veil: Vec3,
        water_height: f32,
        nebula_core: Vec3,
        ripples: f32,
        cloud_color: Vec3,
        spare_a: f32,
    }

    struct Clouds {
        softness: f32,
        edge: f32,
        shadow: f32,
        turned: f32,
        boil: Vec3,
        spare_a: f32,
    }

    struct Wet {
        first_team: Vec3,
        solid_from: f32,
        second_team: Vec3,
        rim_from: f32,
        roughness: f32,
        grain: f32,
        gloss: f32,
        relief: f32,
        mottle: f32,
        any: f32,
        spare_a: f32,
        spare_b: f32,
    }

    struct Finish {
        frost_tint: Vec3,
        frost: f32,
        beer: Vec3,
        drunk: f32,
        wash: Vec4,
        flash: Vec4,
        julia: Vec2,
        julia_span: f32,
        julia_escape: f32,
        sway: Vec2,
        blur: f32,
        wave_phase: f32,
        beer_share: Vec2,
        frost_edge: f32,
        julia_iterations: u32,
        bloom: f32,
        bloom_threshold: f32,
        exposure: f32,
        saturation: f32,
        vignette: f32,
        smooth_edges: u32,
        spare_a: f32,
        spare_b: f32,
    }

    struct Frame {
        clip_from_world: Mat4,
        shadow_from_world: Mat4,
        view_right: Vec3,
        width: f32,
        view_up: Vec3,
        height: f32,
        view_forward: Vec3,
        pixels_per_point: f32,
        sun_light: Vec3,
        highlight: f32,
        sky_light: Vec3,
        shininess: f32,
        bounce_light: Vec3,
        rim: f32,
        blob_center: Vec3,
        blob_radius: f32,
        drift: Vec3,
        hour: f32,
        night_light: f32,
        shadow_strength: f32,
        shadow_spread: f32,
        shadow_texel: f32,
        shadow_taps: u32,
        blob_darkness: f32,
        view: u32,
        spare_a: f32,
        air: Air,
        sun: Sun,
        sky: Sky,
        clouds: Clouds,
        wet: Wet,
        finish: Finish,
    }

    struct Ground {
        air: Air,
        cliff: Vec3,
        cliff_cos: f32,
        lowest: f32,
        highest: f32,
        border: f32,
        smooth_shading: f32,
        sea: f32,
        sea_depth: f32,
        foam: f32,
        waves: f32,
        cloud_color: Vec3,
        cloud_cover: f32,
        cloud_radius: f32,
        cloud_scale: f32,
        glint: f32,
        seed: f32,
        ring_color: Vec3,
        ring_opacity: f32,
        ring_axis: Vec3,
        ring_inner: f32,
        ring_outer: f32,
        spare_a: f32,
        spare_b: f32,
        spare_c: f32,
        paint_faces: [Vec4; 6],
    }
}
