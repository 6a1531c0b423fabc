//! From the camera to the crosshair, and from the crosshair to the point that shots should reach.

use crate::{Glance, Moment};
use apsis_scene::Camera;
use glam::{Quat, Vec3};

/// Metres ahead at which a chase camera's crosshair meets the line of fire.
const CONVERGENCE: f32 = 22.0;
const FURTHEST: f32 = 80.0;
/// From behind, height is hard to judge, so a foe this many radians over or under the crosshair is aimed at.
const HEIGHT_HELP: f32 = 0.22;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    /// A point that the crosshair lies over.
    pub crosshair: Vec3,
    /// What is under it, in metres right, up and ahead of the feet, as an Intent gives it.
    pub offset: Vec3,
    pub on_a_foe: bool,
}

impl Aim {
    pub fn new(moment: &Moment<'_>, camera: &Camera, glance: Glance, first_person: bool) -> Self {
        let state = moment.state;
        let level = moment.level();
        let pose = moment.player();
        let player = state.world.player();
        let heading = Quat::from_axis_angle(pose.axis, -glance.turn) * pose.heading;
        let muzzle = player.muzzle(&state.rules) - player.body.feet + pose.feet;
        let center = player
            .body
            .planet
            .map(|planet| level.planets()[planet].center);
        let far = center.map_or(CONVERGENCE, |center| {
            CONVERGENCE.min(0.3 * center.distance(muzzle))
        });
        let (rise, across) = glance.pitch.sin_cos();
        let ahead = level.level_step(muzzle, heading * across * far, player.body.planet);
        let crosshair = if first_person {
            camera.eye + camera.forward() * far
        } else {
            ahead + level.up_at(ahead, player.body.planet) * rise * far
        };

        // Nothing between the camera and the player can be shot at.
        let (ray, distance) = (crosshair - camera.eye).normalize_and_length();
        let start = camera.eye + ray * (muzzle - camera.eye).dot(ray).clamp(0.0, distance);
        let wall = level
            .cast_ray(start, ray, FURTHEST, moment.time())
            .filter(|hit| hit.distance > 0.0);
        let foes = state
            .world
            .actors
            .iter()
            .filter(|actor| actor.team != player.team && actor.is_up());
        let struck = foes
            .map(|foe| foe.hit_box(&state.rules))
            .filter_map(|hit_box| {
                let along = (hit_box.center - start).dot(ray);
                let right = camera.rotation * Vec3::X;
                let miss = start + ray * along - hit_box.center;
                let leeway = hit_box.half.y
                    + if first_person {
                        0.0
                    } else {
                        HEIGHT_HELP * along + 1.0
                    };
                let near = miss.dot(right).abs() < hit_box.half.x + 0.2
                    && miss.reject_from_normalized(right).length() < leeway;
                let in_view = near
                    && (0.5..FURTHEST.min(2.0 * far)).contains(&along)
                    && wall.is_none_or(|wall| along < wall.distance + 2.0);
                in_view.then(|| {
                    (
                        along,
                        if first_person {
                            start + ray * along
                        } else {
                            hit_box.center + right * miss.dot(right)
                        },
                    )
                })
            });
        let struck = struck
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, point)| point);
        // Over a planet's horizon the ray climbs away from the ground, which shots do not.
        let point = struck
            .or(wall
                .map(|wall| wall.point)
                .filter(|point| center.is_none() || point.distance(start) < 1.5 * far))
            .unwrap_or(crosshair);
        let offset = point - pose.feet;
        Self {
            crosshair,
            offset: Vec3::new(
                offset.dot(heading.cross(pose.axis)),
                offset.dot(pose.axis),
                offset.dot(heading),
            ),
            on_a_foe: struck.is_some(),
        }
    }
}
