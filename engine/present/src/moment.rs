//! The world between two ticks.

use apsis_sim::{Actor, Earlier, Feel, Gait, Level, State, TICK, Timeline};
use glam::{FloatExt, Vec3};

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub state: &'a State,
    previous: Option<&'a Earlier>,
    /// From 0 at the previous tick to 1 at the present one.
    blend: f32,
}

/// An actor as it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub feet: Vec3,
    pub axis: Vec3,
    pub heading: Vec3,
    /// Upward.
    pub speed: f32,
    pub dashing: bool,
    pub gait: Gait,
}

impl<'a> Moment<'a> {
    pub fn new(timeline: &'a Timeline, blend: f32) -> Self {
        Self {
            state: timeline.now(),
            previous: Some(timeline.previous()),
            blend,
        }
    }

    /// A state as it is, with nothing to blend from.
    pub fn still(state: &'a State) -> Self {
        Self {
            state,
            previous: None,
            blend: 1.0,
        }
    }

    pub fn level(&self) -> &'a Level {
        &self.state.level
    }

    pub fn feel(&self) -> &'a Feel {
        &self.state.rules.feel
    }

    /// In ticks.
    pub fn time(&self) -> f64 {
        let now = self.state.world.tick;
        f64::from(self.previous.map_or(now, |previous| previous.tick))
            .lerp(f64::from(now), f64::from(self.blend))
    }

    pub fn seconds(&self) -> f64 {
        self.time() * f64::from(TICK)
    }

    /// Seconds from a tick to this moment.
    pub fn since(&self, tick: u32) -> f32 {
        (self.time() - f64::from(tick)) as f32 * TICK
    }

    pub fn player(&self) -> Pose {
        self.pose(self.state.world.player())
    }

    pub fn pose(&self, now: &Actor) -> Pose {
        let earlier = self.previous.map_or(&[][..], |previous| &previous.actors);
        let before = earlier
            .binary_search_by_key(&now.id, |actor| actor.id)
            .ok()
            .map(|index| &earlier[index]);
        // A body that was put somewhere does not slide there.
        let before = before.filter(|before| before.placed_at == now.placed_at);
        Pose::between(before.unwrap_or(now), now, self.blend)
    }
}

impl Pose {
    pub fn of(actor: &Actor) -> Self {
        Self::between(actor, actor, 1.0)
    }

    fn between(before: &Actor, now: &Actor, blend: f32) -> Self {
        let turned = |from: Vec3, to: Vec3| from.lerp(to, blend).normalize_or(to);
        let since = |seconds: f32| (seconds - (1.0 - blend) * TICK).max(0.0);
        let old = &before.gait;
        let new = &now.gait;
        Self {
            feet: before.body.feet.lerp(now.body.feet, blend),
            axis: turned(before.body.axis, now.body.axis),
            heading: turned(before.body.heading, now.body.heading),
            speed: before.body.speed.lerp(now.body.speed, blend),
            dashing: now.body.dashing > 0,
            gait: Gait {
                facing: turned(old.facing, new.facing),
                stride: old.stride + (new.stride - old.stride).rem_euclid(1.0) * blend,
                pace: old.pace.lerp(new.pace, blend),
                airborne: old.airborne.lerp(new.airborne, blend),
                looking_down: old.looking_down.lerp(new.looking_down, blend),
                since_jump: since(new.since_jump),
                since_dash: since(new.since_dash),
                since_landing: since(new.since_landing),
                landing_speed: new.landing_speed,
            },
        }
    }

    /// Swells to as much as 1 just after a hard landing, and dies away.
    pub fn impact(&self) -> f32 {
        swell(self.gait.since_landing, 0.06) * (self.gait.landing_speed / 14.0).min(1.0)
    }
}

/// Rises from 0 to 1 at `peak` seconds, then fades.
pub(crate) fn swell(seconds: f32, peak: f32) -> f32 {
    seconds / peak * (1.0 - seconds / peak).exp()
}
