//! What an import has besides the model's own bytes: its name, its side files and a progress report.

use crate::problem::Problem;
use std::path::Path;

type ReadFile<'a> = dyn Fn(&Path, u64) -> Result<Vec<u8>, Problem> + 'a;

/// Keeps a copy of a side file, given its path and its contents unless it is missing. Returns the
/// name that the model is to refer to it by.
pub(crate) type StoreSideFile<'a> = dyn FnMut(&Path, Option<&[u8]>) -> Result<String, Problem> + 'a;

pub struct ModelSource<'a> {
    /// The name that problems give the file.
    pub name: &'a str,
    /// Reads a file by its path relative to the model, unless it has more megabytes than given.
    pub read_file: &'a ReadFile<'a>,
    /// Takes the progress from 0 to 1, and returns false to cancel the import.
    pub progress: &'a dyn Fn(f32) -> bool,
}

impl ModelSource<'_> {
    /// Fails if the import has been cancelled.
    pub(super) fn report_progress(&self, fraction: f32) -> Result<(), Problem> {
        if (self.progress)(fraction) {
            Ok(())
        } else {
            Err(self.problem("the import was cancelled"))
        }
    }

    pub(super) fn problem(&self, message: impl std::fmt::Display) -> Problem {
        Problem::new(self.name, message)
    }
}
