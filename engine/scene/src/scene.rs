//! Everything that is drawn in one frame.

use crate::bounds::Sphere;
use crate::camera::Camera;
use crate::instance::Instance;
use crate::look::Look;
use crate::paint_atlas::PaintAtlas;
use crate::particle::Particle;
use crate::planet::PlanetInstance;
use crate::static_batch::StaticBatch;
use crate::surroundings::Surroundings;
use glam::{Vec3, Vec4};

/// Colours are linear, and may be brighter than white.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub camera: Camera,
    pub look: Look,
    pub debug_view: DebugView,
    /// Seconds of play. Every shader animation depends on this alone, so it rewinds with the game.
    pub time: f64,
    /// A sun with a position. Without one, the sun is infinitely far away, where the look puts it.
    pub sun: Option<Sphere>,
    /// The centre of the sphere in which shadows are drawn.
    pub shadow_center: Vec3,
    pub shadow_radius: f32,
    /// Whether lighting takes down to be toward the first planet, rather than -Y.
    pub on_planet: bool,
    /// The nearest first.
    pub planets: Vec<PlanetInstance>,
    /// The height of an endless plane of water.
    pub water: Option<f32>,
    pub instances: Vec<Instance>,
    pub static_batch: StaticBatch,
    pub paint_atlas: PaintAtlas,
    pub particles: Vec<Particle>,
    /// Only the few that matter most to the view are drawn.
    pub lights: Vec<PointLight>,
    pub surroundings: Surroundings,
    pub lines: Vec<Line>,
    pub blob_shadow: Option<BlobShadow>,
    /// The strength of the frost effect, from 0 to 1.
    pub frost: f32,
    /// The strength of the drunk effect, from 0 to 1.
    pub drunk: f32,
    /// A colour blended over the whole screen, with the blend factor in `w`.
    pub screen_tint: Vec4,
    /// A colour blended in from the edges of the screen, with the blend factor in `w`.
    pub edge_flash: Vec4,
}

impl Scene {
    /// The planet that lighting takes down to be toward.
    pub fn planet_underfoot(&self) -> Option<&PlanetInstance> {
        self.planets.first().filter(|_| self.on_planet)
    }

    pub fn up_at(&self, point: Vec3) -> Vec3 {
        match self.planet_underfoot() {
            Some(planet) => (point - planet.center).normalize_or(Vec3::Y),
            None => Vec3::Y,
        }
    }

    pub fn toward_sun(&self, from: Vec3) -> Vec3 {
        match self.sun {
            Some(sun) => (sun.center - from).normalize_or(Vec3::Y),
            None => self.look.light.toward_sun(),
        }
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

/// A light that shines all round and casts no shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointLight {
    pub position: Vec3,
    /// Metres at which it has faded to nothing.
    pub range: f32,
    /// At 1 it is as bright as the sun from close by.
    pub color: Vec3,
}

/// A line of constant width on the screen, with round ends. With no length it is a dot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub from: Vec3,
    pub to: Vec3,
    pub color: Vec4,
    /// In points.
    pub width: f32,
    /// The share of its opacity that it keeps where something is in front of it.
    pub occluded_opacity: f32,
}

/// The dark spot straight below a character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlobShadow {
    pub center: Vec3,
    pub radius: f32,
}
