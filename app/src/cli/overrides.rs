//! The preset that a command was given, with `--set` and `--seed` applied.

use crate::base::builtin::{DEFAULT_SCENARIO, PRESETS};
use crate::session::import_model;
use crate::storage::{Library, LoadedPreset};
use anyhow::Result;
use apsis_files::{Preset, Problems, Scenario, budget};
use apsis_scene::Mesh;
use apsis_sim::{CollisionMeshes, Rules};
use clap::Args;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Args)]
pub struct Overrides {
    /// Change a value, by its dotted key in the file. `apsis parameters` lists the keys.
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
    /// Seed a planet; a game's bots and generated planets; or each of a course's planets in turn.
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// The keys that have been said to do nothing. A recording has them set again at each of its edits.
    #[arg(skip)]
    pub warned: RefCell<BTreeSet<String>>,
}

pub fn assignment(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

impl Overrides {
    pub fn any(&self) -> bool {
        !self.set.is_empty() || self.seed.is_some()
    }

    pub fn load(&self, library: &Library, given: &Path) -> Result<LoadedPreset> {
        let mut loaded = library.load(given)?;
        self.apply(&mut loaded.preset)?;
        Ok(loaded)
    }

    /// With the name that its records are kept under, which is another if its rules are changed.
    pub fn scenario(&self, library: &Library, given: &Path) -> Result<(String, Scenario)> {
        let loaded = library.load(given)?;
        // The kind is checked first, as `--set` could only complain of unknown keys.
        let name = loaded.name.clone();
        let mut preset = loaded.into_part::<Scenario>()?.into();
        self.apply(&mut preset)?;
        let is_changed = self
            .set
            .iter()
            .any(|(key, _)| !["seed", "difficulty"].contains(&key.as_str()));
        Ok((
            if is_changed {
                format!("{name}, changed")
            } else {
                name
            },
            preset.into_part("--set")?,
        ))
    }

    pub fn apply(&self, preset: &mut Preset) -> Result<(), Problems> {
        match (&mut *preset, self.seed) {
            (Preset::Planet(planet), Some(seed)) => planet.shape.seed = seed,
            (Preset::Scenario(scenario), Some(seed)) if scenario.layout.takes_a_seed() => {
                scenario.layout.seed = seed;
            }
            (Preset::Scenario(scenario), Some(seed)) => scenario.reshape(|planets| {
                for (index, placed) in (0..).zip(planets.iter_mut()) {
                    placed.planet.shape.seed = seed.wrapping_add(index);
                }
            }),
            _ => {}
        }
        preset.set(&self.set, &PRESETS)?;
        for (key, _) in &self.set {
            if let Some(why) = apsis_params::why_unused(preset.params(), key)
                && self.warned.borrow_mut().insert(key.clone())
            {
                eprintln!("--set: {key} does nothing here: {why}");
            }
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct ScenarioArgs {
    /// A scenario, by path or by name.
    #[arg(default_value = DEFAULT_SCENARIO)]
    scenario: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
}

impl ScenarioArgs {
    pub fn load(&self, library: &Library) -> Result<Scenario> {
        Ok(self.overrides.scenario(library, &self.scenario)?.1)
    }
}

/// By path.
type Meshes = BTreeMap<String, Arc<Mesh>>;

/// A scenario's rules and the meshes of its models. What is missing is said on standard error.
pub fn with_models(scenario: &Scenario) -> Result<(Arc<Rules>, Meshes)> {
    load_models(scenario, &mut |problem| eprintln!("{problem}"))
}

pub fn load_models(
    scenario: &Scenario,
    missing: &mut dyn FnMut(String),
) -> Result<(Arc<Rules>, Meshes)> {
    budget::check_model_files(scenario)?;
    let mut hulls = CollisionMeshes::new();
    let mut meshes = BTreeMap::new();
    for path in scenario.model_paths().collect::<BTreeSet<_>>() {
        match import_model(path, &|_| true) {
            Ok(imported) => {
                for problem in &imported.missing {
                    missing(problem.to_string());
                }
                hulls.insert(path.to_owned(), imported.collider);
                meshes.insert(path.to_owned(), imported.mesh);
                budget::check_textures(meshes.values())?;
            }
            Err(problem) => missing(format!("{problem}; a placeholder stands in for the model")),
        }
    }
    budget::check_piles(&scenario.layout, &hulls)?;
    Ok((Arc::new(scenario.rules(Arc::new(hulls))), meshes))
}
