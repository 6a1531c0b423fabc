//! The modal dialogs. They change nothing themselves, but return what the user answered.

use super::godot_export;
use super::name_dialog::{NameDialog, NameOutcome, NameTarget};
use super::path_dialog::{PathDialog, PathOutcome, PathPurpose};
use super::requests::{ChangedFile, Loss, PendingAction, SaveRequest};
use crate::document::Document;
use crate::input::{Bindings, Control};
use crate::storage::{Library, PresetEntry, RecoveredWork, UserData, name_of_file};
use crate::ui::buttons::key_hint;
use crate::ui::modal::{button_row, question};
use crate::ui::theme;
use apsis_files::{ChangedFiles, GodotUpdate};
use egui::{Id, Key, Modal, Modifiers, Ui};
use std::path::PathBuf;

pub enum Dialog {
    Unsaved(PendingAction),
    Name(NameDialog),
    Path(PathDialog),
    /// A file has changed under edits that are not in it.
    Reload(ChangedFile),
    ConfirmLoss(SaveRequest, Loss),
    ConfirmGodotUpdate(Box<GodotUpdate>),
    Recover(RecoveredWork),
    Error {
        title: &'static str,
        text: String,
    },
    Controls,
}

pub enum DialogAnswer {
    SaveThen(PendingAction),
    /// Go on without saving.
    Proceed(PendingAction),
    Save(SaveRequest),
    /// With the new name.
    Rename(PresetEntry, String),
    Reload(ChangedFile),
    Recover(RecoveredWork),
    Path(PathPurpose, PathBuf),
    UpdateGodot(Box<GodotUpdate>, ChangedFiles),
}

/// What follows a frame of a dialog.
enum Next {
    Show(Dialog),
    Close,
    Answer(DialogAnswer),
}

/// Shows the open dialog, if there is one, and closes it once it has been answered.
pub fn show(
    ui: &Ui,
    open: &mut Option<Dialog>,
    document: &Document,
    user: &UserData,
) -> Option<DialogAnswer> {
    let dialog = open.take()?;
    let frame = egui::Frame::window(ui.style()).inner_margin(20);
    let modal = Modal::new(Id::unique("dialog"))
        .frame(frame)
        .show(ui.ctx(), |ui| {
            ui.set_width(match dialog {
                Dialog::Error { .. } | Dialog::Path(_) | Dialog::Controls => 560.0,
                Dialog::Unsaved(_) | Dialog::ConfirmLoss(..) | Dialog::ConfirmGodotUpdate(_) => {
                    440.0
                }
                _ => 400.0,
            });
            ui.spacing_mut().item_spacing.y = 8.0;
            contents(ui, dialog, document, user)
        });
    // Only Escape dismisses it. A click beside it is too easily an accident.
    let is_dismissed = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    match modal.inner {
        Next::Answer(answer) => return Some(answer),
        Next::Show(dialog) if !is_dismissed => *open = Some(dialog),
        Next::Show(_) | Next::Close => {}
    }
    None
}

fn contents(ui: &mut Ui, dialog: Dialog, document: &Document, user: &UserData) -> Next {
    match dialog {
        Dialog::Unsaved(next) => unsaved(ui, next, document),
        Dialog::Name(dialog) => match dialog.show(ui, document, &user.library) {
            NameOutcome::Open(dialog) => Next::Show(Dialog::Name(dialog)),
            NameOutcome::Cancelled => Next::Close,
            NameOutcome::Save(request) => Next::Answer(DialogAnswer::Save(request)),
            NameOutcome::Rename(entry, name) => Next::Answer(DialogAnswer::Rename(entry, name)),
            NameOutcome::ChooseFolder(target, name) => {
                let purpose = PathPurpose::Save { name, target };
                Next::Show(Dialog::Path(PathDialog::new(purpose, &user.settings)))
            }
        },
        Dialog::Path(mut dialog) => match dialog.show(ui) {
            PathOutcome::Open => Next::Show(Dialog::Path(dialog)),
            PathOutcome::Cancelled => Next::Close,
            PathOutcome::Chosen(path) => Next::Answer(DialogAnswer::Path(dialog.purpose, path)),
        },
        Dialog::Reload(changed) => reload(ui, changed),
        Dialog::ConfirmLoss(request, loss) => confirm_loss(ui, request, loss, &user.library),
        Dialog::ConfirmGodotUpdate(update) => match godot_export::ask(ui, &update) {
            None => Next::Show(Dialog::ConfirmGodotUpdate(update)),
            Some(None) => Next::Close,
            Some(Some(changed)) => Next::Answer(DialogAnswer::UpdateGodot(update, changed)),
        },
        Dialog::Recover(work) => recover(ui, work),
        Dialog::Error { title, ref text } => match question(ui, title, text, &["OK"]) {
            Some(_) => Next::Close,
            None => Next::Show(dialog),
        },
        Dialog::Controls => {
            controls(ui, &user.settings.bindings);
            match button_row(ui, &["Close"], true) {
                Some(_) => Next::Close,
                None => Next::Show(dialog),
            }
        }
    }
}

fn unsaved(ui: &mut Ui, mut next: PendingAction, document: &Document) -> Next {
    const SAVE: &str = "Save";
    const TAKE_FEEL: &str = "Take the feel along";
    const CANCEL: &str = "Cancel";
    let title = format!("Save the changes to “{}”?", document.name);
    let mut text = "They are lost if you go on without saving.".to_owned();
    let mut labels = vec![SAVE, "Don't save", CANCEL];
    let offers_feel = next.keep_feel_mut().is_some() && document.has_unsaved_feel();
    if offers_feel {
        text += " You can take the feel along as it now is, and leave the rest unsaved.";
        labels.insert(1, TAKE_FEEL);
    }
    match question(ui, &title, &text, &labels).map(|index| labels[index]) {
        None => Next::Show(Dialog::Unsaved(next)),
        Some(SAVE) => Next::Answer(DialogAnswer::SaveThen(next)),
        Some(CANCEL) => Next::Close,
        Some(label) => {
            if offers_feel && let Some(keep_feel) = next.keep_feel_mut() {
                *keep_feel = label == TAKE_FEEL;
            }
            Next::Answer(DialogAnswer::Proceed(next))
        }
    }
}

fn reload(ui: &mut Ui, changed: ChangedFile) -> Next {
    let title = format!("“{}” was changed by another program", changed.loaded.name);
    let text = "You have edits that are not in the file. Reloading can be undone.";
    match question(ui, &title, text, &["Keep my edits", "Reload"]) {
        None => Next::Show(Dialog::Reload(changed)),
        Some(0) => Next::Close,
        Some(_) => Next::Answer(DialogAnswer::Reload(changed)),
    }
}

fn recover(ui: &mut Ui, work: RecoveredWork) -> Next {
    let text = format!(
        "Apsis stopped before the changes to “{}” were saved. A copy was kept.",
        work.name
    );
    match question(
        ui,
        "Recover unsaved work?",
        &text,
        &["Recover", "Discard it", "Later"],
    ) {
        None => Next::Show(Dialog::Recover(work)),
        Some(0) => Next::Answer(DialogAnswer::Recover(work)),
        Some(1) => {
            work.discard();
            Next::Close
        }
        Some(_) => Next::Close,
    }
}

fn confirm_loss(ui: &mut Ui, mut request: SaveRequest, loss: Loss, library: &Library) -> Next {
    let name = name_of_file(&request.path);
    let (title, text, replace) = match loss {
        Loss::OutsideChange => (
            format!("“{name}” has changed on disk"),
            "Saving would replace changes that were made outside this editor. \
             If you replace the file, it goes to the trash in your data folder first.",
            "Replace it",
        ),
        Loss::OwnFeel => (
            format!("Replace the feel of “{name}”?"),
            "It has a feel of its own, and you have brought another in. \
             If you replace it, the file as it is goes to the trash in your data folder first.",
            "Replace its feel",
        ),
    };
    match question(ui, &title, text, &["Save as…", replace, "Cancel"]) {
        None => Next::Show(Dialog::ConfirmLoss(request, loss)),
        Some(0) => {
            let name = library.free_name(&format!("{name} copy"));
            Next::Show(Dialog::Name(NameDialog::new(
                NameTarget::Save(request.target),
                name,
            )))
        }
        Some(1) => {
            request.accepted.push(loss);
            Next::Answer(DialogAnswer::Save(request))
        }
        Some(_) => Next::Close,
    }
}

const EDITING_KEYS: &[(&str, &str)] = &[
    ("Right-drag", "Orbit"),
    ("Middle-drag", "Pan"),
    ("Wheel", "Zoom"),
    ("F", "Frame"),
    ("1 2 3 4", "Move, rotate, scale, draw"),
    ("7 8 9 0", "Top, front, side, perspective"),
    ("G M", "Grid, tape"),
    ("Ctrl+D", "Duplicate; Delete deletes"),
    ("Ctrl+G", "Group; H hides"),
    (", .", "A tick back or on"),
    ("L", "Watch the tape"),
    ("Ctrl+1…", "Workspaces"),
    ("Ctrl+F", "Find a parameter"),
    ("Ctrl+Z", "Undo; with Shift, redo"),
    ("Ctrl+S", "Save the scenario"),
    ("B", "Swap the pinned feels"),
    ("F11", "Editor or fullscreen"),
    ("Ctrl+M", "The main menu"),
    ("Esc", "Free the mouse; the pause menu"),
];

fn controls(ui: &mut Ui, bindings: &Bindings) {
    ui.label(theme::title("Controls", 16.0));
    ui.columns_const(|[playing, editing]| {
        playing.label(theme::note("Playing"));
        key_hint(playing, &bindings.movement_keys(), "Move");
        key_hint(playing, "Mouse", "Look, once the view is clicked");
        for control in Control::all().filter(|control| !control.is_direction()) {
            key_hint(playing, bindings.get(control).label(), control.label());
        }
        editing.label(theme::note("Editing"));
        for (keys, effect) in EDITING_KEYS {
            key_hint(editing, keys, effect);
        }
    });
}
