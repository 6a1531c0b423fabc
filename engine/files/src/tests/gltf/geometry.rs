//! Where a glTF's triangles end up, and which way they face.

use super::builder::{Gltf, SHORT, UNSIGNED_BYTE, load_files};
use crate::LoadedModel;
use apsis_scene::Mesh;
use glam::{Affine3A, DVec3, Mat4, Vec3, vec3};
use serde_json::json;
use std::f32::consts::FRAC_1_SQRT_2;

const QUARTER_TURN_ABOUT_Z: [f32; 4] = [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2];

#[track_caller]
fn assert_bounds(model: &LoadedModel, min: [i32; 3], max: [i32; 3]) {
    for (found, expected) in [(model.min, min), (model.max, max)] {
        let expected = DVec3::from(expected.map(f64::from));
        assert!(found.abs_diff_eq(expected, 1e-5), "{found}, not {expected}");
    }
}

/// By its normals and by its winding.
#[track_caller]
fn assert_faces(mesh: &Mesh, direction: Vec3) {
    for triangle in mesh.indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize]);
        let wound = (b.position - a.position).cross(c.position - a.position);
        for found in [wound.normalize(), a.normal, b.normal, c.normal] {
            assert!(
                found.abs_diff_eq(direction, 1e-5),
                "{found}, not {direction}"
            );
        }
    }
}

#[test]
fn transforms_apply_from_child_to_parent_and_only_the_default_scene_counts() {
    let mut file = Gltf::triangle();
    let lift = Mat4::from_translation(Vec3::Z * 7.0).to_cols_array();
    file.json["nodes"] = json!([
        { "mesh": 0, "translation": [99, 0, 0] },
        { "mesh": 0, "translation": [1, 0, 0], "scale": [2, 1, 1] },
        { "children": [1], "rotation": QUARTER_TURN_ABOUT_Z },
        { "children": [2], "matrix": lift },
    ]);
    file.json["scenes"] = json!([{ "nodes": [0] }, { "nodes": [3] }, { "name": "empty" }]);
    file.json["scene"] = 1.into();
    let model = file.load();
    assert_bounds(&model, [-3, 1, 7], [0, 5, 7]);
    assert!(model.triangles == 1 && (model.area - 6.0).abs() < 1e-9);
}

#[test]
fn a_very_deep_hierarchy_is_read() {
    const DEPTH: usize = 50_000;
    let mut file = Gltf::triangle();
    let parents = (1..=DEPTH).map(|child| json!({ "children": [child], "translation": [0, 0, 1] }));
    file.json["nodes"] = parents.chain([json!({ "mesh": 0 })]).collect();
    assert_eq!(file.load().max.z, DEPTH as f64);
}

#[test]
fn a_mirrored_mesh_still_faces_outward_with_or_without_normals() {
    let mut file = Gltf::triangle();
    for _ in 0..2 {
        file.json["nodes"][0]["scale"] = json!([-1, 1, 1]);
        assert_faces(&file.mesh(), Vec3::Z);
        file.json["nodes"][0]["scale"] = json!([1, 1, -1]);
        assert_faces(&file.mesh(), Vec3::NEG_Z);
        file.set_attribute("NORMAL", &[[0.0, 0.0, 1.0]; 3]);
    }
}

#[test]
fn normals_stay_square_to_a_stretched_slope() {
    let mut file = Gltf::triangle();
    let slope = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 0.0, 1.0]];
    file.set_attribute("POSITION", &slope);
    file.set_attribute("NORMAL", &[[FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0]; 3]);
    file.json["nodes"][0]["scale"] = json!([4, 3, 1]);
    assert_faces(&file.mesh(), vec3(0.6, 0.8, 0.0));
}

#[test]
fn a_mesh_is_copied_for_each_node_and_each_instance() {
    let mut file = Gltf::triangle();
    let attributes = json!({
        "TRANSLATION": file.add_floats(&[[0.0, 0.0, 1.0], [0.0, 0.0, 2.0]]),
        "ROTATION": file.add_floats(&[[0.0, 0.0, 0.0, 1.0], QUARTER_TURN_ABOUT_Z]),
        "SCALE": file.add_floats(&[[1.0; 3], [2.0; 3]]),
    });
    let extensions = json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } });
    file.json["nodes"] = json!([
        { "mesh": 0 },
        { "mesh": 0, "scale": [1, 1, 10], "extensions": extensions },
    ]);
    file.json["scenes"][0]["nodes"] = json!([0, 1]);
    file.json["extensionsRequired"] = json!(["EXT_mesh_gpu_instancing"]);
    let model = file.load();
    assert_bounds(&model, [-6, 0, 0], [2, 4, 20]);
    assert!(model.triangles == 3 && (model.area - 18.0).abs() < 1e-9);
}

#[test]
fn lists_strips_and_fans_make_the_same_square_and_leave_out_unused_vertices() {
    let corners =
        [[0, 0], [2, 0], [99, 99], [2, 2], [0, 2]].map(|[x, y]| [x as f32, y as f32, 0.0]);
    let lists: [&[u8]; 3] = [&[0, 1, 3, 0, 3, 4], &[0, 1, 4, 3], &[0, 1, 3, 4]];
    for (mode, indices) in (4..).zip(lists) {
        let mut file = Gltf::triangle();
        file.set_attribute("POSITION", &corners);
        let indices = file.add_accessor(UNSIGNED_BYTE, indices.as_chunks::<1>().0);
        file.primitive()["indices"] = indices.into();
        file.primitive()["mode"] = mode.into();
        let lines = json!({ "attributes": { "POSITION": 1 }, "mode": 3 });
        let primitives = &mut file.json["meshes"][0]["primitives"];
        primitives.as_array_mut().unwrap().push(lines);
        let model = file.load();
        assert_eq!((model.triangles, model.area), (2, 4.0));
        assert_bounds(&model, [0, 0, 0], [2, 2, 0]);
        assert_faces(&file.mesh(), Vec3::Z);
    }
}

#[test]
fn sparse_values_replace_those_of_a_view_or_zeros() {
    let mut file = Gltf::triangle();
    let values: &[f32] = &[0.0, 0.0, -1.0, 0.0, 5.0, 0.0];
    file.json["accessors"][0]["sparse"] = json!({
        "count": 2,
        "indices": { "bufferView": file.add_view(&[0, 2]), "componentType": UNSIGNED_BYTE },
        "values": { "bufferView": file.add_view(bytemuck::cast_slice(values)) },
    });
    assert_bounds(&file.load(), [0, 0, -1], [2, 5, 0]);
    file.json["accessors"][0]["bufferView"].take();
    assert_bounds(&file.load(), [0, 0, -1], [0, 5, 0]);
}

#[test]
fn quantized_and_interleaved_positions_are_read() {
    let mut file = Gltf::triangle();
    let padded: [[i16; 4]; 3] = [[-32768, 0, 0, 9], [32767, 0, 0, 9], [0, 32767, 0, 9]];
    let index = file.add_accessor(SHORT, &padded);
    file.json["accessors"][index]["type"] = "VEC3".into();
    file.json["bufferViews"][index]["byteStride"] = 8.into();
    file.primitive()["attributes"]["POSITION"] = index.into();
    assert_bounds(&file.load(), [-32768, 0, 0], [32767, 32767, 0]);
    file.json["accessors"][index]["normalized"] = true.into();
    assert_bounds(&file.load(), [-1, 0, 0], [1, 1, 0]);
}

#[test]
fn a_skinned_mesh_follows_its_joints_at_rest_and_not_its_own_node() {
    let mut file = Gltf::triangle();
    let joints = file.add_accessor(UNSIGNED_BYTE, &[[0_u8, 1, 0, 0]; 3]);
    file.primitive()["attributes"]["JOINTS_0"] = joints.into();
    let weights = [1.0, 0.5, 0.0].map(|first| [first, 1.0 - first, 0.0, 0.0]);
    file.set_attribute("WEIGHTS_0", &weights);
    // The second joint was bound 1 m up, and rests 4 m forward of there.
    let inverse_binds = [Vec3::ZERO, Vec3::NEG_Y]
        .map(|offset| Mat4::from(Affine3A::from_translation(offset)).to_cols_array());
    let inverse_binds = file.add_floats(&inverse_binds);
    file.json["skins"] = json!([{ "joints": [1, 2], "inverseBindMatrices": inverse_binds }]);
    file.json["nodes"] = json!([
        { "mesh": 0, "skin": 0, "scale": [100, 100, 100] },
        { "children": [2], "translation": [10, 0, 0] },
        { "translation": [0, 1, 4] },
    ]);
    let target = json!({ "path": "pointer" });
    file.json["animations"] = json!([{ "channels": [{ "sampler": 0, "target": target }] }]);
    let positions: Vec<_> = file
        .mesh()
        .vertices
        .iter()
        .map(|v| v.position.to_array())
        .collect();
    assert_eq!(
        positions,
        [[10.0, 0.0, 0.0], [12.0, 0.0, 2.0], [10.0, 3.0, 4.0]]
    );
}

#[test]
fn morph_targets_take_the_weights_of_the_node_or_else_the_mesh() {
    let mut file = Gltf::triangle();
    file.primitive()["targets"] = json!([{ "POSITION": file.add_floats(&[[0.0, 0.0, 4.0]; 3]) }]);
    assert_eq!(file.load().max.z, 0.0);
    file.json["meshes"][0]["weights"] = json!([0.5]);
    assert_eq!(file.load().max.z, 2.0);
    file.json["nodes"][0]["weights"] = json!([0.25]);
    assert_eq!(file.load().max.z, 1.0);
}

#[test]
fn a_buffer_is_found_beside_the_file_however_it_is_named() {
    for (uri, name) in [
        ("my%20caf%C3%A9.bin", "my café.bin"),
        ("100% done.bin", "100% done.bin"),
        ("./data/Mesh.BIN", "data/mesh.bin"),
        ("C:\\Art\\mesh.bin", "mesh.bin"),
    ] {
        let mut file = Gltf::triangle();
        file.json["buffers"][0]["uri"] = uri.into();
        let text = format!("\u{feff}{:#}", file.json);
        let model = load_files(&[("Model.GLTF", text.as_bytes()), (name, &file.binary)]).unwrap();
        assert_eq!(model.area, 3.0);
        assert!(model.sources.iter().any(|file| file.path.ends_with(name)));
    }
}
