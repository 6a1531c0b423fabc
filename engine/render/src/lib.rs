//! Draws a scene into a texture. It knows neither the simulation nor egui.
//!
//! A frame is a fixed list of passes (`renderer.rs`): the shadow maps; a depth prepass and ambient
//! occlusion; the world, in linear HDR with reversed depth and the camera at the origin; bloom; and
//! the finish, which tone-maps into an `Rgba8Unorm` texture of gamma-encoded colour. Meshes and
//! images arrive as `Arc`s, and each is uploaded once.
//!
//! Users can replace any shader with an edited copy, and keep it across releases. So the names of
//! shader files, entry points and uniform fields are fixed, as is the layout of the uniforms. A
//! constant that both Rust and WGSL need is declared in Rust and listed in `shaders/constants.rs`.

mod bind_groups;
mod buffers;
mod culling;
mod device;
mod effect_values;
mod features;
mod frame_groups;
mod gpu_timer;
mod grass;
mod ground_material_texture;
mod meshes;
mod noise_texture;
mod paint_texture;
mod particle_format;
mod pipeline_builder;
mod pipelines;
mod planets;
mod post_process;
mod procedural_geometry;
mod quads;
mod render_pass;
mod renderer;
mod resource_cache;
mod scene_passes;
mod shaders;
mod shadow_view;
mod sky;
mod spatial_chunks;
mod static_instances;
mod targets;
mod terrain_buffers;
mod uniform_values;
mod uniforms;
mod vertex_formats;
mod volume_texture;

pub use device::{Gpu, GpuError, device_descriptor};
pub use gpu_timer::{PASSES, PassTimes};
pub use renderer::{RenderStats, Renderer};
pub use shaders::{CompiledShader, ShaderError, Shaders};
pub use uniforms::{UNIFORM_LAYOUTS, UniformLayout};
