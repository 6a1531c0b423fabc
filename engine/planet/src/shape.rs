//! The parameters that decide a planet's geometry, and the edits that keep its masks whole.

use apsis_params::{Choice, Fault, Params};
use glam::Vec3;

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
    #[param(key = "layer", limits = 0.0..=Shape::MOST_LAYERS as f64)]
    pub layers: Vec<Layer>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum LayerKind {
    #[default]
    Smooth,
    Ridged,
    Billow,
    Terraces,
    Craters,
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
    /// Smooth makes continents, ridged sharp ranges, billow puffy hills, terraces flat steps, and craters bowls.
    pub kind: LayerKind,
    /// The noise that it is made of. Perlin is by far the fastest.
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
    fn unused(&self, key: &str) -> Option<&'static str> {
        let is_craters = self.kind == LayerKind::Craters;
        match key {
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

impl Shape {
    pub const MOST_LAYERS: usize = 32;

    /// Whether a layer counts toward the ground.
    pub fn is_heard(&self, index: usize) -> bool {
        if self.layers.iter().any(|layer| layer.solo) {
            self.layers[index].solo
        } else {
            !self.layers[index].mute
        }
    }

    /// The layer that masks this one.
    pub fn mask_of(&self, index: usize) -> Option<usize> {
        let mask = &self.layers[index].mask;
        self.layers
            .iter()
            .position(|layer| !mask.is_empty() && layer.name == *mask)
    }

    /// A layer's mask, that mask's mask, and so on. Cut short if they run in a circle.
    pub(crate) fn masks_of(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.mask_of(index), |&mask| self.mask_of(mask))
            .take(self.layers.len())
    }

    /// Whether `mask` could mask `layer` without making a circle.
    pub fn can_mask(&self, mask: usize, layer: usize) -> bool {
        mask != layer && !self.masks_of(mask).any(|other| other == layer)
    }

    pub(crate) fn check_masks(&self) -> Result<(), Fault> {
        for (index, layer) in self
            .layers
            .iter()
            .enumerate()
            .filter(|(_, layer)| !layer.mask.is_empty())
        {
            let mask = &layer.mask;
            let message = match self
                .layers
                .iter()
                .filter(|other| other.name == *mask)
                .count()
            {
                0 => {
                    let names: Vec<_> = self
                        .layers
                        .iter()
                        .map(|other| format!("{:?}", other.name))
                        .collect();
                    format!(
                        "no layer is named {mask:?}; the names are {}",
                        names.join(", ")
                    )
                }
                1 if self.masks_of(index).all(|other| other != index) => continue,
                1 => "these masks run in a circle; take one away".to_owned(),
                _ => format!("several layers are named {mask:?}; rename one"),
            };
            return Err(Fault {
                key: format!("layer.{index}.mask"),
                message,
            });
        }
        Ok(())
    }

    /// Adds a layer that shows at once, with a name and a seed of its own.
    pub fn add_layer(&mut self, kind: LayerKind) {
        let seed = (0..)
            .find(|&seed| self.layers.iter().all(|layer| layer.seed != seed))
            .unwrap_or(0);
        let (name, layer) = match kind {
            LayerKind::Smooth => (
                "Hills",
                Layer {
                    strength: 0.08,
                    frequency: 2.0,
                    floor: 0.94,
                    ..Layer::default()
                },
            ),
            LayerKind::Billow => (
                "Billows",
                Layer {
                    strength: 0.08,
                    frequency: 2.5,
                    octaves: 3,
                    floor: 0.4,
                    ..Layer::default()
                },
            ),
            LayerKind::Terraces => (
                "Terraces",
                Layer {
                    strength: 0.25,
                    frequency: 1.5,
                    octaves: 3,
                    floor: 0.85,
                    ..Layer::default()
                },
            ),
            LayerKind::Craters => (
                "Craters",
                Layer {
                    strength: 0.5,
                    ..Layer::default()
                },
            ),
            LayerKind::Ridged => (
                "Ridges",
                Layer {
                    strength: 0.12,
                    frequency: 1.6,
                    floor: 0.9,
                    gain: 0.8,
                    clamp: true,
                    ..Layer::default()
                },
            ),
        };
        let name = self.free_name(name, self.layers.len());
        self.layers.push(Layer {
            name,
            kind,
            seed,
            ..layer
        });
    }

    /// The copy goes after it.
    pub fn duplicate_layer(&mut self, index: usize) {
        let name = self.free_name(
            Some(self.layers[index].name.as_str())
                .filter(|name| !name.is_empty())
                .unwrap_or("Layer"),
            self.layers.len(),
        );
        self.layers.insert(
            index + 1,
            Layer {
                name,
                ..self.layers[index].clone()
            },
        );
    }

    /// Layers that it masked are left unmasked.
    pub fn remove_layer(&mut self, index: usize) {
        self.redirect_masks(index, "");
        self.layers.remove(index);
    }

    /// Masks follow the layer. A name that is empty or taken gets a number.
    pub fn rename_layer(&mut self, index: usize, name: &str) {
        let name = self.free_name(
            Some(name.trim())
                .filter(|name| !name.is_empty())
                .unwrap_or("Layer"),
            index,
        );
        self.redirect_masks(index, &name);
        self.layers[index].name = name;
    }

    pub fn set_mask(&mut self, layer: usize, mask: Option<usize>) {
        self.layers[layer].mask = mask.map_or_else(String::new, |mask| {
            // A typed file may leave layers nameless, or give two one name.
            self.rename_layer(mask, &self.layers[mask].name.clone());
            self.layers[mask].name.clone()
        });
    }

    fn redirect_masks(&mut self, from: usize, to: &str) {
        for index in 0..self.layers.len() {
            if self.mask_of(index) == Some(from) {
                to.clone_into(&mut self.layers[index].mask);
            }
        }
    }

    fn free_name(&self, wanted: &str, owner: usize) -> String {
        let taken = |name: &str| {
            self.layers
                .iter()
                .enumerate()
                .any(|(i, layer)| i != owner && layer.name == name)
        };
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        std::iter::once(wanted.to_owned())
            .chain(numbered)
            .find(|name| !taken(name))
            .unwrap_or_default()
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        (self.layers.is_empty() && ["mountains", "roughness"].contains(&key))
            .then_some("the planet has no layers")
    }
}
