//! Scripted input: which keys are held over which ticks.

use apsis_sim::{Button, Intent};
use glam::Vec2;
use std::ops::Range;

/// What one key does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Move(Vec2),
    Press(Button),
}

impl Action {
    /// Every action that a script can hold, by its name on the command line.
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

/// An action held over a range of ticks, the first of which is its press.
#[derive(Clone, Debug, PartialEq)]
pub struct Hold {
    pub action: Action,
    pub ticks: Range<u32>,
}

/// A script's intent on a tick.
pub fn held_intent(holds: &[Hold], tick: u32) -> Intent {
    let mut intent = Intent::default();
    // Going by action makes two overlapping holds of one key count once.
    for (_, action) in Action::NAMED {
        let is_active = |hold: &Hold| hold.action == action && hold.ticks.contains(&tick);
        if !holds.iter().any(is_active) {
            continue;
        }
        match action {
            Action::Move(direction) => intent.movement += direction,
            Action::Press(button) => {
                let is_pressed = holds
                    .iter()
                    .any(|hold| is_active(hold) && hold.ticks.start == tick);
                intent = intent.holding(button, is_pressed);
            }
        }
    }
    intent
}
