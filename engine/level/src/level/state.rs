//! What a built level holds.

use crate::clearings::Clearings;
use crate::collision::{BroadPhase, Carriers, Collider, CollisionMeshes, PlanetCollider};
use crate::gravity_field::GravityField;
use crate::layout::Layout;
use crate::paint_surface::PaintSurfaces;
use crate::trigger_set::TriggerSet;
use apsis_movement::Solid;
use apsis_params::SharedVec;
use std::sync::{Arc, OnceLock};

/// A clone is cheap, as it shares every large part.
#[derive(Clone)]
pub struct Level {
    pub(super) layout: Arc<Layout>,
    pub(super) meshes: Arc<CollisionMeshes>,
    /// The boxes in the layout's order, then the models that collide, then the landmarks.
    pub(super) colliders: SharedVec<Collider>,
    /// A moving box is entered with all the space that it ever takes.
    pub(super) broad_phase: BroadPhase,
    pub(super) moving_collider_count: usize,
    pub(super) carriers: Arc<Carriers>,
    /// The solids that no query finds, in order. It is empty but in a copy from [`Level::without`].
    pub(super) absent: Vec<Solid>,
    pub(super) planets: Vec<PlanetCollider>,
    /// The planets' fields first, in their order.
    pub(super) gravity_fields: Vec<GravityField>,
    /// The height under which a body has fallen off.
    pub(super) kill_height: f32,
    pub(super) paint_surfaces: PaintSurfaces,
    pub(super) triggers: TriggerSet,
    /// Found when solid scenery first needs them.
    pub(super) clearings: Arc<OnceLock<Clearings>>,
    /// Found when someone first comes to harm.
    pub(super) has_safe_starts: Arc<OnceLock<bool>>,
}

impl Level {
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    pub fn meshes(&self) -> &Arc<CollisionMeshes> {
        &self.meshes
    }

    pub fn planets(&self) -> &[PlanetCollider] {
        &self.planets
    }

    pub fn broad_phase(&self) -> &BroadPhase {
        &self.broad_phase
    }

    pub fn paint_surfaces(&self) -> &PaintSurfaces {
        &self.paint_surfaces
    }

    pub fn triggers(&self) -> &TriggerSet {
        &self.triggers
    }
}
