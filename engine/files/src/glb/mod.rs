//! Writes binary glTF. The exports of planets and of levels both build on it.

mod document;
mod geometry;
mod model;

pub(crate) use document::Document;
pub(crate) use model::ModelWriter;
#[allow(unused_imports, reason = "the Godot export calls it")]
pub(crate) use model::model_glb;
