//! One measured hop, and how it is drawn.

use super::paths;
use crate::ui::projection::ViewportProjection;
use crate::ui::theme::{self, AMBER, GREEN, RED, TEXT};
use apsis_lab::{HopGrade, HopReport, Reach};
use apsis_present::{GizmoColor, SceneBuilder};
use apsis_scene::Sphere;
use apsis_sim::Solid;
use apsis_sim::nav::{Hop, MAX_MARGIN};
use egui::{Color32, Pos2};
use glam::Vec3;
use std::sync::Arc;

/// Why a hop is unmeasured.
pub const ROUTE_ONLY: &str =
    "It was made on the route, but not from a stand, so it has no figures.";
/// The opacity of what was found before the last edit.
const STALE_OPACITY: f32 = 0.4;
/// A flight that falls short is drawn for this many ticks after it is nearest to its target.
const FALL_TICKS: usize = 8;
/// Metres between the points of a hop that has no flight to show.
const BLOCKED_STEP: f32 = 0.2;
const MAX_BLOCKED_STEPS: f32 = 400.0;
/// In metres.
const TARGET_RING_RADIUS: f32 = 0.5;

/// What this feel does to a hop, next to the other pinned feel.
#[derive(Clone, Copy, PartialEq)]
pub enum FeelEffect {
    Breaks,
    Mends,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Freshness {
    Current,
    /// It was measured after the last edit, in a part of the level.
    Previewed,
    /// It was measured before that.
    Stale,
}

#[derive(Clone)]
pub struct ShownHop {
    /// In the latest analysis. That in a report which is not current is numbered as in another.
    pub hop: Hop,
    pub report: Arc<HopReport>,
    pub freshness: Freshness,
    /// The same hop, with the other pinned feel.
    pub with_other_feel: Option<Arc<HopReport>>,
    /// The one that it lands on.
    pub target: Option<Solid>,
    pub bounds: Sphere,
    pub label_position: Vec3,
    landing_up: Vec3,
    path: Arc<[Vec3]>,
}

impl ShownHop {
    pub fn new(report: HopReport, reach: &Reach) -> Self {
        let landing = report.measure.ends[1];
        let path = drawn_path(&report);
        let longest = paths::strokes(&path).max_by_key(|stroke| stroke.len());
        let mesh = &reach.navigator().mesh;
        Self {
            hop: report.hop,
            freshness: Freshness::Current,
            with_other_feel: None,
            target: (report.hop.to.region()).map(|region| mesh.solid_near(region, landing)),
            bounds: paths::sphere_round(path.iter().copied().chain([landing])),
            label_position: longest.map_or(landing, |stroke| stroke[stroke.len() / 2]),
            landing_up: reach.level().up(landing),
            path: path.into(),
            report: Arc::new(report),
        }
    }

    pub fn is_current(&self) -> bool {
        self.freshness == Freshness::Current
    }

    pub fn opacity(&self) -> f32 {
        match self.freshness {
            Freshness::Current | Freshness::Previewed => 1.0,
            Freshness::Stale => STALE_OPACITY,
        }
    }

    pub fn effect(&self) -> Option<FeelEffect> {
        let other = self.with_other_feel.as_ref()?;
        match (other.is_possible(), self.report.is_possible()) {
            (true, false) => Some(FeelEffect::Breaks),
            // The other feel has been given no route to try it on.
            (false, true) if self.report.is_measured() => Some(FeelEffect::Mends),
            _ => None,
        }
    }

    pub fn gizmo_color(&self) -> GizmoColor {
        theme::gizmo_color(grade_color(self.report.grade())).faded(self.opacity())
    }

    pub fn title(&self) -> String {
        format!("{} to {}", self.report.from, self.report.to)
    }

    /// Its margin, and the one thing most worth knowing besides.
    pub fn label(&self) -> String {
        let margin = self.report.margin_label();
        match (self.effect(), &self.report.needs[..]) {
            (Some(FeelEffect::Breaks), _) => format!("{margin} · broken"),
            (Some(FeelEffect::Mends), _) => format!("{margin} · mended"),
            // A portal gets there at any distance, so its margin says nothing.
            (None, [first, ..])
                if self.hop.via.is_some() && self.report.measure.margin >= MAX_MARGIN =>
            {
                first.clone()
            }
            (None, [first, rest @ ..]) if self.report.is_possible() => {
                format!(
                    "{margin} · {first}{}",
                    if rest.is_empty() { "" } else { "…" }
                )
            }
            (None, _) => margin,
        }
    }

    pub fn tooltip(&self) -> String {
        let report = &self.report;
        let title = self.title();
        let margin = report.margin_label();
        match report.difficulty() {
            _ if !report.is_possible() => {
                format!("{title}: {margin}\nNo inputs were found that make it.")
            }
            None => format!("{title}\n{ROUTE_ONLY} Click to watch it done."),
            Some(difficulty) => format!(
                "{title}\n{margin} with all moves, {} plain\nDifficulty {difficulty:.1}, window {}\nClick to watch it done.",
                report.plain_margin_label(),
                report.window_label()
            ),
        }
    }

    /// A hop that falls short is dashed, and has a ring where it should land.
    pub fn draw(&self, builder: &mut SceneBuilder<'_>, width: f32) {
        let color = self.gizmo_color();
        if self.report.is_possible() {
            paths::draw(builder, &self.path, color, width);
        } else {
            paths::draw_dashed(builder, &self.path, color, width);
            let landing = self.report.measure.ends[1];
            builder.circle(
                landing,
                self.landing_up,
                TARGET_RING_RADIUS,
                color,
                width / 2.0,
            );
        }
    }

    /// From the pointer to its path, in points.
    pub fn screen_distance(&self, pointer: Pos2, projection: &ViewportProjection) -> f32 {
        let ray = projection.ray(pointer);
        let off_ray = |point: Vec3| (point - ray.origin).cross(ray.direction).length();
        // Near the eye, the points of a path are far apart on the screen.
        let nearest = paths::strokes(&self.path)
            .flat_map(|stroke| stroke.array_windows())
            .flat_map(|&[from, to]| [from, from.midpoint(to)])
            .min_by(|a, b| off_ray(*a).total_cmp(&off_ray(*b)));
        let on_screen = nearest.and_then(|point| projection.project(point));
        on_screen.map_or(f32::MAX, |point| point.distance(pointer))
    }
}

pub fn grade_color(grade: HopGrade) -> Color32 {
    match grade {
        HopGrade::Easy => GREEN,
        HopGrade::Tight => AMBER,
        HopGrade::Short => RED,
        HopGrade::Unmeasured => TEXT,
    }
}

fn drawn_path(report: &HopReport) -> Vec<Vec3> {
    let [takeoff, landing] = report.measure.ends;
    if report.path == report.measure.ends {
        let steps = (takeoff.distance(landing) / BLOCKED_STEP).clamp(1.0, MAX_BLOCKED_STEPS) as u16;
        let point = |step| takeoff.lerp(landing, f32::from(step) / f32::from(steps));
        return (0..=steps).map(point).collect();
    }
    let mut path = report.path.clone();
    if !report.is_possible() {
        let distance = |index: &usize| path[*index].distance(landing);
        let nearest = (0..path.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        path.truncate(nearest.unwrap_or(0) + FALL_TICKS);
    }
    path
}
