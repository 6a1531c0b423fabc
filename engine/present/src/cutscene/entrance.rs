//! The boss's entrance: the hive shakes, and she walks out of it, rears up and roars.

use super::boss::{Angle, Boss, STRIDING_PACE};
use super::captions::TitleCard;
use super::framing::{CameraMove, Vantage, look_at, on_ground, turned_toward};
use super::moment::Moment;
use super::puppet;
use super::script::{Jolt, Script, Shot, SoundCue, Sway, eased_over, share_of, slowing_over};
use crate::builder::SceneBuilder;
use crate::pyrotechnics::{Blast, Stream};
use apsis_scene::{Camera, Particle, ParticleShape, ParticleStyle};
use apsis_sim::{Landmark, State};
use glam::{FloatExt, Vec3};
use std::ops::Range;
use std::sync::Arc;

// In seconds.
const WALK: Range<f32> = 0.7..3.3;
const INTO_THE_LIGHT: Range<f32> = 1.0..2.0;
const STEPS: [f32; 4] = [1.3, 1.9, 2.5, 3.1];
const CLOSE_UP: Range<f32> = 3.3..HAND_BACK.start;
const CROUCHING: Range<f32> = 3.2..3.6;
const REARING: Range<f32> = 3.6..3.95;
const ROAR: Range<f32> = 3.75..5.5;
const DROPPING: Range<f32> = 5.4..5.7;
const CARD: Range<f32> = 3.8..6.1;
const HAND_BACK: Range<f32> = 5.7..Moment::Entrance.natural_length();

// In radians.
const CROUCH: f32 = -0.12;
const REAR: f32 = 0.27;
const QUIVER: Sway = Sway::new(0.035, 31.0);
const WIDE_FOV: f32 = 1.0;

const WIDE_ANGLE: Angle = Angle {
    turn: -0.25,
    distance: 2.1,
    rise: -0.3,
};
const CLOSE_ANGLE: Angle = Angle {
    turn: 0.65,
    distance: 1.85,
    rise: -0.33,
};
const CLOSE_MOVE: CameraMove = CameraMove {
    drift: [0.08, -0.1],
    dolly: [1.0, 0.92],
    fov: [0.86, 0.98],
};
/// The share of her walk that the wide shot backs away by.
const TRACKING: f32 = 0.6;
const WALK_CYCLES: f32 = 3.0;

// In her sizes.
/// The height that the wide shot looks at, as it starts and as it ends.
const WIDE_AIMS: [f32; 2] = [0.85, 0.55];
/// In the close-up she stands this far to the right, and leaves the left for her card.
const OFF_CENTER: f32 = 0.3;
const CLOSE_AIM: f32 = 0.66;
const MAW_HEIGHT: f32 = 1.0;
const RING_RADIUS: f32 = 0.9;
/// The nearest and the farthest that flecks fly from her maw, and their length and radius.
const FLECK_REACH: [f32; 2] = [0.25, 1.45];
const FLECK_SIZE: [f32; 2] = [0.3, 0.008];
/// Of the dust that a step raises, and that her roar and her drop from it do.
const STEP_DUST: f32 = 0.2;
const STAMP_DUST: f32 = 0.36;

const RINGS: Stream = Stream::new(5.0, 0.6);
const FLECKS: Stream = Stream::new(60.0, 0.4);
const RUMBLE: Jolt = Jolt::new(0.25, 2.0);
const STEP_SHAKE: Jolt = Jolt::new(0.35, 0.35);
const DROP_SHAKE: Jolt = Jolt::new(1.0, 0.4);
const ROAR_SHAKE: f32 = 0.45;
/// How nearly black she is in the hive.
const SILHOUETTE: f32 = 0.985;

pub(super) struct Entrance {
    /// As it is, and with nothing in the air.
    state: State,
    quiet: State,
    boss: Boss,
    /// Where she waits, and the way that she walks from there.
    lair: Vec3,
    heading: Vec3,
    wide: Vantage,
    close: Vantage,
    card: TitleCard,
}

impl Entrance {
    /// `None` if there is no boss.
    pub fn new(state: &State) -> Option<Self> {
        let boss = Boss::of(state)?;
        let lair = match boss.hive(state) {
            Some(hive) => state.level.ground_ahead_of(hive, Landmark::HIVE_THROAT),
            None => boss.body.feet,
        };
        let heading = boss.front(state);
        let staging = &state.level.layout().staging;
        let mut card = TitleCard::titled(&staging.entrance_title);
        if card.title.is_empty() {
            card.title = boss.character.name.to_uppercase();
        }
        card.under.clone_from(&staging.entrance_caption);
        card.is_hostile = true;
        let mut quiet = puppet::quiet_copy(state);
        quiet.world.progress.has_met_boss = true;
        Some(Self {
            state: state.clone(),
            quiet,
            lair,
            heading,
            wide: boss.vantage(state, heading, WIDE_ANGLE),
            close: boss.vantage(state, heading, CLOSE_ANGLE),
            boss,
            card,
        })
    }

    fn feet_at(&self, seconds: f32) -> Vec3 {
        let walked = share_of(WALK, seconds).midpoint(eased_over(WALK, seconds));
        let end = self.boss.body.feet;
        if walked == 1.0 || self.lair == end {
            return end;
        }
        on_ground(&self.state.level, self.lair.lerp(end, walked))
    }

    fn roaring(seconds: f32) -> f32 {
        eased_over(REARING, seconds) - eased_over(DROPPING, seconds)
    }

    fn pose_boss(&self, state: &mut State, seconds: f32) {
        let body = &self.boss.body;
        let roaring = Self::roaring(seconds);
        let crouched = eased_over(CROUCHING, seconds) - eased_over(REARING, seconds);
        let turn = eased_over(HAND_BACK, seconds);
        let heading = turned_toward(self.heading, body.heading, body.up, turn);
        let tilt = [
            CROUCH * crouched + REAR * roaring,
            roaring * QUIVER.at(seconds),
        ];
        let actor = self.boss.pose(state, self.feet_at(seconds), heading, tilt);
        actor.pawn.body.pitch = body.pitch * turn;
        // She paws the air as she roars.
        let is_walking = WALK.contains(&seconds) && self.lair != body.feet;
        actor.gait.pace = STRIDING_PACE * f32::from(is_walking).max(roaring);
        actor.gait.stride =
            (WALK_CYCLES * (share_of(WALK, seconds) + share_of(ROAR, seconds))).fract();
    }

    fn camera(&self, seconds: f32) -> Camera {
        let level = &self.state.level;
        let up = self.boss.body.up;
        if seconds < CLOSE_UP.start {
            let share = share_of(0.0..CLOSE_UP.start, seconds);
            let feet = self.feet_at(seconds);
            let walker =
                feet + level.up(feet) * self.boss.size * WIDE_AIMS[0].lerp(WIDE_AIMS[1], share);
            // It backs away before her, or a small planet's horizon would hide the hive's mouth.
            let last = self.wide.eye(level, 0.0, 1.0);
            let ground = on_ground(level, last + (feet - self.boss.body.feet) * TRACKING);
            let eye = ground + level.up(ground) * last.distance(on_ground(level, last));
            return look_at(eye, walker, level.up(eye), WIDE_FOV);
        }
        let left = self.close.offset.cross(up).normalize_or_zero();
        let target = self.boss.at_height(CLOSE_AIM) + left * OFF_CENTER * self.boss.size;
        self.close
            .film(level, CLOSE_MOVE, slowing_over(CLOSE_UP, seconds), target)
    }

    /// In the hive's tunnel she is only a shape against its glow.
    fn shade(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        let darkness = SILHOUETTE * (1.0 - eased_over(INTO_THE_LIGHT, seconds));
        if darkness == 0.0 || self.lair == self.boss.body.feet {
            return;
        }
        let meshes = builder.meshes.robot(&self.boss.character);
        let parts = [&meshes.body, &meshes.gun, &meshes.legs_a, &meshes.legs_b];
        for instance in &mut builder.scene.instances {
            if parts.iter().any(|part| Arc::ptr_eq(part, &instance.mesh)) {
                instance.overlay = Vec3::ZERO.extend(darkness);
            }
        }
    }

    /// Rings of sound and flecks of spit leave her maw.
    fn draw_roar(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        let size = self.boss.size;
        let maw = self.boss.at_height(MAW_HEIGHT);
        let color = self.boss.glow_color();
        let was_roaring = |age: f32| ROAR.contains(&(seconds - age));
        for ring in RINGS.at(seconds).filter(|ring| was_roaring(ring.age)) {
            builder.scene.particles.push(Particle {
                position: maw,
                radius: size * RING_RADIUS * ring.progress.sqrt(),
                tail: Vec3::ZERO,
                color: color.extend((1.0 - ring.progress) / 2.0),
                style: ParticleStyle {
                    phase: ring.progress.cbrt(),
                    ..ParticleStyle::plain(ParticleShape::Ring)
                },
            });
        }
        for fleck in FLECKS.at(seconds).filter(|fleck| was_roaring(fleck.age)) {
            let way = (self.heading + fleck.scatter).normalize_or_zero() * size;
            let position = maw + way * FLECK_REACH[0].lerp(FLECK_REACH[1], fleck.progress);
            builder.add_streak(position, FLECK_SIZE[1] * size, way * FLECK_SIZE[0], color);
        }
    }
}

impl Script for Entrance {
    fn shot(&self, seconds: f32, _: Camera) -> Shot {
        let hand_back = eased_over(HAND_BACK, seconds);
        // Shots that are in the air come back while the camera is at its fastest.
        let state = if hand_back < 0.5 {
            &self.quiet
        } else {
            &self.state
        };
        let mut shot = Shot::new(state.clone(), self.camera(seconds));
        self.pose_boss(&mut shot.state, seconds);
        shot.captions.card = self.card.during(CARD, seconds);
        shot.hand_back = hand_back;
        let steps: f32 = STEPS
            .iter()
            .map(|step| STEP_SHAKE.after(seconds - step))
            .sum();
        shot.shake = RUMBLE.after(seconds)
            + steps
            + ROAR_SHAKE * Self::roaring(seconds)
            + DROP_SHAKE.after(seconds - DROPPING.end);
        shot
    }

    fn draw(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        let middle = self.boss.middle() + self.feet_at(seconds) - self.boss.body.feet;
        builder.add_fill_light(
            middle,
            eased_over(WALK, seconds) - eased_over(HAND_BACK, seconds),
        );
        let stamps = STEPS.map(|step| (step, STEP_DUST)).into_iter();
        for (second, share) in stamps.chain([(ROAR.start, STAMP_DUST), (DROPPING.end, STAMP_DUST)])
        {
            let stamp = Blast {
                position: self.feet_at(second),
                ..Blast::underfoot(&self.boss.body, share * self.boss.size, seconds - second)
            };
            stamp.raise_dust(builder);
        }
        self.shade(builder, seconds);
        self.draw_roar(builder, seconds);
    }

    fn sounds(&self) -> Vec<SoundCue> {
        let mut sounds = vec![
            (0.0, "hive-rumble"),
            (REARING.start, "boss-roar"),
            (DROPPING.end, "boss-step"),
        ];
        sounds.extend(STEPS.map(|step| (step, "boss-step")));
        sounds
    }

    fn music(&self, seconds: f32) -> Option<&'static str> {
        (seconds >= CARD.start).then_some("boss")
    }
}
