//! The boss's death: throes and bursts, a last blast, and a wave from it that drops the rest of her creatures.

use super::boss::{Angle, Boss, STRIDING_PACE};
use super::captions::Subtitle;
use super::framing::{CameraMove, Vantage, flattened, on_ground, turned};
use super::moment::Moment;
use super::puppet;
use super::script::{Jolt, Script, Shot, SoundCue, Sway, eased_over, share_of, slowing_over};
use crate::builder::SceneBuilder;
use crate::pyrotechnics::{Blast, FIRE_CORE, FIRE_LIGHT, scatter};
use apsis_planet::GOLDEN_ANGLE;
use apsis_scene::Camera;
use apsis_sim::{Actor, Event, EventKind, LastHit, Outcome, State};
use glam::{FloatExt, Quat, Vec3};
use std::f32::consts::TAU;
use std::ops::Range;

// In seconds.
const BURSTS: [f32; 9] = [0.0, 0.55, 1.05, 1.5, 1.85, 2.15, 2.4, 2.6, 2.78];
const FIRST_THRASH: Range<f32> = 0.0..0.3;
const LAST_REAR: Range<f32> = 2.0..BLAST;
const FLARING: Range<f32> = 2.75..BLAST;
pub(super) const BLAST: f32 = 3.2;
const WAVE: Range<f32> = BLAST..5.4;
/// The shot of a pack of her creatures, over the first part of which they drop.
const PACK_SHOT: Range<f32> = 4.7..END;
const PACK_DROPS: Range<f32> = 4.85..5.4;
const CAPTION: Range<f32> = 4.2..6.9;
const CHEER: f32 = 6.2;
const END: f32 = Moment::Death.natural_length();
const FADE_OUT: Range<f32> = 6.5..END;
const HAND_BACK_TIME: f32 = 1.0;
const SHAFT_GROWTH_TIME: f32 = 0.25;
/// A creature starts to keel over as the wave reaches it, and bursts this much later.
const KEELING_TIME: f32 = 0.55;

// In radians.
const THRASH_REAR: Sway = Sway::new(0.22, 5.2);
const THRASH_ROLL: Sway = Sway::new(0.2, 7.3);
const THRASH_TURN: Sway = Sway::new(0.45, 3.7);
const TREMBLE: Sway = Sway::new(0.03, 47.0);
const REAR: f32 = 0.42;
const KEEL: f32 = 1.4;
/// How far to either side of the camera's line bursts break out.
const WOUND_SPREAD: f32 = 1.5;
/// Cycles of her legs a second.
const SCRAMBLE_RATE: f32 = 2.5;

// In her sizes.
/// How far from her middle bursts break out.
const WOUND_REACH: f32 = 0.27;
/// Of the first burst and of the last.
const BURST_SIZES: [f32; 2] = [0.09, 0.13];
const SHAFT_LENGTH: f32 = 1.6;
/// Of a shaft of light, at first and just before the blast.
const SHAFT_RADII: [f32; 2] = [0.025, 0.065];
const FLARE_RADIUS: f32 = 0.6;
const GLOW_RANGE: f32 = 3.0;
const BLAST_SIZE: f32 = 0.8;
/// In a second.
const WAVE_SPEED: f32 = 2.2;
const WAVE_RADIUS: f32 = 0.1;
/// The wave is drawn in this many strokes, each of which covers so many of them.
const WAVE_STROKES: u8 = 90;
const WAVE_OVERLAP: u8 = 4;

/// Creatures within this many metres of one are its pack, and are filmed from this far out and up.
const PACK_RADIUS: f32 = 9.0;
const PACK_CAMERA: [f32; 2] = [5.5, 1.7];

const CLOSE_ANGLE: Angle = Angle {
    turn: 0.45,
    distance: 1.9,
    rise: -0.25,
};
const WIDE_ANGLE: Angle = Angle {
    turn: 0.3,
    distance: 3.5,
    rise: 0.8,
};
const CLOSE_MOVE: CameraMove = CameraMove {
    drift: [0.16, -0.16],
    dolly: [1.0, 0.88],
    fov: [0.92; 2],
};
const WIDE_MOVE: CameraMove = CameraMove {
    drift: [-0.15, 0.15],
    dolly: [0.85, 1.0],
    fov: [0.95; 2],
};

const BURST_SHAKE: Jolt = Jolt::new(0.4, 0.3);
const BLAST_SHAKE: Jolt = Jolt::new(1.8, 1.5);
const BLAST_FLASH: Jolt = Jolt::new(0.7, 0.25);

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
    /// Of the thickest pack of her creatures, if any are left.
    pack: Option<Vantage>,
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
        Some(Self {
            close: boss.vantage(&state, boss.body.heading, CLOSE_ANGLE),
            wide: boss.vantage(&state, boss.front(&state), WIDE_ANGLE),
            pack: pack_vantage(&state, &boss),
            state,
            boss,
            sequel,
        })
    }

    /// Where a burst breaks out of her.
    fn wound(&self, index: usize) -> Vec3 {
        let spot = scatter(index as i64);
        let toward_eye = flattened(self.close.offset, self.boss.body.up);
        let outward = turned(toward_eye, self.boss.body.up, WOUND_SPREAD * spot.x);
        self.boss.middle() + (outward + self.boss.body.up * spot.y) * WOUND_REACH * self.boss.size
    }

    fn is_in_throes(&self, seconds: f32) -> bool {
        seconds < BLAST || self.sequel == Sequel::Play
    }

    fn writhe(&self, state: &mut State, seconds: f32) {
        let body = &self.boss.body;
        let reared = eased_over(LAST_REAR, seconds);
        let thrash = eased_over(FIRST_THRASH, seconds) - reared;
        let rear = thrash * THRASH_REAR.at(seconds) + REAR * reared;
        let roll = thrash * THRASH_ROLL.at(seconds) + reared * TREMBLE.at(seconds);
        let heading = turned(body.heading, body.up, thrash * THRASH_TURN.at(seconds));
        let last_burst = BURSTS.into_iter().rfind(|burst| *burst <= seconds);
        let last_hit = last_burst.map(|burst| LastHit {
            tick: puppet::tick_at(state, burst),
            direction: -heading,
        });
        let actor = self.boss.pose(state, body.feet, heading, [rear, roll]);
        actor.gait.pace = STRIDING_PACE;
        actor.gait.stride = (SCRAMBLE_RATE * seconds).fract();
        if let Some(fighter) = &mut actor.fighter {
            fighter.last_hit = last_hit;
        }
    }

    /// The second at which a creature starts to keel over. The pack that is filmed waits for its shot.
    fn drop_time(&self, feet: Vec3) -> f32 {
        if let Some(pack) = self.pack {
            let share = pack.subject.distance(feet) / PACK_RADIUS;
            if share < 1.0 {
                return PACK_DROPS.start.lerp(PACK_DROPS.end, share);
            }
        }
        let distance = feet.distance(self.boss.body.feet);
        (BLAST + distance / (WAVE_SPEED * self.boss.size)).min(WAVE.end)
    }

    /// She bursts, and each of her side keels over and bursts in its turn.
    fn drop_creatures(&self, state: &mut State, seconds: f32) {
        let mut deaths = Vec::new();
        for (index, actor) in state.world.actors.iter_mut().enumerate() {
            if !is_creature(actor, &self.state, &self.boss) {
                continue;
            }
            let body = actor.pawn.body;
            let away = body.feet - self.boss.body.feet;
            let reached = self.drop_time(body.feet);
            let bursts = if index == self.boss.index {
                BLAST
            } else {
                reached + KEELING_TIME
            };
            let hit_box = actor.hit_box(&self.state.rules);
            if seconds < bursts {
                let keel = KEEL * share_of(reached..bursts, seconds).powi(2);
                let tilt = Quat::from_axis_angle(body.up.cross(flattened(away, body.up)), keel);
                puppet::place(actor, body.feet, tilt * body.axis, tilt * body.heading);
                continue;
            }
            let tick = puppet::tick_at(&self.state, bursts);
            let size = hit_box.half_extents.length();
            deaths.push(Event {
                position: hit_box.center,
                team: actor.team.other(),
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
        let middle = self.boss.middle();
        if self.is_in_throes(seconds) {
            return self
                .close
                .film(level, CLOSE_MOVE, share_of(0.0..BLAST, seconds), middle);
        }
        match self.pack {
            Some(pack) if seconds >= PACK_SHOT.start => pack.film(
                level,
                CLOSE_MOVE,
                share_of(PACK_SHOT, seconds),
                pack.subject,
            ),
            _ => self
                .wide
                .film(level, WIDE_MOVE, slowing_over(BLAST..END, seconds), middle),
        }
    }

    /// Each burst leaves a wound that a shaft of light shines out of.
    fn draw_throes(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        let (size, middle, up) = (self.boss.size, self.boss.middle(), self.boss.body.up);
        let swell = eased_over(LAST_REAR, seconds);
        let toward_eye = self.close.offset.normalize_or(Vec3::X);
        for (index, second) in BURSTS.into_iter().enumerate() {
            let burst = Blast {
                position: self.wound(index),
                up,
                size: size * BURST_SIZES[0].lerp(BURST_SIZES[1], second / BLAST),
                age: seconds - second,
            };
            burst.explode(builder);
            let grown = size * eased_over(0.0..SHAFT_GROWTH_TIME, burst.age);
            let shaft = turned(up, toward_eye, GOLDEN_ANGLE * index as f32) * SHAFT_LENGTH * grown;
            let radius = grown * SHAFT_RADII[0].lerp(SHAFT_RADII[1], swell);
            builder.add_streak(middle, radius, shaft, FIRE_CORE);
        }
        let flare = share_of(FLARING, seconds).powi(2);
        builder.add_glint(middle, FLARE_RADIUS * size * flare, FIRE_CORE, seconds);
        builder.add_light(middle, GLOW_RANGE * size, FIRE_LIGHT * swell);
        builder.add_fill_light(middle, 1.0);
    }

    /// The blast, and its wave of light along the ground.
    fn draw_blast(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        let (body, size) = (&self.boss.body, self.boss.size);
        let age = seconds - BLAST;
        let blast = Blast::underfoot(body, BLAST_SIZE * size, age);
        blast.raise_dust(builder);
        let position = self.boss.middle();
        Blast { position, ..blast }.explode(builder);
        if let Some(pack) = self.pack.filter(|_| PACK_SHOT.contains(&seconds)) {
            builder.add_fill_light(pack.subject, 1.0);
        }

        let radius = WAVE_RADIUS * size * (1.0 - share_of(WAVE, seconds));
        let point = |index: u8| {
            let outward = turned(
                body.heading,
                body.up,
                TAU * f32::from(index) / f32::from(WAVE_STROKES),
            );
            on_ground(
                &self.state.level,
                body.feet + outward * WAVE_SPEED * size * age,
            ) + body.up * radius
        };
        for index in (0..WAVE_STROKES).filter(|_| radius > 0.0) {
            let from = point(index);
            builder.add_streak(
                from,
                radius,
                point(index + WAVE_OVERLAP) - from,
                self.boss.glow_color(),
            );
        }
    }
}

/// Whether it is the boss, or one of her side that still stands.
fn is_creature(actor: &Actor, state: &State, boss: &Boss) -> bool {
    actor.team == state.world.actors[boss.index].team
        && actor.is_up()
        && actor.id != state.world.player
}

/// A view of the creature that has the most others round it, among those that the blast leaves in sight.
fn pack_vantage(state: &State, boss: &Boss) -> Option<Vantage> {
    let creatures = state
        .world
        .actors
        .iter()
        .filter(|actor| is_creature(actor, state, boss));
    let bodies: Vec<_> = creatures
        .map(|actor| &actor.pawn.body)
        .filter(|body| body.feet.distance(boss.body.feet) > PACK_RADIUS + boss.size)
        .collect();
    let neighbours = |feet: Vec3| {
        bodies
            .iter()
            .filter(|other| other.feet.distance(feet) < PACK_RADIUS)
            .count()
    };
    let leader = bodies.iter().max_by_key(|body| neighbours(body.feet))?;
    let wanted = Vantage {
        subject: leader.feet + leader.up,
        up: leader.up,
        offset: leader.heading * PACK_CAMERA[0] + leader.up * PACK_CAMERA[1],
    };
    Some(wanted.cleared(&state.level, state.world.tick.into()))
}

impl Script for Death {
    fn shot(&self, seconds: f32, _: Camera) -> Shot {
        let mut shot = Shot::new(self.state.clone(), self.camera(seconds));
        shot.time.action = seconds;
        shot.shake = BURSTS
            .iter()
            .map(|burst| BURST_SHAKE.after(seconds - burst))
            .sum();
        if self.is_in_throes(seconds) {
            self.writhe(&mut shot.state, seconds);
        } else {
            self.drop_creatures(&mut shot.state, seconds);
            shot.shake += BLAST_SHAKE.after(seconds - BLAST);
            shot.flash = BLAST_FLASH.after(seconds - BLAST);
        }
        let caption = &self.state.level.layout().staging.death_caption;
        shot.captions.subtitle = Subtitle::during(caption, CAPTION, seconds);
        match self.sequel {
            Sequel::Play => shot.hand_back = eased_over(BLAST - HAND_BACK_TIME..BLAST, seconds),
            Sequel::Results => {
                shot.hand_back = eased_over(END - HAND_BACK_TIME..END, seconds);
                puppet::cheer(&mut shot.state, CHEER, seconds);
            }
            Sequel::Cutscene => shot.blackout = eased_over(FADE_OUT, seconds),
        }
        shot
    }

    fn draw(&self, builder: &mut SceneBuilder<'_>, seconds: f32) {
        if self.is_in_throes(seconds) {
            self.draw_throes(builder, seconds);
        } else {
            self.draw_blast(builder, seconds);
        }
    }

    fn sounds(&self) -> Vec<SoundCue> {
        let mut sounds = vec![
            (0.0, "boss-shriek"),
            (LAST_REAR.start, "launch-charge"),
            (BLAST, "boss-blast"),
        ];
        sounds.extend(BURSTS.map(|burst| (burst, "boss-burst")));
        if self.pack.is_some() && self.sequel != Sequel::Play {
            let drops = [
                PACK_DROPS.start,
                PACK_DROPS.start.midpoint(PACK_DROPS.end),
                PACK_DROPS.end,
            ];
            sounds.extend(drops.map(|drop| (drop + KEELING_TIME, "boss-burst")));
        }
        sounds
    }

    fn music(&self, seconds: f32) -> Option<&'static str> {
        (self.sequel == Sequel::Results && seconds >= CHEER).then_some("victory")
    }
}
