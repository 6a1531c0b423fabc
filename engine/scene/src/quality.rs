//! How finely a picture is drawn.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// With 1, the finish smooths edges instead.
    pub samples: u32,
    pub shadow_size: u32,
    pub shadow_taps: u32,
    pub sky_size: u32,
    pub stars: u32,
    pub sun_particles: u32,
    /// Far terrain is thinned out while its cells stay under this many pixels wide.
    pub cell_pixels: f32,
}

impl Quality {
    pub const LOW: Self = Self {
        samples: 1,
        shadow_size: 768,
        shadow_taps: 1,
        sky_size: 256,
        stars: 1500,
        sun_particles: 6000,
        cell_pixels: 9.0,
    };
    pub const MEDIUM: Self = Self {
        samples: 1,
        shadow_size: 2048,
        shadow_taps: 6,
        sky_size: 512,
        stars: 4000,
        sun_particles: 200_000,
        cell_pixels: 6.0,
    };
    pub const HIGH: Self = Self {
        samples: 4,
        shadow_size: 4096,
        shadow_taps: 16,
        sky_size: 768,
        stars: 5000,
        sun_particles: 1_500_000,
        cell_pixels: 4.0,
    };
}
