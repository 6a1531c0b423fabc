//! Reads an OBJ's MTL files. tobj parses them, once the statements that are used have been
//! repaired.

use super::lexer::{count_numbers, first_words, split_first_word, statements};
use crate::disk::decode_text;
use crate::model::source::ModelSource;
use crate::problem::{Problem, excerpt};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub(super) const MAX_FILE_MB: u64 = 16;

/// The materials of all the libraries, by name. `libraries` holds the argument of each `mtllib`.
pub(super) fn load_libraries(
    file: &ModelSource<'_>,
    libraries: &BTreeSet<String>,
    problems: &mut Vec<Problem>,
) -> BTreeMap<String, tobj::Material> {
    let mut repaired = String::new();
    for path in library_paths(libraries) {
        match (file.read_file)(&path, MAX_FILE_MB) {
            Ok(bytes) => repaired += &repair(&decode_text(&bytes), &path, problems),
            Err(problem) => problems.push(Problem {
                message: format!("the materials are missing: {}", problem.message),
                ..problem
            }),
        }
    }
    let (materials, _) = tobj::load_mtl_buf(&mut repaired.as_bytes()).unwrap_or_default();
    let mut by_name = BTreeMap::new();
    for material in materials {
        by_name.insert(material.name.clone(), material);
    }
    by_name
}

/// In the order in which they are read, and relative to the OBJ.
pub(super) fn library_paths(libraries: &BTreeSet<String>) -> impl Iterator<Item = PathBuf> {
    let names = libraries.iter().flat_map(|argument| file_names(argument));
    names.map(unescape_path)
}

/// The argument of `mtllib` is either several names, or one name with spaces in it.
fn file_names(argument: &str) -> Vec<&str> {
    let words: Vec<&str> = argument.split_whitespace().collect();
    if words
        .iter()
        .all(|word| word.to_lowercase().ends_with(".mtl"))
    {
        words
    } else {
        vec![argument]
    }
}

/// Removes quotes and escapes, and takes backslashes as Windows separators.
fn unescape_path(name: &str) -> PathBuf {
    name.trim_matches('"')
        .replace("\\ ", " ")
        .replace('\\', "/")
        .into()
}

/// Keeps only the statements that are used, as tobj gives up on a file at its first fault.
/// `path` is that of the MTL file, relative to the OBJ.
fn repair(text: &str, path: &Path, problems: &mut Vec<Problem>) -> String {
    let mut repaired = String::new();
    for statement in statements(text) {
        let (keyword, arguments) = split_first_word(&statement.text);
        let Some(keyword) = canonical_keyword(keyword) else {
            continue;
        };
        let arguments = match keyword {
            "Kd" | "Ke" => {
                let color = repair_color(arguments);
                if color.is_none() {
                    let message = format!("`{}` is not a colour", excerpt(&statement.text));
                    problems.push(Problem::new(path.display(), message).on_line(statement.line));
                }
                color
            }
            _ if arguments.is_empty() => None,
            "newmtl" => Some(arguments.to_owned()),
            _ => texture_path(arguments, path),
        };
        if let Some(arguments) = arguments {
            repaired += &format!("{keyword} {arguments}\n");
        }
    }
    repaired
}

/// A keyword in the letter case that tobj expects. `None` if it is not one that is used.
fn canonical_keyword(keyword: &str) -> Option<&'static str> {
    ["newmtl", "Kd", "Ke", "map_Kd", "map_d"]
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(keyword))
}

/// A colour is three numbers, or one for a grey.
fn repair_color(numbers: &str) -> Option<String> {
    match count_numbers(numbers) {
        Ok(1) => Some([numbers; 3].join(" ")),
        Ok(3..) => Some(first_words(numbers, 3)),
        _ => None,
    }
}

/// The path of a texture relative to the OBJ, from the arguments of a `map_` statement.
pub(super) fn texture_path(arguments: &str, mtl_path: &Path) -> Option<String> {
    let name = skip_options(arguments);
    if name.is_empty() {
        return None;
    }
    let path = mtl_path.with_file_name(unescape_path(name));
    Some(path.display().to_string())
}

/// The file name that follows options such as `-s 1 1 1` and `-clamp on`.
pub(super) fn skip_options(mut arguments: &str) -> &str {
    loop {
        let (option, values) = split_first_word(arguments);
        if !option.starts_with('-') || values.is_empty() {
            return arguments;
        }
        // Every option has one value, and some have further numbers.
        (_, arguments) = split_first_word(values);
        while let (word, rest) = split_first_word(arguments)
            && word.parse::<f64>().is_ok()
            && !rest.is_empty()
        {
            arguments = rest;
        }
    }
}
