//! The manual's page of every parameter, made from their declarations.

use crate::Kind;
use apsis_params::{Params, Slot, Value, join};

pub fn parameter_reference() -> String {
    let mut page =
        "# Parameters\n\nEvery key of every kind of preset. A missing key takes its default. \
        `make docs` writes this page from the code.\n"
            .to_owned();
    for kind in Kind::ALL {
        page += &format!(
            "\n## {}\n\n| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n",
            kind.word()
        );
        rows(kind.neutral().params(), "", &mut page);
    }
    page
}

fn rows(params: &mut dyn Params, prefix: &str, page: &mut String) {
    for field in params.fields() {
        let spec = field.spec;
        let key = join(prefix, field.spec.key);
        let mut row = |default: &str, allowed: &str| {
            *page += &format!("| `{key}` | {default} | {allowed} | {} |\n", spec.help);
        };
        match field.slot {
            Slot::Table(table) => match table.preset_kind() {
                Some(kind) => row("", &format!("the keys of a [{kind}](#{kind})")),
                None => rows(table, &key, page),
            },
            Slot::Optional(optional) => {
                row("none", "a table");
                rows(optional.table_or_default(), &key, page);
            }
            Slot::List(list) => {
                row("none", &format!("up to {} tables", spec.limits.end()));
                list.refill(1);
                for item in list.items() {
                    match item.preset_kind() {
                        Some(kind) => {
                            *page += &format!(
                                "| `{key}.N` | | `center`, `paintable`, `theme`, `keep`, and the keys of a [{kind}](#{kind}) | |\n"
                            );
                        }
                        None => rows(item, &format!("{key}.N"), page),
                    }
                }
            }
            slot => {
                let allowed = match &slot {
                    Slot::Switch(_) => "true, false".to_owned(),
                    Slot::Color(_) => "a colour".to_owned(),
                    Slot::Text(_) => "text".to_owned(),
                    Slot::Choice(choice) => choice.options().join(", "),
                    _ => spec.limits_text(),
                };
                let default = slot
                    .get()
                    .filter(|value| *value != Value::Text(String::new()));
                row(
                    &default
                        .map(|value| format!("`{value}`"))
                        .unwrap_or_default(),
                    &allowed,
                );
            }
        }
    }
}
