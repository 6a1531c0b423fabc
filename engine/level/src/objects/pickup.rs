//! A gun or a power-up that lies in the level.

use super::definition::{LevelObject, name_or_number};
use super::handle::{Handle, HandleBounds};
use super::tags::Tags;
use crate::collision::CollisionMeshes;
use crate::trigger::{Trigger, TriggerEffect, TriggerFilter, TriggerVolume};
use apsis_movement::Button;
use apsis_params::Params;
use glam::{Vec3, vec3};

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Pickup {
    /// What the editor's list and reports call it.
    #[param(sparse)]
    pub name: String,
    /// The name of a weapon or a power-up.
    pub gives: String,
    /// The ground under it.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
    #[param(flatten)]
    pub tags: Tags,
}

impl Pickup {
    /// Metres from the feet within which it can be taken.
    pub const REACH: f32 = 2.6;
}

impl LevelObject for Pickup {
    fn name(&self, number: usize, _handle: usize) -> String {
        name_or_number(&self.name, &self.gives, number)
    }

    fn handle(&self, _index: usize) -> Handle {
        Handle::at(self.position)
    }

    fn set_handle(&mut self, _index: usize, handle: Handle) {
        self.position = handle.position;
    }

    fn bounds(&self, _handle: usize, _meshes: &CollisionMeshes) -> HandleBounds {
        HandleBounds::Standing(vec3(0.8, 0.95, 0.8))
    }

    fn trigger(&self) -> Option<Trigger> {
        Some(Trigger {
            volume: TriggerVolume::Feet {
                center: self.position,
                radius: Self::REACH,
            },
            filter: TriggerFilter {
                button: Some(Button::PickUp),
                one_shot: true,
                ..TriggerFilter::default()
            },
            effects: vec![TriggerEffect::Give(self.gives.clone())],
        })
    }

    fn tags(&self) -> &Tags {
        &self.tags
    }

    fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }
}
