//! What a figure is doing besides its moves. By default, nothing.

use glam::Vec3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Acting {
    /// The time, shifted so that no two figures are in step.
    pub seconds: f64,
    /// The strength of its idling.
    pub idle: f32,
    /// From 0 on dry ground to 1 afloat.
    pub wading: f32,
    /// How hard a hit jolts it, and which way: right, up and back.
    pub jolt: f32,
    pub hit_direction: Vec3,
    /// With a gun in its hand.
    pub aiming: Option<Aiming>,
    /// Seconds since its health ran out.
    pub down_for: Option<f32>,
    pub finish: Option<Finish>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Aiming {
    /// Radians above level.
    pub pitch: f32,
    /// From 1 at a shot down to 0.
    pub recoil: f32,
    /// Radians to the right of its facing that it is running.
    pub travel: f32,
}

/// How the game has ended for a figure.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finish {
    pub has_won: bool,
    /// From 0 to 1 as that sinks in.
    pub weight: f32,
}
