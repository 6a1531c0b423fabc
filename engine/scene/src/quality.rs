//! The graphics quality settings, and their three presets.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// MSAA samples. With 1, post-processing smooths edges instead.
    pub samples: u32,
    /// Texels along a side of the shadow map.
    pub shadow_size: u32,
    /// Shadow map samples for each pixel (percentage-closer filtering).
    pub shadow_taps: u32,
    /// Texels along a side of the sky's cube map.
    pub sky_size: u32,
    pub stars: u32,
    /// The most particles that the sun is drawn with.
    pub sun_particles: u32,
    /// Far terrain uses the coarsest LOD whose cells stay under this many pixels wide. Meshes are
    /// coarser in proportion.
    pub cell_pixels: f32,
    /// Whether the costly effects are drawn, such as grass, ambient occlusion and point lights.
    pub is_detailed: bool,
    /// Tufts of grass on a square metre near the eye, if it is detailed.
    pub tufts: f32,
    /// The most motes in the air.
    pub motes: u32,
}

impl Quality {
    pub const LOW: Self = Self {
        samples: 1,
        shadow_size: 768,
        shadow_taps: 1,
        sky_size: 256,
        stars: 1500,
        sun_particles: 6000,
        cell_pixels: 12.0,
        is_detailed: false,
        tufts: 0.0,
        motes: 600,
    };
    pub const MEDIUM: Self = Self {
        samples: 1,
        shadow_size: 2048,
        shadow_taps: 6,
        sky_size: 512,
        stars: 4000,
        sun_particles: 200_000,
        cell_pixels: 6.0,
        is_detailed: true,
        tufts: 10.0,
        motes: 3000,
    };
    pub const HIGH: Self = Self {
        samples: 4,
        shadow_size: 4096,
        shadow_taps: 16,
        sky_size: 768,
        stars: 5000,
        sun_particles: 1_500_000,
        cell_pixels: 4.0,
        is_detailed: true,
        tufts: 22.0,
        motes: 4800,
    };
}
