//! The skeleton of a giant beast.

use super::ROOT;
use crate::kit::{BONE, DARK, Material, Model};

const EYE: Material = Material::glowing("eye", 0xff7030, 0.7);

/// Each pair of ribs: its place along Z, and its height.
const RIBS: [[f32; 2]; 5] = [
    [-0.26, 0.76],
    [-0.08, 0.86],
    [0.1, 0.84],
    [0.28, 0.72],
    [0.45, 0.52],
];

pub fn rib_cage(model: &mut Model) {
    let mut spine = vec![[0.0, 0.2, -0.56, 0.04], [0.0, 0.52, -0.43, 0.04]];
    spine.extend(RIBS.map(|[z, top]| [0.0, top, z, 0.036]));
    spine.extend([[0.0, 0.2, 0.62, 0.03], [0.0, ROOT, 0.72, 0.02]]);
    model.tube(BONE, &spine, 6).darken_down(0.75);
    for &[_, y, z, _] in &spine[1..spine.len() - 1] {
        model.ball(BONE, [0.0, y, z], [0.062, 0.055, 0.055], 6);
        model.spike(BONE, [0.0, y, z, 0.036], [0.0, y + 0.16, z + 0.06]);
    }
    for [z, top] in RIBS {
        let rib = [
            [0.0, top, z, 0.024],
            [0.22 * top, 0.98 * top, z, 0.03],
            [0.42 * top, 0.78 * top, z + 0.01, 0.034],
            [0.5 * top, 0.48 * top, z + 0.02, 0.032],
            [0.47 * top, 0.18 * top, z + 0.02, 0.026],
            [0.33 * top, ROOT, z + 0.01, 0.016],
        ];
        model.tube(BONE, &rib, 5).darken_down(0.7).mirror();
    }
    skull(model);
}

fn skull(model: &mut Model) {
    let profile = [
        [0.0, 0.5],
        [0.13, 0.54],
        [0.16, 0.64],
        [0.11, 0.74],
        [0.085, 0.88],
        [0.0, 0.91],
    ];
    model
        .barrel(BONE, &profile, 8)
        .flat()
        .darken_down(0.7)
        .pitch(-22.0)
        .shift([0.0, 0.36, 0.0]);
    model
        .ball(DARK, [0.098, 0.15, -0.69], [0.042; 3], 6)
        .mirror();
    let horn = [
        [0.09, 0.22, -0.58, 0.045],
        [0.22, 0.26, -0.58, 0.04],
        [0.3, 0.37, -0.64, 0.028],
        [0.27, 0.52, -0.72, 0.0],
    ];
    model.tube(BONE, &horn, 6).mirror();
    let jaw = [[0.0, 0.1, -0.6, 0.1], [0.0, ROOT, -0.76, 0.09]];
    model.tube(BONE, &jaw, 6).flat().darken_down(0.6);
}

pub fn eyes(model: &mut Model) {
    model
        .ball(EYE, [0.118, 0.158, -0.714], [0.017; 3], 6)
        .mirror();
    model
        .spike(BONE, [0.075, 0.03, -0.79, 0.016], [0.085, -0.07, -0.78])
        .row(3, [0.012, 0.016, 0.045])
        .mirror();
}
