//! Finds the keys that a file sets to no effect.

use crate::preset::Preset;
use crate::problem::Problem;
use apsis_params::{Leaf, leaves, non_default_values, why_unused};
use std::collections::BTreeSet;

impl Preset {
    /// A warning for each key that `text` sets to other than its default, and that does nothing.
    ///
    /// A table with every key written, sparse ones aside, is exempt. That is how the editor saves one, and such values
    /// are kept for when they apply again.
    pub fn unused_keys(&self, text: &str, file: &str) -> Vec<Problem> {
        let document = toml::Value::Table(text.parse().unwrap_or_default());
        let params = self.params();

        let mut partial_tables = BTreeSet::new();
        for Leaf { key, spec, .. } in leaves(params) {
            if !spec.is_sparse && !has_key(&document, &key) {
                partial_tables.insert(parent_key(&key).to_owned());
            }
        }
        let mut problems = Vec::new();
        for (key, _) in non_default_values(params) {
            if has_key(&document, &key)
                && partial_tables.contains(parent_key(&key))
                && let Some(reason) = why_unused(params, &key)
            {
                let message = format!("it does nothing here: {reason}");
                problems.push(Problem::new(file, message).with_key(key));
            }
        }
        problems
    }
}

fn has_key(document: &toml::Value, dotted_key: &str) -> bool {
    let mut value = document;
    for part in dotted_key.split('.') {
        let child = match part.parse::<usize>() {
            Ok(index) => value.get(index),
            Err(_) => value.get(part),
        };
        let Some(child) = child else {
            return false;
        };
        value = child;
    }
    true
}

/// The dotted key of the table that holds a key. That of the root table is empty.
fn parent_key(key: &str) -> &str {
    key.rsplit_once('.').map_or("", |(parent, _)| parent)
}
