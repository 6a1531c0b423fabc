//! The hive's queen: a crowned insect that rears over the player, with scythes, wings and a glowing
//! egg sac. There is only one, so she can afford more triangles.

use super::parts::{EYE, Enemy, angry_eyes, insect_leg};
use crate::kit::{ACCENT, BONE, DARK, Material, Model, SHADE};

const BROOD: Material = Material::glowing("brood", 0xffa030, 0.3);
const GOLD: Material = Material::new("gold", 0xffc247);

pub const QUEEN: Enemy = Enemy {
    name: "queen",
    width: 5.0,
    height: 6.0,
    body,
    gun: maw,
    legs: Some(legs),
};

fn body(model: &mut Model) {
    model.ball(DARK, [0.0, 2.45, 0.0], [1.05, 0.8, 1.3], 12);
    let thorax = [
        [0.55, 2.6],
        [0.82, 3.0],
        [0.68, 3.1],
        [1.05, 3.6],
        [0.92, 3.7],
        [1.25, 4.3],
        [1.0, 4.75],
        [0.4, 4.95],
        [0.32, 5.3],
    ];
    model
        .lathe(ACCENT, &thorax, 14)
        .band(1, DARK)
        .band(3, DARK)
        .band(7, DARK)
        .scale([1.0, 1.0, 0.8])
        .darken_down(0.7)
        .shift([0.0, 0.0, -0.65]);
    model.group(abdomen).pitch(-12.0).shift([0.0, 2.6, 0.7]);
    model.group(head).pitch(-10.0).shift([0.0, 5.35, -1.05]);
    model.group(scythe).mirror();
    model.group(wings).shift([0.45, 4.4, 0.0]).mirror();
}

/// Plates of shell, with the brood glowing between them.
fn abdomen(model: &mut Model) {
    let plates = [
        [0.0, -3.55],
        [0.28, -2.9],
        [0.8, -2.6],
        [0.78, -2.42],
        [1.12, -2.35],
        [1.32, -1.85],
        [1.22, -1.68],
        [1.45, -1.6],
        [1.42, -1.05],
        [1.24, -0.9],
        [1.34, -0.8],
        [1.05, -0.25],
        [0.5, 0.15],
    ];
    model
        .barrel(ACCENT, &plates, 14)
        .band(0, BONE)
        .band(2, BROOD)
        .band(5, BROOD)
        .band(8, BROOD)
        .darken_down(0.6);
    for [height, back] in [[1.1, 0.55], [1.35, 1.3], [1.15, 2.1]] {
        model.spike(
            BONE,
            [0.0, height, back, 0.24],
            [0.0, height + 0.85, back + 0.45],
        );
    }
}

fn head(model: &mut Model) {
    let skull = [
        [0.0, -0.7],
        [0.36, -0.42],
        [0.72, 0.0],
        [0.74, 0.3],
        [0.45, 0.58],
        [0.0, 0.66],
    ];
    model
        .lathe(ACCENT, &skull, 12)
        .band(0, DARK)
        .band(1, DARK)
        .scale([1.0, 1.0, 0.88]);
    angry_eyes(model, EYE, [0.33, 0.04, -0.52], 0.29);
    angry_eyes(model, EYE, [0.17, 0.34, -0.58], 0.12);
    let mandible = [
        [0.35, -0.3, -0.25, 0.15],
        [0.55, -0.6, -0.65, 0.13],
        [0.12, -0.95, -0.95, 0.0],
    ];
    model.tube(BONE, &mandible, 6).mirror();
    // The crown is a fan, tallest in the middle.
    for (lean, length) in [
        (0.0, 1.6),
        (26.0, 1.45),
        (-26.0, 1.45),
        (54.0, 1.35),
        (-54.0, 1.35),
    ] {
        let tine = [
            [0.0, 0.4, 0.0, 0.12],
            [0.0, length * 0.6, 0.12, 0.2],
            [0.0, length, 0.2, 0.0],
        ];
        model.tube(GOLD, &tine, 4).flat().roll(lean);
    }
}

/// The right arm, raised to strike.
fn scythe(model: &mut Model) {
    model.ball(SHADE, [1.25, 4.5, -0.65], [0.55, 0.45, 0.55], 10);
    model.spike(GOLD, [1.35, 4.75, -0.6, 0.2], [1.75, 5.5, -0.45]);
    let arm = [
        [1.3, 4.4, -0.7, 0.22],
        [2.05, 3.75, -0.8, 0.2],
        [2.2, 4.95, -1.45, 0.17],
    ];
    model.tube(DARK, &arm, 7);
    model.ball(ACCENT, [2.2, 4.95, -1.45], [0.3; 3], 8);
    let blade = [
        [0.0, -0.15],
        [0.5, -0.4],
        [0.8, -1.2],
        [0.75, -2.5],
        [1.25, -1.3],
        [1.15, -0.25],
        [0.6, 0.32],
        [-0.1, 0.3],
    ];
    model
        .slab(BONE, &blade, 0.2, 0.06)
        .darken_down(0.8)
        .yaw(-48.0)
        .shift([2.15, 5.0, -1.45]);
}

/// The right pair, spread like a collar.
fn wings(model: &mut Model) {
    for (lean, length) in [(-38.0, 3.2), (-62.0, 2.7)] {
        let wing = [
            [0.0, 0.0, 0.0, 0.1],
            [0.0, 0.45, 0.0, 0.42],
            [0.0, 0.7, 0.0, 0.5],
            [0.0, 0.8, 0.0, 0.4],
            [0.0, 1.0, 0.0, 0.0],
        ];
        model
            .tube(DARK, &wing, 6)
            .band(2, BROOD)
            .band(3, ACCENT)
            .scale([1.0, length, 0.2])
            .pitch(22.0)
            .roll(lean);
    }
}

fn maw(model: &mut Model) {
    let snout = [
        [0.55, 1.1],
        [0.4, 1.7],
        [0.52, 2.05],
        [0.4, 2.12],
        [0.0, 1.9],
    ];
    model
        .group(|model| {
            model.lathe(DARK, &snout, 12).band(2, GOLD).band(3, BROOD);
            model
                .spike(BONE, [0.0, 1.95, 0.48, 0.11], [0.0, 2.32, 0.36])
                .radial(6);
        })
        .pitch(-90.0)
        .shift([0.0, 3.6, 0.0]);
}

fn legs(model: &mut Model) {
    insect_leg(
        model,
        ACCENT,
        [[0.6, 2.3, -0.6], [1.75, 2.6, -1.8], [1.9, 0.0, -2.55]],
        0.36,
    );
    insect_leg(
        model,
        ACCENT,
        [[-0.8, 2.3, 0.0], [-2.5, 2.7, 0.0], [-3.1, 0.0, 0.0]],
        0.36,
    );
    insect_leg(
        model,
        ACCENT,
        [[0.6, 2.3, 0.5], [2.0, 2.6, 1.6], [2.0, 0.0, 2.55]],
        0.36,
    );
}
