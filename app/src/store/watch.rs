//! Hears of files changed by other programs, with no polling.

use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Seconds of quiet before a change is reported, so that a file is not read half written.
const SETTLE: f64 = 0.2;

#[derive(Default)]
pub struct Watch {
    folders: Vec<PathBuf>,
    _watcher: Option<RecommendedWatcher>,
    stirred: Arc<AtomicBool>,
    due: Option<f64>,
}

impl Watch {
    /// Watches those of these folders that exist, and says whether something in one has changed.
    /// Folders are watched rather than files, as text editors save by replacing the file.
    pub fn changed(&mut self, ctx: &egui::Context, mut folders: Vec<PathBuf>) -> bool {
        folders.retain(|folder| folder.is_dir());
        if folders != self.folders {
            let stirred = self.stirred.clone();
            let waker = ctx.clone();
            let hear = move |_| {
                stirred.store(true, Ordering::Relaxed);
                waker.request_repaint();
            };
            // Where watching fails, as on some network drives, changes are seen on opening.
            let mut watcher = RecommendedWatcher::new(
                hear,
                notify::Config::default().with_event_kinds(EventKindMask::CORE),
            )
            .ok();
            for folder in &folders {
                watcher
                    .as_mut()
                    .and_then(|watcher| watcher.watch(folder, RecursiveMode::NonRecursive).ok());
            }
            self._watcher = watcher;
            self.folders = folders;
            self.stirred.store(true, Ordering::Relaxed);
        }
        let now = ctx.input(|input| input.time);
        if self.stirred.swap(false, Ordering::Relaxed) {
            self.due = Some(now + SETTLE);
        }
        if let Some(due) = self.due.filter(|due| *due > now) {
            ctx.request_repaint_after_secs((due - now) as f32);
        }
        self.due.take_if(|due| *due <= now).is_some()
    }
}
