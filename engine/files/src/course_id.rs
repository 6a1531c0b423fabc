//! The id that a course's best time is stored under: a hash of everything that affects a run.
//!
//! Saved statistics hold these ids, so the hashed text must never change.

use crate::paths::{folder_of, relative};
use crate::scenario::Scenario;
use apsis_params::{Color, Params, non_default_values, why_unused};
use apsis_planet::{LayerImage, Planet, SceneryLayer, Storm, TerrainColors};
use apsis_scene::Look;
use apsis_sim::{
    Block, Cast, Character, CharacterModel, Collision, CollisionMeshes, Layout, ObjectKind,
    PowerUp, Weapon, fingerprint,
};
use std::collections::BTreeMap;
use std::path::Path;

/// A legacy id ignores every key that contains one of these.
const LEGACY_IGNORED_INFIXES: [&str; 7] = [
    ".color",
    ".atmosphere.",
    ".clouds.",
    ".rings.",
    ".scenery.",
    ".sea.stop",
    ".shockwave.",
];
/// A legacy id ignores every key that ends in one of these.
const LEGACY_IGNORED_SUFFIXES: [&str; 5] = [".name", ".surface", ".scenery", ".view", ".ruler"];

impl Scenario {
    /// Courses that play the same have the same id, in every release.
    pub fn course_id(&self, collision_meshes: &CollisionMeshes) -> String {
        let mut canonical = Self {
            cast: self.cast_in_use(),
            ..self.clone()
        };
        canonical.strip_cosmetics();
        canonical.canonicalize_names();
        canonical.replace_model_paths_with_shapes(collision_meshes);
        canonical.replace_image_paths_with_contents();

        let mut text = describe_structure(&canonical.layout);
        for (key, value) in non_default_values(&canonical) {
            if why_unused(&canonical, &key).is_none() {
                text += &format!("{key}={value}\n");
            }
        }
        hash_to_id(&text)
    }

    /// The ids that the first statistics files may hold this course's time under, if the scenario
    /// is saved at `path`. They include model paths, either as they are or joined to its folder.
    pub fn legacy_course_ids(&self, path: Option<&Path>) -> Vec<String> {
        let mut canonical = Self {
            look: Look::default(),
            ..self.clone()
        };
        canonical.feel.juice.reset();
        canonical.feel.camera.reset();
        canonical.feel.run.brakes = false;

        let mut ids = vec![legacy_id(canonical.clone())];
        if let Some(file) = path
            && self.model_paths().next().is_some()
        {
            canonical.map_model_paths(|model| {
                let joined = folder_of(file).join(relative(model, file));
                joined.to_string_lossy().into_owned()
            });
            ids.push(legacy_id(canonical));
        }
        ids
    }

    /// Resets every value that is seen or heard but does not affect play.
    fn strip_cosmetics(&mut self) {
        self.look.reset();
        self.feel.juice.reset();
        self.feel.camera.reset();
        strip_layout_cosmetics(&mut self.layout);
        if self.cast.characters.is_empty() {
            self.cast.reset();
            strip_combat(&mut self.layout);
        } else {
            strip_cast_cosmetics(&mut self.cast);
        }
    }

    /// Replaces names with indices, so that renaming something does not change the id.
    fn canonicalize_names(&mut self) {
        // The leading NUL keeps these apart from the names that have yet to be replaced.
        for index in 0..self.cast.characters.len() {
            let new = format!("\0c{index}");
            let old = std::mem::replace(&mut self.cast.characters[index].name, new.clone());
            self.rename_character_references(&old, &new);
        }
        for index in 0..self.cast.weapons.len() {
            let new = format!("\0w{index}");
            let old = std::mem::replace(&mut self.cast.weapons[index].name, new.clone());
            self.rename_item_references(&old, &new);
        }
        for index in 0..self.cast.power_ups.len() {
            let new = format!("\0p{index}");
            let old = std::mem::replace(&mut self.cast.power_ups[index].name, new.clone());
            self.rename_item_references(&old, &new);
        }
        for placed in self.layout.planets.iter_mut() {
            let shape = &mut placed.planet.shape;
            let masks: Vec<_> = (0..shape.layers.len())
                .map(|index| shape.mask_of(index))
                .collect();
            for (layer, mask) in shape.layers.iter_mut().zip(masks) {
                layer.name = String::new();
                layer.mask = mask.map(|index| index.to_string()).unwrap_or_default();
            }
        }
    }

    /// A height map counts by its pixels, wherever its file is.
    fn replace_image_paths_with_contents(&mut self) {
        for placed in self.layout.planets.iter_mut() {
            for layer in &mut placed.planet.shape.layers {
                layer.path = match &layer.image {
                    LayerImage::Loaded(map) => map.fingerprint().to_string(),
                    LayerImage::None | LayerImage::Failed(_) => String::new(),
                };
            }
        }
    }

    /// A model counts by its collision shape, so that moving its file does not change the id.
    fn replace_model_paths_with_shapes(&mut self, collision_meshes: &CollisionMeshes) {
        for model in self.layout.models.iter_mut() {
            model.file.path = match collision_meshes.get(&model.file.path) {
                None => "missing".to_owned(),
                Some(collision_mesh) if model.collision == Collision::Triangles => {
                    collision_mesh.fingerprint().to_string()
                }
                Some(collision_mesh) => {
                    let aabb = collision_mesh.bounds();
                    format!("{:?}", [aabb.mins.to_array(), aabb.maxs.to_array()])
                }
            };
        }
        for placed in self.layout.planets.iter_mut() {
            for layer in &mut placed.planet.scenery {
                let mesh = layer
                    .model_path()
                    .and_then(|path| collision_meshes.get(path));
                layer.path = mesh
                    .map(|mesh| mesh.fingerprint().to_string())
                    .unwrap_or_default();
            }
        }
    }
}

/// Counts the objects, since one with every value at its default has no key to show for itself.
fn describe_structure(layout: &Layout) -> String {
    let counts = [
        layout.blocks.len(),
        layout.planets.len(),
        layout.checkpoints.len(),
        layout.teleporters.len(),
    ];
    let has_goal = layout.goal.is_some();
    let has_water = layout.water.is_some();
    let mut text = format!("{counts:?} {has_goal} {has_water}\n");
    let pieces = [
        layout.springs.len(),
        layout.coins.len(),
        layout.hazards.len(),
        layout.gravity_zones.len(),
    ];
    if pieces.iter().any(|count| *count > 0) {
        text += &format!("{pieces:?}\n");
    }
    if !layout.landmarks.is_empty() {
        text += &format!("{} landmarks\n", layout.landmarks.len());
    }
    for placed in &layout.planets {
        text += &format!("{} ", placed.planet.shape.layers.len());
        text += &"landmark ".repeat(placed.landmarks.len());
    }
    for block in &layout.blocks {
        text += &format!("{} ", block.motion.waypoints.len());
    }
    text
}

/// An attachment counts by the index of its box, and only if that moves. No other name counts.
fn strip_names_and_tags(layout: &mut Layout) {
    let mut carriers = BTreeMap::new();
    for (name, indices) in layout.carriers() {
        if let [index] = indices[..]
            && !layout.blocks[index].motion.is_still()
        {
            carriers.insert(name.to_owned(), index.to_string());
        }
    }
    for &kind in ObjectKind::ALL {
        for index in 0..layout.objects(kind).count() {
            let Some(object) = layout.objects_mut(kind).object_mut(index) else {
                continue;
            };
            object.tags_mut().reset();
            let carrier = object.attached_to().and_then(|name| carriers.get(name));
            object.attach_to(carrier.map_or("", String::as_str));
            if kind.can_be_named() {
                object.set_name("");
            }
        }
    }
}

fn strip_layout_cosmetics(layout: &mut Layout) {
    strip_names_and_tags(layout);
    layout.player.view = Default::default();
    layout.player.model = None;
    layout.settings.ruler = Default::default();
    layout.staging = Default::default();
    layout.lessons.clear();
    layout.signs.clear();
    layout.game.story = Default::default();
    layout.game.music = Default::default();
    layout.game.end_camera = Default::default();
    layout.game.unset_usual_rules();
    layout
        .models
        .retain(|model| model.collision != Collision::None);
    for block in layout.blocks.iter_mut() {
        let default = Block::default();
        block.surface = default.surface;
        block.color = default.color;
        block.scenery = false;
    }
    for placed in layout.planets.iter_mut() {
        placed.planet = without_cosmetics(&placed.planet);
        for planned in &mut placed.landmarks {
            planned.tint = Color::WHITE;
        }
    }
    for landmark in layout.landmarks.iter_mut() {
        landmark.tint = Color::WHITE;
    }
}

fn without_cosmetics(planet: &Planet) -> Planet {
    let mut bare = Planet {
        shape: planet.shape.clone(),
        ..Planet::default()
    };
    bare.sea.level = planet.sea.level;
    bare.sea.harm = planet.sea.harm;
    bare.sea.throw = planet.sea.throw;
    bare.ice.slide = planet.ice.slide;
    bare.storm = Storm {
        color: bare.storm.color,
        ..planet.storm.clone()
    };
    bare.shape.smooth = false;
    // A kind's place in the list seeds it, so those that are not solid keep theirs.
    for layer in &planet.scenery {
        let mut plain = SceneryLayer::default();
        if layer.solid {
            plain = SceneryLayer {
                color: plain.color,
                glow: plain.glow,
                biome: biome_number(planet, &layer.biome),
                ..layer.clone()
            };
            plain.name.clear();
            bare.colors.height = planet.colors.height;
        }
        bare.scenery.push(plain);
    }
    if bare.scenery.iter().any(|layer| !layer.biome.is_empty()) {
        bare.colors = TerrainColors {
            height: planet.colors.height,
            ..planet.colors.biome_layout()
        };
        for (index, biome) in bare.colors.biomes.iter_mut().enumerate() {
            biome.name = (index + 1).to_string();
        }
    }
    for stroke in bare.shape.strokes.iter_mut() {
        stroke.biome = biome_number(planet, &stroke.biome);
        if let Some(index) = planet.scenery_named(&stroke.scenery) {
            stroke.scenery = index.to_string();
        }
    }
    bare
}

/// A biome counts by its index. An empty name refers to none, and stays empty.
fn biome_number(planet: &Planet, name: &str) -> String {
    let index = planet.colors.biome_named(name).filter(|_| !name.is_empty());
    index.map(|index| index.to_string()).unwrap_or_default()
}

/// Removes what has no effect in a level with no characters.
fn strip_combat(layout: &mut Layout) {
    // Solid scenery keeps clear of them.
    if !layout.scenery().any(|layer| layer.solid) {
        layout.bases.clear();
        layout.pickups.clear();
    }
    layout.game.take_over = false;
    for block in layout.blocks.iter_mut() {
        block.paintable = false;
    }
    for placed in layout.planets.iter_mut() {
        placed.paintable = false;
    }
}

fn strip_cast_cosmetics(cast: &mut Cast) {
    // Stored course ids spell out this name.
    let any_robot = CharacterModel::named("trooper").expect("the catalog keeps its names");
    for weapon in &mut cast.weapons {
        weapon.color = Weapon::default().color;
        weapon.sound = Default::default();
        weapon.gun = Default::default();
        weapon.found = false;
        weapon.about = String::new();
    }
    for character in &mut cast.characters {
        let default = Character::default();
        // The model affects play only by whether it is an astronaut or a robot.
        character.model = if character.is_person() {
            default.model
        } else {
            any_robot
        };
        character.color = default.color;
        character.score = default.score;
        character.boss = default.boss;
        character.theme = default.theme;
        character.share = default.share;
    }
    for power_up in &mut cast.power_ups {
        power_up.about = String::new();
        power_up.color = PowerUp::default().color;
    }
}

fn legacy_id(scenario: Scenario) -> String {
    let mut text = String::new();
    for (key, value) in non_default_values(&scenario) {
        let is_ignored = LEGACY_IGNORED_INFIXES.iter().any(|part| key.contains(part))
            || LEGACY_IGNORED_SUFFIXES.iter().any(|end| key.ends_with(end));
        // No time in those files was run among solid scenery.
        if !is_ignored || key.ends_with(".solid") {
            text += &format!("{key}={value}\n");
        }
    }
    hash_to_id(&text)
}

fn hash_to_id(text: &str) -> String {
    format!("{:016x}", fingerprint(text))
}
