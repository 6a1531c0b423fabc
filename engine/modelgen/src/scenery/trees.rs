//! Trees, pines and palms. Only their trunks collide, so their crowns are free to differ.

use crate::kit::{ACCENT, Material, Model};

const BARK: Material = Material::new("bark", 0x9c6a4a);
const PALE_BARK: Material = Material::new("pale_bark", 0xc79b6b);
const FRUIT: Material = Material::new("fruit", 0xffb03a);

pub const TREES: [fn(&mut Model); 4] = [oak, poplar, umbrella_tree, fruit_tree];
pub const PINES: [fn(&mut Model); 4] = [fir, spruce, cedar, windswept_pine];
pub const PALMS: [fn(&mut Model); 4] = [coconut_palm, fan_palm, weeping_palm, date_palm];

/// The brightness of the underside of a clump of leaves.
const UNDER_LEAVES: f32 = 0.72;

fn trunk(model: &mut Model, radius: f32, top: f32) {
    let shape = if model.is_near() {
        model.lathe(
            BARK,
            &[
                [1.7 * radius, -0.12],
                [1.08 * radius, 0.05],
                [0.95 * radius, 0.25],
                [0.7 * radius, top],
            ],
            7,
        )
    } else {
        model.lathe(BARK, &[[1.2 * radius, -0.12], [0.8 * radius, top]], 7)
    };
    shape.flat().darken_down(0.75);
}

/// Clumps are `[x, y, z, radius]`, and `squash` is their height against their width. The first is the
/// main one, and the rest hang on branches. From afar there is one, as large as them all.
fn crown(model: &mut Model, clumps: &[[f32; 4]], squash: f32) {
    trunk(model, 0.05, clumps[0][1]);
    if model.is_far() {
        let (mut bottom, mut top, mut reach) = (f32::MAX, f32::MIN, 0.0_f32);
        for &[x, y, z, radius] in clumps {
            bottom = bottom.min(y - radius * squash);
            top = top.max(y + radius * squash);
            reach = reach.max(0.95 * (libm::hypotf(x, z) + radius));
        }
        let radii = [reach, (top - bottom) / 2.0, reach];
        model
            .lump(ACCENT, [0.0, top.midpoint(bottom), 0.0], radii, 9)
            .darken_down(UNDER_LEAVES);
        return;
    }
    for (index, &[x, y, z, radius]) in clumps.iter().enumerate() {
        let sides = if index == 0 { 8 } else { 6 };
        model
            .lump(ACCENT, [x, y, z], [radius, radius * squash, radius], sides)
            .darken_down(UNDER_LEAVES);
        if index > 0 && model.is_near() {
            let fork = (y - 0.24).max(0.28);
            let branch = [
                [0.0, fork, 0.0, 0.028],
                [x * 0.75, fork.midpoint(y) - 0.02, z * 0.75, 0.02],
                [x, y, z, 0.014],
            ];
            model.tube(BARK, &branch, 4).flat();
        }
    }
}

fn oak(model: &mut Model) {
    crown(
        model,
        &[
            [0.0, 0.76, 0.0, 0.29],
            [0.24, 0.56, 0.06, 0.19],
            [-0.2, 0.58, 0.14, 0.18],
            [-0.04, 0.55, -0.22, 0.18],
        ],
        0.86,
    );
}

fn poplar(model: &mut Model) {
    crown(
        model,
        &[
            [0.0, 0.74, 0.0, 0.2],
            [0.11, 0.5, 0.05, 0.13],
            [-0.1, 0.54, -0.06, 0.135],
        ],
        1.7,
    );
}

fn umbrella_tree(model: &mut Model) {
    crown(
        model,
        &[
            [0.0, 0.88, 0.0, 0.33],
            [0.27, 0.68, 0.08, 0.22],
            [-0.25, 0.58, -0.1, 0.2],
        ],
        0.42,
    );
}

fn fruit_tree(model: &mut Model) {
    crown(
        model,
        &[[0.0, 0.68, 0.0, 0.33], [0.26, 0.48, -0.1, 0.16]],
        0.9,
    );
    if model.is_near() {
        model
            .ball(FRUIT, [0.0, 0.58, 0.305], [0.036; 3], 5)
            .flat()
            .radial(3);
        model
            .ball(FRUIT, [0.0, 0.8, -0.29], [0.036; 3], 5)
            .flat()
            .radial(3);
    }
}

struct Conifer {
    tiers: u8,
    /// Of the lowest tier.
    radius: f32,
    bottom: f32,
    /// How far the tips of the boughs hang below the notches between them, against a tier's radius.
    droop: f32,
    /// How far the top leans.
    lean: f32,
}

fn conifer(model: &mut Model, tree: Conifer) {
    const SIDES: u8 = 10;
    trunk(model, 0.037, tree.bottom + 0.2);
    let tiers = if model.is_far() {
        2
    } else if model.is_near() {
        tree.tiers
    } else {
        tree.tiers.min(4)
    };
    let step = (1.0 - tree.bottom) / (f32::from(tiers) + 0.6);
    model
        .group(|model| {
            for tier in (0..tiers).map(f32::from) {
                let radius = tree.radius * (1.0 - tier / (f32::from(tiers) + 0.7));
                let is_near = model.is_near();
                let profile = [
                    [0.0, 0.25 * step],
                    [radius, 0.0],
                    [0.0, (1.0 - tree.bottom - tier * step).min(2.1 * step)],
                ];
                let mut is_tip = false;
                model
                    .lathe(ACCENT, &profile[usize::from(!is_near)..], SIDES)
                    .flat()
                    .warp(|point| {
                        is_tip = !is_tip;
                        let is_notch = is_near && point.y == 0.0 && !is_tip;
                        if is_notch {
                            (point * 0.78).with_y(tree.droop * radius)
                        } else {
                            point
                        }
                    })
                    .darken_down(0.82)
                    .yaw(tier * 47.0)
                    .shift([0.0, tree.bottom + tier * step, 0.0]);
            }
        })
        .darken_down(0.94)
        .warp(|point| point.with_x(point.x + tree.lean * point.y * point.y * point.y));
}

fn fir(model: &mut Model) {
    conifer(
        model,
        Conifer {
            tiers: 4,
            radius: 0.32,
            bottom: 0.17,
            droop: 0.16,
            lean: 0.0,
        },
    );
}

fn spruce(model: &mut Model) {
    conifer(
        model,
        Conifer {
            tiers: 6,
            radius: 0.24,
            bottom: 0.16,
            droop: 0.25,
            lean: 0.0,
        },
    );
}

fn cedar(model: &mut Model) {
    conifer(
        model,
        Conifer {
            tiers: 3,
            radius: 0.37,
            bottom: 0.24,
            droop: 0.1,
            lean: -0.02,
        },
    );
}

fn windswept_pine(model: &mut Model) {
    conifer(
        model,
        Conifer {
            tiers: 5,
            radius: 0.27,
            bottom: 0.33,
            droop: 0.2,
            lean: 0.12,
        },
    );
}

const PALM_TOP: [f32; 3] = [0.168, 0.9, 0.0];

/// It follows the collider's two cylinders.
fn palm_trunk(model: &mut Model) {
    let mut path = vec![
        [0.0, -0.1, 0.0, 0.034],
        [0.05, 0.47, 0.0, 0.026],
        [0.168, 0.9, 0.0, 0.022],
    ];
    if model.is_near() {
        path.insert(2, [0.108, 0.68, 0.0, 0.024]);
        path.insert(1, [0.026, 0.2, 0.0, 0.029]);
    }
    model.tube(PALE_BARK, &path, 6).flat().darken_down(0.65);
}

/// A whorl of fronds that start `rise` degrees above level and curve down.
fn fronds(model: &mut Model, count: u8, length: f32, half_width: f32, rise: f32) {
    let arched = [
        [0.0, 0.0, 0.0, 0.0],
        [0.0, 0.1, -0.35, half_width],
        [0.0, 0.04, -0.72, half_width * 0.85],
        [0.0, -0.22, -1.0, 0.0],
    ];
    let straight = [arched[0], [0.0, 0.12, -0.5, half_width * 1.2], arched[3]];
    let path: &[_] = if model.is_near() { &arched } else { &straight };
    let count = if model.is_far() { count / 2 + 1 } else { count };
    model
        .leaf(ACCENT, path)
        .darken_down(0.88)
        .scale([length; 3])
        .pitch(rise)
        .radial(count)
        .yaw(rise * 3.0)
        .shift(PALM_TOP);
}

fn nuts(model: &mut Model, material: Material, radii: [f32; 3]) {
    if model.is_near() {
        model
            .ball(material, [0.0, -0.045, 0.04], radii, 5)
            .flat()
            .radial(3)
            .shift(PALM_TOP);
    }
}

fn coconut_palm(model: &mut Model) {
    palm_trunk(model);
    fronds(model, 6, 0.5, 0.24, 2.0);
    if model.is_near() {
        fronds(model, 4, 0.32, 0.2, 38.0);
    }
    nuts(model, BARK, [0.036; 3]);
}

fn fan_palm(model: &mut Model) {
    palm_trunk(model);
    fronds(model, 5, 0.36, 0.32, 34.0);
    fronds(model, 4, 0.33, 0.32, -10.0);
}

fn weeping_palm(model: &mut Model) {
    palm_trunk(model);
    fronds(model, 8, 0.48, 0.18, -14.0);
    if model.is_near() {
        fronds(model, 5, 0.4, 0.14, 24.0);
    }
}

fn date_palm(model: &mut Model) {
    palm_trunk(model);
    fronds(model, 7, 0.5, 0.19, 20.0);
    if model.is_near() {
        fronds(model, 4, 0.26, 0.15, 60.0);
    }
    nuts(model, FRUIT, [0.028, 0.052, 0.028]);
}
