//! The end of a course.

use super::definition::LevelObject;
use super::handle::{Handle, HandleBounds};
use super::tags::Tags;
use crate::collision::CollisionMeshes;
use crate::trigger::{Trigger, TriggerEffect, TriggerFilter, TriggerVolume};
use apsis_movement::Cuboid;
use apsis_params::Params;
use glam::{Quat, Vec3};

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Goal {
    /// The middle of the ball.
    #[param(label = "Centre", unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub center: Vec3,
    /// The size of the ball.
    #[param(default = 1.0, unit = "m", limits = 0.01..=1000.0, slider = 0.3..=5.0)]
    pub radius: f32,
    /// The name of the box that carries it. Its place is given as it is when that box is at rest.
    #[param(sparse)]
    pub attached_to: String,
    #[param(flatten)]
    pub tags: Tags,
}

impl LevelObject for Goal {
    fn name(&self, _number: usize, _handle: usize) -> String {
        "Goal".to_owned()
    }

    fn handle(&self, _index: usize) -> Handle {
        Handle::at(self.center).with_radius(self.radius)
    }

    fn set_handle(&mut self, _index: usize, handle: Handle) {
        self.center = handle.position;
        self.radius = handle.size.x;
    }

    fn bounds(&self, _handle: usize, _meshes: &CollisionMeshes) -> HandleBounds {
        HandleBounds::Box(Cuboid {
            center: self.center,
            rotation: Quat::IDENTITY,
            half_extents: Vec3::splat(self.radius),
        })
    }

    fn trigger(&self) -> Option<Trigger> {
        Some(Trigger {
            volume: TriggerVolume::Touch {
                center: self.center,
                radius: self.radius,
            },
            filter: TriggerFilter {
                player_only: true,
                ..TriggerFilter::default()
            },
            effects: vec![TriggerEffect::Finish],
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
