//! Where a team comes back to in a match.

use super::definition::{LevelObject, name_or_number};
use super::handle::{Handle, HandleBounds};
use super::tags::Tags;
use crate::collision::CollisionMeshes;
use crate::team::Team;
use apsis_params::Params;
use glam::{Vec3, vec3};

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Base {
    /// What the editor's list and reports call it.
    #[param(sparse)]
    pub name: String,
    /// Whose it is.
    pub team: Team,
    /// Where that team comes back to.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
    /// The heading, to the right of -Z.
    #[param(unit = "°", limits = -3600.0..=3600.0, slider = -180.0..=180.0)]
    pub facing: f32,
    #[param(flatten)]
    pub tags: Tags,
}

impl LevelObject for Base {
    fn name(&self, number: usize, _handle: usize) -> String {
        name_or_number(&self.name, "Base", number)
    }

    fn handle(&self, _index: usize) -> Handle {
        Handle::at(self.position).with_facing(self.facing)
    }

    fn set_handle(&mut self, _index: usize, handle: Handle) {
        self.position = handle.position;
        self.facing = handle.facing;
    }

    fn bounds(&self, _handle: usize, _meshes: &CollisionMeshes) -> HandleBounds {
        HandleBounds::Standing(vec3(2.0, 0.15, 2.0))
    }

    fn tags(&self) -> &Tags {
        &self.tags
    }

    fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }
}
