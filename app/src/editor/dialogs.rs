//! The questions that the editor has to ask.

use super::Studio;
use super::filing::Leaving;
use super::path_dialog::{PathDialog, Purpose};
use super::saving::{Loss, Saving};
use crate::document::Place;
use crate::store::{Entry, Loaded, Orphan};
use crate::widgets::buttons::{key_hint, primary};
use crate::widgets::theme;
use apsis_files::Kind;
use egui::{Align, Id, Key, Layout, Modal, RichText, TextEdit, Ui};

pub enum Dialog {
    Unsaved(Leaving),
    Name(NameDialog),
    Path(PathDialog),
    /// A file has changed under edits that are not in it.
    Reload(Loaded, Option<Place>),
    /// A save would lose something.
    Loss(Saving, Loss),
    Recover(Orphan),
    Problem {
        title: String,
        text: String,
    },
    Controls,
}

/// What a name is wanted for.
pub enum Naming {
    Scenario(Option<Leaving>),
    Part(Place),
    Rename(Entry),
}

pub struct NameDialog {
    naming: Naming,
    text: String,
    /// The name is taken, and the user is being asked whether to replace that preset.
    replacing: bool,
}

impl Studio {
    pub(super) fn ask_name(&mut self, naming: Naming) {
        let present = match &naming {
            Naming::Scenario(_) => self.document.name.clone(),
            Naming::Part(place) => self
                .document
                .origin(*place)
                .0
                .unwrap_or(place.kind().word())
                .to_owned(),
            Naming::Rename(entry) => entry.name.clone(),
        };
        let is_own = self
            .library
            .named(&present)
            .is_none_or(|entry| entry.path.is_some());
        let text = if is_own {
            present
        } else {
            self.library.free_name(&format!("my {present}"))
        };
        self.offer_name(naming, text);
    }

    pub(super) fn offer_name(&mut self, naming: Naming, text: String) {
        self.dialog = Some(Dialog::Name(NameDialog {
            naming,
            text,
            replacing: false,
        }));
    }
}

pub(super) fn show(ui: &Ui, studio: &mut Studio) {
    let Some(dialog) = studio.dialog.take() else {
        return;
    };
    let frame = egui::Frame::window(ui.style()).inner_margin(20);
    let modal = Modal::new(Id::unique("dialog"))
        .frame(frame)
        .show(ui.ctx(), |ui| {
            ui.set_width(match dialog {
                Dialog::Problem { .. } | Dialog::Path(_) | Dialog::Controls => 560.0,
                Dialog::Unsaved(_) | Dialog::Loss(..) => 440.0,
                _ => 400.0,
            });
            ui.spacing_mut().item_spacing.y = 8.0;
            contents(ui, dialog, studio)
        });
    // Escape puts a question off. A click beside it is too easily an accident.
    let put_off = ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape));
    studio.dialog = studio.dialog.take().or(modal.inner.filter(|_| !put_off));
}

/// A row of buttons, of which the first is the one that Enter presses. Returns the one pressed.
pub(super) fn answers(ui: &mut Ui, labels: &[&str], first_enabled: bool) -> Option<usize> {
    ui.add_space(6.0);
    let row = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 28.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().button_padding = egui::vec2(14.0, 6.0);
            let first = ui
                .add_enabled_ui(first_enabled, |ui| primary(ui, labels[0]))
                .inner
                .clicked();
            let others: Vec<_> = labels[1..]
                .iter()
                .map(|label| ui.button(*label).clicked())
                .collect();
            let entered = first_enabled
                && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
            others
                .iter()
                .position(|clicked| *clicked)
                .map(|index| index + 1)
                .or((first || entered).then_some(0))
        },
    );
    row.inner
}

/// A line to type on, which keeps the focus. Its text is selected when it first appears.
pub(super) fn typing_line(ui: &mut Ui, name: &str, text: &mut String) -> bool {
    let id = Id::unique(name);
    let fresh = ui.ctx().read_response(id).is_none();
    let mut field = TextEdit::singleline(text)
        .id(id)
        .desired_width(f32::INFINITY)
        .margin(egui::vec2(8.0, 6.0))
        .show(ui);
    if fresh {
        let whole = egui::text::CCursorRange::two(
            egui::text::CCursor::new(0),
            egui::text::CCursor::new(text.chars().count()),
        );
        field.state.cursor.set_char_range(Some(whole));
        field.state.store(ui.ctx(), id);
    }
    if ui.memory(|memory| memory.focused().is_none()) || fresh {
        field.response.request_focus();
    }
    field.response.response.accessible_name(name).changed()
}

pub(super) fn question(ui: &mut Ui, title: &str, text: &str, labels: &[&str]) -> Option<usize> {
    ui.label(theme::title(title, 16.0));
    egui::ScrollArea::vertical()
        .max_height(340.0)
        .show(ui, |ui| ui.add(egui::Label::new(text).selectable(true)));
    answers(ui, labels, true)
}

/// Returns the dialog if it stays open.
fn contents(ui: &mut Ui, dialog: Dialog, studio: &mut Studio) -> Option<Dialog> {
    match dialog {
        Dialog::Name(dialog) => return dialog.show(ui, studio).map(Dialog::Name),
        Dialog::Path(dialog) => return dialog.show(ui, studio).map(Dialog::Path),
        Dialog::Loss(saving, loss) => return saving.ask(ui, loss, studio),
        Dialog::Unsaved(next) => return unsaved(ui, next, studio),
        Dialog::Reload(changed, place) => {
            let title = format!("“{}” was changed by another program", changed.name);
            match question(
                ui,
                &title,
                "You have edits that are not in the file. Reloading can be undone.",
                &["Keep my edits", "Reload"],
            ) {
                Some(1) => studio.reload(changed, place),
                Some(_) => {}
                None => return Some(Dialog::Reload(changed, place)),
            }
        }
        Dialog::Recover(orphan) => {
            let text = format!(
                "Apsis stopped before the changes to “{}” were saved. A copy was kept.",
                orphan.name
            );
            match question(
                ui,
                "Recover unsaved work?",
                &text,
                &["Recover", "Discard it", "Later"],
            ) {
                Some(0) => studio.recover(orphan),
                Some(1) => orphan.discard(),
                Some(_) => {}
                None => return Some(Dialog::Recover(orphan)),
            }
        }
        Dialog::Problem {
            ref title,
            ref text,
        } => {
            return question(ui, title, text, &["OK"])
                .is_none()
                .then_some(dialog);
        }
        Dialog::Controls => {
            controls(ui, &studio.settings.bindings);
            return answers(ui, &["Close"], true).is_none().then_some(dialog);
        }
    }
    None
}

fn unsaved(ui: &mut Ui, mut next: Leaving, studio: &mut Studio) -> Option<Dialog> {
    const TAKE_FEEL: &str = "Take the feel along";
    let title = format!("Save the changes to “{}”?", studio.document.name);
    let offers_feel = next.keep_feel().is_some() && studio.document.has_unsaved_feel();
    let (text, labels): (_, &[_]) = if offers_feel {
        (
            "They are lost if you go on without saving. You can take the feel along as it now is, and leave the rest unsaved.",
            &["Save", TAKE_FEEL, "Don't save", "Cancel"],
        )
    } else {
        (
            "They are lost if you go on without saving.",
            &["Save", "Don't save", "Cancel"],
        )
    };
    match question(ui, &title, text, labels).map(|answer| labels[answer]) {
        None => return Some(Dialog::Unsaved(next)),
        Some("Save") => studio.save(Some(next)),
        Some("Cancel") => {}
        Some(answer) => {
            if let Some(keep_feel) = next.keep_feel().filter(|_| offers_feel) {
                *keep_feel = answer == TAKE_FEEL;
            }
            studio.leave(next);
        }
    }
    None
}

impl NameDialog {
    fn show(mut self, ui: &mut Ui, studio: &mut Studio) -> Option<Self> {
        let (kind, own_file) = match &self.naming {
            Naming::Scenario(_) => (Kind::Scenario, studio.document.path.clone()),
            Naming::Part(place) => (place.kind(), None),
            Naming::Rename(entry) => (entry.kind, entry.path.clone()),
        };
        let renaming = matches!(self.naming, Naming::Rename(_));
        ui.label(theme::title(
            if renaming {
                format!("Rename the {}", kind.word())
            } else {
                format!("Save the {} as", kind.word())
            },
            16.0,
        ));
        self.replacing &= !typing_line(ui, "Name", &mut self.text);

        let is_taken = |path: &std::path::PathBuf| path.exists() && Some(path) != own_file.as_ref();
        let path = studio.library.path_for(kind, &self.text).and_then(|path| {
            if renaming && is_taken(&path) {
                Err("Another preset has this name.".to_owned())
            } else {
                Ok(path)
            }
        });
        ui.label(match &path {
            Err(why) => RichText::new(why).color(theme::AMBER),
            Ok(_) if self.replacing => RichText::new(format!(
                "You already have a {} of this name. Replace it?",
                kind.word()
            ))
            .color(theme::AMBER),
            Ok(_) => {
                theme::note("It is kept with your presets, and listed beside the built-in ones.")
            }
        });
        let labels: &[&str] = match (renaming, self.replacing) {
            (true, _) => &["Rename", "Cancel"],
            (false, true) => &["Replace", "Cancel"],
            (false, false) => &["Save", "Cancel", "Another folder…"],
        };
        match (answers(ui, labels, path.is_ok()), path, self.naming) {
            (Some(0), Ok(path), naming) if is_taken(&path) && !self.replacing => {
                return Some(Self {
                    naming,
                    text: self.text,
                    replacing: true,
                });
            }
            (Some(0), Ok(_), Naming::Rename(entry)) => {
                studio.rename_preset(&entry, self.text.trim());
            }
            (Some(0), Ok(path), Naming::Scenario(next)) => studio.save_to(&path, None, next),
            (Some(0), Ok(path), Naming::Part(place)) => studio.save_to(&path, Some(place), None),
            (Some(2), _, Naming::Scenario(next)) => studio.ask_path(Purpose::Save {
                name: self.text,
                part: None,
                next,
            }),
            (Some(2), _, Naming::Part(place)) => studio.ask_path(Purpose::Save {
                name: self.text,
                part: Some(place),
                next: None,
            }),
            (Some(_), ..) => {}
            (None, _, naming) => {
                return Some(Self {
                    naming,
                    text: self.text,
                    replacing: self.replacing,
                });
            }
        }
        None
    }
}

fn controls(ui: &mut Ui, bindings: &crate::play::Bindings) {
    let moves = bindings.moves();
    let bound = crate::play::Control::all()
        .skip(4)
        .map(|control| (bindings.of(control).label(), control.label()));
    let playing: Vec<_> = [
        (&*moves, "Move"),
        ("Mouse", "Look, once the view is clicked"),
    ]
    .into_iter()
    .chain(bound)
    .collect();
    const EDITING: &[(&str, &str)] = &[
        ("Right-drag", "Orbit"),
        ("Middle-drag", "Pan"),
        ("Wheel", "Zoom"),
        ("F", "Frame"),
        ("1 2 3", "Move, rotate, scale"),
        ("Ctrl+D", "Duplicate; Delete deletes"),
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
    ui.label(theme::title("Controls", 16.0));
    ui.columns(2, |columns| {
        for (ui, (title, keys)) in columns
            .iter_mut()
            .zip([("Playing", &*playing), ("Editing", EDITING)])
        {
            ui.label(theme::note(title));
            for (key, does) in keys {
                key_hint(ui, key, does);
            }
        }
    });
}
