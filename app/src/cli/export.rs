//! `apsis export` writes a scenario in a form that can leave this machine.

use super::export_godot::GodotArgs;
use super::output::{Output, json_number};
use super::overrides::Overrides;
use super::replay::load_recording;
use crate::session::export_level;
use crate::session::packing::{
    PackReport, RunSource, pack_recording, pack_scenario, save_author_run,
};
use crate::storage::{Library, Origin};
use anyhow::{Result, bail};
use apsis_files::{CourseRun, Pack, Recording};
use apsis_render::Gpu;
use apsis_sim::seconds;
use clap::{ArgGroup, Args};
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(Args)]
#[command(group(ArgGroup::new("destination").args(["out", "godot"]).required(true)))]
pub struct ExportArgs {
    /// A scenario, by path or by name; or a recording, to pack with its models.
    scenario: PathBuf,
    /// The file to write: a pack (.zip), the level as a model (.glb), or the author's run alone (.run).
    #[arg(short, long = "output", value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write a playable Godot 4 project in this folder, or update the one that is there.
    #[arg(long, value_name = "DIR", conflicts_with = "run")]
    godot: Option<PathBuf>,
    #[command(flatten)]
    godot_options: GodotArgs,
    /// Take the author's run from this recording.
    #[arg(long, value_name = "FILE")]
    run: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    output: Output,
}

impl ExportArgs {
    pub fn run(&self, library: &Library) -> Result<()> {
        if let Some(folder) = &self.godot {
            let (name, scenario) = self
                .overrides
                .load_named_scenario(library, &self.scenario)?;
            return self
                .godot_options
                .export(&name, &scenario, folder, &self.output);
        }
        let path = &self.out.clone().unwrap_or_default();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some(Pack::EXTENSION) => self.report(self.write_pack(library, path)?, path),
            Some(CourseRun::EXTENSION) => self.report(self.write_run(library, path)?, path),
            Some("glb") => self.export_model(library, path),
            _ => bail!(
                "{}: end its name in .zip for a pack, in .glb for a model, or in .run for the author's run",
                path.display()
            ),
        }
    }

    fn export_model(&self, library: &Library, path: &Path) -> Result<()> {
        if self.run.is_some() {
            bail!("--run: only a pack holds a run");
        }
        let (_, scenario) = self.overrides.load_scenario(library, &self.scenario)?;
        export_level(&scenario, path, |problem| eprintln!("{problem}"))?;
        let json = json!({ "path": path.to_string_lossy() });
        self.output.print(&json, &path.display().to_string())
    }

    fn report(&self, report: PackReport, path: &Path) -> Result<()> {
        let PackReport {
            best_time,
            warnings,
        } = report;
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
        pack_scenario(&scenario, self.run_source(library)?, gpu().as_ref(), path)
    }

    fn write_run(&self, library: &Library, path: &Path) -> Result<PackReport> {
        let (_, scenario) = self.overrides.load_scenario(library, &self.scenario)?;
        save_author_run(&scenario, self.run_source(library)?, path)
    }

    fn run_source(&self, library: &Library) -> Result<RunSource> {
        let Some(file) = &self.run else {
            return Ok(RunSource::Author {
                home: library.home().to_owned(),
                origin: Origin::of_file(&self.scenario),
            });
        };
        let (recording, _) = load_recording(library, file, &Overrides::default())?;
        Ok(RunSource::Tape(recording.tape))
    }
}
