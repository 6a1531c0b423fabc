//! Exporting a Godot project from the editor, and the question before it replaces the user's changes.

use crate::editor::{BackgroundTask, Command};
use crate::session::plan_godot_export;
use crate::ui::modal::question;
use apsis_files::{ChangedFiles, GodotProject, GodotUpdate, Scenario};
use egui::{Context, Ui};
use std::path::PathBuf;

const TASK: &str = "Exporting";
const FAILED: &str = "Nothing was exported";
/// The question names no more files than this.
const MAX_LISTED: usize = 8;

/// It writes the project at once, unless it has to ask first.
pub fn start(
    ctx: &Context,
    name: String,
    scenario: Box<Scenario>,
    folder: PathBuf,
) -> BackgroundTask {
    BackgroundTask::start(ctx, TASK, move |reporter| {
        let warn = |problem| reporter.send(Command::Warn(problem));
        match plan_godot_export(&name, &scenario, &folder, warn) {
            Ok(update) if update.conflicts.is_empty() => write(update, ChangedFiles::Keep),
            Ok(update) => Command::ConfirmGodotUpdate(Box::new(update)),
            Err(problem) => Command::error(FAILED, problem),
        }
    })
}

pub fn finish(ctx: &Context, update: GodotUpdate, changed: ChangedFiles) -> BackgroundTask {
    BackgroundTask::start(ctx, TASK, move |_| write(update, changed))
}

fn write(update: GodotUpdate, changed: ChangedFiles) -> Command {
    let mut text = format!("Wrote {}", update.folder.display());
    match update.kept(changed).as_slice() {
        [] => {}
        [path] => text += &format!(", and kept your changes to {path}"),
        paths => text += &format!(", and kept your changes to {} files", paths.len()),
    }
    match update.write(changed) {
        Ok(_) => Command::Notify(format!("{text}. {}", GodotProject::LEFT_OUT)),
        Err(problem) => Command::error("The export was not finished", problem),
    }
}

/// `None` until it is answered, and then `Some(None)` if the user has cancelled.
pub fn ask(ui: &mut Ui, update: &GodotUpdate) -> Option<Option<ChangedFiles>> {
    let conflicts = &update.conflicts;
    let mut text = format!("{}\n", update.conflicts_heading());
    for path in conflicts.iter().take(MAX_LISTED) {
        text += &format!("\n{path}");
    }
    if conflicts.len() > MAX_LISTED {
        text += &format!("\nand {} more", conflicts.len() - MAX_LISTED);
    }
    let labels = ["Keep mine", "Replace them", "Cancel"];
    let answers = [Some(ChangedFiles::Keep), Some(ChangedFiles::Replace), None];
    question(
        ui,
        "Replace your changes in the Godot project?",
        &text,
        &labels,
    )
    .map(|index| answers[index])
}
