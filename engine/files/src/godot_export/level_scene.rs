//! A level's scene as it is being built, with the files that it uses.

use super::feel::feel_resource;
use super::scene::{Node, NodeType, Properties, Scene};
use super::text;
use crate::glb::model_glb;
use crate::level_export::LevelExport;
use apsis_scene::{Instance, Mesh};
use apsis_sim::{Body, Feel, Layout, ObjectKind, View};
use glam::{Affine3A, Mat3};
use std::collections::{BTreeMap, HashMap};
use std::io;
use std::sync::Arc;

const PLAYER: &str = "Player";

/// A mesh, and the bits of the values that its materials are made from.
type ModelKey = (*const Mesh, [[u32; 4]; 2]);

pub(super) struct LevelScene<'a> {
    pub source: &'a LevelExport,
    pub layout: &'a Layout,
    pub feel: &'a Feel,
    /// The player, as it starts.
    pub start: Body,
    pub scene: Scene,
    pub root: Node,
    /// By the name of each moving box, the node that carries what is attached to it.
    pub movers: HashMap<String, Node>,
    /// The level's own folder, in Apsis's.
    folder: String,
    files: BTreeMap<String, Vec<u8>>,
    model_paths: HashMap<ModelKey, String>,
    groups: HashMap<&'static str, Node>,
}

impl<'a> LevelScene<'a> {
    pub fn new(name: &str, source: &'a LevelExport, feel: &'a Feel) -> Self {
        let mut scene = Scene::default();
        Self {
            source,
            layout: source.level.layout(),
            feel,
            start: source.level.spawn(feel, None, 0),
            root: scene.add_root("Level", NodeType::Plain("Node3D"), &Vec::new()),
            scene,
            movers: HashMap::new(),
            folder: format!("levels/{}", text::slug(name, "level")),
            files: BTreeMap::new(),
            model_paths: HashMap::new(),
            groups: HashMap::new(),
        }
    }

    pub fn add_player(&mut self) -> io::Result<()> {
        let feel = self.add_file("feel", "tres", feel_resource(self.feel).into());
        let is_first_person = self.layout.player.view == View::First;
        let mut values = vec![
            ("feel", self.scene.external("Resource", &feel)),
            ("kill_height", text::number(self.source.level.kill_height())),
            ("is_first_person", is_first_person.to_string()),
        ];
        if let Some(model) = &self.source.player_model {
            let path = self.add_file("player", "glb", model_glb("Model", model)?);
            values.push(("model", self.scene.external("PackedScene", &path)));
        }
        let pose = pose_of(&self.start);
        let player = NodeType::Instance("player/player.tscn");
        self.scene.add(&self.root, PLAYER, player, pose, &values);
        let hud = NodeType::Instance("level/hud.tscn");
        self.scene
            .add(&self.root, "Hud", hud, Affine3A::IDENTITY, &Vec::new());
        Ok(())
    }

    /// Adds a file to the level's folder, under a name that is free, and returns its path.
    pub fn add_file(&mut self, name: &str, extension: &str, contents: Vec<u8>) -> String {
        let stem = format!("{}/{}", self.folder, text::slug(name, "model"));
        let mut path = format!("{stem}.{extension}");
        let mut number = 1;
        while self.files.contains_key(&path) {
            number += 1;
            path = format!("{stem}_{number}.{extension}");
        }
        self.files.insert(path.clone(), contents);
        path
    }

    /// The path of a GLB of an instance, without its transform. Instances that look alike share one.
    pub fn model_file(&mut self, name: &str, instance: &Instance) -> io::Result<String> {
        let looks = [
            instance.tint.extend(instance.opacity),
            instance.accent.extend(instance.glow),
        ];
        let bits = looks.map(|values| values.to_array().map(f32::to_bits));
        let key = (Arc::as_ptr(&instance.mesh), bits);
        if let Some(path) = self.model_paths.get(&key) {
            return Ok(path.clone());
        }
        let at_origin = Instance {
            world_from_model: Affine3A::IDENTITY,
            ..instance.clone()
        };
        let path = self.add_file(name, "glb", model_glb("Model", &at_origin)?);
        self.model_paths.insert(key, path.clone());
        Ok(path)
    }

    /// Where an object is at rest.
    pub fn rest_pose(&self, kind: ObjectKind, index: usize) -> Affine3A {
        let Some(object) = self.layout.objects(kind).object(index) else {
            return Affine3A::IDENTITY;
        };
        let handle = object.handle(0);
        Affine3A::from_rotation_translation(self.source.rotation_of(&handle), handle.position)
    }

    /// Adds an object's node at rest: under the mover that carries it, or else with the others of its kind.
    pub fn add_object(
        &mut self,
        kind: ObjectKind,
        index: usize,
        node_type: NodeType<'_>,
        values: &Properties,
    ) -> Node {
        self.add_object_at(kind, index, self.rest_pose(kind, index), node_type, values)
    }

    pub fn add_object_at(
        &mut self,
        kind: ObjectKind,
        index: usize,
        pose: Affine3A,
        node_type: NodeType<'_>,
        values: &Properties,
    ) -> Node {
        let object = self.layout.objects(kind).object(index);
        let mut name = object
            .map(|object| object.name(index + 1, 0))
            .unwrap_or_default();
        // Scripts look for the player by its name.
        if name.trim().is_empty() || name.trim() == PLAYER {
            name = format!("{name} {} {}", kind.key(), index + 1);
        }
        let carrier = object.and_then(|object| self.movers.get(object.attached_to()?));
        let parent = match carrier {
            Some(mover) => mover.clone(),
            None => self.group_of(kind),
        };
        let local = parent.pose.inverse() * pose;
        self.scene.add(&parent, &name, node_type, local, values)
    }

    /// Every file, by its path in Apsis's folder.
    pub fn finish(mut self, scene_path: &str) -> BTreeMap<String, Vec<u8>> {
        let scene = self.scene.into_scene_text();
        self.files.insert(scene_path.to_owned(), scene.into());
        self.files
    }

    fn group_of(&mut self, kind: ObjectKind) -> Node {
        let name = match kind {
            ObjectKind::Block => "Solids",
            ObjectKind::Model => "Models",
            ObjectKind::Planet => "Planets",
            ObjectKind::Checkpoint => "Checkpoints",
            ObjectKind::Spring => "Springs",
            ObjectKind::Coin => "Coins",
            ObjectKind::Hazard => "Hazards",
            ObjectKind::GravityZone => "GravityZones",
            ObjectKind::Teleporter => "Teleporters",
            ObjectKind::Sign => "Signs",
            _ => return self.root.clone(),
        };
        let group = self.groups.entry(name);
        group
            .or_insert_with(|| self.scene.add_group(&self.root, name))
            .clone()
    }
}

/// Its origin is the feet, and it faces -Z.
pub(super) fn pose_of(body: &Body) -> Affine3A {
    let basis = Mat3::from_cols(body.right(), body.axis, -body.heading);
    Affine3A::from_mat3_translation(basis, body.feet)
}
