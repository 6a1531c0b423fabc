//! Reads the models that a scenario names, before a command plays or draws it.

use crate::session::{LoadedLevel, load_level_with};
use apsis_files::{Problem, Scenario};

/// What is missing is said on standard error.
pub fn load_level(scenario: &Scenario) -> Result<LoadedLevel, Problem> {
    load_level_with(scenario, |problem| eprintln!("{problem}"))
}
