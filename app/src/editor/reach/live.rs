//! Keeps the analysis in step with the level and the feel, as they are edited.

use super::findings::{OtherFeel, Stage, Subject};
use super::snapshot::Snapshot;
use super::survey;
use crate::base::job::Job;
use crate::editor::context::EditorContext;
use apsis_sim::{Feel, Rules};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// In a drag, a survey that has either its verdict or its near hops is given this long for the other.
const DRAG_PATIENCE: Duration = Duration::from_millis(150);
/// A wait that is shorter than this is not shown, so that the banner holds still in a drag.
const STEADY_TIME: Duration = Duration::from_millis(400);
/// An outdated verdict is shown for this much longer.
const LAPSE_TIME: Duration = Duration::from_millis(800);

#[derive(Default)]
pub struct LiveAnalysis {
    /// The latest, which may be from before an edit.
    pub snapshot: Option<Arc<Snapshot>>,
    survey: Option<RunningSurvey>,
    /// When the verdict went out of date, while it is.
    stale_since: Option<Instant>,
}

struct RunningSurvey {
    subject: Subject,
    job: Job<Snapshot>,
    start: Instant,
    has_verdict: bool,
    has_near_hops: bool,
    /// With more than a preview.
    has_reported: bool,
    /// There has been an edit since it began.
    is_outdated: bool,
}

impl RunningSurvey {
    /// If a drag replaced each survey at once, none would get to show anything.
    fn has_shown_enough(&self) -> bool {
        if self.start.elapsed() < DRAG_PATIENCE {
            self.has_verdict && self.has_near_hops
        } else {
            self.has_verdict || self.has_near_hops
        }
    }
}

impl LiveAnalysis {
    pub fn update(&mut self, cx: &EditorContext<'_>, without_dash: bool) {
        self.poll();
        let judged = |feel: &Feel| {
            let mut feel = feel.clone();
            if without_dash {
                feel.dash.speed = 0.0;
            }
            feel
        };
        let feel = judged(&cx.scenario().feel);
        let other = cx.env.pins.other_than(&cx.scenario().feel);
        let other = other.map(|(pin, feel)| OtherFeel {
            pin,
            feel: judged(feel),
        });
        let state = cx.session.shown().state;
        if let Some(survey) = &mut self.survey {
            let Subject { level, rules, .. } = &survey.subject;
            let is_same_level = Arc::ptr_eq(level, &state.level)
                || (level.layout() == state.level.layout()
                    && level.meshes() == state.level.meshes());
            survey.is_outdated = !is_same_level
                || !rules.feel.plays_like(&feel)
                || rules.cast != state.rules.cast
                || survey.subject.other != other;
            if !survey.is_outdated {
                return;
            }
            if cx.is_dragging() && !survey.has_shown_enough() {
                cx.egui.request_repaint_after(DRAG_PATIENCE);
                return;
            }
        }
        let subject = Subject {
            level: state.level.clone(),
            rules: Arc::new(Rules {
                feel,
                ..Rules::clone(&state.rules)
            }),
            other,
        };
        self.start(cx, subject);
    }

    fn start(&mut self, cx: &EditorContext<'_>, subject: Subject) {
        let session = cx.session;
        let viewer = if session.camera.is_free {
            session.camera.eye()
        } else {
            session.world().player().pawn.body.feet
        };
        let start = Instant::now();
        let earlier = self.snapshot.clone();
        let copy = subject.clone();
        let job = Job::start(cx.egui, move |reporter| {
            let earlier = earlier.as_ref().map(|snapshot| &snapshot.findings);
            survey::run(reporter, copy, earlier, viewer);
        });
        self.survey = Some(RunningSurvey {
            subject,
            job,
            start,
            has_verdict: false,
            has_near_hops: false,
            has_reported: false,
            is_outdated: false,
        });
        self.stale_since.get_or_insert(start);
    }

    fn poll(&mut self) {
        let Some(survey) = &mut self.survey else {
            return;
        };
        let Some(snapshot) = survey.job.latest() else {
            return;
        };
        let findings = &snapshot.findings;
        if let Stage::Preview { is_still_won } = findings.stage {
            survey.has_verdict = is_still_won;
            survey.has_near_hops = true;
        } else {
            survey.has_reported = true;
            survey.has_verdict |= findings.current_verdict().is_some();
            survey.has_near_hops |= findings.stage == Stage::NearHopsMeasured;
        }
        if survey.has_verdict {
            self.stale_since = None;
        }
        self.snapshot = Some(Arc::new(snapshot));
    }

    /// Whether the snapshot is of the level and the feel as they are now.
    pub fn is_current(&self) -> bool {
        let survey = self.survey.as_ref();
        survey.is_some_and(|survey| survey.has_reported && !survey.is_outdated)
    }

    pub fn is_finished(&self) -> bool {
        self.is_current() && self.survey.as_ref().is_some_and(|it| it.job.is_finished())
    }

    /// Whether the verdict has been out of date for long enough to say so.
    pub fn is_verdict_late(&self, ctx: &egui::Context) -> bool {
        self.stale_since.is_some_and(|since| !is_recent(since, ctx))
    }

    /// Whether it has been so for too long to be shown at all.
    pub fn has_verdict_lapsed(&self, ctx: &egui::Context) -> bool {
        self.stale_since
            .is_some_and(|since| !is_recent(since + LAPSE_TIME, ctx))
    }

    /// Whether the last edit may be one of many in a row.
    pub fn is_being_edited(&self, ctx: &egui::Context) -> bool {
        let survey = self.survey.as_ref();
        survey.is_some_and(|survey| is_recent(survey.start, ctx))
    }
}

/// If it is, the window is woken when it no longer will be.
fn is_recent(moment: Instant, ctx: &egui::Context) -> bool {
    let left = (moment + STEADY_TIME).checked_duration_since(Instant::now());
    left.inspect(|left| ctx.request_repaint_after(*left))
        .is_some()
}
