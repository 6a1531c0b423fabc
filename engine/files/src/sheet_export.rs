//! Exports a feel's metrics sheet as CSV or SVG.

use crate::file_kind::FileKind;
use crate::output::save;
use crate::paths::lowercase_extension;
use crate::problem::Problem;
use crate::sheet_svg::sheet_svg;
use crate::trace_csv::write_csv;
use apsis_lab::{MetricsSheet, SHEET_COLUMNS};
use std::path::Path;

/// The path's extension chooses the format. `name` is the feel's, for the picture's title.
pub fn export_sheet(sheet: &MetricsSheet, name: &str, path: &Path) -> Result<(), Problem> {
    let contents = match lowercase_extension(path).as_str() {
        "csv" => sheet_csv(sheet).map_err(|error| Problem::new(path.display(), error))?,
        "svg" => sheet_svg(sheet, name).into_bytes(),
        _ => {
            return Err(Problem::new(
                path.display(),
                "its name must end in .csv or .svg",
            ));
        }
    };
    save(path, FileKind::MetricsSheet, contents)
}

/// It leaves out the command line's words, which a spreadsheet would take for a formula.
fn sheet_csv(sheet: &MetricsSheet) -> csv::Result<Vec<u8>> {
    let mut header = vec!["name"];
    header.extend(SHEET_COLUMNS.map(|column| column.key));
    header.push("how");
    let rows = sheet.rows.iter().map(|row| {
        let mut cells = vec![row.routine.name.to_owned()];
        for column in &SHEET_COLUMNS {
            cells.push((column.value)(row).map_or(String::new(), |value| format!("{value:.3}")));
        }
        cells.push(row.routine.how.to_owned());
        cells
    });
    write_csv(&header, rows)
}
