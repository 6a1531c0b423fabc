//! The backdrop of a level under a dark sky: asteroids, stations and ships.

use super::land::{Piece, WINDOW};
use crate::kit::{ACCENT, BONE, DARK, Material, Model, SHADE, STEEL, WHITE};

const REGOLITH: Material = Material::new("regolith", 0x9088a8);
const PANEL: Material = Material::glowing("panel", 0x2c50b8, 0.15);
const PLASMA: Material = Material::glowing("plasma", 0x50e0ff, 0.7);
const ORE: Material = Material::glowing("ore", 0xb478ff, 0.3);

pub const PIECES: &[Piece] = &[
    ("asteroid", asteroid),
    ("rubble", rubble),
    ("ore_asteroid", ore_asteroid),
    ("satellite", satellite),
    ("station", station_core),
    ("station_rotor", station_ring),
    ("ringed_planet", ringed_planet),
    ("observatory", observatory),
    ("gate", gate),
    ("freighter", freighter),
];

fn asteroid(model: &mut Model) {
    model
        .lump(REGOLITH, [0.0; 3], [0.9, 0.62, 0.7], 8)
        .roll(20.0)
        .darken_down(0.7);
    model.lump(REGOLITH, [0.45, 0.38, -0.1], [0.45, 0.42, 0.45], 6);
}

fn rubble(model: &mut Model) {
    for [x, y, z, radius] in [
        [0.0, 0.0, 0.0, 0.36],
        [0.7, 0.3, 0.2, 0.18],
        [-0.65, -0.25, 0.1, 0.22],
        [-0.3, 0.55, -0.3, 0.1],
    ] {
        model
            .lump(REGOLITH, [x, y, z], [radius, radius * 0.75, radius], 5)
            .darken_down(0.7);
    }
}

fn ore_asteroid(model: &mut Model) {
    model
        .lump(REGOLITH, [0.0, -0.1, 0.0], [0.75, 0.6, 0.7], 7)
        .darken_down(0.6);
    for (lean, length) in [(-8.0, 1.35), (26.0, 1.0), (-42.0, 0.95)] {
        let crystal = [[0.1, 0.2], [0.16, length * 0.78], [0.0, length]];
        model
            .lathe(ORE, &crystal, 5)
            .flat()
            .darken_down(0.6)
            .roll(lean);
    }
}

fn solar_wings(model: &mut Model, start: f32, panel: [f32; 2]) {
    let [width, height] = panel;
    model
        .block(
            PANEL,
            [start + width / 2.0, 0.0, 0.0],
            [width, height, 0.01],
            0.0,
        )
        .row(2, [width * 1.1, 0.0, 0.0])
        .mirror();
    model.block(
        STEEL,
        [0.0; 3],
        [2.0 * (start + 2.0 * width), 0.02, 0.025],
        0.0,
    );
}

fn satellite(model: &mut Model) {
    model
        .group(|model| {
            let bus = [
                [0.0, -0.3],
                [0.16, -0.25],
                [0.16, 0.2],
                [0.03, 0.28],
                [0.24, 0.42],
                [0.0, 0.36],
            ];
            model.lathe(WHITE, &bus, 6).band(1, ACCENT).flat();
            solar_wings(model, 0.25, [0.35, 0.32]);
        })
        .roll(25.0);
}

fn station_core(model: &mut Model) {
    let hub = [
        [0.0, -0.6],
        [0.12, -0.5],
        [0.12, -0.2],
        [0.22, -0.12],
        [0.22, 0.1],
        [0.16, 0.2],
        [0.1, 0.24],
        [0.0, 0.26],
    ];
    model
        .barrel(WHITE, &hub, 10)
        .band(3, ACCENT)
        .band(6, PLASMA);
    model
        .group(|model| solar_wings(model, 0.75, [0.26, 0.34]))
        .roll(28.0)
        .shift([0.0, 0.0, 0.45]);
}

fn station_ring(model: &mut Model) {
    model
        .group(|model| {
            let rim = [
                [0.7, -0.07],
                [0.86, -0.07],
                [0.86, 0.07],
                [0.8, 0.09],
                [0.77, 0.09],
                [0.7, 0.07],
                [0.7, -0.07],
            ];
            model.lathe(WHITE, &rim, 24).band(3, WINDOW).band(5, STEEL);
            model
                .tube(
                    STEEL,
                    &[[0.0, 0.0, 0.15, 0.035], [0.0, 0.0, 0.72, 0.025]],
                    4,
                )
                .radial(6);
            model
                .block(ACCENT, [0.0, 0.0, 0.78], [0.16, 0.22, 0.22], 0.0)
                .radial(6);
        })
        .pitch(-90.0);
}

fn ringed_planet(model: &mut Model) {
    model
        .group(|model| {
            model
                .ball(ACCENT, [0.0; 3], [0.55; 3], 24)
                .band(2, SHADE)
                .band(4, BONE)
                .band(6, SHADE)
                .band(7, BONE)
                .band(9, SHADE);
            model.lathe(BONE, &[[1.15, 0.0], [1.02, 0.01]], 32);
            model
                .lathe(BONE, &[[0.98, 0.01], [0.84, 0.02], [0.72, 0.03]], 32)
                .band(1, ACCENT);
        })
        .pitch(-32.0)
        .roll(-18.0);
}

fn observatory(model: &mut Model) {
    model
        .lump(REGOLITH, [0.0, -0.42, 0.0], [0.95, 0.55, 0.8], 9)
        .darken_down(0.6);
    model.lathe(STEEL, &[[0.2, 0.0], [0.07, 0.55]], 5).flat();
    model
        .group(|model| {
            let dish = [
                [0.0, -0.1],
                [0.35, -0.02],
                [0.62, 0.18],
                [0.55, 0.16],
                [0.3, 0.02],
                [0.0, -0.03],
            ];
            model.lathe(WHITE, &dish, 14).band(2, ACCENT);
            model
                .tube(
                    STEEL,
                    &[[0.0, 0.1, 0.45, 0.012], [0.0, 0.55, 0.0, 0.012]],
                    3,
                )
                .radial(3);
            model.ball(PLASMA, [0.0, 0.56, 0.0], [0.05; 3], 5);
        })
        .point([0.5, 0.7, -0.6])
        .shift([0.0, 0.62, 0.0]);
    let dome = [
        [0.18, -0.15],
        [0.18, 0.04],
        [0.18, 0.09],
        [0.12, 0.2],
        [0.0, 0.25],
    ];
    model
        .lathe(WHITE, &dome, 8)
        .band(1, WINDOW)
        .shift([-0.5, 0.0, -0.3]);
}

/// A ring that ships jump through.
fn gate(model: &mut Model) {
    model
        .group(|model| {
            let ring = [
                [0.66, -0.05],
                [0.8, -0.06],
                [0.8, 0.06],
                [0.68, 0.07],
                [0.63, 0.03],
                [0.66, -0.05],
            ];
            model
                .lathe(STEEL, &ring, 18)
                .band(3, PLASMA)
                .band(4, PLASMA);
            let pylon = [[0.58, -0.1], [1.15, 0.0], [0.58, 0.12]];
            model.slab(ACCENT, &pylon, 0.17, 0.0).radial(3);
        })
        .flat()
        .pitch(-90.0)
        .yaw(25.0);
}

fn freighter(model: &mut Model) {
    model
        .group(|model| {
            let bow = [
                [0.5, -0.12],
                [0.95, -0.08],
                [1.1, 0.0],
                [0.8, 0.14],
                [0.5, 0.14],
            ];
            model.slab(WHITE, &bow, 0.26, 0.0).flat();
            model.block(WINDOW, [0.0, 0.06, -0.74], [0.27, 0.03, 0.24], 0.0);
            model.block(DARK, [0.0; 3], [0.1, 0.1, 1.3], 0.0);
            model
                .block(ACCENT, [0.0, 0.0, -0.34], [0.26, 0.26, 0.22], 0.0)
                .row(4, [0.0, 0.0, 0.25]);
            let engine = [
                [0.0, -1.45],
                [0.08, -0.98],
                [0.12, -0.98],
                [0.13, -0.65],
                [0.0, -0.52],
            ];
            model
                .barrel(WHITE, &engine, 7)
                .band(0, PLASMA)
                .shift([0.0, -0.12, 0.0])
                .row(2, [0.0, 0.24, 0.0]);
        })
        .pitch(8.0)
        .yaw(70.0);
}
