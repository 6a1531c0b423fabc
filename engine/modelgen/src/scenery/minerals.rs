//! Rocks and crystals.

use crate::kit::{ACCENT, Model, SHADE};
use glam::Vec3;

pub const ROCKS: [fn(&mut Model); 4] = [boulder, layered_rock, split_rock, columns];
pub const CRYSTALS: [fn(&mut Model); 4] = [quartz, blades, geode, twisted_crystal];

/// The brightness of a rock where it goes into the ground.
const ROCK_FOOT: f32 = 0.6;

fn boulder(model: &mut Model) {
    model
        .lump(ACCENT, [0.0, 0.25, 0.0], [0.66, 0.7, 0.66], 8)
        .darken_down(ROCK_FOOT);
    side_stone(model);
}

/// The small stone that every rock has beside it, and chips.
fn side_stone(model: &mut Model) {
    model
        .lump(ACCENT, [0.75, 0.04, 0.25], [0.35, 0.37, 0.35], 6)
        .darken_down(ROCK_FOOT);
    if model.is_near() {
        model.lump(SHADE, [0.42, -0.03, 0.62], [0.15, 0.14, 0.13], 4);
        model.lump(ACCENT, [-0.6, -0.04, -0.35], [0.16, 0.15, 0.14], 4);
    }
}

/// Beds of sandstone, with soft layers worn back between them.
fn layered_rock(model: &mut Model) {
    let shape = if model.is_near() {
        let beds = [
            [0.55, -0.4],
            [0.69, 0.05],
            [0.66, 0.26],
            [0.57, 0.3],
            [0.63, 0.37],
            [0.57, 0.58],
            [0.45, 0.62],
            [0.48, 0.69],
            [0.36, 0.88],
            [0.0, 0.92],
        ];
        model.lathe(ACCENT, &beds, 7).band(2, SHADE).band(5, SHADE)
    } else {
        model.lathe(
            ACCENT,
            &[[0.58, -0.4], [0.66, 0.3], [0.38, 0.86], [0.0, 0.92]],
            9,
        )
    };
    shape
        .roughen(2, [0.04, 0.012, 0.04])
        .roll(7.0)
        .darken_down(ROCK_FOOT);
    side_stone(model);
}

fn split_rock(model: &mut Model) {
    model
        .lump(ACCENT, [-0.2, 0.25, 0.0], [0.45, 0.73, 0.64], 7)
        .roll(-6.0)
        .darken_down(ROCK_FOOT);
    model
        .lump(ACCENT, [0.24, 0.18, 0.0], [0.42, 0.65, 0.6], 7)
        .darken_down(ROCK_FOOT);
    side_stone(model);
}

/// Basalt. From afar it is any boulder.
fn columns(model: &mut Model) {
    if model.is_far() {
        boulder(model);
        return;
    }
    for [x, z, radius, top] in [
        [0.0, 0.0, 0.3, 0.93],
        [0.38, 0.02, 0.25, 0.66],
        [0.17, 0.36, 0.26, 0.52],
        [-0.2, 0.33, 0.26, 0.74],
        [-0.4, -0.02, 0.25, 0.55],
        [-0.17, -0.34, 0.26, 0.76],
        [0.22, -0.34, 0.25, 0.47],
        [0.76, 0.25, 0.32, 0.3],
    ] {
        let mut column = vec![[radius * 1.08, -0.4], [radius, top - 0.04], [0.0, top]];
        if model.is_near() {
            column.insert(2, [radius * 0.8, top]);
        }
        model
            .lathe(ACCENT, &column, 6)
            .flat()
            .warp(|point| point + Vec3::Y * point.x * 0.2)
            .darken_down(ROCK_FOOT)
            .shift([x, 0.0, z]);
    }
}

/// Where it starts, its tip, and its radius.
type Shard = ([f32; 3], [f32; 3], f32);

/// Those of the collider.
const SHARDS: [Shard; 3] = [
    ([0.0, -0.15, -0.02], [0.0, 1.0, 0.104], 0.112),
    ([-0.085, -0.12, 0.015], [0.335, 0.51, -0.058], 0.084),
    ([0.08, -0.115, 0.055], [-0.25, 0.38, -0.178], 0.078),
];

/// `profile` is `[share of the radius, share of the length]`, and `twist` is in degrees from end to end.
fn cluster(model: &mut Model, profile: &[[f32; 2]], sides: u8, twist: f32) {
    let plain = [[1.0, 0.0], [1.0, 0.8], [0.0, 1.0]];
    let profile = if model.is_near() { profile } else { &plain };
    for (base, tip, radius) in SHARDS {
        let along = Vec3::from(tip) - Vec3::from(base);
        model
            .lathe(ACCENT, profile, sides)
            .flat()
            .warp(|point| point.rotate_y((twist * point.y).to_radians()))
            .darken_down(0.5)
            .scale([radius, along.length(), radius])
            .point(along.into())
            .shift(base);
    }
}

/// Small shards round the foot, too low to be missed in the collider.
fn splinters(model: &mut Model, count: u8, length: f32) {
    if model.is_near() {
        let splinter = [[0.025, 0.0], [0.035, length * 0.7], [0.0, length]];
        model
            .lathe(ACCENT, &splinter, 4)
            .flat()
            .darken_down(0.6)
            .pitch(42.0)
            .shift([0.0, -0.05, 0.07])
            .radial(count);
    }
}

fn quartz(model: &mut Model) {
    cluster(model, &[[0.85, 0.0], [1.08, 0.8], [0.0, 1.0]], 6, 0.0);
    splinters(model, 4, 0.2);
}

fn blades(model: &mut Model) {
    cluster(
        model,
        &[[0.7, 0.0], [1.3, 0.45], [0.95, 0.8], [0.0, 1.06]],
        4,
        0.0,
    );
    splinters(model, 3, 0.24);
}

/// Blunt prisms that break out of a stone.
fn geode(model: &mut Model) {
    cluster(
        model,
        &[[0.9, 0.0], [1.05, 0.84], [0.55, 0.93], [0.0, 0.94]],
        7,
        0.0,
    );
    if !model.is_far() {
        model
            .lump(SHADE, [0.0, -0.03, 0.0], [0.22, 0.14, 0.2], 6)
            .darken_down(0.4);
    }
}

fn twisted_crystal(model: &mut Model) {
    cluster(
        model,
        &[[0.9, 0.0], [1.1, 0.3], [1.1, 0.55], [1.0, 0.8], [0.0, 1.03]],
        5,
        110.0,
    );
    splinters(model, 5, 0.16);
}
