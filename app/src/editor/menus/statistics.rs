//! The page of records, totals and the latest runs.

use super::Deed;
use super::list::{List, MARGIN};
use crate::editor::hud::{Pen, capitalised, clock_text};
use crate::store::Statistics;
use crate::widgets::theme::{ACCENT, BRIGHT, TEXT};
use egui::Align2;

/// Rows of each table on one sheet.
const ROWS: usize = 6;

pub(super) fn show(list: &mut List<'_>, statistics: &Statistics) -> Option<Deed> {
    list.down = -250.0;
    list.height = 42.0;
    list.title("Statistics");
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "–".to_owned());
    let number = |number: Option<u32>| or_dash(number.map(|number| number.to_string()));
    let records = statistics.scenarios.iter().map(|(name, record)| {
        vec![
            name.clone(),
            record.runs.to_string(),
            record.wins.to_string(),
            number(record.best_score),
            or_dash(record.best_time.map(clock_text)),
        ]
    });
    let runs = statistics.history.iter().rev().map(|run| {
        let outcome = match (run.won, run.drawn) {
            (true, _) => "Won",
            (_, true) => "Draw",
            _ => "Lost",
        };
        let result = format!("{outcome}{}", if run.tuned { ", tuned" } else { "" });
        vec![
            run.scenario.clone(),
            number(run.seed),
            result,
            number(run.score),
            or_dash(run.time.map(clock_text)),
        ]
    });
    let mut deaths: Vec<_> = statistics.deaths.iter().collect();
    deaths.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    let deaths = deaths
        .into_iter()
        .map(|(cause, count)| vec![capitalised(cause), count.to_string()]);

    let sheets = records
        .len()
        .max(runs.len())
        .max(deaths.len().div_ceil(2))
        .div_ceil(ROWS)
        .max(1);
    let id = list.ui.make_persistent_id("sheet");
    let sheet = list
        .ui
        .data(|data| data.get_temp(id))
        .unwrap_or(0_usize)
        .min(sheets - 1);
    let columns = [0.0, 250.0, 350.0, 480.0, 600.0];
    table(
        list.pen,
        -225.0,
        &columns,
        &["Scenario", "Runs", "Wins", "Best score", "Best time"],
        records.skip(sheet * ROWS).take(ROWS),
    );
    table(
        list.pen,
        0.0,
        &columns,
        &["Latest runs", "Seed", "Result", "Score", "Time"],
        runs.skip(sheet * ROWS).take(ROWS),
    );
    table(
        list.pen,
        -225.0,
        &[780.0, 980.0],
        &["Kills", ""],
        [vec![statistics.kills.to_string()]].into_iter(),
    );
    table(
        list.pen,
        -145.0,
        &[780.0, 980.0],
        &["Deaths by", "Count"],
        deaths.skip(sheet * 2 * ROWS).take(2 * ROWS),
    );

    list.down = 225.0;
    let back = list.button("Back");
    if sheets > 1 {
        let sheet = list.choice(
            "Page",
            &(1..=sheets)
                .map(|sheet| format!("{sheet} of {sheets}"))
                .collect::<Vec<_>>(),
            sheet,
        );
        list.ui.data_mut(|data| data.insert_temp(id, sheet));
    }
    back.then_some(Deed::Back)
}

fn table(
    pen: &Pen,
    down: f32,
    columns: &[f32],
    heads: &[&str],
    rows: impl ExactSizeIterator<Item = Vec<String>>,
) {
    let at = |column: f32, row: u8| {
        pen.at(
            Align2::LEFT_CENTER,
            MARGIN + column,
            down + 29.0 * f32::from(row),
        )
    };
    for (column, head) in columns.iter().zip(heads) {
        pen.text(
            at(*column, 0),
            Align2::LEFT_CENTER,
            &head.to_uppercase(),
            13.0,
            ACCENT,
        );
    }
    if rows.len() == 0 {
        pen.text(
            at(columns[0], 1),
            Align2::LEFT_CENTER,
            "None yet",
            18.0,
            TEXT,
        );
    }
    for (row, cells) in (1..).zip(rows) {
        for (column, cell) in columns.iter().zip(cells) {
            pen.text(
                at(*column, row),
                Align2::LEFT_CENTER,
                &cell.chars().take(24).collect::<String>(),
                18.0,
                BRIGHT,
            );
        }
    }
}
