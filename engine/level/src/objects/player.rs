//! The player: who they are, and where they start.

use super::definition::LevelObject;
use super::handle::{Handle, HandleBounds};
use super::model::ModelFile;
use super::tags::Tags;
use crate::collision::CollisionMeshes;
use crate::team::Team;
use apsis_params::{Choice, Params};
use glam::Vec3;

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Player {
    /// Where the feet start.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub start: Vec3,
    /// The heading at the start, to the right of -Z.
    #[param(unit = "°", limits = -3600.0..=3600.0, slider = -180.0..=180.0)]
    pub facing: f32,
    /// First or third person, until the player switches.
    pub view: View,
    /// The name of one of the cast's characters. With none, the player has no gun and cannot be hurt.
    #[param(label = "You play as")]
    pub character: String,
    /// The side that the player is on.
    pub team: Team,
    /// A model of your own in place of the astronaut.
    pub model: Option<ModelFile>,
    #[param(flatten)]
    pub tags: Tags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum View {
    #[default]
    Third,
    First,
}

impl LevelObject for Player {
    fn name(&self, _number: usize, _handle: usize) -> String {
        "Start".to_owned()
    }

    fn handle(&self, _index: usize) -> Handle {
        Handle::at(self.start).with_facing(self.facing)
    }

    fn set_handle(&mut self, _index: usize, handle: Handle) {
        self.start = handle.position;
        self.facing = handle.facing;
    }

    fn bounds(&self, _handle: usize, _meshes: &CollisionMeshes) -> HandleBounds {
        HandleBounds::Player
    }

    fn tags(&self) -> &Tags {
        &self.tags
    }

    fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }
}
