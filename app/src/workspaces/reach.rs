//! Reach, as the Jump and Level workspaces show it: every hop in the world, judged in the background.

use crate::editor::{Lens, Studio};
use crate::widgets::theme::{self, AMBER, GREEN, RED, WEAK};
use crate::widgets::{buttons, plot};
use crate::worker::{Job, Reporter};
use apsis_lab::{Judged, Reach, Verdict};
use apsis_present::{Picture, Pose};
use apsis_sim::nav::{Graph, Link};
use apsis_sim::{Feel, Level, TICKS_PER_SECOND};
use egui::{Color32, Pos2, Response, Ui};
use egui_plot::{Bar, BarChart};
use glam::Vec3;
use lucide_icons::Icon;
use std::sync::Arc;

/// How many of the nearest hops are measured before any other is tried, and how many carry a label.
const FIRST: usize = 2;
const LABELLED: usize = 7;
/// Ticks that a ghost stands at its landing.
const LINGER: usize = 40;

enum News {
    Graph(Arc<Graph>, Vec<Link>),
    Hop(usize, Box<Judged>),
    Route(bool, String),
    /// Enough has been shown that newer values may take over.
    Enough,
}

struct Survey {
    level: Arc<Level>,
    feel: Feel,
    job: Job<News>,
    graph: Option<Arc<Graph>>,
    may_yield: bool,
}

struct Shown {
    judged: Judged,
    path: Vec<Vec3>,
    /// It is from before the last edit.
    stale: bool,
}

#[derive(Default)]
pub struct Reaching {
    pub on: bool,
    without_dash: bool,
    survey: Option<Survey>,
    hops: Vec<Option<Shown>>,
    /// Whether the goal can be reached, that in words, and whether it is stale.
    route: Option<(bool, String, bool)>,
    hovered: Option<usize>,
    /// The hop being played, and the seconds since it began.
    ghost: Option<(usize, f32)>,
}

fn survey(
    reporter: &Reporter<News>,
    level: &Level,
    feel: &Feel,
    graph: Option<Arc<Graph>>,
    viewer: Vec3,
) {
    let graph = graph.unwrap_or_else(|| Arc::new(Graph::new(level)));
    let links: Vec<_> = graph.hops(level).copied().collect();
    reporter.send(News::Graph(graph.clone(), links.clone()));
    let reach = Reach {
        level,
        feel,
        graph: &graph,
        stop: &|| reporter.is_cancelled(),
    };
    let mut order: Vec<_> = links
        .iter()
        .enumerate()
        .map(|(index, link)| (link.ends[0].at(level, 0).distance(viewer), index))
        .collect();
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    let tell = |index: usize, judged: Judged| {
        reporter.send(News::Hop(index, Box::new(judged.clone())));
        (index, judged)
    };
    let live = order
        .into_iter()
        .take_while(|_| !reporter.is_cancelled())
        .enumerate();
    let tried = live.map(|(rank, (_, index))| {
        let judged = reach.judge(&links[index]);
        tell(
            index,
            if rank < FIRST {
                reach.measure(judged)
            } else {
                judged
            },
        )
    });
    let mut unmeasured = Vec::new();
    for (rank, hop) in tried.enumerate() {
        unmeasured.extend((rank >= FIRST).then_some(hop));
        if rank + 1 == 4 * FIRST {
            reporter.send(News::Enough);
        }
    }
    reporter.send(News::Enough);
    let route = reach.route();
    reporter.send(News::Route(route.finishes, reach.in_words(&route)));
    for (index, judged) in unmeasured
        .into_iter()
        .take_while(|_| !reporter.is_cancelled())
    {
        tell(index, reach.measure(judged));
    }
}

fn color(judged: &Judged) -> Color32 {
    match judged.verdict() {
        Verdict::Easy => GREEN,
        Verdict::Tight => AMBER,
        Verdict::Short => RED,
    }
}

fn words(judged: &Judged) -> String {
    [judged.margin_in_words().as_str()]
        .into_iter()
        .chain(judged.needs())
        .collect::<Vec<_>>()
        .join(" · ")
}

/// The flight of a hop that was made; for one that was not, a bow across the gap.
fn path_of(judged: &Judged, level: &Level) -> Vec<Vec3> {
    let Some(first) = judged.actors.first() else {
        let [from, to] = judged.link.ends.map(|end| end.at(level, 0));
        let bow = level.up(from) * (0.8 + 0.12 * from.distance(to));
        return (0..=24)
            .map(|step| step as f32 / 24.0)
            .map(|share| from.lerp(to, share) + bow * 4.0 * share * (1.0 - share))
            .collect();
    };
    let take_off = judged
        .actors
        .iter()
        .position(|actor| !actor.body.is_grounded())
        .unwrap_or(1)
        .saturating_sub(1);
    judged.actors[take_off..]
        .iter()
        .map(|actor| actor.body.feet + first.body.up * 0.05)
        .collect()
}

impl Reaching {
    /// It rests while it is not `shown`.
    pub fn follow(&mut self, studio: &Studio, shown: bool) {
        if !self.on || !shown {
            *self = Self {
                on: self.on,
                without_dash: self.without_dash,
                ..Self::default()
            };
            return;
        }
        let level = &studio.game.timeline().now().level;
        let mut feel = studio.document.scenario().feel.clone();
        feel.dash.speed *= f32::from(!self.without_dash);
        self.take_news();
        let outdated = |survey: &Survey| {
            !Arc::ptr_eq(&survey.level, level) && survey.level.layout() != level.layout()
                || survey.feel != feel
        };
        let dragging = studio.ctx.dragged_id().is_some();
        // During a drag a survey is left to show something, or each would be cancelled before it had.
        if self
            .survey
            .as_ref()
            .is_none_or(|survey| outdated(survey) && (survey.may_yield || !dragging))
        {
            let graph = self
                .survey
                .take()
                .filter(|survey| Arc::ptr_eq(&survey.level, level))
                .and_then(|survey| survey.graph);
            let viewer = if studio.free_camera {
                studio.rig.camera().eye
            } else {
                studio.game.timeline().world().player().body.feet
            };
            let own_level = level.clone();
            let own_feel = feel.clone();
            let job = Job::start(&studio.ctx, move |reporter| {
                survey(reporter, &own_level, &own_feel, graph, viewer);
            });
            self.survey = Some(Survey {
                level: level.clone(),
                feel,
                job,
                graph: None,
                may_yield: false,
            });
            for hop in self.hops.iter_mut().flatten() {
                hop.stale = true;
            }
            if let Some((.., stale)) = &mut self.route {
                *stale = true;
            }
        }
        if let Some((_, seconds)) = &mut self.ghost {
            *seconds += studio.elapsed;
            studio.ctx.request_repaint();
        }
    }

    fn take_news(&mut self) {
        let Some(survey) = &mut self.survey else {
            return;
        };
        while let Some(news) = survey.job.poll() {
            match news {
                News::Graph(graph, links) => {
                    let mut old: Vec<_> = self.hops.drain(..).flatten().collect();
                    let same = |link: &Link| {
                        let index = old.iter().position(|hop| {
                            (hop.judged.link.from, hop.judged.link.to) == (link.from, link.to)
                        });
                        index.map(|index| old.swap_remove(index))
                    };
                    self.hops = links.iter().map(same).collect();
                    survey.graph = Some(graph);
                }
                News::Hop(index, judged) => {
                    self.hops[index] = Some(Shown {
                        path: path_of(&judged, &survey.level),
                        judged: *judged,
                        stale: false,
                    });
                }
                News::Route(finishes, words) => self.route = Some((finishes, words, false)),
                News::Enough => survey.may_yield = true,
            }
        }
    }

    fn shown(&self) -> impl Iterator<Item = (usize, &Shown)> {
        self.hops
            .iter()
            .enumerate()
            .filter_map(|(index, hop)| Some((index, hop.as_ref()?)))
    }

    pub fn overlay(&mut self, picture: &mut Picture<'_>) {
        let camera = picture.scene.camera;
        let mut labels = Vec::new();
        for (
            index,
            Shown {
                judged,
                path,
                stale,
            },
        ) in self.shown()
        {
            let ink = theme::ink(color(judged)).faded(if *stale { 0.4 } else { 1.0 });
            let width = if self.hovered == Some(index) {
                5.0
            } else {
                3.0
            };
            match judged.verdict() {
                Verdict::Short => {
                    for dash in path.chunks_exact(2) {
                        picture.path(dash, ink, width);
                    }
                }
                Verdict::Easy | Verdict::Tight => picture.trail(path, ink, width),
            }
            let top = path[path.len() / 2];
            let rank = if self.hovered == Some(index) {
                0.0
            } else {
                top.distance(camera.eye)
            };
            labels.extend(
                camera
                    .sees(top, 0.0, 1.6)
                    .then(|| (rank, top, words(judged), ink)),
            );
        }
        labels.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, at, text, ink) in labels.into_iter().take(LABELLED) {
            picture.label(at, text, ink);
        }
        self.ghost = self
            .ghost
            .filter(|(index, seconds)| self.play_ghost(picture, *index, *seconds).is_some());
    }

    /// `None` once it is over.
    fn play_ghost(&self, picture: &mut Picture<'_>, index: usize, seconds: f32) -> Option<()> {
        let judged = &self.hops.get(index)?.as_ref()?.judged;
        let survey = self.survey.as_ref()?;
        let age = Some((seconds * TICKS_PER_SECOND) as usize)
            .filter(|age| *age < judged.actors.len() + LINGER)?;
        let age = age.min(judged.actors.len().checked_sub(1)?);
        let ink = theme::ink(color(judged));
        picture.ghost(&Pose::of(&judged.actors[age]), ink.faded(0.75));
        // The ghost is at another moment, so it brings its own copies of the platforms that move.
        let patches = &survey.graph.as_ref()?.patches;
        let time = f64::from(judged.proof.as_ref()?.trip.start_tick) + age as f64;
        for solid in [judged.link.from, judged.link.to]
            .into_iter()
            .filter_map(|patch| patches.get(patch)?.solids.first())
        {
            if let Some([pose]) = survey.level.poses(*solid, [time]) {
                picture.outline(&pose, ink, 2.0);
            }
        }
        Some(())
    }

    pub fn is_pointed_at(&self) -> bool {
        self.hovered.is_some()
    }

    pub fn pointer(&mut self, viewport: &Response, lens: &Lens) {
        let distance = |hop: &Shown, at: Pos2| {
            let label = lens
                .project(hop.path[hop.path.len() / 2])
                .map(|top| top - egui::vec2(0.0, 14.0));
            hop.path
                .iter()
                .filter_map(|point| lens.project(*point))
                .chain(label)
                .map(|point| point.distance(at))
                .fold(f32::MAX, f32::min)
        };
        let Some(at) = viewport.hover_pos().filter(|_| !viewport.dragged()) else {
            return self.hovered = None;
        };
        let near = self
            .shown()
            .map(|(index, hop)| (index, distance(hop, at)))
            .filter(|(_, distance)| *distance < 13.0);
        self.hovered = near
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index);
        self.offer_ghost(viewport);
    }

    fn offer_ghost(&mut self, response: &Response) {
        let Some((index, Shown { judged, .. })) =
            self.shown().find(|(index, _)| self.hovered == Some(*index))
        else {
            return;
        };
        let more = if judged.proof.is_some() {
            "Click to watch it done."
        } else {
            "No inputs were found that make it."
        };
        let text = format!(
            "{} to {}: {}\n{more}",
            judged.from,
            judged.to,
            words(judged)
        );
        if response.clone().on_hover_text_at_pointer(text).clicked() {
            self.ghost = Some((index, 0.0));
        }
    }

    pub fn tool(&mut self, ui: &mut Ui) {
        let help = "Draws each hop green, amber or red for this feel, with the metres that it has to spare";
        self.on ^= buttons::tab(ui, Some(Icon::Route), "Reach", self.on)
            .on_hover_text(help)
            .clicked();
    }

    pub fn banner(&mut self, ui: &mut Ui, studio: &Studio) {
        let (icon, color, text) = match &self.route {
            Some((true, words, false)) => (Icon::CircleCheck, GREEN, words.as_str()),
            Some((false, words, false)) => (
                Icon::CircleAlert,
                if studio.level().layout().goal.is_some() {
                    RED
                } else {
                    WEAK
                },
                words.as_str(),
            ),
            _ => (Icon::Loader, WEAK, "Looking for a way to the goal…"),
        };
        buttons::banner(ui, |ui| {
            ui.label(theme::icon(icon).color(color));
            ui.label(theme::title(text, 12.0));
            if studio.document.scenario().feel.dash.speed > 0.0 {
                buttons::option(
                    ui,
                    "Without dash",
                    "Judges every hop by running and jumping alone.",
                    &mut self.without_dash,
                );
            }
        });
    }

    /// Each hop's margin, in the order of the course.
    pub fn chart(&mut self, ui: &mut Ui) {
        plot::style(ui);
        plot::caption(
            ui,
            "Metres to spare on each hop",
            &[("easy", GREEN), ("tight", AMBER), ("short", RED)],
        );
        let bar = |(index, hop): (usize, &Shown)| {
            let fill = color(&hop.judged).gamma_multiply(if self.hovered == Some(index) {
                1.0
            } else if hop.stale {
                0.3
            } else {
                0.75
            });
            Bar::new(
                index as f64 + 1.0,
                f64::from(hop.judged.margin.unwrap_or(0.0).clamp(-25.0, 25.0)),
            )
            .width(0.7)
            .fill(fill)
            .stroke(egui::Stroke::NONE)
        };
        let bars = BarChart::new("Margins", self.shown().map(bar).collect()).allow_hover(false);
        let chart = plot::over_time("margins", "m")
            .show_axes([false, true])
            .show_grid([false, true])
            .show_x(false)
            .show_y(false);
        let chart = chart
            .include_x(0.4)
            .include_x(self.hops.len().max(8) as f64 + 0.6)
            .include_y(-1.0)
            .include_y(1.0);
        let shown = chart.show(ui, |plot| {
            plot.bar_chart(bars);
            plot.pointer_coordinate()
        });
        if shown.response.hovered() {
            self.hovered = shown
                .inner
                .and_then(|at| (at.x.round() as usize).checked_sub(1));
            self.offer_ghost(&shown.response);
        }
    }
}
