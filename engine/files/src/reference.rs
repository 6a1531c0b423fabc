//! Generates the manual's page of every parameter from their declarations.

use crate::preset::PresetKind;
use apsis_params::{Params, Slot, Spec, Value, get, join};

/// The text of `docs/parameters.md`.
pub fn parameter_reference() -> String {
    let mut page =
        "# Parameters\n\nEvery key of every kind of preset. A missing key takes its default. \
        `make docs` writes this page from the code.\n"
            .to_owned();
    for kind in PresetKind::ALL {
        page += &format!("\n## {}\n\n", kind.name());
        page += "| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n";
        write_rows(&mut page, kind.default_preset().params_mut(), "");
    }
    page
}

fn write_rows(page: &mut String, params: &mut dyn Params, prefix: &str) {
    for field in params.fields() {
        let spec = field.spec;
        let key = join(prefix, spec.key);
        match field.slot {
            Slot::Table(table) => match table.preset_kind() {
                Some(kind) => write_row(page, &key, spec, "", &link_to(kind)),
                None => write_rows(page, table, &key),
            },
            Slot::Optional(optional) => {
                write_row(page, &key, spec, "none", "a table");
                write_rows(page, optional.table_or_default(), &key);
            }
            Slot::List(list) => {
                let allowed = format!("up to {} tables", spec.limits.end());
                write_row(page, &key, spec, "none", &allowed);
                list.reset_to_len(1);
                if let Some(item) = list.item_mut(0) {
                    write_item_rows(page, item, &format!("{key}.N"));
                }
            }
            leaf => {
                let allowed = allowed_values(&leaf, spec);
                write_row(page, &key, spec, &default_value(&leaf), &allowed);
            }
        }
    }
}

/// A list item that extends a preset gets one row, with the keys that it adds and a link.
fn write_item_rows(page: &mut String, item: &mut dyn Params, key: &str) {
    let word = item.preset_kind();
    let Some(kind) = PresetKind::ALL
        .iter()
        .find(|kind| Some(kind.name()) == word)
    else {
        write_rows(page, item, key);
        return;
    };
    let preset = kind.default_preset();
    let mut added_keys = String::new();
    for field in item.views() {
        if get(preset.params(), field.spec.key).is_none() {
            added_keys += &format!("`{}`, ", field.spec.key);
        }
    }
    let link = link_to(kind.name());
    *page += &format!("| `{key}` | | {added_keys}and {link} | |\n");
}

fn write_row(page: &mut String, key: &str, spec: &Spec, default: &str, allowed: &str) {
    *page += &format!("| `{key}` | {default} | {allowed} | {} |\n", spec.help);
}

fn link_to(kind: &str) -> String {
    format!("the keys of a [{kind}](#{kind})")
}

fn default_value(slot: &Slot<'_>) -> String {
    match slot.get() {
        Some(Value::Text(text)) if text.is_empty() => String::new(),
        Some(value) => format!("`{value}`"),
        None => String::new(),
    }
}

fn allowed_values(slot: &Slot<'_>, spec: &Spec) -> String {
    match slot {
        Slot::Switch(_) => "true, false".to_owned(),
        Slot::Color(_) => "a colour".to_owned(),
        Slot::Text(_) => "text".to_owned(),
        Slot::Place(_) => "a latitude and a longitude".to_owned(),
        Slot::Places(_) => format!("up to {} places", spec.limits.end()),
        Slot::Choice(choice) => choice.options().join(", "),
        _ => spec.limits_text(),
    }
}
