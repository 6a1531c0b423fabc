//! What the wall moves share: reading the keys against a wall, holding on, climbing, and finding a ledge.

use super::context::{Jumping, MoveContext};
use super::definition::{MoveStart, MoveTimers, Transition};
use crate::move_state::NearWall;
use crate::time::TICK;
use glam::{Vec2, Vec3};

/// The keys point at a wall, or away from it, if this much of their full strength lies that way.
const MIN_PUSH: f32 = 0.3;
/// Ticks after letting go before the body can take hold again.
pub(super) const LET_GO_TICKS: u32 = 20;
/// The least speed at which a body that holds on presses toward its wall, in m/s.
const GRIP_SPEED: f32 = 0.2;
/// The way onto a ledge starts this far out from the wall, to pass a lip, and ends this far in from
/// there. In radii of the body.
const LEDGE_OUTSET: f32 = 0.15;
const LEDGE_INSET: f32 = 1.3;
/// A climber pulls up onto a top that is within this share of its height over its feet.
const TOP_OUT_HEIGHT: f32 = 0.5;

pub(super) fn pushes_into(wall: &NearWall, wish: Vec3) -> bool {
    wish.dot(wall.normal) < -MIN_PUSH
}

pub(super) fn pulls_away(wall: &NearWall, wish: Vec3) -> bool {
    wish.dot(wall.normal) > MIN_PUSH
}

/// Holds the body against the wall for this tick, where neither gravity nor steering moves it.
pub(super) fn hold_on(context: &mut MoveContext<'_, '_>, wall: &NearWall) {
    context.effects.grips = true;
    context.effects.steers = false;
    context.effects.falls = false;
    context.effects.jumping = Jumping::FromGrip;
    let body = &mut *context.body;
    body.jump = None;
    body.restore_air_moves();
    body.face(-wall.normal);
    body.vertical_speed = 0.0;
    body.ground_velocity = -wall.normal * (GRIP_SPEED + wall.contact.gap.max(0.0) / TICK);
}

/// Whether a climb at `speed` can start from the way that the body is moving.
pub(super) fn try_start_climbing(context: &mut MoveContext<'_, '_>, speed: f32) -> MoveStart {
    let body = &*context.body;
    if body.vertical_speed > speed || body.jump.is_some_and(|jump| jump.age < LET_GO_TICKS / 2) {
        return Err("it is still rising from a jump");
    }
    aim_climb_keys(context);
    Ok(MoveTimers::default())
}

/// Takes the keys that point at the wall as those that go up. They keep that meaning for as long as
/// any is held, so that a climber goes round a pillar or a corner and not down it.
fn aim_climb_keys(context: &mut MoveContext<'_, '_>) {
    let body = &mut *context.body;
    if let Some(wall) = body.moves.wall {
        let forward = body.forward();
        body.moves.climb_keys = -Vec2::new(
            wall.normal.dot(forward.cross(body.up)),
            wall.normal.dot(forward),
        );
    }
}

/// One tick of a climb: keys toward the wall go up, those away from it down, and the others along it.
pub(super) fn climb_along(
    context: &mut MoveContext<'_, '_>,
    wall: &NearWall,
    speed: f32,
) -> Transition {
    let keys = context.intent.movement.clamp_length_max(1.0);
    if keys == Vec2::ZERO {
        aim_climb_keys(context);
    }
    let upward = keys.dot(context.body.moves.climb_keys);
    if context.body.is_grounded() && upward <= MIN_PUSH {
        return Transition::End;
    }
    hold_on(context, wall);
    let right = context.body.up.cross(wall.normal);
    let sideways = right * keys.perp_dot(context.body.moves.climb_keys);
    // A wall that leans back falls away from a body that goes straight up.
    let lean = wall.contact.normal.dot(context.body.up).max(0.0);
    context.body.ground_velocity += (sideways - wall.normal * upward.max(0.0) * 2.0 * lean) * speed;
    context.body.vertical_speed = upward * speed;
    let reach = TOP_OUT_HEIGHT * context.shapes.capsule().full_height();
    context.body.moves.pull_up_height = if upward > MIN_PUSH {
        // By the time that it pulls up, this tick's climb is behind it.
        let ledge = find_ledge(context, wall, reach).ok();
        ledge.map(|height| (height - upward * speed * TICK).max(0.0))
    } else {
        None
    };
    Transition::Continue
}

/// How far over the feet the top of a wall is, if that is within `reach` and there is room to get
/// onto it. The capsule itself is swept up, in and down, so any shape of ledge will do.
pub(super) fn find_ledge(
    context: &mut MoveContext<'_, '_>,
    wall: &NearWall,
    reach: f32,
) -> Result<f32, &'static str> {
    let up = context.body.up;
    let shapes = &mut *context.shapes;
    let radius = shapes.capsule().radius;
    let start = context.body.feet + wall.normal * LEDGE_OUTSET * radius;
    let rise = shapes
        .first_hit(start, up, reach)
        .map_or(reach, |hit| hit.distance);
    let raised = start + up * rise;
    let inset = LEDGE_INSET * radius + wall.contact.gap.max(0.0);
    if shapes.first_hit(raised, -wall.normal, inset).is_some() {
        return Err(if rise < reach {
            "a roof leaves no room to climb up"
        } else {
            "the top of the wall is out of reach, or has no room on it"
        });
    }
    match shapes.first_hit(raised - wall.normal * inset, -up, rise) {
        Some(hit) if context.slope.is_floor(hit.contact.normal) => Ok(rise - hit.distance),
        _ => Err("there is no floor on top of the wall to hold"),
    }
}
