//! `apsis export` writes a scenario in a form that can leave this machine.

use super::output::{Output, json_number};
use super::overrides::Overrides;
use super::replay::load_recording;
use crate::session::packing::{PackReport, RunSource, pack_recording, pack_scenario};
use crate::storage::Library;
use anyhow::{Result, bail};
use apsis_files::{Pack, Recording};
use apsis_render::Gpu;
use apsis_sim::seconds;
use clap::Args;
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct ExportArgs {
    /// A scenario, by path or by name; or a recording, to pack with its models.
    scenario: PathBuf,
    /// The file to write: a pack (.zip).
    #[arg(short, long = "output", value_name = "FILE")]
    out: PathBuf,
    /// Take a pack's best run from this recording, in place of your own best.
    #[arg(long, value_name = "FILE")]
    run: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    output: Output,
}

impl ExportArgs {
    pub fn run(&self, library: &Library) -> Result<()> {
        let path = &self.out;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some(Pack::EXTENSION) => self.export_pack(library, path),
            _ => bail!("{}: end its name in .zip for a pack", path.display()),
        }
    }

    fn export_pack(&self, library: &Library, path: &Path) -> Result<()> {
        let PackReport {
            best_time,
            warnings,
        } = self.write_pack(library, path)?;
        for warning in &warnings {
            eprintln!("{warning}");
        }
        let mut text = path.display().to_string();
        if let Some(time) = best_time {
            text += &format!(", with a best run of {:.2} s", seconds(time));
        }
        let json = json!({
            "path": path.to_string_lossy(),
            "best_time": best_time.map(seconds).map(json_number),
            "problems": warnings,
        });
        self.output.print(&json, &text)
    }

    fn write_pack(&self, library: &Library, path: &Path) -> Result<PackReport> {
        let gpu = || Gpu::headless().ok();
        if Recording::is_recording_file(&self.scenario) {
            if self.run.is_some() {
                bail!("--run: it goes with a scenario, and a recording is being packed");
            }
            let (recording, _) = load_recording(library, &self.scenario, &self.overrides)?;
            return pack_recording(recording, gpu().as_ref(), path);
        }
        let (_, scenario) = self.overrides.load_scenario(library, &self.scenario)?;
        let source = match &self.run {
            Some(file) => {
                let (recording, _) = load_recording(library, file, &Overrides::default())?;
                RunSource::Tape(recording.tape)
            }
            None => RunSource::Fastest {
                home: library.home().to_owned(),
                inherited: Pack::best_run_in(&self.scenario),
            },
        };
        pack_scenario(&scenario, source, gpu().as_ref(), path)
    }
}
