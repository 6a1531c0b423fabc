//! The list of shaders, each of which opens in the user's own text editor.

use crate::editor::Studio;
use crate::widgets::buttons;
use egui::Ui;
use lucide_icons::Icon;

pub fn list(ui: &mut Ui, studio: &mut Studio) {
    buttons::heading(ui, "Shaders", |ui| {
        if buttons::icon_button(ui, Icon::Folder, "Show my shaders").clicked() {
            studio.show_in_folder(&studio.shaders.folder.clone());
        }
    });
    ui.spacing_mut().item_spacing = egui::vec2(0.0, 1.0);
    for (name, edited) in studio
        .shaders
        .list()
        .map(|(name, edited)| (name.to_owned(), edited))
        .collect::<Vec<_>>()
    {
        let (icon, note) = match (studio.shaders.errors.contains_key(&name), edited) {
            (true, _) => (Icon::TriangleAlert, "broken"),
            (false, true) => (Icon::FilePen, "edited"),
            (false, false) => (Icon::FileCode, ""),
        };
        ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), 24.0),
            egui::Layout::right_to_left(egui::Align::Center),
            |ui| {
                if edited && buttons::icon_button(ui, Icon::RotateCcw, &format!("Reset {name}")).clicked() {
                    match studio.shaders.reset(&name) {
                        Ok(()) => studio
                            .notices
                            .tell(format!("{name} is the built-in one again. Yours is in the trash folder.")),
                        Err(problem) => studio.complain("The shader was not reset", problem),
                    }
                }
                let help = format!(
                    "{}\n\nClick to open it in your text editor. Saving it changes the picture at once.",
                    studio.shaders.about(&name)
                );
                if buttons::entry(ui, icon, &name, note, false).on_hover_text(help).clicked() {
                    open(studio, &name);
                }
            },
        );
    }
}

fn open(studio: &mut Studio, name: &str) {
    match studio.shaders.copy(name) {
        Ok(path) if opener::open(&path).is_ok() => {
            studio.notices.tell(format!("Opening {}", path.display()));
        }
        Ok(path) => studio.notices.warn(format!(
            "No text editor answered. Open this file in yours: {}",
            path.display()
        )),
        Err(problem) => studio.complain("The shader was not opened", problem),
    }
}
