//! Everything in one picture. It speaks of appearance only.

use crate::{Camera, Image, Look, Mesh, TerrainMesh};
use glam::{Affine3A, UVec2, Vec3, Vec4};
use std::f64::consts::TAU;
use std::sync::Arc;

/// Colours are linear, and may be brighter than white.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub camera: Camera,
    pub look: Look,
    pub view: DebugView,
    /// Seconds of play. Everything that moves by itself follows this, and so rewinds.
    pub time: f64,
    /// The centre and radius of a sun that has a place. With none, the look's is infinitely far off.
    pub sun: Option<(Vec3, f32)>,
    /// The ball in which shadows are drawn.
    pub shadow_center: Vec3,
    pub shadow_radius: f32,
    /// Whether the light treats the first globe as down, and not -Y.
    pub on_planet: bool,
    /// The nearest first.
    pub globes: Vec<Globe>,
    /// The height of an endless flat water.
    pub water: Option<f32>,
    pub instances: Vec<Instance>,
    pub canvas: Canvas,
    pub particles: Vec<Particle>,
    pub lines: Vec<Line>,
    pub blob: Option<Blob>,
    /// From 0 to 1.
    pub frost: f32,
    pub drunk: f32,
    /// A colour over the whole picture, and one from its edges, each with its share.
    pub wash: Vec4,
    pub flash: Vec4,
}

impl Scene {
    /// The angle of something that comes round every `period` seconds. It is exact after any length of play.
    pub fn phase(&self, period: f64) -> f32 {
        ((self.time / period).rem_euclid(1.0) * TAU) as f32
    }

    /// A point that moves `speed` units a second round a large loop.
    pub fn wander(&self, speed: f32) -> Vec3 {
        const RADIUS: f32 = 9.0;
        let angle = self.phase(TAU * f64::from(RADIUS / speed.max(1e-6)));
        Vec3::new(angle.cos(), 0.4 * (2.0 * angle).sin(), angle.sin()) * RADIUS
    }

    pub fn toward_sun(&self, from: Vec3) -> Vec3 {
        self.sun.map_or_else(
            || self.look.light.toward_sun(),
            |(center, _)| (center - from).normalize_or(Vec3::Y),
        )
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum DebugView {
    #[default]
    Lit,
    Normals,
    Depth,
    ShadowMap,
    Wireframe,
}

#[derive(Clone, Debug)]
pub struct Globe {
    pub center: Vec3,
    pub mesh: Arc<TerrainMesh>,
    /// Height runs across it, and latitude down it from south to north. The last row is the sea, by
    /// depth. Alpha is glow.
    pub colors: Arc<Image>,
    /// The radii at its left and right edges.
    pub color_span: (f32, f32),
    /// The most that noise moves a latitude, as a share of the way from pole to pole.
    pub border: f32,
    pub cliff: Vec3,
    /// Radians of slope past which ground is cliff.
    pub cliff_slope: f32,
    /// The sea's radius, or 0.
    pub sea: f32,
    pub sea_depth: f32,
    pub foam: f32,
    pub waves: f32,
    pub glint: f32,
    pub air: Atmosphere,
    pub clouds: CloudShell,
    pub rings: Rings,
    /// From 0 to 1. It tells its clouds and rings from another planet's.
    pub seed: f32,
    /// Its place among the canvas's solids.
    pub paint: Option<u32>,
}

impl Globe {
    /// Whether all of a ball is beyond its horizon from `eye`.
    pub fn hides(&self, center: Vec3, radius: f32, eye: Vec3) -> bool {
        // Flat triangles dip below their corners, down to 0.57 of the radius on a cube.
        let solid = self.mesh.radii.0
            * if self.mesh.chunks.len() > 6 {
                0.99
            } else {
                0.57
            };
        let to_horizon = |distance: f32| (distance * distance - solid * solid).max(0.0).sqrt();
        let furthest_seen = to_horizon(eye.distance(self.center))
            + to_horizon(center.distance(self.center) + radius);
        eye.distance(self.center) > solid && eye.distance(center) - radius > furthest_seen
    }
}

/// Heights are shares of the planet's radius.
#[derive(Clone, Copy, Debug)]
pub struct Atmosphere {
    pub color: Vec3,
    pub density: f32,
    pub height: f32,
    pub haze: f32,
    pub sunset: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct CloudShell {
    pub color: Vec3,
    pub cover: f32,
    pub height: f32,
    pub scale: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Rings {
    pub color: Vec3,
    pub opacity: f32,
    pub axis: Vec3,
    pub radii: (f32, f32),
}

/// Cells along a side of a tile of paint.
pub const TILE: u32 = 16;
/// Row by row, the strength of the first colour, or if negative of the second.
pub type Tile = [i8; (TILE * TILE) as usize];

/// All the paint, as one large texture.
#[derive(Clone, Debug, Default)]
pub struct Canvas {
    pub size: UVec2,
    /// Six for each solid, by axis with the positive side first: the corner and the size of the face, in cells.
    /// A face of axis `a` runs along the two axes that follow `a`.
    pub faces: Arc<Vec<Vec4>>,
    /// Each tile that has paint, by its corner.
    pub tiles: Vec<(UVec2, Arc<Tile>)>,
}

/// A ball or a spark, facing the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    pub position: Vec3,
    pub radius: f32,
    /// From its head to its tail.
    pub tail: Vec3,
    /// With opacity.
    pub color: Vec4,
    /// A spark gives light; a ball is lit.
    pub is_spark: bool,
}

/// One copy of a mesh. All copies of a mesh are drawn in one call.
#[derive(Clone, Debug)]
pub struct Instance {
    pub mesh: Arc<Mesh>,
    pub world_from_model: Affine3A,
    pub tint: Vec3,
    /// The colour of the vertices that are marked [`crate::Vertex::ACCENT`].
    pub accent: Vec3,
    /// A colour of light that covers it, and how much.
    pub stain: Vec4,
    /// For a cube, its place among the canvas's solids.
    pub paint: Option<u32>,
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
        let mesh = mesh.clone();
        let pattern = Pattern::Plain;
        Self {
            mesh,
            world_from_model,
            tint: Vec3::ONE,
            accent: Vec3::ONE,
            stain: Vec4::ZERO,
            paint: None,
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
    /// See-through until it is painted. It needs an opacity under 1.
    Lattice,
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
