//! What the wreck collides as: the outline of its hull and its wings. The ship is drawn by a model of its own.

use crate::kit::{Model, STEEL};

/// The metres of the ship's model that make one unit.
const SIZE: f32 = 4.0;

pub fn collider(model: &mut Model) {
    model.group(in_metres).scale([1.0 / SIZE; 3]);
}

fn in_metres(model: &mut Model) {
    let hull = [
        [0.0, -5.0],
        [1.1, -4.9],
        [1.65, -1.0],
        [1.55, 1.4],
        [1.1, 3.4],
        [0.0, 4.85],
    ];
    model
        .group(|model| {
            model.barrel(STEEL, &hull, 8).scale([1.08, 0.9, 1.0]);
            model.block(STEEL, [2.5, -0.2, 1.6], [2.8, 0.4, 2.6], 0.0);
        })
        .roll(13.0)
        .pitch(-14.0)
        .shift([0.0, 1.15, 0.0]);
    // The earth under the hull, so that nobody is wedged beneath it.
    model.block(STEEL, [0.0, -0.2, -0.8], [2.6, 2.2, 6.4], 0.0);
    model
        .block(STEEL, [0.0; 3], [2.4, 0.3, 2.0], 0.0)
        .roll(52.0)
        .yaw(-35.0)
        .shift([-3.3, 0.3, 3.4]);
}
