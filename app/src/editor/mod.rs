//! The editor's panels, and the workspaces that fill them.
//!
//! Everything here works through an [`EditorContext`]. It edits the document and the selection,
//! reads the session, and sends a [`Command`] for anything else.

mod action;
mod banners;
pub mod building;
mod command;
mod context;
mod export_menu;
mod hints;
mod inspector;
mod markers;
mod menu_bar;
mod panels;
mod pins;
mod preset_gallery;
mod presets;
mod reach;
mod running_jump;
mod search;
pub mod selection_edits;
mod stations;
mod status;
mod tabs;
mod timeline_bar;
mod toolbar;
mod viewport_bars;
mod what_if;
mod workspace;
mod workspaces;

pub use action::Action;
pub use command::{
    BackgroundTask, CameraCommand, Command, CommandQueue, Export, HeightMapTarget, PlaybackCommand,
    PresetCommand, SceneryTarget,
};
pub use context::{EditorContext, Environment};
pub use pins::{PIN_LABELS, Pin, PinnedFeels};
pub use running_jump::running_jump;
pub use search::focus_field as focus_search;
pub use status::{Progress, ShellStatus, SuspendedRun};
pub use tabs::{Tabs, workspace_shortcut};
pub use toolbar::ToolbarOptions;
pub use workspace::{BoundingSphere, ViewRequest};
pub use workspaces::WORKSPACES;

use crate::ui::projection::ViewportProjection;
use crate::ui::theme;
use apsis_present::SceneBuilder;
use egui::{Panel, Response, Ui, UiBuilder};
use reach::ReachTool;
use stations::StationList;
use timeline_bar::TimelineBar;
use workspace::{ReachDisplay, ViewportPointer};

/// The state of the editor's own interface. Its methods are listed in the order in which a frame calls them.
#[derive(Default)]
pub struct Editor {
    pub tabs: Tabs,
    pub options: ToolbarOptions,
    pub reach: ReachTool,
    timeline_bar: TimelineBar,
    stations: StationList,
    search: String,
}

impl Editor {
    /// Everything round the viewport.
    pub fn show_panels(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>, status: &ShellStatus) {
        let window = ui.available_size();
        Panel::top("toolbar")
            .frame(theme::panel(8, 6))
            .show(ui, |ui| {
                toolbar::show(ui, cx, status, &self.tabs, &mut self.options);
            });
        cx.selection.hovered_tick = None;
        Panel::bottom("timeline")
            .frame(theme::panel(8, 5))
            .show(ui, |ui| self.timeline_bar.show(ui, cx, status));

        let name = self.tabs.active_info().name;
        let workspace = self.tabs.active();
        workspace.update(cx);
        panels::list(ui, cx, window, name, workspace);
        panels::parameters(ui, cx, window, name, workspace, &mut self.search);
        if self.reach.is_on && workspace.reach_display() == ReachDisplay::InWorldAndChart {
            panels::plots(ui, cx, window, name, reach::CHART_HEIGHT, |ui, cx| {
                self.reach.chart(ui, cx);
            });
        } else if let Some(height) = workspace.plot_height(cx) {
            panels::plots(ui, cx, window, name, height, |ui, cx| {
                workspace.plots(ui, cx);
            });
        }
    }

    fn offers_reach(&mut self) -> bool {
        self.tabs.active().reach_display() != ReachDisplay::Hidden
    }

    pub fn view(&mut self, cx: &EditorContext<'_>) -> ViewRequest {
        if self.reach.is_on && self.offers_reach() {
            self.reach.update(cx);
        } else {
            self.reach.stop();
        }
        self.tabs.active().view(cx)
    }

    /// What the F key frames.
    pub fn focus(&mut self, cx: &EditorContext<'_>) -> Option<BoundingSphere> {
        self.tabs.active().focus(cx)
    }

    /// Draws in the world.
    pub fn overlay(&mut self, builder: &mut SceneBuilder<'_>, cx: &EditorContext<'_>) {
        self.tabs.active().overlay(builder, cx);
        self.reach.overlay(builder);
    }

    /// The banners, handles and tools that lie over the viewport.
    pub fn show_over_viewport(
        &mut self,
        ui: &mut Ui,
        response: &Response,
        projection: &ViewportProjection,
        cx: &mut EditorContext<'_>,
        status: &ShellStatus,
    ) {
        let view = projection.rect;
        if self.tabs.active().page(ui, view, cx) {
            return;
        }
        self.reach.on_pointer(ui, response, projection, cx);
        let room = self.stations.room_beside(view, cx);
        self.reach.card(room, self.tabs.is_editing_level(), cx);
        let under_tools = view.with_min_y(view.top() + 46.0);
        self.show_banners(
            &mut ui.new_child(UiBuilder::new().id_salt("banners").max_rect(under_tools)),
            cx,
            status,
        );
        if !self.tabs.active().replaces_game() {
            banners::paused(ui, view, cx);
        }

        let offers_reach = self.offers_reach();
        let workspace = self.tabs.active();
        // A captured pointer still moves, unseen, and must find nothing to click.
        if !cx.env.is_mouse_captured {
            let pointer = ViewportPointer {
                response,
                projection,
                is_on_hop: self.reach.is_hovered(),
            };
            let uses_clicks = workspace.on_pointer(ui, &pointer, cx);
            if response.clicked() && !uses_clicks && !pointer.is_on_hop {
                cx.send(Command::CaptureMouse);
            }
            viewport_bars::tools(
                ui,
                view,
                cx,
                workspace,
                offers_reach.then_some(&mut self.reach),
                &mut self.stations,
            );
            self.stations.show(ui, view, cx);
        }
        viewport_bars::key_hints(ui, view, cx, status, workspace);
    }

    fn show_banners(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>, status: &ShellStatus) {
        if let Some(run) = &status.suspended_run {
            banners::suspended_run(ui, cx, run);
        }
        self.tabs.active().banners(ui, cx);
        // The hints are written for the workspace that a newcomer starts in.
        if self.tabs.active_info().name == WORKSPACES[0].name && !self.tabs.active().replaces_game()
        {
            hints::show(ui, cx);
        }
        banners::shader_errors(ui, cx);
        if self.reach.is_on && self.offers_reach() {
            self.reach.banner(ui, cx);
        }
    }
}
