//! The boss's entrance: the hive shakes, and she walks out of it, rears up and roars.

use super::boss::Boss;
use super::captions::TitleCard;
use super::framing::{Vantage, flattened, look_at, on_ground, turned_toward};
use super::moment::Moment;
use super::puppet;
use super::script::{Script, Shot, SoundCue, eased_over, jolt, share_of};
use crate::builder::SceneBuilder;
use crate::pyrotechnics::{Blast, stream};
use apsis_scene::{Camera, Particle, ParticleShape, ParticleStyle};
use apsis_sim::{LandmarkKind, State};
use glam::{FloatExt, Vec3};
use std::ops::Range;

// In seconds.
const WALK: Range<f32> = 0.7..3.3;
const STEPS: [f32; 4] = [1.3, 1.9, 2.5, 3.1];
const CLOSE_UP: Range<f32> = 3.3..HAND_BACK.start;
const CROUCHING: Range<f32> = 3.2..3.6;
const REARING: Range<f32> = 3.6..3.95;
const ROAR: Range<f32> = 3.75..5.5;
const DROPPING: Range<f32> = 5.4..5.7;
const CARD: Range<f32> = 3.9..6.3;
const HAND_BACK: Range<f32> = 5.9..Moment::Entrance.natural_length();

// In radians.
const CROUCH: f32 = -0.12;
const REAR: f32 = 0.38;
// The distance and the rise of each camera, in her sizes.
const WIDE_SHOT: [f32; 2] = [2.1, -0.3];
const CLOSE_SHOT: [f32; 2] = [1.85, -0.4];
/// She walks out of a hive that is within this many of its own sizes.
const MAX_WALK: f32 = 3.0;
/// The share of her walk that the wide shot backs away by.
const TRACKING: f32 = 0.6;
const WALK_CYCLES: f32 = 3.0;
/// In metres a second, which is enough for a full stride.
const WALK_PACE: f32 = 3.0;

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
        let layout = state.level.layout();
        let feet = boss.body.feet;
        let hive = layout
            .landmark_of_kind(LandmarkKind::Hive)
            .filter(|hive| hive.position.distance(feet) < MAX_WALK * hive.size);
        let (lair, heading) = match hive {
            Some(hive) => (
                hive.position
                    + state.level.orientation_at(hive.position, hive.facing)
                        * Vec3::NEG_Z
                        * 0.33
                        * hive.size,
                feet - hive.position,
            ),
            None => (feet, state.world.player().pawn.body.feet - feet),
        };
        let heading = flattened(heading, boss.body.up);
        let staging = &layout.staging;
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
            wide: boss.vantage(state, heading, -0.25, WIDE_SHOT),
            close: boss.vantage(state, heading, 0.4, CLOSE_SHOT),
            boss,
            card,
        })
    }

    fn feet_at(&self, seconds: f32) -> Vec3 {
        let walked = share_of(WALK, seconds).lerp(eased_over(WALK, seconds), 0.5);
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
            0.035 * roaring * (31.0 * seconds).sin(),
        ];
        let actor = self.boss.pose(state, self.feet_at(seconds), heading, tilt);
        actor.pawn.body.pitch = body.pitch * turn + 0.15 * roaring;
        // She paws the air as she roars.
        let is_walking = WALK.contains(&seconds) && self.lair != body.feet;
        actor.gait.pace = WALK_PACE * f32::from(is_walking).max(roaring);
        actor.gait.stride =
            (WALK_CYCLES * (share_of(WALK, seconds) + share_of(ROAR, seconds))).fract();
    }

    fn camera(&self, seconds: f32) -> Camera {
        let level = &self.state.level;
        let up = self.boss.body.up;
        if seconds < CLOSE_UP.start {
            let share = share_of(0.0..CLOSE_UP.start, seconds);
            let feet = self.feet_at(seconds);
            let walker = feet + level.up(feet) * self.boss.size * 0.75.lerp(0.55, share);
            // It backs away before her, or a small planet's horizon would hide the hive's mouth.
            let last = self.wide.eye(level, 0.0, 1.0);
            let ground = on_ground(level, last + (feet - self.boss.body.feet) * TRACKING);
            let eye = ground + level.up(ground) * last.distance(on_ground(level, last));
            return look_at(eye, walker, level.up(eye), 0.95);
        }
        let blown_back = eased_over(ROAR.start..ROAR.start + 0.4, seconds);
        let drift = -0.15 * share_of(CLOSE_UP, seconds);
        let eye = self.close.eye(level, drift, 0.85.lerp(1.0, blown_back));
        // She stands to the right, and leaves the left for her card.
        let right = self.close.offset.cross(up).normalize_or_zero() * -self.boss.size;
        let target = self.boss.at_height(0.62 + 0.08 * blown_back) - right * 0.3;
        look_at(eye, target, up, 0.8.lerp(0.98, blown_back))
    }

    /// Rings of sound and flecks of spit leave her maw.
    fn draw_roar(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        let size = self.boss.size;
        let maw = self.boss.at_height(1.05);
        let was_roaring = |age: f32| ROAR.contains(&(seconds - age));
        for ring in stream(seconds.into(), 5.0, 0.6).filter(|ring| was_roaring(ring.age)) {
            builder.scene.particles.push(Particle {
                position: maw + self.heading * size * 0.3 * ring.progress,
                radius: size * (0.1 + 0.8 * ring.progress),
                tail: Vec3::ZERO,
                color: Vec3::ONE.extend(0.45 * (1.0 - ring.progress)),
                style: ParticleStyle {
                    phase: ring.progress.sqrt(),
                    ..ParticleStyle::plain(ParticleShape::Ring)
                },
            });
        }
        let color = self.boss.character.color.linear().lerp(Vec3::ONE, 0.4) * 1.5;
        for fleck in stream(seconds.into(), 60.0, 0.4).filter(|fleck| was_roaring(fleck.age)) {
            let way = (self.heading * 0.7 + fleck.scatter).normalize_or_zero() * size;
            builder.add_streak(
                maw + way * (0.25 + 1.2 * fleck.progress),
                0.008 * size,
                way * 0.3,
                color,
            );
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
        let steps: f32 = STEPS.iter().map(|step| jolt(*step, 0.35, seconds)).sum();
        shot.shake = 0.25 * jolt(0.0, 2.0, seconds)
            + 0.35 * steps
            + 0.45 * Self::roaring(seconds)
            + jolt(DROPPING.end, 0.4, seconds);
        shot
    }

    fn draw(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        self.boss
            .light(builder, 1.0 - eased_over(HAND_BACK, seconds));
        let stamps = STEPS.map(|step| (step, 0.16)).into_iter();
        for (second, share) in stamps.chain([(ROAR.start, 0.4), (DROPPING.end, 0.3)]) {
            let stamp = Blast {
                position: self.feet_at(second),
                ..Blast::underfoot(&self.boss.body, share * self.boss.size, seconds - second)
            };
            stamp.raise_dust(builder);
        }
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
