//! A feel as a Godot resource, with a resource inside it for each of its tables.

use super::scene::{Properties, Scene};
use super::{scripts, text};
use apsis_params::{FieldView, Params};
use apsis_sim::Feel;

pub(super) fn feel_resource(feel: &Feel) -> String {
    let mut file = Scene::default();
    let values = table_values(&mut file, "feel", feel);
    file.into_resource_text("ApsisFeel", &values)
}

/// A table's script, and then every one of its values.
fn table_values(file: &mut Scene, name: &str, table: &dyn Params) -> Properties {
    let mut values = Properties::new();
    for (path, source) in scripts::sources() {
        if scripts::table_of(source) == Some(name) {
            values.push(("script", file.external("Script", &path)));
        }
    }
    for field in table.views() {
        let key = field.spec.key;
        if let Some(inner) = field.table() {
            let inner_values = table_values(file, key, inner);
            values.push((key, file.resource("Resource", &inner_values)));
        } else {
            values.extend(parameter_value(field));
        }
    }
    values
}

/// `None` for a table or a list.
pub(super) fn parameter_value(field: FieldView<'_>) -> Option<(&'static str, String)> {
    Some((field.spec.key, text::parameter(&field.value()?)))
}
