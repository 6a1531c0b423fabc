//! `apsis simulate` plays a scenario with no window.

use super::inputs::InputArgs;
use super::models::load_level;
use super::overrides::ScenarioArgs;
use super::replay::{check_record_path, save_recording};
use super::report::ReportArgs;
use crate::storage::Library;
use anyhow::{Result, bail};
use apsis_files::{Recording, resolve_symlinks};
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct SimulateArgs {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Stop after this many ticks, or sooner if the game ends.
    #[arg(long, value_name = "N", default_value_t = 108_000)]
    ticks: u32,
    #[command(flatten)]
    input: InputArgs,
    /// Save a recording. A .zip is packed with its models.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

impl SimulateArgs {
    pub fn run(&self, library: &Library) -> Result<()> {
        self.check_outputs()?;
        let scenario = self.scenario.load(library)?;
        let rules = load_level(&scenario)?.rules;
        let mut trace = Vec::new();
        let timeline = self.input.play(rules, self.ticks, |state| {
            self.report.record(state, &mut trace);
        });
        if let Some(why) = scenario.why_nothing_scores(&timeline.now().level) {
            eprintln!("{why}");
        }
        if let Some(path) = &self.record {
            let recording = Recording::from_tape(timeline.tape().clone(), scenario.look);
            save_recording(recording, path)?;
        }
        self.report.print(timeline.now(), &trace, &[])
    }

    fn check_outputs(&self) -> Result<()> {
        self.report.check_trace_path()?;
        let Some(path) = &self.record else {
            return Ok(());
        };
        check_record_path(path)?;
        let is_also_trace =
            self.report.trace.as_deref().map(resolve_symlinks) == Some(resolve_symlinks(path));
        // A device, such as /dev/null, can take both.
        if is_also_trace && !path.starts_with("/dev") {
            bail!("{}: --record and --trace need a file each", path.display());
        }
        Ok(())
    }
}
