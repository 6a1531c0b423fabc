//! A small modelling kit: primitives, edits that chain on them, and an OBJ writer.
//!
//! Y is up and models face -Z. Points are `[x, y, z]`, and angles are in degrees.

mod material;
mod model;
mod normals;
mod obj;
mod shape;

pub use material::{ACCENT, BONE, DARK, Material, SHADE, STEEL, WHITE};
pub use model::{Detail, Model};
pub use obj::ObjFile;
pub use shape::sin_cos;
