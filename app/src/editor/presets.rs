//! A workspace's list of presets, headed by the one in use.

use super::action::Action;
use super::command::{Command, PresetCommand};
use super::context::EditorContext;
use crate::document::PresetSlot;
use crate::storage::PresetEntry;
use crate::ui::{buttons, theme};
use egui::{Response, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use std::path::Path;

/// The scenario's name, whether it has changed, and "Save as".
pub fn scenario_header(ui: &mut Ui, cx: &EditorContext<'_>) {
    if header(ui, &cx.document.name, cx.document.is_unsaved()) {
        cx.send(Action::SaveAs);
    }
}

/// The same for a part of the scenario, if it has that part.
pub fn part_header(ui: &mut Ui, cx: &EditorContext<'_>, slot: PresetSlot) {
    if slot.get(cx.scenario()).is_none() {
        return;
    }
    let name = cx.document.preset_name(slot).unwrap_or("unnamed");
    if header(ui, name, cx.document.differs_from_preset(slot)) {
        cx.send(Command::SavePartAs(slot));
    }
}

/// Returns whether "Save as" was clicked.
fn header(ui: &mut Ui, name: &str, is_changed: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
    let text_rect = rect.shrink2(vec2(4.0, 0.0)).with_max_x(rect.right() - 18.0);
    buttons::fitted_text(ui, text_rect, name, theme::strong_font(15.0), theme::BRIGHT);
    if is_changed {
        ui.painter()
            .circle_filled(rect.right_center() - vec2(8.0, 0.0), 4.0, theme::ACCENT);
        response
            .on_hover_text("Changed since it was applied or saved")
            .widget_info(|| WidgetInfo::labeled(Role::Label, true, "Changed"));
    }
    buttons::wide(ui, Icon::Save, "Save as…").clicked()
}

/// `note` gives the short text at the right of each preset.
pub fn list(
    ui: &mut Ui,
    cx: &EditorContext<'_>,
    slot: PresetSlot,
    icon: Icon,
    mut note: impl FnMut(&PresetEntry) -> String,
) {
    part_header(ui, cx, slot);
    let entries: Vec<_> = cx.env.library.of_kind(slot.kind()).collect();
    let in_use = cx.document.preset_name(slot);
    for group in entries.chunk_by(|a, b| a.is_builtin() == b.is_builtin()) {
        group_heading(ui, group[0]);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for entry in group {
                let is_in_use = in_use == Some(&entry.name);
                let response = buttons::entry(ui, icon, &entry.name, &note(entry), is_in_use);
                interact(response, cx, entry);
            }
        });
    }
}

/// The heading over the built-in presets or the user's own, whichever `first` is among.
pub fn group_heading(ui: &mut Ui, first: &PresetEntry) {
    buttons::heading(
        ui,
        if first.is_builtin() {
            "Built in"
        } else {
            "Yours"
        },
        |_| {},
    );
}

/// A click opens the preset, and a right-click lists what else can be done with it.
pub fn interact(response: Response, cx: &EditorContext<'_>, entry: &PresetEntry) {
    const HELP: &str = "Right-click to rename, duplicate, delete or show in its folder.";
    let response = response.on_hover_text(entry.description().unwrap_or(HELP));
    if response.clicked() {
        cx.send(Command::Preset(PresetCommand::Open, entry.clone()));
    }
    response.context_menu(|ui| context_menu(ui, cx, entry));
}

pub fn context_menu(ui: &mut Ui, cx: &EditorContext<'_>, entry: &PresetEntry) {
    let send = |command| cx.send(Command::Preset(command, entry.clone()));
    if buttons::button(ui, Icon::Copy, "Duplicate").clicked() {
        send(PresetCommand::Duplicate);
    }
    let Some(folder) = entry.path.as_deref().and_then(Path::parent) else {
        return;
    };
    if buttons::button(ui, Icon::Pencil, "Rename…").clicked() {
        send(PresetCommand::Rename);
    }
    if buttons::button(ui, Icon::Folder, "Show in its folder").clicked() {
        cx.send(Command::ShowFolder(folder.to_owned()));
    }
    if buttons::button(ui, Icon::Trash2, "Delete").clicked() {
        send(PresetCommand::Delete);
    }
}
