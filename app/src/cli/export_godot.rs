//! `apsis export --godot` writes a Godot project, and asks before it replaces the user's changes.

use super::output::Output;
use crate::session::plan_godot_export;
use anyhow::{Result, bail};
use apsis_files::{ChangedFiles, GodotProject, GodotUpdate, Scenario};
use clap::Args;
use serde_json::json;
use std::io::{IsTerminal, stdin};
use std::path::Path;

#[derive(Args)]
pub struct GodotArgs {
    /// Replace files that both you and this export have changed, without asking.
    #[arg(long, requires = "godot", conflicts_with_all = ["keep", "out"])]
    replace: bool,
    /// Keep files in the Godot project that you have changed, and update the rest.
    #[arg(long, requires = "godot", conflicts_with = "out")]
    keep: bool,
}

impl GodotArgs {
    pub fn export(
        &self,
        name: &str,
        scenario: &Scenario,
        folder: &Path,
        output: &Output,
    ) -> Result<()> {
        let update = plan_godot_export(name, scenario, folder, |problem| eprintln!("{problem}"))?;
        let answer = self.answer(&update)?;
        let kept = update.kept(answer);
        let written = update.write(answer)?;

        let scene = GodotUpdate::scene_path();
        let mut text = format!(
            "{}: a Godot 4 project, whose level is {scene}. Files written: {written}.\n",
            folder.display()
        );
        for path in &kept {
            text += &format!("Kept your changes to {path}\n");
        }
        text += GodotProject::LEFT_OUT;
        let json = json!({
            "path": folder.to_string_lossy(),
            "scene": scene,
            "written": written,
            "kept": kept,
            "left_out": GodotProject::LEFT_OUT,
        });
        output.print(&json, &text)
    }

    fn answer(&self, update: &GodotUpdate) -> Result<ChangedFiles> {
        if self.replace {
            return Ok(ChangedFiles::Replace);
        }
        if self.keep || update.conflicts.is_empty() {
            return Ok(ChangedFiles::Keep);
        }
        let changed = format!(
            "{}: {}\n  {}",
            update.folder.display(),
            update.conflicts_heading(),
            update.conflicts.join("\n  ")
        );
        if !stdin().is_terminal() {
            bail!("{changed}\nNothing was written. Add --keep to update the rest, or --replace.");
        }
        eprint!("{changed}\nKeep them and update the rest (k), replace them (r), or stop? ");
        let mut reply = String::new();
        stdin().read_line(&mut reply)?;
        match reply.trim().to_lowercase().as_str() {
            "k" | "keep" => Ok(ChangedFiles::Keep),
            "r" | "replace" => Ok(ChangedFiles::Replace),
            _ => bail!("Nothing was written."),
        }
    }
}
