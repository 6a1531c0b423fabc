//! Turns parameters into a node's extras, under the dotted keys of a scenario's file.
//!
//! They are flat, since Blender and Unreal show only such values as properties that can be edited.

use crate::scenario::is_path_key;
use crate::write::value_to_toml;
use apsis_params::{Params, Value, leaves};
use apsis_sim::{Layout, ObjectKind};
use serde_json::json;
use std::path::Path;

/// The key that says what a node stands for: the name of its table in a scenario's file.
const TYPE: &str = "type";

pub(super) fn of_object(kind: ObjectKind, object: &dyn Params) -> serde_json::Value {
    let mut extras = json!({ TYPE: kind.key() });
    for leaf in leaves(object) {
        let mut value = leaf.value;
        // The model or image is in the file, and its folder means nothing on another computer.
        if let Value::Text(path) = &mut value
            && is_path_key(&format!("{}.{}", kind.key(), leaf.key))
        {
            let name = Path::new(path).file_name().unwrap_or_default();
            *path = name.to_string_lossy().into_owned();
        }
        extras[leaf.key] = json!(value_to_toml(value));
    }
    extras
}

/// Of a waypoint, a spring's target or a teleporter's arrival.
pub(super) fn of_marker(owner: &str, number: usize) -> serde_json::Value {
    json!({ TYPE: "marker", "of": owner, "number": number })
}

/// The values that belong to no object.
pub(super) fn of_level(layout: &Layout) -> serde_json::Value {
    let mut extras = json!({ TYPE: "level" });
    for leaf in leaves(layout) {
        let table = leaf.key.split('.').next();
        if !ObjectKind::ALL.iter().any(|kind| table == Some(kind.key())) {
            extras[leaf.key] = json!(value_to_toml(leaf.value));
        }
    }
    extras
}
