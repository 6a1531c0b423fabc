//! What the player picks up and steps on, in metres: the guns, a power-up, a teleporter and pads.

use crate::guns;
use crate::kit::{ACCENT, DARK, Detail, Model, ObjFile, STEEL, WHITE};

pub fn file() -> ObjFile {
    let mut file = ObjFile::new(
        "gear",
        "Guns, held at the origin and pointing along -Z; a power-up; a teleporter; and pads. In metres.",
    );
    file.add("pistol", Detail::Middle, guns::pistol);
    file.add("paint_gun", Detail::Middle, guns::paint_gun);
    file.add("bucket", Detail::Middle, guns::bucket);
    file.add("charger", Detail::Middle, guns::charger);
    file.add("shotgun", Detail::Middle, guns::shotgun);
    file.add("repeater", Detail::Middle, guns::repeater);
    file.add("minigun", Detail::Middle, guns::minigun);
    file.add("power_up", Detail::Middle, power_up);
    file.add("teleporter", Detail::Middle, teleporter);
    file.add("pickup_pad", Detail::Middle, pickup_pad);
    file.add("base_pad", Detail::Near, base_pad);
    file
}

/// A cut gem in a tilted orbit.
fn power_up(model: &mut Model) {
    let gem = [[0.0, -0.55], [0.34, -0.08], [0.34, 0.08], [0.0, 0.55]];
    model.lathe(ACCENT, &gem, 7).flat().darken_down(0.6);
    model
        .group(|model| {
            model.torus(WHITE, 0.54, 0.022, 20);
            model.ball(WHITE, [0.54, 0.0, 0.0], [0.07; 3], 8).radial(3);
        })
        .roll(20.0);
}

/// A low dais between three horns. It goes under the origin, to stand in sloping ground.
fn teleporter(model: &mut Model) {
    let dais = [
        [2.3, -0.8],
        [2.3, 0.0],
        [2.12, 0.14],
        [1.8, 0.16],
        [1.74, 0.12],
        [1.52, 0.12],
        [0.8, 0.12],
        [0.68, 0.12],
        [0.0, 0.12],
    ];
    model
        .lathe(DARK, &dais, 24)
        .band(1, STEEL)
        .band(2, WHITE)
        .band(4, ACCENT)
        .band(6, ACCENT);
    model
        .group(|model| {
            let horn = [
                [2.0, 0.0],
                [2.45, 0.0],
                [2.66, 1.3],
                [2.56, 2.5],
                [2.1, 3.5],
                [1.45, 4.0],
                [1.98, 3.2],
                [2.22, 2.35],
                [2.24, 1.3],
            ];
            model.slab(WHITE, &horn, 0.36, 0.05);
            let light = [
                [2.14, 0.9],
                [2.3, 0.9],
                [2.3, 2.4],
                [1.98, 3.15],
                [2.13, 2.3],
            ];
            model.slab(ACCENT, &light, 0.16, 0.0);
            let foot = [
                [1.85, -0.8],
                [2.64, -0.8],
                [2.7, 0.6],
                [2.1, 0.75],
                [1.85, 0.15],
            ];
            model.slab(DARK, &foot, 0.62, 0.07);
            let gem = [[0.0, -0.24], [0.16, 0.0], [0.0, 0.24]];
            model.lathe(ACCENT, &gem, 5).flat().shift([0.0, 4.13, -1.2]);
        })
        .yaw(180.0)
        .radial(3);
}

/// Lies under a pickup, low enough to be walked through.
fn pickup_pad(model: &mut Model) {
    let dish = [
        [0.85, -0.4],
        [0.85, 0.03],
        [0.74, 0.1],
        [0.6, 0.1],
        [0.56, 0.07],
        [0.42, 0.07],
        [0.0, 0.07],
    ];
    model
        .lathe(DARK, &dish, 18)
        .band(1, STEEL)
        .band(2, WHITE)
        .band(4, ACCENT);
}

/// A team's emblem, almost flush with the floor, with arrows that point ahead.
fn base_pad(model: &mut Model) {
    let disc = [
        [2.75, -0.2],
        [2.75, 0.01],
        [2.66, 0.035],
        [2.4, 0.035],
        [2.34, 0.02],
        [1.5, 0.02],
        [1.42, 0.02],
        [0.0, 0.02],
    ];
    model
        .lathe(DARK, &disc, 36)
        .band(1, STEEL)
        .band(2, WHITE)
        .band(5, WHITE)
        .band(6, ACCENT);
    model
        .block(ACCENT, [0.0, 0.03, 2.53], [0.5, 0.03, 0.3], 0.0)
        .radial(8);
    let arrow = [
        [0.0, -0.75],
        [0.3, -0.75],
        [0.85, 0.0],
        [0.3, 0.75],
        [0.0, 0.75],
        [0.5, 0.0],
    ];
    model
        .slab(WHITE, &arrow, 0.02, 0.0)
        .roll(90.0)
        .shift([0.0, 0.022, 0.7])
        .row(2, [0.0, 0.0, -0.7]);
}
