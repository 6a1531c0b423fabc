//! Writes binary glTF. The exports of planets and of levels both build on it.

mod document;
mod geometry;
mod model;

pub(crate) use document::Document;
pub(crate) use model::ModelWriter;
pub(crate) use model::model_glb;
