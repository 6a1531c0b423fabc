//! Draws a [`Scene`] into a texture. It knows neither the simulation nor egui.
//!
//! A frame is a fixed list of passes: the shadow map; the world, in linear HDR with reversed depth
//! and the camera at the origin; bloom; and the finish, which tone-maps into an `Rgba8Unorm`
//! texture of gamma-encoded colour. Meshes arrive as `Arc`s and are uploaded once for each pointer.

mod camera;
mod device;
mod draws;
mod easel;
mod effects;
mod frame;
mod globes;
mod lod;
mod look;
mod mesh;
mod noise;
mod passes;
mod pipelines;
mod quality;
mod renderer;
mod scene;
mod shaders;
mod stopwatch;
mod sun_view;
mod targets;
mod uniforms;
mod uploads;
mod variants;

pub use camera::Camera;
pub use device::{Gpu, GpuError, device_descriptor};
pub use effects::{Drunk, Emitter, Frost, Particles};
pub use look::*;
pub use mesh::{Chunk, Image, Mesh, Part, TerrainMesh, TerrainVertex, Vertex};
pub use quality::Quality;
pub use renderer::{Counts, Renderer};
pub use scene::*;
pub use shaders::{ShaderError, Shaders};
pub use stopwatch::{PASSES, PassTimes};
pub use uniforms::UNIFORM_LAYOUTS;
pub use uploads::Sent;
