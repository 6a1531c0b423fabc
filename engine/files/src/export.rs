//! A feel, in each form that it can be taken away in.

use crate::Preset;
use crate::table::jump_csv;
use apsis_lab::{Curve, Language, Press};
use apsis_sim::Feel;

/// The contents for a file with this ending, or why there are none.
pub fn export_feel(feel: &Feel, ending: &str) -> Result<Vec<u8>, String> {
    match ending.to_lowercase().as_str() {
        "toml" => Ok(Preset::from(feel.clone()).to_toml().into_bytes()),
        "csv" => {
            let curve = Curve::measure(feel, Press::Held);
            curve.figures().map_err(|why| why.to_string())?;
            jump_csv(&curve).map_err(|error| error.to_string())
        }
        other => {
            let language = Language::ALL.into_iter().find(|language| language.ending() == other);
            Ok(language.ok_or("its name must end in .toml, .csv, .gd, .cs or .rs")?.port(feel).into_bytes())
        }
    }
}
