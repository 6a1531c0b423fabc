//! The yellow planet's enemies: a scorpion, a horned beast that charges, and an eye on a pillar.

use super::parts::{EMBER, EYE, Enemy, angry_eyes, insect_leg};
use crate::kit::{ACCENT, BONE, DARK, Material, Model, SHADE, STEEL};

const VENOM: Material = Material::glowing("venom", 0xb8ff30, 0.6);

pub const STINGER: Enemy = Enemy {
    name: "stinger",
    width: 1.6,
    height: 1.7,
    body: stinger_body,
    gun: stinger_tail,
    legs: Some(stinger_legs),
};

fn stinger_body(model: &mut Model) {
    let carapace = [
        [0.0, -0.68],
        [0.26, -0.5],
        [0.36, -0.2],
        [0.33, -0.14],
        [0.42, 0.15],
        [0.3, 0.48],
        [0.0, 0.6],
    ];
    model
        .barrel(ACCENT, &carapace, 10)
        .band(2, BONE)
        .scale([1.0, 0.68, 1.0])
        .shift([0.0, 0.5, 0.0])
        .darken_down(0.55);
    angry_eyes(model, EYE, [0.13, 0.62, -0.47], 0.11);
    model
        .group(|model| {
            model.tube(
                DARK,
                &[[0.25, 0.48, -0.3, 0.07], [0.58, 0.55, -0.55, 0.06]],
                5,
            );
            model
                .ball(ACCENT, [0.58, 0.58, -0.72], [0.2, 0.17, 0.25], 7)
                .darken_down(0.65);
            model.spike(BONE, [0.67, 0.58, -0.85, 0.1], [0.55, 0.58, -1.22]);
            model.spike(BONE, [0.48, 0.58, -0.85, 0.07], [0.38, 0.58, -1.1]);
        })
        .mirror();
}

/// It curls over the back, and fires from its tip.
fn stinger_tail(model: &mut Model) {
    let curl = [
        [0.0, 0.5, 0.4, 0.17],
        [0.0, 0.75, 0.82, 0.17],
        [0.0, 1.05, 0.92, 0.11],
        [0.0, 1.35, 0.82, 0.15],
        [0.0, 1.58, 0.52, 0.09],
        [0.0, 1.6, 0.25, 0.1],
    ];
    model.tube(ACCENT, &curl, 6).band(1, DARK).band(3, DARK);
    model.ball(VENOM, [0.0, 1.54, 0.1], [0.19, 0.19, 0.25], 7);
    model.spike(BONE, [0.0, 1.52, -0.08, 0.09], [0.0, 1.38, -0.52]);
}

fn stinger_legs(model: &mut Model) {
    let front = [[0.28, 0.45, -0.05], [0.66, 0.58, -0.12], [0.82, 0.0, -0.22]];
    let back = [[-0.26, 0.45, 0.25], [-0.6, 0.58, 0.45], [-0.74, 0.0, 0.68]];
    for joints in [front, back] {
        insect_leg(model, SHADE, joints, 0.09);
    }
}

pub const RAM: Enemy = Enemy {
    name: "ram",
    width: 1.9,
    height: 1.7,
    body: ram_body,
    gun: ram_head,
    legs: Some(ram_legs),
};

/// A wedge, high at the shoulders, with a glowing rump to shoot at once it has gone by.
fn ram_body(model: &mut Model) {
    let trunk = [
        [0.0, -1.05],
        [0.36, -0.92],
        [0.5, -0.5],
        [0.56, -0.2],
        [0.74, -0.16],
        [0.76, 0.3],
        [0.5, 0.62],
        [0.0, 0.68],
    ];
    model
        .barrel(ACCENT, &trunk, 12)
        .band(0, EMBER)
        .band(1, SHADE)
        .band(3, DARK)
        .scale([1.0, 0.82, 1.0])
        .pitch(9.0)
        .shift([0.0, 1.0, 0.0])
        .darken_down(0.6);
    model
        .spike(BONE, [0.0, 1.55, -0.2, 0.15], [0.0, 1.95, 0.08])
        .row(3, [0.0, -0.15, 0.36]);
    if model.is_near() {
        model
            .ball(STEEL, [0.66, 1.05, -0.15], [0.16, 0.3, 0.32], 6)
            .mirror();
    }
}

fn ram_head(model: &mut Model) {
    let skull = [
        [0.42, 0.45],
        [0.46, 0.75],
        [0.3, 1.15],
        [0.24, 1.3],
        [0.0, 1.33],
    ];
    model
        .barrel(DARK, &skull, 8)
        .band(2, STEEL)
        .pitch(-12.0)
        .shift([0.0, 1.08, 0.0]);
    angry_eyes(model, EYE, [0.23, 1.14, -0.96], 0.14);
    let horn = [
        [0.28, 1.2, -0.66, 0.2],
        [0.72, 1.28, -0.68, 0.19],
        [0.98, 1.25, -1.0, 0.14],
        [0.9, 1.36, -1.36, 0.08],
        [0.7, 1.55, -1.6, 0.0],
    ];
    model.tube(BONE, &horn, 6).darken_down(0.8).mirror();
    model.spike(BONE, [0.0, 1.0, -1.15, 0.12], [0.0, 1.38, -1.42]);
}

/// One before and the opposite one behind, so that it trots.
fn ram_legs(model: &mut Model) {
    for [x, z] in [[0.48, -0.3], [-0.36, 0.62]] {
        let leg = [
            [x, 0.85, z, 0.2],
            [x * 1.15, 0.4, z + 0.05, 0.14],
            [x * 1.15, 0.2, z, 0.16],
            [x * 1.15, 0.0, z - 0.03, 0.22],
        ];
        model.tube(SHADE, &leg, 6).band(1, DARK).band(2, BONE);
    }
}

pub const OBELISK: Enemy = Enemy {
    name: "obelisk",
    width: 1.8,
    height: 3.0,
    body: obelisk_pillar,
    gun: obelisk_eye,
    legs: None,
};

/// Its cap floats over the eye.
fn obelisk_pillar(model: &mut Model) {
    let pillar = [
        [1.2, -0.4],
        [1.15, 0.25],
        [0.85, 0.27],
        [0.8, 0.5],
        [0.76, 0.62],
        [0.6, 1.3],
        [0.66, 1.42],
        [0.0, 1.42],
    ];
    model
        .lathe(ACCENT, &pillar, 4)
        .band(0, DARK)
        .band(1, DARK)
        .band(3, EYE)
        .band(5, BONE)
        .flat();
    let cap = [
        [0.0, 2.3],
        [0.7, 2.3],
        [0.62, 2.45],
        [0.3, 2.85],
        [0.0, 3.25],
    ];
    model
        .lathe(ACCENT, &cap, 4)
        .band(1, BONE)
        .band(3, EYE)
        .flat();
    let wing = [
        [0.5, 1.0, 0.0, 0.16],
        [0.92, 1.6, 0.0, 0.17],
        [0.95, 2.1, 0.0, 0.1],
        [0.78, 2.6, 0.0, 0.0],
    ];
    model.tube(BONE, &wing, 5).flat().darken_down(0.7).mirror();
}

fn obelisk_eye(model: &mut Model) {
    let eye = [
        [0.0, -0.42],
        [0.32, -0.28],
        [0.43, 0.0],
        [0.36, 0.25],
        [0.28, 0.34],
        [0.1, 0.43],
        [0.0, 0.45],
    ];
    model
        .barrel(DARK, &eye, 10)
        .band(3, BONE)
        .band(4, EMBER)
        .shift([0.0, 1.86, 0.0]);
}
