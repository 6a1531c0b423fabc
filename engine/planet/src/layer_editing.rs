//! Adding, removing and renaming a shape's layers, while keeping its masks valid.

use crate::layer::{Layer, LayerKind};
use crate::shape::Shape;

/// The name given to a layer that needs one and has none.
const FALLBACK_NAME: &str = "Layer";

impl Shape {
    /// Adds a layer that has a visible effect, with a unique name and seed.
    pub fn add_layer(&mut self, kind: LayerKind) {
        let mut layer = starter_layer(kind);
        layer.name = self.unique_name(&layer.name, None);
        while self.layers.iter().any(|other| other.seed == layer.seed) {
            layer.seed += 1;
        }
        self.layers.push(layer);
    }

    /// The copy goes after the original.
    pub fn duplicate_layer(&mut self, index: usize) {
        let mut copy = self.layers[index].clone();
        copy.name = self.unique_name(&copy.name, None);
        self.layers.insert(index + 1, copy);
    }

    /// The layers that it masked are left unmasked.
    pub fn remove_layer(&mut self, index: usize) {
        self.redirect_masks(index, "");
        self.layers.remove(index);
    }

    /// Masks that refer to the layer are updated. A name that is taken gets a number.
    pub fn rename_layer(&mut self, index: usize, name: &str) {
        let name = self.unique_name(name.trim(), Some(index));
        self.redirect_masks(index, &name);
        self.layers[index].name = name;
    }

    pub fn set_mask(&mut self, layer: usize, mask: Option<usize>) {
        let Some(mask) = mask else {
            self.layers[layer].mask.clear();
            return;
        };
        // A file may leave a layer unnamed, or give two the same name. Renaming makes it unique.
        self.rename_layer(mask, &self.layers[mask].name.clone());
        self.layers[layer].mask = self.layers[mask].name.clone();
    }

    fn redirect_masks(&mut self, from: usize, to: &str) {
        for index in 0..self.layers.len() {
            if self.mask_of(index) == Some(from) {
                to.clone_into(&mut self.layers[index].mask);
            }
        }
    }

    /// `wanted`, with a number after it if any layer but `except` has that name.
    fn unique_name(&self, wanted: &str, except: Option<usize>) -> String {
        let stem = if wanted.is_empty() {
            FALLBACK_NAME
        } else {
            wanted
        };
        let is_taken = |name: &str| {
            let mut layers = self.layers.iter().enumerate();
            layers.any(|(index, layer)| Some(index) != except && layer.name == name)
        };
        let mut name = stem.to_owned();
        let mut number = 2;
        while is_taken(&name) {
            name = format!("{stem} {number}");
            number += 1;
        }
        name
    }
}

/// Values that show what a kind of layer does.
fn starter_layer(kind: LayerKind) -> Layer {
    let base = Layer {
        kind,
        ..Layer::default()
    };
    match kind {
        LayerKind::Smooth => Layer {
            name: "Hills".to_owned(),
            strength: 0.08,
            frequency: 2.0,
            floor: 0.94,
            ..base
        },
        LayerKind::Billow => Layer {
            name: "Billows".to_owned(),
            strength: 0.08,
            frequency: 2.5,
            octaves: 3,
            floor: 0.4,
            ..base
        },
        LayerKind::Terraces => Layer {
            name: "Terraces".to_owned(),
            strength: 0.25,
            frequency: 1.5,
            octaves: 3,
            floor: 0.85,
            ..base
        },
        LayerKind::Craters => Layer {
            name: "Craters".to_owned(),
            strength: 0.5,
            ..base
        },
        LayerKind::Image => Layer {
            name: "Height map".to_owned(),
            ..base
        },
        LayerKind::Ridged => Layer {
            name: "Ridges".to_owned(),
            strength: 0.12,
            frequency: 1.6,
            floor: 0.9,
            gain: 0.8,
            clamp: true,
            ..base
        },
    }
}
