//! `apsis replay` simulates a recording again.

use super::overrides::Overrides;
use super::report::ReportArgs;
use crate::base::builtin::PRESETS;
use crate::session::packing;
use crate::session::{PLACEHOLDER, import_model};
use crate::storage::Library;
use anyhow::Result;
use apsis_files::{FileKind, LoadHooks, Pack, Preset, Problem, Problems, Recording, check_output};
use apsis_render::Gpu;
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct ReplayArgs {
    /// A recording, from the editor or from `simulate --record`; or a pack that holds one.
    file: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    report: ReportArgs,
}

/// Also returns why any of its models could not be read.
pub fn load_recording(
    library: &Library,
    path: &Path,
    overrides: &Overrides,
) -> Result<(Recording, Vec<String>)> {
    let feel = overrides.load_feel(library)?;
    let mut missing = Vec::new();
    let mut load_collider = |path: &str| match import_model(path, &|_| true) {
        Ok(model) => Some(model.collider),
        Err(problem) => {
            missing.push(problem.to_string());
            None
        }
    };
    let tweak = |preset: &mut Preset| {
        overrides.apply(preset, feel.as_ref())?;
        // An image layer with no file yet is allowed, as the editor records each step of an edit.
        let problems = match preset {
            Preset::Scenario(scenario) => scenario.height_map_problems(),
            _ => Vec::new(),
        };
        if problems.is_empty() {
            Ok(())
        } else {
            Err(Problems(problems))
        }
    };
    let staging = LoadHooks {
        tweak: &tweak,
        load_collision_mesh: &mut load_collider,
    };
    let recording = Recording::load(path, &PRESETS, staging)?;
    Ok((recording, missing))
}

/// Refuses, before any work is done, a file that `--record` may not replace.
pub fn check_record_path(path: &Path) -> Result<(), Problem> {
    if Pack::has_extension(path) {
        check_output(path, FileKind::Pack)
    } else {
        check_output(path, FileKind::Recording)
    }
}

pub fn save_recording(recording: Recording, path: &Path) -> Result<()> {
    packing::save_recording(recording, || Gpu::headless().ok(), path)
}

impl ReplayArgs {
    pub fn run(&self, library: &Library) -> Result<()> {
        self.report.check_trace_path()?;
        let (recording, missing) = load_recording(library, &self.file, &self.overrides)?;
        for problem in &missing {
            eprintln!("{problem}; {PLACEHOLDER}");
        }
        let mut trace = Vec::new();
        let apsis_files::Replay {
            timeline,
            divergence: departs_at,
        } = recording.replay(|state| self.report.record(state, &mut trace));
        if let Some(tick) = departs_at {
            eprintln!("The simulation departs from the recorded path at tick {tick}.");
        }
        self.report
            .print(timeline.now(), &trace, &[("departs_at", departs_at.into())])
    }
}
