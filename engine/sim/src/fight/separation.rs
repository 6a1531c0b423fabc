//! Pushes apart fighters whose hit boxes overlap, and bounces them off each other.

use super::broadphase::{Broadphase, Proxy};
use crate::cast::{Cast, Character};
use crate::world::{TickContext, World};
use apsis_level::Team;
use apsis_movement::{Cuboid, Intent, TICK};
use glam::Vec3;

/// The fastest that an overlap is undone, in metres a second.
const MAX_PUSH_SPEED: f32 = 20.0;
/// The most that one tick's bounces change a velocity, in metres a second.
const MAX_BOUNCE_SPEED: f32 = 20.0;
/// Two boxes count as upright alike while the cosine between their up axes is at least this.
const ALIGNED_COSINE: f32 = 0.99;

/// How far two boxes overlap along an axis.
struct Penetration {
    /// Points from the second box toward the first.
    normal: Vec3,
    /// Metres. Negative if the axis separates them.
    depth: f32,
}

/// What one fighter's contacts add up to.
#[derive(Default)]
struct Response {
    displacement: Vec3,
    velocity_change: Vec3,
}

impl World {
    /// Fighters are resolved in turn, so each sees the new velocities of those before it.
    pub(crate) fn separate_actors(
        &mut self,
        tick: &TickContext<'_>,
        broadphase: &Broadphase,
        intents: &[Option<Intent>],
    ) {
        for proxy in broadphase.proxies() {
            let response = self.contact_response(&tick.rules.cast, broadphase, intents, proxy);
            let body = &mut self.actors[proxy.actor_index].pawn.body;
            body.pending_push = response
                .displacement
                .reject_from_normalized(body.up)
                .clamp_length_max(MAX_PUSH_SPEED * TICK);
            body.ground_velocity += response
                .velocity_change
                .reject_from_normalized(body.up)
                .clamp_length_max(MAX_BOUNCE_SPEED);
        }
    }

    fn contact_response(
        &self,
        cast: &Cast,
        broadphase: &Broadphase,
        intents: &[Option<Intent>],
        proxy: &Proxy,
    ) -> Response {
        let mut response = Response::default();
        let inverse_mass = self.inverse_mass(cast, intents, proxy);
        if inverse_mass == 0.0 {
            return response;
        }
        let velocity = self.actors[proxy.actor_index].pawn.body.ground_velocity;
        for team in [Team::First, Team::Second] {
            broadphase.query_sphere(team, proxy.hit_box.center, proxy.radius, |other| {
                let Some(Penetration { normal, depth }) = contact(proxy, other) else {
                    return;
                };
                let share = inverse_mass / (inverse_mass + self.inverse_mass(cast, intents, other));
                let relative_velocity =
                    self.actors[other.actor_index].pawn.body.ground_velocity - velocity;
                let closing_speed = relative_velocity.dot(normal).max(0.0);
                response.displacement += normal * depth * share;
                response.velocity_change += normal * closing_speed * share * (1.0 + cast.bounce);
            });
        }
        response
    }

    /// Mass goes with the square of the width. A turret, or an actor that skips this tick, is immovable.
    fn inverse_mass(&self, cast: &Cast, intents: &[Option<Intent>], proxy: &Proxy) -> f32 {
        let actor = &self.actors[proxy.actor_index];
        if intents[proxy.actor_index].is_none()
            || actor.character(cast).is_some_and(Character::is_turret)
        {
            return 0.0;
        }
        let half_width = proxy.hit_box.half_extents.x;
        1.0 / (half_width * half_width)
    }
}

fn contact(proxy: &Proxy, other: &Proxy) -> Option<Penetration> {
    if proxy.actor_index == other.actor_index {
        return None;
    }
    let mut penetration = horizontal_penetration(&proxy.hit_box, &other.hit_box)?;
    // Two fighters in exactly the same place would otherwise both be pushed the same way.
    if proxy.hit_box.center == other.hit_box.center && other.actor_index < proxy.actor_index {
        penetration.normal = -penetration.normal;
    }
    Some(penetration)
}

/// The separating axis test for two upright boxes: the horizontal axis of least penetration, if they overlap.
fn horizontal_penetration(first: &Cuboid, second: &Cuboid) -> Option<Penetration> {
    let axes = [
        first.rotation * Vec3::X,
        first.rotation * Vec3::Z,
        second.rotation * Vec3::X,
        second.rotation * Vec3::Z,
    ];
    let least = axes
        .into_iter()
        .map(|axis| penetration_along(first, second, axis))
        .min_by(|a, b| a.depth.total_cmp(&b.depth))?;
    if least.depth <= 0.0 {
        return None;
    }
    // Up is the only axis left for boxes that stand alike. Round a planet they lean apart, and need the full test.
    let up = first.rotation * Vec3::Y;
    let overlaps = if up.dot(second.rotation * Vec3::Y) < ALIGNED_COSINE {
        first.gap_to(second) < 0.0
    } else {
        penetration_along(first, second, up).depth > 0.0
    };
    overlaps.then_some(least)
}

fn penetration_along(first: &Cuboid, second: &Cuboid, axis: Vec3) -> Penetration {
    let offset = (first.center - second.center).dot(axis);
    Penetration {
        normal: if offset < 0.0 { -axis } else { axis },
        depth: half_extent_along(first, axis) + half_extent_along(second, axis) - offset.abs(),
    }
}

fn half_extent_along(cuboid: &Cuboid, axis: Vec3) -> f32 {
    (cuboid.rotation.conjugate() * axis)
        .abs()
        .dot(cuboid.half_extents)
}
