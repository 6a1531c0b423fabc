//! Exports a feel as a preset, as a CSV of its jump, or as source code for another engine.

use crate::file_kind::FileKind;
use crate::output::save;
use crate::paths::lowercase_extension;
use crate::preset::{Builtins, Preset};
use crate::problem::Problem;
use crate::trace_csv::jump_csv;
use apsis_lab::{JumpCurve, Language, Press};
use apsis_sim::Feel;
use std::path::Path;

/// The path's extension chooses the format.
pub fn export_feel(feel: &Feel, path: &Path, builtins: &Builtins) -> Result<(), Problem> {
    match lowercase_extension(path).as_str() {
        "toml" => Preset::from(feel.clone()).save(path, builtins),
        "csv" => export_jump(feel, path),
        extension => {
            let mut languages = Language::ALL.into_iter();
            let Some(language) = languages.find(|language| language.extension() == extension)
            else {
                let message = "its name must end in .toml, .csv, .gd, .cs or .rs";
                return Err(Problem::new(path.display(), message));
            };
            save(path, FileKind::PortedJump, language.port(feel))
        }
    }
}

fn export_jump(feel: &Feel, path: &Path) -> Result<(), Problem> {
    let curve = JumpCurve::measure(feel, Press::Held);
    // A jump that cannot be measured, such as one that never lands, has no trace.
    if let Err(reason) = curve.metrics() {
        return Err(Problem::new(path.display(), reason));
    }
    let csv = jump_csv(&curve).map_err(|error| Problem::new(path.display(), error))?;
    save(path, FileKind::Trace, csv)
}
