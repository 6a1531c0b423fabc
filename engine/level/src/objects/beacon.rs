//! A beacon, which keeps teleporters shut until the player has lit it.

use super::definition::{LevelObject, name_or_number};
use super::handle::{Handle, HandleBounds};
use super::tags::Tags;
use crate::collision::CollisionMeshes;
use apsis_params::{Choice, Params};
use glam::{Vec3, vec3};

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Beacon::unused)]
pub struct Beacon {
    /// What the editor's list and reports call it.
    #[param(sparse)]
    pub name: String,
    /// It is lit by a touch, by staying in its ring, or by painting the ground in its ring.
    pub task: BeaconTask,
    /// The ground under it.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
    /// The radius of its ring.
    #[param(default = 8.0, unit = "m", limits = 1.0..=40.0, slider = 2.0..=20.0)]
    pub radius: f32,
    /// How long the player has to be in the ring, in all.
    #[param(default = 20.0, unit = "s", limits = 0.1..=3600.0, slider = 1.0..=60.0)]
    pub time: f32,
    /// The share of the ring's ground that has to be painted.
    #[param(default = 0.7, limits = 0.01..=1.0)]
    pub share: f32,
    /// The names of characters, with commas between. They come one after another while the player is in its ring.
    pub attackers: String,
    /// The wait between attackers.
    #[param(default = 3.0, unit = "s", limits = 0.1..=600.0, slider = 0.5..=10.0)]
    pub interval: f32,
    #[param(flatten)]
    pub tags: Tags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
pub enum BeaconTask {
    #[default]
    Touch,
    Hold,
    Paint,
}

impl Beacon {
    /// Metres from the feet within which it counts as touched.
    pub const TOUCH_RADIUS: f32 = 1.8;

    /// In the order in which they come. An empty name is a pause.
    pub fn attacker_names(&self) -> impl Iterator<Item = &str> {
        self.attackers.split(',').map(str::trim)
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        match key {
            "radius" | "attackers" | "interval" if self.task == BeaconTask::Touch => {
                Some("a touch lights it at once")
            }
            "time" if self.task != BeaconTask::Hold => Some("it is not lit by holding it"),
            "share" if self.task != BeaconTask::Paint => Some("it is not lit by paint"),
            "interval" if self.attackers.is_empty() => Some("it has no attackers"),
            _ => None,
        }
    }
}

impl LevelObject for Beacon {
    fn name(&self, number: usize, _handle: usize) -> String {
        name_or_number(&self.name, "Beacon", number)
    }

    fn handle(&self, _index: usize) -> Handle {
        Handle::at(self.position)
    }

    fn set_handle(&mut self, _index: usize, handle: Handle) {
        self.position = handle.position;
    }

    fn bounds(&self, _handle: usize, _meshes: &CollisionMeshes) -> HandleBounds {
        HandleBounds::Standing(vec3(1.8, 3.6, 1.8))
    }

    fn tags(&self) -> &Tags {
        &self.tags
    }

    fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }
}
