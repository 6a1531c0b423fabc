//! Gathers what goes in a pack, for the editor and for the command line: a scenario whose models
//! all load, a thumbnail, and the author's run or a recording.

use super::loaded_level::{LoadedLevel, load_level_with};
use super::thumbnail;
use crate::storage::{Author, Origin, best_runs};
use anyhow::{Context, Result, bail};
use apsis_files::{
    BestRun, CourseRun, Pack, PackedRun, Recording, Scenario, check_pack_output, write_pack,
};
use apsis_render::Gpu;
use apsis_sim::{Change, Rules, Tape};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where a pack's run comes from.
pub enum RunSource {
    /// The run of the course's author, if it has one.
    Author { home: PathBuf, origin: Origin },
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
    if let Some(CourseRun { run, time, .. }) = source.run(&level.rules)? {
        report.best_time = Some(time);
        let recording = Recording::from_tape(run.tape(&level.rules), scenario.look.clone());
        packed = Some(PackedRun::Best(recording));
    }
    let thumbnail = thumbnail::draw(scenario, level, gpu)?;
    write_pack(scenario, packed.as_ref(), &thumbnail, path)?;
    Ok(report)
}

/// Writes the run alone, in the form that a built-in course's has.
pub fn save_author_run(scenario: &Scenario, source: RunSource, path: &Path) -> Result<PackReport> {
    let mut report = PackReport::default();
    let level = load_whole_level(scenario, &mut report)?;
    let run = source.run(&level.rules)?;
    let run = run.context("this course has no author's run; finish it, or give one with --run")?;
    run.save(path)?;
    report.best_time = Some(run.time);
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
    fn run(self, rules: &Arc<Rules>) -> Result<Option<CourseRun>> {
        let run = match self {
            Self::Author { home, origin } => {
                let course = CourseRun::course_of(rules);
                match origin.author(&home, rules, &course) {
                    Author::User => best_runs::load(&home, &course),
                    Author::Other(run) => Some(run),
                    Author::Absent => None,
                }
            }
            Self::Tape(tape) => Some(
                BestRun::from_tape(&tape, rules)
                    .context("the recording holds no unaided run that wins this scenario")?,
            ),
        };
        Ok(run.and_then(|run| CourseRun::new(run, rules)))
    }
}
