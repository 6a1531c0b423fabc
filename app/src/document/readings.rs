//! Looks up parameters by their dotted keys, in the scenario and in the presets that it came from.

use apsis_files::Scenario;
use apsis_params::{Slot, Value, find, join};

/// These are copies, because looking up a parameter needs `&mut`.
pub struct ParamSnapshot {
    pub current: Scenario,
    pub(super) original: Scenario,
}

impl ParamSnapshot {
    /// The value that a key had in its preset. An entry of a list is matched by its name, or by its
    /// index while the list is as long as it was.
    pub fn original_value(&mut self, key: &str) -> Option<Value> {
        let mut current_key = String::new();
        let mut original_key = String::new();
        for segment in key.split('.') {
            let original_segment = match segment.parse::<usize>() {
                Ok(index) => {
                    let current = entry_names(&mut self.current, &current_key)?;
                    let original = entry_names(&mut self.original, &original_key)?;
                    original_index(index, &current, &original)?.to_string()
                }
                Err(_) => segment.to_owned(),
            };
            current_key = join(&current_key, segment);
            original_key = join(&original_key, &original_segment);
        }
        find(&mut self.original, &original_key)?.slot.get()
    }
}

/// The name of each entry of a list, for those that have one. `None` if the key is not a list's.
fn entry_names(scenario: &mut Scenario, key: &str) -> Option<Vec<Option<Value>>> {
    let Slot::List(list) = find(scenario, key)?.slot else {
        return None;
    };
    let name_of = |entry| {
        let name = find(entry, "name")?.slot.get()?;
        (name != Value::Text(String::new())).then_some(name)
    };
    Some(list.items().into_iter().map(name_of).collect())
}

/// Where an entry of the current list was in the original one, given the names in each.
fn original_index(
    index: usize,
    current: &[Option<Value>],
    original: &[Option<Value>],
) -> Option<usize> {
    let name = current.get(index)?;
    if name.is_some() {
        if original.get(index) == Some(name) {
            return Some(index);
        }
        let is_unique = current.iter().filter(|other| *other == name).count() == 1;
        if is_unique && let Some(moved_from) = original.iter().position(|other| other == name) {
            return Some(moved_from);
        }
    }
    (current.len() == original.len()).then_some(index)
}
