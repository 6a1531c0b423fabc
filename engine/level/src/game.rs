//! The settings that make a game of a level.

use crate::game_rules::{
    BotBehaviour, ClockStart, DamageRule, EndCamera, Ending, FallRule, GameRules, LevelSource,
    Music, Objective, RespawnRule, Scoring,
};
use apsis_movement::ticks;
use apsis_params::{Choice, OrUsual, Params};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Game::unused)]
pub struct Game {
    /// A course is won at its goal, turf by the most paint, and an expedition by its boss.
    pub objective: Objective,
    /// Turf: the length of a match.
    #[param(default = 180.0, label = "Match time", unit = "s", limits = 1.0..=7200.0, slider = 20.0..=600.0)]
    pub time: f32,
    /// The wait before play starts, where the clock starts with a countdown.
    #[param(default = 3.0, unit = "s", limits = 0.0..=60.0, slider = 0.0..=5.0)]
    pub countdown: f32,
    /// The wait from being splatted to coming back, where teams respawn.
    #[param(default = 3.0, label = "Respawn time", unit = "s", limits = 0.0..=600.0, slider = 0.0..=10.0)]
    pub respawn: f32,
    /// Q and E take over the other astronauts.
    pub take_over: bool,
    /// Scales the number of enemies in generated levels.
    #[param(default = 1.0, unit = "×", limits = 0.0..=10.0, slider = 0.0..=2.0)]
    pub enemies: f32,
    /// A few lines that are shown as it starts.
    pub story: String,
    /// The level is played as it is built, or each planet is a stage that is generated from the seed. Usually only an expedition is generated.
    pub levels: OrUsual<LevelSource>,
    /// The clock starts now, when the player starts moving, or after the countdown. Usually a course waits for the player, and turf counts down.
    #[param(label = "Clock starts")]
    pub clock: OrUsual<ClockStart>,
    /// A fall sends the player to their checkpoint, or is a death, and then checkpoints do nothing. Usually it is a death only in turf.
    pub falls: OrUsual<FallRule>,
    /// Who comes back after a death: the player after a moment, both teams after the respawn time, or nobody, and then the player's death loses. Usually those go with a course, turf and an expedition.
    pub respawning: OrUsual<RespawnRule>,
    /// The player takes even damage with everyone else, or more or less by the difficulty. Usually only an expedition goes by the difficulty.
    pub damage: OrUsual<DamageRule>,
    /// Scales the damage that the player takes, on top of that.
    #[param(default = 1.0, unit = "×", limits = 0.0..=100.0, slider = 0.0..=3.0)]
    pub damage_scale: f32,
    /// Astronaut bots and the autopilot make for the exit as scouts, or paint the ground as painters. Usually they paint only in turf.
    pub bots: OrUsual<BotBehaviour>,
    /// No score is shown, or it is the team's square metres of paint, or a race, in which points run down with time and kills add to them. Usually those go with a course, turf and an expedition.
    pub scoring: OrUsual<Scoring>,
    /// Once the game is won or lost, play can continue, or everyone stops. Usually only a course continues.
    pub ending: OrUsual<Ending>,
    /// At the end the camera stays with the player, or goes overhead. Usually it goes overhead only in turf.
    pub end_camera: OrUsual<EndCamera>,
    /// The track, or by the setting one for planets and one for flat levels. A boss has its own. Usually turf plays the arena's, and the rest go by the setting.
    pub music: OrUsual<Music>,
}

impl Game {
    /// With each rule that is left unset at its objective's usual value.
    pub fn rules(&self) -> GameRules {
        let usual = self.objective.usual_rules();
        GameRules {
            levels: self.levels.or(usual.levels),
            clock: self.clock.or(usual.clock),
            falls: self.falls.or(usual.falls),
            respawning: self.respawning.or(usual.respawning),
            damage: self.damage.or(usual.damage),
            bots: self.bots.or(usual.bots),
            scoring: self.scoring.or(usual.scoring),
            ending: self.ending.or(usual.ending),
            end_camera: self.end_camera.or(usual.end_camera),
            music: self.music.or(usual.music),
        }
    }

    /// Unsets each rule that is set to its usual value.
    pub fn unset_usual_rules(&mut self) {
        let usual = self.objective.usual_rules();
        self.levels.unset_if(usual.levels);
        self.clock.unset_if(usual.clock);
        self.falls.unset_if(usual.falls);
        self.respawning.unset_if(usual.respawning);
        self.damage.unset_if(usual.damage);
        self.bots.unset_if(usual.bots);
        self.scoring.unset_if(usual.scoring);
        self.ending.unset_if(usual.ending);
        self.end_camera.unset_if(usual.end_camera);
        self.music.unset_if(usual.music);
    }

    /// The ticks before play starts.
    pub fn countdown_ticks(&self) -> u32 {
        if self.rules().clock == ClockStart::Countdown {
            ticks(self.countdown)
        } else {
            0
        }
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        let rules = self.rules();
        match key {
            "time" if self.objective != Objective::Turf => Some("only a turf match uses it"),
            "countdown" if rules.clock != ClockStart::Countdown => {
                Some("the clock has no countdown, as a turf match's has")
            }
            "respawn" if rules.respawning != RespawnRule::Teams => {
                Some("teams do not respawn, as they do in a turf match")
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice, Serialize)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}
