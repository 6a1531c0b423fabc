//! The crash: the ship comes in burning over the system, strikes where its wreck stands, and throws the scout clear.

use super::captions::{Subtitle, TitleCard};
use super::framing::{
    CameraMove, Vantage, above_ground, flattened, look_at, turned, turned_toward,
};
use super::moment::Moment;
use super::puppet;
use super::script::{Jolt, Script, Shot, SoundCue, Sway, eased_over, share_of};
use crate::assemble::EXPEDITION_SUN;
use crate::builder::SceneBuilder;
use crate::objects::wreck;
use crate::planet_names::stage_planet;
use crate::pyrotechnics::{Blast, FIRE_LIGHT, Stream};
use apsis_scene::Camera;
use apsis_sim::{LandmarkKind, State};
use glam::{Affine3A, FloatExt, Quat, Vec3, vec3};
use std::f32::consts::{PI, TAU};
use std::ops::Range;

// In seconds.
const FADE_IN: Range<f32> = 0.0..0.9;
const IN_SPACE: Range<f32> = 0.0..4.4;
const TITLE: Range<f32> = 0.9..4.3;
const CAPTION: Range<f32> = 1.2..6.1;
const ENGINE_BLOWS: f32 = 2.3;
const STRIKE: f32 = 6.1;
const LURCHING: Range<f32> = ENGINE_BLOWS..2.8;
const LEVELLING: Range<f32> = 5.0..STRIKE;
const THROWN: Range<f32> = STRIKE..7.75;
const CLOSE_UP: Range<f32> = 7.45..END;
const PUSHING_UP: Range<f32> = 8.5..9.1;
const RISING: Range<f32> = 9.5..10.2;
const PLANET_CARD: Range<f32> = 8.3..11.5;
const TURNING: Range<f32> = 10.3..11.3;
const HAND_BACK: Range<f32> = 10.4..END;
const END: f32 = Moment::Crash.natural_length();

/// The radius that stands in for a planet's in a flat level, in metres.
const FLAT_RADIUS: f32 = 60.0;
/// In radii, the ship's distance from the planet's centre at the start and the end of the first shot.
const SPACE_DISTANCES: [f32; 2] = [4.0, 2.5];

// These are in the metres of the ship's model.
/// In the first shot the eye moves between these, which are right, up and back from the ship's course.
const SPACE_EYES: [Vec3; 2] = [vec3(14.0, 2.5, 9.0), vec3(9.0, 5.0, 19.0)];
/// And it looks at a point this far ahead of the ship.
const SPACE_LEADS: [f32; 2] = [2.0, 11.0];
const FALL_SPEED: f32 = 62.0;
/// The height that it loses for each metre over the ground.
const FALL_SLOPE: f32 = 0.5;
const HULL_HEIGHT: f32 = 1.4;
const WITNESS_DISTANCE: f32 = 21.0;
const WITNESS_SUBJECT_HEIGHT: f32 = 5.0;
const BLAST_SIZE: f32 = 4.4;
const ENGINE_BLAST_SIZE: f32 = 1.5;
const BURNING_WING: Vec3 = vec3(-3.3, -0.2, 2.2);
const BURNING_TAIL: Vec3 = vec3(0.3, 0.5, 4.2);
/// The size of the wing's fire, before its engine blows and after. The tail's is 1.
const WING_FIRE_SIZES: [f32; 2] = [0.4, 0.95];
const TRAIL_SPEED: f32 = 26.0;
/// For a fire of size 1.
const SMOKE_RADIUS: f32 = 2.0;
const SMOKE_SPREAD: f32 = 2.8;
const FLAME_RADIUS: f32 = 1.0;
const FLAME_LENGTH: f32 = 1.4;
const FIRE_LIGHT_RANGE: f32 = 7.0;
const SMOKE: Stream = Stream::new(40.0, 1.9);
const FLAMES: Stream = Stream::new(48.0, 0.19);

// In the hero's heights.
const THROW_HEIGHT: f32 = 4.5;
const LYING_HEIGHT: f32 = 0.2;
const CLOSE_UP_DISTANCE: f32 = 3.1;
const CLOSE_UP_HEIGHT: f32 = 0.6;
const DUST_SIZE: f32 = 0.5;
/// The radians that a sprawled figure is tipped forward to lie flat, and its somersaults on the way.
const LYING_TILT: f32 = 1.25;
const SOMERSAULTS: f32 = 2.0;
/// The strides in which the scout turns round, and their pace in metres a second.
const TURNING_STRIDES: f32 = 2.0;
const TURNING_PACE: f32 = 2.0;

// In radians.
const ROLL: Sway = Sway::new(0.25, 2.3);
const YAW: Sway = Sway::new(0.06, 3.1);
const LURCH: f32 = 0.55;
const SPACE_FOV: f32 = 0.95;
/// How far the witness stands under its subject, and how far round from the wreck's line the close-up does.
const WITNESS_DIP: f32 = 0.2;
const CLOSE_UP_TURN: f32 = 0.4;

const WITNESS_MOVE: CameraMove = CameraMove {
    drift: [0.0; 2],
    dolly: [1.0; 2],
    fov: [0.3, 1.0],
};
const CLOSE_UP_MOVE: CameraMove = CameraMove {
    drift: [0.15, -0.15],
    dolly: [1.0, 0.85],
    fov: [0.9; 2],
};
/// The share of the way from the ship to the wreck's place that the witness aims, as the ship appears and as it strikes.
const WITNESS_LEADS: [f32; 2] = [0.12, 0.85];
/// The same, from the scout to the wreck in the close-up.
const CLOSE_UP_LEAD: f32 = 0.06;
/// The weight of the way to the sun, against that out of the system, in the way that the ship comes from.
const SUNWARD_WEIGHT: f32 = 0.8;

const RATTLE: f32 = 0.1;
const ENGINE_SHAKE: Jolt = Jolt::new(0.6, 0.7);
const STRIKE_SHAKE: Jolt = Jolt::new(1.6, 1.2);
const STRIKE_FLASH: Jolt = Jolt::new(0.5, 0.22);

pub(super) struct Crash {
    state: State,
    /// Where the ship's middle strikes, and its level heading there.
    impact: Vec3,
    heading: Vec3,
    up: Vec3,
    /// Of the ship's model.
    scale: f32,
    /// The planet's centre, and the offset from that to the ship in the first shot for each radius of distance.
    center: Vec3,
    outward: Vec3,
    witness: Vantage,
    close_up: Vantage,
    /// The level direction in which the scout is thrown.
    thrown: Vec3,
    planet_card: TitleCard,
}

/// The ship at an instant.
struct Flying {
    position: Vec3,
    /// Of its course, which it rolls about.
    course: Quat,
}

impl Crash {
    /// `None` if the level has no wreck.
    pub fn new(state: &State) -> Option<Self> {
        let level = &state.level;
        let landmark = level.layout().landmark_of_kind(LandmarkKind::Wreck)?;
        let scale = wreck::scale_of(landmark);
        let upright = level.orientation_at(landmark.position, landmark.facing);
        let (up, heading) = (upright * Vec3::Y, upright * Vec3::NEG_Z);
        let hero = &state.world.player().pawn.body;
        let height = state.rules.feel.body.full_height();
        let thrown = flattened(hero.feet - landmark.position, hero.up);
        let side = heading.cross(up) * heading.cross(up).dot(thrown).signum();
        let witness = Vantage {
            subject: landmark.position + up * WITNESS_SUBJECT_HEIGHT * scale,
            up,
            offset: ((heading + side).normalize() - up * WITNESS_DIP) * WITNESS_DISTANCE * scale,
        };
        let close_up = Vantage {
            subject: hero.feet + hero.up * height * CLOSE_UP_HEIGHT,
            up: hero.up,
            offset: turned(thrown, hero.up, CLOSE_UP_TURN) * CLOSE_UP_DISTANCE * height,
        };
        let (center, outward) = match stage_planet(state) {
            Some(index) => way_in(state, index),
            None => (landmark.position, (up - heading).normalize() * FLAT_RADIUS),
        };
        Some(Self {
            state: puppet::quiet_copy(state),
            impact: landmark.position + up * HULL_HEIGHT * scale,
            heading,
            up,
            scale,
            center,
            outward,
            witness: witness.cleared(level, 0.0),
            close_up: close_up.cleared(level, 0.0),
            thrown,
            planet_card: TitleCard::of_planet(state),
        })
    }

    fn ship(&self, seconds: f32) -> Flying {
        if seconds < IN_SPACE.end {
            let [far, near] = SPACE_DISTANCES;
            let position = self.center + self.outward * far.lerp(near, share_of(IN_SPACE, seconds));
            let course = look_at(position, self.center, Vec3::Y, 1.0).rotation;
            return Flying { position, course };
        }
        let back = (self.up * FALL_SLOPE - self.heading).normalize();
        let position = self.impact + back * FALL_SPEED * self.scale * (STRIKE - seconds).max(0.0);
        Flying {
            position: above_ground(&self.state.level, position, HULL_HEIGHT * self.scale),
            course: look_at(back, Vec3::ZERO, self.up, 1.0).rotation,
        }
    }

    fn camera(&self, seconds: f32) -> Camera {
        let level = &self.state.level;
        let ship = self.ship(seconds);
        if seconds < IN_SPACE.end {
            let share = eased_over(IN_SPACE, seconds);
            let at = |offset: Vec3| ship.position + ship.course * offset * self.scale;
            let eye = at(SPACE_EYES[0].lerp(SPACE_EYES[1], share));
            let target = at(Vec3::NEG_Z * SPACE_LEADS[0].lerp(SPACE_LEADS[1], share));
            return look_at(eye, target, ship.course * Vec3::Y, SPACE_FOV);
        }
        if seconds < CLOSE_UP.start {
            let share = eased_over(IN_SPACE.end..STRIKE, seconds);
            let lead = WITNESS_LEADS[0].lerp(WITNESS_LEADS[1], share);
            let target = ship.position.lerp(self.witness.subject, lead);
            return self.witness.film(level, WITNESS_MOVE, share, target);
        }
        let target = self.close_up.subject.lerp(self.impact, CLOSE_UP_LEAD);
        self.close_up
            .film(level, CLOSE_UP_MOVE, share_of(CLOSE_UP, seconds), target)
    }

    fn pose_hero(&self, state: &mut State, seconds: f32) {
        let body = self.state.world.player().pawn.body;
        let height = state.rules.feel.body.full_height();
        let hero = puppet::hero(state);
        if seconds < STRIKE {
            // In the cockpit, out of sight.
            let ship = self.ship(seconds);
            let axis = ship.course * Vec3::NEG_Z;
            puppet::place(hero, ship.position, axis, ship.course * Vec3::NEG_Y);
            hero.gait.airborne = 1.0;
            return;
        }
        let flight = share_of(THROWN, seconds);
        let lying = 1.0 - eased_over(PUSHING_UP, seconds);
        let turn = eased_over(TURNING, seconds);
        let heading = turned_toward(self.thrown, body.heading, body.up, turn);
        let angle = LYING_TILT * lying + TAU * SOMERSAULTS * (flight - 1.0);
        let tilt = Quat::from_axis_angle(body.up.cross(heading), angle);
        let resting = body.feet + body.up * height * 0.5.lerp(LYING_HEIGHT, lying);
        let arc = body.up * height * THROW_HEIGHT * 4.0 * flight * (1.0 - flight);
        let middle = self.impact.lerp(resting, flight) + arc;
        let axis = tilt * body.axis;
        puppet::place(hero, middle - axis * height / 2.0, axis, tilt * heading);
        puppet::sprawl(hero, lying);
        puppet::kneel(hero, (1.0 - lying) * (1.0 - eased_over(RISING, seconds)));
        hero.gait.airborne = f32::from(flight < 1.0);
        hero.gait.pace = TURNING_PACE * (PI * turn).sin();
        hero.gait.stride = (TURNING_STRIDES * turn).fract();
    }

    fn draw_ship(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        let ship = self.ship(seconds);
        let lurch = eased_over(LURCHING, seconds);
        let roll = ROLL.at(seconds) - LURCH * (lurch - eased_over(LEVELLING, seconds));
        let wobble = Quat::from_rotation_y(YAW.at(seconds)) * Quat::from_rotation_z(roll);
        let scale = Vec3::splat(self.scale);
        let hull =
            Affine3A::from_scale_rotation_translation(scale, ship.course * wobble, ship.position);
        wreck::add_ship(builder, &builder.meshes.ships.scout, hull);

        let back = ship.course * Vec3::Z * self.scale;
        let wing_fire = WING_FIRE_SIZES[0].lerp(WING_FIRE_SIZES[1], lurch);
        for (fire, size) in [(BURNING_TAIL, 1.0), (BURNING_WING, wing_fire)] {
            let source = hull.transform_point3(fire);
            // Each fire has a clock of its own.
            let time = seconds + fire.z;
            let metres = size * self.scale;
            for puff in SMOKE.at(time) {
                let spread = puff.scatter * metres * SMOKE_SPREAD * puff.progress.sqrt();
                let position = source + back * (FLAME_LENGTH + TRAIL_SPEED * puff.age) + spread;
                builder.add_smoke(position, SMOKE_RADIUS * metres, &puff);
            }
            for flame in FLAMES.at(time) {
                let position =
                    source + back * TRAIL_SPEED * flame.age + flame.scatter * metres / 2.0;
                builder.add_flame(
                    position,
                    FLAME_RADIUS * metres,
                    back * FLAME_LENGTH * size,
                    &flame,
                );
            }
            builder.add_light(source, FIRE_LIGHT_RANGE * metres, FIRE_LIGHT);
        }
        let age = seconds - ENGINE_BLOWS;
        let left_behind = back * TRAIL_SPEED * age * age / 2.0;
        let blown = Blast {
            position: hull.transform_point3(BURNING_WING) + left_behind,
            up: ship.course * Vec3::Z,
            size: ENGINE_BLAST_SIZE * self.scale,
            age,
        };
        if seconds < IN_SPACE.end {
            blown.explode(builder);
            builder.add_fill_light(ship.position, 1.0);
        }
    }
}

/// A planet's centre, and the way out from it, one radius long, from which it is sunlit with the other planets beyond.
fn way_in(state: &State, index: usize) -> (Vec3, Vec3) {
    let planets = state.level.planets();
    let center = planets[index].center;
    let outward: Vec3 = planets.iter().map(|other| center - other.center).sum();
    let sunward = (EXPEDITION_SUN.center - center).normalize_or(Vec3::Y);
    let direction = (outward.normalize_or_zero() + sunward * SUNWARD_WEIGHT).normalize_or(Vec3::X);
    let radius = planets[index].outer_radius().max(FLAT_RADIUS / 2.0);
    (center, direction * radius)
}

impl Script for Crash {
    fn shot(&self, seconds: f32, _: Camera) -> Shot {
        let staging = &self.state.level.layout().staging;
        let mut shot = Shot::new(self.state.clone(), self.camera(seconds));
        self.pose_hero(&mut shot.state, seconds);
        shot.time.wreck_age = seconds - STRIKE;
        let opening = TitleCard::titled(&staging.crash_title).during(TITLE, seconds);
        shot.captions.card = opening.or(self.planet_card.during(PLANET_CARD, seconds));
        shot.captions.subtitle = Subtitle::during(&staging.crash_caption, CAPTION, seconds);
        shot.hand_back = eased_over(HAND_BACK, seconds);
        shot.shake = RATTLE * f32::from(seconds < IN_SPACE.end)
            + ENGINE_SHAKE.after(seconds - ENGINE_BLOWS)
            + STRIKE_SHAKE.after(seconds - STRIKE);
        shot.flash = STRIKE_FLASH.after(seconds - STRIKE);
        shot.blackout = 1.0 - eased_over(FADE_IN, seconds);
        shot
    }

    fn draw(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        if seconds < STRIKE {
            self.draw_ship(builder, seconds);
            return;
        }
        let strike = Blast {
            position: self.impact,
            up: self.up,
            size: BLAST_SIZE * self.scale,
            age: seconds - STRIKE,
        };
        strike.raise_dust(builder);
        strike.explode(builder);
        let body = &self.state.world.player().pawn.body;
        let size = DUST_SIZE * self.state.rules.feel.body.full_height();
        Blast::underfoot(body, size, seconds - THROWN.end).raise_dust(builder);
    }

    fn sounds(&self) -> Vec<SoundCue> {
        vec![
            (0.0, "ship-burning"),
            (0.5, "ship-alarm"),
            (1.4, "ship-alarm"),
            (1.6, "ship-burning"),
            (ENGINE_BLOWS, "explosion"),
            (2.8, "ship-alarm"),
            (3.1, "ship-burning"),
            (3.4, "ship-alarm"),
            (IN_SPACE.end, "ship-falling"),
            (STRIKE, "ship-crash"),
            (THROWN.end, "landing"),
            (PLANET_CARD.start, "title-card"),
            (RISING.start, "pull-up"),
        ]
    }

    fn music(&self, seconds: f32) -> Option<&'static str> {
        (seconds < STRIKE).then_some("omen")
    }
}
