//! Makes up names that are not taken.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct UniqueNames {
    taken: BTreeSet<String>,
    /// For each stem, the last number that was given with it.
    last_numbers: BTreeMap<String, usize>,
}

impl UniqueNames {
    pub fn new<'a>(taken: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            taken: taken.into_iter().map(str::to_owned).collect(),
            last_numbers: BTreeMap::new(),
        }
    }

    /// `wanted` if that is free. Otherwise "Step" and "Step 2" lead to "Step 3".
    pub fn take(&mut self, wanted: &str) -> String {
        if self.taken.insert(wanted.to_owned()) {
            return wanted.to_owned();
        }
        let stem = wanted
            .trim_end_matches(|character: char| character.is_ascii_digit())
            .trim_end();
        let number = self.last_numbers.entry(stem.to_owned()).or_insert(1);
        loop {
            *number += 1;
            let name = format!("{stem} {number}").trim_start().to_owned();
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}
