//! A volume with gravity of its own.

use super::definition::{LevelObject, name_or_number};
use super::extent::Extent;
use super::handle::{Handle, HandleBounds};
use super::tags::Tags;
use crate::collision::CollisionMeshes;
use crate::gravity_field::{FieldVolume, GravityField};
use apsis_movement::GravityDirection;
use apsis_params::{Choice, Params};
use glam::Vec3;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = GravityZone::unused)]
pub struct GravityZone {
    /// What the editor's list and reports call it.
    #[param(sparse)]
    pub name: String,
    /// One direction inside its box; toward the middle, inside the ball that fills the box; or toward its own Y axis, inside the cylinder that fills it.
    #[param(label = "Pulls to")]
    pub kind: ZoneKind,
    #[param(flatten)]
    pub extent: Extent,
    /// The way that it pulls, along its own axes. Its length does not matter, and none counts as -Y.
    #[param(default = Vec3::NEG_Y, limits = -1000.0..=1000.0, slider = -1.0..=1.0)]
    pub down: Vec3,
    /// Where zones overlap, the highest holds, and among equals the one with the nearest middle. Any zone holds over a planet.
    #[param(default = 1, limits = 0.0..=1000.0, slider = 0.0..=10.0)]
    pub priority: u32,
    #[param(flatten)]
    pub tags: Tags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum ZoneKind {
    #[default]
    Direction,
    Point,
    Cylinder,
}

impl GravityZone {
    pub fn direction(&self) -> GravityDirection {
        let pose = self.extent.cuboid();
        match self.kind {
            ZoneKind::Direction => GravityDirection::Uniform {
                // Adding zero turns -0 into 0.
                up: pose.rotation * -self.down.normalize_or(Vec3::NEG_Y) + 0.0,
            },
            ZoneKind::Point => GravityDirection::Radial {
                center: pose.center,
            },
            ZoneKind::Cylinder => GravityDirection::Axial {
                center: pose.center,
                axis: pose.rotation * Vec3::Y,
            },
        }
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        match key {
            "down" if self.kind != ZoneKind::Direction => Some("the zone pulls toward its middle"),
            _ => None,
        }
    }
}

impl LevelObject for GravityZone {
    fn name(&self, number: usize, _handle: usize) -> String {
        name_or_number(&self.name, "Gravity zone", number)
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

    fn gravity_field(&self) -> Option<GravityField> {
        let pose = self.extent.cuboid();
        Some(GravityField {
            volume: match self.kind {
                ZoneKind::Direction => FieldVolume::Box(pose),
                ZoneKind::Point => FieldVolume::Ellipsoid(pose),
                ZoneKind::Cylinder => FieldVolume::Cylinder(pose),
            },
            priority: GravityField::PLANET_PRIORITY + 1 + self.priority,
            direction: self.direction(),
        })
    }
}
