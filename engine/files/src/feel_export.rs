//! Exports a feel as a preset, as a CSV of its jump, or as source code for another engine.

use crate::file_kind::FileKind;
use crate::output::save;
use crate::paths::lowercase_extension;
use crate::preset::{Builtins, Preset};
use crate::problem::Problem;
use crate::trace_csv::jump_csv;
use apsis_lab::{JumpCurve, Language};
use apsis_sim::{Feel, PLAIN_JUMP, Routine};
use std::path::Path;

/// The path's extension chooses the format. `routine` is the move whose path a CSV holds.
pub fn export_feel(
    feel: &Feel,
    routine: &Routine,
    path: &Path,
    builtins: &Builtins,
) -> Result<(), Problem> {
    match lowercase_extension(path).as_str() {
        "toml" => Preset::from(feel.clone()).save(path, builtins),
        "csv" => export_jump(feel, routine, path),
        extension => {
            let mut languages = Language::ALL.into_iter();
            let Some(language) = languages.find(|language| language.extension() == extension)
            else {
                let message = "its name must end in .toml, .csv, .gd, .cs or .rs";
                return Err(Problem::new(path.display(), message));
            };
            if routine.name != PLAIN_JUMP {
                let message = "only the plain jump can be ported; leave out --move, or write a .toml or a .csv";
                return Err(Problem::new(path.display(), message));
            }
            save(path, FileKind::PortedJump, language.port(feel))
        }
    }
}

fn export_jump(feel: &Feel, routine: &Routine, path: &Path) -> Result<(), Problem> {
    let curve = JumpCurve::of_move(feel, routine);
    // A jump that cannot be measured, such as one that never lands, has no trace.
    if let Err(reason) = curve.metrics() {
        return Err(Problem::new(path.display(), reason));
    }
    let csv = jump_csv(&curve).map_err(|error| Problem::new(path.display(), error))?;
    save(path, FileKind::Trace, csv)
}
