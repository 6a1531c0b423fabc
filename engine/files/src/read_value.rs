//! Converts one TOML value to a parameter's value, or says what was expected in its place.

use crate::problem::{closest_match, excerpt};
use apsis_params::{Color, Place, Places, Slot, Spec, Value};
use glam::Vec3;
use toml::de::DeValue;

/// Reads a value of the slot's type, within the spec's limits. The slot is not a table or a list.
pub(crate) fn read_leaf(
    slot: &Slot<'_>,
    spec: &Spec,
    found: &DeValue<'_>,
) -> Result<Value, String> {
    match slot {
        Slot::Number(_) => read_float(spec, found, found).map(Value::Number),
        Slot::Count(_) => read_count(spec, found).map(Value::Count),
        Slot::Vector(_) => read_vector(spec, found).map(Value::Vector),
        Slot::Place(_) => read_place(found).map(Value::Place),
        Slot::Places(_) => read_places(spec, found).map(Value::Places),
        Slot::Switch(_) => match found.as_bool() {
            Some(switch) => Ok(Value::Switch(switch)),
            None => Err(expected("true or false", found)),
        },
        Slot::Color(_) => match found.as_str().and_then(Color::parse) {
            Some(color) => Ok(Value::Color(color)),
            None => Err(expected("a colour such as \"#ffcc00\"", found)),
        },
        Slot::Choice(choice) => {
            let options = choice.options();
            Ok(Value::Choice(options[read_choice(found, &options)?]))
        }
        _ => read_string(found).map(Value::Text),
    }
}

/// `whole` is the value that a type error describes: `found` itself, or the vector that it is in.
fn read_float(spec: &Spec, found: &DeValue<'_>, whole: &DeValue<'_>) -> Result<f32, String> {
    let parsed = match found {
        // Parsed straight to f32, as rounding twice can miss the number that was saved.
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => as_number(found).map(|number| number as f32),
    };
    match parsed {
        Some(number) if spec.allows(number) => Ok(number),
        Some(_) => Err(out_of_range(spec, found)),
        None => {
            let wanted = format!("a number from {}", spec.limits_text());
            Err(expected(&wanted, whole))
        }
    }
}

fn read_count(spec: &Spec, found: &DeValue<'_>) -> Result<u32, String> {
    match as_number(found) {
        Some(count) if !spec.limits.contains(&count) => Err(out_of_range(spec, found)),
        Some(count) if count.fract() == 0.0 => Ok(count as u32),
        _ => {
            let wanted = format!("a whole number from {}", spec.limits_text());
            Err(expected(&wanted, found))
        }
    }
}

fn read_vector(spec: &Spec, found: &DeValue<'_>) -> Result<Vec3, String> {
    let Some([x, y, z]) = found.as_array().map(|items| &items[..]) else {
        return Err(expected("three numbers, as in [0.0, 1.5, -2.0]", found));
    };
    Ok(Vec3::new(
        read_float(spec, x.get_ref(), found)?,
        read_float(spec, y.get_ref(), found)?,
        read_float(spec, z.get_ref(), found)?,
    ))
}

fn read_place(found: &DeValue<'_>) -> Result<Place, String> {
    const LATITUDE: Spec = Spec::new("", "", "")
        .limits(-Place::MAX_LATITUDE as f64..=Place::MAX_LATITUDE as f64)
        .unit("° of latitude, which comes first");
    const LONGITUDE: Spec = Spec::new("", "", "")
        .limits(-Place::MAX_LONGITUDE as f64..=Place::MAX_LONGITUDE as f64)
        .unit("° of longitude");
    let Some([latitude, longitude]) = found.as_array().map(|items| &items[..]) else {
        return Err(expected(
            "a latitude and a longitude, as in [20.0, -45.0]",
            found,
        ));
    };
    Ok(Place::new(
        read_float(&LATITUDE, latitude.get_ref(), latitude.get_ref())?,
        read_float(&LONGITUDE, longitude.get_ref(), longitude.get_ref())?,
    ))
}

fn read_places(spec: &Spec, found: &DeValue<'_>) -> Result<Places, String> {
    let items = found.as_array();
    let Some(items) = items.filter(|items| items.iter().all(|item| item.get_ref().is_array()))
    else {
        return Err(expected(
            "a list of places, as in [[20.0, -45.0], [22.0, -40.0]]",
            found,
        ));
    };
    if !spec.allows(items.len() as f32) {
        let limit = spec.limits.end();
        return Err(format!(
            "there are {}, and the limit is {limit}",
            items.len()
        ));
    }
    items
        .iter()
        .map(|item| read_place(item.get_ref()))
        .collect()
}

fn read_string(found: &DeValue<'_>) -> Result<String, String> {
    match found.as_str() {
        Some(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
            Err("this text is not UTF-8; save the file as UTF-8".to_owned())
        }
        Some(text) => Ok(text.to_owned()),
        None => Err(expected("text in quotes", found)),
    }
}

/// The index of the option that `found` names, ignoring case.
pub(crate) fn read_choice(found: &DeValue<'_>, options: &[&str]) -> Result<usize, String> {
    let word = found.as_str().unwrap_or_default().trim();
    let is_match = |option: &&str| option.eq_ignore_ascii_case(word);
    if let Some(index) = options.iter().position(is_match) {
        return Ok(index);
    }
    let suggestion = closest_match(word, options.iter().copied()).unwrap_or_default();
    Err(format!(
        "{} is not one of {}; did you mean \"{suggestion}\"?",
        describe(found),
        options.join(", ")
    ))
}

/// A TOML float or integer.
pub(crate) fn as_number(value: &DeValue<'_>) -> Option<f64> {
    match value {
        DeValue::Float(float) => float.as_str().parse().ok(),
        DeValue::Integer(integer) => {
            let integer = i128::from_str_radix(integer.as_str(), integer.radix()).ok()?;
            Some(integer as f64)
        }
        _ => None,
    }
}

/// A value as a message quotes it.
pub(crate) fn describe(value: &DeValue<'_>) -> String {
    match value {
        DeValue::String(text) => format!("\"{}\"", excerpt(text)),
        DeValue::Integer(integer) => excerpt(&integer.to_string()),
        DeValue::Float(float) => excerpt(float.as_str()),
        DeValue::Boolean(switch) => switch.to_string(),
        DeValue::Datetime(_) => "a date".to_owned(),
        DeValue::Array(items) => format!("a list of {}", items.len()),
        DeValue::Table(_) => "a table".to_owned(),
    }
}

fn expected(wanted: &str, found: &DeValue<'_>) -> String {
    format!("expected {wanted}, but found {}", describe(found))
}

fn out_of_range(spec: &Spec, found: &DeValue<'_>) -> String {
    let limits = spec.limits_text();
    format!("{} is not allowed; the range is {limits}", describe(found))
}
