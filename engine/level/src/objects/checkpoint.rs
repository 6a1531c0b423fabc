//! Where the player comes back to after a fall.

use super::definition::{LevelObject, name_or_number};
use super::handle::{Handle, HandleBounds};
use super::tags::Tags;
use crate::collision::CollisionMeshes;
use crate::trigger::{Trigger, TriggerEffect, TriggerFilter, TriggerVolume};
use apsis_params::Params;
use glam::{Vec3, vec3};

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Checkpoint {
    /// What the editor's list and reports call it. With a name it is a station, which one click goes to.
    #[param(sparse)]
    pub name: String,
    /// Where the feet come back to.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
    /// The heading on coming back, to the right of -Z.
    #[param(unit = "°", limits = -3600.0..=3600.0, slider = -180.0..=180.0)]
    pub facing: f32,
    /// How near the player must come.
    #[param(default = 2.0, unit = "m", limits = 0.01..=1000.0, slider = 0.5..=8.0)]
    pub radius: f32,
    /// The name of the box that carries it. Its place is given as it is when that box is at rest.
    #[param(sparse)]
    pub attached_to: String,
    #[param(flatten)]
    pub tags: Tags,
}

impl LevelObject for Checkpoint {
    fn name(&self, number: usize, _handle: usize) -> String {
        name_or_number(&self.name, "Checkpoint", number)
    }

    fn handle(&self, _index: usize) -> Handle {
        Handle::at(self.position)
            .with_facing(self.facing)
            .with_radius(self.radius)
    }

    fn set_handle(&mut self, _index: usize, handle: Handle) {
        self.position = handle.position;
        self.facing = handle.facing;
        self.radius = handle.size.x;
    }

    fn bounds(&self, _handle: usize, _meshes: &CollisionMeshes) -> HandleBounds {
        HandleBounds::Standing(vec3(1.2, 1.45, 0.9))
    }

    fn trigger(&self) -> Option<Trigger> {
        Some(Trigger {
            volume: TriggerVolume::Touch {
                center: self.position,
                radius: self.radius,
            },
            filter: TriggerFilter {
                player_only: true,
                ..TriggerFilter::default()
            },
            effects: vec![TriggerEffect::SetCheckpoint],
        })
    }

    fn tags(&self) -> &Tags {
        &self.tags
    }

    fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }

    fn attached_to(&self) -> Option<&str> {
        Some(&self.attached_to)
    }

    fn attach_to(&mut self, carrier: &str) {
        carrier.clone_into(&mut self.attached_to);
    }
}
