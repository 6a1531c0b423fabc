//! Reloads the scenario, presets, models, height maps and shaders when other programs change their files.

use super::dialogs::Dialog;
use super::file_context::FileContext;
use super::project::Project;
use super::requests::ChangedFile;
use crate::document::PresetSlot;
use crate::storage::{LoadedPreset, UserData};
use apsis_files::{Preset, PresetKind, Problems, Scenario, resolve_symlinks};
use std::path::{Path, PathBuf};

pub fn watched_folders(project: &Project, user: &UserData) -> Vec<PathBuf> {
    let mut folders: Vec<_> = PresetKind::ALL
        .iter()
        .map(|kind| user.library.folder_of(*kind))
        .collect();
    let sources = project
        .sources
        .values()
        .filter_map(|source| source.path.as_deref());
    let height_maps = project
        .document
        .scenario()
        .height_map_paths()
        .map(Path::new);
    for path in sources
        .chain(project.document.path.as_deref())
        .chain(height_maps)
    {
        // The target of a link is changed in its own folder.
        for file in [path, &resolve_symlinks(path)] {
            if let Some(folder) = file.parent() {
                folders.push(folder.to_owned());
            }
        }
    }
    folders.extend(project.session.models.source_folders().into_iter().cloned());
    folders.push(user.shaders.folder.clone());
    folders
}

/// Call when something in a watched folder has changed.
pub fn reload_changed(cx: &mut FileContext<'_>) {
    cx.project.session.models.reload_changed();
    // These come first, or a changed image would pass for a change to the file that names it.
    cx.project.document.reload_height_maps();
    for source in cx.project.sources.values_mut() {
        source.preset.load_height_maps();
    }
    cx.user.shaders.read_files();
    cx.user.library.refresh();
    if let Some(path) = cx.project.document.path.clone() {
        cx.messages.toasts.dismiss_warnings_about(&path);
        match check_scenario(cx, &path) {
            Ok(()) => {}
            Err(_) if !path.exists() => cx.project.document.set_saved(None),
            Err(problems) => cx.messages.toasts.warn(problems),
        }
    }
    for (slot, source) in cx.project.sources.clone() {
        if let Err(problems) = check_part(cx, slot, source) {
            cx.messages.toasts.warn(problems);
        }
    }
}

fn check_scenario(cx: &mut FileContext<'_>, path: &Path) -> Result<(), Problems> {
    let loaded = LoadedPreset::from_file(path)?;
    let scenario: Scenario = loaded.clone().into_part()?;
    let document = &mut cx.project.document;
    if Some(&scenario) == document.saved() {
        return Ok(());
    }
    let has_edits = document.is_unsaved() && scenario != *document.scenario();
    document.set_saved(Some(scenario));
    reload_or_ask(cx, ChangedFile { loaded, slot: None }, has_edits);
    Ok(())
}

fn check_part(
    cx: &mut FileContext<'_>,
    slot: PresetSlot,
    source: LoadedPreset,
) -> Result<(), Problems> {
    let Some(path) = &source.path else {
        return Ok(());
    };
    if cx.project.document.preset_name(slot) != Some(&source.name) || !path.exists() {
        return Ok(());
    }
    let loaded = cx.user.library.load(path)?;
    if loaded.preset == source.preset || loaded.preset.kind() != slot.kind() {
        return Ok(());
    }
    // The old text stays until it is reloaded, so that a save still asks about the change.
    cx.project.sources.insert(
        slot,
        LoadedPreset {
            text: source.text,
            ..loaded.clone()
        },
    );
    let has_edits = cx.project.document.differs_from_preset(slot);
    reload_or_ask(
        cx,
        ChangedFile {
            loaded,
            slot: Some(slot),
        },
        has_edits,
    );
    Ok(())
}

fn reload_or_ask(cx: &mut FileContext<'_>, changed: ChangedFile, has_edits: bool) {
    if has_edits {
        cx.messages.dialog = Some(Dialog::Reload(changed));
    } else {
        reload(cx, changed);
    }
}

pub fn reload(cx: &mut FileContext<'_>, ChangedFile { loaded, slot }: ChangedFile) {
    cx.messages
        .toasts
        .info(format!("Reloaded “{}”", loaded.name));
    if let Some(slot) = slot {
        cx.project.apply_preset(slot, loaded);
    } else if let Preset::Scenario(scenario) = loaded.preset {
        cx.project.document.replace("Reload", *scenario);
        cx.project.document.file_text = Some(loaded.text);
    }
}
