//! The triangles that landmarks collide as. They are read from the very model that is drawn.

use super::mesh::CollisionMesh;
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::Arc;

const MODELS: &str = include_str!("../../../../assets/models/landmarks.obj");
/// What is lower than this share of a landmark's height may be in the way of someone on the ground.
const FOOT_HEIGHT: f32 = 0.25;

/// One unit tall, on the origin.
pub(crate) struct LandmarkMesh {
    pub mesh: Arc<CollisionMesh>,
    /// How far its foot reaches from the Y axis, and how far any of it does.
    pub footprint: f32,
    pub spread: f32,
}

impl LandmarkMesh {
    /// The objects of these names.
    pub fn read(names: impl Iterator<Item = String>) -> Vec<Self> {
        let objects = read_objects(MODELS);
        names
            .map(|name| Self::of(&objects[name.as_str()]))
            .collect()
    }

    fn of(triangles: &[[Vec3; 3]]) -> Self {
        let corners = triangles.as_flattened();
        let reach_under = |height: f32| {
            let low = corners.iter().filter(|corner| corner.y < height);
            low.map(|corner| corner.with_y(0.0).length())
                .fold(0.0, f32::max)
        };
        let firsts = (0..corners.len() as u32).step_by(3);
        let indices = firsts.map(|first| [first, first + 1, first + 2]).collect();
        let mesh = CollisionMesh::new(corners.to_vec(), indices);
        Self {
            mesh: Arc::new(mesh.expect("every built-in landmark has triangles")),
            footprint: reach_under(FOOT_HEIGHT),
            spread: reach_under(f32::MAX),
        }
    }
}

/// The triangles of each object. It reads only what the model generator writes, which tobj
/// refuses, since some of its vertices have a colour and others none.
fn read_objects(text: &str) -> BTreeMap<&str, Vec<[Vec3; 3]>> {
    let mut objects = BTreeMap::<_, Vec<_>>::new();
    let mut positions = Vec::new();
    let mut name = "";
    for line in text.lines() {
        match line.split_once(' ') {
            Some(("o", rest)) => name = rest,
            Some(("v", rest)) => {
                let numbers: Vec<f32> = rest.split(' ').flat_map(str::parse).collect();
                positions.push(Vec3::from_slice(&numbers));
            }
            Some(("f", rest)) => {
                let corner = |word: &str| {
                    let number: usize = word.split('/').next()?.parse().ok()?;
                    positions.get(number - 1).copied()
                };
                let corners: Vec<Vec3> = rest.split(' ').filter_map(corner).collect();
                for &[second, third] in corners[1..].array_windows() {
                    objects
                        .entry(name)
                        .or_default()
                        .push([corners[0], second, third]);
                }
            }
            _ => {}
        }
    }
    objects
}
