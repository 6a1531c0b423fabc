//! Sharing a crowded tick's work among cores. The result is the same on any number of them.

use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::{LazyLock, Mutex};

/// They do nothing else, so that a tick never waits behind terrain or an export.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().ok()?.get();
    ThreadPoolBuilder::new()
        .num_threads(cores.clamp(2, 4) - 1)
        .build()
        .ok()
});

/// Runs `work` for each batch of the items, with the place of its first, and joins the answers in order.
/// `load` is how many of the items need work. Helpers are woken only for several batches of those.
pub(crate) fn in_batches<T: Send, A: Send>(
    items: &mut [T],
    (batch, load): (usize, usize),
    work: impl Fn(usize, &mut [T]) -> Vec<A> + Sync,
) -> Vec<A> {
    let Some(helpers) = (load >= 8 * batch).then(|| HELPERS.as_ref()).flatten() else {
        return work(0, items);
    };
    let mut answers: Vec<_> = items.chunks(batch).map(|_| Vec::new()).collect();
    let queue = Mutex::new(items.chunks_mut(batch).zip(&mut answers).enumerate());
    let drain = || {
        for (index, (items, answer)) in std::iter::from_fn(|| queue.lock().ok()?.next()) {
            *answer = work(index * batch, items);
        }
    };
    // This thread starts at once, while the others wake.
    helpers.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| drain());
        drain();
    });
    answers.into_iter().flatten().collect()
}

#[test]
fn shared_work_gives_the_answers_of_unshared_work() {
    let run = |load| {
        let mut items: Vec<_> = (0..1003).collect();
        let answers = in_batches(&mut items, (7, load), |first, items| {
            for item in items.iter_mut() {
                *item *= 3;
            }
            (first..)
                .zip(items.iter().copied())
                .filter(|(_, item)| item % 2 == 0)
                .collect()
        });
        (items, answers)
    };
    assert_eq!(run(1003), run(0));
}
