//! glTF and GLB import.

pub(super) mod builder;
mod faults;
mod geometry;
mod materials;
