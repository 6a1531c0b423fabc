//! "Keep jumping": input that repeats one held jump from one place, so that it can be watched while it is tuned.

use apsis_sim::{Actor, Body, Button, Change, Feel, Intent, ticks};
use glam::Vec2;

/// Seconds of standing still after a landing.
const PAUSE_SECONDS: f32 = 0.35;

#[derive(Clone, Debug)]
pub struct AutoJump {
    /// It runs up to each jump, and is put back after it. Otherwise it jumps on the spot.
    pub running: bool,
    /// The body when it first stood on the ground.
    origin: Option<Body>,
    has_jumped: bool,
    /// Ticks since the last landing.
    grounded_ticks: u32,
}

/// What to feed the timeline for one tick.
#[derive(Clone, Debug)]
pub struct AutoJumpInput {
    pub intent: Intent,
    /// A return to the origin, to make before the tick.
    pub change: Option<Change>,
}

impl AutoJumpInput {
    fn without_change(intent: Intent) -> Self {
        Self {
            intent,
            change: None,
        }
    }
}

impl AutoJump {
    pub fn new(running: bool) -> Self {
        Self {
            running,
            origin: None,
            has_jumped: false,
            grounded_ticks: 0,
        }
    }

    pub fn next(&mut self, actor: &Actor, feel: &Feel) -> AutoJumpInput {
        let movement = if self.running { Vec2::Y } else { Vec2::ZERO };
        let moving = Intent::moving(movement);
        if !actor.pawn.body.is_grounded() {
            self.grounded_ticks = 0;
            return AutoJumpInput::without_change(moving.holding(Button::Jump, false));
        }
        let origin = *self.origin.get_or_insert(actor.pawn.body);
        self.grounded_ticks += 1;
        if self.grounded_ticks < ticks(PAUSE_SECONDS) {
            return AutoJumpInput::without_change(Intent::default());
        }
        if self.running && self.has_jumped {
            self.has_jumped = false;
            // It stands for half a pause more at the origin.
            self.grounded_ticks = ticks(PAUSE_SECONDS / 2.0);
            let go_back = Change::Place {
                feet: origin.feet,
                heading: origin.heading,
            };
            return AutoJumpInput {
                intent: Intent::default(),
                change: Some(go_back),
            };
        }
        let is_at_top_speed = self.grounded_ticks > ticks(PAUSE_SECONDS + feel.run.start_time);
        if self.running && !is_at_top_speed {
            return AutoJumpInput::without_change(moving);
        }
        self.has_jumped = true;
        AutoJumpInput::without_change(moving.holding(Button::Jump, true))
    }
}
