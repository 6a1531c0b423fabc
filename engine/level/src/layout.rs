//! A level as its file gives it.

use crate::expedition::ExpeditionRules;
use crate::game::{Difficulty, Game};
use crate::game_rules::{LevelSource, Objective};
use crate::lesson::Lesson;
use crate::object_list::ObjectList;
use crate::objects::{
    Base, Beacon, Block, Checkpoint, Coin, Goal, GravityZone, Hazard, Landmark, Model,
    ObjectStorage, Pickup, PlacedPlanet, Player, Sign, SpawnPoint, Spring, Teleporter,
};
use crate::staging::Staging;
use apsis_movement::Solid;
use apsis_params::{Choice, Params};
use apsis_planet::SceneryLayer;
use serde::Serialize;

/// A clone is cheap, as it shares its objects.
#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Layout::unused)]
pub struct Layout {
    /// Decides an expedition's planets and everything on them, and what bots do by chance.
    #[param(limits = 0.0..=4294967295.0, slider = 0.0..=999.0)]
    pub seed: u32,
    /// How well bots play, and how many and how fierce an expedition's enemies are.
    pub difficulty: Difficulty,
    pub game: Game,
    pub expedition: ExpeditionRules,
    pub staging: Staging,

    #[param(key = "level")]
    pub settings: LevelSettings,
    pub player: Player,
    /// Touching this ball wins.
    pub goal: Option<Goal>,
    /// Planets. Each pulls toward its centre.
    #[param(key = "planet", limits = 0.0..=Layout::MAX_PLANETS as f64)]
    pub planets: ObjectList<PlacedPlanet>,
    /// Platforms, floors and walls.
    #[param(key = "box", limits = 0.0..=20000.0)]
    pub blocks: ObjectList<Block>,
    /// The last one touched is where the player comes back after a fall.
    #[param(key = "checkpoint", limits = 0.0..=1000.0)]
    pub checkpoints: ObjectList<Checkpoint>,
    /// Each throws whoever touches it onto its target.
    #[param(key = "spring", limits = 0.0..=1000.0)]
    pub springs: ObjectList<Spring>,
    /// Coins to collect. They stay collected after a fall.
    #[param(key = "coin", limits = 0.0..=5000.0)]
    pub coins: ObjectList<Coin>,
    /// Touching one counts as a fall.
    #[param(key = "hazard", limits = 0.0..=2000.0)]
    pub hazards: ObjectList<Hazard>,
    /// Volumes in which down is another way.
    #[param(key = "gravity_zone", limits = 0.0..=256.0)]
    pub gravity_zones: ObjectList<GravityZone>,
    /// Imported models.
    #[param(key = "model", limits = 0.0..=2000.0)]
    pub models: ObjectList<Model>,
    /// Endless flat water.
    pub water: Option<Water>,
    /// Where each team comes back to in a match.
    #[param(key = "base", limits = 0.0..=64.0)]
    pub bases: ObjectList<Base>,
    /// Bots and enemies.
    #[param(key = "character", limits = 0.0..=5000.0)]
    pub spawn_points: ObjectList<SpawnPoint>,
    /// Guns and power-ups.
    #[param(key = "pickup", limits = 0.0..=1000.0)]
    pub pickups: ObjectList<Pickup>,
    /// Ways to another place.
    #[param(key = "teleporter", limits = 0.0..=100.0)]
    pub teleporters: ObjectList<Teleporter>,
    /// Teleporters stay shut until every beacon is lit.
    #[param(key = "beacon", limits = 0.0..=100.0)]
    pub beacons: ObjectList<Beacon>,
    /// Large structures to steer by.
    #[param(key = "landmark", limits = 0.0..=200.0)]
    pub landmarks: ObjectList<Landmark>,
    /// Boards with text on them.
    #[param(key = "sign", limits = 0.0..=1000.0)]
    pub signs: ObjectList<Sign>,
    /// Shown one at a time, each until the player has done it.
    #[param(key = "lesson", limits = 0.0..=100.0)]
    pub lessons: Vec<Lesson>,
}

/// Declares [`ObjectKind`], and everything that has to visit each field of [`Layout`] that holds objects.
macro_rules! object_kinds {
    ($($kind:ident: $field:ident, $key:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub enum ObjectKind {
            $($kind),*
        }

        impl ObjectKind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The key of its table or list in a file.
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$kind => $key),*
                }
            }
        }

        impl Layout {
            pub fn objects(&self, kind: ObjectKind) -> &dyn ObjectStorage {
                match kind {
                    $(ObjectKind::$kind => &self.$field),*
                }
            }

            pub fn objects_mut(&mut self, kind: ObjectKind) -> &mut dyn ObjectStorage {
                match kind {
                    $(ObjectKind::$kind => &mut self.$field),*
                }
            }

            /// Adds a copy of an object of another layout, and returns its index. `None` for the start,
            /// and for a second goal.
            pub fn add_copy(&mut self, source: &Self, kind: ObjectKind, index: usize) -> Option<usize> {
                match kind {
                    $(ObjectKind::$kind => self.$field.add_copy(&source.$field, index)),*
                }
            }

            /// Whether the objects of a kind have the values that they have in another layout.
            pub fn has_equal_objects(&self, other: &Self, kind: ObjectKind) -> bool {
                match kind {
                    $(ObjectKind::$kind => self.$field == other.$field),*
                }
            }

            fn edited_since(&self, other: &Self, kind: ObjectKind) -> Vec<usize> {
                match kind {
                    $(ObjectKind::$kind => self.$field.edited_since(&other.$field)),*
                }
            }

            /// Whether no object was added, deleted or reordered between the two.
            pub fn has_same_ids(&self, other: &Self) -> bool {
                $(self.$field.has_ids_of(&other.$field))&&*
            }

            /// For a layout that was read from a file again: its objects take the ids that they had.
            pub fn inherit_ids(&mut self, earlier: &Self) {
                $(self.$field.take_ids_from(&earlier.$field);)*
            }
        }
    };
}

// The list of kinds, in the order that the editor lists them and that their triggers fire.
object_kinds! {
    Start: player, "player";
    Goal: goal, "goal";
    Checkpoint: checkpoints, "checkpoint";
    Spring: springs, "spring";
    Coin: coins, "coin";
    Hazard: hazards, "hazard";
    GravityZone: gravity_zones, "gravity_zone";
    Base: bases, "base";
    SpawnPoint: spawn_points, "character";
    Pickup: pickups, "pickup";
    Teleporter: teleporters, "teleporter";
    Beacon: beacons, "beacon";
    Landmark: landmarks, "landmark";
    Sign: signs, "sign";
    Planet: planets, "planet";
    Model: models, "model";
    Block: blocks, "box";
}

impl ObjectKind {
    /// A level has no more than one, so it is a table in a file and not a list.
    pub fn is_unique(self) -> bool {
        matches!(self, Self::Start | Self::Goal)
    }

    /// Whether its `name` key is a name of its own. A spawn point's is that of its character.
    pub fn can_be_named(self) -> bool {
        !self.is_unique() && self != Self::SpawnPoint
    }

    /// The dotted key of the table of the object at an index.
    pub fn table_key(self, index: usize) -> String {
        if self.is_unique() {
            self.key().to_owned()
        } else {
            format!("{}.{index}", self.key())
        }
    }

    /// The kind and the index of the object that a solid is.
    pub fn of_solid(solid: Solid) -> (Self, usize) {
        match solid {
            Solid::Block(index) => (Self::Block, index),
            Solid::Model(index) => (Self::Model, index),
            Solid::Landmark(index) => (Self::Landmark, index),
            Solid::Planet(index) => (Self::Planet, index),
        }
    }
}

impl Layout {
    pub const MAX_PLANETS: usize = 32;

    /// Whether it has the same values and the same ids. `==` compares the values alone.
    pub fn is_identical(&self, other: &Self) -> bool {
        self == other && self.has_same_ids(other)
    }

    /// Whether it has the same objects as another, with the same names, tags and attachments,
    /// wherever they now are. It costs what differs.
    pub fn is_organised_as(&self, other: &Self) -> bool {
        if !self.has_same_ids(other) {
            return false;
        }
        for &kind in ObjectKind::ALL {
            for index in self.edited_since(other, kind) {
                if let Some(ours) = self.objects(kind).object(index)
                    && let Some(theirs) = other.objects(kind).object(index)
                    && (ours.name(0, 0) != theirs.name(0, 0)
                        || ours.tags() != theirs.tags()
                        || ours.attached_to() != theirs.attached_to())
                {
                    return false;
                }
            }
        }
        true
    }

    /// Makes its objects correspond by position to those of any other layout that is numbered so.
    pub fn number_by_position(&mut self) {
        for &kind in ObjectKind::ALL {
            self.objects_mut(kind).take_positional_ids();
        }
    }

    /// The index here of an object of the layout `before` an edit, unless it was deleted.
    pub fn index_after_edit(&self, before: &Self, kind: ObjectKind, index: usize) -> Option<usize> {
        self.objects(kind).find(before.objects(kind).id_at(index)?)
    }

    /// The same, for a solid.
    pub fn solid_after_edit(&self, before: &Self, solid: Solid) -> Option<Solid> {
        let (kind, index) = ObjectKind::of_solid(solid);
        let index = self.index_after_edit(before, kind, index)?;
        Some(match solid {
            Solid::Block(_) => Solid::Block(index),
            Solid::Model(_) => Solid::Model(index),
            Solid::Landmark(_) => Solid::Landmark(index),
            Solid::Planet(_) => Solid::Planet(index),
        })
    }

    /// What lists and reports call a solid.
    pub fn name_of(&self, solid: Solid) -> String {
        let (kind, index) = ObjectKind::of_solid(solid);
        self.objects(kind)
            .object(index)
            .map(|object| object.name(index + 1, 0))
            .unwrap_or_default()
    }

    pub fn has_climbable_solid(&self) -> bool {
        self.planets.iter().any(|planet| planet.climbable)
            || self.models.iter().any(|model| model.climbable)
            || self.blocks.iter().any(|block| block.climbable)
    }

    /// The kinds of scenery of every planet.
    pub fn scenery(&self) -> impl Iterator<Item = &SceneryLayer> {
        self.planets
            .iter()
            .flat_map(|placed| &placed.planet.scenery)
    }

    /// The index and the name of each station: a checkpoint with a name, which the player can be sent to.
    pub fn stations(&self) -> impl Iterator<Item = (usize, &str)> {
        let names = self.checkpoints.iter().map(|point| point.name.as_str());
        names.enumerate().filter(|(_, name)| !name.is_empty())
    }

    /// Whether it is a recipe, from which a stage is generated for each planet.
    pub fn is_generated(&self) -> bool {
        self.game.rules().levels == LevelSource::Generated && !self.planets.is_empty()
    }

    /// Whether its seed and difficulty change anything.
    pub fn takes_a_seed(&self) -> bool {
        !self.spawn_points.is_empty()
            || self.is_generated()
            || self.game.objective != Objective::Course
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        let parts: Vec<_> = key.split('.').collect();
        let has_characters = self.takes_a_seed() || !self.player.character.is_empty();
        match parts[..] {
            ["seed" | "difficulty"]
            | ["game", "respawning" | "damage" | "damage_scale" | "bots"]
                if !has_characters =>
            {
                Some("this course has no characters")
            }
            ["game", "levels"] if self.planets.is_empty() => {
                Some("levels are generated from planets, and there is none")
            }
            ["level", "gravity"] if self.planets.is_empty() => {
                Some("with no planet, down is -Y either way")
            }
            ["level", "fall_depth"]
                if self.water.is_some() && (self.is_generated() || !self.planets_pull()) =>
            {
                Some("a fall ends at the water")
            }
            ["teleporter", _, "to"] if self.game.objective == Objective::Expedition => {
                Some("in an expedition it leads to the next planet")
            }
            ["staging", key, ..] => self.unused_in_staging(key),
            _ if self.is_generated() => self.unused_in_recipe(&parts),
            ["game", "enemies"]
            | ["expedition", ..]
            | ["planet", _, "theme" | "keep" | "vents" | "landmark", ..] => {
                Some("only an expedition uses it")
            }
            ["level", "fall_depth"] if self.planets_pull() => Some("nothing falls off a planet"),
            _ => None,
        }
    }

    fn planets_pull(&self) -> bool {
        self.settings.gravity == GravityMode::Planets && !self.planets.is_empty()
    }

    fn unused_in_recipe(&self, key: &[&str]) -> Option<&'static str> {
        const GENERATED: &str = "an expedition lays out its own levels";
        match *key {
            ["planet", index, "radius" | "seed" | "resolution"]
                if !self.planets.get(index.parse().ok()?)?.keep =>
            {
                Some("an expedition chooses it by its seed, unless the planet has `keep = true`")
            }
            ["planet", _, "center" | "paintable"]
            | ["player", "start" | "facing"]
            | ["level" | "water" | "lesson", ..] => Some(GENERATED),
            ["planet" | "player", ..] => None,
            [list, ..] if ObjectKind::ALL.iter().any(|kind| kind.key() == list) => Some(GENERATED),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct LevelSettings {
    /// Toward the nearest planet, or the same everywhere. With no planet, down is -Y either way.
    pub gravity: GravityMode,
    /// Under uniform gravity, falling this far below the lowest solid sends the player back to the checkpoint.
    #[param(default = 30.0, unit = "m", limits = 0.0..=100000.0, slider = 1.0..=100.0, log)]
    pub fall_depth: f32,
    /// Stands a height pole and distance marks at the start.
    pub ruler: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum GravityMode {
    #[default]
    Planets,
    Uniform,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Water {
    /// The height of its surface. Falling in is a fall.
    #[param(default = -4.0, unit = "m", limits = -100000.0..=100000.0, slider = -30.0..=10.0)]
    pub height: f32,
}
