//! Landmarks that somebody built long ago: a tower, an obelisk and a ring.

use super::ROOT;
use crate::kit::{Material, Model};

const STONE: Material = Material::new("stone", 0xece0c8);
const DARK_STONE: Material = Material::new("dark_stone", 0x9c8c94);
const ROOF: Material = Material::new("roof", 0x3868d8);
const LAPIS: Material = Material::new("lapis", 0x2c3470);
const GOLD: Material = Material::glowing("gold", 0xffc030, 0.25);
const LAMP: Material = Material::glowing("lamp", 0xffd880, 0.7);
const GLYPH: Material = Material::glowing("glyph", 0x50e8ff, 0.6);

pub fn tower(model: &mut Model) {
    let shaft = [
        [0.17, ROOT],
        [0.15, 0.06],
        [0.125, 0.09],
        [0.112, 0.3],
        [0.122, 0.31],
        [0.106, 0.34],
        [0.095, 0.6],
        [0.145, 0.67],
        [0.145, 0.7],
        [0.0, 0.7],
    ];
    model
        .lathe(STONE, &shaft, 8)
        .band(0, DARK_STONE)
        .band(3, ROOF)
        .band(4, ROOF)
        .band(6, DARK_STONE)
        .flat()
        .darken_down(0.75);
    let buttress = [[0.1, ROOT], [0.22, ROOT], [0.19, 0.05], [0.1, 0.27]];
    model
        .slab(DARK_STONE, &buttress, 0.04, 0.0)
        .yaw(45.0)
        .radial(4);
    model
        .block(STONE, [0.0, 0.715, -0.125], [0.05, 0.04, 0.02], 0.0)
        .radial(8);
    model
        .block(STONE, [0.0, 0.77, -0.08], [0.02, 0.14, 0.02], 0.0)
        .yaw(45.0)
        .radial(4);
    let roof = [[0.0, 0.83], [0.14, 0.82], [0.06, 0.9], [0.0, 1.0]];
    model.lathe(ROOF, &roof, 8).flat().darken_down(0.75);
}

pub fn windows(model: &mut Model) {
    model.ball(LAMP, [0.0, 0.765, 0.0], [0.048; 3], 8);
    for (y, out, turn) in [(0.2, 0.108, 0.0), (0.42, 0.094, 45.0), (0.54, 0.089, 0.0)] {
        model
            .block(LAMP, [0.0, y, -out], [0.022, 0.05, 0.01], 0.0)
            .yaw(turn)
            .radial(4);
    }
}

pub fn obelisk(model: &mut Model) {
    let profile = [
        [0.25, ROOT],
        [0.24, 0.03],
        [0.19, 0.03],
        [0.185, 0.075],
        [0.14, 0.075],
        [0.135, 0.12],
        [0.115, 0.12],
        [0.078, 0.86],
        [0.088, 0.865],
        [0.0, 1.0],
    ];
    model
        .lathe(STONE, &profile, 4)
        .band(4, GOLD)
        .band(6, LAPIS)
        .band(7, GOLD)
        .band(8, GOLD)
        .flat();
    let post = [[0.03, ROOT], [0.022, 0.17], [0.0, 0.21]];
    model
        .lathe(LAPIS, &post, 4)
        .band(1, GOLD)
        .flat()
        .shift([0.15, 0.0, 0.15])
        .radial(4);
}

/// A column of signs on each face.
pub fn glyphs(model: &mut Model) {
    for row in 0..8_u8 {
        let y = 0.19 + 0.085 * f32::from(row);
        // The face leans in as it rises.
        let out = 0.0813 - 0.0354 * (y - 0.12);
        model
            .group(|model| match row % 3 {
                0 => {
                    model.torus(GLYPH, 0.022, 0.005, 8).pitch(90.0);
                }
                1 => {
                    model
                        .block(GLYPH, [0.0, -0.014, 0.0], [0.055, 0.008, 0.008], 0.0)
                        .row(3, [0.0, 0.016, 0.0]);
                }
                _ => {
                    model
                        .block(GLYPH, [0.0; 3], [0.03, 0.03, 0.008], 0.0)
                        .roll(45.0);
                }
            })
            .shift([0.0, y, -out])
            .radial(4);
    }
}

/// The height of the ring's middle, and its radius.
const RING_HEIGHT: f32 = 0.4;
const RING_RADIUS: f32 = 0.5;

/// Builds about the Y axis, and stands the result on its edge.
fn on_ring(model: &mut Model, build: impl FnOnce(&mut Model)) {
    model
        .group(build)
        .pitch(90.0)
        .shift([0.0, RING_HEIGHT, 0.0]);
}

pub fn ring(model: &mut Model) {
    on_ring(model, |model| {
        let [inner, outer] = [RING_RADIUS - 0.05, RING_RADIUS + 0.05];
        let section = [
            [inner, -0.04],
            [outer, -0.055],
            [outer, 0.055],
            [inner, 0.04],
            [inner, -0.04],
        ];
        model.lathe(STONE, &section, 18).band(3, DARK_STONE).flat();
        let clamp = [[0.43, -0.05], [0.61, -0.075], [0.61, 0.075], [0.43, 0.05]];
        model.slab(DARK_STONE, &clamp, 0.09, 0.0).radial(6);
    });
    let footing = [[-0.14, ROOT], [0.14, ROOT], [0.08, 0.1], [-0.08, 0.1]];
    model
        .slab(DARK_STONE, &footing, 0.14, 0.0)
        .shift([0.42, 0.0, 0.0])
        .mirror();
}

pub fn runes(model: &mut Model) {
    on_ring(model, |model| {
        model.torus(GLYPH, RING_RADIUS - 0.052, 0.01, 18);
        for turn in [20.0, 40.0] {
            model
                .block(GLYPH, [0.0; 3], [0.035, 0.104, 0.035], 0.0)
                .yaw(45.0)
                .shift([0.0, 0.0, 0.008 - RING_RADIUS])
                .yaw(turn)
                .radial(6);
        }
    });
}
