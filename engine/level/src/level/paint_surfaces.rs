//! Finding a level's paintable surfaces, and which cells of each are open floor.

use super::state::Level;
use crate::paint_surface::{CellRange, Floor, PaintSurface, PaintSurfaces, face_axes, face_toward};
use apsis_movement::{Cuboid, Solid};
use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use std::f32::consts::PI;
use std::sync::Arc;

/// In the whole level. Solids past this take no paint.
const MAX_TOTAL_CELLS: u32 = 24_000_000;
/// A face that looks up more squarely than this is floor, and scores.
const FLOOR_COS: f32 = 0.7;
/// A cell is covered if the point these metres over it is inside another box.
const COVER_HEIGHT: f32 = 0.05;
/// A planet's cells are sized for the radius under which this share of its ground lies.
const PLANET_RADIUS_PERCENTILE: f32 = 0.6;

impl Level {
    pub(super) fn build_paint_surfaces(&self) -> PaintSurfaces {
        let blocks = (0..self.layout.blocks.len()).map(Solid::Block);
        let planets = (0..self.planets.len()).map(Solid::Planet);
        let mut surfaces = Vec::new();
        let mut total_cells = 0;
        for mut surface in blocks
            .chain(planets)
            .filter_map(|solid| self.blank_surface(solid))
        {
            total_cells += surface.padded_cell_count();
            if total_cells > MAX_TOTAL_CELLS {
                break;
            }
            self.find_floor(&mut surface);
            surfaces.push(surface);
        }
        PaintSurfaces::new(surfaces.into_iter().collect(), total_cells)
    }

    /// The surfaces of the level `before` an edit that changed some solids, with only theirs and their
    /// neighbours' redone. `None` if the edit may have changed which solids take paint.
    pub(super) fn edited_paint_surfaces(
        &self,
        before: &Level,
        changed: &[Solid],
    ) -> Option<PaintSurfaces> {
        if self.layout.planets != before.layout.planets
            || self.layout.settings.gravity != before.layout.settings.gravity
            || self.layout.gravity_zones != before.layout.gravity_zones
        {
            return None;
        }
        let mut surfaces = before.paint_surfaces.clone();
        for &solid in changed {
            match (before.blank_surface(solid), self.blank_surface(solid)) {
                (None, None) => {}
                (Some(old), Some(mut new)) => {
                    if old.padded_cell_count() != new.padded_cell_count() {
                        let total_cells = (surfaces.total_cells + new.padded_cell_count())
                            .checked_sub(old.padded_cell_count())?;
                        if surfaces.total_cells.max(total_cells) > MAX_TOTAL_CELLS {
                            return None;
                        }
                        surfaces.total_cells = total_cells;
                    }
                    if let Some(index) = surfaces.index_of(solid) {
                        self.find_floor(&mut new);
                        surfaces.all[index] = new;
                    }
                }
                _ => return None,
            }
        }
        if !surfaces.all.is_empty() {
            for &solid in changed {
                for cover in [before.cover(solid), self.cover(solid)]
                    .into_iter()
                    .flatten()
                {
                    self.update_floors_under(&cover, &mut surfaces);
                }
            }
        }
        surfaces.update_area(&before.paint_surfaces);
        Some(surfaces)
    }

    /// The grid of a solid that takes paint, with no floor found yet.
    fn blank_surface(&self, solid: Solid) -> Option<PaintSurface> {
        match solid {
            Solid::Block(index) => {
                let block = &self.layout.blocks[index];
                block
                    .takes_paint()
                    .then(|| PaintSurface::new(solid, block.size / 2.0))
            }
            Solid::Planet(index) if self.layout.planets[index].paintable => {
                let planet = &self.planets[index];
                let radius = planet
                    .terrain
                    .radius_covering(PLANET_RADIUS_PERCENTILE)
                    .max(planet.sea_radius);
                let mut surface = PaintSurface::new(solid, Vec3::splat(radius));
                surface.area = 4.0
                    * PI
                    * radius
                    * radius
                    * (1.0 - self.layout.planets[index].planet.sea.level);
                Some(surface)
            }
            Solid::Planet(_) | Solid::Model(_) => None,
        }
    }

    /// The box of a solid that can cover a floor: one that stands still, and collides as a box.
    fn cover(&self, solid: Solid) -> Option<Cuboid> {
        let collider = self.collider(solid)?;
        (collider.motion.is_none() && collider.mesh.is_none()).then_some(collider.rest_pose)
    }

    fn find_floor(&self, surface: &mut PaintSurface) {
        let Some(collider) = self.collider(surface.solid) else {
            return;
        };
        let local_up = collider.rest_pose.rotation.conjugate() * self.up(collider.rest_pose.center);
        if local_up.abs().max_element() < FLOOR_COS {
            return;
        }
        let face = face_toward(local_up);
        surface.set_floor(Floor::open(face, surface.size(face)));
        self.update_floor_cells(surface, surface.all_cells(face));
    }

    /// Looks again at the cells of every floor that a box stands on, or stood on.
    fn update_floors_under(&self, cover: &Cuboid, surfaces: &mut PaintSurfaces) {
        for solid in self.solids_near(cover, 2.0 * COVER_HEIGHT) {
            if let Some(index) = surfaces.index_of(solid)
                && let Some(floor) = &surfaces.all[index].floor
                && let Some(collider) = self.collider(solid)
            {
                let cells =
                    cells_under(&surfaces.all[index], floor.face, &collider.rest_pose, cover);
                self.update_floor_cells(&mut surfaces.all[index], cells);
            }
        }
    }

    /// Marks each of some cells of a box's floor as open or covered. All of a moving floor is open.
    fn update_floor_cells(&self, surface: &mut PaintSurface, cells: CellRange) {
        let Some(pose) = self.cover(surface.solid) else {
            return;
        };
        let Some(mut floor) = surface.floor.take() else {
            return;
        };
        let lift = self.up(pose.center) * COVER_HEIGHT;
        let over = |cell| {
            pose.to_world(surface.cube_point(floor.face, cell) * surface.half_extents) + lift
        };
        let region = Aabb::from_points(cells.corners().map(over));
        let width = surface.size(floor.face).x;
        let open = Arc::make_mut(&mut floor.is_open);
        for cell in cells.iter() {
            let is_open = &mut open[(cell.y * width + cell.x) as usize];
            floor.open_count += usize::from(!*is_open);
            *is_open = true;
        }
        for collider in self.colliders_in(Aabb::new(
            region.mins - COVER_HEIGHT,
            region.maxs + COVER_HEIGHT,
        )) {
            if collider.solid == surface.solid {
                continue;
            }
            let Some(cover) = self.cover(collider.solid) else {
                continue;
            };
            for cell in cells_under(surface, floor.face, &pose, &cover)
                .intersection(cells)
                .iter()
            {
                let is_open = &mut open[(cell.y * width + cell.x) as usize];
                if *is_open
                    && !cover
                        .to_local(over(cell))
                        .abs()
                        .cmpgt(cover.half_extents)
                        .any()
                {
                    *is_open = false;
                    floor.open_count -= 1;
                }
            }
        }
        surface.set_floor(floor);
    }
}

/// The cells of a box's face that lie under the bounding sphere of another box.
fn cells_under(surface: &PaintSurface, face: usize, pose: &Cuboid, cover: &Cuboid) -> CellRange {
    let center = pose.to_local(cover.center);
    let radius = cover.half_extents.length();
    let cell_at = |local: Vec3| {
        let on_cube = local / surface.half_extents;
        surface.cell_at(face, face_axes(face).map(|axis| on_cube[axis]).into())
    };
    CellRange {
        first: cell_at(center - radius),
        last: cell_at(center + radius),
    }
}
