//! Materials, and those that several families of models share.

use glam::Vec3;

#[derive(Clone, Copy, PartialEq)]
pub struct Material {
    pub name: &'static str,
    /// sRGB, as 0xRRGGBB.
    color: u32,
    /// From 0 to 1. An accent colour cannot glow by itself.
    pub glow: f32,
}

/// The game draws magenta of any brightness in an instance's accent colour.
pub const ACCENT: Material = Material::new("accent", 0xff00ff);
pub const SHADE: Material = Material::new("shade", 0xac00ac);
pub const WHITE: Material = Material::new("white", 0xf0f0f5);
pub const BONE: Material = Material::new("bone", 0xf5ead1);
pub const STEEL: Material = Material::new("steel", 0x9ea6bd);
pub const DARK: Material = Material::new("dark", 0x333852);

impl Material {
    pub const fn new(name: &'static str, color: u32) -> Self {
        Self::glowing(name, color, 0.0)
    }

    pub const fn glowing(name: &'static str, color: u32, glow: f32) -> Self {
        Self { name, color, glow }
    }

    pub fn srgb(self) -> Vec3 {
        let [_, red, green, blue] = self.color.to_be_bytes();
        Vec3::from([red, green, blue].map(f32::from)) / 255.0
    }

    pub fn linear(self) -> Vec3 {
        self.srgb().map(|value| {
            if value <= 0.04045 {
                value / 12.92
            } else {
                libm::powf((value + 0.055) / 1.055, 2.4)
            }
        })
    }
}
