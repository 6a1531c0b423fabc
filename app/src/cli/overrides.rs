//! Loads the preset that a command was given, with `--feel`, `--set` and `--seed` applied.

use crate::base::builtin::{DEFAULT_SCENARIO, PRESETS};

use crate::storage::{Library, LoadedPreset};
use anyhow::{Context, Result};
use apsis_files::{Preset, Problem, Problems, Scenario};
use apsis_sim::{Feel, UnresolvedName};
use clap::Args;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(Args, Default)]
pub struct Overrides {
    /// Give the scenario this feel, by name or by path, before any `--set`.
    #[arg(id = "replacement_feel", long = "feel", value_name = "FEEL")]
    feel: Option<PathBuf>,
    /// Change a value, by its dotted key in the file. `apsis parameters` lists the keys.
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_assignment)]
    set: Vec<(String, String)>,
    /// Seed a planet; a game's bots and generated planets; or each of a course's planets in turn.
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// The keys that have been said to do nothing. A recording has them set again at each of its edits.
    #[arg(skip)]
    warned: RefCell<BTreeSet<String>>,
}

/// What `--feel` names.
pub struct ChosenFeel {
    pub name: String,
    pub feel: Feel,
}

pub fn parse_assignment(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

/// A planet would be another without its height maps, or without its scenery's models.
fn check_named_files(preset: &Preset, given: &Path) -> Result<()> {
    let name = given.to_string_lossy();
    preset.check_height_maps(&name)?;
    Ok(preset.check_scenery_models(&name)?)
}

impl Overrides {
    pub fn is_empty(&self) -> bool {
        self.feel.is_none() && self.set.is_empty() && self.seed.is_none()
    }

    pub fn with_seed(&self, seed: u32) -> Self {
        Self {
            feel: self.feel.clone(),
            set: self.set.clone(),
            seed: Some(seed),
            warned: RefCell::default(),
        }
    }

    pub fn load(&self, library: &Library, given: &Path) -> Result<LoadedPreset> {
        let loaded = self.load_for_editing(library, given)?;
        check_named_files(&loaded.preset, given)?;
        Ok(loaded)
    }

    /// A missing height map or scenery's model is no error here, as the editor is where to mend it.
    pub fn load_for_editing(&self, library: &Library, given: &Path) -> Result<LoadedPreset> {
        let mut loaded = load_preset(library, given)?;
        if !matches!(loaded.preset, Preset::Scenario(_)) {
            let kind = loaded.preset.kind().name();
            self.refuse_feel(&format!("{} is a {kind}", given.display()))?;
        }
        self.apply(&mut loaded.preset, self.load_feel(library)?.as_ref())?;
        Ok(loaded)
    }

    /// With its own name.
    pub fn load_named_scenario(
        &self,
        library: &Library,
        given: &Path,
    ) -> Result<(String, Scenario)> {
        let loaded = load_preset(library, given)?;
        // The kind is checked first, as `--set` could only complain of unknown keys.
        let name = loaded.name.clone();
        let mut preset = loaded.into_part::<Scenario>()?.into();
        self.apply(&mut preset, self.load_feel(library)?.as_ref())?;
        check_named_files(&preset, given)?;
        let scenario = preset.into_inner("--set")?;
        self.warn_of_unknown_names(&scenario);
        Ok((name, scenario))
    }

    /// With the name that its records are kept under, which is another if its rules are changed.
    pub fn load_scenario(&self, library: &Library, given: &Path) -> Result<(String, Scenario)> {
        let (name, scenario) = self.load_named_scenario(library, given)?;
        let has_weapon_choice = !scenario.cast.weapon_choices(&scenario.layout).is_empty();
        // These are what the page before a game offers.
        let is_setup = |key: &str| {
            matches!(key, "seed" | "difficulty") || (key == "player.character" && has_weapon_choice)
        };
        let is_changed = self.feel.is_some() || self.set.iter().any(|(key, _)| !is_setup(key));
        Ok((
            if is_changed {
                format!("{name}, changed")
            } else {
                name
            },
            scenario,
        ))
    }

    /// The feel that `--feel` names, if it is given.
    pub fn load_feel(&self, library: &Library) -> Result<Option<ChosenFeel>> {
        let Some(given) = &self.feel else {
            return Ok(None);
        };
        let loaded = load_preset(library, given).context("--feel")?;
        Ok(Some(ChosenFeel {
            name: loaded.name.clone(),
            feel: loaded.into_part().context("--feel")?,
        }))
    }

    /// Fails if `--feel` is given. `instead` says what there is in place of a scenario.
    pub fn refuse_feel(&self, instead: &str) -> Result<(), Problem> {
        if self.feel.is_none() {
            return Ok(());
        }
        let message = format!("it replaces the feel of a scenario, and {instead}");
        Err(Problem::new("--feel", message))
    }

    /// `feel` is what `load_feel` gave.
    pub fn apply(&self, preset: &mut Preset, feel: Option<&ChosenFeel>) -> Result<(), Problems> {
        if let (Preset::Scenario(scenario), Some(chosen)) = (&mut *preset, feel) {
            scenario.feel = chosen.feel.clone();
        }
        match (&mut *preset, self.seed) {
            (Preset::Planet(planet), Some(seed)) => planet.shape.seed = seed,
            (Preset::Scenario(scenario), Some(seed)) if scenario.layout.takes_a_seed() => {
                scenario.layout.seed = seed;
            }
            (Preset::Scenario(scenario), Some(seed)) => scenario.edit_planets(|planets| {
                for (index, placed) in (0..).zip(planets.iter_mut()) {
                    placed.planet.shape.seed = seed.wrapping_add(index);
                }
            }),
            _ => {}
        }
        preset.set(&self.set, &PRESETS)?;
        for (key, _) in &self.set {
            if let Some(why) = apsis_params::why_unused(preset.params(), key)
                && !self.warned.borrow().contains(key)
            {
                self.warned.borrow_mut().insert(key.clone());
                eprintln!("--set: {key} does nothing here: {why}");
            }
        }
        Ok(())
    }

    fn warn_of_unknown_names(&self, scenario: &Scenario) {
        for UnresolvedName { key, name } in scenario.unresolved_names() {
            if self.set.iter().any(|(set, _)| *set == key) {
                eprintln!("--set: {key}: the cast has no {name:?}");
            }
        }
    }
}

#[derive(Args)]
pub struct ScenarioArgs {
    /// A scenario or a pack, by path or by name.
    #[arg(default_value = DEFAULT_SCENARIO)]
    scenario: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
}

impl ScenarioArgs {
    pub fn load(&self, library: &Library) -> Result<Scenario> {
        let (_, scenario) = self.overrides.load_scenario(library, &self.scenario)?;
        Ok(scenario)
    }
}

/// A model or an image is told apart, as it would otherwise be reported as faulty TOML.
fn load_preset(library: &Library, given: &Path) -> Result<LoadedPreset> {
    if apsis_files::is_model_file(given) {
        anyhow::bail!(
            "{}: is a model, and this command takes a preset; name it as the `path` of a \
             `[[model]]` in a scenario",
            given.display()
        );
    }
    if apsis_files::is_height_map_file(given) && given.is_file() {
        anyhow::bail!(
            "{}: is an image, and this command takes a preset; name it as the `path` of a \
             planet's `[[layer]]` with `kind = \"image\"`",
            given.display()
        );
    }
    Ok(library.load(given)?)
}
