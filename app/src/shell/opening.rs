//! Opens files and presets, asking first whenever unsaved work would be lost.

use super::dialogs::Dialog;
use super::file_context::FileContext;
use super::launch::LaunchPreset;
use super::requests::PendingAction;
use super::{height_maps, recordings};
use crate::document::objects::ModelRole;
use crate::document::{Document, PresetSlot, defaults};
use crate::editor::{Action, Command, HeightMapTarget, SceneryTarget};
use crate::storage::{LoadedPreset, Origin, RecoveredWork};
use apsis_files::{
    Pack, Preset, PresetKind, Problems, Recording, Scenario, enclosing_pack, is_height_map_file,
    is_model_file,
};
use apsis_planet::SceneryKind;
use std::path::{Path, PathBuf};

/// Opens what the command line asked for, or else the last work, and offers any that a crash left.
pub fn open_at_launch(cx: &mut FileContext<'_>, given: Option<LaunchPreset>) {
    const STEP: &str = "Command line";
    if let Some(LaunchPreset {
        loaded,
        changed,
        feel,
    }) = given
    {
        open_preset(cx, loaded, false);
        let document = &mut cx.project.document;
        if let Some((name, feel)) = feel {
            document.apply_preset(PresetSlot::Feel, &name, feel.into());
        }
        if let Some(slot) = PresetSlot::for_kind(changed.kind(), cx.project.selection.planet) {
            document.edit(STEP, |scenario| slot.set(scenario, changed));
        } else if let Preset::Scenario(scenario) = changed {
            document.replace(STEP, *scenario);
        }
    } else if let Some(last) = &cx.user.settings.last {
        match cx.user.library.load(Path::new(last)) {
            Ok(loaded) => open_preset(cx, loaded, false),
            Err(problems) => cx
                .messages
                .toasts
                .warn(format!("The last work could not be opened. {problems}")),
        }
    }
    cx.messages.dialog = RecoveredWork::find(&cx.user.home).map(Dialog::Recover);
}

/// Opens a model, a height map, a recording, a pack, or a preset by its path or its name.
pub fn open_file(cx: &mut FileContext<'_>, path: &Path) {
    if is_model_file(path) {
        import_model(cx, path, ModelRole::New);
    } else if is_height_map_file(path) {
        let target = HeightMapTarget {
            planet: cx.project.selection.planet,
            layer: None,
        };
        height_maps::import(cx, path, target);
    } else if Recording::is_recording_file(path) {
        confirm_and_proceed(cx, PendingAction::OpenRecording(path.to_owned()));
    } else {
        match cx.user.library.load(path) {
            Ok(loaded) => open_preset(cx, loaded, false),
            Err(problems) => cx
                .messages
                .show_error("This file cannot be opened", problems),
        }
    }
}

/// A scenario replaces the open one, and any other preset is copied into it.
pub fn open_preset(cx: &mut FileContext<'_>, loaded: LoadedPreset, keep_feel: bool) {
    let kind = loaded.preset.kind();
    match PresetSlot::for_kind(kind, cx.project.selection.planet) {
        Some(slot) => {
            cx.project.apply_preset(slot, loaded);
            cx.commands.send(Command::ShowWorkspaceFor(kind));
        }
        None => confirm_and_proceed(cx, PendingAction::Open { loaded, keep_feel }),
    }
}

/// The absolute path of a model, as a scenario holds it. With none, the user has been told why.
fn model_path(cx: &mut FileContext<'_>, path: &Path) -> Option<String> {
    let absolute = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let Some(absolute) = absolute.to_str() else {
        let text = format!(
            "{}: rename it, as a scenario can only name paths that are Unicode",
            path.display()
        );
        cx.messages
            .show_error("This model cannot be imported", text);
        return None;
    };
    Some(absolute.to_owned())
}

/// Gives a kind of scenery its model, which the session then reads in the background.
pub fn import_scenery(cx: &mut FileContext<'_>, path: &Path, target: SceneryTarget) {
    let Some(path) = model_path(cx, path) else {
        return;
    };
    let document = &mut cx.project.document;
    // The scenery may have been edited while the dialog was open.
    let placed = document.scenario().layout.planets.get(target.planet);
    let layer = placed.and_then(|placed| placed.planet.scenery.get(target.layer));
    if layer.is_some_and(|layer| layer.kind == SceneryKind::Model) {
        cx.project.session.models.reload(&path);
        document.edit("Scatter a model", |scenario| {
            scenario.layout.planets[target.planet].planet.scenery[target.layer].path = path;
        });
    }
}

/// Reads a model in the background. The level changes only once it has loaded.
pub fn import_model(cx: &mut FileContext<'_>, path: &Path, role: ModelRole) {
    let Some(absolute) = model_path(cx, path) else {
        return;
    };
    cx.project.start_import(&absolute, role);
    cx.commands
        .send(Command::ShowWorkspaceFor(PresetKind::Scenario));
}

/// Closes the document for `next`, after asking about any unsaved changes.
pub fn confirm_and_proceed(cx: &mut FileContext<'_>, next: PendingAction) {
    if cx.project.document.is_unsaved() {
        cx.messages.dialog = Some(Dialog::Unsaved(next));
    } else {
        proceed(cx, next);
    }
}

/// Closes the document for `next`, without asking.
pub fn proceed(cx: &mut FileContext<'_>, next: PendingAction) {
    let mut file = None;
    let (document, keep_feel) = match next {
        PendingAction::Quit => {
            cx.project.may_close = true;
            cx.egui.send_viewport_cmd(egui::ViewportCommand::Close);
            return;
        }
        PendingAction::OpenRecording(path) => {
            let task = recordings::open(cx.egui, path, cx.project.document.scenario());
            cx.commands.send(Command::StartTask(task));
            return;
        }
        PendingAction::New {
            on_planet,
            keep_feel,
        } => {
            cx.commands
                .send(Command::ShowWorkspaceFor(PresetKind::Scenario));
            (new_document(cx, on_planet), keep_feel)
        }
        PendingAction::Open { loaded, keep_feel } => {
            cx.user
                .settings
                .remember_opened(&loaded.name, loaded.path.as_deref());
            cx.save_settings();
            file.clone_from(&loaded.path);
            (load_document(cx, loaded), keep_feel)
        }
    };
    match document {
        Ok(mut document) => {
            cx.project
                .sources
                .retain(|slot, _| keep_feel && *slot == PresetSlot::Feel);
            if keep_feel {
                document.take_feel_from(&cx.project.document);
            }
            cx.set_document(document);
            let Some(file) = file else { return };
            cx.project.set_origin(Origin::of_file(&file));
            if Pack::best_run_in(&file).is_some() {
                let text = "The author's run races you as a ghost.".to_owned();
                cx.messages
                    .toasts
                    .info_with_button(text, "Watch it", Action::WatchBestRun);
            }
        }
        Err(problems) => cx
            .messages
            .show_error("This scenario cannot be opened", problems),
    }
}

fn new_document(cx: &FileContext<'_>, on_planet: bool) -> Result<Document, Problems> {
    let scenario = if on_planet {
        defaults::new_planet_level()?
    } else {
        defaults::new_flat_level()?
    };
    Ok(cx.new_document("untitled".to_owned(), None, scenario))
}

fn load_document(cx: &FileContext<'_>, mut loaded: LoadedPreset) -> Result<Document, Problems> {
    // The file may have been saved since it was picked.
    if let Some(path) = &loaded.path {
        loaded = LoadedPreset::from_file(path)?;
    }
    let scenario: Scenario = loaded.clone().into_part()?;
    // A pack is never written to, so saving asks for a name, as it does for a built-in scenario.
    let is_packed = |path: &PathBuf| Pack::is_pack_file(path) || enclosing_pack(path).is_some();
    let path = loaded.path.filter(|path| !is_packed(path));
    let mut document = cx.new_document(loaded.name, path, scenario);
    if document.path.is_some() {
        document.file_text = Some(loaded.text);
    }
    Ok(document)
}

pub fn recover(cx: &mut FileContext<'_>, work: RecoveredWork) {
    let scenario = match work.load() {
        Ok(scenario) => scenario,
        Err(problems) => {
            cx.messages
                .show_error("This work cannot be recovered", problems);
            return;
        }
    };
    let saved = work
        .original
        .as_deref()
        .and_then(|path| cx.user.library.load(path).ok()?.into_part().ok());
    let mut document = cx.new_document(work.name.clone(), work.original.clone(), scenario);
    document.set_saved(saved);
    document.file_text = work.file_text();
    cx.set_document(document);
    // The old copy goes only once this editor has one of its own.
    match cx.project.write_recovery_now() {
        Ok(()) => work.discard(),
        Err(problem) => cx.messages.toasts.warn(problem),
    }
}
