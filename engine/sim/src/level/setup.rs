//! The part of a layout that makes a game of it: the objective, and who and what is in it.

use apsis_params::{Choice, Params};
use glam::Vec3;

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
pub enum Team {
    #[default]
    First,
    Second,
}

/// A bot's own, or the scenario's difficulty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Skill {
    #[default]
    Scenario,
    Easy,
    Normal,
    Hard,
}

impl Team {
    pub fn other(self) -> Self {
        if self == Self::First {
            Self::Second
        } else {
            Self::First
        }
    }
}

impl Skill {
    pub fn or(self, scenario: Difficulty) -> Difficulty {
        [
            scenario,
            Difficulty::Easy,
            Difficulty::Normal,
            Difficulty::Hard,
        ][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Water {
    /// The height of its surface. Falling in is a fall.
    #[param(default = -4.0, unit = "m", limits = -100000.0..=100000.0, slider = -30.0..=10.0)]
    pub height: f32,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Base {
    /// Whose it is.
    pub team: Team,
    /// Where that team comes back to.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
    /// The heading, to the right of -Z.
    #[param(unit = "°", limits = -3600.0..=3600.0, slider = -180.0..=180.0)]
    pub facing: f32,
}

/// A character, and where it starts.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Post {
    /// The name of one of the cast's characters.
    #[param(label = "Character")]
    pub name: String,
    /// The player is on the first team, unless it says otherwise.
    #[param(default = Team::Second)]
    pub team: Team,
    /// How well it plays.
    pub skill: Skill,
    /// Where its feet start.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
    /// The heading, to the right of -Z.
    #[param(unit = "°", limits = -3600.0..=3600.0, slider = -180.0..=180.0)]
    pub facing: f32,
    /// Teleporters stay shut until every marked character has fallen. It has four times the health.
    pub marked: bool,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Pickup {
    /// The name of a weapon or a power-up.
    pub gives: String,
    /// The ground under it.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
}

/// It heals whoever it carries.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Teleporter {
    /// The ground under it.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
    /// Where it puts the feet. In an expedition it leads to the next planet instead.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub to: Vec3,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Lesson {
    /// What the player is told. An action's name in braces, as in {jump}, shows its key.
    pub text: String,
    /// What they must do to move on.
    pub until: Deed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Deed {
    #[default]
    Move,
    Look,
    Jump,
    Dash,
    Fire,
    Dive,
    Swap,
    PickUp,
    Kill,
    Checkpoint,
    Teleport,
    Win,
}
