//! Cacti and mushrooms. All of each is solid, so the variants differ in surface and trim.

use crate::kit::{ACCENT, BONE, Material, Model, SHADE};

const PETAL: Material = Material::new("petal", 0xff6fa8);
const YELLOW_PETAL: Material = Material::new("yellow_petal", 0xffd23f);
const STALK: Material = Material::glowing("stalk", 0xf2dfb8, 0.05);
const SPORE: Material = Material::glowing("spore", 0xfff0b8, 0.3);

pub const CACTI: [fn(&mut Model); 4] = [saguaro, flowering_cactus, jointed_cactus, spiny_cactus];
pub const MUSHROOMS: [fn(&mut Model); 4] = [toadstool, tiered_mushroom, lantern_mushroom, parasol];

const CACTUS_FOOT: f32 = 0.68;
/// Of each arm: how far out it stands, and the heights of its elbow and its tip.
const ARMS: [[f32; 3]; 2] = [[0.27, 0.385, 0.73], [-0.26, 0.525, 0.79]];

fn ribbed_cactus(model: &mut Model, sides: u8) {
    if model.is_near() {
        let stem = [
            [0.1, -0.1],
            [0.118, 0.5],
            [0.11, 0.88],
            [0.07, 0.96],
            [0.0, 0.985],
        ];
        let mut index = 0;
        model
            .lathe(ACCENT, &stem, sides)
            .flat()
            .warp(|point| {
                index += 1;
                let rib = if index % 2 == 0 { 1.05 } else { 0.8 };
                (point * rib).with_y(point.y)
            })
            .darken_down(CACTUS_FOOT);
    } else {
        model
            .lathe(ACCENT, &[[0.105, -0.1], [0.11, 0.9], [0.0, 0.98]], 8)
            .flat()
            .darken_down(CACTUS_FOOT);
    }
    arms(model);
}

fn arms(model: &mut Model) {
    for [out, elbow, tip] in ARMS {
        let mut path = vec![
            [0.0, elbow - 0.02, 0.0, 0.048],
            [out, elbow + 0.01, 0.0, 0.068],
            [out, tip - 0.04, 0.0, 0.056],
            [out, tip, 0.0, 0.0],
        ];
        if model.is_near() {
            path[1] = [out, elbow + 0.07, 0.0, 0.058];
            path.insert(1, [out * 0.8, elbow + 0.005, 0.0, 0.054]);
        } else if model.is_far() {
            path.remove(2);
        }
        model.tube(ACCENT, &path, 6).flat().darken_down(0.82);
    }
}

fn flower(model: &mut Model, petal: Material, center: [f32; 3], size: f32) {
    if model.is_near() {
        let path = [
            [0.0, 0.0, 0.0, 0.0],
            [0.0, 0.55, -0.55, 0.42],
            [0.0, 0.6, -1.0, 0.0],
        ];
        model
            .leaf(petal, &path)
            .radial(5)
            .scale([size; 3])
            .shift(center);
    }
}

fn saguaro(model: &mut Model) {
    ribbed_cactus(model, 14);
}

fn flowering_cactus(model: &mut Model) {
    ribbed_cactus(model, 10);
    flower(model, PETAL, [0.0, 0.965, 0.0], 0.11);
    for [out, _, tip] in ARMS {
        flower(model, PETAL, [out, tip - 0.015, 0.0], 0.075);
    }
}

fn jointed_cactus(model: &mut Model) {
    if !model.is_near() {
        saguaro(model);
        return;
    }
    let joints = [
        [0.09, -0.1],
        [0.13, 0.1],
        [0.085, 0.26],
        [0.13, 0.4],
        [0.12, 0.54],
        [0.08, 0.65],
        [0.122, 0.78],
        [0.1, 0.92],
        [0.0, 0.98],
    ];
    model
        .lathe(ACCENT, &joints, 7)
        .flat()
        .darken_down(CACTUS_FOOT);
    arms(model);
    flower(model, YELLOW_PETAL, [0.0, 0.96, 0.0], 0.09);
}

fn spiny_cactus(model: &mut Model) {
    ribbed_cactus(model, 12);
    if model.is_near() {
        for (height, turn) in [(0.2, 0.0), (0.45, 45.0), (0.68, 0.0), (0.88, 45.0)] {
            let spine = [
                [0.0, height, 0.09, 0.013],
                [0.0, height + 0.025, 0.175, 0.0],
            ];
            model.tube(BONE, &spine, 3).flat().radial(4).yaw(turn);
        }
    }
}

/// A stalk, and a cap whose profile starts at the rim. `gills` is its underside.
fn mushroom(model: &mut Model, cap: &[[f32; 2]], gills: Material) {
    if model.is_near() {
        let stalk = [[0.13, -0.1], [0.1, 0.1], [0.075, 0.42], [0.09, 0.7]];
        model.lathe(STALK, &stalk, 8).darken_down(0.75);
        model.lathe(gills, &[[0.08, 0.7], cap[0]], 12).flat();
        model.lathe(ACCENT, cap, 12).darken_down(0.8);
        return;
    }
    model
        .lathe(STALK, &[[0.1, -0.1], [0.08, 0.7]], 7)
        .darken_down(0.75);
    let dome = [[0.0, 0.7], [0.44, 0.66], [0.3, 0.9], [0.0, 0.99]];
    let first = usize::from(model.is_far());
    model.lathe(ACCENT, &dome[first..], 12).darken_down(0.8);
}

const DOME: [[f32; 2]; 6] = [
    [0.4, 0.645],
    [0.435, 0.7],
    [0.38, 0.82],
    [0.27, 0.925],
    [0.13, 0.98],
    [0.0, 0.99],
];

fn toadstool(model: &mut Model) {
    mushroom(model, &DOME, STALK);
    if model.is_near() {
        let spot = [[0.062, -0.008], [0.0, 0.018]];
        model
            .lathe(BONE, &spot, 6)
            .pitch(56.0)
            .shift([0.0, 0.84, 0.352])
            .radial(6)
            .yaw(15.0);
        model
            .lathe(BONE, &spot, 6)
            .pitch(22.0)
            .shift([0.0, 0.962, 0.18])
            .radial(3)
            .yaw(45.0);
        model.lathe(STALK, &[[0.135, 0.47], [0.075, 0.55]], 8);
    }
}

fn tiered_mushroom(model: &mut Model) {
    let tiers = [
        [0.44, 0.65],
        [0.41, 0.72],
        [0.3, 0.79],
        [0.36, 0.79],
        [0.31, 0.87],
        [0.18, 0.92],
        [0.22, 0.92],
        [0.13, 0.985],
        [0.0, 1.0],
    ];
    mushroom(model, &tiers, SHADE);
}

/// Its gills glow, and drops hang from its rim.
fn lantern_mushroom(model: &mut Model) {
    mushroom(model, &DOME, SPORE);
    if model.is_near() {
        let drop = [[0.0, 0.52], [0.024, 0.55], [0.0, 0.68]];
        model
            .lathe(SPORE, &drop, 4)
            .shift([0.0, 0.0, 0.385])
            .radial(6);
    }
}

fn parasol(model: &mut Model) {
    let bell = [
        [0.46, 0.66],
        [0.39, 0.74],
        [0.31, 0.87],
        [0.15, 0.96],
        [0.0, 1.03],
    ];
    mushroom(model, &bell, STALK);
    if model.is_near() {
        let rib = [
            [0.0, 0.665, 0.455, 0.014],
            [0.0, 0.745, 0.385, 0.016],
            [0.0, 0.87, 0.31, 0.014],
            [0.0, 0.97, 0.12, 0.0],
        ];
        model.tube(BONE, &rib, 3).yaw(15.0).radial(6);
    }
}
