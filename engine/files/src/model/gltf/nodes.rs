//! The node hierarchy: where each node is in the world, and which nodes of the scene have a mesh.

use super::accessor::Accessor;
use super::document::Document;
use super::parse::GPU_INSTANCING;
use crate::problem::Problem;
use glam::{DAffine3, DMat3, DQuat, DVec3, Mat4, Quat, Vec3};
use gltf::json::accessor::Type;
use gltf::json::{Index, Mesh, Node};

pub(super) struct Hierarchy {
    /// By node index.
    world_from_nodes: Vec<DAffine3>,
    roots: Vec<Index<Node>>,
}

pub(super) struct MeshNode<'a> {
    pub index: Index<Node>,
    pub json: &'a Node,
    pub mesh: Index<Mesh>,
    pub world_from_node: DAffine3,
    pub instances: Instances<'a>,
}

impl Hierarchy {
    /// Fails unless the nodes form trees.
    pub fn new(document: &Document<'_>) -> Result<Self, Problem> {
        let nodes = &document.root.nodes;
        let indices = (0..nodes.len() as u32).map(Index::<Node>::new);
        let mut parents = vec![None; nodes.len()];
        for (index, node) in indices.clone().zip(nodes) {
            for &child in children(node) {
                document.get(child)?;
                if let Some(other) = parents[child.value()].replace(index) {
                    let message = format!(
                        "it is a child of both nodes[{other}] and nodes[{index}]; nodes must form \
                         a tree, with no cycle and one parent each"
                    );
                    return Err(document.problem(child, message));
                }
            }
        }

        let is_root = |index: &Index<Node>| parents[index.value()].is_none();
        let roots: Vec<_> = indices.filter(is_root).collect();
        let mut placed = vec![None; nodes.len()];
        let mut stack: Vec<_> = roots
            .iter()
            .map(|root| (*root, DAffine3::IDENTITY))
            .collect();
        while let Some((index, world_from_parent)) = stack.pop() {
            let node = &nodes[index.value()];
            let world_from_node = world_from_parent * parent_from_node(node);
            placed[index.value()] = Some(world_from_node);
            stack.extend(children(node).iter().map(|child| (*child, world_from_node)));
        }

        // A node that no root leads to is in a cycle or hangs from one, so going up ends in it.
        if let Some(unplaced) = placed.iter().position(Option::is_none) {
            let mut index = Index::<Node>::new(unplaced as u32);
            for _ in nodes {
                index = parents[index.value()].unwrap_or(index);
            }
            return Err(document.problem(index, "it is its own ancestor: the nodes form a cycle"));
        }
        Ok(Self {
            world_from_nodes: placed.into_iter().flatten().collect(),
            roots,
        })
    }

    pub fn world_from_node(
        &self,
        document: &Document<'_>,
        index: Index<Node>,
    ) -> Result<DAffine3, Problem> {
        document.get(index)?;
        Ok(self.world_from_nodes[index.value()])
    }

    /// Those of the default scene, or else of the first. In a file with no scenes, all of them.
    pub fn mesh_nodes<'a>(&self, document: &'a Document<'_>) -> Result<Vec<MeshNode<'a>>, Problem> {
        let root = &document.root;
        let mut stack = match (root.scene, root.scenes.first()) {
            (Some(default), _) => document.get(default)?.nodes.clone(),
            (None, Some(first)) => first.nodes.clone(),
            (None, None) => self.roots.clone(),
        };
        stack.reverse();
        // A scene may list a node twice, or list it as well as its parent.
        let mut is_visited = vec![false; root.nodes.len()];
        let mut found = Vec::new();
        while let Some(index) = stack.pop() {
            let json = document.get(index)?;
            if std::mem::replace(&mut is_visited[index.value()], true) {
                continue;
            }
            stack.extend(children(json).iter().rev());
            let Some(mesh) = json.mesh else { continue };
            let instances = Instances::open(document, index)?;
            if instances.count > 0 {
                found.push(MeshNode {
                    index,
                    json,
                    mesh,
                    world_from_node: self.world_from_nodes[index.value()],
                    instances,
                });
            }
        }
        Ok(found)
    }
}

fn children(node: &Node) -> &[Index<Node>] {
    node.children.as_deref().unwrap_or_default()
}

fn parent_from_node(node: &Node) -> DAffine3 {
    if let Some(matrix) = &node.matrix {
        return DAffine3::from_mat4(Mat4::from_cols_array(matrix).as_dmat4());
    }
    compose(
        node.scale.map(|scale| Vec3::from(scale).as_dvec3()),
        node.rotation
            .map(|rotation| Quat::from_array(rotation.0).as_dquat()),
        node.translation.map(|offset| Vec3::from(offset).as_dvec3()),
    )
}

fn compose(scale: Option<DVec3>, rotation: Option<DQuat>, translation: Option<DVec3>) -> DAffine3 {
    let rotation = rotation.filter(|rotation| rotation.length_squared() != 0.0);
    DAffine3::from_scale_rotation_translation(
        scale.unwrap_or(DVec3::ONE),
        rotation.map_or(DQuat::IDENTITY, DQuat::normalize),
        translation.unwrap_or(DVec3::ZERO),
    )
}

/// The inverse transpose, up to a positive factor. Made of cofactors, it exists even for a transform
/// that flattens.
pub(super) fn normal_matrix(matrix: DMat3) -> DMat3 {
    let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
    let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
    if matrix.determinant() < 0.0 {
        -cofactors
    } else {
        cofactors
    }
}

/// The copies of its mesh that a node draws: one, unless it has `EXT_mesh_gpu_instancing`.
pub(super) struct Instances<'a> {
    pub count: usize,
    translations: Option<Accessor<'a>>,
    rotations: Option<Accessor<'a>>,
    scales: Option<Accessor<'a>>,
}

impl<'a> Instances<'a> {
    fn open(document: &'a Document<'_>, node: Index<Node>) -> Result<Self, Problem> {
        let extensions = document.get(node)?.extensions.as_ref();
        let extension = extensions.and_then(|extensions| extensions.others.get(GPU_INSTANCING));
        let damaged = |cause: &str| document.problem(node, format!("its instances' {cause}"));
        let open = |name: &str, element_type: Type| {
            let Some(value) = extension.and_then(|json| json["attributes"].get(name)) else {
                return Ok(None);
            };
            let index = serde_json::from_value(value.clone())
                .map_err(|_| damaged(&format!("{name} is not the index of an accessor")))?;
            Accessor::open(document, index, &[element_type]).map(Some)
        };
        let translations = open("TRANSLATION", Type::Vec3)?;
        let rotations = open("ROTATION", Type::Vec4)?;
        let scales = open("SCALE", Type::Vec3)?;

        let attributes = [translations, rotations, scales].into_iter().flatten();
        let mut counts = attributes.map(|accessor| accessor.count);
        let count = counts.next().unwrap_or(1);
        if counts.any(|other| other != count) {
            return Err(damaged("attributes differ in their counts"));
        }
        Ok(Self {
            count,
            translations,
            rotations,
            scales,
        })
    }

    /// From the mesh to the node.
    pub fn transform(&self, instance: usize) -> DAffine3 {
        let vector = |accessor: Accessor<'_>| DVec3::from(accessor.get(instance));
        compose(
            self.scales.map(vector),
            self.rotations
                .map(|accessor| DQuat::from_array(accessor.get(instance))),
            self.translations.map(vector),
        )
    }
}
