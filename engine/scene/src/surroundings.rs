//! What the characters and the sky do to the ground, the water and the air near the eye.

use crate::bounds::Sphere;
use glam::Vec3;

/// Each list has the nearest first, and the renderer draws only the first few.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    pub key_light: Option<KeyLight>,
    /// The feet of whoever may part the grass.
    pub walkers: Vec<Sphere>,
    /// No grass grows in these, so that it does not hide what lies there. All of them count.
    pub clearings: Vec<Sphere>,
    pub ripples: Vec<Ripple>,
    pub divers: Vec<Diver>,
    pub motes: MoteMix,
    /// A storm's dust, which adds this to the density of the look's fog, for each metre.
    pub dust: f32,
}

/// The light of the night side of the planet that the eye is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyLight {
    /// A unit vector.
    pub toward_light: Vec3,
    pub color: Vec3,
    /// How far from the planet's centre it reaches, in metres.
    pub range: f32,
}

/// A ring that spreads over water or paint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ripple {
    pub center: Vec3,
    pub normal: Vec3,
    pub radius: f32,
    /// From 0 to about 1.
    pub height: f32,
}

/// Someone under paint, who shows as a bulge in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Diver {
    /// On the painted surface.
    pub position: Vec3,
    pub normal: Vec3,
    /// A unit vector along that surface.
    pub heading: Vec3,
    /// From 0 to 1 as it goes under.
    pub depth: f32,
    /// From 0 at rest to 1 at full speed.
    pub pace: f32,
    pub color: Vec3,
}

/// What drifts in the air, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoteMix {
    pub pollen: f32,
    pub dust: f32,
    pub snow: f32,
    pub embers: f32,
}
