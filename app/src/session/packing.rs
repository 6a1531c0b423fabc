//! Gathers what goes in a pack, for the editor and for the command line: a scenario whose models
//! all load, a thumbnail, and the best run or a recording.

use super::loaded_level::{LoadedLevel, load_level_with};
use super::thumbnail;
use crate::storage::best_runs;
use anyhow::{Context, Result, bail};
use apsis_files::{BestRun, Pack, PackedRun, Recording, Scenario, check_pack_output, write_pack};
use apsis_render::Gpu;
use apsis_sim::{Change, Rules, Tape};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where a pack's best run comes from.
pub enum RunSource {
    /// The faster of the user's own and that of the pack that the scenario came from, if any wins.
    Fastest {
        home: PathBuf,
        inherited: Option<PathBuf>,
    },
    /// The fastest win on this tape, which must have one.
    Tape(Tape),
}

#[derive(Default)]
pub struct PackReport {
    /// That of its best run, in ticks.
    pub best_time: Option<u32>,
    /// The materials and textures that its models lack.
    pub warnings: Vec<String>,
}

/// With no `gpu`, the thumbnail is a plainer one.
pub fn pack_scenario(
    scenario: &Scenario,
    source: RunSource,
    gpu: Option<&Gpu>,
    path: &Path,
) -> Result<PackReport> {
    check_pack_output(scenario, path)?;
    let mut report = PackReport::default();
    let level = load_whole_level(scenario, &mut report)?;
    let mut packed = None;
    if let Some(run) = source.best_run(&level.rules)? {
        report.best_time = run.play(&level.rules, |_| {});
        let recording = Recording::from_tape(run.tape(&level.rules), scenario.look.clone());
        packed = Some(PackedRun::Best(recording));
    }
    let thumbnail = thumbnail::draw(scenario, level, gpu)?;
    write_pack(scenario, packed.as_ref(), &thumbnail, path)?;
    Ok(report)
}

/// The pack's scenario is the recording's, as its last edit left it.
pub fn pack_recording(recording: Recording, gpu: Option<&Gpu>, path: &Path) -> Result<PackReport> {
    let mut rules = &recording.tape.rules;
    for (_, change) in &recording.tape.changes {
        if let Change::Edit(edited) = change {
            rules = edited;
        }
    }
    let scenario = Scenario::from_rules(rules, recording.look.clone());
    check_pack_output(&scenario, path)?;
    let mut report = PackReport::default();
    let level = load_whole_level(&scenario, &mut report)?;
    let thumbnail = thumbnail::draw(&scenario, level, gpu)?;
    let packed = PackedRun::Recording(recording);
    write_pack(&scenario, Some(&packed), &thumbnail, path)?;
    Ok(report)
}

/// Packs it if the path ends in `.zip`. `gpu` is called only then.
pub fn save_recording(
    recording: Recording,
    gpu: impl FnOnce() -> Option<Gpu>,
    path: &Path,
) -> Result<()> {
    if Pack::has_extension(path) {
        pack_recording(recording, gpu().as_ref(), path)?;
    } else {
        recording.save(path)?;
    }
    Ok(())
}

/// Whoever gets the pack could not mend a missing model or height map, so either is an error.
fn load_whole_level(scenario: &Scenario, report: &mut PackReport) -> Result<LoadedLevel> {
    if let Some(problem) = scenario.height_map_problems().pop() {
        bail!(problem);
    }
    let mut level = load_level_with(scenario, |warning| report.warnings.push(warning))?;
    if let Some(problem) = level.placeholders.pop() {
        bail!("{problem}; a pack needs every model");
    }
    Ok(level)
}

impl RunSource {
    fn best_run(self, rules: &Arc<Rules>) -> Result<Option<BestRun>> {
        match self {
            Self::Fastest { home, inherited } => {
                let files = inherited.into_iter().chain([best_runs::path(&home, rules)]);
                let runs = files.filter_map(|file| best_runs::load(&file, rules));
                Ok(runs.min_by_key(|(_, time)| *time).map(|(run, _)| run))
            }
            Self::Tape(tape) => BestRun::from_tape(&tape, rules)
                .context("the recording holds no unaided run that wins this scenario")
                .map(Some),
        }
    }
}
