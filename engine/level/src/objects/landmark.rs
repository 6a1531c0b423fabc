//! A large structure to steer by.

use super::definition::{LevelObject, name_or_number};
use super::handle::{Handle, HandleBounds, Sizing};
use super::tags::Tags;
use crate::collision::{Collider, CollisionMesh, CollisionMeshes, LandmarkMesh, PlacedMesh};
use apsis_movement::{Cuboid, Solid};
use apsis_params::{Choice, Color, Params};
use glam::{Affine3A, Quat, Vec3};
use std::sync::{Arc, LazyLock};

/// In the order of the kinds.
static MESHES: LazyLock<Vec<LandmarkMesh>> =
    LazyLock::new(|| LandmarkMesh::read(LandmarkKind::object_names()));

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Landmark::unused)]
pub struct Landmark {
    /// What the editor's list and reports call it.
    #[param(sparse)]
    pub name: String,
    /// What it is.
    pub kind: LandmarkKind,
    /// The ground under its middle.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
    /// The heading, to the right of -Z.
    #[param(unit = "°", limits = -3600.0..=3600.0, slider = -180.0..=180.0)]
    pub facing: f32,
    /// How tall it is.
    #[param(default = 4.0, unit = "m", limits = 0.5..=200.0, slider = 2.0..=40.0)]
    pub size: f32,
    /// Multiplies its own colours.
    #[param(default = Color::WHITE, sparse)]
    pub tint: Color,
    #[param(flatten)]
    pub tags: Tags,
}

/// A landmark that an expedition finds a place for on a planet.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct PlannedLandmark {
    /// What it is. A hive stands behind the planet's boss, or its exit, on levelled ground.
    #[param(default = LandmarkKind::Obelisk)]
    pub kind: LandmarkKind,
    /// How tall it is. It is made smaller where there is no room for it.
    #[param(default = 22.0, unit = "m", limits = 0.5..=200.0, slider = 8.0..=40.0)]
    pub size: f32,
    /// Multiplies its own colours.
    #[param(default = Color::WHITE, sparse)]
    pub tint: Color,
}

/// Each is the object `landmark_NAME` of `assets/models/landmarks.obj`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
pub enum LandmarkKind {
    #[default]
    Wreck,
    Hive,
    Tree,
    Toadstool,
    Stalk,
    Tower,
    Obelisk,
    Ring,
    Arch,
    Hoodoo,
    Ribs,
    Chimney,
    Claw,
    Spire,
    Wave,
}

impl LandmarkKind {
    /// The name of each kind's object in the built-in models, in the order of the kinds.
    pub fn object_names() -> impl Iterator<Item = String> {
        let names = Self::default().options().into_iter();
        names.map(|name| format!("landmark_{name}"))
    }

    /// Its triangles, one unit tall.
    pub fn mesh(self) -> &'static Arc<CollisionMesh> {
        &MESHES[self as usize].mesh
    }
}

impl Landmark {
    /// In sizes ahead of a hive's middle: where a boss is hidden in its tunnel, the lip of its mouth,
    /// and the middle of the arena before that.
    pub const HIVE_THROAT: f32 = 0.25;
    pub const HIVE_LIP: f32 = 0.39;
    pub const HIVE_ARENA: f32 = 0.65;

    /// The radius of the ground that it stands on, in metres.
    pub fn footprint(&self) -> f32 {
        MESHES[self.kind as usize].footprint * self.size
    }

    /// How far any part of it is from its axis, in metres.
    pub fn spread(&self) -> f32 {
        MESHES[self.kind as usize].spread * self.size
    }

    /// `rotation` stands it upright where it is.
    pub fn world_from_model(&self, rotation: Quat) -> Affine3A {
        Affine3A::from_scale_rotation_translation(Vec3::splat(self.size), rotation, self.position)
    }

    pub(crate) fn collider(&self, index: usize, rotation: Quat) -> Collider {
        let mesh = self.kind.mesh().clone();
        let world_from_mesh = self.world_from_model(rotation);
        let bounds = Cuboid {
            center: world_from_mesh.transform_point3(mesh.bounds().center()),
            rotation,
            half_extents: mesh.bounds().half_extents() * self.size,
        };
        Collider {
            mesh: Some(PlacedMesh {
                mesh,
                world_from_mesh,
            }),
            ..Collider::fixed(Solid::Landmark(index), bounds)
        }
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        (key == "tint" && self.kind == LandmarkKind::Wreck).then_some("the ship keeps its colours")
    }
}

impl PlannedLandmark {
    pub fn at(&self, position: Vec3, facing: f32) -> Landmark {
        Landmark {
            kind: self.kind,
            position,
            facing,
            size: self.size,
            tint: self.tint,
            ..Landmark::default()
        }
    }
}

impl LevelObject for Landmark {
    fn name(&self, number: usize, _handle: usize) -> String {
        name_or_number(&self.name, "Landmark", number)
    }

    fn handle(&self, _index: usize) -> Handle {
        Handle::at(self.position)
            .with_facing(self.facing)
            .with_size(Sizing::Scale, Vec3::splat(self.size))
    }

    fn set_handle(&mut self, _index: usize, handle: Handle) {
        self.position = handle.position;
        self.facing = handle.facing;
        self.size = handle.size.x;
    }

    fn bounds(&self, _handle: usize, _meshes: &CollisionMeshes) -> HandleBounds {
        let bounds = self.kind.mesh().bounds();
        let reach = bounds.maxs.max(-bounds.mins);
        HandleBounds::Standing(reach.with_y(bounds.maxs.y / 2.0) * self.size)
    }

    fn tags(&self) -> &Tags {
        &self.tags
    }

    fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }
}
