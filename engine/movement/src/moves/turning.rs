//! A turn rate: the body runs the way that it faces, and takes time to face another way.

use crate::body::Body;
use crate::tangent::turn_between;
use crate::time::TICK;
use apsis_params::Params;
use glam::{FloatExt, Vec3};

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct Turning {
    /// The body carves its turns, and does not move any way at once.
    pub enabled: bool,
    /// How fast it turns when standing. Low feels like a tank.
    #[param(default = 1440.0, label = "Turn rate at rest", unit = "°/s", limits = 1.0..=20000.0, slider = 90.0..=2000.0, log)]
    pub rate_at_rest: f32,
    /// How fast it turns at top speed. Low swings wide.
    #[param(default = 540.0, label = "Turn rate at speed", unit = "°/s", limits = 1.0..=20000.0, slider = 90.0..=2000.0, log)]
    pub rate_at_speed: f32,
}

impl Turning {
    /// Turns the body toward the keys for one tick, and returns the direction to run in, which is no
    /// longer than `wish`. Its velocity turns with it only where it `has_grip`.
    pub(crate) fn turn(&self, body: &mut Body, wish: Vec3, top_speed: f32, has_grip: bool) -> Vec3 {
        let mut facing = body.facing();
        body.facing = Some(facing);
        if wish == Vec3::ZERO {
            return wish;
        }
        let speed_share = (body.ground_velocity.length() / top_speed.max(1e-6)).min(1.0);
        let rate = self.rate_at_rest.lerp(self.rate_at_speed, speed_share);
        let turn = turn_between(facing, wish, body.up, rate.to_radians() * TICK);
        facing = turn * facing;
        body.facing = Some(facing);
        if !body.is_grounded() {
            return wish;
        }
        // Along a wall the velocity is not the way that it faces, and may already be where the keys point.
        let turned = turn * body.ground_velocity;
        if has_grip && turned.dot(wish) >= body.ground_velocity.dot(wish) {
            body.ground_velocity = turned;
        }
        // It keeps its speed through a turn, and gains none, so from a stand it turns on the spot.
        facing * wish.dot(facing).max(speed_share).min(wish.length())
    }
}
