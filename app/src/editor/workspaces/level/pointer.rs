//! What the pointer does in the viewport: it drags the gizmo, draws, selects, and opens the menu.

use super::drawing::Drawing;
use super::gizmo::{Gizmo, GizmoHandle, Tool};
use super::gizmo_drag::GizmoDrag;
use super::selected::Selected;
use super::toolbar::Tools;
use super::transforming::Transforming;
use super::{palette, selecting};
use crate::document::objects::{ObjectRef, Pick, Site};
use crate::editor::action::Action;
use crate::editor::command::{CameraCommand, Command, PlaybackCommand};
use crate::editor::context::EditorContext;
use crate::editor::workspace::ViewportPointer;
use crate::editor::{building, selection_edits};
use crate::ui::projection::ViewportProjection;
use crate::ui::{buttons, theme};
use apsis_sim::{Change, ObjectKind};
use egui::{CursorIcon, Event, Key, PointerButton, Pos2, Rect, Ui};
use lucide_icons::Icon;

/// A drag with the primary button.
enum Gesture {
    Transforming(Transforming),
    Drawing(Drawing),
    /// From this corner.
    Marquee(Pos2),
}

#[derive(Default)]
pub struct Pointer {
    pub hovered: Option<ObjectRef>,
    gesture: Option<Gesture>,
    /// Where the context menu was opened.
    menu_site: Option<Site>,
    /// The same spot, on a moving box when that is at rest.
    menu_site_at_rest: Option<Site>,
    /// That menu's Paste is waiting for the clipboard.
    pastes_at_menu: bool,
}

impl Pointer {
    /// Whether objects are being dragged or drawn.
    pub fn is_editing(&self) -> bool {
        matches!(
            self.gesture,
            Some(Gesture::Transforming(_) | Gesture::Drawing(_))
        )
    }

    pub fn update(
        &mut self,
        ui: &mut Ui,
        input: &ViewportPointer<'_>,
        tools: &Tools,
        selected: &mut Selected,
        cx: &mut EditorContext<'_>,
    ) {
        let ViewportPointer {
            response,
            projection,
            ..
        } = *input;
        if response.drag_started_by(PointerButton::Primary)
            && let Some(origin) = ui.input(|input| input.pointer.press_origin())
        {
            self.gesture = Some(start_gesture(ui, origin, projection, tools, selected, cx));
        }
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let is_on_gizmo = self.show_gizmo(ui, input, pointer, selected.gizmo(cx, tools.tool));
        if self.gesture.is_some() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.gesture = None;
            cx.document.cancel_gesture();
        } else if !response.dragged_by(PointerButton::Primary) {
            self.end_gesture(ui, pointer, projection, cx);
        } else if let Some(pointer) = pointer {
            self.continue_gesture(ui, pointer, projection, tools, cx);
        }

        let pick = match pointer {
            Some(at) if !response.dragged() => selecting::pick(cx, projection, at),
            _ => Pick::default(),
        };
        self.hovered = if is_on_gizmo { None } else { pick.object };
        if tools.tool == Tool::Draw && response.hovered() && !is_on_gizmo {
            ui.set_cursor_icon(CursorIcon::Crosshair);
        }
        let site = pointer.map(|at| site_at(cx, pick, projection, at));
        self.on_clicks(ui, input, pick, is_on_gizmo, cx);
        if response.secondary_clicked() {
            let shown = cx.session.shown();
            self.menu_site = site;
            self.menu_site_at_rest = site.map(|site| site.at_rest(shown.level(), shown.ticks()));
        }
        self.paste(ui, site.map(|site| snapped(site, tools, cx)), cx);
        if let Some(site) = self.menu_site {
            response.context_menu(|ui| self.menu(ui, cx, site));
        }
    }

    /// Returns whether the pointer is on one of its handles.
    fn show_gizmo(
        &self,
        ui: &Ui,
        input: &ViewportPointer<'_>,
        pointer: Option<Pos2>,
        gizmo: Option<Gizmo>,
    ) -> bool {
        let ViewportPointer {
            response,
            projection,
            ..
        } = *input;
        let Some(gizmo) = gizmo else {
            return false;
        };
        let highlighted = match (&self.gesture, pointer) {
            (Some(Gesture::Transforming(transforming)), _) => Some(transforming.drag.handle),
            (Some(_), _) => return false,
            (None, Some(pointer)) if !response.dragged() => gizmo.handle_at(pointer, projection),
            (None, _) => None,
        };
        gizmo.paint(&ui.painter_at(projection.rect), projection, highlighted);
        gizmo.label_handles(ui, response.id, projection);
        if highlighted.is_some() {
            ui.set_cursor_icon(if self.gesture.is_some() {
                CursorIcon::Grabbing
            } else {
                CursorIcon::Grab
            });
        }
        highlighted.is_some()
    }

    fn continue_gesture(
        &mut self,
        ui: &Ui,
        pointer: Pos2,
        projection: &ViewportProjection,
        tools: &Tools,
        cx: &mut EditorContext<'_>,
    ) {
        let snap_step = tools.snap_step_now(ui);
        match &mut self.gesture {
            Some(Gesture::Transforming(transforming)) => {
                transforming.update(ui, pointer, projection, snap_step, cx);
            }
            Some(Gesture::Drawing(drawing)) => {
                if let Err(why) = drawing.update(ui, pointer, projection, snap_step, cx) {
                    cx.send(Command::Warn(why));
                    self.gesture = None;
                }
            }
            Some(Gesture::Marquee(corner)) => {
                selecting::paint_marquee(
                    &ui.painter_at(projection.rect),
                    Rect::from_two_pos(*corner, pointer),
                );
            }
            None => {}
        }
    }

    fn end_gesture(
        &mut self,
        ui: &Ui,
        pointer: Option<Pos2>,
        projection: &ViewportProjection,
        cx: &mut EditorContext<'_>,
    ) {
        match (self.gesture.take(), pointer) {
            (Some(Gesture::Transforming(transforming)), _) => transforming.finish(cx),
            (Some(Gesture::Marquee(corner)), Some(pointer)) => {
                let marquee = Rect::from_two_pos(corner, pointer).intersect(projection.rect);
                selecting::select_in(cx, marquee, projection, ui.input(|input| input.modifiers));
                ui.request_repaint();
            }
            _ => {}
        }
    }

    fn on_clicks(
        &self,
        ui: &Ui,
        input: &ViewportPointer<'_>,
        pick: Pick,
        is_on_gizmo: bool,
        cx: &mut EditorContext<'_>,
    ) {
        let response = input.response;
        let modifiers = ui.input(|input| input.modifiers);
        // The gizmo of several objects lies over some of them, which can still be taken out.
        let reaches_objects = !is_on_gizmo || modifiers.shift || modifiers.command;
        if response.clicked() && !input.is_on_hop && reaches_objects {
            selecting::click(cx, pick.object, modifiers);
        }
        let is_on_selection = is_on_gizmo
            || self
                .hovered
                .is_some_and(|object| cx.selection.contains(object));
        if response.secondary_clicked() && !is_on_selection {
            selecting::click(cx, self.hovered, modifiers);
        }
        if response.double_clicked()
            && modifiers.is_none()
            && let Some(site) = pick.site.filter(|site| site.on_floor)
        {
            play_from(cx, site);
        }
    }

    /// At the pointer, or at the menu that asked for it.
    fn paste(&mut self, ui: &Ui, site: Option<Site>, cx: &mut EditorContext<'_>) {
        if cx.env.is_dialog_open || ui.text_edit_focused() {
            return;
        }
        let pasted = ui.input_mut(|input| {
            let index = input
                .events
                .iter()
                .position(|event| matches!(event, Event::Paste(_)))?;
            Some(input.events.remove(index))
        });
        if let Some(Event::Paste(text)) = pasted {
            let site = if std::mem::take(&mut self.pastes_at_menu) {
                self.menu_site_at_rest
            } else {
                site
            };
            selection_edits::paste(cx, &text, site);
        }
    }

    fn menu(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>, site: Site) {
        if buttons::button(ui, Icon::Play, "Play from here").clicked() {
            play_from(cx, site);
        }
        if cx.session.rules().is_generated() {
            return;
        }
        ui.separator();
        palette::menu(ui, cx, self.menu_site_at_rest.unwrap_or(site));
        ui.separator();
        if buttons::button(ui, Action::Paste.icon(), "Paste here").clicked() {
            self.pastes_at_menu = true;
            cx.send(Action::Paste);
        }
        if !cx.selection.is_empty() {
            cx.menu_items(ui, &[Action::Frame, Action::Duplicate, Action::Delete]);
            let submenu = ui.menu_button((theme::icon(Icon::Pencil), "More edits"), |ui| {
                selection_edits::menu(ui, cx);
            });
            submenu.response.accessible_name("More edits");
        }
    }
}

/// A drag takes a handle of the gizmo, or draws, or slides a small object. Anywhere else it is a marquee.
fn start_gesture(
    ui: &Ui,
    origin: Pos2,
    projection: &ViewportProjection,
    tools: &Tools,
    selected: &mut Selected,
    cx: &mut EditorContext<'_>,
) -> Gesture {
    let mut handle = selected
        .gizmo(cx, tools.tool)
        .and_then(|gizmo| gizmo.handle_at(origin, projection));
    if handle.is_none() && tools.tool == Tool::Draw {
        return Gesture::Drawing(Drawing::start(tools.drawn_piece(), origin, projection, cx));
    }
    if handle.is_none()
        && tools.tool == Tool::Move
        && ui.input(|input| input.modifiers.is_none())
        && let Some(object) = selecting::pick(cx, projection, origin).object
        && (object.stands_on_floor(cx.session.rules())
            || matches!(object.kind, ObjectKind::Coin | ObjectKind::Goal))
    {
        if !cx.selection.contains(object) {
            cx.selection.select([object]);
            selected.update(cx);
        }
        handle = Some(GizmoHandle::Slide);
    }
    match (selected.gizmo(cx, tools.tool), handle) {
        (Some(gizmo), Some(handle)) => {
            let drag = GizmoDrag::start(gizmo, handle, origin, projection);
            Gesture::Transforming(Transforming::start(drag, &selected.movable, cx))
        }
        _ => Gesture::Marquee(origin),
    }
}

fn site_at(cx: &EditorContext<'_>, pick: Pick, projection: &ViewportProjection, at: Pos2) -> Site {
    pick.site
        .unwrap_or_else(|| building::site_in_the_air(cx, projection.ray(at)))
}

/// On the grid, where the ground is flat and so has one.
fn snapped(site: Site, tools: &Tools, cx: &EditorContext<'_>) -> Site {
    let shown = cx.session.shown();
    let mut site = site.at_rest(shown.level(), shown.ticks());
    if tools.is_snapping && !shown.level().world_gravity_at(site.point).is_curved() {
        let step = tools.snap_step();
        site.point = ((site.point / step).round() * step).with_y(site.point.y);
    }
    site
}

fn play_from(cx: &EditorContext<'_>, site: Site) {
    cx.send(PlaybackCommand::Apply(Change::Place {
        feet: site.point,
        heading: site.heading,
    }));
    cx.send(PlaybackCommand::Resume);
    cx.send(CameraCommand::Attach);
}
