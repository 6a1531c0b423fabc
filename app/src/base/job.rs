//! Runs slow work off the UI thread. Replacing a job with a newer one cancels it.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, mpsc};

/// Work on a thread of its own, which sends results as it gets them. Dropping it cancels the work.
pub struct Job<T> {
    results: mpsc::Receiver<T>,
    shared: Arc<Shared>,
    finished: bool,
}

#[derive(Default)]
struct Shared {
    cancelled: AtomicBool,
    /// The bits of an `f32`.
    progress: AtomicU32,
}

/// What the work sends its results and its progress through.
pub struct Reporter<T> {
    results: mpsc::Sender<T>,
    shared: Arc<Shared>,
    ctx: egui::Context,
}

impl<T: Send + 'static> Job<T> {
    /// The window is woken for each result, and when the work ends.
    pub fn start(ctx: &egui::Context, work: impl FnOnce(&Reporter<T>) + Send + 'static) -> Self {
        let (sender, results) = mpsc::channel();
        let shared = Arc::<Shared>::default();
        let ctx = ctx.clone();
        let reporter = Reporter {
            results: sender,
            shared: shared.clone(),
            ctx: ctx.clone(),
        };
        std::thread::spawn(move || {
            work(&reporter);
            drop(reporter);
            ctx.request_repaint();
        });
        Self {
            results,
            shared,
            finished: false,
        }
    }

    /// The next result that has arrived.
    pub fn poll(&mut self) -> Option<T> {
        let result = self.results.try_recv();
        self.finished = matches!(result, Err(mpsc::TryRecvError::Disconnected));
        result.ok()
    }

    /// The newest result that has arrived.
    pub fn latest(&mut self) -> Option<T> {
        std::iter::from_fn(|| self.poll()).last()
    }

    /// Blocks until the work has ended.
    pub fn wait(self) {
        while self.results.recv().is_ok() {}
    }

    /// Whether the work has ended and every result has been taken.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    pub fn progress(&self) -> f32 {
        f32::from_bits(self.shared.progress.load(Ordering::Relaxed))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }
}

impl<T> Reporter<T> {
    pub fn send(&self, result: T) {
        if self.results.send(result).is_ok() {
            self.ctx.request_repaint();
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.shared.cancelled.load(Ordering::Relaxed)
    }

    /// Reports how far the work is, from 0 to 1. Returns whether to go on.
    pub fn advance(&self, progress: f32) -> bool {
        self.shared
            .progress
            .store(progress.to_bits(), Ordering::Relaxed);
        !self.is_cancelled()
    }
}
