//! What the ground and the game do to a body's running.

use serde::Serialize;

/// Factors on the feel. The controller only reads them: the game sets them before each move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Modifiers {
    /// Of the surface underfoot.
    pub traction: Traction,
    /// What takes its place during a dive. `None` for a body that cannot dive.
    pub dive_traction: Option<Traction>,
    /// The surface underfoot can be dived into.
    pub on_diveable_ground: bool,
    /// So can the wall that it touches.
    pub on_diveable_wall: bool,
    /// In m/s. It gives a wall swim whatever the feel, and one that leaps over the top.
    pub wall_swim_speed: Option<f32>,
    /// On top speed, from power-ups and frost.
    pub status_speed: f32,
    /// On top speed, from firing a heavy weapon.
    pub weapon_speed: f32,
    pub dash_speed: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Traction {
    /// On top speed.
    pub speed: f32,
    /// On both acceleration and friction, while on the ground.
    pub grip: f32,
}

impl Traction {
    pub const NORMAL: Self = Self {
        speed: 1.0,
        grip: 1.0,
    };
}

impl Modifiers {
    pub const NONE: Self = Self {
        traction: Traction::NORMAL,
        dive_traction: None,
        on_diveable_ground: false,
        on_diveable_wall: false,
        wall_swim_speed: None,
        status_speed: 1.0,
        weapon_speed: 1.0,
        dash_speed: 1.0,
    };

    /// All the factors on top speed together.
    pub fn speed(&self) -> f32 {
        self.traction.speed * self.status_speed * self.weapon_speed
    }
}
