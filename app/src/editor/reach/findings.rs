//! All that is known about a level so far, and what of that is kept through an edit.

use super::hop::{Freshness, ShownHop};
use apsis_lab::{Flaw, HopReport, Reach, Verdict};
use apsis_sim::nav::Hop;
use apsis_sim::{Feel, Level, Rules};
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

/// What is analysed.
#[derive(Clone)]
pub struct Subject {
    pub level: Arc<Level>,
    pub rules: Arc<Rules>,
    pub other: Option<OtherFeel>,
}

/// The pinned feel that is not being played.
#[derive(Clone, PartialEq)]
pub struct OtherFeel {
    /// The index of its pin.
    pub pin: usize,
    pub feel: Feel,
}

#[derive(Clone)]
pub struct Findings {
    pub subject: Subject,
    pub reach: Arc<Reach>,
    /// Those that the level's shape suggests, in the order in which a player meets them.
    pub listed: Arc<[Hop]>,
    pub hops: BTreeMap<Hop, Arc<ShownHop>>,
    /// In order. The last is the nearest miss, if there is one.
    pub route: Vec<Hop>,
    pub nearest_miss: Option<Hop>,
    pub verdict: Option<ShownVerdict>,
    /// Those of a kind stay from before an edit, until that kind has been looked for again.
    pub flaws: Vec<Arc<Flaw>>,
    pub comparison: Option<Comparison>,
    /// How many hops have been measured since the edit. The others were kept.
    pub measured_count: usize,
    pub stage: Stage,
    /// What it took to build `reach`, and to carry the hops over to it.
    pub build_time: Duration,
}

/// How far the survey has got.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// All is from before the edit, but for the near hops and a replay of the run.
    Preview {
        is_still_won: bool,
    },
    Analysed,
    NearHopsMeasured,
}

#[derive(Clone)]
pub struct ShownVerdict {
    pub verdict: Arc<Verdict>,
    /// The analysis that gave it, which is an earlier one if it is stale.
    pub reach: Arc<Reach>,
    /// The full search gave it, and not the quick one.
    pub is_final: bool,
}

/// The level's analysis for the other feel.
#[derive(Clone)]
pub struct Comparison {
    pub reach: Arc<Reach>,
    pub reports: BTreeMap<Hop, Arc<HopReport>>,
}

impl Findings {
    pub fn new(subject: Subject, reach: Arc<Reach>) -> Self {
        Self {
            subject,
            listed: reach.hops().into(),
            reach,
            hops: BTreeMap::new(),
            route: Vec::new(),
            nearest_miss: None,
            verdict: None,
            flaws: Vec::new(),
            comparison: None,
            measured_count: 0,
            stage: Stage::Analysed,
            build_time: Duration::ZERO,
        }
    }

    /// Keeps the reports that an edit has left true, and all else as stale, so that nothing goes blank.
    pub fn inherit(&mut self, earlier: &Self) {
        let reach = self.reach.clone();
        let sound = earlier
            .hops
            .values()
            .filter(|shown| shown.is_current() && shown.report.is_measured());
        let mut kept = reach.carry_over(&earlier.reach, sound.map(|shown| &*shown.report));
        let has_same_pin = self.subject.other == earlier.subject.other;
        let mut renumbered = BTreeMap::new();
        for old in earlier.hops.values() {
            let Some(hop) = reach.same_hop(&old.report) else {
                continue;
            };
            renumbered.insert(old.hop, hop);
            let mut shown = ShownHop::clone(old);
            shown.hop = hop;
            shown.with_other_feel.take_if(|_| !has_same_pin);
            // An edit may have made two hops into one, and only one of their reports is kept.
            if let Entry::Occupied(report) = kept.entry(hop)
                && report.get().measure.ends == old.report.measure.ends
                && old.is_current()
            {
                shown.report = Arc::new(report.remove());
                self.hops.insert(hop, Arc::new(shown));
            } else {
                if shown.is_current() {
                    shown.freshness = Freshness::Stale;
                }
                self.hops.entry(hop).or_insert_with(|| Arc::new(shown));
            }
        }
        let renumber = |hop: &Hop| renumbered.get(hop).copied();
        self.route = earlier.route.iter().filter_map(renumber).collect();
        self.nearest_miss = earlier.nearest_miss.as_ref().and_then(renumber);
        self.verdict.clone_from(&earlier.verdict);
        self.flaws.clone_from(&earlier.flaws);
        self.comparison = earlier.comparison.clone().filter(|_| has_same_pin);
        self.drop_unwanted_hops();
    }

    fn drop_unwanted_hops(&mut self) {
        let wanted: BTreeSet<_> = self.listed.iter().chain(&self.route).collect();
        self.hops.retain(|hop, _| wanted.contains(hop));
    }

    /// The verdict, unless it is from before the last edit.
    pub fn current_verdict(&self) -> Option<&ShownVerdict> {
        let verdict = self.verdict.as_ref();
        verdict.filter(|verdict| Arc::ptr_eq(&verdict.reach, &self.reach))
    }

    pub fn set_verdict(&mut self, verdict: Arc<Verdict>, is_final: bool) {
        self.route = self.reach.hops_on(&verdict.route);
        self.nearest_miss = verdict.route.nearest_miss;
        self.verdict = Some(ShownVerdict {
            verdict,
            reach: self.reach.clone(),
            is_final,
        });
        self.drop_unwanted_hops();
    }

    /// In place of what was known about its hop, but for how that goes with the other feel.
    pub fn insert(&mut self, mut shown: ShownHop) {
        let old = self.hops.get(&shown.hop);
        shown.with_other_feel = old.and_then(|old| old.with_other_feel.clone());
        self.hops.insert(shown.hop, Arc::new(shown));
    }

    /// If it is current.
    pub fn report(&self, hop: Hop) -> Option<Arc<HopReport>> {
        let shown = self.hops.get(&hop).filter(|shown| shown.is_current())?;
        Some(shown.report.clone())
    }
}
