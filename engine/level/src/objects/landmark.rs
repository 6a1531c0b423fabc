//! A large structure to steer by.

use super::definition::{LevelObject, name_or_number};
use super::handle::{Handle, HandleBounds};
use super::tags::Tags;
use crate::collision::CollisionMeshes;
use apsis_params::{Choice, Params};
use glam::{Vec3, vec3};

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Landmark {
    /// What the editor's list and reports call it.
    #[param(sparse)]
    pub name: String,
    /// What it is.
    pub kind: LandmarkKind,
    /// The ground under its middle.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
    /// The heading, to the right of -Z.
    #[param(unit = "°", limits = -3600.0..=3600.0, slider = -180.0..=180.0)]
    pub facing: f32,
    /// How tall it is.
    #[param(default = 4.0, unit = "m", limits = 0.5..=200.0, slider = 2.0..=40.0)]
    pub size: f32,
    #[param(flatten)]
    pub tags: Tags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
pub enum LandmarkKind {
    #[default]
    Wreck,
    Hive,
}

impl LevelObject for Landmark {
    fn name(&self, number: usize, _handle: usize) -> String {
        name_or_number(&self.name, "Landmark", number)
    }

    fn handle(&self, _index: usize) -> Handle {
        Handle::at(self.position).with_facing(self.facing)
    }

    fn set_handle(&mut self, _index: usize, handle: Handle) {
        self.position = handle.position;
        self.facing = handle.facing;
    }

    fn bounds(&self, _handle: usize, _meshes: &CollisionMeshes) -> HandleBounds {
        HandleBounds::Standing(vec3(1.0, 1.0, 1.0) * self.size)
    }

    fn tags(&self) -> &Tags {
        &self.tags
    }

    fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }
}
