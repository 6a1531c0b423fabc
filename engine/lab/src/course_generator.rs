//! Generates a platform course on a planet, and proves that a feel can finish it.

use crate::jump_curve::{JumpCurve, Press};
use apsis_params::Color;
use apsis_sim::nav::{CancelCheck, can_reach_goal};
use apsis_sim::{
    Block, Checkpoint, Feel, Goal, Layout, Level, Motion, PlanetCollider, degrees_from_rotation,
    facing_of, upright,
};
use fastrand::Rng;
use glam::{Quat, Vec3, vec3};
use std::sync::Arc;

const MAX_TRIES: u8 = 10;
/// Each try is laid out for a jump that is this fraction of the last one's.
const EASING_PER_TRY: f32 = 0.86;
/// A longer or higher jump is treated as these metres.
const MAX_JUMP_DISTANCE: f32 = 25.0;
const MAX_JUMP_HEIGHT: f32 = 10.0;

const PLATFORM_COUNT: usize = 14;
/// Platforms come in sections of this many, each of which ends in a checkpoint.
const SECTION_LENGTH: usize = 5;
/// The first few platforms never move.
const STATIC_PLATFORMS: usize = 3;
/// From the start of the course to its end.
const COLORS: [u32; 4] = [0x2fc8bc, 0xffae34, 0xff5c94, 0x9a6cff];
/// Metres.
const PLATFORM_THICKNESS: f32 = 0.5;
/// The ground at the start counts as a platform of these metres.
const START_WIDTH: f32 = 5.0;
/// Platforms start these metres wide, and lose [`WIDTH_LOSS`] over the course.
const FIRST_WIDTH: f32 = 4.2;
const WIDTH_LOSS: f32 = 1.4;
/// The narrowest platform, in radii of the body.
const MIN_WIDTH_RADII: f32 = 3.0;

/// As fractions of the jump's distance: the first gap, what it grows by over the course, and the most that chance adds.
const FIRST_GAP: f32 = 0.32;
const GAP_GROWTH: f32 = 0.22;
const GAP_VARIATION: f32 = 0.1;
/// As fractions of the jump's height: the range of a random step, the most that it goes down, and the most that any step goes up.
const RISE_VARIATION: f32 = 0.45;
const MAX_DROP: f32 = 0.05;
const MAX_RISE: f32 = 0.6;
/// Metres that a platform is kept above the terrain, where the jump allows it.
const TERRAIN_CLEARANCE: f32 = 1.2;

/// The width in radians of the random turn at each platform.
const WANDER_ARC: f32 = 0.9;
/// Further turns that are compared, in radians, to find low terrain. The earlier wins a tie.
const AVOIDANCE_TURNS: [f32; 5] = [0.0, 0.4, -0.4, 0.8, -0.8];
/// Where the terrain ahead is probed, in steps.
const TERRAIN_PROBES: [f32; 4] = [0.5, 1.0, 1.4, 2.2];
/// Terrain more than these metres below a platform is all equally good.
const IGNORED_TERRAIN_DEPTH: f32 = 2.0;

/// Degrees a second.
const SPIN_SPEED: f32 = 35.0;
/// As a fraction of the jump's height.
const BOB_HEIGHT: f32 = 0.15;
/// Seconds.
const MAX_BOB_HEAD_START: f32 = 4.0;
/// Metres: the goal's centre above the last platform, and its radius.
const GOAL_HEIGHT: f32 = 1.4;
const GOAL_RADIUS: f32 = 1.0;

/// The jump that a course is laid out for, in metres.
#[derive(Clone, Copy)]
struct JumpSize {
    distance: f32,
    height: f32,
}

/// Adds a course to `base`, which has the planets and a start. Each try that the feel cannot finish
/// is followed by an easier one.
pub fn generate_course(
    base: &Level,
    feel: &Feel,
    seed: u32,
    is_cancelled: CancelCheck,
) -> Result<Layout, &'static str> {
    let Ok(figures) = JumpCurve::measure(feel, Press::Held).metrics() else {
        return Err("this feel's jump never lands");
    };
    for attempt in 0..MAX_TRIES {
        if is_cancelled() {
            break;
        }
        let scale = EASING_PER_TRY.powi(attempt.into());
        let jump = JumpSize {
            distance: figures.distance.min(MAX_JUMP_DISTANCE) * scale,
            height: figures.height.min(MAX_JUMP_HEIGHT) * scale,
        };
        let random = Rng::with_seed((u64::from(seed) << 8) | u64::from(attempt));
        let layout = lay_out(base, feel, jump, random);
        let level = Level::new(Arc::new(layout.clone()), base.meshes().clone(), Some(base));
        if can_reach_goal(&level, feel, u64::MAX, is_cancelled) {
            return Ok(layout);
        }
    }
    Err("no course was found that this feel can finish")
}

fn lay_out(base: &Level, feel: &Feel, jump: JumpSize, mut random: Rng) -> Layout {
    let mut layout = Layout::clone(base.layout());
    let start = layout.player.start;
    let Some(planet) = base.nearest_planet(start, None) else {
        return layout;
    };
    let planet = &base.planets()[planet];
    let heading = upright(planet.up_at(start), random.f32() * 360.0) * Vec3::NEG_Z;
    let mut walk = RandomWalk {
        planet,
        jump,
        min_width: MIN_WIDTH_RADII * feel.body.radius,
        random,
        top: start,
        heading,
        width: START_WIDTH,
    };
    for index in 0..PLATFORM_COUNT {
        walk.advance(index as f32 / PLATFORM_COUNT as f32);
        layout.blocks.push(walk.platform(index));
        if index == 0 {
            layout.player.facing = facing_of(planet.up_at(start), walk.heading);
        }
        if index % SECTION_LENGTH == SECTION_LENGTH - 1 {
            layout.checkpoints.push(Checkpoint {
                position: walk.top,
                facing: walk.facing(),
                ..Checkpoint::default()
            });
        }
    }
    layout.goal = Some(Goal {
        center: walk.top + walk.up() * GOAL_HEIGHT,
        radius: GOAL_RADIUS,
        ..Goal::default()
    });
    layout
}

/// Steps from each platform's place to the next, over a planet.
struct RandomWalk<'a> {
    planet: &'a PlanetCollider,
    jump: JumpSize,
    min_width: f32,
    random: Rng,
    /// The middle of the current platform's top face.
    top: Vec3,
    heading: Vec3,
    width: f32,
}

impl RandomWalk<'_> {
    fn up(&self) -> Vec3 {
        self.planet.up_at(self.top)
    }

    /// The heading, in degrees.
    fn facing(&self) -> f32 {
        facing_of(self.up(), self.heading)
    }

    /// Metres from the planet's centre.
    fn radius(&self) -> f32 {
        self.top.distance(self.planet.center)
    }

    /// Moves on to the next platform. `progress` runs from 0 to 1 over the course, which gets harder with it.
    fn advance(&mut self, progress: f32) {
        let width = (FIRST_WIDTH - WIDTH_LOSS * progress).max(self.min_width);
        let gap = self.jump.distance
            * (FIRST_GAP + GAP_GROWTH * progress + GAP_VARIATION * self.random.f32());
        let step = (self.width + width) / 2.0 + gap;
        let wander = (self.random.f32() - 0.5) * WANDER_ARC;
        let heading = self.heading_over_lowest_terrain(wander, step);

        let rise = self.jump.height * (RISE_VARIATION * self.random.f32() - MAX_DROP);
        let radius = (self.radius() + rise)
            .max(self.highest_terrain_along(heading, step) + TERRAIN_CLEARANCE)
            .min(self.radius() + MAX_RISE * self.jump.height);
        self.top = self.planet.center + self.planet.up_at(self.top + heading * step) * radius;
        self.heading = heading;
        self.width = width;
    }

    fn heading_over_lowest_terrain(&self, wander: f32, step: f32) -> Vec3 {
        let up = self.up();
        let ahead = self
            .heading
            .reject_from_normalized(up)
            .normalize_or(up.any_orthonormal_vector());
        let terrain = |heading: &Vec3| self.highest_terrain_along(*heading, step);
        AVOIDANCE_TURNS
            .into_iter()
            .map(|turn| Quat::from_axis_angle(up, turn + wander) * ahead)
            .min_by(|a, b| terrain(a).total_cmp(&terrain(b)))
            .unwrap_or(self.heading)
    }

    /// In metres from the planet's centre.
    fn highest_terrain_along(&self, heading: Vec3, step: f32) -> f32 {
        let mut highest = self.radius() - IGNORED_TERRAIN_DEPTH;
        for steps in TERRAIN_PROBES {
            let ground = self
                .planet
                .surface_below(self.top + heading * step * steps, 0.0);
            highest = highest.max(ground.distance(self.planet.center));
        }
        highest
    }

    fn platform(&mut self, index: usize) -> Block {
        Block {
            center: self.top - self.up() * (PLATFORM_THICKNESS / 2.0),
            size: vec3(self.width, PLATFORM_THICKNESS, self.width),
            rotation: degrees_from_rotation(upright(self.up(), self.facing())),
            color: Color::hex(COLORS[index * COLORS.len() / PLATFORM_COUNT]),
            motion: self.motion(index),
            ..Block::default()
        }
    }

    /// The middle platform of a section spins, and those beside it bob. The goal's stays still.
    fn motion(&mut self, index: usize) -> Motion {
        let mut motion = Motion::default();
        if index < STATIC_PLATFORMS || index == PLATFORM_COUNT - 1 {
            return motion;
        }
        match index % SECTION_LENGTH {
            2 => motion.turn.y = SPIN_SPEED,
            1 | 3 => {
                motion.bob = BOB_HEIGHT * self.jump.height;
                motion.head_start = (self.random.f32() * MAX_BOB_HEAD_START).round();
            }
            _ => {}
        }
        motion
    }
}
