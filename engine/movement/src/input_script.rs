//! Keys held over ranges of ticks, in place of a player.

use crate::intent::{Button, Intent};
use crate::time::TICK;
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

/// A steady turn to the right over a range of ticks.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub degrees_per_second: f32,
    pub ticks: Range<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputScript {
    pub holds: Vec<Hold>,
    pub turns: Vec<Turn>,
}

impl InputScript {
    /// The holds that give these intents, one a tick, which are those of keys and have no turn.
    pub fn from_intents(intents: &[Intent]) -> Self {
        let mut holds: Vec<Hold> = Vec::new();
        for (tick, intent) in (0..).zip(intents) {
            for (_, action) in Action::NAMED {
                let (is_held, is_press) = match action {
                    Action::Move(direction) => (intent.movement.dot(direction) > 0.0, false),
                    Action::Press(button) => (intent.held.has(button), intent.pressed.has(button)),
                };
                if !is_held {
                    continue;
                }
                let is_open = |hold: &&mut Hold| hold.action == action && hold.ticks.end == tick;
                match holds.iter_mut().find(is_open) {
                    Some(hold) if !is_press => hold.ticks.end += 1,
                    _ => holds.push(Hold {
                        action,
                        ticks: tick..tick + 1,
                    }),
                }
            }
        }
        Self {
            holds,
            turns: Vec::new(),
        }
    }

    /// As the command line takes it, one word an item.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        for Hold { action, ticks } in &self.holds {
            if let Some((name, _)) = Action::NAMED.iter().find(|(_, named)| named == action) {
                words.extend(["--hold".to_owned(), format!("{name}@{ticks:?}")]);
            }
        }
        for Turn {
            degrees_per_second,
            ticks,
        } in &self.turns
        {
            words.extend([
                "--turn".to_owned(),
                format!("{degrees_per_second}@{ticks:?}"),
            ]);
        }
        words
    }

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
        for turn in self.turns.iter().filter(|turn| turn.ticks.contains(&tick)) {
            intent.turn += turn.degrees_per_second.to_radians() * TICK;
        }
        intent
    }
}
