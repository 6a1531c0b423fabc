//! Turns baked colours into the textures of a material.

use super::atlas::Atlas;
use crate::glb::Document;
use crate::planet_materials::SurfaceMaterial;
use crate::png::encode_png;
use apsis_params::Color;
use apsis_planet::EmissiveColor;
use apsis_scene::{Sampler, Wrap};
use fast_srgb8::{f32_to_srgb8, srgb8_to_f32};
use glam::Vec3;
use image::{ColorType, ImageResult};
use rayon::prelude::*;
use serde_json::{Value, json};

const CLAMPED: Sampler = Sampler {
    wrap_u: Wrap::Clamp,
    wrap_v: Wrap::Clamp,
    nearest: false,
};

/// A texel of a colour texture and of its glow texture.
#[derive(Clone, Copy, Default)]
pub(super) struct Shade {
    color: Color,
    opacity: u8,
    glow: f32,
}

impl Shade {
    pub fn new(EmissiveColor { color, glow }: EmissiveColor, opacity: u8) -> Self {
        Self {
            color,
            opacity,
            glow,
        }
    }

    fn rgba(self) -> [u8; 4] {
        let [red, green, blue] = self.color.0;
        [red, green, blue, self.opacity]
    }

    /// The light that it gives off, in sRGB, as a share of `strength`.
    fn emission(self, strength: f32) -> [u8; 3] {
        let share = self.glow / strength;
        self.color
            .0
            .map(|channel| f32_to_srgb8(srgb8_to_f32(channel) * share))
    }
}

/// A colour texture in a document, with a glow texture if anything in it glows.
pub(super) struct ColorTextures {
    color: Value,
    glow: Option<Value>,
    /// What white stands for in the glow texture.
    glow_strength: f32,
    is_translucent: bool,
}

impl ColorTextures {
    /// `shade_of` picks the shade out of each baked texel.
    pub fn add<T: Sync>(
        document: &mut Document,
        name: &str,
        atlas: &Atlas,
        texels: &[T],
        shade_of: impl Fn(&T) -> Shade + Sync,
    ) -> ImageResult<Self> {
        let shades = || texels.par_iter().map(&shade_of);
        let glow_strength = shades().map(|shade| shade.glow).reduce(|| 0.0, f32::max);
        let is_translucent = shades().any(|shade| shade.opacity < u8::MAX);
        let color_name = format!("{name}Color");
        let color = if is_translucent {
            let pixels: Vec<_> = shades().map(Shade::rgba).collect();
            add_atlas_texture(document, &color_name, atlas, &pixels)?
        } else {
            let pixels: Vec<_> = shades().map(|shade| shade.color.0).collect();
            add_atlas_texture(document, &color_name, atlas, &pixels)?
        };
        let mut glow = None;
        if glow_strength > 0.0 {
            let pixels: Vec<_> = shades()
                .map(|shade| shade.emission(glow_strength))
                .collect();
            glow = Some(add_atlas_texture(
                document,
                &format!("{name}Glow"),
                atlas,
                &pixels,
            )?);
        }
        Ok(Self {
            color,
            glow,
            glow_strength,
            is_translucent,
        })
    }

    pub fn add_material(
        &self,
        document: &mut Document,
        surface: &SurfaceMaterial,
        normal_texture: Option<Value>,
    ) -> usize {
        let mut material = json!({
            "name": surface.name,
            "pbrMetallicRoughness": {
                "baseColorTexture": self.color,
                "metallicFactor": 0.0,
                "roughnessFactor": surface.roughness,
            },
            "alphaMode": if self.is_translucent { "BLEND" } else { "OPAQUE" },
        });
        if let Some(texture) = normal_texture {
            material["normalTexture"] = texture;
        }
        if let Some(texture) = &self.glow {
            material["emissiveTexture"] = texture.clone();
        }
        document.add_material(material, Vec3::splat(self.glow_strength))
    }
}

/// The pixels are RGB or RGBA.
pub(super) fn add_atlas_texture<const CHANNELS: usize>(
    document: &mut Document,
    name: &str,
    atlas: &Atlas,
    pixels: &[[u8; CHANNELS]],
) -> ImageResult<Value> {
    let color_type = if CHANNELS == 4 {
        ColorType::Rgba8
    } else {
        ColorType::Rgb8
    };
    let png = encode_png(pixels.as_flattened(), atlas.size(), color_type)?;
    Ok(document.add_texture(name, &png, CLAMPED))
}
