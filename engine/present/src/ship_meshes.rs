//! The meshes of the scout's ship and the settlers' fleet.

use apsis_scene::Mesh;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct ShipMeshes {
    /// These two are in metres.
    pub scout: Arc<Mesh>,
    pub wreck: Arc<Mesh>,
    /// In the order of [`SettlerShip`]. Each is one unit long.
    settlers: [Arc<Mesh>; 3],
}

#[derive(Clone, Copy)]
pub(crate) enum SettlerShip {
    Ark,
    Garden,
    Hauler,
}

impl ShipMeshes {
    pub fn load(load: impl Fn(&str, &[f32]) -> Arc<Mesh>) -> Self {
        Self {
            scout: load("scout_ship", &[]),
            wreck: load("scout_wreck", &[]),
            settlers: ["settler_ark", "settler_garden", "settler_hauler"]
                .map(|name| load(name, &[])),
        }
    }

    pub fn settler(&self, ship: SettlerShip) -> &Arc<Mesh> {
        &self.settlers[ship as usize]
    }
}
