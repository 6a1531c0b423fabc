//! Draws the hops that are in view, and finds the one that the pointer is on.

use super::focus::Focus;
use super::hop::ShownHop;
use super::snapshot::Snapshot;
use crate::ui::projection::{LABEL_RISE, ViewportProjection, aspect_ratio};
use apsis_present::SceneBuilder;
use apsis_sim::Level;
use egui::{Pos2, Rect, vec2};
use glam::Vec3;
use std::sync::Arc;

/// This many of the nearest hops are drawn, and this many carry a label.
const MAX_DRAWN: usize = 120;
const MAX_LABELS: usize = 7;
/// How near the pointer must be to a hop's path, in points.
const HOVER_DISTANCE: f32 = 10.0;
/// The tools and the verdict take this many points at the top of the viewport.
const TOP_BARS_HEIGHT: f32 = 96.0;
/// Points between a label and the middle of a mark.
const BADGE_CLEARANCE: f32 = 8.0;
/// Ground within this many metres of a label does not hide it.
const GROUND_CLEARANCE: f32 = 1.0;
/// About the size of the shortest label, in points.
const LABEL_SIZE: egui::Vec2 = vec2(56.0, 20.0);

/// The hops of the last frame that was drawn, those that matter most first.
#[derive(Default)]
pub struct HopsInView {
    /// Where the marks are, which labels keep clear of.
    pub badges: Vec<Pos2>,
    drawn: Vec<Arc<ShownHop>>,
    labelled: Vec<Arc<ShownHop>>,
}

impl HopsInView {
    pub fn draw(
        &mut self,
        builder: &mut SceneBuilder<'_>,
        view: Rect,
        snapshot: &Snapshot,
        focus: &Focus,
    ) {
        let camera = builder.scene.camera;
        let projection = ViewportProjection { rect: view, camera };
        let aspect = aspect_ratio(view);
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
                && (is_emphasised
                    || self.has_room_for_label(
                        shown.label_position,
                        &projection,
                        findings.reach.level(),
                    ))
            {
                builder.label(shown.label_position, shown.label(), shown.gizmo_color());
                self.labelled.push(shown.clone());
            }
        }
    }

    /// Where the labels are, each as wide as a long one.
    pub fn label_plates(&self, projection: &ViewportProjection) -> Vec<Rect> {
        let places = self
            .labelled
            .iter()
            .filter_map(|shown| projection.project(shown.label_position));
        places
            .map(|at| label_plate(at).expand2(vec2(LABEL_SIZE.x / 2.0, 2.0)))
            .collect()
    }

    pub fn hop_at(&self, pointer: Pos2, projection: &ViewportProjection) -> Option<&Arc<ShownHop>> {
        let is_on_label = |shown: &&Arc<ShownHop>| {
            projection
                .project(shown.label_position)
                .is_some_and(|at| label_plate(at).contains(pointer))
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

    /// Not under the viewport's bars or a mark, and not round the back of a planet.
    fn has_room_for_label(
        &self,
        point: Vec3,
        projection: &ViewportProjection,
        level: &Level,
    ) -> bool {
        let clear = projection
            .rect
            .with_min_y(projection.rect.top() + TOP_BARS_HEIGHT);
        let Some(at) = projection.project(point).filter(|at| clear.contains(*at)) else {
            return false;
        };
        let plate = label_plate(at).expand(BADGE_CLEARANCE);
        if self.badges.iter().any(|badge| plate.contains(*badge)) {
            return false;
        }
        let ray = projection.ray(at);
        let distance = ray.origin.distance(point) - GROUND_CLEARANCE;
        level
            .cast_ray_at_planets(ray.origin, ray.direction, distance)
            .is_none()
    }
}

fn label_plate(at: Pos2) -> Rect {
    Rect::from_center_size(at - vec2(0.0, LABEL_RISE), LABEL_SIZE)
}
