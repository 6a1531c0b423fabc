//! The top bar: menus, workspaces, the scenario, and play.

use super::panels::PANELS;
use super::{Command, Studio, presets};
use crate::store::Detail;
use crate::widgets::{buttons, theme};
use crate::workspaces::Tab;
use apsis_files::Kind;
use egui::{Align, Button, Layout, Ui};
use lucide_icons::Icon;

/// Narrower than this, the workspaces show only their icons.
const ROOMY: f32 = 1240.0;

pub(super) fn show(ui: &mut Ui, studio: &mut Studio) {
    let roomy = ui.available_width() > ROOMY;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.allocate_ui(egui::vec2(174.0, 24.0), |ui| {
            egui::MenuBar::new().ui(ui, |ui| menus(ui, studio))
        });
        ui.add_space(8.0);
        for tab in Tab::ALL {
            let on = studio.tab == tab;
            let command = Command::Show(tab);
            let response = if roomy {
                buttons::tab(ui, Some(tab.icon()), tab.name(), on)
                    .on_hover_text(command.tooltip(studio))
            } else {
                buttons::icon_toggle(ui, tab.icon(), tab.name(), on)
            };
            if response.clicked() {
                studio.order(command);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if buttons::primary(ui, "Fullscreen  F11")
                .on_hover_text("Play with no panels. F11 comes back.")
                .clicked()
            {
                studio.order(Command::Fullscreen);
            }
            ui.add_space(4.0);
            if buttons::icon_button(
                ui,
                Command::MainMenu.entry().icon,
                &Command::MainMenu.tooltip(studio),
            )
            .clicked()
            {
                studio.order(Command::MainMenu);
            }
            for command in [
                Command::Restart,
                Command::StepForward,
                Command::PlayOrPause,
                Command::StepBack,
            ] {
                let icon = if command == Command::PlayOrPause && !studio.game.is_paused() {
                    Icon::Pause
                } else {
                    command.entry().icon
                };
                let lit = command == Command::PlayOrPause && studio.game.is_paused();
                if buttons::icon_toggle(ui, icon, &command.tooltip(studio), lit).clicked() {
                    studio.order(command);
                }
            }
            let shelter = &mut studio.shelter;
            let now = studio.game.shelter;
            shelter.frozen ^=
                buttons::icon_toggle(ui, Icon::Snowflake, "Freeze enemies and clock", now.frozen)
                    .clicked();
            shelter.invulnerable ^=
                buttons::icon_toggle(ui, Icon::Shield, "Invulnerable", now.invulnerable).clicked();
            super::sound::menu(ui, studio);
            ui.add_space(6.0);
            scenario_picker(ui, studio);
        });
    });
}

fn menus(ui: &mut Ui, studio: &mut Studio) {
    ui.spacing_mut().button_padding.x = 6.0;
    ui.menu_button("File", |ui| {
        items(
            ui,
            studio,
            &[Command::NewFlat, Command::NewPlanet, Command::Open],
        );
        ui.add_enabled_ui(!studio.settings.recent.is_empty(), |ui| {
            ui.menu_button((theme::icon(Icon::History), "Recent"), |ui| {
                for path in studio.settings.recent.clone() {
                    if ui
                        .button(crate::store::Library::name_of_file(&path))
                        .on_hover_text(path.display().to_string())
                        .clicked()
                    {
                        studio.open_path(&path);
                    }
                }
            });
        });
        ui.separator();
        items(ui, studio, &[Command::Import, Command::SaveRecording]);
        ui.menu_button((theme::icon(Icon::FileCode), "Export the jump"), |ui| {
            crate::workspaces::export_menu(ui, studio);
        });
        ui.add_enabled_ui(!studio.level().planets().is_empty(), |ui| {
            ui.menu_button((theme::icon(Icon::Earth), "Export the planet"), |ui| {
                crate::workspaces::planet_export_menu(ui, studio);
            });
        });
        ui.separator();
        items(ui, studio, &[Command::Save, Command::SaveAs]);
        if let Some(entry) = studio
            .library
            .named(&studio.document.name)
            .filter(|entry| entry.path == studio.document.path)
            .cloned()
        {
            ui.menu_button((theme::icon(Icon::Map), "This scenario"), |ui| {
                presets::actions(ui, studio, &entry);
            });
        }
        ui.separator();
        items(ui, studio, &[Command::ShowDataFolder, Command::ShowTrash]);
        ui.add_enabled_ui(!studio.files.trashed.is_empty(), |ui| {
            items(ui, studio, &[Command::RestorePreset]);
        });
        ui.separator();
        items(ui, studio, &[Command::Quit]);
    });
    ui.menu_button("Edit", |ui| {
        let steps = studio
            .document
            .next_steps()
            .map(|step| step.map(str::to_owned));
        for (command, step) in [Command::Undo, Command::Redo].into_iter().zip(steps) {
            let label = format!(
                "{} {}",
                command.entry().label,
                step.as_deref().unwrap_or("")
            );
            ui.add_enabled_ui(step.is_some(), |ui| {
                item(ui, studio, command, label.trim_end());
            });
        }
        ui.separator();
        let selecting = studio.tab == Tab::Level && studio.selected.is_some();
        ui.add_enabled_ui(selecting, |ui| {
            items(ui, studio, &[Command::Duplicate, Command::Delete]);
        });
        ui.separator();
        items(ui, studio, &[Command::Search]);
    });
    ui.menu_button("View", |ui| {
        items(
            ui,
            studio,
            &[
                Command::Fullscreen,
                Command::MainMenu,
                Command::SwitchPerson,
                Command::FreeCamera,
                Command::Frame,
            ],
        );
        ui.separator();
        for name in PANELS {
            let mut open = !studio.settings.panels.collapsed.contains(name);
            buttons::option(
                ui,
                name,
                "Shows or hides this panel. Its edge can be dragged too.",
                &mut open,
            );
            studio.settings.panels.set_open(name, open);
        }
        ui.separator();
        ui.menu_button(
            (theme::icon(Icon::ZoomIn), "Size of the panels"),
            egui::gui_zoom::zoom_menu_buttons,
        );
        ui.menu_button((theme::icon(Icon::Gauge), "Quality"), |ui| {
            for detail in Detail::ALL {
                ui.selectable_value(&mut studio.settings.detail, detail, format!("{detail:?}"));
            }
        });
    });
    ui.menu_button("Help", |ui| {
        items(ui, studio, &[Command::Controls]);
        ui.label(theme::note(concat!("Apsis ", env!("CARGO_PKG_VERSION"))));
    });
}

pub fn items(ui: &mut Ui, studio: &mut Studio, commands: &[Command]) {
    for command in commands {
        item(ui, studio, *command, command.entry().label);
    }
}

fn item(ui: &mut Ui, studio: &mut Studio, command: Command, label: &str) {
    let entry = command.entry();
    let keys = command.keys(studio).unwrap_or_default();
    ui.set_min_width(220.0);
    if ui
        .add(Button::new((theme::icon(entry.icon), label)).shortcut_text(keys))
        .accessible_name(label)
        .clicked()
    {
        studio.order(command);
    }
}

fn keep_feel(ui: &mut Ui, studio: &mut Studio) {
    buttons::option(
        ui,
        "Keep my feel",
        "Takes the feel as it now is along to the next scenario.",
        &mut studio.keep_feel,
    );
}

fn scenario_picker(ui: &mut Ui, studio: &mut Studio) {
    ui.spacing_mut().item_spacing.x = 6.0;
    let has_room = ui.available_width() > 280.0;
    if has_room {
        keep_feel(ui, studio);
    }
    let name = format!(
        "{}{}",
        studio.document.name,
        if studio.document.is_unsaved() {
            " •"
        } else {
            ""
        }
    );
    let button = Button::new((
        theme::icon(Icon::Map),
        name,
        egui::Atom::grow(),
        theme::icon(Icon::ChevronDown),
    ))
    .truncate();
    let response = ui
        .add_sized([ui.available_width().clamp(50.0, 150.0), 24.0], button)
        .accessible_name("Scenario");
    egui::Popup::menu(&response).width(200.0).show(|ui| {
        if !has_room {
            keep_feel(ui, studio);
        }

        egui::ScrollArea::vertical()
            .max_height(420.0)
            .show(ui, |ui| {
                for entry in studio
                    .library
                    .of_kind(Kind::Scenario)
                    .cloned()
                    .collect::<Vec<_>>()
                {
                    let is_open =
                        entry.name == studio.document.name && entry.path == studio.document.path;
                    let response = buttons::entry(
                        ui,
                        Icon::Map,
                        &entry.name,
                        if entry.path.is_some() { "yours" } else { "" },
                        is_open,
                    );
                    let about =
                        crate::builtin::description(&entry.name).filter(|_| entry.path.is_none());
                    if response
                        .on_hover_text(about.unwrap_or(&entry.name))
                        .clicked()
                    {
                        studio.open_entry(&entry);
                    }
                }
            });
    });
}
