//! Aerial perspective for the skyline. A look's fog is tuned for the level, and would either swallow
//! the backdrop or leave it as crisp as a platform, so each piece gets an overlay that makes up the
//! difference. A negative blend factor takes fog away.

use apsis_scene::{Sky, Sphere};
use glam::{Vec3, Vec4};

/// The metres at which [`Sky::fog`] is measured.
const FOG_DISTANCE: f32 = 100.0;
/// The most that a piece's contrast is raised, so that thick fog does hide it.
const MAX_GAIN: f32 = 4.0;

pub(super) struct Haze {
    eye: Vec3,
    zenith: Vec3,
    horizon: Vec3,
    nadir: Vec3,
    fog: f32,
}

impl Haze {
    pub fn new(sky: &Sky, eye: Vec3) -> Self {
        let strength = if sky.on { 1.0 } else { 0.0 };
        Self {
            eye,
            zenith: sky.zenith.linear() * strength,
            horizon: sky.horizon.linear() * strength,
            nadir: sky.nadir.linear() * strength,
            fog: sky.fog * strength,
        }
    }

    /// The overlay that leaves a share of a piece's own colour once it is fogged.
    pub fn overlay(&self, bounds: Sphere, visibility: f32) -> Vec4 {
        let offset = bounds.center - self.eye;
        let distance = (offset.length() - bounds.radius / 2.0).max(0.0);
        let through_fog = (1.0 - self.fog).powf(distance / FOG_DISTANCE);
        let gain = (visibility / through_fog.max(f32::EPSILON)).min(MAX_GAIN);
        // The darker end's colour, so that no more is taken away than the fog adds.
        let [top, bottom] =
            [Vec3::Y, Vec3::NEG_Y].map(|end| self.sky_toward(offset + end * bounds.radius));
        top.min(bottom).extend(1.0 - gain)
    }

    /// As `sky_gradient` in the shaders.
    fn sky_toward(&self, direction: Vec3) -> Vec3 {
        let rise = direction.normalize_or_zero().y;
        let pole = if rise > 0.0 { self.zenith } else { self.nadir };
        pole.lerp(self.horizon, (1.0 - rise.abs()).powi(3))
    }
}
