//! What the sculpting tools remember from frame to frame.

use super::globe::Globe;
use super::tools::{Tool, tidy};
use crate::editor::context::EditorContext;
use apsis_planet::{GroundPath, Planet, Shape, Stamp, Stroke};
use egui::Pos2;
use glam::Vec3;

// A brush starts with these shares of the planet's radius.
const BRUSH_RADIUS: f32 = 0.09;
const BRUSH_HEIGHT: f32 = 0.02;

/// A stamp or a path, by its index.
#[derive(Clone, Copy, PartialEq)]
pub enum Landform {
    Stamp(usize),
    Path(usize),
}

impl Landform {
    pub fn all(shape: &Shape) -> impl DoubleEndedIterator<Item = Self> + use<> {
        (0..shape.stamps.len())
            .map(Self::Stamp)
            .chain((0..shape.paths.len()).map(Self::Path))
    }

    /// The tool that makes its kind. `None` if the shape has no such landform.
    pub fn tool(self, shape: &Shape) -> Option<Tool> {
        match self {
            Self::Stamp(index) => Some(Tool::Stamp(shape.stamps.get(index)?.kind)),
            Self::Path(index) => Some(Tool::Path(shape.paths.get(index)?.kind)),
        }
    }

    /// The key of its table in the planet's.
    pub fn key(self) -> String {
        match self {
            Self::Stamp(index) => format!("stamp.{index}"),
            Self::Path(index) => format!("path.{index}"),
        }
    }
}

/// What dragging a handle changes.
#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    Move,
    Radius,
    Height,
    /// One of a path's points.
    Point(usize),
}

pub enum DragKind {
    /// A stamp or a path, by a handle. The shape is as it was when the drag began.
    Handle {
        landform: Landform,
        grip: Grip,
        before: Box<Shape>,
    },
    /// A path that is being drawn, with its index once it is in the shape.
    Path(GroundPath, Option<usize>),
    /// A stroke that is being drawn, with its index once it is in the shape.
    Stroke(Stroke, Option<usize>),
}

pub struct Drag {
    pub kind: DragKind,
    /// The name of its undo step.
    pub step: String,
    pub globe: Globe,
    /// Where it began: in the window, and on the planet's surface.
    pub start: Pos2,
    pub grabbed: Vec3,
}

#[derive(Default)]
pub struct Sculptor {
    pub is_on: bool,
    pub(super) tool: Tool,
    pub(super) selected: Option<Landform>,
    /// What the next stamp, path and stroke are made from.
    pub(super) stamp: Stamp,
    pub(super) path: GroundPath,
    pub(super) brush: Stroke,
    /// The radius of the planet that the brush was sized for.
    brush_fits: f32,
    pub(super) drag: Option<Drag>,
    /// The direction of the ground under the pointer.
    pub(super) hovered: Option<Vec3>,
}

impl Sculptor {
    /// Follows an undo, or a change of planet.
    pub fn sync(&mut self, planet: &Planet) {
        let radius = planet.shape.radius;
        self.selected
            .take_if(|landform| landform.tool(&planet.shape).is_none());
        if self.brush_fits != radius {
            self.brush_fits = radius;
            self.brush.radius = tidy(BRUSH_RADIUS * radius).max(0.1);
            self.brush.height = tidy(BRUSH_HEIGHT * radius);
        }
        if planet.colors.biome_named(&self.brush.biome).is_none() {
            self.brush.biome.clear();
        }
        if planet.scenery_named(&self.brush.scenery).is_none() {
            self.brush.scenery.clear();
        }
    }

    /// Whether a drag with the primary button is its own, and does not turn the camera.
    pub fn takes_drags(&self, cx: &EditorContext<'_>) -> bool {
        self.is_on
            && (self.drag.is_some() || cx.egui.input(|input| input.pointer.primary_pressed()))
    }

    pub fn delete_selected(&mut self, cx: &mut EditorContext<'_>) {
        let Some(landform) = self
            .selected
            .take()
            .filter(|_| self.is_on && self.drag.is_none())
        else {
            return;
        };
        edit_shape(cx, "Delete", |shape| match landform {
            Landform::Stamp(index) if index < shape.stamps.len() => {
                shape.stamps.remove(index);
            }
            Landform::Path(index) if index < shape.paths.len() => {
                shape.paths.remove(index);
            }
            _ => {}
        });
    }
}

/// Edits the selected planet's shape.
pub fn edit_shape<R>(
    cx: &mut EditorContext<'_>,
    step: &str,
    edit: impl FnOnce(&mut Shape) -> R,
) -> R {
    let index = cx.selection.planet;
    cx.document.edit(step, |scenario| {
        edit(&mut scenario.layout.planets[index].planet.shape)
    })
}
