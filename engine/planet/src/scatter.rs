//! Scatters scenery over a planet by rejection sampling, by biome, climate, height, slope and clumping
//! noise, and then as strokes plant and erase it. It is done a patch at a time, on first use.

use crate::globe::tangents;
use crate::patch::Patch;
use crate::planet::Planet;
use crate::radius_range::RadiusRange;
use crate::samples::Samples;
use crate::sampling::direction_from;
use crate::scenery::SceneryLayer;
use crate::sculpt::PlacedStroke;
use crate::stroke::Brush;
use crate::terrain::{GroundPoint, Terrain};
use crate::terrain_colors::TerrainColors;
use glam::{Quat, Vec3};
use rayon::prelude::*;
use std::f32::consts::{PI, TAU};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// The most candidates that one kind of scenery tries.
const MAX_CANDIDATES: f32 = 20_000.0;
/// Clumping rejects about half of the candidates, so there are this many for each piece wanted.
const CANDIDATES_PER_PIECE: f32 = 2.0;
/// The square metres that a density refers to.
const DENSITY_AREA: f32 = 1000.0;
/// Units of the clumping noise for each metre.
const CLUMP_FREQUENCY: f32 = 0.06;
/// Each kind of scenery samples that noise this many units further along.
const CLUMP_OFFSET_PER_KIND: f32 = 3.7;
/// How strongly that noise changes a candidate's chance, at full clumping.
const CLUMP_CONTRAST: f32 = 3.0;

/// At full strength, a brush plants this many pieces at each node of its stroke.
const PLANTED_PER_NODE: f32 = 7.0;
/// Scattered scenery keeps this many metres over the water of lakes and rivers.
const DRY_HEIGHT: f32 = 0.05;

// The least size and brightness of a piece against its kind's, and the range above that.
const MIN_SIZE: f32 = 0.7;
const SIZE_RANGE: f32 = 0.6;
const MIN_BRIGHTNESS: f32 = 0.8;
const BRIGHTNESS_RANGE: f32 = 0.4;

/// One piece of scenery.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SceneryInstance {
    /// Its kind's index in the planet's scenery.
    pub layer: usize,
    /// Relative to the planet's centre.
    pub position: Vec3,
    /// It turns +Y away from the centre.
    pub rotation: Quat,
    /// A factor on its kind's size.
    pub size: f32,
    /// A factor on its kind's colour.
    pub brightness: f32,
}

/// A spot that may get a piece of scenery, with uniform random numbers from 0 to 1 for the rest.
#[derive(Debug)]
struct Candidate {
    layer: usize,
    up: Vec3,
    acceptance: f32,
    yaw: f32,
    size: f32,
    brightness: f32,
}

impl SceneryInstance {
    /// No piece has a greater [`Self::size`].
    pub const MAX_SIZE: f32 = MIN_SIZE + SIZE_RANGE;
}

impl Candidate {
    fn anywhere(layer: usize, rng: &mut fastrand::Rng) -> Self {
        let y = rng.f32() * 2.0 - 1.0;
        let longitude = rng.f32() * TAU;
        Self::at(
            layer,
            direction_from(y, libm::cosf(longitude), libm::sinf(longitude)),
            rng,
        )
    }

    fn at(layer: usize, up: Vec3, rng: &mut fastrand::Rng) -> Self {
        Self {
            layer,
            up,
            acceptance: rng.f32(),
            yaw: rng.f32(),
            size: rng.f32(),
            brightness: rng.f32(),
        }
    }

    fn standing(&self, radius: f32) -> SceneryInstance {
        SceneryInstance {
            layer: self.layer,
            position: self.up * radius,
            rotation: Quat::from_rotation_arc(Vec3::Y, self.up)
                * Quat::from_rotation_y(self.yaw * TAU),
            size: MIN_SIZE + SIZE_RANGE * self.size,
            brightness: MIN_BRIGHTNESS + BRIGHTNESS_RANGE * self.brightness,
        }
    }
}

/// What decides where scenery stands, besides the terrain.
#[derive(Debug, PartialEq)]
struct Rules {
    kinds: Vec<SceneryLayer>,
    biomes: TerrainColors,
    color_radii: RadiusRange,
    seed: u32,
    resolution: u32,
}

/// A planet's scenery.
#[derive(Debug)]
pub struct Scatter {
    rules: Rules,
    terrain: Arc<Terrain>,
    /// For each patch.
    candidates: Arc<OnceLock<Vec<Vec<Candidate>>>>,
    pieces: Vec<OnceLock<Arc<[SceneryInstance]>>>,
}

impl Scatter {
    /// This places nothing yet, so it is cheap. It shares what it can with `previous`.
    pub fn new(planet: &Planet, terrain: &Arc<Terrain>, previous: Option<&Self>) -> Self {
        let mut scatter = Self {
            rules: Rules {
                kinds: planet.scenery.clone(),
                biomes: planet.colors.biome_layout(),
                color_radii: planet.color_radii(terrain),
                seed: planet.shape.seed,
                resolution: terrain.shape().resolution,
            },
            terrain: terrain.clone(),
            candidates: Arc::default(),
            pieces: vec![OnceLock::new(); terrain.patch_count()],
        };
        if let Some(previous) = previous.filter(|previous| previous.rules == scatter.rules) {
            scatter.candidates = previous.candidates.clone();
            for (index, pieces) in previous.pieces.iter().enumerate() {
                if let (Some(old), Some(new)) = (
                    previous.terrain.computed_patch(index),
                    terrain.computed_patch(index),
                ) && Arc::ptr_eq(old, new)
                {
                    scatter.pieces[index] = pieces.clone();
                }
            }
        }
        scatter
    }

    /// The kinds that [`SceneryInstance::layer`] counts.
    pub fn kinds(&self) -> &[SceneryLayer] {
        &self.rules.kinds
    }

    /// Places every piece now, on all cores.
    pub fn place_all(&self) {
        self.patch_indices().into_par_iter().for_each(|index| {
            self.on_patch(index);
        });
    }

    pub fn pieces(&self) -> impl Iterator<Item = &SceneryInstance> {
        self.patch_indices().flat_map(|index| self.on_patch(index))
    }

    fn patch_indices(&self) -> Range<usize> {
        0..if self.rules.kinds.is_empty() {
            0
        } else {
            self.pieces.len()
        }
    }

    /// Visits at least every piece that stands under or within a sphere, which is given relative to
    /// the planet's centre.
    #[inline]
    pub fn pieces_near(&self, center: Vec3, radius: f32, mut visit: impl FnMut(&SceneryInstance)) {
        self.terrain.patches_near(center, radius, |index| {
            self.on_patch(index).iter().for_each(&mut visit);
        });
    }

    #[inline]
    fn on_patch(&self, index: usize) -> &[SceneryInstance] {
        self.pieces[index].get_or_init(|| {
            let mut pieces =
                self.scattered(&self.candidates.get_or_init(|| self.draw_candidates())[index]);
            let patch = self.terrain.patch(index);
            for placed in self.terrain.field().strokes_near(patch.bounds) {
                match placed.stroke.brush {
                    Brush::Plant => self.plant(placed, index, patch, &mut pieces),
                    Brush::Erase => self.erase(placed, &mut pieces),
                    _ => {}
                }
            }
            pieces.into()
        })
    }

    fn draw_candidates(&self) -> Vec<Vec<Candidate>> {
        let mut by_patch: Vec<Vec<Candidate>> = self.pieces.iter().map(|_| Vec::new()).collect();
        let shore = self.rules.color_radii.lowest;
        let area = 4.0 * PI * shore * shore;
        for (layer, kind) in self.rules.kinds.iter().enumerate() {
            let count = (CANDIDATES_PER_PIECE * kind.density * area / DENSITY_AREA)
                .min(MAX_CANDIDATES) as u32;
            let mut rng = fastrand::Rng::with_seed(u64::from(self.rules.seed) << 8 | layer as u64);
            for _ in 0..count {
                let candidate = Candidate::anywhere(layer, &mut rng);
                by_patch[self.terrain.patch_index(candidate.up)].push(candidate);
            }
        }
        by_patch
    }

    /// The pieces of those candidates whose ground suits them.
    fn scattered(&self, candidates: &[Candidate]) -> Vec<SceneryInstance> {
        let Rules { kinds, biomes, .. } = &self.rules;
        let terrain = &self.terrain;
        let RadiusRange {
            lowest: shore,
            highest: peak,
        } = self.rules.color_radii;
        let clump_points = candidates.iter().map(|candidate| {
            candidate.up * (CLUMP_FREQUENCY * shore)
                + CLUMP_OFFSET_PER_KIND * candidate.layer as f32
        });
        // With no sea, ground that has been dug under the layers' lowest counts as that.
        let least_height = if terrain.sea_radius() > 0.0 {
            -1.0
        } else {
            0.0
        };
        let mut pieces = Vec::new();
        for (candidate, clump_noise) in candidates.iter().zip(terrain.border_noise(clump_points)) {
            let kind = &kinds[candidate.layer];
            let GroundPoint { radius, normal } = terrain.ground(candidate.up);
            let height = ((radius - shore) / (peak - shore)).clamp(least_height, 1.0);
            if (kind.lowest..=kind.highest).contains(&height)
                && normal.dot(candidate.up) >= libm::cosf(kind.max_slope.to_radians())
                && candidate.acceptance < 0.5 + CLUMP_CONTRAST * kind.clumping * clump_noise
                && self.is_open_ground(candidate.up, radius)
            {
                pieces.push(candidate.standing(radius));
            }
        }

        let points: Vec<Vec3> = pieces.iter().map(|piece| piece.position).collect();
        let shares = biomes.biome_shares(terrain, &points);
        let climates = terrain
            .shape()
            .climate
            .on
            .then(|| terrain.field().climate(&points));
        let is_at_home = |(index, piece): &(usize, SceneryInstance)| {
            let kind = &kinds[piece.layer];
            let is_in_biome = kind.biome.is_empty()
                || biomes.biome_named(&kind.biome) == Some(shares[*index].dominant());
            is_in_biome
                && climates
                    .as_ref()
                    .is_none_or(|climates| kind.climate.weight(climates[*index]) >= 0.5)
        };
        pieces
            .into_iter()
            .enumerate()
            .filter(is_at_home)
            .map(|(_, piece)| piece)
            .collect()
    }

    /// Nothing is scattered in inland water, or on ice, ash or a flat site.
    fn is_open_ground(&self, up: Vec3, radius: f32) -> bool {
        let surface = self.terrain.surface(up);
        surface.ice == 0
            && surface.site == 0
            && surface.ash < 128
            && radius > surface.water_radius + DRY_HEIGHT
    }

    fn plant(
        &self,
        placed: &PlacedStroke,
        patch_index: usize,
        patch: &Patch,
        pieces: &mut Vec<SceneryInstance>,
    ) {
        let is_named = |kind: &SceneryLayer| {
            placed.stroke.scenery.is_empty() || kind.name_or_kind() == placed.stroke.scenery
        };
        let Some(layer) = self.rules.kinds.iter().position(is_named) else {
            return;
        };
        let count = 1 + (placed.stroke.strength * (PLANTED_PER_NODE - 1.0)) as usize;
        let reach = patch.bounds.radius + placed.radius;
        for &node in placed
            .nodes()
            .iter()
            .filter(|node| node.distance(patch.bounds.center) <= reach)
        {
            let seed =
                u64::from(node.x.to_bits()) << 32 ^ u64::from(node.y.to_bits()) << 8 ^ layer as u64;
            let mut rng = fastrand::Rng::with_seed(seed);
            let (east, north) = tangents(node);
            for index in 0..count {
                // The first stands on the node, and the rest on a sunflower spiral round it.
                let distance = placed.radius * (index as f32 / count as f32).sqrt();
                let (sin, cos) = libm::sincosf(2.4 * index as f32 + rng.f32());
                let up = (node + (east * cos + north * sin) * distance).normalize();
                let candidate = Candidate::at(layer, up, &mut rng);
                if self.terrain.patch_index(up) != patch_index {
                    continue;
                }
                let radius = self.terrain.ground(up).radius;
                if index == 0 && count == 1 || radius > self.terrain.water_radius(up) {
                    pieces.push(candidate.standing(radius));
                }
            }
        }
    }

    fn erase(&self, placed: &PlacedStroke, pieces: &mut Vec<SceneryInstance>) {
        let directions = pieces
            .iter()
            .map(|piece| piece.position.normalize())
            .collect();
        let Some(weights) = placed.weights(&Samples::new(directions, vec![0.0; pieces.len()]))
        else {
            return;
        };
        let name = &placed.stroke.scenery;
        let mut weights = weights.into_iter();
        pieces.retain(|piece| {
            let is_under_brush = weights.next().is_some_and(|weight| weight > 0.0);
            !(is_under_brush
                && (name.is_empty() || self.rules.kinds[piece.layer].name_or_kind() == name))
        });
    }
}
