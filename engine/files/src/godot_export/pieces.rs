//! Adds a level's pieces that are not solid: its triggers, gravity zones and signs.

use super::level_scene::{LevelScene, pose_of};
use super::scene::{Node, NodeType, Properties};
use super::text;
use apsis_params::Choice;
use apsis_sim::{ObjectKind, TriggerRef, TriggerVolume};
use glam::{Affine3A, Vec3};
use std::io;

/// A trigger that is a sphere with a model.
struct Piece {
    kind: ObjectKind,
    script: &'static str,
    /// The names of its model's parts, in the order that they are drawn.
    parts: &'static [&'static str],
}

const GOAL: Piece = Piece {
    kind: ObjectKind::Goal,
    script: "level/goal.gd",
    parts: &["Star", "Ring"],
};
const CHECKPOINT: Piece = Piece {
    kind: ObjectKind::Checkpoint,
    script: "level/checkpoint.gd",
    parts: &["Ring", "Pole", "Lamp", "Flag"],
};
const SPRING: Piece = Piece {
    kind: ObjectKind::Spring,
    script: "level/spring.gd",
    parts: &["Base", "Coil", "Pad", "Chevron"],
};
const COIN: Piece = Piece {
    kind: ObjectKind::Coin,
    script: "level/coin.gd",
    parts: &["Disc"],
};
const TELEPORTER: Piece = Piece {
    kind: ObjectKind::Teleporter,
    script: "level/teleporter.gd",
    parts: &["Pad"],
};

pub(super) fn add_all(level: &mut LevelScene<'_>) -> io::Result<()> {
    let layout = level.layout;
    if layout.goal.is_some() {
        add_piece(level, &GOAL, 0, &Vec::new())?;
    }
    for index in 0..layout.checkpoints.len() {
        add_piece(level, &CHECKPOINT, index, &Vec::new())?;
    }
    for (index, spring) in layout.springs.iter().enumerate() {
        let values = vec![("height", text::number(spring.height))];
        let node = add_piece(level, &SPRING, index, &values)?;
        let is_carried = level.movers.contains_key(&spring.attached_to);
        add_marker(level, &node, "Target", spring.target, is_carried);
    }
    for index in 0..layout.coins.len() {
        add_piece(level, &COIN, index, &Vec::new())?;
    }
    // An expedition's teleporter leads to its next stage, which is not here.
    if !level.source.is_stage {
        for (index, teleporter) in layout.teleporters.iter().enumerate() {
            let node = add_piece(level, &TELEPORTER, index, &Vec::new())?;
            add_marker(level, &node, "Arrival", teleporter.to, false);
        }
    }
    add_boxes(level);
    Ok(())
}

/// Those whose scripts draw them from a size.
fn add_boxes(level: &mut LevelScene<'_>) {
    let layout = level.layout;
    for (index, hazard) in layout.hazards.iter().enumerate() {
        let values = vec![("size", text::vector(hazard.extent.size))];
        let node_type = NodeType::Scripted("Area3D", "level/hazard.gd");
        level.add_object(ObjectKind::Hazard, index, node_type, &values);
    }
    for (index, zone) in layout.gravity_zones.iter().enumerate() {
        let values = vec![
            ("pulls_to", zone.kind.chosen().to_string()),
            ("size", text::vector(zone.extent.size)),
            ("down", text::vector(zone.down)),
            ("priority", zone.priority.to_string()),
        ];
        let node_type = NodeType::Scripted("Node3D", "level/gravity_zone.gd");
        level.add_object(ObjectKind::GravityZone, index, node_type, &values);
    }
    for (index, sign) in layout.signs.iter().enumerate() {
        let values = vec![
            ("text", text::string(sign.shown_text())),
            ("size", text::vector(sign.extent.size)),
            ("color", text::color(sign.color)),
        ];
        let node_type = NodeType::Scripted("Node3D", "level/sign.gd");
        level.add_object(ObjectKind::Sign, index, node_type, &values);
    }
}

fn add_piece(
    level: &mut LevelScene<'_>,
    piece: &Piece,
    index: usize,
    values: &Properties,
) -> io::Result<Node> {
    let (kind, source) = (piece.kind, level.source);
    let node_type = NodeType::Scripted("Area3D", piece.script);
    let node = level.add_object_at(kind, index, pose(level, kind, index), node_type, values);

    let trigger = source.level.triggers().get(TriggerRef { kind, index });
    if let Some(TriggerVolume::Touch { radius, .. } | TriggerVolume::Feet { radius, .. }) =
        trigger.map(|trigger| trigger.volume)
    {
        let sphere = vec![("radius", text::number(radius))];
        level
            .scene
            .add_shape(&node, "SphereShape3D", &sphere, Affine3A::IDENTITY);
    }

    let model = level.scene.add_group(&node, "Model");
    for (number, part) in source.parts(kind, index).iter().enumerate() {
        let name = piece.parts[number.min(piece.parts.len() - 1)];
        let path = level.model_file(&format!("{} {name}", kind.key()), part)?;
        let instance = NodeType::Instance(&path);
        level
            .scene
            .add(&model, name, instance, part.world_from_model, &Vec::new());
    }
    Ok(node)
}

/// A checkpoint over harmful water goes to the safe ground that it sends the player to.
fn pose(level: &LevelScene<'_>, kind: ObjectKind, index: usize) -> Affine3A {
    let at_rest = level.rest_pose(kind, index);
    let built = &level.source.level;
    let harmful_planet = built.harmful_planet_below(at_rest.translation.into(), 0);
    if kind == ObjectKind::Checkpoint && harmful_planet.is_some() {
        pose_of(&built.spawn(level.feel, Some(index), 0))
    } else {
        at_rest
    }
}

/// A marker under a piece that is carried stays where it is.
fn add_marker(level: &mut LevelScene<'_>, piece: &Node, name: &str, at: Vec3, is_carried: bool) {
    let node_type = NodeType::Plain("Marker3D");
    let (position, values) = if is_carried {
        (at, vec![("top_level", true.to_string())])
    } else {
        (piece.pose.inverse().transform_point3(at), Vec::new())
    };
    let pose = Affine3A::from_translation(position);
    level.scene.add(piece, name, node_type, pose, &values);
}
