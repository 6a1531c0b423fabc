//! The grid: level round the selection in perspective, and behind everything in a flat view.

use super::measured::Measured;
use super::top_face::TopFace;
use crate::ui::projection::{ViewportProjection, aspect_ratio};
use crate::ui::theme::{self, BLUE};
use apsis_present::{GizmoColor, SceneBuilder};
use apsis_scene::{Line, Orthographic};
use apsis_sim::{Cuboid, Level, upright};
use glam::{Vec2, Vec3};

/// The steps above the snap step, in metres. Each is a multiple of all before it.
const COARSE_STEPS: [f32; 5] = [1.0, 10.0, 100.0, 1000.0, 10_000.0];
/// Lines fade in from this many points apart, under which they would shimmer, to this many.
const MIN_SPACING: f32 = 6.0;
const FULL_SPACING: f32 = 160.0;
/// The opacity of lines that are far apart, over the flat views' dark backdrop and over the level.
const FLAT_OPACITY: f32 = 0.085;
const PERSPECTIVE_OPACITY: f32 = 0.45;
/// A flat view's solids are brighter than its backdrop, so lines over them are this many times as strong.
const OVER_SOLIDS_GAIN: f32 = 3.0;
const MIN_OPACITY: f32 = 0.002;
/// In perspective it fades out this many half heights of the view beyond the selection.
const FADE_RADIUS: f32 = 1.1;
/// The same from the selection's middle, however large that is.
const MAX_FADE_RADIUS: f32 = 3.0;
/// The pieces of a line in perspective, each of one opacity.
const SEGMENTS: u8 = 16;
/// Each way from the middle. It only guards against a viewport or a camera that makes no sense.
const MAX_LINES: i64 = 600;

#[derive(Clone, Copy, Default, PartialEq)]
enum Visibility {
    /// In flat views, and during a drag.
    #[default]
    Automatic,
    Always,
    Never,
}

#[derive(Default)]
pub struct Grid {
    visibility: Visibility,
    /// A planet has no axes, so there the lines are laid out from where the selection was before its drag.
    anchor: Option<Vec3>,
}

struct GridLine {
    /// Metres from the origin.
    offset: f32,
    /// The greatest step that it is a multiple of.
    step: f32,
}

/// The lines within `reach` metres of `middle`, at the finest step that can be told apart.
fn lines(snap_step: f32, metres_per_point: f32, middle: f32, reach: f32) -> Vec<GridLine> {
    let mut steps = std::iter::once(snap_step).chain(COARSE_STEPS);
    let Some(fine) = steps.find(|step| *step > MIN_SPACING * metres_per_point) else {
        return Vec::new();
    };
    let center = (middle / fine).round() as i64;
    let count = ((reach / fine).ceil() as i64).min(MAX_LINES);
    let line = |index: i64| {
        let divides = |step: &f32| *step > fine && index % (step / fine).round() as i64 == 0;
        GridLine {
            offset: index as f32 * fine,
            step: COARSE_STEPS.into_iter().rfind(divides).unwrap_or(fine),
        }
    };
    (center.saturating_sub(count)..=center.saturating_add(count))
        .map(line)
        .collect()
}

/// From 0 to 1, for lines that are this many points apart.
fn strength(spacing: f32) -> f32 {
    let share = (spacing / MIN_SPACING).log(FULL_SPACING / MIN_SPACING);
    share.clamp(0.0, 1.0).powf(1.5)
}

impl Grid {
    /// With nothing being dragged.
    pub fn is_shown(&self, is_flat: bool) -> bool {
        match self.visibility {
            Visibility::Automatic => is_flat,
            Visibility::Always => true,
            Visibility::Never => false,
        }
    }

    pub fn toggle(&mut self, is_flat: bool) {
        self.visibility = match (self.is_shown(is_flat), is_flat) {
            (true, true) => Visibility::Never,
            (false, false) => Visibility::Always,
            _ => Visibility::Automatic,
        };
    }

    pub fn draw(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        projection: &ViewportProjection,
        measured: &Measured,
    ) {
        let level = builder.interpolated.level();
        let focus = match measured.bounds {
            Some(bounds) => resting_point(level, &bounds, measured.is_solid),
            None => level.layout().player.start,
        };
        if !measured.is_dragged {
            self.anchor = None;
        }
        let anchor = *self.anchor.get_or_insert(focus);
        let is_curved = level.world_gravity_at(anchor).is_curved();
        let origin = if is_curved { anchor } else { Vec3::ZERO };

        let is_for_drag = measured.is_dragged && self.visibility != Visibility::Never;
        if !self.is_shown(projection.is_flat()) && !is_for_drag {
            return;
        }
        match projection.camera.orthographic {
            Some(view) => draw_flat(builder, projection, view, origin, measured),
            None => draw_level(builder, projection, origin, focus, measured),
        }
    }
}

/// The middle of a platform's top, or of the base of anything that stands taller than it is wide.
fn resting_point(level: &Level, bounds: &Cuboid, is_solid: bool) -> Vec3 {
    let top = TopFace::of(bounds, level.world_up(bounds.center)).center;
    let to_top = top - bounds.center;
    let is_slab = to_top.length() <= bounds.half_extents.min_element() * 1.001;
    if is_solid && is_slab {
        top
    } else {
        bounds.center - to_top
    }
}

/// During a drag it shows through the solids too.
fn draw_flat(
    builder: &mut SceneBuilder<'_>,
    projection: &ViewportProjection,
    view: Orthographic,
    origin: Vec3,
    measured: &Measured,
) {
    let camera = projection.camera;
    let middle = camera.eye + camera.forward() * (view.far - 0.001 * (view.far - view.near));
    let metres_per_point = projection.metres_per_point(middle);
    let half_size = view.half_size(aspect_ratio(projection.rect));
    let axes = [camera.right(), camera.up()];
    for axis in 0..2 {
        let across = axes[axis];
        let along = axes[1 - axis] * half_size[1 - axis];
        let middle_offset = (camera.eye - origin).dot(across);
        for line in lines(
            measured.snap_step,
            metres_per_point,
            middle_offset,
            half_size[axis],
        ) {
            let center = middle + across * (line.offset - middle_offset);
            let opacity = FLAT_OPACITY * strength(line.step / metres_per_point);
            builder.scene.lines.push(Line {
                from: center - along,
                to: center + along,
                color: GizmoColor::WHITE.faded(opacity).0,
                width: 1.0,
                occluded_opacity: if measured.is_dragged {
                    OVER_SOLIDS_GAIN
                } else {
                    0.0
                },
            });
        }
    }

    // The water is seen edge on.
    if let Some(water) = &builder.interpolated.level().layout().water
        && camera.up().abs_diff_eq(Vec3::Y, 1e-3)
    {
        let center = middle.with_y(water.height);
        let along = camera.right() * half_size.x;
        builder.xray_line(
            center - along,
            center + along,
            theme::gizmo_color(BLUE).faded(0.6),
            1.5,
        );
    }
}

/// A disc that fades away from `focus`. On a planet it is curved, at the height of `focus`.
fn draw_level(
    builder: &mut SceneBuilder<'_>,
    projection: &ViewportProjection,
    origin: Vec3,
    focus: Vec3,
    measured: &Measured,
) {
    let level = builder.interpolated.level();
    let gravity = level.world_gravity_at(focus);
    let up = gravity.up_at(origin);
    let origin = origin + up * gravity.height_above(focus, origin);
    let frame = upright(up, 0.0);
    let axes = [frame * Vec3::X, frame * Vec3::Z];
    let to_world =
        |point: Vec2| gravity.step_horizontally(origin, axes[0] * point.x + axes[1] * point.y);
    let offset = gravity.horizontal_offset(origin, focus);
    let middle = Vec2::from(axes.map(|axis| offset.dot(axis)));

    let half_height = projection.camera.half_height_at(focus);
    let size = measured
        .bounds
        .map_or(0.0, |bounds| bounds.half_extents.max_element());
    let radius = (FADE_RADIUS * half_height + size).min(MAX_FADE_RADIUS * half_height);
    let metres_per_point = projection.metres_per_point(focus);
    for axis in 0..2 {
        let across = Vec2::AXES[axis];
        for line in lines(measured.snap_step, metres_per_point, middle[axis], radius) {
            let aside = line.offset - middle[axis];
            let half_chord = (radius * radius - aside * aside).max(0.0).sqrt();
            let at = |piece: f32| {
                let share = 2.0 * piece / f32::from(SEGMENTS) - 1.0;
                middle + across * aside + across.perp() * half_chord * share
            };
            for piece in (0..SEGMENTS).map(f32::from) {
                let center = at(piece + 0.5);
                let [from, to] = [at(piece), at(piece + 1.0)].map(to_world);
                let next_line = to_world(center + across * line.step.min(radius));
                let spacing = distance_on_screen(projection, next_line, [from, to]).unwrap_or(0.0);
                let fade = 1.0 - center.distance_squared(middle) / (radius * radius);
                let opacity = PERSPECTIVE_OPACITY * strength(spacing) * fade * fade;
                if opacity > MIN_OPACITY {
                    builder.line(from, to, GizmoColor::WHITE.faded(opacity), 1.0);
                }
            }
        }
    }
}

/// Points from a point to the line through two others. `None` if any is behind the camera.
fn distance_on_screen(
    projection: &ViewportProjection,
    point: Vec3,
    [from, to]: [Vec3; 2],
) -> Option<f32> {
    let start = projection.project(from)?;
    let across = (projection.project(to)? - start).normalized().rot90();
    Some((projection.project(point)? - start).dot(across).abs())
}
