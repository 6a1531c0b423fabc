//! Saves over a preset by changing only the keys that were edited, so that its comments, order and `preset` lines stay.

mod lists;
mod matching;
mod preset_lines;

pub(crate) use preset_lines::rebase_preset_lines;

use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};

/// One table's values.
#[derive(Clone, Copy)]
pub(crate) struct Versions<'a> {
    /// As the file gives them, with what comes from defaults and `preset` lines.
    pub old: &'a Table,
    pub new: &'a Table,
    /// Every key at its default, with every optional table, and one item in each list.
    pub template: &'a Table,
}

/// `None` if the text is not TOML.
pub(crate) fn edit_text(text: &str, versions: Versions<'_>) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let mut stray_comments = String::new();
    update(
        document.as_table_mut(),
        versions,
        false,
        &mut stray_comments,
    );
    let trailing = stray_comments + document.trailing().as_str().unwrap_or_default();
    document.set_trailing(trailing);
    Some(with_line_endings_of(text, &document))
}

fn with_line_endings_of(original: &str, document: &DocumentMut) -> String {
    let text = document.to_string().replace("\r\n", "\n");
    if original.contains("\r\n") {
        text.replace('\n', "\r\n")
    } else {
        text
    }
}

/// Whether `earlier` has a comment that `later` lacks.
pub fn loses_comments(earlier: &str, later: &str) -> bool {
    fn comment(line: &str) -> Option<&str> {
        let mut marks = line.match_indices('#').map(|(at, _)| at);
        // A colour starts with the same mark.
        Some(line[marks.find(|at| !line[..*at].ends_with(['"', '\'']))?..].trim_end())
    }
    let kept: std::collections::BTreeSet<_> = later.lines().filter_map(comment).collect();
    let is_lost =
        |comment: &str| !kept.contains(comment) || comment.contains(char::REPLACEMENT_CHARACTER);
    earlier.lines().filter_map(comment).any(is_lost)
}

/// `from_preset` says that a table above this one has a `preset` line. `stray_comments` gathers those that are left
/// with no table to stand over.
fn update(
    table: &mut dyn TableLike,
    versions: Versions<'_>,
    from_preset: bool,
    stray_comments: &mut String,
) {
    let from_preset = from_preset || table.contains_key("preset");
    for (key, default) in versions.template {
        let old = versions.old.get(key);
        let new = versions.new.get(key);
        if old == new {
            continue;
        }
        if !table.contains_key(key) {
            close_up(table);
        }
        if let Some(template) = item_template(default) {
            let list = lists::List {
                old: items(old),
                new: items(new),
                template,
            };
            lists::update(table, key, &list, from_preset, stray_comments);
            continue;
        }
        match (default, new) {
            (_, None) => drop(table.remove(key)),
            (Value::Table(template), Some(Value::Table(new))) => {
                if !table.contains_key(key) {
                    let mut added = toml_edit::Table::new();
                    // An optional table has to be written even if it is empty.
                    added.set_implicit(old.is_some());
                    table.insert(key, Item::Table(added));
                }
                let defaults = defaults(template);
                let versions = Versions {
                    old: old.and_then(Value::as_table).unwrap_or(&defaults),
                    new,
                    template,
                };
                if let Some(inner) = table.get_mut(key).and_then(Item::as_table_like_mut) {
                    update(inner, versions, from_preset, stray_comments);
                }
            }
            (_, Some(new)) => match table.get_mut(key).and_then(Item::as_value_mut) {
                Some(written) => overwrite(written, old, new),
                None => drop(table.insert(key, Item::Value(editable(new)))),
            },
        }
    }
}

/// Takes away the space before an inline table's closing brace, where a comma is about to come.
fn close_up(table: &mut dyn TableLike) {
    if let Some(last) = table
        .iter_mut()
        .last()
        .and_then(|(_, item)| item.as_value_mut())
        && last.decor().suffix().and_then(|suffix| suffix.as_str()) == Some(" ")
    {
        last.decor_mut().set_suffix("");
    }
}

/// Keeps the spaces and the comment round a value, and the parts of a vector that have not changed.
fn overwrite(written: &mut toml_edit::Value, old: Option<&Value>, new: &Value) {
    if let (Some(parts), Some(new)) = (written.as_array_mut(), new.as_array()) {
        for (index, (part, new)) in parts.iter_mut().zip(new).enumerate() {
            overwrite(part, old.and_then(|old| old.get(index)), new);
        }
    } else if old != Some(new) {
        let decor = written.decor().clone();
        *written = editable(new);
        *written.decor_mut() = decor;
    }
}

fn editable(value: &Value) -> toml_edit::Value {
    match value {
        Value::Integer(count) => (*count).into(),
        Value::Float(number) => (*number).into(),
        Value::Boolean(switch) => (*switch).into(),
        Value::Array(parts) => parts.iter().map(editable).collect(),
        text => text.as_str().unwrap_or_default().into(),
    }
}

/// The one item that a template has in a list. `None` for anything but a list.
fn item_template(default: &Value) -> Option<&Table> {
    default.get(0)?.as_table()
}

fn items(list: Option<&Value>) -> Vec<&Table> {
    list.and_then(Value::as_array)
        .into_iter()
        .flatten()
        .filter_map(Value::as_table)
        .collect()
}

/// The values of a table in which nothing is written.
fn defaults(template: &Table) -> Table {
    let entries = template
        .iter()
        .filter(|(_, default)| item_template(default).is_none());
    let entry = |(key, default): (&String, &Value)| {
        (
            key.clone(),
            default
                .as_table()
                .map_or_else(|| default.clone(), |inner| defaults(inner).into()),
        )
    };
    entries.map(entry).collect()
}
