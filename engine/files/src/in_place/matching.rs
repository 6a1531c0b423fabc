//! Matches the items of an edited list with those of the original: equal items first, then similar
//! ones greedily, then those at the same index.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use toml::{Table, Value};

/// The most pairs that are scored for similarity. Beyond it, changed items are matched in order.
const MAX_SCORED_PAIRS: usize = 250_000;
/// The score for sharing a name, which outweighs all other values at one point each.
const NAME_SCORE: usize = 100;

/// For each new item, the index of the old item that it equals or is an edit of.
pub(super) fn match_items(old: &[&Table], new: &[&Table], defaults: &Table) -> Vec<Option<usize>> {
    let mut matcher = Matcher::from_equal_items(old, new);
    if matcher.unmatched_old.len() * matcher.unmatched_new().len() > MAX_SCORED_PAIRS {
        matcher.match_in_order();
    } else {
        matcher.match_similar(defaults);
        matcher.match_same_index();
    }
    matcher.sources
}

struct Matcher<'a> {
    old: &'a [&'a Table],
    new: &'a [&'a Table],
    /// The match of each new item so far.
    sources: Vec<Option<usize>>,
    unmatched_old: BTreeSet<usize>,
}

impl<'a> Matcher<'a> {
    /// Matches the items that are unchanged, preferring one that is still at its index.
    fn from_equal_items(old: &'a [&'a Table], new: &'a [&'a Table]) -> Self {
        let mut displaced_by_text = BTreeMap::<String, VecDeque<usize>>::new();
        for (index, item) in old.iter().enumerate() {
            if new.get(index) != Some(item) {
                let indices = displaced_by_text.entry(item.to_string()).or_default();
                indices.push_back(index);
            }
        }
        let mut sources = Vec::with_capacity(new.len());
        for (index, item) in new.iter().enumerate() {
            if old.get(index) == Some(item) {
                sources.push(Some(index));
            } else {
                let indices = displaced_by_text.get_mut(&item.to_string());
                sources.push(indices.and_then(VecDeque::pop_front));
            }
        }
        Self {
            old,
            new,
            sources,
            unmatched_old: displaced_by_text.into_values().flatten().collect(),
        }
    }

    fn unmatched_new(&self) -> Vec<usize> {
        (0..self.new.len())
            .filter(|index| self.sources[*index].is_none())
            .collect()
    }

    fn match_in_order(&mut self) {
        for index in self.unmatched_new() {
            self.sources[index] = self.unmatched_old.pop_first();
        }
    }

    /// The most similar pairs go first and, of those that tie, the ones that moved least.
    fn match_similar(&mut self, defaults: &Table) {
        let mut candidates = Vec::new();
        for new_index in self.unmatched_new() {
            for &old_index in &self.unmatched_old {
                let score = similarity(self.old[old_index], self.new[new_index], defaults);
                if score > 0 {
                    candidates.push(Candidate {
                        old_index,
                        new_index,
                        score,
                    });
                }
            }
        }
        candidates
            .sort_by_key(|pair| (Reverse(pair.score), pair.old_index.abs_diff(pair.new_index)));
        for pair in candidates {
            if self.sources[pair.new_index].is_none() {
                self.sources[pair.new_index] = self.unmatched_old.take(&pair.old_index);
            }
        }
    }

    /// An item at the same index, and not renamed, is one that has had all its values changed.
    fn match_same_index(&mut self) {
        for index in self.unmatched_new() {
            if self.unmatched_old.contains(&index) && !is_renamed(self.old[index], self.new[index])
            {
                self.sources[index] = self.unmatched_old.take(&index);
            }
        }
    }
}

struct Candidate {
    old_index: usize,
    new_index: usize,
    score: usize,
}

/// Scores the values of `old` that are not defaults, and that `new` shares. A renamed item scores
/// nothing unless it shares about half of them.
fn similarity(old: &Table, new: &Table, defaults: &Table) -> usize {
    let mut score = 0;
    let mut shared_count = 0;
    let mut changed_count = 0;
    for (key, value) in old {
        if defaults.get(key) == Some(value) {
            continue;
        }
        if new.get(key) == Some(value) {
            shared_count += 1;
            score += if key == "name" { NAME_SCORE } else { 1 };
        } else {
            changed_count += 1;
        }
    }
    // The one change that is added to the shared values is the name's own.
    if is_renamed(old, new) && shared_count + 1 < changed_count {
        return 0;
    }
    score
}

/// Naming an item that had no name does not count.
fn is_renamed(old: &Table, new: &Table) -> bool {
    !name_of(old).is_empty() && name_of(old) != name_of(new)
}

fn name_of(item: &Table) -> &str {
    item.get("name").and_then(Value::as_str).unwrap_or_default()
}
