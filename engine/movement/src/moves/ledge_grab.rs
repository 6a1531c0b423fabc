//! Catching a ledge with the hands, and hanging from it.

use super::context::MoveContext;
use super::definition::{Move, MoveStart, MoveTimers, Transition};
use super::wall::{LET_GO_TICKS, find_ledge, hold_on, pulls_away, pushes_into};
use crate::collide::Capsule;
use crate::intent::Button;
use crate::move_kind::MoveKind;
use crate::move_state::NearWall;
use crate::routine::{Routine, Setting, Step, Travel, Until};
use crate::time::{TICK, ticks};
use apsis_params::Params;
use glam::Vec3;

/// How far under its ledge a hanging body's feet are, as a share of its height.
const HANG_DEPTH: f32 = 0.72;
/// A ledge that is lower than this share of the height over the feet is vaulted with no hang.
const VAULT_HEIGHT: f32 = 0.55;
/// The share of the way to the hanging place that the body settles in a tick.
const SETTLING: f32 = 0.35;
/// In m/s.
const MAX_SETTLING_SPEED: f32 = 5.0;
/// It holds a ledge that has moved this many metres out of its reach.
const REACH_SLACK: f32 = 0.1;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct LedgeGrab {
    /// Falling against a wall catches its top. Push on to climb up, jump, or pull away or press Dive to drop.
    pub enabled: bool,
    /// How far over its head the body can catch a ledge.
    #[param(default = 0.15, label = "Grab reach", unit = "m", limits = 0.0..=5.0, slider = 0.0..=1.0)]
    pub reach: f32,
    /// It hangs at least this long before it climbs up.
    #[param(default = 0.15, label = "Hang time", unit = "s", limits = 0.0..=5.0, slider = 0.0..=0.6)]
    pub pause: f32,
}

impl LedgeGrab {
    /// How far over its feet a body can catch a ledge.
    pub fn hand_height(&self, capsule: Capsule) -> f32 {
        capsule.full_height() + self.reach
    }
}

impl Move for LedgeGrab {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        let body = &*context.body;
        let is_climbing =
            body.is_performing(MoveKind::Climb) || body.is_performing(MoveKind::WallSwim);
        let is_falling = !body.is_grounded() && !is_climbing && body.vertical_speed <= 0.0;
        is_falling
            && body
                .moves
                .touched_wall()
                .is_some_and(|wall| wall.was_run_into && !pulls_away(&wall, context.wish))
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        let wall = context
            .body
            .moves
            .touched_wall()
            .ok_or("it touches no wall")?;
        find_ledge(context, &wall, self.hand_height(context.shapes.capsule()))?;
        Ok(MoveTimers {
            duration: ticks(self.pause),
            cooldown: 0,
        })
    }

    fn tick(&self, context: &mut MoveContext<'_, '_>, ticks_left: u32) -> Transition {
        let Some(wall) = context.body.moves.touched_wall() else {
            return Transition::End;
        };
        if context.body.is_grounded()
            || context.intent.pressed.has(Button::Dive)
            || pulls_away(&wall, context.wish)
        {
            let body = &mut *context.body;
            body.moves.set_cooldown(MoveKind::LedgeGrab, LET_GO_TICKS);
            // It drops, and does not catch this wall again unless it is pushed into anew.
            body.vertical_speed = 0.0;
            body.ground_velocity = Vec3::ZERO;
            body.wall = None;
            body.moves.wall = Some(NearWall {
                was_run_into: false,
                ..wall
            });
            return Transition::End;
        }
        let capsule = context.shapes.capsule();
        let Ok(ledge) = find_ledge(context, &wall, self.hand_height(capsule) + REACH_SLACK) else {
            return Transition::End;
        };
        hold_on(context, &wall);
        let is_low = ledge < VAULT_HEIGHT * capsule.full_height();
        let climbs = is_low || (ticks_left == 0 && pushes_into(&wall, context.wish));
        context.body.moves.pull_up_height = climbs.then_some(ledge);
        if !climbs {
            let settling = (ledge - HANG_DEPTH * capsule.full_height()) * SETTLING / TICK;
            context.body.vertical_speed = settling.clamp(-MAX_SETTLING_SPEED, MAX_SETTLING_SPEED);
        }
        context.body.moves.ledge_height = ledge - context.body.vertical_speed * TICK;
        Transition::Continue
    }

    fn routines(&self) -> Vec<Routine> {
        vec![
            Routine::of(
                MoveKind::LedgeGrab,
                "Jump at a high ledge, and keep pushing toward it.",
                [Step::FORWARD.jump()],
            )
            .after([Step::FORWARD.until(Until::Blocked)])
            .at(Setting::Ledge)
            .going(Travel::Vertical)
            .solved_by(["ledge_grab.reach", "ledge_grab.pause", "pull_up.speed"]),
        ]
    }
}
