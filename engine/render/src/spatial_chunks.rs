//! Groups spheres that lie close together, by median splits, so that a group can be culled at once.

use apsis_scene::{Aabb, Sphere};

const MAX_CHUNK_SIZE: usize = 128;
/// A chunk's radius is scaled by this, so that rounding cannot cull it while a member is seen.
const RADIUS_MARGIN: f32 = 1.01;

pub(crate) struct Chunk {
    /// It holds every member.
    pub bounds: Sphere,
    /// Indices of spheres.
    pub members: Vec<usize>,
}

pub(crate) fn split_into_chunks(spheres: &[Sphere]) -> Vec<Chunk> {
    let mut indices: Vec<usize> = (0..spheres.len()).collect();
    let mut chunks = Vec::new();
    split(spheres, &mut indices, &mut chunks);
    chunks
}

fn split(spheres: &[Sphere], members: &mut [usize], chunks: &mut Vec<Chunk>) {
    let centers = Aabb::from_points(members.iter().map(|index| spheres[*index].center));
    if members.len() <= MAX_CHUNK_SIZE {
        let center = centers.center();
        let mut radius = 0.0_f32;
        for &index in &*members {
            radius = radius.max(center.distance(spheres[index].center) + spheres[index].radius);
        }
        chunks.push(Chunk {
            bounds: Sphere {
                center,
                radius: radius * RADIUS_MARGIN,
            },
            members: members.to_vec(),
        });
        return;
    }
    let axis = (centers.max - centers.min).max_position();
    let middle = members.len() / 2;
    members.select_nth_unstable_by(middle, |a, b| {
        spheres[*a].center[axis].total_cmp(&spheres[*b].center[axis])
    });
    let (low, high) = members.split_at_mut(middle);
    split(spheres, low, chunks);
    split(spheres, high, chunks);
}
