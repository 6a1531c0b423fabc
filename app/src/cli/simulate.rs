//! `apsis simulate`

use super::output::{Output, number};
use super::overrides::{ScenarioArgs, with_models};
use crate::storage::Library;
use anyhow::Result;
use apsis_files::{FileKind, Problem, Recording, check_output, link_target, save, trace_csv};
use apsis_lab::Autopilot;
use apsis_sim::{Action, Body, Hold, InputScript, Outcome, Rules, State, Timeline, seconds};
use clap::Args;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Args)]
pub struct Simulate {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Stop after this many ticks, or sooner if the game ends.
    #[arg(long, value_name = "N", default_value_t = 108_000)]
    ticks: u32,
    #[command(flatten)]
    input: Input,
    /// Save a recording.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    report: Report,
}

/// Who presses the buttons.
#[derive(Args)]
pub struct Input {
    /// Hold forward, back, left, right, jump, dash, dive or fire from tick FROM up to but not including TO.
    #[arg(long, value_name = "ACTION@FROM..TO", value_parser = hold)]
    hold: Vec<Hold>,
    /// A bot plays in the player's place.
    #[arg(long, conflicts_with = "hold")]
    autopilot: bool,
}

fn hold(text: &str) -> Result<Hold, String> {
    const FORM: &str = "write it as ACTION@FROM..TO with whole ticks, as in jump@0..30";
    let (name, span) = text.split_once('@').ok_or(FORM)?;
    let (from, to) = span.split_once("..").ok_or(FORM)?;
    let ticks = from.trim().parse().or(Err(FORM))?..to.trim().parse().or(Err(FORM))?;
    let named = Action::NAMED
        .into_iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    let (_, action) = named.ok_or_else(|| {
        format!(
            "the actions are {}",
            Action::NAMED.map(|(name, _)| name).join(", ")
        )
    })?;
    if ticks.end < ticks.start {
        Err("TO comes before FROM".to_owned())
    } else {
        Ok(Hold { action, ticks })
    }
}

impl Input {
    pub const AUTOPILOT: Self = Self {
        hold: Vec::new(),
        autopilot: true,
    };

    /// `watch` sees the state after each tick.
    pub fn play(&self, rules: Arc<Rules>, ticks: u32, mut watch: impl FnMut(&State)) -> Timeline {
        let mut timeline = Timeline::new(rules);
        let mut autopilot = Autopilot::default();
        let script = InputScript {
            holds: self.hold.clone(),
        };
        while timeline.tick() < ticks && timeline.world().progress.outcome == Outcome::Running {
            timeline.step(if self.autopilot {
                autopilot.intent(timeline.now())
            } else {
                script.intent_at(timeline.tick())
            });
            watch(timeline.now());
        }
        timeline
    }
}

/// What is said about a finished game.
#[derive(Args)]
pub struct Report {
    /// Write one row after each tick.
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Report {
    /// Refuses, before any work is done, a file that the trace may not replace.
    pub fn check(&self) -> Result<(), Problem> {
        self.trace
            .as_ref()
            .map_or(Ok(()), |path| check_output(path, FileKind::Trace))
    }

    /// Keeps the player's body if a trace was asked for.
    pub fn note(&self, state: &State, bodies: &mut Vec<Body>) {
        bodies.extend(self.trace.as_ref().map(|_| state.world.player().pawn.body));
    }

    pub fn give(
        &self,
        State { world, level, .. }: &State,
        bodies: &[Body],
        more: impl IntoIterator<Item = (&'static str, Value)>,
    ) -> Result<()> {
        if let Some(path) = &self.trace {
            save(path, FileKind::Trace, trace_csv(bodies)?)?;
        }
        let progress = &world.progress;
        let hash = format!("{:016x}", world.hash());
        let outcome = match progress.outcome {
            Outcome::Running => "running",
            Outcome::Won => "won",
            Outcome::Lost => "lost",
            Outcome::Draw => "draw",
        };
        let ticks = world.tick;
        let clock = seconds(progress.clock);
        let falls = progress.falls;
        let score = progress.score.round() as u64;
        let kills = progress.kills;
        let coverage = world.paint.coverage(level.paint_surfaces());
        let mut json = json!({ "ticks": ticks, "outcome": outcome, "score": score, "hash": hash, "coverage": coverage.map(number), "clock": number(clock), "falls": falls, "kills": kills, "stage": progress.stage + 1 });
        let [first, second] = coverage.map(|share| share * 100.0);
        let fought = world
            .player()
            .fighter
            .as_ref()
            .map(|_| {
                format!(
                    "score    {score}\nkills    {kills}\npaint    {first:.1}% to {second:.1}%\n"
                )
            })
            .unwrap_or_default();
        for (name, value) in more {
            json[name] = value;
        }
        self.output.print(json, || {
            format!(
                "ticks    {ticks}\noutcome  {outcome}\nclock    {clock:.2} s\nfalls    {falls}\n{fought}hash     {hash}"
            )
        })
    }
}

impl Simulate {
    pub fn run(&self, library: &Library) -> Result<()> {
        self.report.check()?;
        if let Some(path) = &self.record {
            check_output(path, FileKind::Recording)?;
            if self.report.trace.as_deref().map(link_target) == Some(link_target(path))
                && !path.starts_with("/dev")
            {
                anyhow::bail!("{}: --record and --trace need a file each", path.display());
            }
        }
        let scenario = self.scenario.load(library)?;
        let (rules, _) = with_models(&scenario)?;
        let mut bodies = Vec::new();
        let timeline = self.input.play(rules, self.ticks, |state| {
            self.report.note(state, &mut bodies);
        });
        if let Some(why) = scenario.why_nothing_scores(&timeline.now().level) {
            eprintln!("{why}");
        }
        if let Some(path) = &self.record {
            Recording::of(timeline.tape().clone(), scenario.look).save(path)?;
        }
        self.report.give(timeline.now(), &bodies, [])
    }
}
