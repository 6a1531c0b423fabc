//! Keys held over ranges of ticks, in place of a player.

use crate::intent::{Button, Intent};
use glam::Vec2;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Move(Vec2),
    Press(Button),
}

impl Action {
    pub const FORWARD: Self = Self::Move(Vec2::Y);

    /// As the command line spells them.
    pub const NAMED: [(&str, Self); 8] = [
        ("forward", Self::FORWARD),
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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputScript {
    pub holds: Vec<Hold>,
}

impl InputScript {
    pub fn hold(mut self, action: Action, ticks: Range<u32>) -> Self {
        self.holds.push(Hold { action, ticks });
        self
    }

    /// Two holds of one key at once are still one key.
    pub fn intent_at(&self, tick: u32) -> Intent {
        let mut intent = Intent::default();
        let mut directions = Vec::new();
        for hold in self.holds.iter().filter(|hold| hold.ticks.contains(&tick)) {
            match hold.action {
                Action::Press(button) => intent = intent.holding(button, hold.ticks.start == tick),
                Action::Move(direction) if !directions.contains(&direction) => {
                    directions.push(direction);
                    intent.movement += direction;
                }
                Action::Move(_) => {}
            }
        }
        intent
    }
}
