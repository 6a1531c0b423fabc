//! One judged hop, and how it is drawn.

use crate::ui::projection::{LABEL_RISE, ViewportProjection};
use crate::ui::theme::{self, AMBER, GREEN, RED};
use apsis_lab::{HopGrade, HopReport};
use apsis_present::{GizmoColor, SceneBuilder};
use egui::{Color32, Pos2, vec2};
use glam::Vec3;

pub struct Hop {
    pub report: HopReport,
    /// It was judged before the last edit.
    pub is_stale: bool,
    path: Vec<Vec3>,
}

impl Hop {
    pub fn new(report: HopReport) -> Self {
        Self {
            path: report.path.clone(),
            report,
            is_stale: false,
        }
    }

    pub fn color(&self) -> Color32 {
        match self.report.grade() {
            HopGrade::Easy => GREEN,
            HopGrade::Tight => AMBER,
            HopGrade::Short => RED,
        }
    }

    pub fn gizmo_color(&self) -> GizmoColor {
        theme::gizmo_color(self.color()).faded(if self.is_stale { 0.4 } else { 1.0 })
    }

    /// Its margin, and the moves that it needs.
    pub fn label(&self) -> String {
        let margin = self.report.margin_label();
        let mut parts = vec![margin.as_str()];
        parts.extend(self.report.needs.iter().map(String::as_str));
        parts.join(" · ")
    }

    pub fn label_position(&self) -> Vec3 {
        self.path[self.path.len() / 2]
    }

    /// A hop that falls short is dashed.
    pub fn draw(&self, builder: &mut SceneBuilder<'_>, width: f32) {
        match self.report.grade() {
            HopGrade::Short => {
                for dash in self.path.chunks_exact(2) {
                    builder.polyline(dash, self.gizmo_color(), width);
                }
            }
            HopGrade::Easy | HopGrade::Tight => {
                builder.trail(&self.path, self.gizmo_color(), width);
            }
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
