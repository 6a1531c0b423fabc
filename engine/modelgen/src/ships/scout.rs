//! The scout's ship: a plump one-seater, 10 m long and 8 m across the wings. The whole one is centred
//! on the origin, and the wreck has the ground at Y = 0.

use super::{GLASS, ORANGE, PLASMA};
use crate::kit::{ACCENT, DARK, Material, Model, STEEL, WHITE};

const SOOT: Material = Material::new("soot", 0x2a2430);
const EMBER: Material = Material::glowing("ember", 0xff6a18, 0.7);
const SPOIL: Material = Material::new("spoil", 0x8a6c5c);

pub fn whole(model: &mut Model) {
    hull(model, PLASMA);
    model.group(canopy).shift([0.0, 0.95, -1.5]);
    model.group(|model| wing(model, PLASMA)).mirror();
    model.group(fin);
}

/// Nose down in a bank of earth, with its canopy blown open and one wing torn off.
pub fn wrecked(model: &mut Model) {
    model
        .group(|model| {
            hull(model, EMBER);
            model.ball(SOOT, [0.0, 1.0, -1.5], [0.86, 0.42, 1.35], 12);
            model.block(ORANGE, [0.0, 1.45, -0.85], [0.7, 0.8, 0.22], 0.08);
            model
                .group(canopy)
                .shift([0.0, 0.0, -1.5])
                .pitch(62.0)
                .roll(-14.0)
                .shift([0.0, 1.4, 0.1]);
            model.group(|model| wing(model, SOOT));
            model.group(fin).roll(9.0);
            torn_side(model);
        })
        .roll(13.0)
        .pitch(-14.0)
        .shift([0.0, 1.15, 0.0])
        .darken_down(0.66);
    model
        .group(|model| wing(model, SOOT))
        .shift([-3.4, 0.4, -1.6])
        .scale([-0.85, 0.85, 0.85])
        .roll(52.0)
        .yaw(-35.0)
        .shift([-3.3, 0.3, 3.4])
        .darken_down(0.65);
    ploughed_earth(model);
}

fn hull(model: &mut Model, exhaust: Material) {
    let profile = [
        [0.95, -3.9],
        [1.3, -3.0],
        [1.42, -2.3],
        [1.5, -1.7],
        [1.6, -0.3],
        [1.5, 1.4],
        [1.2, 2.9],
        [1.06, 3.35],
        [0.9, 3.75],
        [0.5, 4.5],
        [0.0, 4.85],
    ];
    model
        .barrel(WHITE, &profile, 18)
        .band(0, STEEL)
        .band(2, ACCENT)
        .band(6, ORANGE)
        .band(8, ACCENT)
        .band(9, ACCENT)
        .scale([1.08, 0.86, 1.0]);
    let nozzle = [
        [0.0, -4.5],
        [0.78, -4.7],
        [0.88, -5.0],
        [1.05, -4.95],
        [0.8, -4.1],
        [0.95, -3.7],
    ];
    model.barrel(DARK, &nozzle, 14).band(0, exhaust);
    model
        .group(|model| {
            model.torus(STEEL, 0.3, 0.07, 12);
            model.ball(GLASS, [0.0; 3], [0.3, 0.08, 0.3], 10);
        })
        .roll(-72.0)
        .shift([1.6, 0.42, -0.2])
        .row(2, [-0.03, 0.0, 0.95])
        .mirror();
    model.block(DARK, [0.0, 1.3, 0.9], [0.7, 0.25, 1.3], 0.08);
}

/// About its own middle.
fn canopy(model: &mut Model) {
    let dome = [
        [1.0, 0.0],
        [0.92, 0.42],
        [0.7, 0.74],
        [0.38, 0.94],
        [0.0, 1.0],
    ];
    model
        .group(|model| {
            model.lathe(GLASS, &dome, 16);
            model.lathe(DARK, &[[0.0, 0.3], [1.0, 0.0]], 16);
            model.torus(ORANGE, 1.0, 0.1, 18);
        })
        .scale([0.92, 0.95, 1.5]);
}

/// The right one, with the engine at its tip.
fn wing(model: &mut Model, exhaust: Material) {
    // Drawn as a fin, and then laid flat.
    let plan = [[-2.7, 1.0], [0.9, 1.0], [-1.1, 3.5], [-2.9, 3.5]];
    let stripe = [[-2.85, 2.3], [-0.1, 2.3], [-0.45, 2.75], [-2.9, 2.75]];
    model
        .group(|model| {
            model.slab(WHITE, &plan, 0.3, 0.1);
            model.slab(ACCENT, &stripe, 0.34, 0.0);
        })
        .roll(-96.0);
    let pod = [
        [0.0, -3.3],
        [0.36, -3.45],
        [0.46, -3.4],
        [0.55, -2.7],
        [0.55, -1.4],
        [0.48, -0.9],
        [0.3, -0.45],
        [0.0, -0.25],
    ];
    model
        .barrel(WHITE, &pod, 12)
        .band(0, exhaust)
        .band(1, DARK)
        .band(2, DARK)
        .band(5, ORANGE)
        .band(6, ORANGE)
        .shift([3.45, -0.36, 0.0]);
}

fn fin(model: &mut Model) {
    let blade = [[-3.6, 0.7], [-1.3, 1.0], [-3.0, 2.3], [-4.1, 2.3]];
    let tip = [[-4.1, 2.25], [-2.95, 2.25], [-3.5, 2.7], [-4.3, 2.7]];
    model.slab(ACCENT, &blade, 0.26, 0.08);
    model.slab(ORANGE, &tip, 0.28, 0.08);
}

/// The left, where the wing was: a smouldering hole with bent spars.
fn torn_side(model: &mut Model) {
    model.lump(SOOT, [-1.3, 0.0, 1.2], [0.55, 0.75, 1.7], 8);
    model.lump(EMBER, [-1.55, 0.1, 1.2], [0.38, 0.36, 0.95], 7);
    model.lump(SOOT, [0.75, 0.85, 2.3], [0.65, 0.42, 0.8], 7);
    model.lump(EMBER, [0.85, 1.05, 2.3], [0.34, 0.28, 0.42], 6);
    for [back, rise] in [[0.2, 0.5], [1.2, -0.3], [2.2, 0.7]] {
        let spar = [
            [-1.3, 0.0, back, 0.1],
            [-2.2, 0.0, back + 0.1, 0.09],
            [-2.7, rise, back + 0.5, 0.0],
        ];
        model.tube(STEEL, &spar, 5);
    }
}

/// The lumps reach well under the ground, which is never level.
fn ploughed_earth(model: &mut Model) {
    let lumps = [
        [0.0, -4.6, 1.25],
        [1.4, -3.9, 1.0],
        [-1.5, -3.7, 1.1],
        [2.0, -2.4, 0.75],
        [-2.0, -2.1, 0.8],
        [-1.9, -0.6, 0.55],
        [0.0, 2.4, 1.3],
        [1.5, 4.6, 0.5],
        [-1.3, 5.6, 0.42],
    ];
    for [right, back, radius] in lumps {
        model
            .lump(
                SPOIL,
                [right, -0.1, back],
                [radius, radius * 0.8, radius],
                6,
            )
            .darken_down(0.6);
    }
}
