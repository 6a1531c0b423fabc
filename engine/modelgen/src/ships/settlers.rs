//! The settlers' ships. Each runs from about Z = -0.5 to its engines' mouths at Z = 0.5, and is
//! mostly seen from below.

use super::{ORANGE, PLASMA};
use crate::kit::{ACCENT, DARK, Material, Model, STEEL, WHITE};

const LAMP: Material = Material::glowing("lamp", 0xffd880, 0.7);
const GREENERY: Material = Material::glowing("greenery", 0x58d868, 0.2);

/// The generators work in tenths of a ship's length.
const TO_LENGTHS: [f32; 3] = [0.1; 3];

/// The flagship: a long hull through a wheel of homes.
pub fn ark(model: &mut Model) {
    let hull = [
        [0.5, -4.0],
        [0.8, -3.3],
        [0.8, -2.4],
        [0.55, -2.0],
        [0.55, -0.2],
        [0.95, 0.4],
        [1.08, 1.2],
        [1.1, 1.5],
        [1.1, 2.3],
        [1.05, 2.7],
        [0.85, 3.7],
        [0.76, 3.95],
        [0.42, 4.65],
        [0.0, 5.0],
    ];
    model
        .group(|model| {
            model
                .barrel(WHITE, &hull, 20)
                .band(0, STEEL)
                .band(1, ACCENT)
                .band(3, DARK)
                .band(6, ORANGE)
                .band(8, ACCENT)
                .band(10, LAMP)
                .band(12, ACCENT);
            model
                .block(LAMP, [0.0, 1.07, -2.15], [0.12, 0.08, 0.1], 0.0)
                .row(3, [0.0, 0.0, 0.24])
                .pitch(90.0)
                .radial(14)
                .pitch(-90.0);
            model.group(wheel).pitch(-90.0).shift([0.0, 0.0, 1.1]);
            let fin = [[-3.9, 0.5], [-2.3, 0.6], [-3.9, 1.9], [-4.7, 1.9]];
            model
                .slab(ORANGE, &fin, 0.14, 0.04)
                .pitch(90.0)
                .radial(3)
                .pitch(-90.0);
            engine(model, [0.0, 0.0], 0.62);
        })
        .scale(TO_LENGTHS);
}

/// Round Y.
fn wheel(model: &mut Model) {
    let rim = [
        [2.0, -0.42],
        [2.42, -0.42],
        [2.55, -0.26],
        [2.55, -0.07],
        [2.55, 0.07],
        [2.55, 0.26],
        [2.42, 0.42],
        [2.0, 0.42],
        [2.0, -0.42],
    ];
    model
        .lathe(WHITE, &rim, 32)
        .band(1, ACCENT)
        .band(3, LAMP)
        .band(5, ACCENT)
        .band(7, GREENERY);
    model
        .tube(STEEL, &[[0.0, 0.0, 0.4, 0.16], [0.0, 0.0, 2.1, 0.1]], 6)
        .radial(6);
    model
        .block(ORANGE, [0.0, 0.0, 2.3], [0.34, 0.98, 0.68], 0.06)
        .radial(6);
}

/// Three globes of farmland on a spine.
pub fn garden(model: &mut Model) {
    model
        .group(|model| {
            let spine = [
                [0.45, -4.0],
                [0.6, -3.4],
                [0.3, -3.0],
                [0.3, 3.1],
                [0.7, 3.5],
                [0.66, 4.0],
                [0.58, 4.2],
                [0.0, 5.0],
            ];
            model
                .barrel(WHITE, &spine, 12)
                .band(2, DARK)
                .band(5, LAMP)
                .band(6, ACCENT);
            model
                .group(globe)
                .shift([0.0, 0.0, -2.1])
                .row(3, [0.0, 0.0, 2.1]);
            model.block(ACCENT, [0.0, 0.0, 3.7], [2.6, 0.14, 0.8], 0.05);
            engine(model, [0.0, 0.0], 0.5);
            model.group(|model| engine(model, [1.3, 0.0], 0.3)).mirror();
        })
        .scale(TO_LENGTHS);
}

fn globe(model: &mut Model) {
    let shell = [
        [0.0, -1.0],
        [0.4, -0.92],
        [0.72, -0.7],
        [0.86, -0.5],
        [0.92, -0.38],
        [1.0, 0.0],
        [0.92, 0.4],
        [0.7, 0.72],
        [0.38, 0.93],
        [0.0, 1.0],
    ];
    let shape = model.lathe(GREENERY, &shell, 16);
    for (band, material) in [ORANGE, WHITE, WHITE, LAMP, WHITE].into_iter().enumerate() {
        shape.band(band, material);
    }
    model.torus(ACCENT, 1.0, 0.09, 20);
    model.torus(WHITE, 0.99, 0.04, 20).pitch(90.0).radial(3);
}

/// A tug with racks of cargo.
pub fn hauler(model: &mut Model) {
    model
        .group(|model| {
            let bow = [
                [2.4, -0.75],
                [4.2, -0.6],
                [5.0, 0.0],
                [4.0, 0.85],
                [2.4, 0.85],
            ];
            model.slab(WHITE, &bow, 1.7, 0.2);
            model.block(LAMP, [0.0, 0.15, -3.7], [1.74, 0.18, 1.3], 0.0);
            model.block(ACCENT, [0.0, 0.05, -2.65], [1.8, 1.7, 0.35], 0.08);
            model.block(DARK, [0.0; 3], [0.5, 0.5, 7.0], 0.0);
            for (index, material) in (0..4_u8).zip([ORANGE, WHITE, ACCENT, ORANGE]) {
                let back = -1.7 + 1.25 * f32::from(index);
                model
                    .block(material, [0.52, -0.48, back], [0.9, 0.86, 1.08], 0.1)
                    .row(2, [0.0, 0.96, 0.0])
                    .mirror();
            }
            model.block(WHITE, [0.0, 0.0, 3.4], [2.6, 1.0, 1.1], 0.2);
            engine(model, [0.0, 0.0], 0.5);
            model
                .group(|model| engine(model, [1.15, 0.0], 0.36))
                .mirror();
        })
        .scale(TO_LENGTHS);
}

fn engine(model: &mut Model, [right, up]: [f32; 2], radius: f32) {
    let bell = [
        [0.0, -4.9],
        [0.85, -5.0],
        [1.0, -5.0],
        [1.05, -4.6],
        [0.8, -3.9],
        [0.9, -3.5],
        [0.0, -3.1],
    ];
    model
        .barrel(STEEL, &bell, 12)
        .band(0, PLASMA)
        .band(2, DARK)
        .scale([radius, radius, 1.0])
        .shift([right, up, 0.0]);
}
