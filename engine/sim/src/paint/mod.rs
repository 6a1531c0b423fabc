//! Paint. One rule says who owns a spot, for the picture, the speed and the score alike.

mod sheets;

pub use sheets::{Sheet, Sheets};

use crate::{Cuboid, Level, Solid, Team};
use glam::{Quat, UVec2, Vec2, Vec3};
use sheets::{face_toward, on_face, sides};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Cells along a side of a tile.
pub const TILE: u32 = 16;
/// Row by row, the first team's strength, or if negative the second's, up to [`FULL`].
pub type Tile = [i8; (TILE * TILE) as usize];
const FULL: f32 = 127.0;
/// A team owns a cell from half strength.
const OWNED: i8 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TilePlace {
    pub sheet: u16,
    pub face: u8,
    /// In tiles.
    pub row: u8,
    pub column: u8,
}

/// As one number, which is several times quicker to search by.
impl Ord for TilePlace {
    fn cmp(&self, other: &Self) -> Ordering {
        let number = |place: &Self| {
            u64::from(place.sheet) << 24
                | u64::from(u32::from_be_bytes([0, place.face, place.row, place.column]))
        };
        number(self).cmp(&number(other))
    }
}

impl PartialOrd for TilePlace {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A clone shares its tiles until they are painted again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paint {
    pub tiles: BTreeMap<TilePlace, Arc<Tile>>,
    /// Each team's square millimetres.
    owned: [i64; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Splat {
    pub center: Vec3,
    pub radius: f32,
    /// The share of the radius that is at full strength.
    pub core: f32,
    pub team: Team,
}

fn owner(cell: i8) -> Option<Team> {
    (cell.abs() >= OWNED).then_some(if cell > 0 { Team::First } else { Team::Second })
}

/// Paint that is strong enough to own a cell takes it; anything weaker only wears the other colour down.
fn painted(cell: i8, strength: i8, team: Team) -> i8 {
    let sign = if team == Team::First { 1 } else { -1 };
    let own = cell * sign;
    sign * if own >= 0 || strength >= OWNED {
        own.max(strength)
    } else {
        (own + strength / 3).min(strength)
    }
}

impl Paint {
    /// Each team's share of the area that scores.
    pub fn coverage(&self, sheets: &Sheets) -> [f32; 2] {
        self.owned.map(|owned| {
            if sheets.area > 0.0 {
                (owned as f32 / 1e6 / sheets.area).min(1.0)
            } else {
                0.0
            }
        })
    }

    pub fn cell(&self, sheet: usize, face: usize, cell: UVec2) -> i8 {
        let place = TilePlace {
            sheet: sheet as u16,
            face: face as u8,
            row: (cell.y / TILE) as u8,
            column: (cell.x / TILE) as u8,
        };
        self.tiles.get(&place).map_or(0, |tile| {
            tile[(cell.y % TILE * TILE + cell.x % TILE) as usize]
        })
    }

    /// Who owns the spot of a solid's surface that is nearest to `point`, at `time` in ticks.
    pub fn owner_at(&self, level: &Level, solid: Solid, point: Vec3, time: f64) -> Option<Team> {
        let index = level.sheets().index_of(solid)?;
        let sheet = &level.sheets().all[index];
        let (face, on_cube) = match solid {
            Solid::Planet(planet) => {
                let out = point - level.planets()[planet].center;
                (face_toward(out), out / out.abs().max_element().max(1e-6))
            }
            _ => {
                let local = level.cuboid(solid, time)?.to_local(point);
                let axis = (local.abs() - sheet.half).max_position();
                (
                    2 * axis + usize::from(local[axis] < 0.0),
                    local / sheet.half,
                )
            }
        };
        owner(self.cell(
            index,
            face,
            sheet.cell_at(face, sides(face).map(|side| on_cube[side]).into()),
        ))
    }

    /// It is a ball, so it wraps over edges and seams.
    pub fn splat(&mut self, level: &Level, splat: Splat, time: f64) {
        let sheets = level.sheets();
        let Splat { center, radius, .. } = splat;
        if sheets.all.is_empty() || radius <= 0.0 {
            return;
        }
        for solid in level.solids_near(
            &Cuboid {
                center,
                rotation: Quat::IDENTITY,
                half: Vec3::ZERO,
            },
            radius,
        ) {
            let Some((index, pose)) = sheets.index_of(solid).zip(level.cuboid(solid, time)) else {
                continue;
            };
            let sheet = &sheets.all[index];
            let local = pose.to_local(center);
            for face in (0..6).filter(|face| {
                (sheet.on_cube(*face, UVec2::ZERO) * pose.half - local)[face / 2].abs() < radius
            }) {
                let span = [-radius, radius].map(|reach| {
                    sides(face)
                        .map(|side| (local[side] + reach) / pose.half[side])
                        .into()
                });
                let half = on_face(face, pose.half);
                let local = on_face(face, local);
                let distance = |cell: Vec2| (cell.extend(1.0) * half.abs()).distance(local);
                self.stamp((index, sheet), face, span, splat, distance, |_| true);
            }
        }
        for (planet, globe) in level.planets().iter().enumerate() {
            let Some(index) = sheets.index_of(Solid::Planet(planet)) else {
                continue;
            };
            let (up, height) = (center - globe.center).normalize_and_length();
            let floor = globe.terrain.ground(up).0;
            if (height - floor).abs() > radius || floor < globe.sea - radius {
                continue;
            }
            let is_dry = |on_cube: Vec3| {
                floor > globe.sea + radius || globe.terrain.ground(on_cube).0 >= globe.sea
            };
            let angle = radius / floor;
            for (face, depth) in (0..6)
                .map(|face| (face, up[face / 2] * if face % 2 == 0 { 1.0 } else { -1.0 }))
                .filter(|(_, depth)| depth + angle > 0.57)
            {
                // The most that a step along the sphere can move its shadow on the cube.
                let reach = angle / (depth.max(0.05) * (depth - angle).max(0.05));
                let span = [-reach, reach].map(|reach| {
                    sides(face)
                        .map(|side| up[side] / depth.max(0.05) + reach)
                        .into()
                });
                let local = on_face(face, up * height);
                let distance = |cell: Vec2| {
                    (cell.extend(1.0) * (floor / cell.extend(1.0).length())).distance(local)
                };
                self.stamp(
                    (index, &sheets.all[index]),
                    face,
                    span,
                    splat,
                    distance,
                    is_dry,
                );
            }
        }
    }

    /// Paints the cells between two places on a face, each by the distance of its place from the splat.
    fn stamp(
        &mut self,
        (index, sheet): (usize, &Sheet),
        face: usize,
        span: [Vec2; 2],
        splat: Splat,
        distance: impl Fn(Vec2) -> f32,
        takes_paint: impl Fn(Vec3) -> bool,
    ) {
        if span[0].max_element() > 1.0 || span[1].min_element() < -1.0 {
            return;
        }
        let [low, high] = span.map(|place| sheet.cell_at(face, place));
        let fade = FULL / (splat.radius * (1.0 - splat.core)).max(1e-3);
        let step = 2.0 / sheet.size(face).as_vec2();
        for corner in (low.y / TILE..=high.y / TILE).flat_map(|row| {
            (low.x / TILE..=high.x / TILE).map(move |column| UVec2::new(column, row) * TILE)
        }) {
            let place = TilePlace {
                sheet: index as u16,
                face: face as u8,
                row: (corner.y / TILE) as u8,
                column: (corner.x / TILE) as u8,
            };
            let mut tile = self.tiles.get(&place).map_or([0; _], |tile| **tile);
            let mut changed = false;
            let first = low.max(corner);
            let last = high.min(corner + TILE - 1);
            for y in first.y..=last.y {
                // A whole row at once, which the compiler does in vectors.
                let strengths: [f32; TILE as usize] = std::array::from_fn(|x| {
                    let place = (corner.with_y(y).as_vec2()
                        + Vec2::new(f32::from(x as u8) + 0.5, 0.5))
                        * step
                        - 1.0;
                    (splat.radius - distance(place)) * fade
                });
                for cell in (first.x..last.x + 1).map(|x| UVec2::new(x, y)) {
                    let slot = &mut tile[(y % TILE * TILE + cell.x % TILE) as usize];
                    let strength = strengths[(cell.x % TILE) as usize];
                    let before = *slot;
                    let after = painted(*slot, strength.clamp(0.0, FULL) as i8, splat.team);
                    if before == after || !takes_paint(sheet.on_cube(face, cell)) {
                        continue;
                    }
                    if owner(before) != owner(after) {
                        let weight = sheet.weight(face, cell);
                        self.count(before, -weight);
                        self.count(after, weight);
                    }
                    *slot = after;
                    changed = true;
                }
            }
            if changed {
                *Arc::make_mut(self.tiles.entry(place).or_insert_with(|| Arc::new(tile))) = tile;
            }
        }
    }

    fn count(&mut self, cell: i8, weight: i64) {
        if let Some(team) = owner(cell) {
            self.owned[team as usize] += weight;
        }
    }

    /// Keeps the paint of each solid whose grid an edit has left as it was.
    pub(crate) fn adopt(&mut self, earlier: &Sheets, sheets: &Sheets) {
        if earlier == sheets {
            return;
        }
        for (place, tile) in std::mem::take(self).tiles {
            let old = &earlier.all[usize::from(place.sheet)];
            let Some(index) = sheets
                .index_of(old.solid)
                .filter(|index| sheets.all[*index].cells == old.cells)
            else {
                continue;
            };
            for (cell, at) in tile
                .iter()
                .zip(0..)
                .filter(|(cell, _)| owner(**cell).is_some())
            {
                let at = UVec2::new(
                    u32::from(place.column) * TILE + at % TILE,
                    u32::from(place.row) * TILE + at / TILE,
                );
                self.count(*cell, sheets.all[index].weight(place.face.into(), at));
            }
            self.tiles.insert(
                TilePlace {
                    sheet: index as u16,
                    ..place
                },
                tile,
            );
        }
    }
}
