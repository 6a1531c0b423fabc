//! A bot or an enemy, and where it starts.

use super::definition::LevelObject;
use super::handle::{Handle, HandleBounds};
use super::tags::Tags;
use crate::collision::CollisionMeshes;
use crate::game::Difficulty;
use crate::team::Team;
use apsis_params::{Choice, Params};
use glam::Vec3;

#[derive(Clone, Debug, PartialEq, Params)]
pub struct SpawnPoint {
    /// The name of one of the cast's characters.
    #[param(label = "Character")]
    pub name: String,
    /// The player is on the first team, unless it says otherwise.
    #[param(default = Team::Second)]
    pub team: Team,
    /// How well it plays.
    pub skill: Skill,
    /// Where its feet start.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
    /// The heading, to the right of -Z.
    #[param(unit = "°", limits = -3600.0..=3600.0, slider = -180.0..=180.0)]
    pub facing: f32,
    /// Teleporters stay shut until every marked character has fallen. It has four times the health.
    pub marked: bool,
    /// It is larger and tougher than its kind, is worth more, and heals whoever destroys it. The cast says by how much.
    #[param(sparse)]
    pub elite: bool,
    #[param(flatten)]
    pub tags: Tags,
}

/// A bot's own, or the scenario's difficulty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Skill {
    #[default]
    Scenario,
    Easy,
    Normal,
    Hard,
}

impl Skill {
    pub fn or(self, scenario: Difficulty) -> Difficulty {
        match self {
            Self::Scenario => scenario,
            Self::Easy => Difficulty::Easy,
            Self::Normal => Difficulty::Normal,
            Self::Hard => Difficulty::Hard,
        }
    }
}

impl LevelObject for SpawnPoint {
    fn name(&self, number: usize, _handle: usize) -> String {
        format!("{} {number}", self.name)
    }

    fn handle(&self, _index: usize) -> Handle {
        Handle::at(self.position).with_facing(self.facing)
    }

    fn set_handle(&mut self, _index: usize, handle: Handle) {
        self.position = handle.position;
        self.facing = handle.facing;
    }

    fn bounds(&self, _handle: usize, _meshes: &CollisionMeshes) -> HandleBounds {
        HandleBounds::Character(self.name.clone())
    }

    fn tags(&self) -> &Tags {
        &self.tags
    }

    fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }
}
