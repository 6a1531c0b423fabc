//! Rewrites an OBJ and its MTL files to name their side files anew. Comments are left out, as
//! exporters write the author's paths in them.

use super::lexer::{split_first_word, statements};
use super::mtl::{MAX_FILE_MB, library_paths, skip_options, texture_path};
use super::repair::POLYPAINT_PREFIX;
use crate::disk::decode_text;
use crate::model::source::{ModelSource, StoreSideFile};
use crate::model::textures::store_image;
use crate::problem::Problem;
use std::collections::BTreeSet;
use std::path::Path;

/// The statements that name an image, besides those that start with `map_`.
const OTHER_MAPS: [&str; 5] = ["bump", "decal", "disp", "norm", "refl"];

pub(in crate::model) fn relink_obj(
    file: &ModelSource<'_>,
    text: &str,
    store: &mut StoreSideFile<'_>,
) -> Result<Vec<u8>, Problem> {
    let mut libraries = BTreeSet::new();
    let mut relinked = String::with_capacity(text.len());
    for statement in statements(text) {
        match split_first_word(&statement.text) {
            ("mtllib", argument) => {
                libraries.insert(argument.to_owned());
            }
            ("", _) => {}
            _ => relinked.extend([&*statement.text, "\n"]),
        }
    }
    // These comments are vertex colours.
    for line in text.split(['\r', '\n']) {
        if line.starts_with(POLYPAINT_PREFIX) {
            relinked.extend([line, "\n"]);
        }
    }
    let mut names = Vec::new();
    for path in library_paths(&libraries) {
        let library = match (file.read_file)(&path, MAX_FILE_MB) {
            Ok(bytes) => Some(relink_mtl(file, &decode_text(&bytes), &path, store)?),
            Err(_) => None,
        };
        names.push(store(&path.with_extension("mtl"), library.as_deref())?);
    }
    // One statement keeps their order, which decides between two materials of one name.
    if !names.is_empty() {
        relinked.insert_str(0, &format!("mtllib {}\n", names.join(" ")));
    }
    Ok(relinked.into_bytes())
}

/// `path` is that of the MTL file, relative to the OBJ.
fn relink_mtl(
    file: &ModelSource<'_>,
    text: &str,
    path: &Path,
    store: &mut StoreSideFile<'_>,
) -> Result<Vec<u8>, Problem> {
    let mut relinked = String::new();
    let mut has_material = false;
    for statement in statements(text) {
        let (keyword, arguments) = split_first_word(&statement.text);
        let lowercase = keyword.to_lowercase();
        has_material |= lowercase == "newmtl";
        if !has_material || keyword.is_empty() {
            continue;
        }
        let is_map = lowercase.starts_with("map_") || OTHER_MAPS.contains(&lowercase.as_str());
        if is_map && let Some(image) = texture_path(arguments, path) {
            let options = arguments.strip_suffix(skip_options(arguments));
            let name = store_image(file, image.as_ref(), store)?;
            relinked += &format!("{keyword} {}{name}\n", options.unwrap_or_default());
        } else {
            relinked.extend([&*statement.text, "\n"]);
        }
    }
    Ok(relinked.into_bytes())
}
