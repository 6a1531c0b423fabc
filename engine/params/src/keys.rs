//! Addresses parameters by dotted keys, in which a list's items go by their index.

use crate::reflect::{Field, Params, Slot};

/// Joins two parts of a dotted key, of which the first may be empty.
pub fn join(prefix: &str, key: &str) -> String {
    if prefix.is_empty() {
        key.to_owned()
    } else {
        format!("{prefix}.{key}")
    }
}

/// The field at a dotted key such as `planet.0.radius`.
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
            let item = list.item(index.parse().ok()?)?;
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
pub fn why_unused(params: &mut dyn Params, key: &str) -> Option<&'static str> {
    if let Some(reason) = params.why_unused(key) {
        return Some(reason);
    }
    let (first, rest) = key.split_once('.')?;
    match find(params, first)?.slot {
        Slot::Table(table) => why_unused(table, rest),
        Slot::Optional(optional) => why_unused(optional.table()?, rest),
        Slot::List(list) => {
            let (index, rest) = rest.split_once('.')?;
            why_unused(list.item(index.parse().ok()?)?, rest)
        }
        _ => None,
    }
}

/// Every value under `params` that is not a table or a list, with its dotted key.
pub fn leaves(params: &mut dyn Params) -> Vec<(String, Field<'_>)> {
    let mut leaves = Vec::new();
    collect_leaves(params, "", &mut leaves);
    leaves
}

fn collect_leaves<'a>(
    params: &'a mut dyn Params,
    prefix: &str,
    out: &mut Vec<(String, Field<'a>)>,
) {
    for field in params.fields() {
        let key = join(prefix, field.spec.key);
        match field.slot {
            Slot::Table(table) => collect_leaves(table, &key, out),
            Slot::Optional(optional) => {
                if let Some(table) = optional.table() {
                    collect_leaves(table, &key, out);
                }
            }
            Slot::List(list) => {
                for (index, item) in list.items().into_iter().enumerate() {
                    collect_leaves(item, &format!("{key}.{index}"), out);
                }
            }
            _ => out.push((key, field)),
        }
    }
}
