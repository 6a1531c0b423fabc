//! All that a workspace or a panel is given.

use super::action::Action;
use super::command::{Command, CommandQueue};
use super::pins::PinnedFeels;
use crate::base::profiler::Profiler;
use crate::document::{Document, Selection};
use crate::session::Session;
use crate::storage::{Library, LiveShaders, Settings};
use crate::ui::{buttons, theme};
use apsis_files::Scenario;
use apsis_render::Gpu;
use egui::{Button, Key, Ui};

pub struct EditorContext<'a> {
    pub document: &'a mut Document,
    pub selection: &'a mut Selection,
    pub session: &'a Session,
    pub commands: &'a CommandQueue,
    /// Jobs are started with it, so that their results wake the window.
    pub egui: &'a egui::Context,
    pub env: Environment<'a>,
}

/// What a workspace may read of the rest of the program.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub library: &'a Library,
    pub settings: &'a Settings,
    pub shaders: &'a LiveShaders,
    pub pins: &'a PinnedFeels,
    pub profiler: &'a Profiler,
    pub gpu: &'a Gpu,
    /// Real seconds since the last frame.
    pub frame_seconds: f32,
    pub is_mouse_captured: bool,
    pub is_dialog_open: bool,
}

impl EditorContext<'_> {
    pub fn scenario(&self) -> &Scenario {
        self.document.scenario()
    }

    pub fn send(&self, command: impl Into<Command>) {
        self.commands.send(command);
    }

    /// Whether any widget is being dragged.
    pub fn is_dragging(&self) -> bool {
        self.egui.dragged_id().is_some()
    }

    /// Whether a key was pressed with no modifier, and not as text.
    pub fn key_pressed(&self, key: Key) -> bool {
        if self.env.is_dialog_open || self.egui.text_edit_focused() {
            return false;
        }
        self.egui
            .input(|input| input.key_pressed(key) && input.modifiers.is_none())
    }

    /// An action's label, with its key.
    pub fn tooltip(&self, action: Action) -> String {
        match action.shortcut_text(self.egui, &self.env.settings.bindings) {
            Some(keys) => format!("{} ({keys})", action.label()),
            None => action.label().to_owned(),
        }
    }

    /// An icon that triggers an action.
    pub fn action_button(&self, ui: &mut Ui, action: Action) {
        self.action_toggle(ui, action, false);
    }

    /// The same, highlighted while it is `on`.
    pub fn action_toggle(&self, ui: &mut Ui, action: Action, on: bool) {
        if buttons::icon_toggle(ui, action.icon(), &self.tooltip(action), on).clicked() {
            self.send(action);
        }
    }

    pub fn menu_items(&self, ui: &mut Ui, actions: &[Action]) {
        for action in actions {
            self.menu_item(ui, *action, action.label());
        }
    }

    pub fn menu_item(&self, ui: &mut Ui, action: Action, label: &str) {
        let keys = action.shortcut_text(self.egui, &self.env.settings.bindings);
        let button = Button::new((theme::icon(action.icon()), label))
            .shortcut_text(keys.unwrap_or_default());
        ui.set_min_width(220.0);
        if ui.add(button).accessible_name(label).clicked() {
            self.send(action);
        }
    }
}
