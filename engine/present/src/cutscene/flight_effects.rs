//! The light round a flight: the launcher that winds the scout up, the trail of stars, and the lines of speed.

use super::framing::flattened;
use crate::builder::SceneBuilder;
use crate::color::ACTIVE;
use crate::pyrotechnics::{FIRE_CORE, Stream};
use glam::{FloatExt, Quat, Vec3, vec3};
use std::f32::consts::TAU;

pub(super) const TRAIL_COLOR: Vec3 = vec3(0.35, 1.3, 1.1);

const RING_COUNT: u8 = 2;
/// In radians: how far the rings are tipped, and how far they turn in a second.
const RING_TILT: f32 = 0.9;
const RING_SPIN: f32 = 7.0;
const RING_GLOW: f32 = 2.0;

// In the hero's heights.
/// The radius of a ring as it appears, and once it is wound up.
const RING_RADII: [f32; 2] = [1.3, 1.0];
/// How far the launch throws each ring past the one before.
const RING_THROW: f32 = 3.0;
const MOTE_REACH: f32 = 2.5;
const STAR_RADIUS: f32 = 0.065;
const STAR_SPREAD: f32 = 0.4;
const COMET_RADIUS: f32 = 0.3;
const LIGHT_RANGE: f32 = 3.0;

// In metres.
/// The nearest and the farthest that lines of speed pass the hero.
const LINE_DISTANCES: [f32; 2] = [5.0, 12.0];
const LINE_TRAVEL: f32 = 40.0;
const LINE_LENGTH: f32 = 7.0;
const LINE_RADIUS: f32 = 0.035;

const MOTES: Stream = Stream::new(60.0, 0.5);
const STARS: Stream = Stream::new(60.0, 0.5);
const LINES: Stream = Stream::new(50.0, 0.45);

/// The hero, as the effects see them.
#[derive(Clone, Copy)]
pub(super) struct Flier {
    pub middle: Vec3,
    /// A unit vector.
    pub course: Vec3,
    /// In metres.
    pub height: f32,
    pub seconds: f32,
}

impl Flier {
    /// Rings close in and motes are drawn in as `wound` goes from 0 to 1, and the rings fly off as `thrown` does.
    pub fn draw_launcher(self, builder: &mut SceneBuilder<'_>, wound: f32, thrown: f32) {
        let torus = &builder.meshes.torus;
        let strength = wound * (1.0 - thrown);
        let size = Vec3::splat(self.height * RING_RADII[0].lerp(RING_RADII[1], wound));
        for index in (0..RING_COUNT).map(f32::from) {
            let turn = self.seconds * RING_SPIN + TAU * index / f32::from(RING_COUNT);
            let rotation = Quat::from_rotation_arc(Vec3::Y, self.course)
                * Quat::from_rotation_y(turn)
                * Quat::from_rotation_x(RING_TILT * (1.0 - thrown));
            let center = self.middle + self.course * self.height * RING_THROW * index * thrown;
            let ring = builder.add_mesh(torus, size, rotation, center, ACTIVE);
            ring.glow = RING_GLOW;
            ring.opacity = strength;
        }
        for mote in MOTES.at(self.seconds) {
            let offset = mote.scatter * MOTE_REACH * self.height * (1.0 - mote.progress);
            let radius = STAR_RADIUS * self.height * mote.progress * (1.0 - thrown);
            builder.add_glint(self.middle + offset, radius, TRAIL_COLOR, mote.age);
        }
        builder.add_light(self.middle, LIGHT_RANGE * self.height, ACTIVE * strength);
    }

    /// Stars that are shed over so many of the hero's heights behind.
    pub fn draw_stars(self, builder: &mut SceneBuilder<'_>, length: f32) {
        for star in STARS.at(self.seconds) {
            let behind = self.course * -(0.5 + length * star.progress);
            let offset = behind + star.scatter * STAR_SPREAD * star.progress.sqrt();
            let color = if star.scatter.x > 0.0 {
                FIRE_CORE
            } else {
                TRAIL_COLOR
            };
            let radius = STAR_RADIUS * self.height * (1.0 - star.progress);
            builder.add_glint(
                self.middle + offset * self.height,
                radius,
                color,
                TAU * star.age,
            );
        }
    }

    /// A tail of light, as it is seen from the ground.
    pub fn draw_comet(self, builder: &mut SceneBuilder<'_>, tail: Vec3) {
        builder.add_streak(self.middle, COMET_RADIUS * self.height, tail, TRAIL_COLOR);
    }

    pub fn draw_speed_lines(self, builder: &mut SceneBuilder<'_>) {
        for line in LINES.at(self.seconds) {
            let distance = LINE_DISTANCES[0].lerp(LINE_DISTANCES[1], line.scatter.x.abs());
            let ahead = LINE_TRAVEL * (1.0 - line.progress) - LINE_LENGTH;
            let position =
                self.middle + flattened(line.scatter, self.course) * distance + self.course * ahead;
            builder.add_streak(
                position,
                LINE_RADIUS * line.progress,
                self.course * LINE_LENGTH,
                Vec3::ONE,
            );
        }
    }
}
