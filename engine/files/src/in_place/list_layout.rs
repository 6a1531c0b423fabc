//! Keeps the comments, the whitespace and the order of a list in a file as its items change.
//!
//! `sources` gives, for each new item, the index of the old item that it came from.

use std::collections::BTreeSet;
use toml_edit::{Array, Item, RawString, Table};

/// The whitespace and comments between two items of an inline array, split at the first line break.
struct Gap {
    /// The rest of the earlier item's line. It follows the comma, so toml_edit gives it to the
    /// later item.
    line_end: String,
    /// What leads up to the later item.
    lead_in: String,
}

impl Gap {
    fn new(raw: Option<&RawString>) -> Self {
        let text = raw.and_then(RawString::as_str).unwrap_or_default();
        let (line_end, lead_in) = text.split_at(text.find('\n').unwrap_or(0));
        Self {
            line_end: line_end.to_owned(),
            lead_in: lead_in.to_owned(),
        }
    }
}

/// The gap before each item, followed by the one before the closing bracket.
fn gaps_of(array: &Array) -> Vec<Gap> {
    let mut gaps: Vec<Gap> = array
        .iter()
        .map(|value| Gap::new(value.decor().prefix()))
        .collect();
    let closing = if array.trailing_comma() {
        Some(array.trailing())
    } else {
        array.iter().last().and_then(|last| last.decor().suffix())
    };
    gaps.push(Gap::new(closing));
    gaps
}

fn join_gap(line_end: &str, lead_in: &str) -> String {
    if line_end.contains('#') && !lead_in.starts_with('\n') {
        format!("{line_end}\n{lead_in}")
    } else {
        format!("{line_end}{lead_in}")
    }
}

/// Replaces the items of an inline array, which must have some. Each item keeps the comments above
/// it and at the end of its line. A new item is indented as the last one was.
pub(super) fn rebuild_inline_array(array: &mut Array, items: Vec<Item>, sources: &[Option<usize>]) {
    let gaps = gaps_of(array);
    let last = array.len() - 1;
    let has_trailing_comma = array.trailing_comma();
    let last_lead_in = &gaps[last].lead_in;
    let new_lead_in = match last_lead_in.rfind('\n') {
        Some(line_break) => &last_lead_in[line_break..],
        None => " ",
    };

    array.clear();
    let mut previous_line_end = gaps[0].line_end.as_str();
    for (item, source) in items.into_iter().zip(sources) {
        let Ok(mut value) = item.into_value() else {
            continue;
        };
        let decor = value.decor_mut();
        if let Some(index) = *source {
            decor.set_prefix(join_gap(previous_line_end, &gaps[index].lead_in));
            // This item's suffix is the closing gap, which is written separately.
            if index == last && !has_trailing_comma {
                decor.set_suffix("");
            }
            previous_line_end = &gaps[index + 1].line_end;
        } else {
            decor.set_prefix(join_gap(previous_line_end, new_lead_in));
            decor.set_suffix("");
            previous_line_end = "";
        }
        array.push_formatted(value);
    }
    array.set_trailing(join_gap(previous_line_end, &gaps[last + 1].lead_in));
}

/// A comment with a blank line under it heads a section, and not just one table. If that table is
/// deleted, the comment moves to the next one that is kept. Returns those with no table to move to.
pub(super) fn move_section_comments(old_items: &mut [Item], sources: &[Option<usize>]) -> String {
    let kept: BTreeSet<usize> = sources.iter().filter_map(|source| *source).collect();
    let mut pending = String::new();
    for (index, item) in old_items.iter_mut().enumerate() {
        let Item::Table(table) = item else {
            continue;
        };
        let prefix = table.decor().prefix().and_then(RawString::as_str);
        let prefix = prefix.unwrap_or("\n").replace('\r', "");
        if kept.contains(&index) {
            if !pending.is_empty() {
                table.decor_mut().set_prefix(format!("{pending}{prefix}"));
                pending.clear();
            }
        } else if let Some((heading, _)) = prefix.rsplit_once("\n\n")
            && heading.contains('#')
        {
            pending += &format!("{heading}\n");
        }
    }
    pending
}

/// toml_edit prints tables in order of their position in the file. This gives a table that is new,
/// or has moved, the position of the one before it in the list.
pub(super) fn reposition_tables(tables: &mut [Table]) {
    let mut previous_position = tables.iter().filter_map(Table::position).min();
    for table in tables {
        let is_out_of_order = table.position() < previous_position;
        let mut end_position = previous_position;
        visit_tables(table, &mut |table| {
            if is_out_of_order {
                table.set_position(previous_position);
            }
            end_position = end_position.max(table.position());
        });
        previous_position = end_position;
    }
}

/// Visits a table and every table inside it, depth first.
fn visit_tables(table: &mut Table, visit: &mut impl FnMut(&mut Table)) {
    visit(table);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => visit_tables(inner, visit),
            Item::ArrayOfTables(list) => {
                for inner in list.iter_mut() {
                    visit_tables(inner, visit);
                }
            }
            _ => {}
        }
    }
}
