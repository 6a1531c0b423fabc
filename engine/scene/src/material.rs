//! How a part of a mesh looks, beyond the colours of its vertices.

use glam::Vec3;
use std::sync::Arc;

#[derive(Debug, Default)]
pub struct Material {
    /// Multiplies the colours of the vertices.
    pub base_color_texture: Option<Arc<Image>>,
    /// The light that it gives off, in linear RGB.
    pub emissive: Vec3,
    /// Multiplies `emissive`.
    pub emissive_texture: Option<Arc<Image>>,
    /// Whether it shows its own colours, whatever light falls on it.
    pub unlit: bool,
    /// For both textures.
    pub sampler: Sampler,
}

impl Material {
    pub fn textures(&self) -> impl Iterator<Item = &Arc<Image>> {
        self.base_color_texture.iter().chain(&self.emissive_texture)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampler {
    pub wrap_u: Wrap,
    pub wrap_v: Wrap,
    /// Whether magnified texels are sharp squares, as in pixel art and palettes.
    pub nearest: bool,
}

/// What lies past the edge of a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

/// An sRGB texture with alpha.
#[derive(Debug)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    /// The number of mip levels.
    pub mip_levels: u32,
    /// Each mip level in turn, from the largest, row by row from the top.
    pub pixels: Vec<u8>,
    /// Whether a mesh is cut away where this texture's alpha is under [`Self::ALPHA_CUTOFF`].
    pub alpha_tested: bool,
}

impl Image {
    /// The lowest alpha, from 0 to 1, that passes the alpha test.
    pub const ALPHA_CUTOFF: f32 = 0.5;
}
