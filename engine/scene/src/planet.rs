//! A planet as it is drawn: terrain, sea, atmosphere, clouds and rings.

use crate::bounds::Sphere;
use crate::material::Image;
use crate::terrain_mesh::TerrainMesh;
use glam::Vec3;
use std::ops::Range;
use std::sync::Arc;

/// The rows of a planet's colour table: steps of latitude, and one more for the sea.
pub const COLOR_TABLE_ROWS: u32 = 128;
/// The glow that an alpha of 1 stands for in that table.
pub const MAX_GLOW: f32 = 4.0;

// Flat triangles dip below their corners. These are the shares of the lowest vertex's radius that
// are sure to be inside the terrain: for a fine mesh, and for one that may be as coarse as a cube.
const FINE_OCCLUDER_SCALE: f32 = 0.99;
const COARSE_OCCLUDER_SCALE: f32 = 0.57;

#[derive(Clone, Debug)]
pub struct PlanetInstance {
    pub center: Vec3,
    pub mesh: Arc<TerrainMesh>,
    /// A lookup table of ground colours: height across, and latitude down from south to north. The
    /// last row is the sea, by depth. Alpha is glow.
    pub colors: Arc<Image>,
    /// For a mesh with cover, a row like those for each biome, and then for ash, ice, lava and slippery ice.
    pub cover_colors: Arc<Image>,
    /// The radii at the left and right edges of those tables.
    pub color_radii: Range<f32>,
    /// The most that noise moves a biome's border, as a share of the way from pole to pole.
    pub border: f32,
    /// The colour of cliffs.
    pub cliff_color: Vec3,
    /// Radians of slope past which ground is cliff.
    pub cliff_slope: f32,
    /// 0 if there is no sea.
    pub sea_radius: f32,
    pub sea_depth: f32,
    /// The light that its sea gives off.
    pub sea_glow: Vec3,
    pub foam: f32,
    pub waves: f32,
    pub glint: f32,
    pub atmosphere: Atmosphere,
    pub clouds: CloudLayer,
    pub rings: Rings,
    /// From 0 to 1. It makes the clouds and rings differ from another planet's.
    pub seed: f32,
    /// Its index among the solids of the paint atlas.
    pub paint_index: Option<u32>,
}

impl PlanetInstance {
    /// The radius of typical ground, or of the sea if that is higher.
    pub fn surface_radius(&self) -> f32 {
        self.sea_radius.max(self.mesh.mean_radius)
    }

    /// Horizon culling: whether all of a sphere is behind the planet, seen from `eye`.
    pub fn occludes(&self, center: Vec3, radius: f32, eye: Vec3) -> bool {
        self.occluder().occludes(Sphere { center, radius }, eye)
    }

    /// A sphere that is sure to be inside the ground as it is drawn.
    pub fn occluder(&self) -> Sphere {
        let one_chunk_per_face = self.mesh.chunks.len() <= 6;
        let scale = if one_chunk_per_face {
            COARSE_OCCLUDER_SCALE
        } else {
            FINE_OCCLUDER_SCALE
        };
        Sphere {
            center: self.center,
            radius: self.mesh.min_radius * scale,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Atmosphere {
    pub color: Vec3,
    pub density: f32,
    /// As a share of the planet's radius.
    pub height: f32,
    pub haze: f32,
    pub sunset: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct CloudLayer {
    pub color: Vec3,
    pub cover: f32,
    /// As a share of the planet's radius.
    pub height: f32,
    pub frequency: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Rings {
    pub color: Vec3,
    pub opacity: f32,
    pub axis: Vec3,
    pub inner_radius: f32,
    pub outer_radius: f32,
}
