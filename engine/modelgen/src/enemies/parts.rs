//! What an enemy is made of, and the pieces that several share.

use crate::kit::{DARK, Material, Model, STEEL};

pub const EYE: Material = Material::glowing("eye", 0xffd84a, 0.55);
pub const EMBER: Material = Material::glowing("ember", 0xff5c14, 0.7);
pub const ICE: Material = Material::glowing("ice", 0x8fdcff, 0.2);

pub struct Enemy {
    pub name: &'static str,
    // In metres.
    pub width: f32,
    pub height: f32,
    pub body: fn(&mut Model),
    pub gun: fn(&mut Model),
    /// One set. The other is its mirror image.
    pub legs: Option<fn(&mut Model)>,
}

/// Two eyes that slant down toward the nose. `center` is the right one's.
pub fn angry_eyes(model: &mut Model, material: Material, center: [f32; 3], size: f32) {
    let radii = [size, size * 0.55, size * 0.6];
    model
        .ball(material, [0.0; 3], radii, 6)
        .roll(24.0)
        .yaw(-22.0)
        .shift(center)
        .mirror();
}

/// A barrel with a flared, glowing mouth at `tip`.
pub fn cannon(model: &mut Model, glow: Material, tip: [f32; 3], radius: f32, length: f32) {
    let mouth = [0.0, -0.3 * radius];
    let shape = if model.is_near() {
        let profile = [
            [0.75 * radius, -length],
            [0.7 * radius, -1.2 * radius],
            [radius, -0.8 * radius],
            [radius, 0.0],
            [0.68 * radius, 0.0],
            mouth,
        ];
        model.barrel(DARK, &profile, 8).band(2, STEEL).band(4, glow)
    } else {
        model
            .barrel(DARK, &[[0.7 * radius, -length], [radius, 0.0], mouth], 8)
            .band(1, glow)
    };
    shape.shift(tip);
}

/// A faceted crystal from `base`, which is `[x, y, z, radius]`.
pub fn shard(model: &mut Model, base: [f32; 4], tip: [f32; 3]) {
    let [x, y, z, radius] = base;
    let along = |share: f32, radius: f32| {
        [
            x + (tip[0] - x) * share,
            y + (tip[1] - y) * share,
            z + (tip[2] - z) * share,
            radius,
        ]
    };
    if model.is_near() {
        model
            .tube(
                ICE,
                &[
                    along(0.0, 0.65 * radius),
                    along(0.45, radius),
                    along(1.0, 0.0),
                ],
                5,
            )
            .flat()
            .darken_down(0.7);
    } else {
        model
            .spike(ICE, along(0.0, 1.2 * radius), tip)
            .flat()
            .darken_down(0.7);
    }
}

/// An insect's leg: a dark thigh from the hip to the knee, and an armoured shin down to a point.
pub fn insect_leg(model: &mut Model, armor: Material, joints: [[f32; 3]; 3], thickness: f32) {
    let [hip, knee, foot] = joints.map(glam::Vec3::from);
    let at = |point: glam::Vec3, radius: f32| point.extend(radius * thickness).to_array();
    model.tube(DARK, &[at(hip, 0.6), at(knee, 0.5)], 5);
    let bowed = knee.lerp(foot, 0.45) + (knee - hip).with_y(0.0).normalize() * thickness * 0.6;
    let mut shin = vec![at(knee.lerp(foot, -0.2), 0.0), at(knee, 1.0), at(foot, 0.0)];
    if model.is_near() {
        shin.insert(2, at(bowed, 0.8));
    }
    model.tube(armor, &shin, 6).darken_down(0.55);
}
