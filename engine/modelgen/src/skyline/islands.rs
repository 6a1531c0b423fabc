//! The backdrop of a level in the sky: floating islands, what stands on them, and aircraft.

use super::land::{
    DEEP_ROCK, GRASS, LEAVES, Piece, ROCK, TIMBER, WINDOW, cottage, floating_ground, peak, pines,
    turret,
};
use crate::kit::{ACCENT, BONE, DARK, Material, Model, WHITE, sin_cos};

const WATERFALL: Material = Material::glowing("waterfall", 0xa8dcff, 0.12);
const MIST: Material = Material::glowing("mist", 0xffffff, 0.1);
const BLOSSOM: Material = Material::new("blossom", 0xff9ec4);
const BEACON: Material = Material::glowing("beacon", 0xffe9a0, 1.0);

pub const PIECES: &[Piece] = &[
    ("grove", grove),
    ("falls", falls),
    ("village", village),
    ("crag", crag),
    ("spires", spires),
    ("castle", castle),
    ("windmill", windmill),
    ("windmill_rotor", sails),
    ("great_tree", great_tree),
    ("arch", arch),
    ("lighthouse", lighthouse),
    ("balloon", balloon),
    ("airship", airship),
];

fn grove(model: &mut Model) {
    floating_ground(model, 1, 1.25);
    peak(model, [GRASS, GRASS], [0.2, 0.2, 0.6], 0.3);
    pines(
        model,
        &[
            [-0.55, -0.1, 0.42],
            [-0.3, -0.45, 0.3],
            [-0.3, 0.3, 0.52],
            [0.6, -0.35, 0.34],
            [0.1, -0.55, 0.24],
            [0.7, 0.2, 0.28],
        ],
    );
}

fn falls(model: &mut Model) {
    floating_ground(model, 2, 1.1);
    peak(model, [ROCK, WHITE], [-0.2, 0.2, 0.62], 1.05);
    peak(model, [ROCK, ROCK], [0.35, 0.3, 0.42], 0.55);
    pines(
        model,
        &[[0.62, -0.3, 0.28], [-0.68, -0.3, 0.24], [-0.42, -0.56, 0.2]],
    );
    waterfall(model, 0.12, 1.3);
}

/// Off the front edge of floating ground.
fn waterfall(model: &mut Model, x: f32, drop: f32) {
    let stream = [
        [x, 0.09, -0.4, 0.04],
        [x, 0.04, -0.98, 0.08],
        [x, -0.25, -1.08, 0.09],
        [x, -drop, -1.1, 0.13],
    ];
    model.leaf(WATERFALL, &stream).darken_down(0.9);
    for [across, radius] in [[0.0, 0.22], [0.24, 0.15], [-0.23, 0.13]] {
        let center = [x + across, 0.4 * radius - drop - 0.12, -1.1];
        model.ball(MIST, center, [radius, 0.7 * radius, radius], 7);
    }
}

fn village(model: &mut Model) {
    floating_ground(model, 3, 1.0);
    cottage(model, [-0.45, 0.03, -0.3], 0.24);
    cottage(model, [0.4, 0.03, -0.35], 0.2);
    turret(model, [0.0, 0.0, 0.05], 0.1, 0.55);
    pines(
        model,
        &[[-0.6, 0.25, 0.4], [0.55, 0.2, 0.44], [0.75, -0.1, 0.26]],
    );
}

/// A whole mountain adrift, for the farthest layer.
fn crag(model: &mut Model) {
    let root = [
        [0.0, -1.1],
        [0.4, -0.55],
        [0.85, -0.2],
        [1.0, 0.0],
        [0.0, 0.1],
    ];
    model
        .lathe(DEEP_ROCK, &root, 8)
        .band(3, GRASS)
        .roughen(4, [0.12, 0.03, 0.12]);
    peak(model, [DEEP_ROCK, WHITE], [-0.15, 0.0, 0.65], 0.9);
    peak(model, [DEEP_ROCK, WHITE], [0.42, -0.1, 0.48], 0.55);
}

fn spires(model: &mut Model) {
    for (seed, [x, z, radius, top]) in (0..).zip([
        [0.0, 0.0, 0.42, 1.2],
        [0.62, 0.2, 0.32, 0.5],
        [-0.62, -0.1, 0.27, 0.1],
    ]) {
        let pillar = [
            [0.0, -2.6],
            [0.65, -1.8],
            [1.05, -1.0],
            [0.8, -0.55],
            [0.95, -0.08],
            [0.85, 0.0],
            [0.0, 0.03],
        ];
        model
            .lathe(DEEP_ROCK, &pillar, 5)
            .band(2, ROCK)
            .band(4, GRASS)
            .band(5, GRASS)
            .roughen(seed, [0.2, 0.06, 0.2])
            .scale([radius, 0.6 + radius, radius])
            .shift([x, top, z]);
        let places = [[x - 0.08, z, 0.8 * radius], [x + 0.1, z, 0.55 * radius]];
        model
            .group(|model| pines(model, &places))
            .shift([0.0, top, 0.0]);
    }
}

fn castle(model: &mut Model) {
    floating_ground(model, 5, 1.35);
    model
        .lathe(BONE, &[[0.66, 0.0], [0.63, 0.28], [0.0, 0.28]], 6)
        .flat()
        .darken_down(0.8);
    model
        .group(|model| turret(model, [0.0, 0.0, -0.62], 0.085, 0.42))
        .yaw(30.0)
        .radial(6);
    model
        .lathe(
            BONE,
            &[[0.38, 0.28], [0.35, 0.62], [0.42, 0.62], [0.1, 0.85]],
            6,
        )
        .band(2, ACCENT)
        .flat();
    turret(model, [0.0, 0.6, 0.0], 0.14, 0.72);
    turret(model, [0.3, 0.28, -0.12], 0.085, 0.72);
    turret(model, [-0.28, 0.28, -0.05], 0.095, 0.56);
    model.block(DARK, [0.0, 0.1, -0.57], [0.14, 0.2, 0.04], 0.0);
    pines(model, &[[0.8, -0.15, 0.22], [-0.8, -0.2, 0.26]]);
    waterfall(model, -0.2, 1.55);
}

const SAIL_HUB: [f32; 3] = [0.1, 0.92, -0.3];

fn windmill(model: &mut Model) {
    floating_ground(model, 6, 1.15);
    let tower = [
        [0.3, 0.0],
        [0.19, 0.85],
        [0.25, 0.85],
        [0.16, 1.04],
        [0.0, 1.14],
    ];
    model
        .lathe(BONE, &tower, 8)
        .band(2, ACCENT)
        .band(3, ACCENT)
        .flat()
        .shift([SAIL_HUB[0], 0.0, 0.0]);
    model.block(WINDOW, [SAIL_HUB[0], 0.3, -0.25], [0.08, 0.12, 0.04], 0.0);
    cottage(model, [-0.5, 0.03, -0.25], 0.22);
    pines(
        model,
        &[[0.68, -0.1, 0.36], [-0.5, 0.3, 0.42], [0.55, -0.45, 0.22]],
    );
}

fn sails(model: &mut Model) {
    model
        .group(|model| {
            model.block(TIMBER, [0.0, 0.0, -0.36], [0.03, 0.04, 0.74], 0.0);
            let canvas = [[0.14, -0.035], [0.7, -0.13], [0.7, 0.13], [0.14, 0.035]];
            model.slab(WHITE, &canvas, 0.01, 0.0).roll(90.0);
        })
        .flat()
        .radial(6)
        .pitch(90.0)
        .shift(SAIL_HUB);
}

fn great_tree(model: &mut Model) {
    model
        .group(|model| floating_ground(model, 7, 1.4))
        .scale([0.75; 3]);
    let trunk = [
        [0.0, 0.0, 0.0, 0.3],
        [0.03, 0.2, 0.0, 0.16],
        [-0.05, 0.6, 0.0, 0.12],
        [0.0, 1.1, 0.0, 0.08],
    ];
    model.tube(TIMBER, &trunk, 6).flat();
    for [x, y, z, radius] in [
        [0.0, 1.3, 0.0, 0.58],
        [0.58, 0.98, -0.1, 0.42],
        [-0.6, 1.02, 0.0, 0.42],
        [-0.1, 0.95, -0.5, 0.34],
        [0.1, 1.0, 0.5, 0.38],
    ] {
        model
            .lump(BLOSSOM, [x, y, z], [radius, radius * 0.62, radius], 7)
            .darken_down(0.7);
        model
            .tube(
                TIMBER,
                &[[-0.03, 0.45, 0.0, 0.07], [x, y - 0.1, z, 0.04]],
                4,
            )
            .flat();
    }
    cottage(model, [0.42, 0.02, -0.3], 0.13);
}

/// A bow of rock from one island to another.
fn arch(model: &mut Model) {
    let bow = [-5.0, 22.0, 48.0, 75.0, 102.0, 130.0, 158.0, 185.0].map(|degrees| {
        let (sin, cos) = sin_cos(degrees);
        [0.68 * cos, 1.15 * sin, 0.0, 0.23 - 0.11 * sin]
    });
    model
        .tube(ROCK, &bow, 6)
        .band(1, DEEP_ROCK)
        .band(5, DEEP_ROCK)
        .roughen(8, [0.03; 3]);
    model.lump(GRASS, [0.0, 1.22, 0.0], [0.34, 0.08, 0.17], 6);
    model
        .group(|model| pines(model, &[[-0.1, 0.0, 0.2], [0.1, 0.0, 0.15]]))
        .shift([0.0, 1.25, 0.0]);
    for (seed, x) in [(8, 0.66), (9, -0.66)] {
        model
            .group(|model| floating_ground(model, seed, 2.0))
            .scale([0.4; 3])
            .shift([x, 0.0, 0.0]);
    }
}

/// Its rock stands as well in water as in air.
fn lighthouse(model: &mut Model) {
    model
        .group(|model| {
            model
                .group(|model| floating_ground(model, 10, 1.6))
                .scale([0.7; 3]);
            let tower = [
                [0.21, 0.0],
                [0.19, 0.3],
                [0.17, 0.56],
                [0.15, 0.82],
                [0.13, 1.08],
                [0.2, 1.14],
                [0.2, 1.18],
                [0.11, 1.18],
                [0.11, 1.35],
                [0.17, 1.35],
                [0.0, 1.54],
            ];
            model
                .lathe(WHITE, &tower, 9)
                .band(1, ACCENT)
                .band(3, ACCENT)
                .band(4, DARK)
                .band(5, DARK)
                .band(7, BEACON)
                .band(9, ACCENT);
            cottage(model, [0.36, 0.02, -0.2], 0.2);
            model.lump(LEAVES, [-0.42, 0.1, -0.1], [0.14, 0.12, 0.14], 5);
        })
        .shift([0.0, 0.2, 0.0]);
    model
        .lathe(ROCK, &[[0.0, -0.5], [0.72, -0.03], [0.6, 0.14]], 8)
        .roughen(10, [0.06, 0.02, 0.06])
        .darken_down(0.6);
}

fn balloon(model: &mut Model) {
    let envelope = [
        [0.2, -1.25],
        [0.7, -0.62],
        [0.98, -0.05],
        [0.95, 0.42],
        [0.6, 0.85],
        [0.0, 1.0],
    ];
    model
        .lathe(ACCENT, &envelope, 12)
        .stripe(BONE)
        .darken_down(0.8);
    model
        .lathe(
            TIMBER,
            &[[0.0, -1.75], [0.19, -1.75], [0.22, -1.52], [0.0, -1.52]],
            4,
        )
        .flat();
    model.lathe(BEACON, &[[0.0, -1.52], [0.1, -1.38], [0.0, -1.2]], 3);
}

/// It shows its side.
fn airship(model: &mut Model) {
    model
        .group(|model| {
            let hull = [
                [0.0, -1.0],
                [0.15, -0.72],
                [0.27, -0.3],
                [0.3, 0.1],
                [0.295, 0.28],
                [0.25, 0.62],
                [0.15, 0.87],
                [0.0, 1.0],
            ];
            model
                .barrel(BONE, &hull, 10)
                .band(3, ACCENT)
                .band(6, ACCENT)
                .darken_down(0.75);
            let fin = [[-0.98, 0.0], [-0.5, 0.15], [-0.78, 0.38], [-1.0, 0.38]];
            model
                .slab(ACCENT, &fin, 0.02, 0.0)
                .pitch(90.0)
                .radial(4)
                .pitch(-90.0);
            let gondola = [[-0.2, -0.42], [0.3, -0.42], [0.4, -0.27], [-0.32, -0.25]];
            model.slab(TIMBER, &gondola, 0.14, 0.0).flat();
            model.block(WINDOW, [0.0, -0.35, -0.05], [0.15, 0.04, 0.42], 0.0);
        })
        .yaw(90.0);
}
