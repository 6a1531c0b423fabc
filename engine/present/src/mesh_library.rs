//! Every mesh that scenes are built from: built-in models, primitives, imported models and planets.

use crate::level_cache::LevelCache;
use crate::piece_meshes::PieceMeshes;
use crate::planet::PlanetRenderData;
use crate::primitives;
use crate::ship_meshes::ShipMeshes;
use crate::skyline_kit::meshes::SkylineMeshes;
use apsis_planet::{Planet, SceneryLayer};
use apsis_scene::{Instance, Mesh, Vertex};
use apsis_sim::{Character, CharacterModel, GunModel, LandmarkKind, Weapon};
use glam::{Affine3A, Vec3};
use std::collections::BTreeMap;
use std::sync::Arc;

/// In the order of the built-in kinds of scenery. Each model is one metre tall.
const SCENERY_MODELS: [&str; 7] = [
    "rock", "tree", "pine", "palm", "cactus", "mushroom", "crystal",
];

/// What follows a kind's name in the name of each of its variants.
const SCENERY_VARIANTS: [&str; 4] = ["", "_2", "_3", "_4"];

// For the objects NAME_lod1 and NAME_lod2: the detail that each leaves out, in the model's own units.
// The renderer changes to one when that is two pixels, so a larger value keeps the finer mesh for longer.
const SCENERY_LODS: &[f32] = &[0.02, 0.05];
const ROBOT_LODS: &[f32] = &[0.028];
const ASTRONAUT_LODS: &[f32] = &[0.07];
const GUN_LODS: &[f32] = &[0.035];
const FIXTURE_LODS: &[f32] = &[0.06];

#[derive(Clone)]
pub struct MeshLibrary {
    /// For each planet of the level, the most detailed version that is ready.
    pub planets: Vec<Option<PlanetRenderData>>,
    /// Imported models, by path.
    pub models: BTreeMap<String, Arc<Mesh>>,
    /// Of the level that was last drawn with these meshes.
    pub(crate) level_cache: LevelCache,
    pub(crate) astronaut: AstronautMeshes,
    scenery: [[Arc<Mesh>; SCENERY_VARIANTS.len()]; SCENERY_MODELS.len()],
    /// In the order of the catalog, as are the guns. The astronaut's has no parts.
    robots: Vec<RobotMeshes>,
    guns: Vec<Arc<Mesh>>,
    /// In the order of the kinds.
    landmarks: Vec<LandmarkMeshes>,
    pub(crate) vent: Arc<Mesh>,
    pub(crate) pieces: PieceMeshes,
    pub(crate) skyline: SkylineMeshes,
    pub(crate) ships: ShipMeshes,
    pub(crate) beacon: Arc<Mesh>,
    pub(crate) power_up: Arc<Mesh>,
    pub(crate) teleporter: Arc<Mesh>,
    pub(crate) pickup_pad: Arc<Mesh>,
    pub(crate) base_pad: Arc<Mesh>,
    pub(crate) cube: Arc<Mesh>,
    pub(crate) cylinder: Arc<Mesh>,
    pub(crate) sphere: Arc<Mesh>,
    pub(crate) low_poly_sphere: Arc<Mesh>,
    pub(crate) torus: Arc<Mesh>,
    pub(crate) star: Arc<Mesh>,
    pub(crate) pennant: Arc<Mesh>,
}

impl MeshLibrary {
    /// `load_object` returns the mesh of a named object in the built-in model files.
    pub fn new(load_object: impl Fn(&str) -> Mesh) -> Self {
        let load = |name: &str, lods: &[f32]| load_with_lods(&load_object, name, lods);
        Self {
            planets: Vec::new(),
            models: BTreeMap::new(),
            level_cache: LevelCache::default(),
            astronaut: AstronautMeshes::load(|name| load(name, ASTRONAUT_LODS)),
            scenery: SCENERY_MODELS.map(|kind| {
                SCENERY_VARIANTS.map(|suffix| load(&format!("{kind}{suffix}"), SCENERY_LODS))
            }),
            robots: CharacterModel::all()
                .map(|model| RobotMeshes::load(model.name(), |name| load(name, ROBOT_LODS)))
                .collect(),
            guns: GunModel::all()
                .map(|model| load(model.object(), GUN_LODS))
                .collect(),
            landmarks: LandmarkKind::object_names()
                .map(|name| LandmarkMeshes {
                    body: load(&name, &[]),
                    trim: load(&format!("{name}_trim"), &[]),
                })
                .collect(),
            vent: load("vent", &[]),
            pieces: PieceMeshes::new(),
            skyline: SkylineMeshes::load(|name| load(name, &[])),
            ships: ShipMeshes::load(load),
            beacon: load("beacon", FIXTURE_LODS),
            power_up: load("power_up", GUN_LODS),
            teleporter: load("teleporter", FIXTURE_LODS),
            pickup_pad: load("pickup_pad", FIXTURE_LODS),
            base_pad: load("base_pad", FIXTURE_LODS),
            cube: Arc::new(primitives::cube()),
            cylinder: Arc::new(primitives::cylinder()),
            sphere: Arc::new(primitives::sphere()),
            low_poly_sphere: Arc::new(primitives::low_poly_sphere()),
            torus: Arc::new(primitives::torus()),
            star: Arc::new(primitives::star()),
            pennant: Arc::new(primitives::pennant()),
        }
    }

    /// The variants of a kind of scenery. An imported model has one, or none until it has loaded.
    pub fn scenery(&self, layer: &SceneryLayer) -> &[Arc<Mesh>] {
        match layer.model_path() {
            Some(path) => self.models.get(path).map_or(&[], std::slice::from_ref),
            None => self
                .scenery
                .get(layer.kind as usize)
                .map_or(&[], |variants| variants),
        }
    }

    /// For export: a piece of each of a planet's kinds of scenery, one metre tall on the origin.
    pub fn scenery_prototypes(&self, planet: &Planet) -> Vec<Option<Instance>> {
        let mut prototypes = Vec::new();
        for layer in &planet.scenery {
            prototypes.push(self.scenery(layer).first().map(|mesh| {
                let mut piece_from_mesh = Affine3A::IDENTITY;
                if layer.model_path().is_some() {
                    let bounds = mesh.aabb();
                    piece_from_mesh = SceneryLayer::piece_from_model(bounds.min, bounds.max);
                }
                Instance {
                    accent: layer.color.linear(),
                    glow: layer.glow,
                    ..Instance::new(mesh, piece_from_mesh)
                }
            }));
        }
        prototypes
    }

    /// For export: the astronaut's rigid parts by name, in their places on a figure that is 1.7 m
    /// tall, stands on the origin and faces -Z.
    pub fn astronaut_parts(&self, accent: Vec3) -> Vec<(&'static str, Instance)> {
        let AstronautMeshes {
            torso,
            head,
            flames,
            left,
            right,
        } = &self.astronaut;
        let parts = [
            ("torso", torso),
            ("head", head),
            ("flames", flames),
            ("arm_left", &left.arm),
            ("thigh_left", &left.thigh),
            ("shin_left", &left.shin),
            ("arm_right", &right.arm),
            ("thigh_right", &right.thigh),
            ("shin_right", &right.shin),
        ];
        let instance = |mesh| Instance {
            accent,
            ..Instance::new(mesh, Affine3A::IDENTITY)
        };
        parts.map(|(name, mesh)| (name, instance(mesh))).into()
    }

    /// The character must not be an astronaut.
    pub(crate) fn robot(&self, character: &Character) -> &RobotMeshes {
        &self.robots[character.model.index()]
    }

    pub(crate) fn landmark(&self, kind: LandmarkKind) -> &LandmarkMeshes {
        &self.landmarks[kind as usize]
    }

    pub(crate) fn gun(&self, weapon: &Weapon) -> &Arc<Mesh> {
        &self.guns[weapon.gun_model().index()]
    }
}

#[derive(Clone)]
pub(crate) struct LandmarkMeshes {
    /// What collides.
    pub body: Arc<Mesh>,
    pub trim: Arc<Mesh>,
}

/// The astronaut's rigid parts.
#[derive(Clone)]
pub(crate) struct AstronautMeshes {
    pub torso: Arc<Mesh>,
    pub head: Arc<Mesh>,
    pub flames: Arc<Mesh>,
    pub left: LimbMeshes,
    pub right: LimbMeshes,
}

impl AstronautMeshes {
    fn load(load: impl Fn(&str) -> Arc<Mesh>) -> Self {
        Self {
            torso: load("torso"),
            head: load("head"),
            flames: load("flames"),
            left: LimbMeshes::load("left", &load),
            right: LimbMeshes::load("right", &load),
        }
    }
}

/// The arm and the leg on one side of the astronaut.
#[derive(Clone)]
pub(crate) struct LimbMeshes {
    pub arm: Arc<Mesh>,
    pub thigh: Arc<Mesh>,
    pub shin: Arc<Mesh>,
}

impl LimbMeshes {
    fn load(side: &str, load: impl Fn(&str) -> Arc<Mesh>) -> Self {
        Self {
            arm: load(&format!("arm_{side}")),
            thigh: load(&format!("thigh_{side}")),
            shin: load(&format!("shin_{side}")),
        }
    }
}

/// A robot's rigid parts. A part that it lacks is an empty mesh.
#[derive(Clone)]
pub(crate) struct RobotMeshes {
    pub body: Arc<Mesh>,
    pub gun: Arc<Mesh>,
    /// The two sets of legs step in turn.
    pub legs_a: Arc<Mesh>,
    pub legs_b: Arc<Mesh>,
}

impl RobotMeshes {
    fn load(name: &str, load: impl Fn(&str) -> Arc<Mesh>) -> Self {
        Self {
            body: load(&format!("{name}_body")),
            gun: load(&format!("{name}_gun")),
            legs_a: load(&format!("{name}_legs_a")),
            legs_b: load(&format!("{name}_legs_b")),
        }
    }
}

/// An object with those of its levels of detail that the files have.
fn load_with_lods(load_object: impl Fn(&str) -> Mesh, name: &str, cell_sizes: &[f32]) -> Arc<Mesh> {
    let mut mesh = mark_accents(load_object(name));
    for (level, &cell_size) in (1..).zip(cell_sizes) {
        let coarse = load_object(&format!("{name}_lod{level}"));
        if !coarse.indices.is_empty() {
            mesh.add_lod(cell_size, Arc::new(mark_accents(coarse)));
        }
    }
    Arc::new(mesh)
}

/// In the built-in models, magenta of any brightness stands for that brightness of the accent colour.
fn mark_accents(mut mesh: Mesh) -> Mesh {
    for vertex in &mut mesh.vertices {
        let [red, green, blue, _] = vertex.color;
        if red > 0 && green == 0 && blue == red {
            vertex.color = [red, red, red, Vertex::ACCENT];
        }
    }
    mesh
}
