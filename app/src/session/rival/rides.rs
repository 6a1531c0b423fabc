//! The moving platforms that a ghost stands on. The player may have set off at another point of their
//! cycle, so each is outlined where it was in the ghost's own run.

use apsis_present::{GizmoColor, SceneBuilder};
use apsis_sim::{Solid, State};
use std::ops::RangeInclusive;

/// An outline fades in over these ticks before the ghost lands, and out over as many after it leaves.
const FADE_TICKS: f32 = 40.0;
/// It fades in between these metres from the platform as the player sees it.
const MIN_GAP: f32 = 0.3;
const FULL_GAP: f32 = 1.0;
/// In points.
const WIDTH: f32 = 2.5;

#[derive(Default)]
pub struct Rides {
    rides: Vec<Ride>,
    /// The tick of the ghost's run, less its clock.
    tick_offset: u32,
}

struct Ride {
    /// The index of a box.
    block: usize,
    clock: RangeInclusive<u32>,
}

impl Rides {
    /// Call for each tick of the run.
    pub fn record(&mut self, state: &State) {
        let clock = state.world.progress.clock;
        self.tick_offset = state.world.tick.saturating_sub(clock);
        let Some(ground) = state.world.player().pawn.body.ground else {
            return;
        };
        let Solid::Block(block) = ground.solid else {
            return;
        };
        match self.rides.last_mut() {
            _ if !state.level.is_moving(ground.solid) => {}
            Some(ride) if ride.block == block => ride.clock = *ride.clock.start()..=clock,
            _ => self.rides.push(Ride {
                block,
                clock: clock..=clock,
            }),
        }
    }

    /// `clock` is the player's, in ticks with a fraction.
    pub fn draw(&self, builder: &mut SceneBuilder<'_>, clock: f32, color: GizmoColor) {
        let level = &builder.interpolated.state.level;
        for ride in &self.rides {
            let ticks_off =
                (*ride.clock.start() as f32 - clock).max(clock - *ride.clock.end() as f32);
            let presence = (1.0 - ticks_off / FADE_TICKS).min(1.0);
            let solid = Solid::Block(ride.block);
            if presence > 0.0
                && let Some(then) =
                    level.cuboid(solid, f64::from(self.tick_offset) + f64::from(clock))
                && let Some(now) = level.cuboid(solid, builder.interpolated.ticks())
                && then.center.distance(now.center) > MIN_GAP
            {
                let apart = (then.center.distance(now.center) - MIN_GAP) / (FULL_GAP - MIN_GAP);
                let color = color.faded(presence * apart.min(1.0));
                builder.wire_block(&level.layout().blocks[ride.block], &then, color, WIDTH);
            }
        }
    }
}
