//! The panels round the viewport. Their sizes, and whether they are open, are kept in the settings.
//!
//! Each is limited to a share of the window, so that the viewport always has the most room.

use super::context::EditorContext;
use super::search;
use super::workspace::Workspace;
use crate::storage::SettingChange;
use crate::ui::theme;
use egui::{Margin, Panel, ScrollArea, Ui, Vec2};

const LIST: &str = "List";
const PARAMETERS: &str = "Parameters";
const PLOTS: &str = "Plots";
pub const PANEL_NAMES: [&str; 3] = [LIST, PARAMETERS, PLOTS];

pub fn list(
    ui: &mut Ui,
    cx: &mut EditorContext<'_>,
    window: Vec2,
    workspace_name: &str,
    workspace: &mut dyn Workspace,
) {
    let frame = theme::panel(8, 8).inner_margin(Margin {
        right: 2,
        ..8.into()
    });
    let panel = Panel::left("list")
        .frame(frame)
        .size_range(150.0..=(window.x * 0.24).max(150.0));
    let keys = PanelKeys {
        open: LIST,
        size: LIST,
    };
    show_persistent(ui, cx, panel, keys, 186.0, |ui, cx| {
        ScrollArea::vertical()
            .id_salt(workspace_name)
            .auto_shrink(false)
            .show(ui, |ui| {
                // The scroll bar lies in the margin.
                ui.set_width(ui.available_width() - 6.0);
                workspace.list(ui, cx);
            });
    });
}

/// While there is a `query`, its results take the place of the workspace's parameters.
pub fn parameters(
    ui: &mut Ui,
    cx: &mut EditorContext<'_>,
    window: Vec2,
    workspace_name: &str,
    workspace: &mut dyn Workspace,
    query: &mut String,
) {
    let panel = Panel::right("parameters")
        .frame(theme::panel(8, 8))
        .size_range(300.0..=(window.x * 0.36).max(300.0));
    let keys = PanelKeys {
        open: PARAMETERS,
        size: PARAMETERS,
    };
    show_persistent(ui, cx, panel, keys, 332.0, |ui, cx| {
        search::field(ui, query);
        ScrollArea::vertical()
            .id_salt((workspace_name, query.is_empty()))
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.set_width(ui.available_width() - 4.0);
                if query.trim().is_empty() {
                    workspace.parameters(ui, cx);
                } else {
                    search::results(ui, query, cx.document);
                }
            });
    });
}

/// Each workspace's plots have a height of their own.
pub fn plots(
    ui: &mut Ui,
    cx: &mut EditorContext<'_>,
    window: Vec2,
    workspace_name: &str,
    default_height: f32,
    contents: impl FnOnce(&mut Ui, &mut EditorContext<'_>),
) {
    let panel = Panel::bottom(("plots", workspace_name))
        .frame(theme::panel(10, 8))
        .resizable(true)
        .size_range(130.0..=(window.y * 0.42).max(130.0));
    let keys = PanelKeys {
        open: PLOTS,
        size: workspace_name,
    };
    show_persistent(ui, cx, panel, keys, default_height, |ui, cx| {
        ui.set_min_size(ui.available_size());
        contents(ui, cx);
    });
}

/// The names that a panel's state has in the settings.
struct PanelKeys<'a> {
    open: &'static str,
    size: &'a str,
}

fn show_persistent(
    ui: &mut Ui,
    cx: &mut EditorContext<'_>,
    panel: Panel,
    keys: PanelKeys<'_>,
    default_size: f32,
    contents: impl FnOnce(&mut Ui, &mut EditorContext<'_>),
) {
    let stored = &cx.env.settings.panels;
    let was_open = stored.is_open(keys.open);
    let stored_size = stored.size(keys.size);
    let mut is_open = was_open;
    let shown = panel
        .default_size(stored_size.unwrap_or(default_size))
        .show_collapsible(ui, &mut is_open, |ui| contents(ui, cx));
    if is_open != was_open {
        cx.send(SettingChange::PanelOpen(keys.open, is_open));
    }
    if is_open
        && ui.input(|input| input.pointer.any_released())
        && let Some(shown) = shown
    {
        let rect = shown.response.rect;
        let size = if keys.open == PLOTS {
            rect.height()
        } else {
            rect.width()
        };
        if stored_size != Some(size) {
            cx.send(SettingChange::PanelSize(keys.size.to_owned(), size));
        }
    }
}
