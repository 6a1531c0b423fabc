//! The particles of each move. They are the look's own emitters, reshaped, so that every look has them.

use crate::builder::SceneBuilder;
use crate::color::GOLD;
use crate::particles::{ParticleBurst, in_burst_color};
use apsis_scene::{Emitter, Particles};
use apsis_sim::{Event, EventKind, MoveKind};
use glam::{Vec3, vec3};

const WIND_COLOR: Vec3 = vec3(0.55, 0.75, 1.0);
const FRICTION_COLOR: Vec3 = vec3(1.0, 0.45, 0.1);

// Where a spray starts: right, up and forward from the feet. Up is in heights of the body, and the
// others are in its radii. In a wall move, forward is toward the wall.
const FEET: Vec3 = vec3(0.0, 0.05, 0.0);
const TOES: Vec3 = vec3(0.0, 0.05, 1.0);
const MIDDLE: Vec3 = vec3(0.0, 0.5, 0.0);
const HANDS: Vec3 = vec3(0.0, 0.72, 0.9);
const CROWN: Vec3 = vec3(0.0, 0.95, 0.9);
const WALL: Vec3 = vec3(0.0, 0.35, 0.9);
const LEFT_WINGTIP: Vec3 = vec3(-2.0, 0.55, 0.0);
const RIGHT_WINGTIP: Vec3 = vec3(2.0, 0.55, 0.0);

// Which way it goes, in the same axes.
const UP: Vec3 = Vec3::Y;
const DOWN: Vec3 = Vec3::NEG_Y;
const BACK: Vec3 = Vec3::NEG_Z;
const BACK_AND_UP: Vec3 = vec3(0.0, 0.6, -1.0);
const AHEAD_AND_UP: Vec3 = vec3(0.0, 0.7, 1.0);

/// The angle of a cone that is opened out flat, in degrees.
const RING: f32 = 88.0;

/// Emits an event's particles, if it is a move's. `burst` is the event's plain one.
pub(crate) fn draw(
    builder: &mut SceneBuilder<'_>,
    event: &Event,
    emitters: &Particles,
    burst: ParticleBurst,
) {
    let mut sprays = Sprays {
        builder,
        event,
        emitters,
        burst,
    };
    match event.kind {
        EventKind::MoveStarted(kind) => sprays.start(kind),
        EventKind::MoveContinued(kind) => sprays.go_on(kind),
        EventKind::Pounded => {
            sprays.emit(&sprays.dust(RING, 0.05), FEET, UP, 2.2);
            sprays.emit(&sprays.dust(70.0, 0.6), FEET, UP, 0.5);
            sprays.sparks(GOLD, 72.0, FEET, UP, 0.9);
        }
        _ => {}
    }
}

/// Emits the sprays of one event.
struct Sprays<'a, 'scene> {
    builder: &'a mut SceneBuilder<'scene>,
    event: &'a Event,
    emitters: &'a Particles,
    burst: ParticleBurst,
}

impl Sprays<'_, '_> {
    fn start(&mut self, kind: MoveKind) {
        let Particles {
            jump, wake, dash, ..
        } = self.emitters;
        match kind {
            MoveKind::Crouch => self.emit(&self.grit(RING), FEET, UP, 0.4),
            MoveKind::Slide => self.emit(&self.scuff(80.0), FEET, BACK_AND_UP, 0.7),
            MoveKind::Dive => self.emit(wake, Vec3::ZERO, UP, 2.0),
            MoveKind::Skid => self.emit(&self.scuff(50.0), TOES, AHEAD_AND_UP, 0.9),
            MoveKind::Glide => self.sparks(WIND_COLOR, RING, MIDDLE, UP, 0.4),
            MoveKind::WallSlide => self.emit(&self.grit(RING), WALL, BACK, 0.7),
            MoveKind::Climb => self.emit(&self.grit(RING), HANDS, BACK, 0.5),
            MoveKind::WallSwim => self.emit(wake, WALL, BACK, 2.0),
            MoveKind::LedgeGrab => self.emit(&self.grit(RING), HANDS, UP, 0.9),
            MoveKind::PullUp => self.emit(&self.grit(45.0), WALL, vec3(0.0, -1.0, -0.6), 0.6),
            MoveKind::GroundPound => {
                self.sparks(WIND_COLOR, RING, MIDDLE, vec3(1.0, 0.0, 0.7), 0.6);
            }
            MoveKind::Dash => self.emit(dash, MIDDLE, BACK, 1.0),
            // It is the plain jump, which has an event of its own.
            MoveKind::RunningJump => {}
            MoveKind::SecondJump => {
                self.emit(jump, FEET, UP, 1.4);
                self.sparks(WIND_COLOR, 25.0, FEET, UP, 0.4);
            }
            MoveKind::ThirdJump => {
                self.emit(jump, FEET, UP, 2.0);
                self.sparks(GOLD, 35.0, FEET, UP, 1.2);
            }
            MoveKind::Backflip => {
                self.emit(&self.dust(35.0, 0.7), TOES, AHEAD_AND_UP, 0.5);
                self.sparks(WIND_COLOR, 10.0, FEET, UP, 1.0);
            }
            MoveKind::LongJump => {
                self.emit(&self.dust(30.0, 0.7), FEET, BACK_AND_UP, 1.0);
                self.sparks(WIND_COLOR, 12.0, MIDDLE, Vec3::Z, 0.7);
            }
            MoveKind::SkidJump => {
                self.emit(jump, FEET, UP, 1.0);
                self.sparks(FRICTION_COLOR, 45.0, FEET, BACK_AND_UP, 0.8);
            }
            MoveKind::DashJump => {
                self.emit(jump, FEET, BACK_AND_UP, 1.5);
                self.sparks(FRICTION_COLOR, 15.0, MIDDLE, BACK, 1.0);
            }
            MoveKind::WallJump => {
                self.emit(jump, WALL, BACK, 1.2);
                self.sparks(WIND_COLOR, 40.0, WALL, BACK_AND_UP, 0.35);
            }
            MoveKind::Stomp => {
                self.emit(jump, FEET, UP, 0.6);
                self.sparks(GOLD, RING, FEET, UP, 0.8);
            }
        }
    }

    fn go_on(&mut self, kind: MoveKind) {
        let Particles { wake, dash, .. } = self.emitters;
        match kind {
            MoveKind::Dash => self.emit(dash, MIDDLE, BACK, 1.0),
            MoveKind::Slide => {
                self.emit(&self.scuff(80.0), FEET, BACK_AND_UP, 0.25);
                self.sparks(FRICTION_COLOR, 50.0, TOES, UP, 0.15);
            }
            MoveKind::Skid => self.emit(&self.scuff(50.0), TOES, AHEAD_AND_UP, 0.5),
            MoveKind::Glide => {
                self.sparks(WIND_COLOR, 8.0, LEFT_WINGTIP, BACK, 0.08);
                self.sparks(WIND_COLOR, 8.0, RIGHT_WINGTIP, BACK, 0.08);
            }
            MoveKind::WallSlide => {
                self.emit(&self.grit(50.0), TOES, vec3(0.0, 1.0, -0.5), 0.25);
                self.sparks(FRICTION_COLOR, 50.0, TOES, vec3(0.0, 1.0, -0.5), 0.15);
            }
            MoveKind::Climb => self.emit(&self.grit(70.0), TOES, DOWN, 0.2),
            MoveKind::WallSwim => {
                self.emit(wake, WALL, BACK, 0.8);
                self.emit(&resized(wake.clone(), 0.4), CROWN, UP, 1.5);
            }
            MoveKind::GroundPound => self.sparks(WIND_COLOR, 25.0, MIDDLE, UP, 0.4),
            _ => {}
        }
    }

    /// A landing's dust, in a cone of so many degrees.
    fn dust(&self, angle: f32, scatter: f32) -> Emitter {
        Emitter {
            angle,
            scatter,
            ..self.emitters.landing.clone()
        }
    }

    /// Dust that is low enough to leave a body on the ground in view.
    fn scuff(&self, angle: f32) -> Emitter {
        resized(self.dust(angle, 0.8), 0.55)
    }

    /// Finer than dust, and it falls.
    fn grit(&self, angle: f32) -> Emitter {
        let dust = resized(self.dust(angle, 0.6), 0.35);
        Emitter {
            speed: 0.7 * dust.speed,
            gravity: 6.0,
            ..dust
        }
    }

    /// A checkpoint's sparks, but brief, and in another colour.
    fn sparks(&mut self, color: Vec3, angle: f32, from: Vec3, toward: Vec3, strength: f32) {
        let sparks = &self.emitters.checkpoint;
        let emitter = in_burst_color(Emitter {
            angle,
            scatter: if angle == RING { 0.1 } else { sparks.scatter },
            life: 0.4 * sparks.life,
            ..resized(sparks.clone(), 0.7)
        });
        let team_color = std::mem::replace(&mut self.burst.color, color);
        self.emit(&emitter, from, toward, strength);
        self.burst.color = team_color;
    }

    fn emit(&mut self, emitter: &Emitter, from: Vec3, toward: Vec3, strength: f32) {
        let Event { up, direction, .. } = *self.event;
        let in_world =
            |local: Vec3| direction.cross(up) * local.x + up * local.y + direction * local.z;
        let capsule = self.builder.interpolated.feel().body;
        let size = vec3(capsule.radius, capsule.full_height(), capsule.radius);
        self.burst.seed = self.burst.seed.wrapping_add(1);
        let burst = ParticleBurst {
            position: self.event.position + in_world(from * size),
            direction: in_world(toward).normalize_or(up),
            strength,
            ..self.burst
        };
        self.builder.emit(emitter, &burst);
    }
}

fn resized(emitter: Emitter, factor: f32) -> Emitter {
    Emitter {
        size: factor * emitter.size,
        end_size: factor * emitter.end_size,
        ..emitter
    }
}
