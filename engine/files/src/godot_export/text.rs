//! Values as Godot's text formats spell them.

use apsis_params::{Color, Value};
use glam::{Affine3A, Vec3};

/// The most characters of a name that a file's name keeps.
const MAX_SLUG_LENGTH: usize = 40;

/// In quotes, with whatever could end them escaped.
pub(super) fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\0' => {}
            _ if character.is_control() => quoted += &format!("\\u{:04x}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// Always with a point or an exponent, or Godot would read an integer.
pub(super) fn number(value: f32) -> String {
    // Adding zero turns -0 into 0.
    format!("{:?}", value + 0.0)
}

fn call(type_name: &str, values: impl IntoIterator<Item = f32>) -> String {
    let arguments: Vec<_> = values.into_iter().map(number).collect();
    format!("{type_name}({})", arguments.join(", "))
}

pub(super) fn vector(value: Vec3) -> String {
    call("Vector3", value.to_array())
}

pub(super) fn vectors(values: impl IntoIterator<Item = Vec3>) -> String {
    let components = values.into_iter().flat_map(|value| value.to_array());
    call("PackedVector3Array", components)
}

pub(super) fn color(value: Color) -> String {
    call("Color", value.srgb().extend(1.0).to_array())
}

/// Its basis goes row by row.
pub(super) fn transform(value: Affine3A) -> String {
    let rows = value.matrix3.transpose().to_cols_array();
    call(
        "Transform3D",
        rows.into_iter().chain(value.translation.to_array()),
    )
}

pub(super) fn parameter(value: &Value) -> String {
    match value {
        Value::Number(value) => number(*value),
        Value::Count(_) | Value::Switch(_) => value.to_string(),
        Value::Vector(value) => vector(*value),
        Value::Color(value) => color(*value),
        _ => string(&value.to_string()),
    }
}

/// Without the characters that a node's name cannot hold.
pub(super) fn node_name(name: &str) -> String {
    let is_barred = |character: char| character.is_control() || ".:@/\"%\\".contains(character);
    name.trim().replace(is_barred, "_")
}

/// For a file's name: lower-case letters and digits, with underscores between words.
pub(super) fn slug(name: &str, fallback: &str) -> String {
    let lower: String = name.to_lowercase().chars().take(MAX_SLUG_LENGTH).collect();
    let words: Vec<_> = lower
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        fallback.to_owned()
    } else {
        words.join("_")
    }
}
