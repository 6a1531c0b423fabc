//! The direction to fire in, so that a projectile that falls reaches the point aimed at.

use crate::actor::Actor;
use apsis_movement::{Gravity, Intent};

use crate::cast::Weapon;
use crate::rules::Rules;
use glam::Vec3;

/// The most radians that a shot is raised above the straight line to its aim point.
const MAX_LOFT: f32 = 0.3;
/// A projectile with no more gravity than this, in m/s², is aimed straight.
const NEGLIGIBLE_GRAVITY: f32 = 0.01;
/// Metres along the ground within which an aim point gives no heading.
const MIN_AIM_DISTANCE: f32 = 1e-3;

impl Weapon {
    /// The metres at which a shot can still hit something as high as the muzzle.
    pub(crate) fn reach(&self) -> f32 {
        let lobbed = self.speed * self.speed * libm::sinf(2.0 * MAX_LOFT);
        self.range
            .min(lobbed / self.gravity.max(NEGLIGIBLE_GRAVITY))
    }

    /// The direction that takes a projectile from one point to another, allowing for its fall and
    /// for the curve of a planet. `None` if the one is straight above the other.
    fn launch_direction(&self, gravity: Gravity, from: Vec3, to: Vec3) -> Option<Vec3> {
        let (heading, distance) = gravity.horizontal_offset(from, to).normalize_and_length();
        if distance > MIN_AIM_DISTANCE {
            let pitch = self.launch_pitch(distance, gravity.height_above(to, from));
            Some(heading * libm::cosf(pitch) + gravity.up_at(from) * libm::sinf(pitch))
        } else {
            None
        }
    }

    /// The lower solution of the ballistic equation, in radians, limited by [`MAX_LOFT`].
    fn launch_pitch(&self, distance: f32, rise: f32) -> f32 {
        let straight = libm::atan2f(rise, distance);
        if self.gravity <= NEGLIGIBLE_GRAVITY {
            return straight;
        }
        let max_pitch = straight + MAX_LOFT;
        let speed_squared = self.speed * self.speed;
        let discriminant = speed_squared * speed_squared
            - self.gravity * (self.gravity * distance * distance + 2.0 * rise * speed_squared);
        if discriminant >= 0.0 {
            libm::atan2f(speed_squared - discriminant.sqrt(), self.gravity * distance)
                .min(max_pitch)
        } else {
            max_pitch
        }
    }
}

impl Actor {
    /// Toward the intent's aim point, or with none, along its pitch.
    pub(super) fn aim_direction(&self, rules: &Rules, weapon: &Weapon, intent: Intent) -> Vec3 {
        let body = &self.pawn.body;
        if intent.aim != Vec3::ZERO {
            let point = body.feet
                + body.right() * intent.aim.x
                + body.axis * intent.aim.y
                + body.heading * intent.aim.z;
            if let Some(direction) =
                weapon.launch_direction(body.gravity, self.muzzle(rules), point)
            {
                return direction;
            }
        }
        body.heading * libm::cosf(intent.pitch) + body.axis * libm::sinf(intent.pitch)
    }
}
