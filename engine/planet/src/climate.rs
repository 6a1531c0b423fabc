//! Temperature and moisture, and the ranges of them that biomes and scenery keep to.

use crate::globe::lerp;
use apsis_params::Params;
use glam::Vec3;
use std::f32::consts::FRAC_PI_2;

/// The share of the way from the equator to a pole by which noise moves a temperature.
const LATITUDE_NOISE: f32 = 0.07;
/// The share by which noise changes the distance to water.
const DISTANCE_NOISE: f32 = 0.35;
// The spans over which a range fades out at its ends.
const TEMPERATURE_BLEND: f32 = 2.5;
const MOISTURE_BLEND: f32 = 0.08;
const MAX_TEMPERATURE: f32 = 500.0;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = on)]
pub struct Climate {
    /// Gives the planet temperature and moisture, which can choose biomes and scenery, and freeze the sea.
    #[param(label = "Climate")]
    pub on: bool,
    /// The temperature at sea level on the equator.
    #[param(default = 28.0, unit = "°C", limits = -200.0..=400.0, slider = -30.0..=50.0)]
    pub equator: f32,
    /// The temperature at sea level at the poles.
    #[param(default = -22.0, unit = "°C", limits = -200.0..=400.0, slider = -60.0..=30.0)]
    pub poles: f32,
    /// How much colder it is for each metre of height.
    #[param(default = 1.5, unit = "°C/m", limits = 0.0..=100.0, slider = 0.0..=6.0)]
    pub cooling: f32,
    /// Where it is colder than this, the sea is ice that can be walked on.
    #[param(label = "Sea freezes at", unit = "°C", limits = -300.0..=400.0, slider = -40.0..=20.0)]
    pub freezing: f32,
    /// How far from the sea its moisture has halved.
    #[param(default = 6.0, label = "Sea's reach", unit = "m", limits = 0.0..=5000.0, slider = 0.0..=40.0)]
    pub sea_reach: f32,
    /// How far from a river or a lake its moisture has halved.
    #[param(default = 8.0, label = "Rivers' reach", unit = "m", limits = 0.0..=5000.0, slider = 0.0..=40.0)]
    pub river_reach: f32,
}

/// The climate in one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LocalClimate {
    /// In °C.
    pub temperature: f32,
    /// From 0, far from any water, to 1 on a shore.
    pub moisture: f32,
}

impl Climate {
    /// In °C, at `height` metres over the sea. `noise` runs from -1 to 1.
    pub(crate) fn temperature(&self, direction: Vec3, height: f32, noise: f32) -> f32 {
        let poleward = poleward(direction, noise);
        lerp(self.equator, self.poles, poleward * poleward) - self.cooling * height.max(0.0)
    }

    /// From the metres to the sea and to fresh water.
    pub(crate) fn moisture(&self, to_sea: f32, to_river: f32, noise: f32) -> f32 {
        let dryness = |distance: f32, reach: f32| {
            let reaches = distance * (1.0 + DISTANCE_NOISE * noise) / reach.max(1e-3);
            1.0 - 1.0 / (1.0 + reaches * reaches)
        };
        1.0 - dryness(to_sea, self.sea_reach) * dryness(to_river, self.river_reach)
    }

    /// About how far inside the edge of the sea ice a direction is, in radians. Negative outside it.
    pub(crate) fn inside_ice(&self, direction: Vec3, noise: f32) -> f32 {
        let cold = self.freezing - self.temperature(direction, 0.0, noise);
        let span = (self.equator - self.poles).abs().max(1e-3);
        let degrees_per_radian = 2.0 * span * poleward(direction, noise).max(0.2) / FRAC_PI_2;
        cold / degrees_per_radian
    }
}

/// From 0 on the equator to 1 at a pole.
fn poleward(direction: Vec3, noise: f32) -> f32 {
    let latitude = libm::asinf(direction.y.abs().min(1.0)) / FRAC_PI_2;
    (latitude + LATITUDE_NOISE * noise).clamp(0.0, 1.0)
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct ClimateRange {
    /// On a planet with a climate, the coldest that it is found.
    #[param(default = -MAX_TEMPERATURE, sparse, unit = "°C", limits = -500.0..=500.0, slider = -40.0..=50.0)]
    pub coldest: f32,
    /// The warmest that it is found.
    #[param(default = MAX_TEMPERATURE, sparse, unit = "°C", limits = -500.0..=500.0, slider = -40.0..=50.0)]
    pub warmest: f32,
    /// The least moisture that it needs, from 0, far from any water, to 1 on a shore.
    #[param(sparse)]
    pub driest: f32,
    /// The most moisture that it bears.
    #[param(default = 1.0, sparse)]
    pub wettest: f32,
}

impl ClimateRange {
    /// From 0 outside the range to 1 inside it. An end that is at its limit is open.
    pub(crate) fn weight(&self, climate: LocalClimate) -> f32 {
        let temperature = climate.temperature;
        let mut inside_by = f32::MAX;
        if self.coldest > -MAX_TEMPERATURE {
            inside_by = inside_by.min((temperature - self.coldest) / TEMPERATURE_BLEND);
        }
        if self.warmest < MAX_TEMPERATURE {
            inside_by = inside_by.min((self.warmest - temperature) / TEMPERATURE_BLEND);
        }
        if self.driest > 0.0 {
            inside_by = inside_by.min((climate.moisture - self.driest) / MOISTURE_BLEND);
        }
        if self.wettest < 1.0 {
            inside_by = inside_by.min((self.wettest - climate.moisture) / MOISTURE_BLEND);
        }
        (inside_by + 0.5).clamp(0.0, 1.0)
    }
}
