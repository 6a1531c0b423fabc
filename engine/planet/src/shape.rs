//! The parameters that decide a planet's geometry, and how its layers mask each other.

use crate::climate::Climate;
use crate::erosion::Erosion;
use crate::ground_path::{GroundPath, PathKind};
use crate::layer::Layer;
use crate::stamp::{Stamp, StampKind};
use crate::stroke::Stroke;
use apsis_params::{Params, SharedVec, ValidationError};

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Shape::unused)]
pub struct Shape {
    /// Distance from the centre to the ground, before the layers raise or lower it.
    #[param(default = 20.0, unit = "m", limits = 1.0..=2000.0, slider = 8.0..=150.0, log)]
    pub radius: f32,
    /// Picks one of four billion terrains of the same character.
    #[param(limits = 0.0..=4294967295.0, slider = 0.0..=999.0)]
    pub seed: u32,
    /// Scales the height of every layer.
    #[param(default = 1.0, label = "Mountains", unit = "×", limits = 0.0..=10.0, slider = 0.0..=2.5)]
    pub mountains: f32,
    /// Scales every layer's persistence. Low is soft and rolling; high is craggy.
    #[param(default = 1.0, unit = "×", limits = 0.0..=4.0, slider = 0.3..=1.6)]
    pub roughness: f32,
    /// Vertices along an edge of the cube that the planet is made from. Low is chunky; high is fine and slow.
    #[param(default = 65, limits = 2.0..=1024.0, slider = 2.0..=256.0)]
    pub resolution: u32,
    /// Shades the ground smoothly, and not facet by facet. Bodies still stand on the facets.
    pub smooth: bool,
    /// Noise layers, summed. The ground lies at the radius times one plus their sum.
    #[param(key = "layer", limits = 0.0..=Shape::MAX_LAYERS as f64)]
    pub layers: Vec<Layer>,
    /// Landforms that are put in one place.
    #[param(key = "stamp", sparse, limits = 0.0..=Shape::MAX_STAMPS as f64)]
    pub stamps: Vec<Stamp>,
    /// Land, ridges, canyons and rivers that follow a line.
    #[param(key = "path", sparse, limits = 0.0..=Shape::MAX_PATHS as f64)]
    pub paths: Vec<GroundPath>,
    #[param(sparse)]
    pub erosion: Erosion,
    #[param(sparse)]
    pub climate: Climate,
    /// Strokes of the brushes, in the order that they were made.
    #[param(key = "stroke", sparse, limits = 0.0..=Shape::MAX_STROKES as f64)]
    pub strokes: SharedVec<Stroke>,
}

impl Shape {
    pub const MAX_LAYERS: usize = 32;
    pub const MAX_STAMPS: usize = 256;
    pub const MAX_PATHS: usize = 128;
    pub const MAX_STROKES: usize = 20_000;

    pub fn has_hand_work(&self) -> bool {
        !(self.stamps.is_empty() && self.paths.is_empty() && self.strokes.is_empty())
    }

    pub(crate) fn drawn_rivers(&self) -> impl Iterator<Item = &GroundPath> {
        self.paths
            .iter()
            .filter(|path| path.kind == PathKind::River)
    }

    pub fn has_rivers(&self) -> bool {
        self.erosion.rivers > 0.0 || self.drawn_rivers().next().is_some()
    }

    /// Whether it may have rivers or lakes.
    pub fn has_inland_water(&self) -> bool {
        self.has_rivers()
            || self
                .stamps
                .iter()
                .any(|stamp| stamp.kind == StampKind::Lake)
    }

    /// Whether it has erosion, rivers or moisture, which a change in one place can alter anywhere.
    pub fn is_weathered(&self) -> bool {
        self.erosion.steps > 0 || self.climate.on || self.has_rivers()
    }

    /// Whether its ground is its layers and nothing else.
    pub fn is_plain(&self) -> bool {
        !self.has_hand_work() && !self.is_weathered()
    }

    /// Whether the ground that its layers make is the same.
    pub fn has_same_layers(&self, other: &Self) -> bool {
        self.radius == other.radius
            && self.seed == other.seed
            && self.mountains == other.mountains
            && self.roughness == other.roughness
            && self.layers == other.layers
    }

    /// Whether a layer adds to the ground, given which layers are muted or solo.
    pub fn is_layer_active(&self, index: usize) -> bool {
        if self.layers.iter().any(|layer| layer.solo) {
            self.layers[index].solo
        } else {
            !self.layers[index].mute
        }
    }

    /// The layer that masks this one.
    pub fn mask_of(&self, index: usize) -> Option<usize> {
        let mask = &self.layers[index].mask;
        if mask.is_empty() {
            return None;
        }
        self.layers.iter().position(|layer| layer.name == *mask)
    }

    /// A layer's mask, that mask's mask, and so on. It is cut short if they form a cycle.
    pub(crate) fn mask_chain(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.mask_of(index), |&mask| self.mask_of(mask))
            .take(self.layers.len())
    }

    /// Whether `mask` could mask `layer` without forming a cycle.
    pub fn can_mask(&self, mask: usize, layer: usize) -> bool {
        mask != layer && !self.mask_chain(mask).any(|other| other == layer)
    }

    pub(crate) fn check_masks(&self) -> Result<(), ValidationError> {
        for index in 0..self.layers.len() {
            self.check_mask(index).map_err(|message| ValidationError {
                key: format!("layer.{index}.mask"),
                message,
            })?;
        }
        Ok(())
    }

    fn check_mask(&self, index: usize) -> Result<(), String> {
        let mask = &self.layers[index].mask;
        if mask.is_empty() {
            return Ok(());
        }
        let matches = self
            .layers
            .iter()
            .filter(|layer| layer.name == *mask)
            .count();
        if matches == 0 {
            let names: Vec<_> = self
                .layers
                .iter()
                .map(|layer| format!("{:?}", layer.name))
                .collect();
            return Err(format!(
                "no layer is named {mask:?}; the names are {}",
                names.join(", ")
            ));
        }
        if matches > 1 {
            return Err(format!("several layers are named {mask:?}; rename one"));
        }
        if self.mask_chain(index).any(|other| other == index) {
            return Err("these masks run in a circle; take one away".to_owned());
        }
        Ok(())
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        match key {
            "mountains" | "roughness" if self.layers.is_empty() => Some("the planet has no layers"),
            _ => None,
        }
    }
}
