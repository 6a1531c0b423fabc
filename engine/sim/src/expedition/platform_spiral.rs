//! A spiral of floating platforms for a pickup or a signal to sit on, proved to be climbable.

use super::builder::StageBuilder;
use apsis_level::{
    Block, BlockShape, Goal, Layout, Level, Motion, Surface, degrees_from_rotation, upright,
};
use apsis_movement::Feel;
use apsis_nav::can_reach_goal;
use apsis_params::Color;
use glam::{Vec3, vec3};
use std::sync::Arc;

pub(super) struct SpiralShape {
    platform_count: u8,
    /// Metres.
    platform_size: Vec3,
    /// Metres from the spiral's axis to each platform's centre.
    radius: f32,
    /// Metres up, and degrees round, from each platform to the next.
    step_height: f32,
    step_angle: f32,
    /// The index of a platform that bobs.
    bobbing: Option<u8>,
    /// The width in metres of a tower that it winds round, whose roof is its last step.
    tower_width: Option<f32>,
}

pub(super) const PICKUP_SPIRAL: SpiralShape = SpiralShape {
    platform_count: 4,
    platform_size: vec3(2.8, 0.5, 2.8),
    radius: 4.6,
    step_height: 1.7,
    step_angle: 72.0,
    bobbing: Some(2),
    tower_width: None,
};

/// Its platforms stand still and are wide, so that the bots' navigation mesh has a way up.
pub(super) const SIGNAL_TOWER: SpiralShape = SpiralShape {
    platform_count: 9,
    platform_size: vec3(3.6, 0.6, 3.6),
    radius: 6.2,
    step_height: 1.7,
    step_angle: 54.0,
    bobbing: None,
    tower_width: Some(6.0),
};

const PLATFORM_COLOR: u32 = 0xffc23c;
const TOWER_COLOR: u32 = 0xdfe4f2;
/// In metres.
const BOB_HEIGHT: f32 = 0.35;
/// Metres by which a tower goes under its foot, to stand in sloping ground.
const TOWER_FOUNDATION: f32 = 4.0;
/// Nearly every climb is found in a tenth of this. A longer search would hold up the stage for seconds.
const MAX_SEARCH_TICKS: u64 = 100_000;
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
    /// Where the test climb sets off.
    start: Vec3,
}

/// A spiral round `foot` that the reference feel can climb, if any of the start angles gives one.
pub(super) fn build_spiral(
    builder: &StageBuilder<'_>,
    shape: &SpiralShape,
    foot: Vec3,
) -> Option<Spiral> {
    let up = builder.level.up(foot);
    START_ANGLES
        .into_iter()
        .map(|start_angle| lay_out(shape, foot, up, start_angle))
        .find(|spiral| can_be_climbed(builder, spiral, up))
}

fn lay_out(shape: &SpiralShape, foot: Vec3, up: Vec3, start_angle: f32) -> Spiral {
    let mut spiral = Spiral {
        platforms: Vec::new(),
        top: foot,
        start: foot,
    };
    for index in 0..shape.platform_count {
        let rotation = upright(up, start_angle + f32::from(index) * shape.step_angle);
        spiral.top =
            foot + rotation * vec3(0.0, shape.step_height * f32::from(index + 1), -shape.radius);
        let bob = if Some(index) == shape.bobbing {
            BOB_HEIGHT
        } else {
            0.0
        };
        spiral.platforms.push(Block {
            center: spiral.top - up * (shape.platform_size.y / 2.0),
            size: shape.platform_size,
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
    if let Some(width) = shape.tower_width {
        let height = shape.step_height * f32::from(shape.platform_count + 1);
        spiral.top = foot + up * height;
        spiral.start += upright(up, start_angle - shape.step_angle)
            * vec3(0.0, shape.step_height, -shape.radius);
        spiral.platforms.push(Block {
            shape: BlockShape::Cylinder,
            center: foot + up * ((height - TOWER_FOUNDATION) / 2.0),
            size: vec3(width, height + TOWER_FOUNDATION, width),
            rotation: degrees_from_rotation(upright(up, start_angle)),
            surface: Surface::Metal,
            color: Color::hex(TOWER_COLOR),
            paintable: true,
            ..Block::default()
        });
    }
    spiral
}

/// Searches for a route to the top, in a level that has only the planet and the spiral.
fn can_be_climbed(builder: &StageBuilder<'_>, spiral: &Spiral, up: Vec3) -> bool {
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
    layout.player.start = spiral.start;
    let level = Level::new(Arc::new(layout), Arc::default(), Some(builder.level));
    let planet = &level.planets()[0];
    let clears_terrain = spiral
        .platforms
        .iter()
        .all(|platform| planet.altitude(platform.center) > MIN_ALTITUDE);
    clears_terrain && can_reach_goal(&level, &Feel::reference(), MAX_SEARCH_TICKS, &|| false)
}
