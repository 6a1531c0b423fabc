//! Something slow that is worked out from the feel, off the UI thread.

use crate::base::job::Job;
use apsis_sim::Feel;

/// One job runs at a time, so that a drag does not pile them up, and the last result stays meanwhile.
pub struct FeelJob<T> {
    pub result: Option<T>,
    latest: Option<(Feel, Job<T>)>,
}

impl<T> Default for FeelJob<T> {
    fn default() -> Self {
        Self {
            result: None,
            latest: None,
        }
    }
}

impl<T: Send + 'static> FeelJob<T> {
    /// Call once a frame.
    pub fn update(&mut self, ctx: &egui::Context, feel: &Feel, work: fn(&Feel) -> T) {
        if let Some((worked_on, job)) = &mut self.latest {
            self.result = job.latest().or(self.result.take());
            if worked_on.plays_like(feel) || !job.is_finished() {
                return;
            }
        }
        let copy = feel.clone();
        let job = Job::start(ctx, move |reporter| reporter.send(work(&copy)));
        self.latest = Some((feel.clone(), job));
    }
}
