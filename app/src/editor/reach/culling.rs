//! A uniform grid that finds the nearest things in view, without a look at each of the others.

use apsis_scene::{Camera, Sphere};
use glam::Vec3;
use std::collections::BTreeMap;

/// In metres.
const CELL_SIZE: f32 = 48.0;
/// Cells are opened until they have given this many times the number that is wanted.
const OVERSAMPLING: usize = 3;

pub struct CullingGrid<T> {
    cells: Vec<Cell<T>>,
}

struct Cell<T> {
    /// It holds all of its items.
    bounds: Sphere,
    items: Vec<(Sphere, T)>,
}

impl<T> CullingGrid<T> {
    pub fn new(items: impl Iterator<Item = (Sphere, T)>) -> Self {
        let mut cells = BTreeMap::new();
        for (sphere, item) in items {
            let corner = (sphere.center / CELL_SIZE).floor();
            let center = (corner + 0.5) * CELL_SIZE;
            let cell = cells.entry(corner.as_ivec3().to_array()).or_insert(Cell {
                bounds: Sphere {
                    center,
                    radius: 0.0,
                },
                items: Vec::new(),
            });
            let radius = center.distance(sphere.center) + sphere.radius;
            cell.bounds.radius = cell.bounds.radius.max(radius);
            cell.items.push((sphere, item));
        }
        Self {
            cells: cells.into_values().collect(),
        }
    }

    /// Up to `count` of them, the nearest first.
    pub fn nearest_in_view(&self, camera: &Camera, aspect: f32, count: usize) -> Vec<&T> {
        let frustum = camera.frustum(aspect);
        // The bits of floats that are not negative sort as their values do.
        let depth = |point: Vec3| point.distance(camera.eye).to_bits();
        let mut cells = Vec::from_iter(self.cells.iter().filter(|cell| frustum.meets(cell.bounds)));
        cells.sort_by_cached_key(|cell| depth(cell.bounds.center));
        let mut found = Vec::new();
        for cell in cells {
            if found.len() >= OVERSAMPLING * count {
                break;
            }
            found.extend(
                cell.items
                    .iter()
                    .filter(|(sphere, _)| frustum.meets(*sphere)),
            );
        }
        found.sort_by_cached_key(|(sphere, _)| depth(sphere.center));
        found.iter().take(count).map(|(_, item)| item).collect()
    }
}
