//! Paint. One rule says who owns a point, for what is drawn, the speed and the score alike.

use crate::collision::Primitive;
use crate::cube_face::{face_axes, face_sign, face_toward, to_face_space};
use crate::level::Level;
use crate::paint_surface::{CellRange, PaintSurface, PaintSurfaces, TILE_SIZE};
use crate::team::Team;
use apsis_movement::{Contact, Solid};
use glam::{UVec2, Vec2, Vec3};
use serde::{Serialize, Serializer};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Row by row, the first team's strength, or if negative the second's, up to 127.
pub type Tile = [i8; (TILE_SIZE * TILE_SIZE) as usize];
const FULL_STRENGTH: f32 = 127.0;
/// A team owns a cell from half strength.
const OWNING_STRENGTH: i8 = 64;
/// Paint too weak to own a cell wears the other colour down by its strength over this.
const WEAR_DIVISOR: i8 = 3;
/// A little under 1/√3: how squarely a direction at a cube's corner faces each of the three faces there.
const CUBE_CORNER_COS: f32 = 0.57;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct TileKey {
    /// An index among the level's paint surfaces.
    pub surface: u16,
    pub face: u8,
    /// In tiles.
    pub row: u8,
    pub column: u8,
}

impl TileKey {
    /// Of the tile that holds a cell.
    fn of(surface: usize, face: usize, cell: UVec2) -> Self {
        Self {
            surface: surface as u16,
            face: face as u8,
            row: (cell.y / TILE_SIZE) as u8,
            column: (cell.x / TILE_SIZE) as u8,
        }
    }

    fn first_cell(self) -> UVec2 {
        UVec2::new(self.column.into(), self.row.into()) * TILE_SIZE
    }

    fn packed(self) -> u64 {
        u64::from(self.surface) << 24
            | u64::from(u32::from_be_bytes([0, self.face, self.row, self.column]))
    }
}

/// As one number, which is several times quicker to search by.
impl Ord for TileKey {
    fn cmp(&self, other: &Self) -> Ordering {
        self.packed().cmp(&other.packed())
    }
}

impl PartialOrd for TileKey {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

fn index_in_tile(cell: UVec2) -> usize {
    (cell.y % TILE_SIZE * TILE_SIZE + cell.x % TILE_SIZE) as usize
}

/// A clone shares its tiles until they are painted again.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Paint {
    #[serde(serialize_with = "serialize_tiles")]
    pub tiles: BTreeMap<TileKey, Arc<Tile>>,
    /// Each team's square millimetres.
    scores: [i64; 2],
}

fn serialize_tiles<S: Serializer>(
    tiles: &BTreeMap<TileKey, Arc<Tile>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tiles.iter().map(|(key, tile)| (key, tile.as_slice())))
}

/// A sphere of paint, so that it wraps over edges and seams.
#[derive(Clone, Copy, Debug)]
pub struct Splat {
    pub center: Vec3,
    pub radius: f32,
    /// The share of the radius that is at full strength.
    pub core: f32,
    pub team: Team,
}

/// One face of one surface.
#[derive(Clone, Copy)]
struct Face<'a> {
    surface: &'a PaintSurface,
    surface_index: usize,
    index: usize,
}

fn owner(cell: i8) -> Option<Team> {
    if cell >= OWNING_STRENGTH {
        Some(Team::First)
    } else if cell <= -OWNING_STRENGTH {
        Some(Team::Second)
    } else {
        None
    }
}

/// Paint that is strong enough to own a cell takes it; anything weaker only wears the other colour down.
fn blend(cell: i8, strength: i8, team: Team) -> i8 {
    let sign = if team == Team::First { 1 } else { -1 };
    let before = cell * sign;
    let after = if before >= 0 || strength >= OWNING_STRENGTH {
        before.max(strength)
    } else {
        (before + strength / WEAR_DIVISOR).min(strength)
    };
    after * sign
}

impl Paint {
    /// Each team's share of the area that scores.
    pub fn coverage(&self, surfaces: &PaintSurfaces) -> [f32; 2] {
        if surfaces.area <= 0.0 {
            return [0.0; 2];
        }
        self.scores
            .map(|score| (score as f32 / 1e6 / surfaces.area).min(1.0))
    }

    pub fn cell(&self, surface: usize, face: usize, cell: UVec2) -> i8 {
        self.tiles
            .get(&TileKey::of(surface, face, cell))
            .map_or(0, |tile| tile[index_in_tile(cell)])
    }

    /// Who owns the spot of a solid's surface that is nearest to `point`, at `time` in ticks.
    pub fn owner_at(&self, level: &Level, solid: Solid, point: Vec3, time: f64) -> Option<Team> {
        let index = level.paint_surfaces().index_of(solid)?;
        let surface = &level.paint_surfaces().all[index];
        let face;
        let on_cube;
        if let Solid::Planet(planet) = solid {
            let radial = point - level.planets()[planet].center;
            face = face_toward(radial);
            on_cube = radial / radial.abs().max_element().max(1e-6);
        } else {
            let local = level.cuboid(solid, time)?.to_local(point);
            let point = surface.primitive.locate(surface.half_extents, local);
            face = point.face();
            on_cube = point.position / surface.half_extents;
        }
        let cell = surface.cell_at(face, face_axes(face).map(|axis| on_cube[axis]).into());
        owner(self.cell(index, face, cell))
    }

    /// The same, for what a body touches. Scenery takes no paint, whatever lies on the ground under it.
    pub fn owner_of_contact(&self, level: &Level, contact: Contact, time: f64) -> Option<Team> {
        self.owner_at(level, contact.solid, contact.point, time)
            .filter(|_| !level.is_on_solid_scenery(contact.solid, contact.point))
    }

    pub fn splat(&mut self, level: &Level, splat: Splat, time: f64) {
        if level.paint_surfaces().all.is_empty() || splat.radius <= 0.0 {
            return;
        }
        for solid in level.solids_around(splat.center, splat.radius) {
            self.splat_block(level, solid, splat, time);
        }
        for planet in 0..level.planets().len() {
            self.splat_planet(level, planet, splat);
        }
    }

    fn splat_block(&mut self, level: &Level, solid: Solid, splat: Splat, time: f64) {
        let Some(surface_index) = level.paint_surfaces().index_of(solid) else {
            return;
        };
        let Some(pose) = level.cuboid(solid, time) else {
            return;
        };
        let surface = &level.paint_surfaces().all[surface_index];
        let local = pose.to_local(splat.center);
        for index in 0..6 {
            let axis = index / 2;
            let height = face_sign(index) * local[axis] - pose.half_extents[axis];
            let is_box = surface.primitive == Primitive::Box;
            // Another shape's face may lie anywhere behind its box's.
            let depth = if is_box {
                0.0
            } else {
                2.0 * pose.half_extents[axis]
            };
            if height >= splat.radius || -height - depth >= splat.radius {
                continue;
            }
            let uv_at = |offset: f32| {
                face_axes(index)
                    .map(|axis| (local[axis] + offset) / pose.half_extents[axis])
                    .into()
            };
            let corners = [uv_at(-splat.radius), uv_at(splat.radius)];
            let face = Face {
                surface,
                surface_index,
                index,
            };
            if is_box {
                let half_extents = to_face_space(index, pose.half_extents).abs();
                let center = to_face_space(index, local);
                let distance = |uv: Vec2| (uv.extend(1.0) * half_extents).distance(center);
                self.stamp(face, corners, splat, distance, |_| true);
            } else {
                let position = |uv| surface.primitive.unproject(pose.half_extents, index, uv);
                self.stamp(
                    face,
                    corners,
                    splat,
                    |uv| position(uv).distance(local),
                    |_| true,
                );
            }
        }
    }

    fn splat_planet(&mut self, level: &Level, planet: usize, splat: Splat) {
        let Some(surface_index) = level.paint_surfaces().index_of(Solid::Planet(planet)) else {
            return;
        };
        let surface = &level.paint_surfaces().all[surface_index];
        let planet = &level.planets()[planet];
        let (up, height) = (splat.center - planet.center).normalize_and_length();
        let ground = planet.terrain.ground(up).radius;
        if (height - ground).abs() > splat.radius
            || ground < planet.terrain.water_radius(up) - splat.radius
        {
            return;
        }
        let is_all_dry =
            ground > planet.sea_radius + splat.radius && !planet.terrain.has_inland_water();
        let is_dry = |on_cube: Vec3| {
            is_all_dry
                || planet.terrain.ground(on_cube).radius >= planet.terrain.water_radius(on_cube)
        };
        let angle = splat.radius / ground;
        for index in 0..6 {
            let facing = up[index / 2] * face_sign(index);
            if facing + angle <= CUBE_CORNER_COS {
                continue;
            }
            // The most that a step along the sphere can move its projection on the cube.
            let spread = angle / (facing.max(0.05) * (facing - angle).max(0.05));
            let uv_at = |offset: f32| {
                face_axes(index)
                    .map(|axis| up[axis] / facing.max(0.05) + offset)
                    .into()
            };
            let center = to_face_space(index, up * height);
            let distance =
                |uv: Vec2| (uv.extend(1.0) * (ground / uv.extend(1.0).length())).distance(center);
            let face = Face {
                surface,
                surface_index,
                index,
            };
            self.stamp(
                face,
                [uv_at(-spread), uv_at(spread)],
                splat,
                distance,
                is_dry,
            );
        }
    }

    /// Paints the cells between two corners on a face, each by its distance from the splat's centre.
    fn stamp(
        &mut self,
        face: Face<'_>,
        corners: [Vec2; 2],
        splat: Splat,
        distance: impl Fn(Vec2) -> f32,
        takes_paint: impl Fn(Vec3) -> bool,
    ) {
        let [low, high] = corners;
        if low.max_element() > 1.0 || high.min_element() < -1.0 {
            return;
        }
        let cells = CellRange {
            first: face.surface.cell_at(face.index, low),
            last: face.surface.cell_at(face.index, high),
        };
        let falloff = FULL_STRENGTH / (splat.radius * (1.0 - splat.core)).max(1e-3);
        let cell_size = 2.0 / face.surface.size(face.index).as_vec2();
        // A whole row of a tile at once, which the compiler does in vectors.
        let row_strengths = |start: UVec2| -> [f32; TILE_SIZE as usize] {
            std::array::from_fn(|x| {
                let uv =
                    (start.as_vec2() + Vec2::new(f32::from(x as u8) + 0.5, 0.5)) * cell_size - 1.0;
                (splat.radius - distance(uv)) * falloff
            })
        };
        let tiles = CellRange {
            first: cells.first / TILE_SIZE,
            last: cells.last / TILE_SIZE,
        };
        for tile_corner in tiles.iter().map(|tile| tile * TILE_SIZE) {
            let key = TileKey::of(face.surface_index, face.index, tile_corner);
            let mut tile = self.tiles.get(&key).map_or([0; _], |tile| **tile);
            let mut has_changed = false;
            let within = cells.intersection(CellRange {
                first: tile_corner,
                last: tile_corner + TILE_SIZE - 1,
            });
            for y in within.first.y..=within.last.y {
                let strengths = row_strengths(tile_corner.with_y(y));
                for x in within.first.x..within.last.x + 1 {
                    let cell = UVec2::new(x, y);
                    let strength =
                        strengths[(x % TILE_SIZE) as usize].clamp(0.0, FULL_STRENGTH) as i8;
                    let before = tile[index_in_tile(cell)];
                    let after = blend(before, strength, splat.team);
                    if before == after || !takes_paint(face.surface.cube_point(face.index, cell)) {
                        continue;
                    }
                    if owner(before) != owner(after) {
                        let score = face.surface.cell_score(face.index, cell);
                        self.add_score(before, -score);
                        self.add_score(after, score);
                    }
                    tile[index_in_tile(cell)] = after;
                    has_changed = true;
                }
            }
            if has_changed {
                *Arc::make_mut(self.tiles.entry(key).or_insert_with(|| Arc::new(tile))) = tile;
            }
        }
    }

    /// To whichever team owns a cell of this value.
    fn add_score(&mut self, cell: i8, score: i64) {
        if let Some(team) = owner(cell) {
            self.scores[team as usize] += score;
        }
    }

    /// Adds what a tile scores on a surface, or with a sign of -1 takes it away.
    fn add_tile_score(&mut self, surface: &PaintSurface, key: TileKey, tile: &Tile, sign: i64) {
        for (index, &cell) in (0..).zip(tile) {
            if owner(cell).is_some() {
                let at = key.first_cell() + UVec2::new(index % TILE_SIZE, index / TILE_SIZE);
                self.add_score(cell, sign * surface.cell_score(key.face.into(), at));
            }
        }
    }

    /// Keeps paint with its solid through an edit, unless the edit changed that solid's grid.
    pub fn carry_over(&mut self, before: &Level, after: &Level) {
        if self.tiles.is_empty() {
            return;
        }
        let old_surfaces = &before.paint_surfaces().all;
        let new_surfaces = &after.paint_surfaces().all;
        let changed: Vec<usize> = if before.layout().has_same_ids(after.layout())
            && old_surfaces.len() == new_surfaces.len()
        {
            old_surfaces
                .differences(new_surfaces, PaintSurface::ne)
                .collect()
        } else {
            (0..old_surfaces.len()).collect()
        };
        let mut kept = Vec::new();
        for index in changed {
            let old = &old_surfaces[index];
            let new_index = after
                .layout()
                .solid_after_edit(before.layout(), old.solid)
                .and_then(|solid| after.paint_surfaces().index_of(solid));
            let keys = TileKey::of(index, 0, UVec2::ZERO)..TileKey::of(index + 1, 0, UVec2::ZERO);
            let tiles: Vec<_> = self.tiles.extract_if(keys, |_, _| true).collect();
            for (key, tile) in tiles {
                self.add_tile_score(old, key, &tile, -1);
                if let Some(new_index) = new_index
                    && new_surfaces[new_index].cells == old.cells
                {
                    self.add_tile_score(&new_surfaces[new_index], key, &tile, 1);
                    kept.push((
                        TileKey {
                            surface: new_index as u16,
                            ..key
                        },
                        tile,
                    ));
                }
            }
        }
        self.tiles.extend(kept);
    }
}
