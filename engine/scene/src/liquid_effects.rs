//! The parameters of wet paint, water, lava and the form of clouds.

use apsis_params::Params;

/// Paint that keeps the shapes under it, mirrors the sky, and hides a diver.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct WetPaint {
    /// Switches it on or off.
    pub on: bool,
    /// How much of the edges and the pattern under it shows through.
    #[param(default = 0.7)]
    pub edges: f32,
    /// How much of the sky it mirrors.
    #[param(default = 1.0, limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub reflection: f32,
    /// The height of the bulge over a diver.
    #[param(default = 0.3, unit = "m", limits = 0.05..=1.0)]
    pub bulge: f32,
    /// The height of the waves behind a diver.
    #[param(default = 1.0, limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub wake: f32,
}

/// Seas, lakes, rivers and the water under a flat level.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Water {
    /// Switches it on or off.
    pub on: bool,
    /// The height of the small waves.
    #[param(default = 1.0, limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub ripples: f32,
    /// How much it mirrors. The land is mirrored only at medium and high quality.
    #[param(default = 0.8)]
    pub reflection: f32,
    /// The height of the rings round whoever wades or swims.
    #[param(default = 1.0, limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub wakes: f32,
    /// The brightness of the net of light in the shallows.
    #[param(default = 0.6)]
    pub caustics: f32,
}

/// Any sea or river that glows.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Lava {
    /// Switches it on or off.
    pub on: bool,
    /// The share of it that cooled plates cover.
    #[param(default = 0.7)]
    pub crust: f32,
    /// The width of one plate.
    #[param(default = 2.4, unit = "m", limits = 0.2..=50.0, slider = 0.8..=8.0, log)]
    pub plate: f32,
    /// How fast the plates shift.
    #[param(default = 1.0, limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub flow: f32,
}

/// Clouds with depth.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct CloudForm {
    /// Switches it on or off.
    pub on: bool,
    /// How tall they pile up, as a share of their height over the ground.
    #[param(default = 0.42)]
    pub depth: f32,
    /// The brightness of their edges, toward the light.
    #[param(default = 1.0, label = "Silver lining", limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub lining: f32,
}
