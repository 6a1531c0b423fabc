//! The File, Edit, View and Help menus.

use super::action::Action;
use super::command::Command;
use super::context::EditorContext;
use super::export_menu;
use super::panels::PANEL_NAMES;
use super::presets;
use super::selection_edits;
use super::status::ShellStatus;
use super::tabs::Tabs;
use crate::storage::{QualitySetting, SettingChange, name_of_file};
use crate::ui::{buttons, theme};
use egui::Ui;
use lucide_icons::Icon;
use strum::VariantArray;

pub fn show(ui: &mut Ui, cx: &EditorContext<'_>, status: &ShellStatus, tabs: &Tabs) {
    ui.spacing_mut().button_padding.x = 6.0;
    ui.menu_button("File", |ui| file_menu(ui, cx, status, tabs));
    ui.menu_button("Edit", |ui| edit_menu(ui, cx, tabs));
    ui.menu_button("View", |ui| view_menu(ui, cx));
    ui.menu_button("Help", |ui| {
        cx.menu_items(ui, &[Action::ShowControls]);
        ui.label(theme::note(concat!("Apsis ", env!("CARGO_PKG_VERSION"))));
    });
}

fn file_menu(ui: &mut Ui, cx: &EditorContext<'_>, status: &ShellStatus, tabs: &Tabs) {
    cx.menu_items(
        ui,
        &[Action::NewFlatLevel, Action::NewPlanetLevel, Action::Open],
    );
    ui.add_enabled_ui(!cx.env.settings.recent.is_empty(), |ui| {
        ui.menu_button((theme::icon(Icon::History), "Recent"), |ui| {
            recent_files(ui, cx);
        });
    });
    ui.separator();
    cx.menu_items(ui, &[Action::ImportModel, Action::SaveRecording]);
    let rival = cx.session.rival.as_ref();
    if rival.is_some_and(|rival| rival.author().is_some()) {
        cx.menu_items(ui, &[Action::WatchBestRun]);
    }
    export_menu::show(ui, cx);
    for workspace in tabs.all() {
        workspace.file_menu(ui, cx);
    }
    ui.separator();
    cx.menu_items(ui, &[Action::Save, Action::SaveAs]);
    if let Some(entry) = cx.env.library.named(&cx.document.name)
        && entry.path == cx.document.path
    {
        ui.menu_button((theme::icon(Icon::Map), "This scenario"), |ui| {
            presets::context_menu(ui, cx, entry);
        });
    }
    ui.separator();
    cx.menu_items(ui, &[Action::ShowDataFolder, Action::ShowTrash]);
    ui.add_enabled_ui(status.can_restore_preset, |ui| {
        cx.menu_items(ui, &[Action::RestorePreset]);
    });
    ui.separator();
    cx.menu_items(ui, &[Action::Quit]);
}

fn recent_files(ui: &mut Ui, cx: &EditorContext<'_>) {
    for path in &cx.env.settings.recent {
        let button = ui.button(name_of_file(path));
        if button.on_hover_text(path.display().to_string()).clicked() {
            cx.send(Command::OpenFile(path.clone()));
        }
    }
}

fn edit_menu(ui: &mut Ui, cx: &EditorContext<'_>, tabs: &Tabs) {
    history_item(ui, cx, Action::Undo, cx.document.next_undo());
    history_item(ui, cx, Action::Redo, cx.document.next_redo());
    ui.separator();
    ui.add_enabled_ui(tabs.is_editing_level(), |ui| selection_edits::menu(ui, cx));
    ui.separator();
    cx.menu_items(ui, &[Action::Search]);
}

/// Undo or redo, with the name of the step that it would take.
fn history_item(ui: &mut Ui, cx: &EditorContext<'_>, action: Action, step: Option<&str>) {
    let label = format!("{} {}", action.label(), step.unwrap_or(""));
    ui.add_enabled_ui(step.is_some(), |ui| {
        cx.menu_item(ui, action, label.trim_end());
    });
}

fn view_menu(ui: &mut Ui, cx: &EditorContext<'_>) {
    const PANEL_HELP: &str = "Shows or hides this panel. Its edge can be dragged too.";
    let settings = cx.env.settings;
    cx.menu_items(
        ui,
        &[
            Action::ToggleFullscreen,
            Action::MainMenu,
            Action::SwitchPerson,
            Action::ToggleFreeCamera,
            Action::Frame,
        ],
    );
    ui.separator();
    for name in PANEL_NAMES {
        let mut is_open = settings.panels.is_open(name);
        if buttons::option(ui, name, PANEL_HELP, &mut is_open) {
            cx.send(SettingChange::PanelOpen(name, is_open));
        }
    }
    ui.separator();
    ui.menu_button(
        (theme::icon(Icon::ZoomIn), "Size of the panels"),
        egui::gui_zoom::zoom_menu_buttons,
    );
    ui.menu_button((theme::icon(Icon::Gauge), "Quality"), |ui| {
        for &quality in QualitySetting::VARIANTS {
            if ui
                .selectable_label(settings.quality == quality, quality.as_ref())
                .clicked()
            {
                cx.send(SettingChange::Quality(quality));
            }
        }
    });
}
