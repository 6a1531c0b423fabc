//! How a scout gets out of a place that its paths do not lead out of, such as a pit.

use super::combat::TURN_RATE;
use crate::brain::perception::Perception;
use crate::brain::state::{Brain, StuckTimer};
use apsis_movement::{Button, Intent};
use glam::{Quat, Vec2, Vec3};

/// It is trapped once it has stayed within these metres for these ticks, with nothing to do there.
const TRAP_RADIUS: f32 = 9.0;
const TRAPPED_TICKS: u32 = 360;
/// Each try lasts these ticks, and goes these radians round from the last.
const TRY_TICKS: u32 = 240;
const TRY_ANGLE: f32 = 2.4;
/// For the first of those it paints ahead, from the ground up to these metres, for a wall that is these metres away.
const PAINTING_TICKS: u32 = 90;
const PAINT_HEIGHT: f32 = 9.0;
const PAINT_DISTANCE: f32 = 3.0;
const JUMP_INTERVAL_TICKS: u32 = 75;

/// `None` unless it is trapped. Then it paints what is ahead, and swims, jumps and climbs at it.
pub(super) fn escape(
    brain: &mut Brain,
    perception: &Perception<'_>,
    is_busy: bool,
) -> Option<Intent> {
    let now = perception.now();
    let feet = perception.feet();
    let timer = brain
        .trapped_timer
        .filter(|timer| !is_busy && timer.position.distance(feet) < TRAP_RADIUS)
        .unwrap_or(StuckTimer {
            position: feet,
            start_tick: now,
        });
    brain.trapped_timer = Some(timer);
    if now - timer.start_tick < TRAPPED_TICKS {
        return None;
    }
    // It plans afresh once it is out.
    brain.path.clear();
    brain.plan = None;

    let up = perception.up();
    let angle = TRY_ANGLE * f32::from((now / TRY_TICKS) as u8);
    let anchor_up = perception.level.up(timer.position);
    let way = (Quat::from_axis_angle(anchor_up, angle) * anchor_up.any_orthonormal_vector())
        .reject_from_normalized(up);
    let elapsed = now % TRY_TICKS;
    if elapsed < PAINTING_TICKS {
        let height = PAINT_HEIGHT * elapsed as f32 / PAINTING_TICKS as f32;
        let aim = feet + way * PAINT_DISTANCE + up * height;
        return Some(perception.shoot_at(perception.steer(Vec3::ZERO, way, TURN_RATE), aim));
    }
    // It does not stop at a harmful shore, since a burn is better than staying.
    let forward = Intent {
        movement: Vec2::Y,
        ..perception.steer(Vec3::ZERO, way, TURN_RATE)
    };
    let intent = forward.holding(Button::Dive, false);
    Some(perception.with_jump(intent, elapsed.is_multiple_of(JUMP_INTERVAL_TICKS)))
}
