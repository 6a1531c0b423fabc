//! What to press in the air.

use super::Trip;
use crate::{Body, Button, Feel, Hulls, Intent, Level, TICK, move_body, ticks};
use glam::{Vec2, Vec3};
use std::sync::{Arc, LazyLock};

/// Thirty seconds.
pub(super) const LONGEST_FLIGHT: u32 = 1800;

static OPEN_AIR: LazyLock<Level> =
    LazyLock::new(|| Level::new(Arc::default(), &Hulls::new(), None));

/// What a hop uses beyond a run and a jump.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moves {
    pub air_jumps: u32,
    pub dash: bool,
}

impl Moves {
    /// All that a feel allows, the plainest first.
    pub(super) fn of(feel: &Feel) -> impl DoubleEndedIterator<Item = Self> {
        let most = feel.assist.air_jumps;
        let can_dash = feel.dash.speed > feel.run.speed && ticks(feel.dash.time) > 0;
        let dashes = [false, true]
            .into_iter()
            .filter(move |dash| can_dash || !dash);
        dashes.flat_map(move |dash| (0..=most).map(move |air_jumps| Self { air_jumps, dash }))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// Arrives as it lands.
    Even,
    /// Gets over the target as soon as it can.
    Rush,
    /// Keeps back until it is high enough, so as not to come up underneath.
    Patient,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Style {
    pub moves: Moves,
    /// The ticks for which each jump is held. With none, it only drops.
    pub hold: u32,
    /// How far above the take-off it means to land.
    pub rise: f32,
}

impl Style {
    /// The holds that differ under this feel, the longest first.
    pub fn holds(feel: &Feel) -> &'static [u32] {
        let all = &[u32::MAX, 14, 8, 1];
        if feel.assist.release_cut > 0.0 || feel.assist.hang_speed > 0.0 {
            all
        } else {
            &all[..1]
        }
    }

    /// Adds the jump key for a body `age` ticks and `height` metres from its take-off.
    pub fn jump(&self, intent: Intent, body: &Body, age: u32, height: f32) -> Intent {
        // The time in the air is longest when every jump gains the same height.
        let next = body.air_jumps_used + 1;
        let due = self.rise * next as f32 / (self.moves.air_jumps + 1) as f32;
        let again = age > 0 && next <= self.moves.air_jumps && body.speed <= 0.0 && height <= due;
        let anew = self.hold > 0 && (age == 0 || again);
        let held = body.jump.is_some_and(|jump| jump.age < self.hold);
        if anew || held {
            intent.holding(Button::Jump, anew)
        } else {
            intent
        }
    }

    /// Flies it at top speed with nothing in the way, until it is `depth` under where it means to land.
    pub fn rehearse(&self, feel: &Feel, depth: f32) -> Rehearsal {
        let mut body = Body {
            coyote: 1,
            run: Vec3::NEG_Z * feel.run.speed,
            ..Body::new(Vec3::ZERO, Vec3::Y, Vec3::NEG_Z, None)
        };
        let mut path = vec![Vec2::ZERO];
        for age in 0..LONGEST_FLIGHT {
            let running = Intent::moving(Vec2::Y);
            let intent = self.jump(
                if self.moves.dash {
                    running.holding(Button::Dash, true)
                } else {
                    running
                },
                &body,
                age,
                body.feet.y,
            );
            move_body(&OPEN_AIR, feel, &mut body, intent, age);
            path.push(Vec2::new(-body.feet.z, body.feet.y));
            if self.is_spent(&body, body.feet.y + depth) {
                break;
            }
        }
        Rehearsal(path)
    }

    /// It is falling below where it means to land, with no jump left.
    pub fn is_spent(&self, body: &Body, height: f32) -> bool {
        body.speed < 0.0 && height < self.rise && body.air_jumps_used >= self.moves.air_jumps
    }

    /// The keys for a body that is `way` from its aim, with `time_left` seconds in the air.
    pub fn steer(
        &self,
        trip: &Trip,
        feel: &Feel,
        pace: Pace,
        way: Vec3,
        time_left: f32,
        high_enough: bool,
    ) -> Intent {
        let needed = way / time_left.max(5.0 * TICK);
        let pressed_for_time = needed.length() > 0.85 * feel.run.speed;
        let velocity = match pace {
            Pace::Even => needed,
            Pace::Patient if !high_enough && !pressed_for_time => -way.normalize_or_zero() * 0.01,
            Pace::Rush | Pace::Patient => way / (5.0 * TICK + feel.run.start_time / 2.0),
        };
        let intent = trip.steer(feel, velocity - trip.body.drift, way);
        let dash = self.moves.dash
            && trip.body.dash_wait == 0
            && (pressed_for_time
                || pace == Pace::Rush && way.length() > feel.dash.speed * feel.dash.time);
        if dash {
            intent.holding(Button::Dash, true)
        } else {
            intent
        }
    }
}

/// The distance and height after each tick of a flight in the open. No real one goes further.
pub(super) struct Rehearsal(Vec<Vec2>);

impl Rehearsal {
    /// The last tick at which it is `rise` high, and how far it has gone by then.
    pub fn landing(&self, rise: impl Fn(u32) -> f32) -> Option<(u32, f32)> {
        let age = (0..self.0.len()).rfind(|age| self.0[*age].y >= rise(*age as u32))?;
        Some((age as u32, self.0.get(age + 1).unwrap_or(&self.0[age]).x))
    }

    pub fn top(&self) -> u32 {
        (0..)
            .zip(&self.0)
            .max_by(|a, b| a.1.y.total_cmp(&b.1.y))
            .map_or(0, |(age, _)| age)
    }
}
