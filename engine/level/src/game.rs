//! The settings that make a game of a level.

use apsis_params::{Choice, Params};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Game {
    /// A course is won at its goal, turf by the most paint, and an expedition by its boss.
    pub objective: Objective,
    /// Turf: the length of a match.
    #[param(default = 180.0, label = "Match time", unit = "s", limits = 1.0..=7200.0, slider = 20.0..=600.0)]
    pub time: f32,
    /// Turf: the wait before it starts.
    #[param(default = 3.0, unit = "s", limits = 0.0..=60.0, slider = 0.0..=5.0)]
    pub countdown: f32,
    /// Turf: the wait from being splatted to coming back.
    #[param(default = 3.0, label = "Respawn time", unit = "s", limits = 0.0..=600.0, slider = 0.0..=10.0)]
    pub respawn: f32,
    /// Q and E take over the other astronauts.
    pub take_over: bool,
    /// Expedition: scales the number of enemies.
    #[param(default = 1.0, unit = "×", limits = 0.0..=10.0, slider = 0.0..=2.0)]
    pub enemies: f32,
    /// A few lines that are shown as it starts.
    pub story: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Objective {
    #[default]
    Course,
    Turf,
    Expedition,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice, Serialize)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// Yellow mixes green and red.
#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Theme {
    #[default]
    None,
    Green,
    Yellow,
    Red,
    Blue,
    Hive,
}
