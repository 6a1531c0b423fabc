//! Finds the objects of a list again after its file has been edited outside. Files hold no ids.

/// The most pairs that are compared in search of objects that have moved within the list.
const MAX_COMPARED_PAIRS: usize = 4_000_000;

/// For each object of `new`, the index in `old` of the one that it is. Equal objects correspond. An
/// edited one is the object that came after the one before it, unless that is still there.
pub(crate) fn match_objects<T: PartialEq>(new: &[T], old: &[T]) -> Vec<Option<usize>> {
    let head = new.iter().zip(old).take_while(|(a, b)| a == b).count();
    let from_end = new[head..].iter().rev().zip(old[head..].iter().rev());
    let tail = from_end.take_while(|(a, b)| a == b).count();
    let new_middle = head..new.len() - tail;
    let old_middle = head..old.len() - tail;

    let mut sources: Vec<_> = (0..head).map(Some).collect();
    sources.resize(new_middle.end, None);
    sources.extend((old_middle.end..old.len()).map(Some));
    let mut is_free: Vec<_> = (0..old.len())
        .map(|index| old_middle.contains(&index))
        .collect();

    if new_middle.len() * old_middle.len() <= MAX_COMPARED_PAIRS {
        for index in new_middle.clone() {
            let is_equal = |source: &usize| is_free[*source] && old[*source] == new[index];
            // Of several equal objects, the one that is still in its place is preferred.
            let in_place = old_middle.contains(&index).then_some(index);
            if let Some(source) = in_place
                .into_iter()
                .chain(old_middle.clone())
                .find(is_equal)
            {
                sources[index] = Some(source);
                is_free[source] = false;
            }
        }
    }

    let mut next = head;
    for source in &mut sources[new_middle] {
        if source.is_none() && is_free.get(next) == Some(&true) {
            *source = Some(next);
            is_free[next] = false;
        }
        if let Some(source) = source {
            next = *source + 1;
        }
    }
    sources
}
