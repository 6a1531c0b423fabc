//! The page of records, totals and the latest runs.

use super::list::{MARGIN, MenuList};
use super::page::MenuRequest;
use crate::game::style::palette::{GOLD, INDIGO, LILAC, WHITE};
use crate::game::style::{Face, HudPainter, icons};
use crate::game::titles;
use crate::storage::Statistics;
use crate::ui::format::{capitalised, clock_text};
use egui::Align2;

const ROWS_PER_PAGE: usize = 6;
/// The table of deaths is as tall as the other two together.
const DEATHS_PER_PAGE: usize = 2 * ROWS_PER_PAGE;
/// Where each column starts and the last one ends, in the tables at the left and in those at the right.
const LEFT_COLUMNS: &[f32] = &[0.0, 250.0, 340.0, 460.0, 590.0, 700.0];
const RIGHT_COLUMNS: &[f32] = &[740.0, 920.0, 1000.0];
const ROW_HEIGHT: f32 = 31.0;
const CELL_PADDING: f32 = 12.0;

type Row = Vec<String>;

pub fn show(list: &mut MenuList<'_>, statistics: &Statistics) {
    list.cursor = -235.0;
    list.row_height = 42.0;
    list.title("Statistics");
    let longest = statistics.scenarios.len().max(statistics.history.len());
    let page_count = longest
        .div_ceil(ROWS_PER_PAGE)
        .max(statistics.deaths.len().div_ceil(DEATHS_PER_PAGE))
        .max(1);
    let id = list.ui.make_persistent_id("statistics page");
    let page: usize = list.ui.data(|data| data.get_temp(id)).unwrap_or(0);
    let page = page.min(page_count - 1);

    let hud = list.hud;
    let headings = ["Game", "Runs", "Wins", "Best score", "Best time"];
    table(
        hud,
        -212.0,
        LEFT_COLUMNS,
        &headings,
        &scenario_rows(statistics, page),
    );
    let headings = ["Latest runs", "Seed", "Result", "Score", "Time"];
    table(
        hud,
        22.0,
        LEFT_COLUMNS,
        &headings,
        &run_rows(statistics, page),
    );
    totals(hud, statistics);
    table(
        hud,
        -212.0,
        RIGHT_COLUMNS,
        &["Deaths by", "Count"],
        &death_rows(statistics, page),
    );

    list.cursor = 255.0;
    list.link("Back", MenuRequest::Back);
    if page_count > 1 {
        let labels: Vec<_> = (1..=page_count)
            .map(|number| format!("{number} of {page_count}"))
            .collect();
        let page = list.select("Page", &labels, page);
        list.ui.data_mut(|data| data.insert_temp(id, page));
    }
}

/// Wins and kills in all, large, beside the title.
fn totals(hud: &HudPainter, statistics: &Statistics) {
    let records = statistics.scenarios.values();
    let wins = records.fold(0, |sum: u64, record| sum.saturating_add(record.wins));
    for (left, icon, name, count) in [
        (LEFT_COLUMNS[3], icons::TROPHY, "Wins", wins),
        (RIGHT_COLUMNS[0], icons::SKULL, "Kills", statistics.kills),
    ] {
        let at = |right: f32, down: f32| hud.at(Align2::LEFT_CENTER, MARGIN + left + right, down);
        hud.icon(at(24.0, -296.0), icon, 60.0, GOLD);
        let count = count.to_string();
        let label = hud.label(Face::Display, &count, 40.0).fitted(190.0);
        label.plain(at(62.0, -306.0), Align2::LEFT_CENTER, WHITE);
        hud.text(at(62.0, -274.0), Align2::LEFT_CENTER, name, 17.0, LILAC);
    }
}

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "–".to_owned(), |value| value.to_string())
}

fn scenario_rows(statistics: &Statistics, page: usize) -> Vec<Row> {
    let shown = statistics
        .scenarios
        .iter()
        .skip(page * ROWS_PER_PAGE)
        .take(ROWS_PER_PAGE);
    let mut rows = Vec::new();
    for (name, record) in shown {
        rows.push(vec![
            titles::of_game(name),
            record.runs.to_string(),
            record.wins.to_string(),
            or_dash(record.best_score),
            or_dash(record.best_time.map(clock_text)),
        ]);
    }
    rows
}

fn run_rows(statistics: &Statistics, page: usize) -> Vec<Row> {
    let latest_first = statistics.history.iter().rev();
    let mut rows = Vec::new();
    for run in latest_first.skip(page * ROWS_PER_PAGE).take(ROWS_PER_PAGE) {
        let outcome = if run.won {
            "Won"
        } else if run.drawn {
            "Draw"
        } else {
            "Lost"
        };
        let suffix = if run.tuned { ", tuned" } else { "" };
        rows.push(vec![
            titles::of_game(&run.scenario),
            or_dash(run.seed),
            format!("{outcome}{suffix}"),
            or_dash(run.score),
            or_dash(run.time.map(clock_text)),
        ]);
    }
    rows
}

fn death_rows(statistics: &Statistics, page: usize) -> Vec<Row> {
    let mut deaths: Vec<_> = statistics.deaths.iter().collect();
    deaths.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    let shown = deaths
        .into_iter()
        .skip(page * DEATHS_PER_PAGE)
        .take(DEATHS_PER_PAGE);
    shown
        .map(|(cause, count)| vec![capitalised(cause), count.to_string()])
        .collect()
}

/// `top` is how far below the middle of the view its headings lie.
fn table(hud: &HudPainter, top: f32, columns: &[f32], headings: &[&str], rows: &[Row]) {
    let at = |column: f32, row: usize| {
        hud.at(
            Align2::LEFT_CENTER,
            MARGIN + column,
            top + ROW_HEIGHT * row as f32,
        )
    };
    let align = Align2::LEFT_CENTER;
    for (column, heading) in columns.iter().zip(headings) {
        hud.label(Face::Display, heading, 16.0)
            .plain(at(*column, 0), align, GOLD);
    }
    if rows.is_empty() {
        hud.label(Face::Body, "None yet", 18.0)
            .plain(at(columns[0], 1), align, LILAC);
    }
    let width = columns[columns.len() - 1] - columns[0] + CELL_PADDING;
    for (row, cells) in (1..).zip(rows) {
        let left = at(columns[0] - CELL_PADDING, row);
        hud.slab(hud.rect(left, align, width, ROW_HEIGHT - 3.0), INDIGO);
        for (edges, cell) in columns.windows(2).zip(cells) {
            let label = hud
                .label(Face::Body, cell, 18.0)
                .fitted(edges[1] - edges[0] - CELL_PADDING);
            label.plain(at(edges[0], row), align, WHITE);
        }
    }
}
