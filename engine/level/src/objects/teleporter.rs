//! A pad that carries the player to another place.

use super::definition::{LevelObject, name_or_number};
use super::handle::{Handle, HandleBounds};
use super::tags::Tags;
use crate::collision::CollisionMeshes;
use crate::trigger::{Trigger, TriggerEffect, TriggerFilter, TriggerVolume};
use apsis_params::Params;
use glam::{Vec3, vec3};

/// It heals whoever it carries.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Teleporter {
    /// What the editor's list and reports call it.
    #[param(sparse)]
    pub name: String,
    /// The ground under it.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
    /// Where it puts the feet. In an expedition it leads to the next planet instead.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub to: Vec3,
    #[param(flatten)]
    pub tags: Tags,
}

impl Teleporter {
    /// Metres from the feet within which it works.
    pub const RADIUS: f32 = 1.8;
    /// The handle of the place that it leads to.
    pub const ARRIVAL: usize = 1;
}

impl LevelObject for Teleporter {
    fn name(&self, number: usize, handle: usize) -> String {
        if handle == Self::ARRIVAL {
            format!("Arrival {number}")
        } else {
            name_or_number(&self.name, "Teleporter", number)
        }
    }

    fn handle_count(&self) -> usize {
        2
    }

    fn handle(&self, index: usize) -> Handle {
        Handle::at(if index == Self::ARRIVAL {
            self.to
        } else {
            self.position
        })
    }

    fn set_handle(&mut self, index: usize, handle: Handle) {
        if index == Self::ARRIVAL {
            self.to = handle.position;
        } else {
            self.position = handle.position;
        }
    }

    fn bounds(&self, handle: usize, _meshes: &CollisionMeshes) -> HandleBounds {
        if handle == Self::ARRIVAL {
            HandleBounds::Standing(vec3(2.0, 0.15, 2.0))
        } else {
            HandleBounds::Standing(vec3(2.2, 2.1, 2.2))
        }
    }

    fn trigger(&self) -> Option<Trigger> {
        Some(Trigger {
            volume: TriggerVolume::Feet {
                center: self.position,
                radius: Self::RADIUS,
            },
            filter: TriggerFilter {
                player_only: true,
                gated: true,
                ignores_arrivals: true,
                ..TriggerFilter::default()
            },
            effects: vec![TriggerEffect::Heal, TriggerEffect::Teleport(self.to)],
        })
    }

    fn tags(&self) -> &Tags {
        &self.tags
    }

    fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }
}
