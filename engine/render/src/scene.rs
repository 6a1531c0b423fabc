//! Everything in one picture. It speaks of appearance only.

use crate::{Camera, Look, Mesh, TerrainMesh};
use glam::{Affine3A, Vec3, Vec4};
use std::sync::Arc;

pub const GRADIENT_STEPS: usize = 128;

/// Colours are linear, and may be brighter than white.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub camera: Camera,
    pub look: Look,
    /// Seconds of play. Everything that moves by itself follows this, and so rewinds.
    pub time: f64,
    /// The ball in which shadows are drawn.
    pub shadow_center: Vec3,
    pub shadow_radius: f32,
    /// The centre of the planet that the light treats as down. With none, down is -Y.
    pub down_toward: Option<Vec3>,
    pub globes: Vec<Globe>,
    pub instances: Vec<Instance>,
    pub lines: Vec<Line>,
    pub blob: Option<Blob>,
}

#[derive(Clone, Debug)]
pub struct Globe {
    pub center: Vec3,
    pub mesh: Arc<TerrainMesh>,
    pub gradient: [Vec3; GRADIENT_STEPS],
    pub cliff: Vec3,
    /// Radians of slope past which ground is cliff.
    pub cliff_slope: f32,
}

/// One copy of a mesh. All copies of a mesh are drawn in one call.
#[derive(Clone, Debug)]
pub struct Instance {
    pub mesh: Arc<Mesh>,
    pub world_from_model: Affine3A,
    pub tint: Vec3,
    /// Under 1 it is see-through, and casts no shadow.
    pub opacity: f32,
    pub glow: f32,
    /// The strength of highlights and rim light, from 0 to 1.
    pub gloss: f32,
    pub pattern: Pattern,
    /// Casts its shadow and is not seen, like the player's own body in first person.
    pub shadow_only: bool,
}

impl Instance {
    pub fn new(mesh: &Arc<Mesh>, world_from_model: Affine3A) -> Self {
        let (mesh, pattern) = (mesh.clone(), Pattern::Plain);
        Self {
            mesh,
            world_from_model,
            tint: Vec3::ONE,
            opacity: 1.0,
            glow: 0.0,
            gloss: 0.2,
            pattern,
            shadow_only: false,
        }
    }
}

/// A texture that the shader draws on a cube spanning -1 to 1, at its scaled size in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    Plain,
    Panel,
    Tiles,
    Stone,
    Turf,
    Stripes,
    Lamp,
}

/// A line of even width on the screen, with round ends. With no length it is a dot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub from: Vec3,
    pub to: Vec3,
    pub color: Vec4,
    /// In points.
    pub width: f32,
    /// The share of its opacity that shows through what is in front of it.
    pub through: f32,
}

/// The dark spot straight below a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blob {
    pub center: Vec3,
    pub radius: f32,
}
