//! The guns, in metres, held at the origin and pointing along -Z. Each is built along its bore and
//! then raised over the grip. First person sees its back and top, so the trim is there.

use crate::kit::{ACCENT, DARK, Material, Model, SHADE, STEEL, WHITE};

const CELL: Material = Material::glowing("cell", 0x59f2ff, 0.45);

/// Builds a gun round a bore that is `height` over the hand, and gives it a grip.
fn on_grip(model: &mut Model, height: f32, gun: impl FnOnce(&mut Model)) {
    model.group(gun).shift([0.0, height, 0.0]);
    let grip = [[-0.09, -0.12], [0.005, -0.12], [0.05, 0.09], [-0.045, 0.09]];
    model.slab(DARK, &grip, 0.066, 0.014);
    if model.is_near() {
        model.block(ACCENT, [0.0, -0.125, 0.043], [0.076, 0.03, 0.11], 0.008);
        let guard = [
            [0.0, -0.025, -0.02, 0.009],
            [0.0, -0.025, -0.09, 0.009],
            [0.0, 0.01, -0.125, 0.009],
            [0.0, 0.07, -0.13, 0.009],
        ];
        model.tube(STEEL, &guard, 5);
    }
}

/// A hollow muzzle that ends `tip` ahead, with a glow down its throat.
fn muzzle(model: &mut Model, material: Material, radius: f32, tip: f32) {
    let profile = [
        [0.6, -1.5],
        [1.0, -1.2],
        [1.0, -0.2],
        [0.85, 0.0],
        [0.62, 0.0],
        [0.55, -0.6],
        [0.0, -0.6],
    ];
    let profile = profile.map(|[across, along]| [across * radius, tip + along * radius]);
    if model.is_near() {
        model
            .barrel(material, &profile, 14)
            .band(4, DARK)
            .band(5, CELL);
    } else {
        model.barrel(material, &[profile[1], profile[2], [0.0, tip]], 10);
    }
}

/// A round, lit gauge that faces the player from `back` behind the hand.
fn breech(model: &mut Model, radius: f32, back: f32) {
    let profile = [
        [0.0, 0.004],
        [0.42, 0.006],
        [0.5, 0.0],
        [0.78, 0.0],
        [1.0, 0.014],
        [1.0, 0.04],
    ];
    let profile = profile.map(|[across, along]| [across * radius, along - back]);
    if model.is_near() {
        model
            .barrel(DARK, &profile, 14)
            .band(0, CELL)
            .band(1, STEEL);
    }
}

/// A notch at the back and a lit bead at the front, both standing on `height`.
fn sights(model: &mut Model, height: f32, rear: f32, front: f32) {
    if model.is_near() {
        let ear = [[-0.02, 0.0], [0.03, 0.0], [0.005, 0.028], [-0.015, 0.028]];
        model
            .slab(DARK, &ear, 0.012, 0.0)
            .shift([0.018, height, -rear])
            .mirror();
        model
            .slab(DARK, &ear, 0.01, 0.0)
            .shift([0.0, height, -front]);
        model.ball(CELL, [0.0, height + 0.028, 0.01 - front], [0.008; 3], 6);
    }
}

/// A ray gun: a plump body, cooling rings and a fin.
pub fn pistol(model: &mut Model) {
    on_grip(model, 0.125, |model| {
        let body = [
            [0.0, -0.08],
            [0.045, -0.075],
            [0.066, -0.03],
            [0.072, 0.02],
            [0.072, 0.055],
            [0.066, 0.13],
            [0.048, 0.2],
            [0.0, 0.21],
        ];
        model.barrel(WHITE, &body, 16).band(3, ACCENT);
        model.barrel(DARK, &[[0.026, 0.19], [0.026, 0.35]], 10);
        muzzle(model, ACCENT, 0.043, 0.39);
        breech(model, 0.046, 0.095);
        let fin = [[-0.05, 0.04], [0.17, 0.04], [0.03, 0.095], [-0.065, 0.105]];
        model.slab(ACCENT, &fin, 0.024, 0.007);
        if model.is_near() {
            let ring = [[0.026, 0.222], [0.05, 0.228], [0.05, 0.236], [0.026, 0.242]];
            model.barrel(STEEL, &ring, 14).row(3, [0.0, 0.0, -0.034]);
            model.barrel(CELL, &[[0.031, 0.24], [0.031, 0.3]], 10);
            model
                .ball(DARK, [0.06, 0.0, -0.105], [0.014, 0.024, 0.046], 10)
                .mirror();
            model
                .ball(CELL, [0.068, 0.0, -0.105], [0.009, 0.011, 0.03], 8)
                .mirror();
        }
    });
}

/// A squirt gun, with a flask of paint on top and a flared nozzle.
pub fn paint_gun(model: &mut Model) {
    on_grip(model, 0.11, |model| {
        let body = [
            [0.0, -0.085],
            [0.05, -0.08],
            [0.068, -0.04],
            [0.068, 0.2],
            [0.068, 0.235],
            [0.055, 0.29],
            [0.0, 0.3],
        ];
        model.barrel(WHITE, &body, 16).band(3, ACCENT);
        let nozzle = [
            [0.03, 0.28],
            [0.034, 0.39],
            [0.055, 0.45],
            [0.08, 0.48],
            [0.078, 0.5],
            [0.06, 0.495],
            [0.0, 0.43],
        ];
        model
            .barrel(DARK, &nozzle, 16)
            .band(3, ACCENT)
            .band(4, ACCENT)
            .band(5, SHADE);
        breech(model, 0.05, 0.1);
        model.group(flask).pitch(8.0).shift([0.0, 0.135, -0.075]);
        model.block(DARK, [0.0, 0.07, -0.07], [0.05, 0.04, 0.14], 0.008);
        if model.is_near() {
            let hose = [
                [-0.02, 0.155, -0.19, 0.013],
                [-0.045, 0.14, -0.25, 0.013],
                [-0.06, 0.08, -0.29, 0.013],
                [-0.05, 0.02, -0.32, 0.013],
                [-0.015, 0.0, -0.335, 0.013],
            ];
            model.tube(STEEL, &hose, 6);
            model.barrel(
                STEEL,
                &[[0.03, 0.32], [0.045, 0.325], [0.045, 0.35], [0.03, 0.355]],
                12,
            );
            model
                .block(DARK, [0.0, 0.0, -0.05], [0.142, 0.04, 0.012], 0.0)
                .row(4, [0.0, 0.0, -0.03]);
            model.block(DARK, [0.0, -0.075, -0.21], [0.06, 0.05, 0.12], 0.014);
        }
    });
}

fn flask(model: &mut Model) {
    let profile = [
        [0.0, -0.115],
        [0.04, -0.105],
        [0.066, -0.07],
        [0.074, -0.02],
        [0.074, 0.01],
        [0.07, 0.06],
        [0.045, 0.105],
        [0.03, 0.11],
        [0.03, 0.135],
        [0.0, 0.135],
    ];
    model
        .barrel(ACCENT, &profile, 16)
        .band(3, WHITE)
        .band(7, DARK)
        .band(8, DARK);
}

/// A pail that brims with paint, with a wire handle.
pub fn bucket(model: &mut Model) {
    on_grip(model, 0.06, |model| {
        model.block(DARK, [0.0, 0.0, -0.04], [0.06, 0.06, 0.16], 0.012);
        model.group(pail).pitch(-8.0).shift([0.0, -0.19, -0.24]);
    });
}

fn pail(model: &mut Model) {
    let profile = [
        [0.0, 0.0],
        [0.115, 0.0],
        [0.122, 0.03],
        [0.133, 0.1],
        [0.146, 0.18],
        [0.158, 0.255],
        [0.176, 0.26],
        [0.176, 0.29],
        [0.152, 0.29],
        [0.148, 0.265],
        [0.1, 0.305],
        [0.0, 0.32],
    ];
    model
        .lathe(WHITE, &profile, 18)
        .band(0, DARK)
        .band(1, DARK)
        .band(3, ACCENT)
        .band(5, DARK)
        .band(6, DARK)
        .band(7, DARK)
        .band(8, SHADE)
        .band(9, ACCENT)
        .band(10, ACCENT);
    model.ball(ACCENT, [0.0, 0.26, -0.165], [0.06, 0.05, 0.03], 10);
    if model.is_near() {
        let handle = [
            [0.165, 0.23, 0.0, 0.009],
            [0.19, 0.22, 0.08, 0.009],
            [0.13, 0.21, 0.175, 0.009],
            [0.06, 0.205, 0.2, 0.009],
            [0.055, 0.205, 0.2, 0.018],
            [0.0, 0.205, 0.205, 0.018],
        ];
        model.tube(STEEL, &handle, 6).mirror();
        model.ball(CELL, [0.16, 0.23, 0.0], [0.02; 3], 8).mirror();
    }
}

/// A lance of a rifle: a scope, a flask slung under the barrel, and lit coils that lead to the muzzle.
pub fn charger(model: &mut Model) {
    on_grip(model, 0.115, |model| {
        let body = [
            [0.0, -0.15],
            [0.045, -0.145],
            [0.058, -0.1],
            [0.058, 0.16],
            [0.058, 0.22],
            [0.036, 0.36],
            [0.0, 0.37],
        ];
        model.barrel(WHITE, &body, 14).band(3, ACCENT);
        model.barrel(DARK, &[[0.02, 0.35], [0.016, 0.92]], 8);
        muzzle(model, ACCENT, 0.036, 0.96);
        breech(model, 0.044, 0.165);
        let coil = [[0.018, 0.43], [0.046, 0.44], [0.046, 0.47], [0.018, 0.48]];
        model.barrel(ACCENT, &coil, 12).row(4, [0.0, 0.0, -0.1]);
        model
            .group(flask)
            .scale([0.7, 0.7, 1.0])
            .shift([0.0, -0.085, -0.27]);
        let scope = [
            [0.0, 0.0],
            [0.03, -0.01],
            [0.024, 0.06],
            [0.04, 0.2],
            [0.04, 0.24],
            [0.0, 0.23],
        ];
        model
            .barrel(DARK, &scope, 12)
            .band(0, CELL)
            .band(3, ACCENT)
            .band(4, CELL)
            .shift([0.0, 0.1, 0.02]);
        if model.is_near() {
            model.barrel(CELL, &[[0.025, 0.47], [0.025, 0.74]], 8);
            model.block(STEEL, [0.0, 0.066, -0.07], [0.024, 0.04, 0.09], 0.0);
        }
    });
}

/// Two fat barrels side by side, over a pump.
pub fn shotgun(model: &mut Model) {
    on_grip(model, 0.13, |model| {
        let receiver = [
            [-0.13, -0.07],
            [0.2, -0.07],
            [0.24, 0.0],
            [0.2, 0.06],
            [-0.04, 0.06],
            [-0.13, 0.0],
        ];
        model.slab(WHITE, &receiver, 0.13, 0.018);
        model
            .group(|model| {
                model.barrel(STEEL, &[[0.04, 0.18], [0.04, 0.58]], 12);
                muzzle(model, ACCENT, 0.054, 0.63);
                let chamber = [
                    [0.0, -0.045],
                    [0.022, -0.045],
                    [0.04, -0.035],
                    [0.046, 0.0],
                    [0.046, 0.2],
                    [0.04, 0.22],
                ];
                model
                    .barrel(ACCENT, &chamber, 12)
                    .band(0, CELL)
                    .band(1, DARK)
                    .shift([0.01, 0.0, 0.0]);
            })
            .shift([0.05, 0.0, 0.0])
            .mirror();
        model.block(DARK, [0.0, -0.06, -0.37], [0.12, 0.07, 0.2], 0.018);
        sights(model, 0.055, 0.0, 0.54);
        if model.is_near() {
            model.block(DARK, [0.0, 0.04, -0.38], [0.034, 0.032, 0.38], 0.0);
            model
                .block(WHITE, [0.0, 0.0, -0.33], [0.2, 0.096, 0.035], 0.012)
                .row(2, [0.0, 0.0, -0.13]);
            model
                .block(DARK, [0.0, 0.058, -0.07], [0.07, 0.01, 0.014], 0.0)
                .row(4, [0.0, 0.0, -0.03]);
            model.block(DARK, [0.0, -0.035, 0.13], [0.1, 0.06, 0.02], 0.006);
        }
    });
}

/// A long rifle with a scope and a slanted magazine.
pub fn repeater(model: &mut Model) {
    on_grip(model, 0.128, |model| {
        let body = [
            [-0.15, -0.065],
            [0.3, -0.055],
            [0.42, -0.025],
            [0.42, 0.03],
            [0.3, 0.055],
            [-0.07, 0.055],
            [-0.15, 0.015],
        ];
        model.slab(WHITE, &body, 0.086, 0.014);
        let cheek = [[0.1, -0.035], [0.35, -0.03], [0.33, 0.03], [0.15, 0.038]];
        model.slab(ACCENT, &cheek, 0.104, 0.008);
        let magazine = [[0.19, -0.27], [0.27, -0.25], [0.23, -0.04], [0.14, -0.04]];
        model.slab(ACCENT, &magazine, 0.05, 0.01);
        model.barrel(
            DARK,
            &[[0.032, 0.4], [0.032, 0.52], [0.02, 0.53], [0.02, 0.68]],
            10,
        );
        muzzle(model, ACCENT, 0.033, 0.71);
        let scope = [
            [0.0, 0.0],
            [0.024, 0.0],
            [0.03, -0.012],
            [0.038, 0.0],
            [0.036, 0.04],
            [0.026, 0.06],
            [0.026, 0.15],
            [0.038, 0.19],
            [0.038, 0.22],
            [0.0, 0.21],
        ];
        model
            .barrel(DARK, &scope, 12)
            .band(0, CELL)
            .band(3, ACCENT)
            .band(7, ACCENT)
            .band(8, CELL)
            .shift([0.0, 0.102, 0.0]);
        if model.is_near() {
            model.block(STEEL, [0.0, 0.065, -0.105], [0.026, 0.04, 0.08], 0.0);
            model.block(DARK, [0.0, -0.025, 0.155], [0.094, 0.095, 0.03], 0.01);
            model.block(DARK, [0.0, 0.005, 0.01], [0.092, 0.042, 0.14], 0.0);
            model
                .block(CELL, [0.0, 0.005, 0.055], [0.097, 0.022, 0.018], 0.0)
                .row(4, [0.0, 0.0, -0.03]);
            model
                .barrel(
                    STEEL,
                    &[[0.03, 0.435], [0.04, 0.44], [0.04, 0.455], [0.03, 0.46]],
                    12,
                )
                .row(3, [0.0, 0.0, -0.033]);
        }
    });
}

/// Six barrels in front of a drum, with a carrying handle.
pub fn minigun(model: &mut Model) {
    on_grip(model, 0.135, |model| {
        let drum = [
            [0.0, -0.085],
            [0.07, -0.08],
            [0.1, -0.04],
            [0.106, 0.03],
            [0.106, 0.15],
            [0.106, 0.22],
            [0.09, 0.27],
            [0.0, 0.27],
        ];
        model
            .barrel(WHITE, &drum, 16)
            .band(3, ACCENT)
            .band(5, DARK)
            .band(6, DARK);
        breech(model, 0.066, 0.105);
        let barrel = [[0.019, 0.26], [0.019, 0.72], [0.0, 0.715]];
        model
            .lathe(STEEL, &barrel, 7)
            .band(1, DARK)
            .shift([0.0, 0.0, 0.054])
            .radial(6)
            .pitch(-90.0);
        let clamp = [
            [0.0, 0.6],
            [0.078, 0.6],
            [0.088, 0.61],
            [0.088, 0.66],
            [0.078, 0.67],
            [0.0, 0.67],
        ];
        model.barrel(DARK, &clamp, 14).band(2, ACCENT);
        if model.is_near() {
            model.barrel(
                DARK,
                &[[0.0, 0.41], [0.082, 0.41], [0.082, 0.44], [0.0, 0.44]],
                14,
            );
            model.barrel(CELL, &[[0.03, 0.27], [0.03, 0.6]], 6);
            let handle = [
                [0.0, 0.09, 0.0, 0.014],
                [0.0, 0.135, -0.025, 0.014],
                [0.0, 0.142, -0.06, 0.017],
                [0.0, 0.142, -0.15, 0.017],
                [0.0, 0.135, -0.18, 0.014],
                [0.0, 0.09, -0.205, 0.014],
            ];
            model.tube(DARK, &handle, 7);
            let hub = [
                [0.052, 0.09],
                [0.052, 0.118],
                [0.04, 0.126],
                [0.018, 0.126],
                [0.0, 0.13],
            ];
            model
                .lathe(DARK, &hub, 12)
                .band(3, CELL)
                .roll(90.0)
                .shift([0.0, 0.0, -0.09])
                .mirror();
        }
    });
}
