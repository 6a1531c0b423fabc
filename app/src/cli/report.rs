//! What `simulate` and `replay` say about a finished game, and the trace that they write.

use super::output::{Output, json_number};
use anyhow::Result;
use apsis_files::{FileKind, Problem, check_output, save, trace_csv};
use apsis_sim::{Body, Outcome, State, seconds};
use clap::Args;
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(Args)]
pub struct ReportArgs {
    /// Write one row after each tick.
    #[arg(long, value_name = "FILE.csv")]
    pub trace: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl ReportArgs {
    /// Refuses, before any work is done, a file that the trace may not replace.
    pub fn check_trace_path(&self) -> Result<(), Problem> {
        match &self.trace {
            Some(path) => check_output(path, FileKind::Trace),
            None => Ok(()),
        }
    }

    /// Adds the player's body to the trace, if one was asked for.
    pub fn record(&self, state: &State, trace: &mut Vec<Body>) {
        if self.trace.is_some() {
            trace.push(state.world.player().pawn.body);
        }
    }

    /// `extra` are more keys for the JSON.
    pub fn print(&self, state: &State, trace: &[Body], extra: &[(&str, Value)]) -> Result<()> {
        if let Some(path) = &self.trace {
            save(path, FileKind::Trace, trace_csv(trace)?)?;
        }
        let world = &state.world;
        let progress = &world.progress;
        let ticks = world.tick;
        let outcome = match progress.outcome {
            Outcome::Running => "running",
            Outcome::Won => "won",
            Outcome::Lost => "lost",
            Outcome::Draw => "draw",
        };
        let hash = format!("{:016x}", world.hash());
        let clock = seconds(progress.clock);
        let score = progress.score.round() as u64;
        let coverage = world.paint.coverage(state.level.paint_surfaces());

        let mut json = json!({
            "ticks": ticks,
            "outcome": outcome,
            "score": score,
            "hash": hash,
            "coverage": coverage.map(json_number),
            "clock": json_number(clock),
            "falls": progress.falls,
            "coins": world.coins(),
            "kills": progress.kills,
            "stage": progress.stage + 1,
        });
        for (key, value) in extra {
            json[key] = value.clone();
        }

        let mut lines = vec![
            format!("ticks    {ticks}"),
            format!("outcome  {outcome}"),
            format!("clock    {clock:.2} s"),
            format!("falls    {}", progress.falls),
        ];
        let coin_count = state.level.layout().coins.len();
        if coin_count > 0 {
            lines.push(format!("coins    {} of {coin_count}", world.coins()));
        }
        if world.player().fighter.is_some() {
            let [first, second] = coverage.map(|share| share * 100.0);
            lines.push(format!("score    {score}"));
            lines.push(format!("kills    {}", progress.kills));
            lines.push(format!("paint    {first:.1}% to {second:.1}%"));
        }
        lines.push(format!("hash     {hash}"));
        self.output.print(&json, &lines.join("\n"))
    }
}
