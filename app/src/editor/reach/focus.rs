//! What the user is pointing at, has picked and is watching, which the world, the chart and the banner share.

use super::findings::ShownVerdict;
use super::ghost::Ghost;
use super::hop::ShownHop;
use super::paths;
use super::snapshot::Snapshot;
use crate::editor::command::CameraCommand;
use crate::editor::context::EditorContext;
use crate::ui::theme::{self, VIOLET};
use apsis_lab::Flaw;
use apsis_scene::Sphere;
use apsis_sim::nav::Hop;
use egui::Response;
use glam::Vec3;
use std::sync::Arc;

/// The least that is shown round a hop or a mark that is looked at, in metres.
const MIN_LOOK_RADIUS: f32 = 6.0;

#[derive(Default)]
pub struct Focus {
    pub hovered_hop: Option<Hop>,
    pub hovered_flaw: Option<Arc<Flaw>>,
    pub selected_hop: Option<Arc<ShownHop>>,
    pub selected_flaw: Option<Arc<Flaw>>,
    pub ghost: Option<Ghost>,
}

impl Focus {
    /// Finds what was picked again, among newer findings.
    pub fn update(&mut self, old: &Snapshot, new: &Snapshot) {
        let [old, new] = [&old.findings, &new.findings];
        // A hop is known again by its solids' indices, which adding and deleting change.
        let layout = new.reach.level().layout();
        let has_same_objects = layout.has_same_ids(old.reach.level().layout());
        self.selected_hop = self.selected_hop.take().and_then(|shown| {
            let hop = new
                .reach
                .same_hop(&shown.report)
                .filter(|_| has_same_objects)?;
            new.hops.get(&hop).cloned()
        });
        self.selected_flaw = self.selected_flaw.take().and_then(|picked| {
            let is_same = |flaw: &&Arc<Flaw>| flaw.kind == picked.kind && flaw.name == picked.name;
            new.flaws.iter().find(is_same).cloned()
        });
    }

    pub fn is_selected(&self, hop: Hop) -> bool {
        self.selected_hop
            .as_ref()
            .is_some_and(|shown| shown.hop == hop)
    }

    pub fn is_highlighted(&self, hop: Hop) -> bool {
        self.hovered_hop == Some(hop) || self.is_selected(hop)
    }

    pub fn deselect(&mut self) {
        self.selected_hop = None;
        self.selected_flaw = None;
    }

    /// Shows the tooltip of the hop that the pointer is on, in the world or in the chart, and takes a click on it.
    pub fn point_at(
        &mut self,
        shown: &Arc<ShownHop>,
        response: &Response,
        snapshot: &Snapshot,
        cx: &EditorContext<'_>,
    ) {
        self.hovered_hop = Some(shown.hop);
        if !self.is_selected(shown.hop) {
            response.clone().on_hover_text_at_pointer(shown.tooltip());
        }
        if response.double_clicked() {
            look_at_hop(shown, cx);
        } else if response.clicked() {
            self.select_hop(shown, snapshot, cx);
        }
    }

    pub fn select_hop(
        &mut self,
        shown: &Arc<ShownHop>,
        snapshot: &Snapshot,
        cx: &EditorContext<'_>,
    ) {
        self.deselect();
        self.selected_hop = Some(shown.clone());
        self.watch_hop(shown, snapshot, cx);
    }

    pub fn visit_hop(
        &mut self,
        shown: &Arc<ShownHop>,
        snapshot: &Snapshot,
        cx: &EditorContext<'_>,
    ) {
        self.select_hop(shown, snapshot, cx);
        look_at_hop(shown, cx);
    }

    pub fn visit_flaw(&mut self, flaw: &Arc<Flaw>, cx: &EditorContext<'_>) {
        self.stop_ghost(cx);
        self.deselect();
        self.selected_flaw = Some(flaw.clone());
        let path = flaw.paths.concat();
        let travel = path.first().zip(path.last()).map(|(from, to)| to - from);
        let bounds = paths::sphere_round(path.into_iter().chain([flaw.position]));
        look_at(bounds, travel.unwrap_or_default(), cx);
    }

    pub fn watch_hop(&mut self, shown: &ShownHop, snapshot: &Snapshot, cx: &EditorContext<'_>) {
        self.stop_ghost(cx);
        // Stale inputs start on solids that may be gone.
        if let Some(inputs) = shown
            .report
            .measure
            .inputs
            .as_ref()
            .filter(|_| shown.is_current())
        {
            let reach = &snapshot.findings.reach;
            let color = shown.gizmo_color();
            self.ghost = Some(Ghost::new(cx.egui, reach, inputs, [shown.hop], color));
        }
    }

    pub fn watch_run(&mut self, shown: &ShownVerdict, cx: &EditorContext<'_>) {
        let route = &shown.verdict.route;
        let hops = route.hops.iter().map(|(hop, _)| *hop);
        let color = theme::gizmo_color(VIOLET);
        let mut ghost = Ghost::new(cx.egui, &shown.reach, &route.inputs, hops, color);
        ghost.take_camera(cx);
        self.deselect();
        self.ghost = Some(ghost);
    }

    pub fn is_watching_run(&self) -> bool {
        self.ghost.as_ref().is_some_and(Ghost::has_camera)
    }

    pub fn stop_ghost(&mut self, cx: &EditorContext<'_>) {
        if let Some(ghost) = self.ghost.take() {
            ghost.stop(cx);
        }
    }
}

pub fn look_at_hop(shown: &ShownHop, cx: &EditorContext<'_>) {
    let [takeoff, landing] = shown.report.measure.ends;
    look_at(shown.bounds, landing - takeoff, cx);
}

/// From the nearer side of the line of `travel`, as a flight that is seen end on is only a line.
fn look_at(sphere: Sphere, travel: Vec3, cx: &EditorContext<'_>) {
    let camera = cx.session.camera.rig.camera();
    if let Some(side) = travel.cross(cx.session.up_at_camera()).try_normalize()
        && !cx.session.camera.is_flat()
    {
        cx.send(CameraCommand::LookToward {
            direction: side * side.dot(camera.forward()).signum(),
            field_of_view: camera.fov,
        });
    }
    cx.send(CameraCommand::Frame {
        center: sphere.center,
        radius: sphere.radius.max(MIN_LOOK_RADIUS),
    });
}
