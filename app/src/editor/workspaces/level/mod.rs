//! The Level workspace: select, place and shape a level's objects while the game runs.

mod gizmo;
mod gizmo_drag;
mod inspector;
mod list;
mod measures;
mod overlay;

use crate::document::objects::{AddGroup, NewObject, ObjectRef, Site, kind_info};
use crate::editor::building;
use crate::editor::command::{CameraCommand, Command, PlaybackCommand};
use crate::editor::context::EditorContext;
use crate::editor::workspace::{
    BoundingSphere, KeyHint, ReachDisplay, ViewRequest, ViewportPointer, Workspace, WorkspaceInfo,
    hint,
};
use crate::ui::projection::ViewportProjection;
use crate::ui::{buttons, fields};
use apsis_files::PresetKind;
use apsis_present::SceneBuilder;
use apsis_scene::Camera;
use apsis_sim::{Change, ObjectKind, Solid};
use egui::{CursorIcon, Key, PointerButton, Pos2, Ui};
use gizmo::{Gizmo, GizmoHandle, Tool};
use gizmo_drag::GizmoDrag;
use glam::Vec3;
use list::ObjectListPanel;
use lucide_icons::Icon;
use measures::{Measured, Measures};

pub const INFO: WorkspaceInfo = WorkspaceInfo {
    name: "Level",
    icon: Icon::Cuboid,
    edits: Some(PresetKind::Scenario),
    create: || Box::new(LevelWorkspace::default()),
};

struct ToolButton {
    tool: Tool,
    icon: Icon,
    label: &'static str,
    key: Key,
}

const TOOLS: [ToolButton; 3] = [
    ToolButton {
        tool: Tool::Move,
        icon: Icon::Move3d,
        label: "Move (1)",
        key: Key::Num1,
    },
    ToolButton {
        tool: Tool::Rotate,
        icon: Icon::Rotate3d,
        label: "Rotate (2)",
        key: Key::Num2,
    },
    ToolButton {
        tool: Tool::Scale,
        icon: Icon::Scale3d,
        label: "Scale (3)",
        key: Key::Num3,
    },
];
/// In metres.
const SNAP_STEPS: [f32; 4] = [0.1, 0.25, 0.5, 1.0];
/// An object that stands is dragged onto a floor if the cosine of its slope is over this, and it is
/// more than this many metres from where the drag would have put the object.
const MIN_FLOOR_COSINE: f32 = 0.6;
const MIN_FLOOR_JUMP: f32 = 0.4;
/// The least radius that F frames, in metres, for one object and for the whole level.
const MIN_OBJECT_FOCUS: f32 = 4.5;
const MIN_LEVEL_FOCUS: f32 = 8.0;

struct LevelWorkspace {
    tool: Tool,
    is_snapping: bool,
    /// An index into `SNAP_STEPS`.
    snap_step: usize,
    hovered: Option<ObjectRef>,
    drag: Option<GizmoDrag>,
    /// Where the context menu was opened.
    menu_site: Option<Site>,
    list: ObjectListPanel,
    measures: Measures,
}

impl Default for LevelWorkspace {
    fn default() -> Self {
        Self {
            tool: Tool::Move,
            is_snapping: true,
            snap_step: 1,
            hovered: None,
            drag: None,
            menu_site: None,
            list: ObjectListPanel::default(),
            measures: Measures::default(),
        }
    }
}

fn pick(
    cx: &EditorContext<'_>,
    projection: &ViewportProjection,
    at: Pos2,
) -> Option<(ObjectRef, Site)> {
    let interpolated = cx.session.shown();
    let ray = projection.ray(at);
    let (object, mut site) = ObjectRef::pick(
        interpolated.state,
        interpolated.ticks(),
        ray.origin,
        ray.direction,
        cx.selection.object,
    )?;
    site.heading = projection.camera.heading(ray.direction);
    Some((object, site))
}

/// Nothing in a generated level can be selected. Nor can a planet that the camera is close over,
/// which is only the ground.
fn is_selectable(cx: &EditorContext<'_>, camera: &Camera, object: ObjectRef) -> bool {
    if cx.session.rules().is_generated() {
        return false;
    }
    let Some(index) = object.index_as(&cx.session.rules().layout, ObjectKind::Planet) else {
        return true;
    };
    let planet = cx.session.level().planets().get(index);
    !planet.is_some_and(|planet| {
        let height = match camera.orthographic {
            Some(view) => view.half_height,
            None => planet.altitude(camera.eye),
        };
        height < planet.terrain.shape().radius
    })
}

fn play_from(cx: &EditorContext<'_>, site: Site) {
    cx.send(PlaybackCommand::Apply(Change::Place {
        feet: site.point,
        heading: site.heading,
    }));
    cx.send(PlaybackCommand::Resume);
    cx.send(CameraCommand::Attach);
}

fn context_menu(ui: &mut Ui, cx: &mut EditorContext<'_>, site: Site) {
    if buttons::button(ui, Icon::Play, "Play from here").clicked() {
        play_from(cx, site);
    }
    if cx.session.rules().is_generated() {
        return;
    }
    ui.separator();
    let mut kinds = AddGroup::Course.kinds();
    kinds.push(ObjectKind::Start);
    kinds.extend(AddGroup::Fight.kinds());
    for kind in kinds {
        let exists = kind.is_unique() && cx.scenario().layout.objects(kind).count() > 0;
        let verb = if exists { "Move" } else { "Add" };
        let info = kind_info(kind);
        if buttons::button(ui, info.icon, &format!("{verb} {} here", info.noun)).clicked() {
            building::add_at(cx, NewObject::Default(kind), site);
        }
    }
    if cx.selection.object.is_some() {
        ui.separator();
        list::selection_menu(ui, cx);
    }
}

impl LevelWorkspace {
    fn measured(&self, cx: &EditorContext<'_>) -> Measured {
        let shown = cx.session.shown();
        let layout = &shown.state.rules.layout;
        let selected = cx.selection.object;
        let solid = selected.and_then(|object| {
            let block = object.index_as(layout, ObjectKind::Block).map(Solid::Block);
            block.or(object.index_as(layout, ObjectKind::Model).map(Solid::Model))
        });
        Measured {
            snap_step: SNAP_STEPS[self.snap_step],
            bounds: selected.and_then(|object| object.bounds(shown.state, shown.ticks())),
            solids: solid.into_iter().collect(),
            is_dragged: self.drag.is_some(),
            is_solid: solid.is_some(),
        }
    }

    fn gizmo(&self, cx: &EditorContext<'_>) -> Option<Gizmo> {
        if cx.session.rules().is_generated() {
            return None;
        }
        let object = cx.selection.object?;
        let level = cx.session.level();
        Gizmo::new(object, self.tool, &cx.scenario().layout, level)
    }

    /// Draws the gizmo and drags it. Returns whether the pointer is on one of its handles.
    fn use_gizmo(
        &mut self,
        ui: &Ui,
        input: &ViewportPointer<'_>,
        pointer: Option<Pos2>,
        cx: &mut EditorContext<'_>,
    ) -> bool {
        let ViewportPointer {
            response,
            projection,
            ..
        } = *input;
        let gizmo = self.gizmo(cx);
        if response.drag_started_by(PointerButton::Primary)
            && let Some(gizmo) = gizmo
            && let Some(origin) = ui.input(|input| input.pointer.press_origin())
        {
            self.drag = GizmoDrag::start(gizmo, origin, projection);
        }
        if !response.dragged_by(PointerButton::Primary) {
            self.drag = None;
        }
        let highlighted = match (self.drag, gizmo, pointer) {
            (Some(drag), ..) => Some(drag.handle),
            (None, Some(gizmo), Some(pointer)) if !response.dragged() => {
                gizmo.handle_at(pointer, projection)
            }
            _ => None,
        };
        if let Some(gizmo) = gizmo {
            gizmo.paint(&ui.painter_at(projection.rect), projection, highlighted);
            gizmo.label_handles(ui, response.id, projection);
        }
        if let Some(drag) = self.drag
            && let Some(pointer) = pointer
            && cx.selection.object == Some(drag.object())
        {
            self.apply_drag(ui, drag, pointer, projection, cx);
        }
        if highlighted.is_some() {
            ui.set_cursor_icon(if self.drag.is_some() {
                CursorIcon::Grabbing
            } else {
                CursorIcon::Grab
            });
        }
        highlighted.is_some()
    }

    fn apply_drag(
        &self,
        ui: &Ui,
        drag: GizmoDrag,
        pointer: Pos2,
        projection: &ViewportProjection,
        cx: &mut EditorContext<'_>,
    ) {
        // Holding Ctrl does the opposite of the switch.
        let snaps = self.is_snapping != ui.input(|input| input.modifiers.command);
        let snap_step = snaps.then_some(SNAP_STEPS[self.snap_step]);
        let object = drag.object();
        let level = cx.session.level();
        let Some((mut placement, readout)) =
            drag.placement_at(pointer, projection, level, snap_step)
        else {
            return;
        };
        // An object that stands sticks to whatever floor it is dragged over.
        if drag.handle == GizmoHandle::Slide && object.stands_on_floor(cx.session.shown().state) {
            let time = cx.session.shown().ticks();
            let ray = projection.ray(pointer);
            if let Some(hit) = level.cast_ray(ray.origin, ray.direction, f32::MAX, time)
                && hit.normal.dot(level.up(hit.point)) > MIN_FLOOR_COSINE
                && hit.point.distance(placement.position) > MIN_FLOOR_JUMP
            {
                placement = placement.carried_to(hit.point, level);
            }
        }
        let step = format!("{} {}", drag.verb(), object.name(&cx.scenario().layout));
        cx.document.edit(&step, |scenario| {
            object.set_placement(&mut scenario.layout, level, placement);
        });
        gizmo_drag::paint_readout(ui.painter(), pointer, readout);
    }
}

impl Workspace for LevelWorkspace {
    fn update(&mut self, cx: &EditorContext<'_>) {
        if let Some(button) = TOOLS.iter().find(|button| cx.key_pressed(button.key)) {
            self.tool = button.tool;
        }
        self.measures.update(cx);
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        self.list.show(ui, cx);
    }

    fn parameters(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        inspector::show(ui, cx);
    }

    fn reach_display(&self) -> ReachDisplay {
        ReachDisplay::InWorldAndChart
    }

    fn view(&mut self, cx: &EditorContext<'_>) -> ViewRequest {
        self.measures.view(cx)
    }

    /// With nothing selected, the whole level but for its planets.
    fn focus(&self, cx: &EditorContext<'_>) -> Option<BoundingSphere> {
        let interpolated = cx.session.shown();
        let objects: Vec<_> = match cx.selection.object {
            Some(selected) => vec![selected],
            None => ObjectRef::all(&interpolated.state.rules.layout)
                .into_iter()
                .filter(|object| object.kind != ObjectKind::Planet)
                .collect(),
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
        let radius = if cx.selection.object.is_some() {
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
        if cx.session.camera.is_free {
            // A whole level has to be readable from afar.
            builder.scene.look.sky.fog *= 0.2;
        }
        let measured = self.measured(cx);
        self.measures.overlay(builder, cx, &measured);
        overlay::spawn_points(builder);
        if !cx.env.is_mouse_captured
            && self.hovered != cx.selection.object
            && let Some(hovered) = self.hovered
        {
            overlay::hovered(builder, hovered);
        }
        if let Some(selected) = cx.selection.object {
            overlay::selected(builder, selected);
        }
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
        let ViewportPointer {
            response,
            projection,
            is_on_hop,
        } = *input;
        if self.measures.on_pointer(ui, input, cx) {
            self.hovered = None;
            return true;
        }
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let is_on_gizmo = self.use_gizmo(ui, input, pointer, cx);
        let picked = match pointer {
            Some(at) if !is_on_gizmo && !response.dragged() => pick(cx, projection, at),
            _ => None,
        };
        self.hovered = match picked {
            Some((object, _)) if is_selectable(cx, &projection.camera, object) => Some(object),
            _ => None,
        };

        let selects = (response.clicked() && !is_on_hop) || response.secondary_clicked();
        if selects && !is_on_gizmo {
            cx.selection.object = self.hovered;
        }
        if response.secondary_clicked()
            && let Some(at) = pointer
        {
            self.menu_site = Some(match pick(cx, projection, at) {
                Some((_, site)) => site,
                None => building::site_in_the_air(cx, projection.ray(at)),
            });
        }
        if response.double_clicked()
            && let Some((_, site)) = picked
            && site.on_floor
        {
            play_from(cx, site);
        }
        if let Some(site) = self.menu_site {
            response.context_menu(|ui| context_menu(ui, cx, site));
        }
        true
    }

    fn tools(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        if buttons::icon_button(ui, Icon::Mouse, "Play with the mouse").clicked() {
            cx.send(Command::CaptureMouse);
            cx.send(CameraCommand::Attach);
        }
        ui.separator();
        for button in TOOLS {
            if buttons::icon_toggle(ui, button.icon, button.label, self.tool == button.tool)
                .clicked()
            {
                self.tool = button.tool;
            }
        }
        ui.separator();
        let help = "Snap. Holding Ctrl does the opposite.";
        if buttons::icon_toggle(ui, Icon::Magnet, help, self.is_snapping).clicked() {
            self.is_snapping = !self.is_snapping;
        }
        if self.is_snapping {
            let names = SNAP_STEPS.map(|step| format!("{step} m"));
            if let Some(index) = fields::choice(ui, "Snap step", &names, self.snap_step, 84.0) {
                self.snap_step = index;
            }
        }
        ui.separator();
        self.measures.tools(ui, cx);
    }

    fn key_hints(&self, cx: &EditorContext<'_>) -> Vec<KeyHint<'static>> {
        if let Some(hints) = self.measures.key_hints(cx) {
            return hints;
        }
        let play = hint("Double-click", "play from here");
        if cx.session.rules().is_generated() {
            return vec![hint("F", "frame all"), play];
        }
        let frame = if cx.selection.object.is_some() {
            "frame it"
        } else {
            "frame all"
        };
        vec![
            hint("Click", "select"),
            hint("F", frame),
            hint("Right-click", "add"),
            play,
        ]
    }
}
