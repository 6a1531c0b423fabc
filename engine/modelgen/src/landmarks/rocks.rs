//! Landmarks that the weather has carved: an arch and a hoodoo.

use super::ROOT;
use crate::kit::{Material, Model};

const SANDSTONE: Material = Material::new("sandstone", 0xf0dcc4);
const SEAM: Material = Material::new("seam", 0xc09c8c);
const CRYSTAL: Material = Material::glowing("crystal", 0x70ffd8, 0.45);

pub fn arch(model: &mut Model) {
    let span = [
        [-0.42, ROOT, 0.0, 0.17],
        [-0.42, 0.04, 0.0, 0.15],
        [-0.4, 0.2, 0.01, 0.11],
        [-0.39, 0.3, 0.01, 0.12],
        [-0.35, 0.52, 0.0, 0.09],
        [-0.31, 0.63, 0.0, 0.105],
        [-0.21, 0.81, -0.01, 0.095],
        [-0.06, 0.9, 0.0, 0.1],
        [0.1, 0.88, 0.01, 0.075],
        [0.24, 0.76, 0.0, 0.065],
        [0.32, 0.6, 0.0, 0.08],
        [0.35, 0.5, 0.0, 0.07],
        [0.4, 0.28, -0.01, 0.1],
        [0.41, 0.18, -0.01, 0.09],
        [0.43, 0.02, 0.0, 0.13],
        [0.43, ROOT, 0.0, 0.15],
    ];
    let rock = model.tube(SANDSTONE, &span, 7);
    for band in [2, 4, 10, 12] {
        rock.band(band, SEAM);
    }
    rock.roughen(5, [0.016; 3]).darken_down(0.65);
    model.lump(SEAM, [-0.5, -0.02, -0.14], [0.09, 0.13, 0.09], 6);
    model.lump(SEAM, [0.48, -0.03, 0.14], [0.08, 0.12, 0.08], 6);
}

/// Three shards that grow from a point, in a direction.
fn crystals(model: &mut Model, foot: [f32; 3], direction: [f32; 3], length: f32) {
    model
        .group(|model| {
            let shard = [[0.12, 0.0], [0.17, 0.7], [0.0, 1.0]];
            model.lathe(CRYSTAL, &shard, 5).flat();
            model
                .lathe(CRYSTAL, &shard, 4)
                .flat()
                .scale([0.65; 3])
                .roll(32.0)
                .radial(3);
        })
        .scale([length; 3])
        .point(direction)
        .shift(foot);
}

pub fn arch_crystals(model: &mut Model) {
    crystals(model, [-0.05, 0.85, 0.0], [0.05, -1.0, 0.0], 0.2);
    crystals(model, [-0.3, 0.62, 0.0], [1.0, -0.5, 0.0], 0.17);
    crystals(model, [0.25, 0.73, 0.0], [-1.0, -0.9, 0.0], 0.14);
}

pub fn hoodoo(model: &mut Model) {
    let column = [
        [0.24, ROOT],
        [0.21, 0.02],
        [0.15, 0.14],
        [0.11, 0.19],
        [0.135, 0.25],
        [0.12, 0.37],
        [0.075, 0.42],
        [0.105, 0.49],
        [0.09, 0.6],
        [0.05, 0.66],
        [0.06, 0.71],
        [0.028, 0.8],
    ];
    let rock = model.lathe(SANDSTONE, &column, 8);
    for band in [2, 5, 8, 10] {
        rock.band(band, SEAM);
    }
    rock.roughen(9, [0.012, 0.008, 0.012]).darken_down(0.65);
    let cap = [
        [0.0, -0.02],
        [0.2, 0.03],
        [0.26, 0.1],
        [0.2, 0.17],
        [0.0, 0.19],
    ];
    model
        .lathe(SANDSTONE, &cap, 7)
        .band(0, SEAM)
        .roughen(4, [0.025, 0.012, 0.025])
        .roll(9.0)
        .shift([0.02, 0.79, 0.0]);
}

pub fn hoodoo_crystals(model: &mut Model) {
    crystals(model, [0.06, 0.94, 0.02], [0.3, 1.0, 0.0], 0.14);
    crystals(model, [-0.07, 0.5, -0.04], [-1.0, 0.8, -0.5], 0.12);
}
