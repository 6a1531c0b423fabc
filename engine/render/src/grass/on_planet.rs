//! The tufts on a planet. Each carries the terrain's own attributes, so the shader colours it as the ground.

use super::scatter::{Scatter, interpolate};
use crate::vertex_formats::{BufferLayouts, layout};
use apsis_scene::{CoverVertex, PlanetInstance, Sphere, TERRAIN_LODS, TerrainChunk};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use wgpu::{VertexStepMode, vertex_attr_array};

/// A terrain with smaller cells than this many metres is planted by a coarser level of detail.
const MIN_CELL_SIZE: f32 = 0.3;

pub(crate) const PLANET_TUFT_BUFFERS: BufferLayouts = &[layout::<PlanetTuft>(
    VertexStepMode::Instance,
    &vertex_attr_array![0 => Float32x4, 1 => Snorm8x4, 2 => Unorm8x4, 3 => Unorm8x4, 4 => Unorm8x4, 5 => Float32, 6 => Uint32x2],
)];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct PlanetTuft {
    /// From the planet's centre.
    position: Vec3,
    reach: f32,
    normal_and_border_noise: [i8; 4],
    biomes: [u8; 8],
    marks: [u8; 4],
    water_depth: f32,
    seed: u32,
    face: u32,
}

pub(super) fn plant(tufts: &mut Vec<PlanetTuft>, planet: &PlanetInstance, scatter: &Scatter) {
    let mesh = &planet.mesh;
    let lod = ((MIN_CELL_SIZE / mesh.cell_size).log2().ceil() as usize).min(TERRAIN_LODS - 1);
    for (chunk_index, chunk) in (0_u64..).zip(&mesh.chunks) {
        let bounds = Sphere {
            center: planet.center + chunk.center,
            radius: chunk.radius,
        };
        if !scatter.reaches(bounds) {
            continue;
        }
        let range = &chunk.lods[lod];
        let triangles = mesh.indices[range.start as usize..range.end as usize]
            .as_chunks::<3>()
            .0;
        for (triangle_index, corners) in (0..).zip(triangles) {
            let corners = corners.map(usize::from);
            let positions =
                corners.map(|corner| planet.center + chunk.vertices.ground[corner].position);
            scatter.over(
                positions,
                chunk_index << 32 | triangle_index,
                &mut |point| {
                    tufts.push(PlanetTuft {
                        reach: point.reach,
                        seed: point.seed,
                        ..tuft_at(chunk, corners, point.barycentric, mesh.smooth)
                    });
                },
            );
        }
    }
}

fn tuft_at(
    chunk: &TerrainChunk,
    corners: [usize; 3],
    weights: Vec3,
    is_smooth: bool,
) -> PlanetTuft {
    let ground = corners.map(|corner| chunk.vertices.ground[corner]);
    let cover = corners.map(|corner| {
        chunk
            .vertices
            .cover
            .get(corner)
            .copied()
            .unwrap_or_default()
    });
    let blend_cover =
        |value: &dyn Fn(CoverVertex) -> f32| Vec3::from(cover.map(value)).dot(weights);
    let [a, b, c] = ground.map(|vertex| vertex.position);
    let mut normal_and_border_noise: [i8; 4] = std::array::from_fn(|channel| {
        let values = ground.map(|vertex| f32::from(vertex.normal_and_border_noise[channel]));
        Vec3::from(values).dot(weights) as i8
    });
    if !is_smooth {
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y) * 127.0;
        normal_and_border_noise[..3].copy_from_slice(&normal.as_i8vec3().to_array());
    }
    PlanetTuft {
        position: interpolate([a, b, c], weights),
        normal_and_border_noise,
        biomes: std::array::from_fn(|biome| {
            blend_cover(&|vertex| vertex.biomes[biome].into()) as u8
        }),
        marks: std::array::from_fn(|mark| blend_cover(&|vertex| vertex.marks[mark].into()) as u8),
        water_depth: blend_cover(&|vertex| vertex.water_depth),
        face: chunk.face,
        ..PlanetTuft::zeroed()
    }
}
