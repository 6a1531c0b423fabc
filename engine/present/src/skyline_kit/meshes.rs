//! The skyline's models, and what it keeps from one frame to the next.

use super::level_bounds::LevelBounds;
use super::styles;
use apsis_scene::{Aabb, Mesh};
use apsis_sim::Level;
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone)]
pub(crate) struct SkylineModel {
    pub mesh: Arc<Mesh>,
    /// A part that spins about Z, and its hub.
    pub rotor: Option<(Arc<Mesh>, Vec3)>,
    pub bounds: Aabb,
    /// The farthest that it is from its upright axis.
    pub reach: f32,
}

#[derive(Clone)]
pub(crate) struct SkylineMeshes {
    models: BTreeMap<&'static str, SkylineModel>,
    level_bounds: Arc<Mutex<Option<LevelBounds>>>,
}

impl SkylineMeshes {
    pub fn load(load: impl Fn(&str) -> Arc<Mesh>) -> Self {
        let mut models = BTreeMap::new();
        for name in styles::model_names() {
            let mesh = load(name);
            if mesh.indices.is_empty() {
                continue;
            }
            let rotor = load(&format!("{name}_rotor"));
            let points = || {
                mesh.vertices
                    .iter()
                    .chain(&rotor.vertices)
                    .map(|vertex| vertex.position)
            };
            let model = SkylineModel {
                bounds: Aabb::from_points(points()),
                reach: points()
                    .map(|point| point.with_y(0.0).length())
                    .fold(0.0, f32::max),
                rotor: (!rotor.indices.is_empty()).then(|| (rotor.clone(), rotor.aabb().center())),
                mesh: mesh.clone(),
            };
            models.insert(name, model);
        }
        Self {
            models,
            level_bounds: Arc::default(),
        }
    }

    pub(crate) fn model(&self, name: &str) -> Option<&SkylineModel> {
        self.models.get(name)
    }

    pub(crate) fn bounds_of(&self, level: &Level) -> Aabb {
        let mut cached = self
            .level_bounds
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let bounds = cached.get_or_insert_with(|| LevelBounds::of(level));
        bounds.update(level);
        bounds.whole
    }
}
