//! The top bar: menus, workspace tabs, the scenario picker and the transport buttons.

use super::action::Action;
use super::command::{Command, PresetCommand};
use super::context::EditorContext;
use super::menu_bar;
use super::status::ShellStatus;
use super::tabs::{Tabs, workspace_shortcut};
use super::workspaces::WORKSPACES;
use crate::storage::SettingChange;
use crate::ui::{buttons, rows, theme};
use apsis_files::PresetKind;
use apsis_params::Spec;
use apsis_sim::Cheats;
use egui::{Align, Atom, Button, Layout, Popup, PopupCloseBehavior, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

/// In a narrower window, the tabs show only their icons.
const MIN_WIDTH_FOR_TAB_NAMES: f32 = 1240.0;
/// With less room left than this, "Keep my feel" moves into the scenario picker's menu.
const MIN_WIDTH_FOR_KEEP_FEEL: f32 = 280.0;

/// The toolbar's switches, which last until the window closes.
#[derive(Default)]
pub struct ToolbarOptions {
    pub cheats: Cheats,
    /// The feel goes along to the next scenario that is picked or made.
    pub keep_feel: bool,
}

pub fn show(
    ui: &mut Ui,
    cx: &EditorContext<'_>,
    status: &ShellStatus,
    tabs: &Tabs,
    options: &mut ToolbarOptions,
) {
    let shows_names = ui.available_width() > MIN_WIDTH_FOR_TAB_NAMES;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.allocate_ui(vec2(174.0, 24.0), |ui| {
            egui::MenuBar::new().ui(ui, |ui| menu_bar::show(ui, cx, status, tabs))
        });
        ui.add_space(8.0);
        tab_buttons(ui, cx, tabs, shows_names);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            transport(ui, cx);
            cheats(ui, cx.session.playback.cheats, &mut options.cheats);
            sound_menu(ui, cx, status);
            ui.add_space(6.0);
            scenario_picker(ui, cx, &mut options.keep_feel);
        });
    });
}

fn tab_buttons(ui: &mut Ui, cx: &EditorContext<'_>, tabs: &Tabs, shows_names: bool) {
    for (index, info) in WORKSPACES.iter().enumerate() {
        let is_active = tabs.active_info().name == info.name;
        let response = if shows_names {
            let tooltip = match workspace_shortcut(index) {
                Some(keys) => format!("{} ({})", info.name, cx.egui.format_shortcut(&keys)),
                None => info.name.to_owned(),
            };
            buttons::tab(ui, Some(info.icon), info.name, is_active).on_hover_text(tooltip)
        } else {
            buttons::icon_toggle(ui, info.icon, info.name, is_active)
        };
        if response.clicked() {
            cx.send(Command::ShowWorkspace(info.name));
        }
    }
}

/// They are laid out from the right.
fn transport(ui: &mut Ui, cx: &EditorContext<'_>) {
    let fullscreen = buttons::primary(ui, "Fullscreen  F11")
        .on_hover_text("Play with no panels. F11 comes back.");
    if fullscreen.clicked() {
        cx.send(Action::ToggleFullscreen);
    }
    ui.add_space(4.0);
    cx.action_button(ui, Action::MainMenu);
    cx.action_button(ui, Action::Restart);
    cx.action_button(ui, Action::StepForward);
    let is_paused = cx.session.playback.is_paused();
    let icon = if is_paused { Icon::Play } else { Icon::Pause };
    if buttons::icon_toggle(ui, icon, &cx.tooltip(Action::PlayOrPause), is_paused).clicked() {
        cx.send(Action::PlayOrPause);
    }
    cx.action_button(ui, Action::StepBack);
}

/// The buttons show what is `in_force`, which a camera in orbit can make more than is `wanted`.
fn cheats(ui: &mut Ui, in_force: Cheats, wanted: &mut Cheats) {
    if buttons::icon_toggle(
        ui,
        Icon::Snowflake,
        "Freeze enemies and clock",
        in_force.frozen,
    )
    .clicked()
    {
        wanted.frozen = !wanted.frozen;
    }
    if buttons::icon_toggle(ui, Icon::Shield, "Invulnerable", in_force.invulnerable).clicked() {
        wanted.invulnerable = !wanted.invulnerable;
    }
}

fn sound_menu(ui: &mut Ui, cx: &EditorContext<'_>, status: &ShellStatus) {
    let settings = cx.env.settings;
    let is_muted = !status.has_sound_device || settings.volumes.master == 0.0;
    let button = buttons::icon_button(
        ui,
        if is_muted {
            Icon::VolumeX
        } else {
            Icon::Volume2
        },
        "Sound",
    );
    Popup::menu(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            ui.set_width(300.0);
            let master = Spec::new("master", "Master", "The volume of everything.");
            let music = Spec::new("music", "Music", "The volume of the music.");
            let effects = Spec::new("effects", "Effects", "The volume of all but the music.");
            let mut volumes = settings.volumes;
            rows::setting(ui, &master, &mut volumes.master);
            rows::setting(ui, &music, &mut volumes.music);
            if rows::setting(ui, &effects, &mut volumes.effects) {
                cx.send(Command::PlaySound("menu"));
            }
            if volumes != settings.volumes {
                cx.send(SettingChange::Volumes(volumes));
            }
            let mut plays_music = settings.music_while_editing;
            let help = "Otherwise it plays only in fullscreen.";
            if buttons::option(ui, "Music while editing", help, &mut plays_music) {
                cx.send(SettingChange::MusicWhileEditing(plays_music));
            }
        });
}

fn keep_feel_option(ui: &mut Ui, keep_feel: &mut bool) {
    let help = "Takes the feel as it now is along to the next scenario.";
    buttons::option(ui, "Keep my feel", help, keep_feel);
}

fn scenario_picker(ui: &mut Ui, cx: &EditorContext<'_>, keep_feel: &mut bool) {
    ui.spacing_mut().item_spacing.x = 6.0;
    let is_wide = ui.available_width() > MIN_WIDTH_FOR_KEEP_FEEL;
    if is_wide {
        keep_feel_option(ui, keep_feel);
    }
    let button = Button::new((
        theme::icon(Icon::Map),
        cx.document.title(),
        Atom::grow(),
        theme::icon(Icon::ChevronDown),
    ))
    .truncate();
    let width = ui.available_width().clamp(50.0, 150.0);
    let response = ui
        .add_sized([width, 24.0], button)
        .accessible_name("Scenario");
    Popup::menu(&response).width(200.0).show(|ui| {
        if !is_wide {
            keep_feel_option(ui, keep_feel);
        }
        ScrollArea::vertical()
            .max_height(420.0)
            .show(ui, |ui| scenario_list(ui, cx));
    });
}

fn scenario_list(ui: &mut Ui, cx: &EditorContext<'_>) {
    let mut entries: Vec<_> = cx.env.library.of_kind(PresetKind::Scenario).collect();
    // The built-in ones are enough to push the user's own out of view.
    entries.sort_by_key(|entry| entry.is_builtin());
    for entry in entries {
        let is_open = entry.name == cx.document.name && entry.path == cx.document.path;
        let note = if entry.is_builtin() { "" } else { "yours" };
        let response = buttons::entry(ui, Icon::Map, &entry.name, note, is_open);
        if response
            .on_hover_text(entry.description().unwrap_or(&entry.name))
            .clicked()
        {
            cx.send(Command::Preset(PresetCommand::Open, entry.clone()));
        }
    }
}
