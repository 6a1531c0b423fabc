//! A spiral of floating platforms for a pickup to sit on, proved to be climbable.

use super::builder::StageBuilder;
use apsis_level::{Block, Goal, Layout, Level, Motion, degrees_from_rotation, upright};
use apsis_movement::Feel;
use apsis_nav::can_reach_goal;
use apsis_params::Color;
use glam::{Vec3, vec3};
use std::sync::Arc;

const PLATFORM_COUNT: u8 = 4;
/// Metres.
const PLATFORM_SIZE: Vec3 = vec3(2.8, 0.5, 2.8);
const PLATFORM_COLOR: u32 = 0xffc23c;
/// Metres from the spiral's axis to each platform's centre.
const RADIUS: f32 = 4.6;
/// Metres up, and degrees round, from each platform to the next.
const STEP_HEIGHT: f32 = 1.7;
const STEP_ANGLE: f32 = 72.0;
/// The index of the platform that bobs, and by how many metres.
const BOBBING_PLATFORM: u8 = 2;
const BOB_HEIGHT: f32 = 0.35;
/// The degrees round the axis at which the first platform is tried.
const START_ANGLES: [f32; 4] = [0.0, 90.0, 180.0, 270.0];
/// The least metres from the terrain up to a platform's centre.
const MIN_ALTITUDE: f32 = 0.9;
/// The radius in metres of the goal, a metre above the top, that the test climb has to touch.
const TEST_GOAL_RADIUS: f32 = 0.3;

pub(super) struct Spiral {
    pub platforms: Vec<Block>,
    /// The middle of the highest platform's top face.
    pub top: Vec3,
}

/// A spiral round `foot` that the reference feel can climb, if any of the start angles gives one.
pub(super) fn build_spiral(builder: &StageBuilder<'_>, foot: Vec3) -> Option<Spiral> {
    let up = builder.level.up(foot);
    START_ANGLES
        .into_iter()
        .map(|start_angle| lay_out(foot, up, start_angle))
        .find(|spiral| can_be_climbed(builder, spiral, foot, up))
}

fn lay_out(foot: Vec3, up: Vec3, start_angle: f32) -> Spiral {
    let mut spiral = Spiral {
        platforms: Vec::new(),
        top: foot,
    };
    for index in 0..PLATFORM_COUNT {
        let rotation = upright(up, start_angle + f32::from(index) * STEP_ANGLE);
        spiral.top = foot + rotation * vec3(0.0, STEP_HEIGHT * f32::from(index + 1), -RADIUS);
        let bob = if index == BOBBING_PLATFORM {
            BOB_HEIGHT
        } else {
            0.0
        };
        spiral.platforms.push(Block {
            center: spiral.top - up * (PLATFORM_SIZE.y / 2.0),
            size: PLATFORM_SIZE,
            rotation: degrees_from_rotation(rotation),
            color: Color::hex(PLATFORM_COLOR),
            motion: Motion {
                bob,
                ..Motion::default()
            },
            paintable: true,
            ..Block::default()
        });
    }
    spiral
}

/// Searches for a route to the top, in a level that has only the planet and the spiral.
fn can_be_climbed(builder: &StageBuilder<'_>, spiral: &Spiral, foot: Vec3, up: Vec3) -> bool {
    let mut layout = Layout {
        planets: [builder.layout.planets[builder.planet].clone()].into(),
        blocks: spiral.platforms.iter().cloned().collect(),
        goal: Some(Goal {
            center: spiral.top + up,
            radius: TEST_GOAL_RADIUS,
            ..Goal::default()
        }),
        ..Layout::default()
    };
    layout.player.start = foot;
    let level = Level::new(Arc::new(layout), Arc::default(), Some(builder.level));
    let planet = &level.planets()[0];
    let clears_terrain = spiral
        .platforms
        .iter()
        .all(|platform| planet.altitude(platform.center) > MIN_ALTITUDE);
    clears_terrain && can_reach_goal(&level, &Feel::reference(), &|| false)
}
