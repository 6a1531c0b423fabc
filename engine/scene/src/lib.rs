//! What is drawn, as plain data. This crate knows neither the simulation nor the GPU.
//!
//! A [`Scene`] is everything in one frame: a [`Camera`], a [`Look`] (the lighting and shader
//! parameters that users tune), planets, [`Instance`]s of shared [`Mesh`]es, particles and lines.
//! `apsis-present` builds scenes and `apsis-render` draws them.

mod backdrop_effects;
mod bounds;
mod camera;
mod effects;
mod fight_effects;
mod grid_step;
mod ground_effects;
mod instance;
mod light_effects;
mod liquid_effects;
mod lod;
mod look;
mod material;
mod mesh;
mod paint_atlas;
mod particle;
mod planet;
mod quality;
mod scene;
mod solid_effects;
mod static_batch;
mod surroundings;
mod terrain_mesh;

pub use backdrop_effects::{Props, Skyline, SkylineStyle};
pub use bounds::{Aabb, Sphere};
pub use camera::{Camera, Frustum, NEAR_PLANE, Orthographic, Ray};
pub use effects::{Drunk, Emitter, Frost, Particles};
pub use fight_effects::{Guns, Leaps, Reactions, Shots};
pub use grid_step::round_step;
pub use ground_effects::{Grass, GroundDetail, Motes};
pub use instance::{BlockDetail, Instance, Pattern, PatternShape, SolidStyle};
pub use light_effects::{FarShadows, Grading, Lamps, Occlusion, Planetshine};
pub use liquid_effects::{CloudForm, Lava, Water, WetPaint};
pub use lod::{LodRequest, choose_lods};
pub use look::{Bloom, Clouds, Light, Look, Paint, Shadow, Sky, Sun, Tone};
pub use material::{Image, Material, Sampler, Wrap};
pub use mesh::{Lod, Mesh, Submesh, Vertex};
pub use paint_atlas::{PAINT_TILE_SIZE, PaintAtlas, PaintCells, PaintTile};
pub use particle::{Particle, ParticleShape, ParticleStyle};
pub use planet::{Atmosphere, COLOR_TABLE_ROWS, CloudLayer, MAX_GLOW, PlanetInstance, Rings};
pub use quality::Quality;
pub use scene::{BlobShadow, DebugView, Line, PointLight, Scene};
pub use solid_effects::Solids;
pub use static_batch::StaticBatch;
pub use surroundings::{Diver, KeyLight, MoteMix, Ripple, Surroundings};
pub use terrain_mesh::{
    ChunkVertices, CoverVertex, GpuHandle, TERRAIN_LODS, TerrainChunk, TerrainCluster, TerrainMesh,
    TerrainUploader, TerrainVertex,
};
