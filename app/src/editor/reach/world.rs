//! Draws the hops that are in view, and finds the one that the pointer is on.

use super::focus::Focus;
use super::hop::ShownHop;
use super::snapshot::Snapshot;
use crate::ui::projection::{LABEL_RISE, ViewportProjection};
use apsis_present::SceneBuilder;
use egui::{Pos2, Rect, vec2};
use std::sync::Arc;

/// This many of the nearest hops are drawn, and this many carry a label.
const MAX_DRAWN: usize = 120;
const MAX_LABELS: usize = 7;
/// How near the pointer must be to a hop's path, in points.
const HOVER_DISTANCE: f32 = 10.0;
/// About the size of the shortest label, in points.
const LABEL_SIZE: egui::Vec2 = vec2(56.0, 20.0);

/// The hops of the last frame that was drawn, those that matter most first.
#[derive(Default)]
pub struct HopsInView {
    drawn: Vec<Arc<ShownHop>>,
    labelled: Vec<Arc<ShownHop>>,
}

impl HopsInView {
    pub fn draw(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        aspect: f32,
        snapshot: &Snapshot,
        focus: &Focus,
    ) {
        let camera = builder.scene.camera;
        let findings = &snapshot.findings;
        let selected = focus.selected_hop.as_ref().map(|shown| shown.hop);
        let emphasised = [selected, findings.nearest_miss, focus.hovered_hop];
        let in_view = snapshot
            .hop_grid
            .nearest_in_view(&camera, aspect, MAX_DRAWN);
        self.drawn = in_view.into_iter().cloned().collect();
        self.drawn.sort_by_key(|shown| shown.effect().is_none());
        for hop in emphasised.iter().rev().flatten() {
            self.drawn.retain(|shown| shown.hop != *hop);
            self.drawn.splice(..0, findings.hops.get(hop).cloned());
        }
        self.labelled.clear();
        for shown in &self.drawn {
            let is_emphasised = emphasised.contains(&Some(shown.hop));
            shown.draw(builder, if is_emphasised { 5.0 } else { 2.5 });
            if self.labelled.len() < MAX_LABELS
                && !focus.is_watching_run()
                && camera.sphere_in_frustum(shown.label_position, 0.0, aspect)
            {
                builder.label(shown.label_position, shown.label(), shown.gizmo_color());
                self.labelled.push(shown.clone());
            }
        }
    }

    pub fn hop_at(&self, pointer: Pos2, projection: &ViewportProjection) -> Option<&Arc<ShownHop>> {
        let is_on_label = |shown: &&Arc<ShownHop>| {
            projection.project(shown.label_position).is_some_and(|at| {
                Rect::from_center_size(at - vec2(0.0, LABEL_RISE), LABEL_SIZE).contains(pointer)
            })
        };
        let ray = projection.ray(pointer);
        let may_be_near = |shown: &&Arc<ShownHop>| {
            let center = shown.bounds.center;
            let slack = HOVER_DISTANCE * projection.metres_per_point(center).abs();
            (center - ray.origin).cross(ray.direction).length() < shown.bounds.radius + slack
        };
        self.labelled.iter().find(is_on_label).or_else(|| {
            let (nearest, _) = (self.drawn.iter().filter(may_be_near))
                .map(|shown| (shown, shown.screen_distance(pointer, projection)))
                .filter(|(_, distance)| *distance < HOVER_DISTANCE)
                .min_by(|(_, a), (_, b)| a.total_cmp(b))?;
            Some(nearest)
        })
    }
}
