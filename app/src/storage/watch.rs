//! Learns of files changed by other programs, with no polling.

use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A change is reported once every folder has been quiet for this long, so that neither a file nor
/// a model with its materials is read half written.
const DEBOUNCE_SECONDS: f64 = 0.2;

#[derive(Default)]
pub struct FolderWatcher {
    folders: Vec<PathBuf>,
    /// It watches for as long as it is kept.
    watcher: Option<RecommendedWatcher>,
    has_events: Arc<AtomicBool>,
    /// When to report, by egui's clock.
    due: Option<f64>,
}

impl FolderWatcher {
    /// Watches those of these folders that exist, and returns whether something in one has changed.
    /// Folders are watched rather than files, as text editors save by replacing the file.
    pub fn poll(&mut self, ctx: &egui::Context, mut folders: Vec<PathBuf>) -> bool {
        folders.retain(|folder| folder.is_dir());
        if folders != self.folders {
            self.folders = folders;
            self.restart(ctx);
        }
        let now = ctx.input(|input| input.time);
        if self.has_events.swap(false, Ordering::Relaxed) {
            self.due = Some(now + DEBOUNCE_SECONDS);
        }
        let Some(due) = self.due else { return false };
        if due > now {
            ctx.request_repaint_after_secs((due - now) as f32);
            return false;
        }
        self.due = None;
        true
    }

    /// Where watching fails, as on some network drives, changes are seen only on opening.
    fn restart(&mut self, ctx: &egui::Context) {
        let has_events = self.has_events.clone();
        let ctx = ctx.clone();
        let on_event = move |_| {
            has_events.store(true, Ordering::Relaxed);
            ctx.request_repaint();
        };
        let config = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        self.watcher = RecommendedWatcher::new(on_event, config)
            .inspect_err(|error| log::warn!("files cannot be watched: {error}"))
            .ok();
        if let Some(watcher) = &mut self.watcher {
            for folder in &self.folders {
                if let Err(error) = watcher.watch(folder, RecursiveMode::NonRecursive) {
                    log::warn!("{} cannot be watched: {error}", folder.display());
                }
            }
        }
        // Something may have changed before the watch began.
        self.has_events.store(true, Ordering::Relaxed);
    }
}
