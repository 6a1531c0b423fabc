//! Writes parameters as TOML.

use crate::preset::{FORMAT_VERSION, Kind, Preset};
use apsis_params::{Params, Slot, Value};
use toml::Table;

/// The text of a whole preset file, with every key written.
pub(crate) fn preset(preset: &mut Preset) -> String {
    let mut file = Table::new();
    file.insert("format".to_owned(), FORMAT_VERSION.into());
    file.insert("kind".to_owned(), preset.kind().word().into());
    file.extend(table(preset.params()));
    file.to_string()
}

/// Empty lists and absent optional tables are left out.
pub(crate) fn table(params: &mut dyn Params) -> Table {
    let mut entries = Table::new();
    for field in params.fields() {
        if let Some(value) = slot_to_toml(field.slot) {
            entries.insert(field.spec.key.to_owned(), value);
        }
    }
    entries
}

/// Every key at its default, with every optional table, and one item in each list.
pub(crate) fn template(kind: Kind) -> Table {
    let mut preset = kind.neutral();
    populate(preset.params());
    table(preset.params())
}

/// Adds every optional table, and one item to every list, at any depth.
fn populate(params: &mut dyn Params) {
    for field in params.fields() {
        match field.slot {
            Slot::Table(table) => populate(table),
            Slot::Optional(optional) => populate(optional.table_or_default()),
            Slot::List(list) => {
                list.refill(1);
                for item in list.items() {
                    populate(item);
                }
            }
            _ => {}
        }
    }
}

fn slot_to_toml(slot: Slot<'_>) -> Option<toml::Value> {
    match slot {
        Slot::Table(params) => Some(table(params).into()),
        Slot::Optional(optional) => Some(table(optional.table()?).into()),
        Slot::List(list) => {
            let items: Vec<Table> = list.items().into_iter().map(table).collect();
            if items.is_empty() {
                None
            } else {
                Some(items.into())
            }
        }
        leaf => leaf.get().map(value_to_toml),
    }
}

fn value_to_toml(value: Value) -> toml::Value {
    match value {
        Value::Number(number) => widen(number).into(),
        Value::Count(count) => count.into(),
        Value::Switch(switch) => switch.into(),
        Value::Vector(vector) => vector.to_array().map(widen).to_vec().into(),
        Value::Color(_) | Value::Text(_) | Value::Choice(_) => value.to_string().into(),
    }
}

/// Converts through decimal text. A plain cast would make 0.1 print with seventeen digits.
fn widen(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(f64::from(number))
}
