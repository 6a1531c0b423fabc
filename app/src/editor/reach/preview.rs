//! What a drag shows at once in a large level: the hops round the edit, and whether the last run still wins.

use super::findings::{Findings, Stage, Subject};
use super::hop::{Freshness, ShownHop};
use super::snapshot::Snapshot;
use crate::base::job::Reporter;
use apsis_lab::still_wins;
use glam::Vec3;
use std::sync::Arc;
use std::time::Instant;

/// A drag waits for this many of the nearest hops that it has changed.
pub const NEAR_HOPS: usize = 4;

/// Sends `earlier`, which is from before the edit, with those two brought up to date.
pub fn send(reporter: &Reporter<Snapshot>, subject: &Subject, earlier: &Findings, viewer: Vec3) {
    let start = Instant::now();
    let is_cancelled = || reporter.is_cancelled();
    let Some(changed) = subject.level.changed_bounds(earlier.reach.level()) else {
        return;
    };
    let has_same_feel = subject.rules.feel.plays_like(&earlier.subject.rules.feel);
    let mut findings = earlier.clone();
    let mut outdated = Vec::new();
    for shown in findings.hops.values_mut() {
        let is_touched = shown.report.is_touched_by(&changed);
        if is_touched || !has_same_feel || !shown.is_current() {
            Arc::make_mut(shown).freshness = Freshness::Stale;
            let distance = shown.bounds.center.distance(viewer) as u32;
            outdated.push(((!is_touched, distance), shown.clone()));
        }
    }
    outdated.sort_by_key(|(priority, _)| *priority);
    if let Some((_, nearest)) = outdated.first() {
        let part = earlier.reach.part_around(
            &nearest.report,
            &subject.rules,
            &subject.level,
            &is_cancelled,
        );
        for (_, old) in outdated.iter().take(NEAR_HOPS) {
            if let Some(report) = part.measure_again(&old.report, &is_cancelled) {
                let mut shown = ShownHop::new(report, &part);
                shown.hop = old.hop;
                shown.freshness = Freshness::Previewed;
                findings.insert(shown);
            }
        }
    }
    let show = |is_still_won: bool, result: &str| {
        if is_cancelled() {
            return;
        }
        reporter.send(Snapshot::new(Findings {
            stage: Stage::Preview { is_still_won },
            ..findings.clone()
        }));
        log::debug!("reach: {result} previewed after {:.1?}", start.elapsed());
    };
    show(false, "near hops");
    let route = earlier.verdict.as_ref().map(|shown| &shown.verdict.route);
    if route.is_some_and(|route| {
        route.reaches_goal && still_wins(route, &subject.rules, &subject.level, &is_cancelled)
    }) {
        show(true, "verdict");
    }
}
