//! The parameters of a planet's sea, ice, atmosphere, clouds and rings.

use crate::gradient::{EmissiveColor, GradientStop, sample_gradient};
use crate::terrain_colors::TerrainColors;
use apsis_params::{Color, Params};
use glam::{Quat, Vec3};

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Sea::unused)]
pub struct Sea {
    /// The share of the surface that lies under the sea. At 0 there is none.
    #[param(label = "Sea level")]
    pub level: f32,
    /// The depth at which its gradient ends.
    #[param(default = 3.0, label = "Colour depth", unit = "m", limits = 0.01..=1000.0, slider = 0.5..=15.0, log)]
    pub depth: f32,
    /// How far foam reaches out from the shore.
    #[param(default = 0.6, limits = 0.0..=10.0, slider = 0.0..=2.0)]
    pub foam: f32,
    /// How choppy it looks.
    #[param(default = 0.5, limits = 0.0..=4.0, slider = 0.0..=1.5)]
    pub waves: f32,
    /// How much it mirrors the sun and the sky.
    #[param(default = 0.8, label = "Sun glint", limits = 0.0..=4.0, slider = 0.0..=2.0)]
    pub glint: f32,
    /// The health that it takes each second from anyone in it, or in a lake or a river. With no health, going in counts as a fall.
    #[param(sparse, unit = "/s", limits = 0.0..=100000.0, slider = 0.0..=100.0)]
    pub harm: f32,
    /// How high it throws a fighter whom it has harmed, back onto the nearest safe ground. At 0 they have to wade out.
    #[param(sparse, label = "Throws out", unit = "m", limits = 0.0..=100.0, slider = 0.0..=10.0)]
    pub throw: f32,
    /// Its gradient, from the shore to the deep. With no stops it is blue.
    #[param(key = "stop", limits = 0.0..=TerrainColors::MAX_STOPS as f64)]
    pub stops: Vec<GradientStop>,
}

impl Sea {
    const DEFAULT_GRADIENT: [GradientStop; 2] = [
        GradientStop {
            at: 0.0,
            color: Color::hex(0x3fd6d0),
            glow: 0.0,
        },
        GradientStop {
            at: 1.0,
            color: Color::hex(0x1450b4),
            glow: 0.0,
        },
    ];

    pub fn gradient(&self) -> &[GradientStop] {
        if self.stops.is_empty() {
            &Self::DEFAULT_GRADIENT
        } else {
            &self.stops
        }
    }

    /// `depth` runs from 0 at the shore to 1 in the deep.
    pub fn color_at(&self, depth: f32) -> EmissiveColor {
        sample_gradient(self.gradient(), depth)
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        // Lakes and rivers harm with no sea.
        if self.level == 0.0 && !["level", "harm", "throw"].contains(&key) {
            Some("with a sea level of 0 there is no sea")
        } else if key == "throw" && self.harm == 0.0 {
            Some("it throws only those whom it harms")
        } else {
            None
        }
    }
}

/// The ice of a frozen sea.
#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Ice::unused)]
pub struct Ice {
    /// The seconds that it takes to stop on the sea's ice, or to get going. At 0 it is firm, and looks like snow.
    #[param(label = "Ice slides", unit = "s", limits = 0.0..=60.0, slider = 0.0..=3.0)]
    pub slide: f32,
    /// The colour of ice that slides.
    #[param(default = Color::hex(0x2c9ce0), label = "Ice colour")]
    pub color: Color,
}

impl Ice {
    /// `None` if it is firm.
    pub fn slippery_color(&self) -> Option<EmissiveColor> {
        (self.slide > 0.0).then_some(EmissiveColor {
            color: self.color,
            glow: 0.0,
        })
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        (key == "color" && self.slide == 0.0).then_some("firm ice is white")
    }
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Atmosphere::unused)]
pub struct Atmosphere {
    /// How much light the air scatters. At 0 there is no air.
    #[param(limits = 0.0..=5.0, slider = 0.0..=1.2)]
    pub density: f32,
    /// The colour that it scatters, which is the sky's by day. Sunsets take the opposite.
    #[param(default = Color::hex(0x6aa5ff), label = "Sky colour")]
    pub color: Color,
    /// How high it reaches, as a share of the radius.
    #[param(default = 0.35, label = "Air height", limits = 0.02..=2.0, slider = 0.1..=0.8)]
    pub height: f32,
    /// Dust, which makes a warm glow round the sun.
    #[param(default = 0.5, limits = 0.0..=5.0, slider = 0.0..=2.0)]
    pub haze: f32,
    /// How much a low sun's light is reddened.
    #[param(default = 0.5, limits = 0.0..=5.0, slider = 0.0..=1.5)]
    pub sunset: f32,
}

impl Atmosphere {
    fn unused(&self, key: &str) -> Option<&'static str> {
        if self.density == 0.0 && key != "density" {
            Some("with a density of 0 there is no air")
        } else {
            None
        }
    }
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Clouds::unused)]
pub struct Clouds {
    /// About the share of the sky that they cover. At 0 there are none.
    #[param(label = "Cloud cover")]
    pub cover: f32,
    /// Their colour.
    #[param(default = Color::WHITE, label = "Cloud colour")]
    pub color: Color,
    /// How high they float, as a share of the radius.
    #[param(default = 0.3, label = "Cloud height", limits = 0.01..=2.0, slider = 0.05..=0.6)]
    pub height: f32,
    /// Low makes a few broad banks; high makes many puffs.
    #[param(default = 2.0, label = "Cloud frequency", limits = 0.1..=30.0, slider = 0.8..=6.0, log)]
    pub frequency: f32,
}

impl Clouds {
    fn unused(&self, key: &str) -> Option<&'static str> {
        if self.cover == 0.0 && key != "cover" {
            Some("with a cover of 0 there are no clouds")
        } else {
            None
        }
    }
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Rings::unused)]
pub struct Rings {
    /// At 0 there are no rings.
    #[param(label = "Ring opacity")]
    pub opacity: f32,
    /// Their colour.
    #[param(default = Color::hex(0xe8d8c0), label = "Ring colour")]
    pub color: Color,
    /// Where they start, in radii.
    #[param(default = 1.55, label = "Inner edge", limits = 1.0..=10.0, slider = 1.2..=2.5)]
    pub inner: f32,
    /// How wide they are, in radii.
    #[param(default = 0.6, label = "Ring width", limits = 0.01..=10.0, slider = 0.1..=1.5)]
    pub width: f32,
    /// Their tilt from the equator.
    #[param(default = 18.0, label = "Ring tilt", unit = "°", limits = -90.0..=90.0)]
    pub tilt: f32,
}

/// The axis that rings are tilted about.
const RING_TILT_AXIS: Vec3 = Vec3::new(0.8, 0.0, 0.6);

impl Rings {
    /// From the plane of the equator to theirs.
    pub fn rotation(&self) -> Quat {
        Quat::from_axis_angle(RING_TILT_AXIS, -self.tilt.to_radians())
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        if self.opacity == 0.0 && key != "opacity" {
            Some("with an opacity of 0 there are no rings")
        } else {
            None
        }
    }
}
