//! Damaged, unsupported and oversized glTF files.

use super::builder::{FLOAT, Gltf, UNSIGNED_BYTE, load_files};
use crate::load_model;
use serde_json::{Value, json};

/// A few triangles that use every feature that is read. The soak test fuzzes it too.
const EVERY_FEATURE: &str = include_str!("every_feature.gltf");

#[track_caller]
fn assert_refused(file: &Gltf, expected: &str) {
    let message = file.refusal();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn a_fault_is_refused_with_its_place_and_its_cause() {
    let draco = json!(["KHR_materials_unlit", "KHR_draco_mesh_compression"]);
    let faults = [
        (
            "/extensionsRequired",
            draco,
            "not supported: KHR_draco_mesh_compression;",
        ),
        ("/asset/version", json!("1.0"), "is glTF version 1.0"),
        ("/asset", json!(3), "is it a glTF model?"),
        ("/nodes/0/mesh", json!(7), "meshes[7]: it is referred to"),
        ("/nodes/0/mesh", json!("a"), "nodes[0].mesh: invalid type"),
        (
            "/nodes/0/children",
            json!([0]),
            "nodes[0]: it is its own ancestor",
        ),
        (
            "/nodes",
            json!([{ "children": [1] }, { "children": [2] }, { "children": [1] }]),
            "nodes[1]: it is a child of both nodes[0] and nodes[2]",
        ),
        (
            "/nodes/0/scale",
            json!([1e30, 1, 1]),
            "nodes[0]: a vertex is at",
        ),
        ("/meshes/0/primitives/0/mode", json!(0), "has no triangles"),
        (
            "/accessors/0/count",
            json!(4),
            "accessors[0]: its 4 elements do not fit",
        ),
        ("/accessors/0/type", json!("VEC2"), "should be VEC3"),
        (
            "/bufferViews/0/byteOffset",
            json!(u64::MAX),
            "bufferViews[0]: it reaches past",
        ),
        ("/buffers/0/byteLength", json!(40), "it has 36 bytes of 40"),
        (
            "/buffers/0/uri",
            json!("gone.bin"),
            "gone.bin: the geometry of",
        ),
        (
            "/buffers/0/uri",
            json!("data:;base64,?"),
            "buffers[0]: its data URI is damaged",
        ),
    ];
    for (pointer, value, expected) in faults {
        let mut file = Gltf::triangle();
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        file.json.pointer_mut(parent).unwrap()[key] = value;
        assert_refused(&file, expected);
    }
}

#[test]
fn faulty_vertex_data_is_refused() {
    let mut file = Gltf::triangle();
    file.primitive()["indices"] = file.add_accessor(UNSIGNED_BYTE, &[[0_u8], [1], [3]]).into();
    assert_refused(&file, "meshes[0]: index 3 is not one of 3 vertices");

    let mut file = Gltf::triangle();
    file.set_attribute("NORMAL", &[[0.0; 3]; 2]);
    assert_refused(&file, "accessors[1]: it has 2 elements, for 3 vertices");

    let mut file = Gltf::triangle();
    file.set_attribute("POSITION", &[[f32::NAN; 3]; 3]);
    assert_refused(&file, "NaN");
}

#[test]
fn a_uri_that_is_not_a_path_is_refused_though_a_file_of_its_name_is_there() {
    for uri in [
        "file:data.bin",
        "Made-Up:/data.bin",
        "//./data.bin",
        "%5C%5C./data.bin",
    ] {
        let mut file = Gltf::triangle();
        file.json["buffers"][0]["uri"] = uri.into();
        let error = file.load_beside(&[("data.bin", &file.binary)]).unwrap_err();
        let expected = format!("`{uri}` is refused, as files are read from disk only");
        assert!(error.to_string().contains(&expected), "{error}");
        assert_eq!(error.sources.len(), 1);
    }
}

#[test]
fn instances_past_a_limit_are_refused_before_any_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("forest.glb");
    for (count, expected) in [
        (
            30_000_000,
            "limit of 13000000 triangles (30000000, counting",
        ),
        (3_000_000, "limit of 7000000 vertices (9000000, counting"),
    ] {
        let mut file = Gltf::triangle();
        let zeros = json!({ "componentType": FLOAT, "type": "VEC3", "count": count });
        file.json["accessors"].as_array_mut().unwrap().push(zeros);
        file.json["nodes"][0]["extensions"] =
            json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 1 } } });
        std::fs::write(&path, file.to_glb()).unwrap();
        let error = load_model(&path, &|_| panic!("work has begun")).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn a_glb_that_is_cut_short_anywhere_is_refused() {
    let bytes = Gltf::triangle().to_glb();
    for length in 4..bytes.len() {
        let error = load_files(&[("model.glb", &bytes[..length])]).unwrap_err();
        assert!(error.to_string().contains("cut short"), "{error}");
    }
}

/// The JSON pointer of every value inside `value`.
fn pointers(value: &Value, prefix: &str, found: &mut Vec<String>) {
    let keys: Vec<String> = match value {
        Value::Object(object) => object.keys().cloned().collect(),
        Value::Array(array) => (0..array.len()).map(|index| index.to_string()).collect(),
        _ => Vec::new(),
    };
    for key in keys {
        let pointer = format!("{prefix}/{key}");
        pointers(value.pointer(&format!("/{key}")).unwrap(), &pointer, found);
        found.push(pointer);
    }
}

#[test]
fn whatever_one_value_is_changed_to_the_model_is_refused_or_sound() {
    let whole = load_files(&[("model.gltf", EVERY_FEATURE.as_bytes())]).unwrap();
    assert_eq!((whole.triangles, &whole.missing[..]), (10, &[][..]));

    let original: Value = serde_json::from_str(EVERY_FEATURE).unwrap();
    let mut places = Vec::new();
    pointers(&original, "", &mut places);
    let values = json!([
        null,
        0,
        1,
        3,
        -1,
        5120,
        5126,
        u32::MAX,
        u64::MAX,
        1e300,
        "MAT4",
        [],
        {}
    ]);
    for place in &places {
        for value in values.as_array().unwrap() {
            let mut changed = original.clone();
            *changed.pointer_mut(place).unwrap() = value.clone();
            let Ok(model) = load_files(&[("model.gltf", changed.to_string().as_bytes())]) else {
                continue;
            };
            let mesh = model.mesh(|_| true);
            assert_eq!(mesh.indices.len(), 3 * model.triangles, "{place} = {value}");
            for index in &mesh.indices {
                let vertex = mesh.vertices[*index as usize];
                let is_finite = vertex.position.is_finite() && vertex.uv.is_finite();
                assert!(
                    is_finite && vertex.normal.is_normalized(),
                    "{place} = {value}"
                );
            }
        }
    }
}
