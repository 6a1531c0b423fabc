//! Moves platforms to give hops the margin or the window that was typed, as one undoable edit.

use super::hop::ShownHop;
use super::live::LiveAnalysis;
use crate::base::job::Job;
use crate::editor::command::Command;
use crate::editor::context::EditorContext;
use apsis_lab::{FitTarget, fit};
use apsis_sim::{Feel, Layout};
use std::sync::Arc;

const EDITED_MEANWHILE: &str = "Nothing was fitted, as you had gone on editing.";

pub struct Fitting {
    pub target: FitTarget,
    hops: Vec<Arc<ShownHop>>,
    /// As they were when it was asked for.
    layout: Layout,
    feel: Feel,
    /// `None` while the number is being dragged, or the analysis is behind.
    job: Option<Job<Result<Layout, String>>>,
}

impl Fitting {
    pub fn new(target: FitTarget, hops: &[Arc<ShownHop>], cx: &EditorContext<'_>) -> Self {
        Self {
            target,
            hops: hops.to_vec(),
            layout: cx.scenario().layout.clone(),
            feel: cx.scenario().feel.clone(),
            job: None,
        }
    }

    /// Returns whether it goes on.
    pub fn update(&mut self, live: &LiveAnalysis, cx: &mut EditorContext<'_>) -> bool {
        let scenario = cx.scenario();
        if !scenario.layout.is_identical(&self.layout) || !scenario.feel.plays_like(&self.feel) {
            cx.send(Command::Notify(EDITED_MEANWHILE.to_owned()));
            return false;
        }
        let outcome = match &mut self.job {
            Some(job) => job.poll(),
            None if cx.is_dragging() || !live.is_current() => None,
            None => self.start(live, cx).err().map(Err),
        };
        match outcome {
            Some(Ok(layout)) => {
                let step = match self.target {
                    FitTarget::Window(_) => "Fit the window",
                    FitTarget::Margin(_) | FitTarget::PlainMargin(_) => "Fit the margin",
                };
                cx.document.edit(step, |scenario| scenario.layout = layout);
                cx.document.end_gesture();
                cx.egui.request_repaint();
            }
            Some(Err(why)) => cx.send(Command::Notify(why)),
            None => return !self.job.as_ref().is_some_and(Job::is_finished),
        }
        false
    }

    fn start(&mut self, live: &LiveAnalysis, cx: &EditorContext<'_>) -> Result<(), String> {
        let Some(snapshot) = live.snapshot.clone() else {
            return Ok(());
        };
        if self.layout.is_generated() {
            return Err("This level is generated, so its platforms cannot be moved.".to_owned());
        }
        if **snapshot.findings.reach.level().layout() != self.layout {
            return Err(
                "This is an earlier version of the level. Play on, and then fit it.".to_owned(),
            );
        }
        let hops = self.hops.clone();
        let target = self.target;
        self.job = Some(Job::start(cx.egui, move |reporter| {
            let is_cancelled = || reporter.is_cancelled();
            let findings = &snapshot.findings;
            let reach = &findings.reach;
            let mut reports = Vec::new();
            for hop in hops
                .iter()
                .filter_map(|shown| reach.same_hop(&shown.report))
            {
                let known = findings.report(hop);
                reports.push(known.unwrap_or_else(|| Arc::new(reach.measure(hop, &is_cancelled))));
            }
            let reports = Vec::from_iter(reports.iter().map(Arc::as_ref));
            reporter.send(fit(reach, &reports, target, &is_cancelled));
        }));
        Ok(())
    }
}
