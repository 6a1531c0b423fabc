//! Writes parameters as TOML.

use crate::preset::{FORMAT_VERSION, Preset, PresetKind};
use apsis_params::{Params, Place, Slot, Value, View};
use apsis_sim::{Layout, ObjectKind};
use toml::Table;

/// Which keys of a table are written.
#[derive(Clone, Copy, PartialEq)]
enum Keys {
    All,
    /// All but the sparse ones that are at their defaults.
    Saved,
}

/// The text of a whole preset file.
pub(crate) fn preset(preset: &Preset) -> String {
    with_header(preset.kind(), table_with(preset.params(), Keys::Saved))
}

/// The text of a scenario that has a layout's objects and the place of its start, and nothing else.
pub fn objects_to_toml(layout: &Layout) -> String {
    let mut lists = table_with(layout, Keys::Saved);
    lists.retain(|key, _| {
        let mut kinds = ObjectKind::ALL.iter();
        kinds.any(|kind| kind.key() == key && *kind != ObjectKind::Start)
    });
    let start = value_to_toml(Value::Vector(layout.player.start));
    lists.insert(
        "player".to_owned(),
        Table::from_iter([("start".to_owned(), start)]).into(),
    );
    with_header(PresetKind::Scenario, lists)
}

fn with_header(kind: PresetKind, values: Table) -> String {
    let mut file = Table::new();
    file.insert("format".to_owned(), FORMAT_VERSION.into());
    file.insert("kind".to_owned(), kind.name().into());
    file.extend(values);
    file.to_string()
}

/// Empty lists and absent optional tables are left out.
pub(crate) fn table(params: &dyn Params) -> Table {
    table_with(params, Keys::All)
}

fn table_with(params: &dyn Params, keys: Keys) -> Table {
    let defaults = params.defaults();
    let mut entries = Table::new();
    for (field, default) in params.views().into_iter().zip(defaults.views()) {
        let spec = field.spec;
        let value = view_to_toml(field.view, keys);
        if keys == Keys::Saved && spec.is_sparse && value == view_to_toml(default.view, keys) {
            continue;
        }
        if let Some(value) = value {
            entries.insert(spec.key.to_owned(), value);
        }
    }
    entries
}

/// Every key at its default, with every optional table, and one item in each list.
pub(crate) fn template(kind: PresetKind) -> Table {
    let mut preset = kind.default_preset();
    populate(preset.params_mut());
    table(preset.params())
}

/// Adds every optional table, and one item to every list, at any depth.
fn populate(params: &mut dyn Params) {
    for field in params.fields() {
        match field.slot {
            Slot::Table(table) => populate(table),
            Slot::Optional(optional) => populate(optional.table_or_default()),
            Slot::List(list) => {
                list.reset_to_len(1);
                if let Some(item) = list.item_mut(0) {
                    populate(item);
                }
            }
            _ => {}
        }
    }
}

fn view_to_toml(view: View<'_>, keys: Keys) -> Option<toml::Value> {
    let table = |params| table_with(params, keys);
    match view {
        View::Leaf(value) => Some(value_to_toml(value)),
        View::Choice(choice) => Some(value_to_toml(choice.value())),
        View::Table(params) => Some(table(params).into()),
        View::Optional(params) => Some(table(params?).into()),
        View::List(list) if list.count() == 0 => None,
        View::List(list) => Some(list.items().map(table).collect::<Vec<_>>().into()),
    }
}

pub(crate) fn value_to_toml(value: Value) -> toml::Value {
    match value {
        Value::Number(number) => widen(number).into(),
        Value::Count(count) => count.into(),
        Value::Switch(switch) => switch.into(),
        Value::Vector(vector) => vector.to_array().map(widen).to_vec().into(),
        Value::Place(place) => place_to_toml(&place),
        Value::Places(places) => places.iter().map(place_to_toml).collect::<Vec<_>>().into(),
        Value::Color(_) | Value::Text(_) | Value::Choice(_) => value.to_string().into(),
    }
}

fn place_to_toml(place: &Place) -> toml::Value {
    vec![widen(place.latitude), widen(place.longitude)].into()
}

/// Converts through decimal text. A plain cast would make 0.1 print with seventeen digits.
fn widen(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(f64::from(number))
}
