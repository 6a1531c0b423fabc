//! `apsis jump`

use super::output::{Output, number};
use super::overrides::{Overrides, assignment};
use crate::base::builtin::DEFAULT_FEEL;
use crate::storage::Library;
use anyhow::{Result, anyhow, bail, ensure};
use apsis_files::{Preset, export_feel, nearest};
use apsis_lab::{Curve, Press, Target, Wish};
use apsis_params::{diff, leaves};
use apsis_sim::Feel;
use clap::Args;
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Args)]
pub struct Jump {
    /// A feel, or a scenario that holds one, by path or by name.
    #[arg(default_value = DEFAULT_FEEL)]
    feel: PathBuf,
    /// Solve for height, rise_time, fall_time or distance, in metres and seconds.
    #[arg(long, value_name = "NAME=VALUE", value_parser = target)]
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
const EFFORT: u32 = 12_000_000;

fn target(text: &str) -> Result<(Target, f32), String> {
    let (name, value) = assignment(text)?;
    let target = Target::ALL
        .into_iter()
        .find(|target| target.key().eq_ignore_ascii_case(&name));
    let target = target.ok_or_else(|| {
        format!(
            "the targets are {}",
            Target::ALL.map(Target::key).join(", ")
        )
    })?;
    Ok((
        target,
        value
            .parse()
            .map_err(|_| format!("`{value}` is not a number"))?,
    ))
}

impl Jump {
    fn solve(&self, feel: &mut Feel) -> Result<()> {
        let keys: Vec<_> = leaves(feel).into_iter().map(|leaf| leaf.key).collect();
        let known = |typed: &String| {
            let key = typed.strip_prefix("feel.").unwrap_or(typed);
            let whole = keys
                .iter()
                .find(|whole| *whole == key || whole.strip_prefix("jump.") == Some(key));
            let nearest = || nearest(key, keys.iter().map(String::as_str)).unwrap_or_default();
            whole.cloned().ok_or_else(|| {
                anyhow!(
                    "--lock: a feel has no key `{typed}`; did you mean `{}`?",
                    nearest()
                )
            })
        };
        // As with `--set`, the last word on a target stands.
        let targets = self
            .target
            .iter()
            .copied()
            .collect::<BTreeMap<_, _>>()
            .into_iter()
            .collect();
        let wish = Wish {
            targets,
            locked: self.lock.iter().map(known).collect::<Result<_>>()?,
            ..Wish::default()
        };
        if let Some((target, value)) = wish
            .targets
            .iter()
            .find(|(_, value)| !(0.0..=1e6).contains(value))
        {
            bail!(
                "--target: {} cannot be {value}; the range is 0 to 1000000 {}",
                target.key(),
                target.unit()
            );
        }
        if !wish.targets.is_empty() {
            let answer = wish.solve(feel, EFFORT);
            ensure!(answer.misses.is_empty(), answer.misses.join("\n"));
            *feel = answer.feel;
        }
        Ok(())
    }

    pub fn run(&self, library: &Library) -> Result<()> {
        let loaded = self.overrides.load(library, &self.feel)?;
        let given: Feel = if let Preset::Scenario(scenario) = loaded.preset {
            scenario.feel
        } else {
            loaded.into_part()?
        };
        let mut feel = given.clone();
        self.solve(&mut feel)?;
        let figures = Curve::measure(&feel, Press::Held).figures()?;
        let rows = [
            ("height", figures.height, "m"),
            ("rise_time", figures.rise_time, "s"),
            ("fall_time", figures.fall_time, "s"),
            ("air_time", figures.air_time, "s"),
            ("distance", figures.distance, "m"),
            ("landing_speed", figures.landing_speed, "m/s"),
        ];
        if let Some(path) = &self.out {
            export_feel(&feel, path, &crate::base::builtin::PRESETS)?;
        }
        let changed = diff(&given, &feel).values;
        let mut json: serde_json::Value = rows
            .iter()
            .map(|(name, value, _)| (*name, number(*value)))
            .collect();
        if !self.target.is_empty() {
            json["changed"] = changed
                .iter()
                .map(|change| {
                    (
                        change.key.clone(),
                        change
                            .to
                            .to_string()
                            .parse::<serde_json::Value>()
                            .unwrap_or_default(),
                    )
                })
                .collect();
        }
        let figures = rows.map(|(name, value, unit)| format!("{name:<14}{value:>9.3} {unit}"));
        let changes = changed
            .iter()
            .map(|change| format!("{} = {}  (was {})", change.key, change.to, change.from));
        self.output.print(json, || {
            figures
                .into_iter()
                .chain(changes)
                .collect::<Vec<_>>()
                .join("\n")
        })
    }
}
