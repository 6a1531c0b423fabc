//! The flight: the teleporter winds the scout up and launches them, along an arc to the next planet.

use super::captions::TitleCard;
use super::flight_path::FlightPath;
use super::framing::{Vantage, flattened, look_at, turned};
use super::moment::Moment;
use super::puppet;
use super::script::{Script, Shot, SoundCue, eased_over, jolt, share_of};
use crate::builder::SceneBuilder;
use crate::color::ACTIVE;
use crate::planet_names::stage_planet;
use crate::pyrotechnics::{Blast, FIRE_CORE, stream};
use apsis_scene::Camera;
use apsis_sim::State;
use glam::{FloatExt, Quat, Vec3, vec3};
use std::f32::consts::TAU;
use std::ops::Range;

// In seconds.
const WINDING_UP: Range<f32> = 0.0..1.0;
const LIFT_OFF: Range<f32> = WINDING_UP.end..1.7;
const CRUISE: Range<f32> = LIFT_OFF.end..6.9;
const DESCENT: Range<f32> = CRUISE.end..7.4;
const SPREADING_ARMS: Range<f32> = 2.3..2.9;
const BARREL_ROLL: Range<f32> = 5.3..6.3;
const PLANET_CARD: Range<f32> = 3.0..6.8;
const RISING: Range<f32> = 7.9..8.4;
const HAND_BACK: Range<f32> = 7.8..Moment::Flight.natural_length();

/// The metres of the lift-off and of the descent, and the most of a short path that either takes.
const END_STRETCH: f32 = 26.0;
const MAX_END_SHARE: f32 = 0.12;
/// The share of the cruise's pace that eases in and out.
const CRUISE_EASING: f32 = 0.55;
/// A teleporter within this many metres is the one that launches.
const PAD_REACH: f32 = 6.0;
const WIND_UP_TURNS: f32 = 3.0;

// In the hero's heights.
const HOVER_HEIGHT: f32 = 0.7;
const PAD_CAMERA_DISTANCE: f32 = 4.4;
const LANDING_CAMERA_DISTANCE: f32 = 3.8;
/// In the cruise the eye moves between these, which are right, up and back from the hero.
const CHASE_OFFSETS: [Vec3; 2] = [vec3(0.9, 0.55, 2.9), vec3(-1.3, 0.75, 3.3)];
/// How much the chase camera looks to the next planet, against along the path.
const PLANET_PULL: f32 = 1.5;
/// The chase camera's rotation is worked out at this many steps.
const CHASE_STEPS: u16 = 160;

const TRAIL_COLOR: Vec3 = vec3(0.35, 1.3, 1.1);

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

        let away = -flattened(path.at(END_STRETCH) - pad, up);
        let pad_camera = Vantage {
            subject: pad + up * height,
            up,
            offset: turned(away, up, 0.4) * PAD_CAMERA_DISTANCE * height,
        };
        let landing_camera = Vantage {
            subject: landed.feet + landed.up * height * 0.6,
            up: landed.up,
            offset: turned(landed.heading, landed.up, 1.0) * LANDING_CAMERA_DISTANCE * height,
        };
        let mut flight = Self {
            before: puppet::quiet_copy(before),
            after: puppet::quiet_copy(after),
            path,
            pad,
            pad_camera: pad_camera.cleared(&before.level, 0.0),
            landing_camera: landing_camera.cleared(&after.level, 0.0),
            chase_rotations: Vec::new(),
            height,
            card: TitleCard::of_planet(after),
        };
        flight.plan_chase(to);
        Some(flight)
    }

    /// Parallel transport turns the camera with no roll of its own.
    fn plan_chase(&mut self, destination: Vec3) {
        let mut rotation = None;
        for step in 0..=CHASE_STEPS {
            let share = f32::from(step) / f32::from(CHASE_STEPS);
            let distance = self.distance_at(CRUISE.start.lerp(CRUISE.end, share));
            let along = self.path.direction_at(distance);
            let to_planet = (destination - self.path.at(distance)).normalize_or(along);
            // While the next planet is behind the hero, the path alone leads.
            let pull = PLANET_PULL * eased_over(-0.5..0.7, along.dot(to_planet));
            let forward = (along + to_planet * pull).normalize_or(along);
            let last = rotation
                .unwrap_or_else(|| look_at(Vec3::ZERO, forward, self.pad_camera.up, 1.0).rotation);
            let next = (Quat::from_rotation_arc(last * Vec3::NEG_Z, forward) * last).normalize();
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
        let end = END_STRETCH.min(MAX_END_SHARE * length);
        let cruise = share_of(CRUISE, seconds).lerp(eased_over(CRUISE, seconds), CRUISE_EASING);
        end * share_of(LIFT_OFF, seconds)
            + (length - 2.0 * end) * cruise
            + end * share_of(DESCENT, seconds)
    }

    /// Of the hero's feet, from the launch to the landing.
    fn position_at(&self, seconds: f32) -> Vec3 {
        self.path.at(self.distance_at(seconds))
    }

    fn pose_hero(&self, state: &mut State, seconds: f32) {
        let hero = puppet::hero(state);
        let body = hero.pawn.body;
        let feet = self.position_at(seconds);
        let along = self.path.direction_at(self.distance_at(seconds));
        if seconds < CRUISE.start {
            let wound = share_of(WINDING_UP, seconds);
            let launched = share_of(LIFT_OFF, seconds);
            let heading = turned(
                body.heading,
                body.up,
                TAU * WIND_UP_TURNS * (wound * wound + launched),
            );
            let feet = body.feet.lerp(feet, eased_over(0.0..0.6, seconds));
            let axis = body.up.lerp(along, launched).normalize_or(along);
            puppet::place(hero, feet, axis, heading);
            hero.gait.airborne = 1.0;
            puppet::sprawl(hero, (2.0 * wound).min(1.0));
            if launched > 0.0 {
                puppet::streamline(hero);
            }
        } else if seconds < CRUISE.end {
            let spread = eased_over(SPREADING_ARMS, seconds);
            let rotation = self.chase_rotation(seconds);
            let ahead = (along + rotation * Vec3::NEG_Z).normalize_or(along);
            let roll = TAU
                * (eased_over(BARREL_ROLL, seconds) + eased_over(1.0..SPREADING_ARMS.end, seconds));
            let back = turned(flattened(rotation * Vec3::Y, ahead), ahead, roll);
            // The soaring pose leans forward by itself, and the streamlined one has to be laid along the path.
            let tilt = Quat::from_axis_angle(back.cross(ahead), 1.3.lerp(0.2, spread));
            let axis = tilt * back;
            puppet::place(hero, feet - axis * self.height / 2.0, axis, tilt * ahead);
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
            let Vantage { subject, up, .. } = self.pad_camera;
            let wound = eased_over(WINDING_UP, seconds);
            let eye = self
                .pad_camera
                .eye(&self.before.level, 0.15 * wound, 1.0 - 0.2 * wound);
            let target = subject.lerp(
                hero,
                0.6 * eased_over(LIFT_OFF.start - 0.1..LIFT_OFF.end, seconds),
            );
            return look_at(eye, target, up, 0.85 + 0.25 * share_of(LIFT_OFF, seconds));
        }
        if seconds < CRUISE.end {
            let rotation = self.chase_rotation(seconds);
            let offset = CHASE_OFFSETS[0].lerp(CHASE_OFFSETS[1], eased_over(CRUISE, seconds));
            return Camera {
                eye: hero + rotation * offset * self.height,
                rotation,
                fov: 1.05 + 0.25 * jolt(CRUISE.start, 1.5, seconds),
                orthographic: None,
            };
        }
        let Vantage { subject, up, .. } = self.landing_camera;
        let target = subject + (hero - self.after.world.player().pawn.body.feet) * 0.45;
        look_at(
            self.landing_camera.eye(&self.after.level, 0.0, 1.0),
            target,
            up,
            0.95,
        )
    }

    /// Rings close in on the hero and motes are drawn up, and then it all bursts outward.
    fn draw_launcher(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        let up = self.pad_camera.up;
        let center = self.pad + up * self.height * (HOVER_HEIGHT + 0.5);
        let wound = eased_over(WINDING_UP, seconds);
        let burst = share_of(LIFT_OFF, seconds).sqrt();
        for (index, radius) in (0..3_u8).zip([1.0, 1.25, 1.5]) {
            let tilt = Quat::from_rotation_y(seconds * 7.0 + 2.1 * f32::from(index))
                * Quat::from_rotation_x(0.7 * (1.0 - burst));
            let rotation = Quat::from_rotation_arc(Vec3::Y, up) * tilt;
            let size = self.height * radius * (1.7 - wound + 2.0 * burst);
            let center = center + up * burst * self.height * 2.0 * f32::from(index);
            let ring = builder.add_mesh(
                &builder.meshes.torus,
                Vec3::splat(size),
                rotation,
                center,
                ACTIVE,
            );
            ring.glow = 3.0;
            ring.opacity = wound * (1.0 - burst);
        }
        for mote in stream(seconds.into(), 60.0, 0.5) {
            let offset = mote.scatter * 2.5 * self.height * (1.0 - mote.progress);
            builder.add_glint(
                center + offset,
                0.12 * mote.progress * (1.0 - burst),
                TRAIL_COLOR,
                mote.age,
            );
        }
        let flash = jolt(LIFT_OFF.start, 0.35, seconds);
        builder.add_glint(center, 1.5 * self.height * flash, TRAIL_COLOR, seconds);
        builder.add_light(center, 12.0, ACTIVE * wound * (1.0 - burst));
        let launch = Blast {
            position: self.pad,
            up,
            size: 1.3,
            age: seconds - LIFT_OFF.start,
        };
        launch.raise_dust(builder);
    }

    /// The stars that the hero sheds, which are slow so that the chase camera sees them.
    fn draw_trail(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        let distance = self.distance_at(seconds);
        let along = self.path.direction_at(distance);
        let is_chased = CRUISE.contains(&seconds);
        let length = self.height * if is_chased { 3.5 } else { 9.0 };
        for star in stream(seconds.into(), 70.0, 0.5) {
            let behind = (0.4 * self.height + length * star.progress).min(distance);
            let position =
                self.path.at(distance - behind) + star.scatter * (0.15 + 0.6 * star.progress);
            let color = if star.scatter.x > 0.3 {
                FIRE_CORE
            } else {
                TRAIL_COLOR
            };
            builder.add_glint(
                position,
                0.16 * (1.0 - star.progress),
                color,
                6.0 * star.age + star.scatter.y,
            );
        }
        let hero = self.path.at(distance);
        if !is_chased {
            let tail = self.path.at(distance - 2.0 * length) - hero;
            builder.add_streak(hero, 0.3 * self.height, tail, TRAIL_COLOR);
            return;
        }
        for line in stream(seconds.into(), 50.0, 0.45) {
            let beside = flattened(line.scatter, along) * (5.0 + 7.0 * line.scatter.x.abs());
            let position = hero + beside + along * 45.0 * (0.85 - line.progress);
            builder.add_streak(position, 0.035 * line.progress, along * 7.0, Vec3::ONE);
        }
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
        shot.shake = 0.8 * jolt(LIFT_OFF.start, 0.6, seconds) + jolt(DESCENT.end, 0.5, seconds);
        shot.flash = 0.25 * jolt(LIFT_OFF.start, 0.2, seconds);
        shot
    }

    fn draw(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        if seconds < CRUISE.start {
            self.draw_launcher(builder, seconds);
        }
        if (LIFT_OFF.start..DESCENT.end).contains(&seconds) {
            self.draw_trail(builder, seconds);
        }
        let body = &self.after.world.player().pawn.body;
        let age = seconds - DESCENT.end;
        Blast::underfoot(body, 1.1, age).raise_dust(builder);
        let flash = jolt(DESCENT.end, 0.3, seconds);
        builder.add_glint(body.feet, self.height * flash, TRAIL_COLOR, age);
    }

    fn sounds(&self) -> Vec<SoundCue> {
        vec![
            (WINDING_UP.start, "launch-charge"),
            (LIFT_OFF.start, "launch"),
            (SPREADING_ARMS.start, "glide-start"),
            (PLANET_CARD.start, "title-card"),
            (BARREL_ROLL.start, "dash"),
            (DESCENT.end - 1.2, "rushing-air"),
            (DESCENT.end, "pound-landing"),
        ]
    }

    fn music(&self, _: f32) -> Option<&'static str> {
        Some("flight")
    }
}
