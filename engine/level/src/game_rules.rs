//! The rules that make one game differ from another, and their usual values for each objective.
//!
//! The objective itself decides only how a game is won. Any of these can be set beside any objective.

use apsis_params::Choice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
pub enum Objective {
    #[default]
    Course,
    Turf,
    Expedition,
}

/// Each is described at its field of [`crate::Game`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameRules {
    pub levels: LevelSource,
    pub clock: ClockStart,
    pub falls: FallRule,
    pub respawning: RespawnRule,
    pub damage: DamageRule,
    pub bots: BotBehaviour,
    pub scoring: Scoring,
    pub ending: Ending,
    pub end_camera: EndCamera,
    pub music: Music,
}

impl Objective {
    /// What a scenario gets for each rule that it leaves unset. Saved files rely on these, so they never change.
    pub fn usual_rules(self) -> GameRules {
        match self {
            Self::Course => GameRules {
                levels: LevelSource::Built,
                clock: ClockStart::Moving,
                falls: FallRule::Checkpoint,
                respawning: RespawnRule::Player,
                damage: DamageRule::Even,
                bots: BotBehaviour::Scout,
                scoring: Scoring::None,
                ending: Ending::Continue,
                end_camera: EndCamera::Player,
                music: Music::Setting,
            },
            Self::Turf => GameRules {
                levels: LevelSource::Built,
                clock: ClockStart::Countdown,
                falls: FallRule::Death,
                respawning: RespawnRule::Teams,
                damage: DamageRule::Even,
                bots: BotBehaviour::Painter,
                scoring: Scoring::Paint,
                ending: Ending::Stop,
                end_camera: EndCamera::Overhead,
                music: Music::Arena,
            },
            Self::Expedition => GameRules {
                levels: LevelSource::Generated,
                clock: ClockStart::Now,
                falls: FallRule::Checkpoint,
                respawning: RespawnRule::Never,
                damage: DamageRule::Difficulty,
                bots: BotBehaviour::Scout,
                scoring: Scoring::Race,
                ending: Ending::Stop,
                end_camera: EndCamera::Player,
                music: Music::Setting,
            },
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
pub enum LevelSource {
    #[default]
    Built,
    Generated,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
pub enum ClockStart {
    #[default]
    Now,
    Moving,
    Countdown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
pub enum FallRule {
    #[default]
    Checkpoint,
    Death,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
pub enum RespawnRule {
    #[default]
    Player,
    Teams,
    Never,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
pub enum DamageRule {
    #[default]
    Even,
    Difficulty,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
pub enum BotBehaviour {
    #[default]
    Scout,
    Painter,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
pub enum Scoring {
    #[default]
    None,
    Paint,
    Race,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
pub enum Ending {
    #[default]
    Continue,
    Stop,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
pub enum EndCamera {
    #[default]
    Player,
    Overhead,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice)]
pub enum Music {
    #[default]
    Setting,
    Platformer,
    Planets,
    Arena,
}
