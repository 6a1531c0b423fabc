//! Each speed as a ratio to its peer or its budget, both measured in this run.
//! A word on the command line runs that group alone.

mod battle;
mod edits;
mod empty_viewport;
mod erosion;
mod large_level;
mod moving;
mod noise;
mod sculpting;
#[path = "../shared/mod.rs"]
mod shared;
mod timeline;
mod window;

use std::process::{Command, Stdio};
use std::sync::Arc;

const TARGET_DIR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target");
const DISPLAY_SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../.ci/display");
/// One frame at 60 Hz, in seconds.
const FRAME_SECONDS: f64 = 1.0 / 60.0;
/// In ticks.
const HOUR_TICKS: u32 = 216_000;

type BenchResult<T> = Result<T, Box<dyn std::error::Error>>;
type Group = fn() -> BenchResult<Vec<Row>>;

struct Row {
    name: &'static str,
    measured: f64,
    reference: f64,
    unit: &'static str,
    ratio: f64,
}

impl Row {
    /// How many times quicker Apsis is, from two times in seconds.
    fn speed(name: &'static str, measured: f64, reference: f64) -> Self {
        Self {
            name,
            measured: measured * 1e3,
            reference: reference * 1e3,
            unit: "ms",
            ratio: reference / measured,
        }
    }

    /// How many times as long Apsis takes.
    fn cost(name: &'static str, measured: f64, reference: f64) -> Self {
        Self {
            ratio: measured / reference,
            ..Self::speed(name, measured, reference)
        }
    }

    fn memory(name: &'static str, megabytes: f64, allowed: f64) -> Self {
        Self {
            name,
            measured: megabytes,
            reference: allowed,
            unit: "MB",
            ratio: megabytes / allowed,
        }
    }
}

/// A peer gets its best build, for this CPU, and so a process of its own.
fn peer_seconds(work: &str) -> BenchResult<f64> {
    let words = "bench --quiet --locked -p apsis-bench --features peer --bench peers --target-dir"
        .split(' ');
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(words)
        .args([&format!("{TARGET_DIR}/native"), "--", work])
        .env("RUSTFLAGS", "-C target-cpu=native")
        .stderr(Stdio::inherit());
    Ok(String::from_utf8(cargo.output()?.stdout)?.trim().parse()?)
}

fn megabytes_in_use() -> BenchResult<f64> {
    Ok(memory_stats::memory_stats()
        .ok_or("this system does not tell its memory use")?
        .physical_mem as f64
        / 1e6)
}

fn rules_of(scenario: &str) -> BenchResult<Arc<apsis_sim::Rules>> {
    Ok(Arc::new(
        apsis::base::builtin::part::<apsis_files::Scenario>(scenario)?.rules(Arc::default()),
    ))
}

fn main() -> BenchResult<()> {
    let groups: [(&str, Group); 10] = [
        ("noise", noise::rows),
        ("erosion", erosion::rows),
        ("sculpt", sculpting::rows),
        ("move", moving::rows),
        ("battle", battle::rows),
        ("timeline", timeline::rows),
        ("edits", edits::rows),
        ("hour", battle::hour),
        ("window", window::rows),
        ("level", large_level::rows),
    ];
    if let Some(wanted) = std::env::args().skip(1).find(|word| !word.starts_with('-')) {
        let (_, group) = groups
            .into_iter()
            .find(|(name, _)| *name == wanted)
            .ok_or("there is no group of that name")?;
        for Row {
            name,
            measured,
            reference,
            unit,
            ratio,
        } in group()?
        {
            println!("{name:<32}{measured:>13.4} {unit}{reference:>13.4} {unit}{ratio:>10.3}");
        }
        return Ok(());
    }
    // Each group has a process and a display of its own, so that none reuses another's memory.
    let mut ratios = serde_json::Map::new();
    println!("{:<32}{:>16}{:>16}{:>10}", "", "Apsis", "against", "ratio");
    for (name, _) in groups {
        let output = Command::new("bash")
            .arg(DISPLAY_SCRIPT)
            .arg(std::env::current_exe()?)
            .arg(name)
            .stderr(Stdio::inherit())
            .output()?;
        for line in String::from_utf8(output.stdout)?.lines() {
            println!("{line}");
            let words: Vec<_> = line.split_whitespace().collect();
            ratios.insert(
                words[0].to_owned(),
                words[words.len() - 1].parse::<f64>()?.into(),
            );
        }
        if !output.status.success() {
            return Err(format!("the {name} group failed").into());
        }
    }
    Ok(std::fs::write(
        format!("{TARGET_DIR}/bench.json"),
        format!("{:#}\n", serde_json::Value::from(ratios)),
    )?)
}
