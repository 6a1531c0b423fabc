//! Staged moments.
