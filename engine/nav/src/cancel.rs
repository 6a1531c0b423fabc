//! Cancelling a slow search.

/// A search calls it now and then, and gives up once it returns true.
pub type CancelCheck<'a> = &'a (dyn Fn() -> bool + Sync);
