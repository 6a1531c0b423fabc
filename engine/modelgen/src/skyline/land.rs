//! The rock, grass, trees and houses that the backdrop's pieces share.

use crate::kit::{ACCENT, BONE, Material, Model};

/// An object's name and its generator.
pub type Piece = (&'static str, fn(&mut Model));

pub const ROCK: Material = Material::new("rock", 0xd2a888);
pub const DEEP_ROCK: Material = Material::new("deep_rock", 0xa07f90);
pub const GRASS: Material = Material::new("grass", 0x6fc257);
pub const LEAVES: Material = Material::new("leaves", 0x2f9a5c);
pub const TIMBER: Material = Material::new("timber", 0x80563f);
pub const WINDOW: Material = Material::glowing("window", 0xffd98a, 0.6);

/// A grassy top, one unit in radius, on rock that hangs `depth` below it.
pub fn floating_ground(model: &mut Model, seed: u64, depth: f32) {
    let profile = [
        [0.0, -depth],
        [0.24, -0.72 * depth],
        [0.5, -0.52 * depth],
        [0.6, -0.34 * depth],
        [0.84, -0.25 * depth],
        [0.92, -0.12],
        [1.0, -0.11],
        [0.93, 0.0],
        [0.5, 0.07],
        [0.0, 0.08],
    ];
    model
        .lathe(ROCK, &profile, 9)
        .band(0, DEEP_ROCK)
        .band(1, DEEP_ROCK)
        .band(3, DEEP_ROCK)
        .band(6, GRASS)
        .band(7, GRASS)
        .band(8, GRASS)
        .roughen(seed, [0.07, 0.025, 0.07])
        .darken_down(0.7);
    for [x, z, share] in [[0.55, -0.2, 0.75], [-0.45, -0.35, 0.6]] {
        let fang = [
            [0.0, -share * depth],
            [0.2, -0.55 * share * depth],
            [0.32, -0.12],
        ];
        model
            .lathe(ROCK, &fang, 5)
            .roughen(seed, [0.04; 3])
            .darken_down(0.6)
            .shift([x, 0.0, z]);
    }
}

/// A mountain whose summit is of another material. `place` is `[x, z, radius]`.
pub fn peak(model: &mut Model, materials: [Material; 2], place: [f32; 3], height: f32) {
    let [slope, summit] = materials;
    let [x, z, radius] = place;
    let profile = [[1.0, -0.04], [0.62, 0.34], [0.32, 0.7], [0.0, 1.0]];
    model
        .lathe(slope, &profile, 7)
        .band(2, summit)
        .roughen(u64::from(height.to_bits()), [0.1, 0.05, 0.1])
        .darken_down(0.8)
        .scale([radius, height, radius])
        .shift([x, 0.0, z]);
}

/// Each place is `[x, z, height]`.
pub fn pines(model: &mut Model, places: &[[f32; 3]]) {
    for &[x, z, height] in places {
        let tiers = [[0.32, 0.1], [0.12, 0.55], [0.23, 0.52], [0.0, 1.1]];
        model
            .lathe(LEAVES, &tiers, 4)
            .flat()
            .darken_down(0.7)
            .scale([height; 3])
            .yaw(x * 300.0)
            .shift([x, 0.0, z]);
    }
}

/// A round tower under a pointed roof.
pub fn turret(model: &mut Model, foot: [f32; 3], radius: f32, height: f32) {
    let profile = [
        [radius * 1.1, 0.0],
        [radius, height - radius],
        [radius * 1.2, height - 0.7 * radius],
        [radius * 1.2, height],
        [radius * 1.5, height],
        [0.0, height + 3.0 * radius],
    ];
    model
        .group(|model| {
            model.lathe(BONE, &profile, 7).band(4, ACCENT).flat();
            model.block(
                WINDOW,
                [0.0, height - 2.0 * radius, -radius],
                [0.45 * radius, 0.8 * radius, 0.2 * radius],
                0.0,
            );
        })
        .shift(foot);
}

pub fn cottage(model: &mut Model, foot: [f32; 3], size: f32) {
    model
        .group(|model| {
            model.block(BONE, [0.0, 0.3, 0.0], [1.0, 0.8, 0.8], 0.0);
            model.slab(
                ACCENT,
                &[[-0.55, 0.65], [0.55, 0.65], [0.0, 1.2]],
                1.15,
                0.0,
            );
            model.block(WINDOW, [0.0, 0.38, 0.0], [0.25, 0.25, 0.84], 0.0);
        })
        .flat()
        .scale([size; 3])
        .yaw(foot[0] * 80.0)
        .shift(foot);
}
