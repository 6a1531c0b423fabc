//! Landmarks of ice: a spire and a wave.

use super::ROOT;
use crate::kit::{Material, Model};

const ICE: Material = Material::glowing("ice", 0x58b8f8, 0.08);
const VIOLET_ICE: Material = Material::glowing("violet_ice", 0x8c78f8, 0.1);
const DEEP_ICE: Material = Material::glowing("deep_ice", 0x2878d8, 0.06);
const FROST: Material = Material::glowing("frost", 0xeaf6ff, 0.03);
const COLD_LIGHT: Material = Material::glowing("cold_light", 0xa0f0ff, 0.6);

/// Each shard: degrees round the axis, degrees of lean, its length and its radius.
const SHARDS: [[f32; 4]; 8] = [
    [0.0, 3.0, 1.0, 0.095],
    [20.0, 16.0, 0.68, 0.07],
    [140.0, 19.0, 0.58, 0.068],
    [255.0, 15.0, 0.76, 0.062],
    [80.0, 32.0, 0.38, 0.052],
    [195.0, 35.0, 0.33, 0.05],
    [315.0, 30.0, 0.42, 0.055],
    [230.0, 48.0, 0.24, 0.036],
];

pub fn spire(model: &mut Model) {
    for (index, [angle, lean, length, radius]) in SHARDS.into_iter().enumerate() {
        let shard = [
            [0.6 * radius, ROOT],
            [radius, 0.3 * length],
            [0.85 * radius, 0.76 * length],
            [0.0, length],
        ];
        model
            .lathe([VIOLET_ICE, ICE][index % 2], &shard, 5)
            .band(2, FROST)
            .flat()
            .darken_down(0.55)
            .pitch(-lean)
            .shift([0.0, 0.0, -0.002 * lean])
            .yaw(angle);
    }
    let drift = [[0.28, ROOT], [0.21, 0.0], [0.13, 0.09], [0.0, 0.12]];
    model.lathe(FROST, &drift, 9).roughen(2, [0.015; 3]);
}

/// Splinters that float round the spire.
pub fn heart(model: &mut Model) {
    for (y, out, count) in [(0.62, 0.26, 5), (0.84, 0.15, 3)] {
        model
            .lathe(COLD_LIGHT, &[[0.0, -0.04], [0.016, 0.0], [0.0, 0.05]], 4)
            .flat()
            .shift([0.0, y, -out])
            .radial(count);
    }
}

/// The wave's curl, from its foot to its lip: `[y, z, radius]`.
const CURL: [[f32; 3]; 9] = [
    [ROOT, 0.14, 0.2],
    [0.02, 0.16, 0.17],
    [0.28, 0.23, 0.125],
    [0.55, 0.22, 0.11],
    [0.78, 0.12, 0.1],
    [0.9, -0.06, 0.095],
    [0.87, -0.24, 0.08],
    [0.74, -0.35, 0.055],
    [0.6, -0.31, 0.0],
];
/// The strands that lie side by side in it: the place along X, and the size.
const STRANDS: [[f32; 2]; 5] = [
    [0.0, 1.0],
    [0.12, 0.86],
    [-0.12, 0.9],
    [0.23, 0.62],
    [-0.23, 0.68],
];

pub fn wave(model: &mut Model) {
    for (index, [x, size]) in STRANDS.into_iter().enumerate() {
        let mut path = CURL.map(|[y, z, radius]| [x, y * size, z * size, radius * size]);
        path[0][1] = ROOT;
        let strand = model.tube(ICE, &path, 6);
        strand.band(0, DEEP_ICE).band(1, DEEP_ICE);
        for band in 5..8 {
            strand.band(band, FROST);
        }
        strand.roughen(index as u64, [0.01; 3]);
    }
}

pub fn icicles(model: &mut Model) {
    for [x, size] in STRANDS {
        for (point, length) in [(5, 0.3), (6, 0.22), (7, 0.26)] {
            let [y, z, _] = CURL[point].map(|value| value * size);
            model
                .spike(COLD_LIGHT, [x, y, z, 0.022], [x, y - length * size, z])
                .flat();
        }
    }
}
