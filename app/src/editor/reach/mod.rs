//! Reach, as the editor shows it: every hop in the level, coloured by whether the feel can make it.

mod hop;
mod survey;

use super::context::EditorContext;
use crate::base::job::Job;
use crate::ui::projection::ViewportProjection;
use crate::ui::theme::{self, AMBER, GREEN, RED, WEAK};
use crate::ui::{buttons, plot};
use apsis_lab::Reach;
use apsis_present::{Pose, SceneBuilder};
use apsis_sim::{Feel, Level, Rules, TICKS_PER_SECOND};
use egui::{Response, Ui};
use egui_plot::{Bar, BarChart};
use hop::Hop;
use lucide_icons::Icon;
use std::sync::Arc;
use survey::SurveyUpdate;

pub const CHART_HEIGHT: f32 = 130.0;
/// This many of the nearest hops carry a label.
const MAX_LABELS: usize = 7;
/// How long a ghost stands at its landing.
const GHOST_LINGER_TICKS: usize = 40;
/// How near the pointer must be to a hop, in points.
const HOVER_DISTANCE: f32 = 13.0;
/// The chart cuts margins off at this many metres.
const MAX_CHARTED_MARGIN: f32 = 25.0;

#[derive(Default)]
pub struct ReachTool {
    pub is_on: bool,
    without_dash: bool,
    survey: Option<Survey>,
    /// In the order of the course. A hop is `None` until it has been judged.
    hops: Vec<Option<Hop>>,
    route: Option<RouteStatus>,
    hovered: Option<usize>,
    ghost: Option<Ghost>,
}

struct Survey {
    level: Arc<Level>,
    feel: Feel,
    job: Job<SurveyUpdate>,
    reach: Option<Arc<Reach>>,
    /// It has shown enough to be replaced during a drag. Otherwise each would be cancelled before it had.
    may_yield: bool,
}

struct RouteStatus {
    reaches_goal: bool,
    description: String,
}

/// A hop that is being played back.
#[derive(Clone, Copy)]
struct Ghost {
    hop: usize,
    seconds: f32,
}

impl Survey {
    fn is_outdated(&self, level: &Arc<Level>, feel: &Feel) -> bool {
        let is_same_level =
            Arc::ptr_eq(&self.level, level) || self.level.layout() == level.layout();
        !is_same_level || !self.feel.plays_like(feel)
    }
}

impl ReachTool {
    /// Drops the survey and its results, while they are not shown.
    pub fn stop(&mut self) {
        *self = Self {
            is_on: self.is_on,
            without_dash: self.without_dash,
            ..Self::default()
        };
    }

    pub(super) fn update(&mut self, cx: &EditorContext<'_>) {
        let mut feel = cx.scenario().feel.clone();
        if self.without_dash {
            feel.dash.speed = 0.0;
        }
        self.poll_survey();
        let needs_survey = match &self.survey {
            Some(survey) => {
                survey.is_outdated(cx.session.level(), &feel)
                    && (survey.may_yield || !cx.is_dragging())
            }
            None => true,
        };
        if needs_survey {
            self.start_survey(cx, feel);
        }
        if let Some(ghost) = &mut self.ghost {
            ghost.seconds += cx.env.frame_seconds;
            cx.egui.request_repaint();
        }
    }

    fn start_survey(&mut self, cx: &EditorContext<'_>, feel: Feel) {
        let session = cx.session;
        let level = session.level().clone();
        let earlier = self.survey.take().and_then(|old| old.reach);
        let viewer = if session.camera.is_free {
            session.camera.eye()
        } else {
            session.world().player().pawn.body.feet
        };
        let job = Job::start(cx.egui, {
            let level = level.clone();
            let rules = Arc::new(Rules {
                feel: feel.clone(),
                ..Rules::clone(session.rules())
            });
            move |reporter| survey::run(reporter, rules, &level, earlier.as_deref(), viewer)
        });
        self.survey = Some(Survey {
            level,
            feel,
            job,
            reach: None,
            may_yield: false,
        });
        self.route = None;
        for hop in self.hops.iter_mut().flatten() {
            hop.is_stale = true;
        }
    }

    fn poll_survey(&mut self) {
        let Some(survey) = &mut self.survey else {
            return;
        };
        while let Some(update) = survey.job.poll() {
            match update {
                SurveyUpdate::Hops(reach, links) => {
                    // A hop between the same two patches stays, stale, until it is judged again.
                    let mut old: Vec<_> = self.hops.drain(..).flatten().collect();
                    for link in links {
                        let same = old.iter().position(|hop| hop.report.hop == link);
                        self.hops.push(same.map(|index| old.swap_remove(index)));
                    }
                    survey.reach = Some(reach);
                }
                SurveyUpdate::Hop(index, report) => {
                    self.hops[index] = Some(Hop::new(*report));
                }
                SurveyUpdate::Route {
                    reaches_goal,
                    description,
                } => {
                    self.route = Some(RouteStatus {
                        reaches_goal,
                        description,
                    });
                }
                SurveyUpdate::MayYield => survey.may_yield = true,
            }
        }
    }

    fn hop(&self, index: usize) -> Option<&Hop> {
        self.hops.get(index)?.as_ref()
    }

    fn judged_hops(&self) -> impl Iterator<Item = (usize, &Hop)> {
        (0..self.hops.len()).filter_map(|index| Some((index, self.hop(index)?)))
    }

    pub(super) fn overlay(&mut self, builder: &mut SceneBuilder<'_>) {
        let camera = builder.scene.camera;
        let mut by_distance = Vec::new();
        for (index, hop) in self.judged_hops() {
            let is_hovered = self.hovered == Some(index);
            hop.draw(builder, if is_hovered { 5.0 } else { 3.0 });
            let position = hop.label_position();
            if camera.sphere_in_frustum(position, 0.0, 1.6) {
                let distance = if is_hovered {
                    0.0
                } else {
                    position.distance(camera.eye)
                };
                by_distance.push((distance, hop));
            }
        }
        by_distance.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        for (_, hop) in by_distance.into_iter().take(MAX_LABELS) {
            builder.label(hop.label_position(), hop.label(), hop.gizmo_color());
        }
        if let Some(ghost) = self.ghost
            && self.draw_ghost(builder, ghost).is_none()
        {
            self.ghost = None;
        }
    }

    /// `None` once it is over.
    fn draw_ghost(&self, builder: &mut SceneBuilder<'_>, ghost: Ghost) -> Option<()> {
        let hop = self.hop(ghost.hop)?;
        let actors = self
            .survey
            .as_ref()?
            .reach
            .as_ref()?
            .ghost(hop.report.measure.inputs.as_ref()?);
        let tick = (ghost.seconds * TICKS_PER_SECOND) as usize;
        if tick >= actors.len() + GHOST_LINGER_TICKS {
            return None;
        }
        let actor = actors.get(tick).or(actors.last())?;
        builder.ghost(
            &Pose::of(actor),
            theme::gizmo_color(hop.color()).faded(0.75),
        );
        Some(())
    }

    pub(super) fn is_hovered(&self) -> bool {
        self.hovered.is_some()
    }

    pub(super) fn on_pointer(&mut self, viewport: &Response, projection: &ViewportProjection) {
        self.hovered = None;
        if viewport.dragged() {
            return;
        }
        let Some(pointer) = viewport.hover_pos() else {
            return;
        };
        self.hovered = self
            .judged_hops()
            .map(|(index, hop)| (index, hop.screen_distance(pointer, projection)))
            .filter(|(_, distance)| *distance < HOVER_DISTANCE)
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
            .map(|(index, _)| index);
        self.interact_with_hovered(viewport);
    }

    /// Shows the hovered hop's tooltip, and plays its ghost on a click.
    fn interact_with_hovered(&mut self, response: &Response) {
        let Some(index) = self.hovered else { return };
        let Some(hop) = self.hop(index) else { return };
        let report = &hop.report;
        let help = if report.is_possible() {
            "Click to watch it done."
        } else {
            "No inputs were found that make it."
        };
        let text = format!("{} to {}: {}\n{help}", report.from, report.to, hop.label());
        if response.clone().on_hover_text_at_pointer(text).clicked() {
            self.ghost = Some(Ghost {
                hop: index,
                seconds: 0.0,
            });
        }
    }

    pub(super) fn toggle_button(&mut self, ui: &mut Ui) {
        let help = "Draws each hop green, amber or red for this feel, \
                    with the metres that it has to spare";
        if buttons::viewport_tool(ui, Icon::Route, "Reach", self.is_on)
            .on_hover_text(help)
            .clicked()
        {
            self.is_on = !self.is_on;
        }
    }

    pub(super) fn banner(&mut self, ui: &mut Ui, cx: &EditorContext<'_>) {
        let has_goal = cx.session.level().layout().goal.is_some();
        let (icon, color) = match &self.route {
            Some(route) if route.reaches_goal => (Icon::CircleCheck, GREEN),
            Some(_) if has_goal => (Icon::CircleAlert, RED),
            Some(_) => (Icon::CircleAlert, WEAK),
            None => (Icon::Loader, WEAK),
        };
        let text = match &self.route {
            Some(route) => &route.description,
            None => "Looking for a way to the goal…",
        };
        buttons::banner(ui, |ui| {
            ui.label(theme::icon(icon).color(color));
            ui.label(theme::title(text, 12.0));
            if cx.scenario().feel.dash.speed > 0.0 {
                let help = "Judges every hop by running and jumping alone.";
                buttons::option(ui, "Without dash", help, &mut self.without_dash);
            }
        });
    }

    /// Each hop's margin, in the order of the course.
    pub(super) fn chart(&mut self, ui: &mut Ui) {
        plot::style(ui);
        plot::caption(
            ui,
            "Metres to spare on each hop",
            &[("easy", GREEN), ("tight", AMBER), ("short", RED)],
        );
        let mut bars = Vec::new();
        for (index, hop) in self.judged_hops() {
            let opacity = if self.hovered == Some(index) {
                1.0
            } else if hop.is_stale {
                0.3
            } else {
                0.75
            };
            let margin = hop
                .report
                .measure
                .margin
                .clamp(-MAX_CHARTED_MARGIN, MAX_CHARTED_MARGIN);
            bars.push(
                Bar::new(index as f64 + 1.0, f64::from(margin))
                    .width(0.7)
                    .fill(hop.color().gamma_multiply(opacity))
                    .stroke(egui::Stroke::NONE),
            );
        }
        let chart = plot::over_time("margins", "m")
            .show_axes([false, true])
            .show_grid([false, true])
            .show_x(false)
            .show_y(false)
            .include_x(0.4)
            .include_x(self.hops.len().max(8) as f64 + 0.6)
            .include_y(-1.0)
            .include_y(1.0);
        let shown = chart.show(ui, |plot| {
            plot.bar_chart(BarChart::new("Margins", bars).allow_hover(false));
            plot.pointer_coordinate()
        });
        if shown.response.hovered() {
            self.hovered = shown
                .inner
                .and_then(|at| (at.x.round() as usize).checked_sub(1));
            self.interact_with_hovered(&shown.response);
        }
    }
}
