//! The red planet's enemies: a running bird, a crab under a rocket pod, and a furnace.

use super::parts::{EMBER, EYE, Enemy, angry_eyes, cannon, insect_leg};
use crate::kit::{ACCENT, BONE, DARK, Model, SHADE, STEEL};

pub const RUNNER: Enemy = Enemy {
    name: "runner",
    width: 1.0,
    height: 1.7,
    body: runner_body,
    gun: runner_gun,
    legs: Some(runner_leg),
};

fn runner_body(model: &mut Model) {
    let trunk = [
        [0.0, -0.55],
        [0.15, -0.33],
        [0.27, -0.02],
        [0.25, 0.2],
        [0.13, 0.35],
        [0.0, 0.38],
    ];
    model
        .barrel(ACCENT, &trunk, 10)
        .pitch(8.0)
        .shift([0.0, 1.16, 0.0])
        .darken_down(0.65);
    model.tube(
        DARK,
        &[[0.0, 1.22, -0.24, 0.1], [0.0, 1.52, -0.36, 0.07]],
        6,
    );
    model.ball(DARK, [0.0, 1.58, -0.4], [0.16, 0.15, 0.2], 9);
    model.tube(
        BONE,
        &[
            [0.0, 1.56, -0.52, 0.1],
            [0.0, 1.55, -0.7, 0.06],
            [0.0, 1.46, -0.88, 0.0],
        ],
        5,
    );
    angry_eyes(model, EYE, [0.1, 1.63, -0.51], 0.07);
    let plume = [
        [0.0, 0.0, 0.0, 0.04],
        [0.0, 0.15, 0.16, 0.075],
        [0.0, 0.26, 0.45, 0.0],
    ];
    model.tube(EMBER, &plume, 5).shift([0.0, 1.65, -0.4]);
    model
        .tube(EMBER, &plume, 5)
        .scale([1.2; 3])
        .yaw(28.0)
        .shift([0.02, 1.1, 0.28])
        .mirror();
    model
        .tube(EMBER, &plume, 5)
        .scale([1.3, 1.7, 1.1])
        .shift([0.0, 1.16, 0.24]);
    let wing = [
        [0.2, 1.22, -0.2, 0.0],
        [0.29, 1.22, 0.0, 0.13],
        [0.45, 1.34, 0.42, 0.0],
    ];
    model.tube(DARK, &wing, 5).mirror();
}

fn runner_gun(model: &mut Model) {
    cannon(model, EMBER, [0.0, 1.0, -0.8], 0.08, 0.66);
}

fn runner_leg(model: &mut Model) {
    let thigh = [
        [0.17, 1.12, 0.05, 0.1],
        [0.2, 0.92, -0.03, 0.125],
        [0.2, 0.62, -0.14, 0.045],
    ];
    model.tube(ACCENT, &thigh, 6).darken_down(0.7);
    let shank = [
        [0.2, 0.68, -0.14, 0.045],
        [0.2, 0.38, 0.24, 0.05],
        [0.2, 0.04, 0.0, 0.04],
    ];
    model.tube(DARK, &shank, 5);
    model
        .spike(BONE, [0.0, 0.06, 0.04, 0.065], [0.08, 0.0, -0.31])
        .mirror()
        .shift([0.2, 0.0, 0.0]);
    if model.is_near() {
        model.spike(BONE, [0.2, 0.06, 0.0, 0.05], [0.2, 0.0, 0.2]);
    }
}

pub const LAUNCHER: Enemy = Enemy {
    name: "launcher",
    width: 1.8,
    height: 1.9,
    body: launcher_body,
    gun: launcher_pod,
    legs: Some(launcher_legs),
};

fn launcher_body(model: &mut Model) {
    let shell = [
        [0.0, 0.46],
        [0.5, 0.55],
        [0.7, 0.78],
        [0.8, 0.8],
        [0.78, 0.88],
        [0.6, 1.1],
        [0.24, 1.22],
        [0.18, 1.45],
    ];
    model
        .lathe(ACCENT, &shell, 12)
        .band(0, DARK)
        .band(1, DARK)
        .band(3, BONE)
        .band(6, STEEL)
        .scale([1.03, 1.0, 0.92]);
    angry_eyes(model, EYE, [0.22, 1.0, -0.6], 0.15);
    if model.is_near() {
        model
            .spike(BONE, [0.2, 0.74, -0.58, 0.08], [0.14, 0.48, -0.72])
            .mirror();
    }
}

/// A rocket for each of the five fireballs.
fn launcher_pod(model: &mut Model) {
    model
        .group(|model| {
            model
                .block(ACCENT, [0.0; 3], [1.36, 0.42, 0.9], 0.09)
                .darken_down(0.7);
            model.block(DARK, [0.0, 0.0, -0.43], [1.26, 0.3, 0.1], 0.0);
            let rocket = [[0.105, 0.46], [0.105, 0.58], [0.0, 0.74]];
            model
                .barrel(BONE, &rocket, 6)
                .band(1, EMBER)
                .shift([-0.49, 0.0, 0.0])
                .row(5, [0.245, 0.0, 0.0]);
            if model.is_near() {
                let fin = [[-0.5, 0.15], [0.15, 0.15], [-0.3, 0.36], [-0.55, 0.38]];
                model
                    .slab(BONE, &fin, 0.06, 0.0)
                    .shift([0.5, 0.0, 0.0])
                    .mirror();
            }
        })
        .pitch(12.0)
        .shift([0.0, 1.56, -0.04]);
}

fn launcher_legs(model: &mut Model) {
    model
        .group(|model| {
            insect_leg(
                model,
                SHADE,
                [[0.35, 0.62, 0.35], [0.72, 0.66, 0.72], [0.77, 0.0, 0.77]],
                0.17,
            );
        })
        .radial(2);
}

pub const FLAMER: Enemy = Enemy {
    name: "flamer",
    width: 1.8,
    height: 1.7,
    body: flamer_body,
    gun: flamer_nozzle,
    legs: None,
};

/// A pot-bellied boiler with a lit chimney, between two fuel tanks.
fn flamer_body(model: &mut Model) {
    let plinth = [
        [0.88, -0.39],
        [0.84, 0.2],
        [0.62, 0.36],
        [0.5, 0.38],
        [0.46, 0.62],
    ];
    model.lathe(DARK, &plinth, 10).band(1, STEEL).band(3, EMBER);
    model
        .ball(ACCENT, [0.0, 1.05, 0.0], [0.6, 0.55, 0.58], 12)
        .darken_down(0.65);
    angry_eyes(model, EYE, [0.22, 1.37, -0.41], 0.13);
    model.lathe(
        DARK,
        &[[0.17, 1.5], [0.15, 1.68], [0.23, 1.76], [0.0, 1.74]],
        8,
    );
    let flame = [
        [0.0, 1.72, 0.0, 0.1],
        [0.0, 1.84, 0.0, 0.14],
        [0.0, 2.08, 0.08, 0.0],
    ];
    model.tube(EMBER, &flame, 6);
    let tank = [
        [0.0, 0.5],
        [0.2, 0.58],
        [0.2, 1.1],
        [0.2, 1.25],
        [0.17, 1.45],
        [0.0, 1.54],
    ];
    model
        .lathe(BONE, &tank, 8)
        .band(2, SHADE)
        .shift([0.66, 0.0, 0.3])
        .mirror();
    if model.is_near() {
        model
            .block(DARK, [0.0, 0.48, 0.49], [0.13, 0.26, 0.08], 0.0)
            .radial(8);
    }
}

fn flamer_nozzle(model: &mut Model) {
    let horn = [
        [0.24, 0.4],
        [0.17, 0.8],
        [0.34, 1.18],
        [0.37, 1.3],
        [0.28, 1.28],
        [0.0, 1.05],
    ];
    model
        .barrel(DARK, &horn, 10)
        .band(2, STEEL)
        .band(4, EMBER)
        .shift([0.0, 1.0, 0.0]);
}
