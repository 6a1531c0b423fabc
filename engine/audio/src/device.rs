//! An audio output that can report its own failure.

use kira::backend::Backend;
use kira::backend::cpal::CpalBackend;
use kira::backend::cpal::cpal::ErrorKind;

pub trait Device: Backend<Settings: Default> {
    /// Whether it has stopped working since the last call.
    fn has_failed(&mut self) -> bool;
}

impl Device for CpalBackend {
    fn has_failed(&mut self) -> bool {
        let mut failed = false;
        while let Some(error) = self.pop_error() {
            // The stream recovers from a buffer underrun by itself.
            if error.kind() != ErrorKind::Xrun {
                failed = true;
            }
        }
        failed
    }
}
