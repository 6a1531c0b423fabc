//! Draws a [`Scene`] into a texture. It knows neither the simulation nor egui.
//!
//! A frame is a fixed list of passes: the shadow map; the world, in linear HDR with reversed depth
//! and the camera at the origin; bloom; and the finish, which tone-maps into an `Rgba8Unorm`
//! texture of gamma-encoded colour. Meshes arrive as `Arc`s and are uploaded once for each pointer.

mod device;
mod draws;
mod easel;
mod frame;
mod globes;
mod noise;
mod passes;
mod pipelines;
mod renderer;
mod shaders;
mod stopwatch;
mod sun_view;
mod targets;
mod uniforms;
mod uploads;
mod variants;

pub use apsis_scene::*;
pub use device::{Gpu, GpuError, device_descriptor};
pub use renderer::{Counts, Renderer};
pub use shaders::{ShaderError, Shaders};
pub use stopwatch::{PASSES, PassTimes};
pub use uniforms::UNIFORM_LAYOUTS;
