//! Analyses a level in the background, on two threads: one measures hops, the nearest first, and the
//! other searches for the verdict and then for flaws.

use super::findings::{Comparison, Findings, Stage, Subject};
use super::hop::ShownHop;
use super::preview::{self, NEAR_HOPS};
use super::snapshot::Snapshot;
use crate::base::job::Reporter;
use apsis_lab::{Flaw, FlawKind, Reach, Survey, Verdict};
use apsis_sim::Rules;
use apsis_sim::nav::Hop;
use glam::Vec3;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A level that took longer than this to analyse gets a preview first.
const MAX_UNPREVIEWED_TIME: Duration = Duration::from_millis(30);
/// Hops are sent in batches that are this far apart, or this many times as long as a batch takes to index.
const BATCH_INTERVAL: Duration = Duration::from_millis(50);
const BATCH_COST_FACTOR: u32 = 10;

/// `earlier` is from before the last edit.
pub fn run(
    reporter: &Reporter<Snapshot>,
    subject: Subject,
    earlier: Option<&Findings>,
    viewer: Vec3,
) {
    if let Some(earlier) = earlier.filter(|earlier| earlier.build_time > MAX_UNPREVIEWED_TIME) {
        preview::send(reporter, &subject, earlier, viewer);
    }
    let start = Instant::now();
    let is_cancelled = || reporter.is_cancelled();
    let earlier_reach = earlier.map(|earlier| &*earlier.reach);
    let reach = Reach::new(
        subject.rules.clone(),
        &subject.level,
        earlier_reach,
        &is_cancelled,
    );
    if is_cancelled() {
        return;
    }
    let reach = Arc::new(reach);
    let mut findings = Findings::new(subject, reach.clone());
    if let Some(earlier) = earlier {
        findings.inherit(earlier);
    }
    findings.build_time = start.elapsed();
    let mut nearest_first = findings.listed.to_vec();
    nearest_first.sort_by_cached_key(|hop| {
        let position = match findings.hops.get(hop) {
            Some(shown) => shown.bounds.center,
            None => reach.position_of(*hop),
        };
        position.distance(viewer) as u32
    });
    let surveyor = Surveyor {
        reporter,
        reach,
        start,
        shared: Mutex::new(Shared {
            findings,
            claimed: BTreeSet::new(),
            next_batch: Instant::now() + BATCH_INTERVAL,
        }),
    };
    // Not rayon's threads: the game's ticks share those, and would wait behind a search.
    let other = std::thread::scope(|scope| {
        let measuring = scope.spawn(|| surveyor.measure_all(&nearest_first));
        surveyor.search();
        measuring.join().ok().flatten()
    });
    // Either thread may have passed over a hop that the other had not finished with.
    let hops = Vec::from_iter(surveyor.lock().findings.hops.keys().copied());
    for hop in hops {
        surveyor.try_on_route(hop);
        surveyor.compare(hop, other.as_deref());
    }
    surveyor.send_now(|_| {});
}

struct Surveyor<'a> {
    reporter: &'a Reporter<Snapshot>,
    reach: Arc<Reach>,
    start: Instant,
    shared: Mutex<Shared>,
}

struct Shared {
    findings: Findings,
    /// The hops that either thread has begun to measure.
    claimed: BTreeSet<Hop>,
    next_batch: Instant,
}

impl Surveyor<'_> {
    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_cancelled(&self) -> bool {
        self.reporter.is_cancelled()
    }

    fn log(&self, result: &str) {
        if !self.is_cancelled() {
            log::debug!("reach: {result} after {:.1?}", self.start.elapsed());
        }
    }

    /// Changes the findings, and sends them if a batch is due. What cancelled work has found is left out.
    fn record(&self, change: impl FnOnce(&mut Findings)) {
        let mut shared = self.lock();
        if self.is_cancelled() {
            return;
        }
        change(&mut shared.findings);
        let start = Instant::now();
        if start >= shared.next_batch {
            self.reporter.send(Snapshot::new(shared.findings.clone()));
            shared.next_batch = start + BATCH_INTERVAL.max(start.elapsed() * BATCH_COST_FACTOR);
        }
    }

    fn send_now(&self, change: impl FnOnce(&mut Findings)) {
        self.lock().next_batch = Instant::now();
        self.record(change);
    }

    /// Returns the analysis for the other feel, if there is one.
    fn measure_all(&self, nearest_first: &[Hop]) -> Option<Arc<Reach>> {
        let is_unmeasured = |hop: &&Hop| self.lock().findings.report(**hop).is_none();
        for hop in nearest_first.iter().filter(is_unmeasured).take(NEAR_HOPS) {
            self.measure(*hop);
        }
        self.send_now(|findings| findings.stage = Stage::NearHopsMeasured);
        self.log("near hops");
        let other = self.analyse_other_feel();
        for &hop in nearest_first.iter().take_while(|_| !self.is_cancelled()) {
            self.measure(hop);
            self.compare(hop, other.as_deref());
        }
        self.send_now(|_| {});
        other
    }

    fn measure(&self, hop: Hop) {
        let is_ours = {
            let mut shared = self.lock();
            shared.findings.report(hop).is_none() && shared.claimed.insert(hop)
        };
        if !is_ours || self.is_cancelled() {
            return;
        }
        let report = self.reach.measure(hop, &|| self.is_cancelled());
        let shown = ShownHop::new(report, &self.reach);
        let shown = self.made_on_route(&shown).unwrap_or(shown);
        self.record(|findings| {
            findings.insert(shown);
            findings.measured_count += 1;
        });
    }

    fn made_on_route(&self, shown: &ShownHop) -> Option<ShownHop> {
        let verdict = self.lock().findings.current_verdict()?.verdict.clone();
        let made = self.reach.made_on_route(&shown.report, &verdict.route)?;
        Some(ShownHop::new(made, &self.reach))
    }

    /// For a hop that was measured before the route was known.
    fn try_on_route(&self, hop: Hop) {
        let shown = self.lock().findings.hops.get(&hop).cloned();
        if let Some(shown) = shown.filter(|shown| shown.is_current() && !self.is_cancelled())
            && let Some(made) = self.made_on_route(&shown)
        {
            self.record(|findings| findings.insert(made));
        }
    }

    fn analyse_other_feel(&self) -> Option<Arc<Reach>> {
        let subject = self.lock().findings.subject.clone();
        let rules = Arc::new(Rules {
            feel: subject.other?.feel,
            ..Rules::clone(&subject.rules)
        });
        let earlier = self.lock().findings.comparison.clone();
        let similar = earlier.as_ref().map_or(&self.reach, |old| &old.reach);
        let reach = Reach::new(rules, &subject.level, Some(similar), &|| {
            self.is_cancelled()
        });
        if self.is_cancelled() {
            return None;
        }
        let kept = earlier
            .iter()
            .flat_map(|old| reach.carry_over(&old.reach, old.reports.values().map(Arc::as_ref)));
        let reports = kept.map(|(hop, report)| (hop, Arc::new(report))).collect();
        let reach = Arc::new(reach);
        let comparison = Comparison {
            reach: reach.clone(),
            reports,
        };
        self.record(|findings| findings.comparison = Some(comparison));
        Some(reach)
    }

    /// Finds how a hop goes with the other feel.
    fn compare(&self, hop: Hop, other: Option<&Reach>) {
        let Some(other) = other.filter(|_| !self.is_cancelled()) else {
            return;
        };
        let Some(shown) = self.lock().findings.hops.get(&hop).cloned() else {
            return;
        };
        let report = other.same_hop(&shown.report).map(|same| {
            let known = (self.lock().findings.comparison.as_ref())
                .and_then(|comparison| comparison.reports.get(&same).cloned());
            known.unwrap_or_else(|| Arc::new(other.measure(same, &|| self.is_cancelled())))
        });
        self.record(|findings| {
            if let (Some(comparison), Some(report)) = (&mut findings.comparison, &report) {
                comparison.reports.insert(report.hop, report.clone());
            }
            if let Some(shown) = findings.hops.get_mut(&hop) {
                Arc::make_mut(shown).with_other_feel = report;
            }
        });
    }

    fn search(&self) {
        let is_cancelled = || self.is_cancelled();
        let mut survey = Survey::new(&self.reach, &is_cancelled);
        self.show_verdict(Arc::new(survey.first_verdict()), false);
        if is_cancelled() {
            return;
        }
        let verdict = Arc::new(survey.verdict(&|_| {}));
        self.show_verdict(verdict.clone(), true);
        for kind in [FlawKind::Unreached, FlawKind::DeadEnd, FlawKind::Shortcut] {
            if is_cancelled() {
                return;
            }
            let flaws: Vec<Flaw> = match kind {
                FlawKind::Unreached => survey.unreached(&|_| {}),
                FlawKind::DeadEnd => survey.dead_ends(&verdict.route, &|_| {}),
                FlawKind::Shortcut => survey.shortcuts(&verdict.route),
            };
            self.send_now(|findings| {
                findings.flaws.retain(|flaw| flaw.kind != kind);
                findings.flaws.extend(flaws.into_iter().map(Arc::new));
            });
        }
    }

    /// And then its route's hops, the nearest miss first. For the quick one, only those that are not listed.
    fn show_verdict(&self, verdict: Arc<Verdict>, is_final: bool) {
        self.send_now(|findings| findings.set_verdict(verdict.clone(), is_final));
        self.log(if is_final { "verdict" } else { "first verdict" });
        let (route, listed) = {
            let findings = &self.lock().findings;
            (findings.route.clone(), findings.listed.clone())
        };
        if let Some(miss) = verdict.route.nearest_miss {
            self.measure(miss);
            self.send_now(|_| {});
        }
        let listed = BTreeSet::from_iter(listed.iter());
        for hop in route {
            if is_final || !listed.contains(&hop) {
                self.measure(hop);
            }
            self.try_on_route(hop);
        }
    }
}
