//! A planet in a level.

use super::definition::{LevelObject, name_or_number};
use super::handle::{Handle, HandleBounds, Turning};
use super::landmark::PlannedLandmark;
use super::tags::Tags;
use crate::collision::{CollisionMeshes, PlanetCollider, SolidScenery};
use apsis_catalog::Theme;
use apsis_movement::Cuboid;
use apsis_params::{Params, ValidationError};
use apsis_planet::Planet;
use glam::{Quat, Vec3};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(kind = "planet", check = PlacedPlanet::check_names, unused = PlacedPlanet::unused)]
pub struct PlacedPlanet {
    /// What the editor's list and reports call it.
    #[param(sparse)]
    pub name: String,
    /// The middle of the planet.
    #[param(label = "Centre", unit = "m", limits = -100000.0..=100000.0, slider = -500.0..=500.0)]
    pub center: Vec3,
    /// It takes paint.
    pub paintable: bool,
    /// A feel that has `climb` can climb its cliffs.
    #[param(sparse)]
    pub climbable: bool,
    /// In an expedition, who lives on it. The hive comes last.
    pub theme: Theme,
    /// In an expedition, it is used as it is, and not varied by the seed.
    #[param(label = "As designed")]
    pub keep: bool,
    /// In an expedition, the most vents that it has. Each throws across the sea toward an objective.
    #[param(sparse, limits = 0.0..=100.0, slider = 0.0..=30.0)]
    pub vents: u32,
    /// In an expedition, what there is to steer by. The first stands at the exit, the next ahead of the arrival, and the rest at the objectives and the pickups.
    #[param(key = "landmark", sparse, limits = 0.0..=PlacedPlanet::MAX_LANDMARKS as f64)]
    pub landmarks: Vec<PlannedLandmark>,
    #[param(flatten)]
    pub planet: Planet,
    #[param(flatten)]
    pub tags: Tags,
}

impl PlacedPlanet {
    pub const MAX_LANDMARKS: usize = 12;

    /// It shares what it can with `previous`, the collider that it had before an edit.
    pub(crate) fn collider(
        &self,
        meshes: &CollisionMeshes,
        previous: Option<&PlanetCollider>,
    ) -> PlanetCollider {
        let terrain = self.planet.terrain();
        let previous = previous.and_then(|previous| previous.scenery.as_deref());
        let scenery = SolidScenery::new(&self.planet, self.center, &terrain, meshes, previous);
        PlanetCollider {
            scenery: scenery.map(Arc::new),
            water_harm: self.planet.sea.harm,
            ..PlanetCollider::bare(self.center, terrain)
        }
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        (key == "vents" && self.planet.sea.level == 0.0)
            .then_some("there is no sea to throw across")
    }

    fn check_names(&self) -> Result<(), ValidationError> {
        self.planet.check_names()
    }
}

impl LevelObject for PlacedPlanet {
    fn name(&self, number: usize, _handle: usize) -> String {
        name_or_number(&self.name, "Planet", number)
    }

    fn handle(&self, _index: usize) -> Handle {
        Handle {
            turning: Turning::Locked,
            follows_ground: false,
            ..Handle::at(self.center).with_radius(self.planet.shape.radius)
        }
    }

    fn set_handle(&mut self, _index: usize, handle: Handle) {
        self.center = handle.position;
        self.planet.shape.radius = handle.size.x;
    }

    fn bounds(&self, _handle: usize, _meshes: &CollisionMeshes) -> HandleBounds {
        HandleBounds::Box(Cuboid {
            center: self.center,
            rotation: Quat::IDENTITY,
            half_extents: Vec3::splat(self.planet.shape.radius),
        })
    }

    fn tags(&self) -> &Tags {
        &self.tags
    }

    fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }
}
