//! A feel, in each form that it can be taken away in.

use crate::trace_csv::jump_csv;
use crate::{Builtins, FileKind, Preset, Problem, save};
use apsis_lab::{Curve, Language, Press};
use apsis_sim::Feel;
use std::path::Path;

/// Writes what the path's ending asks for: a preset, the jump's path, or a port.
pub fn export_feel(feel: &Feel, path: &Path, builtins: &Builtins) -> Result<(), Problem> {
    let refuse = |why: &dyn std::fmt::Display| Problem::new(path.display(), why);
    match path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
        .as_str()
    {
        "toml" => Preset::from(feel.clone()).save(path, builtins),
        "csv" => {
            let curve = Curve::measure(feel, Press::Held);
            curve.figures().map_err(|why| refuse(&why))?;
            save(
                path,
                FileKind::Trace,
                jump_csv(&curve).map_err(|error| refuse(&error))?,
            )
        }
        other => match Language::ALL
            .into_iter()
            .find(|language| language.ending() == other)
        {
            Some(language) => save(path, FileKind::Port, language.port(feel)),
            None => Err(refuse(&"its name must end in .toml, .csv, .gd, .cs or .rs")),
        },
    }
}
