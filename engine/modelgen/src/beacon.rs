//! A beacon, in metres.

use crate::kit::{ACCENT, DARK, Detail, Model, ObjFile, STEEL, WHITE};

pub fn file() -> ObjFile {
    let mut file = ObjFile::new("beacon", "A beacon, standing on the origin. In metres.");
    file.add("beacon", Detail::Middle, beacon);
    file
}

/// A mast on three legs, which a body can stand under, with a cradle for its lamp at 3.6 m.
fn beacon(model: &mut Model) {
    let plate = [
        [1.15, -0.6],
        [1.15, 0.03],
        [1.0, 0.09],
        [0.8, 0.09],
        [0.62, 0.07],
        [0.0, 0.07],
    ];
    model
        .lathe(DARK, &plate, 18)
        .band(1, STEEL)
        .band(2, WHITE)
        .band(3, ACCENT);
    model
        .group(|model| {
            let leg = [
                [1.2, -0.6],
                [1.62, -0.6],
                [1.5, 1.2],
                [0.95, 2.3],
                [0.2, 2.85],
                [0.2, 2.45],
                [0.75, 2.0],
                [1.18, 1.1],
            ];
            model.slab(WHITE, &leg, 0.24, 0.04);
            let light = [
                [1.28, 0.35],
                [1.46, 0.35],
                [1.4, 1.15],
                [1.02, 1.92],
                [1.26, 1.12],
            ];
            model.slab(ACCENT, &light, 0.27, 0.0);
            let foot = [[1.1, -0.6], [1.76, -0.6], [1.72, 0.22], [1.14, 0.3]];
            model.slab(DARK, &foot, 0.42, 0.05);
            let prong = [
                [0.3, 2.95],
                [0.72, 3.25],
                [0.78, 3.9],
                [0.5, 4.4],
                [0.62, 3.85],
                [0.56, 3.35],
                [0.25, 3.12],
            ];
            model.slab(WHITE, &prong, 0.14, 0.02);
        })
        .radial(3);
    let hub = [
        [0.0, 2.3],
        [0.3, 2.4],
        [0.42, 2.62],
        [0.42, 2.8],
        [0.42, 2.92],
        [0.3, 3.1],
        [0.0, 3.1],
    ];
    model.lathe(DARK, &hub, 12).band(3, ACCENT).band(4, STEEL);
}
