//! The uniform structs. Each has the fields of a WGSL struct in `frame.wgsl`, `ground.wgsl` or
//! `effects.wgsl`, where they are explained. encase lays them out by WGSL's rules.

use encase::{ShaderSize, ShaderType};
use glam::{Mat4, Vec2, Vec3, Vec4};
use wgpu::naga;

// The lengths of the arrays in `Effects`.
pub(crate) const MAX_LAMPS: usize = 16;
pub(crate) const MAX_RIPPLES: usize = 32;
pub(crate) const MAX_WALKERS: usize = 8;
pub(crate) const MAX_DIVERS: usize = 8;

/// A WGSL member whose name starts like this only fills padding, and has no field in Rust.
const PADDING_PREFIX: &str = "spare_";

/// How Rust fills a uniform struct, to check a shader's declaration against.
pub struct UniformLayout {
    /// In bytes.
    size: u64,
    field_names: &'static [&'static str],
    /// From the index of a field to its offset in bytes.
    offset_of: fn(usize) -> u64,
}

impl UniformLayout {
    /// Whether a WGSL struct of `size` bytes has the same fields, at the same offsets.
    pub(crate) fn matches(&self, members: &[naga::StructMember], size: u32) -> bool {
        let declared = members
            .iter()
            .map(|member| {
                (
                    member.name.as_deref().unwrap_or_default(),
                    u64::from(member.offset),
                )
            })
            .filter(|(name, _)| !name.starts_with(PADDING_PREFIX));
        let expected = self
            .field_names
            .iter()
            .enumerate()
            .map(|(index, name)| (*name, (self.offset_of)(index)));
        u64::from(size) == self.size && declared.eq(expected)
    }
}

/// Declares the structs, and lists their layouts.
macro_rules! uniforms {
    ($(struct $name:ident as $wgsl_name:literal { $($field:ident: $type:ty,)* })*) => {
        $(
            #[derive(Clone, Copy, Default, ShaderType)]
            pub(crate) struct $name {
                $(pub $field: $type,)*
            }
        )*

        /// The layout of each uniform struct, by its name in WGSL.
        pub const UNIFORM_LAYOUTS: &[(&str, UniformLayout)] = &[$((
            $wgsl_name,
            UniformLayout {
                size: $name::SHADER_SIZE.get(),
                field_names: &[$(stringify!($field)),*],
                offset_of: |index| $name::METADATA.offset(index),
            },
        )),*];
    };
}

uniforms! {
    struct AtmosphereUniform as "Air" {
        center: Vec3,
        ground: f32,
        scattering: Vec3,
        top: f32,
        toward_sun: Vec3,
        haze: f32,
        sunset: f32,
        is_planet: f32,
    }

    struct SunUniform as "Sun" {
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
    }

    struct SkyUniform as "Sky" {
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
    }

    struct CloudsUniform as "Clouds" {
        softness: f32,
        edge: f32,
        shadow: f32,
        turned: f32,
        boil: Vec3,
    }

    struct PaintUniform as "Wet" {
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
    }

    struct PostProcessUniform as "Finish" {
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
    }

    struct FrameUniform as "Frame" {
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
        air: AtmosphereUniform,
        sun: SunUniform,
        sky: SkyUniform,
        clouds: CloudsUniform,
        wet: PaintUniform,
        finish: PostProcessUniform,
    }

    struct PlanetUniform as "Ground" {
        air: AtmosphereUniform,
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
        paint_faces: [Vec4; 6],
    }

    struct EffectsUniform as "Effects" {
        far_shadow_from_world: Mat4,
        key_light: Vec3,
        key_range: f32,
        toward_key: Vec3,
        far_shadow_texel: f32,
        lava_light: Vec3,
        lava_radius: f32,
        sun_shadows: f32,
        key_shadows: f32,
        occlusion: f32,
        contact_shadow: f32,
        occlusion_radius: f32,
        bloom_roll_off: f32,
        lamp_count: u32,
        ripple_count: u32,
        walker_count: u32,
        ground: GroundEffectsUniform,
        liquid: LiquidEffectsUniform,
        motes: MoteEffectsUniform,
        grade: ColorGradeUniform,
        lamps: [LampUniform; MAX_LAMPS],
        ripples: [RippleUniform; MAX_RIPPLES],
        walkers: [Vec4; MAX_WALKERS],
        divers: [DiverUniform; MAX_DIVERS],
    }

    struct GroundEffectsUniform as "GroundEffects" {
        downwind: Vec3,
        grass_height: f32,
        wind: f32,
        parting: f32,
        flowers: f32,
        pebbles: f32,
        strata: f32,
        layer: f32,
        sand_ripples: f32,
        sparkle: f32,
        patches: f32,
    }

    struct LiquidEffectsUniform as "LiquidEffects" {
        wet_paint: f32,
        paint_edges: f32,
        paint_reflection: f32,
        paint_wake: f32,
        bulge: f32,
        water: f32,
        wavelets: f32,
        reflection: f32,
        wakes: f32,
        caustics: f32,
        crust: f32,
        plate: f32,
        lava_drift: Vec3,
        has_mirror: f32,
        cloud_depth: f32,
        silver_lining: f32,
    }

    struct MoteEffectsUniform as "MoteEffects" {
        amounts: Vec4,
        eye: Vec3,
        size: f32,
        up: Vec3,
        wind: f32,
    }

    struct ColorGradeUniform as "ColorGrade" {
        gain: Vec3,
        contrast: f32,
        shadows: Vec3,
        highlights: Vec3,
    }

    struct LampUniform as "Lamp" {
        position: Vec3,
        range: f32,
        color: Vec3,
    }

    struct RippleUniform as "WakeRing" {
        center: Vec3,
        radius: f32,
        normal: Vec3,
        height: f32,
    }

    struct DiverUniform as "Diver" {
        position: Vec3,
        depth: f32,
        normal: Vec3,
        pace: f32,
        heading: Vec3,
        color: Vec3,
    }
}
