//! Writes parameters as TOML.

use crate::preset::FORMAT;
use crate::{Kind, Preset};
use apsis_params::{Params, Slot, Value};
use toml::Table;

pub(crate) fn preset(preset: &mut Preset) -> String {
    let mut file = Table::from_iter([
        ("format".to_owned(), FORMAT.into()),
        ("kind".to_owned(), preset.kind().word().into()),
    ]);
    file.extend(table(preset.params()));
    file.to_string()
}

pub(crate) fn table(params: &mut dyn Params) -> Table {
    let entries = params.fields().into_iter().filter_map(|field| {
        let value = match field.slot {
            Slot::Table(params) => table(params).into(),
            Slot::Optional(optional) => table(optional.table()?).into(),
            Slot::List(list) => Some(list.items().into_iter().map(table).collect::<Vec<_>>())
                .filter(|items| !items.is_empty())?
                .into(),
            slot => single(slot.get()?),
        };
        Some((field.spec.key.to_owned(), value))
    });
    entries.collect()
}

/// Every key at its default, with every optional table, and one item in each list.
pub(crate) fn template(kind: Kind) -> Table {
    fn fill(params: &mut dyn Params) {
        for field in params.fields() {
            match field.slot {
                Slot::Table(table) => fill(table),
                Slot::Optional(optional) => fill(optional.table_or_default()),
                Slot::List(list) => {
                    list.refill(1);
                    list.items().into_iter().for_each(fill);
                }
                _ => {}
            }
        }
    }
    let mut preset = kind.neutral();
    fill(preset.params());
    table(preset.params())
}

fn single(value: Value) -> toml::Value {
    // By way of its text, or 0.1 would be widened and print with seventeen digits.
    let widened = |number: f32| number.to_string().parse().unwrap_or(f64::from(number));
    match value {
        Value::Number(number) => widened(number).into(),
        Value::Count(count) => count.into(),
        Value::Switch(switch) => switch.into(),
        Value::Vector(vector) => vector.to_array().map(widened).to_vec().into(),
        Value::Color(_) | Value::Text(_) | Value::Choice(_) => value.to_string().into(),
    }
}
