//! Finding a level's paintable surfaces, and which cells of each are open floor.

use super::state::Level;
use crate::collision::{Collider, Primitive};
use crate::cube_face::{face_axes, face_toward};
use crate::paint_surface::{CellRange, Floor, PaintSurface, PaintSurfaces};
use apsis_movement::{Cuboid, Solid};
use glam::{UVec2, Vec2, Vec3};
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use std::f32::consts::PI;
use std::sync::Arc;

/// In the whole level. Solids past this take no paint.
const MAX_TOTAL_CELLS: u32 = 24_000_000;
/// A face that looks up more squarely than this is floor, and scores.
const FLOOR_COS: f32 = 0.7;
/// A cell is covered if the point these metres over it is inside another block.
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
                    self.update_floors_under(&cover.rest_pose, &mut surfaces);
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
                    .then(|| PaintSurface::new(solid, block.primitive(), block.size / 2.0))
            }
            Solid::Planet(index) if self.layout.planets[index].paintable => {
                let planet = &self.planets[index];
                let radius = planet
                    .terrain
                    .radius_covering(PLANET_RADIUS_PERCENTILE)
                    .max(planet.sea_radius);
                let mut surface = PaintSurface::new(solid, Primitive::Box, Vec3::splat(radius));
                surface.area = 4.0
                    * PI
                    * radius
                    * radius
                    * (1.0 - self.layout.planets[index].planet.sea.level);
                Some(surface)
            }
            Solid::Planet(_) | Solid::Model(_) | Solid::Landmark(_) => None,
        }
    }

    /// A solid that can cover a floor: one that stands still, and does not collide as a mesh.
    fn cover(&self, solid: Solid) -> Option<&Collider> {
        self.collider(solid)
            .filter(|collider| collider.motion.is_none() && collider.mesh.is_none())
    }

    /// The place that a face of a block charts at `uv`, in the frame of its box, if at rest the
    /// cosine of the slope there is at least `min_cosine`.
    pub fn floor_at(&self, solid: Solid, face: usize, uv: Vec2, min_cosine: f32) -> Option<Vec3> {
        let collider = self.collider(solid)?;
        let pose = &collider.rest_pose;
        let point = collider.primitive.surface_at(pose.half_extents, face, uv)?;
        let up = self.up(pose.to_world(point.position));
        ((pose.rotation * point.normal).dot(up) >= min_cosine).then_some(point.position)
    }

    fn find_floor(&self, surface: &mut PaintSurface) {
        let Some(collider) = self.collider(surface.solid) else {
            return;
        };
        let mut faces = 0..6;
        if collider.primitive == Primitive::Box {
            let pose = &collider.rest_pose;
            let local_up = pose.rotation.conjugate() * self.up(pose.center);
            if local_up.abs().max_element() < FLOOR_COS {
                return;
            }
            faces = face_toward(local_up)..face_toward(local_up) + 1;
        }
        let mut floors = Vec::new();
        for face in faces {
            let cells = surface.all_cells(face);
            if cells.iter().any(|cell| self.looks_up(surface, face, cell)) {
                let floor = floors.push_mut(Floor::closed(face, surface.size(face)));
                self.update_floor_cells(surface, floor, cells);
            }
        }
        surface.set_floors(floors);
    }

    /// All of a box's floor does.
    fn looks_up(&self, surface: &PaintSurface, face: usize, cell: UVec2) -> bool {
        surface.primitive == Primitive::Box
            || self
                .floor_at(
                    surface.solid,
                    face,
                    surface.cell_center(face, cell),
                    FLOOR_COS,
                )
                .is_some()
    }

    /// Looks again at the cells of every floor that a box stands on, or stood on.
    fn update_floors_under(&self, cover: &Cuboid, surfaces: &mut PaintSurfaces) {
        for solid in self.solids_near(cover, 2.0 * COVER_HEIGHT) {
            if let Some(index) = surfaces.index_of(solid)
                && !surfaces.all[index].floors.is_empty()
                && let Some(collider) = self.cover(solid)
            {
                let surface = &mut surfaces.all[index];
                let mut floors = std::mem::take(&mut surface.floors);
                for floor in &mut floors {
                    let cells = cells_under(surface, floor.face, &collider.rest_pose, cover);
                    self.update_floor_cells(surface, floor, cells);
                }
                surface.set_floors(floors);
            }
        }
    }

    /// Marks each of some cells of a floor as open or not. Nothing covers a moving floor.
    fn update_floor_cells(&self, surface: &PaintSurface, floor: &mut Floor, cells: CellRange) {
        let face = floor.face;
        let width = surface.size(face).x;
        let index_of = |cell: UVec2| (cell.y * width + cell.x) as usize;
        let is_open = Arc::make_mut(&mut floor.is_open);
        for cell in cells.iter() {
            if !is_open[index_of(cell)] && self.looks_up(surface, face, cell) {
                is_open[index_of(cell)] = true;
                floor.open_weight += surface.cell_weight(face, cell);
            }
        }
        let Some(pose) = self.cover(surface.solid).map(|own| &own.rest_pose) else {
            return;
        };
        let is_box = surface.primitive == Primitive::Box;
        let box_lift = self.up(pose.center) * COVER_HEIGHT;
        let over = |cell| {
            let point = pose.to_world(surface.cell_position(face, cell));
            if is_box {
                point + box_lift
            } else {
                point + self.up(point) * COVER_HEIGHT
            }
        };
        let region = if is_box {
            Aabb::from_points(cells.corners().map(over))
        } else {
            Aabb::from_half_extents(pose.center, pose.aabb_half_extents())
        };
        for collider in self.colliders_in(region.loosened(COVER_HEIGHT)) {
            if collider.solid == surface.solid || self.cover(collider.solid).is_none() {
                continue;
            }
            let cover = &collider.rest_pose;
            for cell in cells_under(surface, face, pose, cover)
                .intersection(cells)
                .iter()
            {
                if is_open[index_of(cell)]
                    && collider
                        .primitive
                        .contains(cover.half_extents, cover.to_local(over(cell)))
                {
                    is_open[index_of(cell)] = false;
                    floor.open_weight -= surface.cell_weight(face, cell);
                }
            }
        }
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
