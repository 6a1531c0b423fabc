//! The one controller. It has no world axis in it, and needs no World.

mod frame;
mod ground;
mod jump;
mod lookahead;
mod run;
mod settle;
mod step;
mod travel;

use crate::collide::{Surroundings, Upright};
use crate::level::LocalLevel;
use crate::{Body, Contact, Feel, Intent, Level, Notes, TICK};
use glam::Vec3;
use lookahead::AirPress;

/// What happened to a body in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moved {
    pub jumped: bool,
    pub air_jumped: bool,
    pub dashed: bool,
    /// The speed that this tick's pulse added.
    pub pulse: f32,
    /// The speed at which it met the ground.
    pub landed: Option<f32>,
    pub hit_ceiling: bool,
    /// Its feet entered the sea.
    pub splashed: bool,
    /// A platform left it no room.
    pub crushed: bool,
    pub refusal: Option<Refusal>,
    pub footing: Footing,
}

/// Why a body is or is not on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Footing {
    Floor,
    /// Part of the way up a ledge no higher than the step-up.
    Step,
    /// Held between faces that are each too steep.
    Wedged,
    Rising,
    /// Touching ground of this slope, in degrees.
    TooSteep(f32),
    #[default]
    NothingBelow,
}

/// Why a press did not start a jump.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// Pressed in the air, and kept in case it lands in time.
    Buffered,
    /// Pressed in the air, with no buffer to keep it.
    InAir,
    /// An earlier press ran out before it landed.
    Expired,
}

/// A move, with everything that the solver saw.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Explanation {
    pub moved: Moved,
    pub notes: Notes,
}

/// Runs tick number `tick` for one body. Platforms go from their pose at `tick` to that at the next.
pub fn move_body(level: &Level, feel: &Feel, body: &mut Body, intent: Intent, tick: u32) -> Moved {
    let press = lookahead::air_press(level, feel, body, intent, tick);
    let mut mover = Mover::new(level, feel, body, tick);
    mover.step(intent, press, tick);
    mover.finish()
}

/// The same move as [`move_body`], with notes taken.
pub fn explain_move(
    level: &Level,
    feel: &Feel,
    body: &mut Body,
    intent: Intent,
    tick: u32,
) -> Explanation {
    let press = lookahead::air_press(level, feel, body, intent, tick);
    let mut mover = Mover::new(level, feel, body, tick);
    mover.around.notes = Some(Notes {
        path: vec![mover.body.feet],
        ..Notes::default()
    });
    mover.step(intent, press, tick);
    let mut notes = mover.around.notes.take().unwrap_or_default();
    let touching: Vec<Contact> = mover.around.contacts(mover.body.feet, 0.002).collect();
    notes.contacts.extend(touching);
    notes.shift(mover.level.origin);
    Explanation {
        moved: mover.finish(),
        notes,
    }
}

/// Until it is finished, the body's position is relative to the level's floating origin.
struct Mover<'a> {
    level: LocalLevel<'a>,
    feel: &'a Feel,
    body: &'a mut Body,
    around: Surroundings<'a>,
    min_floor_cos: f32,
    /// The velocity of the platform that carried it this tick.
    carried: Vec3,
    moved: Moved,
}

impl<'a> Mover<'a> {
    fn new(level: &'a Level, feel: &'a Feel, body: &'a mut Body, tick: u32) -> Self {
        let level = level.seen_from(body.feet);
        body.enter_local_space(level.origin);
        let around = Surroundings::new(level, feel.body, body.feet, body.axis, f64::from(tick));
        let min_floor_cos = libm::cosf(feel.run.max_slope.min(80.0).to_radians());
        Self {
            level,
            feel,
            body,
            around,
            min_floor_cos,
            carried: Vec3::ZERO,
            moved: Moved::default(),
        }
    }

    fn finish(self) -> Moved {
        self.body.leave_local_space(self.level.origin);
        self.moved
    }

    /// A point of the move, in the level's own coordinates.
    fn in_level(&self, point: Vec3) -> Vec3 {
        point + self.level.origin
    }

    fn step(&mut self, intent: Intent, press: AirPress, tick: u32) {
        self.body.turn(intent.turn);
        self.body.pitch = intent.pitch;
        self.follow_gravity();
        let pushed = self.ride_platforms(tick);
        self.steer(intent);
        let was_grounded = self.body.is_grounded();
        self.jump(intent, press);
        // A platform has already moved a body that leaves it, so its velocity counts from next tick.
        let (drift, lift) = if was_grounded {
            (Vec3::ZERO, 0.0)
        } else {
            self.inherited_velocity(pushed)
        };
        let shove = std::mem::take(&mut self.body.shove);
        self.travel(
            (self.body.run + drift) * TICK + shove,
            (self.body.speed + lift) * TICK,
        );
        let wading = (self.level.depth(self.body.feet) / self.feel.body.draft()).min(1.0);
        self.moved.splashed =
            std::mem::replace(&mut self.body.wading, wading) == 0.0 && wading > 0.0;
    }

    fn upright(&self) -> Upright {
        Upright {
            up: self.body.up,
            min_floor_cos: self.min_floor_cos,
        }
    }

    /// The longest move between looks at the surroundings. Nothing is thin enough to be skipped by it.
    fn stride(&self) -> f32 {
        self.feel.body.radius / 2.0
    }

    /// The first thing that the body would meet within `limit` along `direction`, and how far off.
    fn nearest(&mut self, feet: Vec3, direction: Vec3, limit: f32) -> Option<(f32, Contact)> {
        self.around
            .cast(feet, direction, limit)
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn go_to(&mut self, feet: Vec3) {
        self.body.feet = feet;
        if let Some(notes) = &mut self.around.notes {
            notes.path.push(feet);
        }
    }
}
