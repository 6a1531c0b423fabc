//! What pressing, dragging and letting go do with each sculpting tool. Each drag is one undo step.

use super::globe::Globe;
use super::handles::{Handle, handle_at};
use super::motion::Motion;
use super::state::{Drag, DragKind, Grip, Landform, Sculptor, edit_shape};
use super::tools::{Tool, tidy};
use crate::editor::command::Command;
use crate::editor::context::EditorContext;
use crate::editor::workspace::{KeyHint, ViewportPointer, hint};
use crate::ui::projection::ViewportProjection;
use apsis_params::{Places, clamp_to_limits};
use apsis_planet::{
    Brush, MAX_POINTS, PathKind, Shape, Stamp, StampKind, Stroke, direction_of, place_of,
};
use egui::{CursorIcon, Event, Key, PointerButton, Pos2, Ui};

// A line gains a point when the pointer has moved this share of its radius.
const STROKE_SPACING: f32 = 0.3;
const PLANTING_SPACING: f32 = 0.68;
const PATH_SPACING: f32 = 0.45;
/// A path's points are at least this many points apart in the window, so that each can be grabbed.
const MIN_PATH_SPACING: f32 = 16.0;
/// The factor by which a bracket key changes the size of the tool.
const SIZE_STEP: f32 = 1.2;

fn shape<'a>(cx: &'a EditorContext<'_>) -> &'a Shape {
    &cx.scenario().layout.planets[cx.selection.planet]
        .planet
        .shape
}

impl Sculptor {
    pub fn on_pointer(
        &mut self,
        ui: &mut Ui,
        pointer: &ViewportPointer<'_>,
        cx: &mut EditorContext<'_>,
    ) {
        let ViewportPointer {
            response,
            projection,
            ..
        } = *pointer;
        let Some(globe) = Globe::selected(cx) else {
            return;
        };
        self.on_keys(cx);
        let handles = self.handles(shape(cx), &globe, projection);
        let is_pressed_here =
            response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
        // Every event counts, so that a slow frame does not cut a curve's corners.
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: true,
                    modifiers,
                } if is_pressed_here => {
                    self.press(pos, modifiers.command, &handles, &globe, projection, cx);
                }
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: false,
                    ..
                } => self.release(pos, projection, cx),
                Event::PointerMoved(pos) => self.drag_to(pos, false, projection, cx),
                _ => {}
            }
        }
        if !ui.input(|input| input.pointer.primary_down()) {
            self.drag = None;
        }

        let position = response.hover_pos();
        let ground = self.drag.as_ref().map_or(&globe, |drag| &drag.globe);
        self.hovered = position.and_then(|position| ground.pick(projection.ray(position)));
        let hovered = position
            .and_then(|position| handle_at(&handles, position))
            .filter(|_| self.drag.is_none());
        if hovered.is_some() {
            ui.set_cursor_icon(CursorIcon::Grab);
        }
        self.paint_handles(&ui.painter_at(projection.rect), &handles, hovered);
    }

    fn on_keys(&mut self, cx: &mut EditorContext<'_>) {
        if cx.key_pressed(Key::Escape) {
            if self.drag.take().is_some() {
                cx.document.cancel_gesture();
            } else if std::mem::take(&mut self.tool) == Tool::Select {
                self.selected = None;
            }
        }
        for (key, factor) in [
            (Key::OpenBracket, 1.0 / SIZE_STEP),
            (Key::CloseBracket, SIZE_STEP),
        ] {
            if !cx.key_pressed(key) {
                continue;
            }
            let sizes = match self.tool {
                Tool::Select => vec![],
                Tool::Stamp(_) => vec![&mut self.stamp.radius, &mut self.stamp.height],
                Tool::Path(_) => vec![&mut self.path.width, &mut self.path.height],
                Tool::Brush(_) => vec![&mut self.brush.radius],
            };
            for size in sizes {
                *size = tidy(*size * factor);
            }
            clamp_to_limits(&mut self.stamp);
            clamp_to_limits(&mut self.path);
            clamp_to_limits(&mut self.brush);
        }
    }

    /// `is_inverted` turns a brush into its opposite.
    fn press(
        &mut self,
        at: Pos2,
        is_inverted: bool,
        handles: &[Handle],
        globe: &Globe,
        projection: &ViewportProjection,
        cx: &mut EditorContext<'_>,
    ) {
        let handle = handle_at(handles, at).map(|index| &handles[index]);
        let Some(direction) = handle
            .map(|handle| handle.direction)
            .or_else(|| globe.pick(projection.ray(at)))
        else {
            return;
        };
        if let Some(problem) = self.why_unusable(cx) {
            return cx.send(Command::warn(problem));
        }
        let mut step = self.tool.name().to_owned();
        let kind = match (self.tool, handle) {
            (Tool::Select, None) => return,
            (Tool::Select, Some(&Handle { landform, grip, .. })) => {
                self.selected = Some(landform);
                let verb = if matches!(grip, Grip::Radius | Grip::Height) {
                    "Resize"
                } else {
                    "Move"
                };
                step = format!(
                    "{verb} {}",
                    landform
                        .tool(shape(cx))
                        .map_or("", Tool::name)
                        .to_lowercase()
                );
                DragKind::Handle {
                    landform,
                    grip,
                    before: Box::new(shape(cx).clone()),
                }
            }
            (Tool::Stamp(_), _) => {
                let seed = shape(cx).stamps.len() as u32;
                let mut stamp = Stamp {
                    at: place_of(direction, globe.radius()),
                    ..self.stamp.clone()
                };
                if stamp.kind != StampKind::Flat {
                    stamp.seed = seed;
                }
                let landform =
                    Landform::Stamp(edit_shape(cx, &step, |shape| shape.add_stamp(stamp)));
                self.selected = Some(landform);
                self.tool = Tool::Select;
                DragKind::Handle {
                    landform,
                    grip: Grip::Move,
                    before: Box::new(shape(cx).clone()),
                }
            }
            (Tool::Path(_), _) => DragKind::Path(self.path.clone(), None),
            (Tool::Brush(brush), _) => {
                let stroke = self.new_stroke(
                    if is_inverted { opposite(brush) } else { brush },
                    globe.level(direction),
                    cx,
                );
                step = Tool::Brush(stroke.brush).name().to_owned();
                DragKind::Stroke(stroke, None)
            }
        };
        self.drag = Some(Drag {
            kind,
            step,
            globe: globe.clone(),
            start: at,
            grabbed: globe.surface(direction),
        });
        self.drag_to(at, false, projection, cx);
    }

    fn why_unusable(&self, cx: &EditorContext<'_>) -> Option<String> {
        let placed = &cx.scenario().layout.planets[cx.selection.planet];
        let shape = &placed.planet.shape;
        let (count, limit, noun) = match self.tool {
            _ if cx.session.rules().is_generated() && !placed.keep => {
                return Some("Each run picks this planet's size and seed. Turn on “As designed” to sculpt it.".to_owned());
            }
            Tool::Select => return None,
            Tool::Brush(Brush::Plant) if placed.planet.scenery.is_empty() => {
                return Some(
                    "This planet has no scenery to plant. Add a kind under Scenery.".to_owned(),
                );
            }
            Tool::Stamp(_) => (shape.stamps.len(), Shape::MAX_STAMPS, "stamps"),
            Tool::Path(_) => (shape.paths.len(), Shape::MAX_PATHS, "paths"),
            Tool::Brush(_) => (shape.strokes.len(), Shape::MAX_STROKES, "strokes"),
        };
        (count >= limit).then(|| format!("A planet holds at most {limit} {noun}."))
    }

    /// With only the values that its brush uses. `level` is that of the ground where it starts.
    fn new_stroke(&self, brush: Brush, level: f32, cx: &EditorContext<'_>) -> Stroke {
        let Stroke {
            radius,
            height,
            strength,
            ..
        } = self.brush;
        let planet = &cx.scenario().layout.planets[cx.selection.planet].planet;
        let mut stroke = Stroke {
            brush,
            radius,
            ..Stroke::default()
        };
        match brush {
            Brush::Raise | Brush::Lower => stroke.height = height,
            Brush::Erase => {}
            _ => stroke.strength = strength,
        }
        match brush {
            Brush::Flatten => stroke.level = (level * 100.0).round() / 100.0,
            Brush::Paint => stroke.biome.clone_from(&self.brush.biome),
            Brush::Plant if self.brush.scenery.is_empty() => {
                stroke.scenery = planet
                    .scenery
                    .first()
                    .map_or("", |kind| kind.name_or_kind())
                    .to_owned();
            }
            Brush::Plant | Brush::Erase => stroke.scenery.clone_from(&self.brush.scenery),
            _ => {}
        }
        stroke
    }

    /// `is_last` ends a line at the pointer, however near its last point is.
    fn drag_to(
        &mut self,
        at: Pos2,
        is_last: bool,
        projection: &ViewportProjection,
        cx: &mut EditorContext<'_>,
    ) {
        let Some(Drag {
            kind,
            step,
            globe,
            start,
            grabbed,
        }) = &mut self.drag
        else {
            return;
        };
        let eagerness = if is_last { 0.25 } else { 1.0 };
        match kind {
            DragKind::Handle { .. } if at == *start => {}
            DragKind::Handle {
                landform,
                grip,
                before,
            } => {
                let pick = |at: Pos2| globe.pick_level_with(projection.ray(at), *grabbed);
                let motion = Motion {
                    over_ground: pick(*start).zip(pick(at)),
                    grabbed: (*grabbed - globe.center()).normalize(),
                    rise: (start.y - at.y) * projection.metres_per_point(*grabbed),
                };
                edit_shape(cx, step, |shape| {
                    motion.apply(*landform, *grip, before, shape, globe)
                });
            }
            DragKind::Path(path, index) => {
                let spacing = (PATH_SPACING * path.width / 2.0)
                    .max(MIN_PATH_SPACING * projection.metres_per_point(*grabbed));
                // A river is only a line until it is let go, since it changes the whole planet's water.
                if extend(&mut path.points, at, spacing * eagerness, globe, projection)
                    && path.kind != PathKind::River
                {
                    edit_shape(cx, step, |shape| {
                        match index.and_then(|index| shape.paths.get_mut(index)) {
                            Some(drawn) => drawn.points = path.points.clone(),
                            None => *index = Some(shape.add_path(path.clone())),
                        }
                    });
                }
            }
            DragKind::Stroke(stroke, index) => {
                let spacing = if stroke.brush == Brush::Plant {
                    PLANTING_SPACING
                } else {
                    STROKE_SPACING * eagerness
                };
                if stroke.points.len() == MAX_POINTS && shape(cx).strokes.len() < Shape::MAX_STROKES
                {
                    // It goes on as another stroke.
                    stroke.points = stroke.points.last().copied().into_iter().collect();
                    *index = None;
                }
                if extend(
                    &mut stroke.points,
                    at,
                    spacing * stroke.radius,
                    globe,
                    projection,
                ) {
                    edit_shape(cx, step, |shape| {
                        match index.and_then(|index| shape.strokes.get_mut(index)) {
                            Some(drawn) => drawn.points = stroke.points.clone(),
                            None => *index = Some(shape.add_stroke(stroke.clone())),
                        }
                    });
                }
            }
        }
    }

    fn release(&mut self, at: Pos2, projection: &ViewportProjection, cx: &mut EditorContext<'_>) {
        self.drag_to(at, true, projection, cx);
        if let Some(Drag {
            kind: DragKind::Path(path, index),
            step,
            ..
        }) = self.drag.take()
        {
            let index =
                index.unwrap_or_else(|| edit_shape(cx, &step, |shape| shape.add_path(path)));
            self.selected = Some(Landform::Path(index));
            self.tool = Tool::Select;
        }
    }

    pub fn key_hints(&self) -> Vec<KeyHint<'static>> {
        let mut hints = match self.tool {
            Tool::Select if self.selected.is_some() => {
                vec![hint("Drag", "a handle"), hint("Delete", "remove it")]
            }
            Tool::Select => vec![hint("Click", "select")],
            Tool::Stamp(_) => vec![hint("Click", "put it there"), hint("[ ]", "size")],
            Tool::Brush(brush) if opposite(brush) != brush => vec![
                hint("Drag", "brush"),
                hint("[ ]", "size"),
                hint("Ctrl", "opposite"),
            ],
            Tool::Path(_) | Tool::Brush(_) => vec![hint("Drag", "draw"), hint("[ ]", "size")],
        };
        hints.extend([hint("Right-drag", "orbit"), hint("Wheel", "zoom")]);
        hints
    }
}

fn opposite(brush: Brush) -> Brush {
    match brush {
        Brush::Raise => Brush::Lower,
        Brush::Lower => Brush::Raise,
        Brush::Plant => Brush::Erase,
        Brush::Erase => Brush::Plant,
        other => other,
    }
}

/// Adds the place under the pointer, if that is `spacing` metres from the last. Returns whether it did.
fn extend(
    points: &mut Places,
    at: Pos2,
    spacing: f32,
    globe: &Globe,
    projection: &ViewportProjection,
) -> bool {
    let Some(direction) = globe.pick(projection.ray(at)) else {
        return false;
    };
    let is_near = points
        .last()
        .is_some_and(|last| globe.metres_between(direction_of(*last), direction) < spacing);
    if is_near || points.len() == MAX_POINTS {
        return false;
    }
    points.push(place_of(direction, globe.radius()));
    true
}
