//! The boss's death: throes and bursts, a last blast, and a wave from it that drops the rest of her creatures.

use super::boss::Boss;
use super::captions::Subtitle;
use super::framing::{Vantage, flattened, look_at, on_ground, turned};
use super::moment::Moment;
use super::puppet;
use super::script::{Script, Shot, SoundCue, eased_over, jolt, share_of};
use crate::builder::SceneBuilder;
use crate::pyrotechnics::{Blast, FIRE_CORE, FIRE_LIGHT, scatter};
use apsis_scene::Camera;
use apsis_sim::{Event, EventKind, LastHit, Outcome, State};
use glam::{FloatExt, Quat, Vec3};
use std::f32::consts::TAU;
use std::ops::Range;

// In seconds.
const BURSTS: [f32; 9] = [0.0, 0.55, 1.05, 1.5, 1.85, 2.15, 2.4, 2.6, 2.78];
const LAST_REAR: Range<f32> = 2.0..BLAST;
pub(super) const BLAST: f32 = 3.2;
const CAPTION: Range<f32> = 4.3..6.8;
const CHEER: f32 = 6.2;
const END: f32 = Moment::Death.natural_length();
const HAND_BACK_TIME: f32 = 1.0;
/// A creature starts to keel over as the wave reaches it, and bursts this much later.
const KEELING_TIME: f32 = 0.55;
/// The same for one that the wave has not reached by then.
const LAST_DROP: f32 = 5.6;

/// In her sizes a second.
const WAVE_SPEED: f32 = 2.2;
const WAVE_POINTS: u8 = 90;
// The distance and the rise of each camera, in her sizes.
const CLOSE_SHOT: [f32; 2] = [1.9, -0.25];
const WIDE_SHOT: [f32; 2] = [3.9, 1.1];

/// What comes after the throes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sequel {
    /// The game goes on, and its own explosion is the last blast.
    Play,
    Results,
    Cutscene,
}

pub(super) struct Death {
    /// The game just before she fell, with nothing in the air.
    state: State,
    boss: Boss,
    sequel: Sequel,
    close: Vantage,
    wide: Vantage,
}

impl Death {
    /// `None` if there is no boss.
    pub fn new(before: &State, sequel: Sequel) -> Option<Self> {
        let boss = Boss::of(before)?;
        let mut state = puppet::quiet_copy(before);
        state.world.progress.has_met_boss = true;
        state.world.progress.outcome = Outcome::Running;
        if sequel != Sequel::Play {
            puppet::ground_hero(&mut state);
        }
        let toward_hero = state.world.player().pawn.body.feet - boss.body.feet;
        Some(Self {
            close: boss.vantage(&state, boss.body.heading, 0.45, CLOSE_SHOT),
            wide: boss.vantage(&state, toward_hero, 0.3, WIDE_SHOT),
            state,
            boss,
            sequel,
        })
    }

    /// Where a burst breaks out of her.
    fn wound(&self, index: usize) -> Vec3 {
        let spot = scatter(index as i64);
        let toward_eye = flattened(self.close.offset, self.boss.body.up);
        let outward = turned(toward_eye, self.boss.body.up, 1.5 * spot.x);
        self.boss.at_height(0.6 + 0.3 * spot.y) + outward * 0.28 * self.boss.character.width
    }

    fn writhe(&self, state: &mut State, seconds: f32) {
        let body = &self.boss.body;
        let reared = eased_over(LAST_REAR, seconds);
        let thrash = eased_over(0.0..0.3, seconds) * (1.0 - reared);
        let tremble = 0.03 * reared * (47.0 * seconds).sin();
        let rear = thrash * (0.08 + 0.2 * (5.2 * seconds).sin()) + 0.42 * reared;
        let roll = thrash * 0.2 * (7.3 * seconds).sin() + tremble;
        let heading = turned(body.heading, body.up, 0.45 * thrash * (3.7 * seconds).sin());
        let last_burst = BURSTS.into_iter().rfind(|burst| *burst <= seconds);
        let last_hit = last_burst.map(|burst| LastHit {
            tick: puppet::tick_at(state, burst),
            direction: -heading,
        });
        let actor = self.boss.pose(state, body.feet, heading, [rear, roll]);
        actor.gait.pace = 3.0;
        actor.gait.stride = (2.5 * seconds).fract();
        if let Some(fighter) = &mut actor.fighter {
            fighter.last_hit = last_hit;
        }
    }

    /// She bursts, and each of her side keels over and bursts in its turn.
    fn drop_creatures(&self, state: &mut State, seconds: f32) {
        let team = state.world.actors[self.boss.index].team;
        let mut deaths = Vec::new();
        for (index, actor) in state.world.actors.iter_mut().enumerate() {
            if actor.team != team || !actor.is_up() || actor.id == self.state.world.player {
                continue;
            }
            let body = actor.pawn.body;
            let away = body.feet - self.boss.body.feet;
            let reached = (BLAST + away.length() / (WAVE_SPEED * self.boss.size)).min(LAST_DROP);
            let bursts = if index == self.boss.index {
                BLAST
            } else {
                reached + KEELING_TIME
            };
            let hit_box = actor.hit_box(&self.state.rules);
            if seconds < bursts {
                let keel = 1.4 * share_of(reached..bursts, seconds).powi(2);
                let tilt = Quat::from_axis_angle(body.up.cross(flattened(away, body.up)), keel);
                puppet::place(actor, body.feet, tilt * body.axis, tilt * body.heading);
                continue;
            }
            let tick = puppet::tick_at(&self.state, bursts);
            let size = hit_box.half_extents.length();
            deaths.push(Event {
                position: hit_box.center,
                team: team.other(),
                ..actor.event(tick, EventKind::Killed { by: None, size })
            });
            if let Some(fighter) = &mut actor.fighter {
                fighter.down_until = Some(u32::MAX);
            }
        }
        deaths.sort_by_key(|event| event.tick);
        state.world.recent_events = deaths;
    }

    fn camera(&self, seconds: f32) -> Camera {
        let level = &self.state.level;
        let up = self.boss.body.up;
        if seconds < BLAST || self.sequel == Sequel::Play {
            let share = share_of(0.0..BLAST, seconds);
            let eye = self
                .close
                .eye(level, 0.16 - 0.32 * share, 1.0 - 0.12 * share);
            return look_at(eye, self.boss.at_height(0.55 + 0.12 * share), up, 0.92);
        }
        let share = 1.0 - (1.0 - share_of(BLAST..END, seconds)).powi(2);
        let eye = self
            .wide
            .eye(level, 0.3 * share - 0.15, 0.85.lerp(1.0, share));
        look_at(eye, self.boss.at_height(0.5), up, 0.95)
    }

    /// Each burst leaves a wound that a shaft of light shines out of.
    fn draw_throes(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        let size = self.boss.size;
        let middle = self.boss.at_height(0.58);
        let swell = eased_over(LAST_REAR, seconds);
        for (index, second) in BURSTS.into_iter().enumerate() {
            let burst = Blast {
                position: self.wound(index),
                up: self.boss.body.up,
                // Its size is also its seed.
                size: size * (0.1 + 0.004 * index as f32),
                age: seconds - second,
            };
            burst.explode(builder);
            let spoke = turned(
                self.boss.body.up,
                self.close.offset.normalize_or(Vec3::X),
                2.4 * index as f32,
            );
            let length = size * 1.6 * eased_over(0.0..0.25, burst.age);
            builder.add_streak(
                middle,
                length * (0.015 + 0.025 * swell),
                spoke * length,
                FIRE_CORE * 1.4,
            );
        }
        let flare = eased_over(BLAST - 0.45..BLAST, seconds);
        builder.add_glint(middle, 0.6 * size * flare * flare, FIRE_CORE, 3.0 * seconds);
        builder.add_light(middle, 3.0 * size, FIRE_LIGHT * 0.6 * swell);
        self.boss.light(builder, 1.0);
    }

    /// The blast, and its wave of light along the ground.
    fn draw_blast(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        let (body, size) = (&self.boss.body, self.boss.size);
        let age = seconds - BLAST;
        let blast = Blast::underfoot(body, 0.8 * size, age);
        blast.raise_dust(builder);
        let position = self.boss.at_height(0.5);
        Blast { position, ..blast }.explode(builder);

        let left = 1.0 - share_of(BLAST..LAST_DROP, seconds);
        let radius = WAVE_SPEED * size * age;
        let point = |index: u8| {
            let angle = TAU * f32::from(index) / f32::from(WAVE_POINTS);
            let outward = turned(body.heading, body.up, angle);
            on_ground(&self.state.level, body.feet + outward * radius) + body.up * 0.6
        };
        let color = self.boss.character.color.linear().lerp(Vec3::ONE, 0.25) * 3.0;
        for index in (0..WAVE_POINTS).filter(|_| left > 0.0) {
            let from = point(index);
            builder.add_streak(from, 0.1 * size * left, point(index + 4) - from, color);
        }
    }
}

impl Script for Death {
    fn shot(&self, seconds: f32, _: Camera) -> Shot {
        let mut shot = Shot::new(self.state.clone(), self.camera(seconds));
        shot.time.action = seconds;
        let bursts: f32 = BURSTS.iter().map(|burst| jolt(*burst, 0.3, seconds)).sum();
        shot.shake = 0.4 * bursts;
        if seconds < BLAST || self.sequel == Sequel::Play {
            self.writhe(&mut shot.state, seconds);
        } else {
            self.drop_creatures(&mut shot.state, seconds);
            shot.shake += 1.8 * jolt(BLAST, 1.5, seconds);
            shot.flash = 0.9 * jolt(BLAST, 0.4, seconds);
        }
        let caption = &self.state.level.layout().staging.death_caption;
        shot.captions.subtitle = Subtitle::during(caption, CAPTION, seconds);
        match self.sequel {
            Sequel::Play => shot.hand_back = eased_over(BLAST - HAND_BACK_TIME..BLAST, seconds),
            Sequel::Results => {
                shot.hand_back = eased_over(END - HAND_BACK_TIME..END, seconds);
                puppet::cheer(&mut shot.state, CHEER, seconds);
            }
            Sequel::Cutscene => shot.blackout = eased_over(END - 0.5..END, seconds),
        }
        shot
    }

    fn draw(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        if seconds < BLAST || self.sequel == Sequel::Play {
            self.draw_throes(builder, seconds);
        } else {
            self.draw_blast(builder, seconds);
        }
    }

    fn sounds(&self) -> Vec<SoundCue> {
        let mut sounds = vec![(0.1, "boss-shriek"), (LAST_REAR.start, "launch-charge")];
        sounds.extend(BURSTS.map(|burst| (burst, "boss-burst")));
        if self.sequel == Sequel::Play {
            sounds.push((BLAST - 0.1, "boss-blast"));
        } else {
            sounds.push((BLAST, "boss-blast"));
            sounds.extend([4.3, 4.7, 5.0, 5.5].map(|second| (second, "boss-burst")));
        }
        sounds
    }

    fn music(&self, seconds: f32) -> Option<&'static str> {
        (self.sequel == Sequel::Results && seconds >= CHEER).then_some("victory")
    }
}
