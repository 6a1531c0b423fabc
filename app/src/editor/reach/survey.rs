//! Judges every hop of a level in the background, the nearest first.

use crate::base::job::Reporter;
use apsis_lab::{HopReport, Reach, Survey};
use apsis_sim::nav::Hop;
use apsis_sim::{Level, Rules};
use glam::Vec3;
use std::sync::Arc;

/// This many of the nearest hops are measured before the verdict.
const MEASURED_FIRST: usize = 4;

pub enum SurveyUpdate {
    /// The level's analysis, and the hops in it.
    Hops(Arc<Reach>, Vec<Hop>),
    /// By its index among those hops.
    Hop(usize, Box<HopReport>),
    Route {
        reaches_goal: bool,
        description: String,
    },
    MayYield,
}

/// `earlier` is from before the last edit.
pub fn run(
    reporter: &Reporter<SurveyUpdate>,
    rules: Arc<Rules>,
    level: &Level,
    earlier: Option<&Reach>,
    viewer: Vec3,
) {
    let is_cancelled = || reporter.is_cancelled();
    let reach = Arc::new(Reach::new(rules, level, earlier, &is_cancelled));
    let hops = reach.hops();
    reporter.send(SurveyUpdate::Hops(reach.clone(), hops.clone()));
    let mut nearest_first: Vec<_> = (0..hops.len()).collect();
    nearest_first
        .sort_by_cached_key(|index| reach.position_of(hops[*index]).distance(viewer) as u32);
    let (near, far) = nearest_first.split_at(MEASURED_FIRST.min(hops.len()));
    let measure = |indices: &[usize]| {
        for &index in indices.iter().take_while(|_| !is_cancelled()) {
            reporter.send(SurveyUpdate::Hop(
                index,
                Box::new(reach.measure(hops[index], &is_cancelled)),
            ));
        }
    };
    measure(near);
    reporter.send(SurveyUpdate::MayYield);
    let verdict = Survey::new(&reach, &is_cancelled).verdict(&|_| {});
    reporter.send(SurveyUpdate::Route {
        reaches_goal: verdict.is_finishable(),
        description: verdict.describe(&reach, None),
    });
    measure(far);
}
