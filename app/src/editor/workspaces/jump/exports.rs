//! The menus that export the jump and the metrics sheet.

use super::sheet;
use crate::base::builtin::PRESETS;
use crate::editor::command::{Command, Export};
use crate::editor::context::EditorContext;
use crate::ui::theme;
use apsis_lab::Language;
use apsis_sim::plain_jump;
use egui::Ui;
use lucide_icons::Icon;

pub fn file_menu(ui: &mut Ui, cx: &EditorContext<'_>) {
    ui.menu_button((theme::icon(Icon::FileCode), "Export the jump"), |ui| {
        jump_menu(ui, cx);
    });
    ui.menu_button(
        (theme::icon(Icon::Table2), "Export the metrics sheet"),
        |ui| {
            for (label, extension) in [
                ("As a picture, in SVG…", "svg"),
                ("As a table, in CSV…", "csv"),
            ] {
                if ui.button(label).clicked() {
                    sheet::export(cx, extension);
                }
            }
        },
    );
}

/// The forms in which the jump can be taken to another engine.
pub fn jump_menu(ui: &mut Ui, cx: &EditorContext<'_>) {
    for language in Language::ALL {
        if ui.button(format!("As {}…", language.name())).clicked() {
            export(cx, language.extension());
        }
    }
    if ui.button("Its path, as CSV…").clicked() {
        export(cx, "csv");
    }
}

fn export(cx: &EditorContext<'_>, extension: &'static str) {
    // A C# file is named after its class.
    let name = if extension == "cs" { "Jump" } else { "jump" };
    let feel = cx.scenario().feel.clone();
    let export = Export::new(name, extension, move |path| {
        apsis_files::export_feel(&feel, &plain_jump(), path, &PRESETS)
    });
    cx.send(Command::Export(export));
}
