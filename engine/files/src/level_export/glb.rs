//! Writes a level as binary glTF: a named node for each object, with its values as extras.

use super::source::LevelExport;
use super::surroundings::{self, SUN, WATER};
use super::{animation, extras};
use crate::file_kind::FileKind;
use crate::glb::{Document, ModelWriter};
use crate::output::{check_output, save};
use crate::planet_export::{add_scenery, add_surfaces};
use crate::problem::Problem;
use apsis_scene::Instance;
use apsis_sim::{LevelObject, ObjectKind, UniqueNames};
use glam::{Quat, Vec3};
use image::ImageResult;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io;
use std::path::Path;

const ROOT: &str = "Level";

pub fn export_level_glb(source: &LevelExport, path: &Path) -> Result<(), Problem> {
    // Checked first, so that a refusal does not wait for the planets' textures.
    check_output(path, FileKind::Glb)?;
    let bytes = level_glb(source).map_err(|error| Problem::new(path.display(), error))?;
    save(path, FileKind::Glb, bytes)
}

fn level_glb(source: &LevelExport) -> io::Result<Vec<u8>> {
    let mut writer = LevelWriter {
        source,
        document: Document::default(),
        models: ModelWriter::default(),
        names: UniqueNames::new([ROOT, SUN, WATER]),
    };
    let root = writer.add_level().map_err(io::Error::other)?;
    writer.document.into_bytes(&[root])
}

/// An object of the level, with the unique name of its node.
struct Entry<'a> {
    kind: ObjectKind,
    index: usize,
    object: &'a dyn LevelObject,
    name: String,
}

/// A position and a rotation.
#[derive(Clone, Copy)]
struct Frame {
    position: Vec3,
    rotation: Quat,
}

impl Frame {
    const LEVEL: Self = Self {
        position: Vec3::ZERO,
        rotation: Quat::IDENTITY,
    };

    fn node_under(self, parent: Self, name: &str) -> Value {
        let inverse = parent.rotation.conjugate();
        json!({
            "name": name,
            "translation": (inverse * (self.position - parent.position)).to_array(),
            "rotation": (inverse * self.rotation).normalize().to_array(),
        })
    }
}

struct LevelWriter<'a> {
    source: &'a LevelExport,
    document: Document,
    models: ModelWriter,
    names: UniqueNames,
}

impl<'a> LevelWriter<'a> {
    /// Returns the root node.
    fn add_level(&mut self) -> ImageResult<usize> {
        let level = &self.source.level;
        let layout = level.layout();
        // The nodes under each group, and under the empty name those of no group.
        let mut groups: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        // The nodes that each box carries, by its index.
        let mut loads: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        let carriers = layout.carriers();

        // Boxes are the last kind, so what they carry has been added by then.
        for entry in self.entries() {
            let group = groups.entry(&entry.object.tags().group).or_default();
            let attached_to = entry.object.attached_to().unwrap_or_default();
            if let Some(&[carrier]) = carriers.get(attached_to).map(Vec::as_slice) {
                let parent = self.frame(&layout.blocks[carrier], 0);
                let node = self.add_object(&entry, parent, Vec::new())?;
                loads.entry(carrier).or_default().push(node);
            } else {
                let load = match entry.kind {
                    ObjectKind::Block => loads.remove(&entry.index).unwrap_or_default(),
                    _ => Vec::new(),
                };
                group.push(self.add_object(&entry, Frame::LEVEL, load)?);
            }
            group.extend(self.add_markers(&entry));
        }

        let mut children = groups.remove("").unwrap_or_default();
        for (name, members) in groups {
            if !members.is_empty() {
                let name = self.names.take(name);
                let node = json!({ "name": name, "children": members });
                children.push(self.document.add_node(node));
            }
        }
        let document = &mut self.document;
        children.extend(surroundings::add_water(document, &mut self.models, level)?);
        children.push(surroundings::add_sun(document, &self.source.look.light));
        let extras = extras::of_level(layout);
        Ok(document.add_node(json!({ "name": ROOT, "children": children, "extras": extras })))
    }

    /// Objects take their names before any other node does.
    fn entries(&mut self) -> Vec<Entry<'a>> {
        let layout = self.source.level.layout();
        let mut entries = Vec::new();
        for &kind in ObjectKind::ALL {
            let objects = layout.objects(kind);
            for index in 0..objects.count() {
                if let Some(object) = objects.object(index) {
                    entries.push(Entry {
                        kind,
                        index,
                        object,
                        name: self.names.take(&object.name(index + 1, 0)),
                    });
                }
            }
        }
        entries
    }

    fn frame(&self, object: &dyn LevelObject, handle: usize) -> Frame {
        let handle = object.handle(handle);
        Frame {
            position: handle.position,
            rotation: self.source.rotation_of(&handle),
        }
    }

    fn add_object(
        &mut self,
        entry: &Entry<'_>,
        parent: Frame,
        mut children: Vec<usize>,
    ) -> ImageResult<usize> {
        let mut node = self.frame(entry.object, 0).node_under(parent, &entry.name);
        node["extras"] = extras::of_object(entry.kind, entry.object);
        if entry.kind == ObjectKind::Planet {
            children.extend(self.add_planet(entry)?);
        }
        match self.source.parts(entry.kind, entry.index) {
            // Children would inherit the mesh's scale.
            [part] if children.is_empty() && is_only_scaled(part) => {
                let (scale, _, _) = part.world_from_model.to_scale_rotation_translation();
                node["scale"] = json!(scale.to_array());
                self.set_mesh(&mut node, &entry.name, part)?;
            }
            parts => {
                for (number, part) in (1..).zip(parts) {
                    children.push(self.add_part(&format!("{} part {number}", entry.name), part)?);
                }
            }
        }
        if !children.is_empty() {
            node["children"] = children.into();
        }
        let node = self.document.add_node(node);
        if entry.kind == ObjectKind::Block {
            let level = &self.source.level;
            animation::add_motion(&mut self.document, level, entry.index, &entry.name, node);
        }
        Ok(node)
    }

    fn add_part(&mut self, name: &str, part: &Instance) -> ImageResult<usize> {
        let name = self.names.take(name);
        let (scale, rotation, position) = part.world_from_model.to_scale_rotation_translation();
        let mut node = Frame { position, rotation }.node_under(Frame::LEVEL, &name);
        node["scale"] = json!(scale.to_array());
        self.set_mesh(&mut node, &name, part)?;
        Ok(self.document.add_node(node))
    }

    fn set_mesh(&mut self, node: &mut Value, name: &str, part: &Instance) -> ImageResult<()> {
        if let Some(mesh) = self.models.add(&mut self.document, name, part)? {
            node["mesh"] = mesh.into();
        }
        Ok(())
    }

    /// Returns the nodes of its ground, its water and its scenery.
    fn add_planet(&mut self, entry: &Entry<'_>) -> ImageResult<Vec<usize>> {
        let level = &self.source.level;
        let planet = &level.layout().planets[entry.index].planet;
        let terrain = &level.planets()[entry.index].terrain;
        let document = &mut self.document;
        let mut nodes = add_surfaces(document, planet, terrain)?;
        let prefix = format!("{} ", entry.name);
        for &node in &nodes {
            document.prefix_node_name(node, &prefix);
        }
        let scenery = self.source.scenery(entry.index);
        nodes.extend(add_scenery(document, &mut self.models, &prefix, &scenery)?);
        Ok(nodes)
    }

    /// An empty node for each waypoint, target or arrival. These stay put when their object moves.
    fn add_markers(&mut self, entry: &Entry<'_>) -> Vec<usize> {
        let mut nodes = Vec::new();
        for handle in 1..entry.object.handle_count() {
            let name = self.names.take(&format!("{} marker {handle}", entry.name));
            let mut node = self
                .frame(entry.object, handle)
                .node_under(Frame::LEVEL, &name);
            node["extras"] = extras::of_marker(&entry.name, handle);
            nodes.push(self.document.add_node(node));
        }
        nodes
    }
}

fn is_only_scaled(part: &Instance) -> bool {
    let (_, rotation, translation) = part.world_from_model.to_scale_rotation_translation();
    translation == Vec3::ZERO && rotation.is_near_identity()
}
