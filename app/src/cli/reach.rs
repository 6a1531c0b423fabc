//! `apsis reach` says which hops a feel can make, and whether the goal can be reached.

use super::models::load_level;
use super::output::{Output, json_number};
use super::overrides::ScenarioArgs;
use super::progress::Progress;
use super::replay::{check_record_path, save_recording};
use crate::storage::Library;
use anyhow::{Result, bail};
use apsis_files::Recording;
use apsis_lab::{Flaw, FlawKind, HopReport, Reach, Survey, Verdict};
use apsis_sim::nav::Hop;
use apsis_sim::{TICK, Timeline};
use clap::Args;
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(Args)]
pub struct ReachArgs {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Save the run that proves that the level can be finished.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Also look for dead ends, and for shortcuts that skip a checkpoint.
    #[arg(long)]
    thorough: bool,
    /// Take the fastest route that is found, in place of the easiest.
    #[arg(long)]
    quickest: bool,
    #[command(flatten)]
    output: Output,
}

struct Findings {
    verdict: Verdict,
    hops: Vec<HopReport>,
    on_route: BTreeSet<Hop>,
    flaws: Vec<Flaw>,
}

impl Findings {
    fn new(reach: &Reach, args: &ReachArgs, progress: &Progress) -> Self {
        let (is_quickest, is_thorough) = (args.quickest, args.thorough);
        let survey = || {
            let mut survey = Survey::new(reach, &|| false);
            let verdict = if is_quickest {
                survey.quickest_verdict()
            } else {
                survey.verdict(&|share| progress.show("Looking for a way to the goal", share))
            };
            let mut flaws = survey.unreached(&|share| {
                progress.show("Looking for ways to coins and checkpoints", share);
            });
            if is_thorough {
                flaws.extend(survey.dead_ends(&verdict.route, &|share| {
                    progress.show("Looking for dead ends", share);
                }));
                flaws.extend(survey.shortcuts(&verdict.route));
            }
            (verdict, flaws)
        };
        let listed = reach.hops();
        let ((verdict, flaws), mut hops) =
            rayon::join(survey, || measure(reach, &listed, progress));
        let mut others = reach.hops_on(&verdict.route);
        let on_route = others.iter().copied().collect();
        let listed = BTreeSet::from_iter(listed);
        others.retain(|hop| !listed.contains(hop));
        hops.extend(measure(reach, &others, progress));
        for report in &mut hops {
            if let Some(made) = reach.made_on_route(report, &verdict.route) {
                *report = made;
            }
        }
        Self {
            verdict,
            hops,
            on_route,
            flaws,
        }
    }

    /// The length of the run that wins, if there is one.
    fn seconds(&self) -> Option<f32> {
        let ticks = self.verdict.run.len() as f32;
        self.verdict.is_finishable().then_some(ticks * TICK)
    }
}

impl ReachArgs {
    pub fn run(&self, library: &Library) -> Result<()> {
        if let Some(path) = &self.record {
            check_record_path(path)?;
        }
        let scenario = self.scenario.load(library)?;
        let rules = load_level(&scenario)?.rules;
        let progress = Progress::start();
        let reach = Reach::of(rules.clone());
        let findings = Findings::new(&reach, self, &progress);
        let miss = findings
            .hops
            .iter()
            .find(|report| Some(report.hop) == findings.verdict.route.nearest_miss);
        let description = findings.verdict.describe(&reach, miss);
        self.output
            .print(&self.json(&findings, miss), &text(&findings, &description))?;

        if let Some(path) = &self.record {
            if !findings.verdict.is_finishable() {
                bail!(
                    "{}: not saved, since there is no run that wins",
                    path.display()
                );
            }
            let mut timeline = Timeline::new(rules);
            for intent in &findings.verdict.run {
                timeline.step(*intent);
            }
            let recording = Recording::from_tape(timeline.tape().clone(), scenario.look);
            save_recording(recording, path)?;
        }
        Ok(())
    }

    fn json(&self, findings: &Findings, miss: Option<&HopReport>) -> Value {
        let names = |kind: FlawKind| -> Vec<_> {
            let flaws = findings.flaws.iter().filter(|flaw| flaw.kind == kind);
            flaws.map(|flaw| &flaw.name).collect()
        };
        let hop_json = |report: &HopReport| {
            let measure = &report.measure;
            json!({
                "from": report.from,
                "to": report.to,
                "margin": rounded(measure.margin),
                "needs": report.needs,
                "gap": rounded(measure.gap),
                "rise": rounded(measure.rise),
                "plain_margin": report.is_measured().then(|| rounded(measure.plain_margin)),
                "window": report.is_measured().then(|| measure.window.unwrap_or(0)),
                "difficulty": report.difficulty().map(rounded),
                "on_route": findings.on_route.contains(&report.hop),
            })
        };
        let mut json = json!({
            "finishable": findings.verdict.is_finishable(),
            "gave_up": findings.verdict.gave_up(),
            "time": findings.seconds().map(rounded),
            "hops": findings.hops.iter().map(hop_json).collect::<Vec<_>>(),
            "nearest_miss": miss.map(hop_json),
            "unreached": names(FlawKind::Unreached),
        });
        if self.thorough {
            json["dead_ends"] = json!(names(FlawKind::DeadEnd));
            json["skipped"] = json!(names(FlawKind::Shortcut));
        }
        json
    }
}

fn measure(reach: &Reach, hops: &[Hop], progress: &Progress) -> Vec<HopReport> {
    let done = AtomicUsize::new(0);
    let measure_one = |hop: &Hop| {
        progress.show(
            "Measuring hops",
            done.fetch_add(1, Ordering::Relaxed) as f32 / hops.len() as f32,
        );
        reach.measure(*hop, &|| false)
    };
    hops.par_iter().map(measure_one).collect()
}

/// To three decimals. Adding zero turns -0 into 0.
fn to_thousandths(value: f32) -> f32 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

fn rounded(value: f32) -> Value {
    json_number(to_thousandths(value))
}

fn text(findings: &Findings, description: &str) -> String {
    let names = findings.hops.iter().flat_map(|hop| [&hop.from, &hop.to]);
    let width = names.map(|name| name.chars().count()).max().unwrap_or(0);
    let row = |ends: &str, [gap, rise, margin, plain, window, needs]: [&str; 6]| {
        let line = format!(
            "{ends:<0$} {gap:>8} {rise:>8} {margin:>10} {plain:>10} {window:>9}  {needs}",
            2 * width + 4
        );
        line.trim_end().to_owned()
    };
    let mut lines = Vec::new();
    if !findings.hops.is_empty() {
        lines.push(row(
            "",
            ["gap", "rise", "margin", "plain", "window", "needs"],
        ));
    }
    for hop in &findings.hops {
        let gap = format!("{:.1} m", hop.measure.gap);
        let rise = format!("{:+.1} m", (hop.measure.rise * 10.0).round() / 10.0 + 0.0);
        let (plain, window, needs) = if hop.is_possible() {
            (
                hop.plain_margin_label(),
                hop.window_label(),
                hop.needs.join(", "),
            )
        } else {
            (String::new(), String::new(), "short".to_owned())
        };
        lines.push(row(
            &format!("{:<width$} -> {}", hop.from, hop.to),
            [&gap, &rise, &hop.margin_label(), &plain, &window, &needs],
        ));
    }
    lines.extend(findings.flaws.iter().map(|flaw| flaw.description.clone()));
    if let Some(seconds) = findings.seconds() {
        lines.push(format!("The route takes {seconds:.2} s."));
    }
    lines.push(description.to_owned());
    lines.join("\n")
}
