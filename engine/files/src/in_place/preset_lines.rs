//! Updates a `preset` line when another built-in preset has been picked. Otherwise the file would
//! name the old preset, and then override nearly all of its keys.

use super::patch::overwrite_value;
use super::text::print_with_line_endings_of;
use crate::preset::{Builtins, PresetKind};
use crate::{read, write};
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item};

/// Up to this many changed values are edits of the named preset, whichever other they resemble.
const MAX_EDITS_OF_SAME_PRESET: usize = 5;
/// Another preset is named only if the new values are this many times closer to it than to the old.
const MIN_IMPROVEMENT_FACTOR: usize = 3;

/// `old` and `new` are the values of the whole file. `None` if no line changes.
pub(crate) fn rebase_preset_lines(
    text: &str,
    kind: PresetKind,
    old: &Table,
    new: &Table,
    builtins: &Builtins,
) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let mut rebaser = Rebaser {
        builtins,
        has_changed: false,
    };
    rebaser.rebase(document.as_item_mut(), kind, old, new);
    // A scenario holds each other kind of preset under a key that is the kind's name.
    for &kind in PresetKind::ALL {
        let key = kind.name();
        let Some(item) = document.get_mut(key) else {
            continue;
        };
        match (old.get(key), new.get(key)) {
            (Some(Value::Table(old)), Some(Value::Table(new))) => {
                rebaser.rebase(item, kind, old, new);
            }
            (Some(Value::Array(old)), Some(Value::Array(new))) if old.len() == new.len() => {
                for (index, (old_item, new_item)) in old.iter().zip(new).enumerate() {
                    // A planet that has only moved within the list takes its line along.
                    if old.contains(new_item) {
                        continue;
                    }
                    let table = item.get_mut(index)?;
                    rebaser.rebase(table, kind, old_item.as_table()?, new_item.as_table()?);
                }
            }
            _ => {}
        }
    }
    if rebaser.has_changed {
        Some(print_with_line_endings_of(text, &document))
    } else {
        None
    }
}

struct Rebaser<'a> {
    builtins: &'a Builtins,
    has_changed: bool,
}

impl Rebaser<'_> {
    /// Updates one table's `preset` line, if it has one and another built-in fits much better.
    fn rebase(&mut self, table: &mut Item, kind: PresetKind, old: &Table, new: &Table) {
        if let Some(table) = table.as_table_like_mut()
            && let Some(Item::Value(written_name)) = table.get_mut("preset")
            && let Some(name) = better_builtin(self.builtins, kind, old, new)
        {
            overwrite_value(written_name, None, &name.into());
            self.has_changed = true;
        }
    }
}

/// The name of the built-in that is closest to `new`, if it is much closer than `old` is.
fn better_builtin<'a>(
    builtins: &'a Builtins,
    kind: PresetKind,
    old: &Table,
    new: &Table,
) -> Option<&'a str> {
    let edit_count = table_distance(old, new);
    if edit_count <= MAX_EDITS_OF_SAME_PRESET {
        return None;
    }
    let mut candidates = Vec::new();
    for (name, builtin) in builtins {
        if builtin.kind == kind
            && let Ok(preset) = read::preset(builtin.text, name, builtins)
        {
            let values = write::table(preset.params());
            candidates.push((table_distance(&values, new), name));
        }
    }
    let (distance, name) = candidates.into_iter().min()?;
    if MIN_IMPROVEMENT_FACTOR * distance < edit_count {
        Some(name)
    } else {
        None
    }
}

/// How many of the values in `from` differ in `to`.
fn table_distance(from: &Table, to: &Table) -> usize {
    from.iter()
        .map(|(key, value)| value_distance(value, to.get(key)))
        .sum()
}

fn value_distance(from: &Value, to: Option<&Value>) -> usize {
    match (from, to) {
        (Value::Table(from), Some(Value::Table(to))) => table_distance(from, to),
        (Value::Array(from), Some(Value::Array(to))) => {
            let changed: usize = from
                .iter()
                .enumerate()
                .map(|(index, item)| value_distance(item, to.get(index)))
                .sum();
            let added = to.len().saturating_sub(from.len());
            changed + added
        }
        _ => usize::from(Some(from) != to),
    }
}
