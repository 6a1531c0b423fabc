//! Adds a level's boxes, with their motion, its models and its landmarks.

use super::feel::parameter_value;
use super::level_scene::LevelScene;
use super::scene::{NodeType, Properties};
use super::text;
use apsis_params::{Choice, Params};
use apsis_sim::{Block, Collision, Landmark, Model, Motion, ObjectKind, Primitive};
use glam::Affine3A;
use std::io;

const SOLID: NodeType<'_> = NodeType::Scripted("StaticBody3D", "level/solid.gd");
pub(super) const SURFACE: NodeType<'_> = NodeType::Scripted("StaticBody3D", "level/surface.gd");
pub(super) const MESH_SURFACE: NodeType<'_> =
    NodeType::Scripted("StaticBody3D", "level/mesh_surface.gd");

pub(super) fn add_all(level: &mut LevelScene<'_>) -> io::Result<()> {
    for (index, block) in level.layout.blocks.iter().enumerate() {
        add_block(level, index, block);
    }
    for (index, model) in level.layout.models.iter().enumerate() {
        add_model(level, index, model)?;
    }
    for (index, landmark) in level.layout.landmarks.iter().enumerate() {
        add_landmark(level, index, landmark)?;
    }
    Ok(())
}

/// Its first part is its body, which collides as its triangles.
fn add_landmark(level: &mut LevelScene<'_>, index: usize, landmark: &Landmark) -> io::Result<()> {
    let none = Vec::new();
    let node = level.add_object(
        ObjectKind::Landmark,
        index,
        NodeType::Plain("Node3D"),
        &none,
    );
    let solid = level
        .scene
        .add(&node, "Solid", MESH_SURFACE, Affine3A::IDENTITY, &none);
    let kind = landmark.kind.options()[landmark.kind.chosen()];
    for (number, part) in level
        .source
        .parts(ObjectKind::Landmark, index)
        .iter()
        .enumerate()
    {
        let (parent, name) = if number == 0 {
            (&solid, "Body")
        } else {
            (&node, "Trim")
        };
        let path = level.model_file(&format!("{kind} {name}"), part)?;
        let instance = NodeType::Instance(&path);
        level
            .scene
            .add(parent, name, instance, part.world_from_model, &none);
    }
    Ok(())
}

fn add_block(level: &mut LevelScene<'_>, index: usize, block: &Block) {
    let values = solid_values(block);
    let solid = if block.motion.is_still() {
        level.add_object(ObjectKind::Block, index, SOLID, &values)
    } else {
        let node_type = NodeType::Scripted("Node3D", "level/mover.gd");
        let motion = motion_values(&block.motion);
        let mover = level.add_object(ObjectKind::Block, index, node_type, &motion);
        if !block.name.is_empty() {
            level.movers.insert(block.name.clone(), mover.clone());
        }
        level
            .scene
            .add(&mover, "Solid", SOLID, Affine3A::IDENTITY, &values)
    };
    if block.crumble > 0.0 {
        let timing = vec![
            ("holds_for", text::number(block.crumble)),
            ("returns_after", text::number(block.crumble_return)),
        ];
        let node_type = NodeType::Scripted("Node", "level/crumbling.gd");
        level
            .scene
            .add(&solid, "Crumbling", node_type, Affine3A::IDENTITY, &timing);
    }
}

/// The script's enums are in the order of the shapes and of the surfaces.
fn solid_values(block: &Block) -> Properties {
    let mut values = vec![
        ("form", block.shape.chosen().to_string()),
        ("size", text::vector(block.size)),
        ("pattern", block.surface.chosen().to_string()),
        ("color", text::color(block.color)),
    ];
    if let Primitive::Stairs(steps) = block.primitive() {
        values.push(("steps", steps.to_string()));
    }
    if block.climbable {
        values.push(("climbable", true.to_string()));
    }
    for (key, value) in [("ice", block.ice), ("conveyor", block.conveyor)] {
        if value != 0.0 {
            values.push((key, text::number(value)));
        }
    }
    values
}

fn motion_values(motion: &Motion) -> Properties {
    let fields = motion.views().into_iter();
    let mut values: Properties = fields.filter_map(parameter_value).collect();
    let offsets = motion.waypoints.iter().map(|waypoint| waypoint.offset);
    values.push(("waypoints", text::vectors(offsets)));
    values
}

fn add_model(level: &mut LevelScene<'_>, index: usize, model: &Model) -> io::Result<()> {
    let climbable = vec![("climbable", model.climbable.to_string())];
    let (node_type, values) = match model.collision {
        Collision::Box => (SURFACE, climbable),
        Collision::Triangles => (MESH_SURFACE, climbable),
        Collision::None => (NodeType::Plain("Node3D"), Vec::new()),
    };
    let node = level.add_object(ObjectKind::Model, index, node_type, &values);
    for part in level.source.parts(ObjectKind::Model, index) {
        let path = level.model_file(model.file.name(), part)?;
        let instance = NodeType::Instance(&path);
        level
            .scene
            .add(&node, "Model", instance, part.world_from_model, &Vec::new());
    }
    if model.collision == Collision::Box {
        let bounds = model.bounding_box(level.source.level.meshes());
        let center = bounds.rotation.conjugate() * (bounds.center - model.position);
        let size = vec![("size", text::vector(bounds.half_extents * 2.0))];
        let pose = Affine3A::from_translation(center);
        level.scene.add_shape(&node, "BoxShape3D", &size, pose);
    }
    Ok(())
}
