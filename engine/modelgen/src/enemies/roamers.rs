//! The enemies that live on every planet: a wasp, and a warden who carries a shield.

use super::parts::{EMBER, EYE, Enemy, angry_eyes, cannon};
use crate::kit::{ACCENT, BONE, DARK, Material, Model, SHADE, STEEL};

const WING: Material = Material::glowing("wing", 0xd8f0ff, 0.25);
const FIELD: Material = Material::glowing("field", 0x58d8ff, 0.6);

pub const WASP: Enemy = Enemy {
    name: "wasp",
    width: 1.5,
    height: 1.0,
    body: wasp_body,
    gun: wasp_abdomen,
    legs: Some(wasp_wings),
};

fn wasp_body(model: &mut Model) {
    model.ball(ACCENT, [0.0, 0.64, -0.1], [0.27, 0.27, 0.33], 8);
    model
        .ball(DARK, [0.0, 0.66, -0.54], [0.28, 0.24, 0.22], 8)
        .darken_down(0.7);
    angry_eyes(model, EYE, [0.15, 0.71, -0.68], 0.16);
    model.spike(BONE, [0.0, 0.56, -0.68, 0.08], [0.0, 0.44, -1.2]);
    if model.is_near() {
        let feeler = [
            [0.08, 0.85, -0.56, 0.025],
            [0.18, 1.1, -0.66, 0.025],
            [0.3, 1.12, -0.92, 0.0],
        ];
        model.tube(DARK, &feeler, 4).mirror();
        let leg = [
            [0.15, 0.48, -0.25, 0.04],
            [0.32, 0.28, -0.36, 0.04],
            [0.22, 0.02, -0.22, 0.0],
        ];
        model.tube(DARK, &leg, 4).row(2, [0.0, 0.0, 0.24]).mirror();
    }
}

fn wasp_abdomen(model: &mut Model) {
    let bands = [
        [0.0, -1.15],
        [0.1, -0.85],
        [0.27, -0.68],
        [0.36, -0.5],
        [0.37, -0.34],
        [0.3, -0.16],
        [0.08, 0.0],
    ];
    model
        .barrel(ACCENT, &bands, 10)
        .band(0, BONE)
        .band(2, DARK)
        .band(4, DARK)
        .pitch(28.0)
        .shift([0.0, 0.66, 0.14]);
}

/// The two on one side. They beat about the line along its back.
fn wasp_wings(model: &mut Model) {
    for (length, sweep) in [(0.6, -8.0), (0.44, -42.0)] {
        model
            .ball(WING, [length + 0.1, 0.0, 0.0], [length, 0.025, 0.2], 8)
            .yaw(sweep)
            .shift([0.0, 0.85, -0.1]);
        // A dark leading edge shows it against the sky.
        let vein = [
            [0.0, 0.0, 0.0, 0.05],
            [length, 0.0, -0.2, 0.04],
            [2.0 * length + 0.1, 0.0, -0.05, 0.0],
        ];
        model
            .tube(DARK, &vein, 4)
            .yaw(sweep)
            .shift([0.0, 0.85, -0.1]);
    }
}

pub const WARDEN: Enemy = Enemy {
    name: "warden",
    width: 1.7,
    height: 2.3,
    body: warden_body,
    gun: warden_gun,
    legs: Some(warden_leg),
};

/// A squat tower of armour. Its fists hold the shield, and the core that feeds it is bare on its back.
fn warden_body(model: &mut Model) {
    let trunk = [
        [0.0, 0.7],
        [0.5, 0.66],
        [0.42, 1.0],
        [0.6, 1.35],
        [0.64, 1.72],
        [0.36, 1.92],
        [0.0, 1.95],
    ];
    model
        .lathe(ACCENT, &trunk, 8)
        .band(0, DARK)
        .band(1, SHADE)
        .band(4, STEEL)
        .scale([1.0, 1.0, 0.8])
        .flat();
    let helm = [
        [0.28, 1.85],
        [0.3, 2.0],
        [0.3, 2.15],
        [0.24, 2.3],
        [0.0, 2.34],
    ];
    model.lathe(STEEL, &helm, 8).band(1, DARK);
    angry_eyes(model, EYE, [0.12, 2.08, -0.26], 0.1);
    let crest = [[-0.4, 2.15], [0.22, 2.26], [0.12, 2.55], [-0.3, 2.5]];
    model.slab(ACCENT, &crest, 0.09, 0.0);
    model
        .group(|model| {
            model
                .block(ACCENT, [0.0; 3], [0.46, 0.42, 0.66], 0.07)
                .roll(-16.0)
                .shift([0.74, 1.76, 0.0]);
            let arm = [[0.76, 1.6, 0.0, 0.13], [0.8, 1.15, -0.1, 0.12]];
            model.tube(DARK, &arm, 5);
            let fist = [
                [0.0, -0.1],
                [0.17, 0.0],
                [0.23, 0.45],
                [0.17, 0.55],
                [0.0, 0.6],
            ];
            model
                .barrel(STEEL, &fist, 6)
                .band(3, FIELD)
                .shift([0.74, 1.12, -0.08]);
        })
        .mirror();
    model.ball(EMBER, [0.0, 1.42, 0.52], [0.33, 0.38, 0.3], 8);
    model
        .torus(DARK, 0.38, 0.07, 9)
        .pitch(90.0)
        .shift([0.0, 1.42, 0.54]);
}

fn warden_gun(model: &mut Model) {
    cannon(model, EMBER, [0.0, 1.45, -0.85], 0.17, 0.5);
}

fn warden_leg(model: &mut Model) {
    model.tube(DARK, &[[0.27, 0.85, 0.0, 0.17], [0.36, 0.35, 0.0, 0.15]], 5);
    let boot = [
        [-0.25, 0.0],
        [0.42, 0.0],
        [0.36, 0.18],
        [0.18, 0.5],
        [-0.2, 0.5],
    ];
    model
        .slab(ACCENT, &boot, 0.4, 0.0)
        .shift([0.37, 0.0, 0.0])
        .darken_down(0.65);
}
