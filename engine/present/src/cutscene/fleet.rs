//! The ending: the settlers' ships rise over the horizon, and come to rest in the sky over the cheering scout.

use super::captions::{Subtitle, TitleCard};
use super::framing::{EYE_CLEARANCE, above_ground, clear_share, flattened, look_at, turned};
use super::moment::Moment;
use super::puppet;
use super::script::{Jolt, Script, Shot, SoundCue, Sway, eased_over, share_of, slowing_over};
use crate::assemble::EXPEDITION_SUN;
use crate::builder::SceneBuilder;
use crate::objects::wreck::add_ship;
use crate::ship_meshes::SettlerShip::{self, Ark, Garden, Hauler};
use apsis_scene::{Camera, Particle};
use apsis_sim::{Landmark, LandmarkKind, State};
use glam::{Affine3A, FloatExt, Quat, Vec3, vec3};
use std::f32::consts::TAU;
use std::ops::Range;

// In seconds.
const FADE_IN: Range<f32> = 0.0..0.6;
const FLY_BY: Range<f32> = 4.4..7.4;
const CAPTION: Range<f32> = 1.6..7.2;
const CHEER: f32 = 8.0;
const TITLE: Range<f32> = 8.1..END;
const END: f32 = Moment::Fleet.natural_length();
const OPENING_OUT: Range<f32> = END - 0.6..END;
/// From a ship's coming out of its jump to its coming to rest.
const APPROACH_TIME: f32 = 9.0;
const JUMP_TIME: f32 = 0.3;
const RUMBLE_RISING: Range<f32> = 0.5..2.0;

/// A ship of the fleet.
struct Berth {
    ship: SettlerShip,
    /// In metres.
    length: f32,
    /// Where it comes to rest: metres right, up and back from the scout.
    place: Vec3,
    /// The second at which it comes out of its jump.
    arrives: f32,
}

const fn berth(ship: SettlerShip, length: f32, place: [f32; 3], arrives: f32) -> Berth {
    Berth {
        ship,
        length,
        place: Vec3::from_array(place),
        arrives,
    }
}

/// The flagship is first.
const BERTHS: [Berth; 8] = [
    berth(Ark, 165.0, [8.0, 72.0, -155.0], 0.3),
    berth(Hauler, 50.0, [-58.0, 20.0, -135.0], 0.0),
    berth(Garden, 80.0, [70.0, 14.0, -160.0], 0.7),
    berth(Garden, 70.0, [-120.0, 150.0, -215.0], 1.1),
    berth(Hauler, 46.0, [92.0, 88.0, -120.0], 1.5),
    berth(Hauler, 50.0, [-170.0, 70.0, -230.0], 2.2),
    berth(Ark, 90.0, [235.0, 95.0, -290.0], 2.6),
    berth(Garden, 56.0, [-40.0, 18.0, -300.0], 3.0),
];
/// The way that the ships fly, in the same axes: toward the scout and to the left.
const COURSE: Vec3 = vec3(-0.82, 0.0, 0.57);
/// A ship starts these metres back along its course, and these below the scout.
const APPROACH_LENGTH: f32 = 130.0;
const APPROACH_DEPTH: f32 = 105.0;
/// In radians: how far its bow is raised at rest and as it comes in, and its roll.
const PITCHES: [f32; 2] = [0.05, 0.4];
const ROLL: Sway = Sway::new(0.03, 0.37);
// In a ship's lengths.
const KEEL_CLEARANCE: f32 = 0.3;
const BOB: Sway = Sway::new(0.012, 0.5);
const JUMP_FLASH: Jolt = Jolt::new(0.5, 0.7);
const EXHAUST_START: f32 = 0.53;
const EXHAUST_RADIUS: f32 = 0.045;
/// At rest and as it comes in.
const EXHAUST_LENGTHS: [f32; 2] = [0.2, 0.5];
const EXHAUST_FLICKER: Sway = Sway::new(0.02, 23.0);
/// So that they read against a night sky.
const HULL_GLOW: f32 = 0.22;
/// The lamp that gives them form there: its place in the scout's axes, its range in metres, and its colour.
const KEY_LIGHT_PLACE: Vec3 = vec3(-140.0, 170.0, 20.0);
const KEY_LIGHT_RANGE: f32 = 700.0;
const KEY_LIGHT_COLOR: Vec3 = vec3(1.5, 1.15, 0.7);
const EXHAUST_COLOR: Vec3 = vec3(0.3, 1.3, 2.2);

// In the hero's heights, right, up and back from them.
const WATCHING_EYE: Vec3 = vec3(0.9, 0.6, 2.9);
const LAST_EYES: [Vec3; 2] = [vec3(0.3, 0.45, 2.9), vec3(0.15, 0.5, 3.9)];
/// In the flagship's lengths and axes.
const FLY_BY_EYES: [Vec3; 2] = [vec3(0.55, 0.26, -0.55), vec3(0.6, 0.42, 0.55)];
const FLY_BY_TARGET: Vec3 = vec3(0.0, -0.04, -0.12);
// In radians, each at the start and at the end of its shot.
const WATCHING_PITCHES: [f32; 2] = [0.02, 0.17];
const WATCHING_FOVS: [f32; 2] = [0.8, 0.95];
// In radians.
const FLY_BY_FOV: f32 = 1.0;
const LAST_PITCH: f32 = 0.27;
const LAST_FOV: f32 = 1.1;
/// The share of the air's density that is left.
const CLEARED_AIR: f32 = 0.35;
const RUMBLE: f32 = 0.1;
/// What room for a camera and the sun at its back are worth, against a ship that is in sight.
const ROOM_SCORE: f32 = 8.0;
const SUN_SCORE: f32 = 2.0;
/// The headings that are tried for an open sky.
const HEADINGS: u8 = 16;

pub(super) struct Fleet {
    state: State,
    /// From the scout's axes, at their feet.
    world_from_scout: Affine3A,
    /// The hero's, in metres.
    height: f32,
}

impl Fleet {
    pub fn new(won: &State) -> Self {
        let mut state = puppet::quiet_copy(won);
        let team = state.world.player().team;
        state.world.actors.retain(|actor| actor.team == team);
        puppet::ground_hero(&mut state);
        move_to_arena(&mut state);
        let body = state.world.player().pawn.body;
        let height = state.rules.feel.body.full_height();
        let frame = |index: u8| {
            let heading = turned(
                body.heading,
                body.up,
                TAU * f32::from(index) / f32::from(HEADINGS),
            );
            Affine3A::from_rotation_translation(
                Camera::orientation(heading, body.up, 0.0),
                body.feet,
            )
        };
        let scored = (0..HEADINGS)
            .map(frame)
            .map(|frame| (frame, view_score(&state, frame, height)));
        let best = scored.max_by(|a, b| a.1.total_cmp(&b.1));
        let world_from_scout = best.map_or(frame(0), |(frame, _)| frame);
        let heading = world_from_scout.transform_vector3(Vec3::NEG_Z);
        puppet::place(puppet::hero(&mut state), body.feet, body.up, heading);
        Self {
            state,
            world_from_scout,
            height,
        }
    }

    fn up(&self) -> Vec3 {
        self.world_from_scout.transform_vector3(Vec3::Y)
    }

    /// From the model of a ship, which is one unit long.
    fn world_from_ship(&self, berth: &Berth, seconds: f32) -> Affine3A {
        let left = 1.0 - share_of(berth.arrives..berth.arrives + APPROACH_TIME, seconds);
        let sway = seconds + berth.length;
        let sunk = (berth.place.y + APPROACH_DEPTH) * left.powi(4) - berth.length * BOB.at(sway);
        let place = berth.place - COURSE * APPROACH_LENGTH * left * left - Vec3::Y * sunk;
        let position = self.world_from_scout.transform_point3(place);
        let course = self.world_from_scout.transform_vector3(COURSE);
        let rotation =
            Camera::orientation(course, self.up(), PITCHES[0].lerp(PITCHES[1], left * left))
                * Quat::from_rotation_z(ROLL.at(sway));
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(berth.length),
            rotation,
            above_ground(&self.state.level, position, KEEL_CLEARANCE * berth.length),
        )
    }

    fn camera(&self, seconds: f32) -> Camera {
        let level = &self.state.level;
        if FLY_BY.contains(&seconds) {
            let flagship = self.world_from_ship(&BERTHS[0], seconds);
            let share = share_of(FLY_BY, seconds);
            let eye = flagship.transform_point3(FLY_BY_EYES[0].lerp(FLY_BY_EYES[1], share));
            let target = flagship.transform_point3(FLY_BY_TARGET);
            return look_at(
                above_ground(level, eye, EYE_CLEARANCE),
                target,
                self.up(),
                FLY_BY_FOV,
            );
        }
        let (offset, pitch, fov) = if seconds < FLY_BY.start {
            let share = eased_over(0.0..FLY_BY.start, seconds);
            let [pitch, fov] =
                [WATCHING_PITCHES, WATCHING_FOVS].map(|[start, end]| start.lerp(end, share));
            (WATCHING_EYE, pitch, fov)
        } else {
            let share = slowing_over(FLY_BY.end..END, seconds);
            (LAST_EYES[0].lerp(LAST_EYES[1], share), LAST_PITCH, LAST_FOV)
        };
        let eye = self.world_from_scout.transform_point3(offset * self.height);
        let ahead = self.world_from_scout.transform_vector3(Vec3::NEG_Z);
        Camera {
            eye: above_ground(level, eye, EYE_CLEARANCE),
            rotation: Camera::orientation(ahead, self.up(), pitch),
            fov,
            orthographic: None,
        }
    }
}

/// If the hero's planet has a hive, the ground before that is level and open, whereas the fight may have ended in its tunnel.
fn move_to_arena(state: &mut State) {
    let level = state.level.clone();
    let body = state.world.player().pawn.body;
    let Some(hive) = level.layout().landmark_of_kind(LandmarkKind::Hive) else {
        return;
    };
    let planet = level.planet_index(level.gravity_at(hive.position));
    if planet.is_some() && planet == level.planet_index(body.gravity) {
        let feet = level.ground_ahead_of(hive, Landmark::HIVE_ARENA);
        let up = level.up(feet);
        let hero = puppet::hero(state);
        hero.pawn.body.up = up;
        puppet::place(hero, feet, up, flattened(feet - hive.position, up));
    }
}

/// Higher for an open sky ahead, room for the camera on ground that does not rise behind, and the sun at its back.
fn view_score(state: &State, world_from_scout: Affine3A, height: f32) -> f32 {
    let at = |point: Vec3| world_from_scout.transform_point3(point);
    let time = state.world.tick.into();
    let head = at(Vec3::Y * height);
    let mut score = 0.0;
    for berth in &BERTHS {
        for place in [berth.place, berth.place.with_y(0.0)] {
            score += f32::from(clear_share(&state.level, head, at(place), time) == 1.0);
        }
    }
    for eye in [WATCHING_EYE, LAST_EYES[1]] {
        score += ROOM_SCORE * clear_share(&state.level, head, at(eye * height), time);
    }
    let behind = world_from_scout.transform_vector3(Vec3::Z);
    score + SUN_SCORE * behind.dot((EXPEDITION_SUN.center - head).normalize_or_zero())
}

impl Script for Fleet {
    fn shot(&self, seconds: f32, _: Camera) -> Shot {
        let staging = &self.state.level.layout().staging;
        let mut shot = Shot::new(self.state.clone(), self.camera(seconds));
        puppet::cheer(&mut shot.state, CHEER, seconds);
        shot.time.action = seconds;
        shot.captions.letterbox = 1.0 - eased_over(OPENING_OUT, seconds);
        shot.captions.card = TitleCard::titled(&staging.fleet_title).during(TITLE, seconds);
        shot.captions.subtitle = Subtitle::during(&staging.fleet_caption, CAPTION, seconds);
        shot.shake = RUMBLE * (eased_over(RUMBLE_RISING, seconds) - eased_over(FLY_BY, seconds));
        shot.blackout = 1.0 - eased_over(FADE_IN, seconds);
        shot
    }

    fn draw(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        // The sky clears, or haze would wash the ships out and a cloud could hide the flagship.
        builder.scene.look.clouds.on = false;
        if let Some(planet) = builder
            .scene
            .planets
            .first_mut()
            .filter(|_| !FLY_BY.contains(&seconds))
        {
            planet.atmosphere.density *= CLEARED_AIR;
        }
        for berth in BERTHS.iter().filter(|berth| seconds > berth.arrives) {
            // On a planet too large to hide it, it is seen to come out of its jump.
            let age = seconds - berth.arrives;
            let grown = eased_over(0.0..JUMP_TIME, age);
            let hull =
                self.world_from_ship(berth, seconds) * Affine3A::from_scale(Vec3::splat(grown));
            let flash = berth.length * JUMP_FLASH.after(age);
            builder.add_glint(hull.translation.into(), flash, EXHAUST_COLOR, seconds);
            let ship = add_ship(builder, builder.meshes.ships.settler(berth.ship), hull);
            ship.glow = HULL_GLOW;
            ship.casts_shadow = false;

            let thrust = 1.0 - share_of(0.0..APPROACH_TIME, age);
            let length =
                EXHAUST_LENGTHS[0].lerp(EXHAUST_LENGTHS[1], thrust) + EXHAUST_FLICKER.at(age);
            builder.scene.particles.push(Particle::spark(
                hull.transform_point3(Vec3::Z * EXHAUST_START),
                EXHAUST_RADIUS * berth.length * grown,
                hull.transform_vector3(Vec3::Z * length),
                EXHAUST_COLOR.extend(1.0),
            ));
        }
        let lamp = self.world_from_scout.transform_point3(KEY_LIGHT_PLACE);
        builder.add_light(lamp, KEY_LIGHT_RANGE, KEY_LIGHT_COLOR);
    }

    fn sounds(&self) -> Vec<SoundCue> {
        let arrivals = BERTHS.iter().step_by(2);
        let mut sounds: Vec<_> = arrivals
            .map(|berth| (berth.arrives, "ship-arrives"))
            .collect();
        sounds.extend([(FLY_BY.start, "ship-horn"), (CHEER, "victory")]);
        sounds
    }

    fn music(&self, _: f32) -> Option<&'static str> {
        Some("victory")
    }
}
