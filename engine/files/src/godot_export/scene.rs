//! Builds a scene (`.tscn`) or a resource (`.tres`) in Godot's text format.

use super::text;
use glam::Affine3A;
use std::collections::{BTreeMap, HashMap};

/// Apsis's own folder in a project.
pub(super) const FOLDER: &str = "apsis";

/// Keys, each with its value as Godot spells it.
pub(super) type Properties = Vec<(&'static str, String)>;

#[derive(Clone, Copy)]
pub(super) enum NodeType<'a> {
    Plain(&'static str),
    /// A class, and the path of a script in Apsis's folder.
    Scripted(&'static str, &'static str),
    /// By the path of a scene or a model in Apsis's folder.
    Instance(&'a str),
}

/// A node that has been added, which others can go under.
#[derive(Clone)]
pub(super) struct Node {
    path: String,
    /// From its own frame to the scene's.
    pub pose: Affine3A,
}

#[derive(Default)]
pub(super) struct Scene {
    /// By path, the class and the id of each other file that it uses.
    external: BTreeMap<String, (&'static str, usize)>,
    /// By their class and their values, so that equal ones are shared.
    internal_ids: HashMap<(&'static str, String), usize>,
    internal: String,
    nodes: String,
    /// The paths that are taken, each with the number that a node of the same name tries next.
    taken: HashMap<String, usize>,
}

impl Scene {
    /// Refers to a file in Apsis's folder.
    pub fn external(&mut self, class: &'static str, path: &str) -> String {
        let next = self.external.len() + 1;
        let entry = self.external.entry(path.to_owned());
        format!("ExtResource(\"{}\")", entry.or_insert((class, next)).1)
    }

    /// Embeds a resource, and refers to it.
    pub fn resource(&mut self, class: &'static str, properties: &Properties) -> String {
        let next = self.internal_ids.len() + 1;
        let values = lines(properties);
        let entry = self.internal_ids.entry((class, values.clone()));
        let id = *entry.or_insert(next);
        if id == next {
            self.internal += &format!("\n[sub_resource type=\"{class}\" id=\"{id}\"]\n{values}");
        }
        format!("SubResource(\"{id}\")")
    }

    pub fn add_root(&mut self, name: &str, node_type: NodeType<'_>, values: &Properties) -> Node {
        self.write_node(&text::node_name(name), "", node_type, Affine3A::IDENTITY);
        self.nodes += &lines(values);
        Node {
            path: ".".to_owned(),
            pose: Affine3A::IDENTITY,
        }
    }

    /// `pose` is relative to the parent. A name that a sibling has is given a number.
    pub fn add(
        &mut self,
        parent: &Node,
        name: &str,
        node_type: NodeType<'_>,
        pose: Affine3A,
        values: &Properties,
    ) -> Node {
        let prefix = match parent.path.as_str() {
            "." => String::new(),
            path => format!("{path}/"),
        };
        let path = self.free_path(prefix.clone() + &text::node_name(name));
        let parent_attribute = format!(" parent={}", text::string(&parent.path));
        self.write_node(&path[prefix.len()..], &parent_attribute, node_type, pose);
        self.nodes += &lines(values);
        Node {
            path,
            pose: parent.pose * pose,
        }
    }

    /// A node that only holds others.
    pub fn add_group(&mut self, parent: &Node, name: &str) -> Node {
        let node_type = NodeType::Plain("Node3D");
        self.add(parent, name, node_type, Affine3A::IDENTITY, &Vec::new())
    }

    /// Gives a body or an area a collision shape.
    pub fn add_shape(
        &mut self,
        parent: &Node,
        class: &'static str,
        values: &Properties,
        pose: Affine3A,
    ) {
        // Jolt would round its edges by the margin.
        let mut values = values.clone();
        values.push(("margin", text::number(0.0)));
        let shape = vec![("shape", self.resource(class, &values))];
        let node_type = NodeType::Plain("CollisionShape3D");
        self.add(parent, "CollisionShape3D", node_type, pose, &shape);
    }

    /// Adds a mesh that casts no shadow, as water and air do not.
    pub fn add_shadowless_mesh(&mut self, parent: &Node, name: &str, pose: Affine3A, mesh: String) {
        let values = vec![("cast_shadow", "0".to_owned()), ("mesh", mesh)];
        self.add(
            parent,
            name,
            NodeType::Plain("MeshInstance3D"),
            pose,
            &values,
        );
    }

    /// A level square mesh, whose shader material has these values.
    pub fn square_mesh(&mut self, width: f32, material: &Properties) -> String {
        let width = text::number(width);
        let values = vec![
            ("material", self.resource("ShaderMaterial", material)),
            ("size", format!("Vector2({width}, {width})")),
        ];
        self.resource("PlaneMesh", &values)
    }

    pub fn into_scene_text(self) -> String {
        format!("[gd_scene format=3]\n{}{}", self.resources(), self.nodes)
    }

    /// As a resource of a script's class, which has these values.
    pub fn into_resource_text(self, class: &str, values: &Properties) -> String {
        format!(
            "[gd_resource type=\"Resource\" script_class=\"{class}\" format=3]\n{}\n[resource]\n{}",
            self.resources(),
            lines(values)
        )
    }

    fn resources(&self) -> String {
        let mut section = "\n".to_owned();
        for (path, (class, id)) in &self.external {
            let path = text::string(&format!("res://{FOLDER}/{path}"));
            section += &format!("[ext_resource type=\"{class}\" path={path} id=\"{id}\"]\n");
        }
        section + &self.internal
    }

    fn free_path(&mut self, wanted: String) -> String {
        let mut path = wanted.clone();
        while self.taken.contains_key(&path) {
            let number = self.taken.entry(wanted.clone()).or_default();
            path = format!("{wanted} {number}");
            *number += 1;
        }
        self.taken.insert(path.clone(), 2);
        path
    }

    fn write_node(&mut self, name: &str, parent: &str, node_type: NodeType<'_>, pose: Affine3A) {
        let attributes = match node_type {
            NodeType::Plain(class) | NodeType::Scripted(class, _) => {
                format!("type=\"{class}\"{parent}")
            }
            NodeType::Instance(path) => {
                let scene = self.external("PackedScene", path);
                format!("{} instance={scene}", parent.trim_start())
            }
        };
        self.nodes += &format!("\n[node name={} {attributes}]\n", text::string(name));
        if pose != Affine3A::IDENTITY {
            self.nodes += &format!("transform = {}\n", text::transform(pose));
        }
        if let NodeType::Scripted(_, path) = node_type {
            let script = self.external("Script", path);
            self.nodes += &format!("script = {script}\n");
        }
    }
}

fn lines(properties: &Properties) -> String {
    let line = |(key, value): &(&str, String)| format!("{key} = {value}\n");
    properties.iter().map(line).collect()
}
