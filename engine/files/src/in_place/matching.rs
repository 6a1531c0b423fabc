//! Tells which of a list's earlier items each present one is.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use toml::Table;

/// Past this many pairs of changed items, they are taken to be in the order that they were.
const MOST_PAIRS: usize = 250_000;

/// For each new item, the old one that it is, or is an edit of.
pub(super) fn sources(old: &[&Table], new: &[&Table], defaults: &Table) -> Vec<Option<usize>> {
    let mut unchanged = BTreeMap::<_, VecDeque<_>>::new();
    for (index, item) in old
        .iter()
        .enumerate()
        .filter(|(index, item)| new.get(*index) != Some(item))
    {
        unchanged
            .entry(item.to_string())
            .or_default()
            .push_back(index);
    }
    let same = |(index, item): (usize, &&Table)| {
        if old.get(index) == Some(item) {
            Some(index)
        } else {
            unchanged.get_mut(&item.to_string())?.pop_front()
        }
    };
    let mut sources: Vec<_> = new.iter().enumerate().map(same).collect();

    let mut unclaimed: BTreeSet<_> = unchanged.into_values().flatten().collect();
    let changed: Vec<_> = (0..new.len())
        .filter(|index| sources[*index].is_none())
        .collect();
    let is_too_many = unclaimed.len() * changed.len() > MOST_PAIRS;
    if !is_too_many {
        let mut pairs: Vec<_> = changed
            .iter()
            .flat_map(|to| unclaimed.iter().map(|from| (*from, *to)))
            .collect();
        let likeness = |(from, to): &(usize, usize)| likeness(old[*from], new[*to], defaults);
        pairs.retain(|pair| likeness(pair) > 0);
        pairs.sort_by_cached_key(|pair| {
            (std::cmp::Reverse(likeness(pair)), pair.0.abs_diff(pair.1))
        });
        for (from, to) in pairs {
            if sources[to].is_none() && unclaimed.remove(&from) {
                sources[to] = Some(from);
            }
        }
    }
    for index in changed {
        // What stands where it did, and has no other name, has had everything changed.
        let is_in_place = unclaimed.contains(&index) && !have_other_names(old[index], new[index]);
        if sources[index].is_none() && (is_in_place || is_too_many) {
            sources[index] = if is_too_many {
                unclaimed.pop_first()
            } else {
                unclaimed.take(&index)
            };
        }
    }
    sources
}

fn have_other_names(old: &Table, new: &Table) -> bool {
    let [old, new] = [old, new].map(|item| {
        item.get("name")
            .and_then(toml::Value::as_str)
            .unwrap_or_default()
    });
    !old.is_empty() && old != new
}

/// How many values two items share that are not defaults. A name counts for more than all the rest, and one with
/// another name has to share most of them.
fn likeness(old: &Table, new: &Table, defaults: &Table) -> usize {
    let own = old
        .iter()
        .filter(|(key, value)| defaults.get(*key) != Some(value));
    let (shared, changed): (Vec<_>, Vec<_>) =
        own.partition(|(key, value)| new.get(*key) == Some(value));
    if have_other_names(old, new) && shared.len() + 1 < changed.len() {
        return 0;
    }
    shared
        .iter()
        .map(|(key, _)| if *key == "name" { 100 } else { 1 })
        .sum()
}
