//! A coin to collect.

use super::definition::{LevelObject, name_or_number};
use super::handle::{Handle, HandleBounds};
use super::tags::Tags;
use crate::collision::CollisionMeshes;
use crate::trigger::{Trigger, TriggerEffect, TriggerFilter, TriggerVolume};
use apsis_movement::Cuboid;
use apsis_params::Params;
use glam::{Quat, Vec3};

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Coin {
    /// What the editor's list and reports call it.
    #[param(sparse)]
    pub name: String,
    /// Its middle.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
    /// The name of the box that carries it. Its place is given as it is when that box is at rest.
    #[param(sparse)]
    pub attached_to: String,
    #[param(flatten)]
    pub tags: Tags,
}

impl Coin {
    /// As drawn, in metres.
    pub const RADIUS: f32 = 0.35;
    /// A body within these metres of its middle takes it, so that a near miss counts.
    const REACH: f32 = 0.55;
}

impl LevelObject for Coin {
    fn name(&self, number: usize, _handle: usize) -> String {
        name_or_number(&self.name, "Coin", number)
    }

    fn handle(&self, _index: usize) -> Handle {
        Handle::at(self.position)
    }

    fn set_handle(&mut self, _index: usize, handle: Handle) {
        self.position = handle.position;
    }

    fn bounds(&self, _handle: usize, _meshes: &CollisionMeshes) -> HandleBounds {
        HandleBounds::Box(Cuboid {
            center: self.position,
            rotation: Quat::IDENTITY,
            half_extents: Vec3::splat(Self::RADIUS),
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

    fn trigger(&self) -> Option<Trigger> {
        Some(Trigger {
            volume: TriggerVolume::Touch {
                center: self.position,
                radius: Self::REACH,
            },
            filter: TriggerFilter {
                player_only: true,
                one_shot: true,
                swept: true,
                ..TriggerFilter::default()
            },
            effects: vec![TriggerEffect::Collect],
        })
    }
}
