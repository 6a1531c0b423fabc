//! Tells how far long work has got, on standard error. Quick work shows nothing.

use std::sync::Mutex;
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_secs(2);

pub struct Progress {
    last_shown: Mutex<Instant>,
}

impl Progress {
    pub fn start() -> Self {
        Self {
            last_shown: Mutex::new(Instant::now()),
        }
    }

    /// `share` is from 0 to 1.
    pub fn show(&self, doing: &str, share: f32) {
        if let Ok(mut last_shown) = self.last_shown.try_lock()
            && last_shown.elapsed() >= INTERVAL
        {
            *last_shown = Instant::now();
            eprintln!("{doing}: {:.0}%", 100.0 * share);
        }
    }
}
