//! `apsis check` validates presets, recordings, models and shaders.

use super::output::Output;
use super::overrides::Overrides;
use super::replay::load_recording;
use crate::base::builtin;
use crate::session::load_level_with;
use crate::storage::{Library, LoadedPreset, read_shader};
use anyhow::{Result, bail};
use apsis_files::{Preset, is_model_file, load_model};
use apsis_sim::{Level, UnresolvedName};
use clap::Args;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct CheckArgs {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    output: Output,
}

/// What was found in a file. One with problems can still be used, unless reading it failed.
#[derive(Default)]
struct Findings {
    problems: Vec<String>,
    summary: String,
    figures: serde_json::Map<String, Value>,
}

impl CheckArgs {
    pub fn run(&self, library: &Library) -> Result<()> {
        let mut reports = Vec::new();
        let mut lines = Vec::new();
        let mut failures = Vec::new();
        for path in &self.files {
            let checked = self.check(library, path);
            let ok = checked.is_ok();
            let Findings {
                problems,
                summary,
                figures,
            } = match checked {
                Ok(findings) => {
                    for problem in &findings.problems {
                        eprintln!("{problem}");
                    }
                    findings
                }
                Err(error) => {
                    let problems: Vec<_> =
                        format!("{error:#}").lines().map(str::to_owned).collect();
                    failures.extend(problems.clone());
                    Findings {
                        problems,
                        ..Findings::default()
                    }
                }
            };
            lines.push(format!(
                "{}: {}{summary}",
                path.display(),
                if ok { "ok" } else { "refused" }
            ));
            let mut report =
                json!({ "path": path.to_string_lossy(), "ok": ok, "problems": problems });
            for (name, value) in figures {
                report[name] = value;
            }
            reports.push(report);
        }
        self.output.print(&reports.into(), &lines.join("\n"))?;
        if !failures.is_empty() {
            bail!(failures.join("\n"));
        }
        Ok(())
    }

    fn check(&self, library: &Library, path: &Path) -> Result<Findings> {
        match path
            .extension()
            .map(|extension| extension.to_string_lossy().to_lowercase())
            .as_deref()
        {
            _ if is_model_file(path) => {
                let instead = format!("{} is a model", path.display());
                self.overrides.refuse_feel(&instead)?;
                check_model(path)
            }
            Some("wgsl") => {
                let instead = format!("{} is a shader", path.display());
                self.overrides.refuse_feel(&instead)?;
                check_shader(path)
            }
            _ if apsis_files::Recording::is_recording_file(path) => {
                let (recording, problems) = load_recording(library, path, &self.overrides)?;
                Ok(Findings {
                    problems,
                    summary: format!(", a recording of {} ticks", recording.path.len()),
                    ..Findings::default()
                })
            }
            _ => check_preset(
                &self.overrides.load(library, path)?,
                &path.display().to_string(),
            ),
        }
    }
}

fn check_preset(LoadedPreset { preset, text, .. }: &LoadedPreset, file: &str) -> Result<Findings> {
    let mut findings = Findings {
        summary: format!(", a {}", preset.kind().name()),
        ..Findings::default()
    };
    let dangling = match preset {
        Preset::Scenario(scenario) => scenario.unresolved_names(),
        Preset::Cast(cast) => cast.unresolved_names(),
        _ => Vec::new(),
    };
    if let Preset::Scenario(scenario) = preset {
        let rules = load_level_with(scenario, |problem| findings.problems.push(problem))?.rules;
        let level = Level::new(rules.layout.clone(), rules.meshes.clone(), None);
        if let Some(why) = scenario.why_nothing_scores(&level) {
            findings.problems.push(format!("{file}: {why}"));
            findings.summary += " in which nothing can score";
        }
        let pitfalls = apsis_lab::find_pitfalls(&level, &rules.feel);
        findings
            .problems
            .extend(pitfalls.iter().map(|pitfall| format!("{file}: {pitfall}")));
    }
    findings.problems.extend(
        dangling
            .into_iter()
            .map(|UnresolvedName { key, name }| format!("{file}: {key}: the cast has no {name:?}")),
    );
    findings.problems.extend(
        preset
            .unused_keys(text, file)
            .iter()
            .map(ToString::to_string),
    );
    Ok(findings)
}

fn check_model(path: &Path) -> Result<Findings> {
    let model = load_model(path, &|_| true)?;
    let min = model.min.to_array();
    let max = model.max.to_array();
    let figures = [
        ("triangles", json!(model.triangles)),
        ("area", json!(model.area)),
        ("min", json!(min)),
        ("max", json!(max)),
    ];
    Ok(Findings {
        problems: model.missing.iter().map(ToString::to_string).collect(),
        summary: format!(
            ", {} triangles, area {:.6}, from {min:?} to {max:?}",
            model.triangles, model.area
        ),
        figures: figures
            .into_iter()
            .map(|(name, value)| (name.to_owned(), value))
            .collect(),
    })
}

/// It takes the place of the built-in shader of its name, if there is one.
fn check_shader(path: &Path) -> Result<Findings> {
    let mut shaders = builtin::shaders();
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    shaders.0.insert(name.clone(), read_shader(path)?);
    shaders
        .check_against(&builtin::shaders())
        .map_err(|mut error| {
            if error.file == name {
                error.file = path.display().to_string();
            }
            error
        })?;
    Ok(Findings::default())
}
