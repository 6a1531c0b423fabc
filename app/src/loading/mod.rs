//! Keeps the props in step with the level: meshes its planets, imports its models and generates its stages.

mod models;
mod planets;

pub use models::import;

use crate::worker::Job;
use apsis_files::Problem;
use apsis_present::Props;
use apsis_sim::{Hulls, Rules};
use models::Import;
use planets::Meshing;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Loading {
    planets: Vec<Meshing>,
    /// By path.
    imports: BTreeMap<String, Import>,
    /// What was wrong with each when it was last read, and what was before that and has yet to be taken back.
    reported: BTreeMap<String, Vec<Problem>>,
    pub outdated: Vec<Problem>,
    pub hulls: Arc<Hulls>,
    /// The hulls as they were when last asked for, and why they were kept back, if they were.
    offered: Arc<Hulls>,
    pub refusal: Option<Problem>,
    /// An expedition whose stages are being generated, and the first of them.
    generating: Option<(Rules, usize, Job<()>)>,
}

impl Loading {
    /// The rules, once a stage of them can be played with no wait. The others go on being generated.
    pub fn once_ready(&mut self, ctx: &egui::Context, rules: Rules, stage: usize) -> Option<Rules> {
        let in_hand = self.generating.as_ref().filter(|_| !rules.is_ready(stage));
        let rules = in_hand
            .into_iter()
            .fold(rules, |rules, (in_hand, ..)| rules.sharing(in_hand));
        // A stage cannot be given up half way, so a drag has one in hand at a time.
        if !rules.is_ready(stage)
            && in_hand.is_none_or(|(in_hand, first, _)| in_hand.is_ready(*first))
        {
            let own = rules.clone();
            let count = rules.stage_count();
            let job = Job::start(ctx, move |reporter| {
                for done in
                    (0..count).take_while(|done| reporter.advance(*done as f32 / count as f32))
                {
                    own.stage((stage.min(count - 1) + done) % count);
                    reporter.send(());
                }
            });
            self.generating = Some((rules.clone(), stage, job));
        }
        rules.is_ready(stage).then_some(rules)
    }

    /// The share of an expedition's stages that are ready, until all are.
    pub fn generated(&mut self) -> Option<f32> {
        let (.., job) = self.generating.as_mut()?;
        job.latest();
        (!job.is_finished()).then(|| job.progress())
    }

    /// Drops every mesh, as when another scenario opens, so that models are read afresh.
    pub fn start_over(&mut self, props: &mut Props) {
        *self = Self::default();
        props.models.clear();
        props.planets.clear();
    }
}
