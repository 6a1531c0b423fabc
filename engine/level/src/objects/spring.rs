//! A pad that throws whoever touches it onto a target.

use super::definition::{LevelObject, name_or_number};
use super::handle::{Handle, HandleBounds};
use super::tags::Tags;
use crate::collision::CollisionMeshes;
use crate::trigger::{Trigger, TriggerEffect, TriggerFilter, TriggerVolume};
use apsis_params::{Choice, Params};
use glam::{Vec3, vec3};

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Spring {
    /// What the editor's list and reports call it.
    #[param(sparse)]
    pub name: String,
    /// A pad on a coil, or a volcanic vent, which is wider and which bots walk round.
    #[param(sparse)]
    pub kind: SpringKind,
    /// The ground under it.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
    /// Where the feet land if no key is held. It may be under other gravity, as on another planet.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub target: Vec3,
    /// How far a short throw rises over the higher of its two ends. A long one rises further, and so does one that has something to get over.
    #[param(default = 2.0, label = "Arc height", unit = "m", limits = 0.1..=1000.0, slider = 0.5..=30.0, log)]
    pub height: f32,
    /// The name of the box that carries it. Its place is given as it is when that box is at rest.
    #[param(sparse)]
    pub attached_to: String,
    #[param(flatten)]
    pub tags: Tags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
pub enum SpringKind {
    #[default]
    Pad,
    Vent,
}

impl Spring {
    /// The handle of the place that it throws to.
    pub const TARGET: usize = 1;
    /// The pad's radius and its height, in metres.
    pub const RADIUS: f32 = 0.8;
    pub const HEIGHT: f32 = 0.5;
    /// Metres from a vent's middle within which it throws.
    pub const VENT_RADIUS: f32 = 1.2;
    /// Metres from a vent's middle that a bot's path keeps out of, since a bot cuts its corners.
    pub const VENT_BERTH: f32 = 2.3;

    pub fn is_vent(&self) -> bool {
        self.kind == SpringKind::Vent
    }

    /// What a bot's path goes round. A pad has none.
    pub fn berth(&self) -> Option<TriggerVolume> {
        self.is_vent().then_some(TriggerVolume::Touch {
            center: self.position,
            radius: Self::VENT_BERTH,
        })
    }
}

impl LevelObject for Spring {
    fn name(&self, number: usize, handle: usize) -> String {
        let noun = if self.is_vent() { "Vent" } else { "Spring" };
        let name = name_or_number(&self.name, noun, number);
        if handle == Self::TARGET {
            format!("Target of {name}")
        } else {
            name
        }
    }

    fn handle_count(&self) -> usize {
        2
    }

    fn handle(&self, index: usize) -> Handle {
        Handle::at(if index == Self::TARGET {
            self.target
        } else {
            self.position
        })
    }

    fn set_handle(&mut self, index: usize, handle: Handle) {
        if index == Self::TARGET {
            self.target = handle.position;
        } else {
            self.position = handle.position;
        }
    }

    fn bounds(&self, handle: usize, _meshes: &CollisionMeshes) -> HandleBounds {
        let height = if handle == Self::TARGET {
            0.2
        } else {
            Self::HEIGHT
        };
        let radius = if self.is_vent() {
            Self::VENT_RADIUS
        } else {
            Self::RADIUS
        };
        HandleBounds::Standing(vec3(radius, height / 2.0, radius))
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
                radius: if self.is_vent() {
                    Self::VENT_RADIUS
                } else {
                    Self::HEIGHT
                },
            },
            filter: TriggerFilter {
                swept: true,
                ..TriggerFilter::default()
            },
            effects: vec![TriggerEffect::Launch {
                target: self.target,
                height: self.height,
            }],
        })
    }
}
