//! The Level workspace: select, place and shape a level's objects while the game runs.

mod drawing;
mod gizmo;
mod gizmo_drag;
mod inspector;
mod list;
mod list_row;
mod measures;
mod object_rows;
mod overlay;
mod palette;
mod pointer;
mod selected;
mod selecting;
mod several;
mod spring_arcs;
mod stages;
mod staging;
mod toolbar;
mod transforming;
mod tree;

use crate::document::Selection;
use crate::document::objects::ObjectRef;
use crate::editor::command::{CameraCommand, Command};
use crate::editor::context::EditorContext;
use crate::editor::workspace::{
    BoundingSphere, KeyHint, ReachDisplay, ViewRequest, ViewportPointer, Workspace, WorkspaceInfo,
    hint,
};
use crate::ui::buttons;
use apsis_files::PresetKind;
use apsis_present::SceneBuilder;
use apsis_present::cutscene::Moment;
use apsis_sim::ObjectKind;
use egui::Ui;
use gizmo::Tool;
use glam::Vec3;
use list::ObjectListPanel;
use lucide_icons::Icon;
use measures::{Measured, Measures};
use pointer::Pointer;
use selected::Selected;
use spring_arcs::SpringArcs;
use toolbar::Tools;

pub const INFO: WorkspaceInfo = WorkspaceInfo {
    name: "Level",
    icon: Icon::Cuboid,
    edits: Some(PresetKind::Scenario),
    create: || Box::new(LevelWorkspace::default()),
};

/// The least radius that F frames, in metres, for one object and for more.
const MIN_OBJECT_FOCUS: f32 = 4.5;
const MIN_LEVEL_FOCUS: f32 = 8.0;

#[derive(Default)]
struct LevelWorkspace {
    tools: Tools,
    selected: Selected,
    pointer: Pointer,
    list: ObjectListPanel,
    measures: Measures,
    spring_arcs: SpringArcs,
    /// Its preview starts with the next view.
    previewed: Option<Moment>,
}

impl LevelWorkspace {
    fn measured(&self, cx: &EditorContext<'_>) -> Measured {
        let is_dragged = self.pointer.is_editing();
        Measured {
            snap_step: self.tools.snap_step(),
            bounds: self.selected.bounds(cx),
            solids: if is_dragged {
                self.selected.solids.clone()
            } else {
                Vec::new()
            },
            is_dragged,
            is_solid: !self.selected.solids.is_empty(),
        }
    }
}

impl Workspace for LevelWorkspace {
    fn update(&mut self, cx: &EditorContext<'_>) {
        self.tools.on_keys(cx);
        self.measures.update(cx);
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        self.list.show(ui, cx);
    }

    fn parameters(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        inspector::show(ui, cx);
        buttons::section(ui, "Staging", false, |ui| {
            self.previewed = staging::show(ui, cx).or(self.previewed);
        });
    }

    fn reach_display(&self) -> ReachDisplay {
        ReachDisplay::InWorldAndChart
    }

    fn view(&mut self, cx: &EditorContext<'_>) -> ViewRequest {
        ViewRequest {
            hides_objects: !cx.env.is_mouse_captured,
            moment: self.previewed.take(),
            ..self.measures.view(cx)
        }
    }

    /// With nothing selected, the whole level but for its planets.
    fn focus(&self, cx: &EditorContext<'_>) -> Option<BoundingSphere> {
        let interpolated = cx.session.shown();
        let objects = if cx.selection.is_empty() {
            let mut all = ObjectRef::all(&interpolated.state.rules.layout);
            all.retain(|object| object.kind != ObjectKind::Planet);
            all
        } else {
            cx.selection.to_vec()
        };
        let mut min = Vec3::INFINITY;
        let mut max = Vec3::NEG_INFINITY;
        for object in objects {
            if let Some(bounds) = object.bounds(interpolated.state, interpolated.ticks()) {
                min = min.min(bounds.center - bounds.aabb_half_extents());
                max = max.max(bounds.center + bounds.aabb_half_extents());
            }
        }
        if !min.is_finite() {
            return None;
        }
        let half_diagonal = min.distance(max) / 2.0;
        let radius = if cx.selection.only().is_some() {
            half_diagonal.max(MIN_OBJECT_FOCUS)
        } else {
            (half_diagonal * 0.7).max(MIN_LEVEL_FOCUS)
        };
        Some(BoundingSphere {
            center: min.midpoint(max),
            radius,
        })
    }

    fn overlay(&mut self, builder: &mut SceneBuilder<'_>, cx: &EditorContext<'_>) {
        // The skyline is hidden then too, as its haze is worked out from the look's own fog.
        if cx.session.camera.is_free && builder.interpolated.hides_objects {
            // A whole level has to be readable from afar.
            builder.scene.look.sky.fog *= 0.2;
            builder.scene.look.clouds.on = false;
        }
        self.selected.update(cx);
        let measured = self.measured(cx);
        self.measures.overlay(builder, cx, &measured);
        overlay::spawn_points(builder);
        self.spring_arcs.draw(builder, cx.selection);
        if !cx.env.is_mouse_captured
            && let Some(hovered) = self.pointer.hovered
            && !cx.selection.contains(hovered)
        {
            overlay::hovered(builder, hovered);
        }
        overlay::selection(builder, cx.selection, self.selected.enclosure);
    }

    fn banners(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        self.measures.banners(ui, cx);
    }

    fn on_pointer(
        &mut self,
        ui: &mut Ui,
        input: &ViewportPointer<'_>,
        cx: &mut EditorContext<'_>,
    ) -> bool {
        if self.measures.on_pointer(ui, input, cx) {
            self.pointer.hovered = None;
        } else {
            self.pointer
                .update(ui, input, &self.tools, &mut self.selected, cx);
        }
        true
    }

    fn tools(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        if buttons::icon_button(ui, Icon::Mouse, "Play with the mouse").clicked() {
            cx.send(Command::CaptureMouse);
            cx.send(CameraCommand::Attach);
        }
        ui.separator();
        self.tools.show(ui);
        ui.separator();
        self.measures.tools(ui, cx);
    }

    fn uses_shift(&self, selection: &Selection) -> bool {
        !selection.is_empty()
    }

    fn key_hints(&self, cx: &EditorContext<'_>) -> Vec<KeyHint<'static>> {
        if let Some(hints) = self.measures.key_hints(cx) {
            return hints;
        }
        let play = hint("Double-click", "play from here");
        if cx.session.rules().is_generated() {
            vec![hint("F", "frame all"), play]
        } else if self.tools.tool == Tool::Draw {
            vec![hint("Drag", "draw"), hint("Esc", "stop drawing")]
        } else if cx.selection.is_empty() {
            vec![
                hint("Click or drag", "select"),
                hint("F", "frame all"),
                hint("Right-click", "add"),
                play,
            ]
        } else {
            vec![
                hint("Shift-click", "select more"),
                hint("F", "frame it"),
                hint("Ctrl+D", "repeat"),
                play,
            ]
        }
    }
}
