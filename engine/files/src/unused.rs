//! Keys that a file sets to no effect.

use crate::{Preset, Problem};
use apsis_params::{Params, leaves, take_changes, why_unused};
use std::collections::BTreeMap;

impl Preset {
    /// Each key that `text` gives a value of its own, and that does nothing. A table with every key written, as the
    /// editor saves it, keeps such values for later and is passed over.
    pub fn unused_keys(&self, text: &str, file: &str) -> Vec<Problem> {
        let written = toml::Value::Table(text.parse().unwrap_or_default());
        let is_written = |key: &str| {
            let step = |value, part: &str| match part.parse::<usize>() {
                Ok(index) => toml::Value::get(value, index),
                Err(_) => toml::Value::get(value, part),
            };
            key.split('.').try_fold(&written, step).is_some()
        };
        let table_of = |key: &str| {
            key.rsplit_once('.')
                .map_or("", |(table, _)| table)
                .to_owned()
        };
        let mut preset = self.clone();
        let params: &mut dyn Params = preset.params();
        let mut is_whole = BTreeMap::new();
        for (key, _) in leaves(params) {
            *is_whole.entry(table_of(&key)).or_insert(true) &= is_written(&key);
        }
        let mut problems = Vec::new();
        for (key, _) in take_changes(self.clone().params()) {
            if let Some(why) =
                why_unused(params, &key).filter(|_| is_written(&key) && !is_whole[&table_of(&key)])
            {
                problems.push(Problem {
                    key,
                    ..Problem::new(file, format!("it does nothing here: {why}"))
                });
            }
        }
        problems
    }
}
