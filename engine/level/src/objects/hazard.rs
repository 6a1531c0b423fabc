//! A box that must not be touched.

use super::definition::{LevelObject, name_or_number};
use super::extent::Extent;
use super::handle::{Handle, HandleBounds};
use super::tags::Tags;
use crate::collision::CollisionMeshes;
use crate::trigger::{Trigger, TriggerEffect, TriggerFilter, TriggerVolume};
use apsis_params::Params;

/// It is not solid.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Hazard {
    /// What the editor's list and reports call it.
    #[param(sparse)]
    pub name: String,
    #[param(flatten)]
    pub extent: Extent,
    /// The name of the box that carries it. Its place is given as it is when that box is at rest.
    #[param(sparse)]
    pub attached_to: String,
    #[param(flatten)]
    pub tags: Tags,
}

impl LevelObject for Hazard {
    fn name(&self, number: usize, _handle: usize) -> String {
        name_or_number(&self.name, "Hazard", number)
    }

    fn handle(&self, _index: usize) -> Handle {
        self.extent.handle()
    }

    fn set_handle(&mut self, _index: usize, handle: Handle) {
        self.extent.set_handle(handle);
    }

    fn bounds(&self, _handle: usize, _meshes: &CollisionMeshes) -> HandleBounds {
        HandleBounds::Box(self.extent.cuboid())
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
            volume: TriggerVolume::Box(self.extent.cuboid()),
            filter: TriggerFilter {
                swept: true,
                ..TriggerFilter::default()
            },
            effects: vec![TriggerEffect::Fall],
        })
    }
}
