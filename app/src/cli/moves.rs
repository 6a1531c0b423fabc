//! `apsis moves` prints a feel's metrics sheet, or exports it.

use super::feels::load_feel;
use super::output::{Output, json_number};
use super::overrides::Overrides;
use crate::base::builtin::GAME_FEEL;
use crate::storage::Library;
use anyhow::Result;
use apsis_files::export_sheet;
use apsis_lab::{MetricsSheet, MoveRow, SHEET_COLUMNS};
use clap::Args;
use serde_json::{Value, json};
use std::path::PathBuf;

const NAME_WIDTH: usize = 14;
const COLUMN_WIDTH: usize = 10;

#[derive(Args)]
pub struct MovesArgs {
    /// A feel, or a scenario that holds one, by path or by name.
    #[arg(default_value = GAME_FEEL)]
    given: PathBuf,
    /// Write the sheet as a table (.csv) or as a picture with every arc to scale (.svg).
    #[arg(short, long = "output", value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    output: Output,
}

impl MovesArgs {
    pub fn run(&self, library: &Library) -> Result<()> {
        let (name, feel) = load_feel(library, &self.overrides, &self.given)?;
        let sheet = MetricsSheet::measure(&feel);
        if let Some(path) = &self.out {
            export_sheet(&sheet, &name, path)?;
        }
        let json = sheet.rows.iter().map(row_json).collect();
        self.output.print(&json, &table(&sheet))
    }
}

fn row_json(row: &MoveRow) -> Value {
    let mut json = json!({ "name": row.routine.name });
    for column in &SHEET_COLUMNS {
        json[column.key] = (column.value)(row).map_or(Value::Null, json_number);
    }
    json["inputs"] = row.inputs.words().into();
    json["how"] = row.routine.how.into();
    if let Err(why) = row.figures {
        json["problem"] = why.to_string().into();
    }
    json
}

fn table(sheet: &MetricsSheet) -> String {
    let line = |name: &str, cells: [String; 7], note: &str| {
        let cells = cells.map(|cell| format!("{cell:>COLUMN_WIDTH$}")).concat();
        format!("{name:<NAME_WIDTH$}{cells}  {note}")
            .trim_end()
            .to_owned()
    };
    let mut lines = vec![
        line(
            "move",
            SHEET_COLUMNS.map(|column| column.key.to_owned()),
            "",
        ),
        line("", SHEET_COLUMNS.map(|column| column.unit.to_owned()), ""),
    ];
    for row in &sheet.rows {
        let note = row
            .figures
            .map_or_else(|why| why.to_string(), |_| row.routine.how.to_owned());
        lines.push(line(
            row.routine.name,
            SHEET_COLUMNS.map(|column| column.text(row)),
            &note,
        ));
    }
    lines.join("\n")
}
