//! The parameters of the lights other than the sun, of ambient occlusion and of colour grading.

use apsis_params::{Color, Params};

/// Screen-space ambient occlusion, at medium and high quality.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Occlusion {
    /// Switches it on or off.
    pub on: bool,
    /// How much of the sky's light a corner loses.
    #[param(default = 0.9)]
    pub strength: f32,
    /// How far it reaches from a corner.
    #[param(default = 1.1, unit = "m", limits = 0.05..=10.0, slider = 0.2..=3.0)]
    pub radius: f32,
    /// How much direct light is lost too, where one thing stands on another.
    #[param(default = 0.55, label = "Contact shadow")]
    pub contact: f32,
}

/// A second, wider shadow map, at medium and high quality.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct FarShadows {
    /// Switches it on or off.
    pub on: bool,
    /// How far from the eye shadows reach, at the most.
    #[param(default = 260.0, unit = "m", limits = 20.0..=5000.0, slider = 50.0..=800.0, log)]
    pub distance: f32,
}

/// The key light of a night side, which comes from the planets in its sky and casts shadows.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Planetshine {
    /// Switches it on or off.
    pub on: bool,
    /// Its strength, where the sun's is about 1.
    #[param(default = 0.9, limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub strength: f32,
    /// Its colour with no planet in the sky.
    #[param(default = Color::hex(0x94b0ff), label = "Colour")]
    pub color: Color,
    /// How much of the colour of those planets it takes.
    #[param(default = 0.2, label = "Takes colour")]
    pub borrow: f32,
    /// Its colour at dusk and dawn, when it comes from the bright side of the sky.
    #[param(default = Color::hex(0xffc8a4))]
    pub afterglow: Color,
}

/// Point lights, at medium and high quality, and the glow of lava.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Lamps {
    /// Switches it on or off.
    pub on: bool,
    /// How much shots, explosions and pickups light what is near them.
    #[param(default = 1.0, limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub strength: f32,
    /// How much a glowing sea lights its shores.
    #[param(default = 1.0, limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub lava: f32,
}

/// Colour grading.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Grading {
    /// Switches it on or off.
    pub on: bool,
    /// Above 1, darks get darker and lights lighter.
    #[param(default = 1.0, unit = "×", limits = 0.25..=3.0, slider = 0.6..=1.6)]
    pub contrast: f32,
    /// From cool and blue to warm and orange.
    #[param(limits = -1.0..=1.0)]
    pub temperature: f32,
    /// From green to magenta.
    #[param(limits = -1.0..=1.0)]
    pub tint: f32,
    /// The colour that the darks lean toward. Any grey leaves them alone.
    #[param(default = Color::hex(0x808080))]
    pub shadows: Color,
    /// The colour that the lights lean toward. Any grey leaves them alone.
    #[param(default = Color::hex(0x808080))]
    pub highlights: Color,
}
