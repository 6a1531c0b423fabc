//! The stored form of an edit that adds, deletes or reorders the items of a list.
//!
//! It is words with spaces between, in the order of the new list. `3..7` is the items that were at 3,
//! 4, 5 and 6, and `new` is one more with every value at its default. A table that a file may leave
//! out is a list of one or none.

use apsis_params::{Field, Params, Slot, find};

const NEW: &str = "new";

/// `sources` has each item's earlier index, or `None` for a new one.
pub(super) fn to_text(sources: &[Option<usize>]) -> String {
    let is_run =
        |a: &Option<usize>, b: &Option<usize>| a.is_some_and(|index| *b == Some(index + 1));
    let words: Vec<String> = sources
        .chunk_by(is_run)
        .map(|run| match run[0] {
            Some(first) => format!("{first}..{}", first + run.len()),
            None => NEW.to_owned(),
        })
        .collect();
    words.join(" ")
}

/// Rearranges the list at a dotted key.
pub(super) fn apply(params: &mut dyn Params, key: &str, text: &str) -> Result<(), String> {
    match find(params, key) {
        Some(Field {
            spec,
            slot: Slot::List(list),
        }) => {
            let sources = parse(text, list.count(), *spec.limits.end() as usize)?;
            list.rearrange(&sources);
        }
        Some(Field {
            slot: Slot::Optional(optional),
            ..
        }) => {
            let count = usize::from(optional.table().is_some());
            match parse(text, count, 1)?.first() {
                Some(Some(_)) => {}
                Some(None) => optional.table_or_default().reset(),
                None => optional.remove(),
            }
        }
        _ => return Err("it is not a list".to_owned()),
    }
    Ok(())
}

fn parse(text: &str, old_count: usize, max_count: usize) -> Result<Vec<Option<usize>>, String> {
    let mut sources = Vec::new();
    let mut is_used = vec![false; old_count];
    for word in text.split_whitespace() {
        if word == NEW {
            sources.push(None);
        } else {
            let range = parse_range(word).ok_or("its items are written as `3..7` or `new`")?;
            let Some(used) = is_used.get_mut(range.clone()) else {
                return Err(format!(
                    "it has {old_count} items, so none are at {range:?}"
                ));
            };
            if used.contains(&true) {
                return Err(format!("an item at {range:?} is listed twice"));
            }
            used.fill(true);
            sources.extend(range.map(Some));
        }
        if sources.len() > max_count {
            return Err(format!("the limit is {max_count} items"));
        }
    }
    Ok(sources)
}

fn parse_range(word: &str) -> Option<std::ops::Range<usize>> {
    let (start, end) = word.split_once("..")?;
    Some(start.parse().ok()?..end.parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_items_are_written_short_and_read_back() {
        let sources = [Some(0), Some(1), Some(2), None, None, Some(5), Some(4)];
        assert_eq!(to_text(&sources), "0..3 new new 5..6 4..5");
        assert_eq!(parse(&to_text(&sources), 6, 7).unwrap(), sources);
        assert_eq!(parse("", 6, 7).unwrap(), []);
    }

    #[test]
    fn items_that_cannot_be_had_are_refused() {
        for (text, reason) in [
            ("0..7", "none are at 0..7"),
            ("4..2", "none are at 4..2"),
            ("0..99999999999", "none are at"),
            ("0..3 2..4", "listed twice"),
            ("0..6 new new", "the limit is 7"),
            ("three", "are written as"),
        ] {
            let message = parse(text, 6, 7).unwrap_err();
            assert!(message.contains(reason), "{text}: {message}");
        }
    }
}
