//! Spreads a busy tick's work over several cores. The result is the same on any number of them.

use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::{LazyLock, Mutex};

/// The most threads that work on a tick, counting the caller's.
const MAX_THREADS: usize = 4;
/// With fewer batches of work than this, waking the workers costs more than it saves.
const MIN_PARALLEL_BATCHES: usize = 8;

/// A pool for ticks alone, so that a tick never waits behind terrain generation or an export.
static WORKERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().ok()?.get();
    let workers = cores.clamp(2, MAX_THREADS) - 1;
    ThreadPoolBuilder::new().num_threads(workers).build().ok()
});

/// Runs `work` on batches of `items`, and concatenates the outputs in the order of the items.
///
/// `work` gets the index of a batch's first item, and the batch. `active_items` is how many of the
/// items need any work: if they are few, all of `items` is one batch on the calling thread.
pub(crate) fn flat_map_batches<Item: Send, Output: Send>(
    items: &mut [Item],
    batch_size: usize,
    active_items: usize,
    work: impl Fn(usize, &mut [Item]) -> Vec<Output> + Sync,
) -> Vec<Output> {
    if active_items < MIN_PARALLEL_BATCHES * batch_size {
        return work(0, items);
    }
    let Some(workers) = WORKERS.as_ref() else {
        return work(0, items);
    };
    let mut outputs: Vec<_> = items.chunks(batch_size).map(|_| Vec::new()).collect();
    let queue = Mutex::new(items.chunks_mut(batch_size).zip(&mut outputs).enumerate());
    let next_batch = || queue.lock().ok()?.next();
    let drain_queue = || {
        while let Some((index, (batch, output))) = next_batch() {
            *output = work(index * batch_size, batch);
        }
    };
    // The calling thread starts at once, while the workers wake.
    workers.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| drain_queue());
        drain_queue();
    });
    outputs.into_iter().flatten().collect()
}

#[test]
fn parallel_batches_give_the_same_result_as_one_thread() {
    let triple_and_list_even = |first_index: usize, batch: &mut [i32]| {
        let mut even = Vec::new();
        for (index, item) in (first_index..).zip(batch) {
            *item *= 3;
            if *item % 2 == 0 {
                even.push((index, *item));
            }
        }
        even
    };
    let run = |active_items| {
        let mut items: Vec<_> = (0..1003).collect();
        let outputs = flat_map_batches(&mut items, 7, active_items, triple_and_list_even);
        (items, outputs)
    };
    assert_eq!(run(1003), run(0));
}
