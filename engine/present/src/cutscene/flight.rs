//! The flight: the teleporter winds the scout up and launches them, along an arc to the next planet.

use super::captions::TitleCard;
use super::flight_effects::{Flier, TRAIL_COLOR};
use super::flight_path::FlightPath;
use super::framing::{CameraMove, Vantage, flattened, look_at, turned, turned_toward};
use super::moment::Moment;
use super::puppet;
use super::script::{Jolt, Script, Shot, SoundCue, eased_over, share_of, slowing_over};
use crate::builder::SceneBuilder;
use crate::planet_names::stage_planet;
use crate::pyrotechnics::Blast;
use apsis_scene::Camera;
use apsis_sim::State;
use glam::{FloatExt, Quat, Vec3, vec3};
use std::f32::consts::TAU;
use std::ops::Range;

// In seconds.
const WINDING_UP: Range<f32> = 0.0..1.0;
const FLOATING_UP: Range<f32> = 0.0..0.6;
const LIFT_OFF: Range<f32> = WINDING_UP.end..1.7;
const CRUISE: Range<f32> = LIFT_OFF.end..6.9;
const DESCENT: Range<f32> = CRUISE.end..7.4;
const SPREADING_ARMS: Range<f32> = 2.3..2.9;
const ROLLS: [Range<f32>; 2] = [LIFT_OFF.start..SPREADING_ARMS.end, 5.3..6.3];
const PLANET_CARD: Range<f32> = 3.0..6.8;
const WIND_RISES: f32 = 6.2;
const RISING: Range<f32> = 7.9..8.4;
const HAND_BACK: Range<f32> = 7.8..Moment::Flight.natural_length();

/// The metres of the lift-off and of the descent, and the most of a short path that either takes.
const END_STRETCHES: [f32; 2] = [22.0, 11.0];
const MAX_END_SHARE: f32 = 0.12;
/// Over 1, the lift-off gathers speed.
const LIFT_OFF_POWER: f32 = 1.6;
/// The share of the cruise's pace that eases in and out.
const CRUISE_EASING: f32 = 0.55;
/// A teleporter within this many metres is the one that launches.
const PAD_REACH: f32 = 6.0;
const WIND_UP_TURNS: f32 = 3.0;
/// Radians that lay the streamlined pose along the path, and the soaring one, which leans by itself.
const CRUISING_TILTS: [f32; 2] = [1.3, 0.0];

// In the hero's heights.
const HOVER_HEIGHT: f32 = 0.6;
/// Of the two cameras on the ground: how far they stand off, and how far over their subject.
const PAD_CAMERA: [f32; 2] = [4.2, 0.2];
const LANDING_CAMERA: [f32; 2] = [3.4, 0.1];
/// In the cruise the eye moves between these, which are right, up and back from the hero. They leave
/// the middle of the picture to the planet, and its left to the card.
const CHASE_OFFSETS: [Vec3; 2] = [vec3(-0.7, 0.45, 2.2), vec3(-1.2, 0.4, 2.6)];
/// The trail of stars, as it is seen from the ground and by the chase camera.
const TRAIL_LENGTHS: [f32; 2] = [6.0, 2.2];
const DUST_SIZE: f32 = 0.75;

/// A teleporter has three horns, and the camera looks in between two of them, the first of which are at -Z.
const PAD_GAPS: [f32; 3] = [0.0, TAU / 3.0, -TAU / 3.0];
const PAD_MOVE: CameraMove = CameraMove {
    drift: [-0.08, 0.08],
    dolly: [1.0, 0.85],
    fov: [0.8, 1.0],
};
const LANDING_MOVE: CameraMove = CameraMove {
    drift: [0.0, 0.1],
    dolly: [1.0, 0.95],
    fov: [1.1, 0.9],
};
/// Radians round from straight ahead of the hero.
const LANDING_TURN: f32 = 1.0;
/// The share of the hero's climb and of their descent that the cameras on the ground follow.
const TILT_SHARES: [f32; 2] = [0.8, 0.45];
/// In radians.
const CHASE_FOV: f32 = 1.05;
const CHASE_FOV_KICK: Jolt = Jolt::new(0.25, 1.5);
/// How much the chase camera looks to the next planet, against along the path.
const PLANET_PULL: f32 = 2.2;
/// That pull sets in between these cosines, so that the path alone leads while the planet is behind the hero.
const PULL_COSINES: Range<f32> = -0.5..0.7;
/// The chase camera's rotation is worked out at this many steps. In each it rolls at most this share
/// of the way to having the arrival at the top of the planet.
const CHASE_STEPS: u16 = 160;
const ROLL_SHARE: f32 = 0.022;

const LAUNCH_SHAKE: Jolt = Jolt::new(0.8, 0.6);
const LANDING_SHAKE: Jolt = Jolt::new(1.0, 0.5);
const LAUNCH_FLASH: Jolt = Jolt::new(0.08, 0.2);
/// In the hero's heights.
const GLINT: Jolt = Jolt::new(1.1, 0.3);

pub(super) struct Flight {
    before: State,
    after: State,
    path: FlightPath,
    /// The ground that the hero leaves.
    pad: Vec3,
    pad_camera: Vantage,
    landing_camera: Vantage,
    chase_rotations: Vec<Quat>,
    /// The hero's, in metres.
    height: f32,
    card: TitleCard,
}

impl Flight {
    /// `None` unless the two stages are on different planets.
    pub fn new(before: &State, after: &State) -> Option<Self> {
        let planets = after.level.planets();
        let from = planets.get(stage_planet(before)?)?.center;
        let to = planets.get(stage_planet(after)?)?.center;
        if from == to {
            return None;
        }
        let height = after.rules.feel.body.full_height();
        let feet = before.world.player().pawn.body.feet;
        let mut pads = before
            .level
            .layout()
            .teleporters
            .iter()
            .map(|pad| pad.position);
        let pad = pads
            .find(|pad| pad.distance(feet) < PAD_REACH)
            .unwrap_or(feet);
        let up = before.level.up(pad);
        let landed = &after.world.player().pawn.body;
        let ends = [pad + up * height * HOVER_HEIGHT, landed.feet];
        let path = FlightPath::new(&after.level, ends, [from, to]);

        // The camera stands behind the launch, so as to have the next planet in its sky.
        let away = flattened(pad - to, up);
        let first_gap = before.level.orientation_at(pad, 0.0) * Vec3::NEG_Z;
        let gaps = PAD_GAPS.map(|turn| turned(first_gap, up, turn)).into_iter();
        let gap = gaps.max_by(|a, b| a.dot(away).total_cmp(&b.dot(away)))?;
        let pad_camera = Vantage {
            subject: pad + up * height,
            up,
            offset: (gap * PAD_CAMERA[0] + up * PAD_CAMERA[1]) * height,
        };
        let side = turned(landed.heading, landed.up, LANDING_TURN);
        let landing_camera = Vantage {
            subject: landed.feet + landed.up * height / 2.0,
            up: landed.up,
            offset: (side * LANDING_CAMERA[0] + landed.up * LANDING_CAMERA[1]) * height,
        };
        let mut flight = Self {
            before: puppet::quiet_copy(before),
            after: puppet::quiet_copy(after),
            path,
            pad,
            pad_camera: pad_camera.cleared_by(&PAD_GAPS, &before.level, 0.0),
            landing_camera: landing_camera.cleared(&after.level, 0.0),
            chase_rotations: Vec::new(),
            height,
            card: TitleCard::of_planet(after),
        };
        flight.plan_chase(to);
        Some(flight)
    }

    /// Parallel transport turns the camera with no roll of its own, and a slow roll then rights it.
    fn plan_chase(&mut self, destination: Vec3) {
        let mut rotation = None;
        for step in 0..=CHASE_STEPS {
            let share = f32::from(step) / f32::from(CHASE_STEPS);
            let distance = self.distance_at(CRUISE.start.lerp(CRUISE.end, share));
            let along = self.path.direction_at(distance);
            let to_planet = (destination - self.path.at(distance)).normalize_or(along);
            let pull = PLANET_PULL * eased_over(PULL_COSINES, along.dot(to_planet));
            let forward = (along + to_planet * pull).normalize_or(along);
            let last = rotation
                .unwrap_or_else(|| look_at(Vec3::ZERO, forward, self.pad_camera.up, 1.0).rotation);
            let top = flattened(
                Quat::from_rotation_arc(last * Vec3::NEG_Z, forward) * last * Vec3::Y,
                forward,
            );
            let wanted = self.landing_camera.up.reject_from_normalized(forward);
            let roll = ROLL_SHARE * share.sqrt() * wanted.length();
            let next = Camera::orientation(forward, turned_toward(top, wanted, forward, roll), 0.0);
            self.chase_rotations.push(next);
            rotation = Some(next);
        }
    }

    fn chase_rotation(&self, seconds: f32) -> Quat {
        let step = share_of(CRUISE, seconds) * f32::from(CHASE_STEPS);
        let index = (step as usize).min(usize::from(CHASE_STEPS) - 1);
        self.chase_rotations[index].slerp(self.chase_rotations[index + 1], step - index as f32)
    }

    /// Metres along the path.
    fn distance_at(&self, seconds: f32) -> f32 {
        let length = self.path.length();
        let [lift_off, descent] = END_STRETCHES.map(|stretch| stretch.min(MAX_END_SHARE * length));
        let cruise = share_of(CRUISE, seconds).lerp(eased_over(CRUISE, seconds), CRUISE_EASING);
        lift_off * share_of(LIFT_OFF, seconds).powf(LIFT_OFF_POWER)
            + (length - lift_off - descent) * cruise
            + descent * share_of(DESCENT, seconds)
    }

    /// Of the hero's feet, from the launch to the landing.
    fn position_at(&self, seconds: f32) -> Vec3 {
        self.path.at(self.distance_at(seconds))
    }

    /// The way that the hero points. In the cruise it is turned toward the camera's own line, so that they fly into the picture.
    fn course_at(&self, seconds: f32) -> Vec3 {
        let along = self.path.direction_at(self.distance_at(seconds));
        if !CRUISE.contains(&seconds) {
            return along;
        }
        (along / 2.0 + self.chase_rotation(seconds) * Vec3::NEG_Z).normalize_or(along)
    }

    fn pose_hero(&self, state: &mut State, seconds: f32) {
        let hero = puppet::hero(state);
        let body = hero.pawn.body;
        let feet = self.position_at(seconds);
        let course = self.course_at(seconds);
        if seconds < CRUISE.start {
            let wound = share_of(WINDING_UP, seconds);
            let launched = share_of(LIFT_OFF, seconds);
            let floated = eased_over(FLOATING_UP, seconds);
            let heading = turned(
                body.heading,
                body.up,
                TAU * WIND_UP_TURNS * (wound * wound + launched),
            );
            let axis = body.up.lerp(course, launched).normalize_or(course);
            puppet::place(hero, body.feet.lerp(feet, floated), axis, heading);
            hero.gait.airborne = 1.0;
            puppet::sprawl(hero, floated);
            if launched > 0.0 {
                puppet::streamline(hero);
            }
        } else if seconds < CRUISE.end {
            let spread = eased_over(SPREADING_ARMS, seconds);
            let rolls: f32 = ROLLS.map(|roll| eased_over(roll, seconds)).iter().sum();
            let top = flattened(self.chase_rotation(seconds) * Vec3::Y, course);
            let back = turned(top, course, TAU * rolls);
            let tilt = Quat::from_axis_angle(
                back.cross(course),
                CRUISING_TILTS[0].lerp(CRUISING_TILTS[1], spread),
            );
            let axis = tilt * back;
            puppet::place(hero, feet - axis * self.height / 2.0, axis, tilt * course);
            puppet::streamline(hero);
            puppet::soar(hero, spread, seconds);
        } else if seconds < DESCENT.end {
            puppet::place(hero, feet, body.axis, body.heading);
            hero.gait.airborne = 1.0;
            puppet::sprawl(hero, 1.0);
        } else {
            puppet::kneel(hero, 1.0 - eased_over(RISING, seconds));
        }
    }

    fn camera(&self, seconds: f32) -> Camera {
        let hero = self.position_at(seconds);
        if seconds < CRUISE.start {
            let target = self.pad_camera.subject + (hero - self.path.at(0.0)) * TILT_SHARES[0];
            let share = eased_over(0.0..CRUISE.start, seconds);
            return self
                .pad_camera
                .film(&self.before.level, PAD_MOVE, share, target);
        }
        if seconds < CRUISE.end {
            let rotation = self.chase_rotation(seconds);
            let offset = CHASE_OFFSETS[0].lerp(CHASE_OFFSETS[1], eased_over(CRUISE, seconds));
            return Camera {
                eye: hero + rotation * offset * self.height,
                rotation,
                fov: CHASE_FOV + CHASE_FOV_KICK.after(seconds - CRUISE.start),
                orthographic: None,
            };
        }
        let target =
            self.landing_camera.subject + (hero - self.position_at(DESCENT.end)) * TILT_SHARES[1];
        let share = slowing_over(DESCENT.start..HAND_BACK.start, seconds);
        self.landing_camera
            .film(&self.after.level, LANDING_MOVE, share, target)
    }

    fn draw_trail(&self, builder: &mut SceneBuilder<'_>, flier: Flier) {
        if CRUISE.contains(&flier.seconds) {
            flier.draw_stars(builder, TRAIL_LENGTHS[1]);
            flier.draw_speed_lines(builder);
            builder.add_fill_light(flier.middle, 1.0);
            return;
        }
        let flown = self.distance_at(flier.seconds);
        let length = TRAIL_LENGTHS[0].min(flown / self.height);
        flier.draw_stars(builder, length);
        flier.draw_comet(
            builder,
            self.path.at(flown - 2.0 * length * self.height) - flier.middle,
        );
    }

    /// The dust and the glint of the launch or of the landing.
    fn draw_thump(&self, builder: &mut SceneBuilder<'_>, position: Vec3, up: Vec3, age: f32) {
        let size = DUST_SIZE * self.height;
        Blast {
            position,
            up,
            size,
            age,
        }
        .raise_dust(builder);
        builder.add_glint(position, self.height * GLINT.after(age), TRAIL_COLOR, age);
    }
}

impl Script for Flight {
    fn shot(&self, seconds: f32, _: Camera) -> Shot {
        // The stages change at a cut, when the one is behind the camera and the other far off.
        let state = if seconds < CRUISE.start {
            &self.before
        } else {
            &self.after
        };
        let mut shot = Shot::new(state.clone(), self.camera(seconds));
        self.pose_hero(&mut shot.state, seconds);
        shot.captions.card = self.card.during(PLANET_CARD, seconds);
        shot.hand_back = eased_over(HAND_BACK, seconds);
        shot.shake = LAUNCH_SHAKE.after(seconds - LIFT_OFF.start)
            + LANDING_SHAKE.after(seconds - DESCENT.end);
        shot.flash = LAUNCH_FLASH.after(seconds - LIFT_OFF.start);
        shot
    }

    fn draw(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        let pose = builder.interpolated.player_pose();
        let flier = Flier {
            middle: pose.feet + pose.axis * self.height / 2.0,
            course: self.course_at(seconds),
            height: self.height,
            seconds,
        };
        if seconds < CRUISE.start {
            let up = self.pad_camera.up;
            let on_pad = Flier {
                middle: self.path.at(0.0) + up * self.height / 2.0,
                course: up,
                ..flier
            };
            on_pad.draw_launcher(
                builder,
                eased_over(WINDING_UP, seconds),
                slowing_over(LIFT_OFF, seconds),
            );
            builder.add_fill_light(flier.middle, 1.0);
            self.draw_thump(builder, self.pad, up, seconds - LIFT_OFF.start);
        }
        if (LIFT_OFF.start..DESCENT.end).contains(&seconds) {
            self.draw_trail(builder, flier);
        }
        let landed = &self.after.world.player().pawn.body;
        self.draw_thump(builder, landed.feet, landed.up, seconds - DESCENT.end);
    }

    fn sounds(&self) -> Vec<SoundCue> {
        vec![
            (WINDING_UP.start, "launch-charge"),
            (LIFT_OFF.start, "launch"),
            (SPREADING_ARMS.start, "glide-start"),
            (PLANET_CARD.start, "title-card"),
            (ROLLS[1].start, "dash"),
            (WIND_RISES, "rushing-air"),
            (DESCENT.end, "pound-landing"),
        ]
    }

    fn music(&self, _: f32) -> Option<&'static str> {
        Some("flight")
    }
}
