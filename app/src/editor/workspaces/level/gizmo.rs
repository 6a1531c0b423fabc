//! The handles that move, turn and size the selected thing.

use crate::document::objects::{LevelObject, Placement};
use crate::ui::projection::ViewportProjection;
use crate::ui::theme::{self, ACCENT, BACKDROP, BLUE, BRIGHT, GREEN, RED};
use apsis_sim::Level;
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::{Quat, Vec3};
use std::f32::consts::TAU;

/// The length of an arrow, and how near the pointer must be to a handle, in points.
const LENGTH: f32 = 78.0;
const GRIP: f32 = 9.0;
const COLORS: [Color32; 3] = [RED, GREEN, BLUE];
/// Degrees.
const TURN_STEP: f32 = 15.0;
const THINNEST: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Move,
    Rotate,
    Scale,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// Across the ground.
    Slide,
    Arrow(usize),
    Ring(usize),
    /// One face of a box: its axis and sign.
    Face(usize, f32),
    /// Evenly, by dragging along this axis.
    Grow(usize),
}

/// The handles of one thing, as it is seen.
#[derive(Clone, Copy)]
pub struct Handles {
    object: LevelObject,
    tool: Tool,
    placement: Placement,
    frame: Quat,
}

/// A handle being dragged, with everything as it was when it was taken.
#[derive(Clone, Copy)]
pub struct Grab {
    pub handle: Handle,
    handles: Handles,
    projection: ViewportProjection,
    pointer: Pos2,
}

impl Handles {
    pub fn new(object: LevelObject, tool: Tool, placement: Placement, level: &Level) -> Self {
        let frame = match (object, tool) {
            (LevelObject::Planet(_), _) | (LevelObject::Block(_), Tool::Scale) => {
                placement.rotation
            }
            _ => placement.frame(level.up(placement.position)),
        };
        Self {
            object,
            tool,
            placement,
            frame,
        }
    }

    fn all(&self) -> Vec<Handle> {
        match (self.tool, self.object) {
            (Tool::Rotate, LevelObject::Block(_) | LevelObject::Model(_)) => {
                [1, 0, 2].map(Handle::Ring).into()
            }
            (Tool::Rotate, LevelObject::Start | LevelObject::Checkpoint(_)) => {
                vec![Handle::Ring(1)]
            }
            (Tool::Scale, LevelObject::Block(_)) => (0..3)
                .flat_map(|axis| [1.0, -1.0].map(|sign| Handle::Face(axis, sign)))
                .collect(),
            (
                Tool::Scale,
                LevelObject::Goal
                | LevelObject::Checkpoint(_)
                | LevelObject::Model(_)
                | LevelObject::Planet(_),
            ) => [0, 1, 2].map(Handle::Grow).into(),
            _ => vec![
                Handle::Slide,
                Handle::Arrow(0),
                Handle::Arrow(1),
                Handle::Arrow(2),
            ],
        }
    }

    fn axis(&self, axis: usize) -> Vec3 {
        self.frame * Vec3::AXES[axis]
    }

    /// A handle's line on the screen. One that ends in a knob ends at the knob.
    fn line(&self, handle: Handle, projection: &ViewportProjection) -> Option<Vec<Pos2>> {
        let center = self.placement.position;
        let length = LENGTH * projection.metres_per_point(center);
        let points = match handle {
            Handle::Slide => vec![center],
            Handle::Arrow(axis) | Handle::Grow(axis) => {
                // It points to the viewer's side, where nothing hides it; up always points up.
                let toward = if axis == 1 {
                    1.0
                } else {
                    self.axis(axis).dot(projection.camera.eye - center).signum()
                };
                [0.22, 1.0]
                    .map(|share| center + self.axis(axis) * toward * length * share)
                    .into()
            }
            Handle::Ring(axis) => {
                let on_ring = |step: u8| {
                    Quat::from_axis_angle(self.axis(axis), f32::from(step) * TAU / 48.0)
                        * self.axis((axis + 1) % 3)
                };
                (0..=48)
                    .map(|step| center + on_ring(step) * length * 0.9)
                    .collect()
            }
            Handle::Face(axis, sign) => {
                let face = center + self.axis(axis) * sign * self.placement.size[axis] / 2.0;
                vec![
                    face,
                    face + self.axis(axis) * sign * 20.0 * projection.metres_per_point(face),
                ]
            }
        };
        let line: Vec<_> = points
            .into_iter()
            .map(|point| projection.project(point))
            .collect::<Option<_>>()?;
        // An arrow that points at the eye cannot be dragged along.
        let end_on =
            matches!(handle, Handle::Arrow(_) | Handle::Grow(_)) && line[0].distance(line[1]) < 8.0;
        (!end_on).then_some(line)
    }

    pub fn under(&self, pointer: Pos2, projection: &ViewportProjection) -> Option<Handle> {
        let distance = |line: Vec<Pos2>| {
            let to_segment = |pair: &[Pos2]| {
                let along = pair[1] - pair[0];
                pointer.distance(
                    pair[0]
                        + along
                            * ((pointer - pair[0]).dot(along) / along.length_sq().max(1e-6))
                                .clamp(0.0, 1.0),
                )
            };
            line.windows(2).map(to_segment).fold(
                line.last()
                    .map_or(f32::MAX, |knob| pointer.distance(*knob) - 3.0),
                f32::min,
            )
        };
        let near = self
            .all()
            .into_iter()
            .filter_map(|handle| Some((handle, distance(self.line(handle, projection)?))));
        near.filter(|(_, distance)| *distance < GRIP)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(handle, _)| handle)
    }

    /// Where each handle can be taken, with its name.
    pub fn knobs(&self, projection: &ViewportProjection) -> Vec<(String, Pos2)> {
        let name = |handle: Handle| match handle {
            Handle::Slide => "Slide handle".to_owned(),
            Handle::Arrow(axis) | Handle::Grow(axis) | Handle::Ring(axis) => {
                format!("{} handle", ["X", "Y", "Z"][axis])
            }
            Handle::Face(axis, sign) => {
                format!(
                    "{}{} handle",
                    if sign > 0.0 { "+" } else { "-" },
                    ["X", "Y", "Z"][axis]
                )
            }
        };
        let knob = |line: Vec<Pos2>| {
            line[if line.len() > 2 {
                line.len() / 8
            } else {
                line.len() - 1
            }]
        };
        self.all()
            .into_iter()
            .filter_map(|handle| Some((name(handle), knob(self.line(handle, projection)?))))
            .collect()
    }

    pub fn paint(&self, painter: &Painter, projection: &ViewportProjection, lit: Option<Handle>) {
        let shadow = BACKDROP.gamma_multiply(0.55);
        for handle in self.all().into_iter().rev() {
            let Some(line) = self.line(handle, projection) else {
                continue;
            };
            let end = line[line.len() - 1];
            let is_lit = lit == Some(handle);
            let color = match handle {
                _ if is_lit => BRIGHT,
                Handle::Slide => ACCENT,
                Handle::Arrow(axis)
                | Handle::Ring(axis)
                | Handle::Face(axis, _)
                | Handle::Grow(axis) => COLORS[axis],
            };
            painter.line(line.clone(), (5.0, shadow));
            painter.line(line.clone(), (if is_lit { 3.5 } else { 2.5 }, color));
            let rim = Stroke::new(1.2, shadow);
            painter.add(match handle {
                Handle::Slide => egui::epaint::CircleShape {
                    center: end,
                    radius: 7.0,
                    fill: color,
                    stroke: rim,
                }
                .into(),
                Handle::Arrow(_) => {
                    let along = (end - line[0]).normalized();
                    let back = end - along * 6.0;
                    Shape::convex_polygon(
                        vec![
                            end + along * 8.0,
                            back - along.rot90() * 6.0,
                            back + along.rot90() * 6.0,
                        ],
                        color,
                        rim,
                    )
                }
                Handle::Face(..) | Handle::Grow(_) => egui::epaint::RectShape::new(
                    Rect::from_center_size(end, vec2(11.0, 11.0)),
                    2,
                    color,
                    rim,
                    egui::StrokeKind::Outside,
                )
                .into(),
                Handle::Ring(_) => Shape::Noop,
            });
        }
    }

    pub fn grab(self, pointer: Pos2, projection: &ViewportProjection) -> Option<Grab> {
        Some(Grab {
            handle: self.under(pointer, projection)?,
            handles: self,
            projection: *projection,
            pointer,
        })
    }
}

impl Grab {
    pub fn object(&self) -> LevelObject {
        self.handles.object
    }

    pub fn verb(&self) -> &'static str {
        match self.handle {
            Handle::Slide | Handle::Arrow(_) => "Move",
            Handle::Ring(_) => "Rotate",
            Handle::Face(..) | Handle::Grow(_) => "Scale",
        }
    }

    /// Where the drag has taken the thing, and that in words. `step` is the snap in metres.
    pub fn follow(
        &self,
        pointer: Pos2,
        projection: &ViewportProjection,
        level: &Level,
        step: Option<f32>,
    ) -> Option<(Placement, String)> {
        let Handles {
            placement: from,
            object,
            frame,
            ..
        } = self.handles;
        let snap = |metres: f32| step.map_or(metres, |step| (metres / step).round() * step) + 0.0;
        let moved = |offset: Vec3| match object {
            LevelObject::Planet(_) => Placement {
                position: from.position + offset,
                ..from
            },
            _ => from.slid(object, offset, level),
        };
        let along = |axis: usize| {
            let direction = self.handles.axis(axis);
            Some((
                along_line(&self.projection, self.pointer, from.position, direction)?,
                along_line(projection, pointer, from.position, direction)?,
            ))
        };
        Some(match self.handle {
            Handle::Slide => {
                let [first, now] = [(&self.projection, self.pointer), (projection, pointer)].map(
                    |(projection, at)| projection.on_plane(at, from.position, frame * Vec3::Y),
                );
                let offset = (frame.conjugate() * (now? - first?)).map(snap).with_y(0.0);
                (moved(frame * offset), format!("{:.2} m", offset.length()))
            }
            Handle::Arrow(axis) => {
                let metres = along(axis).map(|(first, now)| snap(now - first))?;
                let offset = self.handles.axis(axis) * metres;
                (
                    if axis == 1 {
                        Placement {
                            position: from.position + offset,
                            ..from
                        }
                    } else {
                        moved(offset)
                    },
                    format!("{metres:+.2} m"),
                )
            }
            Handle::Ring(axis) => {
                let center = projection.project(from.position)?;
                let pivot = self.handles.axis(axis);
                let across = |projection: &ViewportProjection, at: Pos2| {
                    projection
                        .on_plane(at, from.position, pivot)
                        .map(|point| point - from.position)
                };
                let seen = pivot.dot((from.position - projection.camera.eye).normalize_or_zero());
                let radians = match (
                    across(&self.projection, self.pointer),
                    across(projection, pointer),
                ) {
                    (Some(first), Some(now)) if seen.abs() > 0.15 => {
                        first.cross(now).dot(pivot).atan2(first.dot(now))
                    }
                    // Seen edge on, the ring rolls under the pointer.
                    _ => {
                        let rolling = pivot
                            .cross(projection.camera.eye - from.position)
                            .normalize_or_zero();
                        let way = projection.project(
                            from.position + rolling * projection.metres_per_point(from.position),
                        )? - center;
                        (pointer - self.pointer).dot(way) / LENGTH
                    }
                };
                let degrees = step.map_or(radians.to_degrees(), |_| {
                    (radians.to_degrees() / TURN_STEP).round() * TURN_STEP
                }) + 0.0;
                (
                    Placement {
                        rotation: Quat::from_axis_angle(pivot, degrees.to_radians())
                            * from.rotation,
                        ..from
                    },
                    format!("{degrees:+.0}°"),
                )
            }
            Handle::Face(axis, sign) => {
                let mut size = from.size;
                size[axis] = (size[axis]
                    + along(axis).map(|(first, now)| snap(sign * (now - first)))?)
                .max(THINNEST.min(size[axis]));
                let position = from.position
                    + self.handles.axis(axis) * sign * (size[axis] - from.size[axis]) / 2.0;
                (
                    Placement {
                        position,
                        size,
                        ..from
                    },
                    format!("{:.2} m", size[axis]),
                )
            }
            Handle::Grow(axis) => {
                let factor = along(axis)
                    .map(|(first, now)| now / first)?
                    .clamp(0.05, 20.0);
                let factor = step.map_or(factor, |_| (factor * 20.0).round() / 20.0);
                (
                    Placement {
                        size: from.size * factor,
                        ..from
                    },
                    format!("×{factor:.2}"),
                )
            }
        })
    }
}

/// Metres along a line to where the pointer's ray passes nearest. `None` if that is behind the eye or at the horizon.
fn along_line(
    projection: &ViewportProjection,
    pointer: Pos2,
    origin: Vec3,
    direction: Vec3,
) -> Option<f32> {
    let ray = projection.ray(pointer);
    let offset = projection.camera.eye - origin;
    let slant = 1.0 - ray.dot(direction).powi(2);
    let metres = (offset.dot(direction) - ray.dot(direction) * offset.dot(ray)) / slant;
    (slant > 1e-3 && (direction * metres - offset).dot(ray) > 0.0).then_some(metres)
}

/// A figure beside the pointer.
pub fn readout(painter: &Painter, pointer: Pos2, text: String) {
    let text = painter.layout_no_wrap(text, theme::strong_font(12.0), BRIGHT);
    let plate = Rect::from_min_size(pointer + vec2(16.0, -28.0), text.size() + vec2(14.0, 8.0));
    painter.rect_filled(plate, 6, theme::GLASS);
    painter.galley(plate.center() - text.size() / 2.0, text, BRIGHT);
}
