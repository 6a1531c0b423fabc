//! glTF and GLB import. The nodes of the scene are flattened into one model, at rest.
//!
//! The gltf crate parses the file. Its validator and its accessor iterators panic on some malformed
//! input, so neither is used: each index and range is checked here, at the point where it is followed.

mod accessor;
mod document;
mod materials;
mod nodes;
mod parse;
mod primitive;
mod relink;
mod skin;
mod textures;
mod uri;

pub(super) use relink::relink_gltf;

use super::limits::{MAX_GLTF_TRIANGLES, MAX_MAGNITUDE, MAX_VERTICES, too_many};
use super::loaded::{LoadedModel, Part};
use super::source::ModelSource;
use crate::problem::Problem;
use apsis_scene::{Material, Mesh, Vertex};
use document::Document;
use glam::{DAffine3, DVec3};
use materials::MaterialTable;
use nodes::{Hierarchy, MeshNode};
use primitive::{Primitive, Size, VertexRemap};
use skin::Skin;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

/// The progress of an import once every node has been placed.
const PROGRESS_AT_END: f32 = 0.8;

pub(super) fn read_gltf(file: &ModelSource<'_>, bytes: &[u8]) -> Result<LoadedModel, Problem> {
    let document = Document::read(file, bytes)?;
    let hierarchy = Hierarchy::new(&document)?;
    let nodes = hierarchy.mesh_nodes(&document)?;

    // Instancing can make any number of triangles out of a small file, so they are counted first.
    let mut primitives_by_mesh = HashMap::new();
    let mut total = Size::default();
    for node in &nodes {
        let (_, size) = match primitives_by_mesh.entry(node.mesh) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Primitive::all_of(&document, node.mesh)?),
        };
        total.add(*size, node.instances.count);
    }
    check_size(file, total)?;

    let mut builder = ModelBuilder {
        file,
        model: LoadedModel::empty(total.triangles as usize),
        part_by_material: HashMap::new(),
        triangles_placed: 0,
    };
    let mut materials = MaterialTable::default();
    let mut remap = VertexRemap::default();
    let mut skins = HashMap::new();
    for node in &nodes {
        let skin = match node.json.skin.map(|index| (index, skins.entry(index))) {
            Some((_, Entry::Occupied(entry))) => Some(&*entry.into_mut()),
            Some((index, Entry::Vacant(entry))) => {
                Some(&*entry.insert(Skin::read(&document, &hierarchy, index)?))
            }
            None => None,
        };
        let (primitives, _) = &primitives_by_mesh[&node.mesh];
        for primitive in primitives {
            let surface = materials.resolve(&document, primitive.json.material)?;
            let mut mesh = primitive.read(&surface, &mut remap)?;
            primitive.morph(&mut mesh, &remap, node.json.weights.as_deref())?;
            let is_skinned = match skin {
                Some(skin) => skin.pose(primitive, &mut mesh, &remap)?,
                None => false,
            };
            let placement = Placement {
                node,
                // A skinned mesh is placed by its joints alone.
                world_from_node: if is_skinned {
                    DAffine3::IDENTITY
                } else {
                    node.world_from_node
                },
                is_flat_shaded: !primitive.has_normals(),
            };
            builder.add_instances(&mesh, surface.material, &placement)?;
        }
    }
    builder.model.missing = materials.into_warnings();
    Ok(builder.model)
}

fn check_size(file: &ModelSource<'_>, total: Size) -> Result<(), Problem> {
    if total.triangles == 0 {
        return Err(file.problem("has no triangles in its scene; export it as a mesh"));
    }
    for (what, count, limit) in [
        ("triangles", total.triangles, MAX_GLTF_TRIANGLES),
        ("vertices", total.vertices, MAX_VERTICES),
    ] {
        if count > limit {
            let what = format!("{what} ({count}, counting every instance)");
            return Err(file.problem(too_many(&what, limit)));
        }
    }
    Ok(())
}

/// Where and how a primitive's mesh is added to the model.
struct Placement<'a> {
    node: &'a MeshNode<'a>,
    world_from_node: DAffine3,
    /// Each triangle gets its own normal, and so its own vertices.
    is_flat_shaded: bool,
}

struct ModelBuilder<'a> {
    file: &'a ModelSource<'a>,
    model: LoadedModel,
    part_by_material: HashMap<Option<*const Material>, usize>,
    triangles_placed: usize,
}

impl ModelBuilder<'_> {
    fn add_instances(
        &mut self,
        mesh: &Mesh,
        material: Option<Arc<Material>>,
        placement: &Placement<'_>,
    ) -> Result<(), Problem> {
        let parts = &mut self.model.parts;
        let key = material.as_ref().map(Arc::as_ptr);
        let part = *self.part_by_material.entry(key).or_insert(parts.len());
        if part == parts.len() {
            parts.push(Part {
                object_name: String::new(),
                mesh: Mesh::default(),
                material,
            });
        }

        let MeshNode {
            index, instances, ..
        } = placement.node;
        for instance in 0..instances.count {
            let done = self.triangles_placed as f32 / self.model.triangles as f32;
            self.file.report_progress(PROGRESS_AT_END * done)?;
            let world_from_mesh = placement.world_from_node * instances.transform(instance);
            self.add_mesh(part, mesh, world_from_mesh, placement.is_flat_shaded)
                .map_err(|message| {
                    self.file
                        .problem(message)
                        .with_key(format!("nodes[{index}]"))
                })?;
            self.triangles_placed += mesh.triangle_count();
        }
        Ok(())
    }

    fn add_mesh(
        &mut self,
        part: usize,
        mesh: &Mesh,
        world_from_mesh: DAffine3,
        is_flat_shaded: bool,
    ) -> Result<(), String> {
        let mut positions = Vec::with_capacity(mesh.vertices.len());
        for vertex in &mesh.vertices {
            let position = world_from_mesh.transform_point3(vertex.position.as_dvec3());
            if !position.abs().cmple(DVec3::splat(MAX_MAGNITUDE)).all() {
                return Err(format!(
                    "a vertex is at {:?}, and each coordinate must be a number within \
                     ±{MAX_MAGNITUDE:e}",
                    position.to_array()
                ));
            }
            self.model.enclose(position);
            positions.push(position);
        }

        let output = &mut self.model.parts[part].mesh;
        let base_vertex = output.vertices.len() as u32;
        let placed = |index: usize, normal: DVec3| Vertex {
            position: positions[index].as_vec3(),
            normal: normal.normalize_or(DVec3::Y).as_vec3(),
            ..mesh.vertices[index]
        };
        if !is_flat_shaded {
            let normal_matrix = nodes::normal_matrix(world_from_mesh.matrix3);
            for (index, vertex) in mesh.vertices.iter().enumerate() {
                let normal = normal_matrix * vertex.normal.as_dvec3();
                output.vertices.push(placed(index, normal));
            }
        }
        let is_mirrored = world_from_mesh.matrix3.determinant() < 0.0;
        for mut triangle in mesh.indices.as_chunks::<3>().0.iter().copied() {
            if is_mirrored {
                triangle.swap(1, 2);
            }
            let [a, b, c] = triangle.map(|index| positions[index as usize]);
            let cross = (b - a).cross(c - a);
            self.model.area += cross.length() / 2.0;
            for index in triangle {
                if is_flat_shaded {
                    output.indices.push(output.vertices.len() as u32);
                    output.vertices.push(placed(index as usize, cross));
                } else {
                    output.indices.push(base_vertex + index);
                }
            }
        }
        Ok(())
    }
}
