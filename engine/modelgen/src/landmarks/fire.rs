//! What a volcanic world raises: a chimney of basalt, a claw of obsidian, and the vent.

use super::ROOT;
use crate::kit::{Material, Model, sin_cos};

const BASALT: Material = Material::new("basalt", 0x5c5268);
const PALE_BASALT: Material = Material::new("pale_basalt", 0x8c8094);
const OBSIDIAN: Material = Material::new("obsidian", 0x382c50);
const LAVA: Material = Material::glowing("lava", 0xff6a14, 0.6);
const HOT_LAVA: Material = Material::glowing("hot_lava", 0xffc040, 0.9);
const SULPHUR: Material = Material::glowing("sulphur", 0xf0d840, 0.08);

/// A ring of columns: their distance from the axis, their radius, and each one's height.
type ColumnRing = (f32, f32, &'static [f32]);

const COLUMNS: [ColumnRing; 3] = [
    (0.075, 0.04, &[1.0, 0.9, 0.96, 0.86, 0.98, 0.88]),
    (
        0.13,
        0.042,
        &[0.7, 0.52, 0.62, 0.4, 0.66, 0.47, 0.74, 0.36, 0.57],
    ),
    (
        0.195,
        0.044,
        &[
            0.3, 0.12, 0.22, 0.06, 0.34, 0.16, 0.09, 0.26, 0.13, 0.2, 0.05, 0.17,
        ],
    ),
];

pub fn chimney(model: &mut Model) {
    for (out, radius, heights) in COLUMNS {
        for (index, &top) in heights.iter().enumerate() {
            let column = [[1.15 * radius, ROOT], [radius, top - 0.008], [0.0, top]];
            model
                .lathe(BASALT, &column, 6)
                .band(1, PALE_BASALT)
                .flat()
                .darken_down(0.6)
                .shift([0.0, 0.0, -out])
                .yaw(360.0 * index as f32 / heights.len() as f32);
        }
    }
    let core = [
        [0.18, ROOT],
        [0.15, 0.1],
        [0.1, 0.36],
        [0.07, 0.84],
        [0.0, 0.86],
    ];
    model.lathe(LAVA, &core, 9);
}

/// It wells out of the top, and runs down between the columns.
pub fn lava(model: &mut Model) {
    model.ball(HOT_LAVA, [0.0, 0.9, 0.0], [0.062, 0.07, 0.062], 8);
    for angle in [30.0, 150.0, 270.0] {
        let fall = [
            [0.0, 0.9, -0.05, 0.016],
            [0.0, 0.86, -0.1, 0.014],
            [0.0, 0.72, -0.112, 0.011],
            [0.0, 0.6, -0.16, 0.013],
            [0.0, 0.32, -0.172, 0.01],
            [0.0, 0.2, -0.225, 0.014],
            [0.0, ROOT, -0.245, 0.016],
        ];
        model.tube(LAVA, &fall, 5).yaw(angle);
    }
}

pub fn claw(model: &mut Model) {
    for (angle, height) in [(0.0, 1.0), (120.0, 0.9), (240.0, 0.8)] {
        let talon = [
            [0.0, ROOT, 0.16, 0.11],
            [0.0, 0.03, 0.18, 0.1],
            [0.0, 0.24, 0.27, 0.075],
            [0.0, 0.3, 0.29, 0.088],
            [0.0, 0.54, 0.32, 0.06],
            [0.0, 0.6, 0.31, 0.07],
            [0.0, 0.82, 0.21, 0.042],
            [0.0, 1.0, 0.04, 0.0],
        ];
        model
            .group(|model| {
                let rock = model.tube(OBSIDIAN, &talon, 5);
                rock.band(2, LAVA).band(4, LAVA).band(6, PALE_BASALT).flat();
                model.spike(OBSIDIAN, [0.0, 0.4, 0.32, 0.04], [0.0, 0.52, 0.48]);
            })
            .scale([1.0, height, 1.0])
            .yaw(angle);
    }
}

/// It floats in the claw's grip.
pub fn ember(model: &mut Model) {
    model.lump(HOT_LAVA, [0.0, 0.56, 0.0], [0.11; 3], 8);
    model
        .torus(LAVA, 0.17, 0.008, 14)
        .roll(20.0)
        .shift([0.0, 0.56, 0.0]);
}

/// In metres. It is low, since it is not solid and is walked into.
pub fn vent(model: &mut Model) {
    let cone = [
        [2.1, -0.9],
        [1.65, 0.0],
        [1.2, 0.36],
        [1.0, 0.52],
        [0.8, 0.5],
        [0.66, 0.3],
    ];
    model
        .lathe(BASALT, &cone, 11)
        .band(2, SULPHUR)
        .band(3, SULPHUR)
        .band(4, LAVA)
        .roughen(6, [0.07, 0.04, 0.07]);
    model.lathe(HOT_LAVA, &[[0.8, 0.32], [0.0, 0.4]], 11);
    // Teeth stand at its back and sides, so that it opens toward its throw.
    for (angle, height) in [
        (0.0, 1.25),
        (42.0, 1.0),
        (-42.0, 1.05),
        (84.0, 0.7),
        (-84.0, 0.75),
    ] {
        let (x, z) = sin_cos(angle);
        model
            .spike(
                PALE_BASALT,
                [1.35 * x, -0.2, 1.35 * z, 0.4],
                [x, height, z - 0.15],
            )
            .flat()
            .darken_down(0.5);
    }
}
