//! Saves the scenario or a part of it, asking first wherever something would be lost.

use super::dialogs::Dialog;
use super::file_context::FileContext;
use super::opening;
use super::project::Project;
use super::requests::{Loss, SaveRequest, SaveTarget};
use crate::base::builtin::PRESETS;
use crate::storage::{self, LoadedPreset, name_of_file};
use apsis_files::{
    FileKind, Preset, Problem, check_output, loses_comments, resolve_symlinks, unpack,
};
use std::path::Path;

const STILL_OPEN: &str =
    "Your work is still open. Save it under another name, or in another folder.";

struct Written {
    text: String,
    /// The old file had something that the new one lacks, so a copy of it is in the trash.
    has_backup: bool,
}

/// The file that the work came from.
#[derive(Clone, Copy)]
struct SourceFile<'a> {
    /// Its text when it was last read, if that is known.
    text: Option<&'a str>,
}

pub fn save(cx: &mut FileContext<'_>, request: SaveRequest) {
    cx.project.document.end_gesture();
    if let Some(loss) = unaccepted_loss(cx.project, &request) {
        cx.messages.dialog = Some(Dialog::ConfirmLoss(request, loss));
        return;
    }
    unpack_files(cx, &request);
    let Some(preset) = preset_to_save(cx.project, &request) else {
        return;
    };
    match write(
        &cx.user.home,
        &request,
        source_file(cx.project, &request),
        &preset,
    ) {
        Ok(written) => on_saved(cx, request, preset, written),
        Err(problem) => cx
            .messages
            .show_error("Nothing was saved", format!("{problem}\n\n{STILL_OPEN}")),
    }
}

fn preset_to_save(project: &Project, request: &SaveRequest) -> Option<Preset> {
    let scenario = project.document.scenario();
    match request.target {
        SaveTarget::Scenario(_) => Some(scenario.clone().into()),
        SaveTarget::Part(slot) => slot.get(scenario),
    }
}

/// Copies models and images out of their packs, so that what is saved does not depend on those.
fn unpack_files(cx: &mut FileContext<'_>, request: &SaveRequest) {
    let Some(preset) = preset_to_save(cx.project, request) else {
        return;
    };
    let may_write = request.accepted.contains(&Loss::OutsideChange)
        || check_output(&request.path, FileKind::Preset(preset.kind())).is_ok();
    if may_write && let Some(unpacked) = unpack(&preset, &request.path) {
        let document = &mut cx.project.document;
        let mut scenario = document.scenario().clone();
        unpacked.redirect(&mut scenario);
        document.replace("Copy the pack's files", scenario);
        document.end_gesture();
        for problem in unpacked.problems {
            cx.messages.toasts.warn(problem);
        }
    }
}

/// `None` unless the save is to the file that the work came from.
fn source_file<'a>(project: &'a Project, request: &SaveRequest) -> Option<SourceFile<'a>> {
    let (path, text) = match request.target {
        SaveTarget::Scenario(_) => (
            &project.document.path,
            project.document.file_text.as_deref(),
        ),
        SaveTarget::Part(slot) => {
            let source = project.sources.get(&slot)?;
            (&source.path, Some(source.text.as_str()))
        }
    };
    let is_same_file = resolve_symlinks(path.as_ref()?) == resolve_symlinks(&request.path);
    is_same_file.then_some(SourceFile { text })
}

fn unaccepted_loss(project: &Project, request: &SaveRequest) -> Option<Loss> {
    let source = source_file(project, request)?;
    if !request.path.is_file() {
        return None;
    }
    if !request.accepted.contains(&Loss::OutsideChange)
        && has_changed_on_disk(&request.path, source)
    {
        return Some(Loss::OutsideChange);
    }
    let replaces_feel =
        matches!(request.target, SaveTarget::Scenario(_)) && project.document.replaces_own_feel();
    if replaces_feel && !request.accepted.contains(&Loss::OwnFeel) {
        return Some(Loss::OwnFeel);
    }
    None
}

/// A change to its comments alone does not count, as the file is edited in place and they stay.
fn has_changed_on_disk(path: &Path, source: SourceFile<'_>) -> bool {
    let on_disk = Preset::read_text(path).ok();
    if on_disk.as_deref() == source.text {
        return false;
    }
    let parse = |text: Option<&str>| Preset::parse_at(text?, path, &PRESETS).ok();
    let now = parse(on_disk.as_deref());
    now.is_none() || now != parse(source.text)
}

fn write(
    home: &Path,
    request: &SaveRequest,
    source: Option<SourceFile<'_>>,
    preset: &Preset,
) -> Result<Written, Problem> {
    let path = &request.path;
    let kind = FileKind::Preset(preset.kind());
    let on_disk = if path.is_file() {
        Preset::read_text(path).ok()
    } else {
        None
    };
    // Editing an earlier text keeps its comments and its order.
    let edit = |earlier: Option<&str>| preset.patch_toml(earlier?, path, &PRESETS).ok();
    let text = edit(on_disk.as_deref())
        .or_else(|| edit(source?.text))
        .unwrap_or_else(|| preset.to_toml_at(path));
    if on_disk.as_ref() == Some(&text) {
        return Ok(Written {
            text,
            has_backup: false,
        });
    }
    if !request.accepted.contains(&Loss::OutsideChange) {
        check_output(path, kind)?;
    }

    let loses_nothing = source.is_some()
        && request.accepted.is_empty()
        && on_disk.is_some_and(|earlier| !loses_comments(&earlier, &text));
    let has_backup = path.is_file() && !loses_nothing;
    if has_backup {
        storage::trash(home).replace(path, &text)?;
    } else {
        apsis_files::save(path, kind, &text)?;
    }
    Ok(Written { text, has_backup })
}

fn on_saved(cx: &mut FileContext<'_>, request: SaveRequest, preset: Preset, written: Written) {
    let name = name_of_file(&request.path);
    cx.user.library.refresh();
    if written.has_backup {
        cx.messages.notify_trashed(format!(
            "Saved “{name}”. The file as it was is in the trash."
        ));
    } else {
        cx.messages.toasts.info(format!("Saved “{name}”"));
    }
    match request.target {
        SaveTarget::Part(slot) => {
            cx.project.document.set_preset_name(slot, &name);
            let source = LoadedPreset {
                name,
                path: Some(request.path),
                preset,
                text: written.text,
            };
            cx.project.sources.insert(slot, source);
        }
        SaveTarget::Scenario(next) => {
            cx.user.settings.remember_opened(&name, Some(&request.path));
            cx.save_settings();
            let document = &mut cx.project.document;
            document.name = name;
            document.path = Some(request.path);
            document.file_text = Some(written.text);
            document.mark_saved();
            if let Some(next) = next {
                opening::proceed(cx, next);
            }
        }
    }
}
