//! Builds the scenes of a planet's scenery, with the shapes that it collides as.

use super::level_scene::LevelScene;
use super::scene::{Node, NodeType, Scene};
use super::solids::{MESH_SURFACE, SURFACE};
use super::text;
use crate::planet_export::SceneryGroup;
use apsis_sim::{Convex, ConvexKind, SceneryShape};
use glam::{Affine3A, Quat, Vec3};
use std::f32::consts::{PI, TAU};
use std::io;

/// The camera passes through what is on this physics layer.
const SCENERY_LAYER: u32 = 2;
/// A tall ellipsoid collides as a sphere at its middle, and this many toward each end.
const SPHERES_EACH_WAY: i32 = 4;
/// A flat one collides as the hull of this many rings of points, each of twice as many points.
const ELLIPSOID_RINGS: u32 = 9;

/// A scene of its own, which keeps thousands of pieces out of the level's tree.
pub(super) fn scenery_scene(
    level: &mut LevelScene<'_>,
    planet: &str,
    groups: &[SceneryGroup<'_>],
) -> io::Result<String> {
    let mut scene = Scene::default();
    let root = scene.add_root("Scenery", NodeType::Plain("Node3D"), &Vec::new());
    for group in groups {
        let name = group.layer.name_or_kind();
        let text = piece_scene(level, group)?;
        let path = level.add_file(&format!("{planet} {name}"), "tscn", text.into());
        let parent = scene.add_group(&root, name);
        for piece in &group.pieces {
            let scale = Vec3::splat(group.layer.size * piece.size);
            let rotation = piece.rotation.normalize();
            let pose = Affine3A::from_scale_rotation_translation(scale, rotation, piece.position);
            scene.add(&parent, name, NodeType::Instance(&path), pose, &Vec::new());
        }
    }
    Ok(scene.into_scene_text())
}

/// One piece of a kind of scenery, one metre tall.
fn piece_scene(level: &mut LevelScene<'_>, group: &SceneryGroup<'_>) -> io::Result<String> {
    let solid = vec![
        ("collision_layer", SCENERY_LAYER.to_string()),
        ("is_terrain", true.to_string()),
    ];
    let (node_type, values) = match (group.layer.solid, group.layer.model_path()) {
        (false, _) => (NodeType::Plain("Node3D"), Vec::new()),
        (true, None) => (SURFACE, solid),
        (true, Some(_)) => (MESH_SURFACE, solid),
    };
    let mut scene = Scene::default();
    let root = scene.add_root("Piece", node_type, &values);
    let model = level.model_file(group.layer.name_or_kind(), group.prototype)?;
    let pose = group.prototype.world_from_model;
    scene.add(
        &root,
        "Model",
        NodeType::Instance(&model),
        pose,
        &Vec::new(),
    );
    let shape = SceneryShape::of(group.layer, level.source.level.meshes());
    if let Some(shape) = shape.filter(|_| group.layer.solid) {
        for part in shape.convex_parts() {
            add_convex(&mut scene, &root, &part);
        }
    }
    Ok(scene.into_scene_text())
}

/// Godot has no ellipsoid.
fn add_convex(scene: &mut Scene, body: &Node, part: &Convex) {
    let half = part.bounds.half_extents.as_vec3();
    let rotation = part.bounds.rotation.as_quat();
    let pose = Affine3A::from_rotation_translation(rotation, part.bounds.center.as_vec3());
    if part.kind == ConvexKind::Cylinder {
        let size = vec![
            ("radius", text::number(half.x)),
            ("height", text::number(2.0 * half.y)),
        ];
        scene.add_shape(body, "CylinderShape3D", &size, pose);
    } else if half.y > half.x {
        add_tall_ellipsoid(scene, body, half, pose);
    } else {
        let hull = vec![("points", text::vectors(ellipsoid_points(half)))];
        scene.add_shape(body, "ConvexPolygonShape3D", &hull, pose);
    }
}

/// A row of the spheres that fit inside it. A runner slides round those as round the ellipsoid,
/// where a hull's facets would turn it aside.
fn add_tall_ellipsoid(scene: &mut Scene, body: &Node, half: Vec3, pose: Affine3A) {
    let focus_squared = half.y * half.y - half.x * half.x;
    let spacing = focus_squared / half.y / SPHERES_EACH_WAY as f32;
    for index in -SPHERES_EACH_WAY..=SPHERES_EACH_WAY {
        let height = spacing * index as f32;
        let radius = half.x * (1.0 - height * height / focus_squared).sqrt();
        let size = vec![("radius", text::number(radius))];
        let center = Affine3A::from_translation(Vec3::Y * height);
        scene.add_shape(body, "SphereShape3D", &size, pose * center);
    }
}

fn ellipsoid_points(half: Vec3) -> Vec<Vec3> {
    let mut points = vec![half * Vec3::Y, half * Vec3::NEG_Y];
    for ring in 1..=ELLIPSOID_RINGS {
        let tilt = Quat::from_rotation_x(PI * ring as f32 / (ELLIPSOID_RINGS + 1) as f32);
        for step in 0..2 * ELLIPSOID_RINGS {
            let turn = Quat::from_rotation_y(TAU * step as f32 / (2 * ELLIPSOID_RINGS) as f32);
            points.push(half * (turn * tilt * Vec3::Y));
        }
    }
    points
}
