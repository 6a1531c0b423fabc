//! Checks Reach on a range of random levels, and sums up how it did.

use crate::features::FeatureCounts;
use crate::keep::save_level;
use crate::level_check::{FailureKind, LevelCheck, Verdict, check_level};
use crate::levels::random_level;
use rayon::prelude::*;
use std::fmt::{self, Display, Formatter};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

/// A run of this many levels has to use every feel, shape and piece.
pub const SOAK_LEVELS: u32 = 500;
/// Names a folder, in which each level that fails is saved.
const KEEP_VARIABLE: &str = "APSIS_SOAK_KEEP";

pub struct SoakReport {
    seeds: Range<u32>,
    checks: Vec<LevelCheck>,
    /// The seeds whose check panicked.
    panics: Vec<u32>,
    features: FeatureCounts,
}

impl SoakReport {
    /// Checks the levels in parallel, and saves those that fail if `APSIS_SOAK_KEEP` names a folder.
    pub fn run(seeds: Range<u32>) -> Self {
        let try_level = |seed: u32| {
            let result = std::panic::catch_unwind(|| check_level(seed)).map_err(|_| seed);
            if !result.as_ref().is_ok_and(|check| check.failures.is_empty()) {
                keep(seed);
            }
            result
        };
        let results: Vec<_> = seeds.clone().into_par_iter().map(try_level).collect();
        let mut checks = Vec::new();
        let mut panics = Vec::new();
        for result in results {
            match result {
                Ok(check) => checks.push(check),
                Err(seed) => panics.push(seed),
            }
        }
        let levels: Vec<_> = checks.iter().map(|check| check.level.clone()).collect();
        Self {
            seeds,
            checks,
            panics,
            features: FeatureCounts::of(&levels),
        }
    }

    /// A line for each thing that is wrong.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for kind in FailureKind::ALL {
            for failure in self.failures(kind) {
                faults.push(format!("{}: {failure}", kind.description()));
            }
        }
        for seed in &self.panics {
            faults.push(format!("the check of seed {seed} panicked"));
        }
        if self.seeds.len() >= SOAK_LEVELS as usize {
            for name in self.features.unused() {
                faults.push(format!("no random level uses: {name}"));
            }
        }
        faults
    }

    fn failures(&self, kind: FailureKind) -> Vec<String> {
        let mut lines = Vec::new();
        for check in &self.checks {
            for failure in check.failures.iter().filter(|failure| failure.kind == kind) {
                lines.push(format!("{}: {}", check.level, failure.detail));
            }
        }
        lines
    }

    fn with_verdict(&self, verdict: Verdict) -> impl Iterator<Item = &LevelCheck> {
        self.checks
            .iter()
            .filter(move |check| check.verdict == verdict)
    }

    fn write_times(
        &self,
        out: &mut Formatter<'_>,
        form: &str,
        time_of: fn(&LevelCheck) -> Duration,
    ) -> fmt::Result {
        let Some(slowest) = self.checks.iter().max_by_key(|check| time_of(check)) else {
            return Ok(());
        };
        let total: Duration = self.checks.iter().map(time_of).sum();
        writeln!(
            out,
            "  time as {form}: {total:.2?} in all; slowest {:.2?}, {}",
            time_of(slowest),
            slowest.level
        )
    }
}

impl Display for SoakReport {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let count = |verdict| self.with_verdict(verdict).count();
        let won = |verdict| {
            let checks = self.with_verdict(verdict);
            checks.filter(|check| check.is_won_by_search).count()
        };
        writeln!(
            out,
            "reach: seeds {:?}: {} yes, {} no way, {} gave up, {} panicked",
            self.seeds,
            count(Verdict::Yes),
            count(Verdict::NoWay),
            count(Verdict::GaveUp),
            self.panics.len()
        )?;
        for kind in FailureKind::ALL {
            let failures = self.failures(kind);
            writeln!(out, "  {}: {}", kind.description(), failures.len())?;
            for failure in failures {
                writeln!(out, "    {failure}")?;
            }
        }
        writeln!(
            out,
            "  the random search wins {} of the {} yeses, and {} of the {} that Reach gave up on",
            won(Verdict::Yes),
            count(Verdict::Yes),
            won(Verdict::GaveUp),
            count(Verdict::GaveUp)
        )?;
        for check in self.with_verdict(Verdict::GaveUp) {
            writeln!(out, "    gave up on {}", check.level)?;
        }
        self.write_times(out, "solids", |check| check.solids_time)?;
        self.write_times(out, "one mesh", |check| check.mesh_time)?;
        for (group, counts) in [
            ("feels", &self.features.feels),
            ("shapes", &self.features.shapes),
            ("pieces", &self.features.pieces),
        ] {
            let counts: Vec<_> = counts
                .iter()
                .map(|(name, count)| format!("{name} {count}"))
                .collect();
            writeln!(out, "  {group}: {}", counts.join(", "))?;
        }
        Ok(())
    }
}

fn keep(seed: u32) {
    let Some(folder) = std::env::var_os(KEEP_VARIABLE) else {
        return;
    };
    let name = format!("seed-{seed}");
    if let Err(error) = save_level(&random_level(seed).rules, Path::new(&folder), &name) {
        eprintln!("seed {seed} was not saved: {error}");
    }
}
