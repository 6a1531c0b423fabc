//! The backdrop of a level over water: a city round a bay, sea stacks and far hills.

use super::land::{DEEP_ROCK, GRASS, LEAVES, Piece, ROCK, WINDOW, peak};
use crate::kit::{ACCENT, BONE, DARK, Material, Model, STEEL, WHITE};

const GLASS: Material = Material::glowing("glass", 0x4f86c0, 0.1);
const SAND: Material = Material::new("sand", 0xf0dca8);
const FLOODLIGHT: Material = Material::glowing("floodlight", 0xf4faff, 1.0);

pub const PIECES: &[Piece] = &[
    ("hills", hills),
    ("sea_stacks", sea_stacks),
    ("town", town),
    ("docks", docks),
    ("sailboat", sailboat),
    ("city", city),
    ("big_wheel", wheel_stand),
    ("big_wheel_rotor", wheel),
    ("bridge", bridge),
    ("stadium", stadium),
];

/// An oval of low land. It has an underside, for a level with no water.
fn shore(model: &mut Model, edge: Material, depth: f32) {
    let profile = [
        [0.0, -0.12],
        [1.0, -0.01],
        [0.96, 0.02],
        [0.88, 0.035],
        [0.0, 0.04],
    ];
    model
        .lathe(edge, &profile, 10)
        .band(0, DEEP_ROCK)
        .band(3, GRASS)
        .flat()
        .scale([1.0, 1.0, depth]);
}

fn hills(model: &mut Model) {
    shore(model, SAND, 0.55);
    peak(model, [LEAVES, DEEP_ROCK], [-0.1, 0.05, 0.5], 0.42);
    peak(model, [LEAVES, LEAVES], [0.48, 0.0, 0.42], 0.25);
    peak(model, [LEAVES, GRASS], [-0.58, -0.05, 0.36], 0.18);
}

fn sea_stacks(model: &mut Model) {
    for (seed, [x, z, radius, height]) in (0..).zip([
        [-0.3, 0.0, 0.46, 1.2],
        [0.3, 0.15, 0.36, 0.8],
        [0.8, -0.2, 0.2, 0.36],
    ]) {
        let stack = [
            [0.0, -0.2],
            [1.3, -0.03],
            [0.95, 0.25],
            [0.9, 0.5],
            [0.68, 0.58],
            [0.6, 0.9],
            [0.42, 0.98],
            [0.0, 1.0],
        ];
        model
            .lathe(ROCK, &stack, 6)
            .band(3, DEEP_ROCK)
            .band(5, GRASS)
            .band(6, GRASS)
            .roughen(seed, [0.13, 0.03, 0.13])
            .darken_down(0.7)
            .scale([radius, height, radius])
            .shift([x, 0.0, z]);
    }
}

/// Storeys of wall and glass. `plot` is `[x, z, radius, height]`.
fn tower_block(model: &mut Model, wall: Material, plot: [f32; 4], storeys: u8) {
    let [x, z, radius, height] = plot;
    let mut profile = vec![[radius, 0.0]];
    for storey in (0..storeys).map(f32::from) {
        for share in [0.45, 0.9] {
            profile.push([
                radius,
                height * (storey + share) / (f32::from(storeys) + 0.2),
            ]);
        }
    }
    profile.extend([[radius, height], [0.0, height]]);
    let block = model.lathe(wall, &profile, 4);
    for storey in 0..usize::from(storeys) {
        let is_lit = (storey + usize::from(storeys)) % 4 == 0;
        block.band(2 * storey + 1, if is_lit { WINDOW } else { GLASS });
    }
    block
        .flat()
        .darken_down(0.8)
        .yaw(20.0 + x * 25.0)
        .shift([x, 0.0, z]);
}

fn town(model: &mut Model) {
    shore(model, STEEL, 0.5);
    tower_block(model, BONE, [-0.65, 0.0, 0.13, 0.2], 2);
    tower_block(model, ACCENT, [-0.38, -0.15, 0.11, 0.33], 3);
    tower_block(model, WHITE, [-0.14, 0.1, 0.12, 0.58], 5);
    tower_block(model, BONE, [0.1, -0.2, 0.16, 0.22], 2);
    tower_block(model, STEEL, [0.33, 0.1, 0.11, 0.44], 4);
    tower_block(model, ACCENT, [0.6, -0.05, 0.13, 0.17], 1);
}

fn city(model: &mut Model) {
    shore(model, STEEL, 0.55);
    tower_block(model, BONE, [-0.74, 0.0, 0.12, 0.28], 3);
    tower_block(model, ACCENT, [-0.52, -0.2, 0.11, 0.46], 5);
    tower_block(model, WHITE, [-0.33, 0.1, 0.13, 0.86], 9);
    tower_block(model, BONE, [-0.16, -0.3, 0.13, 0.3], 3);
    tower_block(model, STEEL, [0.28, 0.12, 0.13, 0.72], 7);
    tower_block(model, ACCENT, [0.3, -0.28, 0.14, 0.24], 2);
    tower_block(model, WHITE, [0.54, -0.05, 0.11, 0.52], 5);
    tower_block(model, BONE, [0.76, 0.0, 0.1, 0.25], 2);
    let needle = [
        [0.1, 0.0],
        [0.04, 0.5],
        [0.035, 0.92],
        [0.15, 1.0],
        [0.16, 1.05],
        [0.04, 1.13],
        [0.012, 1.16],
        [0.0, 1.45],
    ];
    model
        .lathe(WHITE, &needle, 8)
        .band(3, WINDOW)
        .band(4, ACCENT)
        .band(6, ACCENT);
}

/// Gantry cranes over stacks of containers.
fn docks(model: &mut Model) {
    shore(model, STEEL, 0.4);
    model
        .group(|model| {
            model
                .block(ACCENT, [0.07, 0.2, 0.0], [0.025, 0.4, 0.025], 0.0)
                .mirror();
            model.block(ACCENT, [-0.08, 0.38, 0.0], [0.5, 0.035, 0.04], 0.0);
            model.tube(
                WHITE,
                &[
                    [-0.3, 0.39, 0.0, 0.01],
                    [0.05, 0.56, 0.0, 0.012],
                    [0.15, 0.39, 0.0, 0.01],
                ],
                3,
            );
        })
        .shift([-0.4, 0.0, 0.0])
        .row(2, [0.7, 0.0, 0.0]);
    for (material, [x, height]) in [
        (GLASS, [-0.7, 0.07]),
        (BONE, [-0.1, 0.12]),
        (LEAVES, [0.1, 0.07]),
        (GLASS, [0.6, 0.12]),
    ] {
        model.block(
            material,
            [x, 0.03 + height / 2.0, -0.12],
            [0.18, height, 0.1],
            0.0,
        );
    }
}

fn sailboat(model: &mut Model) {
    model
        .group(|model| {
            model.slab(
                WHITE,
                &[[-0.75, -0.1], [0.6, -0.1], [1.0, 0.22], [-0.85, 0.2]],
                0.4,
                0.0,
            );
            model.slab(
                WHITE,
                &[[-0.75, 0.35], [0.08, 0.35], [0.08, 2.0]],
                0.03,
                0.0,
            );
            model.slab(
                ACCENT,
                &[[0.16, 0.32], [0.95, 0.3], [0.16, 1.75]],
                0.03,
                0.0,
            );
        })
        .flat()
        .yaw(70.0);
}

const WHEEL_HUB: [f32; 3] = [0.0, 0.86, 0.0];

fn wheel_stand(model: &mut Model) {
    shore(model, SAND, 0.5);
    model
        .tube(
            STEEL,
            &[[0.34, 0.0, 0.08, 0.035], [0.0, WHEEL_HUB[1], 0.06, 0.025]],
            4,
        )
        .mirror();
    let tent = [[0.17, 0.0], [0.17, 0.1], [0.2, 0.1], [0.0, 0.26]];
    model
        .lathe(ACCENT, &tent, 10)
        .stripe(WHITE)
        .flat()
        .shift([0.62, 0.02, -0.1])
        .mirror();
}

fn wheel(model: &mut Model) {
    const CARS: u8 = 14;
    model
        .group(|model| {
            model.torus(WHITE, 0.68, 0.018, CARS);
            model
                .group(|model| {
                    model.tube(WHITE, &[[0.0, 0.0, 0.0, 0.01], [0.0, 0.0, 0.68, 0.01]], 3);
                    let car = [[0.0, -0.06], [0.075, 0.0], [0.0, 0.06]];
                    model.lathe(ACCENT, &car, 6).flat().shift([0.0, 0.0, 0.7]);
                })
                .yaw(180.0 / f32::from(CARS))
                .radial(CARS);
            model.ball(WINDOW, [0.0; 3], [0.08; 3], 6);
        })
        .pitch(90.0)
        .shift(WHEEL_HUB);
}

/// A suspension bridge between two headlands.
fn bridge(model: &mut Model) {
    model.block(STEEL, [0.0, 0.15, 0.0], [2.3, 0.03, 0.1], 0.0);
    model
        .group(|model| {
            model
                .block(ACCENT, [0.5, 0.32, -0.05], [0.045, 0.7, 0.03], 0.0)
                .row(2, [0.0, 0.0, 0.1]);
            model
                .block(ACCENT, [0.5, 0.4, 0.0], [0.04, 0.035, 0.1], 0.0)
                .row(2, [0.0, 0.22, 0.0]);
            let cable = [
                [0.0, 0.22],
                [0.17, 0.27],
                [0.34, 0.43],
                [0.5, 0.66],
                [0.7, 0.38],
                [0.88, 0.23],
                [1.05, 0.16],
            ];
            model.tube(ACCENT, &cable.map(|[x, y]| [x, y, -0.05, 0.011]), 3);
            for [x, y] in [cable[1], cable[2], cable[4], cable[5]] {
                model.tube(WHITE, &[[x, 0.15, -0.05, 0.005], [x, y, -0.05, 0.005]], 3);
            }
        })
        .mirror();
    peak(model, [LEAVES, GRASS], [1.2, 0.05, 0.36], 0.3);
    peak(model, [LEAVES, GRASS], [-1.2, 0.05, 0.4], 0.36);
}

fn stadium(model: &mut Model) {
    shore(model, STEEL, 0.75);
    let bowl = [
        [0.62, 0.0],
        [0.66, 0.12],
        [0.69, 0.17],
        [0.76, 0.26],
        [0.8, 0.31],
        [0.56, 0.38],
        [0.3, 0.04],
    ];
    model
        .lathe(WHITE, &bowl, 20)
        .stripe(STEEL)
        .band(1, WINDOW)
        .band(3, ACCENT)
        .band(4, WHITE)
        .flat()
        .scale([1.0, 1.0, 0.7]);
    for [x, z] in [[0.78, -0.3], [0.55, 0.45]] {
        model
            .group(|model| {
                model.tube(STEEL, &[[x, 0.0, z, 0.022], [x, 0.66, z, 0.012]], 4);
                model.block(DARK, [x, 0.7, z], [0.19, 0.12, 0.02], 0.0);
                model.block(FLOODLIGHT, [x, 0.7, z], [0.16, 0.09, 0.03], 0.0);
            })
            .mirror();
    }
}
