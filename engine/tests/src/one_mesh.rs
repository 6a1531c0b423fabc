//! A level's plain solids, merged into one model that collides as its triangles.

use apsis_present::BlockMeshes;
use apsis_sim::{Block, Body, Collision, CollisionMesh, Gravity, Model, Rules};
use glam::Vec3;
use std::sync::Arc;

/// The path of the merged model.
pub(crate) const MESH_PATH: &str = "level.obj";
/// No level lies further from the origin, in metres.
const MAX_HEIGHT: f32 = 1e6;

/// The same level, with every box that a mesh can stand for merged into one. Its triangles are those
/// that are drawn: wound outward, and within 4 mm of a round shape.
pub fn as_one_mesh(rules: &Rules) -> Rules {
    let carriers = rules.layout.carriers();
    let is_plain = |block: &Block| {
        block.motion.is_still()
            && block.crumble == 0.0
            && block.conveyor == 0.0
            && block.ice == 0.0
            && !block.climbable
            && !carriers.contains_key(block.name.as_str())
    };
    let Some(mesh) = merge(rules.layout.blocks.iter().filter(|block| is_plain(block))) else {
        return rules.clone();
    };
    let mut model = Model {
        collision: Collision::Triangles,
        ..Model::default()
    };
    model.file.path = MESH_PATH.to_owned();

    let mut merged = rules.clone();
    Arc::make_mut(&mut merged.meshes).insert(MESH_PATH.to_owned(), Arc::new(mesh));
    let layout = Arc::make_mut(&mut merged.layout);
    layout.blocks.retain(|block| !is_plain(block));
    layout.models.push(model);
    // A fall is measured from the lowest bounds, and a tilted round shape does not fill its own.
    let raised_by = kill_height(&merged) - kill_height(rules);
    Arc::make_mut(&mut merged.layout).settings.fall_depth += raised_by;
    merged
}

fn merge<'a>(blocks: impl Iterator<Item = &'a Block>) -> Option<CollisionMesh> {
    let mut shapes = BlockMeshes::default();
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for block in blocks {
        let pose = block.rest_pose();
        let shape = shapes.get(block.primitive(), pose.half_extents);
        let first = vertices.len() as u32;
        for vertex in &shape.vertices {
            vertices.push(pose.to_world(vertex.position * pose.half_extents));
        }
        for corners in shape.indices.as_chunks::<3>().0 {
            triangles.push(corners.map(|corner| first + corner));
        }
    }
    CollisionMesh::new(vertices, triangles)
}

/// The height under which a body has fallen, by bisection.
fn kill_height(rules: &Rules) -> f32 {
    let level = rules.level(0, None);
    let mut fallen = -MAX_HEIGHT;
    let mut safe = MAX_HEIGHT;
    loop {
        let middle = fallen.midpoint(safe);
        if middle == fallen || middle == safe {
            return safe;
        }
        if level.has_fallen(&Body::new(Vec3::Y * middle, Vec3::NEG_Z, Gravity::DOWN)) {
            fallen = middle;
        } else {
            safe = middle;
        }
    }
}
