//! Turns a World into a Scene and into sound cues: cameras, animation, particles and gizmos.
//!
//! Each frame, the caller interpolates the world between two ticks (`interpolation.rs`), updates
//! the camera rig (`camera/`), and builds a scene from both and from the mesh library
//! (`assemble.rs`). The editor then adds its gizmos to the same builder (`gizmos.rs`).
//!
//! | To change | Edit |
//! |---|---|
//! | How a level object looks | Its file in `objects/`, listed in `objects/mod.rs` |
//! | How a move poses the body and the camera | Its file in `poses/`, listed in `poses/mod.rs` |
//! | The particles of an event | `event_particles.rs`, or for a move `move_particles.rs` |
//! | The sound of an event | `audio_cues.rs` |
//! | Footsteps and ambience | `audio_cues/` |
//! | The shape of a shot | `projectiles/style.rs` |
//! | The night's light, motes and wakes | `environment/` |
//! | A staged moment | Its file in `cutscene/` |
//! | A built-in mesh | `mesh_library.rs` |

mod assemble;
mod audio_cues;
mod block_meshes;
mod block_outline;
mod box_batch;
mod builder;
mod camera;
mod characters;
mod color;
pub mod cutscene;
mod easing;
mod environment;
mod event_particles;
mod flat_look;
mod gizmos;
mod interpolation;
mod level_cache;
mod mesh_library;
mod minimap;
mod move_particles;
mod objects;
mod paint_atlas;
mod paint_sample;
mod particles;
mod piece_meshes;
mod planet;
mod planet_names;
mod poses;
mod primitives;
mod projectiles;
mod pyrotechnics;
mod ruler;
mod shadows;
mod ship_meshes;
mod simultaneous;
mod skyline_kit;
mod text_meshes;

pub use assemble::EXPEDITION_SUN;
pub use audio_cues::{Footsteps, ambience, cue, listener, music};
pub use block_meshes::BlockMeshes;
pub use builder::{Label, SceneBuilder};
pub use camera::{Aim, CameraMode, CameraRig, FlatView, LookOffset};
pub use color::GizmoColor;
pub use gizmos::box_edges;
pub use interpolation::{InterpolatedState, Pose};
pub use mesh_library::MeshLibrary;
pub use minimap::{Minimap, MinimapGround};
pub use objects::object_parts;
pub use particles::ParticleBurst;
pub use planet::{MeshedTerrain, PlanetRenderData, TerrainDetail, color_table, cover_color_table};
pub use planet_names::{planet_name, stage_name};
pub use ruler::Ruler;

#[cfg(test)]
mod block_tests;
#[cfg(test)]
mod piece_tests;
#[cfg(test)]
mod tests;
