//! One judged hop, and how it is drawn.

use crate::ui::projection::{LABEL_RISE, ViewportProjection};
use crate::ui::theme::{self, AMBER, GREEN, RED};
use apsis_lab::{HopReport, Verdict};
use apsis_present::{GizmoColor, SceneBuilder};
use apsis_sim::Level;
use egui::{Color32, Pos2, vec2};
use glam::Vec3;

const ARC_SEGMENTS: u8 = 24;
/// A path is lifted by this many metres, to lie clear of the ground.
const PATH_LIFT: f32 = 0.05;

pub struct Hop {
    pub report: HopReport,
    /// It was judged before the last edit.
    pub is_stale: bool,
    path: Vec<Vec3>,
}

impl Hop {
    pub fn new(report: HopReport, level: &Level) -> Self {
        let path = if report.actors.is_empty() {
            arc_across_gap(&report, level)
        } else {
            flight(&report)
        };
        Self {
            report,
            is_stale: false,
            path,
        }
    }

    pub fn color(&self) -> Color32 {
        match self.report.verdict() {
            Verdict::Easy => GREEN,
            Verdict::Tight => AMBER,
            Verdict::Short => RED,
        }
    }

    pub fn gizmo_color(&self) -> GizmoColor {
        theme::gizmo_color(self.color()).faded(if self.is_stale { 0.4 } else { 1.0 })
    }

    /// Its margin, and the moves that it needs.
    pub fn label(&self) -> String {
        let margin = self.report.margin_label();
        let mut parts = vec![margin.as_str()];
        parts.extend(self.report.needs());
        parts.join(" · ")
    }

    pub fn label_position(&self) -> Vec3 {
        self.path[self.path.len() / 2]
    }

    /// A hop that falls short is dashed.
    pub fn draw(&self, builder: &mut SceneBuilder<'_>, width: f32) {
        match self.report.verdict() {
            Verdict::Short => {
                for dash in self.path.chunks_exact(2) {
                    builder.polyline(dash, self.gizmo_color(), width);
                }
            }
            Verdict::Easy | Verdict::Tight => builder.trail(&self.path, self.gizmo_color(), width),
        }
    }

    /// From the pointer to its path or its label, in points.
    pub fn screen_distance(&self, pointer: Pos2, projection: &ViewportProjection) -> f32 {
        let label = projection
            .project(self.label_position())
            .map(|at| at - vec2(0.0, LABEL_RISE));
        let points = self
            .path
            .iter()
            .filter_map(|point| projection.project(*point));
        points
            .chain(label)
            .map(|point| point.distance(pointer))
            .fold(f32::MAX, f32::min)
    }
}

/// The path of a hop that was made, from its take-off.
fn flight(report: &HopReport) -> Vec<Vec3> {
    let actors = &report.actors;
    let first_airborne = actors
        .iter()
        .position(|actor| !actor.pawn.body.is_grounded());
    let take_off = first_airborne.unwrap_or(1).saturating_sub(1);
    let lift = actors[0].pawn.body.up * PATH_LIFT;
    actors[take_off..]
        .iter()
        .map(|actor| actor.pawn.body.feet + lift)
        .collect()
}

/// A parabola that stands for a hop that could not be made.
fn arc_across_gap(report: &HopReport, level: &Level) -> Vec<Vec3> {
    let from = report.link.ends[0].position_at(level, 0);
    let to = report.link.ends[1].position_at(level, 0);
    let apex = level.up(from) * (0.8 + 0.12 * from.distance(to));
    let point = |step: u8| {
        let along = f32::from(step) / f32::from(ARC_SEGMENTS);
        from.lerp(to, along) + apex * 4.0 * along * (1.0 - along)
    };
    (0..=ARC_SEGMENTS).map(point).collect()
}
