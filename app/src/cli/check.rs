//! `apsis check`

use super::output::Output;
use super::overrides::{Overrides, load_models};
use crate::base::builtin;
use crate::storage::{Library, LoadedPreset};
use anyhow::{Result, bail};
use apsis_files::{Preset, load_obj, read_text};
use apsis_sim::Level;
use clap::Args;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Check {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    output: Output,
}

/// A file that can be used, though things that it names may be missing.
#[derive(Default)]
struct Usable {
    missing: Vec<String>,
    summary: String,
    figures: serde_json::Map<String, Value>,
}

impl Check {
    pub fn run(&self, library: &Library) -> Result<()> {
        let mut reports = Vec::new();
        let mut lines = Vec::new();
        let mut failures = Vec::new();
        for path in &self.files {
            let checked = self.check(library, path);
            let ok = checked.is_ok();
            let failed = |error: anyhow::Error| Usable {
                missing: format!("{error:#}").lines().map(str::to_owned).collect(),
                ..Usable::default()
            };
            let Usable {
                missing: problems,
                summary,
                figures,
            } = checked.unwrap_or_else(failed);
            if ok {
                for problem in &problems {
                    eprintln!("{problem}");
                }
            } else {
                failures.extend(problems.clone());
            }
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
        self.output.print(reports.into(), || lines.join("\n"))?;
        if !failures.is_empty() {
            bail!(failures.join("\n"));
        }
        Ok(())
    }

    fn check(&self, library: &Library, path: &Path) -> Result<Usable> {
        match path
            .extension()
            .map(|ending| ending.to_string_lossy().to_lowercase())
            .as_deref()
        {
            Some("obj") => model(path),
            Some("wgsl") => shader(path),
            _ if apsis_files::Recording::is_at(path) => {
                let (recording, missing) = super::replay::load(path, &self.overrides)?;
                Ok(Usable {
                    missing,
                    summary: format!(", a recording of {} ticks", recording.path.len()),
                    ..Usable::default()
                })
            }
            _ => preset(
                &self.overrides.load(library, path)?,
                &path.display().to_string(),
            ),
        }
    }
}

fn preset(LoadedPreset { preset, text, .. }: &LoadedPreset, file: &str) -> Result<Usable> {
    let mut usable = Usable {
        summary: format!(", a {}", preset.kind().word()),
        ..Usable::default()
    };
    let loose = match preset {
        Preset::Scenario(scenario) => scenario.unresolved_names(),
        Preset::Cast(cast) => cast.unresolved_names(),
        _ => Vec::new(),
    };
    if let Preset::Scenario(scenario) = preset {
        let (rules, _) = load_models(scenario, &mut |problem| usable.missing.push(problem))?;
        let level = Level::new(rules.layout.clone(), rules.meshes.clone(), None);
        if let Some(why) = scenario.why_nothing_scores(&level) {
            usable.missing.push(format!("{file}: {why}"));
            usable.summary += " in which nothing can score";
        }
    }
    usable.missing.extend(
        loose
            .into_iter()
            .map(|apsis_sim::UnresolvedName { key, name }| {
                format!("{file}: {key}: the cast has no {name:?}")
            }),
    );
    usable.missing.extend(
        preset
            .unused_keys(text, file)
            .iter()
            .map(ToString::to_string),
    );
    Ok(usable)
}

fn model(path: &Path) -> Result<Usable> {
    let obj = load_obj(path, &|_| true)?;
    let min = obj.min.to_array();
    let max = obj.max.to_array();
    let figures = [
        ("triangles", json!(obj.triangles)),
        ("area", json!(obj.area)),
        ("min", json!(min)),
        ("max", json!(max)),
    ];
    Ok(Usable {
        missing: obj.missing.iter().map(ToString::to_string).collect(),
        summary: format!(
            ", {} triangles, area {:.6}, from {min:?} to {max:?}",
            obj.triangles, obj.area
        ),
        figures: figures
            .into_iter()
            .map(|(name, value)| (name.to_owned(), value))
            .collect(),
    })
}

/// It takes the place of the built-in shader of its name, if there is one.
fn shader(path: &Path) -> Result<Usable> {
    let mut shaders = builtin::shaders();
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    shaders.0.insert(name.clone(), read_text(path, 1)?);
    shaders
        .check_against(&builtin::shaders())
        .map_err(|mut error| {
            if error.file == name {
                error.file = path.display().to_string();
            }
            error
        })?;
    Ok(Usable::default())
}
