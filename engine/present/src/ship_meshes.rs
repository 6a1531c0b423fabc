//! The meshes of the scout's ship and the settlers' fleet.

use apsis_scene::Mesh;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct ShipMeshes {}

impl ShipMeshes {
    pub fn load(_load: impl Fn(&str, &[f32]) -> Arc<Mesh>) -> Self {
        Self {}
    }
}
