//! The green planet's enemies: a round beetle, a big-shouldered soldier and a hive.

use super::parts::{EYE, Enemy, angry_eyes, cannon, insect_leg};
use crate::kit::{ACCENT, BONE, DARK, Model, SHADE, STEEL};

pub const SWARMLING: Enemy = Enemy {
    name: "swarmling",
    width: 1.0,
    height: 1.0,
    body: swarmling_body,
    gun: swarmling_jaws,
    legs: Some(swarmling_legs),
};

fn swarmling_body(model: &mut Model) {
    let shell = [
        [0.0, -0.46],
        [0.22, -0.37],
        [0.31, -0.2],
        [0.32, -0.11],
        [0.3, 0.05],
        [0.18, 0.16],
    ];
    model
        .barrel(ACCENT, &shell, 10)
        .band(2, DARK)
        .scale([1.0, 1.08, 1.0])
        .pitch(-16.0)
        .shift([0.0, 0.53, 0.0])
        .darken_down(0.65);
    model.ball(DARK, [0.0, 0.5, -0.24], [0.23, 0.2, 0.2], 9);
    angry_eyes(model, EYE, [0.105, 0.56, -0.385], 0.085);
    model.spike(BONE, [0.0, 0.78, 0.02, 0.08], [0.0, 1.05, 0.1]);
    if model.is_near() {
        model.spike(BONE, [0.0, 0.84, 0.22, 0.065], [0.0, 1.02, 0.38]);
    }
}

fn swarmling_jaws(model: &mut Model) {
    let jaw = [
        [0.11, 0.43, -0.33, 0.055],
        [0.19, 0.42, -0.5, 0.05],
        [0.04, 0.44, -0.66, 0.0],
    ];
    model.tube(BONE, &jaw, 5).mirror();
}

/// A tripod, so that three feet are always down.
fn swarmling_legs(model: &mut Model) {
    insect_leg(
        model,
        ACCENT,
        [[0.15, 0.42, -0.1], [0.36, 0.5, -0.3], [0.4, 0.0, -0.46]],
        0.07,
    );
    insect_leg(
        model,
        ACCENT,
        [[-0.2, 0.42, 0.05], [-0.48, 0.52, 0.03], [-0.6, 0.0, 0.0]],
        0.07,
    );
    insect_leg(
        model,
        ACCENT,
        [[0.15, 0.42, 0.2], [0.38, 0.5, 0.33], [0.4, 0.0, 0.46]],
        0.07,
    );
}

pub const TROOPER: Enemy = Enemy {
    name: "trooper",
    width: 1.1,
    height: 1.9,
    body: trooper_body,
    gun: trooper_gun,
    legs: Some(trooper_leg),
};

fn trooper_body(model: &mut Model) {
    let trunk = [
        [0.0, 0.7],
        [0.25, 0.78],
        [0.22, 0.96],
        [0.38, 1.2],
        [0.41, 1.42],
        [0.2, 1.58],
    ];
    model
        .lathe(ACCENT, &trunk, 10)
        .band(0, DARK)
        .band(1, DARK)
        .scale([1.0, 1.0, 0.76])
        .darken_down(0.7);
    let helmet = [
        [0.2, 1.5],
        [0.3, 1.55],
        [0.265, 1.62],
        [0.27, 1.76],
        [0.305, 1.77],
        [0.22, 1.93],
        [0.0, 2.0],
    ];
    model
        .lathe(ACCENT, &helmet, 10)
        .band(2, DARK)
        .shift([0.0, 0.0, -0.03]);
    model.ball(EYE, [0.0, 1.69, -0.24], [0.18, 0.05, 0.08], 8);
    let crest = [[-0.3, 1.85], [0.14, 1.92], [0.02, 2.12], [-0.34, 2.2]];
    model.slab(BONE, &crest, 0.06, 0.0);
    let pauldron = [
        [0.0, 0.0],
        [0.21, -0.03],
        [0.215, 0.03],
        [0.15, 0.17],
        [0.0, 0.22],
    ];
    model
        .lathe(SHADE, &pauldron, 8)
        .band(1, BONE)
        .roll(-28.0)
        .shift([0.45, 1.4, 0.0])
        .mirror();
    model
        .tube(DARK, &[[0.47, 1.42, 0.0, 0.08], [0.48, 1.1, 0.03, 0.07]], 5)
        .mirror();
    model.ball(ACCENT, [-0.5, 1.0, -0.03], [0.14, 0.21, 0.15], 8);
    if model.is_near() {
        model.ball(BONE, [0.0, 1.3, -0.27], [0.13, 0.11, 0.06], 6);
        model.block(DARK, [0.0, 1.28, 0.3], [0.4, 0.36, 0.14], 0.0);
    }
}

fn trooper_gun(model: &mut Model) {
    model.ball(ACCENT, [0.43, 1.14, -0.12], [0.15, 0.15, 0.26], 8);
    cannon(model, EYE, [0.42, 1.15, -0.69], 0.115, 0.42);
}

fn trooper_leg(model: &mut Model) {
    model.tube(
        STEEL,
        &[[0.15, 0.84, 0.0, 0.09], [0.22, 0.4, -0.02, 0.07]],
        6,
    );
    let boot = [
        [0.175, 0.0],
        [0.18, 0.07],
        [0.12, 0.26],
        [0.145, 0.48],
        [0.0, 0.56],
    ];
    model
        .lathe(ACCENT, &boot, 8)
        .band(0, DARK)
        .warp(|point| {
            let toe = (1.0 - point.y / 0.26).max(0.0);
            point.with_z(point.z * (1.0 + 0.35 * toe) - 0.06 * toe)
        })
        .shift([0.22, 0.0, 0.0]);
}

pub const NEST: Enemy = Enemy {
    name: "nest",
    width: 2.4,
    height: 2.2,
    body: nest_body,
    gun: nest_spout,
    legs: None,
};

/// Coils like a straw hive's, with a mouth on top and eggs round the foot.
fn nest_body(model: &mut Model) {
    if model.is_near() {
        let coils = [
            [1.1, -0.44],
            [1.16, 0.15],
            [1.08, 0.5],
            [0.9, 0.66],
            [0.95, 0.9],
            [0.85, 1.15],
            [0.67, 1.28],
            [0.69, 1.5],
            [0.56, 1.72],
            [0.36, 1.86],
            [0.48, 2.08],
            [0.0, 1.95],
        ];
        model
            .lathe(ACCENT, &coils, 12)
            .band(2, SHADE)
            .band(5, SHADE)
            .band(8, SHADE)
            .band(10, DARK)
            .darken_down(0.65);
        let root = [
            [0.0, 0.55, 0.85, 0.24],
            [0.0, 0.2, 1.2, 0.17],
            [0.0, -0.3, 1.35, 0.0],
        ];
        model.tube(DARK, &root, 5).radial(5);
    } else {
        let mound = [
            [1.15, -0.44],
            [1.08, 0.5],
            [0.8, 1.2],
            [0.38, 1.86],
            [0.48, 2.08],
            [0.0, 1.95],
        ];
        model
            .lathe(ACCENT, &mound, 12)
            .band(1, SHADE)
            .band(4, DARK)
            .darken_down(0.6);
    }
    model.ball(EYE, [0.0, 2.1, 0.0], [0.27; 3], 8);
    model
        .ball(EYE, [0.0, 0.5, -1.02], [0.2, 0.25, 0.2], 7)
        .radial(5);
    let tooth = [
        [0.0, 1.95, 0.4, 0.1],
        [0.0, 2.2, 0.54, 0.07],
        [0.0, 2.42, 0.36, 0.0],
    ];
    model.tube(BONE, &tooth, 5).radial(5);
    let horn = [
        [0.6, 1.2, 0.0, 0.2],
        [1.05, 1.4, 0.0, 0.14],
        [1.22, 1.95, -0.1, 0.0],
    ];
    model.tube(BONE, &horn, 6).mirror();
}

fn nest_spout(model: &mut Model) {
    let spout = [
        [0.3, 0.45],
        [0.19, 0.9],
        [0.29, 1.14],
        [0.22, 1.2],
        [0.0, 1.05],
    ];
    model
        .barrel(DARK, &spout, 9)
        .band(2, BONE)
        .band(3, EYE)
        .shift([0.0, 1.36, 0.0]);
}
