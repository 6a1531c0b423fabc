//! Poses a skinned mesh at rest: with its joints where their nodes are, and no animation.

use super::accessor::Accessor;
use super::document::Document;
use super::nodes::{Hierarchy, normal_matrix};
use super::primitive::{Primitive, VertexRemap};
use crate::problem::Problem;
use apsis_scene::Mesh;
use glam::{DAffine3, DMat4};
use gltf::json::accessor::Type;
use gltf::json::mesh::Semantic;
use gltf::json::{self, Index};

/// Each holds four joints of a vertex.
const MAX_JOINT_SETS: u32 = 8;

pub(super) struct Skin {
    /// From the mesh to the world, for each joint.
    joint_matrices: Vec<DMat4>,
}

impl Skin {
    pub fn read(
        document: &Document<'_>,
        hierarchy: &Hierarchy,
        index: Index<json::Skin>,
    ) -> Result<Self, Problem> {
        let json = document.get(index)?;
        let open = |index| Accessor::open(document, index, &[Type::Mat4]);
        let inverse_binds = json.inverse_bind_matrices.map(open).transpose()?;
        if inverse_binds.is_some_and(|accessor| accessor.count < json.joints.len()) {
            return Err(document.problem(index, "it has fewer inverse bind matrices than joints"));
        }
        let mut joint_matrices = Vec::new();
        for (number, joint) in json.joints.iter().enumerate() {
            let joint_from_mesh = match inverse_binds {
                Some(accessor) => DMat4::from_cols_array(&accessor.get(number)),
                None => DMat4::IDENTITY,
            };
            joint_matrices.push(hierarchy.world_from_node(document, *joint)? * joint_from_mesh);
        }
        Ok(Self { joint_matrices })
    }

    /// Moves the mesh that was read last into the world, by linear blend skinning. Returns false,
    /// and leaves it as it is, if its primitive has no joints.
    pub fn pose(
        &self,
        primitive: &Primitive<'_>,
        mesh: &mut Mesh,
        remap: &VertexRemap,
    ) -> Result<bool, Problem> {
        let mut sets = Vec::new();
        for set in 0..MAX_JOINT_SETS {
            if let Some(joints) = primitive.attribute(Semantic::Joints(set), &[Type::Vec4])?
                && let Some(weights) = primitive.attribute(Semantic::Weights(set), &[Type::Vec4])?
            {
                sets.push(JointSet { joints, weights });
            }
        }
        if sets.is_empty() {
            return Ok(false);
        }

        let mut is_mirrored = Vec::with_capacity(mesh.vertices.len());
        for (vertex, &source) in mesh.vertices.iter_mut().zip(&remap.sources) {
            let world_from_mesh = self
                .blend(&sets, source as usize)
                .map_err(|message| primitive.problem(message))?;
            let position = world_from_mesh.transform_point3(vertex.position.as_dvec3());
            let normal = normal_matrix(world_from_mesh.matrix3) * vertex.normal.as_dvec3();
            vertex.position = position.as_vec3();
            vertex.normal = normal.normalize_or_zero().as_vec3();
            is_mirrored.push(world_from_mesh.matrix3.determinant() < 0.0);
        }
        for triangle in mesh.indices.as_chunks_mut::<3>().0 {
            if is_mirrored[triangle[0] as usize] {
                triangle.swap(1, 2);
            }
        }
        Ok(true)
    }

    /// The weighted mean of a vertex's joint matrices.
    fn blend(&self, sets: &[JointSet<'_>], vertex: usize) -> Result<DAffine3, String> {
        let mut sum = DMat4::ZERO;
        let mut total_weight = 0.0;
        for set in sets {
            let joints: [f64; 4] = set.joints.get(vertex);
            let weights: [f64; 4] = set.weights.get(vertex);
            for (joint, weight) in joints.into_iter().zip(weights) {
                if weight <= 0.0 {
                    continue;
                }
                let Some(matrix) = self.joint_matrices.get(joint as usize) else {
                    let count = self.joint_matrices.len();
                    return Err(format!("joint {joint} is not one of its skin's {count}"));
                };
                sum += *matrix * weight;
                total_weight += weight;
            }
        }
        // A vertex that was left without weights keeps its place among the others.
        let matrix = if total_weight == 0.0 {
            self.joint_matrices.first().copied().unwrap_or_default()
        } else {
            sum / total_weight
        };
        Ok(DAffine3::from_mat4(matrix))
    }
}

/// The attributes `JOINTS_n` and `WEIGHTS_n`.
struct JointSet<'a> {
    joints: Accessor<'a>,
    weights: Accessor<'a>,
}
