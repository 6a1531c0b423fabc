//! The finish of a course: the hero twirls to a stand under the goal and cheers, and the camera swings round to see it.

use super::framing::{Vantage, clear_share, flattened, look_at, swing, turned, turned_toward};
use super::moment::Moment;
use super::puppet;
use super::script::{Script, Shot, SoundCue, Sway, eased_over, share_of, slowing_over};
use crate::audio_cues;
use crate::builder::SceneBuilder;
use crate::color::GOLD;
use crate::pyrotechnics::{Blast, FIRE_CORE, Stream};
use apsis_scene::Camera;
use apsis_sim::{State, TICK};
use glam::{FloatExt, Quat, Vec3};
use std::f32::consts::{PI, TAU};
use std::ops::Range;

// In seconds.
const LEAP: Range<f32> = 0.0..0.7;
const SWING: Range<f32> = 0.0..Moment::Finish.natural_length();

/// Metres under the goal within which the hero finds a floor to stand on.
const MAX_DROP: f32 = 6.0;
/// The least cosine of that floor's slope.
const MIN_FLOOR_COSINE: f32 = 0.7;
/// Under this speed in metres a second, a hero who is on the ground stays where they are.
const AT_REST: f32 = 0.5;
/// Radians round from straight behind to where the camera would best end, from which it looks back at the course.
const TURN: f32 = 2.3;
const SWAY: Sway = Sway::new(0.13, 0.45);
/// In radians: the widest that the view gets where there is no room to stand back.
const MAX_FOV: f32 = 1.6;
/// Metres that the eye keeps from a wall.
const WALL_CLEARANCE: f32 = 0.3;

// In the hero's heights.
const LEAP_HEIGHT: f32 = 0.55;
const CHEST_HEIGHT: f32 = 0.7;
const SUBJECT_HEIGHT: f32 = 0.92;
const DISTANCE: f32 = 3.0;
const EYE_RISE: f32 = 0.55;
/// Half of what the view takes in.
const HALF_VIEW: f32 = 1.4;
const DISC_RADIUS: f32 = 0.65;
const DISC_THICKNESS: f32 = 0.01;
const DUST_SIZE: f32 = 0.3;
/// Glints fall from this height, between these distances from the hero.
const GLINT_HEIGHT: f32 = 2.1;
const GLINT_DISTANCES: [f32; 2] = [0.55, 1.05];
const GLINT_RADIUS: f32 = 0.055;

const GLINTS: Stream = Stream::new(14.0, 1.6);
const FILL_LIGHT: f32 = 0.35;

pub(super) struct Finish {
    state: State,
    /// Where the hero comes to stand, as the goal then stood.
    podium: Vec3,
    /// With no floor there, they stand on a disc of light.
    has_floor: bool,
    /// Its subject is the hero's chest.
    vantage: Vantage,
    /// The hero's, in metres.
    height: f32,
}

impl Finish {
    /// `None` if the level has no goal.
    pub fn new(won: &State) -> Option<Self> {
        let level = won.standing_level();
        let time = won.world.tick.into();
        let goal = level.goal_center(time)?;
        let body = &won.world.player().pawn.body;
        let height = won.rules.feel.body.full_height();
        let is_carried = level
            .layout()
            .goal
            .as_ref()
            .is_some_and(|goal| !goal.attached_to.is_empty());
        let floor = level
            .cast_ray(goal, -body.up, MAX_DROP, time)
            .filter(|hit| {
                hit.distance > 0.0
                    && hit.normal.dot(body.up) > MIN_FLOOR_COSINE
                    && (is_carried || !level.is_moving(hit.solid))
                    && level.depth_under_sea(hit.point) <= 0.0
            });
        let is_at_rest = body.ground.is_some() && body.ground_velocity.length() < AT_REST;
        let podium = match floor {
            Some(hit) if !is_at_rest => hit.point,
            _ => body.feet,
        };
        let behind = -flattened(body.heading, body.up);
        let vantage = Vantage {
            subject: podium + body.up * height * CHEST_HEIGHT,
            up: body.up,
            offset: (turned(behind, body.up, TURN) * DISTANCE + body.up * EYE_RISE) * height,
        };
        let mut state = won.clone();
        state.world.projectiles.clear();
        Some(Self {
            state,
            podium,
            has_floor: floor.is_some() || body.ground.is_some(),
            vantage: vantage.cleared(&level, time),
            height,
        })
    }

    /// The time in ticks.
    fn ticks_at(&self, seconds: f32) -> f64 {
        f64::from(self.state.world.tick) + f64::from(seconds / TICK)
    }

    /// The hero's feet, but for the height of the leap. They go with a goal that a platform carries.
    fn feet_at(&self, seconds: f32) -> Vec3 {
        let goal = |seconds| {
            self.state
                .level
                .goal_center(self.ticks_at(seconds))
                .unwrap_or_default()
        };
        let start = self.state.world.player().pawn.body.feet;
        let landed = slowing_over(LEAP, seconds);
        start.lerp(self.podium, landed) + goal(seconds) - goal(0.0)
    }

    fn camera(&self, seconds: f32, first: Camera) -> Camera {
        let level = self.state.standing_level();
        let up = self.vantage.up;
        let feet = self.feet_at(seconds);
        let chest = feet + up * self.height * CHEST_HEIGHT;
        let within_walls = |eye: Vec3| {
            let (direction, length) = (eye - chest).normalize_and_length();
            let reach = length + WALL_CLEARANCE;
            let clear = reach
                * clear_share(
                    &level,
                    chest,
                    chest + direction * reach,
                    self.ticks_at(seconds),
                );
            chest + direction * (clear - WALL_CLEARANCE).max(0.0)
        };
        let sway = SWAY.at(seconds);
        let eye = within_walls(chest + turned(self.vantage.offset, up, sway));
        let subject = feet + up * self.height * SUBJECT_HEIGHT;
        let fov = 2.0 * (self.height * HALF_VIEW).atan2(eye.distance(subject));
        let last = look_at(eye, subject, up, fov.min(MAX_FOV));

        let start = Camera {
            eye: first.eye + feet - self.state.world.player().pawn.body.feet,
            ..first
        };
        // From inside the helmet it backs out before it has turned far.
        let out = slowing_over(LEAP, seconds);
        let short = (DISTANCE * self.height - start.eye.distance(chest)).max(0.0);
        let start = Camera {
            eye: start.eye - flattened(start.forward(), up) * short * out,
            ..start
        };
        let camera = swing(start, last, feet, up, eased_over(SWING, seconds));
        Camera {
            eye: within_walls(camera.eye),
            ..camera
        }
    }
}

impl Script for Finish {
    fn shot(&self, seconds: f32, first_camera: Camera) -> Shot {
        let mut shot = Shot::new(self.state.clone(), self.camera(seconds, first_camera));
        shot.captions.letterbox = 0.0;
        shot.time.action = seconds;
        let up = self.vantage.up;
        let leap = share_of(LEAP, seconds);
        let twirl = eased_over(LEAP, seconds);
        let hero = puppet::hero(&mut shot.state);
        // The pose of a win turns round to face whatever is behind the figure.
        let facing = turned_toward(
            hero.gait.facing,
            -flattened(self.vantage.offset, up),
            up,
            twirl,
        );
        let feet =
            self.feet_at(seconds) + up * self.height * LEAP_HEIGHT * 4.0 * leap * (1.0 - leap);
        puppet::place(hero, feet, up, turned(facing, up, TAU * twirl));
        let in_air = (4.0 * leap * (1.0 - leap)).sqrt();
        hero.gait.airborne = in_air;
        puppet::sprawl(hero, in_air);
        shot
    }

    fn draw(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        let up = self.vantage.up;
        let feet = self.feet_at(seconds);
        if self.has_floor {
            let landing = Blast {
                position: feet,
                up,
                size: DUST_SIZE * self.height,
                age: seconds - LEAP.end,
            };
            landing.raise_dust(builder);
        } else {
            let radius = self.height * DISC_RADIUS * eased_over(LEAP, seconds);
            let upright = Quat::from_rotation_arc(Vec3::Y, up);
            let meshes = builder.meshes;
            builder
                .add_mesh(&meshes.torus, Vec3::splat(radius), upright, feet, GOLD)
                .glow = 2.0;
            let size = Vec3::new(radius, DISC_THICKNESS * self.height, radius);
            let disc = builder.add_mesh(&meshes.cylinder, size, upright, feet, GOLD);
            disc.glow = 1.0;
            disc.opacity = 0.5;
        }
        let shown = eased_over(SWING, seconds);
        for glint in GLINTS.at(seconds) {
            let distance = GLINT_DISTANCES[0].lerp(GLINT_DISTANCES[1], glint.scatter.y.abs());
            let offset = flattened(glint.scatter, up) * distance
                + up * GLINT_HEIGHT * (1.0 - glint.progress);
            let radius = GLINT_RADIUS * self.height * shown * (PI * glint.progress).sin();
            builder.add_glint(feet + offset * self.height, radius, FIRE_CORE, glint.age);
        }
        builder.add_fill_light(feet + up * self.height * CHEST_HEIGHT, FILL_LIGHT * shown);
    }

    fn sounds(&self) -> Vec<SoundCue> {
        vec![(LEAP.end, "star-caught")]
    }

    fn music(&self, _: f32) -> Option<&'static str> {
        Some(audio_cues::music(&self.state))
    }
}
