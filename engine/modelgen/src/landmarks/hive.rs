//! The hive: a tower of comb on a mound, held by ribs, with eggs round its foot and a mouth toward -Z.
//!
//! It is built squat, and then `loom` draws it up. The game relies on the mouth as it is after that: a
//! tunnel from 0.18 to 0.39 ahead, 0.21 wide and 0.19 high.

use super::ROOT;
use crate::kit::{BONE, Material, Model};
use glam::{Vec3, vec3};

pub const SHELL: Material = Material::new("shell", 0x48286c);
pub const FLESH: Material = Material::glowing("flesh", 0xb8408c, 0.03);
pub const CELL: Material = Material::glowing("cell", 0xb8ff40, 0.55);
const WAX: Material = Material::glowing("wax", 0x70304c, 0.03);
const GULLET: Material = Material::glowing("gullet", 0x500c30, 0.05);
const EGG: Material = Material::glowing("egg", 0xe0f0a0, 0.1);
const HONEY: Material = Material::glowing("honey", 0xffa820, 0.6);
const THROAT: Material = Material::glowing("throat", 0xff3868, 0.5);

/// The tower, from the bottom up: `[radius, y]`.
const TOWER: [[f32; 2]; 14] = [
    [0.23, ROOT],
    [0.23, 0.26],
    [0.2, 0.33],
    [0.265, 0.38],
    [0.295, 0.47],
    [0.265, 0.49],
    [0.285, 0.51],
    [0.265, 0.61],
    [0.225, 0.63],
    [0.235, 0.655],
    [0.17, 0.75],
    [0.1, 0.8],
    [0.075, 0.88],
    [0.11, 0.93],
];
const TOWER_SIDES: u8 = 18;
/// The bands of the tower that have cells, and the radius of those.
const COMBS: [(usize, f32); 3] = [(3, 0.04), (6, 0.041), (9, 0.031)];
/// The domes of the mound on one side: degrees round from the mouth, and the height.
const DOMES: [[f32; 2]; 3] = [[62.0, 0.27], [112.0, 0.34], [158.0, 0.29]];
const DOME_DISTANCE: f32 = 0.3;
/// The ribs on one side, in degrees round from the mouth.
const RIBS: [f32; 3] = [38.0, 87.0, 135.0];
/// The mouth is a round tunnel that is stretched upward by this factor.
const MOUTH_STRETCH: f32 = 1.75;
/// The eggs on one side: degrees round from the mouth, the distance out, and the radius.
const EGGS: [[f32; 3]; 7] = [
    [29.0, 0.52, 0.034],
    [47.0, 0.51, 0.04],
    [55.0, 0.53, 0.03],
    [73.0, 0.51, 0.036],
    [100.0, 0.52, 0.04],
    [122.0, 0.52, 0.034],
    [170.0, 0.51, 0.04],
];
/// An egg is this many times as tall as it is wide, and stands out of a cup at this height.
const EGG_STRETCH: f32 = 1.5;
const EGG_HEIGHT: f32 = -0.01;

/// All over this height is stretched by this factor, and bent forward by this times the square of its rise.
const WAIST: f32 = 0.33;
const STRETCH: f32 = 1.45;
const STOOP: f32 = 0.24;
/// It brings the result back to one unit tall.
const SCALE: f32 = 0.75;

/// On a small planet whatever stands behind a fight leans away from it, so the tower stoops over its arena.
fn loom(point: Vec3) -> Vec3 {
    let rise = (point.y - WAIST).max(0.0) * STRETCH;
    let y = point.y.min(WAIST) + rise;
    let bent = vec3(point.x, y, point.z - STOOP * rise * rise) * SCALE;
    if point.y <= ROOT {
        bent.with_y(point.y)
    } else {
        bent
    }
}

pub fn hive(model: &mut Model) {
    model.group(squat_hive).warp(loom);
}

/// All that glows, and goes out when the queen dies.
pub fn lights(model: &mut Model) {
    model.group(squat_lights).warp(loom);
}

fn squat_hive(model: &mut Model) {
    let tower = model.lathe(SHELL, &TOWER, TOWER_SIDES);
    for (band, _) in COMBS {
        tower.band(band, WAX);
    }
    tower.band(11, FLESH).band(12, FLESH);
    model.lathe(GULLET, &[TOWER[13], [0.0, 0.9]], TOWER_SIDES);
    let crown = [
        [0.0, 0.78, -0.1, 0.028],
        [0.0, 0.88, -0.16, 0.022],
        [0.0, 0.96, -0.15, 0.013],
        [0.0, 1.03, -0.09, 0.0],
    ];
    model.tube(BONE, &crown, 5).radial(6);
    model.group(one_side).mirror();
    mouth(model);
}

fn one_side(model: &mut Model) {
    for [angle, top] in DOMES {
        let dome = [
            [0.2, ROOT],
            [0.19, 0.02],
            [0.15, 0.5 * top],
            [0.07, 0.85 * top],
            [0.04, top],
            [0.055, top + 0.04],
            [0.0, top + 0.01],
        ];
        model
            .lathe(FLESH, &dome, 10)
            .band(0, SHELL)
            .band(4, SHELL)
            .darken_down(0.55)
            .shift([0.0, 0.0, -DOME_DISTANCE])
            .yaw(angle);
    }
    for angle in RIBS {
        let rib = [
            [0.0, ROOT, -0.5, 0.045],
            [0.0, 0.02, -0.52, 0.038],
            [0.0, 0.22, -0.5, 0.028],
            [0.0, 0.27, -0.485, 0.038],
            [0.0, 0.46, -0.39, 0.026],
            [0.0, 0.64, -0.28, 0.022],
            [0.0, 0.78, -0.12, 0.016],
        ];
        model.tube(BONE, &rib, 6).darken_down(0.55).yaw(angle);
        model
            .spike(BONE, [0.0, 0.26, -0.49, 0.028], [0.0, 0.42, -0.6])
            .yaw(angle);
    }
    for [angle, out, radius] in EGGS {
        let radii = [radius, EGG_STRETCH * radius, radius];
        let cup = [
            [1.5 * radius, ROOT],
            [1.1 * radius, EGG_HEIGHT - 0.4 * radius],
            [0.0, EGG_HEIGHT],
        ];
        model
            .group(|model| {
                model.ball(EGG, [0.0, EGG_HEIGHT, 0.0], radii, 7);
                model.lathe(SHELL, &cup, 6);
            })
            .shift([0.0, 0.0, -out])
            .yaw(angle);
    }
}

fn mouth(model: &mut Model) {
    // Along the outside to the lip, and back along the inside.
    let snout = [
        [0.2, 0.1],
        [0.205, 0.3],
        [0.18, 0.34],
        [0.2, 0.39],
        [0.175, 0.44],
        [0.19, 0.49],
        [0.165, 0.53],
        [0.14, 0.51],
        [0.145, 0.25],
        [0.0, 0.24],
    ];
    model
        .barrel(SHELL, &snout, 16)
        .band(4, FLESH)
        .band(5, FLESH)
        .band(6, FLESH)
        .band(7, GULLET)
        .band(8, GULLET)
        .scale([1.0, MOUTH_STRETCH, 1.0]);
    let tusk = [
        [0.19, ROOT, -0.47, 0.045],
        [0.21, 0.0, -0.53, 0.036],
        [0.23, 0.14, -0.6, 0.027],
        [0.19, 0.27, -0.66, 0.016],
        [0.12, 0.35, -0.68, 0.0],
    ];
    model.tube(BONE, &tusk, 6).darken_down(0.6).mirror();
}

fn squat_lights(model: &mut Model) {
    for (band, radius) in COMBS {
        let ([r0, y0], [r1, y1]) = (TOWER[band], TOWER[band + 1]);
        for side in 0..TOWER_SIDES {
            let material = if (usize::from(side) + band) % 4 == 0 {
                CELL
            } else {
                HONEY
            };
            let cell = [[radius, -0.006], [0.85 * radius, 0.006], [0.0, 0.012]];
            model
                .lathe(material, &cell, 6)
                .point([0.0, r0 - r1, y0 - y1])
                .shift([0.0, y0.midpoint(y1), -0.985 * r0.midpoint(r1)])
                .yaw(360.0 * f32::from(side) / f32::from(TOWER_SIDES));
        }
    }
    model.ball(CELL, [0.0, 0.945, 0.0], [0.07; 3], 10);
    model.ball(THROAT, [0.0, 0.04, -0.24], [0.075, 0.15, 0.02], 10);
    for ahead in [0.32, 0.41, 0.5] {
        model
            .torus(THROAT, 0.142, 0.005, 16)
            .pitch(90.0)
            .scale([1.0, MOUTH_STRETCH, 1.0])
            .shift([0.0, 0.0, -ahead]);
    }
    model.group(lights_of_one_side).mirror();
}

fn lights_of_one_side(model: &mut Model) {
    for [angle, top] in DOMES {
        model
            .ball(CELL, [0.0, top + 0.035, -DOME_DISTANCE], [0.036; 3], 7)
            .yaw(angle);
        model
            .ball(CELL, [0.0, 0.08, -0.165], [0.024, 0.032, 0.016], 6)
            .radial(7)
            .shift([0.0, 0.0, -DOME_DISTANCE])
            .yaw(angle);
    }
    for [angle, out, radius] in EGGS {
        model
            .ball(
                CELL,
                [0.0, EGG_HEIGHT + 0.9 * radius, -out],
                [0.68 * radius; 3],
                6,
            )
            .yaw(angle);
    }
    model.ball(HONEY, [0.075, 0.315, -0.49], [0.026, 0.02, 0.02], 7);
    model.ball(HONEY, [0.135, 0.245, -0.495], [0.018; 3], 6);
    for [x, y] in [[0.03, 0.26], [0.085, 0.22], [0.125, 0.14]] {
        model.spike(BONE, [x, y, -0.52, 0.015], [0.8 * x, y - 0.055, -0.54]);
    }
}
