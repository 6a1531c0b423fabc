//! Compares tables of parameters with each other, and with their defaults.

use crate::keys::{join, leaves};
use crate::reflect::{Field, Params, Slot, Value};
use crate::spec::Spec;

pub struct Difference {
    pub key: String,
    pub spec: &'static Spec,
    pub from: Value,
    pub to: Value,
}

/// The leaf values that differ between two tables. Both must have the same keys.
pub fn differences<T: Params>(from: &mut T, to: &mut T) -> Vec<Difference> {
    let mut differences = Vec::new();
    for ((key, from_field), (_, to_field)) in leaves(from).into_iter().zip(leaves(to)) {
        if let Some(from) = from_field.slot.get()
            && let Some(to) = to_field.slot.get()
            && from != to
        {
            differences.push(Difference {
                key,
                spec: from_field.spec,
                from,
                to,
            });
        }
    }
    differences
}

/// Resets `params` to its defaults, and returns the values that differed from them. Defaults never
/// change, so the result stays the same when a later release adds keys.
pub fn take_changes(params: &mut dyn Params) -> Vec<(String, Value)> {
    let mut changes = Vec::new();
    take_changes_into(params, "", &mut changes);
    changes
}

/// Nested tables come before a table's own values. Stored course ids depend on this order.
fn take_changes_into(params: &mut dyn Params, prefix: &str, changes: &mut Vec<(String, Value)>) {
    let mut old_values = Vec::new();
    for Field { spec, slot } in params.fields() {
        old_values.push(slot.get());
        match slot {
            Slot::Table(table) => take_changes_into(table, &join(prefix, spec.key), changes),
            Slot::Optional(optional) => {
                if let Some(table) = optional.table() {
                    take_changes_into(table, &join(prefix, spec.key), changes);
                }
            }
            Slot::List(list) => {
                let key = join(prefix, spec.key);
                for (index, item) in list.items().into_iter().enumerate() {
                    take_changes_into(item, &format!("{key}.{index}"), changes);
                }
            }
            _ => {}
        }
    }
    params.reset();
    for (field, old_value) in params.fields().into_iter().zip(old_values) {
        if let Some(old_value) = old_value
            && field.slot.get().as_ref() != Some(&old_value)
        {
            changes.push((join(prefix, field.spec.key), old_value));
        }
    }
}
