//! Lighting and shader parameters. Nothing here can change the game.

use crate::backdrop_effects::{Props, Skyline};
use crate::effects::{Drunk, Frost, Particles};
use crate::fight_effects::{Guns, Leaps, Reactions, Shots};
use crate::ground_effects::{Grass, GroundDetail, Motes};
use crate::light_effects::{FarShadows, Grading, Lamps, Occlusion, Planetshine};
use crate::liquid_effects::{CloudForm, Lava, Water, WetPaint};
use crate::solid_effects::Solids;
use apsis_params::{Color, Params};
use glam::{Quat, Vec3};

#[derive(Clone, Debug, PartialEq, Params)]
#[params(kind = "look")]
pub struct Look {
    pub light: Light,
    pub shadow: Shadow,
    pub sky: Sky,
    pub sun: Sun,
    pub clouds: Clouds,
    pub paint: Paint,
    pub bloom: Bloom,
    pub tone: Tone,
    pub frost: Frost,
    pub drunk: Drunk,
    pub particles: Particles,
    pub grass: Grass,
    pub ground_detail: GroundDetail,
    pub motes: Motes,
    pub occlusion: Occlusion,
    pub far_shadows: FarShadows,
    pub planetshine: Planetshine,
    pub lamps: Lamps,
    pub wet_paint: WetPaint,
    pub water: Water,
    pub lava: Lava,
    pub cloud_form: CloudForm,
    pub solids: Solids,
    pub skyline: Skyline,
    pub props: Props,
    pub shots: Shots,
    pub guns: Guns,
    pub leaps: Leaps,
    pub reactions: Reactions,
    pub grading: Grading,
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
    /// Sets the bearing and the elevation from a unit vector.
    pub fn aim(&mut self, toward_sun: Vec3) {
        self.bearing = toward_sun.x.atan2(-toward_sun.z).to_degrees();
        self.elevation = toward_sun.y.clamp(-1.0, 1.0).asin().to_degrees();
    }

    pub fn toward_sun(&self) -> Vec3 {
        Quat::from_rotation_y(-self.bearing.to_radians())
            * Quat::from_rotation_x(self.elevation.to_radians())
            * Vec3::NEG_Z
    }
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Shadow {
    /// Switches it on or off.
    #[param(default = true)]
    pub on: bool,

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
    /// Switches it on or off.
    #[param(default = true)]
    pub on: bool,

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
    /// How choppy a flat level's water is.
    #[param(default = 0.3, limits = 0.0..=4.0, slider = 0.0..=1.0)]
    pub ripples: f32,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Sun {
    /// Switches it on or off.
    #[param(default = true)]
    pub on: bool,
    /// How wide it looks.
    #[param(default = 4.0, unit = "°", limits = 0.1..=90.0, slider = 1.0..=40.0, log)]
    pub size: f32,
    /// How bright its face is. It does not change the light that it gives.
    #[param(default = 6.0, limits = 0.0..=100.0, slider = 0.5..=12.0, log)]
    pub brightness: f32,
    /// The colour of its hottest parts.
    #[param(default = Color::hex(0xfff0c8), label = "Core colour")]
    pub core: Color,
    /// The colour of its rim, its arcs and its corona.
    #[param(default = Color::hex(0xffc080), label = "Edge colour")]
    pub edge: Color,
    /// The brightness of the particles that boil off it.
    #[param(limits = 0.0..=4.0, slider = 0.0..=1.5)]
    pub particles: f32,
    /// How many times a second its particles are born again.
    #[param(default = 0.4, unit = "/s", limits = 0.0..=10.0, slider = 0.05..=2.0)]
    pub boil: f32,
    /// How much of it dark spots cover.
    pub spots: f32,
    /// How high its arcs leap, in radii.
    #[param(limits = 0.0..=2.0, slider = 0.0..=1.0)]
    pub arcs: f32,
    /// The brightness of the glow round it.
    #[param(default = 0.3, limits = 0.0..=4.0, slider = 0.0..=1.0)]
    pub corona: f32,
}

/// Each planet says how cloudy it is.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Clouds {
    /// Switches it on or off.
    #[param(default = true)]
    pub on: bool,
    /// How gradually a cloud thins out.
    #[param(default = 0.25)]
    pub softness: f32,
    /// How much clouds thicken and brighten toward a planet's edge.
    #[param(default = 0.5, label = "Fresnel edge", limits = 0.0..=4.0, slider = 0.0..=1.5)]
    pub edge: f32,
    /// How much sunlight a cloud's shadow takes away.
    #[param(default = 0.45, label = "Cloud shadow")]
    pub shadow: f32,
    /// How fast they go round a planet.
    #[param(default = 0.6, unit = "°/s", limits = 0.0..=90.0, slider = 0.0..=5.0)]
    pub drift: f32,
    /// How fast they form and dissolve.
    #[param(default = 0.5, limits = 0.0..=50.0, slider = 0.0..=5.0)]
    pub change: f32,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Paint {
    /// Switches it on or off.
    #[param(default = true)]
    pub on: bool,
    /// The first team's paint, shots and suits.
    #[param(default = Color::hex(0xff8a1e))]
    pub first_team: Color,
    /// The second team's. Orange and blue stay apart for colour-blind players.
    #[param(default = Color::hex(0x3d55ff))]
    pub second_team: Color,
    /// Paint at least this strong is drawn solid. The rules count it from 0.5.
    #[param(default = 0.5)]
    pub solid_from: f32,
    /// Weaker paint down to this is drawn as specks.
    #[param(default = 0.2)]
    pub rim_from: f32,
    /// How far noise pushes the outline about.
    #[param(default = 0.6, limits = 0.0..=2.0, slider = 0.0..=1.0)]
    pub roughness: f32,
    /// The size of that noise.
    #[param(default = 0.8, unit = "m", limits = 0.01..=20.0, slider = 0.2..=3.0, log)]
    pub grain: f32,
    /// How wet it looks.
    #[param(default = 1.0, limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub gloss: f32,
    /// How far it seems to stand off the surface.
    #[param(default = 0.05, unit = "m", limits = 0.0..=1.0, slider = 0.0..=0.15)]
    pub relief: f32,
    /// How uneven its colour is.
    #[param(default = 0.25)]
    pub mottle: f32,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Bloom {
    /// Switches it on or off.
    #[param(default = true)]
    pub on: bool,

    /// How much bright things bleed into their surroundings.
    #[param(label = "Bloom", limits = 0.0..=10.0, slider = 0.0..=1.5)]
    pub strength: f32,
    /// Only light brighter than this blooms. White is 1.
    #[param(default = 1.0, limits = 0.0..=20.0, slider = 0.0..=3.0)]
    pub threshold: f32,
    /// How soon it levels off, so that no amount of fire veils what is behind it.
    #[param(label = "Roll-off", limits = 0.0..=20.0, slider = 0.0..=4.0)]
    pub roll_off: f32,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Tone {
    /// Switches it on or off.
    #[param(default = true)]
    pub on: bool,

    /// Brightens or darkens everything. One stop doubles the light.
    #[param(unit = "stops", limits = -10.0..=10.0, slider = -2.0..=2.0)]
    pub exposure: f32,
    /// 0 is grey; above 1 colours are pushed.
    #[param(default = 1.0, unit = "×", limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub saturation: f32,
    /// Darkens the corners.
    pub vignette: f32,
}
