//! Reads a saved [`Feel`] through serde, for games that use this crate without the rest of Apsis.

use crate::feel::Feel;
use apsis_params::{Choice, Field, Params, Slot, Spec};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use std::fmt;

/// The version of the file format that is read.
const FORMAT: u32 = 1;

/// Reads a feel as Apsis saves it. A key that is left out keeps its default. An unknown key, a value
/// out of its range and a `preset` line are errors.
impl<'de> Deserialize<'de> for Feel {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut feel = Self::default();
        deserializer.deserialize_map(TableReader(&mut feel))?;
        Ok(feel)
    }
}

struct TableReader<'a>(&'a mut dyn Params);

impl<'de> Visitor<'de> for TableReader<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let is_root = self.0.preset_kind().is_some();
        while let Some(key) = map.next_key::<String>()? {
            let mut fields = self.0.fields().into_iter();
            match fields.find(|field| field.spec.key == key) {
                Some(field) => map.next_value_seed(FieldReader(field))?,
                None if is_root => check_header(&key, &mut map)?,
                None => return Err(unknown_key(&key)),
            }
        }
        Ok(())
    }
}

/// Checks one of the keys that head a file.
fn check_header<'de, A: MapAccess<'de>>(key: &str, map: &mut A) -> Result<(), A::Error> {
    let message = match key {
        "format" => match map.next_value()? {
            FORMAT => return Ok(()),
            other => format!("the file has format {other}, and this crate reads format {FORMAT}"),
        },
        "kind" => match map.next_value::<String>()?.as_str() {
            "feel" => return Ok(()),
            other => format!("the file holds a {other}, and not a feel"),
        },
        "preset" => "this crate has no built-in presets; `apsis jump FILE -o NEW.toml` writes the feel out in full".to_owned(),
        _ => return Err(unknown_key(key)),
    };
    Err(Error::custom(message))
}

fn unknown_key<E: Error>(key: &str) -> E {
    E::custom(format!("unknown key `{key}`"))
}

struct FieldReader<'a>(Field<'a>);

impl<'de> DeserializeSeed<'de> for FieldReader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let Field { spec, slot } = self.0;
        match slot {
            Slot::Table(table) => deserializer.deserialize_map(TableReader(table))?,
            Slot::Number(number) => *number = in_range(spec, f32::deserialize(deserializer)?)?,
            Slot::Count(count) => *count = whole(spec, f32::deserialize(deserializer)?)?,
            Slot::Switch(switch) => *switch = bool::deserialize(deserializer)?,
            Slot::Choice(choice) => choose(choice, &String::deserialize(deserializer)?)?,
            // A feel has no value of any other type.
            _ => return Err(unknown_key(spec.key)),
        }
        Ok(())
    }
}

fn in_range<E: Error>(spec: &Spec, number: f32) -> Result<f32, E> {
    if spec.allows(number) {
        return Ok(number);
    }
    let limits = spec.limits_text();
    Err(E::custom(format!(
        "the range of `{}` is {limits}",
        spec.key
    )))
}

fn whole<E: Error>(spec: &Spec, number: f32) -> Result<u32, E> {
    if in_range(spec, number)?.fract() == 0.0 {
        return Ok(number as u32);
    }
    Err(E::custom(format!("`{}` must be a whole number", spec.key)))
}

fn choose<E: Error>(choice: &mut dyn Choice, word: &str) -> Result<(), E> {
    let options = choice.options();
    let is_match = |option: &&str| option.eq_ignore_ascii_case(word);
    let Some(index) = options.iter().position(is_match) else {
        let options = options.join(", ");
        return Err(E::custom(format!("\"{word}\" is not one of {options}")));
    };
    choice.choose(index);
    Ok(())
}
