//! A level as its file gives it.

use super::{
    Base, Difficulty, Game, Lesson, Motion, Objective, Pickup, Post, Team, Teleporter, Water,
};
use crate::{Solid, Theme};
use apsis_params::{Choice, Color, Fault, Params};
use apsis_planet::Planet;
use glam::{EulerRot, Quat, Vec3};

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Layout::unused)]
pub struct Layout {
    /// Decides an expedition's planets and everything on them, and what bots do by chance.
    #[param(limits = 0.0..=4294967295.0, slider = 0.0..=999.0)]
    pub seed: u32,
    /// How well bots play, and how many and how fierce an expedition's enemies are.
    pub difficulty: Difficulty,
    pub game: Game,

    #[param(key = "level")]
    pub settings: LevelSettings,
    pub player: Player,
    /// Touching this ball wins.
    pub goal: Option<Goal>,
    /// Planets. Each pulls toward its centre.
    #[param(key = "planet", limits = 0.0..=32.0)]
    pub planets: Vec<PlacedPlanet>,
    /// Platforms, floors and walls.
    #[param(key = "box", limits = 0.0..=20000.0)]
    pub blocks: Vec<Block>,
    /// The last one touched is where the player comes back after a fall.
    #[param(key = "checkpoint", limits = 0.0..=1000.0)]
    pub checkpoints: Vec<Checkpoint>,
    /// Imported OBJ models.
    #[param(key = "model", limits = 0.0..=2000.0)]
    pub models: Vec<Model>,
    /// Endless flat water.
    pub water: Option<Water>,
    /// Where each team comes back to in a match.
    #[param(key = "base", limits = 0.0..=64.0)]
    pub bases: Vec<Base>,
    /// Bots and enemies.
    #[param(key = "character", limits = 0.0..=5000.0)]
    pub posts: Vec<Post>,
    /// Guns and power-ups.
    #[param(key = "pickup", limits = 0.0..=1000.0)]
    pub pickups: Vec<Pickup>,
    /// Ways to another place.
    #[param(key = "teleporter", limits = 0.0..=100.0)]
    pub teleporters: Vec<Teleporter>,
    /// Shown one at a time, each until the player has done it.
    #[param(key = "lesson", limits = 0.0..=100.0)]
    pub lessons: Vec<Lesson>,
}

impl Layout {
    /// Whether its seed and difficulty change anything.
    pub fn takes_a_seed(&self) -> bool {
        !self.posts.is_empty() || self.game.objective != Objective::Course
    }

    /// What lists and reports call a solid.
    pub fn name_of(&self, solid: Solid) -> String {
        let (own, kind, index) = match solid {
            Solid::Block(index) => (
                self.blocks.get(index).map(|block| block.name.as_str()),
                "Box",
                index,
            ),
            Solid::Model(index) => (
                self.models.get(index).map(|model| model.file.name()),
                "Model",
                index,
            ),
            Solid::Planet(index) => (None, "Planet", index),
        };
        own.filter(|name| !name.is_empty())
            .map_or_else(|| format!("{kind} {}", index + 1), str::to_owned)
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        let objective = self.game.objective;
        let parts = key.split('.').collect::<Vec<_>>();
        let is_expedition = objective == Objective::Expedition;
        let is_generated = is_expedition && !self.planets.is_empty();
        let is_varied = |index: &str| {
            is_generated
                && index
                    .parse()
                    .ok()
                    .and_then(|index: usize| self.planets.get(index))
                    .is_some_and(|placed| !placed.keep)
        };
        let planets_pull = self.settings.gravity == Gravity::Planets && !self.planets.is_empty();
        match parts[..] {
            ["game", "time" | "countdown" | "respawn"] if objective != Objective::Turf => {
                Some("only a turf match uses it")
            }
            ["game", "enemies"] | ["planet", _, "theme" | "keep"] if !is_generated => {
                Some("only an expedition uses it")
            }
            ["planet", index, "radius" | "seed" | "resolution"] if is_varied(index) => {
                Some("an expedition chooses it by its seed, unless the planet has `keep = true`")
            }
            ["seed" | "difficulty"] if !self.takes_a_seed() && self.player.character.is_empty() => {
                Some("this course has no characters")
            }
            ["planet", _, "center" | "paintable"] | ["player", "start" | "facing"]
                if is_generated =>
            {
                Some("an expedition lays out its own levels")
            }
            ["seed" | "difficulty" | "game" | "player" | "planet", ..] => None,
            ["level", "gravity"] if self.planets.is_empty() => {
                Some("with no planet, down is -Y either way")
            }
            ["level", "fall_depth"] if !is_generated && planets_pull => {
                Some("nothing falls off a planet")
            }
            ["level", "fall_depth"] if self.water.is_some() => Some("a fall ends at the water"),
            ["teleporter", _, "to"] if is_expedition => {
                Some("in an expedition it leads to the next planet")
            }
            [
                "level" | "goal" | "box" | "checkpoint" | "model" | "water" | "base" | "character"
                | "pickup" | "teleporter" | "lesson",
                ..,
            ] if is_generated => Some("an expedition lays out its own levels"),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct LevelSettings {
    /// Toward the nearest planet, or the same everywhere. With no planet, down is -Y either way.
    pub gravity: Gravity,
    /// Under uniform gravity, falling this far below the lowest solid sends the player back to the checkpoint.
    #[param(default = 30.0, unit = "m", limits = 0.0..=100000.0, slider = 1.0..=100.0, log)]
    pub fall_depth: f32,
    /// Stands a height pole and distance marks at the start.
    pub ruler: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Gravity {
    #[default]
    Planets,
    Uniform,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Player {
    /// Where the feet start.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub start: Vec3,
    /// The heading at the start, to the right of -Z.
    #[param(unit = "°", limits = -3600.0..=3600.0, slider = -180.0..=180.0)]
    pub facing: f32,
    /// First or third person, until the player switches.
    pub view: View,
    /// The name of one of the cast's characters. With none, the player has no gun and cannot be hurt.
    #[param(label = "You play as")]
    pub character: String,
    /// The side that the player is on.
    pub team: Team,
    /// A model of your own in place of the astronaut.
    pub model: Option<ModelFile>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum View {
    #[default]
    Third,
    First,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Goal {
    /// The middle of the ball.
    #[param(label = "Centre", unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub center: Vec3,
    /// The size of the ball.
    #[param(default = 1.0, unit = "m", limits = 0.01..=1000.0, slider = 0.3..=5.0)]
    pub radius: f32,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Checkpoint {
    /// Where the feet come back to.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
    /// The heading on coming back, to the right of -Z.
    #[param(unit = "°", limits = -3600.0..=3600.0, slider = -180.0..=180.0)]
    pub facing: f32,
    /// How near the player must come.
    #[param(default = 2.0, unit = "m", limits = 0.01..=1000.0, slider = 0.5..=8.0)]
    pub radius: f32,
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(kind = "planet", check = PlacedPlanet::check_names)]
pub struct PlacedPlanet {
    /// The middle of the planet.
    #[param(label = "Centre", unit = "m", limits = -100000.0..=100000.0, slider = -500.0..=500.0)]
    pub center: Vec3,
    /// It takes paint.
    pub paintable: bool,
    /// In an expedition, who lives on it. The hive comes last.
    pub theme: Theme,
    /// In an expedition, it is used as it is, and not varied by the seed.
    #[param(label = "As designed")]
    pub keep: bool,
    #[param(flatten)]
    pub planet: Planet,
}

impl PlacedPlanet {
    fn check_names(&self) -> Result<(), Fault> {
        self.planet.check_names()
    }
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Block {
    /// What the editor's list and reports call it.
    pub name: String,
    /// The middle of the box.
    #[param(label = "Centre", unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub center: Vec3,
    /// Its width, height and depth.
    #[param(default = Vec3::ONE, unit = "m", limits = 0.001..=200000.0, slider = 0.1..=40.0)]
    pub size: Vec3,
    /// About the world's X, then Y, then Z, right-handed.
    #[param(unit = "°", limits = -3600.0..=3600.0, slider = -180.0..=180.0)]
    pub rotation: Vec3,
    /// The pattern on its faces.
    pub surface: Surface,
    /// The colour of the pattern.
    #[param(default = Color::hex(0x5aa9e6), label = "Colour")]
    pub color: Color,
    /// It takes paint, and its top counts in a match.
    pub paintable: bool,
    /// It is there to be looked at. It is still solid, but Reach and the autopilot do not count it as a place to go.
    pub scenery: bool,
    pub motion: Motion,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Surface {
    #[default]
    Panel,
    Tiles,
    Stone,
    Turf,
    Stripes,
    Glow,
    Lattice,
}

/// An OBJ file, and how to bring it to size.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct ModelFile {
    /// The OBJ file, relative to this one.
    pub path: String,
    /// Metres to each of the file's units.
    #[param(default = 1.0, unit = "×", limits = 0.000001..=100000.0, slider = 0.01..=100.0, log)]
    pub scale: f32,
    /// Moves the model against its own origin, in the file's units.
    #[param(limits = -100000000.0..=100000000.0, slider = -100.0..=100.0)]
    pub offset: Vec3,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Model {
    /// Where its origin stands.
    #[param(unit = "m", limits = -100000.0..=100000.0, slider = -100.0..=100.0)]
    pub position: Vec3,
    /// About the world's X, then Y, then Z, right-handed.
    #[param(unit = "°", limits = -3600.0..=3600.0, slider = -180.0..=180.0)]
    pub rotation: Vec3,
    /// Collides as its bounding box, as its own triangles, or not at all.
    pub collision: Collision,
    #[param(flatten)]
    pub file: ModelFile,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Collision {
    #[default]
    Box,
    Triangles,
    None,
}

/// From a file's degrees about the world's X, then Y, then Z.
pub fn rotation_from_degrees(degrees: Vec3) -> Quat {
    let [x, y, z] = degrees.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::XYZEx, x, y, z)
}

pub fn degrees_from_rotation(rotation: Quat) -> Vec3 {
    let (x, y, z) = rotation.as_dquat().normalize().to_euler(EulerRot::XYZEx);
    // A turn about Y past a right angle also reads as two half turns, which nobody would type.
    let half_turn = std::f64::consts::PI;
    let other = [
        x - half_turn.copysign(x),
        half_turn.copysign(y) - y,
        z - half_turn.copysign(z),
    ];
    let radians = if other[0].abs() + other[2].abs() < x.abs() + z.abs() {
        other
    } else {
        [x, y, z]
    };
    Vec3::from_array(radians.map(|angle| ((angle.to_degrees() * 1e3).round() / 1e3) as f32 + 0.0))
}

/// Stands +Y along `up`, and turns -Z to the right by `facing` degrees.
pub fn upright(up: Vec3, facing: f32) -> Quat {
    Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(-facing.to_radians())
}

/// The degrees that [`upright`] needs to face along `heading`.
pub fn facing_of(up: Vec3, heading: Vec3) -> f32 {
    let local = upright(up, 0.0).conjugate() * heading;
    libm::atan2f(local.x, -local.z).to_degrees()
}
