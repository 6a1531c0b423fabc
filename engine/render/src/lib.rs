//! Draws a [`Scene`] into a texture. It knows neither the simulation nor egui.
//!
//! A frame is a fixed list of passes: the shadow map; the world, in linear HDR with reversed depth
//! and the camera at the origin; bloom; and the finish, which tone-maps into an `Rgba8Unorm`
//! texture of gamma-encoded colour. Meshes arrive as `Arc`s and are uploaded once for each pointer.

mod camera;
mod device;
mod draws;
mod look;
mod mesh;
mod pipelines;
mod renderer;
mod scene;
mod shaders;
mod targets;
mod uniforms;
mod uploads;

pub use camera::Camera;
pub use device::{Gpu, GpuError, device_descriptor};
pub use look::*;
pub use mesh::{Chunk, Image, Mesh, Part, TerrainMesh, Vertex};
pub use renderer::{Quality, Renderer};
pub use scene::{Blob, GRADIENT_STEPS, Globe, Instance, Line, Pattern, Scene};
pub use shaders::{ShaderError, Shaders};
pub use uniforms::UNIFORM_LAYOUTS;
