//! One placed copy of a mesh, with its material.

use crate::mesh::Mesh;
use glam::{Affine3A, Vec3, Vec4};
use std::sync::Arc;

/// One copy of a mesh. All copies of a mesh are drawn in one instanced call.
#[derive(Clone, Debug)]
pub struct Instance {
    pub mesh: Arc<Mesh>,
    pub world_from_model: Affine3A,
    pub tint: Vec3,
    /// The colour of the vertices that are marked [`crate::Vertex::ACCENT`].
    pub accent: Vec3,
    /// A colour blended over the lit result, with the blend factor in `w`.
    pub overlay: Vec4,
    /// For a paintable block, its index among the solids of the paint atlas.
    pub paint_index: Option<u32>,
    /// Under 1 it is transparent, and casts no shadow.
    pub opacity: f32,
    pub glow: f32,
    /// The strength of highlights and rim light, from 0 to 1.
    pub gloss: f32,
    pub pattern: Pattern,
    /// But for its holds, it shows only with a pattern.
    pub detail: BlockDetail,
    /// Casts a shadow but is not drawn, like the player's body in first person.
    pub shadow_only: bool,
    /// False for a far backdrop, whose shadow would fall across the level.
    pub casts_shadow: bool,
}

impl Instance {
    pub fn new(mesh: &Arc<Mesh>, world_from_model: Affine3A) -> Self {
        Self {
            mesh: mesh.clone(),
            world_from_model,
            tint: Vec3::ONE,
            accent: Vec3::ONE,
            overlay: Vec4::ZERO,
            paint_index: None,
            opacity: 1.0,
            glow: 0.0,
            gloss: 0.2,
            pattern: Pattern::Plain,
            detail: BlockDetail::default(),
            shadow_only: false,
            casts_shadow: true,
        }
    }
}

/// A procedural texture for a shape that fills the cube from -1 to 1. It is sized in metres, whatever the scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    Plain,
    Panel,
    Tiles,
    Stone,
    Turf,
    Stripes,
    Lamp,
    /// Transparent until it is painted. It needs an opacity under 1.
    Lattice,
    Wood,
    Metal,
    Brick,
    Rock,
    Concrete,
    Sand,
    Snow,
}

impl Pattern {
    /// The style that it is drawn in when a look has none. `None` if it has a flat version.
    pub fn fallback_style(self) -> Option<SolidStyle> {
        let has_flat_version = self as u8 <= Self::Lattice as u8;
        (!has_flat_version).then_some(SolidStyle {
            bevel: 0.0,
            trim: 1.0,
            relief: 0.0,
            wear: 0.0,
        })
    }
}

/// What a pattern is laid on, and the finishes that go over it. The default is a plain box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BlockDetail {
    pub shape: PatternShape,
    /// With one the pattern is drawn as a material, by `materials.wgsl`, and without it flat, by `patterns.wgsl`.
    pub style: Option<SolidStyle>,
    /// Of a conveyor's belt, in metres a second toward -Z.
    pub belt_speed: f32,
    pub is_ice: bool,
    /// Climbing holds are drawn on its walls. This needs no pattern.
    pub has_holds: bool,
    /// If it is cracked: from 0 while it is left alone to 1 as it gives way.
    pub strain: Option<f32>,
}

impl BlockDetail {
    pub fn has_finish(&self) -> bool {
        self.belt_speed != 0.0 || self.is_ice || self.has_holds || self.strain.is_some()
    }
}

/// How a material is drawn. Each value is that of the same name in [`crate::Solids`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SolidStyle {
    pub bevel: f32,
    pub trim: f32,
    pub relief: f32,
    pub wear: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PatternShape {
    #[default]
    Box,
    Wedge,
    /// Of this many steps.
    Stairs(u32),
    Cylinder,
    Sphere,
}

impl PatternShape {
    /// What shaders know it by.
    pub const fn number(self) -> u32 {
        match self {
            Self::Box => 0,
            Self::Wedge => 1,
            Self::Stairs(_) => 2,
            Self::Cylinder => 3,
            Self::Sphere => 4,
        }
    }
}
