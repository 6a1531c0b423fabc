//! Prints a command's result, as text or as JSON.

use anyhow::Result;
use clap::Args;
use serde_json::Value;
use std::io::Write;

#[derive(Args)]
pub struct Output {
    /// Print the result as JSON.
    #[arg(long)]
    pub json: bool,
}

impl Output {
    pub fn print(&self, json: Value, text: impl FnOnce() -> String) -> Result<()> {
        let shown = if self.json {
            serde_json::to_string_pretty(&json)?
        } else {
            text()
        };
        match writeln!(std::io::stdout(), "{shown}") {
            // Whoever was reading has all that they wanted.
            Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
            written => Ok(written?),
        }
    }
}

/// An `f32` with the digits that it prints with, and not those of the `f64` that it widens to.
pub fn number(value: f32) -> Value {
    value
        .to_string()
        .parse::<f64>()
        .map_or(Value::Null, Value::from)
}
