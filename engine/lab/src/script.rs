//! Stand-ins for a hand on the keys.

use apsis_sim::{Actor, Body, Button, Change, Feel, Intent, ticks};
use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Move(Vec2),
    Press(Button),
}

impl Action {
    pub const NAMED: [(&str, Self); 8] = [
        ("forward", Self::Move(Vec2::Y)),
        ("back", Self::Move(Vec2::NEG_Y)),
        ("left", Self::Move(Vec2::NEG_X)),
        ("right", Self::Move(Vec2::X)),
        ("jump", Self::Press(Button::Jump)),
        ("dash", Self::Press(Button::Dash)),
        ("dive", Self::Press(Button::Dive)),
        ("fire", Self::Press(Button::Fire)),
    ];
}

/// An action held over a stretch of ticks, the first of which is its press.
#[derive(Clone, Debug, PartialEq)]
pub struct Hold {
    pub action: Action,
    pub ticks: std::ops::Range<u32>,
}

pub fn held_intent(holds: &[Hold], tick: u32) -> Intent {
    let mut intent = Intent::default();
    // Two holds of one key are still one key.
    for (_, action) in Action::NAMED {
        let mut active = holds
            .iter()
            .filter(|hold| hold.action == action && hold.ticks.contains(&tick))
            .peekable();
        match action {
            _ if active.peek().is_none() => {}
            Action::Move(way) => intent.movement += way,
            Action::Press(button) => {
                intent = intent.holding(button, active.any(|hold| hold.ticks.start == tick));
            }
        }
    }
    intent
}

/// "Keep jumping": the same held jump from the same spot, over and over.
#[derive(Clone, Debug)]
pub struct Drill {
    pub running: bool,
    /// Where it began.
    mark: Option<Body>,
    jumped: bool,
    /// Ticks on the ground since the last landing or return.
    waited: u32,
}

impl Drill {
    /// Seconds on the ground between jumps.
    const REST: f32 = 0.35;

    pub fn new(running: bool) -> Self {
        Self {
            running,
            mark: None,
            jumped: false,
            waited: 0,
        }
    }

    /// The next tick's intent, and a return to the mark to make before it.
    pub fn next(&mut self, actor: &Actor, feel: &Feel) -> (Intent, Option<Change>) {
        let body = &actor.body;
        let moving = Intent::moving(if self.running { Vec2::Y } else { Vec2::ZERO });
        if !body.is_grounded() {
            self.waited = 0;
            return (moving.holding(Button::Jump, false), None);
        }
        let mark = *self.mark.get_or_insert(*body);
        self.waited += 1;
        if self.waited < ticks(Self::REST) {
            return (Intent::default(), None);
        }
        if std::mem::take(&mut self.jumped) && self.running {
            self.waited = ticks(Self::REST / 2.0);
            return (
                Intent::default(),
                Some(Change::Place {
                    feet: mark.feet,
                    heading: mark.heading,
                }),
            );
        }
        self.jumped = !self.running || self.waited > ticks(Self::REST + feel.run.start_time);
        (
            if self.jumped {
                moving.holding(Button::Jump, true)
            } else {
                moving
            },
            None,
        )
    }
}
