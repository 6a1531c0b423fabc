//! glTF and GLB import.

mod builder;
mod faults;
mod geometry;
mod materials;
