//! The limits on the size of one model. Those on its images are in `textures.rs`.

pub(super) const MAX_INTEGER_DIGITS: usize = 9;
/// The largest magnitude of a coordinate. Beyond it, an `f32` cannot hold a triangle's area.
pub(super) const MAX_MAGNITUDE: f64 = 10_u64.pow(MAX_INTEGER_DIGITS as u32) as f64;

/// The most that fit in 256 MB, the largest buffer that every GPU accepts.
pub(super) const MAX_VERTICES: u64 = 7_000_000;

pub(super) const MAX_OBJ_MB: u64 = 300;
pub(super) const MAX_OBJ_TRIANGLES: u64 = 2_000_000;

/// These leave room for an exported planet at the highest resolution, with its sea. The size is
/// that of the file, and also that of all its buffers together.
pub(super) const MAX_GLTF_MB: u64 = 500;
pub(super) const MAX_GLTF_TRIANGLES: u64 = 13_000_000;

/// The message for a model with more of `what` than `limit`.
pub(super) fn too_many(what: &str, limit: u64) -> String {
    format!("has more than the limit of {limit} {what}; simplify it")
}
