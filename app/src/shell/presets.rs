//! Manages the user's own presets and shaders, and reports how that went.

use super::file_context::FileContext;
use super::messages::Messages;
use crate::editor::Action;
use crate::storage::PresetEntry;
use std::path::Path;

pub fn rename(cx: &mut FileContext<'_>, entry: &PresetEntry, name: &str) {
    let Some(old_path) = &entry.path else { return };
    let document = &mut cx.project.document;
    match cx.user.library.rename(entry.kind, old_path, name) {
        Ok(new_path) if document.path.as_ref() == Some(old_path) => {
            cx.user.settings.remember_opened(name, Some(&new_path));
            document.name = name.to_owned();
            document.path = Some(new_path);
        }
        Ok(_) => {
            document.on_preset_renamed(&entry.name, name);
            cx.project.pins.on_preset_renamed(&entry.name, name);
        }
        Err(problem) => cx
            .messages
            .show_error("The preset was not renamed", problem),
    }
}

pub fn duplicate(cx: &mut FileContext<'_>, entry: &PresetEntry) {
    match cx.user.library.duplicate(entry) {
        Ok(name) => cx.messages.toasts.info(format!("Made “{name}”")),
        Err(why) => cx.messages.show_error("The preset was not copied", why),
    }
}

pub fn delete(cx: &mut FileContext<'_>, entry: &PresetEntry) {
    let Some(path) = &entry.path else { return };
    match cx.user.library.delete(entry.kind, path) {
        Ok(trashed) => {
            let text = format!("Deleted “{}”", trashed.name);
            cx.messages
                .toasts
                .info_with_button(text, "Undo", Action::RestorePreset);
            cx.user.trashed.push(trashed);
        }
        Err(problem) => cx
            .messages
            .show_error("The preset was not deleted", problem),
    }
}

/// Brings back the preset that was deleted last.
pub fn restore(cx: &mut FileContext<'_>) {
    let Some(trashed) = cx.user.trashed.pop() else {
        return;
    };
    match cx.user.library.restore(&trashed) {
        Ok(name) => cx.messages.toasts.info(format!("Restored “{name}”")),
        Err(problem) => cx
            .messages
            .show_error("The preset was not restored", problem),
    }
}

pub fn show_folder(messages: &mut Messages, folder: &Path) {
    let has_opened = std::fs::create_dir_all(folder).is_ok() && opener::open(folder).is_ok();
    let folder = folder.display();
    messages.toasts.info(if has_opened {
        format!("Showing {folder}")
    } else {
        format!("No file manager answered. The folder is {folder}")
    });
}

pub fn edit_shader(cx: &mut FileContext<'_>, name: &str) {
    match cx.user.shaders.user_copy(name) {
        Ok(path) if opener::open(&path).is_ok() => cx
            .messages
            .toasts
            .info(format!("Opening {}", path.display())),
        Ok(path) => cx.messages.toasts.warn(format!(
            "No text editor answered. Open this file in yours: {}",
            path.display()
        )),
        Err(problem) => cx.messages.show_error("The shader was not opened", problem),
    }
}

pub fn reset_shader(cx: &mut FileContext<'_>, name: &str) {
    match cx.user.shaders.reset(name) {
        Ok(()) => cx.messages.toasts.info(format!(
            "{name} is the built-in one again. Yours is in the trash folder."
        )),
        Err(problem) => cx.messages.show_error("The shader was not reset", problem),
    }
}
