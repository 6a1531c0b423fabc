//! Each speed as a ratio to its peer or its budget, both measured in this run.
//! A word on the command line picks the groups whose names hold it.

mod noise;
#[path = "../shared/mod.rs"]
mod shared;
mod timeline;

use std::sync::Arc;

const TARGET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target");
/// One frame at 60 Hz, in seconds.
const FRAME: f64 = 1.0 / 60.0;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;
type Group = fn() -> Outcome<Vec<Row>>;

struct Row {
    name: &'static str,
    own: f64,
    other: f64,
    unit: &'static str,
    ratio: f64,
}

impl Row {
    /// How many times quicker Apsis is, from two times in seconds.
    fn speed(name: &'static str, own: f64, other: f64) -> Self {
        Self { name, own: own * 1e3, other: other * 1e3, unit: "ms", ratio: other / own }
    }

    /// How many times as long Apsis takes.
    fn cost(name: &'static str, own: f64, other: f64) -> Self {
        Self { ratio: own / other, ..Self::speed(name, own, other) }
    }

    fn memory(name: &'static str, megabytes: f64, allowed: f64) -> Self {
        Self { name, own: megabytes, other: allowed, unit: "MB", ratio: megabytes / allowed }
    }
}

fn megabytes_in_use() -> Outcome<f64> {
    Ok(memory_stats::memory_stats().ok_or("this system does not tell its memory use")?.physical_mem as f64 / 1e6)
}

fn rules_of(scenario: &str) -> Outcome<Arc<apsis_sim::Rules>> {
    Ok(Arc::new(apsis::builtin::part::<apsis_files::Scenario>(scenario)?.rules(Arc::default())))
}

fn main() -> Outcome<()> {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    // Memory comes first, while the allocator has nothing to reuse.
    let groups: [(&str, Group); 2] = [("timeline", timeline::rows), ("noise", noise::rows)];
    let mut ratios = serde_json::Map::new();
    println!("{:<32}{:>14}{:>14}{:>9}", "", "Apsis", "against", "ratio");
    for (_, group) in groups.into_iter().filter(|(name, _)| name.contains(&wanted)) {
        for Row { name, own, other, unit, ratio } in group()? {
            println!("{name:<32}{own:>11.3} {unit}{other:>11.3} {unit}{ratio:>9.2}");
            ratios.insert(name.to_owned(), ratio.into());
        }
    }
    Ok(std::fs::write(format!("{TARGET}/bench.json"), format!("{:#}\n", serde_json::Value::from(ratios)))?)
}
