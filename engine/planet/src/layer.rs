//! The parameters of one layer of a planet's terrain.

use crate::height_map::LayerImage;
use apsis_params::{Choice, Params};
use glam::Vec3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum LayerKind {
    #[default]
    Smooth,
    Ridged,
    Billow,
    Terraces,
    Craters,
    Image,
}

/// The `noise` crate's continuous noises.
#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Basis {
    #[default]
    Perlin,
    Simplex,
    SuperSimplex,
    Surflet,
    Value,
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Layer::unused)]
pub struct Layer {
    /// What masks call this layer.
    pub name: String,
    /// Smooth makes continents, ridged sharp ranges, billow puffy hills, terraces flat steps, and craters bowls. Image reads a height map.
    pub kind: LayerKind,
    /// Image layers only: an equirectangular height map, relative to this file. Black counts 0 and white 1.
    #[param(sparse, label = "File")]
    pub path: String,
    /// What `path` holds. `apsis-files` fills it in.
    #[param(skip)]
    pub image: LayerImage,
    /// The noise that it is made of. Perlin is the fastest.
    pub basis: Basis,
    /// Height of the layer, as a share of the radius. Negative digs.
    #[param(default = 0.1, limits = -10.0..=10.0, slider = 0.0..=1.5, log)]
    pub strength: f32,
    /// Features across the planet in the first octave. Low makes continents; high makes bumps.
    #[param(default = 1.0, limits = 0.0..=1000.0, slider = 0.3..=12.0, log)]
    pub frequency: f32,
    /// Rounds of ever finer detail.
    #[param(default = 4, limits = 1.0..=16.0, slider = 1.0..=10.0)]
    pub octaves: u32,
    /// How much finer each octave is than the one before.
    #[param(default = 2.0, unit = "×", limits = 1.0..=8.0, slider = 1.0..=4.0)]
    pub lacunarity: f32,
    /// How much of its height each octave keeps from the one before. High is rough.
    #[param(default = 0.5)]
    pub persistence: f32,
    /// Taken from the sum of the octaves. With Clamp, raising it widens the plains.
    #[param(limits = -16.0..=16.0, slider = 0.0..=2.0)]
    pub floor: f32,
    /// Flattens everything under the floor into plains.
    pub clamp: bool,
    /// Ridged layers only: how much detail gathers on the ridges. At 0 only the first octave is left.
    #[param(default = 1.0, limits = 0.0..=8.0, slider = 0.0..=2.0)]
    pub gain: f32,
    /// Terraces only: the steps in each unit of the sum.
    #[param(default = 6.0, limits = 0.1..=100.0, slider = 2.0..=20.0)]
    pub steps: f32,
    /// Craters only: how many. Most are small, and a few large.
    #[param(default = 80, limits = 0.0..=2000.0, slider = 1.0..=500.0, log)]
    pub craters: u32,
    /// Craters only: the radius of the largest, as a share of the planet's.
    #[param(default = 0.35, limits = 0.01..=1.0, slider = 0.05..=0.7)]
    pub crater_size: f32,
    /// Craters only: the height of the rim.
    #[param(default = 0.25, label = "Rim height")]
    pub rim: f32,
    /// Craters only: the depth of the flat floor. At 1 the bowl is round.
    #[param(default = 0.6, label = "Floor depth")]
    pub crater_floor: f32,
    /// Bends the layer with another noise, which makes swirls and winding coasts.
    #[param(limits = 0.0..=4.0, slider = 0.0..=1.0)]
    pub warp: f32,
    /// The name of a layer that this one is multiplied by, so that it shows only where that one rises.
    pub mask: String,
    /// Tells this layer's noise from the others'.
    #[param(limits = 0.0..=4294967295.0, slider = 0.0..=999.0)]
    pub seed: u32,
    /// Slides the noise across the planet.
    #[param(limits = -1000.0..=1000.0, slider = -5.0..=5.0)]
    pub offset: Vec3,
    /// Leaves the layer out. It still masks others.
    pub mute: bool,
    /// While any layer is solo, the rest are left out.
    pub solo: bool,
}

impl Layer {
    /// `None` unless it is an image layer that names a file.
    pub fn image_path(&self) -> Option<&str> {
        (self.kind == LayerKind::Image && !self.path.is_empty()).then_some(&self.path)
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        let is_craters = self.kind == LayerKind::Craters;
        let is_image = self.kind == LayerKind::Image;
        match key {
            "path" if !is_image => Some("only an image layer uses it"),
            "basis" | "octaves" | "lacunarity" | "persistence" | "offset" if is_image => {
                Some("an image is not made of noise")
            }
            "frequency" | "seed" if is_image && self.warp == 0.0 => {
                Some("an image uses it only for its warp")
            }
            "basis" | "octaves" | "lacunarity" | "persistence" | "offset" if is_craters => {
                Some("craters are not made of noise")
            }
            "frequency" if is_craters && self.warp == 0.0 => {
                Some("craters use it only for their warp")
            }
            "craters" | "crater_size" | "rim" | "crater_floor" if !is_craters => {
                Some("only a craters layer uses it")
            }
            "gain" if self.kind != LayerKind::Ridged => Some("only a ridged layer uses it"),
            "steps" if self.kind != LayerKind::Terraces => Some("only a terraces layer uses it"),
            "lacunarity" | "persistence" | "gain" if self.octaves == 1 => {
                Some("the layer has only one octave")
            }
            _ => None,
        }
    }
}
