//! Building a level from a layout: whole, or from the level as it was before an edit.

use super::state::Level;
use crate::collision::{BroadPhase, Carrier, Carriers, Collider, CollisionMeshes};
use crate::gravity_field::GravityField;
use crate::layout::{Layout, ObjectKind};
use crate::objects::Block;
use crate::paint_surface::PaintSurfaces;
use crate::trigger_set::TriggerSet;
use apsis_movement::Solid;
use apsis_params::SharedVec;
use glam::Vec3;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Metres under the surface of endless water at which a body has fallen in.
const DROWNING_DEPTH: f32 = 0.3;

impl Level {
    /// A planet takes the terrain that `terrain_source` has already computed for its shape.
    pub fn new(
        layout: Arc<Layout>,
        meshes: Arc<CollisionMeshes>,
        terrain_source: Option<&Level>,
    ) -> Self {
        Self::assemble(layout, meshes, None, terrain_source)
    }

    /// The level of a layout that has no models.
    pub fn of(layout: Layout) -> Self {
        Self::new(Arc::new(layout), Arc::default(), None)
    }

    /// Builds a level again, with the broad phase that it had.
    pub fn restore(
        layout: Arc<Layout>,
        meshes: Arc<CollisionMeshes>,
        broad_phase: BroadPhase,
        terrain_source: &Level,
    ) -> Self {
        Self::assemble(layout, meshes, Some(broad_phase), Some(terrain_source))
    }

    fn assemble(
        layout: Arc<Layout>,
        meshes: Arc<CollisionMeshes>,
        broad_phase: Option<BroadPhase>,
        terrain_source: Option<&Level>,
    ) -> Self {
        let (colliders, carriers) = build_colliders(&layout, &meshes);
        let mut level = Self {
            moving_collider_count: colliders
                .iter()
                .filter(|collider| collider.motion.is_some())
                .count(),
            triggers: TriggerSet::new(&layout, &carriers, None),
            carriers: Arc::new(carriers),
            absent: Vec::new(),
            layout,
            meshes,
            colliders,
            broad_phase: BroadPhase::new(&[]),
            planets: terrain_source
                .map(|source| source.planets.clone())
                .unwrap_or_default(),
            gravity_fields: Vec::new(),
            kill_height: 0.0,
            paint_surfaces: PaintSurfaces::default(),
            clearings: Arc::default(),
            has_safe_starts: Arc::default(),
        };
        level.update_planets_and_gravity();
        for collider in level.landmark_colliders() {
            level.colliders.push(collider);
        }
        level.broad_phase = broad_phase.unwrap_or_else(|| build_broad_phase(&level.colliders));
        level.kill_height = level.find_kill_height();
        level.paint_surfaces = level.build_paint_surfaces();
        level
    }

    /// This level after an edit. Unless solids were added or deleted, only what changed is redone.
    pub fn edited(&self, layout: Arc<Layout>, meshes: Arc<CollisionMeshes>) -> Self {
        let mut carriers = self.carriers.clone();
        let Some(changed) = self.changed_colliders(&layout, &meshes, &mut carriers) else {
            return Self::new(layout, meshes, Some(self));
        };
        let earlier =
            Arc::ptr_eq(&carriers, &self.carriers).then_some((&*self.layout, &self.triggers));
        let mut level = Self {
            triggers: TriggerSet::new(&layout, &carriers, earlier),
            carriers,
            layout,
            meshes,
            clearings: Arc::default(),
            has_safe_starts: Arc::default(),
            ..self.clone()
        };
        level.replace_colliders(&changed);
        level.update_planets_and_gravity();
        level.replace_colliders(&level.landmark_colliders());
        level.kill_height = level.find_kill_height();
        let solids: Vec<_> = changed.iter().map(|collider| collider.solid).collect();
        level.paint_surfaces = level
            .edited_paint_surfaces(self, &solids)
            .unwrap_or_else(|| level.build_paint_surfaces());
        level
    }

    /// This level with some boxes and models somewhere else. It is for trying moves in: its layout and its
    /// paint surfaces do not follow them.
    pub fn with_moved(&self, solids: &[Solid], offset: Vec3) -> Self {
        let mut moved = Vec::new();
        for collider in solids.iter().filter_map(|solid| self.collider(*solid)) {
            moved.push_mut(collider.clone()).translate(offset);
        }
        let mut level = self.clone();
        level.replace_colliders(&moved);
        level
    }

    /// The new colliders of the solids that an edit changed. `None` if it changed which solids there are.
    /// `carriers` is brought up to date, and stays shared if none of them changed.
    fn changed_colliders(
        &self,
        layout: &Layout,
        meshes: &CollisionMeshes,
        carriers: &mut Arc<Carriers>,
    ) -> Option<Vec<Collider>> {
        let before = &*self.layout;
        if layout.blocks.len() != before.blocks.len()
            || layout.models.len() != before.models.len()
            || layout.landmarks.len() != before.landmarks.len()
            || *meshes != *self.meshes
        {
            return None;
        }
        let mut changed = Vec::new();
        for index in layout.blocks.differences(&before.blocks) {
            let block = &layout.blocks[index];
            let old = &before.blocks[index];
            let collider = changed.push_mut(block.collider(index));
            // Another box may have its name, and so take its place.
            let stops_carrying = block.name != old.name || collider.motion.is_none();
            if stops_carrying && self.is_moving(Solid::Block(index)) && !old.name.is_empty() {
                return None;
            }
            if let Some(carrier) = named_carrier(block, collider) {
                Arc::make_mut(carriers).insert(block.name.clone(), carrier);
            }
        }
        let mut edited_models: BTreeSet<usize> =
            layout.models.differences(&before.models).collect();
        if !Arc::ptr_eq(carriers, &self.carriers) {
            for (index, model) in layout.models.iter().enumerate() {
                if carriers.get(&model.attached_to) != self.carriers.get(&model.attached_to) {
                    edited_models.insert(index);
                }
            }
        }
        for index in edited_models {
            let collider = layout.models[index].collider(index, meshes, carriers);
            if collider.is_some() != self.collider(Solid::Model(index)).is_some() {
                return None;
            }
            changed.extend(collider);
        }
        Some(changed)
    }

    /// Each takes the place of the collider of its solid.
    fn replace_colliders(&mut self, changed: &[Collider]) {
        let mut needs_new_tree = false;
        for collider in changed {
            let Some(index) = self.collider_index(collider.solid) else {
                continue;
            };
            let old = std::mem::replace(&mut self.colliders[index], collider.clone());
            self.moving_collider_count += usize::from(collider.motion.is_some());
            self.moving_collider_count -= usize::from(old.motion.is_some());
            let bounds = collider.swept_aabb();
            if !needs_new_tree && bounds != old.swept_aabb() {
                needs_new_tree = !self.broad_phase.try_move(index, bounds);
            }
        }
        if needs_new_tree {
            self.broad_phase = build_broad_phase(&self.colliders);
        }
    }

    fn update_planets_and_gravity(&mut self) {
        let planets = self.layout.planets.iter().enumerate();
        self.planets = planets
            .map(|(index, placed)| placed.collider(&self.meshes, self.planets.get(index)))
            .collect();
        self.gravity_fields = self.planets.iter().map(GravityField::of_planet).collect();
        for &kind in ObjectKind::ALL {
            let objects = self.layout.objects(kind);
            self.gravity_fields.extend(
                (0..objects.count()).map_while(|index| objects.object(index)?.gravity_field()),
            );
        }
    }

    fn find_kill_height(&self) -> f32 {
        if let Some(water) = &self.layout.water {
            return water.height - DROWNING_DEPTH;
        }
        let planet_undersides = self
            .layout
            .planets
            .iter()
            .map(|placed| placed.center.y - placed.planet.shape.radius);
        match planet_undersides
            .chain(self.broad_phase.lowest())
            .reduce(f32::min)
        {
            Some(lowest) => lowest - self.layout.settings.fall_depth,
            None => f32::MIN,
        }
    }
}

fn build_colliders(layout: &Layout, meshes: &CollisionMeshes) -> (SharedVec<Collider>, Carriers) {
    let mut colliders = Vec::with_capacity(layout.blocks.len() + layout.models.len());
    let mut carriers = Carriers::new();
    for (index, block) in layout.blocks.iter().enumerate() {
        let collider = colliders.push_mut(block.collider(index));
        if let Some(carrier) = named_carrier(block, collider) {
            carriers.insert(block.name.clone(), carrier);
        }
    }
    for (index, model) in layout.models.iter().enumerate() {
        colliders.extend(model.collider(index, meshes, &carriers));
    }
    (colliders.into_iter().collect(), carriers)
}

fn named_carrier(block: &Block, collider: &Collider) -> Option<Arc<Carrier>> {
    if block.name.is_empty() {
        return None;
    }
    collider.as_carrier().map(Arc::new)
}

fn build_broad_phase(colliders: &SharedVec<Collider>) -> BroadPhase {
    BroadPhase::new(
        &colliders
            .iter()
            .map(Collider::swept_aabb)
            .collect::<Vec<_>>(),
    )
}
