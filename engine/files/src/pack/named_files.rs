//! Lists the files that scenarios and planets use.

use crate::preset::Preset;
use crate::scenario::model_paths;
use apsis_planet::{Layer, Planet, SceneryLayer};
use apsis_sim::{Change, Layout, Tape};
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub(super) enum FileUse {
    Model,
    HeightMap,
}

/// By absolute path.
#[derive(Default)]
pub(super) struct NamedFiles<'a>(pub BTreeMap<&'a str, FileUse>);

impl<'a> NamedFiles<'a> {
    pub fn add_preset(&mut self, preset: &'a Preset) {
        match preset {
            Preset::Scenario(scenario) => self.add_layout(&scenario.layout),
            Preset::Planet(planet) => self.add_planet(planet),
            _ => {}
        }
    }

    /// With those that it had only between two edits.
    pub fn add_tape(&mut self, tape: &'a Tape) {
        self.add_layout(&tape.rules.layout);
        for (_, change) in &tape.changes {
            if let Change::Edit(rules) = change {
                self.add_layout(&rules.layout);
            }
        }
    }

    pub fn add_layout(&mut self, layout: &'a Layout) {
        self.add(model_paths(layout), FileUse::Model);
        for placed in &layout.planets {
            self.add_planet(&placed.planet);
        }
    }

    fn add_planet(&mut self, planet: &'a Planet) {
        let models = planet.scenery.iter().filter_map(SceneryLayer::model_path);
        self.add(models, FileUse::Model);
        let images = planet.shape.layers.iter().filter_map(Layer::image_path);
        self.add(images, FileUse::HeightMap);
    }

    fn add(&mut self, paths: impl Iterator<Item = &'a str>, file_use: FileUse) {
        for path in paths.filter(|path| !path.is_empty()) {
            self.0.insert(path, file_use);
        }
    }
}
