//! Lighting and shader parameters. Nothing here can change the game.

use apsis_params::{Color, Params};
use glam::{Quat, Vec3};

#[derive(Clone, Debug, PartialEq, Params)]
#[params(kind = "look")]
pub struct Look {
    pub light: Light,
    pub shadow: Shadow,
    pub sky: Sky,
    pub bloom: Bloom,
    pub tone: Tone,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Light {
    /// Where the sun stands, to the right of -Z.
    #[param(default = 140.0, label = "Sun bearing", unit = "°", limits = -360.0..=360.0, slider = -180.0..=180.0)]
    pub bearing: f32,
    /// How high the sun stands, toward +Y. Low gives long shadows.
    #[param(default = 50.0, label = "Sun elevation", unit = "°", limits = -90.0..=90.0)]
    pub elevation: f32,
    /// The colour of sunlight.
    #[param(default = Color::WHITE, label = "Sun colour")]
    pub color: Color,
    /// The strength of sunlight. At 1, white ground that faces the sun is white.
    #[param(default = 1.0, label = "Sun strength", limits = 0.0..=20.0, slider = 0.0..=3.0)]
    pub strength: f32,
    /// The light that falls from the whole sky, which is the colour of shadows.
    #[param(default = Color::hex(0xb8c8ff), label = "Sky light")]
    pub sky_color: Color,
    /// The light that bounces up from the ground.
    #[param(default = Color::hex(0x908890), label = "Bounce light")]
    pub bounce_color: Color,
    /// The strength of the sky and bounce light. Low is stark; high is flat.
    #[param(default = 0.35, limits = 0.0..=10.0, slider = 0.0..=1.5)]
    pub ambient: f32,
    /// A cool light from opposite the sun, which keeps a planet's night side playable.
    #[param(default = 0.25, label = "Night light", limits = 0.0..=10.0, slider = 0.0..=1.0)]
    pub night: f32,
    /// The strength of highlights on glossy things.
    #[param(default = 0.5, limits = 0.0..=10.0, slider = 0.0..=2.0)]
    pub highlight: f32,
    /// How small and sharp highlights are.
    #[param(default = 48.0, limits = 1.0..=1000.0, slider = 4.0..=256.0, log)]
    pub shininess: f32,
    /// A bright edge that lifts characters off the ground.
    #[param(label = "Rim light", limits = 0.0..=10.0, slider = 0.0..=2.0)]
    pub rim: f32,
}

impl Light {
    pub fn toward_sun(&self) -> Vec3 {
        Quat::from_rotation_y(-self.bearing.to_radians())
            * Quat::from_rotation_x(self.elevation.to_radians())
            * Vec3::NEG_Z
    }
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Shadow {
    /// How much sunlight a shadow takes away.
    #[param(default = 1.0, label = "Darkness")]
    pub strength: f32,
    /// The width of a shadow's edge.
    #[param(default = 1.0, limits = 0.0..=4.0)]
    pub softness: f32,
    /// The darkness of the spot straight below the player, which shows where a jump will land.
    #[param(default = 0.5, label = "Landing spot")]
    pub landing: f32,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Sky {
    /// The colour straight up, toward +Y.
    #[param(default = Color::hex(0x0a0c1c))]
    pub zenith: Color,
    /// The colour all around. Far things fade into it.
    #[param(default = Color::hex(0x0a0c1c))]
    pub horizon: Color,
    /// The colour straight down.
    #[param(default = Color::hex(0x0a0c1c))]
    pub nadir: Color,
    /// The brightness of the stars.
    #[param(default = 1.0, limits = 0.0..=10.0, slider = 0.0..=3.0)]
    pub stars: f32,
    /// The brightness of the nebula.
    #[param(limits = 0.0..=10.0, slider = 0.0..=2.0)]
    pub nebula: f32,
    /// The colour of the nebula's thin parts.
    #[param(default = Color::hex(0x4a48c8), label = "Nebula veil")]
    pub nebula_veil: Color,
    /// The colour of the nebula's dense parts.
    #[param(default = Color::hex(0xe0609c), label = "Nebula core")]
    pub nebula_core: Color,
    /// The share of the sky cube that clouds cover. They lie thicker below the horizon.
    pub clouds: f32,
    /// The colour of clouds in the sun.
    #[param(default = Color::WHITE, label = "Cloud colour")]
    pub cloud_color: Color,
    /// How much of a thing 100 m away has faded into the horizon's colour.
    #[param(limits = 0.0..=0.99)]
    pub fog: f32,
    /// The brightness of the glow round each planet.
    #[param(label = "Planet glow", limits = 0.0..=10.0, slider = 0.0..=2.0)]
    pub glow: f32,
    /// The colour of that glow by day.
    #[param(default = Color::hex(0x58b0ff), label = "Glow colour")]
    pub glow_color: Color,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Bloom {
    /// How much bright things bleed into their surroundings.
    #[param(label = "Bloom", limits = 0.0..=10.0, slider = 0.0..=1.5)]
    pub strength: f32,
    /// Only light brighter than this blooms. White is 1.
    #[param(default = 1.0, limits = 0.0..=20.0, slider = 0.0..=3.0)]
    pub threshold: f32,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Tone {
    /// Brightens or darkens everything. One stop doubles the light.
    #[param(unit = "stops", limits = -10.0..=10.0, slider = -2.0..=2.0)]
    pub exposure: f32,
    /// 0 is grey; above 1 colours are pushed.
    #[param(default = 1.0, unit = "×", limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub saturation: f32,
    /// Darkens the corners.
    pub vignette: f32,
}
