//! Addresses parameters by dotted keys, in which a list's items go by their index.

use crate::reflect::{Field, FieldView, Params, Slot, Value, View};
use crate::spec::Spec;

/// Joins two parts of a dotted key, of which the first may be empty.
pub fn join(prefix: &str, key: &str) -> String {
    if prefix.is_empty() {
        key.to_owned()
    } else {
        format!("{prefix}.{key}")
    }
}

/// The field at a dotted key such as `planet.0.radius`. An item of a list has the list's spec.
pub fn get<'a>(params: &'a dyn Params, key: &str) -> Option<FieldView<'a>> {
    let (first, mut rest) = key.split_once('.').unwrap_or((key, ""));
    let mut field = params
        .views()
        .into_iter()
        .find(|field| field.spec.key == first)?;
    if let View::List(list) = field.view
        && !rest.is_empty()
    {
        let index;
        (index, rest) = rest.split_once('.').unwrap_or((rest, ""));
        field.view = View::Table(list.item(index.parse().ok()?)?);
    }
    if rest.is_empty() {
        Some(field)
    } else {
        get(field.table()?, rest)
    }
}

/// The same field, for writing.
pub fn find<'a>(params: &'a mut dyn Params, key: &str) -> Option<Field<'a>> {
    let (first, rest) = key.split_once('.').unwrap_or((key, ""));
    let field = params
        .fields()
        .into_iter()
        .find(|field| field.spec.key == first)?;
    if rest.is_empty() {
        return Some(field);
    }
    match field.slot {
        Slot::Table(table) => find(table, rest),
        Slot::Optional(optional) => find(optional.table()?, rest),
        Slot::List(list) => {
            let (index, rest) = rest.split_once('.').unwrap_or((rest, ""));
            let item = list.item_mut(index.parse().ok()?)?;
            if rest.is_empty() {
                Some(Field {
                    spec: field.spec,
                    slot: Slot::Table(item),
                })
            } else {
                find(item, rest)
            }
        }
        _ => None,
    }
}

/// Why a dotted key has no effect, according to any of the tables that enclose it.
pub fn why_unused(params: &dyn Params, key: &str) -> Option<&'static str> {
    enclosing_tables(params, key)
        .into_iter()
        .find_map(|(start, table)| table.why_unused(&key[start..]))
}

/// The tables on the way to a dotted key, outermost first. Each comes with the offset at which the
/// rest of the key starts.
pub fn enclosing_tables<'a>(params: &'a dyn Params, key: &str) -> Vec<(usize, &'a dyn Params)> {
    let mut tables = vec![(0, params)];
    let mut start = 0;
    let mut table = params;
    for (dot, _) in key.match_indices('.') {
        // A list is no table, so its name and an index are looked up together.
        if let Some(inner) = get(table, &key[start..dot]).and_then(|field| field.table()) {
            start = dot + 1;
            table = inner;
            tables.push((start, table));
        }
    }
    tables
}

/// The tables directly inside a table, list items included, each with its key.
pub fn child_tables(params: &dyn Params) -> Vec<(String, &dyn Params)> {
    let mut children = Vec::new();
    for field in params.views() {
        if let Some(table) = field.table() {
            children.push((field.spec.key.to_owned(), table));
        } else if let View::List(list) = field.view {
            for (index, item) in list.items().enumerate() {
                children.push((format!("{}.{index}", field.spec.key), item));
            }
        }
    }
    children
}

/// A value that is not a table or a list.
pub struct Leaf {
    pub key: String,
    pub spec: &'static Spec,
    pub value: Value,
}

/// Every leaf under `params`, in the order declared.
pub fn leaves(params: &dyn Params) -> Vec<Leaf> {
    let mut leaves = Vec::new();
    collect_leaves(params, "", &mut leaves);
    leaves
}

fn collect_leaves(params: &dyn Params, prefix: &str, leaves: &mut Vec<Leaf>) {
    for FieldView { spec, view } in params.views() {
        let key = join(prefix, spec.key);
        match view {
            View::Leaf(value) => leaves.push(Leaf { key, spec, value }),
            View::Choice(choice) => leaves.push(Leaf {
                key,
                spec,
                value: choice.value(),
            }),
            View::Table(table) | View::Optional(Some(table)) => collect_leaves(table, &key, leaves),
            View::Optional(None) => {}
            View::List(list) => {
                for (index, item) in list.items().enumerate() {
                    collect_leaves(item, &format!("{key}.{index}"), leaves);
                }
            }
        }
    }
}
