//! `apsis replay`

use super::overrides::Overrides;
use super::simulate::Report;
use crate::base::builtin::PRESETS;
use crate::session::import_model;
use anyhow::Result;
use apsis_files::{Recording, Staging};
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Replay {
    /// A recording, from the editor or from `simulate --record`.
    file: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    report: Report,
}

/// Also returns what is missing from its models.
pub fn load(path: &Path, overrides: &Overrides) -> Result<(Recording, Vec<String>)> {
    let mut missing = Vec::new();
    let hull = &mut |path: &str| {
        import_model(path, &|_| true)
            .map_err(|problem| missing.push(problem.to_string()))
            .ok()
            .map(|model| model.collider)
    };
    let recording = Recording::load(
        path,
        &PRESETS,
        Staging {
            tweak: &|preset| overrides.apply(preset),
            hull,
        },
    )?;
    Ok((recording, missing))
}

impl Replay {
    pub fn run(&self) -> Result<()> {
        self.report.check()?;
        let (recording, missing) = load(&self.file, &self.overrides)?;
        for problem in &missing {
            eprintln!("{problem}; a placeholder stands in for the model");
        }
        let mut bodies = Vec::new();
        let (timeline, departure) = recording.replay(|state| self.report.note(state, &mut bodies));
        if let Some(tick) = departure {
            eprintln!("The simulation departs from the recorded path at tick {tick}.");
        }
        self.report
            .give(timeline.now(), &bodies, [("departs_at", departure.into())])
    }
}
