//! Generates an expedition's stages in the background.

use crate::base::job::Job;
use apsis_sim::Rules;

#[derive(Default)]
pub struct StageGenerator {
    running: Option<Generation>,
}

struct Generation {
    rules: Rules,
    /// The stage that is generated first.
    first_stage: usize,
    job: Job<()>,
}

impl StageGenerator {
    /// Returns the rules once `stage` can be played with no wait. The other stages follow in the background.
    pub fn when_ready(
        &mut self,
        ctx: &egui::Context,
        mut rules: Rules,
        stage: usize,
    ) -> Option<Rules> {
        if rules.is_ready(stage) {
            return Some(rules);
        }
        let mut is_busy = false;
        if let Some(running) = &self.running {
            rules = rules.sharing(&running.rules);
            // A stage cannot be cancelled half way, so a drag generates one at a time.
            is_busy = !running.rules.is_ready(running.first_stage);
        }
        if !rules.is_ready(stage) && !is_busy {
            self.running = Some(Generation::start(ctx, &rules, stage));
        }
        rules.is_ready(stage).then_some(rules)
    }

    pub fn poll(&mut self) {
        if let Some(running) = &mut self.running {
            running.job.latest();
        }
    }

    /// The share of the stages that are ready, until all are.
    pub fn progress(&self) -> Option<f32> {
        let job = &self.running.as_ref()?.job;
        (!job.is_finished()).then(|| job.progress())
    }
}

impl Generation {
    fn start(ctx: &egui::Context, rules: &Rules, first_stage: usize) -> Self {
        // Clones of the rules share their stages.
        let shared = rules.clone();
        let count = rules.stage_count();
        let job = Job::start(ctx, move |reporter| {
            for done in 0..count {
                if !reporter.advance(done as f32 / count as f32) {
                    return;
                }
                shared.stage((first_stage.min(count - 1) + done) % count);
                reporter.send(());
            }
        });
        Self {
            rules: rules.clone(),
            first_stage,
            job,
        }
    }
}
