//! The rows of the `edits` benchmark, which is a program of its own.

use crate::{BenchResult, Row};
use std::process::{Command, Stdio};

pub fn rows() -> BenchResult<Vec<Row>> {
    // With the features of this build, so that nothing is compiled twice.
    let words = "bench --quiet --locked -p apsis-bench --features ratios --bench edits".split(' ');
    let output = Command::new(env!("CARGO"))
        .args(words)
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err("the edits benchmark failed".into());
    }
    let mut rows = Vec::new();
    for line in String::from_utf8(output.stdout)?.leak().lines() {
        let [name, large, small, unit] = line.split(' ').collect::<Vec<_>>()[..] else {
            return Err(format!("the edits benchmark printed `{line}`").into());
        };
        let large: f64 = large.parse()?;
        let small: f64 = small.parse()?;
        rows.push(Row {
            name,
            measured: large,
            reference: small,
            unit,
            ratio: large / small,
        });
    }
    Ok(rows)
}
