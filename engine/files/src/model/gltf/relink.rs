//! Rewrites a glTF or a GLB to name its side files anew.

use super::parse::{Parsed, parse_json};
use super::uri::{self, Resource};
use crate::model::limits::MAX_GLTF_MB;
use crate::model::source::{ModelSource, StoreSideFile};
use crate::model::textures::store_image;
use crate::problem::Problem;
use gltf::Glb;
use gltf::binary::Header;
use serde_json::Value;
use std::path::Path;

/// One that names no other file is returned as it is.
pub(in crate::model) fn relink_gltf(
    file: &ModelSource<'_>,
    bytes: Vec<u8>,
    store: &mut StoreSideFile<'_>,
) -> Result<Vec<u8>, Problem> {
    let Parsed { mut root, binary } = parse_json(file, &bytes)?;
    let mut is_changed = false;
    for uri in uris(&mut root, "buffers") {
        if let Resource::File(path) = uri::resolve(uri).map_err(|why| file.problem(why))? {
            *uri = store(&path, Some(&(file.read_file)(&path, MAX_GLTF_MB)?))?;
            is_changed = true;
        }
    }
    for uri in uris(&mut root, "images") {
        *uri = match uri::resolve(uri) {
            Ok(Resource::Embedded(_)) => continue,
            Ok(Resource::File(path)) => store_image(file, &path, store)?,
            Err(_) => store(Path::new("missing"), None)?,
        };
        is_changed = true;
    }
    if !is_changed {
        return Ok(bytes);
    }
    let json = root.to_string().into_bytes();
    if !bytes.starts_with(b"glTF") {
        return Ok(json);
    }
    let glb = Glb {
        // The length is worked out as it is written.
        header: Header {
            magic: *b"glTF",
            version: 2,
            length: 0,
        },
        json: json.into(),
        bin: binary,
    };
    glb.to_vec().map_err(|error| file.problem(error))
}

/// The `uri` of each item of a top-level list.
fn uris<'a>(root: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut String> {
    let items = root.get_mut(list).and_then(Value::as_array_mut);
    items
        .into_iter()
        .flatten()
        .filter_map(|item| match item.get_mut("uri")? {
            Value::String(uri) => Some(uri),
            _ => None,
        })
}
