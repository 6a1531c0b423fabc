//! What hangs under a floating block: which kind, how deep, and the mesh for its size.

use super::{crag, hull};
use crate::piece_meshes::{FacetColor, Facets, ring};
use apsis_scene::{Mesh, Vertex};
use apsis_sim::{Block, BlockShape, Surface};
use glam::{Vec3, vec3};
use std::sync::Arc;

/// A block that is narrower than these metres is a beam or a post, and has none.
const MIN_WIDTH: f32 = 1.5;
/// Meshes are made for sizes that differ by this factor, so that facets and thrusters are hardly stretched.
const SIZE_RATIO: f32 = std::f32::consts::SQRT_2;
/// The largest mesh is 48 m across, and is stretched over anything larger.
const MAX_SIZE_CLASS: f32 = 10.0;
/// The depth against the block's width, and the most in metres.
const CRAG_DEPTH: f32 = 0.85;
pub(crate) const MAX_UNDERSIDE_DEPTH: f32 = 18.0;
const HULL_DEPTH: f32 = 0.68;
const MAX_HULL_DEPTH: f32 = 10.0;
/// The cell sizes of the levels of detail. They take over when it is about 45 pixels deep, and 7.
const COARSE_CELL: f32 = 0.045;
const DISTANT_CELL: f32 = 0.3;
/// The share of a hull's depth that is not flame.
const DISTANT_HULL_DEPTH: f32 = 0.5;
const DISTANT_COLOR: FacetColor = [210, 210, 210, Vertex::ACCENT];

const ISLAND_ROCK: Vec3 = vec3(0.42, 0.28, 0.24);
const FROZEN_ROCK: Vec3 = vec3(0.2, 0.26, 0.42);
const ICE: Vec3 = vec3(0.2, 0.6, 0.95);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum UndersideKind {
    /// Earth and rock, with roots and vines.
    Island,
    Rock,
    Icicles,
    /// With thrusters.
    Hull,
}

/// Blocks with equal ones share a mesh.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Underside {
    pub kind: UndersideKind,
    is_round: bool,
    /// Along X and Z.
    size_classes: [u8; 2],
}

impl Underside {
    /// `None` if such a block has none, wherever it is.
    pub fn of(block: &Block) -> Option<Self> {
        let kind = match block.surface {
            Surface::Glow | Surface::Lattice => return None,
            _ if block.ice > 0.0 => UndersideKind::Icicles,
            Surface::Snow => UndersideKind::Icicles,
            Surface::Turf => UndersideKind::Island,
            Surface::Stone | Surface::Rock | Surface::Brick | Surface::Concrete | Surface::Sand => {
                UndersideKind::Rock
            }
            Surface::Panel | Surface::Tiles | Surface::Stripes | Surface::Wood | Surface::Metal => {
                UndersideKind::Hull
            }
        };
        let size_class = |size: f32| {
            (size / MIN_WIDTH)
                .log(SIZE_RATIO)
                .round()
                .min(MAX_SIZE_CLASS)
        };
        let is_wide = block.size.x.min(block.size.z) >= MIN_WIDTH;
        (is_wide && block.shape != BlockShape::Sphere).then(|| Self {
            kind,
            is_round: block.shape == BlockShape::Cylinder,
            size_classes: [block.size.x, block.size.z].map(|size| size_class(size) as u8),
        })
    }

    /// In metres, under a block of this size that has all the room it needs.
    pub fn full_depth(self, size: Vec3) -> f32 {
        let width = size.x.min(size.z);
        match self.kind {
            UndersideKind::Hull => (HULL_DEPTH * width).min(MAX_HULL_DEPTH),
            _ => (CRAG_DEPTH * width).min(MAX_UNDERSIDE_DEPTH),
        }
    }

    /// The colour of its rock or its plating.
    pub fn accent(self, block: &Block) -> Vec3 {
        match self.kind {
            UndersideKind::Island => ISLAND_ROCK,
            UndersideKind::Icicles if block.ice > 0.0 => ICE,
            UndersideKind::Icicles => FROZEN_ROCK,
            UndersideKind::Rock | UndersideKind::Hull => block.color.linear(),
        }
    }

    /// It lies from -1 to 1 along X and Z, and hangs from Y = 0 to -1.
    pub(super) fn mesh(self) -> Mesh {
        let [x, z] = self
            .size_classes
            .map(|class| MIN_WIDTH * SIZE_RATIO.powi(class.into()));
        let extent = vec3(x / 2.0, self.full_depth(vec3(x, 0.0, z)), z / 2.0);
        let build = |is_fine: bool| {
            let facets = match self.kind {
                UndersideKind::Hull if is_fine => {
                    hull::hull(extent, self.is_round, &hull::FINE_THRUSTER)
                }
                UndersideKind::Hull => hull::hull(extent, self.is_round, &hull::COARSE_THRUSTER),
                UndersideKind::Island if is_fine => crag::rooted(extent, self.is_round),
                UndersideKind::Island => crag::earthy(extent, self.is_round),
                UndersideKind::Icicles if is_fine => crag::frozen(extent, self.is_round),
                UndersideKind::Rock | UndersideKind::Icicles => crag::bare(extent, self.is_round),
            };
            facets.finish(extent)
        };
        let mut mesh = build(true);
        mesh.add_lod(COARSE_CELL, Arc::new(build(false)));
        let tip = match self.kind {
            UndersideKind::Hull => DISTANT_HULL_DEPTH,
            _ => 1.0,
        };
        mesh.add_lod(DISTANT_CELL, Arc::new(pyramid(tip)));
        mesh
    }
}

/// It points down to a depth, in the accent colour.
fn pyramid(depth: f32) -> Mesh {
    let rim = ring(Vec3::ZERO, 1.0, 4).into_iter();
    let corners: Vec<_> = rim.map(|at| vec3(at.x + at.z, 0.0, at.z - at.x)).collect();
    let mut facets = Facets::default();
    facets.add_band(&corners, &[Vec3::NEG_Y * depth; 4], || DISTANT_COLOR);
    facets.finish(Vec3::ONE)
}
