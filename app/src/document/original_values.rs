//! Finds the value that a parameter had when its scenario was opened, or its preset applied.

use apsis_files::Scenario;
use apsis_params::{Value, View, get, join};
use apsis_sim::ObjectKind;

/// An object of the level is matched by its id. An entry of any other list is matched by its name,
/// or by its index while the list is as long as it was.
pub fn original_value(current: &Scenario, original: &Scenario, key: &str) -> Option<Value> {
    let mut current_key = String::new();
    let mut original_key = String::new();
    for segment in key.split('.') {
        let original_segment = match (segment.parse::<usize>(), kind_with_key(&current_key)) {
            (Ok(index), Some(kind)) => original
                .layout
                .index_after_edit(&current.layout, kind, index)?
                .to_string(),
            (Ok(index), None) => {
                let current_names = entry_names(current, &current_key)?;
                let original_names = entry_names(original, &original_key)?;
                original_index(index, &current_names, &original_names)?.to_string()
            }
            (Err(_), _) => segment.to_owned(),
        };
        current_key = join(&current_key, segment);
        original_key = join(&original_key, &original_segment);
    }
    get(original, &original_key)?.value()
}

fn kind_with_key(key: &str) -> Option<ObjectKind> {
    ObjectKind::ALL
        .iter()
        .copied()
        .find(|kind| kind.key() == key)
}

/// The name of each entry of a list, for those that have one. `None` if the key is not a list's.
fn entry_names(scenario: &Scenario, key: &str) -> Option<Vec<Option<Value>>> {
    let View::List(list) = get(scenario, key)?.view else {
        return None;
    };
    let name_of = |entry| {
        let name = get(entry, "name")?.value()?;
        (name != Value::Text(String::new())).then_some(name)
    };
    Some(list.items().map(name_of).collect())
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
