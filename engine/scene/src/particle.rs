//! A particle or a shot, as it is drawn.

use glam::{Vec3, Vec4};

/// A billboard, stretched toward its tail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    pub position: Vec3,
    pub radius: f32,
    /// From its head to the end of its streak.
    pub tail: Vec3,
    /// With opacity.
    pub color: Vec4,
    pub style: ParticleStyle,
}

/// The shape of a particle, and what only some shapes use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParticleStyle {
    pub shape: ParticleShape,
    /// The colour of its middle. With none, it is one colour all through.
    pub core: Option<Vec3>,
    /// The width of its dark outline, in radii.
    pub rim: f32,
    /// In radians. It sets how far a flame has flickered, a blob wobbled or a star turned.
    pub phase: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParticleShape {
    /// Lit and matt.
    Ball,
    /// Emissive, with a halo.
    Spark,
    /// Glossy liquid. With a long tail it breaks into droplets.
    Blob,
    Flame,
    Shard,
    /// An arrowhead on a zigzag.
    Bolt,
    /// The spiky flash of a muzzle or a hit.
    Star,
    Ring,
    /// A cloud of smoke. A core makes it a fireball.
    Puff,
    /// A thin, soft line.
    Streak,
}

impl ParticleShape {
    pub const ALL: [Self; 10] = [
        Self::Ball,
        Self::Spark,
        Self::Blob,
        Self::Flame,
        Self::Shard,
        Self::Bolt,
        Self::Star,
        Self::Ring,
        Self::Puff,
        Self::Streak,
    ];

    pub fn is_lit(self) -> bool {
        matches!(self, Self::Ball | Self::Blob | Self::Puff)
    }
}

impl ParticleStyle {
    /// In one colour, with no outline.
    pub const fn plain(shape: ParticleShape) -> Self {
        Self {
            shape,
            core: None,
            rim: 0.0,
            phase: 0.0,
        }
    }
}

impl Particle {
    pub fn ball(position: Vec3, radius: f32, tail: Vec3, color: Vec4) -> Self {
        Self {
            position,
            radius,
            tail,
            color,
            style: ParticleStyle::plain(ParticleShape::Ball),
        }
    }

    pub fn spark(position: Vec3, radius: f32, tail: Vec3, color: Vec4) -> Self {
        Self {
            style: ParticleStyle::plain(ParticleShape::Spark),
            ..Self::ball(position, radius, tail, color)
        }
    }
}
