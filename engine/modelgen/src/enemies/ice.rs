//! The blue planet's enemies: a slender knight, a hunched giant and a gun on a tripod.

use super::parts::{Enemy, ICE, angry_eyes, shard};
use crate::kit::{ACCENT, BONE, DARK, Material, Model, SHADE, STEEL, WHITE};

const COLD_EYE: Material = Material::glowing("cold_eye", 0x9ff4ff, 0.7);

pub const SENTRY: Enemy = Enemy {
    name: "sentry",
    width: 1.2,
    height: 2.0,
    body: sentry_body,
    gun: sentry_lance,
    legs: Some(sentry_leg),
};

fn sentry_body(model: &mut Model) {
    let trunk = [
        [0.0, 0.8],
        [0.3, 0.72],
        [0.15, 1.0],
        [0.33, 1.3],
        [0.34, 1.46],
        [0.1, 1.58],
    ];
    model
        .lathe(ACCENT, &trunk, 10)
        .band(0, DARK)
        .band(1, SHADE)
        .scale([1.0, 1.0, 0.78]);
    let helm = [
        [0.08, 1.5],
        [0.2, 1.6],
        [0.21, 1.65],
        [0.21, 1.76],
        [0.16, 1.88],
        [0.0, 1.94],
    ];
    model
        .lathe(ACCENT, &helm, 10)
        .band(0, STEEL)
        .band(1, STEEL)
        .band(2, DARK);
    shard(model, [0.0, 1.84, -0.08, 0.07], [0.0, 2.16, 0.12]);
    angry_eyes(model, COLD_EYE, [0.085, 1.705, -0.175], 0.075);
    model
        .ball(STEEL, [0.37, 1.44, 0.0], [0.16, 0.13, 0.16], 7)
        .mirror();
    model
        .group(|model| shard(model, [0.38, 1.48, 0.02, 0.1], [0.72, 2.02, 0.1]))
        .mirror();
    model
        .tube(
            DARK,
            &[[0.38, 1.42, 0.0, 0.06], [0.43, 1.15, 0.0, 0.055]],
            5,
        )
        .mirror();
    model
        .group(|model| {
            let kite = [
                [0.0, -0.5],
                [0.3, 0.12],
                [0.2, 0.36],
                [-0.2, 0.36],
                [-0.3, 0.12],
            ];
            model.slab(ACCENT, &kite, 0.09, 0.025);
            model
                .ball(ICE, [-0.04, 0.06, 0.0], [0.09, 0.26, 0.17], 4)
                .flat();
        })
        .yaw(-50.0)
        .shift([-0.48, 1.08, -0.2]);
}

fn sentry_lance(model: &mut Model) {
    let guard = [
        [0.0, -0.12],
        [0.09, -0.05],
        [0.1, 0.2],
        [0.17, 0.3],
        [0.0, 0.3],
    ];
    model
        .barrel(ACCENT, &guard, 8)
        .band(2, WHITE)
        .shift([0.42, 1.2, 0.0]);
    shard(model, [0.42, 1.2, -0.28, 0.09], [0.42, 1.2, -0.91]);
}

fn sentry_leg(model: &mut Model) {
    model.tube(
        DARK,
        &[[0.13, 0.92, 0.0, 0.07], [0.21, 0.5, -0.05, 0.055]],
        5,
    );
    let greave = [
        [0.22, 0.7, -0.14, 0.0],
        [0.22, 0.48, -0.05, 0.13],
        [0.22, 0.22, 0.0, 0.08],
        [0.22, 0.0, -0.02, 0.0],
    ];
    model.tube(ACCENT, &greave, 7).band(0, STEEL);
}

pub const GIANT: Enemy = Enemy {
    name: "giant",
    width: 2.8,
    height: 3.8,
    body: giant_body,
    gun: giant_heart,
    legs: Some(giant_leg),
};

/// Its head is sunk between its shoulders, and its fists hang to its knees.
fn giant_body(model: &mut Model) {
    let trunk = [
        [0.0, 1.2],
        [0.68, 1.35],
        [0.62, 1.75],
        [1.0, 2.3],
        [1.12, 2.9],
        [0.8, 3.4],
        [0.0, 3.55],
    ];
    model
        .lathe(ACCENT, &trunk, 12)
        .band(0, DARK)
        .band(1, DARK)
        .scale([1.0, 1.0, 0.72])
        .darken_down(0.7);
    model.ball(DARK, [0.0, 3.2, -0.62], [0.42, 0.36, 0.38], 8);
    angry_eyes(model, COLD_EYE, [0.17, 3.26, -0.92], 0.13);
    shard(model, [0.0, 3.3, 0.15, 0.3], [0.0, 4.25, 0.4]);
    model
        .group(|model| {
            model
                .ball(WHITE, [1.25, 3.1, 0.0], [0.58, 0.5, 0.58], 9)
                .darken_down(0.75);
            model.tube(DARK, &[[1.3, 2.9, 0.0, 0.25], [1.46, 2.0, 0.05, 0.22]], 6);
            let fist = [
                [1.46, 2.3, 0.06, 0.0],
                [1.46, 2.1, 0.04, 0.32],
                [1.44, 1.45, -0.2, 0.44],
                [1.42, 1.02, -0.32, 0.38],
                [1.42, 0.84, -0.36, 0.0],
            ];
            model.tube(ACCENT, &fist, 8).band(2, SHADE).band(3, SHADE);
            shard(model, [1.3, 3.4, 0.0, 0.2], [1.62, 4.1, 0.1]);
            if model.is_near() {
                shard(model, [0.45, 3.2, 0.3, 0.2], [0.75, 3.9, 0.75]);
                model.spike(BONE, [0.24, 3.0, -0.84, 0.09], [0.42, 3.3, -1.1]);
            }
        })
        .mirror();
}

fn giant_heart(model: &mut Model) {
    let socket = [[0.48, 0.5], [0.44, 0.84], [0.33, 0.86], [0.0, 1.15]];
    model
        .barrel(WHITE, &socket, 7)
        .band(2, ICE)
        .flat()
        .shift([0.0, 2.32, 0.0]);
}

fn giant_leg(model: &mut Model) {
    model.tube(DARK, &[[0.42, 1.55, 0.0, 0.28], [0.57, 0.7, 0.0, 0.24]], 6);
    let foot = [
        [0.44, 0.0],
        [0.45, 0.16],
        [0.35, 0.75],
        [0.25, 0.95],
        [0.0, 0.98],
    ];
    model
        .lathe(ACCENT, &foot, 9)
        .band(0, WHITE)
        .scale([0.95, 1.0, 1.15])
        .shift([0.57, 0.0, -0.05]);
}

pub const RAILGUN: Enemy = Enemy {
    name: "railgun",
    width: 1.8,
    height: 2.4,
    body: railgun_tripod,
    gun: railgun_rails,
    legs: None,
};

fn railgun_tripod(model: &mut Model) {
    let hub = [
        [0.0, 0.5],
        [0.3, 0.85],
        [0.3, 1.0],
        [0.13, 1.1],
        [0.13, 1.35],
    ];
    model.lathe(DARK, &hub, 8).band(1, STEEL);
    let leg = [
        [0.0, 0.95, 0.15, 0.09],
        [0.0, 0.75, 0.72, 0.16],
        [0.0, -0.34, 1.13, 0.03],
    ];
    model.tube(ACCENT, &leg, 6).band(0, DARK).radial(3);
    model.tube(
        DARK,
        &[
            [0.0, 1.1, 0.1, 0.06],
            [0.0, 1.3, 0.8, 0.06],
            [0.0, 2.15, 0.72, 0.05],
        ],
        5,
    );
    model
        .group(|model| {
            let dish = [
                [0.0, -0.14],
                [0.3, -0.08],
                [0.48, 0.08],
                [0.4, 0.07],
                [0.0, -0.04],
            ];
            model.barrel(WHITE, &dish, 12).band(2, ACCENT);
            shard(model, [0.0, 0.0, 0.04, 0.06], [0.0, 0.0, -0.42]);
        })
        .pitch(20.0)
        .shift([0.0, 2.16, 0.6]);
}

fn railgun_rails(model: &mut Model) {
    model
        .group(|model| {
            let housing = [
                [-0.65, -0.12],
                [-0.35, -0.26],
                [0.4, -0.24],
                [0.55, 0.08],
                [0.2, 0.3],
                [-0.55, 0.26],
            ];
            model.slab(ACCENT, &housing, 0.56, 0.06).darken_down(0.7);
            let rail = [[0.2, -0.13], [1.55, -0.08], [1.85, 0.04], [0.2, 0.11]];
            model
                .slab(WHITE, &rail, 0.1, 0.0)
                .shift([0.16, 0.0, 0.0])
                .mirror();
            model.barrel(COLD_EYE, &[[0.055, 0.5], [0.045, 1.45], [0.0, 1.6]], 5);
            model.ball(COLD_EYE, [0.0, 0.2, -0.38], [0.15, 0.08, 0.1], 7);
            if model.is_near() {
                model
                    .block(DARK, [0.0, -0.01, -0.75], [0.48, 0.26, 0.09], 0.0)
                    .row(3, [0.0, 0.0, -0.24]);
            }
        })
        .shift([0.0, 1.5, 0.0]);
}
