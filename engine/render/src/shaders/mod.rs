//! WGSL source: resolving includes, adding the constants from Rust, and validating with no GPU.

mod compile;
mod constants;
mod declarations;
mod limits;

pub use compile::{CompiledShader, ShaderError, Shaders};
