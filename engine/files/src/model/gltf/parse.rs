//! Splits a GLB into its chunks, and parses the JSON of a glTF 2.0 file whose extensions are supported.

use crate::disk::decode_text;
use crate::model::source::ModelSource;
use crate::problem::{Problem, excerpt};
use gltf::json::Root;
use serde_json::{Value, json};
use std::borrow::Cow;

pub(super) const GPU_INSTANCING: &str = "EXT_mesh_gpu_instancing";
const SUPPORTED_EXTENSIONS: [&str; 6] = [
    GPU_INSTANCING,
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];
/// A parsed value takes up to a hundred times the memory of its text.
const MAX_JSON_VALUES: usize = 5_000_000;
/// The magic, the version and the length, of four bytes each.
const GLB_HEADER_BYTES: usize = 12;

pub(super) struct Parsed<'a, Json = Root> {
    pub root: Json,
    /// A GLB's binary chunk.
    pub binary: Option<Cow<'a, [u8]>>,
}

pub(super) fn parse<'a>(file: &ModelSource<'_>, bytes: &'a [u8]) -> Result<Parsed<'a>, Problem> {
    let Parsed {
        root: mut value,
        binary,
    } = parse_json(file, bytes)?;
    check_support(&value).map_err(|message| file.problem(message))?;
    simplify(&mut value);
    let root = serde_path_to_error::deserialize(value).map_err(|error| {
        file.problem(error.inner())
            .with_key(excerpt(&error.path().to_string()))
    })?;
    Ok(Parsed { root, binary })
}

/// A GLB is told by its contents, whatever the file is called.
pub(super) fn parse_json<'a>(
    file: &ModelSource<'_>,
    bytes: &'a [u8],
) -> Result<Parsed<'a, Value>, Problem> {
    let (text, binary) = if bytes.starts_with(b"glTF") {
        let glb = split_glb(bytes).map_err(|message| file.problem(message))?;
        (decode_text(&glb.json), glb.bin)
    } else {
        (decode_text(bytes), None)
    };
    if text.bytes().filter(|byte| b",[{".contains(byte)).count() > MAX_JSON_VALUES {
        let message = format!("has more than the limit of {MAX_JSON_VALUES} values in its JSON");
        return Err(file.problem(message));
    }
    // Some exporters pad a GLB's JSON with zeros, in place of spaces.
    let root = serde_json::from_str(text.trim_end_matches('\0'))
        .map_err(|error| file.problem(format!("is neither a GLB nor glTF's JSON: {error}")))?;
    Ok(Parsed { root, binary })
}

fn split_glb(bytes: &[u8]) -> Result<gltf::Glb<'_>, String> {
    let Some([_, version, length]) = bytes.as_chunks::<4>().0.first_chunk() else {
        return Err("is a GLB that is cut short in its header".to_owned());
    };
    let version = u32::from_le_bytes(*version);
    if version != 2 {
        return Err(unsupported_version(&version.to_string()));
    }
    let length = u32::from_le_bytes(*length) as usize;
    if !(GLB_HEADER_BYTES..=bytes.len()).contains(&length) {
        return Err(format!(
            "is a GLB that is damaged or cut short: it has {} bytes, and its header says {length}",
            bytes.len()
        ));
    }
    gltf::Glb::from_slice(&bytes[..length]).map_err(|error| format!("is a damaged GLB: {error}"))
}

fn unsupported_version(version: &str) -> String {
    let version = excerpt(version);
    format!("is glTF version {version}; export it as glTF 2.0")
}

/// This comes before the rest is understood, as another version or an extension may change any of it.
fn check_support(root: &Value) -> Result<(), String> {
    let Some(version) = root["asset"]["version"].as_str() else {
        return Err("has no `asset.version`; is it a glTF model?".to_owned());
    };
    if version.split('.').next() != Some("2") {
        return Err(unsupported_version(version));
    }
    let required = root["extensionsRequired"].as_array().into_iter().flatten();
    let unsupported: Vec<String> = required
        .filter_map(Value::as_str)
        .filter(|name| !SUPPORTED_EXTENSIONS.contains(name))
        .map(excerpt)
        .collect();
    if unsupported.is_empty() {
        return Ok(());
    }
    Err(format!(
        "requires an extension that is not supported: {}; export it without",
        unsupported.join(", ")
    ))
}

/// Removes or fills in what the gltf crate refuses in files that are valid: animations with
/// extensions, and empty scenes.
fn simplify(root: &mut Value) {
    let Value::Object(root) = root else { return };
    root.remove("animations");
    root.remove("cameras");
    if let Some(Value::Array(scenes)) = root.get_mut("scenes") {
        for scene in scenes.iter_mut().filter_map(Value::as_object_mut) {
            scene.entry("nodes").or_insert(json!([]));
        }
    }
}
