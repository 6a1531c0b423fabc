//! One tick of the controller.

use super::jump::AirPress;
use super::state::Controller;
use crate::body::Body;
use crate::collide::CollisionTrace;
use crate::feel::Feel;
use crate::intent::{Button, Intent};
use crate::move_kind::MoveLayer;
use crate::move_result::MoveResult;
use crate::time::{TICK, ticks};
use crate::world::CollisionWorld;
use glam::Vec3;
use std::ops::Range;

/// Metres within which a trace lists a solid as touching the body.
const TRACE_TOUCHING_GAP: f32 = 0.002;

/// Runs tick number `tick` for one body. Platforms go from their pose at `tick` to that at the next.
pub fn move_body(
    world: &dyn CollisionWorld,
    feel: &Feel,
    body: &mut Body,
    intent: Intent,
    tick: u32,
) -> MoveResult {
    let air_press = judge_air_press(world, feel, body, intent, tick);
    let mut controller = Controller::new(world, feel, body, tick);
    controller.run_tick(intent, air_press, tick);
    controller.finish()
}

/// The same move as [`move_body`], which also records what the solver did.
pub fn move_body_traced(
    world: &dyn CollisionWorld,
    feel: &Feel,
    body: &mut Body,
    intent: Intent,
    tick: u32,
    trace: &mut CollisionTrace,
) -> MoveResult {
    let air_press = judge_air_press(world, feel, body, intent, tick);
    let mut controller = Controller::new(world, feel, body, tick);
    trace.path.push(controller.body.feet);
    controller.shapes.trace = Some(trace);
    controller.run_tick(intent, air_press, tick);
    if let Some(trace) = controller.shapes.trace.take() {
        trace.contacts.extend(
            controller
                .shapes
                .contacts(controller.body.feet, TRACE_TOUCHING_GAP),
        );
        trace.shift(controller.origin);
    }
    controller.finish()
}

impl Controller<'_> {
    fn run_tick(&mut self, intent: Intent, air_press: AirPress, tick: u32) {
        self.body.turn(intent.turn);
        self.body.pitch = intent.pitch;
        self.footing = self.find_footing();
        self.result.started_stance = self.perform_moves(MoveLayer::Stance, intent);
        self.update_crouch();
        self.update_gravity();
        let platform_push = self.ride_platforms(tick);
        let was_carried = self.body.is_grounded() || self.body.moves.is_gripping;
        self.footing = self.find_footing();
        self.sense_wall(intent);
        self.result.started_action = self.perform_moves(MoveLayer::Action, intent);
        self.update_grip();
        self.steer(intent);
        self.ride_conveyor();
        self.remember_platform();
        self.jump(intent, air_press);
        self.follow_launch();

        // A platform has already moved a body that leaves it, so its velocity counts from next tick.
        let (inherited, lift) = if was_carried {
            (Vec3::ZERO, 0.0)
        } else {
            self.unspent_inherited_velocity(platform_push)
        };
        let horizontal = (self.body.ground_velocity + inherited) * TICK + self.body.pending_push;
        self.body.pending_push = Vec3::ZERO;
        self.collide_and_slide(horizontal, (self.body.vertical_speed + lift) * TICK);
        self.end_launch_if_over();
        self.update_wading();
        self.body.moves.advance_timers();
    }

    fn update_wading(&mut self) {
        let depth = self.world.water_depth(self.origin, self.body.feet);
        let wading = (depth / self.feel.body.float_depth()).min(1.0);
        self.result.splashed = self.body.wading == 0.0 && wading > 0.0;
        self.body.wading = wading;
    }
}

/// Looks ahead for a landing, so that a press just before one does not spend an air jump. A buffered
/// press is judged afresh on each tick, so it is an air jump as soon as the landing is missed.
fn judge_air_press(
    world: &dyn CollisionWorld,
    feel: &Feel,
    body: &Body,
    intent: Intent,
    tick: u32,
) -> AirPress {
    let buffer = if intent.pressed.has(Button::Jump) {
        1 + ticks(feel.assist.jump_buffer)
    } else {
        body.jump_buffer_ticks
    };
    // A press that was meant for the spring must not cut its throw short.
    let is_being_thrown = body.launch.is_some_and(|launch| launch.is_rising());
    if buffer == 0 || is_being_thrown || body.air_jumps_used >= feel.assist.air_jumps {
        return AirPress::Buffer;
    }
    if !body.can_jump_from_ground()
        && lands_within(world, feel, *body, intent, tick..tick + buffer - 1)
    {
        AirPress::Buffer
    } else {
        AirPress::AirJump
    }
}

/// With the keys held as they are, and no jump.
fn lands_within(
    world: &dyn CollisionWorld,
    feel: &Feel,
    mut body: Body,
    mut intent: Intent,
    ticks: Range<u32>,
) -> bool {
    body.jump_buffer_ticks = 0;
    intent.pressed = intent.pressed.without(Button::Jump);
    for tick in ticks {
        move_body(world, feel, &mut body, intent, tick);
        if body.is_grounded() {
            return true;
        }
        intent = intent.sustained();
    }
    false
}
