//! Judges every hop of a level in the background, the nearest first.

use crate::base::job::Reporter;
use apsis_lab::{HopReport, Reach};
use apsis_sim::nav::{PlatformGraph, PlatformLink};
use apsis_sim::{Feel, Level};
use glam::Vec3;
use std::sync::Arc;

/// This many of the nearest hops are measured at once. The rest are only judged until the route is known.
const MEASURED_FIRST: usize = 2;
/// Once this many hops have been sent, a newer survey may replace this one even during a drag.
const HOPS_BEFORE_YIELDING: usize = 4 * MEASURED_FIRST;

pub enum SurveyUpdate {
    /// The level's graph, and the hops in it.
    Graph(Arc<PlatformGraph>, Vec<PlatformLink>),
    /// By its index among those hops.
    Hop(usize, Box<HopReport>),
    Route {
        reaches_goal: bool,
        description: String,
    },
    MayYield,
}

/// `graph` is the level's, if an earlier survey has built it.
pub fn run(
    reporter: &Reporter<SurveyUpdate>,
    level: &Level,
    feel: &Feel,
    graph: Option<Arc<PlatformGraph>>,
    viewer: Vec3,
) {
    let graph = graph.unwrap_or_else(|| Arc::new(PlatformGraph::new(level)));
    let links: Vec<_> = graph.hops(level).copied().collect();
    reporter.send(SurveyUpdate::Graph(graph.clone(), links.clone()));
    let reach = Reach {
        level,
        feel,
        graph: &graph,
        is_cancelled: &|| reporter.is_cancelled(),
    };
    let distances: Vec<_> = links
        .iter()
        .map(|link| link.ends[0].position_at(level, 0).distance(viewer))
        .collect();
    let mut nearest_first: Vec<_> = (0..links.len()).collect();
    nearest_first.sort_by(|a, b| distances[*a].total_cmp(&distances[*b]));

    let mut unmeasured = Vec::new();
    for (rank, index) in nearest_first.into_iter().enumerate() {
        if reporter.is_cancelled() {
            return;
        }
        let mut report = reach.check_hop(&links[index]);
        if rank < MEASURED_FIRST {
            report = reach.with_margin(report);
        } else {
            unmeasured.push((index, report.clone()));
        }
        reporter.send(SurveyUpdate::Hop(index, Box::new(report)));
        if rank + 1 == HOPS_BEFORE_YIELDING {
            reporter.send(SurveyUpdate::MayYield);
        }
    }
    reporter.send(SurveyUpdate::MayYield);

    let route = reach.route();
    reporter.send(SurveyUpdate::Route {
        reaches_goal: route.reaches_goal,
        description: reach.describe_route(&route),
    });
    for (index, report) in unmeasured {
        if reporter.is_cancelled() {
            return;
        }
        reporter.send(SurveyUpdate::Hop(
            index,
            Box::new(reach.with_margin(report)),
        ));
    }
}
