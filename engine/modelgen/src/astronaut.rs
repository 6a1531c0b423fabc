//! The player, in metres. The game turns each part about joints that are fixed in
//! `engine/present/src/characters`: the neck at 1.08, the shoulders at 0.98, the hips at 0.56 and
//! the knees at 0.31.

use crate::kit::{ACCENT, DARK, Detail, Material, Model, ObjFile, STEEL, WHITE, sin_cos};

const VISOR: Material = Material::glowing("visor", 0x1c3080, 0.08);
const GLINT: Material = Material::glowing("glint", 0xb8dcff, 0.15);
const LAMP: Material = Material::glowing("lamp", 0x59f2ff, 0.6);
const FLAME: Material = Material::glowing("flame", 0xffa840, 1.0);

const HEAD_CENTER: [f32; 3] = [0.0, 1.385, 0.0];
const HELMET_RADII: [f32; 3] = [0.34, 0.312, 0.33];
/// The right one. The flames start here.
const NOZZLE: [f32; 3] = [0.12, 0.56, 0.28];
// From the middle of the body to the middle of a limb.
const ARM_OFFSET: f32 = 0.325;
const LEG_OFFSET: f32 = 0.14;

pub fn file() -> ObjFile {
    let mut file = ObjFile::new(
        "astronaut",
        "The player: 1.7 m tall, facing -Z. Each object is a rigid part that the game poses.",
    );
    file.add("torso", Detail::Middle, torso);
    file.add("head", Detail::Middle, head);
    file.add("flames", Detail::Near, flames);
    for (side, sign) in [("left", -1.0), ("right", 1.0)] {
        let mut add_limb = |name: &str, offset: f32, limb: fn(&mut Model)| {
            file.add(&format!("{name}_{side}"), Detail::Middle, |model| {
                model
                    .group(limb)
                    .shift([offset, 0.0, 0.0])
                    .scale([sign, 1.0, 1.0]);
            });
        };
        add_limb("arm", ARM_OFFSET, arm);
        add_limb("thigh", LEG_OFFSET, thigh);
        add_limb("shin", LEG_OFFSET, shin);
    }
    file
}

fn torso(model: &mut Model) {
    let trunk = [
        [0.0, 0.51],
        [0.17, 0.53],
        [0.245, 0.6],
        [0.26, 0.7],
        [0.27, 0.88],
        [0.25, 1.02],
        [0.15, 1.1],
    ];
    model.lathe(WHITE, &trunk, 16).scale([1.0, 1.0, 0.76]);
    let belt = [[0.24, 0.6], [0.268, 0.615], [0.274, 0.675], [0.25, 0.69]];
    model.lathe(DARK, &belt, 16).scale([1.0, 1.0, 0.78]);
    model.torus(DARK, 0.185, 0.045, 14).shift([0.0, 1.09, 0.0]);
    model.block(ACCENT, [0.0, 0.88, -0.19], [0.26, 0.19, 0.09], 0.025);
    if model.is_near() {
        model.block(STEEL, [0.0, 0.645, -0.21], [0.1, 0.075, 0.03], 0.0);
        model.ball(LAMP, [-0.06, 0.895, -0.232], [0.028, 0.028, 0.012], 8);
        model
            .block(DARK, [0.045, 0.91, -0.233], [0.08, 0.02, 0.01], 0.0)
            .row(2, [0.0, -0.045, 0.0]);
    }
    jet_pack(model);
}

/// The side of the player that the camera sees most.
fn jet_pack(model: &mut Model) {
    let [x, y, z] = NOZZLE;
    model.block(DARK, [0.0, 0.86, 0.22], [0.4, 0.42, 0.14], 0.035);
    let tank = [
        [0.05, 0.63],
        [0.1, 0.67],
        [0.108, 0.75],
        [0.108, 0.81],
        [0.108, 0.98],
        [0.08, 1.06],
        [0.0, 1.09],
    ];
    model
        .lathe(ACCENT, &tank, 12)
        .band(2, WHITE)
        .shift([x + 0.012, 0.0, z + 0.01])
        .mirror();
    let bell = [[0.0, 0.02], [0.055, 0.0], [0.078, 0.0], [0.05, 0.09]];
    model
        .lathe(DARK, &bell, 10)
        .band(0, LAMP)
        .shift([x, y - 0.01, z])
        .mirror();
    model.block(WHITE, [0.0, 0.9, 0.36], [0.13, 0.27, 0.1], 0.025);
    model.block(LAMP, [0.0, 0.91, 0.41], [0.045, 0.15, 0.012], 0.0);
}

fn head(model: &mut Model) {
    model.group(helmet).scale(HELMET_RADII).shift(HEAD_CENTER);
    let ear = [[0.105, 0.3], [0.1, 0.35], [0.065, 0.365], [0.0, 0.368]];
    model
        .lathe(DARK, &ear, 12)
        .band(2, ACCENT)
        .roll(-90.0)
        .shift([0.0, 1.37, 0.02])
        .mirror();
    model.tube(
        DARK,
        &[[0.345, 1.42, 0.05, 0.013], [0.34, 1.72, 0.05, 0.008]],
        5,
    );
    model.ball(LAMP, [0.34, 1.74, 0.05], [0.03; 3], 8);
}

/// On a unit sphere.
fn helmet(model: &mut Model) {
    // From the back of the head to the edge of the visor.
    let shell = [0.0, 20.0, 40.0, 60.0, 80.0, 100.0, 118.0, 134.0].map(|degrees| {
        let (sin, cos) = sin_cos(degrees);
        [sin, -cos]
    });
    model.barrel(WHITE, &shell, 20);
    let rim = [[0.79, 0.58], [0.8, 0.72], [0.74, 0.8], [0.68, 0.79]];
    let glass = [
        [0.69, 0.78],
        [0.58, 0.92],
        [0.41, 1.02],
        [0.21, 1.075],
        [0.0, 1.09],
    ];
    model
        .group(|model| {
            model.barrel(ACCENT, &rim, 20);
            model.barrel(VISOR, &glass, 20).darken_down(0.3);
        })
        .scale([1.03, 0.95, 1.0]);

    let crest = [-38.0, -18.0, 4.0, 26.0, 48.0, 70.0, 92.0, 114.0, 132.0].map(|degrees| {
        let (sin, cos) = sin_cos(degrees);
        [0.0, cos * 0.98, sin * 0.98, 0.065]
    });
    model.tube(ACCENT, &crest, 6).scale([2.3, 1.0, 1.0]);
    if model.is_near() {
        let glint = [
            [0.47, 0.12, -0.985, 0.0],
            [0.38, 0.29, -0.98, 0.04],
            [0.2, 0.41, -0.995, 0.0],
        ];
        model.tube(GLINT, &glint, 5);
    }
}

fn flames(model: &mut Model) {
    let flame = [[0.0, -0.4], [0.035, -0.22], [0.062, -0.08], [0.045, 0.0]];
    model.lathe(FLAME, &flame, 8).shift(NOZZLE).mirror();
}

/// The limbs are the right ones, centred on X.
fn arm(model: &mut Model) {
    model.ball(ACCENT, [0.0, 0.985, 0.0], [0.112, 0.105, 0.12], 12);
    let sleeve = [
        [0.074, 0.67],
        [0.086, 0.74],
        [0.078, 0.8],
        [0.086, 0.86],
        [0.08, 0.97],
    ];
    model.lathe(WHITE, &sleeve, 12);
    let cuff = [[0.06, 0.635], [0.09, 0.645], [0.094, 0.69], [0.07, 0.7]];
    model.lathe(DARK, &cuff, 12);
    model.ball(ACCENT, [0.0, 0.58, 0.0], [0.082, 0.085, 0.092], 12);
    if model.is_near() {
        model.ball(ACCENT, [-0.04, 0.59, -0.075], [0.036, 0.048, 0.038], 8);
        model.ball(WHITE, [0.062, 0.59, 0.0], [0.028, 0.045, 0.055], 8);
    }
}

fn thigh(model: &mut Model) {
    let profile = [
        [0.0, 0.27],
        [0.085, 0.3],
        [0.105, 0.39],
        [0.115, 0.53],
        [0.08, 0.62],
    ];
    model.lathe(WHITE, &profile, 12);
}

fn shin(model: &mut Model) {
    model.lathe(
        WHITE,
        &[[0.098, 0.16], [0.1, 0.3], [0.07, 0.36], [0.0, 0.38]],
        12,
    );
    model.ball(DARK, [0.0, 0.315, -0.075], [0.065, 0.058, 0.045], 8);
    let boot = [
        [0.0, 0.0],
        [0.122, 0.0],
        [0.13, 0.04],
        [0.122, 0.045],
        [0.12, 0.1],
        [0.1, 0.15],
        [0.112, 0.2],
        [0.09, 0.21],
    ];
    model
        .lathe(ACCENT, &boot, 16)
        .band(0, DARK)
        .band(1, DARK)
        .band(2, DARK)
        .warp(|point| {
            // The toe is drawn out ahead, below the ankle.
            let toe = ((0.17 - point.y) / 0.08).clamp(0.0, 1.0);
            let stretch = if point.z < 0.0 { 1.0 + 0.82 * toe } else { 1.1 };
            point.with_z(point.z * stretch)
        });
    if model.is_near() {
        model.ball(WHITE, [0.0, 0.085, -0.135], [0.082, 0.05, 0.08], 10);
    }
}
