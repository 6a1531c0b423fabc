//! The list of shaders, each of which opens in the user's own text editor.

use crate::editor::command::Command;
use crate::editor::context::EditorContext;
use crate::ui::buttons;
use egui::{Align, Layout, Ui, vec2};
use lucide_icons::Icon;

const HELP: &str = "Click to open it in your text editor. Saving it changes the picture at once.";

pub fn list(ui: &mut Ui, cx: &EditorContext<'_>) {
    buttons::heading(ui, "Shaders", |ui| {
        if buttons::icon_button(ui, Icon::Folder, "Show my shaders").clicked() {
            cx.send(Command::ShowFolder(cx.env.shaders.folder.clone()));
        }
    });
    ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
    for name in cx.env.shaders.names() {
        let size = vec2(ui.available_width(), 24.0);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            row(ui, cx, name);
        });
    }
}

fn row(ui: &mut Ui, cx: &EditorContext<'_>, name: &str) {
    let shaders = cx.env.shaders;
    let is_edited = shaders.is_edited(name);
    if is_edited && buttons::icon_button(ui, Icon::RotateCcw, &format!("Reset {name}")).clicked() {
        cx.send(Command::ResetShader(name.to_owned()));
    }
    let notice = shaders.outdated_notice(name);
    let (icon, note) = if shaders.errors.contains_key(name) {
        (Icon::TriangleAlert, "broken")
    } else if notice.is_some() {
        (Icon::TriangleAlert, "older")
    } else if is_edited {
        (Icon::FilePen, "edited")
    } else {
        (Icon::FileCode, "")
    };
    let help = format!(
        "{}\n\n{}",
        shaders.description(name),
        notice.as_deref().unwrap_or(HELP)
    );
    if buttons::entry(ui, icon, name, note, false)
        .on_hover_text(help)
        .clicked()
    {
        cx.send(Command::EditShader(name.to_owned()));
    }
}
