//! Landmarks that have grown: a tree, a toadstool and a stalk of spores.

use super::ROOT;
use super::hive::{CELL, FLESH, SHELL};
use crate::kit::{BONE, Material, Model, WHITE, sin_cos};

const BARK: Material = Material::new("bark", 0x8f5c44);
const BLOSSOM: Material = Material::glowing("blossom", 0xff8fb8, 0.04);
const PALE_BLOSSOM: Material = Material::glowing("pale_blossom", 0xffc2d6, 0.04);
const LANTERN: Material = Material::glowing("lantern", 0xffd060, 0.7);
const CAP: Material = Material::glowing("cap", 0xf0402c, 0.03);
const GILLS: Material = Material::glowing("gills", 0xffc880, 0.2);

/// The clumps round the tree's crown, each on a bough: degrees round the trunk, the distance out, height and radius.
const CLUMPS: [[f32; 4]; 6] = [
    [0.0, 0.33, 0.66, 0.17],
    [65.0, 0.27, 0.78, 0.16],
    [125.0, 0.36, 0.6, 0.15],
    [185.0, 0.28, 0.75, 0.18],
    [245.0, 0.35, 0.64, 0.16],
    [305.0, 0.25, 0.8, 0.15],
];

pub fn giant_tree(model: &mut Model) {
    let trunk = [
        [0.0, ROOT, 0.0, 0.13],
        [0.0, 0.02, 0.0, 0.105],
        [0.015, 0.14, 0.0, 0.075],
        [0.03, 0.3, 0.015, 0.064],
        [0.0, 0.46, 0.0, 0.07],
        [-0.015, 0.62, 0.0, 0.045],
        [0.0, 0.84, 0.0, 0.025],
    ];
    model
        .tube(BARK, &trunk, 9)
        .roughen(1, [0.007; 3])
        .darken_down(0.6);
    let root = [
        [0.0, 0.2, -0.03, 0.03],
        [0.0, 0.08, -0.1, 0.038],
        [0.02, 0.015, -0.17, 0.032],
        [0.0, -0.06, -0.22, 0.026],
        [0.0, ROOT, -0.24, 0.0],
    ];
    model.tube(BARK, &root, 5).flat().darken_down(0.6).radial(6);
    model
        .lump(PALE_BLOSSOM, [0.0, 0.87, 0.0], [0.24, 0.14, 0.24], 10)
        .darken_down(0.75);
    for (index, [angle, out, y, radius]) in CLUMPS.into_iter().enumerate() {
        let bough = [
            [0.0, y - 0.3, 0.0, 0.04],
            [0.0, y - 0.17, -0.5 * out, 0.027],
            [0.0, y - 0.12, -0.85 * out, 0.02],
            [0.0, y, -out, 0.0],
        ];
        model.tube(BARK, &bough, 5).flat().yaw(angle);
        let radii = [radius, 0.6 * radius, radius];
        model
            .lump([BLOSSOM, PALE_BLOSSOM][index % 2], [0.0, y, -out], radii, 8)
            .darken_down(0.7)
            .yaw(angle);
    }
}

/// Fruit that hangs from the crown, and shows the tree by night.
pub fn lanterns(model: &mut Model) {
    for [angle, out, y, radius] in CLUMPS {
        for (side, drop) in [(-0.5, 0.17), (0.45, 0.22)] {
            let [x, z] = [side * radius, -out - 0.3 * radius];
            let string = [[x, y - drop, z, 0.002], [x, y, z, 0.002]];
            model.tube(BARK, &string, 3).yaw(angle);
            model
                .ball(LANTERN, [x, y - drop, z], [0.014, 0.02, 0.014], 6)
                .yaw(angle);
        }
    }
}

/// The top of the cap, from its rim: `[radius, y]`.
const DOME: [[f32; 2]; 5] = [
    [0.42, 0.72],
    [0.39, 0.81],
    [0.3, 0.91],
    [0.16, 0.98],
    [0.0, 1.0],
];

/// Its size, its lean in degrees, and its place.
type Toadstool = (f32, f32, [f32; 3]);

/// The large one and its two young.
const TOADSTOOLS: [Toadstool; 3] = [
    (1.0, 6.0, [0.0; 3]),
    (0.42, -20.0, [0.13, 0.0, -0.04]),
    (0.26, 24.0, [-0.13, 0.0, -0.09]),
];

fn each_toadstool(model: &mut Model, build: fn(&mut Model, f32)) {
    for (size, lean, place) in TOADSTOOLS {
        model
            .group(|model| build(model, size))
            .scale([size; 3])
            .roll(lean)
            .shift(place);
    }
}

pub fn toadstool(model: &mut Model) {
    each_toadstool(model, |model, size| {
        let stalk = [
            [0.08, ROOT / size],
            [0.12, 0.03],
            [0.085, 0.2],
            [0.062, 0.48],
            [0.115, 0.47],
            [0.06, 0.57],
            [0.07, 0.78],
        ];
        model.lathe(BONE, &stalk, 10).darken_down(0.7);
        model
            .lathe(GILLS, &[[0.06, 0.77], DOME[0]], 16)
            .stripe(BONE);
        model.lathe(CAP, &DOME, 16).darken_down(0.8);
    });
}

pub fn spots(model: &mut Model) {
    each_toadstool(model, |model, _| {
        for (band, count, radius) in [(0, 8, 0.03), (1, 6, 0.048), (2, 4, 0.045)] {
            let ([r0, y0], [r1, y1]) = (DOME[band], DOME[band + 1]);
            model
                .lathe(
                    WHITE,
                    &[[radius, -0.012], [0.8 * radius, 0.008], [0.0, 0.012]],
                    7,
                )
                .point([0.0, r0 - r1, y0 - y1])
                .shift([0.0, y0.midpoint(y1), -r0.midpoint(r1)])
                .yaw(band as f32 * 25.0)
                .radial(count);
        }
    });
}

/// Where each of the three stalks ends: degrees round, and its height.
const STALKS: [[f32; 2]; 3] = [[0.0, 0.88], [120.0, 0.64], [240.0, 0.44]];

/// A point of a stalk, which winds outward as it rises.
fn on_stalk(angle: f32, y: f32) -> [f32; 3] {
    let (sin, cos) = sin_cos(angle + 260.0 * y);
    let out = 0.06 + 0.11 * y * y;
    [sin * out, y, cos * out]
}

pub fn spore_stalk(model: &mut Model) {
    let foot = [[0.18, ROOT], [0.17, 0.0], [0.11, 0.09], [0.0, 0.16]];
    model.lathe(SHELL, &foot, 9).roughen(3, [0.012; 3]);
    for [angle, top] in STALKS {
        let point = |step: u8| {
            let [x, y, z] = on_stalk(angle, top * f32::from(step) / 8.0);
            [x, y, z, 0.055 - 0.004 * f32::from(step)]
        };
        let path: Vec<_> = (0..=8).map(point).collect();
        model.tube(FLESH, &path, 6).darken_down(0.5);
        let sepal = [
            [0.0, -0.02, 0.0, 0.025],
            [0.0, 0.02, -0.08, 0.02],
            [0.0, 0.1, -0.09, 0.012],
            [0.0, 0.16, -0.04, 0.0],
        ];
        model
            .tube(SHELL, &sepal, 4)
            .radial(5)
            .shift(on_stalk(angle, top));
    }
}

pub fn spore_sacs(model: &mut Model) {
    for [angle, top] in STALKS {
        model
            .ball(CELL, [0.0, 0.065, 0.0], [0.072, 0.08, 0.072], 10)
            .shift(on_stalk(angle, top));
    }
}
