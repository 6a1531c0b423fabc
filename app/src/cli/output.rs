//! Prints a command's result, as text or as JSON.

use anyhow::Result;
use clap::Args;
use serde_json::Value;
use std::io::{ErrorKind, Write};

#[derive(Args)]
pub struct Output {
    /// Print the result as JSON.
    #[arg(long)]
    json: bool,
}

impl Output {
    pub fn print(&self, json: &Value, text: &str) -> Result<()> {
        if self.json {
            print_line(&serde_json::to_string_pretty(json)?)
        } else {
            print_line(text)
        }
    }
}

pub fn print_line(text: &str) -> Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        // Whoever was reading has all that they wanted.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

/// An `f32` with the digits that it prints with, and not those of the `f64` that it widens to.
pub fn json_number(value: f32) -> Value {
    value
        .to_string()
        .parse::<f64>()
        .map_or(Value::Null, Value::from)
}
