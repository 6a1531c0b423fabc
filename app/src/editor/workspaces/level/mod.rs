//! The Level workspace: select, place and shape what a level is made of, while the game runs.

mod gizmo;
mod inspector;
mod list;

use crate::document::objects::{LevelObject, ObjectKind, Site};
use crate::editor::building;
use crate::editor::command::{CameraCommand, Command, PlaybackCommand};
use crate::editor::context::EditorContext;
use crate::editor::workspace::{
    BoundingSphere, KeyHint, ReachDisplay, ViewportPointer, Workspace, WorkspaceInfo, hint,
};
use crate::ui::projection::ViewportProjection;
use crate::ui::{buttons, fields, theme};
use apsis_files::Kind;
use apsis_present::{Picture, Pose};
use apsis_sim::{Change, Cuboid};
use egui::{Key, PointerButton, Pos2, Ui};
use gizmo::{Grab, Handle, Handles, Tool};
use glam::Vec3;
use lucide_icons::Icon;

const TOOLS: [(Tool, Icon, &str, Key); 3] = [
    (Tool::Move, Icon::Move3d, "Move (1)", Key::Num1),
    (Tool::Rotate, Icon::Rotate3d, "Rotate (2)", Key::Num2),
    (Tool::Scale, Icon::Scale3d, "Scale (3)", Key::Num3),
];
const SNAPS: [(&str, f32); 4] = [
    ("0.1 m", 0.1),
    ("0.25 m", 0.25),
    ("0.5 m", 0.5),
    ("1 m", 1.0),
];

pub const INFO: WorkspaceInfo = WorkspaceInfo {
    name: "Level",
    icon: Icon::Cuboid,
    edits: Some(Kind::Scenario),
    create: || Box::new(LevelWorkspace::default()),
};

struct LevelWorkspace {
    tool: Tool,
    snapping: bool,
    snap: usize,
    hovered: Option<LevelObject>,
    grab: Option<Grab>,
    /// What the context menu was opened on.
    menu_site: Option<Site>,
    /// The selection that the list has scrolled to.
    listed: Option<LevelObject>,
}

impl Default for LevelWorkspace {
    fn default() -> Self {
        Self {
            tool: Tool::Move,
            snapping: true,
            snap: 1,
            hovered: None,
            grab: None,
            menu_site: None,
            listed: None,
        }
    }
}

fn pick(
    cx: &EditorContext<'_>,
    projection: &ViewportProjection,
    at: Pos2,
) -> Option<(LevelObject, Site)> {
    let moment = cx.session.playback.moment();
    LevelObject::pick(
        moment.state,
        moment.time(),
        projection.camera.eye,
        projection.ray(at),
        cx.selection.object,
    )
}

/// A planet is the ground, and so no selection, when the camera is close over it.
fn is_ground(cx: &EditorContext<'_>, projection: &ViewportProjection, object: LevelObject) -> bool {
    let LevelObject::Planet(index) = object else {
        return false;
    };
    cx.session
        .level()
        .planets()
        .get(index)
        .is_some_and(|globe| globe.altitude(projection.camera.eye) < globe.terrain.shape().radius)
}

impl LevelWorkspace {
    fn handles(&self, cx: &EditorContext<'_>) -> Option<Handles> {
        let object = cx
            .selection
            .object
            .filter(|_| !cx.session.rules().is_generated())?;
        let level = cx.session.level();
        Some(Handles::new(
            object,
            self.tool,
            object.placement(&cx.scenario().layout, level)?,
            level,
        ))
    }

    fn drag(
        &self,
        ui: &Ui,
        grab: Grab,
        pointer: Pos2,
        projection: &ViewportProjection,
        cx: &mut EditorContext<'_>,
    ) {
        let step = (self.snapping != ui.input(|input| input.modifiers.command))
            .then_some(SNAPS[self.snap].1);
        let object = grab.object();
        let level = cx.session.state().level.clone();
        let Some((mut placement, words)) = grab.follow(pointer, projection, &level, step) else {
            return;
        };
        // A place to stand sticks to whatever floor it is dragged over.
        if grab.handle == Handle::Slide && object.stands() {
            let hit = level.cast_ray(
                projection.camera.eye,
                projection.ray(pointer),
                1e4,
                cx.session.playback.moment().time(),
            );
            let floor = hit.filter(|hit| {
                hit.normal.dot(level.up(hit.point)) > 0.6
                    && hit.point.distance(placement.position) > 0.4
            });
            placement = floor.map_or(placement, |hit| placement.carried_to(hit.point, &level));
        }
        let step = format!("{} {}", grab.verb(), object.name(&cx.scenario().layout));
        cx.document.edit(&step, |scenario| {
            object.put(&mut scenario.layout, &level, placement);
        });
        gizmo::readout(ui.painter(), pointer, words);
    }

    fn menu(&self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        let Some(site) = self.menu_site else { return };
        if buttons::button(ui, Icon::Play, "Play from here").clicked() {
            play_from(cx, site);
        }
        if cx.session.rules().is_generated() {
            return;
        }
        ui.separator();
        let has_goal = cx.scenario().layout.goal.is_some();
        for (new, icon, label) in [
            (ObjectKind::Platform, Icon::Cuboid, "Add a platform here"),
            (ObjectKind::Checkpoint, Icon::Flag, "Add a checkpoint here"),
            (
                ObjectKind::Goal,
                Icon::Star,
                if has_goal {
                    "Move the goal here"
                } else {
                    "Add the goal here"
                },
            ),
            (
                ObjectKind::Start,
                Icon::PersonStanding,
                "Move the start here",
            ),
            (ObjectKind::Base, Icon::House, "Add a team base here"),
            (ObjectKind::Character, Icon::Bot, "Add a character here"),
            (ObjectKind::Pickup, Icon::Diamond, "Add a pickup here"),
            (ObjectKind::Teleporter, Icon::LogIn, "Add a teleporter here"),
        ] {
            if buttons::button(ui, icon, label).clicked() {
                building::add_at(cx, new, site);
            }
        }
        if cx.selection.object.is_some() {
            ui.separator();
            list::actions(ui, cx);
        }
    }
}

fn play_from(cx: &EditorContext<'_>, site: Site) {
    cx.send(PlaybackCommand::Apply(Change::Place {
        feet: site.point,
        heading: site.heading,
    }));
    cx.send(PlaybackCommand::Resume);
    cx.send(CameraCommand::Attach);
}

impl Workspace for LevelWorkspace {
    fn update(&mut self, cx: &EditorContext<'_>) {
        self.tool = TOOLS
            .iter()
            .find(|(.., key)| cx.key_pressed(*key))
            .map_or(self.tool, |(tool, ..)| *tool);
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        list::show(ui, cx, &mut self.listed);
    }

    fn parameters(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        inspector::show(ui, cx);
    }

    fn reach_display(&self) -> ReachDisplay {
        ReachDisplay::InWorldAndChart
    }

    /// With nothing selected, the whole level.
    fn focus(&self, cx: &EditorContext<'_>) -> Option<BoundingSphere> {
        let moment = cx.session.playback.moment();
        let all = LevelObject::all(&moment.state.rules.layout);
        let objects: Vec<_> = all
            .filter(|object| !matches!(object, LevelObject::Planet(_)))
            .collect();
        let objects = cx
            .selection
            .object
            .map_or(objects, |selected| vec![selected]);
        let boxes = objects
            .iter()
            .filter_map(|object| object.bounds(moment.state, moment.time()));
        let corners = boxes.map(|bounds| {
            (
                bounds.center - bounds.extent(),
                bounds.center + bounds.extent(),
            )
        });
        let (low, high) = corners.reduce(|(low, high), (other_low, other_high)| {
            (low.min(other_low), high.max(other_high))
        })?;
        let radius = low.distance(high) / 2.0;
        Some(BoundingSphere {
            center: low.midpoint(high),
            radius: if cx.selection.object.is_some() {
                radius.max(4.5)
            } else {
                (radius * 0.7).max(8.0)
            },
        })
    }

    fn overlay(&mut self, picture: &mut Picture<'_>, cx: &EditorContext<'_>) {
        let state = picture.moment.state;
        let time = picture.moment.time();
        let ink = theme::ink(theme::ACCENT);
        let layout = &state.rules.layout;
        let level = &state.level;
        if cx.session.camera.is_free {
            // A whole level has to be readable from afar.
            picture.scene.look.sky.fog *= 0.2;
        }
        let start = level.spawn(&state.rules.feel, None, state.world.tick);
        let green = theme::ink(theme::GREEN);
        if start.feet.distance(picture.moment.player().feet) > 1.0 {
            picture.ghost(
                &Pose::of(&apsis_sim::Actor::new(start, None, 0)),
                green.faded(0.35),
            );
        }
        picture.circle(start.feet, start.up, 0.7, green, 2.0);
        picture.arrow(
            start.feet + start.heading * 0.7 + start.up * 0.03,
            start.feet + start.heading * 1.7 + start.up * 0.03,
            green,
            2.0,
        );

        // Characters wander off, so their posts are marked.
        for post in &layout.posts {
            let paint = &picture.scene.look.paint;
            picture.circle(
                post.position,
                level.up(post.position),
                0.7,
                apsis_present::Ink::of([paint.first_team, paint.second_team][post.team as usize]),
                2.0,
            );
        }

        let hovered = self
            .hovered
            .filter(|hovered| Some(*hovered) != cx.selection.object && !cx.env.is_mouse_captured);
        for (object, ink, width) in [
            (hovered, theme::ink(theme::BRIGHT).faded(0.7), 1.5),
            (cx.selection.object, ink, 2.5),
        ] {
            match object.and_then(|object| Some((object, object.bounds(state, time)?))) {
                Some((LevelObject::Goal | LevelObject::Planet(_), ball)) => picture.circle(
                    ball.center,
                    picture.scene.camera.eye - ball.center,
                    ball.half.x * 1.12,
                    ink,
                    width,
                ),
                Some((_, bounds)) => picture.outline(
                    &Cuboid {
                        half: bounds.half + 0.015,
                        ..bounds
                    },
                    ink,
                    width,
                ),
                None => {}
            }
        }
        if let Some(LevelObject::Checkpoint(index)) = cx.selection.object
            && let Some(point) = layout.checkpoints.get(index)
        {
            picture.circle(
                point.position,
                level.up(point.position),
                point.radius,
                ink,
                1.5,
            );
        }
        if let Some(block) = cx
            .selection
            .object
            .and_then(LevelObject::block)
            .and_then(|index| layout.blocks.get(index))
            && !block.motion.is_still()
        {
            let home = block.home();
            let blue = theme::ink(theme::BLUE);
            let stops: Vec<_> = block
                .motion
                .stops()
                .map(|stop| home.to_world(stop))
                .collect();
            picture.path(&stops, blue, 2.0);
            for center in &stops[1..] {
                picture.outline(
                    &Cuboid {
                        center: *center,
                        ..home
                    },
                    blue.faded(0.7),
                    1.5,
                );
            }
            picture.path(
                &[-1.0, 1.0].map(|sign| home.to_world(Vec3::Y * sign * block.motion.bob)),
                blue,
                2.0,
            );
        }
    }

    fn on_pointer(
        &mut self,
        ui: &mut Ui,
        input: &ViewportPointer<'_>,
        cx: &mut EditorContext<'_>,
    ) -> bool {
        let viewport = input.response;
        let projection = input.projection;
        let is_on_hop = input.is_on_hop;
        let handles = self.handles(cx);
        let pointer = viewport.interact_pointer_pos().or(viewport.hover_pos());
        let pressed_at = ui
            .input(|input| input.pointer.press_origin())
            .filter(|_| viewport.drag_started_by(PointerButton::Primary));
        self.grab = pressed_at
            .and_then(|at| handles?.grab(at, projection))
            .or(self.grab)
            .filter(|_| viewport.dragged_by(PointerButton::Primary));
        let lit = self.grab.map(|grab| grab.handle).or_else(|| {
            handles?
                .under(pointer?, projection)
                .filter(|_| !viewport.dragged())
        });
        let picked = pointer
            .filter(|_| lit.is_none() && !viewport.dragged())
            .and_then(|at| pick(cx, projection, at));
        self.hovered = picked.map(|(object, _)| object).filter(|object| {
            !is_ground(cx, projection, *object) && !cx.session.rules().is_generated()
        });

        if let Some(handles) = handles {
            handles.paint(&ui.painter_at(projection.rect), projection, lit);
            for (name, at) in handles
                .knobs(projection)
                .into_iter()
                .filter(|(_, at)| projection.rect.contains(*at))
            {
                let knob = ui.interact(
                    egui::Rect::from_center_size(at, egui::Vec2::splat(2.0)),
                    viewport.id.with(&name),
                    egui::Sense::hover(),
                );
                knob.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &name));
            }
        }
        if let Some((grab, pointer)) = self
            .grab
            .zip(pointer)
            .filter(|(grab, _)| cx.selection.object == Some(grab.object()))
        {
            self.drag(ui, grab, pointer, projection, cx);
        }
        if lit.is_some() {
            ui.set_cursor_icon(if self.grab.is_some() {
                egui::CursorIcon::Grabbing
            } else {
                egui::CursorIcon::Grab
            });
        } else if viewport.clicked() && !is_on_hop || viewport.secondary_clicked() {
            cx.selection.object = self.hovered;
        }
        if let Some(at) = pointer.filter(|_| viewport.secondary_clicked()) {
            self.menu_site = Some(pick(cx, projection, at).map_or_else(
                || building::site_in_the_air(cx, projection.ray(at)),
                |(_, site)| site,
            ));
        }
        if let Some((_, site)) =
            picked.filter(|(_, site)| site.on_floor && viewport.double_clicked())
        {
            play_from(cx, site);
        }
        viewport.context_menu(|ui| self.menu(ui, cx));
        true
    }

    fn tools(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        if buttons::icon_button(ui, Icon::Mouse, "Play with the mouse").clicked() {
            cx.send(Command::CaptureMouse);
            cx.send(CameraCommand::Attach);
        }
        ui.separator();
        for (tool, icon, name, _) in TOOLS {
            if buttons::icon_toggle(ui, icon, name, self.tool == tool).clicked() {
                self.tool = tool;
            }
        }
        ui.separator();
        self.snapping ^= buttons::icon_toggle(
            ui,
            Icon::Magnet,
            "Snap. Holding Ctrl does the opposite.",
            self.snapping,
        )
        .clicked();
        if self.snapping {
            self.snap = fields::choice(
                ui,
                "Snap step",
                &SNAPS.map(|(name, _)| name),
                self.snap,
                84.0,
            )
            .unwrap_or(self.snap);
        }
    }

    fn key_hints(&self, cx: &EditorContext<'_>) -> Vec<KeyHint<'static>> {
        if cx.session.rules().is_generated() {
            return vec![
                hint("F", "frame all"),
                hint("Double-click", "play from here"),
            ];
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
            hint("Double-click", "play from here"),
        ]
    }
}
