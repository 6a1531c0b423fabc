//! Loads the feel that a command was given, and finds one of its moves by name.

use super::overrides::Overrides;
use crate::storage::Library;
use anyhow::{Result, bail};
use apsis_files::Preset;
use apsis_sim::{Feel, Routine};
use std::path::Path;

/// A feel, or that of a scenario, with its name.
pub fn load_feel(library: &Library, overrides: &Overrides, given: &Path) -> Result<(String, Feel)> {
    let loaded = overrides.load(library, given)?;
    let name = loaded.name.clone();
    if let Preset::Scenario(scenario) = loaded.preset {
        return Ok((name, scenario.feel));
    }
    Ok((name, loaded.into_part()?))
}

/// Letter case does not matter, nor whether words are joined by spaces, hyphens or underscores.
pub fn find_move(feel: &Feel, typed: &str) -> Result<Routine> {
    let name = typed.trim().to_lowercase().replace([' ', '-'], "_");
    if let Some(routine) = feel.routine(&name) {
        return Ok(routine);
    }
    let names: Vec<_> = feel.routines().iter().map(|routine| routine.name).collect();
    bail!(
        "--move: this feel has no move `{typed}`; it has {}",
        names.join(", ")
    )
}
