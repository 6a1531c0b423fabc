//! An equirectangular height map, and its height in any direction.
//!
//! The top row is north. The middle column faces +Z, and +X is to its right.

use glam::Vec3;
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

const WHITE: f32 = u16::MAX as f32;
const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x100_0000_01b3;

/// What a layer's `path` held when it was last read. This crate reads no files itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum LayerImage {
    #[default]
    None,
    Loaded(HeightMap),
    /// With the reason. The layer is flat.
    Failed(String),
}

/// Copies share their pixels, and are compared by a hash of them.
#[derive(Clone)]
pub struct HeightMap {
    width: usize,
    height: usize,
    /// Row by row from the north pole.
    levels: Arc<Vec<u16>>,
    /// The means of the top and bottom rows.
    pole_levels: [f32; 2],
    fingerprint: u64,
}

impl HeightMap {
    /// `levels` run row by row from the top. `None` unless they fill one whole row or more.
    pub fn new(width: usize, levels: Vec<u16>) -> Option<Self> {
        if levels.is_empty() || !levels.len().is_multiple_of(width) {
            return None;
        }
        let mean = |row: &[u16]| {
            let sum: u64 = row.iter().copied().map(u64::from).sum();
            (sum as f64 / width as f64) as f32
        };
        Some(Self {
            width,
            height: levels.len() / width,
            pole_levels: [
                mean(&levels[..width]),
                mean(&levels[levels.len() - width..]),
            ],
            fingerprint: fingerprint(width, &levels),
            levels: Arc::new(levels),
        })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// A hash of its size and pixels. Stored course ids depend on it, so it must never change.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Whether another copy of it exists.
    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.levels) > 1
    }

    /// From 0 for black to 1 for white. `direction` may have any length.
    pub fn sample(&self, direction: Vec3) -> f32 {
        let Vec3 { x, y, z } = direction;
        let longitude = libm::atan2f(x, z);
        let colatitude = libm::atan2f((x * x + z * z).sqrt(), y);
        // In pixels, with their centres at whole numbers.
        let column = (longitude / TAU + 0.5) * self.width as f32 - 0.5;
        let row = colatitude / PI * self.height as f32 - 0.5;

        let above = row.floor();
        let rows = [-1, 0, 1, 2].map(|step| self.level_in_row(above as isize + step, column));
        let mut level = monotone_cubic(rows, row - above);

        // Every longitude must agree at a pole, which is half a pixel past the nearest row.
        let overhangs = [-row, row - (self.height - 1) as f32];
        for (overhang, pole_level) in overhangs.into_iter().zip(self.pole_levels) {
            let t = (2.0 * overhang).clamp(0.0, 1.0);
            level += (pole_level - level) * t * t * (3.0 - 2.0 * t);
        }
        (level / WHITE).clamp(0.0, 1.0)
    }

    /// Columns wrap round. A row past a pole comes down the far side of the planet.
    fn level_in_row(&self, row: isize, mut column: f32) -> f32 {
        let mut row = row.rem_euclid(2 * self.height as isize) as usize;
        if row >= self.height {
            row = 2 * self.height - 1 - row;
            column += self.width as f32 / 2.0;
        }
        let levels = &self.levels[row * self.width..][..self.width];
        let left = column.floor();
        let level = |step: isize| {
            let index = (left as isize + step).rem_euclid(self.width as isize);
            f32::from(levels[index as usize])
        };
        monotone_cubic([-1, 0, 1, 2].map(level), column - left)
    }
}

impl PartialEq for HeightMap {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl std::fmt::Debug for HeightMap {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { width, height, .. } = self;
        write!(
            formatter,
            "HeightMap({width}x{height}, {:016x})",
            self.fingerprint
        )
    }
}

/// Interpolates between the middle two of four evenly spaced values, with Fritsch and Butland's
/// slopes. Unlike Catmull-Rom it never overshoots, so a cliff gets no lip and no ditch.
fn monotone_cubic([before, from, to, after]: [f32; 4], t: f32) -> f32 {
    let rise = to - from;
    let slope_beside = |other_rise: f32| {
        if rise * other_rise > 0.0 {
            2.0 * rise * other_rise / (rise + other_rise)
        } else {
            0.0
        }
    };
    let start = slope_beside(from - before);
    let end = slope_beside(after - to);
    let square = 3.0 * rise - 2.0 * start - end;
    let cube = start + end - 2.0 * rise;
    from + t * (start + t * (square + t * cube))
}

/// FNV-1a, over the width and then whole levels.
fn fingerprint(width: usize, levels: &[u16]) -> u64 {
    let mut hash = (FNV_OFFSET ^ width as u64).wrapping_mul(FNV_PRIME);
    for &level in levels {
        hash = (hash ^ u64::from(level)).wrapping_mul(FNV_PRIME);
    }
    hash
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{HeightField, Layer, LayerKind, Shape, fibonacci_sphere};

    fn toward(latitude: f32, longitude: f32) -> Vec3 {
        let (north, ring) = libm::sincosf(latitude.to_radians());
        let (sin, cos) = libm::sincosf(longitude.to_radians());
        Vec3::new(sin * ring, north, cos * ring)
    }

    fn random_map(width: usize, height: usize) -> HeightMap {
        let mut rng = fastrand::Rng::with_seed(1);
        HeightMap::new(width, (0..width * height).map(|_| rng.u16(..)).collect()).unwrap()
    }

    fn image_layer(map: HeightMap) -> Layer {
        Layer {
            kind: LayerKind::Image,
            image: LayerImage::Loaded(map),
            ..Layer::default()
        }
    }

    #[test]
    fn each_pixel_stands_at_its_latitude_and_longitude() {
        let map = HeightMap::new(4, (0..8).map(|index| index * 9000).collect()).unwrap();
        for (row, latitude) in [45.0, -45.0].into_iter().enumerate() {
            for (column, longitude) in [-135.0, -45.0, 45.0, 135.0].into_iter().enumerate() {
                let expected = (4 * row + column) as f32 * 9000.0 / 65535.0;
                assert!((map.sample(toward(latitude, longitude)) - expected).abs() < 1e-6);
            }
        }
    }

    #[test]
    fn a_map_of_any_shape_has_no_seam_and_one_height_at_each_pole() {
        for (width, height) in [(1, 1), (1, 5), (5, 1), (7, 7), (16, 8)] {
            let map = random_map(width, height);
            let gap = |a: Vec3, b: Vec3| (map.sample(a) - map.sample(b)).abs();
            for step in -90..=90 {
                let degrees = step as f32;
                assert!(gap(toward(degrees, 179.999), toward(degrees, -179.999)) < 1e-3);
                assert!(gap(toward(89.99, 2.0 * degrees), Vec3::Y) < 1e-3);
                assert!(gap(toward(-89.99, 2.0 * degrees), Vec3::NEG_Y) < 1e-3);
            }
        }
    }

    #[test]
    fn a_cliff_has_no_lip_and_no_ditch() {
        let map = HeightMap::new(8, [[13107; 4], [52428; 4]].concat().repeat(4)).unwrap();
        for direction in fibonacci_sphere(2000) {
            assert!((0.19999..=0.80001).contains(&map.sample(direction)));
        }
    }

    #[test]
    fn floor_clamp_mask_and_mountains_apply_and_roughness_does_not() {
        let grey = |level| image_layer(HeightMap::new(1, vec![level]).unwrap());
        let mask = Layer {
            name: "mask".to_owned(),
            strength: 0.5,
            mute: true,
            ..grey(u16::MAX)
        };
        let masked = Layer {
            mask: "mask".to_owned(),
            floor: 0.6,
            ..grey(u16::MAX)
        };
        let clamped = Layer {
            floor: 0.5,
            clamp: true,
            ..grey(0)
        };
        let shape = Shape {
            radius: 100.0,
            mountains: 2.0,
            roughness: 1.5,
            layers: vec![mask, masked, clamped],
            ..Shape::default()
        };
        let radii = HeightField::new(&shape).radii(&[Vec3::X].into_iter().collect());
        assert!((radii[0] - 104.0).abs() < 1e-4, "{radii:?}");
    }

    #[test]
    fn warp_moves_the_ground_and_the_upper_bound_holds() {
        let radii = |strength, warp| {
            let layer = Layer {
                strength,
                warp,
                floor: 0.4,
                persistence: 0.0,
                ..image_layer(random_map(32, 16))
            };
            let field = HeightField::new(&Shape {
                layers: vec![layer],
                ..Shape::default()
            });
            let radii = field.radii(&fibonacci_sphere(4000).collect());
            assert!(radii.iter().all(|radius| *radius <= field.max_radius));
            radii
        };
        assert_ne!(radii(0.5, 0.0), radii(0.5, 4.0));
        assert_ne!(radii(-0.5, 0.0), radii(-0.5, 0.3));
    }
}
