//! A workspace's list of presets, headed by the one in use.

use super::Studio;
use super::dialogs::Naming;
use crate::builtin;
use crate::document::Place;
use crate::store::Entry;
use crate::widgets::{buttons, theme};
use egui::{Sense, Ui, vec2};
use lucide_icons::Icon;

/// The name of what is being edited, whether it has changed, and "Save as". With no part, it is the scenario.
pub fn head(ui: &mut Ui, studio: &mut Studio, part: Option<Place>) {
    let document = &studio.document;
    let (name, changed) = part.map_or(
        (Some(document.name.as_str()), document.is_unsaved()),
        |place| document.origin(place),
    );
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
    buttons::fitted_text(
        ui,
        rect.shrink2(vec2(4.0, 0.0)).with_max_x(rect.right() - 18.0),
        name.unwrap_or("unnamed"),
        theme::strong_font(15.0),
        theme::BRIGHT,
    );
    if changed {
        ui.painter()
            .circle_filled(rect.right_center() - vec2(8.0, 0.0), 4.0, theme::ACCENT);
        response
            .on_hover_text("Changed since it was applied or saved")
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, "Changed"));
    }
    if buttons::wide(ui, Icon::Save, "Save as…").clicked() {
        studio.ask_name(part.map_or(Naming::Scenario(None), Naming::Part));
    }
}

/// `note` says a word about each preset.
pub fn preset_list(
    ui: &mut Ui,
    studio: &mut Studio,
    place: Place,
    icon: Icon,
    mut note: impl FnMut(&Entry) -> String,
) {
    if place.get(studio.document.scenario()).is_some() {
        head(ui, studio, Some(place));
    }
    let entries: Vec<_> = studio.library.of_kind(place.kind()).cloned().collect();
    let in_use = studio.document.origin(place).0.map(str::to_owned);
    for group in entries.chunk_by(|a, b| a.path.is_some() == b.path.is_some()) {
        buttons::heading(
            ui,
            if group[0].path.is_some() {
                "Yours"
            } else {
                "Built in"
            },
            |_| {},
        );
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for entry in group {
                let response = buttons::entry(
                    ui,
                    icon,
                    &entry.name,
                    &note(entry),
                    in_use.as_ref() == Some(&entry.name),
                );
                offer(response, studio, entry);
            }
        });
    }
}

/// A click opens the preset, and a right-click lists what else can be done with it.
pub fn offer(response: egui::Response, studio: &mut Studio, entry: &Entry) {
    let about = builtin::description(&entry.name).filter(|_| entry.path.is_none());
    let response = response.on_hover_text(
        about.unwrap_or("Right-click to rename, duplicate, delete or show in its folder."),
    );
    if response.clicked() {
        studio.open_entry(entry);
    }
    response.context_menu(|ui| actions(ui, studio, entry));
}

pub(super) fn actions(ui: &mut Ui, studio: &mut Studio, entry: &Entry) {
    if buttons::button(ui, Icon::Copy, "Duplicate").clicked() {
        studio.duplicate_preset(entry);
    }
    let Some(folder) = entry.path.as_deref().and_then(std::path::Path::parent) else {
        return;
    };
    if buttons::button(ui, Icon::Pencil, "Rename…").clicked() {
        studio.ask_name(Naming::Rename(entry.clone()));
    }
    if buttons::button(ui, Icon::Folder, "Show in its folder").clicked() {
        studio.show_in_folder(folder);
    }
    if buttons::button(ui, Icon::Trash2, "Delete").clicked() {
        studio.delete_preset(entry);
    }
}
