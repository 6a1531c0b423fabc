//! Points a `preset` line at the built-in preset that has been picked in the place of its own.

use crate::{Builtins, Kind, Preset, write};
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item};

/// Up to this many changed values are edits of the preset that a line names, whatever else they resemble.
const MOST_EDITS: usize = 5;

/// `None` if every line stays as it is. Otherwise the old preset would stand over an override of nearly all its keys.
pub(crate) fn rebase_preset_lines(
    text: &str,
    kind: Kind,
    old: &Table,
    new: &Table,
    builtins: &Builtins,
) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let mut has_changed = repoint(document.as_item_mut(), kind, old, new, builtins).is_some();
    for kind in [Kind::Feel, Kind::Look, Kind::Cast, Kind::Planet] {
        let key = kind.word();
        let (Some(item), Some(old), Some(new)) =
            (document.get_mut(key), old.get(key), new.get(key))
        else {
            continue;
        };
        match (old, new) {
            (Value::Table(old), Value::Table(new)) => {
                has_changed |= repoint(item, kind, old, new, builtins).is_some();
            }
            (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
                // A planet that has only moved in the list takes its line with it.
                for (index, (before, after)) in old
                    .iter()
                    .zip(new)
                    .enumerate()
                    .filter(|(_, (_, after))| !old.contains(after))
                {
                    has_changed |= repoint(
                        item.get_mut(index)?,
                        kind,
                        before.as_table()?,
                        after.as_table()?,
                        builtins,
                    )
                    .is_some();
                }
            }
            _ => {}
        }
    }
    has_changed.then(|| super::with_line_endings_of(text, &document))
}

fn repoint(
    table: &mut Item,
    kind: Kind,
    old: &Table,
    new: &Table,
    builtins: &Builtins,
) -> Option<()> {
    let line = table
        .as_table_like_mut()?
        .get_mut("preset")?
        .as_value_mut()?;
    let edits = distance(old, new);
    if edits <= MOST_EDITS {
        return None;
    }
    let values = |text: &str| {
        Some(write::table(
            Preset::parse(text, "", builtins).ok()?.params(),
        ))
    };
    let candidates = builtins.iter().filter(|(_, (own, _))| *own == kind);
    let (least, name) = candidates
        .filter_map(|(name, (_, text))| Some((distance(&values(text)?, new), name)))
        .min()?;
    (3 * least < edits).then(|| super::overwrite(line, None, &name.as_str().into()))
}

/// How many of the values in `from` differ in `to`.
fn distance(from: &Table, to: &Table) -> usize {
    from.iter()
        .map(|(key, value)| difference(value, to.get(key)))
        .sum()
}

fn difference(from: &Value, to: Option<&Value>) -> usize {
    match (from, to) {
        (Value::Table(from), Some(Value::Table(to))) => distance(from, to),
        (Value::Array(from), Some(Value::Array(to))) => {
            let changed: usize = from
                .iter()
                .enumerate()
                .map(|(index, item)| difference(item, to.get(index)))
                .sum();
            changed + to.len().saturating_sub(from.len())
        }
        _ => usize::from(Some(from) != to),
    }
}
