//! `apsis jump` measures a held jump on level ground or another move, solves for it, or exports it.

use super::feels::{find_move, load_feel};
use super::output::{Output, json_number};
use super::overrides::{Overrides, parse_assignment};
use crate::base::builtin::DEFAULT_FEEL;
use crate::storage::Library;
use anyhow::{Result, bail, ensure};
use apsis_files::{closest_match, export_feel};
use apsis_lab::{JumpCurve, SolveRequest, Target};
use apsis_params::{diff, leaves};
use apsis_sim::{Feel, PLAIN_JUMP, Routine};
use clap::Args;
use serde_json::{Map, json};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Args)]
pub struct JumpArgs {
    /// A feel, or a scenario that holds one, by path or by name.
    #[arg(default_value = DEFAULT_FEEL)]
    feel: PathBuf,
    /// Measure or solve this move in place of the plain jump. `apsis moves` lists them.
    #[arg(long = "move", value_name = "NAME", default_value = PLAIN_JUMP, hide_default_value = true)]
    move_name: String,
    /// Solve for height, rise_time, fall_time, time, distance or top_speed, in metres and seconds.
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_target)]
    target: Vec<(Target, f32)>,
    /// Leave this parameter alone while solving, as in gravity or jump.decay.
    #[arg(long, value_name = "KEY")]
    lock: Vec<String>,
    /// Write the feel (.toml), its path (.csv) or a port of it (.gd, .cs, .rs).
    #[arg(short, long = "output", value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    output: Output,
}

/// The ticks that the solver may simulate: a few seconds' work.
const SOLVER_BUDGET: u32 = 12_000_000;
/// In metres or seconds.
const MAX_TARGET: f32 = 1e6;

fn parse_target(text: &str) -> Result<(Target, f32), String> {
    let (name, value) = parse_assignment(text)?;
    let name = name.to_lowercase().replace("air_time", "time");
    let target = Target::ALL.into_iter().find(|target| target.key() == name);
    let Some(target) = target else {
        let keys = Target::ALL.map(Target::key);
        return Err(format!("the targets are {}", keys.join(", ")));
    };
    let value = value
        .parse()
        .map_err(|_| format!("`{value}` is not a number"))?;
    Ok((target, value))
}

/// The whole key for one given to `--lock`, which may start with `feel.` or leave out `jump.`.
fn lock_key(typed: &str, keys: &[String]) -> Result<String> {
    let key = typed.strip_prefix("feel.").unwrap_or(typed);
    if let Some(whole) = keys
        .iter()
        .find(|whole| *whole == key || whole.strip_prefix("jump.") == Some(key))
    {
        return Ok(whole.clone());
    }
    let guess = closest_match(key, keys.iter().map(String::as_str)).unwrap_or_default();
    bail!("--lock: a feel has no key `{typed}`; did you mean `{guess}`?")
}

impl JumpArgs {
    fn solve(&self, feel: &mut Feel, routine: &Routine) -> Result<()> {
        let keys: Vec<_> = leaves(feel).into_iter().map(|leaf| leaf.key).collect();
        let mut request = SolveRequest {
            routine: routine.clone(),
            ..SolveRequest::default()
        };
        for typed in &self.lock {
            request.locked.insert(lock_key(typed, &keys)?);
        }
        // As with `--set`, the last value given for a target is the one that counts.
        let targets: BTreeMap<_, _> = self.target.iter().copied().collect();
        for (target, value) in targets {
            if !(0.0..=MAX_TARGET).contains(&value) {
                bail!(
                    "--target: {} cannot be {value}; the range is 0 to {MAX_TARGET} {}",
                    target.key(),
                    target.unit()
                );
            }
            request.targets.push((target, value));
        }
        if !request.targets.is_empty() {
            let solution = request.solve(feel, SOLVER_BUDGET);
            ensure!(solution.misses.is_empty(), solution.misses.join("\n"));
            *feel = solution.feel;
        }
        Ok(())
    }

    pub fn run(&self, library: &Library) -> Result<()> {
        let (_, given) = load_feel(library, &self.overrides, &self.feel)?;
        let routine = find_move(&given, &self.move_name)?;
        let mut feel = given.clone();
        self.solve(&mut feel, &routine)?;
        let figures = JumpCurve::of_move(&feel, &routine).metrics()?;
        let mut rows = vec![
            ("height", figures.height, "m"),
            ("rise_time", figures.rise_time, "s"),
            ("fall_time", figures.fall_time, "s"),
            ("air_time", figures.air_time, "s"),
            ("distance", figures.distance, "m"),
            ("landing_speed", figures.landing_speed, "m/s"),
        ];
        if routine.name != PLAIN_JUMP {
            rows.push(("top_speed", figures.top_speed, "m/s"));
        }
        if let Some(path) = &self.out {
            export_feel(&feel, &routine, path, &crate::base::builtin::PRESETS)?;
        }

        let mut json = json!({});
        let mut lines = Vec::new();
        for (name, value, unit) in rows {
            json[name] = json_number(value);
            lines.push(format!("{name:<14}{value:>9.3} {unit}"));
        }
        let mut changed = Map::new();
        for change in diff(&given, &feel).values {
            lines.push(format!(
                "{} = {}  (was {})",
                change.key, change.to, change.from
            ));
            changed.insert(
                change.key,
                change.to.to_string().parse().unwrap_or_default(),
            );
        }
        if !self.target.is_empty() {
            json["changed"] = changed.into();
        }
        self.output.print(&json, &lines.join("\n"))
    }
}
