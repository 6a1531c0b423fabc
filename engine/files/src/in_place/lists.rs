//! Adds, removes and reorders the tables of a list, each with its comments.

use super::{Versions, defaults, matching};
use toml::Table;
use toml_edit::{Array, Item, TableLike};

pub(super) struct List<'a> {
    pub old: Vec<&'a Table>,
    pub new: Vec<&'a Table>,
    pub template: &'a Table,
}

pub(super) fn update(
    parent: &mut dyn TableLike,
    key: &str,
    list: &List<'_>,
    from_preset: bool,
    stray_comments: &mut String,
) {
    // A list that comes from a preset is not in the file, and is written out whole.
    let mut written: Vec<Option<Item>> = match parent.get(key) {
        Some(Item::ArrayOfTables(tables)) => tables
            .iter()
            .map(|table| Some(table.clone().into()))
            .collect(),
        Some(Item::Value(toml_edit::Value::Array(values))) => {
            values.iter().map(|value| Some(value.into())).collect()
        }
        _ => Vec::new(),
    };
    let defaults = defaults(list.template);
    let sources = matching::sources(&list.old[..written.len()], &list.new, &defaults);
    stray_comments.push_str(&pass_headings_on(&mut written, &sources));

    let mut items = Vec::new();
    for (new, source) in list.new.iter().zip(&sources) {
        let mut item = source
            .and_then(|index| written[index].take())
            .unwrap_or_else(toml_edit::table);
        let old = source.map_or(&defaults, |index| list.old[index]);
        if let Some(table) = item.as_table_like_mut() {
            super::update(
                table,
                Versions {
                    old,
                    new,
                    template: list.template,
                },
                false,
                stray_comments,
            );
        }
        items.push(item);
    }

    match parent.get_mut(key) {
        Some(Item::Value(toml_edit::Value::Array(values))) if !values.is_empty() => {
            refill(values, items, &sources);
        }
        _ if items.is_empty() => {
            parent.remove(key);
            if from_preset {
                parent.insert(key, toml_edit::value(Array::new()));
            }
        }
        _ => {
            let mut tables: Vec<_> = items
                .into_iter()
                .filter_map(|item| item.into_table().ok())
                .collect();
            put_in_order(&mut tables);
            let tables = Item::ArrayOfTables(tables.into_iter().collect());
            match parent.get_mut(key).filter(|slot| slot.is_array_of_tables()) {
                Some(slot) => *slot = tables,
                None => drop(parent.insert(key, tables)),
            }
        }
    }
}

/// A list that is written in brackets stays so. A new item is set out as the last one was.
fn refill(values: &mut Array, items: Vec<Item>, sources: &[Option<usize>]) {
    // The comment that ends an item's line comes after its comma, and so is parsed as part of the next gap.
    let mut gaps: Vec<_> = values
        .iter()
        .map(|value| text_of(value.decor().prefix()))
        .collect();
    let last = values.len() - 1;
    let last_suffix = values
        .get(last)
        .map(|value| text_of(value.decor().suffix()))
        .unwrap_or_default();
    let has_comma = values.trailing_comma();
    gaps.push(if has_comma {
        text_of(Some(values.trailing()))
    } else {
        last_suffix
    });
    let split = |gap: &str| {
        gap.find('\n')
            .map_or((String::new(), gap.to_owned()), |at| {
                (gap[..at].to_owned(), gap[at..].to_owned())
            })
    };
    let (line_ends, starts): (Vec<_>, Vec<_>) = gaps.iter().map(|gap| split(gap)).unzip();
    let indent = starts[last]
        .rfind('\n')
        .map_or(" ", |at| &starts[last][at..]);
    let join = |line_end: &str, start: &str| {
        let needs_break = line_end.contains('#') && !start.starts_with('\n');
        format!("{line_end}{}{start}", if needs_break { "\n" } else { "" })
    };

    values.clear();
    let mut line_end = line_ends[0].as_str();
    for (item, source) in items.into_iter().zip(sources) {
        let Ok(mut value) = item.into_value() else {
            continue;
        };
        value.decor_mut().set_prefix(join(
            line_end,
            source.map_or(indent, |index| &starts[index]),
        ));
        if source.is_none_or(|index| index == last && !has_comma) {
            value.decor_mut().set_suffix("");
        }
        values.push_formatted(value);
        line_end = source.map_or("", |index| &line_ends[index + 1]);
    }
    values.set_trailing(join(line_end, &starts[last + 1]));
}

fn text_of(raw: Option<&toml_edit::RawString>) -> String {
    raw.and_then(|raw| raw.as_str())
        .unwrap_or_default()
        .to_owned()
}

/// A comment with a blank line under it heads all that follows, so when its table goes it passes to the next that
/// stays. Returns those that no table is left for.
fn pass_headings_on(written: &mut [Option<Item>], sources: &[Option<usize>]) -> String {
    let kept: std::collections::BTreeSet<_> = sources.iter().flatten().collect();
    let mut headings = String::new();
    for (index, item) in written.iter_mut().enumerate() {
        let Some(Item::Table(table)) = item else {
            continue;
        };
        let above = table
            .decor()
            .prefix()
            .and_then(|text| text.as_str())
            .unwrap_or("\n")
            .replace('\r', "");
        if kept.contains(&index) {
            if !headings.is_empty() {
                table
                    .decor_mut()
                    .set_prefix(std::mem::take(&mut headings) + &above);
            }
        } else if let Some((heading, _)) = above
            .rsplit_once("\n\n")
            .filter(|(heading, _)| heading.contains('#'))
        {
            headings += &format!("{heading}\n");
        }
    }
    headings
}

/// Tables are printed by their positions in the file. One that is new, or has moved, follows the one before it.
fn put_in_order(tables: &mut [toml_edit::Table]) {
    let mut last = tables.iter().filter_map(toml_edit::Table::position).min();
    for table in tables {
        let is_in_place = table.position() >= last;
        let mut furthest = last;
        for_each_table(table, &mut |table| {
            if !is_in_place {
                table.set_position(last);
            }
            furthest = furthest.max(table.position());
        });
        last = furthest;
    }
}

fn for_each_table(table: &mut toml_edit::Table, visit: &mut impl FnMut(&mut toml_edit::Table)) {
    visit(table);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => for_each_table(inner, visit),
            Item::ArrayOfTables(list) => {
                for inner in list.iter_mut() {
                    for_each_table(inner, visit);
                }
            }
            _ => {}
        }
    }
}
